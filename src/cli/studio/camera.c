#include "cli/studio/camera.h"

#include <cglm/affine.h>
#include <cglm/cam.h>

/* Across the picture's longer side: a portrait lens, which distorts little. */
static const float field_degrees = 32;
/* How much of the picture's width or height the model takes. */
static const float fill = 0.88F;
/* A model is flat if it is this much thinner one way than both others. */
static const float flatness = 0.08F;

/* Positive if more of the model's surface faces along the axis than against it. */
static float facing(const asset_model *model, int axis)
{
    double sum = 0, total = 0;
    for (uint32_t i = 0; i < model->instance_count; i++) {
        asset_instance *instance = &model->instances[i];
        const asset_mesh *mesh = &model->meshes[instance->mesh];
        for (uint32_t vertex = 0; mesh->normals && vertex < mesh->vertex_count; vertex++) {
            vec3 normal;
            glm_mat4_mulv3(instance->transform, mesh->normals[vertex], 0, normal);
            sum += normal[axis];
            total += glm_vec3_norm(normal);
        }
    }
    /* A thin solid faces both ways, and is seen from its front. */
    return sum < -total / 2 ? -1 : 1;
}

static bool is_flat(const asset_model *model, int axis)
{
    const float *size = model->half_size;
    return size[axis] < flatness * fminf(size[(axis + 1) % 3], size[(axis + 2) % 3]);
}

static bool has_one_sided_material(const asset_model *model)
{
    for (uint32_t i = 0; i < model->material_count; i++)
        if (model->materials[i].one_sided) return true;
    return false;
}

studio_view studio_default_view(const asset_model *model)
{
    studio_view view = {.yaw = 32, .pitch = 20, .background = {0.16F, 0.19F, 0.25F}};
    for (int axis = 0; axis < 3; axis++) {
        if (!is_flat(model, axis)) continue;
        bool behind = has_one_sided_material(model) && facing(model, axis) < 0;
        view.yaw = axis == 0 ? 75 : 15;
        view.pitch = axis == 1 ? 55 : 10;
        if (behind && axis == 1) view.pitch = -view.pitch;
        if (behind && axis != 1) view.yaw += 180;
    }
    return view;
}

typedef float f4 __attribute__((vector_size(16)));

/* In each lane, the greater of `most` and the transformed position. */
static f4 farther(f4 most, const f4 columns[4], const float position[3])
{
    f4 value =
        columns[0] * position[0] + columns[1] * position[1] + columns[2] * position[2] + columns[3];
    for (int k = 0; k < 4; k++) most[k] = value[k] > most[k] ? value[k] : most[k];
    return most;
}

/* Slides each side of the view's pyramid inwards until it touches the model. A side's reach is the
 * greatest value of x + slope z, -x + slope z, and likewise for y, in the camera's axes. */
static void measure_reach(const asset_model *model, mat4 turn, const vec2 slopes, vec4 reach,
                          vec2 depths)
{
    f4 sides = {-INFINITY, -INFINITY, -INFINITY, -INFINITY}, ends = sides;
    const f4 across = {1, -1, 0, 0}, up = {0, 0, 1, -1},
             back = {slopes[0], slopes[0], slopes[1], slopes[1]};
    for (uint32_t i = 0; i < model->instance_count; i++) {
        const asset_mesh *mesh = &model->meshes[model->instances[i].mesh];
        mat4 m;
        glm_mat4_mul(turn, model->instances[i].transform, m);
        f4 to_sides[4], to_ends[4];
        for (int k = 0; k < 4; k++) {
            to_sides[k] = m[k][0] * across + m[k][1] * up + m[k][2] * back;
            to_ends[k] = m[k][2] * across;
        }
        for (uint32_t vertex = 0; vertex < mesh->vertex_count; vertex++) {
            sides = farther(sides, to_sides, mesh->positions[vertex]);
            ends = farther(ends, to_ends, mesh->positions[vertex]);
        }
    }
    for (int k = 0; k < 4; k++) reach[k] = sides[k];
    depths[0] = -ends[1];
    depths[1] = ends[0];
}

studio_camera studio_frame(const asset_model *model, const studio_view *view, float aspect)
{
    float slope = tanf(glm_rad(field_degrees / 2));
    vec2 edges = {slope * fminf(aspect, 1), slope / fmaxf(aspect, 1)};
    vec2 slopes = {edges[0] * fill, edges[1] * fill}, depths;
    mat4 turn;
    glm_rotate_make(turn, glm_rad(view->pitch), GLM_XUP);
    glm_rotate_y(turn, -glm_rad(view->yaw), turn);
    vec4 reach;
    measure_reach(model, turn, slopes, reach, depths);

    /* A point, or a rod seen end on, would put the camera inside the model. */
    vec3 eye = {0, 0, depths[1] + 1};
    for (int axis = 0; axis < 2; axis++) {
        eye[axis] = (reach[2 * axis] - reach[2 * axis + 1]) / 2;
        eye[2] = fmaxf(eye[2], (reach[2 * axis] + reach[2 * axis + 1]) / (2 * slopes[axis]));
    }
    studio_camera camera = {.nearest = eye[2] - depths[1], .farthest = eye[2] - depths[0]};
    glm_vec3_negate(eye);
    glm_translate_make(camera.view, eye);
    glm_mat4_mul(camera.view, turn, camera.view);
    float near = camera.nearest * 0.9F, far = camera.farthest * 1.1F;
    glm_frustum(-edges[0] * near, edges[0] * near, -edges[1] * near, edges[1] * near, near, far,
                camera.projection);
    return camera;
}
