/* Rectangles of depths or stencil indices, which the core cannot draw as it does colours. */
#include "gl/framebuffer/framebuffer.h"
#include "gl/pixels/pixels.h"

#include <math.h>
#include <stdlib.h>

/* A value for each pixel of an area of the window. */
typedef struct {
    cdl_rect area;
    cdl_pixels pixels;
} patch;

static void *row_in(const cdl_pixels *pixels, int y)
{
    return (uint8_t *)pixels->data + y * pixels->row_pitch;
}

static cdl_pixels allocate_area(cdl_rect area, cdl_format format)
{
    size_t pitch = cdl_format_row_size(format, area.width);
    return (cdl_pixels){malloc(pitch * area.height), area.width, area.height,
                        .row_pitch = (ptrdiff_t)pitch, .format = format};
}

/* ---- Zoom ------------------------------------------------------------------------------------ */

/* The image's column or row that covers the centre of one of the window's. */
static double source_of(const gl_placement *place, int axis, int pixel)
{
    return floor((pixel + 0.5 - place->at.position[axis]) / place->zoom[axis]);
}

/* Keeps the columns or rows that the image covers. False if there are none. */
static bool narrow(const gl_placement *place, int axis, int size, int *first, int *count)
{
    int start = *first;
    int end = start + *count;
    *count = 0;
    for (int pixel = start; pixel < end; pixel++) {
        double source = source_of(place, axis, pixel);
        if (source >= 0 && source < size && (*count)++ == 0) *first = pixel;
    }
    return *count;
}

static void crop(const gl_placement *place, const cdl_pixels *image, patch *out)
{
    out->pixels = (cdl_pixels){NULL, out->area.width, out->area.height,
                               .row_pitch = image->row_pitch, .format = image->format};
    out->pixels.data = (uint8_t *)row_in(image, (int)source_of(place, 1, out->area.y)) +
                       cdl_format_row_size(image->format, (int)source_of(place, 0, out->area.x));
}

/* The caller frees the patch's data, also if memory ran out. */
static bool zoom(const gl_placement *place, const cdl_pixels *image, patch *out)
{
    cdl_rect area = out->area;
    out->pixels = allocate_area(area, image->format);
    int *columns = malloc(area.width * sizeof *columns);
    bool done = columns && out->pixels.data;
    for (int x = 0; done && x < area.width; x++) columns[x] = (int)source_of(place, 0, area.x + x);
    for (int y = 0; done && y < area.height; y++) {
        const void *from = row_in(image, (int)source_of(place, 1, area.y + y));
        void *to = row_in(&out->pixels, y);
        if (image->format.order == CDL_ORDER_DEPTH)
            for (int x = 0; x < area.width; x++)
                ((float *)to)[x] = ((const float *)from)[columns[x]];
        else
            for (int x = 0; x < area.width; x++)
                ((uint8_t *)to)[x] = ((const uint8_t *)from)[columns[x]];
    }
    free(columns);
    return done;
}

/* ---- Writing. These are false if memory ran out. --------------------------------------------- */

static bool store(gl_context *ctx, cdl_image *image, const patch *values)
{
    return cdl_image_write(gl_device(ctx), image, values->area.x, values->area.y, 0,
                           &values->pixels);
}

/* The caller frees the data, also on failure. */
static bool load(gl_context *ctx, cdl_image *image, const patch *like, cdl_pixels *old)
{
    *old = allocate_area(like->area, like->pixels.format);
    return old->data && cdl_image_read(gl_device(ctx), image, like->area.x, like->area.y, 0, old);
}

static bool store_indices(gl_context *ctx, cdl_image *image, const patch *indices)
{
    uint8_t mask = (uint8_t)ctx->fragment.stencil_write_mask;
    if (mask == UINT8_MAX) return store(ctx, image, indices);
    cdl_pixels old;
    bool done = load(ctx, image, indices, &old);
    for (int y = 0; done && y < old.height; y++) {
        uint8_t *row = row_in(&indices->pixels, y);
        const uint8_t *kept = row_in(&old, y);
        for (int x = 0; x < old.width; x++) row[x] = (row[x] & mask) | (kept[x] & ~mask);
    }
    free(old.data);
    return done && store(ctx, image, indices);
}

/* Depths that fail take the buffer's value, and get zero in `passed`. */
static bool test_depths(gl_context *ctx, cdl_image *image, const patch *depths,
                        const cdl_pixels *passed)
{
    /* The enumerants of the tests have a bit each for less, equal and greater. */
    unsigned outcomes = ctx->fragment.depth_func - GL_NEVER;
    cdl_pixels old;
    bool done = load(ctx, image, depths, &old);
    for (int y = 0; done && y < old.height; y++) {
        float *row = row_in(&depths->pixels, y);
        const float *kept = row_in(&old, y);
        uint8_t *marks = row_in(passed, y);
        for (int x = 0; x < old.width; x++) {
            const float choices[2] = {kept[x], (float)gl_saturate(row[x])};
            unsigned passes = outcomes >> ((choices[1] >= kept[x]) + (choices[1] > kept[x])) & 1;
            row[x] = choices[passes];
            marks[x] = (uint8_t)-passes;
        }
    }
    free(old.data);
    return done;
}

/* Tests and stores the depths here, and leaves the colours of those that pass to the core. */
static bool draw_as_mask(gl_context *ctx, cdl_image *image, const patch *depths,
                         const cdl_vertex *at)
{
    const gl_fragment_state *state = &ctx->fragment;
    cdl_draw_pixels_desc mask = {
        .pixels = allocate_area(depths->area, (cdl_format){CDL_ORDER_ALPHA, CDL_PIXEL_U8}),
        .at = *at,
        .mask = true};
    bool done = mask.pixels.data;
    if (done && state->depth_test && state->depth_func != GL_ALWAYS)
        done = test_depths(ctx, image, depths, &mask.pixels);
    else if (done)
        memset(mask.pixels.data, UINT8_MAX, mask.pixels.row_pitch * mask.pixels.height);
    if (state->depth_test && state->depth_write) done = done && store(ctx, image, depths);

    bool shows = gl_kept_channels(ctx) != (CDL_RED | CDL_GREEN | CDL_BLUE | CDL_ALPHA);
    if (done && (shows || gl_active_counter(ctx))) {
        mask.at.position[0] = depths->area.x;
        mask.at.position[1] = depths->area.y;
        cdl_set_depth_test(gl_device(ctx), CDL_ALWAYS, false);
        ctx->dirty |= GL_DIRTY_DEPTH;
        gl_submit_pixels(ctx, &mask);
    }
    free(mask.pixels.data);
    return done;
}

static bool draw_as_points(gl_context *ctx, const patch *depths, const cdl_vertex *at)
{
    cdl_rect area = depths->area;
    gl_vec4 *points = malloc(area.width * sizeof *points);
    if (!points) return false;
    cdl_array positions = {.attribute = CDL_POSITION, .components = 4, .data = points};
    cdl_draw_desc draw = {.primitive = CDL_POINTS,
                          .count = area.width,
                          .arrays = &positions,
                          .array_count = 1,
                          .window_space = true};
    gl_begin_rectangle(ctx, at);
    for (int y = 0; y < area.height; y++) {
        const float *row = row_in(&depths->pixels, y);
        for (int x = 0; x < area.width; x++)
            points[x] =
                (gl_vec4){area.x + x + 0.5F, area.y + y + 0.5F, (float)gl_saturate(row[x]), 1};
        gl_submit_window_draw(ctx, &draw);
    }
    free(points);
    return true;
}

/* Whether the depth test alone decides on each pixel, as a whole. */
static bool tests_only_depth(const gl_context *ctx, const gl_frame *frame)
{
    const gl_fragment_state *state = &ctx->fragment;
    bool by_sample =
        state->depth_func != GL_ALWAYS || state->sample_coverage || state->alpha_to_coverage;
    return !state->alpha_test && !state->stencil_test && !frame->twin &&
           !(frame->samples && by_sample);
}

static bool draw_patch(gl_context *ctx, const gl_frame *frame, const patch *values,
                       const cdl_vertex *at, bool fragments)
{
    cdl_image *depth = frame->images[GL_ASPECT_DEPTH];
    if (values->pixels.format.order == CDL_ORDER_STENCIL)
        return store_indices(ctx, frame->images[GL_ASPECT_STENCIL], values);
    if (!fragments) return !ctx->fragment.depth_write || store(ctx, depth, values);
    return tests_only_depth(ctx, frame) ? draw_as_mask(ctx, depth, values, at)
                                        : draw_as_points(ctx, values, at);
}

void gl_draw_depth_stencil(gl_context *ctx, const cdl_pixels *pixels, const gl_placement *place,
                           bool fragments)
{
    gl_frame frame = gl_draw_frame(ctx);
    patch values;
    cdl_rect *area = &values.area;
    if (!gl_writable_rect(ctx, &frame, area) ||
        !narrow(place, 0, pixels->width, &area->x, &area->width) ||
        !narrow(place, 1, pixels->height, &area->y, &area->height))
        return;
    bool zoomed = place->zoom[0] != 1 || place->zoom[1] != 1;
    if (!zoomed) crop(place, pixels, &values);
    if ((zoomed && !zoom(place, pixels, &values)) ||
        !draw_patch(ctx, &frame, &values, &place->at, fragments))
        gl_out_of_memory(ctx);
    if (zoomed) free(values.pixels.data);
}
