/* Finds where each pixel samples a texture, and at what level of detail. */
#include "raster/cube.h"
#include "raster/interpolate.h"

/* A coordinate, and its change for each column and each row. */
typedef struct {
    vf value, dx, dy;
} varying;

ALWAYS_INLINE varying interpolate(const shading *s, uint32_t i, const corner_values *v,
                                  const slopes *k, int c)
{
    const vf change = change_of(v, c, s->weights[i].b1, s->weights[i].b2), w = s->weights[i].w;
    return (varying){v->at[0][c] + change, (change_of(v, c, k->b1x, k->b2x) - change * k->wx) * w,
                     (change_of(v, c, k->b1y, k->b2y) - change * k->wy) * w};
}

ALWAYS_INLINE varying quotient(varying a, varying b, vf inverse)
{
    const vf value = a.value * inverse;
    return (varying){value, (a.dx - value * b.dx) * inverse, (a.dy - value * b.dy) * inverse};
}

ALWAYS_INLINE varying select_varying(vi mask, varying a, varying b)
{
    return (varying){select_f(mask, a.value, b.value), select_f(mask, a.dx, b.dx),
                     select_f(mask, a.dy, b.dy)};
}

ALWAYS_INLINE varying in_texels(varying v, float size)
{
    return (varying){v.value, v.dx * size, v.dy * size};
}

/* A pixel covers an ellipse of texels. Its short axis picks the level, and taps line its long one.
 */
ALWAYS_INLINE void stretch_footprint(const cdl_view *view, varying s, varying t, lookup *out)
{
    const vf ss = s.dx * s.dx + s.dy * s.dy, tt = t.dx * t.dx + t.dy * t.dy,
             st = s.dx * t.dx + s.dy * t.dy;
    const vf mean = (ss + tt) * 0.5F, lean = (ss - tt) * 0.5F,
             spread = sqrt_f(lean * lean + st * st);
    const vf long_axis = sqrt_f(clamp_f(mean + spread, 1e-20F, 1e20F));
    const vf width = max_f(sqrt_f(mean - spread), long_axis * (1 / view->anisotropy));
    out->lod = rough_log2(width);
    /* No tap is narrower than a texel, however much the short axis is magnified. */
    const vf tap_width = max_f(width, splat_f(1)), extent = max_f(long_axis - tap_width, (vf){0});
    out->taps = min_f(floor_f(extent / tap_width + 1.75F), splat_f(view->most_taps));
    const vi along_s = lean >= 0;
    const vf lead = abs_f(lean) + spread, scale = extent * inverse_length(lead * lead + st * st);
    out->stretch_s = select_f(along_s, lead, st) * scale * (1 / view->base_size[0]);
    out->stretch_t = select_f(along_s, st, lead) * scale * (1 / view->base_size[1]);
}

ALWAYS_INLINE vf level_of_detail(varying s, varying t, const varying *r)
{
    vf across = s.dx * s.dx + t.dx * t.dx, down = s.dy * s.dy + t.dy * t.dy;
    if (r) across += r->dx * r->dx, down += r->dy * r->dy;
    return rough_log2(min_f(max_f(across, down), splat_f(1e30F))) * 0.5F;
}

ALWAYS_INLINE vf cube_level_of_detail(const cdl_view *view, const varying d[3])
{
    vi major[3];
    find_major_axis(d[0].value, d[1].value, d[2].value, major);
    const varying along = select_varying(major[0], d[0], select_varying(major[1], d[1], d[2]));
    const vf inverse = 1.0F / along.value;
    const float half_size = view->base_size[0] / 2;
    return level_of_detail(
        in_texels(quotient(select_varying(major[0], d[2], d[0]), along, inverse), half_size),
        in_texels(quotient(select_varying(major[1], d[2], d[1]), along, inverse), half_size), NULL);
}

/* Without `general`, the texture is flat and q is 1; dividing by that would change nothing. */
ALWAYS_INLINE void look_up(shading *s, uint32_t i, const cdl_view *view, const corner_values *v,
                           const slopes *k, bool general, bool needs_lod)
{
    lookup *out = &s->lookups[i];
    varying c[3] = {interpolate(s, i, v, k, 0), interpolate(s, i, v, k, 1),
                    interpolate(s, i, v, k, 2)};
    const cdl_texture_kind kind = general ? view->kind : CDL_TEXTURE_2D;
    if (general && kind != CDL_TEXTURE_CUBE) {
        const varying q = interpolate(s, i, v, k, 3);
        const vf inverse = 1.0F / q.value;
        UNROLLED for (int axis = 0; axis < 3; axis++) c[axis] = quotient(c[axis], q, inverse);
    }
    out->s = c[0].value, out->t = c[1].value;
    if (general) out->r = c[2].value;
    if (!needs_lod) return;
    if (kind == CDL_TEXTURE_CUBE) {
        out->lod = cube_level_of_detail(view, c);
        return;
    }
    UNROLLED for (int axis = 0; axis < 3; axis++) c[axis] =
        in_texels(c[axis], view->base_size[axis]);
    if (view->anisotropy > 1)
        stretch_footprint(view, c[0], c[1], out);
    else
        out->lod = level_of_detail(c[0], c[1], kind == CDL_TEXTURE_3D ? &c[2] : NULL);
}

ALWAYS_INLINE void look_up_batch(tile *t, const cdl_view *view, int slot, bool needs_lod)
{
    shading *s = &t->shade;
    const bool uses_r = view->kind >= CDL_TEXTURE_3D || view->texels == TEXELS_SHADOW;
    corner_values v;
    for (uint32_t i = 0, count = s->cells->mixed ? s->cells->count : 0; i < count; i++) {
        gather_corners(t, i, slot, &v);
        if (uses_r || any((v.at[0][3] != 1) | (v.at[1][3] != 1) | (v.at[2][3] != 1)))
            look_up(s, i, view, &v, &s->lane_slopes[i], true, needs_lod);
        else
            look_up(s, i, view, &v, &s->lane_slopes[i], false, needs_lod);
    }
    for (span *cells = s->spans; cells < s->spans + s->span_count; cells++) {
        const f4 *const *vertices = cells->owner->vertices;
        if (!cells->weighed) weigh_span(t, cells);
        splat_corners(cells->owner, slot, &v);
        const slopes k = splat_slopes(cells->owner);
        const uint32_t end = cells->end;
        if (uses_r || vertices[0][slot][3] != 1 || vertices[1][slot][3] != 1 ||
            vertices[2][slot][3] != 1)
            for (uint32_t i = cells->first; i < end; i++)
                look_up(s, i, view, &v, &k, true, needs_lod);
        else
            for (uint32_t i = cells->first; i < end; i++)
                look_up(s, i, view, &v, &k, false, needs_lod);
    }
}

/* The texel under the tile's first pixel, and the step to the next row's. */
typedef struct {
    ptrdiff_t first, row_step;
} texel_map;

/* Whether a triangle puts texel centres on pixel centres, upright or upside down, and stays inside
 * the texture. The tolerance is far below the filter's own step of 1/256. */
static bool maps_one_to_one(const tile *t, const cdl_view *view, const primitive *p, int slot,
                            texel_map *map)
{
    if (!is_affine(p) || p->vertices[0] == p->vertices[2]) return false;
    const float tolerance = 0x1p-11F;
    const int32_t *texels = view->levels[0].size;
    const f4 scale = {view->base_size[0], view->base_size[1], view->base_size[1], 1};
    const f4 size = __builtin_convertvector((i4){texels[0], texels[1], texels[1], 1}, f4);
    f4 shifts[3]; /* for x, for y, for y upside down, and q */
    i4 inside = ~(i4){0};
    UNROLLED for (int i = 0; i < 3; i++)
    {
        const f4 given = p->vertices[i][slot],
                 texel = (f4){given[0], given[1], given[1], given[3]} * scale;
        const i4 at = (i4)p->vertices[i][SLOT_POSITION];
        inside &= (texel >= -tolerance) & (texel <= size + tolerance);
        shifts[i] =
            texel - __builtin_convertvector((i4){at[0], at[1], -at[1], 0}, f4) * (1.0F / SUBPIXELS);
    }
    if (!(inside[0] & inside[1] & inside[3])) return false;
    const f4 whole = (shifts[0] + 0x1.8p23F) - 0x1.8p23F;
    i4 exact = ~(i4){0};
    UNROLLED for (int i = 0; i < 3; i++)
    {
        exact &= (shifts[i] - whole <= tolerance) & (whole - shifts[i] <= tolerance);
        exact[3] &= -(shifts[i][3] == 1);
    }
    if (!(exact[0] & (exact[1] | exact[2]) & exact[3])) return false;
    const ptrdiff_t pitch = view->levels[0].pitch;
    const ptrdiff_t row = exact[1] ? (ptrdiff_t)whole[1] + t->y : (ptrdiff_t)whole[2] - 1 - t->y;
    *map = (texel_map){row * pitch + (ptrdiff_t)whole[0] + t->x, exact[1] ? pitch : -pitch};
    return true;
}

/* Sprites and text need no filter. Pixels beside the triangle read the image's guard rows at worst.
 */
static bool copy_texels(tile *t, const cdl_view *view, int slot, color *out)
{
    const shading *s = &t->shade;
    for (const span *cells = s->spans; cells < s->spans + s->span_count; cells++) {
        texel_map map;
        if (!maps_one_to_one(t, view, cells->owner, slot, &map)) return false;
        const uint32_t *texels = view->levels[0].texels;
        const uint16_t *list = s->cells->cells;
        for (uint32_t i = cells->first, end = cells->end; i < end; i++) {
            const ptrdiff_t x = 4 * (ptrdiff_t)cell_column(list[i]),
                            y = CELL_HEIGHT * (ptrdiff_t)cell_row(list[i]);
            out[i] = unpack_color(
                load_quads(texels + (map.first + y * map.row_step + x), map.row_step * 4));
        }
    }
    return true;
}

void apply_texture(tile *t, int unit)
{
    shading *s = &t->shade;
    const cdl_shader *shader = s->cells->shader;
    const cdl_view *view = shader->views[unit];
    const int slot = shader->ops->layout.texcoords[unit];
    color *out = s->registers[REGISTER_TEXTURE0 + unit];
    if (view->copies && !s->cells->mixed && t->frame->samples == 1 &&
        copy_texels(t, view, slot, out))
        return;
    if (view->needs_lod)
        look_up_batch(t, view, slot, true);
    else
        look_up_batch(t, view, slot, false);
    sample_lookups(view, s->lookups, s->cells->masks, s->cells->count, out);
}
