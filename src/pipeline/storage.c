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
        /* The shared tile is one value throughout, so only a piece of it need enter the cache. */
        enum { PIECE = 2048 };
        for (size_t done = 0; done < tiles->tile_bytes; done += PIECE)
            memcpy(own + done, tiles->data, PIECE);
        tiles->slots[tile] = (uint32_t)tile + 1;
    }
    return own;
}
