/* OpenGL 1.5, section 3.10. */
#include "rig.h"

/* With this projection, clip w is the eye's -z. */
static const float projection[16] = {[0] = 1, [5] = 1, [11] = -1};

static double clearness(const cdl_fog *fog, double distance)
{
    if (fog->mode == CDL_FOG_LINEAR)
        return saturate((fog->end - distance) / (fog->end - fog->start));
    return saturate(exp(-pow(fog->density * distance, fog->mode == CDL_FOG_EXP ? 1 : 2)));
}

static float distance_of(const cdl_fog *fog, const vertex *eye)
{
    const float *position = eye->position;
    if (fog->source == CDL_FOG_BY_COORD) return eye->fog;
    if (fog->source <= CDL_FOG_BY_VERTEX_DEPTH) return -position[2];
    return hypotf(hypotf(position[0], position[1]), position[2]);
}

static void check_fog(cdl_fog_mode mode)
{
    cdl_set_projection(device, projection);
    for (int seed = 0; seed < 24; seed++) {
        cdl_fog fog = {mode,
                       seed / 2 % 4,
                       .start = uniform(0, 8),
                       .end = uniform(10, 30),
                       .density = uniform(0.02, 0.2),
                       .per_vertex = seed % 2};
        describe_case("seed %d, source %d, per vertex: %d", seed, fog.source, fog.per_vertex);
        randomize(fog.color, 4, 0, 1);
        cdl_set_fog(device, &fog);
        vertex eye[3], clip[3];
        for (int i = 0; i < 3; i++) {
            float depth = uniform(1, 20);
            eye[i] = (vertex){
                .position = {i == 1 ? 3 * depth : -depth, i == 2 ? 3 * depth : -depth, -depth, 1},
                .color = {0.8F, 0.2F, 0, 0.4F},
                .fog = uniform(0, 40)};
            clip[i] = eye[i];
            clip[i].position[3] = depth;
            clip[i].fog = distance_of(&fog, &eye[i]);
            if (fog.per_vertex) clip[i].fog = clearness(&fog, clip[i].fog);
        }
        draw(CDL_TRIANGLES, eye, 3);
        read_back();
        FOR_EACH_PIXEL(x, y) {
            double weights[3], expected[4] = {[3] = 0.4};
            weights_at(clip, x + 0.5, y + 0.5, weights);
            double value = weighted(weights, &clip->fog);
            for (int i = 0; i < 3; i++)
                expected[i] = mix(fog.color[i], eye->color[i],
                                  fog.per_vertex ? value : clearness(&fog, value));
            expect_color(x, y, expected, 2);
        }
    }
}

TEST(linear_fog_follows_the_formula) { check_fog(CDL_FOG_LINEAR); }
TEST(exponential_fog_follows_the_formula) { check_fog(CDL_FOG_EXP); }
TEST(squared_exponential_fog_follows_the_formula) { check_fog(CDL_FOG_EXP2); }

TEST(fog_covers_the_texture_and_the_specular_colour)
{
    bind_color(0, (uint8_t[]){0, 255, 0, 255});
    cdl_set_lighting(device, &(cdl_lighting){.separate_specular = true});
    cdl_set_fog(device, &(cdl_fog){CDL_FOG_LINEAR, CDL_FOG_BY_COORD, {0, 0, 1}, .end = 4});
    vertex point = {{5.5F, 5.5F, 0, 1}, WHITE, {0, 0, 0, 1}, .specular = {1}, .fog = 3};
    draw_in_window(CDL_POINTS, &point, 1);
    read_back();
    expect_color(5, 5, (double[]){0.25, 0.25, 0.75, 1}, 1);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        RIG_TEST(linear_fog_follows_the_formula),
        RIG_TEST(exponential_fog_follows_the_formula),
        RIG_TEST(squared_exponential_fog_follows_the_formula),
        RIG_TEST(fog_covers_the_texture_and_the_specular_colour),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
