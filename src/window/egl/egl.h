/* What the parts of the EGL vendor library share. */
#ifndef CANDELA_WINDOW_EGL_EGL_H
#define CANDELA_WINDOW_EGL_EGL_H

#include "window/shared/context.h"
#include "window/shared/entries.h"

#define EGL_EGLEXT_PROTOTYPES
#include <glvnd/libeglabi.h>

extern const __EGLapiExports *egl_loader;
extern const win_entry egl_display_entries[], egl_config_entries[], egl_context_entries[],
    egl_surface_entries[], egl_image_entries[];

/* ---- Errors ---------------------------------------------------------------------------------- */

/* Every call ends in one of these. They return what it is to return, or for a handle null. */
EGLBoolean egl_succeed(void);
__attribute__((cold)) EGLBoolean egl_fail(EGLint error, const char *why);
__attribute__((cold)) void *egl_refuse(EGLint error, const char *why);

/* ---- Displays -------------------------------------------------------------------------------- */

/* EGL wants their handles valid for ever, so displays are never freed. */
typedef struct egl_display {
    EGLenum platform;
    void *native;
    int wanted_screen; /* -1 for the default */
    atomic_bool initialized;
    Display *x11; /* null without windows */
    VisualID visual;
    struct egl_display *next;
} egl_display;

EGLDisplay egl_get_platform_display(EGLenum platform, void *native, const EGLAttrib *attributes);

/* Like the lookups below, it sets the error if it fails. Those accept a failed lookup's null. */
egl_display *egl_find_display(EGLDisplay handle);

/* ---- Configs and surfaces -------------------------------------------------------------------- */

bool egl_find_config(const egl_display *display, EGLConfig handle, win_config *config);

typedef struct {
    EGLint largest, texture_format, texture_target, mipmap_texture, mipmap_level;
    EGLint swap_behavior, multisample_resolve;
} egl_surface_settings;

typedef struct {
    win_surface base;
    egl_surface_settings settings;
    bool is_texture;
} egl_surface;

egl_surface *egl_find_surface(const egl_display *display, EGLSurface handle);
win_context *egl_find_context(const egl_display *display, EGLContext handle);
gl_image_finder egl_find_image;
/* The value of EGL_RENDER_BUFFER. Accepts null. */
EGLint egl_render_buffer(const win_surface *surface);

/* Steps `pair` through a list of names and values, which may be null. */
#define EGL_FOR_EACH_PAIR(pair, list) \
    for (__typeof__(list)(pair) = (list); (pair) && (pair)[0] != EGL_NONE; (pair) += 2)

#endif
