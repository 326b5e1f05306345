/* The pixel store, the transfer operations and pixel buffers. */
#include "support.h"

TEST(the_store_places_each_pixel)
{
    uint32_t seed = 1;
    GLubyte memory[4096];
    for (size_t i = 0; i < sizeof memory; i++) memory[i] = random_below(&seed, 256);
    for (int round = 0; round < 200; round++) {
        int size[3], skip[3];
        for (int i = 0; i < 3; i++)
            size[i] = 1 + random_below(&seed, 4), skip[i] = random_below(&seed, 3);
        int alignment = 1 << random_below(&seed, 4), length = 7 + random_below(&seed, 3);
        glPixelStorei(GL_UNPACK_ALIGNMENT, alignment), glPixelStorei(GL_UNPACK_ROW_LENGTH, length);
        glPixelStorei(GL_UNPACK_IMAGE_HEIGHT, 7), glPixelStorei(GL_UNPACK_SKIP_PIXELS, skip[0]);
        glPixelStorei(GL_UNPACK_SKIP_ROWS, skip[1]), glPixelStorei(GL_UNPACK_SKIP_IMAGES, skip[2]);
        glTexImage3D(GL_TEXTURE_3D, 0, GL_RGB, size[0], size[1], size[2], 0, GL_RGB,
                     GL_UNSIGNED_BYTE, memory);
        GLubyte texels[64][3];
        glGetTexImage(GL_TEXTURE_3D, 0, GL_RGB, GL_UNSIGNED_BYTE, texels);
        int pitch = (3 * length + alignment - 1) / alignment * alignment;
        for (int i = 0; i < size[0] * size[1] * size[2]; i++) {
            int x = i % size[0] + skip[0], y = i / size[0] % size[1] + skip[1],
                z = i / size[0] / size[1] + skip[2];
            assert_memory_equal(texels[i], &memory[(7 * z + y) * pitch + 3 * x], 3);
        }
    }
}

TEST(bytes_are_swapped_both_ways)
{
    glPixelStorei(GL_UNPACK_SWAP_BYTES, GL_TRUE);
    glDrawPixels(1, 1, GL_RGB, GL_UNSIGNED_SHORT_5_6_5, &(GLushort){0xe007});
    assert_int_equal(pixel(0, 0), GREEN);
    GLuint word = 0;
    glPixelStorei(GL_PACK_SWAP_BYTES, GL_TRUE);
    glReadPixels(0, 0, 1, 1, GL_RGBA, GL_UNSIGNED_INT_8_8_8_8, &word);
    assert_int_equal(word, 0xff00ff00);
}

TEST(reading_leaves_what_is_outside_the_window)
{
    clear_to(RED);
    GLubyte reds[9];
    memset(reds, 7, sizeof reds);
    glReadPixels(-1, SIZE - 2, 3, 3, GL_RED, GL_UNSIGNED_BYTE, reds);
    assert_bytes(reds, 7, 255, 255, 7, 255, 255, 7, 7, 7);
}

TEST(luminance_is_a_sum_from_the_window_but_red_from_a_texture)
{
    GLubyte value;
    clear_to(0x102030);
    glReadPixels(0, 0, 1, 1, GL_LUMINANCE, GL_UNSIGNED_BYTE, &value);
    assert_int_equal(value, 0x60);
    solid_level(0, 1, 0x102030);
    glGetTexImage(GL_TEXTURE_2D, 0, GL_LUMINANCE, GL_UNSIGNED_BYTE, &value);
    assert_int_equal(value, 0x10);
}

TEST(colors_are_scaled_biased_and_then_mapped)
{
    glPixelTransferf(GL_RED_SCALE, 0.5F), glPixelTransferf(GL_GREEN_BIAS, 2);
    glDrawPixels(1, 1, GL_RGB, GL_UNSIGNED_BYTE, BYTES(200, 0, 9));
    glPixelTransferi(GL_MAP_COLOR, GL_TRUE);
    glPixelMapfv(GL_PIXEL_MAP_R_TO_R, 3, FLOATS(0, 0.2F, 1));
    glPixelMapusv(GL_PIXEL_MAP_G_TO_G, 2, (GLushort[]){0, 0x6666});
    glWindowPos2i(1, 0);
    glDrawPixels(1, 1, GL_RGB, GL_UNSIGNED_BYTE, BYTES(255, 0, 9));
    glPixelTransferi(GL_MAP_COLOR, GL_FALSE), glPixelTransferf(GL_RED_SCALE, 1),
        glPixelTransferf(GL_GREEN_BIAS, 0);
    assert_int_equal(pixel(0, 0), 0x64ff09);
    assert_int_equal(pixel(1, 0), 0x336600);
    float map[2];
    glGetPixelMapfv(GL_PIXEL_MAP_G_TO_G, map);
    assert_floats(map, 0, 0.4F);
}

TEST(indices_are_shifted_offset_and_looked_up)
{
    glPixelMapfv(GL_PIXEL_MAP_I_TO_R, 4, FLOATS(0, 1, 0, 0));
    glPixelMapfv(GL_PIXEL_MAP_I_TO_B, 4, FLOATS(0, 0, 0, 1));
    glPixelTransferi(GL_INDEX_SHIFT, 1), glPixelTransferi(GL_INDEX_OFFSET, 5);
    glPixelStorei(GL_UNPACK_SKIP_PIXELS, 7);
    glDrawPixels(2, 1, GL_COLOR_INDEX, GL_BITMAP, BYTES(0xfe, 0x80));
    assert_int_equal(pixel(0, 0), RED);
    assert_int_equal(pixel(1, 0), BLUE);
}

TEST(stencil_packs_into_bits_and_keeps_their_neighbors)
{
    glDrawPixels(4, 1, GL_STENCIL_INDEX, GL_UNSIGNED_BYTE, BYTES(3, 2, 0, 1));
    GLubyte bits[2] = {0xff, 0xff};
    glPixelStorei(GL_PACK_SKIP_PIXELS, 6), glPixelStorei(GL_PACK_LSB_FIRST, GL_TRUE);
    glReadPixels(0, 0, 4, 1, GL_STENCIL_INDEX, GL_BITMAP, bits);
    assert_bytes(bits, 0x7f, 0xfe);
}

TEST(the_stipple_is_packed_like_a_bitmap)
{
    GLubyte pattern[128] = {0x80}, back[128];
    glPolygonStipple(pattern);
    glEnable(GL_POLYGON_STIPPLE);
    draw_square();
    assert_int_equal(pixel(0, 0), WHITE);
    assert_int_equal(count_pixels(WHITE), 1);
    glPixelStorei(GL_PACK_LSB_FIRST, GL_TRUE);
    glGetPolygonStipple(back);
    assert_bytes(back, 1, 0, 0, 0, 0);
}

TEST(a_pixel_buffer_must_hold_the_whole_image)
{
    clear_to(BLUE);
    glBindBuffer(GL_PIXEL_PACK_BUFFER, 1);
    glBufferData(GL_PIXEL_PACK_BUFFER, 8, NULL, GL_STREAM_READ);
    assert_gl_error(glReadPixels(0, 0, 2, 1, GL_RGB, GL_UNSIGNED_BYTE, (void *)3),
                    GL_INVALID_OPERATION);
    assert_gl_error(glReadPixels(0, 0, 1, 1, GL_RED, GL_FLOAT, (void *)2), GL_INVALID_OPERATION);
    assert_gl_error(glReadPixels(0, 0, 2, 1, GL_BGR, GL_UNSIGNED_BYTE, (void *)2), GL_NO_ERROR);
    glBindBuffer(GL_PIXEL_PACK_BUFFER, 0), glBindBuffer(GL_PIXEL_UNPACK_BUFFER, 1);
    glDrawPixels(2, 1, GL_RGB, GL_UNSIGNED_BYTE, (void *)2);
    assert_int_equal(count_pixels(RED), 2);
}

TEST(a_list_keeps_the_store_of_its_making_but_not_the_transfer)
{
    GLubyte texels[] = {1, 200};
    glPixelStorei(GL_UNPACK_SKIP_PIXELS, 1);
    glNewList(1, GL_COMPILE);
    glDrawPixels(1, 1, GL_RED, GL_UNSIGNED_BYTE, texels);
    glDrawPixels(1, 1, GL_RGB, GL_UNSIGNED_SHORT_4_4_4_4, texels);
    assert_gl_error(glEndList(), GL_NO_ERROR);
    texels[1] = 0;
    glPixelStorei(GL_UNPACK_SKIP_PIXELS, 0), glPixelTransferf(GL_RED_SCALE, 0.5F);
    assert_gl_error(glCallList(1), GL_INVALID_OPERATION);
    glPixelTransferf(GL_RED_SCALE, 1);
    assert_int_equal(pixel(0, 0), 100 << 16);
}

TEST(wrong_arguments_get_their_errors)
{
    GLubyte data[16] = {0};
    assert_gl_error(glPixelStorei(GL_PACK_ALIGNMENT, 3), GL_INVALID_VALUE);
    assert_gl_error(glPixelStorei(GL_PACK_SKIP_ROWS, -1), GL_INVALID_VALUE);
    assert_gl_error(glPixelStorei(GL_RED_SCALE, 1), GL_INVALID_ENUM);
    assert_gl_error(glPixelTransferi(GL_ZOOM_X, 1), GL_INVALID_ENUM);
    assert_gl_error(glPixelMapfv(GL_PIXEL_MAP_I_TO_R, 3, FLOATS(0, 0, 0)), GL_INVALID_VALUE);
    assert_gl_error(glDrawPixels(1, 1, GL_RGB, GL_BITMAP, data), GL_INVALID_ENUM);
    assert_gl_error(glDrawPixels(1, 1, GL_DEPTH_STENCIL, GL_FLOAT, data), GL_INVALID_ENUM);
    assert_gl_error(glDrawPixels(-1, 1, GL_RGB, GL_BYTE, data), GL_INVALID_VALUE);
    assert_gl_error(glReadPixels(0, 0, 1, 1, GL_COLOR_INDEX, GL_BYTE, data), GL_INVALID_OPERATION);
    assert_gl_error(glReadPixels(0, 0, INT32_MAX, INT32_MAX, GL_RGBA, GL_FLOAT, data),
                    GL_INVALID_VALUE);
    assert_gl_error(glCopyPixels(0, 0, 1, 1, GL_RGB), GL_INVALID_ENUM);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        IN_CONTEXT(the_store_places_each_pixel),
        IN_CONTEXT(bytes_are_swapped_both_ways),
        IN_CONTEXT(reading_leaves_what_is_outside_the_window),
        IN_CONTEXT(luminance_is_a_sum_from_the_window_but_red_from_a_texture),
        IN_CONTEXT(colors_are_scaled_biased_and_then_mapped),
        IN_CONTEXT(indices_are_shifted_offset_and_looked_up),
        IN_CONTEXT(stencil_packs_into_bits_and_keeps_their_neighbors),
        IN_CONTEXT(the_stipple_is_packed_like_a_bitmap),
        IN_CONTEXT(a_pixel_buffer_must_hold_the_whole_image),
        IN_CONTEXT(a_list_keeps_the_store_of_its_making_but_not_the_transfer),
        IN_CONTEXT(wrong_arguments_get_their_errors),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
