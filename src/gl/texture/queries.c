/* Reads texture images, and facts about them, back. */
#include "gl/pixels/pixels.h"
#include "gl/texture/texture.h"

/* Null, with the error set, if there can be no such image. */
static const gl_storage *find_level(gl_context *ctx, GLenum name, GLint level, bool or_proxy,
                                    int *dimensions)
{
    gl_image_target target;
    if (!gl_find_image_target(ctx, name, &target) || (target.proxy && !or_proxy)) {
        gl_bad_enum(ctx, "texture target", name);
        return NULL;
    }
    if (!gl_check_level(ctx, target.kind, level)) return NULL;
    if (dimensions) *dimensions = gl_texture_kinds[target.kind].dimensions;
    if (target.proxy) return &ctx->texture.proxies[target.kind][level];
    return gl_texture_level(gl_bound_texture(ctx, target.kind), target.face, level);
}

void gl_GetTexImage(gl_context *ctx, GLenum target, GLint level, GLenum format, GLenum type,
                    GLvoid *pointer)
{
    int dimensions;
    const gl_storage *storage = find_level(ctx, target, level, false, &dimensions);
    if (!storage || !gl_check_format(ctx, format, type)) return;
    gl_client_image image = {format, type, storage->size[0], storage->size[1],
                             .layers = storage->size[2]};
    if (format == GL_COLOR_INDEX || format == GL_STENCIL_INDEX)
        gl_bad_enum(ctx, "texture format", format);
    else if (storage->format && gl_aspects_of(format) & ~gl_aspects_of(storage->format->base))
        gl_error(ctx, GL_INVALID_OPERATION, "the texture has no pixels of format 0x%x", format);
    else if (gl_locate_destination(ctx, &image, dimensions, pointer) && image.data)
        gl_pack(ctx, &image, &(gl_pixel_source){.images = storage->images});
}

static bool check_compressed(gl_context *ctx, const gl_storage *storage, size_t *size)
{
    if (!storage->format || !storage->format->blocks)
        return gl_error(ctx, GL_INVALID_OPERATION, "the image is not compressed");
    *size = gl_blocks_size(storage->format, storage->size[0], storage->size[1]);
    return true;
}

void gl_GetCompressedTexImage(gl_context *ctx, GLenum target, GLint level, GLvoid *pointer)
{
    const gl_storage *storage = find_level(ctx, target, level, false, NULL);
    size_t size = 0;
    if (storage && check_compressed(ctx, storage, &size) &&
        gl_pixel_buffer_address(ctx, true, &pointer, size) && pointer && size)
        memcpy(pointer, storage->blocks, size);
}

/* A generic compressed format reports the base format that took its place. */
static GLenum reported_format(const gl_internal_format *format)
{
    if (!format) return 1;
    return format->traits & GL_TRAIT_GENERIC ? format->base : format->name;
}

static bool get_level_parameter(gl_context *ctx, GLenum target, GLint level, GLenum pname,
                                GLint *out)
{
    const gl_storage *storage = find_level(ctx, target, level, true, NULL);
    if (!storage) return false;
    const gl_internal_format *format = storage->format;
    size_t size = 0;
    switch (pname) {
    case GL_TEXTURE_WIDTH: *out = storage->size[0]; break;
    case GL_TEXTURE_HEIGHT: *out = storage->size[1]; break;
    case GL_TEXTURE_DEPTH: *out = storage->size[2]; break;
    case GL_TEXTURE_BORDER: *out = storage->border; break;
    case GL_TEXTURE_INTERNAL_FORMAT: *out = (GLint)reported_format(format); break;
    case GL_TEXTURE_RED_SIZE: *out = gl_component_bits(format, GL_RED); break;
    case GL_TEXTURE_GREEN_SIZE: *out = gl_component_bits(format, GL_GREEN); break;
    case GL_TEXTURE_BLUE_SIZE: *out = gl_component_bits(format, GL_BLUE); break;
    case GL_TEXTURE_ALPHA_SIZE: *out = gl_component_bits(format, GL_ALPHA); break;
    case GL_TEXTURE_LUMINANCE_SIZE: *out = gl_component_bits(format, GL_LUMINANCE); break;
    case GL_TEXTURE_INTENSITY_SIZE: *out = gl_component_bits(format, GL_INTENSITY); break;
    case GL_TEXTURE_DEPTH_SIZE: *out = gl_component_bits(format, GL_DEPTH); break;
    case GL_TEXTURE_STENCIL_SIZE: *out = gl_component_bits(format, GL_STENCIL); break;
    case GL_TEXTURE_COMPRESSED: *out = format && format->blocks; break;
    case GL_TEXTURE_COMPRESSED_IMAGE_SIZE:
        if (!gl_storage_is_empty(storage) && !storage->images[GL_ASPECT_COLOR] && format->blocks)
            return gl_error(ctx, GL_INVALID_OPERATION, "a proxy has no compressed image");
        if (!check_compressed(ctx, storage, &size)) return false;
        *out = (GLint)size;
        break;
    default: return gl_bad_enum(ctx, "level parameter", pname);
    }
    return true;
}

void gl_GetTexLevelParameteriv(gl_context *ctx, GLenum target, GLint level, GLenum pname,
                               GLint *out)
{
    get_level_parameter(ctx, target, level, pname, out);
}

void gl_GetTexLevelParameterfv(gl_context *ctx, GLenum target, GLint level, GLenum pname,
                               GLfloat *out)
{
    GLint value = 0;
    if (get_level_parameter(ctx, target, level, pname, &value)) *out = (GLfloat)value;
}
