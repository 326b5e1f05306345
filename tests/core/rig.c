#include "rig.h"

#include <stdio.h>

cdl_device *device;
cdl_target *target;
uint8_t colors[SIZE][SIZE][4], stencils[SIZE][SIZE];
float depths[SIZE][SIZE];

static char current_case[200];

void use_samples(int samples)
{
    cdl_target_release(target);
    target = cdl_target_create(
        device, &(cdl_target_desc){.width = SIZE, .height = SIZE, .samples = samples});
    assert_non_null(target);
    cdl_set_target(device, target);
    clear();
}

int rig_open(void **state)
{
    (void)state;
    reseed(0);
    describe_case("the only case");
    device = cdl_device_create(NULL);
    assert_non_null(device);
    use_samples(1);
    cdl_set_viewport(device, &(cdl_viewport){.bottom_up = true});
    cdl_set_depth_test(device, CDL_ALWAYS, false);
    return 0;
}

int rig_close(void **state)
{
    (void)state;
    cdl_target_release(target);
    cdl_device_destroy(device);
    target = NULL;
    return 0;
}

void clear(void) { assert_true(cdl_clear(device, NULL)); }

static void read_image(cdl_image *image, void *data, cdl_format format)
{
    cdl_pixels pixels = {.data = data, .width = SIZE, .height = SIZE, .format = format};
    assert_true(cdl_image_read(device, image, 0, 0, 0, &pixels));
}

void read_back(void)
{
    const cdl_target_desc *images = cdl_target_describe(target);
    read_image(images->color, colors, (cdl_format){0});
    read_image(images->depth, depths, (cdl_format){CDL_ORDER_DEPTH, CDL_PIXEL_F32});
    read_image(images->stencil, stencils, (cdl_format){CDL_ORDER_STENCIL, CDL_PIXEL_U8});
}

static void submit(cdl_draw_desc desc, const vertex *vertices)
{
    cdl_array arrays[5 + RIG_UNITS] = {{CDL_POSITION, 4, .data = vertices->position},
                                       {CDL_COLOR, 4, .data = vertices->color},
                                       {CDL_NORMAL, 3, .data = vertices->normal},
                                       {CDL_SPECULAR, 4, .data = vertices->specular},
                                       {CDL_FOG_COORD, 1, .data = &vertices->fog}};
    for (int unit = 0; unit < RIG_UNITS; unit++)
        arrays[5 + unit] = (cdl_array){CDL_TEXCOORD0 + unit, 4, .data = vertices->texcoord};
    for (int i = 0; i < COUNT(arrays); i++) arrays[i].stride = sizeof *vertices;
    desc.arrays = arrays;
    desc.array_count = COUNT(arrays);
    assert_true(cdl_draw(device, &desc));
}

void draw(cdl_primitive primitive, const vertex *vertices, int count)
{
    submit((cdl_draw_desc){.primitive = primitive, .count = count}, vertices);
}

void draw_in_window(cdl_primitive primitive, const vertex *vertices, int count)
{
    submit((cdl_draw_desc){.primitive = primitive, .count = count, .window_space = true}, vertices);
}

static vertex corner_of_target(int corner, float depth)
{
    return (vertex){
        .position = {corner == 1 || corner == 2 ? SIZE : 0, corner < 2 ? 0 : SIZE, depth, 1},
        .color = WHITE,
        .texcoord = {0.5F, 0.5F, 0, 1}};
}

void fill(const float color[4], float depth)
{
    vertex quad[4];
    for (int i = 0; i < 4; i++) {
        quad[i] = corner_of_target(i, depth);
        memcpy(quad[i].color, color, sizeof quad[i].color);
    }
    draw_in_window(CDL_QUADS, quad, 4);
}

void fill_textured(const double origin[4], const double across[4], const double up[4])
{
    vertex quad[4];
    for (int i = 0; i < 4; i++) {
        quad[i] = corner_of_target(i, 0.5F);
        for (int k = 0; k < 4; k++)
            quad[i].texcoord[k] =
                origin[k] + quad[i].position[0] * across[k] + quad[i].position[1] * up[k];
    }
    draw_in_window(CDL_QUADS, quad, 4);
}

void count_fragments(void)
{
    cdl_set_stencil(device, CDL_FACE_BOTH, &(cdl_stencil){.pass = CDL_STENCIL_INCREMENT});
}

int sum_of_counts(void)
{
    int sum = 0;
    FOR_EACH_PIXEL(x, y) sum += stencils[y][x];
    return sum;
}

void bind_texture(int unit, const cdl_texture_desc *desc, const cdl_sampler *sampler)
{
    cdl_texture *texture = cdl_texture_create(device, desc);
    assert_non_null(texture);
    cdl_set_texture(device, unit, texture, sampler);
    cdl_texture_release(texture);
}

void bind_color(int unit, const uint8_t color[4])
{
    cdl_pixels texel = {.data = (void *)color, .width = 1, .height = 1};
    bind_texture(unit, &(cdl_texture_desc){.pixels = texel}, NULL);
}

void describe_case(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(current_case, sizeof current_case, format, arguments);
    va_end(arguments);
}

void expect_between(const char *what, int x, int y, double value, double least, double most)
{
    if (!(value >= least && value <= most))
        fail_msg("%s: %s at (%d, %d) is %.7g, not %.7g to %.7g", current_case, what, x, y, value,
                 least, most);
}

void expect_near(const char *what, int x, int y, double value, double expected, double tolerance)
{
    expect_between(what, x, y, value, expected - tolerance, expected + tolerance);
}

static const char *const channel_names[4] = {"red", "green", "blue", "alpha"};

void expect_color(int x, int y, const double expected[4], double tolerance)
{
    for (int i = 0; i < 4; i++)
        expect_near(channel_names[i], x, y, colors[y][x][i], 255 * expected[i], tolerance);
}

void expect_bytes(int x, int y, const uint8_t expected[4])
{
    for (int i = 0; i < 4; i++)
        expect_near(channel_names[i], x, y, colors[y][x][i], expected[i], 0);
}

double normalize(double vector[3])
{
    double length = sqrt(dot(vector, vector));
    for (int i = 0; i < 3; i++) vector[i] /= length;
    return length;
}

bool holds(cdl_compare compare, double incoming, double stored)
{
    switch (compare) {
    case CDL_NEVER: return false;
    case CDL_LESS: return incoming < stored;
    case CDL_LESS_EQUAL: return incoming <= stored;
    case CDL_EQUAL: return incoming == stored;
    case CDL_NOT_EQUAL: return incoming != stored;
    case CDL_GREATER_EQUAL: return incoming >= stored;
    case CDL_GREATER: return incoming > stored;
    default: return true;
    }
}

placement random_modelview(bool uniform_scale)
{
    placement place = {.angle = uniform(-3, 3)};
    for (int i = 0; i < 3; i++) {
        place.scale[i] = uniform_scale && i ? place.scale[0] : uniform(0.6, 1.6);
        place.shift[i] = uniform(-1, 1);
    }
    const double *scale = place.scale, sine = sin(place.angle), cosine = cos(place.angle);
    const float matrix[4][4] = {{cosine * scale[0], sine * scale[0]},
                                {-sine * scale[1], cosine * scale[1]},
                                {0, 0, scale[2]},
                                {place.shift[0], place.shift[1], place.shift[2], 1}};
    cdl_set_modelview(device, *matrix);
    return place;
}

static void turn_about_z(double vector[3], double angle)
{
    double x = vector[0], y = vector[1];
    vector[0] = cos(angle) * x - sin(angle) * y;
    vector[1] = sin(angle) * x + cos(angle) * y;
}

void position_from_eye(const placement *place, const double eye[3], float object[4])
{
    double moved[3];
    for (int i = 0; i < 3; i++) moved[i] = eye[i] - place->shift[i];
    turn_about_z(moved, -place->angle);
    for (int i = 0; i < 3; i++) object[i] = moved[i] / place->scale[i];
    object[3] = 1;
}

void normal_to_eye(const placement *place, const float object[3], double eye[3])
{
    for (int i = 0; i < 3; i++) eye[i] = object[i] / place->scale[i];
    turn_about_z(eye, place->angle);
}

void project_cube(float reach)
{
    const float matrix[16] = {[0] = 1 / reach, [5] = 1 / reach, [10] = -1 / reach, [15] = 1};
    cdl_set_projection(device, matrix);
}

/* The weighted vertex has x = w X and y = w Y at the pixel's (X, Y), so the weights are normal to
 * both rows of differences. */
bool weights_at(const vertex triangle[3], double x, double y, double weights[3])
{
    double a[3], b[3];
    for (int i = 0; i < 3; i++) {
        const float *position = triangle[i].position;
        a[i] = position[0] - position[3] * (2 * x / SIZE - 1);
        b[i] = position[1] - position[3] * (2 * y / SIZE - 1);
    }
    for (int i = 0; i < 3; i++)
        weights[i] = a[(i + 1) % 3] * b[(i + 2) % 3] - a[(i + 2) % 3] * b[(i + 1) % 3];
    double sum = weights[0] + weights[1] + weights[2];
    for (int i = 0; i < 3; i++) weights[i] /= sum;
    return weighted(weights, &triangle->position[3]) > 0;
}

double weighted(const double weights[3], const float *first_vertex_value)
{
    double sum = 0;
    for (int i = 0; i < 3; i++)
        sum += weights[i] * first_vertex_value[i * sizeof(vertex) / sizeof(float)];
    return sum;
}
