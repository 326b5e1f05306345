/* Cuts a primitive to the clip volume, in doubles, so that far-off vertices lose nothing. */
#ifndef CANDELA_GEOMETRY_CLIP_H
#define CANDELA_GEOMETRY_CLIP_H

#include "geometry/geometry.h"

enum { MAX_POLYGON = 3 + PLANE_COUNT };

/* A point, a line or a convex polygon, as vertices in the binner. */
typedef struct {
    int count;
    bool back;
    uint32_t edges; /* a bit for each edge from vertex i to the next that an outline shows */
    uint32_t vertices[MAX_POLYGON];
    uint32_t flat_vertex;
} polygon;

typedef struct {
    double clip[4], user[CDL_MAX_CLIP_PLANES];
    double weights[3]; /* of the primitive's corners */
    int corner;        /* which of them this is, or -1 */
    bool inside;       /* known to be, whatever rounding says */
    bool edge;
    f4 position; /* SLOT_POSITION; but floats and w, when capturing */
    double window[2];
} clip_vertex;

typedef struct {
    int count;
    clip_vertex vertices[MAX_POLYGON];
} clipped;

/* Clips the `count` corners, and projects what is left. */
#define clip_primitive PER_ISA(clip_primitive)
void clip_primitive(const geometry *g, const uint32_t corners[3], int count, uint32_t edges,
                    clipped *out);

/* Interpolates the vertices that clipping made, from the shaded corners. */
#define add_clipped_vertices PER_ISA(add_clipped_vertices)
void add_clipped_vertices(geometry *g, const clipped *in, const uint32_t shaded[3], polygon *out);

#endif
