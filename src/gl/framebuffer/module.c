#include "gl/context.h"

const gl_module gl_framebuffer_module = {0};
