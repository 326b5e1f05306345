/* glPixelMap and glGetPixelMap. */
#include "gl/pixels/pixels.h"

static bool check_map(gl_context *ctx, GLenum name)
{
    return (name >= GL_PIXEL_MAP_I_TO_I && name <= GL_PIXEL_MAP_A_TO_A) ||
           gl_bad_enum(ctx, "pixel map", name);
}

static bool gives_indices(GLenum name) { return name <= GL_PIXEL_MAP_S_TO_S; }
static size_t entry_size(GLenum type) { return type == GL_UNSIGNED_SHORT ? 2 : 4; }

/* A map's entries as a row of pixels. Colours are normalised, and indices are not. */
static cdl_pixels as_row(GLenum name, GLenum type, const void *data, int size)
{
    return gl_image_pixels(
        &(gl_client_image){.format = gives_indices(name) ? GL_COLOR_INDEX : GL_RED,
                           .type = type,
                           .width = size,
                           .height = 1,
                           .data = (uint8_t *)data});
}

void gl_PixelMap(gl_context *ctx, GLenum name, GLsizei size, GLenum type, gl_bytes entries)
{
    if (!check_map(ctx, name)) return;
    if (size < 1 || size > GL_PIXEL_MAP_CAPACITY ||
        (name <= GL_PIXEL_MAP_I_TO_A && size & (size - 1))) {
        gl_error(ctx, GL_INVALID_VALUE, "this map cannot have %d entries", size);
        return;
    }
    if (!entries.data) return;
    gl_pixel_map *map = &ctx->pixel.maps[name - GL_PIXEL_MAP_I_TO_I];
    cdl_pixels to = as_row(name, GL_FLOAT, map->values, size);
    cdl_pixels from = as_row(name, type, entries.data, size);
    cdl_convert_pixels(&to, &from);
    map->size = size;
    for (int i = 0; i < size && !gives_indices(name); i++)
        map->values[i] = gl_saturate(map->values[i]);
}

static void set_map(gl_context *ctx, GLenum name, GLsizei size, GLenum type, const void *pointer)
{
    gl_bytes entries;
    size_t count = size > 0 && size <= GL_PIXEL_MAP_CAPACITY ? size : 0;
    if (gl_locate_bytes(ctx, pointer, count * entry_size(type), &entries))
        gl_run_PixelMap(ctx, name, size, type, entries);
}

void gl_PixelMapfv(gl_context *ctx, GLenum name, GLsizei size, const GLfloat *values)
{
    set_map(ctx, name, size, GL_FLOAT, values);
}
void gl_PixelMapuiv(gl_context *ctx, GLenum name, GLsizei size, const GLuint *values)
{
    set_map(ctx, name, size, GL_UNSIGNED_INT, values);
}
void gl_PixelMapusv(gl_context *ctx, GLenum name, GLsizei size, const GLushort *values)
{
    set_map(ctx, name, size, GL_UNSIGNED_SHORT, values);
}

static void get_map(gl_context *ctx, GLenum name, GLenum type, void *out)
{
    if (!check_map(ctx, name)) return;
    const gl_pixel_map *map = gl_map_named(ctx, name);
    if (!gl_pixel_buffer_address(ctx, true, &out, map->size * entry_size(type)) || !out) return;
    cdl_pixels to = as_row(name, type, out, map->size);
    cdl_pixels from = as_row(name, GL_FLOAT, map->values, map->size);
    cdl_convert_pixels(&to, &from);
}

void gl_GetPixelMapfv(gl_context *ctx, GLenum name, GLfloat *out)
{
    get_map(ctx, name, GL_FLOAT, out);
}
void gl_GetPixelMapuiv(gl_context *ctx, GLenum name, GLuint *out)
{
    get_map(ctx, name, GL_UNSIGNED_INT, out);
}
void gl_GetPixelMapusv(gl_context *ctx, GLenum name, GLushort *out)
{
    get_map(ctx, name, GL_UNSIGNED_SHORT, out);
}
