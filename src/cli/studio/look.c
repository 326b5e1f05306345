#include "cli/studio/look.h"

#include <cglm/vec3.h>

enum { SURROUNDINGS_LEVELS = 7, SURROUNDINGS_SIZE = 1 << (SURROUNDINGS_LEVELS - 1) };

static const float ambient = 0.36F, darkest = 0.08F, anisotropy = 8;

/* They move with the camera: a key light above its left shoulder, a cooler fill from the right, and
 * a rim light that parts the model from the background. Together they just reach white. */
static const cdl_light lights[] = {
    {.direction = {0.45F, -0.52F, -0.73F},
     .diffuse = {0.62F, 0.6F, 0.56F},
     .specular = {0.9F, 0.88F, 0.84F}},
    {.direction = {-0.7F, 0.12F, -0.7F},
     .diffuse = {0.2F, 0.21F, 0.24F},
     .specular = {0.2F, 0.21F, 0.24F}},
    {.direction = {-0.55F, -0.5F, 0.67F},
     .diffuse = {0.26F, 0.27F, 0.3F},
     .specular = {0.3F, 0.31F, 0.34F}},
};

void look_set_lights(cdl_device *device)
{
    for (int i = 0; i < (int)(sizeof lights / sizeof *lights); i++)
        cdl_set_light(device, i, &lights[i]);
}

/* A bright ceiling, a dark horizon and a dim floor, where one half leaves a colour as it is. */
static float brightness_towards(const vec3 direction)
{
    float height = direction[1] + 0.15F * direction[0];
    float ceiling = glm_smoothstep(0, 0.25F, height), ground = glm_smoothstep(0.05F, 0.8F, -height);
    float panels = glm_smoothstep(0.2F, 0.5F, fabsf(direction[0]));
    return 0.26F + ceiling * (0.2F + 0.14F * panels) + 0.28F * ground;
}

cdl_texture *look_create_surroundings(cdl_device *device)
{
    uint8_t texels[SURROUNDINGS_SIZE][SURROUNDINGS_SIZE];
    for (int row = 0; row < SURROUNDINGS_SIZE; row++)
        for (int column = 0; column < SURROUNDINGS_SIZE; column++) {
            /* A sphere map holds what a ball mirrors where its normal is (x, y, z). */
            float x = (2.0F * column + 1) / SURROUNDINGS_SIZE - 1;
            float y = (2.0F * row + 1) / SURROUNDINGS_SIZE - 1;
            float z = sqrtf(fmaxf(0, 1 - x * x - y * y));
            texels[row][column] = 255 * brightness_towards((vec3){2 * z * x, 2 * z * y});
        }
    cdl_pixels pixels = {.data = texels,
                         .width = SURROUNDINGS_SIZE,
                         .height = SURROUNDINGS_SIZE,
                         .format.order = CDL_ORDER_LUMINANCE};
    return cdl_texture_create(device, &(cdl_texture_desc){.pixels = pixels});
}

static void set_material(cdl_device *device, const asset_mesh *mesh, const asset_material *source,
                         bool lit)
{
    cdl_material material = {.shininess = source->shininess};
    /* Nothing real is quite black, and that would show no shape. */
    float lift = fmaxf(0, darkest - glm_vec3_max((float *)source->color));
    material.diffuse[3] = source->color[3];
    for (int i = 0; i < 3; i++) {
        material.ambient[i] = material.diffuse[i] = source->color[i] + lift;
        material.specular[i] = source->specular[i];
        material.emission[i] = source->emission[i];
    }
    if (mesh->colors) material.ambient_from = material.diffuse_from = CDL_COLOR;
    cdl_set_material(device, CDL_FACE_BOTH, &material);
    cdl_set_attribute(device, CDL_COLOR, source->color);
    cdl_set_lighting(device, &(cdl_lighting){.enabled = lit,
                                             .ambient = {ambient, ambient, ambient},
                                             .two_sided = !source->one_sided,
                                             .local_viewer = true,
                                             .separate_specular = lit});
}

/* Each map multiplies the colour, but for the emission map, which adds to it. */
static void set_maps(cdl_device *device, const asset_material *material,
                     const look_textures *textures)
{
    const cdl_combine keep = {.op = CDL_COMBINE_REPLACE, .a.source = CDL_SOURCE_PREVIOUS};
    for (int unit = 0; unit < ASSET_MAP_COUNT; unit++) {
        cdl_sampler sampler = material->maps[unit].sampler;
        sampler.anisotropy = anisotropy;
        cdl_set_texture(device, unit, textures->maps[unit], &sampler);
        if (textures->maps[unit])
            cdl_set_texture_matrix(device, unit, material->maps[unit].transform);
    }
    /* An opacity map is often the colour map again, whose alpha must count once. */
    cdl_set_stage(device, ASSET_MAP_COLOR,
                  textures->maps[ASSET_MAP_OPACITY] ? &(cdl_stage){.alpha = keep} : NULL);
    cdl_set_stage(device, ASSET_MAP_OCCLUSION, &(cdl_stage){.alpha = keep});
    const float *glow = material->glow;
    cdl_set_stage(device, ASSET_MAP_EMISSION,
                  &(cdl_stage){.color = {.op = CDL_COMBINE_MULTIPLY_ADD,
                                         .b.source = CDL_SOURCE_CONSTANT,
                                         .c.source = CDL_SOURCE_PREVIOUS},
                               .alpha = keep,
                               .constant = {glow[0], glow[1], glow[2]},
                               .untextured = !material->maps[ASSET_MAP_EMISSION].image &&
                                             glow[0] + glow[1] + glow[2] > 0});
}

/* Rougher metal sees smaller mipmap levels, down to an even grey that changes nothing. */
static void set_reflection(cdl_device *device, cdl_texture *surroundings, float polish)
{
    const int unit = LOOK_UNIT_SURROUNDINGS;
    cdl_set_texture(device, unit, polish > 0 ? surroundings : NULL,
                    &(cdl_sampler){.address = {CDL_ADDRESS_EDGE, CDL_ADDRESS_EDGE},
                                   .clamp_lod = true,
                                   .min_lod = (SURROUNDINGS_LEVELS - 1) * (1 - polish),
                                   .max_lod = SURROUNDINGS_LEVELS});
    cdl_set_texgen(device, unit, &(cdl_texgen){.mode = {CDL_TEXGEN_SPHERE, CDL_TEXGEN_SPHERE}});
    cdl_set_stage(device, unit, &(cdl_stage){.color.shift = 1});
}

void look_set_surface(cdl_device *device, const asset_mesh *mesh, const asset_material *material,
                      const look_textures *textures, bool lit)
{
    static const cdl_blend over = {
        .color = {CDL_BLEND_ADD, CDL_FACTOR_SRC_ALPHA, CDL_FACTOR_ONE_MINUS_SRC_ALPHA},
        .alpha = {CDL_BLEND_ADD, CDL_FACTOR_ONE, CDL_FACTOR_ONE_MINUS_SRC_ALPHA}};
    set_material(device, mesh, material, lit);
    set_maps(device, material, textures);
    set_reflection(device, textures->surroundings, lit ? material->polish : 0);
    cdl_set_alpha_test(device, material->alpha == ASSET_CUT_OUT ? CDL_GREATER_EQUAL : CDL_ALWAYS,
                       material->alpha_cutoff);
    cdl_set_blend(device, mesh->translucent ? &over : NULL);
    /* A decal is drawn after the surface that it lies in. */
    cdl_set_depth_test(device, CDL_LESS_EQUAL, !mesh->translucent);
}
