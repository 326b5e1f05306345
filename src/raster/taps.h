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
    bool nearest;            /* no pixel is filtered... */
    const vi *nearest_lanes; /* ...or, unless this is null, these of each cell are not */
    /* Either each cell has one tap, which gives its colour, or the listed taps add to the sums. */
    bool weighted;
    bool near; /* each row of a cell reads from four adjacent texels, as when magnifying upright */
    size_t count;
    uint8_t cells[BATCH + 1];
    /* A tap may have a second footprint: in the next layer, or in the next level. */
    vs weights[2][BATCH + 1]; /* in both halves */
    vi texels[2][BATCH];      /* the footprint's first; for depth, its x and y as halves */
    vs fractions[2][BATCH];   /* how far towards the second column and row, as 16-bit halves */
} tap_list;

/* A sampler's way from a level of detail to a level, all in LOD_STEPS. */
typedef struct {
    vs bias, low, high, magnify_limit, last, rounding, kept;
} level_rule;

ALWAYS_INLINE level_rule level_rule_of(const cdl_view *view)
{
    const bool rounds = view->mip == CDL_MIP_NEAREST;
    return (level_rule){splat_s((int16_t)view->lod_bias),
                        splat_s((int16_t)view->min_lod),
                        splat_s((int16_t)view->max_lod),
                        splat_s((int16_t)view->magnify_limit),
                        splat_s((int16_t)((view->level_count - 1) * LOD_STEPS)),
                        splat_s(rounds ? LOD_STEPS / 2 - 1 : 0),
                        splat_s(rounds ? -LOD_STEPS : -1)};
}

/* From the square of a pixel's step in texels. The level is in both halves. */
ALWAYS_INLINE vs level_for(const level_rule *rule, vf step_square, vi *minified)
{
    const vi unbiased = (fixed_log2(min_f(step_square, splat_f(0x1p100F))) + 128) >> 8;
    const vs lod = min_s(max_s(both_low(unbiased) + rule->bias, rule->low), rule->high);
    *minified = (vi)(lod > rule->magnify_limit);
    return (min_s(lod & (vs)*minified, rule->last) + rule->rounding) & rule->kept;
}

ALWAYS_INLINE vi texel_position(cdl_level_axis axis, vf coordinate, bool snaps, vi nearest)
{
    const vi position =
        round_to_int(clamp_f(coordinate * axis.scale + axis.bias, axis.low, axis.high));
    return snaps ? (position + (nearest & 0x8000)) & ~(nearest & 0xffff) : position;
}

ALWAYS_INLINE vs whole_texels(vi x, vi y) { return merge_halves((vs)high_half(x), (vs)y); }
ALWAYS_INLINE vs texel_fractions(vi x, vi y) { return merge_halves((vs)x, (vs)shift_left(y, 16)); }
ALWAYS_INLINE vs texel_steps(const cdl_level *level)
{
    return splat_halves(1 | (uint32_t)level->pitch << 16);
}

/* For tap_list.near: how far each texel lies past that of its row's first pixel, and whether the
 * greatest of those is near enough. */
ALWAYS_INLINE vu spread_of(vi texels) { return (vu)(texels - first_of_quads(texels)); }
ALWAYS_INLINE bool is_near(vu spread, bool nearest) { return all(spread < (nearest ? 4U : 3U)); }

ALWAYS_INLINE vi nearest_lanes(const tap_list *list, size_t cell)
{
    return list->nearest_lanes ? list->nearest_lanes[cell] : splat_i(-list->nearest);
}

/* For depth images and for layers, which have no apron. At most one past either end is wrapped. */
ALWAYS_INLINE vi wrap_texel(vi x, int32_t size) { return (x + ((x < 0) & size)) & (x < size); }

/* Takes each cell's folded coordinates. */
#define place_taps PER_ISA(place_taps)
void place_taps(tap_list *list, const vf *across, const vf *down, const vf *deep);
/* Places and fetches a plain, flat tap of the list's level and the next, by the weights given. */
#define blend_two_levels PER_ISA(blend_two_levels)
void blend_two_levels(tap_list *list, const vf *across, const vf *down);
/* Only plain texels can do without weights. */
#define fetch_taps PER_ISA(fetch_taps)
void fetch_taps(const tap_list *list);
#define add_border PER_ISA(add_border)
void add_border(const tap_list *list, size_t cell, vs weight);
/* Turns sums into colours. */
#define finish_sums PER_ISA(finish_sums)
void finish_sums(const cdl_view *view, color *sums, size_t count);

#endif
