/* The -s and -o options of a Wavefront material's maps, which Assimp skips. */
#ifndef CANDELA_ASSETS_MODEL_MTL_OPTIONS_H
#define CANDELA_ASSETS_MODEL_MTL_OPTIONS_H

#include "assets/file.h"
#include "assets/mesh.h"

#include <assimp/material.h>

typedef struct {
    void *tree;      /* of the maps that have such options */
    bool incomplete; /* memory ran out */
} mtl_options;

void mtl_options_read(mtl_options *options, asset_bytes library);
/* Leaves `transform` as it is if the map has none. */
void mtl_options_find(const mtl_options *options, const char *material, asset_map_kind kind,
                      struct aiUVTransform *transform);
void mtl_options_free(mtl_options *options);

#endif
