/* The checks that all commands for texture images share, and the definition of levels. */
#include "gl/pixels/pixels.h"
#include "gl/texture/texture.h"

enum { BLOCK_SIDE = 4, MOST_TEXELS = CDL_MAX_SIZE * CDL_MAX_SIZE };

static int border_along(const gl_image_call *call, int axis, int border)
{
    return axis < call->dimensions ? border : 0;
}

static bool check_source(gl_context *ctx, const gl_image_call *call,
                         const gl_internal_format *format, const gl_client_image *source)
{
    if (!source) return true;
    if (gl_takes_only_compressed(format))
        return gl_error(ctx, call->part ? GL_INVALID_OPERATION : GL_INVALID_VALUE,
                        "format 0x%x takes only compressed data", format->name);
    if (call->copy) return true;
    if (!gl_check_format(ctx, source->format, source->type)) return false;
    bool depth = gl_aspects_of(source->format) >> GL_ASPECT_DEPTH & 1;
    bool converts = source->format != format->name && source->format != format->base;
    if (depth != (format->depth_bits != 0) || (converts && gl_is_es(ctx)))
        return gl_error(ctx, GL_INVALID_OPERATION,
                        "pixels of format 0x%x do not suit a texture of format 0x%x",
                        source->format, format->name);
    return source->format != GL_STENCIL_INDEX || gl_bad_enum(ctx, "texture format", source->format);
}

static bool check_format(gl_context *ctx, const gl_image_call *call, gl_texture_kind kind,
                         const gl_internal_format *format)
{
    if (format->depth_bits && kind == GL_KIND_3D)
        return gl_error(ctx, GL_INVALID_OPERATION, "a 3D texture cannot hold depth");
    if (format->blocks && kind != GL_KIND_2D && kind != GL_KIND_CUBE)
        return gl_error(ctx, GL_INVALID_ENUM, "only 2D textures and cube maps can be compressed");
    if (format->blocks && call->border)
        return gl_error(ctx, GL_INVALID_OPERATION, "a compressed texture cannot have a border");
    return true;
}

static bool check_shape(gl_context *ctx, const gl_image_call *call, gl_texture_kind kind)
{
    int most_border = gl_is_es(ctx) || kind == GL_KIND_RECTANGLE ? 0 : 1;
    if (call->border < 0 || call->border > most_border)
        return gl_error(ctx, GL_INVALID_VALUE, "the border cannot be %d", call->border);
    for (int axis = 0; axis < 3; axis++)
        if (call->size[axis] < 2 * border_along(call, axis, call->border))
            return gl_error(ctx, GL_INVALID_VALUE, "a side cannot be %d long", call->size[axis]);
    return kind != GL_KIND_CUBE || call->size[0] == call->size[1] ||
           gl_error(ctx, GL_INVALID_VALUE, "the faces of a cube map must be square");
}

/* GL_NO_ERROR, or what is the matter with so large an image. */
static GLenum size_error(const gl_image_call *call, gl_texture_kind kind)
{
    int limit = kind == GL_KIND_3D ? CDL_MAX_3D_SIZE : CDL_MAX_SIZE;
    bool storable = true;
    for (int axis = 0; axis < call->dimensions; axis++) {
        if (call->size[axis] - 2 * call->border > limit >> call->level) return GL_INVALID_VALUE;
        storable &= call->size[axis] <= limit;
    }
    storable &= (int64_t)call->size[0] * call->size[1] * call->size[2] <= MOST_TEXELS;
    return storable ? GL_NO_ERROR : GL_OUT_OF_MEMORY;
}

static bool define_image(gl_context *ctx, const gl_image_call *call, gl_image_target target,
                         const gl_client_image *source, gl_image_write *write)
{
    const gl_internal_format *format = gl_find_texture_format(ctx, call->format);
    if (!format)
        return gl_error(ctx, GL_INVALID_VALUE, "0x%x is no internal format of a texture",
                        call->format);
    if (!check_source(ctx, call, format, source) || !check_format(ctx, call, target.kind, format) ||
        !check_shape(ctx, call, target.kind))
        return false;
    gl_storage shape = {
        format, {call->size[0], call->size[1], call->size[2]}, .border = call->border};
    GLenum error = size_error(call, target.kind);
    if (target.proxy) {
        ctx->texture.proxies[target.kind][call->level] = error ? (gl_storage){0} : shape;
        return false;
    }
    if (error)
        return gl_error(ctx, error, "%dx%dx%d is too large for level %d", call->size[0],
                        call->size[1], call->size[2], call->level);
    bool same = gl_same_shape(write->storage, &shape) && !write->storage->borrowed;
    if (!gl_storage_define(ctx, write->storage, &shape)) return false;
    if (!same) gl_texture_changed(ctx, write->texture, true);
    return true;
}

static bool find_part(gl_context *ctx, const gl_image_call *call, const gl_client_image *source,
                      gl_image_write *write)
{
    const gl_storage *storage = write->storage;
    if (!storage->format)
        return gl_error(ctx, GL_INVALID_OPERATION, "the texture has no level %d yet", call->level);
    if (!source && storage->format->name != call->format)
        return gl_error(ctx, GL_INVALID_OPERATION, "the texture has format 0x%x",
                        storage->format->name);
    if (!check_source(ctx, call, storage->format, source)) return false;
    bool whole_blocks = true;
    for (int axis = 0; axis < 3; axis++) {
        int64_t start = (int64_t)call->offset[axis] + border_along(call, axis, storage->border);
        int64_t end = start + call->size[axis];
        if (start < 0 || end < start || end > storage->size[axis])
            return gl_error(ctx, GL_INVALID_VALUE, "%d texels from %d do not lie within the image",
                            call->size[axis], call->offset[axis]);
        whole_blocks &=
            start % BLOCK_SIDE == 0 && (end % BLOCK_SIDE == 0 || end == storage->size[axis]);
        write->start[axis] = (int)start;
    }
    return whole_blocks || !storage->format->blocks ||
           gl_error(ctx, GL_INVALID_OPERATION, "a compressed image changes only by whole blocks");
}

bool gl_locate_image(gl_context *ctx, const gl_image_call *call, gl_image_write *write)
{
    gl_image_target *target = &write->target;
    *write = (gl_image_write){.level = call->level};
    if (!gl_find_image_target(ctx, call->target, target) || (target->proxy && call->part) ||
        gl_texture_kinds[target->kind].dimensions != call->dimensions)
        return gl_bad_enum(ctx, "texture target", call->target);
    if (!gl_check_level(ctx, target->kind, call->level)) return false;
    write->texture = gl_bound_texture(ctx, target->kind);
    write->storage = gl_texture_level(write->texture, target->face, call->level);
    return true;
}

bool gl_open_image(gl_context *ctx, const gl_image_call *call, const gl_client_image *source,
                   gl_image_write *write)
{
    bool valid = call->part ? find_part(ctx, call, source, write)
                            : define_image(ctx, call, write->target, source, write);
    return valid && call->size[0] && call->size[1] && call->size[2];
}

void gl_close_image(gl_context *ctx, const gl_image_write *write)
{
    const gl_texture_parameters *parameters = &write->texture->parameters;
    if (parameters->generate_mipmap && write->level == parameters->base_level)
        gl_generate_mipmaps(ctx, write->texture, write->target.face);
}
