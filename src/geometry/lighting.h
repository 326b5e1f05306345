/* The lighting equation, for a vector of vertices. */
#ifndef CANDELA_GEOMETRY_LIGHTING_H
#define CANDELA_GEOMETRY_LIGHTING_H

#include "geometry/fetch.h"
#include "pipeline/color.h"

/* Lighting runs a light at a time over this many vectors, whose long chains of square roots,
 * divisions and powers then overlap. */
enum { GROUP_VECTORS = 64 / LANES };

/* In eye space. Only what the draw needs is filled in. */
typedef struct {
    int vectors;
    uint32_t sources[GROUP_VECTORS][LANES];
    vf object[GROUP_VECTORS][4], eye[GROUP_VECTORS][4];
    v3 position[GROUP_VECTORS], normal[GROUP_VECTORS], to_eye[GROUP_VECTORS];
    color colors[GROUP_VECTORS][2]; /* primary, specular */
} vertex_group;

#define light_group PER_ISA(light_group)
void light_group(const cdl_command *draw, bool back, vertex_group *group);

#endif
