#include "gl/context.h"

const gl_module gl_pixel_module = {0};
