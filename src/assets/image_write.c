/* PNG around ISA-L's deflate. libpng and zlib take longer to write a picture than Candela to draw
 * it. */
#include "assets/image.h"

#include <endian.h>
#include <isa-l/crc.h>
#include <isa-l/igzip_lib.h>
#include <stdlib.h>
#include <string.h>

enum { FILTER_UP = 2, COLOR_TYPE_RGB = 2, COLOR_TYPE_RGBA = 6 };
/* A chunk is its length, its type, its data and a checksum. */
enum { CHUNK_PREFIX = 8, CHUNK_OVERHEAD = 12, HEADER_SIZE = 13 };

static const uint8_t signature[8] = {0x89, 'P', 'N', 'G', '\r', '\n', 0x1a, '\n'};

static bool is_opaque(const asset_image *image)
{
    uint8_t alpha = 255;
    for (size_t i = 0; i < (size_t)image->width * image->height; i++) alpha &= image->pixels[i][3];
    return alpha == 255;
}

/* Each row less the one above it. Writes one byte past the end, with three channels. */
static void filter_rows(const asset_image *image, int channels, uint8_t *out)
{
    typedef uint8_t pixel __attribute__((vector_size(4), aligned(1), may_alias));
    const pixel *row = (const pixel *)image->pixels;
    for (int y = 0; y < image->height; y++, row += image->width) {
        *out++ = FILTER_UP;
        const int width = image->width;
        for (int x = 0; x < width; x++, out += channels) {
            pixel difference = row[x];
            if (y > 0) difference -= row[x - width];
            *(pixel *)out = difference;
        }
    }
}

static void put_number(uint8_t *to, uint32_t value)
{
    value = htobe32(value);
    memcpy(to, &value, sizeof value);
}

/* Completes a chunk whose data is in place, and returns where the next one starts. */
static uint8_t *close_chunk(uint8_t *chunk, const char type[4], size_t size)
{
    put_number(chunk, size);
    memcpy(chunk + 4, type, 4);
    put_number(chunk + CHUNK_PREFIX + size, crc32_gzip_refl(0, chunk + 4, size + 4));
    return chunk + CHUNK_OVERHEAD + size;
}

static uint8_t *put_header(uint8_t *file, const asset_image *image, int channels)
{
    uint8_t header[HEADER_SIZE] = {[8] = 8, [9] = channels == 3 ? COLOR_TYPE_RGB : COLOR_TYPE_RGBA};
    put_number(header, image->width);
    put_number(header + 4, image->height);
    uint8_t *chunk = mempcpy(file, signature, sizeof signature);
    memcpy(chunk + CHUNK_PREFIX, header, sizeof header);
    return close_chunk(chunk, "IHDR", sizeof header);
}

/* Returns the size of the zlib stream, or 0 if memory runs out. */
static size_t compress(uint8_t *from, size_t size, uint8_t *to, size_t room)
{
    struct compressor {
        struct isal_zstream stream;
        uint8_t workspace[ISAL_DEF_LVL1_DEFAULT];
    } *compressor = malloc(sizeof *compressor);
    if (!compressor) return 0;
    struct isal_zstream *stream = &compressor->stream;
    isal_deflate_stateless_init(stream);
    stream->level = 1;
    stream->level_buf = compressor->workspace;
    stream->level_buf_size = sizeof compressor->workspace;
    stream->gzip_flag = IGZIP_ZLIB;
    stream->end_of_stream = 1;
    stream->next_in = from;
    stream->avail_in = size;
    stream->next_out = to;
    stream->avail_out = room;
    size_t written = isal_deflate_stateless(stream) == COMP_OK ? stream->total_out : 0;
    free(compressor);
    return written;
}

bool asset_image_save_png(const char *path, const asset_image *image, asset_report *report)
{
    int channels = is_opaque(image) ? 3 : 4;
    size_t filtered_size = ((size_t)image->width * channels + 1) * image->height;
    /* At worst the rows are stored as they are, in blocks with small headers. */
    size_t room = filtered_size + filtered_size / 1024 + 1024, size = 0;
    uint8_t *filtered = malloc(filtered_size + 1), *chunk = NULL;
    uint8_t *file = malloc(sizeof signature + HEADER_SIZE + room + 3 * CHUNK_OVERHEAD);
    if (filtered && file) {
        filter_rows(image, channels, filtered);
        chunk = put_header(file, image, channels);
        size = compress(filtered, filtered_size, chunk + CHUNK_PREFIX, room);
    }
    bool saved = size || ASSET_OUT_OF_MEMORY(report);
    if (saved) {
        uint8_t *end = close_chunk(close_chunk(chunk, "IDAT", size), "IEND", 0);
        saved = asset_write_file(path, (asset_bytes){file, end - file}, report);
    }
    free(file);
    free(filtered);
    return saved;
}
