/* cdl_convert_pixels: chooses the steps between two formats and walks the rows. */
#include "core/convert.h"

#include "base/compiler.h"
#include "base/error.h"
#include "base/float_mode.h"

#include <string.h>

/* Pixels that pass through the steps together; their floats stay in the first-level cache. */
enum { RUN = 256 };

typedef struct conversion conversion;
typedef void run_fn(const conversion *plan, uint8_t *to, const uint8_t *from, size_t pixels);

struct conversion {
    pixel_layout to, from;
    pixel_swizzle swizzle;
    bool depth, stencil; /* both sides have it */
    run_fn *run;
    size_t longest_run;
};

static void copy_run(const conversion *plan, uint8_t *to, const uint8_t *from, size_t pixels)
{
    memcpy(to, from, pixels * plan->to.size);
}

static void shuffle_run(const conversion *plan, uint8_t *to, const uint8_t *from, size_t pixels)
{
    cdl_swizzle_bytes(&plan->swizzle, to, from, pixels);
}

static void run_to_bytes(const conversion *plan, uint8_t *to, const uint8_t *from, size_t pixels)
{
    uint8_t decoded[RUN * 4];
    cdl_decode_bytes(&plan->from, plan->swizzle.identity ? to : decoded, from, pixels);
    if (!plan->swizzle.identity) cdl_swizzle_bytes(&plan->swizzle, to, decoded, pixels);
}

static void run_from_bytes(const conversion *plan, uint8_t *to, const uint8_t *from, size_t pixels)
{
    uint8_t arranged[RUN * 4];
    if (!plan->swizzle.identity) cdl_swizzle_bytes(&plan->swizzle, arranged, from, pixels);
    cdl_encode_bytes(&plan->to, to, plan->swizzle.identity ? from : arranged, pixels);
}

static void run_through_floats(const conversion *plan, uint8_t *to, const uint8_t *from,
                               size_t pixels)
{
    float decoded[RUN * 4];
    float arranged[RUN * 4];
    cdl_decode_floats(&plan->from, decoded, from, pixels);
    if (!plan->swizzle.identity) cdl_swizzle_floats(&plan->swizzle, arranged, decoded, pixels);
    cdl_encode_floats(&plan->to, to, plan->swizzle.identity ? decoded : arranged, pixels);
}

static void run_depth_stencil(const conversion *plan, uint8_t *to, const uint8_t *from,
                              size_t pixels)
{
    if (plan->depth) {
        float depths[RUN];
        cdl_decode_depth(&plan->from, depths, from, pixels);
        cdl_encode_depth(&plan->to, to, depths, pixels);
    }
    if (plan->stencil) cdl_convert_stencil(&plan->to, to, &plan->from, from, pixels);
}

static bool is_color(const pixel_layout *layout) { return layout->channels[0] < CHANNEL_DEPTH; }

static bool both_have(const conversion *plan, pixel_channel channel)
{
    return cdl_layout_find(&plan->to, channel) >= 0 && cdl_layout_find(&plan->from, channel) >= 0;
}

static run_fn *choose_color_run(const conversion *plan)
{
    if (plan->swizzle.identity && plan->to.type == plan->from.type) return copy_run;
    if (plan->to.bytes && plan->from.bytes) return shuffle_run;
    if (plan->to.bytes && cdl_decodes_to_bytes(&plan->from)) return run_to_bytes;
    if (plan->from.bytes && cdl_decodes_to_bytes(&plan->to)) return run_from_bytes;
    return run_through_floats;
}

static bool plan_conversion(conversion *plan, cdl_format to, cdl_format from)
{
    if (!cdl_format_layout(to, &plan->to) || !cdl_format_layout(from, &plan->from))
        return cdl_invalid("a pixel format's order and type do not go together");
    if (is_color(&plan->to) && is_color(&plan->from)) {
        cdl_swizzle_init(&plan->swizzle, &plan->to, &plan->from);
        plan->run = choose_color_run(plan);
    } else {
        plan->depth = both_have(plan, CHANNEL_DEPTH);
        plan->stencil = both_have(plan, CHANNEL_STENCIL);
        if (!plan->depth && !plan->stencil)
            return cdl_invalid("the pixel formats share neither colour, depth nor stencil");
        plan->run = cdl_format_equal(to, from) ? copy_run : run_depth_stencil;
    }
    plan->longest_run = plan->run == copy_run || plan->run == shuffle_run ? SIZE_MAX : RUN;
    return true;
}

/* The place of a layer's rows. */
typedef struct {
    uint8_t *data;
    ptrdiff_t pitch;
} rows;

static void convert_rows(const conversion *plan, rows to, rows from, size_t width, size_t height)
{
    if (to.pitch == (ptrdiff_t)(width * plan->to.size) &&
        from.pitch == (ptrdiff_t)(width * plan->from.size)) {
        width *= height;
        height = 1;
    }
    for (ptrdiff_t y = 0; y < (ptrdiff_t)height; y++)
        for (size_t x = 0; x < width;) {
            size_t pixels = min_size(width - x, plan->longest_run);
            plan->run(plan, to.data + y * to.pitch + x * plan->to.size,
                      from.data + y * from.pitch + x * plan->from.size, pixels);
            x += pixels;
        }
}

static size_t blocks_in(size_t pixels) { return (pixels + BLOCK_SIDE - 1) / BLOCK_SIDE; }

/* ---- Compressed pixels pass through a strip of RGBA bytes, one block high -------------------- */

typedef struct {
    cdl_format to, from;
    conversion reading, writing; /* into the strip and out of it */
} strip_conversion;

/* Repeats the last column and row, which keeps the padding from costing a block its colours. */
static void pad_strip(uint32_t strip[BLOCK_SIDE][RUN], size_t width, size_t height)
{
    size_t padded = blocks_in(width) * BLOCK_SIDE;
    for (size_t y = 0; y < height; y++)
        for (size_t x = width; x < padded; x++) strip[y][x] = strip[y][width - 1];
    for (size_t y = height; y < BLOCK_SIDE; y++)
        memcpy(strip[y], strip[height - 1], padded * sizeof **strip);
}

static void convert_strip(const strip_conversion *plan, rows to, rows from, size_t width,
                          size_t height)
{
    uint32_t texels[BLOCK_SIDE][RUN];
    rows strip = {(uint8_t *)texels, sizeof *texels};
    bool in_place =
        plan->writing.run == copy_run && height == BLOCK_SIDE && width % BLOCK_SIDE == 0;
    if (!plan->reading.from.compressed)
        convert_rows(&plan->reading, strip, from, width, height);
    else if (in_place)
        cdl_decode_blocks(plan->from, to.data, to.pitch, from.data, blocks_in(width));
    else
        cdl_decode_blocks(plan->from, strip.data, strip.pitch, from.data, blocks_in(width));

    if (plan->writing.to.compressed) {
        pad_strip(texels, width, height);
        cdl_encode_blocks(plan->to, to.data, strip.data, strip.pitch, blocks_in(width));
    } else if (!in_place) {
        convert_rows(&plan->writing, to, strip, width, height);
    }
}

static rows rows_at(rows all, const pixel_layout *layout, size_t x, size_t y)
{
    size_t side = layout->compressed ? BLOCK_SIDE : 1;
    all.data += (ptrdiff_t)(y / side) * all.pitch + x / side * layout->size;
    return all;
}

static void convert_strips(cdl_format to_format, rows to, cdl_format from_format, rows from,
                           size_t width, size_t height)
{
    strip_conversion plan = {.to = to_format, .from = from_format};
    plan_conversion(&plan.reading, (cdl_format){0}, from_format);
    plan_conversion(&plan.writing, to_format, (cdl_format){0});
    for (size_t y = 0; y < height; y += BLOCK_SIDE)
        for (size_t x = 0; x < width; x += RUN)
            convert_strip(&plan, rows_at(to, &plan.writing.to, x, y),
                          rows_at(from, &plan.reading.from, x, y), min_size(width - x, RUN),
                          min_size(height - y, BLOCK_SIDE));
}

/* ---- Boxes ----------------------------------------------------------------------------------- */

static int layer_count(const cdl_pixels *pixels) { return pixels->layers ? pixels->layers : 1; }

static rows layer_rows(const cdl_pixels *pixels, const pixel_layout *layout, int layer)
{
    ptrdiff_t columns = layout->compressed ? (ptrdiff_t)blocks_in(pixels->width) : pixels->width;
    ptrdiff_t count = layout->compressed ? (ptrdiff_t)blocks_in(pixels->height) : pixels->height;
    ptrdiff_t pitch = pixels->row_pitch ? pixels->row_pitch : columns * layout->size;
    ptrdiff_t layer_pitch = pixels->layer_pitch ? pixels->layer_pitch : pitch * count;
    return (rows){(uint8_t *)pixels->data + layer * layer_pitch, pitch};
}

bool cdl_convert_pixels(const cdl_pixels *to, const cdl_pixels *from)
{
    if (!to || !from) return cdl_invalid("there are no pixels to convert");
    if (from->width < 0 || from->height < 0 || from->layers < 0)
        return cdl_invalid("the pixels have a negative size");
    if (to->width != from->width || to->height != from->height ||
        layer_count(to) != layer_count(from))
        return cdl_invalid("the two sets of pixels differ in size");
    conversion plan;
    if (!plan_conversion(&plan, to->format, from->format)) return false;
    bool same = cdl_format_equal(to->format, from->format);
    if (to->format.type == CDL_PIXEL_ETC1 && !same) return cdl_invalid("ETC1 can only be read");
    if (from->width == 0 || from->height == 0) return true;
    if (!to->data || !from->data) return cdl_invalid("the pixels have no data");

    USE_STANDARD_FLOATS;
    for (int layer = 0; layer < layer_count(from); layer++) {
        rows target = layer_rows(to, &plan.to, layer);
        rows source = layer_rows(from, &plan.from, layer);
        if (!plan.to.compressed && !plan.from.compressed)
            convert_rows(&plan, target, source, from->width, from->height);
        else if (same)
            convert_rows(&plan, target, source, blocks_in(from->width), blocks_in(from->height));
        else
            convert_strips(to->format, target, from->format, source, from->width, from->height);
    }
    return true;
}
