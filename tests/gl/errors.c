/* The errors that OpenGL 1.5 names. */
#include "fixture.h"

#define BAD_ENUM(call) assert_gl_error(call, GL_INVALID_ENUM)
#define BAD_VALUE(call) assert_gl_error(call, GL_INVALID_VALUE)
#define BAD_OPERATION(call) assert_gl_error(call, GL_INVALID_OPERATION)

static float floats[16];

TEST(bad_enumerants)
{
    BAD_ENUM(glEnable(GL_DEPTH_FUNC));
    BAD_ENUM(glEnable(GL_LIGHT0 + 8));
    BAD_ENUM(glIsEnabled(0));
    BAD_ENUM(glGetFloatv(GL_AMBIENT, floats));
    BAD_ENUM(glGetString(GL_FOG));
    BAD_ENUM(glHint(GL_FOG_HINT, GL_FOG));
    BAD_ENUM(glBegin(0x99));
    BAD_ENUM(glMatrixMode(GL_FOG));
    BAD_ENUM(glLightf(GL_LIGHT0, GL_SHININESS, 1));
    BAD_ENUM(glLightModeli(GL_LIGHT_MODEL_COLOR_CONTROL, GL_FOG));
    BAD_ENUM(glMaterialfv(GL_LEFT, GL_DIFFUSE, floats));
    BAD_ENUM(glGetMaterialfv(GL_FRONT_AND_BACK, GL_DIFFUSE, floats));
    BAD_ENUM(glGetMaterialfv(GL_FRONT, GL_AMBIENT_AND_DIFFUSE, floats));
    BAD_ENUM(glColorMaterial(GL_FRONT, GL_SHININESS));
    BAD_ENUM(glTexGeni(GL_R, GL_TEXTURE_GEN_MODE, GL_SPHERE_MAP));
    BAD_ENUM(glTexGeni(GL_Q, GL_TEXTURE_GEN_MODE, GL_NORMAL_MAP));
    BAD_ENUM(glBlendEquation(GL_ADD));
    BAD_ENUM(glStencilOp(GL_KEEP, GL_KEEP, GL_ONE));
    BAD_ENUM(glDepthFunc(GL_ALWAYS + 1));
    BAD_ENUM(glPolygonMode(GL_FRONT, GL_LINES));
    BAD_ENUM(glClipControl(GL_LOWER_LEFT, GL_LOWER_LEFT));
    BAD_ENUM(glVertexPointer(3, GL_UNSIGNED_BYTE, 0, floats));
    BAD_ENUM(glEnableClientState(GL_FOG));
    BAD_ENUM(glDrawElements(GL_POINTS, 1, GL_FLOAT, floats));
    BAD_ENUM(glCallLists(1, GL_DOUBLE, floats));
    BAD_ENUM(glEvalMesh1(GL_FILL, 0, 1));
    BAD_ENUM(glFeedbackBuffer(16, GL_FOG, floats));
}

TEST(scalar_calls_fill_up_vectors_as_on_mesa)
{
    glLightModelf(GL_LIGHT_MODEL_AMBIENT, 0.5f);
    assert_state(GL_LIGHT_MODEL_AMBIENT, 0.5f, 0, 0, 0);
    BAD_ENUM(glTexParameterf(GL_TEXTURE_2D, GL_TEXTURE_BORDER_COLOR, 1));
}

TEST(bad_values)
{
    BAD_VALUE(glViewport(0, 0, -1, 1));
    BAD_VALUE(glScissor(0, 0, 1, -1));
    BAD_VALUE(glFrustum(-1, 1, -1, 1, 0, 1));
    BAD_VALUE(glOrtho(1, 1, -1, 1, 0, 1));
    BAD_VALUE(glLineWidth(0));
    BAD_VALUE(glPointSize(-1));
    BAD_VALUE(glPointParameterf(GL_POINT_SIZE_MIN, -1));
    BAD_VALUE(glFogf(GL_FOG_DENSITY, -1));
    BAD_VALUE(glLightf(GL_LIGHT0, GL_SPOT_CUTOFF, 91));
    BAD_VALUE(glLightf(GL_LIGHT0, GL_SPOT_EXPONENT, 129));
    BAD_VALUE(glLightf(GL_LIGHT0, GL_LINEAR_ATTENUATION, -1));
    BAD_VALUE(glMaterialf(GL_FRONT, GL_SHININESS, 129));
    BAD_VALUE(glVertexPointer(1, GL_FLOAT, 0, floats));
    BAD_VALUE(glNormalPointer(GL_FLOAT, -4, floats));
    BAD_VALUE(glDrawArrays(GL_POINTS, 0, -1));
    BAD_VALUE(glDrawRangeElements(GL_POINTS, 2, 1, 1, GL_UNSIGNED_BYTE, floats));
    BAD_VALUE(glMap1f(GL_MAP1_VERTEX_3, 0, 1, 2, 2, floats));
    BAD_VALUE(glMap1f(GL_MAP1_VERTEX_3, 0, 1, 3, 0, floats));
    BAD_VALUE(glMapGrid1f(0, 0, 1));
    BAD_VALUE(glNewList(0, GL_COMPILE));
    BAD_VALUE(glGenLists(-1));
    BAD_VALUE(glGenBuffers(-1, NULL));
    assert_state(GL_VIEWPORT, 0, 0, SIZE, SIZE);
}

TEST(bad_operations)
{
    BAD_OPERATION(glEnd());
    BAD_OPERATION(glEndList());
    BAD_OPERATION(glRenderMode(GL_SELECT));
    BAD_OPERATION(glBeginQuery(GL_SAMPLES_PASSED, 0));
    BAD_OPERATION(glEndQuery(GL_SAMPLES_PASSED));
    BAD_OPERATION(glBindVertexArray(5));
    BAD_OPERATION(glColorPointer(GL_BGRA, GL_FLOAT, 0, floats));
    BAD_OPERATION(glUnlockArraysEXT());
}

TEST(commands_inside_a_primitive_have_no_effect)
{
    glBegin(GL_POINTS);
    glEnable(GL_FOG);
    assert_int_equal(glGetError(), 0);
    assert_int_equal(glGenLists(1), 0);
    BAD_OPERATION(glEnd());
    assert_false(glIsEnabled(GL_FOG));
}

TEST(the_first_error_is_kept)
{
    glLineWidth(-1);
    BAD_VALUE(glEnable(0));
    assert_int_equal(glGetError(), GL_NO_ERROR);
}

static void push_all(void) { glPushAttrib(GL_ALL_ATTRIB_BITS); }
static void push_all_client(void) { glPushClientAttrib(GL_CLIENT_ALL_ATTRIB_BITS); }

static void check_stack(void (*push)(void), void (*pop)(void), int room)
{
    assert_gl_error(pop(), GL_STACK_UNDERFLOW);
    for (int i = 0; i < room; i++) assert_gl_error(push(), GL_NO_ERROR);
    assert_gl_error(push(), GL_STACK_OVERFLOW);
}

TEST(stacks_are_as_deep_as_they_say)
{
    check_stack(glPushMatrix, glPopMatrix, get_integer(GL_MAX_MODELVIEW_STACK_DEPTH) - 1);
    check_stack(push_all, glPopAttrib, get_integer(GL_MAX_ATTRIB_STACK_DEPTH));
    check_stack(push_all_client, glPopClientAttrib, get_integer(GL_MAX_CLIENT_ATTRIB_STACK_DEPTH));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        IN_CONTEXT(bad_enumerants),
        IN_CONTEXT(scalar_calls_fill_up_vectors_as_on_mesa),
        IN_CONTEXT(bad_values),
        IN_CONTEXT(bad_operations),
        IN_CONTEXT(commands_inside_a_primitive_have_no_effect),
        IN_CONTEXT(the_first_error_is_kept),
        IN_CONTEXT(stacks_are_as_deep_as_they_say),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
