/* Unpacking and packing. Plain images go straight between the program and the core; the others pass
 * through the transfer operations a row at a time. */
#include "gl/pixels/pixels.h"

#include <stdlib.h>

/* Room for a row in each of its forms. */
typedef struct {
    gl_vec4 *values;   /* as gl_transfer takes them */
    uint8_t *raw;      /* with the bytes swapped, or a byte for each bit */
    uint32_t *indices; /* of colours */
} row_buffers;

/* Freeing `values` frees them all. */
static bool allocate_rows(gl_context *ctx, int width, row_buffers *rows)
{
    rows->values = malloc(width * (2 * sizeof(gl_vec4) + sizeof(uint32_t)));
    if (!rows->values) {
        gl_out_of_memory(ctx);
        return false;
    }
    rows->raw = (uint8_t *)(rows->values + width);
    rows->indices = (uint32_t *)(rows->values + (size_t)2 * width);
    return true;
}

static cdl_pixels row_of(void *data, int width, cdl_format format)
{
    return (cdl_pixels){.data = data, .width = width, .height = 1, .format = format};
}

/* ---- Unpacking ------------------------------------------------------------------------------- */

static void unpack_row(const gl_context *ctx, const gl_client_image *image, gl_aspect aspect,
                       cdl_pixels source, const row_buffers *rows)
{
    if (image->type == GL_BITMAP) {
        gl_unpack_bits(image, source.data, rows->raw);
        for (int x = 0; x < image->width; x++) rows->raw[x] &= 1;
        source.data = rows->raw;
    } else if (image->swap_bytes) {
        source.data =
            memcpy(rows->raw, source.data, cdl_format_row_size(source.format, source.width));
        gl_swap_row(image, rows->raw);
    }
    if (image->format == GL_COLOR_INDEX) {
        cdl_pixels indices =
            row_of(rows->indices, image->width, gl_transfer_format(GL_ASPECT_STENCIL));
        cdl_convert_pixels(&indices, &source);
        gl_colors_from_indices(ctx, rows->values, rows->indices, image->width);
    } else {
        cdl_pixels values = row_of(rows->values, image->width, gl_transfer_format(aspect));
        cdl_convert_pixels(&values, &source);
        gl_transfer(ctx, aspect, rows->values, image->width);
    }
}

static bool unpack_rows(gl_context *ctx, const gl_client_image *image, gl_aspect aspect,
                        const cdl_pixels *to)
{
    row_buffers rows;
    if (!allocate_rows(ctx, image->width, &rows)) return false;
    cdl_pixels values = row_of(rows.values, image->width, gl_transfer_format(aspect));
    cdl_pixels result = row_of(to->data, image->width, to->format);
    for (int layer = 0; layer < image->layers; layer++)
        for (int y = 0; y < image->height; y++) {
            unpack_row(ctx, image, aspect, gl_image_row(image, y, layer), &rows);
            cdl_convert_pixels(&result, &values);
            result.data = (uint8_t *)result.data + to->row_pitch;
        }
    free(rows.values);
    return true;
}

bool gl_unpack(gl_context *ctx, const gl_client_image *image, gl_aspect aspect, bool native,
               gl_unpacked *out)
{
    cdl_pixels given = gl_image_pixels(image);
    *out = (gl_unpacked){.pixels = given};
    bool plain = !image->swap_bytes && image->type != GL_BITMAP &&
                 image->format != GL_COLOR_INDEX && !gl_transfers(ctx, aspect);
    if (plain && !native) return true;

    cdl_pixels copy = {NULL, image->width, image->height, image->layers,
                       .format = gl_native_format(aspect)};
    copy.row_pitch = (ptrdiff_t)cdl_format_row_size(copy.format, image->width);
    copy.data = malloc((size_t)copy.row_pitch * image->height * image->layers);
    if (!copy.data) return gl_out_of_memory(ctx);
    *out = (gl_unpacked){copy, copy.data};
    if (plain ? cdl_convert_pixels(&copy, &given) : unpack_rows(ctx, image, aspect, &copy))
        return true;
    free(copy.data);
    return false;
}

/* ---- Packing --------------------------------------------------------------------------------- */

/* How OpenGL's idea of the colours read differs from the core's. */
typedef struct {
    bool red_only; /* luminance and intensity are read as red, with no green or blue */
    bool opaque;   /* and intensity has no alpha */
    bool sum;      /* luminance is written from red, green and blue together */
} color_changes;

static color_changes changes_for(GLenum format, const gl_pixel_source *source)
{
    cdl_image_kind kind = cdl_image_describe(source->images[GL_ASPECT_COLOR])->kind;
    bool luminance = format == GL_LUMINANCE || format == GL_LUMINANCE_ALPHA;
    bool sum = luminance && source->framebuffer;
    return (color_changes){.red_only = kind >= CDL_IMAGE_LUMINANCE && (sum || !luminance),
                           .opaque = kind == CDL_IMAGE_INTENSITY,
                           .sum = sum};
}

static void change_row(const gl_context *ctx, gl_aspect aspect, color_changes changes,
                       bool transfer, gl_vec4 *values, int width)
{
    for (int x = 0; changes.red_only && x < width; x++) values[x][1] = values[x][2] = 0;
    for (int x = 0; changes.opaque && x < width; x++) values[x][3] = 1;
    if (transfer) gl_transfer(ctx, aspect, values, width);
    for (int x = 0; changes.sum && x < width; x++)
        values[x][0] = gl_saturate(values[x][0] + values[x][1] + values[x][2]);
}

static void pack_aspect(gl_context *ctx, const gl_client_image *image, gl_aspect aspect,
                        const gl_pixel_source *source)
{
    cdl_device *device = gl_device(ctx);
    cdl_image *from = source->images[aspect];
    bool transfer = source->framebuffer && gl_transfers(ctx, aspect);
    color_changes changes = {0};
    if (aspect == GL_ASPECT_COLOR) changes = changes_for(image->format, source);
    if (!transfer && !changes.red_only && !changes.opaque && !changes.sum &&
        image->type != GL_BITMAP) {
        cdl_pixels all = gl_image_pixels(image);
        if (!cdl_image_read(device, from, source->x, source->y, source->layer, &all))
            gl_out_of_memory(ctx);
        return;
    }

    row_buffers rows;
    if (!allocate_rows(ctx, image->width, &rows)) return;
    cdl_pixels values = row_of(rows.values, image->width, gl_transfer_format(aspect));
    bool read = true;
    for (int layer = 0; layer < image->layers; layer++)
        for (int y = 0; read && y < image->height; y++) {
            read = cdl_image_read(device, from, source->x, source->y + y, source->layer + layer,
                                  &values);
            if (!read) break;
            change_row(ctx, aspect, changes, transfer, rows.values, image->width);
            cdl_pixels row = gl_image_row(image, y, layer);
            cdl_pixels bytes = row_of(rows.raw, image->width, row.format);
            cdl_convert_pixels(image->type == GL_BITMAP ? &bytes : &row, &values);
            if (image->type == GL_BITMAP) gl_pack_bits(image, row.data, rows.raw);
        }
    if (!read) gl_out_of_memory(ctx);
    free(rows.values);
}

void gl_pack(gl_context *ctx, const gl_client_image *image, const gl_pixel_source *source)
{
    for (unsigned aspects = gl_aspects_of(image->format); aspects;)
        pack_aspect(ctx, image, gl_take_bit(&aspects), source);
    for (int layer = 0; image->swap_bytes && layer < image->layers; layer++)
        for (int y = 0; y < image->height; y++)
            gl_swap_row(image, gl_image_row(image, y, layer).data);
}
