/* The pixel module's part of a context. */
#ifndef CANDELA_GL_PIXELS_STATE_H
#define CANDELA_GL_PIXELS_STATE_H

#include "gl/names.h"

/* What a pixel can hold. The core keeps each in an image of its own. */
typedef enum { GL_ASPECT_COLOR, GL_ASPECT_DEPTH, GL_ASPECT_STENCIL } gl_aspect;
enum { GL_ASPECT_COUNT = 3 };

/* An image in the program's memory. */
typedef struct {
    GLenum format, type;
    int width, height, layers;
    uint8_t *data;
    ptrdiff_t row_pitch, layer_pitch;
    bool swap_bytes, lsb_first;
    int first_bit; /* of each row of a bitmap */
} gl_client_image;

/* The arguments of glBitmap, but for its bits. */
typedef struct {
    GLsizei width, height;
    float origin[2], move[2];
} gl_glyph;

enum { GL_TEXT_WIDTH = 512, GL_TEXT_HEIGHT = 64 };

/* Glyphs in a row that the core has not seen yet, and is to draw as one. They wait as pending
 * vertices do, and come before those. */
typedef struct {
    int width;       /* columns in use; 0 if there are no glyphs */
    int bottom, top; /* rows in use */
    cdl_vertex at;   /* the corner of the whole mask */
    uint8_t mask[GL_TEXT_HEIGHT][GL_TEXT_WIDTH];
} gl_text;

void gl_draw_text(gl_context *ctx);

typedef struct {
    bool swap_bytes, lsb_first;
    GLint row_length, image_height, skip_pixels, skip_rows, skip_images, alignment;
} gl_pixel_store;

enum { GL_PIXEL_MAP_COUNT = 10, GL_PIXEL_MAP_CAPACITY = 256 };

typedef struct {
    GLint size;
    float values[GL_PIXEL_MAP_CAPACITY];
} gl_pixel_map;

typedef struct {
    gl_pixel_store pack, unpack;
    bool map_color, map_stencil;
    GLint index_shift, index_offset;
    float scale[4], bias[4], depth_scale, depth_bias;
    float zoom[2];
    gl_pixel_map maps[GL_PIXEL_MAP_COUNT]; /* in the order of their enumerants */
    gl_text text;
} gl_pixel_state;

#endif
