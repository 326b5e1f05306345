/* From framebuffers and drawables to the images that are drawn and read. */
#include "gl/framebuffer/framebuffer.h"
#include "gl/pixels/pixels.h"
#include "gl/texture/texture.h"

#include <limits.h>

/* ---- The default framebuffer ----------------------------------------------------------------- */

enum { FRONT = 1, BACK = 2, NO_SUCH_BUFFER = -1 };

/* There are no right or auxiliary buffers, so their names mean none of these. */
static int sides_of(GLenum buffer)
{
    switch (buffer) {
    case GL_FRONT:
    case GL_FRONT_LEFT: return FRONT;
    case GL_BACK:
    case GL_BACK_LEFT: return BACK;
    case GL_LEFT:
    case GL_FRONT_AND_BACK: return FRONT | BACK;
    default: return buffer >= GL_FRONT_LEFT && buffer <= GL_AUX3 ? 0 : NO_SUCH_BUFFER;
    }
}

GLenum gl_buffer_error(const gl_context *ctx, GLenum buffer, bool read)
{
    if (buffer == GL_NONE) return GL_NO_ERROR;
    bool attachment = buffer >= GL_COLOR_ATTACHMENT0 && buffer <= GL_COLOR_ATTACHMENT31;
    int sides = sides_of(buffer);
    if (!attachment && sides == NO_SUCH_BUFFER) return GL_INVALID_ENUM;
    const gl_drawable *drawable = read ? ctx->read : ctx->draw;
    bool exists;
    if ((read ? ctx->framebuffer.read : ctx->framebuffer.draw)->object.name)
        exists = attachment && buffer < GL_COLOR_ATTACHMENT0 + GL_COLOR_POINTS;
    else
        exists = !attachment && sides & (!drawable || drawable->back ? FRONT | BACK : FRONT);
    return exists ? GL_NO_ERROR : GL_INVALID_OPERATION;
}

static gl_frame drawable_frame(gl_drawable *drawable, GLenum buffer)
{
    if (!drawable || !drawable->front) return (gl_frame){.status = GL_FRAMEBUFFER_UNDEFINED};
    gl_frame frame = {
        .status = GL_FRAMEBUFFER_COMPLETE,
        .width = drawable->width,
        .height = drawable->height,
        .samples = drawable->visual.samples,
        .images = {NULL, drawable->depth, drawable->stencil},
        .drawable = drawable,
        .depth_bits = drawable->visual.depth_bits,
    };
    if (buffer == GL_NONE) return frame;
    int sides = buffer == GL_USUAL_BUFFER ? BACK : sides_of(buffer);
    cdl_image *back = drawable->back ? drawable->back : drawable->front;
    frame.images[GL_ASPECT_COLOR] = sides & FRONT ? drawable->front : back;
    if (sides == (FRONT | BACK) && back != drawable->front) frame.twin = back;
    return frame;
}

/* A swap leaves the last frame's pixels to be copied into the back buffer if they are needed. */
static void refresh_back(gl_context *ctx, const gl_frame *frame)
{
    gl_drawable *drawable = frame->drawable;
    if (!drawable || !drawable->back_stale || !frame->images[GL_ASPECT_COLOR]) return;
    drawable->back_stale = false;
    if (drawable->back != drawable->front &&
        !cdl_blit(gl_device(ctx), &(cdl_blit_desc){.to = drawable->back, .from = drawable->front}))
        gl_out_of_memory(ctx);
}

/* ---- Framebuffer objects --------------------------------------------------------------------- */

static gl_aspect aspect_at(int point)
{
    return point < GL_COLOR_POINTS ? GL_ASPECT_COLOR : GL_ASPECT_DEPTH + point - GL_DEPTH_POINT;
}

static bool is_attachable(const gl_context *ctx, const gl_attachment *attachment, gl_aspect aspect)
{
    const gl_storage *storage = gl_attached_storage(attachment);
    return storage->images[aspect] && attachment->layer < storage->size[2] &&
           gl_is_renderable(ctx, storage->format);
}

static bool names_nothing(const gl_framebuffer *framebuffer, GLenum buffer)
{
    return buffer != GL_NONE && !framebuffer->attachments[buffer - GL_COLOR_ATTACHMENT0].object;
}

/* Finds the size and the samples on the way. */
static GLenum status_of(const gl_context *ctx, const gl_framebuffer *framebuffer, gl_frame *frame)
{
    const gl_storage *first = NULL;
    bool border = false;
    frame->width = frame->height = INT_MAX;
    for (int point = 0; point < GL_POINT_COUNT; point++) {
        const gl_attachment *attachment = &framebuffer->attachments[point];
        const gl_storage *storage = gl_attached_storage(attachment);
        if (!storage) continue;
        if (!is_attachable(ctx, attachment, aspect_at(point)))
            return GL_FRAMEBUFFER_INCOMPLETE_ATTACHMENT;
        if (!first) first = storage;
        if (storage->samples != first->samples) return GL_FRAMEBUFFER_INCOMPLETE_MULTISAMPLE;
        if (gl_is_es(ctx) &&
            (storage->size[0] != first->size[0] || storage->size[1] != first->size[1]))
            return GL_FRAMEBUFFER_INCOMPLETE_DIMENSIONS_OES;
        if (storage->size[0] < frame->width) frame->width = storage->size[0];
        if (storage->size[1] < frame->height) frame->height = storage->size[1];
        border |= storage->border;
    }
    if (!first) return GL_FRAMEBUFFER_INCOMPLETE_MISSING_ATTACHMENT;
    frame->samples = first->samples;
    if (!gl_is_es(ctx) && names_nothing(framebuffer, framebuffer->draw_buffer))
        return GL_FRAMEBUFFER_INCOMPLETE_DRAW_BUFFER;
    if (!gl_is_es(ctx) && names_nothing(framebuffer, framebuffer->read_buffer))
        return GL_FRAMEBUFFER_INCOMPLETE_READ_BUFFER;
    return border ? GL_FRAMEBUFFER_UNSUPPORTED : GL_FRAMEBUFFER_COMPLETE;
}

static gl_frame object_frame(const gl_context *ctx, const gl_framebuffer *framebuffer,
                             GLenum buffer)
{
    gl_frame frame = {0};
    frame.status = status_of(ctx, framebuffer, &frame);
    if (frame.status != GL_FRAMEBUFFER_COMPLETE) return (gl_frame){.status = frame.status};
    for (int point = 0; point < GL_POINT_COUNT; point++) {
        const gl_attachment *attachment = &framebuffer->attachments[point];
        const gl_storage *storage = gl_attached_storage(attachment);
        gl_aspect aspect = aspect_at(point);
        if (!storage ||
            (aspect == GL_ASPECT_COLOR && buffer != (GLenum)(GL_COLOR_ATTACHMENT0 + point)))
            continue;
        frame.images[aspect] = storage->images[aspect];
        if (aspect == GL_ASPECT_COLOR) frame.layer = attachment->layer;
        if (aspect == GL_ASPECT_DEPTH) {
            frame.depth_bits = storage->format->depth_bits;
            frame.float_depth = storage->format->traits & GL_TRAIT_FLOAT;
        }
    }
    return frame;
}

/* ---- Either ---------------------------------------------------------------------------------- */

gl_frame gl_draw_frame(const gl_context *ctx)
{
    const gl_framebuffer *bound = ctx->framebuffer.draw;
    return bound->object.name ? object_frame(ctx, bound, bound->draw_buffer)
                              : drawable_frame(ctx->draw, bound->draw_buffer);
}

gl_frame gl_read_frame(const gl_context *ctx)
{
    const gl_framebuffer *bound = ctx->framebuffer.read;
    return bound->object.name ? object_frame(ctx, bound, bound->read_buffer)
                              : drawable_frame(ctx->read, bound->read_buffer);
}

bool gl_open_read_frame(gl_context *ctx, gl_frame *frame)
{
    *frame = gl_read_frame(ctx);
    if (frame->status != GL_FRAMEBUFFER_COMPLETE)
        return gl_error(ctx, GL_INVALID_FRAMEBUFFER_OPERATION,
                        "the read framebuffer is incomplete (status 0x%x)", frame->status);
    refresh_back(ctx, frame);
    return true;
}

bool gl_check_aspects(gl_context *ctx, const gl_frame *frame, unsigned aspects)
{
    static const char *const names[GL_ASPECT_COUNT] = {"colour", "depth", "stencil"};
    for (int aspect = 0; aspect < GL_ASPECT_COUNT; aspect++)
        if (aspects >> aspect & 1 && !frame->images[aspect])
            return gl_error(ctx, GL_INVALID_OPERATION, "there is no %s buffer", names[aspect]);
    return true;
}

static void clip_span(int *start, int *length, int least, int size)
{
    int64_t end = (int64_t)*start + *length;
    if (end > (int64_t)least + size) end = (int64_t)least + size;
    if (*start < least) *start = least;
    *length = end > *start ? (int)(end - *start) : 0;
}

bool gl_clip_rect(cdl_rect *rect, cdl_rect bounds)
{
    clip_span(&rect->x, &rect->width, bounds.x, bounds.width);
    clip_span(&rect->y, &rect->height, bounds.y, bounds.height);
    return rect->width && rect->height;
}

bool gl_writable_rect(const gl_context *ctx, const gl_frame *frame, cdl_rect *rect)
{
    cdl_rect storage;
    const cdl_rect *scissor = gl_scissor_rect(ctx, &storage);
    *rect = gl_frame_rect(frame);
    return gl_clip_rect(rect, scissor ? *scissor : *rect);
}

/* ---- The device's target --------------------------------------------------------------------- */

/* Keeps `old` if it has the right images. Null, with the error set, if memory ran out. */
static cdl_target *target_for(gl_context *ctx, cdl_target *old, const gl_frame *frame,
                              cdl_image *color)
{
    cdl_target_desc desc = {.color = color,
                            .depth = frame->images[GL_ASPECT_DEPTH],
                            .stencil = frame->images[GL_ASPECT_STENCIL],
                            .color_layer = frame->layer};
    const cdl_target_desc *had = old ? cdl_target_describe(old) : NULL;
    if (had && had->color == desc.color && had->depth == desc.depth &&
        had->stencil == desc.stencil && had->color_layer == desc.color_layer)
        return old;

    /* With nothing to draw into, occlusion queries still count. */
    cdl_image *scratch = NULL;
    if (!desc.color && !desc.depth && !desc.stencil)
        desc.color = scratch = cdl_image_create(&(cdl_image_desc){
            .width = frame->width, .height = frame->height, .samples = frame->samples});
    cdl_target *target = cdl_target_create(ctx->device, &desc);
    cdl_image_release(scratch);
    if (!target) gl_out_of_memory(ctx);
    return target;
}

void gl_validate_destination(gl_context *ctx, gl_dirty dirty)
{
    (void)dirty;
    gl_frame frame = gl_draw_frame(ctx);
    cdl_image *color = frame.images[GL_ASPECT_COLOR];
    gl_destination old = ctx->destination;
    gl_destination *now = &ctx->destination;
    *now = (gl_destination){.complete = frame.status == GL_FRAMEBUFFER_COMPLETE,
                            .front = frame.drawable && color == frame.drawable->front};
    refresh_back(ctx, &frame);
    if (now->complete) now->target = target_for(ctx, old.target, &frame, color);
    if (frame.twin) now->twin = target_for(ctx, old.twin, &frame, frame.twin);
    if (now->target != old.target || now->twin != old.twin)
        cdl_set_target(ctx->device, now->target);
    if (now->target != old.target) cdl_target_release(old.target);
    if (now->twin != old.twin) cdl_target_release(old.twin);
}

void gl_colors_changed(gl_context *ctx)
{
    if (ctx->destination.front) ctx->draw->front_changed = true;
}
