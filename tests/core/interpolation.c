/* OpenGL 1.5, sections 3.5.1 and 2.14.7: what a pixel takes from its triangle's vertices. */
#include "rig.h"

/* Its vertices lie on the grid of sub-pixels, and it is not a sliver. */
static void random_triangle(vertex triangle[3], double radius)
{
    double x = uniform(20, SIZE - 20), y = uniform(20, SIZE - 20), angle = uniform(0, 7);
    for (int i = 0; i < 3; i++) {
        float w = exp2f(below(4));
        angle += uniform(1.7, 2.3);
        triangle[i] =
            (vertex){.position = {(round(16 * (x + radius * cos(angle))) / 8 / SIZE - 1) * w,
                                  (round(16 * (y + radius * sin(angle))) / 8 / SIZE - 1) * w,
                                  uniform(-1, 1) * w, w},
                     .color = WHITE};
    }
}

static bool inside(const vertex triangle[3], int x, int y, double weights[3])
{
    return weights_at(triangle, x + 0.5, y + 0.5, weights) &&
           fmin(fmin(weights[0], weights[1]), weights[2]) > 1e-3;
}

/* From a few pixels to far more than the target, as each size may take its own path. */
static double radius_for(int seed) { return 2 << seed % 7; }

TEST(colours_are_perspective_correct_and_depth_is_linear_on_screen)
{
    cdl_set_depth_test(device, CDL_ALWAYS, true);
    cdl_set_lighting(device, &(cdl_lighting){.separate_specular = true});
    for (int seed = 0; seed < 70; seed++) {
        describe_case("seed %d", seed);
        vertex triangle[3];
        random_triangle(triangle, radius_for(seed));
        for (int i = 0; i < 3; i++) {
            randomize(triangle[i].color, 4, 0, 1);
            randomize(triangle[i].specular, 3, 0, seed % 2 * 0.4);
        }
        draw(CDL_TRIANGLES, triangle, 3);
        read_back();
        double weights[3], expected[4];
        FOR_EACH_PIXEL(x, y) {
            if (!inside(triangle, x, y, weights)) continue;
            for (int i = 0; i < 4; i++)
                expected[i] = saturate(weighted(weights, &triangle->color[i]) +
                                       weighted(weights, &triangle->specular[i]));
            expect_color(x, y, expected, 1.5);
            double z = weighted(weights, &triangle->position[2]) /
                       weighted(weights, &triangle->position[3]);
            expect_near("depth", x, y, depths[y][x], (z + 1) / 2, 2e-6);
        }
    }
}

TEST(texture_coordinates_are_divided_by_q_at_each_pixel)
{
    static uint8_t ramp[256][256][2];
    for (int i = 0; i < 256 * 256; i++)
        memcpy(ramp[i / 256][i % 256], (uint8_t[]){i % 256, i / 256}, 2);
    bind_texture(1, &(cdl_texture_desc){.pixels = {ramp, 256, 256, .format.order = CDL_ORDER_RG}},
                 &(cdl_sampler){.mip_filter = CDL_MIP_NONE});
    for (int seed = 0; seed < 70; seed++) {
        describe_case("seed %d", seed);
        vertex triangle[3];
        random_triangle(triangle, radius_for(seed));
        for (int i = 0; i < 3; i++) {
            float q = triangle[i].texcoord[3] = seed % 2 ? uniform(0.3, 3) : 1;
            randomize(triangle[i].texcoord, 2, 0.01 * q, 0.99 * q);
        }
        draw(CDL_TRIANGLES, triangle, 3);
        read_back();
        double weights[3];
        FOR_EACH_PIXEL(x, y)
            for (int i = 0; i < 2 && inside(triangle, x, y, weights); i++) {
                double value = weighted(weights, &triangle->texcoord[i]) /
                               weighted(weights, &triangle->texcoord[3]);
                expect_near("the texel", x, y, colors[y][x][i], 256 * value - 0.5, 1.1);
            }
    }
}

TEST(colours_are_clamped_at_the_vertices)
{
    const vertex triangle[] = {{.position = {0, 0, 0, 1}, .color = {-3, 5, 0, 1}},
                               {.position = {SIZE, 0, 0, 1}, .color = {4, 0, 0, 1}},
                               {.position = {0, 9 * SIZE, 0, 1}, .color = {-3, 5, 0, 1}}};
    draw_in_window(CDL_TRIANGLES, triangle, 3);
    read_back();
    for (int x = 0; x < SIZE - 1; x++)
        expect_color(x, 0, (double[]){(x + 0.5) / SIZE, 1 - (x + 0.5) / SIZE, 0, 1}, 1);
}

TEST(flat_shading_takes_the_provoking_vertex)
{
    /* Corners of a square: around it, or zigzag for strips. A pixel near corner 3 is looked at. */
    static const struct {
        cdl_primitive primitive;
        bool zigzag;
        int last, first;
    } cases[] = {{CDL_TRIANGLE_STRIP, true, 3, 1},
                 {CDL_TRIANGLE_FAN, false, 3, 2},
                 {CDL_QUADS, false, 3, 0},
                 {CDL_QUAD_STRIP, true, 3, 0},
                 {CDL_POLYGON, false, 0, 0}};
    for (int i = 0; i < 2 * COUNT(cases); i++) {
        bool from_first = i % 2, zigzag = cases[i / 2].zigzag;
        describe_case("primitive %d, from the first: %d", cases[i / 2].primitive, from_first);
        vertex square[4];
        for (int k = 0; k < 4; k++)
            square[k] = (vertex){
                .position = {(zigzag ? k % 2 : k == 1 || k == 2) * SIZE, (k >= 2) * SIZE, 0, 1},
                .color = {k * 50 / 255.0F, 0, 0, 1}};
        cdl_set_polygons(device, &(cdl_polygons){.flat = true, .flat_from_first = from_first});
        draw_in_window(cases[i / 2].primitive, square, 4);
        read_back();
        int provoking = from_first ? cases[i / 2].first : cases[i / 2].last;
        expect_bytes(zigzag ? SIZE - 5 : 5, SIZE - 9, (uint8_t[]){50 * provoking, 0, 0, 255});
    }
}

TEST(the_viewport_places_pixels_and_depths)
{
    cdl_set_depth_test(device, CDL_ALWAYS, true);
    for (int i = 0; i < 4; i++) {
        cdl_viewport viewport = {
            true, 10, 20, 40, 60, 0.8F, 0.4F, .bottom_up = i & 1, .zero_to_one = i & 2};
        describe_case("case %d", i);
        cdl_set_viewport(device, &viewport);
        clear();
        /* The upper half, and beyond the viewport on three sides. */
        const vertex triangle[] = {{.position = {-9, 0, 0.5F, 1}},
                                   {.position = {9, 0, 0.5F, 1}},
                                   {.position = {0, 9, 0.5F, 1}}};
        draw(CDL_TRIANGLES, triangle, 3);
        read_back();
        int low = viewport.bottom_up ? 50 : 20;
        FOR_EACH_PIXEL(x, y) {
            bool covered = x >= 10 && x < 50 && y >= low && y < low + 30;
            expect_near("depth", x, y, depths[y][x],
                        !covered               ? 1
                        : viewport.zero_to_one ? 0.6
                                               : 0.5,
                        1e-6);
        }
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        RIG_TEST(colours_are_perspective_correct_and_depth_is_linear_on_screen),
        RIG_TEST(texture_coordinates_are_divided_by_q_at_each_pixel),
        RIG_TEST(colours_are_clamped_at_the_vertices),
        RIG_TEST(flat_shading_takes_the_provoking_vertex),
        RIG_TEST(the_viewport_places_pixels_and_depths),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
