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
    vs levels[BATCH];     /* in LOD_STEPS, in both halves */
    vf at[3][BATCH + 1];  /* the coordinates of the taps at hand, folded */
    vf edge_distances[3]; /* along axes with a border: each lane's least, in 0..1 */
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

/* Repeats and mirrors, which are the same for every level. */
ALWAYS_INLINE void fold(const cdl_view *view, int axis, vf *at, size_t count)
{
    const cdl_address address = view->address[axis];
    const float scale = view->coordinate_scale[axis];
    if (view->counts_texels)
        EACH_CELL_IN_PAIRS(i, 0, count) at[i] *= scale;
    if (address == CDL_ADDRESS_REPEAT)
        EACH_CELL_IN_PAIRS(i, 0, count) at[i] -= floor_f(at[i]);
    else if (address == CDL_ADDRESS_MIRROR)
        EACH_CELL_IN_PAIRS(i, 0, count) at[i] = abs_f(at[i] - floor_f(at[i] * 0.5F + 0.5F) * 2.0F);
    else if (address >= CDL_ADDRESS_MIRROR_EDGE)
        EACH_CELL_IN_PAIRS(i, 0, count) at[i] = abs_f(at[i]);
}

/* A level's weight, for pixels this many LOD_STEPS from the next. */
ALWAYS_INLINE vs weight_of(vs nearness)
{
    return (vs)((vus)nearness * (FULL_WEIGHT / LOD_STEPS) + ((vus)nearness >> 2));
}

/* Lists the cells that have a share in a level. Without `blends`, every pixel's level is whole. */
ALWAYS_INLINE void select_cells(sampling *s, int level, bool blends, const vs *parts)
{
    tap_list *taps = &s->taps;
    const vs own = splat_s((int16_t)(level * LOD_STEPS));
    size_t selected = 0;
    for (size_t i = 0, count = s->count; i < count; i++) {
        const vs nearness =
            subtract_to_zero(splat_s(LOD_STEPS), max_s(s->levels[i] - own, own - s->levels[i]));
        vs weight = blends ? weight_of(nearness) : (s->levels[i] == own) & FULL_WEIGHT;
        if (parts) weight = multiply_q15(-weight, parts[i]);
        taps->cells[selected] = (uint8_t)i, taps->weights[0][selected] = weight;
        selected += any((vi)weight > 0);
    }
    taps->count = selected;
}

static void fold_all(sampling *s, vf *const at[3], int axes)
{
    for (int axis = 0; axis < axes; axis++) fold(s->view, axis, at[axis], s->count);
    FOR_EACH_BIT(axis, s->view->border_axes) {
        vf least = splat_f(1);
        for (size_t i = 0, count = s->count; i < count; i++)
            least = min_f(least, select_f(s->masks[i] == 0, least,
                                          max_f(0.5F - abs_f(at[axis][i] - 0.5F), (vf){0})));
        s->edge_distances[axis] = least;
    }
}

/* Most pixels of a clamped texture are nowhere near its border. */
static unsigned axes_near_border(const sampling *s, const cdl_level *level)
{
    unsigned axes = 0;
    FOR_EACH_BIT(axis, s->view->border_axes)
        axes |= (unsigned)any(s->edge_distances[axis] * (float)level->size[axis] < 0.51F) << axis;
    return axes;
}

/* The border takes the share of the footprint that lies outside, and the edge texels the rest. */
static void give_border_its_share(sampling *s, vf *const at[3], unsigned axes)
{
    tap_list *taps = &s->taps;
    const size_t count = taps->count;
    vf insides[BATCH];
    for (size_t i = 0; i < count; i++) insides[i] = splat_f(1);
    FOR_EACH_BIT(axis, axes) {
        const cdl_address address = s->view->address[axis];
        const float size = (float)taps->level->size[axis];
        const bool half =
            address == CDL_ADDRESS_HALF_BORDER || address == CDL_ADDRESS_MIRROR_HALF_BORDER;
        const float least = half ? 0.5F : 0,
                    before_start = address < CDL_ADDRESS_MIRROR_EDGE ? 0.5F : 1;
        const bool snaps = taps->nearest || taps->nearest_lanes;
        for (size_t i = 0; i < count; i++) {
            const vf texel = at[axis][taps->cells[i]] * size;
            const vf share = clamp_f(min_f(size + 0.5F - texel, texel + before_start), least, 1);
            insides[i] *= snaps ? select_f(nearest_lanes(taps, taps->cells[i]),
                                           keep_f(share >= 0.5F, splat_f(1)), share)
                                : share;
        }
    }
    for (size_t i = 0; i < count; i++) {
        const size_t cell = taps->cells[i];
        const vf inside = insides[i];
        if (all(inside == 1)) continue;
        const vs kept =
            multiply_q15(-taps->weights[0][i], both_low(round_to_int(inside * (float)WHOLE_PART)));
        add_border(taps, cell, taps->weights[0][i] - kept);
        taps->weights[0][i] = kept;
    }
}

NEVER_INLINE void sample_level(sampling *s, int face, int level, vf *const at[3], const vs *parts)
{
    const cdl_view *view = s->view;
    tap_list *taps = &s->taps;
    taps->level = &view->levels[face * view->level_count + level];
    if (parts)
        select_cells(s, level, true, parts);
    else if (view->mip == CDL_MIP_LINEAR)
        select_cells(s, level, true, NULL);
    else
        select_cells(s, level, false, NULL);
    if (!taps->count) return;
    const unsigned axes = axes_near_border(s, taps->level);
    if (axes) give_border_its_share(s, at, axes);
    place_taps(taps, at[0], at[1], at[2]);
    fetch_taps(taps);
}

/* Where a batch's pixels lie on the cube. */
typedef struct {
    vi major[BATCH][3];
    vf gaps[BATCH]
           [3];       /* to the edge with each other axis's face, in faces; endless if unfiltered */
    vf least_gaps[3]; /* of each lane; 0 for a face's own pixels */
} cube_places;

ALWAYS_INLINE void place_on_cube(const sampling *s, const lookups *where, bool seamless,
                                 cube_places *out)
{
    const vf endless = splat_f(1e9F);
    vf least[3] = {endless, endless, endless};
    for (size_t i = 0, count = s->count; i < count; i++) {
        const vf size[3] = {abs_f(where->at[0][i]), abs_f(where->at[1][i]), abs_f(where->at[2][i])};
        const vf longest = max_f(max_f(size[0], size[1]), size[2]), scale = 0.5F / longest;
        const vi undrawn = s->masks[i] == 0;
        find_major_axis(size[0], size[1], size[2], out->major[i]);
        UNROLLED for (int axis = 0; axis < 3; axis++)
        {
            const vi own = out->major[i][axis] &= ~undrawn;
            vf gap = endless;
            if (seamless)
                gap = out->gaps[i][axis] =
                    select_f(own | undrawn | nearest_lanes(&s->taps, i), endless,
                             min_f((longest - size[axis]) * scale, endless));
            least[axis] = min_f(keep_f(~own, gap), least[axis]);
        }
    }
    UNROLLED for (int axis = 0; axis < 3; axis++) out->least_gaps[axis] = least[axis];
}

/* Within half a texel of a seam the next face shares the footprint, and at a corner all three do.
 */
ALWAYS_INLINE vs seamless_part(const vf gaps[3], vi own, float size, int axis)
{
    vf over[3];
    UNROLLED for (int i = 0; i < 3; i++) over[i] =
        max_f(0.5F - gaps[(axis + i) % 3] * size, (vf){0});
    const vf others = over[1] + over[2],
             corner_share = (over[0] * others + over[1] * over[2]) * (2.0F / 3);
    const vf share = select_f(own, 1.0F - others + 2.0F * corner_share, over[0] - corner_share);
    return both_low(round_to_int(share * (float)WHOLE_PART));
}

/* Gives each pixel's part in the two faces of an axis. The result has a bit for each that has any.
 */
ALWAYS_INLINE unsigned share_out_axis(const sampling *s, const cube_places *places, const vf *along,
                                      int axis, int level, vs parts[2][BATCH])
{
    const float size = (float)s->view->levels[level].size[0];
    vi used[2] = {{0}, {0}};
    for (size_t i = 0, count = s->count; i < count; i++) {
        const vi own = places->major[i][axis], negative = along[i] < 0;
        const vi part = (vi)(s->view->seamless ? seamless_part(places->gaps[i], own, size, axis)
                                               : (vs)own & WHOLE_PART);
        parts[0][i] = (vs)(part & ~negative), parts[1][i] = (vs)(part & negative);
        used[0] |= (vi)parts[0][i], used[1] |= (vi)parts[1][i];
    }
    return any(used[0]) | (unsigned)any(used[1]) << 1;
}

ALWAYS_INLINE void sample_cube_axis(sampling *s, const lookups *where, const cube_places *places,
                                    int axis)
{
    if (!any(places->least_gaps[axis] * (float)s->view->levels[s->last_level].size[0] < 0.5F))
        return;
    vf *const at[3] = {s->at[0], s->at[1], s->at[2]};
    for (size_t i = 0, count = s->count; i < count; i++)
        project_on_face((const vf[3]){where->at[0][i], where->at[1][i], where->at[2][i]}, axis,
                        &at[0][i], &at[1][i]);
    fold_all(s, at, 2);
    vs parts[2][BATCH];
    unsigned sides = 0;
    for (int level = s->first_level; level <= s->last_level; level++) {
        /* Seams are as wide as a texel, so each level has its own. */
        if (level == s->first_level || s->view->seamless)
            sides = share_out_axis(s, places, where->at[axis], axis, level, parts);
        FOR_EACH_BIT(side, sides) sample_level(s, 2 * axis + (int)side, level, at, parts[side]);
    }
}

NEVER_INLINE void sample_cube(sampling *s, const lookups *where)
{
    cube_places places;
    if (s->view->seamless)
        place_on_cube(s, where, true, &places);
    else
        place_on_cube(s, where, false, &places);
    UNROLLED for (int axis = 0; axis < 3; axis++) sample_cube_axis(s, where, &places, axis);
}

NEVER_INLINE void sample_footprints(sampling *s, lookups *where)
{
    vf *const at[3] = {s->at[0], s->at[1], s->at[2]};
    vs parts[BATCH], own_parts[BATCH], taps[BATCH], most = {0};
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
            own_parts[i] = parts[i] & (taps[i] > (int16_t)tap);
            UNROLLED for (int k = 0; k < 2; k++) s->at[k][i] =
                where->at[k][i] + where->stretch[k][i] * (float)tap;
        }
        fold_all(s, at, 2);
        for (int level = s->first_level; level <= s->last_level; level++)
            sample_level(s, 0, level, at, own_parts);
    }
}

/* Most batches take one tap of one level. False if some pixel needs more. */
static bool sample_once(sampling *s, vf *const at[3])
{
    const cdl_view *view = s->view;
    tap_list *taps = &s->taps;
    if (s->first_level != s->last_level || view->texels != TEXELS_PLAIN) return false;
    taps->level = &view->levels[s->first_level];
    if (axes_near_border(s, taps->level)) return false;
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
    if (s->last_level != s->first_level + 1 || view->texels != TEXELS_PLAIN ||
        view->kind == CDL_TEXTURE_3D || axes_near_border(s, &view->levels[s->last_level]) ||
        view->mip != CDL_MIP_LINEAR || view->nearest_min || view->nearest_mag)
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
    if (in_one_place) fold_all(&s, at, view->kind == CDL_TEXTURE_3D ? 3 : 2);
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
            sample_level(&s, 0, level, at, NULL);
    finish_sums(view, out, count);
}
