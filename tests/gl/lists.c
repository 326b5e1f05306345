/* Display lists. */
#include "fixture.h"

static void corners(int x)
{
    glVertex2i(x, 0), glVertex2i(x + 4, 0), glVertex2i(x + 4, 4), glVertex2i(x, 4);
}

static void square(int x)
{
    glBegin(GL_QUADS);
    corners(x);
    glEnd();
}

TEST(compiling_alone_changes_nothing)
{
    glNewList(1, GL_COMPILE);
    glColor3f(1, 0, 0);
    glEnable(GL_BLEND);
    square(0);
    assert_int_equal(get_integer(GL_LIST_INDEX), 1);
    assert_false(glIsList(1));
    glEndList();
    assert_false(glIsEnabled(GL_BLEND));
    assert_state(GL_CURRENT_COLOR, 1, 1, 1, 1);
    assert_int_equal(count_pixels(BLACK), SIZE * SIZE);

    glCallList(1);
    assert_true(glIsEnabled(GL_BLEND));
    assert_state(GL_CURRENT_COLOR, 1, 0, 0, 1);
    assert_int_equal(count_pixels(RED), 16);
}

TEST(vertices_inherit_what_the_list_has_not_set)
{
    glNewList(1, GL_COMPILE);
    square(0);
    glBegin(GL_QUADS);
    corners(4);
    glColor3f(0, 0, 1);
    corners(8);
    glEnd();
    glEndList();
    glColor3f(0, 1, 0);
    glCallList(1);
    assert_int_equal(count_pixels(GREEN), 32);
    assert_int_equal(count_pixels(BLUE), 16);
}

TEST(a_primitive_may_span_lists)
{
    glNewList(1, GL_COMPILE), glBegin(GL_QUADS), corners(0), glEndList();
    glNewList(2, GL_COMPILE), corners(4), glEndList();
    glNewList(3, GL_COMPILE), glCallList(1), glCallList(2), glEnd(), glEndList();
    glCallList(3);
    assert_int_equal(count_pixels(WHITE), 32);
}

TEST(errors_wait_for_the_call)
{
    glNewList(1, GL_COMPILE);
    glLineWidth(-1);
    assert_gl_error(glEndList(), GL_NO_ERROR);
    assert_gl_error(glCallList(1), GL_INVALID_VALUE);

    glNewList(2, GL_COMPILE), square(0), glEndList();
    glBegin(GL_POINTS);
    glCallList(2);
    assert_gl_error(glEnd(), GL_INVALID_OPERATION);
}

TEST(arguments_and_arrays_are_copied)
{
    float matrix[16] = {[0] = 2, [5] = 1, [10] = 1, [15] = 1};
    GLshort positions[] = {0, 0, 4, 0, 4, 4, 0, 4};
    GLubyte colors[4][3] = {{255}, {255}, {255}, {255}}, indices[] = {0, 1, 2, 3};
    glEnableClientState(GL_VERTEX_ARRAY), glVertexPointer(2, GL_SHORT, 0, positions);
    glEnableClientState(GL_COLOR_ARRAY), glColorPointer(3, GL_UNSIGNED_BYTE, 0, colors);
    glNewList(1, GL_COMPILE);
    glLoadMatrixf(matrix);
    glDrawElements(GL_QUADS, 4, GL_UNSIGNED_BYTE, indices);
    glEndList();
    matrix[0] = positions[2] = colors[0][0] = indices[2] = 0;
    glCallList(1);
    assert_int_equal(count_pixels(RED), 32);
}

TEST(names_are_read_in_every_type)
{
    for (GLuint name = 298; name <= 300; name++) {
        glNewList(name, GL_COMPILE), glTranslatef(name, 0, 0), glEndList();
    }
    glListBase(299);
    glCallLists(2, GL_BYTE, (GLbyte[]){-1, 1});
    glCallLists(1, GL_FLOAT, FLOATS(1));
    glListBase(0);
    glCallLists(1, GL_3_BYTES, (GLubyte[]){0, 1, 299 - 256});
    assert_floats(get_floats(GL_MODELVIEW_MATRIX) + 12, 298 + 300 + 300 + 299);
}

TEST(nesting_stops_at_the_limit)
{
    glNewList(1, GL_COMPILE), glTranslatef(1, 0, 0), glCallList(1), glEndList();
    glCallList(1);
    assert_floats(get_floats(GL_MODELVIEW_MATRIX) + 12, get_integer(GL_MAX_LIST_NESTING));
}

TEST(a_list_is_replaced_only_at_its_end)
{
    glNewList(1, GL_COMPILE), square(0), glEndList();
    glNewList(1, GL_COMPILE_AND_EXECUTE), glCallList(1), glEndList();
    assert_int_equal(count_pixels(WHITE), 16);
}

TEST(ranges_of_names)
{
    glNewList(2, GL_COMPILE), glEndList();
    GLuint first = glGenLists(5);
    assert_true(first > 2);
    glDeleteLists(first + 1, 3);
    for (GLuint i = 0; i < 6; i++) assert_int_equal(glIsList(first + i), i == 0 || i == 4);
    glDeleteLists(3, 1 << 20);
    assert_true(glIsList(2));
    assert_false(glIsList(first));
}

TEST(meshes_may_need_wide_indices)
{
    enum { LAYERS = 70 };
    glNewList(1, GL_COMPILE);
    glBegin(GL_POINTS);
    for (int layer = 1; layer <= LAYERS; layer++) {
        glColor3ub(0, 0, layer);
        for (int y = 0; y < SIZE; y++)
            for (int x = 0; x < SIZE; x++) glVertex2f(x + 0.5f, y + 0.5f);
    }
    glEnd();
    glEndList();
    glCallList(1);
    assert_int_equal(count_pixels(LAYERS), SIZE * SIZE);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        IN_CONTEXT(compiling_alone_changes_nothing),
        IN_CONTEXT(vertices_inherit_what_the_list_has_not_set),
        IN_CONTEXT(a_primitive_may_span_lists),
        IN_CONTEXT(errors_wait_for_the_call),
        IN_CONTEXT(arguments_and_arrays_are_copied),
        IN_CONTEXT(names_are_read_in_every_type),
        IN_CONTEXT(nesting_stops_at_the_limit),
        IN_CONTEXT(a_list_is_replaced_only_at_its_end),
        IN_CONTEXT(ranges_of_names),
        IN_CONTEXT(meshes_may_need_wide_indices),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
