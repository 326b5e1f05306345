/* The textures of OpenGL ES. */
#include "support.h"

TEST(a_palette_serves_all_levels)
{
    GLubyte data[16 * 2 + 2 + 1] = {[2] = 0x00, 0xf8,        0xe0, 0x07, 0x1f,
                                    0x00,       [32] = 0x12, 0x30, 0x20};
    glCompressedTexImage2D(GL_TEXTURE_2D, -1, GL_PALETTE4_R5_G6_B5_OES, 2, 2, 0, sizeof data, data);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
    glEnable(GL_TEXTURE_2D), draw_square();
    assert_true(pixel(0, 0) == RED && pixel(SIZE - 1, 0) == GREEN && pixel(0, SIZE - 1) == BLUE);
    glViewport(0, 0, 1, 1), draw_square();
    assert_int_equal(pixel(0, 0), GREEN);
    assert_gl_error(glCompressedTexImage2D(GL_TEXTURE_2D, 0, GL_PALETTE4_R5_G6_B5_OES, 2, 2, 0,
                                           sizeof data, data),
                    GL_INVALID_VALUE);
    assert_gl_error(glTexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, 1, 1, GL_RGB, GL_UNSIGNED_BYTE, data),
                    GL_INVALID_OPERATION);
}

TEST(etc1_is_decoded_and_mipmapped)
{
    glTexParameteri(GL_TEXTURE_2D, GL_GENERATE_MIPMAP, GL_TRUE);
    glCompressedTexImage2D(GL_TEXTURE_2D, 0, GL_ETC1_RGB8_OES, 4, 4, 0, 8,
                           BYTES(0x11, 0x22, 0x33, 0, 0, 0, 0, 0));
    glEnable(GL_TEXTURE_2D), draw_square();
    assert_int_equal(count_pixels(0x132435), SIZE * SIZE);
}

TEST(draw_tex_shows_the_crop_rectangle_whatever_the_polygon_state)
{
    glTexImage2D(GL_TEXTURE_2D, 0, GL_LUMINANCE, 4, 1, 0, GL_LUMINANCE, GL_UNSIGNED_BYTE,
                 BYTES(1, 2, 3, 4));
    filter_nearest(GL_TEXTURE_2D);
    glTexParameteriv(GL_TEXTURE_2D, GL_TEXTURE_CROP_RECT_OES, (GLint[]){3, 0, -2, 1});
    glEnable(GL_TEXTURE_2D), glEnable(GL_CULL_FACE), glCullFace(GL_FRONT_AND_BACK),
        glColor4f(0, 0, 1, 1);
    glDrawTexiOES(4, 5, 0, 6, 2);
    assert_true(pixel(4, 5) == 3 && pixel(9, 6) == 2);
    draw_square();
    assert_int_equal(count_pixels(BLACK), SIZE * SIZE - 12);
    assert_gl_error(glDrawTexiOES(0, 0, 0, 0, 1), GL_INVALID_VALUE);
}

TEST(what_only_the_desktop_has_is_refused)
{
    GLubyte data[4];
    assert_gl_error(glBindTexture(GL_TEXTURE_3D, 1), GL_INVALID_ENUM);
    assert_gl_error(glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_CLAMP), GL_INVALID_ENUM);
    assert_gl_error(
        glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, 1, 1, 0, GL_RGBA, GL_UNSIGNED_BYTE, NULL),
        GL_INVALID_VALUE);
    assert_gl_error(
        glTexImage2D(GL_TEXTURE_2D, 0, GL_RGB, 1, 1, 0, GL_RGBA, GL_UNSIGNED_BYTE, NULL),
        GL_INVALID_OPERATION);
    assert_gl_error(glReadPixels(0, 0, 1, 1, GL_ALPHA, GL_UNSIGNED_BYTE, data),
                    GL_INVALID_OPERATION);
    assert_gl_error(glPixelStorei(GL_UNPACK_ROW_LENGTH, 1), GL_INVALID_ENUM);
}

int main(void)
{
    test_api = GL_API_ES;
    const struct CMUnitTest tests[] = {
        IN_CONTEXT(a_palette_serves_all_levels),
        IN_CONTEXT(etc1_is_decoded_and_mipmapped),
        IN_CONTEXT(draw_tex_shows_the_crop_rectangle_whatever_the_polygon_state),
        IN_CONTEXT(what_only_the_desktop_has_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
