/* Lights and materials, as OpenGL's calls describe them. */
#include "fixture.h"

static void light_without_ambient(void)
{
    glEnable(GL_LIGHTING), glEnable(GL_LIGHT0);
    glLightModelfv(GL_LIGHT_MODEL_AMBIENT, FLOATS(0, 0, 0, 1));
    glMaterialfv(GL_FRONT, GL_DIFFUSE, FLOATS(1, 1, 1, 1));
}

static const float *color_at(float x, float y)
{
    glRasterPos2f(x, y);
    return get_floats(GL_CURRENT_RASTER_COLOR);
}

TEST(a_spot_is_placed_by_the_modelview)
{
    light_without_ambient();
    glTranslatef(10, 10, 0);
    glLightfv(GL_LIGHT0, GL_POSITION, FLOATS(0, 0, 8, 2));
    glLoadIdentity();
    glLightf(GL_LIGHT0, GL_SPOT_CUTOFF, 40), glLightf(GL_LIGHT0, GL_SPOT_EXPONENT, 1);
    glLightf(GL_LIGHT0, GL_LINEAR_ATTENUATION, 0.2f);
    assert_floats(color_at(13, 10), 0.8f * 0.8f / 2);
    assert_floats(color_at(14, 10), 0);
}

TEST(a_spot_may_be_at_infinity)
{
    light_without_ambient();
    glLightfv(GL_LIGHT0, GL_SPOT_DIRECTION, FLOATS(0.6f, 0, -0.8f));
    glLightf(GL_LIGHT0, GL_SPOT_CUTOFF, 40), glLightf(GL_LIGHT0, GL_SPOT_EXPONENT, 2);
    assert_floats(color_at(5, 5), 0.64f);
    glLightf(GL_LIGHT0, GL_SPOT_CUTOFF, 30);
    assert_floats(color_at(5, 5), 0);
}

TEST(materials_may_change_within_a_primitive)
{
    light_without_ambient();
    glBegin(GL_POINTS);
    glMaterialfv(GL_FRONT, GL_DIFFUSE, FLOATS(1, 0, 0, 1)), glVertex2f(0.5f, 0.5f);
    glMaterialfv(GL_FRONT, GL_DIFFUSE, FLOATS(0, 1, 0, 1)), glVertex2f(1.5f, 0.5f);
    glMaterialfv(GL_FRONT, GL_EMISSION, FLOATS(1, 0, 1, 1)), glVertex2f(2.5f, 0.5f);
    glEnd();
    glRecti(3, 0, 4, 1);
    const uint32_t expected[] = {RED, GREEN, WHITE, WHITE};
    for (int x = 0; x < 4; x++) assert_int_equal(pixel(x, 0), expected[x]);
}

TEST(a_material_keeps_the_last_color_that_it_followed)
{
    light_without_ambient();
    glEnable(GL_COLOR_MATERIAL);
    glColor3f(1, 0, 0), glRecti(0, 0, 1, 1);
    glColor3f(0, 0, 1);
    glColorMaterial(GL_FRONT, GL_EMISSION);
    glColor3f(0, 1, 0);
    glDisable(GL_COLOR_MATERIAL);
    glColor3f(1, 1, 1), glRecti(1, 0, 2, 1);
    assert_int_equal(pixel(0, 0), RED);
    assert_int_equal(pixel(1, 0), GREEN | BLUE);

    float diffuse[4];
    glGetMaterialfv(GL_BACK, GL_DIFFUSE, diffuse);
    assert_floats(diffuse, 0, 0, 1, 1);
}

TEST(the_secondary_color_needs_color_sum)
{
    glColor3f(1, 0, 0), glSecondaryColor3f(0, 1, 0);
    glRecti(0, 0, 1, 1);
    glEnable(GL_COLOR_SUM);
    glRecti(1, 0, 2, 1);
    assert_int_equal(pixel(0, 0), RED);
    assert_int_equal(pixel(1, 0), RED | GREEN);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        IN_CONTEXT(a_spot_is_placed_by_the_modelview),
        IN_CONTEXT(a_spot_may_be_at_infinity),
        IN_CONTEXT(materials_may_change_within_a_primitive),
        IN_CONTEXT(a_material_keeps_the_last_color_that_it_followed),
        IN_CONTEXT(the_secondary_color_needs_color_sum),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
