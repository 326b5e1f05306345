/* The parts of a context through which vertices flow. */
#ifndef CANDELA_GL_VERTEX_STATE_H
#define CANDELA_GL_VERTEX_STATE_H

#include "gl/names.h"

/* The core's attributes, and the colour index, which nothing draws with. */
enum {
    GL_ATTRIBUTE_MATERIAL = CDL_EXTRA0, /* the five terms of the front, then of the back */
    GL_ATTRIBUTE_INDEX = CDL_ATTRIBUTE_COUNT,
    GL_ATTRIBUTE_COUNT,
};
enum { GL_TERM_AMBIENT, GL_TERM_DIFFUSE, GL_TERM_SPECULAR, GL_TERM_EMISSION, GL_TERM_SHININESS };
enum { GL_TERM_COUNT = 5, GL_MATERIAL_ATTRIBUTES = 0x3ff << GL_ATTRIBUTE_MATERIAL };

/* How attributes are interleaved, in floats. The position comes first. */
typedef struct {
    unsigned attributes; /* a bit for each */
    int stride;
    uint8_t size[GL_ATTRIBUTE_COUNT], offset[GL_ATTRIBUTE_COUNT];
    /* For each attribute but the position, its offsets among the current values and in a vertex. */
    int count;
    struct {
        uint8_t from, to;
    } copies[CDL_ATTRIBUTE_COUNT];
} gl_layout;

/* Vertices of glBegin and glEnd that the core has not seen yet. They are drawn with the state that
 * the core already has, so a change of state need not flush them: the next validation does. */
typedef struct {
    float *cursor, *limit, *start; /* any vertex that starts before the limit fits */
    gl_layout layout;
    gl_vec4 current[GL_ATTRIBUTE_COUNT];
    unsigned unsent;          /* current values that the core may not have */
    unsigned material_arrays; /* the material attributes that the core last took from arrays */
    size_t capacity;          /* floats */
    cdl_primitive open;       /* between glBegin and glEnd */
    /* Finished primitives. */
    uint32_t batched; /* vertices */
    cdl_primitive primitive;
    uint32_t *indices; /* once strips, fans or polygons have been joined */
    size_t index_count, index_capacity;
} gl_stream;

typedef struct {
    gl_object object;
    cdl_buffer *store; /* null while empty */
    size_t size;
    GLenum usage;
    GLbitfield access;  /* of the mapping */
    GLenum last_access; /* GL_BUFFER_ACCESS */
    void *mapping;
    size_t map_offset, map_length;
} gl_buffer;

typedef struct {
    gl_buffer *array, *pack, *unpack;
} gl_buffer_bindings;

typedef struct {
    GLint size; /* or GL_BGRA */
    GLenum type;
    GLsizei stride;
    const void *pointer;
    gl_buffer *buffer;
    cdl_array format; /* all but the address */
} gl_array;

typedef struct {
    unsigned enabled; /* a bit for each attribute */
    gl_array arrays[GL_ATTRIBUTE_COUNT];
    gl_buffer *elements;
} gl_array_set;

typedef struct {
    gl_object object;
    gl_array_set set;
} gl_vertex_array;

typedef struct {
    gl_names names;
    gl_vertex_array *bound, *unnamed;
    int client_unit;
    GLint lock_first, lock_count;
} gl_array_state;

enum { GL_MAP_COUNT = 9, GL_MAX_MAP_ORDER = 30 };

/* The arguments of glMap1 and glMap2, for u and for v. */
typedef struct {
    int dimensions, order[2], stride[2];
    float domain[4];
} gl_map_shape;

typedef struct {
    int order[2];
    float domain[4];
    gl_vec4 *points; /* null for the initial one; u varies slowest */
} gl_map;

typedef struct {
    GLint segments[2];
    float domain[4];
} gl_grid;

typedef struct {
    gl_map maps[2][GL_MAP_COUNT]; /* of one and of two dimensions */
    bool enabled[2][GL_MAP_COUNT], auto_normal;
    gl_grid grids[2];
} gl_evaluator_state;

enum { GL_NAME_STACK_LIMIT = 128 };

typedef struct {
    GLenum mode; /* GL_RENDER, GL_SELECT or GL_FEEDBACK */
    size_t used; /* values written to either buffer, counting those that did not fit */

    GLfloat *feedback;
    GLsizei feedback_size;
    GLenum feedback_type;
    bool has_feedback;

    GLuint *selection;
    GLsizei selection_size;
    bool has_selection, hit;
    float hit_near, hit_far;
    GLint hits, name_count;
    GLuint names[GL_NAME_STACK_LIMIT];
} gl_feedback_state;

typedef struct {
    cdl_vertex at;
    bool valid;
} gl_raster_position;

/* Where draws go. The framebuffer module fills it in as it validates. */
typedef struct {
    bool complete;      /* otherwise draws give GL_INVALID_FRAMEBUFFER_OPERATION */
    cdl_target *target; /* borrowed; the one that is set on the device */
    cdl_target *twin;   /* borrowed; for GL_FRONT_AND_BACK, the other colour buffer's target */
    bool front;         /* whether the drawable's front buffer is drawn into */
} gl_destination;

/* Resolves the pointer of a call that reads, or with `pack` writes, `extent` bytes from there: with
 * a pixel buffer bound it is an offset. False, with the error set, if that is mapped or too small.
 */
bool gl_pixel_buffer_address(gl_context *ctx, bool pack, void **pointer, size_t extent);

/* Validates all state. False, with the error set, if the framebuffer is incomplete. */
bool gl_prepare_draw(gl_context *ctx);
/* Whether glBitmap, glDrawPixels or glCopyPixels is to produce pixels: the raster position is valid
 * and the mode is GL_RENDER. In the other modes it reports `token`, such as GL_BITMAP_TOKEN. */
bool gl_raster_call_renders(gl_context *ctx, GLenum token);
/* After gl_prepare_draw, these draw into each draw buffer. Pixels go ahead of pending vertices. */
void gl_submit_pixels(gl_context *ctx, const cdl_draw_pixels_desc *desc);
void gl_submit_window_draw(gl_context *ctx, const cdl_draw_desc *desc);

#endif
