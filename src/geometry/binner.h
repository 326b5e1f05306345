/* Sorts primitives into the tiles that they touch. */
#ifndef CANDELA_GEOMETRY_BINNER_H
#define CANDELA_GEOMETRY_BINNER_H

#include "geometry/geometry.h"

/* Hands what has been placed to the job. Vertices and runs stay, for primitives yet to come. */
#define seal_bins PER_ISA(seal_bins)
void seal_bins(binner *b);
/* Takes room for vertices. Without it, a binner cannot be used; the store is then marked as failed.
 */
#define open_binner PER_ISA(open_binner)
bool open_binner(binner *b);
/* Seals all that has been submitted, and gives back the room that its vertices did not need. */
#define close_binner PER_ISA(close_binner)
void close_binner(binner *b);
/* Closes the binner and opens it again with its first `slots_kept` slots. */
#define renew_binner PER_ISA(renew_binner)
bool renew_binner(binner *b, uint32_t slots_kept);
#define place_waiting PER_ISA(place_waiting)
void place_waiting(binner *b);
#define place_in_tiles PER_ISA(place_in_tiles)
void place_in_tiles(binner *b, cdl_binned primitive, uint32_t span);
#define start_run PER_ISA(start_run)
void start_run(binner *b, cdl_run run);

/* The bytes first column, first row, last column, last row. */
ALWAYS_INLINE vi tile_spans(boxes box)
{
    vi first = box.x0 >> TILE_SHIFT | shift_left(box.y0 >> TILE_SHIFT, 8);
    vi last = (box.x1 - 1) >> TILE_SHIFT | shift_left((box.y1 - 1) >> TILE_SHIFT, 8);
    return first | shift_left(last, 16);
}

/* Makes `run` the last one, and gives its index. */
ALWAYS_INLINE uint16_t use_run(binner *b, cdl_run run)
{
    const cdl_run *last = &b->runs[b->run_count - 1];
    if (last->shader != run.shader || last->raster != run.raster || last->form != run.form)
        start_run(b, run);
    return (uint16_t)(b->run_count - 1);
}

/* A tile is named by its column and row, a byte each. */
ALWAYS_INLINE void place_in_tile(binner *b, cdl_binned primitive, uint16_t tile)
{
    uint32_t index = b->placement_count++;
    b->placed[index] = primitive;
    b->placed_tile[1 + index] = tile;
    if (UNLIKELY(index + 1 == MAX_PLACEMENTS)) seal_bins(b);
}

ALWAYS_INLINE void place(binner *b, cdl_binned primitive, uint32_t span)
{
    if (LIKELY(span >> 16 == (span & 0xffff)))
        place_in_tile(b, primitive, (uint16_t)span);
    else
        place_in_tiles(b, primitive, span);
}

/* For a primitive whose box is not yet known. */
ALWAYS_INLINE void submit(binner *b, cdl_run run, uint32_t first, uint32_t second, uint32_t third)
{
    uint16_t index = use_run(b, run);
    b->waiting[b->waiting_count++] =
        (cdl_binned){{(uint16_t)first, (uint16_t)second, (uint16_t)third}, index};
    if (b->waiting_count == MAX_WAITING) place_waiting(b);
}

/* Adds a copy of a vertex. */
ALWAYS_INLINE uint32_t copy_vertex(binner *b, uint32_t vertex, uint32_t size)
{
    uint32_t copy = b->slot_count;
    for (uint32_t i = 0; i < size; i++) b->slots[copy + i] = b->slots[vertex + i];
    b->slot_count += size;
    return copy;
}

#endif
