/* Contexts, and what each thread has current. */
#ifndef CANDELA_WINDOW_SHARED_CONTEXT_H
#define CANDELA_WINDOW_SHARED_CONTEXT_H

#include "window/shared/surface.h"

typedef struct {
    win_object object;
    gl_context *gl;
    gl_api api;
    win_config config; /* its ID is zero if any will do */
    atomic_bool is_current;
    win_surface *draw, *read;
} win_context;

/* Publishes it, with its address as the handle. Null if memory ran out. */
win_context *win_context_create(const void *display, gl_api api, const win_config *config,
                                const win_context *share);

/* Whether Candela is this version of the API, or a later one that is compatible with it. */
bool win_has_version(gl_api api, int major, int minor);

win_context *win_current_context(void);
/* Any argument may be null. False, with nothing changed, if another thread has the context. */
bool win_make_current(win_context *context, win_surface *draw, win_surface *read);
bool win_is_current_elsewhere(const win_surface *surface);

/* Wait until X has all of the current context's drawing, and the other way round. */
void win_await_gl(void);
void win_await_x(void);

#endif
