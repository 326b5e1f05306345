/* Perspective-correct weights, and the colours that come straight from them. */
#include "raster/interpolate.h"

ALWAYS_INLINE void weigh_cell(tile *t, uint32_t i, uint32_t cell, vf origin_x, vf origin_y,
                              const slopes *k, bool affine)
{
    const vf dx = t->column_x[cell_column(cell)] - origin_x,
             dy = t->row_y[cell_row(cell)] - origin_y;
    /* A centre outside its multisampled primitive can lie beyond the horizon. */
    const vf w =
        affine ? splat_f(1) : 1.0F / max_f((dx * k->wx + dy * k->wy) + 1.0F, splat_f(1e-9F));
    t->shade.weights[i].b1 = (dx * k->b1x + dy * k->b1y) * w;
    t->shade.weights[i].b2 = (dx * k->b2x + dy * k->b2y) * w;
    t->shade.weights[i].w = w;
}

void weigh_span(tile *t, span *cells)
{
    const primitive *p = cells->owner;
    const uint16_t *list = t->shade.cells->cells;
    const slopes k = splat_slopes(p);
    const vf x = splat_f(p->origin_x), y = splat_f(p->origin_y);
    const uint32_t end = cells->end;
    if (is_affine(p))
        for (uint32_t i = cells->first; i < end; i++) weigh_cell(t, i, list[i], x, y, &k, true);
    else
        for (uint32_t i = cells->first; i < end; i++) weigh_cell(t, i, list[i], x, y, &k, false);
    cells->weighed = true;
}

void weigh_mixed(tile *t)
{
    const fragments *f = t->shade.cells;
    const bool keeps_slopes = f->shader->ops->units;
    for (uint32_t i = 0, count = f->count; i < count; i++) {
        const void *firsts[LANES], *seconds[LANES];
        EACH_LANE(lane)
        {
            const primitive *p = lane_owner(t, i, lane);
            firsts[lane] = &p->origin_x, seconds[lane] = &p->b2x;
        }
        vf a[4], b[4];
        load_transposed(firsts, a);
        load_transposed(seconds, b);
        const slopes k = {a[2], a[3], b[0], b[1], b[2], b[3]};
        if (keeps_slopes) t->shade.lane_slopes[i] = k;
        weigh_cell(t, i, f->cells[i], a[0], a[1], &k, false);
    }
}

ALWAYS_INLINE color color_at(const vf words[4], size_t which)
{
    return (color){(vs)words[2 * which], (vs)words[2 * which + 1]};
}

ALWAYS_INLINE void shade_smooth(shading *s, uint32_t i, const corner_values *v, size_t colors)
{
    const color b1 = gray(to_q15_halves(s->weights[i].b1)),
                b2 = gray(to_q15_halves(s->weights[i].b2));
    UNROLLED for (size_t k = 0; k < colors; k++)
    {
        const color first = color_at(v->at[0], k);
        const color part = mix(first, color_at(v->at[1], k), b1);
        s->registers[REGISTER_COLOR + k][i] =
            not_negative(add(part, multiply(difference(color_at(v->at[2], k), first), b2)));
    }
}

ALWAYS_INLINE void color_mixed(tile *t, bool flat, size_t colors)
{
    shading *s = &t->shade;
    for (uint32_t i = 0, count = s->cells->count; i < count; i++) {
        corner_values v;
        if (flat) {
            const void *from[LANES];
            EACH_LANE(lane) from[lane] = lane_owner(t, i, lane)->flat_vertex + SLOT_COLORS;
            load_transposed(from, v.at[0]);
            UNROLLED for (size_t k = 0; k < colors; k++) s->registers[REGISTER_COLOR + k][i] =
                color_at(v.at[0], k);
        } else {
            gather_corners(t, i, SLOT_COLORS, &v);
            shade_smooth(s, i, &v, colors);
        }
    }
}

ALWAYS_INLINE void color_span(tile *t, span *cells, bool flat, size_t colors)
{
    shading *s = &t->shade;
    const primitive *p = cells->owner;
    const uint32_t end = cells->end;
    const size_t size = colors * sizeof(cdl_q15_color);
    const f4 *first = (flat ? p->flat_vertex : p->vertices[0]) + SLOT_COLORS;
    if (flat || (!memcmp(first, p->vertices[1] + SLOT_COLORS, size) &&
                 !memcmp(first, p->vertices[2] + SLOT_COLORS, size))) {
        UNROLLED for (size_t k = 0; k < colors; k++)
        {
            const color value = splat_color(((const cdl_q15_color *)first)[k]);
            for (uint32_t i = cells->first; i < end; i++)
                s->registers[REGISTER_COLOR + k][i] = value;
        }
        return;
    }
    if (!cells->weighed) weigh_span(t, cells);
    corner_values v;
    splat_corners(p, SLOT_COLORS, &v);
    for (uint32_t i = cells->first; i < end; i++) shade_smooth(s, i, &v, colors);
}

ALWAYS_INLINE void color_batch(tile *t, bool flat, size_t colors)
{
    if (t->shade.cells->mixed) color_mixed(t, flat, colors);
    for (uint32_t i = 0; i < t->shade.span_count; i++)
        color_span(t, &t->shade.spans[i], flat, colors);
}

void interpolate_colors(tile *t)
{
    const cdl_pixel_ops *ops = t->shade.cells->shader->ops;
    if (ops->needs_specular)
        color_batch(t, ops->flat, 2);
    else
        color_batch(t, ops->flat, 1);
}
