/* Places the camera so that a model fills the picture. */
#ifndef CANDELA_CLI_STUDIO_CAMERA_H
#define CANDELA_CLI_STUDIO_CAMERA_H

#include "cli/studio/studio.h"

typedef struct {
    mat4 view, projection;
    float nearest, farthest; /* the model's distances along the line of sight */
} studio_camera;

/* `aspect` is the picture's width over its height. */
studio_camera studio_frame(const asset_model *model, const studio_view *view, float aspect);

#endif
