/* The steps of a conversion: components are decoded, rearranged and encoded, a run at a time. */
#ifndef CANDELA_CORE_CONVERT_H
#define CANDELA_CORE_CONVERT_H

#include "core/format.h"

enum { SWIZZLE_ZERO = 4, SWIZZLE_ONE };

/* Rearranges the components of pixels. */
typedef struct {
    int to_count, from_count;
    uint8_t sources[4]; /* for each component written: one that is read, or a SWIZZLE_ constant */
    bool identity;
    uint8_t indices[16], ones[16]; /* the same, as a shuffle of four pixels' bytes */
} pixel_swizzle;

/* Decoded pixels have the layout's components, but always four if it is packed. */
static inline int decoded_count(const pixel_layout *layout)
{
    return layout->packed ? 4 : layout->count;
}

void cdl_swizzle_init(pixel_swizzle *swizzle, const pixel_layout *to, const pixel_layout *from);
void cdl_swizzle_bytes(const pixel_swizzle *swizzle, uint8_t *to, const uint8_t *from,
                       size_t pixels);
void cdl_swizzle_floats(const pixel_swizzle *swizzle, float *to, const float *from, size_t pixels);

/* Floats serve every uncompressed layout. Bytes serve the common ones, with equal results. */
bool cdl_decodes_to_bytes(const pixel_layout *layout);
void cdl_decode_bytes(const pixel_layout *layout, uint8_t *to, const uint8_t *from, size_t pixels);
void cdl_encode_bytes(const pixel_layout *layout, uint8_t *to, const uint8_t *from, size_t pixels);
void cdl_decode_floats(const pixel_layout *layout, float *to, const uint8_t *from, size_t pixels);
void cdl_encode_floats(const pixel_layout *layout, uint8_t *to, const float *from, size_t pixels);

/* Encoding leaves the other half of a combined pixel as it is. */
void cdl_decode_depth(const pixel_layout *layout, float *to, const uint8_t *from, size_t pixels);
void cdl_encode_depth(const pixel_layout *layout, uint8_t *to, const float *from, size_t pixels);
void cdl_convert_stencil(const pixel_layout *to_layout, uint8_t *to,
                         const pixel_layout *from_layout, const uint8_t *from, size_t pixels);

/* A row of compressed blocks, to and from four rows of RGBA bytes. */
void cdl_decode_blocks(cdl_format format, uint8_t *to, ptrdiff_t pitch, const uint8_t *from,
                       size_t blocks);
void cdl_encode_blocks(cdl_format format, uint8_t *to, const uint8_t *from, ptrdiff_t pitch,
                       size_t blocks);

#endif
