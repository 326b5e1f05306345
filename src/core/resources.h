/* What stands behind the handles of buffers, textures, targets and queries. */
#ifndef CANDELA_CORE_RESOURCES_H
#define CANDELA_CORE_RESOURCES_H

#include "core/image.h"

struct cdl_buffer {
    cdl_references references;
    cdl_memory *memory;
};

struct cdl_texture {
    cdl_references references;
    uint64_t serial; /* unlike an address, never used again */
    cdl_texture_kind kind;
    int faces, levels;
    bool srgb, border;
    cdl_image *images[];
};

struct cdl_target {
    cdl_references references;
    cdl_target_desc desc;
};

/* Its count is a block of its own, so that a pass can hold it like any other memory. */
struct cdl_query {
    cdl_references references;
    cdl_memory *count;
};

#endif
