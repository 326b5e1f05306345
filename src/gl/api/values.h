/* Converts between the types of an entry point's forms and the numbers that the front keeps. */
#ifndef CANDELA_GL_API_VALUES_H
#define CANDELA_GL_API_VALUES_H

#include "gl/types.h"

/* What a number stands for decides how it converts to integers and fixed point. */
typedef enum { GL_MEANS_NUMBER, GL_MEANS_COLOR, GL_MEANS_ENUM } gl_meaning;

/* `type` is GL_BOOL, GL_INT, GL_FIXED, GL_FLOAT or GL_DOUBLE. */
void gl_store_numbers(void *out, GLenum type, const double *numbers, int count, gl_meaning meaning);

/* How many values a parameter has: 1, unless it is known as a vector. */
int gl_value_count(GLenum pname);
/* The pname of a call with one value: 0 if that is an error, and otherwise zeros fill it up. */
GLenum gl_scalar_pname(const gl_context *ctx, GLenum pname);
gl_values gl_load_values(GLenum pname, GLenum type, const void *data);
void gl_store_values(void *out, GLenum type, GLenum pname, const gl_values *values);

static inline GLenum gl_enum_value(gl_values values) { return (GLenum)gl_round(values.v[0]); }

static inline void gl_to_floats(float *out, const gl_values *values, int count)
{
    for (int i = 0; i < count; i++) out[i] = (float)values->v[i];
}

static inline void gl_from_floats(gl_values *out, const float *floats, int count)
{
    for (int i = 0; i < count; i++) out->v[i] = floats[i];
}

#endif
