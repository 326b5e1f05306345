/* Texture objects, and the storage that they share with renderbuffers. */
#ifndef CANDELA_GL_TEXTURE_TEXTURE_H
#define CANDELA_GL_TEXTURE_TEXTURE_H

#include "gl/context.h"

/* ---- Internal formats and storage ------------------------------------------------------------ */

/* Null if there is none of that name. */
const gl_internal_format *gl_find_format(GLenum name);
/* Likewise, among those that this context's textures can have. */
const gl_internal_format *gl_find_texture_format(const gl_context *ctx, GLenum name);
/* `component` is GL_RED, GL_LUMINANCE, GL_DEPTH, GL_STENCIL or the like. The format may be null. */
int gl_component_bits(const gl_internal_format *format, GLenum component);
bool gl_is_renderable(const gl_context *ctx, const gl_internal_format *format);
bool gl_is_paletted(const gl_internal_format *format);
/* Whether its images can be neither made from pixels nor changed in part. */
bool gl_takes_only_compressed(const gl_internal_format *format);
/* The value of GL_COMPRESSED_TEXTURE_FORMATS. Returns their number. */
int gl_list_compressed_formats(const gl_context *ctx, double *names);
cdl_format gl_block_format(const gl_internal_format *format);
size_t gl_blocks_size(const gl_internal_format *format, int width, int height);

/* Gives storage the format, size, border and samples of `shape`, and undefined contents. False,
 * with the error set and nothing changed, if memory ran out. */
bool gl_storage_define(gl_context *ctx, gl_storage *storage, const gl_storage *shape);
void gl_storage_free(gl_storage *storage);

static inline bool gl_storage_is_empty(const gl_storage *storage)
{
    return !storage->size[0] || !storage->size[1] || !storage->size[2];
}

/* ---- Objects --------------------------------------------------------------------------------- */

typedef struct {
    GLenum target, proxy;
    int dimensions, faces, levels;
    cdl_texture_kind sampled_as;
} gl_kind_facts;

extern const gl_kind_facts gl_texture_kinds[GL_KIND_COUNT];

/* What the target of a command for images means. */
typedef struct {
    gl_texture_kind kind;
    int face;
    bool proxy;
} gl_image_target;

bool gl_find_image_target(const gl_context *ctx, GLenum name, gl_image_target *target);
/* These are false or null, with the error set, for a wrong argument. */
bool gl_check_level(gl_context *ctx, gl_texture_kind kind, int level);
gl_texture *gl_texture_for_target(gl_context *ctx, GLenum target);

/* Null if memory ran out. */
gl_texture *gl_texture_create(gl_texture_kind kind, GLuint name);
void gl_bind_to_unit(gl_context *ctx, int unit, gl_texture *texture);
/* To call after changing the parameters, or with `levels` after defining an image. */
void gl_texture_changed(gl_context *ctx, gl_texture *texture, bool levels);
void gl_set_texture_parameters(gl_context *ctx, gl_texture *texture,
                               const gl_texture_parameters *parameters);
gl_texture_parameters gl_initial_parameters(gl_texture_kind kind);

static inline gl_texture *gl_bound_texture(const gl_context *ctx, gl_texture_kind kind)
{
    return ctx->texture.units[ctx->active_unit].bound[kind];
}

static inline gl_storage *gl_texture_level(gl_texture *texture, int face, int level)
{
    return &texture->levels[face * CDL_MAX_LEVELS + level];
}

/* ---- Levels ---------------------------------------------------------------------------------- */

static inline bool gl_uses_mipmaps(GLenum filter) { return filter > GL_LINEAR; }

/* The base level of the first face; null unless all faces have one, and alike. */
const gl_storage *gl_base_level(gl_texture *texture);
/* The last level of a full set of mipmaps. */
int gl_last_level(const gl_texture *texture, const gl_storage *base);
/* The shape of the level that is `steps` below the base. */
gl_storage gl_mipmap_shape(const gl_texture *texture, const gl_storage *base, int steps);
bool gl_same_shape(const gl_storage *a, const gl_storage *b);
void gl_generate_mipmaps(gl_context *ctx, gl_texture *texture, int face);

/* An image that a command is about to write. */
typedef struct {
    gl_texture *texture;
    gl_storage *storage;
    gl_image_target target;
    int level;
    int start[3]; /* counted from the border's corner */
} gl_image_write;

/* Finds the image of a call's target and level. False, with the error set, if there can be none. */
bool gl_locate_image(gl_context *ctx, const gl_image_call *call, gl_image_write *write);
/* Checks the rest, and defines the image unless the call changes a part. `source` has the format of
 * the pixels to come, and is null for compressed data. False if there is nothing to write. */
bool gl_open_image(gl_context *ctx, const gl_image_call *call, const gl_client_image *source,
                   gl_image_write *write);
/* Follows a write that gl_open_image allowed. */
void gl_close_image(gl_context *ctx, const gl_image_write *write);
/* Makes the blocks of a compressed image from its pixels, and then its pixels from those. */
void gl_recompress(gl_context *ctx, gl_storage *storage, cdl_rect rect);

/* ---- Drawing --------------------------------------------------------------------------------- */

/* The texture that a unit samples, or null. */
gl_texture *gl_sampled_texture(const gl_texture_unit *unit);
void gl_validate_textures(gl_context *ctx, gl_dirty dirty);
void gl_send_stage(gl_context *ctx, int unit);
gl_texture_environment gl_initial_environment(void);
/* The core's address mode for a wrap mode; negative if it is none. */
int gl_to_address(GLenum wrap);

#endif
