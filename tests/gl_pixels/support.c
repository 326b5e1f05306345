#include "support.h"

gl_api test_api;
gl_drawable drawable;

int open_context(void **state)
{
    const gl_visual visual = {true, true, .depth_bits = 24, .stencil_bits = 8, .accum_bits = 16};
    drawable = (gl_drawable){.visual = visual};
    *state = gl_context_create(test_api, NULL);
    if (!*state || !gl_drawable_resize(&drawable, SIZE, SIZE, NULL, NULL)) return 1;
    gl_make_current(*state, &drawable, &drawable);
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT | GL_STENCIL_BUFFER_BIT);
    glOrthof(0, SIZE, 0, SIZE, -1, 1);
    glPixelStorei(GL_UNPACK_ALIGNMENT, 1);
    glPixelStorei(GL_PACK_ALIGNMENT, 1);
    return 0;
}

int close_context(void **state)
{
    bool clean = glGetError() == GL_NO_ERROR;
    gl_context_destroy(*state);
    gl_drawable_release(&drawable);
    return !clean;
}

void clear_to(uint32_t color)
{
    glClearColor((color >> 16) / 255.0F, (color >> 8 & 255) / 255.0F, (color & 255) / 255.0F, 1);
    glClear(GL_COLOR_BUFFER_BIT);
}

void draw_square(void)
{
    glEnableClientState(GL_VERTEX_ARRAY);
    glEnableClientState(GL_TEXTURE_COORD_ARRAY);
    static const GLshort corners[] = {0, 0, SIZE, 0, 0, SIZE, SIZE, SIZE};
    static const GLshort places[] = {0, 0, 1, 0, 0, 1, 1, 1};
    glVertexPointer(2, GL_SHORT, 0, corners);
    glTexCoordPointer(2, GL_SHORT, 0, places);
    glDrawArrays(GL_TRIANGLE_STRIP, 0, 4);
}

void filter_nearest(GLenum target)
{
    glTexParameteri(target, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
    glTexParameteri(target, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
}

void solid_level(GLint level, GLsizei side, uint32_t color)
{
    GLubyte texels[SIZE * SIZE][3];
    for (int i = 0; i < side * side; i++)
        memcpy(texels[i], BYTES(color >> 16, color >> 8, color), 3);
    glTexImage2D(GL_TEXTURE_2D, level, GL_RGB, side, side, 0, GL_RGB, GL_UNSIGNED_BYTE, texels);
}

GLint level_parameter(GLenum target, GLint level, GLenum pname)
{
    GLint value = -1;
    glGetTexLevelParameteriv(target, level, pname, &value);
    return value;
}
