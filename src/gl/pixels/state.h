/* The pixel module's part of a context. */
#ifndef CANDELA_GL_PIXELS_STATE_H
#define CANDELA_GL_PIXELS_STATE_H

#include "gl/names.h"

typedef struct {
    bool unused;
} gl_pixel_state;

#endif
