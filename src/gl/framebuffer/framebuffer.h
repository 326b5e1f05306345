/* What framebuffers offer to the commands that draw and read. */
#ifndef CANDELA_GL_FRAMEBUFFER_FRAMEBUFFER_H
#define CANDELA_GL_FRAMEBUFFER_FRAMEBUFFER_H

#include "gl/context.h"

/* The default framebuffer's draw and read buffer until one is chosen: the back, if there is one. */
enum { GL_USUAL_BUFFER = 1 };

/* These have a status, and images only if that is GL_FRAMEBUFFER_COMPLETE. */
gl_frame gl_draw_frame(const gl_context *ctx);
gl_frame gl_read_frame(const gl_context *ctx);
/* The read frame with its pixels up to date. False, with the error set, if it is incomplete. */
bool gl_open_read_frame(gl_context *ctx, gl_frame *frame);
/* False, with the error set, if the frame lacks one of these aspects. */
bool gl_check_aspects(gl_context *ctx, const gl_frame *frame, unsigned aspects);
/* Points the device at the draw frame, and fills in ctx->destination. */
void gl_validate_destination(gl_context *ctx, gl_dirty dirty);
/* To call after changing the draw frame's colours other than by a draw. */
void gl_colors_changed(gl_context *ctx);

static inline cdl_rect gl_frame_rect(const gl_frame *frame)
{
    return (cdl_rect){0, 0, frame->width, frame->height};
}

/* Narrows a rectangle to within another. False if nothing is left. */
bool gl_clip_rect(cdl_rect *rect, cdl_rect bounds);
/* The part of a frame that the scissor lets through. False if there is none. */
bool gl_writable_rect(const gl_context *ctx, const gl_frame *frame, cdl_rect *rect);

/* The framebuffer bound to a target; null, with the error set, if it is no such target. */
gl_framebuffer *gl_bound_framebuffer(gl_context *ctx, GLenum target);
/* Null if nothing is attached. */
const gl_storage *gl_attached_storage(const gl_attachment *attachment);
/* Takes a texture or a renderbuffer off the bound framebuffers. */
void gl_detach(gl_context *ctx, const void *object);

/* Whether glDrawBuffer and glReadBuffer take this buffer: GL_NO_ERROR, or why not. */
GLenum gl_buffer_error(const gl_context *ctx, GLenum buffer, bool read);

void gl_clear_accumulation(gl_context *ctx);

#endif
