/* Every filter is a weighted sum of taps: bilinear samples of one level, for a cell's pixels.
 * Listing a batch's taps before fetching any lets the fetches overlap. */
#ifndef CANDELA_RASTER_TAPS_H
#define CANDELA_RASTER_TAPS_H

#include "raster/raster.h"

/* A pixel's weights add up to this. Times 255, over 2^15, it is 128 to within rounding, so a texel
 * that is sampled alone comes through exactly. */
enum { FULL_WEIGHT = 16448, MAX_TAPS = 64 };

typedef struct {
    int32_t texels[LANES]; /* of the footprint's first texel; for depth, its x and y as halves */
    vs across;             /* how far towards the second column, in 16 bits */
    vs row_weights[2];
    const cdl_level *level;
    uint32_t cell; /* in the batch */
} tap;

typedef struct {
    const cdl_view *view;
    const lookup *lookups;
    color *sums; /* start as zero */
    uint32_t count;
    tap taps[MAX_TAPS];
} tap_list;

/* For depth images and for layers, which have no apron. At most one past either end is wrapped. */
ALWAYS_INLINE vi wrap_texel(vi x, int32_t size) { return (x + ((x < 0) & size)) & (x < size); }

/* Adds the listed taps to their sums, and empties the list. */
#define fetch_taps PER_ISA(fetch_taps)
void fetch_taps(tap_list *list);
#define add_border PER_ISA(add_border)
void add_border(const tap_list *list, uint32_t cell, vi weight);
/* Turns sums into colours. */
#define finish_sums PER_ISA(finish_sums)
void finish_sums(const cdl_view *view, color *sums, uint32_t count);

#endif
