/* What OpenGL ES 1.1 adds to OpenGL, and what it leaves out. */
#include "fixture.h"

#include "gl/types.h"

enum { ONE = 65536 };

static gl_drawable drawable;

int open_context(void **state)
{
    drawable = (gl_drawable){.visual = {.alpha = true, .depth_bits = 24}};
    assert_true(gl_drawable_resize(&drawable, SIZE, SIZE, NULL, NULL));
    *state = gl_context_create(GL_API_ES, NULL);
    gl_make_current(*state, &drawable, &drawable);
    glMatrixMode(GL_PROJECTION);
    glOrthox(0, SIZE * ONE, 0, SIZE * ONE, -ONE, ONE);
    glMatrixMode(GL_MODELVIEW);
    glEnableClientState(GL_VERTEX_ARRAY);
    return 0;
}

int close_context(void **state)
{
    GLenum error = glGetError();
    gl_context_destroy(*state);
    gl_drawable_release(&drawable);
    return error != GL_NO_ERROR;
}

TEST(strings)
{
    assert_memory_equal(glGetString(GL_VERSION), "OpenGL ES-CM 1.1", 16);
    const char *extensions = (const char *)glGetString(GL_EXTENSIONS);
    assert_non_null(strstr(extensions, "GL_OES_fixed_point "));
    assert_null(strstr(extensions, "GL_ARB_"));
}

TEST(fixed_point_numbers_are_scaled_but_enumerants_are_not)
{
    GLfixed values[16];
    glFogx(GL_FOG_MODE, GL_EXP2), glFogx(GL_FOG_DENSITY, ONE / 4);
    assert_state(GL_FOG_DENSITY, 0.25f);
    glGetFixedv(GL_FOG_MODE, values);
    assert_int_equal(values[0], GL_EXP2);
    glGetFixedv(GL_VIEWPORT, values);
    assert_int_equal(values[2], SIZE * ONE);

    glTranslatex(ONE, 0, 0), glRotatex(90 * ONE, 0, 0, ONE);
    glLightxv(GL_LIGHT1, GL_POSITION, (GLfixed[]){2 * ONE, 0, 0, ONE});
    glGetLightxv(GL_LIGHT1, GL_POSITION, values);
    assert_memory_equal(values, ((GLfixed[]){ONE, 2 * ONE, 0, ONE}), 4 * sizeof *values);
    glClipPlanex(GL_CLIP_PLANE0, (GLfixed[]){ONE, 0, 0, 0});
    glGetClipPlanex(GL_CLIP_PLANE0, values);
    assert_memory_equal(values, ((GLfixed[]){0, ONE, 0, 0}), 4 * sizeof *values);
}

TEST(matrices_can_be_read_without_floats)
{
    const float third = 1 / 3.0f;
    glScalef(third, 1e20f, __builtin_inff());
    GLint bits[16], exponents[16];
    glGetIntegerv(GL_MODELVIEW_MATRIX_FLOAT_AS_INT_BITS_OES, bits);
    assert_memory_equal(bits, &third, sizeof third);

    GLfixed mantissas[16];
    GLbitfield invalid = glQueryMatrixxOES(mantissas, exponents);
    assert_int_equal(invalid & 0x4ff, 0x400);
    assert_floats(FLOATS(__builtin_ldexpf(mantissas[5], exponents[5] - 16)), 1e20f);
}

TEST(arrays_of_bytes_and_fixed_point)
{
    glColor4x(0, ONE, 0, ONE);
    glVertexPointer(2, GL_BYTE, 0, (GLbyte[]){-4, 0, 4, 0, 4, 4, -4, 4});
    glDrawArrays(GL_TRIANGLE_FAN, 0, 4);
    assert_int_equal(count_pixels(GREEN), 16);

    glVertexPointer(2, GL_FIXED, 0, (GLfixed[]){10 * ONE, 10 * ONE, 20 * ONE, 20 * ONE});
    glEnableClientState(GL_POINT_SIZE_ARRAY_OES);
    glPointSizePointerOES(GL_FIXED, 0, (GLfixed[]){2 * ONE, 6 * ONE});
    glDrawArrays(GL_POINTS, 0, 2);
    assert_int_equal(count_pixels(GREEN), 16 + 4 + 36);
}

TEST(coordinates_are_generated_three_at_a_time)
{
    GLint mode = 0;
    glGetTexGenivOES(GL_TEXTURE_GEN_STR_OES, GL_TEXTURE_GEN_MODE, &mode);
    assert_int_equal(mode, GL_REFLECTION_MAP);
    glEnable(GL_TEXTURE_GEN_STR_OES);
    assert_true(glIsEnabled(GL_TEXTURE_GEN_STR_OES));
    assert_gl_error(glTexGeniOES(GL_TEXTURE_GEN_STR_OES, GL_TEXTURE_GEN_MODE, GL_EYE_LINEAR),
                    GL_INVALID_ENUM);
}

TEST(desktop_enumerants_are_refused)
{
    assert_gl_error(glDrawArrays(GL_QUADS, 0, 0), GL_INVALID_ENUM);
    assert_gl_error(glEnable(GL_LINE_STIPPLE), GL_INVALID_ENUM);
    assert_gl_error(glEnableClientState(GL_EDGE_FLAG_ARRAY), GL_INVALID_ENUM);
    assert_gl_error(glMaterialf(GL_FRONT, GL_SHININESS, 1), GL_INVALID_ENUM);
    assert_gl_error(glLightx(GL_LIGHT0, GL_POSITION, ONE), GL_INVALID_ENUM);
    assert_gl_error(glVertexPointer(2, GL_DOUBLE, 0, NULL), GL_INVALID_ENUM);
    assert_gl_error(glColorPointer(3, GL_FLOAT, 0, NULL), GL_INVALID_VALUE);
    assert_gl_error(glBlendFunc(GL_CONSTANT_COLOR, GL_ONE), GL_INVALID_ENUM);
    assert_gl_error(get_integer(GL_LIST_BASE), GL_INVALID_ENUM);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        IN_CONTEXT(strings),
        IN_CONTEXT(fixed_point_numbers_are_scaled_but_enumerants_are_not),
        IN_CONTEXT(matrices_can_be_read_without_floats),
        IN_CONTEXT(arrays_of_bytes_and_fixed_point),
        IN_CONTEXT(coordinates_are_generated_three_at_a_time),
        IN_CONTEXT(desktop_enumerants_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
