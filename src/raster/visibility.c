/* Shades the opaque primitives that are still visible, by the ids that they left. */
#include "raster/depth_stencil.h"

enum { ID_OWNER_BITS = (1 << ID_LAYER_SHIFT) - 1 };

ALWAYS_INLINE layer *layer_of(tile *t, uint32_t id)
{
    return &t->layers[(id >> ID_LAYER_SHIFT) - 1];
}

ALWAYS_INLINE void add_whole_block(tile *t, uint32_t id, uint32_t first_cell)
{
    fragments *f = &layer_of(t, id)->whole;
    const uint32_t count = f->count;
    UNROLLED for (uint32_t k = 0; k < BLOCK_CELLS; k++)
    {
        f->cells[count + k] = (uint16_t)(first_cell + k * CELL_COLUMNS);
        f->owners[1 + count + k] = id & ID_OWNER_BITS;
        f->masks[count + k] = splat_i(-1);
    }
    f->count = count + BLOCK_CELLS;
    if (f->count == BATCH) shade_batch(t, f);
}

/* Lanes that are not drawn borrow another's primitive, so that every lane has one to read. */
ALWAYS_INLINE void add_mixed_cell(tile *t, uint32_t cell, vi ids, vi mask)
{
    for (unsigned left = mask_bits(ids != 0); left;) {
        const int32_t id = ids[__builtin_ctz(left)];
        const vi same_layer = (vu)(ids ^ id) >> ID_LAYER_SHIFT == 0;
        fragments *f = &layer_of(t, (uint32_t)id)->mixed;
        const uint32_t count = f->count++;
        f->cells[count] = (uint16_t)cell;
        f->masks[count] = mask & same_layer;
        f->lane_owners[count] = select_i(same_layer, ids, splat_i(id)) & ID_OWNER_BITS;
        left &= ~mask_bits(same_layer);
        if (count + 1 == BATCH) shade_batch(t, f);
    }
}

/* A pixel is shaded once for each primitive that shows in it. */
ALWAYS_INLINE void add_multisampled_cell(tile *t, uint32_t cell, const uint32_t *ids)
{
    vi samples[MAX_SAMPLES];
    UNROLLED for (size_t i = 0; i < MAX_SAMPLES; i++) samples[i] = load_i(ids + i * BLOCK_PIXELS);
    for (;;) {
        const vi chosen = max_i(max_i(samples[0], samples[1]), max_i(samples[2], samples[3]));
        if (!any(chosen != 0)) return;
        vi mask = {0};
        UNROLLED for (int i = 0; i < MAX_SAMPLES; i++)
        {
            const vi same = samples[i] == chosen;
            mask |= sample_byte(i, same);
            samples[i] &= ~same;
        }
        add_mixed_cell(t, cell, chosen, mask);
    }
}

ALWAYS_INLINE void add_blocks(tile *t, uint32_t samples)
{
    const uint32_t last = reduce_max_halves(t->dirty),
                   negated = reduce_max_halves(t->dirty_negated);
    if ((int16_t)last < 0) return;
    const uint32_t first_column = (uint32_t) - (int16_t)negated / 4,
                   first_row = (uint32_t) - (int16_t)(negated >> 16) / 4;
    for (uint32_t row = first_row; row <= (last >> 16) / 4; row++)
        for (uint32_t column = first_column; column <= (last & 0xffff) / 4; column++) {
            uint32_t *ids = t->ids + (size_t)(row * CELL_COLUMNS + column) * BLOCK_PIXELS * samples;
            const uint32_t id = ids[0], first_cell = row * BLOCK_CELLS * CELL_COLUMNS + column;
            vi differences = {0};
            UNROLLED for (size_t k = 0; k < (size_t)BLOCK_CELLS * samples; k++) differences |=
                load_i(ids + k * LANES) ^ (int32_t)id;
            if (all(differences == 0)) {
                if (!id) continue;
                add_whole_block(t, id, first_cell);
            } else {
                for (size_t k = 0; k < BLOCK_CELLS; k++) {
                    const uint32_t cell = first_cell + (uint32_t)k * CELL_COLUMNS;
                    if (samples > 1)
                        add_multisampled_cell(t, cell, ids + k * LANES);
                    else
                        add_mixed_cell(t, cell, load_i(ids + k * LANES), splat_i(-1));
                }
            }
            UNROLLED for (size_t k = 0; k < (size_t)BLOCK_CELLS * samples; k++)
                store_i(ids + k * LANES, (vi){0});
        }
}

void shade_visible(tile *t)
{
    for (uint32_t i = 0; i < t->layer_count; i++) {
        layer *l = &t->layers[i];
        l->whole.shader = l->mixed.shader = t->layer_shaders[i];
        l->mixed.mixed = true;
    }
    if (t->frame->samples > 1)
        add_blocks(t, MAX_SAMPLES);
    else
        add_blocks(t, 1);
    for (uint32_t i = 0; i < t->layer_count; i++) {
        layer *l = &t->layers[i];
        if (l->whole.count) shade_batch(t, &l->whole);
        if (l->mixed.count) shade_batch(t, &l->mixed);
    }
    t->layer_count = 0;
}
