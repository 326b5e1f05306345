/* glDrawPixels and glCopyPixels. */
#include "gl/framebuffer/framebuffer.h"
#include "gl/pixels/pixels.h"
#include "gl/vertex/vertex.h"

#include <stdlib.h>

static void draw_image(gl_context *ctx, const gl_client_image *image, const gl_placement *place)
{
    if (place->zoom[0] == 0 || place->zoom[1] == 0) return;
    gl_flush_vertices(ctx);
    for (unsigned aspects = gl_aspects_of(image->format); aspects;) {
        gl_aspect aspect = gl_take_bit(&aspects);
        gl_unpacked unpacked;
        if (!gl_unpack(ctx, image, aspect, aspect != GL_ASPECT_COLOR, &unpacked)) return;
        if (aspect == GL_ASPECT_COLOR)
            gl_submit_pixels(ctx,
                             &(cdl_draw_pixels_desc){.pixels = unpacked.pixels,
                                                     .at = place->at,
                                                     .zoom = {place->zoom[0], place->zoom[1]}});
        else
            gl_draw_depth_stencil(ctx, &unpacked.pixels, place,
                                  image->format == GL_DEPTH_COMPONENT);
        free(unpacked.copy);
    }
}

static gl_placement at_raster_position(const gl_context *ctx)
{
    return (gl_placement){.at = ctx->raster.at, .zoom = {ctx->pixel.zoom[0], ctx->pixel.zoom[1]}};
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
    gl_placement place = at_raster_position(ctx);
    if (gl_raster_call_renders(ctx, GL_DRAW_PIXEL_TOKEN) && bytes.size)
        draw_image(ctx, &image, &place);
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
    gl_placement place = at_raster_position(ctx);
    place.at.position[0] += (rect.x - x) * place.zoom[0];
    place.at.position[1] += (rect.y - y) * place.zoom[1];
    draw_image(ctx, &image, &place);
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
