/* Sorts a model's translucent triangles, of all its meshes together, from back to front. */
#ifndef CANDELA_CLI_STUDIO_DEPTH_ORDER_H
#define CANDELA_CLI_STUDIO_DEPTH_ORDER_H

#include "assets/model.h"

typedef struct {
    uint32_t *instances;    /* of each triangle */
    uint32_t (*corners)[3]; /* likewise */
    size_t count;
} depth_order;

/* `view` leads from model space to eye space. False if memory runs out. */
bool depth_order_create(depth_order *order, const asset_model *model, mat4 view);
void depth_order_free(depth_order *order);

#endif
