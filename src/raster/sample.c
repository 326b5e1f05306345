/* Turns lookups into taps: chooses levels and faces, and applies the address modes. */
#include "raster/cube.h"
#include "raster/taps.h"

/* Each combination gets its own loop. The plain ones are 1D or 2D, without borders or mirrors. */
typedef struct {
    bool general, needs_lod, anisotropic;
} variant;

/* One cell's sampling. */
typedef struct {
    tap_list *list;
    const cdl_view *view;
    uint32_t cell;
    vi drawn;   /* lanes that matter */
    vi nearest; /* lanes that are not filtered */
    vf level;   /* times FULL_WEIGHT, and whole */
    int first_level, last_level;
} sampling;

ALWAYS_INLINE void choose_levels(sampling *s, vf lod)
{
    const cdl_view *view = s->view;
    lod = clamp_f(lod + view->lod_bias, view->min_lod, view->max_lod);
    const vi minified = lod > view->magnify_limit;
    s->nearest = select_i(minified, splat_i(-view->nearest_min), s->nearest);
    vf level = keep_f(minified, min_f(lod, splat_f((float)view->level_count - 1)));
    if (view->mip == CDL_MIP_NEAREST) level = -floor_f(0.5F - level);
    /* Whole 256ths, so that a level whose share is nothing is left out. */
    const vi steps = round_to_int(level * 256.0F);
    s->level = to_float((steps * (FULL_WEIGHT / 64)) >> 2);
    const vi range = (steps + 255) >> 8 | ((CDL_MAX_LEVELS << 8 | 255) - steps) >> 8 << 16;
    const uint32_t extremes = reduce_max_halves((vs)(range & s->drawn));
    s->first_level = CDL_MAX_LEVELS - (int)(extremes >> 16),
    s->last_level = (int)(extremes & 0xffff);
}

/* Repeats and mirrors, which are the same for every level. */
ALWAYS_INLINE vf fold(vf coordinate, cdl_address address, variant v)
{
    if (address == CDL_ADDRESS_REPEAT) return coordinate - floor_f(coordinate);
    if (!v.general) return coordinate;
    if (address == CDL_ADDRESS_MIRROR)
        return abs_f(coordinate - floor_f(coordinate * 0.5F + 0.5F) * 2.0F);
    return address >= CDL_ADDRESS_MIRROR_EDGE ? abs_f(coordinate) : coordinate;
}

ALWAYS_INLINE vi texel_position(const sampling *s, const cdl_level_axis *axis, vf coordinate)
{
    const vi position =
        round_to_int(clamp_f(coordinate * axis->scale + axis->bias, axis->low, axis->high));
    if (!s->view->nearest_min && !s->view->nearest_mag) return position;
    return select_i(s->nearest, (position + 0x8000) & ~0xffff, position);
}

/* The border takes the share of the footprint that lies outside, and the edge texels the rest. */
static vi give_border_its_share(const sampling *s, const cdl_level *level, const vf at[3],
                                vi weight)
{
    vf inside = splat_f(1);
    FOR_EACH_BIT(axis, s->view->border_axes) {
        const cdl_address address = s->view->address[axis];
        const float size = (float)level->size[axis];
        vf texel = at[axis] * size;
        if (address == CDL_ADDRESS_HALF_BORDER || address == CDL_ADDRESS_MIRROR_HALF_BORDER)
            texel = clamp_f(texel, 0, size);
        vf share = size + 0.5F - texel;
        if (address < CDL_ADDRESS_MIRROR_EDGE) share = min_f(share, texel + 0.5F);
        inside *= select_f(s->nearest, keep_f(share >= 0.5F, splat_f(1)), clamp_f(share, 0, 1));
    }
    if (all(inside == 1)) return weight;
    const vi kept = round_to_int(to_float(weight) * inside);
    add_border(s->list, s->cell, weight - kept);
    return kept;
}

ALWAYS_INLINE void add_tap(const sampling *s, const cdl_level *level, const vf at[2],
                           vi layer_offset, vi weight, variant v)
{
    tap_list *list = s->list;
    const vi x = texel_position(s, &level->axes[0], at[0]),
             y = texel_position(s, &level->axes[1], at[1]);
    const vs halves = merge_halves((vs)high_half(x), (vs)y);
    const vs total = both_low(weight), second = multiply_high(both_low(y & 0xff00), total);
    const uint32_t count = list->count;
    tap *t = &list->taps[count];
    vi texels = dot_halves(halves, splat_halves(1 | (uint32_t)level->pitch << 16));
    if (v.general) texels = level->slots ? (vi)halves : texels + layer_offset;
    store_i(t->texels, texels);
    t->across = (vs)x;
    t->row_weights[0] = total - second, t->row_weights[1] = second;
    t->level = level, t->cell = s->cell;
    list->count = count + 1;
    if (UNLIKELY(count + 1 == MAX_TAPS)) fetch_taps(list);
}

/* A flat or a 3D level. */
ALWAYS_INLINE void sample_level(const sampling *s, const cdl_level *level, const vf at[3],
                                vi weight, variant v)
{
    if (v.general && s->view->border_axes) weight = give_border_its_share(s, level, at, weight);
    if (v.general && !any((weight != 0) & s->drawn)) return;
    const bool layered = v.general && s->view->kind == CDL_TEXTURE_3D;
    if (!layered) {
        add_tap(s, level, at, (vi){0}, weight, v);
        return;
    }
    const vi z = texel_position(s, &level->axes[2], at[2]);
    const vi second = (weight * (z & 0xff00)) >> 16;
    for (int i = 0; i < 1 + any(second != 0); i++)
        add_tap(s, level, at, wrap_texel((z >> 16) + i, level->size[2]) * level->layer_pitch,
                i ? second : weight - second, v);
}

/* Near a seamless edge the next face shares the footprint, and at a corner all three do. */
static void share_between_faces(const sampling *s, const vf direction[3], const vi major[3],
                                int size, vf shares[3])
{
    const vf longest = max_f(max_f(abs_f(direction[0]), abs_f(direction[1])), abs_f(direction[2]));
    const vf half_size = (float)size * 0.5F / longest;
    vf over[3];
    for (int i = 0; i < 3; i++)
        over[i] = keep_f(~(major[i] | s->nearest),
                         clamp_f(0.5F - (longest - abs_f(direction[i])) * half_size, 0, 0.5F));
    const vf corner_share = over[0] * over[1] + over[1] * over[2] + over[2] * over[0];
    for (int i = 0; i < 3; i++) over[i] -= corner_share * (2.0F / 3);
    for (int i = 0; i < 3; i++)
        shares[i] = select_f(major[i], 1.0F - over[(i + 1) % 3] - over[(i + 2) % 3], over[i]);
}

static void sample_cube_level(const sampling *s, int level, const vf direction[3], vi weight)
{
    const cdl_view *view = s->view;
    const variant v = {.general = true};
    vi major[3];
    vf shares[3];
    find_major_axis(direction[0], direction[1], direction[2], major);
    if (view->seamless)
        share_between_faces(s, direction, major, view->levels[level].size[0], shares);
    for (int axis = 0; axis < 3; axis++) {
        const vi share = s->drawn & (view->seamless ? round_to_int(to_float(weight) * shares[axis])
                                                    : weight & major[axis]);
        if (!any(share != 0)) continue;
        vf at[3] = {{0}};
        project_on_face(direction, axis, &at[0], &at[1]);
        for (int i = 0; i < 2; i++) at[i] = fold(at[i], view->address[i], v);
        const vi negative = direction[axis] < 0;
        for (int side = 0; side < 2; side++)
            sample_level(s, &view->levels[(2 * axis + side) * view->level_count + level], at,
                         share & (side ? negative : ~negative), v);
    }
}

/* `part` of each pixel's weight, at one place in the texture. */
ALWAYS_INLINE void sample_levels(const sampling *s, const vf given[3], vf part, variant v)
{
    const cdl_view *view = s->view;
    const bool cube = v.general && view->kind == CDL_TEXTURE_CUBE;
    vf at[3] = {{0}};
    UNROLLED for (int i = 0; i < 2 + v.general; i++) at[i] = fold(
        v.general && i < 2 ? given[i] * view->coordinate_scale[i] : given[i], view->address[i], v);
    for (int level = s->first_level; level <= s->last_level; level++) {
        vf weight = splat_f(FULL_WEIGHT);
        if (v.needs_lod)
            weight = max_f(weight - abs_f(s->level - (float)(level * FULL_WEIGHT)), (vf){0});
        const vi whole = round_to_int(v.anisotropic ? weight * part : weight);
        if (cube)
            sample_cube_level(s, level, given, whole);
        else
            sample_level(s, &view->levels[level], at, whole, v);
    }
}

ALWAYS_INLINE void sample_footprint(const sampling *s, const lookup *l, const vf centre[3],
                                    variant v)
{
    const int most = (int)(reduce_max_halves((vs)(round_to_int(l->taps) & s->drawn)) & 0xffff);
    const vf part = 1.0F / l->taps, gaps = l->taps - 1.0F, step = 1.0F / max_f(gaps, splat_f(1));
    for (int i = 0; i < most; i++) {
        const vf along = (min_f(splat_f((float)i), gaps) - gaps * 0.5F) * step;
        const vf at[3] = {centre[0] + l->stretch_s * along, centre[1] + l->stretch_t * along,
                          centre[2]};
        sample_levels(s, at, keep_f(gaps >= (float)i, part), v);
    }
}

ALWAYS_INLINE void list_taps(tap_list *list, const vi *masks, uint32_t count, variant v)
{
    const cdl_view *view = list->view;
    const bool uses_r = v.general && view->kind >= CDL_TEXTURE_3D;
    for (uint32_t i = 0; i < count; i++) {
        const lookup *l = &list->lookups[i];
        sampling s = {list, view, i, masks[i] != 0, splat_i(-view->nearest_mag), {0}, 0, 0};
        const vf at[3] = {l->s, l->t, uses_r ? l->r : (vf){0}};
        list->sums[i] = (color){0};
        if (v.needs_lod && view->needs_lod) choose_levels(&s, l->lod);
        if (v.anisotropic)
            sample_footprint(&s, l, at, v);
        else
            sample_levels(&s, at, splat_f(1), v);
    }
}

#define VARIANT(name, ...)                                                  \
    NEVER_INLINE void name(tap_list *list, const vi *masks, uint32_t count) \
    {                                                                       \
        list_taps(list, masks, count, (variant){__VA_ARGS__});              \
    }
VARIANT(list_plain, false, false, false)
VARIANT(list_mipmapped, false, true, false)
VARIANT(list_anisotropic, false, true, true)
VARIANT(list_general, true, true, false)
VARIANT(list_general_anisotropic, true, true, true)

void sample_lookups(const cdl_view *view, const lookup *lookups, const vi *masks, uint32_t count,
                    color *out)
{
    tap_list list;
    list.view = view, list.lookups = lookups, list.sums = out, list.count = 0;
    if (view->anisotropy > 1)
        (view->plain ? list_anisotropic : list_general_anisotropic)(&list, masks, count);
    else if (!view->plain)
        list_general(&list, masks, count);
    else
        (view->needs_lod ? list_mipmapped : list_plain)(&list, masks, count);
    fetch_taps(&list);
    finish_sums(view, out, count);
}
