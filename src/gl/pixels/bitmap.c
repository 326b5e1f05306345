/* glBitmap and the polygon stipple. Both are unpacked before a list keeps them. */
#include "gl/pixels/pixels.h"

#include <math.h>
#include <stdlib.h>

enum { STIPPLE_SIDE = 32, SMALL_GLYPH = 4096 };

/* A raster position that was meant to be whole often comes out of the matrices just below. */
static const float position_slack = 1.0F / 8192;

static gl_client_image bitmap_of(GLsizei width, GLsizei height)
{
    return (gl_client_image){GL_COLOR_INDEX, GL_BITMAP, width, height, .layers = 1};
}

static void unpack_bitmap(const gl_client_image *image, uint8_t *mask)
{
    for (ptrdiff_t y = 0; y < image->height; y++)
        gl_unpack_bits(image, image->data + y * image->row_pitch, mask + y * image->width);
}

void gl_DrawGlyph(gl_context *ctx, gl_glyph glyph, gl_bytes mask)
{
    if (!gl_check_size(ctx, glyph.width, glyph.height) || !gl_prepare_draw(ctx)) return;
    float *position = ctx->raster.at.position;
    if (gl_raster_call_renders(ctx, GL_BITMAP_TOKEN) && mask.size) {
        cdl_draw_pixels_desc desc = {
            .pixels = {(void *)mask.data, glyph.width, glyph.height,
                       .format.order = CDL_ORDER_ALPHA},
            .at = ctx->raster.at,
            .mask = true,
        };
        for (int i = 0; i < 2; i++)
            desc.at.position[i] = floorf(position[i] - glyph.origin[i] + position_slack);
        gl_submit_pixels(ctx, &desc);
    }
    for (int i = 0; i < 2 && ctx->raster.valid; i++) position[i] += glyph.move[i];
}

void gl_Bitmap(gl_context *ctx, GLsizei width, GLsizei height, GLfloat x_origin, GLfloat y_origin,
               GLfloat x_move, GLfloat y_move, const GLubyte *pointer)
{
    gl_client_image image = bitmap_of(width, height);
    gl_bytes bits;
    if (!gl_locate_source(ctx, &image, 2, pointer, &bits)) return;
    uint8_t small[SMALL_GLYPH];
    size_t size = bits.size ? (size_t)width * height : 0;
    uint8_t *mask = size <= sizeof small ? small : malloc(size);
    if (!mask) {
        gl_out_of_memory(ctx);
        return;
    }
    if (size) unpack_bitmap(&image, mask);
    gl_run_DrawGlyph(ctx, (gl_glyph){width, height, {x_origin, y_origin}, {x_move, y_move}},
                     (gl_bytes){size ? mask : NULL, size});
    if (mask != small) free(mask);
}

void gl_StipplePolygons(gl_context *ctx, gl_bytes rows)
{
    if (rows.size) gl_update(ctx, ctx->polygon.stipple, rows.data, rows.size, GL_DIRTY_STIPPLE);
}

void gl_PolygonStipple(gl_context *ctx, const GLubyte *pointer)
{
    gl_client_image image = bitmap_of(STIPPLE_SIDE, STIPPLE_SIDE);
    gl_bytes bits;
    if (!gl_locate_source(ctx, &image, 2, pointer, &bits)) return;
    uint8_t mask[STIPPLE_SIDE * STIPPLE_SIDE] = {0};
    uint32_t rows[STIPPLE_SIDE] = {0};
    if (bits.size) unpack_bitmap(&image, mask);
    for (size_t i = 0; i < sizeof mask; i++)
        rows[i / STIPPLE_SIDE] |= (mask[i] & 1U) << i % STIPPLE_SIDE;
    gl_run_StipplePolygons(ctx, (gl_bytes){rows, bits.size ? sizeof rows : 0});
}

void gl_GetPolygonStipple(gl_context *ctx, GLubyte *pointer)
{
    gl_client_image image = bitmap_of(STIPPLE_SIDE, STIPPLE_SIDE);
    if (!gl_locate_destination(ctx, &image, 2, pointer) || !image.data) return;
    for (int y = 0; y < STIPPLE_SIDE; y++) {
        uint8_t mask[STIPPLE_SIDE];
        for (int x = 0; x < STIPPLE_SIDE; x++) mask[x] = ctx->polygon.stipple[y] >> x & 1;
        gl_pack_bits(&image, image.data + y * image.row_pitch, mask);
    }
}
