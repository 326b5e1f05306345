/* A whole image is cleared by a flag. Anything less is drawn as a rectangle. */
#include "base/error.h"
#include "base/float_mode.h"
#include "core/device.h"
#include "core/resources.h"
#include "pipeline/image_kind.h"

static bool covers(const cdl_rect *rect, const cdl_target_desc *target, const cdl_image *image)
{
    return image->desc.width == target->width && image->desc.height == target->height &&
           (!rect ||
            (rect->x <= 0 && rect->y <= 0 && (int64_t)rect->x + rect->width >= target->width &&
             (int64_t)rect->y + rect->height >= target->height));
}

/* Those of the wanted parts that the clear replaces entirely. */
static unsigned whole_parts(const cdl_clear_desc *clear, const cdl_target_desc *target)
{
    unsigned whole = 0;
    if (clear->what & CDL_CLEAR_COLOR && !clear->keep_channels &&
        covers(clear->rect, target, target->color))
        whole |= CDL_CLEAR_COLOR;
    if (clear->what & CDL_CLEAR_DEPTH && covers(clear->rect, target, target->depth))
        whole |= CDL_CLEAR_DEPTH;
    if (clear->what & CDL_CLEAR_STENCIL && !clear->keep_stencil_bits &&
        covers(clear->rect, target, target->stencil))
        whole |= CDL_CLEAR_STENCIL;
    return whole;
}

static void clear_tiles(const cdl_image *image, uint32_t word)
{
    const cdl_tiles tiles = cdl_image_tiles(image);
    cdl_tiles_clear(&tiles, word);
}

static bool draw_rectangle(cdl_device *device, const cdl_clear_desc *clear, uint32_t pixel)
{
    cdl_state *state = &device->clear_state;
    state->snapshots = (cdl_snapshots){0};
    for (int i = 0; i < 4; i++)
        state->attributes[CDL_COLOR][i] = (float)(pixel >> 8 * i & 255) / 255;
    state->polygons.flat = true;
    state->multisample.disabled = true;
    state->scissors = clear->rect;
    if (clear->rect) state->scissor = *clear->rect;
    state->blend.keep_channels = clear->what & CDL_CLEAR_COLOR ? clear->keep_channels : 15;
    state->depth_write = clear->what & CDL_CLEAR_DEPTH;
    state->stencil[0] = state->stencil[1] = (cdl_stencil){
        .reference = clear->stencil,
        .keep_bits = clear->what & CDL_CLEAR_STENCIL ? clear->keep_stencil_bits : 255,
        .pass = CDL_STENCIL_REPLACE,
    };
    const float w = (float)device->target->desc.width, h = (float)device->target->desc.height,
                z = clear->depth;
    /* One triangle has no diagonal to go over twice. */
    const float corners[3][3] = {{0, 0, z}, {2 * w, 0, z}, {0, 2 * h, z}};
    const cdl_array positions = {.attribute = CDL_POSITION, .components = 3, .data = corners};
    return cdl_record(
        device, state,
        &(cdl_draw_desc){.count = 3, .arrays = &positions, .array_count = 1, .window_space = true},
        0);
}

bool cdl_clear(cdl_device *device, const cdl_clear_desc *desc)
{
    const unsigned all = CDL_CLEAR_COLOR | CDL_CLEAR_DEPTH | CDL_CLEAR_STENCIL;
    cdl_clear_desc clear = desc ? *desc : (cdl_clear_desc){0};
    if (clear.what & ~all) return cdl_invalid("no such part to clear");
    if (!device->target) return true;
    USE_STANDARD_FLOATS;
    const cdl_target_desc *target = &device->target->desc;
    cdl_pass *pass = &device->pass;
    if (!clear.what) clear.what = all, clear.depth = 1;
    clear.what &= (target->color ? CDL_CLEAR_COLOR : 0) | (target->depth ? CDL_CLEAR_DEPTH : 0) |
                  (target->stencil ? CDL_CLEAR_STENCIL : 0);
    clear.depth = clamp_float(clear.depth, 0, 1);
    uint32_t pixel = 0, depth_bits = 0;
    for (int i = 0; i < 4; i++)
        pixel |= (uint32_t)(clamp_float(clear.color[i], 0, 1) * 255 + 0.5F) << 8 * i;
    memcpy(&depth_bits, &clear.depth, sizeof depth_bits);

    /* Flags act before a pass's draws. Ending the pass is worth it unless its colour is still
     * wanted. */
    unsigned whole = whole_parts(&clear, target);
    if (pass_has_draws(pass) && target->color && !(whole & CDL_CLEAR_COLOR)) whole = 0;
    if (whole && pass_has_draws(pass)) cdl_pass_end(device);
    if (whole & CDL_CLEAR_COLOR) {
        pass->clears_color = true;
        pass->clear_color = reduce_pixel(kind_reduction(target->color->desc.kind), pixel);
    }
    if (whole & CDL_CLEAR_DEPTH) clear_tiles(target->depth, depth_bits);
    if (whole & CDL_CLEAR_STENCIL) clear_tiles(target->stencil, clear.stencil * 0x01010101U);
    clear.what &= ~whole;
    if (!clear.what) return true;
    cdl_pass_make_room(device);
    return draw_rectangle(device, &clear, pixel);
}
