/* Matrices, clip planes, clip control and generated texture coordinates. */
#include "fixture.h"

TEST(matrices_multiply_on_the_right)
{
    glTranslated(1, 2, 3);
    glRotatef(90, 0, 0, 5);
    glScalef(2, 3, 4);
    assert_state(GL_MODELVIEW_MATRIX, 0, 2, 0, 0, -3, 0, 0, 0, 0, 0, 4, 0, 1, 2, 3, 1);
    glMultTransposeMatrixf(FLOATS(1, 0, 0, 1, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1));
    assert_state(GL_TRANSPOSE_MODELVIEW_MATRIX, 0, -3, 0, 1, 2, 0, 0, 4, 0, 0, 4, 3, 0, 0, 0, 1);
    glLoadIdentity();
    glFrustum(1, 3, -1, 3, 2, 6);
    assert_state(GL_MODELVIEW_MATRIX, 2, 0, 0, 0, 0, 1, 0, 0, 2, 0.5f, -2, -1, 0, 0, -6, 0);
}

TEST(planes_are_fixed_in_eye_space)
{
    glPushMatrix();
    glTranslatef(10, 0, 0);
    glClipPlane(GL_CLIP_PLANE3, (double[]){-1, 0, 0, 2});
    glTexGenfv(GL_S, GL_EYE_PLANE, FLOATS(1, 0, 0, 0));
    glPopMatrix();

    glEnable(GL_CLIP_PLANE3);
    glRecti(0, 0, SIZE, 1);
    assert_int_equal(count_pixels(WHITE), 12);

    glEnable(GL_TEXTURE_GEN_S), glEnable(GL_TEXTURE_GEN_T), glEnable(GL_TEXTURE_2D);
    glTexGeni(GL_T, GL_TEXTURE_GEN_MODE, GL_OBJECT_LINEAR);
    glTranslatef(1, 1, 0);
    glRasterPos2i(3, 5);
    assert_state(GL_CURRENT_RASTER_TEXTURE_COORDS, -6, 5, 0, 1);
}

TEST(an_upper_left_origin_flips_the_picture_but_not_the_faces)
{
    glClipControl(GL_UPPER_LEFT, GL_NEGATIVE_ONE_TO_ONE);
    glEnable(GL_CULL_FACE);
    glRecti(0, 0, 4, 4);
    glRecti(12, 0, 8, 4);
    assert_int_equal(count_pixels(WHITE), 16);
    assert_int_equal(pixel(0, SIZE - 1), WHITE);
}

/* The projection turns object z into clip -z. */
static void square_at_clip_z(float z)
{
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
    glLoadIdentity();
    glTranslatef(0, 0, -z);
    glRecti(0, 0, 4, 4);
}

TEST(depths_from_zero_to_one)
{
    glEnable(GL_DEPTH_TEST);
    glDepthRange(0.2, 0.6);
    square_at_clip_z(0.5f);
    assert_floats(FLOATS(depth_at(1, 1)), 0.5f);
    glClipControl(GL_LOWER_LEFT, GL_ZERO_TO_ONE);
    square_at_clip_z(0.5f);
    assert_floats(FLOATS(depth_at(1, 1)), 0.4f);
    square_at_clip_z(-0.5f);
    assert_int_equal(count_pixels(WHITE), 0);
    glEnable(GL_DEPTH_CLAMP);
    square_at_clip_z(-0.5f);
    assert_floats(FLOATS(depth_at(1, 1)), 0.2f);
}

TEST(points_shrink_with_eye_depth_as_on_mesa)
{
    glPointSize(2);
    glPointParameterfv(GL_POINT_DISTANCE_ATTENUATION, FLOATS(0, 0, 1));
    glBegin(GL_POINTS), glVertex3f(16, 16, -0.5f), glEnd();
    assert_int_equal(count_pixels(WHITE), 4 * 4);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        IN_CONTEXT(matrices_multiply_on_the_right),
        IN_CONTEXT(planes_are_fixed_in_eye_space),
        IN_CONTEXT(an_upper_left_origin_flips_the_picture_but_not_the_faces),
        IN_CONTEXT(depths_from_zero_to_one),
        IN_CONTEXT(points_shrink_with_eye_depth_as_on_mesa),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
