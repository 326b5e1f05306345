/* Moves pixels between the program's memory and the core's images. */
#ifndef CANDELA_GL_PIXELS_PIXELS_H
#define CANDELA_GL_PIXELS_PIXELS_H

#include "gl/context.h"

/* ---- The program's memory -------------------------------------------------------------------- */

/* A bit for each gl_aspect of a pixel format or a base internal format. */
unsigned gl_aspects_of(GLenum format);
/* The form in which the core keeps an aspect. */
cdl_format gl_native_format(gl_aspect aspect);

/* These are false, with the error set, for a wrong argument. */
bool gl_check_format(gl_context *ctx, GLenum format, GLenum type);
bool gl_check_size(gl_context *ctx, GLsizei width, GLsizei height);

/* Completes an image that has its format, type and size, from the pixel store and the pixel buffer.
 * `bytes` spans all its pixels, or none if the arguments are wrong: the command is to report that
 * when it runs. False, with the error set, if the buffer cannot hold them. */
bool gl_locate_source(gl_context *ctx, gl_client_image *image, int dimensions, const void *pointer,
                      gl_bytes *bytes);
bool gl_locate_destination(gl_context *ctx, gl_client_image *image, int dimensions, void *pointer);
/* The same for plain bytes. */
bool gl_locate_bytes(gl_context *ctx, const void *pointer, size_t size, gl_bytes *bytes);

void gl_crop_image(gl_client_image *image, cdl_rect part);
/* The image as the core sees it, which ignores byte swapping. Indices count as stencil. */
cdl_pixels gl_image_pixels(const gl_client_image *image);
/* The same for one row. */
cdl_pixels gl_image_row(const gl_client_image *image, int y, int layer);
void gl_swap_row(const gl_client_image *image, uint8_t *row);

/* A row of a bitmap, to and from a byte for each bit: 0 or 255, of which packing takes bit 0. */
void gl_unpack_bits(const gl_client_image *image, const uint8_t *row, uint8_t *bytes);
void gl_pack_bits(const gl_client_image *image, uint8_t *row, const uint8_t *bytes);

/* ---- Pixel transfer -------------------------------------------------------------------------- */

static inline const gl_pixel_map *gl_map_named(const gl_context *ctx, GLenum name)
{
    return &ctx->pixel.maps[name - GL_PIXEL_MAP_I_TO_I];
}

/* Whether the transfer operations change this aspect. */
bool gl_transfers(const gl_context *ctx, gl_aspect aspect);
/* They work on four floats for a colour, a float for a depth, and a uint32_t for an index. */
cdl_format gl_transfer_format(gl_aspect aspect);
void gl_transfer(const gl_context *ctx, gl_aspect aspect, void *values, int count);
void gl_colors_from_indices(const gl_context *ctx, gl_vec4 *colors, const uint32_t *indices,
                            int count);

typedef struct {
    cdl_pixels pixels;
    void *copy; /* to free; null if the program's own pixels serve */
} gl_unpacked;

/* One aspect of an image that is not empty, after the transfer operations. With `native`, it is
 * a packed copy in gl_native_format. False, with the error set, if memory ran out. */
bool gl_unpack(gl_context *ctx, const gl_client_image *image, gl_aspect aspect, bool native,
               gl_unpacked *out);

typedef struct {
    cdl_image *const *images; /* for each aspect */
    int x, y, layer;
    bool framebuffer; /* the transfer operations apply, and luminance is the sum of the colours */
} gl_pixel_source;

void gl_pack(gl_context *ctx, const gl_client_image *image, const gl_pixel_source *source);

/* ---- The read framebuffer -------------------------------------------------------------------- */

/* False, with the error set, unless it can be read and has the aspects of `format`. */
bool gl_frame_to_read(gl_context *ctx, GLenum format, gl_frame *frame);
/* Copies a rectangle that lies inside the frame, with no transfer operations. `format` is GL_RGBA
 * or has depth or stencil. The caller frees image->data. False, with the error set, on failure. */
bool gl_copy_from_frame(gl_context *ctx, const gl_frame *frame, GLenum format, cdl_rect rect,
                        gl_client_image *image);

/* ---- Drawing --------------------------------------------------------------------------------- */

/* How the pixels of an image fall on the window. */
typedef struct {
    cdl_vertex at;
    float zoom[2];
} gl_placement;

/* After gl_prepare_draw, draws a native copy of depths or indices, which it may change. Unless they
 * make `fragments`, they obey only the scissor and the write masks. */
void gl_draw_depth_stencil(gl_context *ctx, const cdl_pixels *pixels, const gl_placement *place,
                           bool fragments);

/* After gl_prepare_draw, makes window-space draws cover whole pixels, with the colours and
 * coordinates of `at`. The next validation undoes it. */
void gl_begin_rectangle(gl_context *ctx, const cdl_vertex *at);

#endif
