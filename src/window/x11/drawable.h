/* Moves pictures to and from X windows and pixmaps. Once the drawable or its Display is gone, all
 * of this quietly does nothing. */
#ifndef CANDELA_WINDOW_X11_DRAWABLE_H
#define CANDELA_WINDOW_X11_DRAWABLE_H

#include "window/x11/connection.h"

#include <candela/candela.h>

typedef struct {
    x11_connection *connection;
    xcb_drawable_t id;
    xcb_gcontext_t gc;
    int depth;
    cdl_format format;
} x11_drawable;

typedef struct {
    int width, height;
} x11_size;

/* False if there is no such drawable, or its depth is not supported. */
bool x11_drawable_open(x11_drawable *drawable, Display *display, XID id, x11_size *size);
/* Accepts a zeroed drawable. */
void x11_drawable_close(x11_drawable *drawable);

/* A question in two halves, so that the caller can work while the server answers. The answer also
 * proves that the server is done with all earlier pictures. False if the drawable is gone. */
xcb_get_geometry_cookie_t x11_ask_size(const x11_drawable *drawable);
bool x11_await_size(const x11_drawable *drawable, xcb_get_geometry_cookie_t asked, x11_size *size);
/* Both halves. */
bool x11_query_size(const x11_drawable *drawable, x11_size *size);

/* Memory for a picture, which the server maps too if it can. */
typedef struct {
    x11_connection *connection;
    xcb_shm_seg_t shared; /* zero if pictures must go through the socket */
    void *memory;
    size_t size;
    cdl_pixels pixels; /* bottom row first, as OpenGL counts */
} x11_segment;

bool x11_segment_create(x11_segment *segment, const x11_drawable *drawable, x11_size size);
/* Accepts a zeroed segment. */
void x11_segment_destroy(x11_segment *segment);

/* Shows the picture from row `top` of the drawable down. It does not wait: the server may read the
 * segment until it has answered the next x11_ask_size. */
void x11_put(const x11_drawable *drawable, const x11_segment *segment, int top);
/* Fills the segment with the picture in a pixmap of the same size. */
bool x11_get(const x11_drawable *drawable, const x11_segment *segment);

#endif
