/* How the integers of colours and normals become floats. */
#ifndef CANDELA_GL_VERTEX_NUMBERS_H
#define CANDELA_GL_VERTEX_NUMBERS_H

static inline float gl_unsigned_fraction(double value, int bits)
{
    return value * (1 / (double)((1ULL << bits) - 1));
}

static inline float gl_signed_fraction(double value, int bits)
{
    return gl_unsigned_fraction(2 * value + 1, bits);
}

#endif
