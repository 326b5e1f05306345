/* A link to the X server behind a Display. Programs may close the Display at any time, and tidy up
 * their surfaces afterwards, so a link outlives it. */
#ifndef CANDELA_WINDOW_X11_CONNECTION_H
#define CANDELA_WINDOW_X11_CONNECTION_H

#include "window/x11/library.h"

#include <stdatomic.h>
#include <sys/queue.h>

typedef struct x11_connection {
    xcb_connection_t *_Atomic xcb; /* null once the Display is closed */
    bool shares_memory;            /* the server is local and has MIT-SHM */
    Display *display;
    void (*closing)(Display *display); /* optional; the link still works when it is called */
    atomic_int references;
    LIST_ENTRY(x11_connection) link;
} x11_connection;

/* The Display's one link, which the Display keeps. Null without X11 libraries or memory. */
x11_connection *x11_connect(Display *display);
x11_connection *x11_connection_retain(x11_connection *connection);
void x11_connection_release(x11_connection *connection);

#endif
