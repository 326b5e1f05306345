#include "gl/context.h"

const gl_module gl_texture_module = {0};
