/* glDrawPixels and glCopyPixels. */
#include "gl/framebuffer/framebuffer.h"
#include "gl/pixels/pixels.h"
#include "gl/vertex/vertex.h"

#include <math.h>
#include <stdlib.h>

/* How the pixels of an image fall on the window. */
typedef struct {
    cdl_vertex at;
    float zoom[2];
    cdl_rect area; /* of the window; set by find_area */
} placement;

/* The image's column or row that covers the centre of one of the window's. */
static double source_of(const placement *place, int axis, int pixel)
{
    return floor((pixel + 0.5 - place->at.position[axis]) / place->zoom[axis]);
}

static void narrow(const placement *place, int axis, int size, int *first, int *count)
{
    int start = *first;
    int end = start + *count;
    *count = 0;
    for (int pixel = start; pixel < end; pixel++) {
        double source = source_of(place, axis, pixel);
        if (source >= 0 && source < size && (*count)++ == 0) *first = pixel;
    }
}

/* False if the image covers none of the frame. */
static bool find_area(gl_context *ctx, const gl_frame *frame, const cdl_pixels *pixels,
                      placement *place)
{
    cdl_rect *area = &place->area;
    if (!gl_writable_rect(ctx, frame, area)) return false;
    narrow(place, 0, pixels->width, &area->x, &area->width);
    narrow(place, 1, pixels->height, &area->y, &area->height);
    return area->width && area->height;
}

/* The place in the image of a pixel of the area. */
static size_t index_of(const placement *place, const cdl_pixels *pixels, int x, int y)
{
    return (size_t)source_of(place, 1, place->area.y + y) * pixels->width +
           (size_t)source_of(place, 0, place->area.x + x);
}

/* Depths make fragments like any others, so each is drawn as a point. */
static void draw_depths(gl_context *ctx, const placement *place, const cdl_pixels *pixels)
{
    const cdl_rect *area = &place->area;
    gl_vec4 *points = malloc(area->width * sizeof *points);
    if (!points) {
        gl_out_of_memory(ctx);
        return;
    }
    cdl_array positions = {.attribute = CDL_POSITION, .components = 4, .data = points};
    cdl_draw_desc draw = {.primitive = CDL_POINTS,
                          .count = area->width,
                          .arrays = &positions,
                          .array_count = 1,
                          .window_space = true};
    gl_begin_rectangle(ctx, &place->at);
    for (int y = 0; y < area->height; y++) {
        for (int x = 0; x < area->width; x++)
            points[x] = (gl_vec4){area->x + x + 0.5F, area->y + y + 0.5F,
                                  ((const float *)pixels->data)[index_of(place, pixels, x, y)], 1};
        gl_submit_window_draw(ctx, &draw);
    }
    free(points);
}

/* Stencil, and the depth that comes with it, obey only the scissor and the write masks. */
static void store_directly(gl_context *ctx, cdl_image *image, const placement *place,
                           const cdl_pixels *pixels)
{
    const cdl_rect *area = &place->area;
    cdl_device *device = gl_device(ctx);
    uint8_t mask = (uint8_t)ctx->fragment.stencil_write_mask;
    cdl_pixels result = {.width = area->width, .height = area->height, .format = pixels->format};
    result.data = malloc(cdl_format_row_size(result.format, result.width) * result.height);
    bool done = result.data && cdl_image_read(device, image, area->x, area->y, 0, &result);
    for (int y = 0; done && y < area->height; y++)
        for (int x = 0; x < area->width; x++) {
            size_t to = (size_t)y * area->width + x;
            size_t from = index_of(place, pixels, x, y);
            uint8_t *indices = result.data;
            if (result.format.order == CDL_ORDER_DEPTH)
                ((float *)result.data)[to] = ((const float *)pixels->data)[from];
            else
                indices[to] =
                    (indices[to] & ~mask) | (((const uint8_t *)pixels->data)[from] & mask);
        }
    if (!done || !cdl_image_write(device, image, area->x, area->y, 0, &result))
        gl_out_of_memory(ctx);
    free(result.data);
}

static void draw_image(gl_context *ctx, const gl_client_image *image, placement place)
{
    if (place.zoom[0] == 0 || place.zoom[1] == 0) return;
    gl_frame frame = gl_draw_frame(ctx);
    for (unsigned aspects = gl_aspects_of(image->format); aspects;) {
        gl_aspect aspect = gl_take_bit(&aspects);
        gl_unpacked unpacked;
        if (!gl_unpack(ctx, image, aspect, aspect != GL_ASPECT_COLOR, &unpacked)) return;
        if (aspect == GL_ASPECT_COLOR) {
            gl_submit_pixels(ctx, &(cdl_draw_pixels_desc){.pixels = unpacked.pixels,
                                                          .at = place.at,
                                                          .zoom = {place.zoom[0], place.zoom[1]}});
        } else if (find_area(ctx, &frame, &unpacked.pixels, &place)) {
            if (image->format == GL_DEPTH_COMPONENT)
                draw_depths(ctx, &place, &unpacked.pixels);
            else if (aspect == GL_ASPECT_STENCIL || ctx->fragment.depth_write)
                store_directly(ctx, frame.images[aspect], &place, &unpacked.pixels);
        }
        free(unpacked.copy);
    }
}

static placement at_raster_position(const gl_context *ctx)
{
    return (placement){.at = ctx->raster.at, .zoom = {ctx->pixel.zoom[0], ctx->pixel.zoom[1]}};
}

static bool prepare_to_draw(gl_context *ctx, GLenum format)
{
    if (!gl_prepare_draw(ctx)) return false;
    gl_frame frame = gl_draw_frame(ctx);
    return gl_check_aspects(ctx, &frame, gl_aspects_of(format) & ~(1U << GL_ASPECT_COLOR));
}

void gl_DrawImage(gl_context *ctx, gl_client_image image, gl_bytes bytes)
{
    if (!gl_check_size(ctx, image.width, image.height) ||
        !gl_check_format(ctx, image.format, image.type) || !prepare_to_draw(ctx, image.format))
        return;
    image.data = (uint8_t *)bytes.data;
    if (gl_raster_call_renders(ctx, GL_DRAW_PIXEL_TOKEN) && bytes.size)
        draw_image(ctx, &image, at_raster_position(ctx));
}

void gl_DrawPixels(gl_context *ctx, GLsizei width, GLsizei height, GLenum format, GLenum type,
                   const GLvoid *pointer)
{
    gl_client_image image = {format, type, width, height, .layers = 1};
    gl_bytes bytes;
    if (gl_locate_source(ctx, &image, 2, pointer, &bytes)) gl_run_DrawImage(ctx, image, bytes);
}

static GLenum format_to_copy(GLenum type)
{
    switch (type) {
    case GL_COLOR: return GL_RGBA;
    case GL_DEPTH: return GL_DEPTH_COMPONENT;
    case GL_STENCIL: return GL_STENCIL_INDEX;
    case GL_DEPTH_STENCIL: return GL_DEPTH_STENCIL;
    default: return GL_NONE;
    }
}

void gl_CopyPixels(gl_context *ctx, GLint x, GLint y, GLsizei width, GLsizei height, GLenum type)
{
    GLenum format = format_to_copy(type);
    if (!format) {
        gl_bad_enum(ctx, "kind of pixel", type);
        return;
    }
    gl_frame frame;
    if (!gl_check_size(ctx, width, height) || !prepare_to_draw(ctx, format) ||
        !gl_frame_to_read(ctx, format, &frame) || !gl_raster_call_renders(ctx, GL_COPY_PIXEL_TOKEN))
        return;
    cdl_rect rect = {x, y, width, height};
    gl_client_image image;
    if (!gl_clip_rect(&rect, gl_frame_rect(&frame)) ||
        !gl_copy_from_frame(ctx, &frame, format, rect, &image))
        return;
    placement place = at_raster_position(ctx);
    place.at.position[0] += (rect.x - x) * place.zoom[0];
    place.at.position[1] += (rect.y - y) * place.zoom[1];
    draw_image(ctx, &image, place);
    free(image.data);
}

static void supply(gl_context *ctx, int attribute, const float value[4])
{
    gl_supply_constant(ctx, attribute, (gl_vec4){value[0], value[1], value[2], value[3]});
}

void gl_begin_rectangle(gl_context *ctx, const cdl_vertex *at)
{
    cdl_device *device = gl_device(ctx);
    cdl_set_points(device, NULL);
    cdl_set_polygons(device, NULL);
    cdl_set_polygon_stipple(device, NULL);
    cdl_set_multisample(device, &(cdl_multisample){.disabled = true});
    ctx->dirty |= GL_DIRTY_POINTS | GL_DIRTY_POLYGONS | GL_DIRTY_STIPPLE | GL_DIRTY_MULTISAMPLE;

    supply(ctx, CDL_COLOR, at->color);
    supply(ctx, CDL_SPECULAR, at->specular);
    supply(ctx, CDL_FOG_COORD, (float[4]){at->fog_coord});
    for (int unit = 0; unit < CDL_MAX_UNITS; unit++)
        supply(ctx, CDL_TEXCOORD0 + unit, at->texcoord[unit]);
}
