/* glBitmap and the polygon stipple. Both are unpacked before a list keeps them. */
#include "gl/pixels/pixels.h"
#include "gl/vertex/vertex.h"

#include <math.h>
#include <stdlib.h>

enum { STIPPLE_SIDE = 32, SMALL_GLYPH = 4096, WIDEST_GAP = 32 };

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

void gl_draw_text(gl_context *ctx)
{
    gl_text *text = &ctx->pixel.text;
    cdl_draw_pixels_desc desc = {
        .pixels = {text->mask[text->bottom], text->width, text->top - text->bottom,
                   .row_pitch = GL_TEXT_WIDTH, .format.order = CDL_ORDER_ALPHA},
        .at = text->at,
        .mask = true,
    };
    desc.at.position[1] += text->bottom;
    gl_submit_pixels(ctx, &desc);
    for (int y = text->bottom; y < text->top; y++) memset(text->mask[y], 0, text->width);
    text->width = 0;
}

/* Whether two raster positions differ in nothing but their place in the window. */
static bool look_alike(const cdl_vertex *a, const cdl_vertex *b)
{
    const size_t place = 2 * sizeof(float);
    return memcmp((const char *)a + place, (const char *)b + place, sizeof *a - place) == 0;
}

/* False unless the glyph fits soon after the others. Glyphs that overlap could blend twice. */
static bool append_glyph(gl_text *text, const gl_glyph *glyph, const float corner[2],
                         const uint8_t *mask)
{
    double x = (double)corner[0] - text->at.position[0];
    double y = (double)corner[1] - text->at.position[1];
    if (!(x >= text->width && x <= text->width + WIDEST_GAP && x + glyph->width <= GL_TEXT_WIDTH &&
          y >= 0 && y + glyph->height <= GL_TEXT_HEIGHT))
        return false;
    int left = (int)x;
    int bottom = (int)y;
    size_t width = glyph->width;
    for (int row = 0; row < glyph->height; row++)
        memcpy(&text->mask[bottom + row][left], mask + row * width, width);
    if (!text->width || bottom < text->bottom) text->bottom = bottom;
    if (!text->width || bottom + glyph->height > text->top) text->top = bottom + glyph->height;
    text->width = left + glyph->width;
    return true;
}

static void draw_glyph(gl_context *ctx, const gl_glyph *glyph, const uint8_t *mask)
{
    gl_text *text = &ctx->pixel.text;
    const cdl_vertex *at = &ctx->raster.at;
    float corner[2];
    for (int i = 0; i < 2; i++)
        corner[i] = floorf(at->position[i] - glyph->origin[i] + position_slack);
    if (text->width && !ctx->stream.batched && look_alike(at, &text->at) &&
        append_glyph(text, glyph, corner, mask))
        return;

    /* Starting halfway up leaves room for both descenders and capitals. */
    gl_flush_vertices(ctx);
    int margin = (GL_TEXT_HEIGHT - glyph->height) / 2;
    text->at = *at;
    text->at.position[0] = corner[0];
    text->at.position[1] = corner[1] - margin;
    if (!ctx->destination.twin && append_glyph(text, glyph, corner, mask)) return;

    text->at.position[1] = corner[1];
    gl_submit_pixels(ctx, &(cdl_draw_pixels_desc){
                              .pixels = {(void *)mask, glyph->width, glyph->height,
                                         .format.order = CDL_ORDER_ALPHA},
                              .at = text->at,
                              .mask = true,
                          });
}

void gl_DrawGlyph(gl_context *ctx, gl_glyph glyph, gl_bytes mask)
{
    if (!gl_check_size(ctx, glyph.width, glyph.height) || !gl_prepare_draw(ctx)) return;
    if (gl_raster_call_renders(ctx, GL_BITMAP_TOKEN) && mask.size)
        draw_glyph(ctx, &glyph, mask.data);
    for (int i = 0; i < 2 && ctx->raster.valid; i++) ctx->raster.at.position[i] += glyph.move[i];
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
