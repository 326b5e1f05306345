/* Perspective-correct weights, and the colours that come straight from them. */
#include "raster/interpolate.h"

ALWAYS_INLINE void keep_weights(shading *s, size_t i, weights given)
{
    s->b1[i] = given.b1, s->b2[i] = given.b2, s->w[i] = given.w;
}

void weigh_span(tile *t, span *cells)
{
    const primitive *p = primitive_at(t, cells->owner);
    const uint16_t *list = t->shade.cells->cells;
    const slopes k = splat_slopes(p);
    const vf x = splat_f(p->origin_x), y = splat_f(p->origin_y);
    const size_t end = cells->end;
    if (is_affine(p))
        for (size_t i = cells->first; i < end; i++)
            keep_weights(&t->shade, i, weigh_cell(t, list[i], x, y, &k, true));
    else
        for (size_t i = cells->first; i < end; i++)
            keep_weights(&t->shade, i, weigh_cell(t, list[i], x, y, &k, false));
    cells->weighed = true;
}

void weigh_mixed(tile *t)
{
    const fragments *f = t->shade.cells;
    bool keeps_slopes = false;
    FOR_EACH_BIT(unit, f->shader->ops->units) keeps_slopes |= f->shader->views[unit]->needs_lod;
    for (size_t i = 0, count = f->count; i < count; i++) {
        vf a[4], b[4];
        gather_words(t->records + offsetof(primitive, origin_x), &f->lane_owners[i], a);
        gather_words(t->records + offsetof(primitive, b2x), &f->lane_owners[i], b);
        const slopes k = {a[2], a[3], b[0], b[1], b[2], b[3]};
        if (keeps_slopes) t->shade.lane_slopes[i] = k;
        keep_weights(&t->shade, i, weigh_cell(t, f->cells[i], a[0], a[1], &k, false));
    }
}

ALWAYS_INLINE color color_at(const vf words[4], size_t which)
{
    return (color){(vs)words[2 * which], (vs)words[2 * which + 1]};
}

ALWAYS_INLINE void shade_smooth(shading *s, size_t i, const corner_values *v, size_t colors)
{
    const color b1 = gray(to_q15_halves(s->b1[i])), b2 = gray(to_q15_halves(s->b2[i]));
    UNROLLED for (size_t k = 0; k < colors; k++)
    {
        const color first = color_at(v->at[0], k);
        const color part = mix(first, color_at(v->at[1], k), b1);
        s->registers[REGISTER_COLOR + k][i] =
            not_negative(add(part, multiply(difference(color_at(v->at[2], k), first), b2)));
    }
}

ALWAYS_INLINE void color_mixed(tile *t, uint32_t offset, bool flat, size_t colors)
{
    shading *s = &t->shade;
    const fragments *f = s->cells;
    corner_values v;
    for (size_t i = 0, count = flat ? f->count : 0; i < count; i++) {
        gather_words(t->records + offset, &f->lane_owners[i], v.at[0]);
        UNROLLED for (size_t k = 0; k < colors; k++) s->registers[REGISTER_COLOR + k][i] =
            color_at(v.at[0], k);
    }
    for (size_t i = 0, count = flat ? 0 : f->count; i < count; i++) {
        gather_corners(t->records + offset, &f->lane_owners[i], &v);
        shade_smooth(s, i, &v, colors);
    }
}

ALWAYS_INLINE void color_span(tile *t, span *cells, uint32_t offset, size_t colors)
{
    shading *s = &t->shade;
    const f4 *corners = corners_of(t, cells, offset);
    const size_t end = cells->end, size = colors * sizeof(cdl_q15_color);
    if (!memcmp(corners, corners + 1, size) && !memcmp(corners, corners + 2, size)) {
        UNROLLED for (size_t k = 0; k < colors; k++)
        {
            const color value = splat_color(((const cdl_q15_color *)corners)[k]);
            EACH_CELL_IN_PAIRS(i, cells->first, end) s->registers[REGISTER_COLOR + k][i] = value;
        }
        return;
    }
    if (!cells->weighed) weigh_span(t, cells);
    corner_values v;
    splat_corners(corners, &v);
    for (size_t i = cells->first; i < end; i++) shade_smooth(s, i, &v, colors);
}

ALWAYS_INLINE void color_batch(tile *t, const cdl_pixel_ops *ops, size_t colors)
{
    const uint32_t offset = corners_offset(ops, SLOT_COLORS);
    if (t->shade.cells->mixed) color_mixed(t, offset, ops->flat, colors);
    EACH_SPAN(cells, t->shade.cells) color_span(t, cells, offset, colors);
}

void interpolate_colors(tile *t)
{
    const cdl_pixel_ops *ops = t->shade.cells->shader->ops;
    if (ops->needs_specular)
        color_batch(t, ops, 2);
    else
        color_batch(t, ops, 1);
}
