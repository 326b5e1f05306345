/* The texture module's part of a context. */
#ifndef CANDELA_GL_TEXTURE_STATE_H
#define CANDELA_GL_TEXTURE_STATE_H

#include "gl/pixels/state.h"

enum {
    GL_TRAIT_TEXTURE = 1, /* what it can be the format of */
    GL_TRAIT_RENDERBUFFER = 2,
    GL_TRAIT_ES_TEXTURE = 4,
    GL_TRAIT_ES_RENDERBUFFER = 8,
    GL_TRAIT_SRGB = 16,
    GL_TRAIT_FLOAT = 32,
    GL_TRAIT_GENERIC = 64, /* asks for any compression, and gets none */
};

typedef struct {
    GLenum name, base;
    uint8_t traits;
    uint8_t depth_bits; /* as reported; the core keeps floats */
    uint8_t blocks;     /* a compressed cdl_pixel_type, or 0 */
} gl_internal_format;

/* A level of a texture, or a renderbuffer's pixels. */
typedef struct {
    const gl_internal_format *format; /* null until it is defined */
    int size[3];                      /* with the border */
    int border, samples;
    cdl_image *images[GL_ASPECT_COUNT]; /* null if it is empty */
    uint8_t *blocks;                    /* what the image was decoded from, to give back */
    bool borrowed;                      /* the image is a window system's too */
} gl_storage;

/* In rising priority. */
typedef enum {
    GL_KIND_1D,
    GL_KIND_2D,
    GL_KIND_RECTANGLE,
    GL_KIND_3D,
    GL_KIND_CUBE
} gl_texture_kind;
enum { GL_KIND_COUNT = 5, GL_LOD_BIAS_LIMIT = 16 };

typedef struct {
    GLenum min_filter, mag_filter, wrap[3];
    GLenum compare_mode, compare_func, depth_mode;
    GLint base_level, max_level, generate_mipmap, crop[4];
    float border_color[4], priority, min_lod, max_lod, lod_bias, anisotropy;
} gl_texture_parameters;

typedef struct {
    gl_object object;
    gl_texture_kind kind;
    /* What draws use. Each change brings it up to date, so that threads can share it unlocked. */
    cdl_texture *sampled; /* null while incomplete */
    cdl_image_kind sampled_kind;
    cdl_sampler sampler;

    gl_texture_parameters parameters;
    gl_storage levels[]; /* CDL_MAX_LEVELS for each face */
} gl_texture;

typedef struct {
    GLenum function, sources[3], operands[3];
    float scale;
} gl_combiner;

typedef struct {
    GLenum mode;
    float color[4];
    gl_combiner combiners[2]; /* of colour and of alpha */
} gl_texture_environment;

typedef struct {
    gl_texture *bound[GL_KIND_COUNT];
    bool enabled[GL_KIND_COUNT];
    float lod_bias;
    gl_texture_environment environment;
    cdl_image_kind sampled_kind; /* as last validated */
} gl_texture_unit;

typedef struct {
    gl_texture_unit units[CDL_MAX_UNITS];
    unsigned textured; /* a bit for each unit that samples, as last validated */
    bool seamless;
    gl_texture *unnamed[GL_KIND_COUNT];
    gl_storage proxies[GL_KIND_COUNT][CDL_MAX_LEVELS];
    gl_image_finder *find_image; /* null outside EGL */
} gl_texture_state;

/* The arguments that the commands for texture images share. */
typedef struct {
    int dimensions;
    GLenum target;
    GLint level;
    GLsizei size[3];
    bool part; /* it changes a part of an image, and defines none */
    bool copy; /* its pixels are the framebuffer's */
    GLint offset[3];
    GLenum format; /* internal */
    GLint border;
} gl_image_call;

#endif
