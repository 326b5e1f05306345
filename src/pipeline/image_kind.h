/* What each kind of colour image keeps of a pixel. */
#ifndef CANDELA_PIPELINE_IMAGE_KIND_H
#define CANDELA_PIPELINE_IMAGE_KIND_H

#include <candela/candela.h>

/* A pixel's RGBA bytes become (pixel & kept) | (red in every byte & from_red) | ones. */
typedef struct {
    uint32_t kept, from_red, ones;
} cdl_reduction;

static inline cdl_reduction kind_reduction(cdl_image_kind kind)
{
    const uint32_t alpha = 0xff000000, rgb = ~alpha;
    switch (kind) {
    case CDL_IMAGE_RGB: return (cdl_reduction){rgb, 0, alpha};
    case CDL_IMAGE_ALPHA: return (cdl_reduction){alpha, 0, 0};
    case CDL_IMAGE_LUMINANCE: return (cdl_reduction){0, rgb, alpha};
    case CDL_IMAGE_LUMINANCE_ALPHA: return (cdl_reduction){alpha, rgb, 0};
    case CDL_IMAGE_INTENSITY: return (cdl_reduction){0, rgb | alpha, 0};
    default: return (cdl_reduction){rgb | alpha, 0, 0};
    }
}

static inline uint32_t reduce_pixel(cdl_reduction r, uint32_t pixel)
{
    return (pixel & r.kept) | ((pixel & 255) * 0x01010101 & r.from_red) | r.ones;
}

#endif
