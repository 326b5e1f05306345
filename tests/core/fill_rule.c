/* OpenGL 1.5, section 3.5.1, with 8 sub-pixel bits and the top-left rule. */
#include "rig.h"

enum { ONE = 256 };

typedef struct {
    int64_t x, y;
} fixed_point;

static int64_t edge_side(fixed_point from, fixed_point to, fixed_point at)
{
    return (to.x - from.x) * (at.y - from.y) - (to.y - from.y) * (at.x - from.x);
}

static bool covers(const fixed_point corners[3], int x, int y)
{
    int64_t area = edge_side(corners[0], corners[1], corners[2]);
    for (int i = 0; i < 3; i++) {
        fixed_point from = corners[i], to = corners[(i + 1) % 3];
        int64_t side = edge_side(from, to, (fixed_point){x * ONE + ONE / 2, y * ONE + ONE / 2});
        /* On the edge, look towards the higher column, or along a level edge the higher row. */
        if (side == 0) side = from.y != to.y ? from.y - to.y : to.x - from.x;
        if (area > 0 ? side <= 0 : side >= 0) return false;
    }
    return area != 0;
}

/* `grid` is the step between possible coordinates: a coarse one puts many centres on edges. */
static void check_random_triangles(int reach, int grid, int count)
{
    static uint8_t expected[SIZE][SIZE];
    count_fragments();
    for (int seed = 0; seed < 20; seed++) {
        describe_case("reach %d, grid %d, seed %d", reach, grid, seed);
        memset(expected, 0, sizeof expected);
        clear();
        vertex triangles[100][3] = {0};
        for (int i = 0; i < count; i++) {
            fixed_point corners[3], centre = {below(SIZE) * ONE, below(SIZE) * ONE};
            int steps = reach * ONE / grid;
            for (int k = 0; k < 3; k++) {
                corners[k].x = centre.x + (below(2 * steps + 1) - steps) * grid;
                corners[k].y = centre.y + (below(2 * steps + 1) - steps) * grid;
                triangles[i][k] = (vertex){
                    .position = {(float)corners[k].x / ONE, (float)corners[k].y / ONE, 0, 1}};
            }
            FOR_EACH_PIXEL(x, y) expected[y][x] += covers(corners, x, y);
        }
        draw_in_window(CDL_TRIANGLES, *triangles, 3 * count);
        read_back();
        FOR_EACH_PIXEL(x, y) expect_near("the count", x, y, stencils[y][x], expected[y][x], 0);
    }
}

TEST(triangles_of_every_size_match_the_integer_reference)
{
    for (int reach = 1; reach <= 4096; reach *= 2)
        check_random_triangles(reach, 1, reach < 16 ? 100 : 20);
}

TEST(centres_on_edges_follow_the_top_left_rule)
{
    for (int reach = 1; reach <= 64; reach *= 2)
        check_random_triangles(reach, ONE / 2, reach < 16 ? 100 : 20);
}

/* A jittered grid that reaches `reach` in clip space, at random distances. With `cut`, a clip
 * plane goes through it, and a second pass keeps the other side. */
static void check_grid(int cells, double reach, bool cut)
{
    enum { MAX_CELLS = 150 };
    static vertex grid[MAX_CELLS + 1][MAX_CELLS + 1], quads[MAX_CELLS * MAX_CELLS][4];
    for (int row = 0; row <= cells; row++)
        for (int column = 0; column <= cells; column++) {
            float w = uniform(0.2, 5), step = 2 * reach / cells;
            grid[row][column] =
                (vertex){.position = {((column + uniform(-0.2, 0.2)) * step - reach) * w,
                                      ((row + uniform(-0.2, 0.2)) * step - reach) * w, 0, w}};
        }
    for (int i = 0; i < cells * cells; i++)
        for (int k = 0; k < 4; k++)
            quads[i][k] = grid[i / cells + k / 2][i % cells + (k == 1 || k == 2)];
    const float plane[4] = {uniform(-1, 1), uniform(-1, 1), 0, uniform(-0.3, 0.3)};
    clear();
    for (int side = 1; side >= (cut ? -1 : 1); side -= 2) {
        cdl_set_clip_plane(device, 0,
                           cut ? (float[]){side * plane[0], side * plane[1], 0, side * plane[3]}
                               : NULL);
        draw(CDL_QUADS, *quads, 4 * cells * cells);
    }
    read_back();
    FOR_EACH_PIXEL(x, y) expect_near("the count", x, y, stencils[y][x], 1, 0);
}

TEST(a_mesh_covers_each_pixel_once)
{
    count_fragments();
    for (int seed = 0; seed < 60; seed++) {
        int cells = (int[]){2, 5, 20, 60, 150}[seed % 5];
        describe_case("seed %d, %d cells", seed, cells);
        check_grid(cells, seed < 30 ? 1.3 : pow(10, 1 + seed % 6), false);
    }
}

TEST(opposite_clip_planes_share_no_pixel_and_miss_none)
{
    count_fragments();
    for (int seed = 0; seed < 40; seed++) {
        describe_case("seed %d", seed);
        check_grid(2 + seed, 1.3, true);
    }
}

TEST(a_fan_about_a_pixel_centre_covers_it_once)
{
    enum { BLADES = 720 };
    vertex fan[BLADES + 2] = {{.position = {40.5F, 50.5F, 0, 1}}};
    for (int i = 0; i <= BLADES; i++) {
        double angle = i % BLADES * 2 * M_PI / BLADES;
        fan[i + 1] = (vertex){.position = {40.5 + 200 * cos(angle), 50.5 + 200 * sin(angle), 0, 1}};
    }
    count_fragments();
    draw_in_window(CDL_TRIANGLE_FAN, fan, COUNT(fan));
    read_back();
    FOR_EACH_PIXEL(x, y) expect_near("the count", x, y, stencils[y][x], 1, 0);
}

TEST(the_polygon_stipple_masks_pixels)
{
    uint32_t rows[32];
    randomize_bytes(rows, sizeof rows);
    cdl_set_polygon_stipple(device, rows);
    count_fragments();
    fill((float[])WHITE, 0);
    read_back();
    FOR_EACH_PIXEL(x, y)
        expect_near("the count", x, y, stencils[y][x], rows[y % 32] >> x % 32 & 1, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        RIG_TEST(triangles_of_every_size_match_the_integer_reference),
        RIG_TEST(centres_on_edges_follow_the_top_left_rule),
        RIG_TEST(a_mesh_covers_each_pixel_once),
        RIG_TEST(opposite_clip_planes_share_no_pixel_and_miss_none),
        RIG_TEST(a_fan_about_a_pixel_centre_covers_it_once),
        RIG_TEST(the_polygon_stipple_masks_pixels),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
