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

/* The channels of four RGBA pixels, in 16-bit lanes: red and blue, or green and alpha. */
ALWAYS_INLINE u16x8 even_bytes(u32x4 pixels) { return (u16x8)pixels & 0xff; }
ALWAYS_INLINE u16x8 odd_bytes(u32x4 pixels) { return (u16x8)pixels >> 8; }
ALWAYS_INLINE u32x4 join_bytes(u16x8 even, u16x8 odd) { return (u32x4)(even | odd << 8); }

#endif
