/* Gives lines and points their width, as the primitives that tiles can draw. */
#ifndef CANDELA_GEOMETRY_WIDEN_H
#define CANDELA_GEOMETRY_WIDEN_H

#include "geometry/binner.h"

/* Each adds at most this many vertices to the binner. */
enum { WIDENED_VERTICES = 4 };

#define widen_line PER_ISA(widen_line)
void widen_line(geometry *g, uint32_t from, uint32_t to, uint32_t flat_vertex);
#define widen_point PER_ISA(widen_point)
void widen_point(geometry *g, uint32_t centre);

/* Most lines need no vertices of their own. */
ALWAYS_INLINE bool lines_are_simple(const cdl_raster *raster)
{
    return !raster->multisampled && !raster->lines.smooth && !raster->lines.stipple_repeat;
}

ALWAYS_INLINE bool points_are_simple(const cdl_command *draw)
{
    return !draw->raster->points.sprite && !draw->shaders[SHADE_POINTS]->ops->shape;
}

ALWAYS_INLINE float common_point_size(const cdl_points *points)
{
    return clamp_float(points->size, points->min_size, points->max_size);
}
/* A tie goes down, as on Mesa. */
ALWAYS_INLINE uint16_t whole_point_size(float size)
{
    return (uint16_t)max_int(256 - (int)(256.5F - size), 1);
}

#endif
