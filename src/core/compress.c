/* The block formats: S3TC both ways, and ETC1 decoding. */
#include "core/convert.h"
#include "core/convert_vectors.h"

#include <limits.h>

#define STB_DXT_STATIC
#define STB_DXT_IMPLEMENTATION
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wunused-function"
#include <stb/stb_dxt.h>
#pragma GCC diagnostic pop

enum { BLOCK_TEXELS = BLOCK_SIDE * BLOCK_SIDE, ROW_BYTES = BLOCK_SIDE * 4, HALF_BLOCK = 8 };

static const uint32_t opaque = 0xff000000;

typedef union {
    u32x4 rows[BLOCK_SIDE];
    uint32_t texels[BLOCK_TEXELS];
    uint8_t bytes[BLOCK_TEXELS][4];
} texel_block;

static uint64_t load_half(const uint8_t *from)
{
    uint64_t half;
    memcpy(&half, from, sizeof half);
    return half;
}

static uint32_t widen5(uint32_t value) { return value << 3 | value >> 2; }

/* ---- S3TC ------------------------------------------------------------------------------------ */

/* Red, green and blue, 21 bits apart so that one multiplication serves them all. */
static uint64_t spread565(uint32_t color)
{
    uint32_t green = color >> 5 & 63;
    return widen5(color >> 11) | (uint64_t)(green << 2 | green >> 4) << 21 |
           (uint64_t)widen5(color & 31) << 42;
}

static uint32_t gather_color(uint64_t spread)
{
    return (uint32_t)((spread & 0xff) | (spread >> 13 & 0xff00) | (spread >> 26 & 0xff0000));
}

static uint32_t third_of(uint64_t spread) { return gather_color(spread * 683 >> 11); }

/* Only DXT1 has the mode with three colours and transparent black. */
ALWAYS_INLINE void make_palette(uint32_t palette[4], uint32_t ends, bool dxt1)
{
    uint64_t first = spread565(ends & 0xffff);
    uint64_t second = spread565(ends >> 16);
    uint32_t alpha = dxt1 ? opaque : 0;
    palette[0] = gather_color(first) | alpha;
    palette[1] = gather_color(second) | alpha;
    if (!dxt1 || (ends & 0xffff) > ends >> 16) {
        palette[2] = third_of(2 * first + second) | alpha;
        palette[3] = third_of(first + 2 * second) | alpha;
    } else {
        palette[2] = gather_color((first + second) >> 1) | alpha;
        palette[3] = 0;
    }
}

ALWAYS_INLINE void decode_colors(texel_block *block, uint64_t half, bool dxt1)
{
    const u32x4 zero = {0};
    const u32x4 low_bits = {1, 4, 16, 64};
    uint32_t palette[4];
    make_palette(palette, (uint32_t)half, dxt1);
    u32x4 indices = zero + (uint32_t)(half >> 32);
#pragma GCC unroll 4
    for (int y = 0; y < BLOCK_SIDE; y++, indices >>= 8) {
        i4 even = (indices & low_bits) == 0;
        block->rows[y] = select_lanes((indices & low_bits * 2) == 0,
                                      select_lanes(even, zero + palette[0], zero + palette[1]),
                                      select_lanes(even, zero + palette[2], zero + palette[3]));
    }
}

ALWAYS_INLINE void decode_explicit_alpha(texel_block *block, uint64_t half)
{
#pragma GCC unroll 4
    for (int y = 0; y < BLOCK_SIDE; y++, half >>= 16) {
        uint32_t row = (uint32_t)half;
        u32x4 alpha = (u32x4){row << 28, row << 24, row << 20, row << 16} & 0xf0000000;
        block->rows[y] |= alpha | alpha >> 4;
    }
}

ALWAYS_INLINE void decode_interpolated_alpha(texel_block *block, uint64_t half)
{
    uint16_t first = half & 0xff;
    uint16_t second = half >> 8 & 0xff;
    u16x8 levels;
    if (first > second)
        levels =
            ((u16x8){7, 0, 6, 5, 4, 3, 2, 1} * first + (u16x8){0, 7, 1, 2, 3, 4, 5, 6} * second) /
            7;
    else
        levels = ((u16x8){5, 0, 4, 3, 2, 1} * first + (u16x8){0, 5, 1, 2, 3, 4} * second) / 5 +
                 (u16x8){0, 0, 0, 0, 0, 0, 0, UINT8_MAX};
    half >>= 16;
#pragma GCC unroll 4
    for (int y = 0; y < BLOCK_SIDE; y++, half >>= 12)
        block->rows[y] |= (u32x4){levels[half & 7], levels[half >> 3 & 7], levels[half >> 6 & 7],
                                  levels[half >> 9 & 7]}
                          << 24;
}

static int nearest_of_three(const uint32_t palette[4], const uint8_t color[4])
{
    int nearest = 0;
    int least = INT_MAX;
    for (int i = 0; i < 3; i++) {
        int distance = 0;
        for (int channel = 0; channel < 3; channel++) {
            int difference = (int)(palette[i] >> 8 * channel & 0xff) - color[channel];
            distance += difference * difference;
        }
        if (distance < least) {
            least = distance;
            nearest = i;
        }
    }
    return nearest;
}

/* `holes` has a bit for each texel that DXT1 is to make transparent. */
static void encode_colors(uint8_t *to, texel_block block, uint32_t holes)
{
    /* The holes take a visible texel's colour, so as not to pull at the end points. */
    uint32_t filler = block.texels[__builtin_ctz(~holes) % BLOCK_TEXELS];
    for (int i = 0; i < BLOCK_TEXELS; i++)
        block.texels[i] = (holes >> i & 1 ? filler : block.texels[i]) | opaque;
    stb_compress_dxt_block(to, (const uint8_t *)&block, 0, STB_DXT_NORMAL);
    if (!holes) return;

    /* Swapping the end points selects the mode with transparency, which stb_dxt never does. */
    uint32_t ends = (uint32_t)load_half(to);
    ends = ends << 16 | ends >> 16;
    uint32_t palette[4];
    make_palette(palette, ends, true);
    uint64_t half = ends;
    for (int i = 0; i < BLOCK_TEXELS; i++) {
        uint64_t index = holes >> i & 1 ? 3 : nearest_of_three(palette, block.bytes[i]);
        half |= index << (32 + 2 * i);
    }
    memcpy(to, &half, sizeof half);
}

static void encode_block(cdl_pixel_type type, uint8_t *to, const texel_block *block)
{
    uint8_t alphas[BLOCK_TEXELS];
    for (int i = 0; i < BLOCK_TEXELS; i++) alphas[i] = block->bytes[i][3];
    if (type == CDL_PIXEL_DXT1) {
        uint32_t holes = 0;
        for (int i = 0; i < BLOCK_TEXELS; i++) holes |= (uint32_t)(alphas[i] < 128) << i;
        encode_colors(to, *block, holes);
        return;
    }
    if (type == CDL_PIXEL_DXT5)
        stb_compress_bc4_block(to, alphas);
    else
        for (size_t i = 0; i < HALF_BLOCK; i++)
            to[i] = (uint8_t)((alphas[2 * i] + 8) / 17 | (alphas[2 * i + 1] + 8) / 17 << 4);
    encode_colors(to + HALF_BLOCK, *block, 0);
}

/* ---- ETC1 ------------------------------------------------------------------------------------ */

static uint32_t etc_base(uint64_t bits, int channel, int part)
{
    uint32_t byte = bits >> (56 - 8 * channel) & 0xff;
    bool differential = bits >> 33 & 1;
    if (!differential) return (part ? byte & 15 : byte >> 4) * 17;
    int delta = (int)(byte & 3) - (int)(byte & 4);
    return widen5(((byte >> 3) + (part ? delta : 0)) & 31);
}

static void decode_etc1(texel_block *block, uint64_t half)
{
    static const int steps[8][2] = {{2, 8},   {5, 17},  {9, 29},   {13, 42},
                                    {18, 60}, {24, 80}, {33, 106}, {47, 183}};
    uint64_t bits = __builtin_bswap64(half);
    uint8_t palettes[2][4][4];
    for (int part = 0; part < 2; part++)
        for (int index = 0; index < 4; index++) {
            int step = steps[bits >> (part ? 34 : 37) & 7][index & 1];
            for (int channel = 0; channel < 3; channel++) {
                int value = (int)etc_base(bits, channel, part) + (index & 2 ? -step : step);

                palettes[part][index][channel] = (uint8_t)clamp_int(value, 0, UINT8_MAX);
            }
            palettes[part][index][3] = UINT8_MAX;
        }
    bool stacked = bits >> 32 & 1;
    for (int i = 0; i < BLOCK_TEXELS; i++) {
        int x = i / BLOCK_SIDE;
        int y = i % BLOCK_SIDE;
        size_t index = (bits >> i & 1) | (bits >> (15 + i) & 2);
        memcpy(block->bytes[y * BLOCK_SIDE + x], palettes[(stacked ? y : x) / 2][index], 4);
    }
}

/* ---- Rows of blocks -------------------------------------------------------------------------- */

/* The bits that every texel gets, because the format keeps no alpha. */
static uint32_t forced_alpha(cdl_format format)
{
    return format.order == CDL_ORDER_RGB ? opaque : 0;
}

ALWAYS_INLINE void decode_row(cdl_pixel_type type, uint32_t alpha, uint8_t *to, ptrdiff_t pitch,
                              const uint8_t *from, size_t blocks)
{
    for (size_t i = 0; i < blocks; i++, to += ROW_BYTES, from += HALF_BLOCK) {
        texel_block block;
        uint64_t first = load_half(from);
        if (type == CDL_PIXEL_ETC1) {
            decode_etc1(&block, first);
        } else if (type == CDL_PIXEL_DXT1) {
            decode_colors(&block, first, true);
        } else {
            from += HALF_BLOCK;
            decode_colors(&block, load_half(from), false);
            if (type == CDL_PIXEL_DXT3)
                decode_explicit_alpha(&block, first);
            else
                decode_interpolated_alpha(&block, first);
        }
#pragma GCC unroll 4
        for (int y = 0; y < BLOCK_SIDE; y++)
            store_bytes(to + y * pitch, block.rows[y] | alpha, ROW_BYTES);
    }
}

void cdl_decode_blocks(cdl_format format, uint8_t *to, ptrdiff_t pitch, const uint8_t *from,
                       size_t blocks)
{
    uint32_t alpha = forced_alpha(format);
    switch (format.type) {
    case CDL_PIXEL_DXT1: decode_row(CDL_PIXEL_DXT1, alpha, to, pitch, from, blocks); break;
    case CDL_PIXEL_DXT3: decode_row(CDL_PIXEL_DXT3, alpha, to, pitch, from, blocks); break;
    case CDL_PIXEL_DXT5: decode_row(CDL_PIXEL_DXT5, alpha, to, pitch, from, blocks); break;
    default: decode_row(CDL_PIXEL_ETC1, alpha, to, pitch, from, blocks); break;
    }
}

void cdl_encode_blocks(cdl_format format, uint8_t *to, const uint8_t *from, ptrdiff_t pitch,
                       size_t blocks)
{
    size_t block_size = cdl_format_row_size(format, BLOCK_SIDE);
    for (size_t i = 0; i < blocks; i++, to += block_size, from += ROW_BYTES) {
        texel_block block;
        for (int y = 0; y < BLOCK_SIDE; y++)
            block.rows[y] = load_bytes(from + y * pitch, ROW_BYTES) | forced_alpha(format);
        encode_block(format.type, to, &block);
    }
}
