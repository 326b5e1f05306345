/* The stencil and depth tests, for one sample of a cell. */
#ifndef CANDELA_RASTER_DEPTH_STENCIL_H
#define CANDELA_RASTER_DEPTH_STENCIL_H

#include "raster/raster.h"

/* Depths are never negative, so their bits compare as integers. */
ALWAYS_INLINE vi test_depth(float *stored, cdl_range_test test, bool write, vf depth, vi mask)
{
    const vi old = load_i(stored);
    mask &= passes(test, (vi)depth, old);
    if (write) store_i(stored, select_i(mask, (vi)depth, old));
    return mask;
}

ALWAYS_INLINE vi changed_stencil(const cdl_stencil_change *change, vi old)
{
    const vs value = (((vs)old & change->keep) ^ change->flip) + change->add;
    return (vi)min_s(max_s(value, splat_s(change->low)), splat_s(change->high)) & 255;
}

/* Every test that the shader has, with its writes and its count. */
ALWAYS_INLINE vi test_sample(tile *t, const cdl_pixel_ops *ops, bool back, size_t sample, vf depth,
                             vi mask)
{
    const cdl_stencil_face *face = &ops->stencil[back];
    vi old = {0}, stencil_passed = mask;
    if (ops->stenciled) {
        old = load_u8(t->stencil + sample);
        stencil_passed &= passes(face->test, splat_i(face->reference), old & face->read_bits);
    }
    vi passed = stencil_passed;
    if (ops->depth_tested)
        passed = test_depth(t->depth + sample, ops->depth_test, ops->depth_write, depth, passed);
    if (face->changes) {
        const vi outcomes[3] = {mask & ~stencil_passed, stencil_passed & ~passed, passed};
        vi value = old;
        UNROLLED for (int i = 0; i < 3; i++) if (face->changes >> i & 1) value =
            select_i(outcomes[i], changed_stencil(&face->change[i], old), value);
        store_u8(t->stencil + sample, select_bits(splat_i(face->write_bits), value, old));
    }
    if (ops->counter) t->counted += count_lanes(mask_bits(passed));
    return passed;
}

/* Between the mask of one sample and that of all four. */
ALWAYS_INLINE vi sample_byte(int sample, vi mask) { return mask & (int32_t)(255U << 8 * sample); }
ALWAYS_INLINE vi sample_mask(int sample, vi bytes)
{
    return shift_left(bytes, 24 - 8 * sample) >> 31;
}

#endif
