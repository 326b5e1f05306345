/* cdl_image_halve: the box filter that makes mipmaps. */
#include "base/error.h"
#include "base/float_mode.h"
#include "core/convert_vectors.h"
#include "core/format.h"
#include "core/image.h"

#include <math.h>
#include <stdlib.h>

enum { BAND_ROWS = 32, GROUP = 4, MOST_TAPS = 3 };

static int halved(int side) { return side > 1 ? side / 2 : 1; }

/* ---- Even sides of plain colour: the mean of four bytes -------------------------------------- */

ALWAYS_INLINE u32x4 halve_group(const uint8_t *upper, const uint8_t *lower)
{
    u16x8 even = {2, 2, 2, 2, 2, 2, 2, 2};
    u16x8 odd = even;
    const uint8_t *rows[2] = {upper, lower};
#pragma GCC unroll 2
    for (int i = 0; i < 2; i++) {
        u32x4 front = load_bytes(rows[i], 16);
        u32x4 back = load_bytes(rows[i] + 16, 16);
        u32x4 left = __builtin_shufflevector(front, back, 0, 2, 4, 6);
        u32x4 right = __builtin_shufflevector(front, back, 1, 3, 5, 7);
        even += even_bytes(left) + even_bytes(right);
        odd += odd_bytes(left) + odd_bytes(right);
    }
    return join_bytes(even >> 2, odd >> 2);
}

static void halve_row(uint8_t *to, const uint8_t *upper, const uint8_t *lower, size_t width)
{
    size_t x = 0;
    for (; x + GROUP <= width; x += GROUP)
        store_bytes(to + x * 4, halve_group(upper + x * 8, lower + x * 8), 16);
    if (x == width) return;
    uint8_t last[2][GROUP * 8] = {0};
    memcpy(last[0], upper + x * 8, (width - x) * 8);
    memcpy(last[1], lower + x * 8, (width - x) * 8);
    u32x4 group = halve_group(last[0], last[1]);
    memcpy(to + x * 4, &group, (width - x) * 4);
}

static bool halve_bytes(cdl_device *device, cdl_image *to, const cdl_pixels *from)
{
    const cdl_image_desc *size = cdl_image_describe(to);
    size_t row_size = (size_t)size->width * 4;
    uint8_t *band = malloc(row_size * BAND_ROWS);
    if (!band) return cdl_out_of_memory();
    ptrdiff_t pitch = from->row_pitch;
    bool done = true;
    for (int top = 0; done && top < size->height; top += BAND_ROWS) {
        int rows = min_int(size->height - top, BAND_ROWS);
        for (int y = 0; y < rows; y++) {
            const uint8_t *upper = (const uint8_t *)from->data + pitch * 2 * (top + y);
            halve_row(band + y * row_size, upper, from->height > 1 ? upper + pitch : upper,
                      size->width);
        }
        done = cdl_image_write(device, to, 0, top, 0,
                               &(cdl_pixels){.data = band, .width = size->width, .height = rows});
    }
    free(band);
    return done;
}

/* ---- Everything else: weighted sums of floats ------------------------------------------------ */

/* The source pixels under one pixel. An odd side shares some between neighbours. */
typedef struct {
    int first, count;
    float weights[MOST_TAPS];
} footprint;

static footprint footprint_at(int pixel, int side)
{
    if (side == 1) return (footprint){0, 1, {1}};
    if (side % 2 == 0) return (footprint){2 * pixel, 2, {0.5F, 0.5F}};
    int half = side / 2;
    f4 weights = __builtin_convertvector((i4){half - pixel, half, pixel + 1}, f4) / (float)side;
    return (footprint){2 * pixel, 3, {weights[0], weights[1], weights[2]}};
}

typedef struct {
    cdl_device *device;
    cdl_image *to, *from;
    cdl_format format; /* of the rows: floats, one or four to a pixel */
    bool srgb;
    float light[2 * UINT8_MAX + 1]; /* for each sRGB byte, and each point halfway to the next */
    f4 *row, *sums;
} halving;

static void tabulate_srgb(halving *job)
{
    for (int i = 0; i <= 2 * UINT8_MAX; i++) {
        double value = i / (2.0 * UINT8_MAX);
        job->light[i] =
            (float)(value <= 0.04045 ? value / 12.92 : pow((value + 0.055) / 1.055, 2.4));
    }
}

static void decode_srgb(const halving *job, int width)
{
    for (int x = 0; x < width; x++)
        for (int i = 0; i < 3; i++)
            job->row[x][i] = job->light[(size_t)(job->row[x][i] * (2 * UINT8_MAX) + 0.5F)];
}

static void encode_srgb(const halving *job, int width)
{
    for (int x = 0; x < width; x++)
        for (int i = 0; i < 3; i++) {
            int byte = 0;
            for (int step = 128; step; step /= 2)
                byte += job->row[x][i] >= job->light[2 * (byte + step) - 1] ? step : 0;
            job->row[x][i] = (float)byte / UINT8_MAX;
        }
}

static size_t vectors_in_row(const halving *job, int width)
{
    return (cdl_format_row_size(job->format, width) + sizeof(f4) - 1) / sizeof(f4);
}

static bool sum_rows(const halving *job, int y, int layer)
{
    const cdl_image_desc *from = cdl_image_describe(job->from);
    cdl_pixels row = {.data = job->row, .width = from->width, .height = 1, .format = job->format};
    size_t vectors = vectors_in_row(job, from->width);
    footprint rows = footprint_at(y, from->height);
    footprint layers = footprint_at(layer, from->layers);
    memset(job->sums, 0, vectors * sizeof *job->sums);
    for (int k = 0; k < layers.count; k++)
        for (int j = 0; j < rows.count; j++) {
            if (!cdl_image_read(job->device, job->from, 0, rows.first + j, layers.first + k, &row))
                return false;
            if (job->srgb) decode_srgb(job, from->width);
            float weight = layers.weights[k] * rows.weights[j];
            for (size_t i = 0; i < vectors; i++) job->sums[i] += job->row[i] * weight;
        }
    return true;
}

static bool sum_columns(const halving *job, int y, int layer)
{
    int side = cdl_image_describe(job->from)->width;
    int width = halved(side);
    for (int x = 0; x < width; x++) {
        footprint columns = footprint_at(x, side);
        f4 sum = {0};
        if (job->format.order == CDL_ORDER_RGBA) {
            for (int i = 0; i < columns.count; i++)
                sum += job->sums[columns.first + i] * columns.weights[i];
            job->row[x] = sum;
        } else {
            for (int i = 0, at = columns.first; i < columns.count; i++, at++)
                sum[0] += job->sums[at / GROUP][at % GROUP] * columns.weights[i];
            job->row[x / GROUP][x % GROUP] = sum[0];
        }
    }
    if (job->srgb) encode_srgb(job, width);
    cdl_pixels row = {.data = job->row, .width = width, .height = 1, .format = job->format};
    return cdl_image_write(job->device, job->to, 0, y, layer, &row);
}

static bool halve_floats(halving *job)
{
    const cdl_image_desc *to = cdl_image_describe(job->to);
    size_t vectors = vectors_in_row(job, cdl_image_describe(job->from)->width);
    job->row = calloc(2 * vectors, sizeof *job->row);
    if (!job->row) return cdl_out_of_memory();
    job->sums = job->row + vectors;
    if (job->srgb) tabulate_srgb(job);
    bool done = true;
    for (int layer = 0; layer < to->layers; layer++)
        for (int y = 0; done && y < to->height; y++)
            done = sum_rows(job, y, layer) && sum_columns(job, y, layer);
    free(job->row);
    return done;
}

bool cdl_image_halve(cdl_device *device, cdl_image *to, cdl_image *from, bool srgb)
{
    if (!to || !from) return cdl_invalid("halving needs two images");
    const cdl_image_desc *small = cdl_image_describe(to);
    const cdl_image_desc *large = cdl_image_describe(from);
    bool depth = large->kind == CDL_IMAGE_DEPTH;
    if (large->kind == CDL_IMAGE_STENCIL || small->kind == CDL_IMAGE_STENCIL ||
        depth != (small->kind == CDL_IMAGE_DEPTH))
        return cdl_invalid("halving needs two colour images or two depth images");
    if (small->width != halved(large->width) || small->height != halved(large->height) ||
        small->layers != halved(large->layers))
        return cdl_invalid("each side of the smaller image must be half as long");

    if (!depth && !srgb && large->layers == 1 && large->width % 2 == 0 &&
        (large->height % 2 == 0 || large->height == 1)) {
        cdl_pixels view;
        if (!cdl_image_view(device, from, &view)) return false;
        if (cdl_format_equal(view.format, (cdl_format){0})) return halve_bytes(device, to, &view);
    }
    USE_STANDARD_FLOATS;
    return halve_floats(&(halving){
        .device = device,
        .to = to,
        .from = from,
        .format = {depth ? CDL_ORDER_DEPTH : CDL_ORDER_RGBA, CDL_PIXEL_F32},
        .srgb = srgb && !depth,
    });
}
