/* How points, lines and polygons are rasterised. */
#include "gl/api/values.h"
#include "gl/context.h"

#include <float.h>
#include <math.h>

static bool check_face(gl_context *ctx, GLenum face)
{
    return face == GL_FRONT || face == GL_BACK || face == GL_FRONT_AND_BACK ||
           gl_bad_enum(ctx, "face", face);
}

void gl_ShadeModel(gl_context *ctx, GLenum model)
{
    if (model == GL_FLAT || model == GL_SMOOTH)
        GL_CHANGE(ctx, ctx->polygon.shade_model, model, GL_DIRTY_POLYGONS);
    else
        gl_bad_enum(ctx, "shade model", model);
}

void gl_CullFace(gl_context *ctx, GLenum face)
{
    if (check_face(ctx, face)) GL_CHANGE(ctx, ctx->polygon.cull_face, face, GL_DIRTY_POLYGONS);
}

void gl_FrontFace(gl_context *ctx, GLenum winding)
{
    if (winding == GL_CW || winding == GL_CCW)
        GL_CHANGE(ctx, ctx->polygon.front_face, winding, GL_DIRTY_POLYGONS);
    else
        gl_bad_enum(ctx, "winding", winding);
}

void gl_PolygonMode(gl_context *ctx, GLenum face, GLenum mode)
{
    if (!check_face(ctx, face)) return;
    if (mode != GL_POINT && mode != GL_LINE && mode != GL_FILL) {
        gl_bad_enum(ctx, "polygon mode", mode);
        return;
    }
    if (face != GL_BACK) GL_CHANGE(ctx, ctx->polygon.mode[0], mode, GL_DIRTY_POLYGONS);
    if (face != GL_FRONT) GL_CHANGE(ctx, ctx->polygon.mode[1], mode, GL_DIRTY_POLYGONS);
}

void gl_PolygonOffset(gl_context *ctx, GLfloat factor, GLfloat units)
{
    GL_CHANGE(ctx, ctx->polygon.offset_factor, factor, GL_DIRTY_POLYGONS);
    GL_CHANGE(ctx, ctx->polygon.offset_units, units, GL_DIRTY_POLYGONS);
}

static bool check_positive(gl_context *ctx, float size)
{
    return size > 0 || gl_error(ctx, GL_INVALID_VALUE, "%g is not positive", size);
}

void gl_LineWidth(gl_context *ctx, GLfloat width)
{
    if (check_positive(ctx, width)) GL_CHANGE(ctx, ctx->line.width, width, GL_DIRTY_LINES);
}

void gl_LineStipple(gl_context *ctx, GLint factor, GLushort pattern)
{
    GLint repeat = factor < 1 ? 1 : factor > 256 ? 256 : factor;
    GL_CHANGE(ctx, ctx->line.stipple_repeat, repeat, GL_DIRTY_LINES);
    GL_CHANGE(ctx, ctx->line.stipple_pattern, pattern, GL_DIRTY_LINES);
}

void gl_PointSize(gl_context *ctx, GLfloat size)
{
    if (check_positive(ctx, size)) GL_CHANGE(ctx, ctx->point.size, size, GL_DIRTY_POINTS);
}

void gl_PointParameter(gl_context *ctx, GLenum pname, gl_values values)
{
    gl_point_state *point = &ctx->point;
    float *stored, value[3];
    switch (pname) {
    case GL_POINT_SIZE_MIN: stored = &point->min_size; break;
    case GL_POINT_SIZE_MAX: stored = &point->max_size; break;
    case GL_POINT_FADE_THRESHOLD_SIZE: stored = &point->fade_size; break;
    case GL_POINT_DISTANCE_ATTENUATION: stored = point->attenuation; break;
    default: gl_bad_enum(ctx, "point parameter", pname); return;
    }
    int count = gl_value_count(pname);
    gl_to_floats(value, &values, 3);
    if (count == 1 && value[0] < 0)
        gl_error(ctx, GL_INVALID_VALUE, "the size %g is negative", value[0]);
    else
        gl_update(ctx, stored, value, count * sizeof(float), GL_DIRTY_POINTS);
}

static cdl_fill to_fill(GLenum mode)
{
    return mode == GL_FILL ? CDL_FILL_SOLID : mode == GL_LINE ? CDL_FILL_LINES : CDL_FILL_POINTS;
}

static void send_polygons(cdl_device *device, const gl_polygon_state *p)
{
    cdl_cull cull = p->cull_face == GL_BACK    ? CDL_CULL_BACK
                    : p->cull_face == GL_FRONT ? CDL_CULL_FRONT
                                               : CDL_CULL_BOTH;
    cdl_set_polygons(device, &(cdl_polygons){.cull = p->cull ? cull : CDL_CULL_NONE,
                                             .front_clockwise = p->front_face == GL_CW,
                                             .front_fill = to_fill(p->mode[0]),
                                             .back_fill = to_fill(p->mode[1]),
                                             .offset_solid = p->offset_fill,
                                             .offset_lines = p->offset_line,
                                             .offset_points = p->offset_point,
                                             .offset_slope = p->offset_factor,
                                             .offset_units = p->offset_units,
                                             .flat = p->shade_model == GL_FLAT});
}

static void send_lines(cdl_device *device, const gl_line_state *l)
{
    cdl_set_lines(device, &(cdl_lines){.width = fminf(l->width, CDL_MAX_POINT_SIZE),
                                       .smooth = l->smooth,
                                       .stipple_repeat = l->stippled ? l->stipple_repeat : 0,
                                       .stipple = l->stipple_pattern});
}

static void send_points(cdl_device *device, const gl_point_state *p)
{
    cdl_points points = {.size = p->size,
                         .min_size = p->min_size,
                         .max_size = fmaxf(p->max_size, FLT_MIN), /* zero would mean the default */
                         .fade_size = p->fade_size,
                         .by_depth = true, /* as Mesa does */
                         .smooth = p->smooth,
                         .sprite = p->sprite,
                         .sprite_t_reversed = true};
    memcpy(points.attenuation, p->attenuation, sizeof points.attenuation);
    for (int unit = 0; p->sprite && unit < CDL_MAX_UNITS; unit++)
        points.sprite_units |= p->coord_replace[unit] << unit;
    cdl_set_points(device, &points);
}

static void validate(gl_context *ctx, gl_dirty dirty)
{
    if (dirty & GL_DIRTY_POLYGONS) send_polygons(ctx->device, &ctx->polygon);
    if (dirty & GL_DIRTY_STIPPLE)
        cdl_set_polygon_stipple(ctx->device, ctx->polygon.stippled ? ctx->polygon.stipple : NULL);
    if (dirty & GL_DIRTY_LINES) send_lines(ctx->device, &ctx->line);
    if (dirty & GL_DIRTY_POINTS) send_points(ctx->device, &ctx->point);
}

static bool init(gl_context *ctx)
{
    ctx->polygon = (gl_polygon_state){.cull_face = GL_BACK,
                                      .front_face = GL_CCW,
                                      .mode = {GL_FILL, GL_FILL},
                                      .shade_model = GL_SMOOTH};
    memset(ctx->polygon.stipple, 0xff, sizeof ctx->polygon.stipple);
    ctx->line = (gl_line_state){.width = 1, .stipple_repeat = 1, .stipple_pattern = 0xffff};
    ctx->point = (gl_point_state){
        .size = 1, .max_size = CDL_MAX_POINT_SIZE, .fade_size = 1, .attenuation = {1, 0, 0}};
    return true;
}

static int size_range(gl_context *ctx, GLenum name, double *values)
{
    (void)ctx, (void)name;
    values[0] = 1;
    values[1] = CDL_MAX_POINT_SIZE;
    return 2;
}

#define POLYGON(member, also) GL_FIELD(polygon.member, GL_POLYGON_BIT | (also), GL_DIRTY_POLYGONS)
#define LINE(member, also) GL_FIELD(line.member, GL_LINE_BIT | (also), GL_DIRTY_LINES)
#define POINT(member, also) GL_FIELD(point.member, GL_POINT_BIT | (also), GL_DIRTY_POINTS)

static const gl_state_row rows[] = {
    {GL_CULL_FACE, GL_STATE_SWITCH, POLYGON(cull, GL_ENABLE_BIT)},
    {GL_POLYGON_SMOOTH, GL_STATE_SWITCH, POLYGON(smooth, GL_ENABLE_BIT), GL_DESKTOP},
    {GL_POLYGON_STIPPLE, GL_STATE_SWITCH,
     GL_FIELD(polygon.stippled, GL_POLYGON_BIT | GL_ENABLE_BIT, GL_DIRTY_STIPPLE), GL_DESKTOP},
    {GL_POLYGON_OFFSET_FILL, GL_STATE_SWITCH, POLYGON(offset_fill, GL_ENABLE_BIT)},
    {GL_POLYGON_OFFSET_LINE, GL_STATE_SWITCH, POLYGON(offset_line, GL_ENABLE_BIT), GL_DESKTOP},
    {GL_POLYGON_OFFSET_POINT, GL_STATE_SWITCH, POLYGON(offset_point, GL_ENABLE_BIT), GL_DESKTOP},
    {GL_CULL_FACE_MODE, GL_STATE_ENUM, POLYGON(cull_face, 0)},
    {GL_FRONT_FACE, GL_STATE_ENUM, POLYGON(front_face, 0)},
    {GL_POLYGON_MODE, GL_STATE_ENUM, POLYGON(mode, 0), GL_DESKTOP},
    {GL_SHADE_MODEL, GL_STATE_ENUM,
     GL_FIELD(polygon.shade_model, GL_LIGHTING_BIT, GL_DIRTY_POLYGONS)},
    {GL_POLYGON_OFFSET_FACTOR, GL_STATE_FLOAT, POLYGON(offset_factor, 0)},
    {GL_POLYGON_OFFSET_UNITS, GL_STATE_FLOAT, POLYGON(offset_units, 0)},
    {GL_FIELD(polygon.stipple, GL_POLYGON_STIPPLE_BIT, GL_DIRTY_STIPPLE)},

    {GL_LINE_WIDTH, GL_STATE_FLOAT, LINE(width, 0)},
    {GL_LINE_SMOOTH, GL_STATE_SWITCH, LINE(smooth, GL_ENABLE_BIT)},
    {GL_LINE_STIPPLE, GL_STATE_SWITCH, LINE(stippled, GL_ENABLE_BIT), GL_DESKTOP},
    {GL_LINE_STIPPLE_REPEAT, GL_STATE_INT, LINE(stipple_repeat, 0), GL_DESKTOP},
    {GL_LINE_STIPPLE_PATTERN, GL_STATE_INT, LINE(stipple_pattern, 0), GL_DESKTOP},
    {GL_ALIASED_LINE_WIDTH_RANGE, GL_STATE_FLOAT, GL_COMPUTED(size_range)},
    {GL_SMOOTH_LINE_WIDTH_RANGE, GL_STATE_FLOAT, GL_COMPUTED(size_range)},
    {GL_SMOOTH_LINE_WIDTH_GRANULARITY, GL_STATE_FLOAT, GL_VALUE(0.125f), GL_DESKTOP},

    {GL_POINT_SIZE, GL_STATE_FLOAT, POINT(size, 0)},
    {GL_POINT_SIZE_MIN, GL_STATE_FLOAT, POINT(min_size, 0)},
    {GL_POINT_SIZE_MAX, GL_STATE_FLOAT, POINT(max_size, 0)},
    {GL_POINT_FADE_THRESHOLD_SIZE, GL_STATE_FLOAT, POINT(fade_size, 0)},
    {GL_POINT_DISTANCE_ATTENUATION, GL_STATE_FLOAT, POINT(attenuation, 0)},
    {GL_POINT_SMOOTH, GL_STATE_SWITCH, POINT(smooth, GL_ENABLE_BIT)},
    {GL_POINT_SPRITE, GL_STATE_SWITCH, POINT(sprite, GL_ENABLE_BIT)},
    {POINT(coord_replace, 0)},
    {GL_ALIASED_POINT_SIZE_RANGE, GL_STATE_FLOAT, GL_COMPUTED(size_range)},
    {GL_SMOOTH_POINT_SIZE_RANGE, GL_STATE_FLOAT, GL_COMPUTED(size_range)},
    {GL_SMOOTH_POINT_SIZE_GRANULARITY, GL_STATE_FLOAT, GL_VALUE(0.125f), GL_DESKTOP},
};

const gl_module gl_primitive_module = {
    GL_ROWS(rows),
    .init = init,
    .watches = GL_DIRTY_POLYGONS | GL_DIRTY_STIPPLE | GL_DIRTY_LINES | GL_DIRTY_POINTS,
    .validate = validate,
};
