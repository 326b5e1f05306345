/* glBlitFramebuffer. */
#include "gl/framebuffer/framebuffer.h"

#include <stdlib.h>

static const GLbitfield aspect_bits[GL_ASPECT_COUNT] = {GL_COLOR_BUFFER_BIT, GL_DEPTH_BUFFER_BIT,
                                                        GL_STENCIL_BUFFER_BIT};

static cdl_rect rect_between(GLint x0, GLint y0, GLint x1, GLint y1)
{
    return (cdl_rect){x0, y0, gl_round((double)x1 - x0), gl_round((double)y1 - y0)};
}

static bool check_arguments(gl_context *ctx, GLbitfield mask, GLenum filter)
{
    if (mask & ~(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT | GL_STENCIL_BUFFER_BIT))
        return gl_error(ctx, GL_INVALID_VALUE, "the mask 0x%x has bits that name no buffer", mask);
    if (filter != GL_NEAREST && filter != GL_LINEAR) return gl_bad_enum(ctx, "filter", filter);
    return filter == GL_NEAREST || !(mask & ~GL_COLOR_BUFFER_BIT) ||
           gl_error(ctx, GL_INVALID_OPERATION, "depth and stencil cannot be filtered");
}

static bool check_frames(gl_context *ctx, const gl_frame *to, const gl_frame *from, GLbitfield mask,
                         const cdl_blit_desc *blit)
{
    if (mask & GL_DEPTH_BUFFER_BIT && to->depth_bits && from->depth_bits &&
        (to->depth_bits != from->depth_bits || to->float_depth != from->float_depth))
        return gl_error(ctx, GL_INVALID_OPERATION, "the depth buffers differ in format");
    bool scaled = llabs(blit->to_rect.width) != llabs(blit->from_rect.width) ||
                  llabs(blit->to_rect.height) != llabs(blit->from_rect.height);
    return !scaled || !(to->samples || from->samples) ||
           gl_error(ctx, GL_INVALID_OPERATION, "a multisampled buffer cannot be stretched");
}

static void blit_into(gl_context *ctx, cdl_blit_desc *blit, cdl_image *image)
{
    blit->to = image;
    if (image && !cdl_blit(gl_device(ctx), blit)) gl_out_of_memory(ctx);
}

void gl_BlitFramebuffer(gl_context *ctx, GLint from_x0, GLint from_y0, GLint from_x1, GLint from_y1,
                        GLint to_x0, GLint to_y0, GLint to_x1, GLint to_y1, GLbitfield mask,
                        GLenum filter)
{
    gl_frame from;
    if (!check_arguments(ctx, mask, filter) || !gl_prepare_draw(ctx) ||
        !gl_open_read_frame(ctx, &from))
        return;
    gl_frame to = gl_draw_frame(ctx);
    cdl_rect limit;
    cdl_blit_desc blit = {.to_rect = rect_between(to_x0, to_y0, to_x1, to_y1),
                          .from_rect = rect_between(from_x0, from_y0, from_x1, from_y1),
                          .scissor = &limit,
                          .filter = filter == GL_LINEAR ? CDL_FILTER_LINEAR : CDL_FILTER_NEAREST};
    if (!check_frames(ctx, &to, &from, mask, &blit) || !gl_writable_rect(ctx, &to, &limit) ||
        to_x0 == to_x1 || from_x0 == from_x1)
        return;
    for (int aspect = 0; aspect < GL_ASPECT_COUNT; aspect++) {
        bool color = aspect == GL_ASPECT_COLOR;
        blit.from = from.images[aspect];
        blit.from_layer = color ? from.layer : 0;
        blit.to_layer = color ? to.layer : 0;
        if (!(mask & aspect_bits[aspect]) || !blit.from) continue;
        if (color) {
            /* The source may be the front buffer, so that one is written last. */
            blit_into(ctx, &blit, to.twin);
            gl_colors_changed(ctx);
        }
        blit_into(ctx, &blit, to.images[aspect]);
    }
}
