/* The 1D, 2D and 3D forms of the commands for texture images. */
#include "gl/pixels/pixels.h"
#include "gl/texture/texture.h"

static gl_image_call whole(int dimensions, GLenum target, GLint level, GLenum format, GLsizei width,
                           GLsizei height, GLsizei depth, GLint border)
{
    return (gl_image_call){dimensions,       target,          level, {width, height, depth},
                           .format = format, .border = border};
}

static gl_image_call part(int dimensions, GLenum target, GLint level, GLint x, GLint y, GLint z,
                          GLsizei width, GLsizei height, GLsizei depth)
{
    return (gl_image_call){dimensions,         target, level, {width, height, depth}, .part = true,
                           .offset = {x, y, z}};
}

/* A call for a proxy reads no pixels, and no list records it. */
static bool is_for_proxy(const gl_context *ctx, const gl_image_call *call)
{
    gl_image_target target;
    return !call->part && gl_find_image_target(ctx, call->target, &target) && target.proxy;
}

static void load(gl_context *ctx, gl_image_call call, GLenum format, GLenum type,
                 const void *pointer)
{
    gl_client_image image = {format, type, call.size[0], call.size[1], .layers = call.size[2]};
    gl_bytes bytes = {0};
    if (is_for_proxy(ctx, &call)) {
        if (gl_outside_primitive(ctx)) gl_LoadTexture(ctx, call, image, bytes);
    } else if (gl_locate_source(ctx, &image, call.dimensions, pointer, &bytes)) {
        gl_run_LoadTexture(ctx, call, image, bytes);
    }
}

static void load_compressed(gl_context *ctx, gl_image_call call, GLenum format, GLsizei size,
                            const void *pointer)
{
    gl_bytes bytes = {0};
    call.format = format;
    if (is_for_proxy(ctx, &call)) {
        if (gl_outside_primitive(ctx)) gl_LoadCompressed(ctx, call, size, bytes);
    } else if (gl_locate_bytes(ctx, pointer, size > 0 ? size : 0, &bytes)) {
        gl_run_LoadCompressed(ctx, call, size, bytes);
    }
}

void gl_TexImage1D(gl_context *ctx, GLenum target, GLint level, GLint internal, GLsizei width,
                   GLint border, GLenum format, GLenum type, const GLvoid *pixels)
{
    load(ctx, whole(1, target, level, internal, width, 1, 1, border), format, type, pixels);
}

void gl_TexImage2D(gl_context *ctx, GLenum target, GLint level, GLint internal, GLsizei width,
                   GLsizei height, GLint border, GLenum format, GLenum type, const GLvoid *pixels)
{
    load(ctx, whole(2, target, level, internal, width, height, 1, border), format, type, pixels);
}

void gl_TexImage3D(gl_context *ctx, GLenum target, GLint level, GLint internal, GLsizei width,
                   GLsizei height, GLsizei depth, GLint border, GLenum format, GLenum type,
                   const GLvoid *pixels)
{
    load(ctx, whole(3, target, level, internal, width, height, depth, border), format, type,
         pixels);
}

void gl_TexSubImage1D(gl_context *ctx, GLenum target, GLint level, GLint x, GLsizei width,
                      GLenum format, GLenum type, const GLvoid *pixels)
{
    load(ctx, part(1, target, level, x, 0, 0, width, 1, 1), format, type, pixels);
}

void gl_TexSubImage2D(gl_context *ctx, GLenum target, GLint level, GLint x, GLint y, GLsizei width,
                      GLsizei height, GLenum format, GLenum type, const GLvoid *pixels)
{
    load(ctx, part(2, target, level, x, y, 0, width, height, 1), format, type, pixels);
}

void gl_TexSubImage3D(gl_context *ctx, GLenum target, GLint level, GLint x, GLint y, GLint z,
                      GLsizei width, GLsizei height, GLsizei depth, GLenum format, GLenum type,
                      const GLvoid *pixels)
{
    load(ctx, part(3, target, level, x, y, z, width, height, depth), format, type, pixels);
}

void gl_CopyTexImage1D(gl_context *ctx, GLenum target, GLint level, GLenum internal, GLint from_x,
                       GLint from_y, GLsizei width, GLint border)
{
    gl_run_CopyToTexture(ctx, whole(1, target, level, internal, width, 1, 1, border), from_x,
                         from_y);
}

void gl_CopyTexImage2D(gl_context *ctx, GLenum target, GLint level, GLenum internal, GLint from_x,
                       GLint from_y, GLsizei width, GLsizei height, GLint border)
{
    gl_run_CopyToTexture(ctx, whole(2, target, level, internal, width, height, 1, border), from_x,
                         from_y);
}

void gl_CopyTexSubImage1D(gl_context *ctx, GLenum target, GLint level, GLint x, GLint from_x,
                          GLint from_y, GLsizei width)
{
    gl_run_CopyToTexture(ctx, part(1, target, level, x, 0, 0, width, 1, 1), from_x, from_y);
}

void gl_CopyTexSubImage2D(gl_context *ctx, GLenum target, GLint level, GLint x, GLint y,
                          GLint from_x, GLint from_y, GLsizei width, GLsizei height)
{
    gl_run_CopyToTexture(ctx, part(2, target, level, x, y, 0, width, height, 1), from_x, from_y);
}

void gl_CopyTexSubImage3D(gl_context *ctx, GLenum target, GLint level, GLint x, GLint y, GLint z,
                          GLint from_x, GLint from_y, GLsizei width, GLsizei height)
{
    gl_run_CopyToTexture(ctx, part(3, target, level, x, y, z, width, height, 1), from_x, from_y);
}

void gl_CompressedTexImage1D(gl_context *ctx, GLenum target, GLint level, GLenum format,
                             GLsizei width, GLint border, GLsizei size, const GLvoid *data)
{
    load_compressed(ctx, whole(1, target, level, format, width, 1, 1, border), format, size, data);
}

void gl_CompressedTexImage2D(gl_context *ctx, GLenum target, GLint level, GLenum format,
                             GLsizei width, GLsizei height, GLint border, GLsizei size,
                             const GLvoid *data)
{
    load_compressed(ctx, whole(2, target, level, format, width, height, 1, border), format, size,
                    data);
}

void gl_CompressedTexImage3D(gl_context *ctx, GLenum target, GLint level, GLenum format,
                             GLsizei width, GLsizei height, GLsizei depth, GLint border,
                             GLsizei size, const GLvoid *data)
{
    load_compressed(ctx, whole(3, target, level, format, width, height, depth, border), format,
                    size, data);
}

void gl_CompressedTexSubImage1D(gl_context *ctx, GLenum target, GLint level, GLint x, GLsizei width,
                                GLenum format, GLsizei size, const GLvoid *data)
{
    load_compressed(ctx, part(1, target, level, x, 0, 0, width, 1, 1), format, size, data);
}

void gl_CompressedTexSubImage2D(gl_context *ctx, GLenum target, GLint level, GLint x, GLint y,
                                GLsizei width, GLsizei height, GLenum format, GLsizei size,
                                const GLvoid *data)
{
    load_compressed(ctx, part(2, target, level, x, y, 0, width, height, 1), format, size, data);
}

void gl_CompressedTexSubImage3D(gl_context *ctx, GLenum target, GLint level, GLint x, GLint y,
                                GLint z, GLsizei width, GLsizei height, GLsizei depth,
                                GLenum format, GLsizei size, const GLvoid *data)
{
    load_compressed(ctx, part(3, target, level, x, y, z, width, height, depth), format, size, data);
}
