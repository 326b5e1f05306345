/* cdl_blit: copies and stretches rectangles between images, a band of rows at a time. */
#include "base/error.h"
#include "base/float_mode.h"
#include "core/convert_vectors.h"
#include "core/format.h"
#include "core/image.h"

#include <math.h>
#include <stdlib.h>

enum { BAND_ROWS = 64, WEIGHT_ONE = 256, GROUP = 4 };

/* How the columns or the rows of the destination map to the source's. */
typedef struct {
    double to_start, to_length, from_start, from_length;
    int from_size;
    int first, end; /* the pixels written */
} blit_axis;

/* The source pixels of one column or row. */
typedef struct {
    int near, far;
    int weight; /* of `far` */
} blit_tap;

typedef struct {
    cdl_device *device;
    const cdl_blit_desc *desc;
    blit_axis x, y;
    cdl_format format;
    size_t pixel_size;
    bool linear;
} blit;

static double source_position(const blit_axis *axis, int pixel)
{
    return axis->from_start + (pixel + 0.5 - axis->to_start) * axis->from_length / axis->to_length;
}

static bool has_source(const blit_axis *axis, int pixel)
{
    double position = source_position(axis, pixel);
    return position >= 0 && position < axis->from_size;
}

/* Finds the pixels between `least` and `most` that get written. False if there are none. */
static bool clip_axis(blit_axis *axis, double least, double most)
{
    double to_end = axis->to_start + axis->to_length;
    least = fmax(least, fmin(axis->to_start, to_end));
    most = fmin(most, fmax(axis->to_start, to_end));
    if (least >= most || axis->from_length == 0) return false;
    axis->first = (int)least;
    axis->end = (int)most;
    while (axis->first < axis->end && !has_source(axis, axis->first)) axis->first++;
    while (axis->first < axis->end && !has_source(axis, axis->end - 1)) axis->end--;
    return axis->first < axis->end;
}

static blit_tap tap_at(const blit_axis *axis, int pixel, bool linear)
{
    double position = source_position(axis, pixel);
    if (!linear) return (blit_tap){(int)position, (int)position, 0};
    double last = axis->from_size - 1;
    int fixed = (int)(fmin(fmax(position - 0.5, 0), last) * WEIGHT_ONE + 0.5);
    int near = fixed / WEIGHT_ONE;
    int weight = fixed % WEIGHT_ONE;
    return (blit_tap){near, weight ? near + 1 : near, weight};
}

/* The source pixels that those from `first` to `end` read. */
static void source_span(const blit_axis *axis, int first, int end, bool linear, int *start,
                        int *count)
{
    blit_tap head = tap_at(axis, first, linear);
    blit_tap tail = tap_at(axis, end - 1, linear);
    *start = min_int(head.near, tail.near);
    *count = max_int(head.far, tail.far) + 1 - *start;
}

ALWAYS_INLINE u32x4 mix(u32x4 near, u32x4 far, u16x8 weight)
{
    u16x8 rest = WEIGHT_ONE - weight;
    return join_bytes((even_bytes(near) * rest + even_bytes(far) * weight + WEIGHT_ONE / 2) >> 8,
                      (odd_bytes(near) * rest + odd_bytes(far) * weight + WEIGHT_ONE / 2) >> 8);
}

ALWAYS_INLINE u32x4 mix_columns(const uint32_t *row, const blit_tap *taps)
{
    u32x4 near = {row[taps[0].near], row[taps[1].near], row[taps[2].near], row[taps[3].near]};
    u32x4 far = {row[taps[0].far], row[taps[1].far], row[taps[2].far], row[taps[3].far]};
    u32x4 weights = (u32x4)(i4){taps[0].weight, taps[1].weight, taps[2].weight, taps[3].weight};
    return mix(near, far, (u16x8)(weights | weights << 16));
}

/* Rows and taps are padded to whole groups. */
static void stretch_row(const blit *job, void *to, const void *near, const void *far, int weight,
                        const blit_tap *columns)
{
    int width = job->x.end - job->x.first;
    if (job->linear) {
        u16x8 weights = (u16x8){0} + (uint16_t)weight;
        for (int x = 0; x < width; x += GROUP)
            store_bytes((uint32_t *)to + x,
                        mix(mix_columns(near, columns + x), mix_columns(far, columns + x), weights),
                        sizeof(u32x4));
    } else if (job->pixel_size == 1) {
        for (int x = 0; x < width; x++)
            ((uint8_t *)to)[x] = ((const uint8_t *)near)[columns[x].near];
    } else {
        for (int x = 0; x < width; x++)
            ((uint32_t *)to)[x] = ((const uint32_t *)near)[columns[x].near];
    }
}

static bool is_unscaled(const blit_axis *axis)
{
    return fabs(axis->to_length) == fabs(axis->from_length);
}
static bool is_mirrored(const blit_axis *axis) { return axis->to_length * axis->from_length < 0; }

/* Whether the source's rows can be written as they are. */
static bool keeps_rows(const blit *job)
{
    return is_unscaled(&job->x) && !is_mirrored(&job->x) && is_unscaled(&job->y);
}

static bool write_rows(const blit *job, int y, cdl_pixels rows, bool mirrored)
{
    if (mirrored) {
        rows.data = (uint8_t *)rows.data + (rows.height - 1) * rows.row_pitch;
        rows.row_pitch = -rows.row_pitch;
    }
    return cdl_image_write(job->device, job->desc->to, job->x.first, y, job->desc->to_layer, &rows);
}

static bool copy_from_view(const blit *job)
{
    cdl_pixels view;
    if (!cdl_image_view(job->device, job->desc->from, &view)) return false;
    cdl_pixels rows = {.row_pitch = view.row_pitch, .format = view.format};
    int x;
    int y;
    source_span(&job->x, job->x.first, job->x.end, false, &x, &rows.width);
    source_span(&job->y, job->y.first, job->y.end, false, &y, &rows.height);
    rows.data = (uint8_t *)view.data + job->desc->from_layer * view.layer_pitch +
                y * view.row_pitch + cdl_format_row_size(view.format, x);
    return write_rows(job, job->y.first, rows, is_mirrored(&job->y));
}

/* The memory that the bands pass through. */
typedef struct {
    int left; /* the first source column */
    cdl_pixels source, result;
    blit_tap *columns;
} blit_buffers;

static bool blit_band(const blit *job, blit_buffers *buffers, int first, int end)
{
    cdl_pixels *source = &buffers->source;
    cdl_pixels *result = &buffers->result;
    int top;
    source_span(&job->y, first, end, job->linear, &top, &source->height);
    if (!cdl_image_read(job->device, job->desc->from, buffers->left, top, job->desc->from_layer,
                        source))
        return false;
    if (keeps_rows(job)) return write_rows(job, first, *source, is_mirrored(&job->y));

    const uint8_t *rows = source->data;
    for (int y = first; y < end; y++) {
        blit_tap tap = tap_at(&job->y, y, job->linear);
        stretch_row(job, (uint8_t *)result->data + (y - first) * result->row_pitch,
                    rows + (tap.near - top) * source->row_pitch,
                    rows + (tap.far - top) * source->row_pitch, tap.weight, buffers->columns);
    }
    result->height = end - first;
    return write_rows(job, first, *result, false);
}

static bool blit_in_bands(const blit *job)
{
    int width = job->x.end - job->x.first;
    int height = job->y.end - job->y.first;
    size_t padded = round_up(width, GROUP);
    double shrink = fabs(job->y.from_length / job->y.to_length);
    /* Within one image, everything is read before anything is written. */
    bool at_once = job->desc->to == job->desc->from;
    int band = at_once ? height : (int)ceil(BAND_ROWS / fmax(shrink, 1));
    size_t source_rows = (size_t)fmin((band - 1) * shrink + 4, job->y.from_size);

    blit_buffers buffers = {
        .source.format = job->format,
        .result = {.width = width, .format = job->format},
    };
    source_span(&job->x, job->x.first, job->x.end, job->linear, &buffers.left,
                &buffers.source.width);
    buffers.source.row_pitch = (ptrdiff_t)(buffers.source.width * job->pixel_size);
    buffers.result.row_pitch = (ptrdiff_t)(padded * job->pixel_size);
    buffers.source.data = malloc(source_rows * buffers.source.row_pitch);
    bool done = buffers.source.data;
    if (!keeps_rows(job)) {
        buffers.result.data = malloc((size_t)band * buffers.result.row_pitch);
        buffers.columns = calloc(padded, sizeof *buffers.columns);
        done = done && buffers.result.data && buffers.columns;
        for (int x = 0; done && x < width; x++) {
            blit_tap tap = tap_at(&job->x, job->x.first + x, job->linear);
            buffers.columns[x] =
                (blit_tap){tap.near - buffers.left, tap.far - buffers.left, tap.weight};
        }
    }
    if (!done) cdl_out_of_memory();
    for (int y = job->y.first; done && y < job->y.end; y += band)
        done = blit_band(job, &buffers, y, min_int(y + band, job->y.end));
    free(buffers.source.data);
    free(buffers.result.data);
    free(buffers.columns);
    return done;
}

static cdl_format transfer_format(cdl_image_kind kind)
{
    if (kind == CDL_IMAGE_DEPTH) return (cdl_format){CDL_ORDER_DEPTH, CDL_PIXEL_F32};
    return (cdl_format){kind == CDL_IMAGE_STENCIL ? CDL_ORDER_STENCIL : CDL_ORDER_RGBA,
                        CDL_PIXEL_U8};
}

static cdl_rect rect_or_all(cdl_rect rect, const cdl_image_desc *image)
{
    if (rect.x || rect.y || rect.width || rect.height) return rect;
    return (cdl_rect){.width = image->width, .height = image->height};
}

bool cdl_blit(cdl_device *device, const cdl_blit_desc *desc)
{
    if (!desc || !desc->to || !desc->from) return cdl_invalid("a blit needs two images");
    const cdl_image_desc *to = cdl_image_describe(desc->to);
    const cdl_image_desc *from = cdl_image_describe(desc->from);
    cdl_format format = transfer_format(from->kind);
    if (!cdl_format_equal(format, transfer_format(to->kind)))
        return cdl_invalid("a blit's images must be both colour, both depth or both stencil");
    if (desc->to_layer < 0 || desc->to_layer >= to->layers || desc->from_layer < 0 ||
        desc->from_layer >= from->layers)
        return cdl_invalid("a blit's layer lies outside its image");
    if ((unsigned)desc->filter > CDL_FILTER_NEAREST) return cdl_invalid("unknown filter");

    USE_STANDARD_FLOATS;
    cdl_rect target = rect_or_all(desc->to_rect, to);
    cdl_rect source = rect_or_all(desc->from_rect, from);
    cdl_rect limit = desc->scissor ? *desc->scissor : rect_or_all((cdl_rect){0}, to);
    blit job = {
        .device = device,
        .desc = desc,
        .x = {target.x, target.width, source.x, source.width, .from_size = from->width},
        .y = {target.y, target.height, source.y, source.height, .from_size = from->height},
        .format = format,
        .pixel_size = cdl_format_row_size(format, 1),
    };
    if (!clip_axis(&job.x, fmax(limit.x, 0), fmin((double)limit.x + limit.width, to->width)) ||
        !clip_axis(&job.y, fmax(limit.y, 0), fmin((double)limit.y + limit.height, to->height)))
        return true;

    bool color = format.order == CDL_ORDER_RGBA;
    job.linear =
        color && desc->filter == CDL_FILTER_LINEAR && !(is_unscaled(&job.x) && is_unscaled(&job.y));
    if (color && keeps_rows(&job) && desc->to != desc->from) return copy_from_view(&job);
    return blit_in_bands(&job);
}
