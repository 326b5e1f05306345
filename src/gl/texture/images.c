/* Fills texture images from the program's memory or from the framebuffer. */
#include "gl/framebuffer/framebuffer.h"
#include "gl/pixels/pixels.h"
#include "gl/texture/texture.h"

#include <stdlib.h>

static void store_pixels(gl_context *ctx, const gl_image_write *write, const gl_client_image *image)
{
    const gl_storage *storage = write->storage;
    const int *start = write->start;
    for (unsigned aspects = gl_aspects_of(image->format) & gl_aspects_of(storage->format->base);
         aspects;) {
        gl_aspect aspect = gl_take_bit(&aspects);
        gl_unpacked unpacked;
        if (!gl_unpack(ctx, image, aspect, false, &unpacked)) return;
        if (!cdl_image_write(gl_device(ctx), storage->images[aspect], start[0], start[1], start[2],
                             &unpacked.pixels))
            gl_out_of_memory(ctx);
        free(unpacked.copy);
    }
}

static void finish_image(gl_context *ctx, const gl_image_call *call, const gl_image_write *write)
{
    gl_recompress(ctx, write->storage,
                  (cdl_rect){write->start[0], write->start[1], call->size[0], call->size[1]});
    gl_close_image(ctx, write);
}

void gl_LoadTexture(gl_context *ctx, gl_image_call call, gl_client_image image, gl_bytes bytes)
{
    gl_image_write write;
    if (!gl_locate_image(ctx, &call, &write) || !gl_open_image(ctx, &call, &image, &write)) return;
    if (!bytes.size) {
        gl_close_image(ctx, &write);
        return;
    }
    image.data = (uint8_t *)bytes.data;
    store_pixels(ctx, &write, &image);
    finish_image(ctx, &call, &write);
}

/* The format in which the framebuffer is read for a texture. GL_NONE, with the error set, if the
 * texture cannot be a copy. */
static GLenum format_to_copy(gl_context *ctx, const gl_image_call *call,
                             const gl_image_write *write, GLenum *base)
{
    if (write->target.proxy) return gl_bad_enum(ctx, "texture target", call->target);
    const gl_internal_format *format =
        call->part ? write->storage->format : gl_find_texture_format(ctx, call->format);
    if (!call->part && (!format || format->name <= 4 || gl_takes_only_compressed(format)))
        return gl_bad_enum(ctx, "internal format", call->format);
    *base = format ? format->base : GL_RGB;
    return format && format->depth_bits ? format->base : GL_RGBA;
}

static bool check_es_alpha(gl_context *ctx, const gl_frame *frame, GLenum base)
{
    if (!gl_is_es(ctx) || base == GL_RGB || base == GL_LUMINANCE) return true;
    return cdl_image_describe(frame->images[GL_ASPECT_COLOR])->kind == CDL_IMAGE_RGBA ||
           gl_error(ctx, GL_INVALID_OPERATION, "the framebuffer has no alpha to copy");
}

static void copy_pixels(gl_context *ctx, const gl_frame *frame, GLenum format, cdl_rect rect,
                        const gl_image_write *write)
{
    gl_aspect aspect = format == GL_RGBA ? GL_ASPECT_COLOR : GL_ASPECT_DEPTH;
    if (format == GL_DEPTH_STENCIL || gl_transfers(ctx, aspect)) {
        gl_client_image image;
        if (!gl_copy_from_frame(ctx, frame, format, rect, &image)) return;
        store_pixels(ctx, write, &image);
        free(image.data);
        return;
    }
    cdl_blit_desc blit = {.to = write->storage->images[aspect],
                          .from = frame->images[aspect],
                          .to_layer = write->start[2],
                          .from_layer = aspect == GL_ASPECT_COLOR ? frame->layer : 0,
                          .to_rect = {write->start[0], write->start[1], rect.width, rect.height},
                          .from_rect = rect};
    if (!cdl_blit(gl_device(ctx), &blit)) gl_out_of_memory(ctx);
}

void gl_CopyToTexture(gl_context *ctx, gl_image_call call, GLint x, GLint y)
{
    call.copy = true;
    gl_image_write write;
    if (!gl_locate_image(ctx, &call, &write)) return;
    GLenum base = GL_NONE;
    gl_client_image source = {.format = format_to_copy(ctx, &call, &write, &base)};
    gl_frame frame;
    if (!source.format || !gl_frame_to_read(ctx, source.format, &frame) ||
        !check_es_alpha(ctx, &frame, base))
        return;

    /* The image that is about to be replaced may be the one that is read. */
    for (int aspect = 0; aspect < GL_ASPECT_COUNT; aspect++)
        if (frame.images[aspect]) cdl_image_retain(frame.images[aspect]);
    if (gl_open_image(ctx, &call, &source, &write)) {
        cdl_rect rect = {x, y, call.size[0], call.size[1]};
        if (gl_clip_rect(&rect, gl_frame_rect(&frame))) {
            gl_image_write inside = write;
            inside.start[0] += rect.x - x;
            inside.start[1] += rect.y - y;
            copy_pixels(ctx, &frame, source.format, rect, &inside);
        }
        finish_image(ctx, &call, &write);
    }
    for (int aspect = 0; aspect < GL_ASPECT_COUNT; aspect++)
        cdl_image_release(frame.images[aspect]);
}
