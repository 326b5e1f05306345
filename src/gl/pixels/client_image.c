/* Where the pixels of an image lie in the program's memory. */
#include "gl/pixels/pixels.h"

enum { UNKNOWN = -1 };

/* No address space is larger, and no product of sizes below it overflows. */
static const double largest_extent = 0x1p56;

static int order_of(GLenum format)
{
    switch (format) {
    case GL_RGBA: return CDL_ORDER_RGBA;
    case GL_BGRA: return CDL_ORDER_BGRA;
    case GL_ABGR_EXT: return CDL_ORDER_ABGR;
    case GL_RGB: return CDL_ORDER_RGB;
    case GL_BGR: return CDL_ORDER_BGR;
    case GL_RG: return CDL_ORDER_RG;
    case GL_RED: return CDL_ORDER_RED;
    case GL_GREEN: return CDL_ORDER_GREEN;
    case GL_BLUE: return CDL_ORDER_BLUE;
    case GL_ALPHA: return CDL_ORDER_ALPHA;
    case GL_LUMINANCE: return CDL_ORDER_LUMINANCE;
    case GL_LUMINANCE_ALPHA: return CDL_ORDER_LUMINANCE_ALPHA;
    case GL_DEPTH_COMPONENT: return CDL_ORDER_DEPTH;
    case GL_COLOR_INDEX:
    case GL_STENCIL_INDEX: return CDL_ORDER_STENCIL;
    case GL_DEPTH_STENCIL: return CDL_ORDER_DEPTH_STENCIL;
    default: return UNKNOWN;
    }
}

static int type_of(GLenum type)
{
    switch (type) {
    case GL_BITMAP:
    case GL_UNSIGNED_BYTE: return CDL_PIXEL_U8;
    case GL_BYTE: return CDL_PIXEL_S8;
    case GL_UNSIGNED_SHORT: return CDL_PIXEL_U16;
    case GL_SHORT: return CDL_PIXEL_S16;
    case GL_UNSIGNED_INT: return CDL_PIXEL_U32;
    case GL_INT: return CDL_PIXEL_S32;
    case GL_FLOAT: return CDL_PIXEL_F32;
    case GL_UNSIGNED_BYTE_3_3_2: return CDL_PIXEL_3_3_2;
    case GL_UNSIGNED_BYTE_2_3_3_REV: return CDL_PIXEL_2_3_3_REV;
    case GL_UNSIGNED_SHORT_5_6_5: return CDL_PIXEL_5_6_5;
    case GL_UNSIGNED_SHORT_5_6_5_REV: return CDL_PIXEL_5_6_5_REV;
    case GL_UNSIGNED_SHORT_4_4_4_4: return CDL_PIXEL_4_4_4_4;
    case GL_UNSIGNED_SHORT_4_4_4_4_REV: return CDL_PIXEL_4_4_4_4_REV;
    case GL_UNSIGNED_SHORT_5_5_5_1: return CDL_PIXEL_5_5_5_1;
    case GL_UNSIGNED_SHORT_1_5_5_5_REV: return CDL_PIXEL_1_5_5_5_REV;
    case GL_UNSIGNED_INT_8_8_8_8: return CDL_PIXEL_8_8_8_8;
    case GL_UNSIGNED_INT_8_8_8_8_REV: return CDL_PIXEL_8_8_8_8_REV;
    case GL_UNSIGNED_INT_10_10_10_2: return CDL_PIXEL_10_10_10_2;
    case GL_UNSIGNED_INT_2_10_10_10_REV: return CDL_PIXEL_2_10_10_10_REV;
    case GL_UNSIGNED_INT_24_8: return CDL_PIXEL_24_8;
    case GL_FLOAT_32_UNSIGNED_INT_24_8_REV: return CDL_PIXEL_F32_24_8_REV;
    default: return UNKNOWN;
    }
}

static cdl_format core_format(const gl_client_image *image)
{
    return (cdl_format){order_of(image->format), type_of(image->type)};
}

unsigned gl_aspects_of(GLenum format)
{
    switch (format) {
    case GL_DEPTH_COMPONENT: return 1 << GL_ASPECT_DEPTH;
    case GL_STENCIL_INDEX: return 1 << GL_ASPECT_STENCIL;
    case GL_DEPTH_STENCIL: return 1 << GL_ASPECT_DEPTH | 1 << GL_ASPECT_STENCIL;
    default: return 1 << GL_ASPECT_COLOR;
    }
}

cdl_format gl_native_format(gl_aspect aspect)
{
    static const cdl_format formats[GL_ASPECT_COUNT] = {
        {CDL_ORDER_RGBA, CDL_PIXEL_U8},
        {CDL_ORDER_DEPTH, CDL_PIXEL_F32},
        {CDL_ORDER_STENCIL, CDL_PIXEL_U8},
    };
    return formats[aspect];
}

static bool es_has(GLenum format, GLenum type)
{
    bool known_format = (format >= GL_ALPHA && format <= GL_LUMINANCE_ALPHA) || format == GL_BGRA;
    return known_format &&
           (type == GL_UNSIGNED_BYTE || type == GL_UNSIGNED_SHORT_5_6_5 ||
            type == GL_UNSIGNED_SHORT_4_4_4_4 || type == GL_UNSIGNED_SHORT_4_4_4_4_REV ||
            type == GL_UNSIGNED_SHORT_5_5_5_1 || type == GL_UNSIGNED_SHORT_1_5_5_5_REV);
}

static GLenum format_error(const gl_context *ctx, GLenum format, GLenum type)
{
    int order = order_of(format);
    int element = type_of(type);
    if (order == UNKNOWN || element == UNKNOWN) return GL_INVALID_ENUM;
    if (gl_is_es(ctx) && !es_has(format, type)) return GL_INVALID_ENUM;
    if (type == GL_BITMAP && order != CDL_ORDER_STENCIL) return GL_INVALID_ENUM;
    if (order == CDL_ORDER_DEPTH_STENCIL && element < CDL_PIXEL_24_8) return GL_INVALID_ENUM;
    if (order == CDL_ORDER_BGR && element > CDL_PIXEL_F32) return GL_INVALID_OPERATION;
    return cdl_format_row_size((cdl_format){order, element}, 1) ? GL_NO_ERROR
                                                                : GL_INVALID_OPERATION;
}

bool gl_check_format(gl_context *ctx, GLenum format, GLenum type)
{
    GLenum error = format_error(ctx, format, type);
    return !error || gl_error(ctx, error, "no pixels have format 0x%x and type 0x%x", format, type);
}

bool gl_check_size(gl_context *ctx, GLsizei width, GLsizei height)
{
    return (width >= 0 && height >= 0) ||
           gl_error(ctx, GL_INVALID_VALUE, "the size %dx%d is negative", width, height);
}

/* The bytes in a component or a packed word. */
static size_t element_size(const gl_client_image *image)
{
    cdl_format format = core_format(image);
    if (format.type <= CDL_PIXEL_F32) format.order = CDL_ORDER_RED;
    size_t size = cdl_format_row_size(format, 1);
    return size < 4 ? size : 4;
}

static int64_t bits_per_pixel(const gl_client_image *image)
{
    return image->type == GL_BITMAP ? 1 : 8 * (int64_t)cdl_format_row_size(core_format(image), 1);
}

static bool locate(gl_context *ctx, gl_client_image *image, bool pack, int dimensions,
                   void *pointer, size_t *size)
{
    *size = 0;
    if (format_error(ctx, image->format, image->type)) return true;
    if (image->width <= 0 || image->height <= 0 || image->layers <= 0) return true;

    const gl_pixel_store *store = pack ? &ctx->pixel.pack : &ctx->pixel.unpack;
    int64_t bits = bits_per_pixel(image);
    int64_t row = ((store->row_length ? store->row_length : image->width) * bits + 7) / 8;
    int64_t rows = dimensions == 3 && store->image_height ? store->image_height : image->height;
    int64_t skipped_layers = dimensions == 3 ? store->skip_images : 0;
    double most_rows = (double)rows * (double)(skipped_layers + image->layers) + store->skip_rows;
    if ((most_rows + image->height) * (double)(row + store->alignment) > largest_extent)
        return gl_error(ctx, GL_INVALID_VALUE, "the image is larger than memory can be");

    image->row_pitch = (row + store->alignment - 1) & -store->alignment;
    image->layer_pitch = image->row_pitch * rows;
    image->swap_bytes = store->swap_bytes && element_size(image) > 1;
    image->lsb_first = store->lsb_first;
    image->first_bit = store->skip_pixels * bits % 8;
    size_t start = skipped_layers * image->layer_pitch + store->skip_rows * image->row_pitch +
                   store->skip_pixels * bits / 8;
    size_t span = (image->layers - 1) * image->layer_pitch +
                  (image->height - 1) * image->row_pitch +
                  (image->first_bit + image->width * bits + 7) / 8;

    if ((pack ? ctx->buffers.pack : ctx->buffers.unpack) &&
        (uintptr_t)pointer % element_size(image))
        return gl_error(ctx, GL_INVALID_OPERATION, "the offset is no multiple of the type's size");
    if (!gl_pixel_buffer_address(ctx, pack, &pointer, start + span)) return false;
    if (pointer) {
        image->data = (uint8_t *)pointer + start;
        *size = span;
    }
    return true;
}

bool gl_locate_source(gl_context *ctx, gl_client_image *image, int dimensions, const void *pointer,
                      gl_bytes *bytes)
{
    bool found = locate(ctx, image, false, dimensions, (void *)pointer, &bytes->size);
    bytes->data = image->data;
    return found;
}

bool gl_locate_destination(gl_context *ctx, gl_client_image *image, int dimensions, void *pointer)
{
    size_t size;
    return locate(ctx, image, true, dimensions, pointer, &size);
}

bool gl_locate_bytes(gl_context *ctx, const void *pointer, size_t size, gl_bytes *bytes)
{
    void *address = (void *)pointer;
    if (!gl_pixel_buffer_address(ctx, false, &address, size)) return false;
    *bytes = address && size ? (gl_bytes){address, size} : (gl_bytes){0};
    return true;
}

void gl_crop_image(gl_client_image *image, cdl_rect part)
{
    int64_t bit = image->first_bit + part.x * bits_per_pixel(image);
    image->data += part.y * image->row_pitch + bit / 8;
    image->first_bit = bit % 8;
    image->width = part.width;
    image->height = part.height;
}

cdl_pixels gl_image_pixels(const gl_client_image *image)
{
    return (cdl_pixels){image->data,      image->width,       image->height,     image->layers,
                        image->row_pitch, image->layer_pitch, core_format(image)};
}

cdl_pixels gl_image_row(const gl_client_image *image, int y, int layer)
{
    return (cdl_pixels){.data = image->data + layer * image->layer_pitch + y * image->row_pitch,
                        .width = image->width,
                        .height = 1,
                        .format = core_format(image)};
}

void gl_swap_row(const gl_client_image *image, uint8_t *row)
{
    size_t size = cdl_format_row_size(core_format(image), image->width);
    size_t last = element_size(image) - 1;
    for (uint8_t *element = row; element < row + size; element += last + 1)
        for (size_t i = 0; 2 * i < last; i++) {
            uint8_t byte = element[i];
            element[i] = element[last - i];
            element[last - i] = byte;
        }
}

void gl_unpack_bits(const gl_client_image *image, const uint8_t *row, uint8_t *bytes)
{
    typedef uint8_t eight_bytes __attribute__((vector_size(8)));
    const eight_bytes masks = image->lsb_first ? (eight_bytes){1, 2, 4, 8, 16, 32, 64, 128}
                                               : (eight_bytes){128, 64, 32, 16, 8, 4, 2, 1};
    int skipped = image->first_bit;
    for (int left = image->width; left > 0; skipped = 0) {
        eight_bytes set = (eight_bytes)((masks & *row++) != 0);
        int count = 8 - skipped < left ? 8 - skipped : left;
        if (count == 8)
            memcpy(bytes, &set, 8);
        else
            memcpy(bytes, (uint8_t *)&set + skipped, count);
        bytes += count;
        left -= count;
    }
}

void gl_pack_bits(const gl_client_image *image, uint8_t *row, const uint8_t *bytes)
{
    for (int x = 0; x < image->width; x++) {
        int bit = image->first_bit + x;
        int shift = image->lsb_first ? bit % 8 : 7 - bit % 8;
        row[bit / 8] = (row[bit / 8] & ~(1 << shift)) | (bytes[x] & 1) << shift;
    }
}
