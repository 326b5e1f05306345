#include "cli/studio/studio.h"

#include "cli/studio/camera.h"
#include "cli/studio/depth_order.h"
#include "cli/studio/film.h"
#include "cli/studio/look.h"

#include <cglm/mat4.h>
#include <stdlib.h>

typedef struct {
    cdl_array arrays[3 + ASSET_MAP_COUNT];
    int array_count;
    cdl_buffer *indices[ASSET_SHAPE_COUNT];
    look_textures textures;
} uploaded_mesh;

struct studio {
    cdl_device *device;
    const asset_model *model;
    uploaded_mesh *meshes;
    cdl_texture **textures; /* for each of the model's images */
    cdl_texture *surroundings;
};

static bool upload_array(uploaded_mesh *to, const asset_mesh *mesh, cdl_attribute attribute,
                         const void *data, int components)
{
    if (!data) return true;
    bool bytes = attribute == CDL_COLOR;
    size_t size = (size_t)mesh->vertex_count * components * (bytes ? 1 : sizeof(float));
    cdl_array *array = &to->arrays[to->array_count++];
    *array = (cdl_array){.attribute = attribute,
                         .components = components,
                         .type = bytes ? CDL_U8 : CDL_F32,
                         .normalized = bytes,
                         .buffer = cdl_buffer_create(data, size)};
    return array->buffer;
}

static bool upload_mesh(const studio *self, const asset_mesh *mesh, uploaded_mesh *to)
{
    const asset_model *model = self->model;
    bool uploaded = upload_array(to, mesh, CDL_POSITION, mesh->positions, 3) &&
                    upload_array(to, mesh, CDL_NORMAL, mesh->normals, 3) &&
                    upload_array(to, mesh, CDL_COLOR, mesh->colors, 4);
    for (int map = 0; uploaded && map < ASSET_MAP_COUNT; map++) {
        if (!mesh->uvs[map]) continue;
        const asset_image *image = model->materials[mesh->material].maps[map].image;
        to->textures.maps[map] = self->textures[image - model->images];
        uploaded = upload_array(to, mesh, CDL_TEXCOORD0 + map, mesh->uvs[map], 2);
    }
    to->textures.surroundings = self->surroundings;
    for (int shape = 0; uploaded && shape < ASSET_SHAPE_COUNT; shape++) {
        const asset_indices *list = &mesh->shapes[shape];
        if (!list->count) continue;
        to->indices[shape] = cdl_buffer_create(list->indices, list->count * sizeof *list->indices);
        uploaded = to->indices[shape];
    }
    return uploaded;
}

studio *studio_create(cdl_device *device, const asset_model *model)
{
    studio *self = malloc(sizeof *self);
    if (!self) return NULL;
    *self = (studio){device, model, calloc(model->mesh_count, sizeof(uploaded_mesh)),
                     calloc(model->image_count + 1, sizeof(cdl_texture *)),
                     look_create_surroundings(device)};
    bool ready = self->meshes && self->textures && self->surroundings;
    for (uint32_t i = 0; ready && i < model->image_count; i++) {
        if (!model->images[i].pixels) continue;
        cdl_texture_desc desc = {.pixels = asset_image_pixels(&model->images[i])};
        self->textures[i] = cdl_texture_create(device, &desc);
        ready = self->textures[i];
    }
    for (uint32_t i = 0; ready && i < model->mesh_count; i++)
        ready = upload_mesh(self, &model->meshes[i], &self->meshes[i]);
    if (ready) return self;
    studio_destroy(self);
    return NULL;
}

void studio_destroy(studio *self)
{
    if (!self) return;
    for (uint32_t i = 0; self->meshes && i < self->model->mesh_count; i++) {
        const uploaded_mesh *mesh = &self->meshes[i];
        for (int k = 0; k < mesh->array_count; k++) cdl_buffer_release(mesh->arrays[k].buffer);
        for (int k = 0; k < ASSET_SHAPE_COUNT; k++) cdl_buffer_release(mesh->indices[k]);
    }
    for (uint32_t i = 0; self->textures && i < self->model->image_count; i++)
        cdl_texture_release(self->textures[i]);
    cdl_texture_release(self->surroundings);
    free(self->textures);
    free(self->meshes);
    free(self);
}

/* One picture in the making. */
typedef struct {
    const studio *studio;
    studio_camera camera;
    depth_order translucent;
    const float *background;
} shot;

static bool draw_part(shot *current, uint32_t instance_index, asset_shape shape,
                      cdl_indices indices, size_t count)
{
    static const cdl_primitive primitives[] = {CDL_POINTS, CDL_LINES, CDL_TRIANGLES};
    const studio *self = current->studio;
    asset_instance *instance = &self->model->instances[instance_index];
    const asset_mesh *mesh = &self->model->meshes[instance->mesh];
    const asset_material *material = &self->model->materials[mesh->material];
    const uploaded_mesh *uploaded = &self->meshes[instance->mesh];

    mat4 modelview;
    glm_mat4_mul(current->camera.view, instance->transform, modelview);
    cdl_set_modelview(self->device, *modelview);
    cdl_set_polygons(self->device,
                     &(cdl_polygons){.cull = material->one_sided ? CDL_CULL_BACK : CDL_CULL_NONE,
                                     .front_clockwise = instance->mirrored});
    /* Coloured points are a scan, whose light is in the colours. */
    bool lit = !material->unlit && (shape == ASSET_TRIANGLES ||
                                    (shape == ASSET_POINTS && mesh->normals && !mesh->colors));
    look_set_surface(self->device, mesh, material, &uploaded->textures, lit);
    /* Without light or colours, only fading with distance shows a shape. */
    bool plain = !lit && !material->unlit && !mesh->colors;
    const float *background = current->background;
    const cdl_fog depth_cue = {.mode = CDL_FOG_LINEAR,
                               .color = {background[0], background[1], background[2]},
                               .start = current->camera.nearest,
                               .end = current->camera.farthest + 1};
    cdl_set_fog(self->device, plain ? &depth_cue : NULL);
    indices.size = sizeof(uint32_t);
    return cdl_draw(self->device, &(cdl_draw_desc){.primitive = primitives[shape],
                                                   .count = count,
                                                   .arrays = uploaded->arrays,
                                                   .array_count = uploaded->array_count,
                                                   .indices = indices});
}

/* Draws the opaque meshes, or the points and lines of the translucent ones. */
static bool draw_unsorted(shot *current, bool translucent)
{
    const asset_model *model = current->studio->model;
    for (uint32_t i = 0; i < model->instance_count; i++) {
        uint32_t index = model->instances[i].mesh;
        const asset_mesh *mesh = &model->meshes[index];
        if (mesh->translucent != translucent) continue;
        for (int shape = translucent ? ASSET_LINES : ASSET_TRIANGLES; shape >= 0; shape--) {
            cdl_indices indices = {.buffer = current->studio->meshes[index].indices[shape]};
            if (indices.buffer && !draw_part(current, i, shape, indices, mesh->shapes[shape].count))
                return false;
        }
    }
    return true;
}

static bool draw_sorted(shot *current)
{
    const depth_order *order = &current->translucent;
    for (size_t start = 0, end = 0; start < order->count; start = end) {
        while (end < order->count && order->instances[end] == order->instances[start]) end++;
        if (!draw_part(current, order->instances[start], ASSET_TRIANGLES,
                       (cdl_indices){.data = order->corners[start]}, 3 * (end - start)))
            return false;
    }
    return true;
}

static bool draw_shot(void *context)
{
    shot *current = context;
    const float *background = current->background;
    return cdl_clear(current->studio->device,
                     &(cdl_clear_desc){.color = {background[0], background[1], background[2]}}) &&
           draw_unsorted(current, false) && draw_unsorted(current, true) && draw_sorted(current);
}

/* A few points are dots, and a dense cloud closes into a surface. */
static void size_points_and_lines(const studio *self, int shorter_side, int scale)
{
    double points = 1;
    for (uint32_t i = 0; i < self->model->instance_count; i++)
        points += self->model->meshes[self->model->instances[i].mesh].shapes[ASSET_POINTS].count;
    float width = glm_clamp(shorter_side / 400.0F, 1, 32);
    float size = glm_clamp(1.2F * shorter_side / sqrt(points), 1, 3 * width);
    cdl_set_lines(self->device, &(cdl_lines){.width = width * scale});
    cdl_set_points(self->device, &(cdl_points){.size = size * scale});
}

/* A picture up to this size is drawn twice as large, for 16 samples a pixel in place of 4. The
 * limit is higher with cut-outs, whose edges multisampling does not smooth. */
enum { SUPERSAMPLED_PIXELS = 512 * 512, SUPERSAMPLED_PIXELS_WITH_CUT_OUTS = 1920 * 1200 };

static int supersampling(const asset_model *model, int width, int height)
{
    int limit = SUPERSAMPLED_PIXELS;
    for (uint32_t i = 0; i < model->material_count; i++)
        if (model->materials[i].alpha == ASSET_CUT_OUT) limit = SUPERSAMPLED_PIXELS_WITH_CUT_OUTS;
    return width * height <= limit && 2 * (width + height) <= CDL_MAX_SIZE ? 2 : 1;
}

bool studio_photograph(const studio *self, const studio_view *view, const asset_image *picture)
{
    int width = picture->width, height = picture->height;
    int scale = supersampling(self->model, width, height);
    shot current = {.studio = self,
                    .camera = studio_frame(self->model, view, (float)width / height),
                    .background = view->background};
    cdl_set_projection(self->device, *current.camera.projection);
    look_set_lights(self->device);
    size_points_and_lines(self, width < height ? width : height, scale);
    bool taken = depth_order_create(&current.translucent, self->model, current.camera.view) &&
                 film_expose(self->device, picture, scale, draw_shot, &current);
    depth_order_free(&current.translucent);
    return taken;
}
