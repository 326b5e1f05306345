/* OpenGL 1.5, section 2.14.1, and Direct3D's range and inner cone. */
#include "rig.h"

enum { CELL = 6, CELLS = SIZE / CELL, REACH = 4 };

typedef struct {
    cdl_lighting model;
    cdl_material materials[2]; /* front and back */
    cdl_light lights[CDL_MAX_LIGHTS];
    int light_count;
    placement place;
} setting;

/* A vertex in eye space, and whether it is so near a jump in the formula that either side is right.
 */
typedef struct {
    double position[3], normal[3];
    bool at_a_jump;
} point;

static double cosine_of(double degrees) { return cos(degrees * M_PI / 180); }

static double spot_factor(const cdl_light *light, const double to_light[3], point *at)
{
    double axis[3] = {light->direction[0], light->direction[1], light->direction[2]};
    normalize(axis);
    double cosine = -dot(to_light, axis), outer = cosine_of(light->cone);
    at->at_a_jump |= fabs(cosine - outer) < 1e-3;
    if (cosine < outer) return 0;
    if (light->falloff == 0) return pow(cosine, light->exponent);
    return pow(saturate((cosine - outer) / (cosine_of(light->inner_cone) - outer)), light->falloff);
}

static double strength_of(const cdl_light *light, point *at, double to_light[3])
{
    bool directional = light->kind == CDL_LIGHT_DIRECTIONAL;
    for (int i = 0; i < 3; i++)
        to_light[i] = directional ? -light->direction[i] : light->position[i] - at->position[i];
    double distance = normalize(to_light);
    if (directional) return 1;
    at->at_a_jump |= fabs(distance - light->range) < 1e-3;
    if (light->range > 0 && distance > light->range) return 0;
    const float *k = light->attenuation;
    return (light->kind == CDL_LIGHT_SPOT ? spot_factor(light, to_light, at) : 1) /
           (k[0] + k[1] * distance + k[2] * distance * distance);
}

static void shade(const setting *scene, const cdl_material *material, point *at, double color[4])
{
    double primary[3], secondary[3] = {0}, to_eye[3] = {0, 0, 1};
    for (int i = 0; i < 3; i++) {
        primary[i] = material->emission[i] + material->ambient[i] * scene->model.ambient[i];
        if (scene->model.local_viewer) to_eye[i] = -at->position[i];
    }
    normalize(to_eye);
    for (const cdl_light *light = scene->lights; light < scene->lights + scene->light_count;
         light++) {
        double to_light[3], half[3], strength = strength_of(light, at, to_light);
        for (int i = 0; i < 3; i++) half[i] = to_light[i] + to_eye[i];
        normalize(half);
        double facing = dot(at->normal, to_light);
        at->at_a_jump |= fabs(facing) < 1e-3;
        double shine = facing > 0 ? pow(fmax(dot(at->normal, half), 0), material->shininess) : 0;
        for (int i = 0; i < 3; i++) {
            primary[i] += strength * (material->ambient[i] * light->ambient[i] +
                                      fmax(facing, 0) * material->diffuse[i] * light->diffuse[i]);
            secondary[i] += strength * shine * material->specular[i] * light->specular[i];
        }
    }
    /* A texture of one half follows, which spares only a separate specular colour. */
    for (int i = 0; i < 3; i++)
        color[i] = scene->model.separate_specular
                       ? saturate(saturate(primary[i]) * 128 / 255 + saturate(secondary[i]))
                       : saturate(primary[i] + secondary[i]) * 128 / 255;
    color[3] = material->diffuse[3];
}

static cdl_light random_light(cdl_light_kind kind, float brightness)
{
    cdl_light light = {
        .kind = kind, .cone = uniform(20, 90), .exponent = one_in(3) ? 0 : uniform(0, 12)};
    randomize(light.ambient, 3, 0, brightness / 4);
    randomize(light.diffuse, 3, 0, brightness);
    randomize(light.specular, 3, 0, brightness);
    randomize(light.position, 3, -REACH, REACH);
    randomize(light.direction, 3, -2, 2);
    randomize(light.attenuation, 3, 0, one_in(2) ? 0.1 : 0);
    light.attenuation[0] += uniform(0.6, 1);
    if (one_in(4)) light.range = uniform(2, 6);
    if (one_in(3)) {
        light.inner_cone = light.cone * uniform(0, 0.8);
        light.falloff = uniform(1, 3);
    }
    return light;
}

static cdl_material random_material(bool from_vertices)
{
    cdl_material material = {.shininess = one_in(6)   ? 0
                                          : one_in(2) ? uniform(1, 10)
                                                      : uniform(10, 128)};
    randomize(material.ambient, 4, 0, 1);
    randomize(material.diffuse, 4, 0, 1);
    randomize(material.specular, 4, 0, 1);
    randomize(material.emission, 4, 0, 0.2);
    cdl_attribute *sources[] = {&material.ambient_from, &material.diffuse_from,
                                &material.specular_from, &material.emission_from};
    for (int i = 0; from_vertices && i < COUNT(sources); i++)
        if (one_in(2)) *sources[i] = one_in(3) ? CDL_SPECULAR : CDL_COLOR;
    if (from_vertices && one_in(3)) material.shininess_from = CDL_FOG_COORD;
    return material;
}

static void take_term(float term[4], cdl_attribute source, const vertex *from)
{
    if (source) memcpy(term, source == CDL_COLOR ? from->color : from->specular, 4 * sizeof *term);
}

/* A flat triangle over the cell's corner, which shows the colour of its last vertex. */
static bool draw_cell(const setting *scene, int column, int row, double expected[4])
{
    bool back = one_in(2);
    vertex triangle[3] = {0}, *last = &triangle[2];
    point at = {0};
    for (int i = 0; i < 3; i++) {
        at.position[0] = (2.0 * (column + (i == (back ? 1 : 0))) / CELLS - 1) * REACH;
        at.position[1] = (2.0 * (row + (i == (back ? 0 : 1))) / CELLS - 1) * REACH;
        at.position[2] = uniform(-3.5, -0.5);
        position_from_eye(&scene->place, at.position, triangle[i].position);
    }
    double normal[3] = {uniform(-1, 1), uniform(-1, 1), uniform(-1, 1)};
    normalize(normal);
    /* Short enough that no scale makes a highlight's base exceed 1. */
    double length = scene->model.normals == CDL_NORMALS_AS_GIVEN ? 0.6 : uniform(0.9, 1);
    for (int i = 0; i < 3; i++) last->normal[i] = normal[i] * length;
    randomize(last->color, 4, 0, 1);
    randomize(last->specular, 4, 0, 1);
    last->fog = uniform(1, 60);
    for (int i = 0; i < 3; i++) triangle[i].texcoord[3] = 1;
    draw(CDL_TRIANGLES, triangle, 3);

    back &= scene->model.two_sided;
    normal_to_eye(&scene->place, last->normal, at.normal);
    if (scene->model.normals == CDL_NORMALS_NORMALIZE) normalize(at.normal);
    double scale = scene->model.normals == CDL_NORMALS_RESCALE ? scene->place.scale[0] : 1;
    for (int i = 0; i < 3; i++) at.normal[i] *= back ? -scale : scale;
    cdl_material material = scene->materials[back];
    take_term(material.ambient, material.ambient_from, last);
    take_term(material.diffuse, material.diffuse_from, last);
    take_term(material.specular, material.specular_from, last);
    take_term(material.emission, material.emission_from, last);
    if (material.shininess_from) material.shininess = last->fog;
    shade(scene, &material, &at, expected);
    return !at.at_a_jump;
}

static void check_setting(const setting *scene)
{
    cdl_set_lighting(device, &scene->model);
    cdl_set_material(device, CDL_FACE_FRONT, &scene->materials[0]);
    cdl_set_material(device, CDL_FACE_BACK, &scene->materials[1]);
    for (int i = 0; i < CDL_MAX_LIGHTS; i++)
        cdl_set_light(device, i, i < scene->light_count ? &scene->lights[i] : NULL);
    double expected[CELLS * CELLS][4];
    bool certain[CELLS * CELLS];
    clear();
    for (int i = 0; i < CELLS * CELLS; i++)
        certain[i] = draw_cell(scene, i % CELLS, i / CELLS, expected[i]);
    read_back();
    for (int i = 0; i < CELLS * CELLS; i++)
        if (certain[i]) expect_color(i % CELLS * CELL + 1, i / CELLS * CELL + 1, expected[i], 1.75);
}

/* A negative kind mixes them all. */
static void check_random_settings(int kind, int most_lights, bool from_vertices)
{
    project_cube(REACH);
    cdl_set_polygons(device, &(cdl_polygons){.flat = true});
    bind_color(0, (uint8_t[]){128, 128, 128, 255});
    for (int seed = 0; seed < 60; seed++) {
        reseed(seed);
        setting scene = {.model = {.enabled = true,
                                   .two_sided = seed & 1,
                                   .local_viewer = seed & 2,
                                   .separate_specular = seed & 4,
                                   .normals = seed % 3},
                         .light_count = most_lights ? 1 + below(most_lights) : 0};
        describe_case("seed %d, %d lights", seed, scene.light_count);
        randomize(scene.model.ambient, 3, 0, 0.3);
        scene.place = random_modelview(scene.model.normals == CDL_NORMALS_RESCALE);
        for (int side = 0; side < 2; side++) scene.materials[side] = random_material(from_vertices);
        for (int i = 0; i < scene.light_count; i++)
            scene.lights[i] =
                random_light(kind < 0 ? below(3) : kind, 1 / sqrtf(scene.light_count));
        check_setting(&scene);
    }
}

TEST(without_lights_emission_and_ambient_remain) { check_random_settings(-1, 0, false); }
TEST(a_directional_light_follows_the_formula)
{
    check_random_settings(CDL_LIGHT_DIRECTIONAL, 1, false);
}
TEST(a_point_light_follows_the_formula) { check_random_settings(CDL_LIGHT_POINT, 1, false); }
TEST(a_spot_light_follows_the_formula) { check_random_settings(CDL_LIGHT_SPOT, 1, false); }
TEST(eight_lights_add_up) { check_random_settings(-1, CDL_MAX_LIGHTS, false); }
TEST(vertices_replace_any_material_term) { check_random_settings(-1, 3, true); }

TEST(the_defaults_are_opengls)
{
    cdl_set_lighting(device, &(cdl_lighting){.enabled = true, .ambient = {0.5F, 0.5F, 0.5F}});
    cdl_set_light(device, 5, &(cdl_light){.diffuse = {1, 0.5F, 0}});
    vertex point_at_centre = {.position = {0.01F, 0.01F, 0, 1}, .normal = {0, 0, 3}};
    draw(CDL_POINTS, &point_at_centre, 1);
    read_back();
    expect_color(SIZE / 2, SIZE / 2, (double[]){0.9, 0.5, 0.1, 1}, 1);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        RIG_TEST(without_lights_emission_and_ambient_remain),
        RIG_TEST(a_directional_light_follows_the_formula),
        RIG_TEST(a_point_light_follows_the_formula),
        RIG_TEST(a_spot_light_follows_the_formula),
        RIG_TEST(eight_lights_add_up),
        RIG_TEST(vertices_replace_any_material_term),
        RIG_TEST(the_defaults_are_opengls),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
