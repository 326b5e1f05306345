/* The pixel transfer operations: scale and bias, shift and offset, and the maps. */
#include "gl/pixels/pixels.h"

bool gl_transfers(const gl_context *ctx, gl_aspect aspect)
{
    const gl_pixel_state *pixel = &ctx->pixel;
    if (aspect == GL_ASPECT_DEPTH) return pixel->depth_scale != 1 || pixel->depth_bias != 0;
    if (aspect == GL_ASPECT_STENCIL)
        return pixel->index_shift || pixel->index_offset || pixel->map_stencil;
    for (int i = 0; i < 4; i++)
        if (pixel->scale[i] != 1 || pixel->bias[i] != 0) return true;
    return pixel->map_color;
}

cdl_format gl_transfer_format(gl_aspect aspect)
{
    return (cdl_format){gl_native_format(aspect).order,
                        aspect == GL_ASPECT_STENCIL ? CDL_PIXEL_U32 : CDL_PIXEL_F32};
}

static gl_vec4 saturate(gl_vec4 color)
{
    typedef int32_t lanes __attribute__((vector_size(16)));
    const gl_vec4 one = {1, 1, 1, 1};
    lanes over = color > one;
    return (gl_vec4)(((lanes)color & (color > 0) & ~over) | ((lanes)one & over));
}

static void transfer_colors(const gl_context *ctx, gl_vec4 *colors, int count)
{
    gl_vec4 scale;
    gl_vec4 bias;
    memcpy(&scale, ctx->pixel.scale, sizeof scale);
    memcpy(&bias, ctx->pixel.bias, sizeof bias);
    for (int x = 0; x < count; x++) colors[x] = saturate(colors[x] * scale + bias);
    for (int i = 0; i < 4 && ctx->pixel.map_color; i++) {
        const gl_pixel_map *map = gl_map_named(ctx, GL_PIXEL_MAP_R_TO_R + i);
        float last = map->size - 1;
        for (int x = 0; x < count; x++)
            colors[x][i] = map->values[(int)(colors[x][i] * last + 0.5F)];
    }
}

static uint32_t move_index(const gl_pixel_state *pixel, uint32_t index)
{
    int shift = pixel->index_shift;
    if (shift <= -32 || shift >= 32) return pixel->index_offset;
    return (shift >= 0 ? index << shift : index >> -shift) + pixel->index_offset;
}

static float look_up(const gl_pixel_map *map, uint32_t index)
{
    return map->values[index & (map->size - 1)];
}

void gl_transfer(const gl_context *ctx, gl_aspect aspect, void *values, int count)
{
    const gl_pixel_state *pixel = &ctx->pixel;
    if (aspect == GL_ASPECT_COLOR) {
        transfer_colors(ctx, values, count);
    } else if (aspect == GL_ASPECT_DEPTH) {
        float *depths = values;
        for (int x = 0; x < count; x++)
            depths[x] = gl_saturate(depths[x] * pixel->depth_scale + pixel->depth_bias);
    } else {
        uint32_t *indices = values;
        const gl_pixel_map *map = gl_map_named(ctx, GL_PIXEL_MAP_S_TO_S);
        for (int x = 0; x < count; x++) {
            uint32_t index = move_index(pixel, indices[x]);
            indices[x] = pixel->map_stencil ? (uint32_t)gl_round(look_up(map, index)) : index;
        }
    }
}

void gl_colors_from_indices(const gl_context *ctx, gl_vec4 *colors, const uint32_t *indices,
                            int count)
{
    const gl_pixel_map *maps = gl_map_named(ctx, GL_PIXEL_MAP_I_TO_R);
    for (int x = 0; x < count; x++) {
        uint32_t index = move_index(&ctx->pixel, indices[x]);
        colors[x] = (gl_vec4){look_up(&maps[0], index), look_up(&maps[1], index),
                              look_up(&maps[2], index), look_up(&maps[3], index)};
    }
}
