#include "gl/framebuffer/framebuffer.h"

void gl_ClearColor(gl_context *ctx, GLfloat red, GLfloat green, GLfloat blue, GLfloat alpha)
{
    const float color[4] = {red, green, blue, alpha};
    for (int i = 0; i < 4; i++) ctx->framebuffer.clear_color[i] = gl_saturate(color[i]);
}

void gl_ClearColorx(gl_context *ctx, GLfixed red, GLfixed green, GLfixed blue, GLfixed alpha)
{
    gl_run_ClearColor(ctx, gl_from_fixed(red), gl_from_fixed(green), gl_from_fixed(blue),
                      gl_from_fixed(alpha));
}

void gl_ClearDepth(gl_context *ctx, GLdouble depth)
{
    ctx->framebuffer.clear_depth = gl_saturate(depth);
}
void gl_ClearDepthf(gl_context *ctx, GLfloat depth) { gl_run_ClearDepth(ctx, depth); }
void gl_ClearDepthx(gl_context *ctx, GLfixed depth)
{
    gl_run_ClearDepth(ctx, gl_from_fixed(depth));
}
void gl_ClearStencil(gl_context *ctx, GLint index) { ctx->framebuffer.clear_stencil = index; }
void gl_ClearIndex(gl_context *ctx, GLfloat index) { ctx->framebuffer.clear_index = index; }

/* A back buffer that is about to be covered has no use for the last frame's pixels. */
static void spare_refresh(gl_context *ctx)
{
    if (!ctx->draw || !ctx->draw->back_stale || gl_kept_channels(ctx)) return;
    gl_frame frame = gl_draw_frame(ctx);
    cdl_rect rect;
    if (frame.drawable && (frame.twin || frame.images[GL_ASPECT_COLOR] == frame.drawable->back) &&
        gl_writable_rect(ctx, &frame, &rect) && rect.width == frame.width &&
        rect.height == frame.height)
        frame.drawable->back_stale = false;
}

static void clear_target(gl_context *ctx, const cdl_clear_desc *desc)
{
    if (!cdl_clear(gl_device(ctx), desc)) gl_out_of_memory(ctx);
}

void gl_Clear(gl_context *ctx, GLbitfield mask)
{
    GLbitfield known = GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT | GL_STENCIL_BUFFER_BIT;
    if (mask & ~(gl_is_es(ctx) ? known : known | GL_ACCUM_BUFFER_BIT)) {
        gl_error(ctx, GL_INVALID_VALUE, "the mask 0x%x has bits that name no buffer", mask);
        return;
    }
    if (ctx->feedback.mode != GL_RENDER) mask = 0;
    if (mask & GL_COLOR_BUFFER_BIT) spare_refresh(ctx);
    if (!gl_prepare_draw(ctx)) return;
    if (mask & GL_ACCUM_BUFFER_BIT) gl_clear_accumulation(ctx);

    const gl_framebuffer_state *state = &ctx->framebuffer;
    cdl_rect scissor;
    cdl_clear_desc desc = {.depth = state->clear_depth,
                           .stencil = (uint8_t)state->clear_stencil,
                           .keep_channels = gl_kept_channels(ctx),
                           .keep_stencil_bits = (uint8_t)~ctx->fragment.stencil_write_mask,
                           .rect = gl_scissor_rect(ctx, &scissor)};
    memcpy(desc.color, state->clear_color, sizeof desc.color);
    if (mask & GL_COLOR_BUFFER_BIT) desc.what |= CDL_CLEAR_COLOR;
    if (mask & GL_DEPTH_BUFFER_BIT && ctx->fragment.depth_write) desc.what |= CDL_CLEAR_DEPTH;
    if (mask & GL_STENCIL_BUFFER_BIT) desc.what |= CDL_CLEAR_STENCIL;
    if (desc.what) clear_target(ctx, &desc);
    if (!(desc.what & CDL_CLEAR_COLOR)) return;

    gl_colors_changed(ctx);
    if (!ctx->destination.twin) return;
    desc.what = CDL_CLEAR_COLOR;
    cdl_set_target(ctx->device, ctx->destination.twin);
    clear_target(ctx, &desc);
    cdl_set_target(ctx->device, ctx->destination.target);
}
