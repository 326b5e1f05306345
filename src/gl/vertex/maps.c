/* The control points and grids of evaluators. */
#include "gl/vertex/maps.h"

#include "gl/api/values.h"

#include <stdlib.h>

static const struct {
    int components;
    gl_vec4 initial;
} kinds[GL_MAP_COUNT] = {
    {4, {1, 1, 1, 1}}, {1, {1, 0, 0, 1}}, {3, {0, 0, 1, 1}}, {1, {0, 0, 0, 1}}, {2, {0, 0, 0, 1}},
    {3, {0, 0, 0, 1}}, {4, {0, 0, 0, 1}}, {3, {0, 0, 0, 1}}, {4, {0, 0, 0, 1}},
};

const gl_vec4 *gl_map_points(const gl_map *map, int which)
{
    return map->points ? map->points : &kinds[which].initial;
}

/* GL_MAP_COUNT or more if the target is no map of that many dimensions. */
static unsigned which_map(GLenum target, int dimensions)
{
    return target - (dimensions == 1 ? GL_MAP1_COLOR_4 : GL_MAP2_COLOR_4);
}

/* Null if the shape is valid. */
static const char *fault_of(const gl_map_shape *shape, unsigned which)
{
    for (int i = 0; i < shape->dimensions; i++) {
        if (shape->domain[2 * i] == shape->domain[2 * i + 1]) return "the domain is empty";
        if (shape->order[i] < 1 || shape->order[i] > GL_MAX_MAP_ORDER)
            return "the order is out of range";
        if (shape->stride[i] < kinds[which].components) return "the stride is less than a point";
    }
    return NULL;
}

void gl_SetMap(gl_context *ctx, GLenum target, gl_map_shape shape, gl_bytes points)
{
    unsigned which = which_map(target, shape.dimensions);
    if (which >= GL_MAP_COUNT) {
        gl_bad_enum(ctx, "map", target);
        return;
    }
    const char *fault = fault_of(&shape, which);
    if (fault || !points.data) {
        gl_error(ctx, GL_INVALID_VALUE, "%s", fault ? fault : "the points are null");
        return;
    }
    if (ctx->active_unit) {
        gl_error(ctx, GL_INVALID_OPERATION, "maps can be set only while GL_TEXTURE0 is active");
        return;
    }
    gl_map *map = &ctx->evaluator.maps[shape.dimensions - 1][which];
    gl_vec4 *copy = realloc(map->points, points.size);
    if (!copy) {
        gl_out_of_memory(ctx);
        return;
    }
    map->points = memcpy(copy, points.data, points.size);
    memcpy(map->order, shape.order, sizeof map->order);
    memcpy(map->domain, shape.domain, sizeof map->domain);
}

static void pack_and_run(gl_context *ctx, GLenum target, gl_map_shape shape, const void *data,
                         bool doubles)
{
    gl_vec4 points[GL_MAX_MAP_ORDER * GL_MAX_MAP_ORDER];
    size_t count = 0;
    unsigned which = which_map(target, shape.dimensions);
    bool readable = data && which < GL_MAP_COUNT && !fault_of(&shape, which);
    for (int u = 0; readable && u < shape.order[0]; u++)
        for (int v = 0; v < shape.order[1]; v++, count++) {
            size_t at = (size_t)u * shape.stride[0] + (size_t)v * shape.stride[1];
            points[count] = GL_DEFAULT_VALUE;
            for (int i = 0; i < kinds[which].components; i++)
                points[count][i] =
                    doubles ? ((const double *)data)[at + i] : ((const float *)data)[at + i];
        }
    gl_run_SetMap(ctx, target, shape, (gl_bytes){readable ? points : NULL, count * sizeof *points});
}

void gl_Map1f(gl_context *ctx, GLenum target, GLfloat u1, GLfloat u2, GLint stride, GLint order,
              const GLfloat *points)
{
    pack_and_run(ctx, target, (gl_map_shape){1, {order, 1}, {stride}, {u1, u2, 0, 1}}, points,
                 false);
}

void gl_Map1d(gl_context *ctx, GLenum target, GLdouble u1, GLdouble u2, GLint stride, GLint order,
              const GLdouble *points)
{
    pack_and_run(ctx, target, (gl_map_shape){1, {order, 1}, {stride}, {u1, u2, 0, 1}}, points,
                 true);
}

void gl_Map2f(gl_context *ctx, GLenum target, GLfloat u1, GLfloat u2, GLint u_stride, GLint u_order,
              GLfloat v1, GLfloat v2, GLint v_stride, GLint v_order, const GLfloat *points)
{
    gl_map_shape shape = {2, {u_order, v_order}, {u_stride, v_stride}, {u1, u2, v1, v2}};
    pack_and_run(ctx, target, shape, points, false);
}

void gl_Map2d(gl_context *ctx, GLenum target, GLdouble u1, GLdouble u2, GLint u_stride,
              GLint u_order, GLdouble v1, GLdouble v2, GLint v_stride, GLint v_order,
              const GLdouble *points)
{
    gl_map_shape shape = {2, {u_order, v_order}, {u_stride, v_stride}, {u1, u2, v1, v2}};
    pack_and_run(ctx, target, shape, points, true);
}

static void get_map(gl_context *ctx, GLenum target, GLenum query, GLenum type, void *out)
{
    int dimensions = which_map(target, 1) < GL_MAP_COUNT ? 1 : 2, count = 0;
    unsigned which = which_map(target, dimensions);
    if (which >= GL_MAP_COUNT) {
        gl_bad_enum(ctx, "map", target);
        return;
    }
    const gl_map *map = &ctx->evaluator.maps[dimensions - 1][which];
    double numbers[GL_MAX_MAP_ORDER * GL_MAX_MAP_ORDER * 4];
    if (query == GL_ORDER) {
        for (; count < dimensions; count++) numbers[count] = map->order[count];
    } else if (query == GL_DOMAIN) {
        for (; count < 2 * dimensions; count++) numbers[count] = map->domain[count];
    } else if (query == GL_COEFF) {
        for (int p = 0; p < map->order[0] * map->order[1]; p++)
            for (int i = 0; i < kinds[which].components; i++)
                numbers[count++] = gl_map_points(map, which)[p][i];
    } else {
        gl_bad_enum(ctx, "map query", query);
        return;
    }
    gl_store_numbers(out, type, numbers, count, GL_MEANS_NUMBER);
}

void gl_GetMapfv(gl_context *ctx, GLenum target, GLenum query, GLfloat *out)
{
    get_map(ctx, target, query, GL_FLOAT, out);
}
void gl_GetMapdv(gl_context *ctx, GLenum target, GLenum query, GLdouble *out)
{
    get_map(ctx, target, query, GL_DOUBLE, out);
}
void gl_GetMapiv(gl_context *ctx, GLenum target, GLenum query, GLint *out)
{
    get_map(ctx, target, query, GL_INT, out);
}

static bool check_segments(gl_context *ctx, GLint segments)
{
    return segments > 0 ||
           gl_error(ctx, GL_INVALID_VALUE, "a grid cannot have %d segments", segments);
}

void gl_MapGrid1f(gl_context *ctx, GLint segments, GLfloat u1, GLfloat u2)
{
    if (check_segments(ctx, segments))
        ctx->evaluator.grids[0] = (gl_grid){{segments, 1}, {u1, u2, 0, 1}};
}

void gl_MapGrid2f(gl_context *ctx, GLint u_segments, GLfloat u1, GLfloat u2, GLint v_segments,
                  GLfloat v1, GLfloat v2)
{
    if (check_segments(ctx, u_segments) && check_segments(ctx, v_segments))
        ctx->evaluator.grids[1] = (gl_grid){{u_segments, v_segments}, {u1, u2, v1, v2}};
}

void gl_MapGrid1d(gl_context *ctx, GLint segments, GLdouble u1, GLdouble u2)
{
    gl_run_MapGrid1f(ctx, segments, u1, u2);
}

void gl_MapGrid2d(gl_context *ctx, GLint u_segments, GLdouble u1, GLdouble u2, GLint v_segments,
                  GLdouble v1, GLdouble v2)
{
    gl_run_MapGrid2f(ctx, u_segments, u1, u2, v_segments, v1, v2);
}

static bool init(gl_context *ctx)
{
    for (int d = 0; d < 2; d++) {
        ctx->evaluator.grids[d] = (gl_grid){{1, 1}, {0, 1, 0, 1}};
        for (int i = 0; i < GL_MAP_COUNT; i++)
            ctx->evaluator.maps[d][i] = (gl_map){.order = {1, 1}, .domain = {0, 1, 0, 1}};
    }
    return true;
}

static void destroy(gl_context *ctx)
{
    for (int d = 0; d < 2; d++)
        for (int i = 0; i < GL_MAP_COUNT; i++) free(ctx->evaluator.maps[d][i].points);
}

#define SWITCH(member) \
    GL_STATE_SWITCH, GL_FIELD(evaluator.member, GL_EVAL_BIT | GL_ENABLE_BIT, 0), GL_DESKTOP
#define MAP(first, d, i)                     \
    {                                        \
        (first) + (i), SWITCH(enabled[d][i]) \
    }
#define MAPS(first, d)                                                                        \
    MAP(first, d, 0), MAP(first, d, 1), MAP(first, d, 2), MAP(first, d, 3), MAP(first, d, 4), \
        MAP(first, d, 5), MAP(first, d, 6), MAP(first, d, 7), MAP(first, d, 8)

static const gl_state_row rows[] = {
    MAPS(GL_MAP1_COLOR_4, 0),
    MAPS(GL_MAP2_COLOR_4, 1),
    {GL_AUTO_NORMAL, SWITCH(auto_normal)},
    {GL_FIELD(evaluator.grids, GL_EVAL_BIT, 0)},
    {GL_MAP1_GRID_SEGMENTS, GL_STATE_INT, GL_FIELD(evaluator.grids[0].segments[0], 0, 0),
     GL_DESKTOP},
    {GL_MAP1_GRID_DOMAIN, GL_STATE_FLOAT, .offset = offsetof(gl_context, evaluator.grids[0].domain),
     .size = sizeof(float[2]), GL_DESKTOP},
    {GL_MAP2_GRID_SEGMENTS, GL_STATE_INT, GL_FIELD(evaluator.grids[1].segments, 0, 0), GL_DESKTOP},
    {GL_MAP2_GRID_DOMAIN, GL_STATE_FLOAT, GL_FIELD(evaluator.grids[1].domain, 0, 0), GL_DESKTOP},
    {GL_MAX_EVAL_ORDER, GL_STATE_INT, GL_VALUE(GL_MAX_MAP_ORDER), GL_DESKTOP},
};

const gl_module gl_evaluator_module = {GL_ROWS(rows), .init = init, .destroy = destroy};
