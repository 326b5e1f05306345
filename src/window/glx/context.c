/* GLX's contexts. All are direct, whatever the program asks for. */
#include "window/glx/glx.h"

/* Contexts may be used with any connection, so they belong to none. A destroyed one stays usable
 * while it is current. */
static win_context *find(Display *display, GLXContext handle, int request)
{
    win_context *context = win_current_context();
    if (context != (win_context *)handle) context = win_find(WIN_CONTEXT, NULL, (uintptr_t)handle);
    return context ? context
                   : glx_fail(display, request, GLX_ERROR + GLXBadContext, None, "no such context");
}

static GLXContext create(Display *display, const win_config *config, GLXContext share_handle,
                         int request)
{
    const win_context *share = share_handle ? find(display, share_handle, request) : NULL;
    if (share_handle && !share) return NULL;
    win_context *context = win_context_create(NULL, GL_API_DESKTOP, config, share);
    return context ? (GLXContext)context
                   : glx_fail(display, request, BadAlloc, None, "out of memory");
}

static GLXContext create_context(Display *display, XVisualInfo *visual, GLXContext share,
                                 Bool direct)
{
    (void)direct;
    win_config config;
    if (!glx_config_of_visual(display, visual, &config))
        return glx_fail(display, X_GLXCreateContext, BadValue, visual->visualid,
                        "the visual is not a true-colour one");
    return create(display, &config, share, X_GLXCreateContext);
}

static GLXContext create_from_handle(Display *display, GLXFBConfig handle, int type,
                                     GLXContext share, int request)
{
    win_config config;
    if (!glx_config_of_handle(display, handle, &config))
        return glx_fail(display, request, GLX_ERROR + GLXBadFBConfig, None, "no such config");
    if (type != GLX_RGBA_TYPE)
        return glx_fail(display, request, type == GLX_COLOR_INDEX_TYPE ? BadMatch : BadValue, type,
                        "the only render type is GLX_RGBA_TYPE");
    return create(display, &config, share, request);
}

static GLXContext create_new_context(Display *display, GLXFBConfig config, int type,
                                     GLXContext share, Bool direct)
{
    (void)direct;
    return create_from_handle(display, config, type, share, X_GLXCreateNewContext);
}

/* GLX has one error for a version that Candela lacks, and another for one that never was. */
static bool version_exists(int major, int minor)
{
    static const int last_minor[] = {-1, 5, 1, 3, 6};
    return major >= 0 && major <= 4 && minor >= 0 && minor <= last_minor[major];
}

static GLXContext create_context_attribs(Display *display, GLXFBConfig config, GLXContext share,
                                         Bool direct, const int *attributes)
{
    (void)direct;
    enum { REQUEST = X_GLXCreateContextAttribsARB };
    int major = 1, minor = 0, flags = 0, type = GLX_RGBA_TYPE;
    int profile = GLX_CONTEXT_CORE_PROFILE_BIT_ARB;
    GLX_FOR_EACH_PAIR(pair, attributes)
    {
        switch (pair[0]) {
        case GLX_CONTEXT_MAJOR_VERSION_ARB: major = pair[1]; break;
        case GLX_CONTEXT_MINOR_VERSION_ARB: minor = pair[1]; break;
        case GLX_CONTEXT_FLAGS_ARB: flags = pair[1]; break;
        case GLX_CONTEXT_PROFILE_MASK_ARB: profile = pair[1]; break;
        case GLX_RENDER_TYPE: type = pair[1]; break;
        default: return glx_fail(display, REQUEST, BadValue, pair[0], "unknown context attribute");
        }
    }
    if (flags & ~(GLX_CONTEXT_DEBUG_BIT_ARB | GLX_CONTEXT_FORWARD_COMPATIBLE_BIT_ARB))
        return glx_fail(display, REQUEST, BadValue, flags, "unknown context flag");
    if (profile != GLX_CONTEXT_CORE_PROFILE_BIT_ARB &&
        profile != GLX_CONTEXT_COMPATIBILITY_PROFILE_BIT_ARB)
        return glx_fail(display, REQUEST, GLX_ERROR + GLXBadProfileARB, profile,
                        "no such profile; OpenGL ES is offered through EGL");
    if (!version_exists(major, minor) ||
        (major < 3 && (flags & GLX_CONTEXT_FORWARD_COMPATIBLE_BIT_ARB)))
        return glx_fail(display, REQUEST, BadMatch, None, "OpenGL has no such version");
    if (!win_has_version(GL_API_DESKTOP, major, minor))
        return glx_fail(display, REQUEST, GLX_ERROR + GLXBadFBConfig, None, "no such version");
    return create_from_handle(display, config, type, share, REQUEST);
}

static void destroy_context(Display *display, GLXContext handle)
{
    win_context *context = find(display, handle, X_GLXDestroyContext);
    if (context && win_find(WIN_CONTEXT, NULL, (uintptr_t)handle)) win_withdraw(&context->object);
}

static Bool bind(Display *display, GLXDrawable draw_id, GLXDrawable read_id, GLXContext handle,
                 int request)
{
    if (!handle) return win_make_current(NULL, NULL, NULL);
    win_context *context = find(display, handle, request);
    if (!context) return False;
    if (!draw_id || !read_id) {
        glx_fail(display, request, BadMatch, None, "a context needs drawables");
        return False;
    }
    win_surface *draw = glx_surface_for(display, draw_id, &context->config, request);
    win_surface *read = draw && read_id != draw_id
                            ? glx_surface_for(display, read_id, &context->config, request)
                            : draw;
    if (!read) return False;
    if (win_make_current(context, draw, read)) return True;
    glx_fail(display, request, BadAccess, None, "the context is current on another thread");
    return False;
}

static Bool make_current(Display *display, GLXDrawable drawable, GLXContext context)
{
    return bind(display, drawable, drawable, context, X_GLXMakeCurrent);
}

static Bool make_context_current(Display *display, GLXDrawable draw, GLXDrawable read,
                                 GLXContext context)
{
    return bind(display, draw, read, context, X_GLXMakeContextCurrent);
}

static void copy_context(Display *display, GLXContext from_handle, GLXContext to_handle,
                         unsigned long mask)
{
    const win_context *from = find(display, from_handle, X_GLXCopyContext);
    const win_context *to = from ? find(display, to_handle, X_GLXCopyContext) : NULL;
    if (!to) return;
    if (to->is_current)
        glx_fail(display, X_GLXCopyContext, BadAccess, None, "the context to change is current");
    else if (!gl_context_copy(to->gl, from->gl, mask))
        glx_fail(display, X_GLXCopyContext, BadAlloc, None, "out of memory");
}

static Bool is_direct(Display *display, GLXContext context)
{
    (void)display, (void)context;
    return True;
}

static int query_context(Display *display, GLXContext handle, int name, int *value)
{
    const win_context *context = find(display, handle, X_GLXQueryContext);
    if (!context) return GLX_BAD_CONTEXT;
    switch (name) {
    case GLX_FBCONFIG_ID: *value = context->config.id; return Success;
    case GLX_VISUAL_ID: *value = context->config.visual_id; return Success;
    case GLX_SCREEN: *value = context->config.screen; return Success;
    case GLX_RENDER_TYPE: *value = GLX_RGBA_TYPE; return Success;
    default: return GLX_BAD_ATTRIBUTE;
    }
}

/* libGLX answers these itself, unless a program looks them up with eglGetProcAddress, as apitrace
 * does. libglvnd then takes them for OpenGL functions, and asks the current vendor. */

static GLXContext get_current_context(void) { return (GLXContext)win_current_context(); }

static Display *get_current_display(void)
{
    const win_context *context = win_current_context();
    return context ? (Display *)context->draw->object.display : NULL;
}

static GLXDrawable get_current_drawable(void)
{
    const win_context *context = win_current_context();
    return context ? context->draw->object.handle : None;
}

static GLXDrawable get_current_read_drawable(void)
{
    const win_context *context = win_current_context();
    return context ? context->read->object.handle : None;
}

static Bool query_version(Display *display, int *major, int *minor)
{
    (void)display;
    if (major) *major = 1;
    if (minor) *minor = 4;
    return True;
}

const win_entry glx_context_entries[] = {
    WIN_ENTRY(glXGetCurrentContext, get_current_context),
    WIN_ENTRY(glXGetCurrentDisplay, get_current_display),
    WIN_ENTRY(glXGetCurrentDrawable, get_current_drawable),
    WIN_ENTRY(glXGetCurrentReadDrawable, get_current_read_drawable),
    WIN_ENTRY(glXQueryVersion, query_version),
    WIN_ENTRY(glXCreateContext, create_context),
    WIN_ENTRY(glXCreateNewContext, create_new_context),
    WIN_ENTRY(glXCreateContextAttribsARB, create_context_attribs),
    WIN_ENTRY(glXDestroyContext, destroy_context),
    WIN_ENTRY(glXMakeCurrent, make_current),
    WIN_ENTRY(glXMakeContextCurrent, make_context_current),
    WIN_ENTRY(glXCopyContext, copy_context),
    WIN_ENTRY(glXIsDirect, is_direct),
    WIN_ENTRY(glXQueryContext, query_context),
    WIN_ENTRY(glXWaitGL, win_await_gl),
    WIN_ENTRY(glXWaitX, win_await_x),
    {0},
};
