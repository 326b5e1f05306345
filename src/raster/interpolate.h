/* Gives each stage the values at its primitives' corners, and each pixel's weights for them.
 * One formula serves cells of one primitive, whose values are loaded once, and mixed cells. */
#ifndef CANDELA_RASTER_INTERPOLATE_H
#define CANDELA_RASTER_INTERPOLATE_H

#include "raster/raster.h"

/* The four words of one slot, at each corner. */
typedef struct {
    vf at[3][4];
} corner_values;

/* `offset` comes from corners_offset. */
ALWAYS_INLINE const f4 *corners_of(const tile *t, const span *cells, uint32_t offset)
{
    return (const f4 *)(t->records + cells->owner + offset);
}

ALWAYS_INLINE void splat_corners(const f4 corners[3], corner_values *out)
{
    UNROLLED for (int k = 0; k < 3; k++) UNROLLED for (int i = 0; i < 4; i++) out->at[k][i] =
        (vf)splat_i(((const int32_t *)&corners[k])[i]);
}

/* Four words from each lane's record, at the place that `in_first` has in the tile's first. */
ALWAYS_INLINE void gather_words(const uint8_t *in_first, const vi *owners, vf out[4])
{
    const void *from[LANES];
    EACH_LANE(i) from[i] = in_first + ((const uint32_t *)owners)[i];
    load_transposed(from, out);
}

ALWAYS_INLINE void gather_corners(const uint8_t *in_first, const vi *owners, corner_values *out)
{
    UNROLLED for (size_t k = 0; k < 3; k++)
        gather_words(in_first + k * sizeof(f4), owners, out->at[k]);
}

ALWAYS_INLINE slopes splat_slopes(const primitive *p)
{
    return (slopes){splat_f(p->b1x), splat_f(p->b1y), splat_f(p->b2x),
                    splat_f(p->b2y), splat_f(p->wx),  splat_f(p->wy)};
}

ALWAYS_INLINE bool is_affine(const primitive *p) { return p->wx == 0 && p->wy == 0; }

typedef struct {
    vf b1, b2, w;
} weights;

ALWAYS_INLINE weights weigh_cell(const tile *t, size_t cell, vf origin_x, vf origin_y,
                                 const slopes *k, bool affine)
{
    const vf dx = cell_x(t, cell) - origin_x, dy = cell_y(t, cell) - origin_y;
    /* A centre outside its multisampled primitive can lie beyond the horizon. */
    const vf w =
        affine ? splat_f(1) : 1.0F / max_f((dx * k->wx + dy * k->wy) + 1.0F, splat_f(1e-9F));
    return (weights){(dx * k->b1x + dy * k->b1y) * w, (dx * k->b2x + dy * k->b2y) * w, w};
}

/* How far word `i` is from its value at the first corner. */
ALWAYS_INLINE vf change_of(const corner_values *v, int i, vf b1, vf b2)
{
    return (v->at[1][i] - v->at[0][i]) * b1 + (v->at[2][i] - v->at[0][i]) * b2;
}

/* Fills in the weights of a span's cells, or of a whole mixed batch. */
#define weigh_span PER_ISA(weigh_span)
void weigh_span(tile *t, span *cells);
#define weigh_mixed PER_ISA(weigh_mixed)
void weigh_mixed(tile *t);

#define interpolate_colors PER_ISA(interpolate_colors)
void interpolate_colors(tile *t);

#endif
