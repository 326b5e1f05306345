/* EGL's windows, pixmaps and pbuffers. */
#include "window/egl/egl.h"

#include <sys/param.h>

egl_surface *egl_find_surface(const egl_display *display, EGLSurface handle)
{
    if (!display) return NULL;
    egl_surface *surface = win_find(WIN_SURFACE, display, (uintptr_t)handle);
    return surface ? surface : egl_refuse(EGL_BAD_SURFACE, "no such surface");
}

EGLint egl_render_buffer(const win_surface *surface)
{
    if (!surface) return EGL_NONE;
    return surface->buffering == WIN_SINGLE_BUFFER ? EGL_SINGLE_BUFFER : EGL_BACK_BUFFER;
}

/* ---- Creation -------------------------------------------------------------------------------- */

typedef struct {
    win_surface_desc desc;
    egl_surface_settings settings;
} request;

static bool read_pbuffer_attribute(request *wanted, EGLAttrib name, EGLAttrib value)
{
    egl_surface_settings *settings = &wanted->settings;
    switch (name) {
    case EGL_WIDTH: wanted->desc.width = value; return true;
    case EGL_HEIGHT: wanted->desc.height = value; return true;
    case EGL_LARGEST_PBUFFER: settings->largest = value != 0; return true;
    case EGL_MIPMAP_TEXTURE: settings->mipmap_texture = value != 0; return true;
    case EGL_TEXTURE_FORMAT:
        settings->texture_format = value;
        return value == EGL_NO_TEXTURE ||
               (value == EGL_TEXTURE_RGB && wanted->desc.config.binds_rgb) ||
               (value == EGL_TEXTURE_RGBA && wanted->desc.config.binds_rgba);
    case EGL_TEXTURE_TARGET:
        settings->texture_target = value;
        return value == EGL_NO_TEXTURE || value == EGL_TEXTURE_2D;
    default: return false;
    }
}

static bool read_attribute(request *wanted, EGLAttrib name, EGLAttrib value)
{
    bool known;
    if (name == EGL_VG_COLORSPACE || name == EGL_VG_ALPHA_FORMAT) {
        known = value == EGL_VG_COLORSPACE_sRGB || value == EGL_VG_ALPHA_FORMAT_NONPRE;
    } else if (name == EGL_RENDER_BUFFER && wanted->desc.kind == WIN_WINDOW) {
        known = value == EGL_BACK_BUFFER || value == EGL_SINGLE_BUFFER;
        wanted->desc.buffering = value == EGL_BACK_BUFFER ? WIN_DOUBLE_BUFFER : WIN_SINGLE_BUFFER;
    } else {
        known = wanted->desc.kind == WIN_PBUFFER && read_pbuffer_attribute(wanted, name, value);
    }
    return known || egl_fail(EGL_BAD_ATTRIBUTE, "unknown surface attribute or value");
}

static bool check_pbuffer(const request *wanted)
{
    const win_surface_desc *desc = &wanted->desc;
    if (desc->width < 0 || desc->height < 0) return egl_fail(EGL_BAD_PARAMETER, "negative size");
    if ((wanted->settings.texture_format == EGL_NO_TEXTURE) !=
        (wanted->settings.texture_target == EGL_NO_TEXTURE))
        return egl_fail(EGL_BAD_MATCH, "give both a texture format and a target, or neither");
    if (MAX(desc->width, desc->height) > CDL_MAX_SIZE && !wanted->settings.largest)
        return egl_fail(EGL_BAD_ALLOC, "larger than EGL_MAX_PBUFFER_WIDTH or _HEIGHT");
    return true;
}

static bool has_native(const win_object *object, const void *key)
{
    const win_surface_desc *desc = key;
    const x11_drawable *native = &((const win_surface *)object)->native;
    return object->kind == WIN_SURFACE && native->connection && native->connection->xcb &&
           native->connection->display == desc->display && native->id == desc->native;
}

/* The attributes come in one of EGL's two forms. */
static EGLSurface create(EGLDisplay handle, EGLConfig config, win_surface_kind kind, XID native,
                         const EGLint *narrow, const EGLAttrib *wide)
{
    static const win_buffering bufferings[] = {[WIN_WINDOW] = WIN_DOUBLE_BUFFER,
                                               [WIN_PIXMAP] = WIN_SINGLE_BUFFER,
                                               [WIN_PBUFFER] = WIN_BACK_BUFFER_ONLY};
    const EGLint bad_native = kind == WIN_WINDOW ? EGL_BAD_NATIVE_WINDOW : EGL_BAD_NATIVE_PIXMAP;
    const egl_display *display = egl_find_display(handle);
    if (!display) return EGL_NO_SURFACE;
    if (kind != WIN_PBUFFER && !display->visual)
        return egl_refuse(bad_native, "this display has only pbuffers");

    request wanted = {
        .desc = {.kind = kind,
                 .buffering = bufferings[kind],
                 .display = display->x11,
                 .native = native,
                 .struct_size = sizeof(egl_surface)},
        .settings = {.texture_format = EGL_NO_TEXTURE,
                     .texture_target = EGL_NO_TEXTURE,
                     .swap_behavior = EGL_BUFFER_DESTROYED,
                     .multisample_resolve = EGL_MULTISAMPLE_RESOLVE_DEFAULT},
    };
    if (!egl_find_config(display, config, &wanted.desc.config)) return EGL_NO_SURFACE;
    EGL_FOR_EACH_PAIR(pair, narrow)
    if (!read_attribute(&wanted, pair[0], pair[1])) return EGL_NO_SURFACE;
    EGL_FOR_EACH_PAIR(pair, wide)
    if (!read_attribute(&wanted, pair[0], pair[1])) return EGL_NO_SURFACE;
    if (kind == WIN_PBUFFER && !check_pbuffer(&wanted)) return EGL_NO_SURFACE;
    if (kind != WIN_PBUFFER && win_any(has_native, &wanted.desc))
        return egl_refuse(EGL_BAD_ALLOC, "the window or pixmap has a surface already");

    win_failure failure;
    egl_surface *surface = (egl_surface *)win_surface_create(&wanted.desc, &failure);
    if (!surface)
        return failure == WIN_BAD_NATIVE ? egl_refuse(bad_native, "no such window or pixmap")
                                         : egl_refuse(EGL_BAD_ALLOC, "out of memory");
    surface->settings = wanted.settings;
    win_publish(&surface->base.object, display, (uintptr_t)surface);
    egl_succeed();
    return surface;
}

static EGLSurface create_window(EGLDisplay display, EGLConfig config, EGLNativeWindowType window,
                                const EGLint *attributes)
{
    return create(display, config, WIN_WINDOW, window, attributes, NULL);
}

static EGLSurface create_pixmap(EGLDisplay display, EGLConfig config, EGLNativePixmapType pixmap,
                                const EGLint *attributes)
{
    return create(display, config, WIN_PIXMAP, pixmap, attributes, NULL);
}

static EGLSurface create_pbuffer(EGLDisplay display, EGLConfig config, const EGLint *attributes)
{
    return create(display, config, WIN_PBUFFER, None, attributes, NULL);
}

static XID pointed_to(const void *native) { return native ? *(const XID *)native : None; }

static EGLSurface create_window_ext(EGLDisplay display, EGLConfig config, void *window,
                                    const EGLint *attributes)
{
    return create(display, config, WIN_WINDOW, pointed_to(window), attributes, NULL);
}

static EGLSurface create_pixmap_ext(EGLDisplay display, EGLConfig config, void *pixmap,
                                    const EGLint *attributes)
{
    return create(display, config, WIN_PIXMAP, pointed_to(pixmap), attributes, NULL);
}

static EGLSurface create_platform_window(EGLDisplay display, EGLConfig config, void *window,
                                         const EGLAttrib *attributes)
{
    return create(display, config, WIN_WINDOW, pointed_to(window), NULL, attributes);
}

static EGLSurface create_platform_pixmap(EGLDisplay display, EGLConfig config, void *pixmap,
                                         const EGLAttrib *attributes)
{
    return create(display, config, WIN_PIXMAP, pointed_to(pixmap), NULL, attributes);
}

static EGLSurface create_from_client_buffer(EGLDisplay display, EGLenum type,
                                            EGLClientBuffer buffer, EGLConfig config,
                                            const EGLint *attributes)
{
    (void)type, (void)buffer, (void)config, (void)attributes;
    return egl_find_display(display) ? egl_refuse(EGL_BAD_PARAMETER, "only OpenVG has such buffers")
                                     : EGL_NO_SURFACE;
}

static EGLBoolean destroy_surface(EGLDisplay display, EGLSurface handle)
{
    egl_surface *surface = egl_find_surface(egl_find_display(display), handle);
    if (!surface) return EGL_FALSE;
    win_withdraw(&surface->base.object);
    return egl_succeed();
}

/* ---- Attributes ------------------------------------------------------------------------------ */

static EGLBoolean query_surface(EGLDisplay display, EGLSurface handle, EGLint name, EGLint *value)
{
    egl_surface *surface = egl_find_surface(egl_find_display(display), handle);
    if (!surface) return EGL_FALSE;
    if (!value) return egl_fail(EGL_BAD_PARAMETER, "nowhere to put the value");
    win_surface *base = &surface->base;
    const egl_surface_settings *settings = &surface->settings;
    /* Asking another surface for a pbuffer's attribute leaves the value alone. */
    EGLint unused, *of_pbuffer = base->kind == WIN_PBUFFER ? value : &unused;
    switch (name) {
    case EGL_WIDTH: *value = win_surface_size(base).width; break;
    case EGL_HEIGHT: *value = win_surface_size(base).height; break;
    case EGL_CONFIG_ID: *value = base->config.id; break;
    case EGL_RENDER_BUFFER: *value = egl_render_buffer(base); break;
    case EGL_SWAP_BEHAVIOR: *value = settings->swap_behavior; break;
    case EGL_MULTISAMPLE_RESOLVE: *value = settings->multisample_resolve; break;
    case EGL_HORIZONTAL_RESOLUTION:
    case EGL_VERTICAL_RESOLUTION:
    case EGL_PIXEL_ASPECT_RATIO: *value = EGL_UNKNOWN; break;
    case EGL_VG_COLORSPACE: *value = EGL_VG_COLORSPACE_sRGB; break;
    case EGL_VG_ALPHA_FORMAT: *value = EGL_VG_ALPHA_FORMAT_NONPRE; break;
    case EGL_LARGEST_PBUFFER: *of_pbuffer = settings->largest; break;
    case EGL_TEXTURE_FORMAT: *of_pbuffer = settings->texture_format; break;
    case EGL_TEXTURE_TARGET: *of_pbuffer = settings->texture_target; break;
    case EGL_MIPMAP_TEXTURE: *of_pbuffer = settings->mipmap_texture; break;
    case EGL_MIPMAP_LEVEL: *of_pbuffer = settings->mipmap_level; break;
    default: return egl_fail(EGL_BAD_ATTRIBUTE, "unknown surface attribute");
    }
    return egl_succeed();
}

/* Swaps always preserve the picture, and samples are always resolved with a box filter. */
static EGLBoolean surface_attrib(EGLDisplay display, EGLSurface handle, EGLint name, EGLint value)
{
    egl_surface *surface = egl_find_surface(egl_find_display(display), handle);
    if (!surface) return EGL_FALSE;
    EGLint *setting;
    bool valid;
    switch (name) {
    case EGL_SWAP_BEHAVIOR:
        setting = &surface->settings.swap_behavior;
        valid = value == EGL_BUFFER_PRESERVED || value == EGL_BUFFER_DESTROYED;
        break;
    case EGL_MULTISAMPLE_RESOLVE:
        setting = &surface->settings.multisample_resolve;
        valid = value == EGL_MULTISAMPLE_RESOLVE_DEFAULT || value == EGL_MULTISAMPLE_RESOLVE_BOX;
        break;
    case EGL_MIPMAP_LEVEL:
        setting = &surface->settings.mipmap_level;
        valid = true;
        break;
    default: return egl_fail(EGL_BAD_ATTRIBUTE, "unknown surface attribute");
    }
    if (!valid) return egl_fail(EGL_BAD_PARAMETER, "no value for this surface attribute");
    *setting = value;
    return egl_succeed();
}

/* ---- Showing --------------------------------------------------------------------------------- */

static EGLBoolean swap_buffers(EGLDisplay display, EGLSurface handle)
{
    egl_surface *surface = egl_find_surface(egl_find_display(display), handle);
    if (!surface) return EGL_FALSE;
    const win_context *context = win_current_context();
    if (!context || context->draw != &surface->base)
        return egl_fail(EGL_BAD_SURFACE, "the surface is not current");
    win_surface_swap(&surface->base);
    return egl_succeed();
}

static EGLBoolean swap_interval(EGLDisplay display, EGLint interval)
{
    if (!egl_find_display(display)) return EGL_FALSE;
    const win_context *context = win_current_context();
    if (!context) return egl_fail(EGL_BAD_CONTEXT, "no context is current");
    if (!context->draw) return egl_fail(EGL_BAD_SURFACE, "no surface is current");
    win_surface_set_interval(context->draw, interval);
    return egl_succeed();
}

static EGLBoolean copy_buffers(EGLDisplay display_handle, EGLSurface handle,
                               EGLNativePixmapType pixmap)
{
    const egl_display *display = egl_find_display(display_handle);
    egl_surface *surface = egl_find_surface(display, handle);
    if (!surface) return EGL_FALSE;
    win_failure failure = WIN_BAD_NATIVE;
    if (display->x11 && win_surface_copy(&surface->base, display->x11, pixmap, &failure))
        return egl_succeed();
    return failure == WIN_BAD_NATIVE
               ? egl_fail(EGL_BAD_NATIVE_PIXMAP, "no such pixmap, or one of another size")
               : egl_fail(EGL_BAD_ALLOC, "out of memory");
}

const win_entry egl_surface_entries[] = {
    WIN_ENTRY(eglCreateWindowSurface, create_window),
    WIN_ENTRY(eglCreatePixmapSurface, create_pixmap),
    WIN_ENTRY(eglCreatePbufferSurface, create_pbuffer),
    WIN_ENTRY(eglCreatePlatformWindowSurfaceEXT, create_window_ext),
    WIN_ENTRY(eglCreatePlatformPixmapSurfaceEXT, create_pixmap_ext),
    WIN_ENTRY(eglCreatePlatformWindowSurface, create_platform_window),
    WIN_ENTRY(eglCreatePlatformPixmapSurface, create_platform_pixmap),
    WIN_ENTRY(eglCreatePbufferFromClientBuffer, create_from_client_buffer),
    WIN_ENTRY(eglDestroySurface, destroy_surface),
    WIN_ENTRY(eglQuerySurface, query_surface),
    WIN_ENTRY(eglSurfaceAttrib, surface_attrib),
    WIN_ENTRY(eglSwapBuffers, swap_buffers),
    WIN_ENTRY(eglSwapInterval, swap_interval),
    WIN_ENTRY(eglCopyBuffers, copy_buffers),
    {0},
};
