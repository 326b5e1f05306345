/* Generates mipmaps. */
#include "gl/texture/texture.h"

/* One of the three stretches of a side with a border: the first texel, the inside, or the last. */
static void find_stretch(int which, int side, int *start, int *length)
{
    *start = which == 2 ? side - 1 : which;
    *length = which == 1 ? side - 2 : 1;
}

/* The inside and each side of the border shrink apart from one another. */
static bool halve_bordered(cdl_device *device, cdl_image *to, cdl_image *from)
{
    const cdl_image_desc *small = cdl_image_describe(to);
    const cdl_image_desc *large = cdl_image_describe(from);
    bool done = true;
    for (int layer = 0; layer < small->layers; layer++)
        for (int piece = 0; done && piece < (small->height > 1 ? 9 : 3); piece++) {
            cdl_blit_desc blit = {to, from, layer, .to_rect.height = 1, .from_rect.height = 1};
            if (layer)
                blit.from_layer = layer == small->layers - 1 ? large->layers - 1 : 2 * layer - 1;
            find_stretch(piece % 3, small->width, &blit.to_rect.x, &blit.to_rect.width);
            find_stretch(piece % 3, large->width, &blit.from_rect.x, &blit.from_rect.width);
            find_stretch(piece / 3, small->height, &blit.to_rect.y, &blit.to_rect.height);
            find_stretch(piece / 3, large->height, &blit.from_rect.y, &blit.from_rect.height);
            done = cdl_blit(device, &blit);
        }
    return done;
}

static bool halve(gl_context *ctx, const gl_storage *to, const gl_storage *from)
{
    gl_aspect aspect = from->format->depth_bits ? GL_ASPECT_DEPTH : GL_ASPECT_COLOR;
    cdl_device *device = gl_device(ctx);
    cdl_image *small = to->images[aspect];
    cdl_image *large = from->images[aspect];
    bool done = from->border
                    ? halve_bordered(device, small, large)
                    : cdl_image_halve(device, small, large, from->format->traits & GL_TRAIT_SRGB);
    return done || gl_out_of_memory(ctx);
}

void gl_generate_mipmaps(gl_context *ctx, gl_texture *texture, int face)
{
    int first = texture->parameters.base_level;
    gl_storage *base = gl_texture_level(texture, face, first);
    int steps = gl_last_level(texture, base) - first;
    bool changed = false;
    int done = 0;
    for (; done < steps; done++) {
        gl_storage *level = base + done + 1;
        gl_storage shape = gl_mipmap_shape(texture, base, done + 1);
        changed |= !gl_same_shape(level, &shape) || level->borrowed;
        if (!gl_storage_define(ctx, level, &shape) || !halve(ctx, level, level - 1)) break;
    }
    /* Only now, so that no level is made from another's losses. */
    for (gl_storage *level = base + 1; level <= base + done; level++)
        if (!gl_takes_only_compressed(level->format))
            gl_recompress(ctx, level, (cdl_rect){0, 0, level->size[0], level->size[1]});
    if (changed) gl_texture_changed(ctx, texture, true);
}

void gl_GenerateMipmap(gl_context *ctx, GLenum target)
{
    gl_texture *texture = gl_texture_for_target(ctx, target);
    if (!texture) return;
    const gl_storage *base = gl_base_level(texture);
    if (texture->kind == GL_KIND_RECTANGLE)
        gl_bad_enum(ctx, "target with mipmaps", target);
    else if (base && base->images[GL_ASPECT_STENCIL])
        gl_error(ctx, GL_INVALID_OPERATION, "stencil indices cannot be averaged");
    else if (base)
        for (int face = 0; face < gl_texture_kinds[texture->kind].faces; face++)
            gl_generate_mipmaps(ctx, texture, face);
    else if (texture->kind == GL_KIND_CUBE)
        gl_error(ctx, GL_INVALID_OPERATION, "the cube map's faces differ");
}
