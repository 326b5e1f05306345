/* Works out the edges, depth and weights of a vector of primitives, within one tile. */
#include "raster/raster.h"

/* Within this of the tile, an edge's steps fit 16 bits and its products 32. */
enum { NARROW_LOW = -(1 << 13), NARROW_SPAN = 1 << 15 };

/* From the centre of the tile's first pixel. */
typedef struct {
    vi x, y;
} point;

ALWAYS_INLINE vi is_narrow(point p)
{
    return (vu)((p.x - NARROW_LOW) | (p.y - NARROW_LOW)) < NARROW_SPAN;
}

/* The edge through `p` whose inside lies towards (a, b). Its value in square subpixels, less one if
 * ties are outside, has the same sign as that value divided by a pixel and rounded down. */
ALWAYS_INLINE void set_edge(setup *s, int edge, vi a, vi b, point p, bool narrow, int samples,
                            bool spread)
{
    const vi tie_outside = (a < 0) | ((a == 0) & (b <= 0));
    vi c, fine;
    if (narrow) {
        fine = tie_outside - a * p.x - b * p.y;
        c = fine >> SUBPIXEL_BITS;
    } else {
        /* The low 32 bits are exact, and floats tell when the tile is too far away to matter. */
        const vi whole_x = (HALF_PIXEL - p.x) >> SUBPIXEL_BITS,
                 whole_y = (HALF_PIXEL - p.y) >> SUBPIXEL_BITS;
        fine = tie_outside + a * (-p.x - whole_x * SUBPIXELS) + b * (-p.y - whole_y * SUBPIXELS);
        c = wrapping_add(wrapping_add(wrapping_mul(a, whole_x), wrapping_mul(b, whole_y)),
                         fine >> SUBPIXEL_BITS);
        const vf rough = to_float(a) * to_float(whole_x) + to_float(b) * to_float(whole_y);
        c = select_i(abs_f(rough) < 0x1p30F, c,
                     select_i(rough < 0, splat_i(-(1 << 30)), splat_i(1 << 30)));
    }
    s->a[edge] = a, s->b[edge] = b, s->c[edge] = c;
    s->ab[edge] = (vi)merge_halves((vs)a, (vs)shift_left(b, 16));
    for (int i = 0; samples > 1 && i < samples; i++) {
        const vi moved =
            (fine & (SUBPIXELS - 1)) + a * sample_offsets[i][0] + b * sample_offsets[i][1];
        s->sample_c[i][edge] = spread ? moved >> SUBPIXEL_BITS : (vi){0};
    }
}

ALWAYS_INLINE void set_open_edges(setup *s, int first)
{
    for (int edge = first; edge < 3; edge++) {
        s->a[edge] = s->b[edge] = s->c[edge] = s->ab[edge] = (vi){0};
        for (int i = 0; i < MAX_SAMPLES; i++) s->sample_c[i][edge] = (vi){0};
    }
}

ALWAYS_INLINE vi negate_where(vi mask, vi v) { return (v ^ mask) - mask; }

/* The screen-space weights of the second and third vertices, as their change for each pixel. */
typedef struct {
    vf x[2], y[2];
} gradients;

ALWAYS_INLINE gradients set_triangles(const tile *t, const cdl_run *run, const corner corners[3],
                                      const point p[3], setup *s)
{
    const vf area = triangle_area(&corners[0], &corners[1], &corners[2]);
    const vi negative = area < 0;
    s->live &= mask_bits(area != 0);
    s->back = run->form == FORM_QUAD_HALF      ? (vi){0}
              : run->raster->front_is_positive ? negative
                                               : ~negative;
    s->narrow = mask_bits(is_narrow(p[0]) & is_narrow(p[1]) & is_narrow(p[2]));
    const bool narrow = s->narrow == ALL_LANES, spread = run->raster->multisampled;
    const int samples = t->frame->samples;
    UNROLLED for (int i = 0; i < 3; i++)
    {
        const point from = p[i], to = p[(i + 1) % 3];
        set_edge(s, i, negate_where(negative, from.y - to.y), negate_where(negative, to.x - from.x),
                 from, narrow, samples, spread);
    }
    const vf scale = (float)SUBPIXELS / select_f(area != 0, area, splat_f(1));
    return (gradients){{to_float(p[2].y - p[0].y) * scale, to_float(p[0].y - p[1].y) * scale},
                       {to_float(p[0].x - p[2].x) * scale, to_float(p[1].x - p[0].x) * scale}};
}

/* Two edges, half the width to each side along the minor axis. The box does the rest. */
static gradients set_lines(const tile *t, const cdl_run *run, const corner corners[3],
                           const point p[3], setup *s)
{
    const vi x_major = is_x_major(&corners[0], &corners[1]);
    const vi dx = p[1].x - p[0].x, dy = p[1].y - p[0].y;
    const vi flip = select_i(x_major, dx<0, dy> 0);
    const vi a = negate_where(flip, -dy), b = negate_where(flip, dx);
    const vi half = splat_i(whole_line_width(run->raster) * HALF_PIXEL);
    const point low = {p[0].x - (half & ~x_major), p[0].y - (half & x_major)};
    const point high = {p[0].x + (half & ~x_major), p[0].y + (half & x_major)};
    s->narrow = mask_bits(is_narrow(low) & is_narrow(high) & is_narrow(p[1]));
    set_edge(s, 0, a, b, low, s->narrow == ALL_LANES, t->frame->samples, false);
    set_edge(s, 1, -a, -b, high, s->narrow == ALL_LANES, t->frame->samples, false);
    set_open_edges(s, 2);
    const vi length = select_i(x_major, dx, dy);
    const vf step = (float)SUBPIXELS / to_float(select_i(length != 0, length, splat_i(1)));
    return (gradients){{keep_f(x_major, step)}, {keep_f(~x_major, step)}};
}

ALWAYS_INLINE void set_depth(const tile *t, const cdl_run *run, const corner corners[3],
                             const gradients *g, setup *s)
{
    const cdl_raster *raster = run->raster;
    const vf dz1 = corners[1].z - corners[0].z, dz2 = corners[2].z - corners[0].z;
    s->z = corners[0].z;
    s->zx = g->x[0] * dz1 + g->x[1] * dz2, s->zy = g->y[0] * dz1 + g->y[1] * dz2;
    if (run->form == FORM_TRIANGLE && raster->polygons.offset_solid)
        s->z += depth_offset(&raster->polygons, s->zx, s->zy);
    const float spread = raster->multisampled ? 1.0F / SUBPIXELS : 0;
    for (int i = 0; t->frame->samples > 1 && i < MAX_SAMPLES; i++)
        s->sample_z[i] = s->zx * (spread * (float)sample_offsets[i][0]) +
                         s->zy * (spread * (float)sample_offsets[i][1]);
}

ALWAYS_INLINE void record_primitives(tile *t, const cdl_run *run, const f4 *slots,
                                     const cdl_binned *binned, uint32_t count,
                                     const corner corners[3], const gradients *g, const setup *s)
{
    /* A division, so that equal w gives exactly 1, and an affine primitive is known by its slopes.
     */
    const vf ratio1 = corners[1].rhw / corners[0].rhw, ratio2 = corners[2].rhw / corners[0].rhw;
    const vf excess1 = ratio1 - 1.0F, excess2 = ratio2 - 1.0F;
    primitive *out = t->primitives + t->primitive_count;
    store_transposed(&out->origin_x, sizeof *out,
                     (const vf[4]){s->origin_x, s->origin_y, g->x[0] * ratio1, g->y[0] * ratio1});
    store_transposed(&out->b2x, sizeof *out,
                     (const vf[4]){g->x[1] * ratio2, g->y[1] * ratio2,
                                   g->x[0] * excess1 + g->x[1] * excess2,
                                   g->y[0] * excess1 + g->y[1] * excess2});
    const int second = run->form != FORM_POINT, third = run->form <= FORM_QUAD_HALF ? 2 : 0;
    EACH_LANE(i)
    {
        const uint16_t *vertices = binned[i].vertices;
        out[i].vertices[0] = slots + vertices[0];
        out[i].vertices[1] = slots + vertices[second];
        out[i].vertices[2] = slots + vertices[third];
        out[i].flat_vertex = slots + vertices[2];
    }
    t->primitive_count += count;
}

void set_up(tile *t, const cdl_run *run, const f4 *slots, const cdl_binned *binned, uint32_t count,
            setup *s)
{
    corner corners[3];
    const cdl_box *limits = run_limits(run);
    const cdl_box in_tile = {max_int(limits->x0, t->x), max_int(limits->y0, t->y),
                             min_int(limits->x1, t->x + TILE_SIZE),
                             min_int(limits->y1, t->y + TILE_SIZE)};
    const boxes box = limit_boxes(load_primitives(run, slots, binned, corners), &in_tile);
    const vi live = has_pixels(box) & (lane_index() < (int32_t)count);
    s->live = mask_bits(live);
    s->first = (box.x0 - t->x) | shift_left(box.y0 - t->y, 16);
    s->last = (box.x1 - t->x - 1) | shift_left(box.y1 - t->y - 1, 16);

    point p[3];
    UNROLLED for (int i = 0; i < 3; i++) p[i] =
        (point){corners[i].x - (t->x * SUBPIXELS + HALF_PIXEL),
                corners[i].y - (t->y * SUBPIXELS + HALF_PIXEL)};
    s->origin_x = to_float(p[0].x) * (1.0F / SUBPIXELS),
    s->origin_y = to_float(p[0].y) * (1.0F / SUBPIXELS);

    gradients g = {0};
    s->back = (vi){0}, s->narrow = ALL_LANES;
    if (run->form == FORM_LINE)
        g = set_lines(t, run, corners, p, s);
    else if (run->form == FORM_POINT)
        set_open_edges(s, 0);
    else
        g = set_triangles(t, run, corners, p, s);

    const cdl_pixel_ops *ops = run->shader->ops;
    if (ops->depth_tested) set_depth(t, run, corners, &g, s);
    s->first_primitive = t->primitive_count;
    if (ops->output != OUTPUT_NONE || ops->discards)
        record_primitives(t, run, slots, binned, count, corners, &g, s);
    if (ops->deferred) {
        t->dirty = max_s(t->dirty, (vs)select_i(live, s->last, (vi)splat_s(INT16_MIN)));
        t->dirty_negated = max_s(t->dirty_negated,
                                 (vs)select_i(live, (vi) - (vs)s->first, (vi)splat_s(INT16_MIN)));
    }
}
