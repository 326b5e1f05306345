/* Turns lookups into taps: chooses levels and faces, and applies the address modes. */
#include "raster/cube.h"
#include "raster/taps.h"

/* The part of a pixel's weight that a tap has is Q15 and negated, so that it can be exactly 1. */
enum { WHOLE_PART = INT16_MIN, NO_LEVEL = -2 * LOD_STEPS };

/* One batch's sampling. */
typedef struct {
    const cdl_view *view;
    const vi *masks;
    size_t count;
    int first_level, last_level;
    vi nearest[BATCH];
    vs levels[BATCH]; /* in LOD_STEPS, in both halves */
    vs parts[BATCH];
    vf at[3][BATCH + 1]; /* the coordinates of the taps at hand, folded */
    tap_list taps;
} sampling;

/* Finds each pixel's level, and the range that the batch needs. */
ALWAYS_INLINE void choose_levels(sampling *s, const vf *step_squares, bool mixes_filters)
{
    const cdl_view *view = s->view;
    const level_rule rule = level_rule_of(view);
    const vi mag_nearest = splat_i(-view->nearest_mag);
    /* The low half finds the greatest level, and the high half the least, by its complement. */
    const vs flip = splat_halves(0x0fff0000);
    vs extremes = {0};
    vi some = {0}, every = splat_i(-1);
    for (size_t i = 0, count = s->count; i < count; i++) {
        vi minified;
        const vs level = level_for(&rule, step_squares[i], &minified);
        const vi undrawn = s->masks[i] == 0;
        s->levels[i] = level | ((vs)undrawn & NO_LEVEL);
        extremes = max_s(extremes, (level ^ flip) & ~(vs)undrawn);
        if (!mixes_filters) continue;
        s->nearest[i] = minified ^ mag_nearest;
        some |= s->nearest[i] & ~undrawn, every &= s->nearest[i] | undrawn;
    }
    const uint32_t range = reduce_max_halves(extremes);
    s->first_level = (int)(range >> 16 ^ 0x0fff) / LOD_STEPS;
    s->last_level = ((int)(range & 0xffff) + LOD_STEPS - 1) / LOD_STEPS;
    if (!mixes_filters) return;
    s->taps.nearest = all(every);
    if (any(some) && !all(every)) s->taps.nearest_lanes = s->nearest;
}

/* Repeats and mirrors, which are the same for every level. `out` may be `in`. */
static void fold(const cdl_view *view, int axis, const vf *in, size_t count, vf *out)
{
    const cdl_address address = view->address[axis];
    if (view->counts_texels) {
        for (size_t i = 0; i < count; i++) out[i] = in[i] * view->coordinate_scale[axis];
        in = out;
    }
    if (address == CDL_ADDRESS_REPEAT)
        EACH_CELL_IN_PAIRS(i, 0, count) out[i] = in[i] - floor_f(in[i]);
    else if (address == CDL_ADDRESS_MIRROR)
        EACH_CELL_IN_PAIRS(i, 0, count) out[i] = abs_f(in[i] - floor_f(in[i] * 0.5F + 0.5F) * 2.0F);
    else if (address >= CDL_ADDRESS_MIRROR_EDGE)
        EACH_CELL_IN_PAIRS(i, 0, count) out[i] = abs_f(in[i]);
    else if (out != in)
        memcpy(out, in, count * sizeof *in);
}

/* A level's weight, for pixels this many LOD_STEPS from the next. */
ALWAYS_INLINE vs weight_of(vs nearness)
{
    return (vs)((vus)nearness * (FULL_WEIGHT / LOD_STEPS) + ((vus)nearness >> 2));
}

/* Lists the cells that have a share in a level. Without `blends`, every pixel's level is whole. */
ALWAYS_INLINE void select_cells(sampling *s, int level, bool blends, bool has_parts)
{
    tap_list *taps = &s->taps;
    const vs own = splat_s((int16_t)(level * LOD_STEPS));
    size_t selected = 0;
    for (size_t i = 0, count = s->count; i < count; i++) {
        const vs nearness =
            subtract_to_zero(splat_s(LOD_STEPS), max_s(s->levels[i] - own, own - s->levels[i]));
        vs weight = blends ? weight_of(nearness) : (s->levels[i] == own) & FULL_WEIGHT;
        if (has_parts) weight = multiply_q15(-weight, s->parts[i]);
        taps->cells[selected] = (uint8_t)i, taps->weights[0][selected] = weight;
        selected += any((vi)weight > 0);
    }
    taps->count = selected;
}

/* The border takes the share of the footprint that lies outside, and the edge texels the rest. */
static void give_border_its_share(sampling *s, vf *const at[3])
{
    tap_list *taps = &s->taps;
    for (size_t i = 0; i < taps->count; i++) {
        const size_t cell = taps->cells[i];
        vf inside = splat_f(1);
        FOR_EACH_BIT(axis, s->view->border_axes) {
            const cdl_address address = s->view->address[axis];
            const float size = (float)taps->level->size[axis];
            vf texel = at[axis][cell] * size;
            if (address == CDL_ADDRESS_HALF_BORDER || address == CDL_ADDRESS_MIRROR_HALF_BORDER)
                texel = clamp_f(texel, 0, size);
            vf share = size + 0.5F - texel;
            if (address < CDL_ADDRESS_MIRROR_EDGE) share = min_f(share, texel + 0.5F);
            inside *= select_f(nearest_lanes(&s->taps, cell), keep_f(share >= 0.5F, splat_f(1)),
                               clamp_f(share, 0, 1));
        }
        if (all(inside == 1)) continue;
        const vs kept =
            multiply_q15(-taps->weights[0][i], both_low(round_to_int(inside * (float)WHOLE_PART)));
        add_border(taps, cell, taps->weights[0][i] - kept);
        taps->weights[0][i] = kept;
    }
}

NEVER_INLINE void sample_level(sampling *s, int face, int level, vf *const at[3], bool has_parts)
{
    const cdl_view *view = s->view;
    tap_list *taps = &s->taps;
    taps->level = &view->levels[face * view->level_count + level];
    if (has_parts)
        select_cells(s, level, true, true);
    else if (view->mip == CDL_MIP_LINEAR)
        select_cells(s, level, true, false);
    else
        select_cells(s, level, false, false);
    if (!taps->count) return;
    if (view->border_axes) give_border_its_share(s, at);
    place_taps(taps, at[0], at[1], at[2]);
    fetch_taps(taps);
}

/* Near a seamless edge the next face shares the footprint, and at a corner all three do. */
ALWAYS_INLINE vf share_of_axis(const vf direction[3], const vi major[3], vi nearest, int size,
                               int axis)
{
    const vf longest = max_f(max_f(abs_f(direction[0]), abs_f(direction[1])), abs_f(direction[2]));
    const vf half_size = (float)size * 0.5F / longest;
    vf over[3];
    UNROLLED for (int i = 0; i < 3; i++) over[i] =
        keep_f(~(major[i] | nearest),
               clamp_f(0.5F - (longest - abs_f(direction[i])) * half_size, 0, 0.5F));
    const vf corner_share =
        (over[0] * over[1] + over[1] * over[2] + over[2] * over[0]) * (2.0F / 3);
    return select_f(major[axis], 1.0F - (over[0] + over[1] + over[2]) + 2.0F * corner_share,
                    over[axis] - corner_share);
}

/* Gives each pixel's part in the two faces of an axis. The result has a bit for each that has any.
 */
ALWAYS_INLINE unsigned share_out_axis(sampling *s, const lookups *where, int axis, int level,
                                      vs *parts)
{
    vi positive = {0}, negative = {0};
    for (size_t i = 0; i < s->count; i++) {
        const vf direction[3] = {where->at[0][i], where->at[1][i], where->at[2][i]};
        vi major[3];
        find_major_axis(direction[0], direction[1], direction[2], major);
        vs part = (vs)major[axis] & WHOLE_PART;
        if (s->view->seamless)
            part = both_low(
                round_to_int(clamp_f(share_of_axis(direction, major, nearest_lanes(&s->taps, i),
                                                   s->view->levels[level].size[0], axis),
                                     0, 1) *
                             (float)WHOLE_PART));
        parts[i] = part &= (vs)(s->masks[i] != 0);
        positive |= (vi)part & ~(direction[axis] < 0), negative |= (vi)part & (direction[axis] < 0);
    }
    return any(positive) | (unsigned)any(negative) << 1;
}

ALWAYS_INLINE void sample_cube_axis(sampling *s, const lookups *where, int axis, int first_level,
                                    int last_level)
{
    vs parts[BATCH];
    const unsigned sides = share_out_axis(s, where, axis, first_level, parts);
    if (!sides) return;
    vf *const at[3] = {s->at[0], s->at[1], s->at[2]};
    for (size_t i = 0; i < s->count; i++)
        project_on_face((const vf[3]){where->at[0][i], where->at[1][i], where->at[2][i]}, axis,
                        &at[0][i], &at[1][i]);
    for (int k = 0; k < 2; k++) fold(s->view, k, at[k], s->count, at[k]);
    FOR_EACH_BIT(side, sides) {
        for (size_t i = 0; i < s->count; i++)
            s->parts[i] = parts[i] & (vs)((where->at[axis][i] < 0) ^ ((int32_t)side - 1));
        for (int level = first_level; level <= last_level; level++)
            sample_level(s, 2 * axis + (int)side, level, at, true);
    }
}

/* Seams are as wide as a texel, so each level has its own. */
NEVER_INLINE void sample_cube(sampling *s, const lookups *where)
{
    for (int first = s->first_level, last = 0; first <= s->last_level; first = last + 1) {
        last = s->view->seamless ? first : s->last_level;
        UNROLLED for (int axis = 0; axis < 3; axis++) sample_cube_axis(s, where, axis, first, last);
    }
}

NEVER_INLINE void sample_footprints(sampling *s, lookups *where)
{
    vf *const at[3] = {s->at[0], s->at[1], s->at[2]};
    vs parts[BATCH], taps[BATCH], most = {0};
    /* From here on, `where` has the first tap and the step to the next. */
    for (size_t i = 0; i < s->count; i++) {
        const vf gaps = where->taps[i] - 1.0F, step = 1.0F / max_f(gaps, splat_f(1));
        parts[i] = both_low(round_to_int((float)WHOLE_PART / where->taps[i]));
        taps[i] = both_low(round_to_int(where->taps[i]) & (s->masks[i] != 0));
        most = max_s(most, taps[i]);
        UNROLLED for (int k = 0; k < 2; k++)
        {
            where->stretch[k][i] *= step;
            where->at[k][i] -= where->stretch[k][i] * (gaps * 0.5F);
        }
    }
    for (int tap = 0, count = (int)(reduce_max_halves(most) & 0xffff); tap < count; tap++) {
        for (size_t i = 0, cells = s->count; i < cells; i++) {
            s->parts[i] = parts[i] & (taps[i] > (int16_t)tap);
            UNROLLED for (int k = 0; k < 2; k++) s->at[k][i] =
                where->at[k][i] + where->stretch[k][i] * (float)tap;
        }
        for (int k = 0; k < 2; k++) fold(s->view, k, at[k], s->count, at[k]);
        for (int level = s->first_level; level <= s->last_level; level++)
            sample_level(s, 0, level, at, true);
    }
}

/* Most batches take one tap of one level. False if some pixel needs more. */
static bool sample_once(sampling *s, vf *const at[3])
{
    const cdl_view *view = s->view;
    tap_list *taps = &s->taps;
    if (s->first_level != s->last_level || view->texels != TEXELS_PLAIN) return false;
    taps->level = &view->levels[s->first_level];
    FOR_EACH_BIT(axis, view->border_axes) {
        const float margin = 0.501F / (float)taps->level->size[axis];
        vi near_border = {0};
        for (size_t i = 0; i < s->count; i++)
            near_border |= ~(abs_f(at[axis][i] - 0.5F) <= 0.5F - margin) & s->masks[i];
        if (any(near_border != 0)) return false;
    }
    taps->weighted = false, taps->count = s->count;
    place_taps(taps, at[0], at[1], at[2]);
    fetch_taps(taps);
    return true;
}

/* Most of the rest lie between two levels. */
static bool sample_between_levels(sampling *s, vf *const at[3])
{
    const cdl_view *view = s->view;
    tap_list *taps = &s->taps;
    if (s->last_level != s->first_level + 1 || !view->plain || view->mip != CDL_MIP_LINEAR ||
        view->nearest_min || view->nearest_mag)
        return false;
    const vs finer = splat_s((int16_t)(s->first_level * LOD_STEPS));
    for (size_t i = 0, count = s->count; i < count; i++) {
        const vs beyond = s->levels[i] - finer;
        taps->weights[0][i] = weight_of(LOD_STEPS - beyond),
        taps->weights[1][i] = weight_of(beyond);
    }
    taps->level = &view->levels[s->first_level], taps->count = s->count;
    blend_two_levels(taps, at[0], at[1]);
    return true;
}

void sample_lookups(const cdl_view *view, lookups *where, const vi *masks, size_t count, color *out)
{
    sampling s;
    s.view = s.taps.view = view, s.masks = masks, s.count = count;
    s.first_level = s.last_level = 0;
    s.taps.nearest_lanes = NULL, s.taps.nearest = view->nearest_mag;
    s.taps.references = where->at[2], s.taps.sums = out;
    if (view->nearest_min != view->nearest_mag)
        choose_levels(&s, where->step_squares, true);
    else if (view->needs_lod)
        choose_levels(&s, where->step_squares, false);

    vf *const at[3] = {where->at[0], where->at[1], where->at[2]};
    const bool in_one_place = view->kind != CDL_TEXTURE_CUBE && view->anisotropy == 1;
    for (int axis = 0; in_one_place && axis < (view->kind == CDL_TEXTURE_3D ? 3 : 2); axis++)
        fold(view, axis, at[axis], count, at[axis]);
    if (in_one_place && (sample_once(&s, at) || sample_between_levels(&s, at))) return;

    s.taps.weighted = true;
    EACH_CELL_IN_PAIRS(i, 0, count) out[i] = gray((vs){0});
    if (!view->needs_lod) memset(s.levels, 0, count * sizeof *s.levels);
    if (view->kind == CDL_TEXTURE_CUBE)
        sample_cube(&s, where);
    else if (!in_one_place)
        sample_footprints(&s, where);
    else
        for (int level = s.first_level; level <= s.last_level; level++)
            sample_level(&s, 0, level, at, false);
    finish_sums(view, out, count);
}
