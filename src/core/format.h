/* Where each component of a pixel format lies. */
#ifndef CANDELA_CORE_FORMAT_H
#define CANDELA_CORE_FORMAT_H

#include <candela/candela.h>

/* What a component means. The colours double as indices into an RGBA pixel. */
typedef enum {
    CHANNEL_RED,
    CHANNEL_GREEN,
    CHANNEL_BLUE,
    CHANNEL_ALPHA,
    CHANNEL_LUMINANCE,
    CHANNEL_INTENSITY,
    CHANNEL_UNUSED,
    CHANNEL_DEPTH,
    CHANNEL_STENCIL,
} pixel_channel;

enum { BLOCK_SIDE = 4 }; /* of a compressed block, in pixels */

typedef struct {
    cdl_pixel_type type;
    uint8_t size;        /* bytes in a pixel or a compressed block */
    uint8_t count;       /* components */
    uint8_t channels[4]; /* pixel_channel, in memory order if `bytes` */
    bool bytes;          /* every component is an unsigned byte */
    bool packed;         /* the components are fields of one word... */
    uint8_t bits[4], shifts[4];
    bool compressed;
} pixel_layout;

/* False if the order and type do not go together. */
bool cdl_format_layout(cdl_format format, pixel_layout *layout);

/* Which component has the channel, or -1. */
int cdl_layout_find(const pixel_layout *layout, pixel_channel channel);

static inline bool cdl_format_equal(cdl_format a, cdl_format b)
{
    return a.order == b.order && a.type == b.type;
}

#endif
