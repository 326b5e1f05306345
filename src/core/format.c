/* The table of pixel formats. */
#include "core/format.h"

#include <string.h>

_Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "words are taken apart low byte first");

typedef struct {
    uint8_t count;
    uint8_t channels[4];
} order_row;

static const order_row orders[] = {
    [CDL_ORDER_RGBA] = {4, {CHANNEL_RED, CHANNEL_GREEN, CHANNEL_BLUE, CHANNEL_ALPHA}},
    [CDL_ORDER_BGRA] = {4, {CHANNEL_BLUE, CHANNEL_GREEN, CHANNEL_RED, CHANNEL_ALPHA}},
    [CDL_ORDER_ARGB] = {4, {CHANNEL_ALPHA, CHANNEL_RED, CHANNEL_GREEN, CHANNEL_BLUE}},
    [CDL_ORDER_ABGR] = {4, {CHANNEL_ALPHA, CHANNEL_BLUE, CHANNEL_GREEN, CHANNEL_RED}},
    [CDL_ORDER_RGBX] = {4, {CHANNEL_RED, CHANNEL_GREEN, CHANNEL_BLUE, CHANNEL_UNUSED}},
    [CDL_ORDER_BGRX] = {4, {CHANNEL_BLUE, CHANNEL_GREEN, CHANNEL_RED, CHANNEL_UNUSED}},
    [CDL_ORDER_RGB] = {3, {CHANNEL_RED, CHANNEL_GREEN, CHANNEL_BLUE}},
    [CDL_ORDER_BGR] = {3, {CHANNEL_BLUE, CHANNEL_GREEN, CHANNEL_RED}},
    [CDL_ORDER_RG] = {2, {CHANNEL_RED, CHANNEL_GREEN}},
    [CDL_ORDER_RED] = {1, {CHANNEL_RED}},
    [CDL_ORDER_GREEN] = {1, {CHANNEL_GREEN}},
    [CDL_ORDER_BLUE] = {1, {CHANNEL_BLUE}},
    [CDL_ORDER_ALPHA] = {1, {CHANNEL_ALPHA}},
    [CDL_ORDER_LUMINANCE] = {1, {CHANNEL_LUMINANCE}},
    [CDL_ORDER_LUMINANCE_ALPHA] = {2, {CHANNEL_LUMINANCE, CHANNEL_ALPHA}},
    [CDL_ORDER_INTENSITY] = {1, {CHANNEL_INTENSITY}},
    [CDL_ORDER_DEPTH] = {1, {CHANNEL_DEPTH}},
    [CDL_ORDER_STENCIL] = {1, {CHANNEL_STENCIL}},
    [CDL_ORDER_DEPTH_STENCIL] = {2, {CHANNEL_DEPTH, CHANNEL_STENCIL}},
};

typedef struct {
    uint8_t size;   /* bytes in a component, a word or a block */
    uint8_t fields; /* 0 unless packed */
    uint8_t bits[4], shifts[4];
} type_row;

static const type_row types[] = {
    [CDL_PIXEL_U8] = {.size = 1},
    [CDL_PIXEL_S8] = {.size = 1},
    [CDL_PIXEL_U16] = {.size = 2},
    [CDL_PIXEL_S16] = {.size = 2},
    [CDL_PIXEL_U32] = {.size = 4},
    [CDL_PIXEL_S32] = {.size = 4},
    [CDL_PIXEL_F32] = {.size = 4},
    [CDL_PIXEL_3_3_2] = {1, 3, {3, 3, 2}, {5, 2, 0}},
    [CDL_PIXEL_2_3_3_REV] = {1, 3, {3, 3, 2}, {0, 3, 6}},
    [CDL_PIXEL_5_6_5] = {2, 3, {5, 6, 5}, {11, 5, 0}},
    [CDL_PIXEL_5_6_5_REV] = {2, 3, {5, 6, 5}, {0, 5, 11}},
    [CDL_PIXEL_4_4_4_4] = {2, 4, {4, 4, 4, 4}, {12, 8, 4, 0}},
    [CDL_PIXEL_4_4_4_4_REV] = {2, 4, {4, 4, 4, 4}, {0, 4, 8, 12}},
    [CDL_PIXEL_5_5_5_1] = {2, 4, {5, 5, 5, 1}, {11, 6, 1, 0}},
    [CDL_PIXEL_1_5_5_5_REV] = {2, 4, {5, 5, 5, 1}, {0, 5, 10, 15}},
    [CDL_PIXEL_8_8_8_8] = {4, 4, {8, 8, 8, 8}, {24, 16, 8, 0}},
    [CDL_PIXEL_8_8_8_8_REV] = {4, 4, {8, 8, 8, 8}, {0, 8, 16, 24}},
    [CDL_PIXEL_10_10_10_2] = {4, 4, {10, 10, 10, 2}, {22, 12, 2, 0}},
    [CDL_PIXEL_2_10_10_10_REV] = {4, 4, {10, 10, 10, 2}, {0, 10, 20, 30}},
    [CDL_PIXEL_24_8] = {4, 2, {24, 8}, {8, 0}},
    [CDL_PIXEL_F32_24_8_REV] = {8, 2, {32, 8}, {0, 32}},
    [CDL_PIXEL_DXT1] = {.size = 8},
    [CDL_PIXEL_DXT3] = {.size = 16},
    [CDL_PIXEL_DXT5] = {.size = 16},
    [CDL_PIXEL_ETC1] = {.size = 8},
};

static bool go_together(cdl_format format)
{
    if ((unsigned)format.order > CDL_ORDER_DEPTH_STENCIL) return false;
    if ((unsigned)format.type > CDL_PIXEL_ETC1) return false;
    if (format.type >= CDL_PIXEL_DXT1)
        return format.order == CDL_ORDER_RGBA || format.order == CDL_ORDER_RGB;
    int fields = types[format.type].fields;
    if ((format.order == CDL_ORDER_DEPTH_STENCIL) != (fields == 2)) return false;
    return fields == 0 || fields == orders[format.order].count;
}

bool cdl_format_layout(cdl_format format, pixel_layout *layout)
{
    if (!go_together(format)) return false;
    const order_row *order = &orders[format.order];
    const type_row *type = &types[format.type];
    *layout = (pixel_layout){.type = format.type, .size = type->size, .count = order->count};
    memcpy(layout->channels, order->channels, sizeof layout->channels);

    if (format.type >= CDL_PIXEL_DXT1) {
        layout->compressed = true;
    } else if (type->fields == 0) {
        layout->size *= order->count;
        layout->bytes = format.type == CDL_PIXEL_U8;
    } else if (type->bits[0] == 8) {
        layout->type = CDL_PIXEL_U8;
        layout->bytes = true;
        for (int i = 0; i < 4; i++) layout->channels[type->shifts[i] / 8] = order->channels[i];
    } else {
        layout->packed = true;
        memcpy(layout->bits, type->bits, sizeof layout->bits);
        memcpy(layout->shifts, type->shifts, sizeof layout->shifts);
    }
    return true;
}

int cdl_layout_find(const pixel_layout *layout, pixel_channel channel)
{
    for (int i = 0; i < layout->count; i++)
        if (layout->channels[i] == channel) return i;
    return -1;
}

size_t cdl_format_row_size(cdl_format format, int width)
{
    pixel_layout layout;
    if (width < 0 || !cdl_format_layout(format, &layout)) return 0;
    size_t units =
        layout.compressed ? ((size_t)width + BLOCK_SIDE - 1) / BLOCK_SIDE : (size_t)width;
    return units * layout.size;
}
