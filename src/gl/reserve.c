#include "gl/types.h"

#include <stdlib.h>
#include <string.h>

bool gl_reserve(void *items, size_t *capacity, size_t needed, size_t item_size)
{
    if (needed <= *capacity) return true;
    size_t grown = needed > 2 * *capacity ? needed : 2 * *capacity;
    void *memory;
    memcpy(&memory, items, sizeof memory);
    memory = grown <= SIZE_MAX / item_size ? realloc(memory, grown * item_size) : NULL;
    if (!memory) return false;
    memcpy(items, &memory, sizeof memory);
    *capacity = grown;
    return true;
}
