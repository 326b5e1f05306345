#include "gl/api/values.h"

#include "gl/context.h"

#include <math.h>

typedef struct {
    int count;
    gl_meaning meaning;
} shape;

static shape shape_of(GLenum pname)
{
    switch (pname) {
    case GL_AMBIENT:
    case GL_DIFFUSE:
    case GL_SPECULAR:
    case GL_EMISSION:
    case GL_AMBIENT_AND_DIFFUSE:
    case GL_LIGHT_MODEL_AMBIENT:
    case GL_FOG_COLOR:
    case GL_TEXTURE_ENV_COLOR:
    case GL_TEXTURE_BORDER_COLOR: return (shape){4, GL_MEANS_COLOR};
    case GL_TEXTURE_PRIORITY: return (shape){1, GL_MEANS_COLOR};
    case GL_POSITION:
    case GL_OBJECT_PLANE:
    case GL_EYE_PLANE: return (shape){4, GL_MEANS_NUMBER};
    case GL_TEXTURE_CROP_RECT_OES: return (shape){4, GL_MEANS_ENUM};
    case GL_SPOT_DIRECTION:
    case GL_COLOR_INDEXES:
    case GL_POINT_DISTANCE_ATTENUATION: return (shape){3, GL_MEANS_NUMBER};
    case GL_SHININESS:
    case GL_SPOT_EXPONENT:
    case GL_SPOT_CUTOFF:
    case GL_CONSTANT_ATTENUATION:
    case GL_LINEAR_ATTENUATION:
    case GL_QUADRATIC_ATTENUATION:
    case GL_FOG_DENSITY:
    case GL_FOG_START:
    case GL_FOG_END:
    case GL_POINT_SIZE_MIN:
    case GL_POINT_SIZE_MAX:
    case GL_POINT_FADE_THRESHOLD_SIZE:
    case GL_RGB_SCALE:
    case GL_ALPHA_SCALE:
    case GL_TEXTURE_LOD_BIAS:
    case GL_TEXTURE_MIN_LOD:
    case GL_TEXTURE_MAX_LOD:
    case GL_TEXTURE_MAX_ANISOTROPY: return (shape){1, GL_MEANS_NUMBER};
    default: return (shape){1, GL_MEANS_ENUM};
    }
}

GLint gl_round(double x)
{
    if (isnan(x)) return 0;
    if (x >= INT32_MAX) return INT32_MAX;
    if (x <= INT32_MIN) return INT32_MIN;
    return (GLint)(x < 0 ? x - 0.5 : x + 0.5);
}

void gl_store_numbers(void *out, GLenum type, const double *numbers, int count, gl_meaning meaning)
{
    for (int i = 0; i < count; i++) {
        double x = numbers[i];
        switch (type) {
        case GL_BOOL: ((GLboolean *)out)[i] = x != 0; break;
        case GL_INT:
            ((GLint *)out)[i] = gl_round(meaning == GL_MEANS_COLOR ? x * INT32_MAX : x);
            break;
        case GL_FIXED:
            ((GLfixed *)out)[i] = gl_round(meaning == GL_MEANS_ENUM ? x : x * 65536);
            break;
        case GL_FLOAT: ((GLfloat *)out)[i] = (float)x; break;
        default: ((GLdouble *)out)[i] = x; break;
        }
    }
}

static double load_number(const void *data, int i, GLenum type, gl_meaning meaning)
{
    if (type == GL_FLOAT) return ((const GLfloat *)data)[i];
    if (type == GL_DOUBLE) return ((const GLdouble *)data)[i];
    double x = ((const GLint *)data)[i];
    if (type == GL_FIXED) return meaning == GL_MEANS_ENUM ? x : x / 65536;
    return meaning == GL_MEANS_COLOR ? (2 * x + 1) / UINT32_MAX : x;
}

int gl_value_count(GLenum pname) { return shape_of(pname).count; }

/* The specification refuses every vector, but programs rely on Mesa, which takes most. */
GLenum gl_scalar_pname(const gl_context *ctx, GLenum pname)
{
    bool strict = gl_is_es(ctx) || (pname == GL_TEXTURE_BORDER_COLOR && !gl_compiling(ctx));
    return strict && gl_value_count(pname) > 1 ? 0 : pname;
}

gl_values gl_load_values(GLenum pname, GLenum type, const void *data)
{
    shape s = shape_of(pname);
    gl_values values = {0};
    for (int i = 0; i < s.count; i++) values.v[i] = load_number(data, i, type, s.meaning);
    return values;
}

void gl_store_values(void *out, GLenum type, GLenum pname, const gl_values *values)
{
    shape s = shape_of(pname);
    gl_store_numbers(out, type, values->v, s.count, s.meaning);
}
