/* Every filter is a weighted sum of taps: bilinear samples of one level, for a cell's pixels.
 * A batch's taps of one level are all placed before any is fetched, so that the fetches overlap. */
#ifndef CANDELA_RASTER_TAPS_H
#define CANDELA_RASTER_TAPS_H

#include "raster/raster.h"

/* A pixel's weights add up to this. Times 255, over 2^15, it is 128 to within rounding, so a texel
 * that is sampled alone comes through exactly. */
enum { FULL_WEIGHT = 16448 };

typedef struct {
    const cdl_view *view;
    const cdl_level *level;
    const vf *references; /* for shadows */
    color *sums;
    bool nearest; /* no pixel is filtered */
    /* Either each cell has one tap, which gives its colour, or the listed taps add to the sums. */
    bool weighted;
    size_t count;
    uint8_t cells[BATCH + 1];
    vs weights[BATCH + 1]; /* in both halves */
    vi texels[BATCH];      /* the footprint's first; for depth, its x and y as halves */
    vs fractions[BATCH];   /* how far towards the second column and row, as 16-bit halves */
} tap_list;

/* For depth images and for layers, which have no apron. At most one past either end is wrapped. */
ALWAYS_INLINE vi wrap_texel(vi x, int32_t size) { return (x + ((x < 0) & size)) & (x < size); }

/* Only plain texels can do without weights. */
#define fetch_taps PER_ISA(fetch_taps)
void fetch_taps(const tap_list *list);
#define add_border PER_ISA(add_border)
void add_border(const tap_list *list, size_t cell, vs weight);
/* Turns sums into colours. */
#define finish_sums PER_ISA(finish_sums)
void finish_sums(const cdl_view *view, color *sums, size_t count);

#endif
