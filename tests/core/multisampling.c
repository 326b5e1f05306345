/* OpenGL 1.5, sections 3.2.1 and 4.1.3, wherever the four samples lie. */
#include "rig.h"

static void draw_rectangle(float left, float low, float right, float high)
{
    const vertex quad[] = {{.position = {left, low, 0, 1}, .color = WHITE},
                           {.position = {right, low, 0, 1}, .color = WHITE},
                           {.position = {right, high, 0, 1}, .color = WHITE},
                           {.position = {left, high, 0, 1}, .color = WHITE}};
    draw_in_window(CDL_QUADS, quad, 4);
}

static double covered_area(void)
{
    read_back();
    double area = 0;
    FOR_EACH_PIXEL(x, y) area += colors[y][x][0] / 255.0;
    return area;
}

TEST(level_and_upright_edges_have_five_shades)
{
    use_samples(4);
    for (int quarters = 0; quarters <= 4; quarters++) {
        describe_case("%d quarters", quarters);
        clear();
        draw_rectangle(10, 10, 70 + quarters / 4.0F, 70 + quarters / 4.0F);
        read_back();
        expect_near("the upright edge", 70, 30, colors[30][70][0], quarters * 255 / 4.0, 0.75);
        expect_near("the level edge", 30, 70, colors[70][30][0], quarters * 255 / 4.0, 0.75);
    }
}

TEST(shapes_cover_their_areas)
{
    use_samples(4);
    const vertex triangle[] = {{.position = {3.3F, 5.1F, 0, 1}, .color = WHITE},
                               {.position = {83.3F, 22.7F, 0, 1}, .color = WHITE},
                               {.position = {3.3F, 75.1F, 0, 1}, .color = WHITE}};
    draw_in_window(CDL_TRIANGLES, triangle, 3);
    expect_near("a triangle", 0, 0, covered_area(), 80 * 70 / 2.0, 16);
    clear();
    cdl_set_lines(device, &(cdl_lines){.width = 2.5F});
    draw_in_window(CDL_LINES, triangle + 1, 2);
    expect_near("a line", 0, 0, covered_area(), 2.5 * hypot(80, 52.4), 6);
    clear();
    cdl_set_points(device, &(cdl_points){.size = 10.5F});
    draw_in_window(CDL_POINTS, triangle + 1, 1);
    expect_near("a point", 0, 0, covered_area(), M_PI * 10.5 * 10.5 / 4, 3);
}

TEST(shared_edges_cover_each_sample_once)
{
    enum { BLADES = 97 };
    vertex fan[BLADES + 2];
    for (int i = 0; i < COUNT(fan); i++) {
        double angle = i % BLADES * 2 * M_PI / BLADES, radius = i ? 300 : 0;
        fan[i] =
            (vertex){.position = {40.375 + radius * cos(angle), 50.125 + radius * sin(angle), 0, 1},
                     .color = {0.4F, 0.4F, 0.4F, 0.4F}};
    }
    use_samples(4);
    cdl_equation add = {CDL_BLEND_ADD, CDL_FACTOR_ONE, CDL_FACTOR_ONE};
    cdl_set_blend(device, &(cdl_blend){.color = add, .alpha = add});
    cdl_query *query = cdl_query_create();
    cdl_set_query(device, query);
    draw_in_window(CDL_TRIANGLE_FAN, fan, COUNT(fan));
    assert_int_equal(cdl_query_result(device, query), 4 * SIZE * SIZE);
    cdl_query_release(query);
    read_back();
    FOR_EACH_PIXEL(x, y) expect_bytes(x, y, (uint8_t[]){102, 102, 102, 102});
}

TEST(each_sample_has_its_own_depth)
{
    use_samples(4);
    cdl_set_depth_test(device, CDL_LESS, true);
    fill((float[]){0, 0, 0, 1}, 0.5F);
    /* It goes through the first surface along the middle of column 50. */
    const vertex ramp[] = {{.position = {0, 0, 0.5F - 0.101F, 1}, .color = WHITE},
                           {.position = {200, 0, 0.5F + 0.299F, 1}, .color = WHITE},
                           {.position = {0, 200, 0.5F - 0.101F, 1}, .color = WHITE}};
    draw_in_window(CDL_TRIANGLES, ramp, 3);
    read_back();
    FOR_EACH_PIXEL(x, y)
        expect_near("red", x, y, colors[y][x][0], 255 * saturate((51 - x) / 2.0), 0.5);
}

TEST(each_sample_has_its_own_stencil_and_blends_alone)
{
    use_samples(4);
    count_fragments();
    draw_rectangle(0, 0, 20.5F, SIZE);
    cdl_set_stencil(device, CDL_FACE_BOTH, &(cdl_stencil){.compare = CDL_EQUAL, .reference = 1});
    cdl_set_blend(device,
                  &(cdl_blend){.color = {CDL_BLEND_ADD, CDL_FACTOR_DST_COLOR, CDL_FACTOR_ZERO}});
    fill((float[]){0.4F, 0, 0, 0}, 0);
    read_back();
    FOR_EACH_PIXEL(x, y)
        expect_near("red", x, y, colors[y][x][0], 102 * saturate((21 - x) / 2.0), 0.5);
}

TEST(masks_and_alpha_choose_samples)
{
    use_samples(4);
    for (int mask = 0; mask < 16; mask++) {
        describe_case("mask %d", mask);
        cdl_set_multisample(device, &(cdl_multisample){.keep_samples = mask});
        clear();
        fill((float[])WHITE, 0);
        expect_near("coverage", 0, 0, covered_area() / (SIZE * SIZE),
                    1 - __builtin_popcount(mask) / 4.0, 0.003);
    }
    cdl_set_multisample(device,
                        &(cdl_multisample){.alpha_to_coverage = true, .alpha_to_one = true});
    for (int quarters = 0; quarters <= 4; quarters++) {
        describe_case("%d quarters", quarters);
        clear();
        fill((float[]){1, 1, 1, quarters / 4.0F}, 0);
        expect_near("coverage", 0, 0, covered_area() / (SIZE * SIZE), quarters / 4.0, 0.01);
        assert_int_equal(colors[9][9][3], colors[9][9][0]);
    }
}

TEST(with_multisampling_off_pixels_go_by_their_centres)
{
    use_samples(4);
    cdl_set_multisample(device, &(cdl_multisample){.disabled = true, .keep_samples = 3});
    draw_rectangle(10.4F, 10.6F, 70.4F, 70.6F);
    read_back();
    FOR_EACH_PIXEL(x, y)
        expect_near("red", x, y, colors[y][x][0], x >= 10 && x < 70 && y > 10 && y <= 70 ? 255 : 0,
                    0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        RIG_TEST(level_and_upright_edges_have_five_shades),
        RIG_TEST(shapes_cover_their_areas),
        RIG_TEST(shared_edges_cover_each_sample_once),
        RIG_TEST(each_sample_has_its_own_depth),
        RIG_TEST(each_sample_has_its_own_stencil_and_blends_alone),
        RIG_TEST(masks_and_alpha_choose_samples),
        RIG_TEST(with_multisampling_off_pixels_go_by_their_centres),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
