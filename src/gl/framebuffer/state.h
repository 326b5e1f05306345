/* The framebuffer module's part of a context. */
#ifndef CANDELA_GL_FRAMEBUFFER_STATE_H
#define CANDELA_GL_FRAMEBUFFER_STATE_H

#include "gl/texture/state.h"

enum { GL_SAMPLE_COUNT = 4 }; /* of whatever is multisampled */

/* The points of attachment: those for colour, then these two. */
enum { GL_COLOR_POINTS = 8, GL_DEPTH_POINT = GL_COLOR_POINTS, GL_STENCIL_POINT, GL_POINT_COUNT };

typedef struct {
    gl_object object;
    gl_storage storage;
} gl_renderbuffer;

typedef struct {
    GLenum type; /* GL_NONE, GL_TEXTURE or GL_RENDERBUFFER */
    void *object;
    int level, face, layer;
} gl_attachment;

/* The one named 0 stands for the drawables, and has no attachments. */
typedef struct {
    gl_object object;
    gl_attachment attachments[GL_POINT_COUNT];
    GLenum draw_buffer, read_buffer;
} gl_framebuffer;

/* The images that a framebuffer offers for drawing or for reading. They are borrowed. */
typedef struct {
    GLenum status;
    int width, height, samples;
    cdl_image *images[GL_ASPECT_COUNT]; /* any may be null */
    int layer;                          /* of the colour image */
    cdl_image *twin;                    /* a second colour buffer */
    gl_drawable *drawable;              /* null for a framebuffer object */
    int depth_bits;
    bool float_depth;
} gl_frame;

typedef struct {
    gl_framebuffer *draw, *read, *unnamed;
    gl_renderbuffer *renderbuffer;
    float clear_color[4], clear_accum[4], clear_depth, clear_index;
    GLint clear_stencil;
} gl_framebuffer_state;

#endif
