/* Reading from the framebuffer. */
#include "gl/framebuffer/framebuffer.h"
#include "gl/pixels/pixels.h"

#include <stdlib.h>

bool gl_frame_to_read(gl_context *ctx, GLenum format, gl_frame *frame)
{
    if (!gl_open_read_frame(ctx, frame)) return false;
    if (frame->samples && ctx->framebuffer.read->object.name)
        return gl_error(ctx, GL_INVALID_OPERATION,
                        "a multisampled framebuffer object can only be read by glBlitFramebuffer");
    return gl_check_aspects(ctx, frame, gl_aspects_of(format));
}

static gl_pixel_source source_in(const gl_frame *frame, GLenum format, cdl_rect rect)
{
    bool color = gl_aspects_of(format) == 1 << GL_ASPECT_COLOR;
    return (gl_pixel_source){frame->images, rect.x, rect.y, color ? frame->layer : 0, true};
}

static bool es_reads(GLenum format, GLenum type)
{
    if (type == GL_UNSIGNED_BYTE) return format == GL_RGBA || format == GL_BGRA;
    return format == GL_BGRA &&
           (type == GL_UNSIGNED_SHORT_4_4_4_4_REV || type == GL_UNSIGNED_SHORT_1_5_5_5_REV);
}

void gl_ReadPixels(gl_context *ctx, GLint x, GLint y, GLsizei width, GLsizei height, GLenum format,
                   GLenum type, GLvoid *pointer)
{
    if (!gl_check_size(ctx, width, height) || !gl_check_format(ctx, format, type)) return;
    if (format == GL_COLOR_INDEX || (gl_is_es(ctx) && !es_reads(format, type))) {
        gl_error(ctx, GL_INVALID_OPERATION, "format 0x%x and type 0x%x cannot be read", format,
                 type);
        return;
    }
    gl_frame frame;
    gl_client_image image = {format, type, width, height, .layers = 1};
    if (!gl_frame_to_read(ctx, format, &frame) || !gl_locate_destination(ctx, &image, 2, pointer))
        return;
    cdl_rect rect = {x, y, width, height};
    if (!image.data || !gl_clip_rect(&rect, gl_frame_rect(&frame))) return;
    gl_crop_image(&image, (cdl_rect){rect.x - x, rect.y - y, rect.width, rect.height});
    gl_pixel_source source = source_in(&frame, format, rect);
    gl_pack(ctx, &image, &source);
}

bool gl_copy_from_frame(gl_context *ctx, const gl_frame *frame, GLenum format, cdl_rect rect,
                        gl_client_image *image)
{
    *image = (gl_client_image){format, GL_UNSIGNED_BYTE, rect.width, rect.height, .layers = 1};
    if (format == GL_DEPTH_COMPONENT) image->type = GL_FLOAT;
    if (format == GL_DEPTH_STENCIL) image->type = GL_FLOAT_32_UNSIGNED_INT_24_8_REV;
    image->row_pitch = (ptrdiff_t)cdl_format_row_size(gl_image_pixels(image).format, rect.width);
    image->data = malloc(image->row_pitch * rect.height);
    if (!image->data) return gl_out_of_memory(ctx);
    gl_pixel_source source = source_in(frame, format, rect);
    source.framebuffer = false;
    gl_pack(ctx, image, &source);
    return true;
}
