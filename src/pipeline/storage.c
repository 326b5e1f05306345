#include "pipeline/storage.h"

#include <string.h>

void cdl_tiles_clear(const cdl_tiles *tiles, uint32_t word)
{
    uint32_t *shared = (uint32_t *)tiles->data;
    if (shared[0] != word)
        for (size_t i = 0; i < tiles->tile_bytes / sizeof word; i++) shared[i] = word;
    memset(tiles->slots, 0, (size_t)tiles->count * sizeof *tiles->slots);
}

void *cdl_tiles_own(const cdl_tiles *tiles, int tile)
{
    uint8_t *own = tiles->data + (size_t)(tile + 1) * tiles->tile_bytes;
    if (!tiles->slots[tile]) {
        const i4 value = *(const i4 *)tiles->data;
        for (i4 *line = (i4 *)own, *end = (i4 *)(own + tiles->tile_bytes); line < end; line += 4)
            line[0] = line[1] = line[2] = line[3] = value;
        tiles->slots[tile] = (uint32_t)tile + 1;
    }
    return own;
}
