/* What the evaluators' two halves share. */
#ifndef CANDELA_GL_VERTEX_MAPS_H
#define CANDELA_GL_VERTEX_MAPS_H

#include "gl/vertex/vertex.h"

/* In the order of their enumerants. */
enum {
    MAP_COLOR,
    MAP_INDEX,
    MAP_NORMAL,
    MAP_TEXTURE_1,
    MAP_TEXTURE_4 = MAP_TEXTURE_1 + 3,
    MAP_VERTEX_3,
    MAP_VERTEX_4
};

/* A map's control points. */
const gl_vec4 *gl_map_points(const gl_map *map, int which);

#endif
