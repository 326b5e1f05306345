/* Shades the opaque primitives that are still visible, by the ids that they left.
 *
 * Blocks that one primitive fills are chained by primitive, so that each is shaded in one span. The
 * rest go cell by cell, with a primitive for each pixel. */
#include "raster/depth_stencil.h"

enum { ID_OWNER_BITS = (1 << ID_LAYER_SHIFT) - 1 };

ALWAYS_INLINE layer *layer_of(tile *t, uint32_t id)
{
    return &t->layers[(id >> ID_LAYER_SHIFT) - 1];
}
ALWAYS_INLINE uint16_t *last_block_of(tile *t, uint32_t id)
{
    return &t->blocks.last[(id & ID_OWNER_BITS) / sizeof(primitive)];
}
ALWAYS_INLINE uint32_t *block_ids(tile *t, size_t block, size_t samples)
{
    return t->ids + block * BLOCK_PIXELS * samples;
}

ALWAYS_INLINE void erase_block(uint32_t *ids, size_t samples)
{
    UNROLLED for (size_t k = 0; k < BLOCK_CELLS * samples; k++) store_i(ids + k * LANES, (vi){0});
}

ALWAYS_INLINE void classify_blocks(tile *t, size_t samples, sorted_blocks *out)
{
    const uint32_t last = reduce_max_halves(t->dirty),
                   negated = reduce_max_halves(t->dirty_negated);
    size_t whole = 0, mixed = 0;
    const size_t first_strip = (size_t) - (int16_t)negated / 4, last_strip = (last & 0xffff) / 4;
    /* By rows, as textures lie in memory, and as levels of detail lie on a floor. */
    for (size_t row = (size_t) - (int16_t)(negated >> 16) / 4;
         (int16_t)last >= 0 && row <= (last >> 16) / 4; row++)
        for (size_t block = first_strip * STRIPS + row; block <= last_strip * STRIPS + row;
             block += STRIPS) {
            const uint32_t *ids = block_ids(t, block, samples);
            vi same = splat_i(-1);
            UNROLLED for (size_t k = 0; k < BLOCK_CELLS * samples; k++) same &=
                load_i(ids + k * LANES) == (int32_t)ids[0];
            const bool uniform = all(same);
            out->whole[whole] = out->mixed[mixed] = (uint16_t)block;
            whole += uniform & (ids[0] != 0), mixed += !uniform;
        }
    out->whole_count = whole, out->mixed_count = mixed;
}

ALWAYS_INLINE void add_whole_blocks(tile *t, size_t samples, sorted_blocks *blocks)
{
    size_t owners = 0;
    for (size_t i = 0, count = blocks->whole_count; i < count; i++) {
        const size_t block = blocks->whole[i];
        uint32_t *ids = block_ids(t, block, samples);
        uint16_t *last = last_block_of(t, ids[0]);
        blocks->owners[owners] = ids[0];
        owners += !*last;
        blocks->earlier[block + 1] = *last;
        *last = (uint16_t)(block + 1);
        erase_block(ids, samples);
    }
    for (size_t i = 0; i < owners; i++) {
        const uint32_t id = blocks->owners[i];
        fragments *f = &layer_of(t, id)->whole;
        size_t count = f->count;
        for (size_t link = *last_block_of(t, id); link; link = blocks->earlier[link]) {
            UNROLLED for (size_t k = 0; k < BLOCK_CELLS; k++) f->cells[count + k] =
                (uint16_t)((link - 1) * BLOCK_PIXELS + k * LANES);
            count += BLOCK_CELLS;
            if (LIKELY(count < BATCH)) continue;
            end_span(f, id & ID_OWNER_BITS, count);
            shade_batch(t, f);
            count = 0;
        }
        end_span(f, id & ID_OWNER_BITS, count);
        *last_block_of(t, id) = 0;
    }
}

/* Lanes that are not drawn take the tile's first record. It may be of another shader, or cut short,
 * but any bytes are safe to shade. */
ALWAYS_INLINE void add_to_layer(tile *t, fragments *f, size_t cell, vi ids, vi own, vi mask)
{
    const size_t count = f->count;
    f->cells[count] = (uint16_t)cell;
    f->masks[count] = mask & own;
    f->lane_owners[count] = ids & own & ID_OWNER_BITS;
    f->count = count + any(own);
    if (UNLIKELY(f->count == BATCH)) shade_batch(t, f);
}

ALWAYS_INLINE void add_mixed_cell(tile *t, size_t cell, vi ids, vi mask)
{
    if (t->layer_count == 1) {
        add_to_layer(t, &t->layers[0].mixed, cell, ids, ids > 0, mask);
        return;
    }
    for (unsigned left = mask_bits(ids > 0); left;) {
        const int32_t id = ids[__builtin_ctz(left)];
        const vi same_layer = (vu)(ids ^ id) >> ID_LAYER_SHIFT == 0;
        left &= ~mask_bits(same_layer);
        add_to_layer(t, &layer_of(t, (uint32_t)id)->mixed, cell, ids, same_layer, mask);
    }
}

/* A pixel is shaded once for each primitive that shows in it. */
ALWAYS_INLINE void add_multisampled_cell(tile *t, size_t cell, const uint32_t *ids)
{
    vi samples[MAX_SAMPLES];
    UNROLLED for (size_t i = 0; i < MAX_SAMPLES; i++) samples[i] = load_i(ids + i * BLOCK_PIXELS);
    for (;;) {
        const vi chosen = max_i(max_i(samples[0], samples[1]), max_i(samples[2], samples[3]));
        if (!any(chosen > 0)) return;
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

ALWAYS_INLINE void add_blocks(tile *t, size_t samples)
{
    sorted_blocks *blocks = &t->blocks;
    classify_blocks(t, samples, blocks);
    add_whole_blocks(t, samples, blocks);
    for (size_t i = 0; i < blocks->mixed_count; i++) {
        const size_t block = blocks->mixed[i];
        uint32_t *ids = block_ids(t, block, samples);
        UNROLLED for (size_t k = 0; k < BLOCK_PIXELS; k += LANES)
        {
            if (samples > 1)
                add_multisampled_cell(t, block * BLOCK_PIXELS + k, ids + k);
            else
                add_mixed_cell(t, block * BLOCK_PIXELS + k, load_i(ids + k), splat_i(-1));
        }
        erase_block(ids, samples);
    }
}

void shade_visible(tile *t)
{
    for (uint32_t i = 0; i < t->layer_count; i++) {
        layer *l = &t->layers[i];
        l->whole.shader = l->mixed.shader = t->layer_shaders[i];
        if (!l->whole.whole) memset(l->whole.masks, -1, sizeof l->whole.masks);
        l->whole.whole = l->mixed.mixed = true;
        l->mixed.shaded_smoothly = t->smooth_layers >> (i + 1) & 1;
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
    t->layer_count = 0, t->smooth_layers = 0;
}
