/* What the parts of the GLX vendor library share. */
#ifndef CANDELA_WINDOW_GLX_GLX_H
#define CANDELA_WINDOW_GLX_GLX_H

#include "window/shared/context.h"
#include "window/shared/entries.h"

#define GL_GLEXT_PROTOTYPES
#define GLX_GLXEXT_PROTOTYPES
#include <glvnd/libglxabi.h>

#include <GL/glxproto.h>

extern const win_entry glx_config_entries[], glx_context_entries[], glx_drawable_entries[],
    glx_swap_control_entries[], glx_font_entries[];

/* Added to GLX's own error codes, to tell them from the core protocol's. */
enum { GLX_ERROR = 0x100 };

/* Hands an error to the program's X error handler, as if the server had sent it. Returns null. */
__attribute__((cold)) void *glx_fail(Display *display, int request, int error, XID resource,
                                     const char *why);

/* These are false if there is no such config. */
bool glx_config_of_handle(Display *display, GLXFBConfig handle, win_config *config);
bool glx_config_of_visual(Display *display, const XVisualInfo *visual, win_config *config);

/* A plain X window gets a surface of this config when first used. Null after an error. */
win_surface *glx_surface_for(Display *display, GLXDrawable drawable, const win_config *config,
                             int request);

/* Steps `pair` through a list of names and values, which may be null. */
#define GLX_FOR_EACH_PAIR(pair, list) \
    for (const int *(pair) = (list); (pair) && (pair)[0] != None; (pair) += 2)

#endif
