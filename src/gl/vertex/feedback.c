/* Selection and feedback: the render modes that report primitives in place of drawing them. */
#include "gl/vertex/vertex.h"

#include <math.h>

static void feed(gl_feedback_state *f, const float *values, int count)
{
    for (int i = 0; i < count; i++, f->used++)
        if (f->used < (size_t)f->feedback_size) f->feedback[f->used] = values[i];
}

static void feed_one(gl_feedback_state *f, float value) { feed(f, &value, 1); }

static void feed_vertex(gl_feedback_state *f, const cdl_vertex *vertex)
{
    GLenum type = f->feedback_type;
    feed(f, vertex->position, type == GL_2D ? 2 : type == GL_4D_COLOR_TEXTURE ? 4 : 3);
    if (type >= GL_3D_COLOR) feed(f, vertex->color, 4);
    if (type >= GL_3D_COLOR_TEXTURE) feed(f, vertex->texcoord[0], 4);
}

void gl_record_hit(gl_context *ctx, float depth)
{
    gl_feedback_state *f = &ctx->feedback;
    f->hit_near = f->hit ? fminf(f->hit_near, depth) : depth;
    f->hit_far = f->hit ? fmaxf(f->hit_far, depth) : depth;
    f->hit = true;
}

void gl_receive_primitive(void *user, const cdl_vertex *vertices, int count, bool restart)
{
    gl_context *ctx = user;
    gl_feedback_state *f = &ctx->feedback;
    if (f->mode == GL_SELECT) {
        for (int i = 0; i < count; i++) gl_record_hit(ctx, vertices[i].position[2]);
        return;
    }
    if (count == 1)
        feed_one(f, GL_POINT_TOKEN);
    else if (count == 2)
        feed_one(f, restart ? GL_LINE_RESET_TOKEN : GL_LINE_TOKEN);
    else
        feed(f, (const float[]){GL_POLYGON_TOKEN, count}, 2);
    for (int i = 0; i < count; i++) feed_vertex(f, &vertices[i]);
}

bool gl_raster_call_renders(gl_context *ctx, GLenum token)
{
    gl_feedback_state *f = &ctx->feedback;
    if (ctx->raster.valid && f->mode == GL_FEEDBACK) {
        gl_flush_vertices(ctx);
        feed_one(f, token);
        feed_vertex(f, &ctx->raster.at);
    }
    return ctx->raster.valid && f->mode == GL_RENDER;
}

void gl_PassThrough(gl_context *ctx, GLfloat token)
{
    if (ctx->feedback.mode != GL_FEEDBACK) return;
    gl_flush_vertices(ctx);
    feed(&ctx->feedback, (const float[]){GL_PASS_THROUGH_TOKEN, token}, 2);
}

static bool check_buffer(gl_context *ctx, GLenum mode, GLsizei size, const void *buffer)
{
    if (ctx->feedback.mode == mode)
        return gl_error(ctx, GL_INVALID_OPERATION, "the buffer is in use");
    if (size > 0 && !buffer) return gl_error(ctx, GL_INVALID_VALUE, "the buffer is null");
    return gl_check_count(ctx, size);
}

void gl_FeedbackBuffer(gl_context *ctx, GLsizei size, GLenum type, GLfloat *buffer)
{
    gl_feedback_state *f = &ctx->feedback;
    if (!check_buffer(ctx, GL_FEEDBACK, size, buffer)) return;
    if (type < GL_2D || type > GL_4D_COLOR_TEXTURE) {
        gl_bad_enum(ctx, "feedback type", type);
        return;
    }
    f->feedback = buffer;
    f->feedback_size = size;
    f->feedback_type = type;
    f->has_feedback = true;
}

void gl_SelectBuffer(gl_context *ctx, GLsizei size, GLuint *buffer)
{
    gl_feedback_state *f = &ctx->feedback;
    if (!check_buffer(ctx, GL_SELECT, size, buffer)) return;
    f->selection = buffer;
    f->selection_size = size;
    f->has_selection = true;
}

static void select_one(gl_feedback_state *f, GLuint value)
{
    if (f->used < (size_t)f->selection_size) f->selection[f->used] = value;
    f->used++;
}

static GLuint to_selection_depth(float depth)
{
    return (GLuint)(gl_saturate(depth) * UINT32_MAX + 0.5);
}

/* Writes the record of any hit since the names last changed. False outside selection mode, where
 * the name stack's commands are ignored. */
static bool close_record(gl_context *ctx)
{
    gl_feedback_state *f = &ctx->feedback;
    if (f->mode != GL_SELECT) return false;
    gl_flush_vertices(ctx);
    if (!f->hit) return true;
    select_one(f, f->name_count);
    select_one(f, to_selection_depth(f->hit_near));
    select_one(f, to_selection_depth(f->hit_far));
    for (int i = 0; i < f->name_count; i++) select_one(f, f->names[i]);
    f->hits++;
    f->hit = false;
    return true;
}

void gl_InitNames(gl_context *ctx)
{
    if (close_record(ctx)) ctx->feedback.name_count = 0;
}

/* An error leaves the hit record open. */
static bool may_change_names(gl_context *ctx, bool possible, GLenum error)
{
    if (possible || ctx->feedback.mode != GL_SELECT) return close_record(ctx);
    return gl_error(ctx, error, "the name stack is %s",
                    error == GL_STACK_OVERFLOW ? "full" : "empty");
}

void gl_LoadName(gl_context *ctx, GLuint name)
{
    gl_feedback_state *f = &ctx->feedback;
    if (may_change_names(ctx, f->name_count > 0, GL_INVALID_OPERATION))
        f->names[f->name_count - 1] = name;
}

void gl_PushName(gl_context *ctx, GLuint name)
{
    gl_feedback_state *f = &ctx->feedback;
    if (may_change_names(ctx, f->name_count < GL_NAME_STACK_LIMIT, GL_STACK_OVERFLOW))
        f->names[f->name_count++] = name;
}

void gl_PopName(gl_context *ctx)
{
    gl_feedback_state *f = &ctx->feedback;
    if (may_change_names(ctx, f->name_count > 0, GL_STACK_UNDERFLOW)) f->name_count--;
}

GLint gl_RenderMode(gl_context *ctx, GLenum mode)
{
    gl_feedback_state *f = &ctx->feedback;
    if (mode != GL_RENDER && mode != GL_SELECT && mode != GL_FEEDBACK)
        return gl_bad_enum(ctx, "render mode", mode);
    if ((mode == GL_SELECT && !f->has_selection) || (mode == GL_FEEDBACK && !f->has_feedback))
        return gl_error(ctx, GL_INVALID_OPERATION, "that mode has been given no buffer");

    gl_flush_vertices(ctx);
    GLint result = 0;
    if (close_record(ctx)) result = f->used > (size_t)f->selection_size ? -1 : f->hits;
    if (f->mode == GL_FEEDBACK) result = f->used > (size_t)f->feedback_size ? -1 : (GLint)f->used;
    f->mode = mode;
    f->used = f->hits = f->name_count = 0;
    return result;
}

static bool init(gl_context *ctx)
{
    ctx->feedback.mode = GL_RENDER;
    ctx->feedback.feedback_type = GL_2D;
    return true;
}

#define UNSAVED(member) GL_FIELD(feedback.member, 0, 0), GL_DESKTOP

static const gl_state_row rows[] = {
    {GL_RENDER_MODE, GL_STATE_ENUM, UNSAVED(mode)},
    {GL_FEEDBACK_BUFFER_SIZE, GL_STATE_INT, UNSAVED(feedback_size)},
    {GL_FEEDBACK_BUFFER_TYPE, GL_STATE_ENUM, UNSAVED(feedback_type)},
    {GL_SELECTION_BUFFER_SIZE, GL_STATE_INT, UNSAVED(selection_size)},
    {GL_NAME_STACK_DEPTH, GL_STATE_INT, UNSAVED(name_count)},
    {GL_MAX_NAME_STACK_DEPTH, GL_STATE_INT, GL_VALUE(GL_NAME_STACK_LIMIT), GL_DESKTOP},
};

const gl_module gl_feedback_module = {GL_ROWS(rows), .init = init};
