/* The images behind a texture level or a renderbuffer. */
#include "gl/pixels/pixels.h"
#include "gl/texture/texture.h"

#include <stdlib.h>

static cdl_image_kind kind_of(GLenum base, gl_aspect aspect)
{
    if (aspect != GL_ASPECT_COLOR)
        return aspect == GL_ASPECT_DEPTH ? CDL_IMAGE_DEPTH : CDL_IMAGE_STENCIL;
    switch (base) {
    case GL_RGB: return CDL_IMAGE_RGB;
    case GL_ALPHA: return CDL_IMAGE_ALPHA;
    case GL_LUMINANCE: return CDL_IMAGE_LUMINANCE;
    case GL_LUMINANCE_ALPHA: return CDL_IMAGE_LUMINANCE_ALPHA;
    case GL_INTENSITY: return CDL_IMAGE_INTENSITY;
    default: return CDL_IMAGE_RGBA;
    }
}

bool gl_same_shape(const gl_storage *a, const gl_storage *b)
{
    return a->format == b->format && memcmp(a->size, b->size, sizeof a->size) == 0 &&
           a->border == b->border && a->samples == b->samples;
}

static bool allocate(gl_storage *storage)
{
    const gl_internal_format *format = storage->format;
    const int *size = storage->size;
    for (unsigned aspects = gl_aspects_of(format->base); aspects;) {
        gl_aspect aspect = gl_take_bit(&aspects);
        storage->images[aspect] = cdl_image_create(&(cdl_image_desc){
            size[0], size[1], size[2], storage->samples, .kind = kind_of(format->base, aspect)});
        if (!storage->images[aspect]) return false;
    }
    if (!format->blocks) return true;
    storage->blocks = calloc(1, gl_blocks_size(format, size[0], size[1]));
    return storage->blocks != NULL;
}

bool gl_storage_define(gl_context *ctx, gl_storage *storage, const gl_storage *shape)
{
    if (gl_same_shape(storage, shape) && !storage->borrowed) return true;
    gl_storage fresh = *shape;
    if (!gl_storage_is_empty(shape) && !allocate(&fresh)) {
        gl_storage_free(&fresh);
        return gl_out_of_memory(ctx);
    }
    gl_storage_free(storage);
    *storage = fresh;
    if (ctx->framebuffer.draw->object.name) ctx->dirty |= GL_DIRTY_FRAMEBUFFER;
    return true;
}

void gl_storage_free(gl_storage *storage)
{
    if (!storage->format) return;
    for (int aspect = 0; aspect < GL_ASPECT_COUNT; aspect++)
        cdl_image_release(storage->images[aspect]);
    free(storage->blocks);
    *storage = (gl_storage){0};
}
