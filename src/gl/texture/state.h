/* The texture module's part of a context. */
#ifndef CANDELA_GL_TEXTURE_STATE_H
#define CANDELA_GL_TEXTURE_STATE_H

#include "gl/names.h"

typedef struct {
    bool unused;
} gl_texture_state;

#endif
