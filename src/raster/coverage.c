/* Finds the samples that primitives cover, tests them, and passes on those that are left. */
#include "raster/depth_stencil.h"

typedef enum { SINK_NONE, SINK_IDS, SINK_QUEUE } sink;

/* Each combination gets its own loops. */
typedef struct {
    sink sink;
    int samples;
    bool general; /* with stencil, counting, stipple, sample masks or late tests */
} variant;

/* A copy of what the loops read, which stores to the tile cannot alias. */
typedef struct {
    tile *t;
    const setup *s;
    const cdl_pixel_ops *ops;
    float *depth;
    bool depth_write, boxed;
    cdl_range_test depth_test;
    vf depth_low, depth_high;
    uint32_t first_id, queued;
} coverage;

enum { MOST_LISTED_CELLS = 16, MOST_LISTED_COLUMNS = 4, LISTED_LANE_SHIFT = 10 };

static vi outside_stipple(const uint32_t stipple[32], uint32_t cell)
{
    vi rows = {0};
    EACH_LANE(i)
    {
        uint32_t y = cell_row(cell) * CELL_HEIGHT + (uint32_t)i / 4;
        rows[i] = (int32_t)(stipple[y % 32] >> cell_column(cell) * 4 % 32);
    }
    return (rows & (1 << (lane_index() & 3))) == 0;
}

ALWAYS_INLINE vi outside_box(const setup *s, unsigned lane, vi halves)
{
    vs beyond =
        ((vs)halves - (vs)splat_i(s->first[lane])) | ((vs)splat_i(s->last[lane]) - (vs)halves);
    return (vi)beyond | shift_left((vi)beyond, 16);
}

ALWAYS_INLINE vi test_covered(coverage *c, variant v, unsigned lane, uint32_t sample, int which,
                              vf depth, vi mask)
{
    if (!v.general)
        return c->depth ? test_depth(c->depth + sample, c->depth_test, c->depth_write, depth, mask)
                        : mask;
    const cdl_pixel_ops *ops = c->ops;
    const bool back = c->s->back[lane];
    if (ops->keep_samples >> which & 1) mask = (vi){0};
    if (v.sink != SINK_QUEUE || !ops->tests_late)
        return test_sample(c->t, ops, back, sample, depth, mask);
    c->t->queue_depths[c->queued][which] = depth;
    c->t->queue_backs[c->queued] = back;
    return ops->tests_early ? test_depth(c->depth + sample, c->depth_test, false, depth, mask)
                            : mask;
}

/* `edges` are the edge equations at the pixels' centres, and `outside` counts by its sign. */
ALWAYS_INLINE void cover_cell(coverage *c, variant v, unsigned lane, uint32_t cell,
                              const vi edges[3], vi outside)
{
    tile *t = c->t;
    const setup *s = c->s;
    const uint32_t first_sample = FIRST_SAMPLE(cell_pixel(cell), (uint32_t)v.samples);
    const uint32_t id = c->first_id + lane * (uint32_t)sizeof(primitive);
    if (v.general && c->ops->polygon_stipple)
        outside |= outside_stipple(c->ops->polygon_stipple, cell);
    vf centre = {0};
    if (c->depth)
        centre = (s->z[lane] + (t->column_x[cell_column(cell)] - s->origin_x[lane]) * s->zx[lane]) +
                 (t->row_y[cell_row(cell)] - s->origin_y[lane]) * s->zy[lane];

    vi all_samples = {0};
    UNROLLED for (int i = 0; i < v.samples; i++)
    {
        const uint32_t sample = first_sample + (uint32_t)i * BLOCK_PIXELS;
        vi out = outside;
        UNROLLED for (int e = 0; e < 3; e++) out |=
            v.samples > 1 ? edges[e] + s->sample_c[i][e][lane] : edges[e];
        vf depth = centre;
        if (c->depth)
            depth =
                min_f(max_f(v.samples > 1 ? centre + s->sample_z[i][lane] : centre, c->depth_low),
                      c->depth_high);
        const vi mask = test_covered(c, v, lane, sample, i, depth, out > -1);
        if (v.sink == SINK_IDS)
            store_i(t->ids + sample, select_i(mask, splat_i((int32_t)id), load_i(t->ids + sample)));
        all_samples |= v.samples > 1 ? sample_byte(i, mask) : mask;
    }
    if (v.sink != SINK_QUEUE) return;
    t->queue.cells[c->queued] = (uint16_t)cell;
    t->queue.owners[1 + c->queued] = id;
    t->queue.masks[c->queued] = all_samples;
    c->queued += any(v.samples > 1 ? all_samples != 0 : all_samples);
    if (UNLIKELY(c->queued == BATCH)) {
        t->queue.count = BATCH;
        shade_batch(t, &t->queue);
        c->queued = 0;
    }
}

/* Small primitives share one flat list of cells, so that no branch depends on their sizes. */
ALWAYS_INLINE void cover_listed(coverage *c, variant v, const uint16_t *list, uint32_t count)
{
    const setup *s = c->s;
    for (uint32_t i = 0; i < count; i++) {
        const unsigned lane = list[i] >> LISTED_LANE_SHIFT;
        const uint32_t cell = list[i] & ((1 << LISTED_LANE_SHIFT) - 1);
        const vi halves = c->t->column_halves[cell_column(cell)] | c->t->row_halves[cell_row(cell)];
        vi edges[3];
        UNROLLED for (int e = 0; e < 3; e++) edges[e] =
            dot_halves((vs)halves, (vs)splat_i(s->ab[e][lane])) + s->c[e][lane];
        cover_cell(c, v, lane, cell, edges, c->boxed ? outside_box(s, lane, halves) : (vi){0});
    }
}

/* A large primitive goes by rows of blocks, from the first that it may touch to the last. */
ALWAYS_INLINE void cover_rows(coverage *c, variant v, unsigned lane)
{
    const setup *s = c->s;
    const uint32_t first = (uint32_t)s->first[lane], last = (uint32_t)s->last[lane];
    const unsigned in_box = (2U << (last & 0xffff) / 4) - (1U << (first & 0xffff) / 4);
    int32_t a[3], b[3];
    vi in_cell[3], best[3][BLOCK_CELLS];
    UNROLLED for (int e = 0; e < 3; e++)
    {
        a[e] = s->a[e][lane], b[e] = s->b[e][lane];
        in_cell[e] = (lane_index() & 3) * a[e] + (lane_index() >> 2) * b[e] + s->c[e][lane];
        int32_t reach = 3 * (max_int(a[e], 0) + max_int(b[e], 0)), sample_reach = 0;
        for (int i = 0; v.samples > 1 && i < v.samples; i++)
            sample_reach = max_int(sample_reach, s->sample_c[i][e][lane]);
        const vi columns = lane_index() * (4 * a[e]) + (s->c[e][lane] + reach + sample_reach);
        UNROLLED for (int k = 0; k < BLOCK_CELLS; k++) best[e][k] = columns + k * LANES * 4 * a[e];
    }
    for (int y = (int)(first >> 16) & ~3; y <= (int)(last >> 16); y += 4) {
        unsigned missed = 0;
        UNROLLED for (int k = 0; k < BLOCK_CELLS; k++) missed |=
            mask_bits((best[0][k] + y * b[0]) | (best[1][k] + y * b[1]) | (best[2][k] + y * b[2]))
            << k * LANES;
        const unsigned touched = in_box & ~missed;
        if (!touched) continue;
        const int first_column = __builtin_ctz(touched), last_column = 31 - __builtin_clz(touched);
        vi in_block[3];
        UNROLLED for (int e = 0; e < 3; e++) in_block[e] =
            in_cell[e] + (first_column * 4 * a[e] + y * b[e]);
        for (int column = first_column; column <= last_column; column++) {
            UNROLLED for (int k = 0; k < BLOCK_CELLS; k++)
            {
                const uint32_t cell = (uint32_t)((y / CELL_HEIGHT + k) * CELL_COLUMNS + column);
                vi edges[3], outside = {0};
                UNROLLED for (int e = 0; e < 3; e++) edges[e] =
                    in_block[e] + k * CELL_HEIGHT * b[e];
                if (c->boxed)
                    outside = outside_box(
                        s, lane, c->t->column_halves[column] | c->t->row_halves[cell_row(cell)]);
                cover_cell(c, v, lane, cell, edges, outside);
            }
            UNROLLED for (int e = 0; e < 3; e++) in_block[e] =
                wrapping_add(in_block[e], splat_i(4 * a[e]));
        }
    }
}

typedef uint16_t cell_list __attribute__((vector_size(2 * MOST_LISTED_CELLS)));

ALWAYS_INLINE void cover_all(const coverage *given, variant v)
{
    /* The cells of a box of each width, row by row. */
    static const cell_list patterns[MOST_LISTED_COLUMNS] = {
        {0, 16, 32, 48, 64, 80, 96, 112, 128, 144, 160, 176, 192, 208, 224, 240},
        {0, 1, 16, 17, 32, 33, 48, 49, 64, 65, 80, 81, 96, 97, 112, 113},
        {0, 1, 2, 16, 17, 18, 32, 33, 34, 48, 49, 50, 64, 65, 66, 80},
        {0, 1, 2, 3, 16, 17, 18, 19, 32, 33, 34, 35, 48, 49, 50, 51}};
    coverage c = *given;
    const setup *s = c.s;
    const vi column = (s->first & 0xffff) >> 2, row = (vi)((vu)high_half(s->first) / CELL_HEIGHT);
    const vi more_columns = ((s->last & 0xffff) >> 2) - column;
    const vi cells =
        dot_halves((vs)(more_columns + 1),
                   (vs)(((vi)((vu)high_half(s->last) / CELL_HEIGHT) - row + 1) & 0xffff));
    const vi starts = column | row * CELL_COLUMNS | lane_index() << LISTED_LANE_SHIFT;
    const unsigned small =
        s->narrow & mask_bits((more_columns < MOST_LISTED_COLUMNS) & (cells <= MOST_LISTED_CELLS));

    for (unsigned left = s->live; left;) {
        const unsigned large = left & ~small, next_large = large & -large,
                       listed = left & (next_large - 1);
        uint16_t list[(LANES + 1) * MOST_LISTED_CELLS];
        uint32_t count = 0;
        FOR_EACH_BIT(lane, listed) {
            const cell_list own = patterns[more_columns[lane]] + (uint16_t)starts[lane];
            memcpy(list + count, &own, sizeof own);
            count += (uint32_t)cells[lane];
        }
        cover_listed(&c, v, list, count);
        if (large) cover_rows(&c, v, (unsigned)__builtin_ctz(large));
        left &= ~(listed | next_large);
    }
    if (v.sink == SINK_QUEUE) c.t->queue.count = c.queued;
}

#define VARIANT(name, ...) \
    NEVER_INLINE void name(const coverage *c) { cover_all(c, (variant){__VA_ARGS__}); }
VARIANT(cover_depth, SINK_NONE, 1, false)
VARIANT(cover_ids, SINK_IDS, 1, false)
VARIANT(cover_queue, SINK_QUEUE, 1, false)
VARIANT(cover_depth_general, SINK_NONE, 1, true)
VARIANT(cover_ids_general, SINK_IDS, 1, true)
VARIANT(cover_queue_general, SINK_QUEUE, 1, true)
VARIANT(cover_ids_4, SINK_IDS, 4, false)
VARIANT(cover_queue_4, SINK_QUEUE, 4, false)
VARIANT(cover_depth_general_4, SINK_NONE, 4, true)
VARIANT(cover_ids_general_4, SINK_IDS, 4, true)
VARIANT(cover_queue_general_4, SINK_QUEUE, 4, true)

/* Edges end a triangle by themselves, and pixels past the target's edge are harmless unless
 * counted, or part of a larger depth or stencil image. */
static bool needs_box(const tile *t, const cdl_run *run)
{
    const cdl_box *limits = run_limits(run);
    const bool exact = run->shader->ops->counter || t->frame->is_cropped;
    return run->form >= FORM_LINE || limits->x0 > t->x || limits->y0 > t->y ||
           limits->x1 < t->x + (exact ? TILE_SIZE : t->width) ||
           limits->y1 < t->y + (exact ? TILE_SIZE : t->height);
}

void cover(tile *t, const cdl_run *run, const setup *s, uint32_t layer_number)
{
    static void (*const variants[2][2][3])(const coverage *) = {
        {{cover_depth, cover_ids, cover_queue},
         {cover_depth_general, cover_ids_general, cover_queue_general}},
        {{cover_depth_general_4, cover_ids_4, cover_queue_4},
         {cover_depth_general_4, cover_ids_general_4, cover_queue_general_4}}};
    const cdl_pixel_ops *ops = run->shader->ops;
    const coverage c = {
        .t = t,
        .s = s,
        .ops = ops,
        .depth = ops->depth_tested ? t->depth : NULL,
        .depth_write = ops->depth_write,
        .boxed = needs_box(t, run),
        .depth_test = ops->depth_test,
        .depth_low = splat_f(run->raster->depth_low),
        .depth_high = splat_f(run->raster->depth_high),
        .first_id =
            layer_number << ID_LAYER_SHIFT | s->first_primitive * (uint32_t)sizeof(primitive),
        .queued = t->queue.count,
    };
    const sink to = layer_number                                  ? SINK_IDS
                    : ops->output != OUTPUT_NONE || ops->discards ? SINK_QUEUE
                                                                  : SINK_NONE;
    const bool general = ops->stenciled || ops->counter || ops->polygon_stipple ||
                         ops->keep_samples || ops->tests_late;
    variants[t->frame->samples > 1][general][to](&c);
}
