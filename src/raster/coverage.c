/* Finds the samples that primitives cover, tests them, and passes on those that are left. */
#include "raster/depth_stencil.h"
#include "raster/strips.h"

typedef enum { SINK_NONE, SINK_IDS, SINK_QUEUE, SINKS } sink;

/* The last has room for stencil, counting, stipple, sample masks and late tests. */
typedef enum { TESTS_NONE, TESTS_READ_DEPTH, TESTS_WRITE_DEPTH, TESTS_ANY, TEST_KINDS } tests;

/* Each combination in use gets its own loops. */
typedef struct {
    sink sink;
    tests tests;
    int samples;
} variant;

/* A copy of what the loops read, which stores to the tile cannot alias. */
typedef struct {
    tile *t;
    const cdl_pixel_ops *ops;
    float *depth;
    bool boxed;
    cdl_range_test depth_test;
    vf depth_low, depth_high;
    size_t queued;
} coverage;

/* What a cell's samples need of one primitive. */
typedef struct {
    vi id;
    vi sample_c[MAX_SAMPLES][3];
    vf sample_z[MAX_SAMPLES];
    bool back;
} owner;

enum {
    MOST_LISTED_STRIPS = 8,
    MOST_LISTED_ROWS = 16, /* cells in one strip */
    MOST_LISTED_CELLS = 32,
    LISTED_LANE_SHIFT = 12,
};

ALWAYS_INLINE bool has_depth(const coverage *c, variant v)
{
    return v.tests == TESTS_ANY ? c->depth != NULL : v.tests != TESTS_NONE;
}

ALWAYS_INLINE owner owner_of(const setup *s, size_t lane, variant v)
{
    owner o = {.id = splat_i(s->id[lane]), .back = s->back[lane]};
    if (v.samples == 1) return o;
    UNROLLED for (int i = 0; i < MAX_SAMPLES; i++)
    {
        o.sample_z[i] = splat_f(s->sample_z[i][lane]);
        UNROLLED for (int e = 0; e < 3; e++) o.sample_c[i][e] = splat_i(s->sample_c[i][e][lane]);
    }
    return o;
}

static vi outside_stipple(const uint32_t stipple[32], size_t cell)
{
    vi rows = {0};
    EACH_LANE(i)
        rows[i] = (int32_t)(stipple[(cell + (size_t)i) / 4 % 32] >> cell / STRIP_PIXELS * 4 % 32);
    return (rows & (1 << (lane_index() & 3))) == 0;
}

ALWAYS_INLINE vi outside_box(const setup *s, size_t lane, vi halves)
{
    const vs beyond =
        ((vs)halves - (vs)splat_i(s->first[lane])) | ((vs)splat_i(s->last[lane]) - (vs)halves);
    return (vi)beyond | shift_left((vi)beyond, 16);
}

ALWAYS_INLINE vi test_covered(coverage *c, variant v, bool back, size_t sample, int which, vf depth,
                              vi mask)
{
    if (v.tests == TESTS_NONE) return mask;
    if (v.tests != TESTS_ANY)
        return test_depth(c->depth + sample, c->depth_test, v.tests == TESTS_WRITE_DEPTH, depth,
                          mask);
    const cdl_pixel_ops *ops = c->ops;
    if (v.samples > 1 && ops->keep_samples >> which & 1) mask = (vi){0};
    if (v.sink != SINK_QUEUE || !ops->tests_late)
        return test_sample(c->t, ops, back, sample, depth, mask);
    c->t->queue_depths[c->queued][which] = depth;
    c->t->queue_backs[c->queued] = back;
    return ops->tests_early ? test_depth(c->depth + sample, c->depth_test, false, depth, mask)
                            : mask;
}

/* `edges` and `centre` are the equations and the depth at the pixels' centres; `outside` counts by
 * its sign. The queue must have room. */
ALWAYS_INLINE void cover_cell(coverage *c, variant v, const owner *o, size_t cell,
                              const vi edges[3], vf centre, vi outside)
{
    tile *t = c->t;
    const size_t first_sample = v.samples > 1 ? FIRST_SAMPLE(cell, MAX_SAMPLES) : cell;
    if (v.tests == TESTS_ANY && c->ops->polygon_stipple)
        outside |= outside_stipple(c->ops->polygon_stipple, cell);
    vi all_samples = {0};
    UNROLLED for (int i = 0; i < v.samples; i++)
    {
        const size_t sample = first_sample + (size_t)i * BLOCK_PIXELS;
        vi out = outside;
        UNROLLED for (int e = 0; e < 3; e++) out |=
            v.samples > 1 ? edges[e] + o->sample_c[i][e] : edges[e];
        const vf depth = min_f(
            max_f(v.samples > 1 ? centre + o->sample_z[i] : centre, c->depth_low), c->depth_high);
        const vi mask = test_covered(c, v, o->back, sample, i, depth, ~(out >> 31));
        if (v.sink == SINK_IDS)
            store_i(t->ids + sample, select_i(mask, o->id, load_i(t->ids + sample)));
        all_samples |= v.samples > 1 ? sample_byte(i, mask) : mask;
    }
    if (v.sink != SINK_QUEUE) return;
    t->queue.cells[c->queued] = (uint16_t)cell;
    t->queue.owners[c->queued] = (uint32_t)o->id[0];
    t->queue.masks[c->queued] = all_samples;
    c->queued += any(v.samples > 1 ? all_samples != 0 : all_samples);
}

ALWAYS_INLINE void make_room(coverage *c, variant v, size_t cells)
{
    if (v.sink != SINK_QUEUE || LIKELY(c->queued + cells <= BATCH)) return;
    c->t->queue.count = c->queued;
    shade_batch(c->t, &c->t->queue);
    c->queued = 0;
}

ALWAYS_INLINE void cover_listed(coverage *c, variant v, const setup *s, const uint16_t *list,
                                size_t count, bool boxed)
{
    for (const uint16_t *entry = list; entry < list + count; entry++) {
        make_room(c, v, 1);
        const size_t lane = *entry >> LISTED_LANE_SHIFT,
                     cell = *entry & ((1U << LISTED_LANE_SHIFT) - 1);
        const owner o = owner_of(s, lane, v);
        const vi halves = cell_halves(c->t, cell);
        vi edges[3];
        UNROLLED for (int e = 0; e < 3; e++) edges[e] =
            dot_halves((vs)halves, (vs)splat_i(s->ab[e][lane])) + s->c[e][lane];
        const vf centre = has_depth(c, v) ? (s->z[lane] + cell_x(c->t, cell) * s->zx[lane]) +
                                                cell_y(c->t, cell) * s->zy[lane]
                                          : (vf){0};
        cover_cell(c, v, &o, cell, edges, centre, boxed ? outside_box(s, lane, halves) : (vi){0});
    }
}

/* Small primitives share one flat list of cells, so that no branch depends on their sizes. */
ALWAYS_INLINE void cover_small(coverage *c, variant v, const setup *s, const strip_ranges *ranges,
                               unsigned lanes, size_t strips)
{
    typedef uint16_t cell_list __attribute__((vector_size(2 * MOST_LISTED_ROWS)));
    const cell_list down_a_strip =
        (cell_list){0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15} * LANES;
    uint16_t list[LANES * MOST_LISTED_CELLS + MOST_LISTED_ROWS];
    size_t count = 0;
    FOR_EACH_BIT(lane, lanes) {
        const cell_list own = down_a_strip + (uint16_t)(lane << LISTED_LANE_SHIFT);
        for (size_t strip = 0; strip < strips; strip++) {
            const cell_list cells = own + (uint16_t)ranges->first[strip][lane];
            memcpy(list + count, &cells, sizeof cells);
            count += (uint32_t)ranges->count[strip][lane];
        }
    }
    if (v.tests == TESTS_ANY || v.samples > 1)
        cover_listed(c, v, s, list, count, c->boxed);
    else if (c->boxed)
        cover_listed(c, v, s, list, count, true);
    else
        cover_listed(c, v, s, list, count, false);
}

/* A large primitive steps its edges down each strip. */
ALWAYS_INLINE void cover_large(coverage *c, variant v, const setup *s, const strip_ranges *ranges,
                               size_t lane, size_t strips, bool boxed)
{
    const owner o = owner_of(s, lane, v);
    const vf zy = splat_f(s->zy[lane]);
    vi in_cell[3], steps[3];
    UNROLLED for (int e = 0; e < 3; e++)
    {
        in_cell[e] = (lane_index() & 3) * s->a[e][lane] + (lane_index() >> 2) * s->b[e][lane] +
                     s->c[e][lane];
        steps[e] = splat_i(s->b[e][lane] * CELL_HEIGHT);
    }
    for (size_t strip = 0; strip < strips; strip++) {
        const size_t first = (uint32_t)ranges->first[strip][lane],
                     count = (uint32_t)ranges->count[strip][lane];
        if (!count) continue;
        make_room(c, v, count);
        const int32_t x = (int32_t)(first / STRIP_PIXELS * 4),
                      y = (int32_t)(first % STRIP_PIXELS / 4);
        const vf column_z = s->z[lane] + cell_x(c->t, first) * s->zx[lane];
        const float *rows = c->t->pixel_y + first % STRIP_PIXELS;
        vi edges[3];
        UNROLLED for (int e = 0; e < 3; e++) edges[e] =
            in_cell[e] + (x * s->a[e][lane] + y * s->b[e][lane]);
        for (size_t i = 0; i < count * LANES; i += LANES) {
            cover_cell(c, v, &o, first + i, edges, column_z + (vf)load_i(rows + i) * zy,
                       boxed ? outside_box(s, lane, cell_halves(c->t, first + i)) : (vi){0});
            UNROLLED for (int e = 0; e < 3; e++) edges[e] = wrapping_add(edges[e], steps[e]);
        }
    }
}

ALWAYS_INLINE void cover_all(const coverage *given, const setup *s, variant v)
{
    coverage c = *given;
    const vs size = box_in_cells(s);
    const vi strips = (vi)size & 0xffff, rows = high_half((vi)size),
             cells = dot_halves((vs)strips, (vs)rows);
    const vi is_small = s->narrow & (strips <= MOST_LISTED_STRIPS) & (rows <= MOST_LISTED_ROWS) &
                        (cells <= MOST_LISTED_CELLS);
    /* The most strips of all primitives, and of the small ones. */
    const uint32_t most = reduce_max_halves((vs)(strips | shift_left(strips & is_small, 16)));
    strip_ranges ranges;
    if (any(cells > 4) && s->has_edges)
        find_strip_ranges(s, (int)(most & 0xffff), true, v.samples > 1, &ranges);
    else
        find_strip_ranges(s, (int)(most & 0xffff), false, false, &ranges);

    const unsigned small = mask_bits(is_small);
    for (unsigned left = mask_bits(s->live); left;) {
        const unsigned large = left & ~small, next_large = large & -large,
                       listed = left & (next_large - 1);
        left &= ~(listed | next_large);
        if (listed) cover_small(&c, v, s, &ranges, listed, most >> 16);
        if (!large) break;
        const size_t lane = (size_t)__builtin_ctz(large);
        if (v.tests == TESTS_ANY || v.samples > 1)
            cover_large(&c, v, s, &ranges, lane, (size_t)strips[lane], c.boxed);
        else if (c.boxed)
            cover_large(&c, v, s, &ranges, lane, (size_t)strips[lane], true);
        else
            cover_large(&c, v, s, &ranges, lane, (size_t)strips[lane], false);
    }
    if (v.sink == SINK_QUEUE) c.t->queue.count = c.queued;
}

#define VARIANT(name, ...)                                    \
    NEVER_INLINE void name(const coverage *c, const setup *s) \
    {                                                         \
        cover_all(c, s, (variant){__VA_ARGS__});              \
    }
VARIANT(cover_depth, SINK_NONE, TESTS_WRITE_DEPTH, 1)
VARIANT(cover_tests, SINK_NONE, TESTS_ANY, 1)
VARIANT(cover_ids_untested, SINK_IDS, TESTS_NONE, 1)
VARIANT(cover_ids, SINK_IDS, TESTS_WRITE_DEPTH, 1)
VARIANT(cover_ids_any, SINK_IDS, TESTS_ANY, 1)
VARIANT(cover_queue_untested, SINK_QUEUE, TESTS_NONE, 1)
VARIANT(cover_queue_reading, SINK_QUEUE, TESTS_READ_DEPTH, 1)
VARIANT(cover_queue, SINK_QUEUE, TESTS_WRITE_DEPTH, 1)
VARIANT(cover_queue_any, SINK_QUEUE, TESTS_ANY, 1)
VARIANT(cover_tests_4, SINK_NONE, TESTS_ANY, 4)
VARIANT(cover_ids_4, SINK_IDS, TESTS_WRITE_DEPTH, 4)
VARIANT(cover_ids_any_4, SINK_IDS, TESTS_ANY, 4)
VARIANT(cover_queue_4, SINK_QUEUE, TESTS_WRITE_DEPTH, 4)
VARIANT(cover_queue_any_4, SINK_QUEUE, TESTS_ANY, 4)

/* Edges end a triangle by themselves, and pixels past the target's edge are harmless unless
 * counted, or part of a larger image. */
static bool needs_box(const tile *t, const cdl_run *run)
{
    const cdl_box *limits = run_limits(run);
    const bool exact = run->shader->ops->counter || t->frame->is_cropped;
    return run->form >= FORM_LINE || limits->x0 > t->x || limits->y0 > t->y ||
           limits->x1 < t->x + (exact ? TILE_SIZE : t->width) ||
           limits->y1 < t->y + (exact ? TILE_SIZE : t->height);
}

void cover(tile *t, const cdl_run *run, const setup *s)
{
    static void (*const variants[2][SINKS][TEST_KINDS])(const coverage *, const setup *) = {
        {{cover_tests, cover_tests, cover_depth, cover_tests},
         {cover_ids_untested, cover_ids_any, cover_ids, cover_ids_any},
         {cover_queue_untested, cover_queue_reading, cover_queue, cover_queue_any}},
        {{cover_tests_4, cover_tests_4, cover_tests_4, cover_tests_4},
         {cover_ids_any_4, cover_ids_any_4, cover_ids_4, cover_ids_any_4},
         {cover_queue_any_4, cover_queue_any_4, cover_queue_4, cover_queue_any_4}}};
    const cdl_pixel_ops *ops = run->shader->ops;
    const coverage c = {
        .t = t,
        .ops = ops,
        .depth = ops->depth_tested ? t->depth : NULL,
        .boxed = needs_box(t, run),
        .depth_test = ops->depth_test,
        .depth_low = splat_f(run->raster->depth_low),
        .depth_high = splat_f(run->raster->depth_high),
        .queued = t->queue.count,
    };
    const sink to = ops->deferred                                 ? SINK_IDS
                    : ops->output != OUTPUT_NONE || ops->discards ? SINK_QUEUE
                                                                  : SINK_NONE;
    const bool unusual = ops->stenciled || ops->counter || ops->polygon_stipple ||
                         ops->keep_samples || ops->tests_late;
    const tests kind = unusual             ? TESTS_ANY
                       : ops->depth_write  ? TESTS_WRITE_DEPTH
                       : ops->depth_tested ? TESTS_READ_DEPTH
                                           : TESTS_NONE;
    variants[t->frame->samples > 1][to][kind](&c, s);
}
