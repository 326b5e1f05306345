/* Immediate mode's commands, and the current values as state. */
#include "gl/list/list.h"
#include "gl/vertex/vertex.h"

void gl_run_attribute(gl_context *ctx, int attribute, int size, gl_vec4 value)
{
    if (gl_compiling(ctx)) gl_compile_attribute(ctx, attribute, value);
    if (gl_executing(ctx)) gl_set_sized_attribute(ctx, attribute, size, value);
}

void gl_run_vertex(gl_context *ctx, gl_vec4 position)
{
    if (gl_compiling(ctx)) gl_compile_vertex(ctx, 1 << CDL_POSITION, &position);
    if (gl_executing(ctx)) gl_add_vertex(ctx, position);
}

void gl_Begin(gl_context *ctx, GLenum mode)
{
    if (gl_compiling(ctx)) gl_compile_begin(ctx, mode);
    if (gl_executing(ctx)) gl_open_primitive(ctx, mode);
}

void gl_End(gl_context *ctx)
{
    if (gl_compiling(ctx)) gl_compile_end(ctx);
    if (gl_executing(ctx)) gl_close_primitive(ctx);
}

void gl_Rectf(gl_context *ctx, GLfloat x1, GLfloat y1, GLfloat x2, GLfloat y2)
{
    gl_open_primitive(ctx, GL_QUADS);
    gl_add_vertex(ctx, (gl_vec4){x1, y1, 0, 1});
    gl_add_vertex(ctx, (gl_vec4){x2, y1, 0, 1});
    gl_add_vertex(ctx, (gl_vec4){x2, y2, 0, 1});
    gl_add_vertex(ctx, (gl_vec4){x1, y2, 0, 1});
    gl_close_primitive(ctx);
}

void gl_Rectd(gl_context *ctx, GLdouble x1, GLdouble y1, GLdouble x2, GLdouble y2)
{
    gl_run_Rectf(ctx, x1, y1, x2, y2);
}
void gl_Recti(gl_context *ctx, GLint x1, GLint y1, GLint x2, GLint y2)
{
    gl_run_Rectf(ctx, x1, y1, x2, y2);
}
void gl_Rects(gl_context *ctx, GLshort x1, GLshort y1, GLshort x2, GLshort y2)
{
    gl_run_Rectf(ctx, x1, y1, x2, y2);
}
void gl_Rectfv(gl_context *ctx, const GLfloat *a, const GLfloat *b)
{
    gl_run_Rectf(ctx, a[0], a[1], b[0], b[1]);
}
void gl_Rectdv(gl_context *ctx, const GLdouble *a, const GLdouble *b)
{
    gl_run_Rectf(ctx, a[0], a[1], b[0], b[1]);
}
void gl_Rectiv(gl_context *ctx, const GLint *a, const GLint *b)
{
    gl_run_Rectf(ctx, a[0], a[1], b[0], b[1]);
}
void gl_Rectsv(gl_context *ctx, const GLshort *a, const GLshort *b)
{
    gl_run_Rectf(ctx, a[0], a[1], b[0], b[1]);
}

static bool init(gl_context *ctx)
{
    gl_vec4 *current = ctx->stream.current;
    for (int i = 0; i < GL_ATTRIBUTE_COUNT; i++) current[i] = GL_DEFAULT_VALUE;
    current[CDL_NORMAL][2] = current[CDL_EDGE_FLAG][0] = current[GL_ATTRIBUTE_INDEX][0] = 1;
    current[CDL_COLOR] = (gl_vec4){1, 1, 1, 1};
    for (int face = 0; face < 2; face++) {
        gl_vec4 *terms = &current[GL_ATTRIBUTE_MATERIAL + face * GL_TERM_COUNT];
        terms[GL_TERM_AMBIENT] = (gl_vec4){0.2f, 0.2f, 0.2f, 1};
        terms[GL_TERM_DIFFUSE] = (gl_vec4){0.8f, 0.8f, 0.8f, 1};
    }
    gl_init_stream(&ctx->stream);
    return true;
}

static void destroy(gl_context *ctx) { gl_free_stream(&ctx->stream); }

static void push(gl_context *ctx, gl_groups groups, void *saved)
{
    (void)groups;
    memcpy(saved, ctx->stream.current, sizeof ctx->stream.current);
}

/* Pending vertices may rely on the current values, so they cannot simply be overwritten. */
static void restore(gl_context *ctx, gl_groups groups, const void *saved)
{
    const gl_vec4 *values = saved;
    for (int i = CDL_NORMAL; i < GL_ATTRIBUTE_COUNT; i++)
        if (groups & (GL_MATERIAL_ATTRIBUTES >> i & 1 ? GL_LIGHTING_BIT : GL_CURRENT_BIT))
            gl_set_attribute(ctx, i, values[i]);
}

#define CURRENT(attribute, count) \
    .offset = offsetof(gl_context, stream.current[attribute]), .size = (count) * sizeof(float)

static const gl_state_row rows[] = {
    {GL_CURRENT_COLOR, GL_STATE_COLOR, CURRENT(CDL_COLOR, 4)},
    {GL_CURRENT_NORMAL, GL_STATE_COLOR, CURRENT(CDL_NORMAL, 3)},
    {GL_CURRENT_TEXTURE_COORDS, GL_STATE_FLOAT, CURRENT(CDL_TEXCOORD0, 4),
     .unit_stride = sizeof(gl_vec4)},
    {GL_CURRENT_SECONDARY_COLOR, GL_STATE_COLOR, CURRENT(CDL_SPECULAR, 4), GL_DESKTOP},
    {GL_CURRENT_FOG_COORD, GL_STATE_FLOAT, CURRENT(CDL_FOG_COORD, 1), GL_DESKTOP},
    {GL_CURRENT_INDEX, GL_STATE_FLOAT, CURRENT(GL_ATTRIBUTE_INDEX, 1), GL_DESKTOP},
    {GL_EDGE_FLAG, GL_STATE_FLOAT, CURRENT(CDL_EDGE_FLAG, 1), GL_DESKTOP},
};

const gl_module gl_immediate_module = {
    GL_ROWS(rows),
    .init = init,
    .destroy = destroy,
    .saved_by = GL_CURRENT_BIT | GL_LIGHTING_BIT,
    .saved_size = GL_MEMBER_SIZE(stream.current),
    .push = push,
    .restore = restore,
};
