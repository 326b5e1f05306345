/* Windows, pixmaps and pbuffers: a default framebuffer, and the way its pictures reach X. */
#ifndef CANDELA_WINDOW_SHARED_SURFACE_H
#define CANDELA_WINDOW_SHARED_SURFACE_H

#include "gl/gl.h"
#include "window/shared/config.h"
#include "window/shared/object.h"
#include "window/x11/drawable.h"

typedef enum { WIN_WINDOW, WIN_PIXMAP, WIN_PBUFFER } win_surface_kind;

typedef enum {
    WIN_SINGLE_BUFFER,
    WIN_DOUBLE_BUFFER,
    WIN_BACK_BUFFER_ONLY, /* one image that answers to both names */
} win_buffering;

typedef struct {
    win_surface_kind kind;
    win_config config;
    win_buffering buffering;
    Display *display; /* of a window or pixmap... */
    XID native;
    int width, height;  /* ...or a pbuffer's size, which is cut to the limit */
    size_t struct_size; /* of the API's own struct, which starts with a win_surface */
} win_surface_desc;

typedef struct win_segments win_segments;

typedef struct {
    win_object object;
    gl_drawable drawable;
    win_surface_kind kind;
    win_config config;
    win_buffering buffering;
    atomic_int threads; /* that have it current */

    x11_drawable native;
    win_segments *segments;
    int swap_interval;
    int64_t last_swap; /* nanoseconds */
} win_surface;

enum { WIN_MOST_SWAP_INTERVAL = 60 };

typedef enum { WIN_NO_MEMORY, WIN_BAD_NATIVE } win_failure;

/* The caller publishes it. */
win_surface *win_surface_create(const win_surface_desc *desc, win_failure *failure);

/* The size as X has it, which the images may not have caught up with. */
x11_size win_surface_size(const win_surface *surface);
/* Catches up with a window's size. False if the window is gone. */
bool win_surface_follow(win_surface *surface);
/* Catches up with all that X has done: a window's size, or what was drawn into a pixmap. */
void win_surface_await_x(win_surface *surface);
/* Returns once X shows the last frame. */
void win_surface_await_shown(win_surface *surface);

/* Finishes this thread's drawing, and shows the back buffer if there is one to show. */
void win_surface_swap(win_surface *surface);

/* Clamps it to what is supported. At first it is zero. */
void win_surface_set_interval(win_surface *surface, int interval);

/* Copies the picture being drawn into a pixmap. False if that is none of the surface's size. */
bool win_surface_copy(win_surface *surface, Display *display, XID pixmap, win_failure *failure);

#endif
