/* The stencil and depth tests, for one sample of a cell. Their masks count by sign alone. */
#ifndef CANDELA_RASTER_DEPTH_STENCIL_H
#define CANDELA_RASTER_DEPTH_STENCIL_H

#include "raster/raster.h"

/* A copy of what the tests read, which stores to the tile cannot alias. Memory is null if unused.
 */
typedef struct {
    float *depth;
    uint8_t *stencil;
    bool depth_write, counts;
    cdl_range_test depth_test;
} sample_tests;

ALWAYS_INLINE sample_tests tests_of(const tile *t, const cdl_pixel_ops *ops)
{
    return (sample_tests){ops->depth_tested ? t->depth : NULL, ops->stenciled ? t->stencil : NULL,
                          ops->depth_write, ops->counter, ops->depth_test};
}

/* Depths are never negative, so their bits compare as integers. */
ALWAYS_INLINE vi test_depth(const sample_tests *tests, size_t sample, bool write, vf depth, vi mask)
{
    const vi old = load_i(tests->depth + sample);
    mask &= passes(tests->depth_test, (vi)depth, old);
    if (write) store_i(tests->depth + sample, select_sign(mask, (vi)depth, old));
    return mask;
}

ALWAYS_INLINE vi changed_stencil(const stencil_face *face, int outcome, vi old)
{
    const vs value = (((vs)old & face->change[outcome].keep) ^ face->change[outcome].flip) +
                     face->change[outcome].add;
    return (vi)min_s(max_s(value, face->change[outcome].low), face->change[outcome].high);
}

/* Every test that the shader has, with its writes and its count. */
ALWAYS_INLINE vi test_sample(tile *t, const sample_tests *tests, const stencil_face *face,
                             size_t sample, vf depth, vi mask)
{
    vi old = {0}, stencil_passed = mask;
    if (tests->stencil) {
        old = load_u8(tests->stencil + sample);
        stencil_passed &= wrapping_add(old & face->read_bits, face->shift) > face->limit;
    }
    const vi passed = tests->depth
                          ? test_depth(tests, sample, tests->depth_write, depth, stencil_passed)
                          : stencil_passed;
    if (tests->stencil && face->changes) {
        const vi outcomes[3] = {mask & ~stencil_passed, stencil_passed & ~passed, passed};
        vi value = old;
        UNROLLED for (int i = 0; i < 3; i++) if (face->changes >> i & 1) value =
            select_sign(outcomes[i], changed_stencil(face, i, old), value);
        store_u8(tests->stencil + sample, select_bits(face->write_bits, value, old));
    }
    if (tests->counts) t->counted += count_lanes(mask_bits(passed));
    return passed;
}

/* Between the mask of one sample and that of all four. */
ALWAYS_INLINE vi sample_byte(int sample, vi mask) { return mask & (int32_t)(255U << 8 * sample); }
ALWAYS_INLINE vi sample_mask(int sample, vi bytes)
{
    return shift_left(bytes, 24 - 8 * sample) >> 31;
}

#endif
