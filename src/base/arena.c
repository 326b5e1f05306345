#include "base/arena.h"

#include "base/error.h"

#include <stdalign.h>
#include <stdlib.h>

enum { USUAL_SIZE = 4 << 20 };

struct cdl_arena_block {
    cdl_arena_block *next;
    size_t size;
    alignas(16) uint8_t bytes[];
};

void *cdl_arena_grow(cdl_arena *arena, size_t size)
{
    cdl_arena_block *block = arena->spare;
    if (block && size <= block->size) {
        arena->spare = block->next;
    } else {
        size_t block_size = max_size(size, USUAL_SIZE);
        block = aligned_alloc(alignof(cdl_arena_block), sizeof *block + block_size);
        if (!block) return cdl_out_of_memory(), NULL;
        block->size = block_size;
    }
    block->next = arena->used;
    arena->used = block;
    arena->taken += block->size;
    arena->next = block->bytes + size;
    arena->room = block->size - size;
    return block->bytes;
}

void cdl_arena_reset(cdl_arena *arena)
{
    cdl_arena_block *spare = arena->spare;
    for (cdl_arena_block *block = arena->used, *next = NULL; block; block = next) {
        next = block->next;
        if (block->size == USUAL_SIZE) {
            block->next = spare;
            spare = block;
        } else {
            free(block);
        }
    }
    *arena = (cdl_arena){.spare = spare};
}

void cdl_arena_free(cdl_arena *arena)
{
    cdl_arena_reset(arena);
    for (cdl_arena_block *block = arena->spare, *next = NULL; block; block = next) {
        next = block->next;
        free(block);
    }
    arena->spare = NULL;
}
