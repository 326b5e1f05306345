/* The viewport, clipping, and the state of the matrix stacks. */
#include "gl/api/values.h"
#include "gl/context.h"

static GLint limit_size(GLsizei size) { return size < CDL_MAX_SIZE ? size : CDL_MAX_SIZE; }

void gl_Viewport(gl_context *ctx, GLint x, GLint y, GLsizei width, GLsizei height)
{
    if (width < 0 || height < 0) {
        gl_error(ctx, GL_INVALID_VALUE, "the size %dx%d is negative", width, height);
        return;
    }
    const GLint viewport[4] = {x, y, limit_size(width), limit_size(height)};
    gl_update(ctx, ctx->transform.viewport, viewport, sizeof viewport, GL_DIRTY_VIEWPORT);
    gl_drawable *draw = ctx->draw;
    if (draw && draw->poll_size &&
        ((int64_t)x + width > draw->width || (int64_t)y + height > draw->height))
        draw->poll_size(draw);
}

void gl_DepthRange(gl_context *ctx, GLclampd z_near, GLclampd z_far)
{
    const float range[2] = {gl_saturate(z_near), gl_saturate(z_far)};
    gl_update(ctx, ctx->transform.depth_range, range, sizeof range, GL_DIRTY_VIEWPORT);
}

void gl_ClipControl(gl_context *ctx, GLenum origin, GLenum depth)
{
    if (origin != GL_LOWER_LEFT && origin != GL_UPPER_LEFT) {
        gl_bad_enum(ctx, "origin", origin);
    } else if (depth != GL_NEGATIVE_ONE_TO_ONE && depth != GL_ZERO_TO_ONE) {
        gl_bad_enum(ctx, "depth mode", depth);
    } else {
        GL_CHANGE(ctx, ctx->transform.clip_origin, origin, GL_DIRTY_VIEWPORT);
        GL_CHANGE(ctx, ctx->transform.clip_depth_mode, depth, GL_DIRTY_VIEWPORT);
    }
}

static float *find_plane(gl_context *ctx, GLenum plane)
{
    if (plane - GL_CLIP_PLANE0 < CDL_MAX_CLIP_PLANES)
        return ctx->transform.planes[plane - GL_CLIP_PLANE0];
    gl_bad_enum(ctx, "clip plane", plane);
    return NULL;
}

void gl_SetClipPlane(gl_context *ctx, GLenum plane, gl_values equation)
{
    float *stored = find_plane(ctx, plane), eye[4];
    if (!stored) return;
    gl_plane_to_eye(ctx, &equation, eye);
    gl_update(ctx, stored, eye, sizeof eye, GL_DIRTY_CLIP_PLANES);
}

static void get_plane(gl_context *ctx, GLenum plane, GLenum type, void *out)
{
    const float *stored = find_plane(ctx, plane);
    if (!stored) return;
    gl_values values;
    gl_from_floats(&values, stored, 4);
    gl_store_values(out, type, GL_EYE_PLANE, &values);
}

void gl_GetClipPlane(gl_context *ctx, GLenum plane, GLdouble *out)
{
    get_plane(ctx, plane, GL_DOUBLE, out);
}
void gl_GetClipPlanef(gl_context *ctx, GLenum plane, GLfloat *out)
{
    get_plane(ctx, plane, GL_FLOAT, out);
}
void gl_GetClipPlanex(gl_context *ctx, GLenum plane, GLfixed *out)
{
    get_plane(ctx, plane, GL_FIXED, out);
}

static void validate(gl_context *ctx, gl_dirty dirty)
{
    const gl_transform_state *t = &ctx->transform;
    if (dirty & GL_DIRTY_MODELVIEW) cdl_set_modelview(ctx->device, gl_top(&t->modelview)->m);
    if (dirty & GL_DIRTY_PROJECTION) cdl_set_projection(ctx->device, gl_top(&t->projection)->m);
    for (unsigned units = gl_dirty_indices(dirty, GL_DIRTY_TEXTURE_MATRIX0); units;) {
        int unit = gl_take_bit(&units);
        cdl_set_texture_matrix(ctx->device, unit, gl_top(&t->texture[unit])->m);
    }
    if (dirty & GL_DIRTY_VIEWPORT)
        cdl_set_viewport(ctx->device,
                         &(cdl_viewport){.enabled = true,
                                         .x = t->viewport[0],
                                         .y = t->viewport[1],
                                         .width = t->viewport[2],
                                         .height = t->viewport[3],
                                         .near_depth = t->depth_range[0],
                                         .far_depth = t->depth_range[1],
                                         .bottom_up = t->clip_origin == GL_LOWER_LEFT,
                                         .zero_to_one = t->clip_depth_mode == GL_ZERO_TO_ONE,
                                         .depth_clamp = t->depth_clamp});
    if (dirty & GL_DIRTY_CLIP_PLANES)
        for (int i = 0; i < CDL_MAX_CLIP_PLANES; i++)
            cdl_set_clip_plane(ctx->device, i, t->plane_enabled[i] ? t->planes[i] : NULL);
}

static bool init(gl_context *ctx)
{
    gl_transform_state *t = &ctx->transform;
    t->mode = GL_MODELVIEW;
    t->modelview.entries[0] = t->projection.entries[0] = GL_IDENTITY;
    for (int unit = 0; unit < CDL_MAX_UNITS; unit++) t->texture[unit].entries[0] = GL_IDENTITY;
    t->depth_range[1] = 1;
    t->clip_origin = GL_LOWER_LEFT;
    t->clip_depth_mode = GL_NEGATIVE_ONE_TO_ONE;
    return true;
}

/* Each family of names has the order modelview, projection, texture. */
static const gl_matrix_stack *stack_at(const gl_context *ctx, GLenum index)
{
    const gl_transform_state *t = &ctx->transform;
    return index == 0 ? &t->modelview : index == 1 ? &t->projection : &t->texture[ctx->active_unit];
}

static int stack_depth(gl_context *ctx, GLenum name, double *values)
{
    values[0] = stack_at(ctx, name - GL_MODELVIEW_STACK_DEPTH)->top + 1;
    return 1;
}

static int matrix(gl_context *ctx, GLenum name, double *values)
{
    const float *m = gl_top(stack_at(ctx, name - GL_MODELVIEW_MATRIX))->m;
    for (int i = 0; i < 16; i++) values[i] = m[i];
    return 16;
}

static int transposed_matrix(gl_context *ctx, GLenum name, double *values)
{
    const float *m = gl_top(stack_at(ctx, name - GL_TRANSPOSE_MODELVIEW_MATRIX))->m;
    for (int i = 0; i < 16; i++) values[i] = m[i % 4 * 4 + i / 4];
    return 16;
}

static int matrix_bits(gl_context *ctx, GLenum name, double *values)
{
    GLint bits[16];
    memcpy(bits, gl_top(stack_at(ctx, name - GL_MODELVIEW_MATRIX_FLOAT_AS_INT_BITS_OES)),
           sizeof bits);
    for (int i = 0; i < 16; i++) values[i] = bits[i];
    return 16;
}

static int largest_viewport(gl_context *ctx, GLenum name, double *values)
{
    (void)ctx, (void)name;
    values[0] = values[1] = CDL_MAX_SIZE;
    return 2;
}

#define SWITCHED (GL_TRANSFORM_BIT | GL_ENABLE_BIT)
#define PLANE(i)                           \
    GL_CLIP_PLANE0 + (i), GL_STATE_SWITCH, \
        GL_FIELD(transform.plane_enabled[i], SWITCHED, GL_DIRTY_CLIP_PLANES)

static const gl_state_row rows[] = {
    {GL_MATRIX_MODE, GL_STATE_ENUM, GL_FIELD(transform.mode, GL_TRANSFORM_BIT, 0)},
    {GL_VIEWPORT, GL_STATE_INT, GL_FIELD(transform.viewport, GL_VIEWPORT_BIT, GL_DIRTY_VIEWPORT)},
    {GL_DEPTH_RANGE, GL_STATE_COLOR,
     GL_FIELD(transform.depth_range, GL_VIEWPORT_BIT, GL_DIRTY_VIEWPORT)},
    {GL_CLIP_ORIGIN, GL_STATE_ENUM,
     GL_FIELD(transform.clip_origin, GL_TRANSFORM_BIT, GL_DIRTY_VIEWPORT), GL_DESKTOP},
    {GL_CLIP_DEPTH_MODE, GL_STATE_ENUM,
     GL_FIELD(transform.clip_depth_mode, GL_TRANSFORM_BIT, GL_DIRTY_VIEWPORT), GL_DESKTOP},
    {GL_DEPTH_CLAMP, GL_STATE_SWITCH, GL_FIELD(transform.depth_clamp, SWITCHED, GL_DIRTY_VIEWPORT),
     GL_DESKTOP},
    {PLANE(0)},
    {PLANE(1)},
    {PLANE(2)},
    {PLANE(3)},
    {PLANE(4)},
    {PLANE(5)},
    {GL_FIELD(transform.planes, GL_TRANSFORM_BIT, GL_DIRTY_CLIP_PLANES)},

    {GL_MODELVIEW_STACK_DEPTH, GL_STATE_INT, GL_COMPUTED(stack_depth)},
    {GL_PROJECTION_STACK_DEPTH, GL_STATE_INT, GL_COMPUTED(stack_depth)},
    {GL_TEXTURE_STACK_DEPTH, GL_STATE_INT, GL_COMPUTED(stack_depth)},
    {GL_MODELVIEW_MATRIX, GL_STATE_FLOAT, GL_COMPUTED(matrix)},
    {GL_PROJECTION_MATRIX, GL_STATE_FLOAT, GL_COMPUTED(matrix)},
    {GL_TEXTURE_MATRIX, GL_STATE_FLOAT, GL_COMPUTED(matrix)},
    {GL_TRANSPOSE_MODELVIEW_MATRIX, GL_STATE_FLOAT, GL_COMPUTED(transposed_matrix), GL_DESKTOP},
    {GL_TRANSPOSE_PROJECTION_MATRIX, GL_STATE_FLOAT, GL_COMPUTED(transposed_matrix), GL_DESKTOP},
    {GL_TRANSPOSE_TEXTURE_MATRIX, GL_STATE_FLOAT, GL_COMPUTED(transposed_matrix), GL_DESKTOP},
    {GL_MODELVIEW_MATRIX_FLOAT_AS_INT_BITS_OES, GL_STATE_INT, GL_COMPUTED(matrix_bits), GL_ES},
    {GL_PROJECTION_MATRIX_FLOAT_AS_INT_BITS_OES, GL_STATE_INT, GL_COMPUTED(matrix_bits), GL_ES},
    {GL_TEXTURE_MATRIX_FLOAT_AS_INT_BITS_OES, GL_STATE_INT, GL_COMPUTED(matrix_bits), GL_ES},

    {GL_MAX_MODELVIEW_STACK_DEPTH, GL_STATE_INT, GL_VALUE(GL_MATRIX_STACK_DEPTH)},
    {GL_MAX_PROJECTION_STACK_DEPTH, GL_STATE_INT, GL_VALUE(GL_MATRIX_STACK_DEPTH)},
    {GL_MAX_TEXTURE_STACK_DEPTH, GL_STATE_INT, GL_VALUE(GL_MATRIX_STACK_DEPTH)},
    {GL_MAX_CLIP_PLANES, GL_STATE_INT, GL_VALUE(CDL_MAX_CLIP_PLANES)},
    {GL_MAX_VIEWPORT_DIMS, GL_STATE_INT, GL_COMPUTED(largest_viewport)},
    {GL_SUBPIXEL_BITS, GL_STATE_INT, GL_VALUE(8)},
};

const gl_module gl_transform_module = {
    GL_ROWS(rows),
    .init = init,
    .watches = GL_DIRTY_MODELVIEW | GL_DIRTY_PROJECTION | GL_DIRTY_VIEWPORT | GL_DIRTY_CLIP_PLANES |
               GL_DIRTY_EIGHT(GL_DIRTY_TEXTURE_MATRIX0),
    .validate = validate,
};
