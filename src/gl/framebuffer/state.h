/* The framebuffer module's part of a context. */
#ifndef CANDELA_GL_FRAMEBUFFER_STATE_H
#define CANDELA_GL_FRAMEBUFFER_STATE_H

#include "gl/names.h"

typedef struct {
    bool unused;
} gl_framebuffer_state;

#endif
