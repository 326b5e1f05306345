/* EGL's contexts. */
#include "window/egl/egl.h"

typedef struct {
    gl_api api;
    int major, minor;
    EGLint flags;
} request;

enum {
    DESKTOP_FLAGS = EGL_CONTEXT_OPENGL_DEBUG_BIT_KHR |
                    EGL_CONTEXT_OPENGL_FORWARD_COMPATIBLE_BIT_KHR |
                    EGL_CONTEXT_OPENGL_ROBUST_ACCESS_BIT_KHR
};

win_context *egl_find_context(const egl_display *display, EGLContext handle)
{
    if (!display) return NULL;
    win_context *context = win_find(WIN_CONTEXT, display, (uintptr_t)handle);
    return context ? context : egl_refuse(EGL_BAD_CONTEXT, "no such context");
}

static bool read_attribute(request *wanted, const EGLint *pair)
{
    const bool desktop = wanted->api == GL_API_DESKTOP;
    switch (pair[0]) {
    case EGL_CONTEXT_MAJOR_VERSION_KHR: wanted->major = pair[1]; return true;
    case EGL_CONTEXT_MINOR_VERSION_KHR: wanted->minor = pair[1]; return true;
    case EGL_CONTEXT_FLAGS_KHR:
        wanted->flags |= pair[1];
        return !(pair[1] & ~(desktop ? DESKTOP_FLAGS : EGL_CONTEXT_OPENGL_DEBUG_BIT_KHR));
    case EGL_CONTEXT_OPENGL_PROFILE_MASK_KHR: return desktop; /* it matters from OpenGL 3.2 on */
    case EGL_CONTEXT_OPENGL_RESET_NOTIFICATION_STRATEGY_KHR:
        if (pair[1] == EGL_LOSE_CONTEXT_ON_RESET_KHR)
            wanted->flags |= EGL_CONTEXT_OPENGL_ROBUST_ACCESS_BIT_KHR;
        return desktop && (pair[1] == EGL_NO_RESET_NOTIFICATION_KHR ||
                           pair[1] == EGL_LOSE_CONTEXT_ON_RESET_KHR);
    default: return false;
    }
}

static EGLContext create_context(EGLDisplay handle, EGLConfig config_handle,
                                 EGLContext share_handle, const EGLint *attributes)
{
    const egl_display *display = egl_find_display(handle);
    if (!display) return EGL_NO_CONTEXT;
    win_config config = {0};
    if (config_handle != EGL_NO_CONFIG_KHR && !egl_find_config(display, config_handle, &config))
        return EGL_NO_CONTEXT;
    const win_context *share = share_handle ? egl_find_context(display, share_handle) : NULL;
    if (share_handle && !share) return EGL_NO_CONTEXT;

    request wanted = {.api = egl_loader->getCurrentApi() == EGL_OPENGL_API ? GL_API_DESKTOP
                                                                           : GL_API_ES,
                      .major = 1};
    EGL_FOR_EACH_PAIR(pair, attributes)
    if (!read_attribute(&wanted, pair))
        return egl_refuse(EGL_BAD_ATTRIBUTE, "unknown context attribute or flag");
    if (!win_has_version(wanted.api, wanted.major, wanted.minor))
        return egl_refuse(EGL_BAD_MATCH, "no such version");
    if (wanted.flags & ~EGL_CONTEXT_OPENGL_DEBUG_BIT_KHR)
        return egl_refuse(EGL_BAD_MATCH, "contexts are neither forward-compatible nor robust");

    win_context *context = win_context_create(display, wanted.api, &config, share);
    if (!context) return egl_refuse(EGL_BAD_ALLOC, "out of memory");
    gl_set_image_finder(context->gl, egl_find_image);
    egl_succeed();
    return context;
}

static EGLBoolean destroy_context(EGLDisplay display, EGLContext handle)
{
    win_context *context = egl_find_context(egl_find_display(display), handle);
    if (!context) return EGL_FALSE;
    win_withdraw(&context->object);
    return egl_succeed();
}

static EGLBoolean release_thread(void)
{
    win_make_current(NULL, NULL, NULL);
    return egl_succeed();
}

static win_surface *find_surface_for(const win_context *context, EGLSurface handle)
{
    win_surface *surface = (win_surface *)egl_find_surface(context->object.display, handle);
    if (!surface) return NULL;
    if (context->config.id && context->config.id != surface->config.id)
        return egl_refuse(EGL_BAD_MATCH, "the context and the surface have different configs");
    if (win_is_current_elsewhere(surface))
        return egl_refuse(EGL_BAD_ACCESS, "the surface is current on another thread");
    if (!win_surface_follow(surface))
        return egl_refuse(EGL_BAD_NATIVE_WINDOW, "the window is gone");
    return surface;
}

static EGLBoolean make_current(EGLDisplay display, EGLSurface draw_handle, EGLSurface read_handle,
                               EGLContext handle)
{
    /* This is allowed even after eglTerminate. */
    if (handle == EGL_NO_CONTEXT) return release_thread();
    win_context *context = egl_find_context(egl_find_display(display), handle);
    if (!context) return EGL_FALSE;
    if (!draw_handle != !read_handle)
        return egl_fail(EGL_BAD_MATCH, "give both surfaces or neither");
    win_surface *draw = NULL, *read = NULL;
    if (draw_handle) {
        draw = find_surface_for(context, draw_handle);
        read = draw && read_handle != draw_handle ? find_surface_for(context, read_handle) : draw;
        if (!read) return EGL_FALSE;
    }
    return win_make_current(context, draw, read)
               ? egl_succeed()
               : egl_fail(EGL_BAD_ACCESS, "the context is current on another thread");
}

static EGLBoolean query_context(EGLDisplay display, EGLContext handle, EGLint name, EGLint *value)
{
    const win_context *context = egl_find_context(egl_find_display(display), handle);
    if (!context) return EGL_FALSE;
    if (!value) return egl_fail(EGL_BAD_PARAMETER, "nowhere to put the value");
    switch (name) {
    case EGL_CONFIG_ID: *value = context->config.id; break;
    case EGL_CONTEXT_CLIENT_TYPE:
        *value = context->api == GL_API_ES ? EGL_OPENGL_ES_API : EGL_OPENGL_API;
        break;
    case EGL_CONTEXT_CLIENT_VERSION: *value = 1; break;
    case EGL_RENDER_BUFFER: *value = egl_render_buffer(context->draw); break;
    default: return egl_fail(EGL_BAD_ATTRIBUTE, "unknown context attribute");
    }
    return egl_succeed();
}

static EGLBoolean wait_client(void)
{
    win_await_gl();
    return egl_succeed();
}

static EGLBoolean wait_native(EGLint engine)
{
    if (engine != EGL_CORE_NATIVE_ENGINE) return egl_fail(EGL_BAD_PARAMETER, "no such engine");
    win_await_x();
    return egl_succeed();
}

const win_entry egl_context_entries[] = {
    WIN_ENTRY(eglCreateContext, create_context),
    WIN_ENTRY(eglDestroyContext, destroy_context),
    WIN_ENTRY(eglMakeCurrent, make_current),
    WIN_ENTRY(eglReleaseThread, release_thread),
    WIN_ENTRY(eglQueryContext, query_context),
    WIN_ENTRY(eglWaitClient, wait_client),
    WIN_ENTRY(eglWaitGL, wait_client),
    WIN_ENTRY(eglWaitNative, wait_native),
    {0},
};
