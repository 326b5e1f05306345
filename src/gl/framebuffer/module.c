/* The framebuffer module's rows of the state table. */
#include "gl/framebuffer/framebuffer.h"

static int channel_bits(const gl_frame *frame, GLenum name)
{
    if (frame->drawable) return name != GL_ALPHA_BITS || frame->drawable->visual.alpha ? 8 : 0;
    if (!frame->images[GL_ASPECT_COLOR]) return 0;
    cdl_image_kind kind = cdl_image_describe(frame->images[GL_ASPECT_COLOR])->kind;
    if (name == GL_ALPHA_BITS) return kind == CDL_IMAGE_RGB || kind == CDL_IMAGE_LUMINANCE ? 0 : 8;
    return kind == CDL_IMAGE_ALPHA ? 0 : 8;
}

static int describe_frame(gl_context *ctx, GLenum name, double *values)
{
    gl_frame frame = gl_draw_frame(ctx);
    gl_visual visual = frame.drawable ? frame.drawable->visual : (gl_visual){0};
    switch (name) {
    case GL_RED_BITS:
    case GL_GREEN_BITS:
    case GL_BLUE_BITS:
    case GL_ALPHA_BITS: *values = channel_bits(&frame, name); break;
    case GL_DEPTH_BITS: *values = frame.depth_bits; break;
    case GL_STENCIL_BITS: *values = frame.images[GL_ASPECT_STENCIL] ? 8 : 0; break;
    case GL_SAMPLES: *values = frame.samples; break;
    case GL_SAMPLE_BUFFERS: *values = frame.samples != 0; break;
    case GL_DOUBLEBUFFER: *values = visual.double_buffered; break;
    default: *values = visual.accum_bits; break;
    }
    return 1;
}

static int chosen_buffer(gl_context *ctx, GLenum name, double *values)
{
    bool read = name == GL_READ_BUFFER;
    GLenum buffer = read ? ctx->framebuffer.read->read_buffer : ctx->framebuffer.draw->draw_buffer;
    const gl_drawable *drawable = read ? ctx->read : ctx->draw;
    if (buffer == GL_USUAL_BUFFER)
        buffer = !drawable ? GL_NONE : drawable->back ? GL_BACK : GL_FRONT;
    *values = buffer;
    return 1;
}

#define FRAME GL_COMPUTED(describe_frame)

static const gl_state_row rows[] = {
    {GL_RED_BITS, GL_STATE_INT, FRAME},
    {GL_GREEN_BITS, GL_STATE_INT, FRAME},
    {GL_BLUE_BITS, GL_STATE_INT, FRAME},
    {GL_ALPHA_BITS, GL_STATE_INT, FRAME},
    {GL_DEPTH_BITS, GL_STATE_INT, FRAME},
    {GL_STENCIL_BITS, GL_STATE_INT, FRAME},
    {GL_SAMPLES, GL_STATE_INT, FRAME},
    {GL_SAMPLE_BUFFERS, GL_STATE_INT, FRAME},
    {GL_DOUBLEBUFFER, GL_STATE_BOOL, FRAME, GL_DESKTOP},
    {GL_ACCUM_RED_BITS, GL_STATE_INT, FRAME, GL_DESKTOP},
    {GL_ACCUM_GREEN_BITS, GL_STATE_INT, FRAME, GL_DESKTOP},
    {GL_ACCUM_BLUE_BITS, GL_STATE_INT, FRAME, GL_DESKTOP},
    {GL_ACCUM_ALPHA_BITS, GL_STATE_INT, FRAME, GL_DESKTOP},
    {GL_RGBA_MODE, GL_STATE_BOOL, GL_VALUE(true), GL_DESKTOP},
    {GL_INDEX_MODE, GL_STATE_BOOL, GL_VALUE(false), GL_DESKTOP},
    {GL_INDEX_BITS, GL_STATE_INT, GL_VALUE(0), GL_DESKTOP},
    {GL_STEREO, GL_STATE_BOOL, GL_VALUE(false), GL_DESKTOP},
    {GL_AUX_BUFFERS, GL_STATE_INT, GL_VALUE(0), GL_DESKTOP},

    {GL_DRAW_BUFFER, GL_STATE_ENUM, GL_COMPUTED(chosen_buffer), GL_DESKTOP},
    {GL_READ_BUFFER, GL_STATE_ENUM, GL_COMPUTED(chosen_buffer), GL_DESKTOP},
    {GL_DRAW_FRAMEBUFFER_BINDING, GL_STATE_NAME, GL_FIELD(framebuffer.draw, 0, 0)},
    {GL_READ_FRAMEBUFFER_BINDING, GL_STATE_NAME, GL_FIELD(framebuffer.read, 0, 0), GL_DESKTOP},
    {GL_RENDERBUFFER_BINDING, GL_STATE_NAME, GL_FIELD(framebuffer.renderbuffer, 0, 0)},
    {GL_MAX_RENDERBUFFER_SIZE, GL_STATE_INT, GL_VALUE(CDL_MAX_SIZE)},
    {GL_MAX_COLOR_ATTACHMENTS, GL_STATE_INT, GL_VALUE(GL_COLOR_POINTS), GL_DESKTOP},
    {GL_MAX_SAMPLES, GL_STATE_INT, GL_VALUE(GL_SAMPLE_COUNT), GL_DESKTOP},

    {GL_COLOR_CLEAR_VALUE, GL_STATE_COLOR,
     GL_FIELD(framebuffer.clear_color, GL_COLOR_BUFFER_BIT, 0)},
    {GL_DEPTH_CLEAR_VALUE, GL_STATE_COLOR,
     GL_FIELD(framebuffer.clear_depth, GL_DEPTH_BUFFER_BIT, 0)},
    {GL_STENCIL_CLEAR_VALUE, GL_STATE_INT,
     GL_FIELD(framebuffer.clear_stencil, GL_STENCIL_BUFFER_BIT, 0)},
    {GL_INDEX_CLEAR_VALUE, GL_STATE_FLOAT,
     GL_FIELD(framebuffer.clear_index, GL_COLOR_BUFFER_BIT, 0), GL_DESKTOP},
    {GL_ACCUM_CLEAR_VALUE, GL_STATE_COLOR,
     GL_FIELD(framebuffer.clear_accum, GL_ACCUM_BUFFER_BIT, 0), GL_DESKTOP},
};

typedef struct {
    GLenum draw, read;
} saved_buffers;

static void push(gl_context *ctx, gl_groups groups, void *saved)
{
    (void)groups;
    *(saved_buffers *)saved =
        (saved_buffers){ctx->framebuffer.draw->draw_buffer, ctx->framebuffer.read->read_buffer};
}

/* The framebuffer that is bound now may have no such buffer, and then keeps its own. */
static bool suits(const gl_context *ctx, const gl_framebuffer *framebuffer, GLenum buffer,
                  bool read)
{
    return buffer == GL_USUAL_BUFFER ? !framebuffer->object.name
                                     : !gl_buffer_error(ctx, buffer, read);
}

static void restore(gl_context *ctx, gl_groups groups, const void *saved)
{
    const saved_buffers *buffers = saved;
    gl_framebuffer_state *state = &ctx->framebuffer;
    if (groups & GL_COLOR_BUFFER_BIT && suits(ctx, state->draw, buffers->draw, false))
        GL_CHANGE(ctx, state->draw->draw_buffer, buffers->draw, GL_DIRTY_FRAMEBUFFER);
    if (groups & GL_PIXEL_MODE_BIT && suits(ctx, state->read, buffers->read, true))
        GL_CHANGE(ctx, state->read->read_buffer, buffers->read, GL_DIRTY_FRAMEBUFFER);
}

static bool init(gl_context *ctx)
{
    gl_framebuffer_state *state = &ctx->framebuffer;
    state->unnamed = gl_object_create(sizeof *state->unnamed, 0, NULL);
    if (!state->unnamed) return false;
    state->unnamed->draw_buffer = state->unnamed->read_buffer = GL_USUAL_BUFFER;
    state->draw = gl_retain(state->unnamed);
    state->read = gl_retain(state->unnamed);
    state->clear_depth = 1;
    return true;
}

static void destroy(gl_context *ctx)
{
    cdl_set_target(ctx->device, NULL);
    cdl_target_release(ctx->destination.target);
    cdl_target_release(ctx->destination.twin);
    gl_release(ctx->framebuffer.draw);
    gl_release(ctx->framebuffer.read);
    gl_release(ctx->framebuffer.unnamed);
    gl_release(ctx->framebuffer.renderbuffer);
}

const gl_module gl_framebuffer_module = {
    GL_ROWS(rows),
    .init = init,
    .destroy = destroy,
    .watches = GL_DIRTY_FRAMEBUFFER,
    .validate = gl_validate_destination,
    .saved_by = GL_COLOR_BUFFER_BIT | GL_PIXEL_MODE_BIT,
    .saved_size = sizeof(saved_buffers),
    .push = push,
    .restore = restore,
};
