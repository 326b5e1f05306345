/* A double-buffered drawable with every kind of buffer, in which object coordinates are pixels. */
#ifndef CANDELA_TESTS_GL_PIXELS_SUPPORT_H
#define CANDELA_TESTS_GL_PIXELS_SUPPORT_H

#include "gl/fixture.h"

#include "gl/types.h"

#define BYTES(...) ((const GLubyte[]){__VA_ARGS__})
#define assert_bytes(actual, ...) \
    assert_memory_equal(actual, BYTES(__VA_ARGS__), sizeof BYTES(__VA_ARGS__))

/* What open_context makes; desktop OpenGL at first. */
extern gl_api test_api;
extern gl_drawable drawable;

void clear_to(uint32_t color);
/* Covers the window, with texture coordinates from 0 to 1. */
void draw_square(void);
/* Gives the bound 2D texture a level of one colour, 0xRRGGBB. */
void solid_level(GLint level, GLsizei side, uint32_t color);
void filter_nearest(GLenum target);
GLint level_parameter(GLenum target, GLint level, GLenum pname);

#endif
