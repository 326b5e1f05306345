/* Which cells of each strip a vector of primitives may touch. */
#ifndef CANDELA_RASTER_STRIPS_H
#define CANDELA_RASTER_STRIPS_H

#include "raster/raster.h"

enum { LISTED_LANE_SHIFT = 12 };

/* For each primitive's first strip, its second, and so on: the first cell, with the lane above it,
 * and how many there are. */
typedef struct {
    int32_t first[STRIPS][LANES], count[STRIPS][LANES];
} strip_ranges;

/* The size of each primitive's box, in strips and in cells down a strip, as halves. */
ALWAYS_INLINE vs box_in_cells(const setup *s)
{
    const vus first = (vus)s->first, last = (vus)s->last;
    return (merge_halves((vs)((last >> 2) - (first >> 2)),
                         (vs)(last / CELL_HEIGHT - first / CELL_HEIGHT)) +
            1) &
           (vs)s->live;
}

/* Each edge bounds y from above or below, at whichever side of a strip is further inside it. Floats
 * will do, with a little slack. Tiny primitives are not worth it, and keep their boxes. */
ALWAYS_INLINE void find_strip_ranges(const setup *s, int strips, bool by_edges, bool multisampled,
                                     strip_ranges *out)
{
    const vi first_x = s->first & 0xfffc, last_x = s->last & 0xffff;
    const vi box_first = high_half(s->first), box_last = high_half(s->last);
    const float slack = 1.0F / 64 + (multisampled ? (float)SAMPLE_REACH / SUBPIXELS : 0);
    vf bound[3] = {{0}}, step[3] = {{0}};
    UNROLLED for (int e = 0; e < 3; e++)
    {
        if (!by_edges) break;
        const vf a = to_float(s->a[e]), b = to_float(s->b[e]), scale = -1.0F / b;
        const vf inside = to_float(~s->not_c[e]) + a * to_float(first_x + ((s->a[e] > 0) & 3));
        bound[e] = (inside + ((abs_f(a) + abs_f(b)) * slack + 1.0F)) * scale;
        step[e] = a * 4.0F * scale;
    }
    for (int strip = 0; strip < strips; strip++) {
        const vi x = first_x + 4 * strip;
        vi first = box_first, last = box_last;
        if (by_edges) {
            vf low = to_float(first), high = to_float(last);
            UNROLLED for (int e = 0; e < 3; e++)
            {
                const vf y = bound[e] + step[e] * (float)strip;
                low = max_f(keep_f(s->b[e] > 0, y), low);
                high = min_f((vf)((vi)y | (s->b[e] >= 0)), high); /* NaN leaves `high` */
            }
            first = TILE_SIZE - truncate_to_int((float)TILE_SIZE - min_f(low, splat_f(TILE_SIZE)));
            last = truncate_to_int(max_f(high, splat_f(-1)) + 1.0F) - 1;
        }
        const vi first_cell = (vi)((vu)first / CELL_HEIGHT),
                 count = (vi)((vu)last / CELL_HEIGHT - (vu)first_cell + 1);
        store_i(out->first[strip],
                (shift_left(x, TILE_SHIFT) | (first_cell & (STRIP_CELLS - 1)) * LANES) |
                    lane_index() << LISTED_LANE_SHIFT);
        store_i(out->count[strip], count & ~((first > last) | (x > last_x)));
    }
}

#endif
