/* The studio's lights, and the core's state for each material under them. */
#ifndef CANDELA_CLI_STUDIO_LOOK_H
#define CANDELA_CLI_STUDIO_LOOK_H

#include "assets/model.h"

/* Units beyond the materials' own maps. */
enum { LOOK_UNIT_SURROUNDINGS = ASSET_MAP_COUNT };

typedef struct {
    cdl_texture *maps[ASSET_MAP_COUNT]; /* null for those that the mesh cannot use */
    cdl_texture *surroundings;          /* from look_create_surroundings */
} look_textures;

void look_set_lights(cdl_device *device);

/* What polished metal mirrors. Null if memory runs out. */
cdl_texture *look_create_surroundings(cdl_device *device);

/* Sets the lighting, texturing, alpha test, blending and depth test for one mesh. */
void look_set_surface(cdl_device *device, const asset_mesh *mesh, const asset_material *material,
                      const look_textures *textures, bool lit);

#endif
