/* The accumulation buffer, which keeps four floats for each pixel of a drawable. */
#include "gl/framebuffer/framebuffer.h"
#include "gl/pixels/pixels.h"

#include <math.h>
#include <stdlib.h>

/* The part of the buffer that a command works on. */
typedef struct {
    cdl_rect rect;
    gl_vec4 *first;
    ptrdiff_t stride;
} accum_area;

static bool has_buffer(const gl_frame *frame)
{
    return frame->drawable && frame->drawable->visual.accum_bits;
}

/* False if the area is empty or, with the error set, if memory ran out. */
static bool open_area(gl_context *ctx, const gl_frame *frame, accum_area *area)
{
    if (!gl_writable_rect(ctx, frame, &area->rect)) return false;
    gl_drawable *drawable = frame->drawable;
    if (!drawable->accum)
        drawable->accum = calloc((size_t)frame->width * frame->height, sizeof(gl_vec4));
    if (!drawable->accum) {
        gl_out_of_memory(ctx);
        return false;
    }
    area->stride = frame->width;
    area->first = (gl_vec4 *)drawable->accum + area->rect.y * area->stride + area->rect.x;
    return true;
}

static void scale_and_bias(const accum_area *area, float scale, gl_vec4 bias)
{
    for (int y = 0; y < area->rect.height; y++) {
        gl_vec4 *row = area->first + y * area->stride;
        for (int x = 0; x < area->rect.width; x++)
            row[x] = scale == 0 ? bias : row[x] * scale + bias;
    }
}

void gl_ClearAccum(gl_context *ctx, GLfloat red, GLfloat green, GLfloat blue, GLfloat alpha)
{
    const float color[4] = {red, green, blue, alpha};
    for (int i = 0; i < 4; i++) ctx->framebuffer.clear_accum[i] = fminf(fmaxf(color[i], -1), 1);
}

void gl_clear_accumulation(gl_context *ctx)
{
    gl_frame frame = gl_draw_frame(ctx);
    accum_area area;
    gl_vec4 color;
    memcpy(&color, ctx->framebuffer.clear_accum, sizeof color);
    if (has_buffer(&frame) && open_area(ctx, &frame, &area)) scale_and_bias(&area, 0, color);
}

static void return_row(gl_vec4 *colors, const gl_vec4 *sums, int width, float value, uint8_t kept)
{
    for (int x = 0; x < width; x++) {
        gl_vec4 color = sums[x] * value;
        for (int i = 0; kept && i < 4; i++)
            if (kept & CDL_RED << i) color[i] = colors[x][i];
        colors[x] = color;
    }
}

/* GL_ACCUM, GL_LOAD or GL_RETURN, between the buffer and one colour image. */
static void exchange(gl_context *ctx, const accum_area *area, cdl_image *image, GLenum op,
                     float value)
{
    cdl_device *device = gl_device(ctx);
    cdl_rect rect = area->rect;
    uint8_t kept = gl_kept_channels(ctx);
    gl_vec4 *colors = calloc(rect.width, sizeof *colors);
    cdl_pixels row = {colors, rect.width, 1, .format = gl_transfer_format(GL_ASPECT_COLOR)};
    bool done = colors;
    for (int y = 0; done && y < rect.height; y++) {
        gl_vec4 *sums = area->first + y * area->stride;
        if (op != GL_RETURN || kept)
            done = cdl_image_read(device, image, rect.x, rect.y + y, 0, &row);
        if (op == GL_RETURN) {
            return_row(colors, sums, rect.width, value, kept);
            done = done && cdl_image_write(device, image, rect.x, rect.y + y, 0, &row);
        } else {
            for (int x = 0; x < rect.width; x++)
                sums[x] = op == GL_LOAD ? colors[x] * value : sums[x] + colors[x] * value;
        }
    }
    if (!done) gl_out_of_memory(ctx);
    free(colors);
}

static bool check_frames(gl_context *ctx, const gl_frame *frame)
{
    if (!has_buffer(frame))
        return gl_error(ctx, GL_INVALID_OPERATION, "there is no accumulation buffer");
    return gl_read_frame(ctx).drawable == frame->drawable ||
           gl_error(ctx, GL_INVALID_OPERATION, "the read and draw framebuffers differ");
}

void gl_Accum(gl_context *ctx, GLenum op, GLfloat value)
{
    if (op < GL_ACCUM || op > GL_ADD) {
        gl_bad_enum(ctx, "accumulation operation", op);
        return;
    }
    gl_frame frame = gl_draw_frame(ctx);
    accum_area area;
    if (!check_frames(ctx, &frame) || !gl_prepare_draw(ctx) || ctx->feedback.mode != GL_RENDER ||
        !open_area(ctx, &frame, &area))
        return;
    if (op == GL_ADD) {
        scale_and_bias(&area, 1, (gl_vec4){0} + value);
    } else if (op == GL_MULT) {
        scale_and_bias(&area, value, (gl_vec4){0});
    } else if (op == GL_RETURN) {
        if (frame.images[GL_ASPECT_COLOR])
            exchange(ctx, &area, frame.images[GL_ASPECT_COLOR], op, value);
        if (frame.twin) exchange(ctx, &area, frame.twin, op, value);
        gl_colors_changed(ctx);
    } else if (gl_frame_to_read(ctx, GL_RGBA, &frame)) {
        exchange(ctx, &area, frame.images[GL_ASPECT_COLOR], op, value);
    }
}
