/* The X11 libraries, loaded on first need, so that EGL works on machines that lack them. */
#ifndef CANDELA_WINDOW_X11_LIBRARY_H
#define CANDELA_WINDOW_X11_LIBRARY_H

#include <X11/Xlib-xcb.h>
#include <X11/Xlibint.h>
#include <stdbool.h>
#include <xcb/shm.h>

/* Requests go through XCB, whose errors come back to the caller and not to the program's handler,
 * and which is safe on any thread. */
#define X11_SYMBOLS(X)                \
    X(XAddExtension)                  \
    X(XESetCloseDisplay)              \
    X(XGetXCBConnection)              \
    X(XOpenDisplay)                   \
    X(xcb_create_gc_checked)          \
    X(xcb_discard_reply)              \
    X(xcb_flush)                      \
    X(xcb_free_gc_checked)            \
    X(xcb_generate_id)                \
    X(xcb_get_extension_data)         \
    X(xcb_get_file_descriptor)        \
    X(xcb_get_geometry)               \
    X(xcb_get_geometry_reply)         \
    X(xcb_get_image)                  \
    X(xcb_get_image_data)             \
    X(xcb_get_image_data_length)      \
    X(xcb_get_image_reply)            \
    X(xcb_get_maximum_request_length) \
    X(xcb_put_image_checked)          \
    X(xcb_request_check)              \
    X(xcb_shm_attach_fd_checked)      \
    X(xcb_shm_detach_checked)         \
    X(xcb_shm_id)                     \
    X(xcb_shm_put_image_checked)

typedef struct {
#define DECLARE(name) __typeof__(name) *(name);
    X11_SYMBOLS(DECLARE)
#undef DECLARE
} x11_library;

/* Valid once x11_load has returned true. */
extern x11_library x11;

bool x11_load(void);

#endif
