/* Runs a job's draws through the geometry stages, a segment at a time. */
#include "geometry/binner.h"

static bool is_plain(const cdl_command *draw)
{
    return draw->shaders[SHADE_POLYGONS] && !draw->shaders[SHADE_LINES] &&
           !draw->shaders[SHADE_POINTS] && !draw->capture;
}

/* Even, so that no quad is cut in two. Without indices no vertex is shared, so fewer fill the
 * cache. */
static uint32_t segment_limit(const cdl_command *draw)
{
    size_t limit = draw->indices ? MAX_SEGMENT_PRIMITIVES : MAX_SEGMENT_PRIMITIVES / 8;
    size_t slots_each = (size_t)draw->program->layout.size * (draw->program->two_sided ? 6 : 3);
    return (uint32_t)min_size(limit, SEGMENT_SLOTS / slots_each) & ~1U;
}

static void emit_plain(geometry *g)
{
    binner *b = &g->bins;
    const cdl_run run = {g->draw->shaders[SHADE_POLYGONS], g->draw->raster, FORM_TRIANGLE};
    const uint32_t *corners = g->corners, count = g->survivor_count, back_start = g->back_start;
    for (uint32_t i = 0; i < count;) {
        const uint16_t index = use_run(b, run);
        place_waiting(b);
        for (; i < count && !(g->survivors[i] & SURVIVOR_CLIPPED); i++) {
            const uint32_t survivor = g->survivors[i];
            const uint32_t *own = corners + 3 * (size_t)(uint16_t)survivor;
            const uint16_t *slot_of = g->slot_of + (survivor >> 16) * (size_t)back_start;
            place(b, (cdl_binned){{slot_of[own[0]], slot_of[own[1]], slot_of[own[2]]}, index},
                  g->survivor_tiles[i]);
        }
        const uint32_t first_clipped = i;
        while (i < count && g->survivors[i] & SURVIVOR_CLIPPED) i++;
        emit_survivors(g, first_clipped, i);
    }
}

static void run_segment(geometry *g)
{
    assemble(g);
    transform_positions(g);
    cull_segment(g);
    if (!g->survivor_count) return;
    shade_survivors(g);
    if (g->plain)
        emit_plain(g);
    else
        emit_survivors(g, 0, g->survivor_count);
}

static void run_draw(geometry *g, const cdl_command *draw, uint32_t first, uint32_t count)
{
    g->draw = draw;
    g->plain = is_plain(draw);
    prepare_transform(g);
    if (draw->bounds && bounds_are_outside(g)) return;
    const uint32_t limit = segment_limit(draw), end = first + count;
    for (g->first = first; g->first < end; g->first += g->count) {
        g->count = (uint32_t)min_size(limit, end - g->first);
        run_segment(g);
    }
}

void run_job(cdl_job *job, cdl_bin_store *store, void *scratch)
{
    geometry *g = scratch;
    binner *b = &g->bins;
    b->job = job, b->store = store;
    b->runs[0] = (cdl_run){0}, b->run_count = 1;

    const cdl_command *draw = job->draw;
    for (uint32_t first = job->first, left = job->count;; first = 0, draw = draw->next) {
        uint32_t count = (uint32_t)min_size(left, draw->primitive_count - first);
        run_draw(g, draw, first, count);
        left -= count;
        if (!left) break;
    }
    empty_binner(b, 0);
}
