/* Pixels that EGL shares with textures: pbuffers bound as textures, and EGL images. */
#include "window/egl/egl.h"

#include <GL/gl.h>
#include <stdlib.h>

/* ---- Pbuffers -------------------------------------------------------------------------------- */

static egl_surface *find_texture_surface(EGLDisplay display, EGLSurface handle, EGLint buffer)
{
    egl_surface *surface = egl_find_surface(egl_find_display(display), handle);
    if (!surface) return NULL;
    if (surface->base.kind != WIN_PBUFFER) return egl_refuse(EGL_BAD_SURFACE, "it is no pbuffer");
    if (surface->settings.texture_format == EGL_NO_TEXTURE)
        return egl_refuse(EGL_BAD_MATCH, "the pbuffer has no texture format");
    if (buffer != EGL_BACK_BUFFER) return egl_refuse(EGL_BAD_PARAMETER, "no such buffer");
    return surface;
}

static EGLBoolean bind_tex_image(EGLDisplay display, EGLSurface handle, EGLint buffer)
{
    egl_surface *surface = find_texture_surface(display, handle, buffer);
    if (!surface) return EGL_FALSE;
    if (surface->is_texture) return egl_fail(EGL_BAD_ACCESS, "the pbuffer is bound already");
    gl_context *ctx = gl_current_context();
    if (ctx) {
        const win_surface *base = &surface->base;
        gl_finish(ctx);
        gl_texture_borrow(ctx, &(gl_shared_image){base->drawable.back,
                                                  base->config.alpha_bits ? GL_RGBA : GL_RGB});
        surface->is_texture = true;
    }
    return egl_succeed();
}

/* A texture that is not bound now keeps the image, whose contents EGL leaves undefined. */
static EGLBoolean release_tex_image(EGLDisplay display, EGLSurface handle, EGLint buffer)
{
    egl_surface *surface = find_texture_surface(display, handle, buffer);
    if (!surface) return EGL_FALSE;
    gl_context *ctx = gl_current_context();
    if (ctx) gl_texture_give_back(ctx, surface->base.drawable.back);
    surface->is_texture = false;
    return egl_succeed();
}

/* ---- Images ---------------------------------------------------------------------------------- */

typedef struct {
    win_object object;
    gl_shared_image shared;
} egl_image;

const gl_shared_image *egl_find_image(void *handle)
{
    const egl_image *image = win_find(WIN_IMAGE, NULL, (uintptr_t)handle);
    return image ? &image->shared : NULL;
}

static void destroy(win_object *object)
{
    cdl_image_release(((egl_image *)object)->shared.image);
    free(object);
}

static bool lend(const win_context *context, EGLClientBuffer texture, int level, egl_image *image)
{
    switch (gl_texture_lend(context->gl, (uintptr_t)texture, level, &image->shared)) {
    case GL_LENDING_DONE: return egl_succeed();
    case GL_LENDING_NO_LEVEL: return egl_fail(EGL_BAD_MATCH, "the texture has no such level");
    case GL_LENDING_TAKEN: return egl_fail(EGL_BAD_ACCESS, "the texture is shared already");
    default: return egl_fail(EGL_BAD_PARAMETER, "no such uncompressed 2D colour texture");
    }
}

static EGLImageKHR create_image(EGLDisplay display, EGLContext handle, EGLenum target,
                                EGLClientBuffer texture, const EGLint *attributes)
{
    const win_context *context = egl_find_context(egl_find_display(display), handle);
    if (!context) return EGL_NO_IMAGE_KHR;
    if (target != EGL_GL_TEXTURE_2D_KHR)
        return egl_refuse(EGL_BAD_PARAMETER, "images are made only from 2D textures");
    int level = 0;
    EGL_FOR_EACH_PAIR(pair, attributes)
    {
        if (pair[0] == EGL_GL_TEXTURE_LEVEL_KHR)
            level = pair[1];
        else if (pair[0] != EGL_IMAGE_PRESERVED_KHR)
            return egl_refuse(EGL_BAD_PARAMETER, "unknown image attribute");
    }
    egl_image *image = malloc(sizeof *image);
    if (!image) return egl_refuse(EGL_BAD_ALLOC, "out of memory");
    if (!lend(context, texture, level, image)) {
        free(image);
        return EGL_NO_IMAGE_KHR;
    }
    gl_finish(gl_current_context());
    image->object = (win_object){.kind = WIN_IMAGE, .destroy = destroy};
    win_publish(&image->object, display, (uintptr_t)image);
    return image;
}

static EGLBoolean destroy_image(EGLDisplay display, EGLImageKHR handle)
{
    if (!egl_find_display(display)) return EGL_FALSE;
    egl_image *image = win_find(WIN_IMAGE, display, (uintptr_t)handle);
    if (!image) return egl_fail(EGL_BAD_PARAMETER, "no such image");
    win_withdraw(&image->object);
    return egl_succeed();
}

const win_entry egl_image_entries[] = {
    WIN_ENTRY(eglBindTexImage, bind_tex_image),
    WIN_ENTRY(eglReleaseTexImage, release_tex_image),
    WIN_ENTRY(eglCreateImageKHR, create_image),
    WIN_ENTRY(eglDestroyImageKHR, destroy_image),
    {0},
};
