#include "fixture.h"

int open_context(void **state)
{
    static GLubyte pixels[SIZE][SIZE][4];
    *state = OSMesaCreateContextExt(OSMESA_RGBA, 24, 8, 0, NULL);
    assert_true(OSMesaMakeCurrent(*state, pixels, GL_UNSIGNED_BYTE, SIZE, SIZE));
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT | GL_STENCIL_BUFFER_BIT);
    glMatrixMode(GL_PROJECTION);
    glOrtho(0, SIZE, 0, SIZE, -1, 1);
    glMatrixMode(GL_MODELVIEW);
    return 0;
}

/* A test fails if it leaves an error behind. */
int close_context(void **state)
{
    GLenum error = glGetError();
    OSMesaDestroyContext(*state);
    return error != GL_NO_ERROR;
}
