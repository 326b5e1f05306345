#include "cli/studio/depth_order.h"

#include <cglm/mat4.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    float distance; /* squared, of its centre */
    uint32_t instance, first_index;
} triangle;

/* Equally distant triangles keep the file's order. */
static int compare_farthest_first(const void *first, const void *second)
{
    const triangle *a = first, *b = second;
    if (a->distance != b->distance) return a->distance > b->distance ? -1 : 1;
    if (a->instance != b->instance) return a->instance < b->instance ? -1 : 1;
    return a->first_index < b->first_index ? -1 : 1;
}

static uint32_t translucent_indices(const asset_model *model, uint32_t instance)
{
    const asset_mesh *mesh = &model->meshes[model->instances[instance].mesh];
    return mesh->translucent ? mesh->shapes[ASSET_TRIANGLES].count : 0;
}

static triangle *list_triangles(const asset_model *model, uint32_t instance, mat4 view,
                                triangle *out)
{
    const asset_mesh *mesh = &model->meshes[model->instances[instance].mesh];
    const uint32_t *indices = mesh->shapes[ASSET_TRIANGLES].indices;
    mat4 to_eye;
    glm_mat4_mul(view, model->instances[instance].transform, to_eye);
    for (uint32_t i = 0; i < translucent_indices(model, instance); i += 3) {
        vec3 centre = {0};
        for (int k = 0; k < 3; k++)
            glm_vec3_muladds(mesh->positions[indices[i + k]], 1.0F / 3, centre);
        glm_mat4_mulv3(to_eye, centre, 1, centre);
        *out++ = (triangle){glm_vec3_norm2(centre), instance, i};
    }
    return out;
}

bool depth_order_create(depth_order *order, const asset_model *model, mat4 view)
{
    *order = (depth_order){0};
    size_t count = 0;
    for (uint32_t i = 0; i < model->instance_count; i++) count += translucent_indices(model, i) / 3;
    if (!count) return true;
    triangle *triangles = calloc(count, sizeof *triangles), *end = triangles;
    order->instances = calloc(count, sizeof *order->instances);
    order->corners = calloc(count, sizeof *order->corners);
    if (triangles && order->instances && order->corners) {
        for (uint32_t i = 0; i < model->instance_count; i++)
            end = list_triangles(model, i, view, end);
        qsort(triangles, count, sizeof *triangles, compare_farthest_first);
        for (const triangle *each = triangles; each < end; each++, order->count++) {
            const asset_mesh *mesh = &model->meshes[model->instances[each->instance].mesh];
            order->instances[order->count] = each->instance;
            memcpy(order->corners[order->count],
                   mesh->shapes[ASSET_TRIANGLES].indices + each->first_index,
                   sizeof *order->corners);
        }
    }
    free(triangles);
    return order->count == count;
}

void depth_order_free(depth_order *order)
{
    free(order->instances);
    free(order->corners);
}
