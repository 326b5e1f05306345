/* The 16-byte vectors that every CPU has. They move pixels as fast as memory supplies them. */
#ifndef CANDELA_CORE_CONVERT_VECTORS_H
#define CANDELA_CORE_CONVERT_VECTORS_H

#include "base/compiler.h"

#include <string.h>

typedef uint8_t u8x16 __attribute__((vector_size(16)));
typedef uint16_t u16x8 __attribute__((vector_size(16)));
typedef uint32_t u32x4 __attribute__((vector_size(16)));
typedef uint64_t u64x2 __attribute__((vector_size(16)));

/* Up to 16 bytes, the rest zero. Going through registers spares a constant size a stalled load. */
ALWAYS_INLINE u32x4 load_bytes(const void *from, size_t size)
{
    if (size == sizeof(u32x4)) {
        u32x4 all;
        memcpy(&all, from, sizeof all);
        return all;
    }
    uint64_t low = 0;
    uint64_t high = 0;
    memcpy(&low, from, size < 8 ? size : 8);
    if (size > 8) memcpy(&high, (const uint8_t *)from + 8, size - 8);
    return (u32x4)(u64x2){low, high};
}

ALWAYS_INLINE void store_bytes(void *to, u32x4 value, size_t size)
{
    if (size == 12) {
        uint64_t low = ((u64x2)value)[0];
        uint32_t high = value[2];
        memcpy(to, &low, sizeof low);
        memcpy((uint8_t *)to + sizeof low, &high, sizeof high);
    } else {
        memcpy(to, &value, size);
    }
}

ALWAYS_INLINE u32x4 select_lanes(i4 mask, u32x4 chosen, u32x4 otherwise)
{
    return (chosen & (u32x4)mask) | (otherwise & ~(u32x4)mask);
}

/* Four floats, within 0..1. NaN becomes 0. */
ALWAYS_INLINE f4 load_clamped(const void *from)
{
    const f4 one = {1, 1, 1, 1};
    f4 value = (f4)load_bytes(from, sizeof value);
    return (f4)select_lanes(value >= one, (u32x4)one, (u32x4)value & (u32x4)(value > 0));
}

/* Eight bytes, each in a 16-bit lane. */
ALWAYS_INLINE u16x8 widen_bytes(u32x4 bytes)
{
    return (u16x8)__builtin_shufflevector((u8x16)bytes, (u8x16){0}, 0, 16, 1, 17, 2, 18, 3, 19, 4,
                                          20, 5, 21, 6, 22, 7, 23);
}

ALWAYS_INLINE u32x4 zip_low(u16x8 a, u16x8 b)
{
    return (u32x4)__builtin_shufflevector(a, b, 0, 8, 1, 9, 2, 10, 3, 11);
}

/* The channels of four RGBA pixels, in 16-bit lanes: red and blue, or green and alpha. */
ALWAYS_INLINE u16x8 even_bytes(u32x4 pixels) { return (u16x8)pixels & 0xff; }
ALWAYS_INLINE u16x8 odd_bytes(u32x4 pixels) { return (u16x8)pixels >> 8; }
ALWAYS_INLINE u32x4 join_bytes(u16x8 even, u16x8 odd) { return (u32x4)(even | odd << 8); }

#endif
