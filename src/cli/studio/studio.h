/* Photographs a model: frames it, lights it and draws it on the core. */
#ifndef CANDELA_CLI_STUDIO_STUDIO_H
#define CANDELA_CLI_STUDIO_STUDIO_H

#include "assets/model.h"

/* A model whose meshes and images are in the core, ready for any number of pictures. */
typedef struct studio studio;

typedef struct {
    float yaw;   /* degrees from the model's front (+z) towards +x */
    float pitch; /* degrees above the horizon */
    float background[3];
} studio_view;

/* The model and the device must outlive the studio. Null if memory runs out. */
studio *studio_create(cdl_device *device, const asset_model *model);
void studio_destroy(studio *self);

/* A three-quarter view, or for a flat model one that faces it more. */
studio_view studio_default_view(const asset_model *model);

/* Fills an image whose pixels are allocated. False if memory runs out. */
bool studio_photograph(const studio *self, const studio_view *view, const asset_image *picture);

#endif
