/* How geometry is compiled into display lists. */
#ifndef CANDELA_GL_LIST_LIST_H
#define CANDELA_GL_LIST_LIST_H

#include "gl/context.h"

static inline bool gl_executing(const gl_context *ctx)
{
    return !gl_compiling(ctx) || ctx->list.mode == GL_COMPILE_AND_EXECUTE;
}

/* ---- The open list. On failure these set the error and return null. -------------------------- */

/* Like gl_list_append, but ahead of the geometry that the builder still holds. */
void *gl_list_add_node(gl_context *ctx, gl_replay *replay, size_t size);
/* Memory that lasts as long as the list, as does the reference to `buffer`, which may be null. */
void *gl_list_allocate(gl_context *ctx, size_t size, cdl_buffer *buffer);

/* ---- The builder, which gathers primitives into meshes --------------------------------------- */

gl_mesh_builder *gl_builder_create(void);
void gl_builder_destroy(gl_mesh_builder *builder);
/* Adds what the builder holds to the list, because another command is to follow. */
void gl_builder_flush(gl_context *ctx);

void gl_compile_begin(gl_context *ctx, GLenum mode);
void gl_compile_attribute(gl_context *ctx, int attribute, gl_vec4 value);
/* `values` is indexed by attribute. Those given, the position among them, do not become current. */
void gl_compile_vertex(gl_context *ctx, unsigned given, const gl_vec4 *values);
void gl_compile_end(gl_context *ctx);

/* ---- Meshes ---------------------------------------------------------------------------------- */

typedef struct {
    cdl_primitive primitive;
    uint32_t first, count; /* indices */
} gl_mesh_part;

/* Primitives of one family, as they were given. */
typedef struct {
    unsigned attributes;
    int width; /* their number, and so the values in a vertex */
    gl_vec4 *values;
    uint32_t *indices;
    gl_mesh_part *parts;
    size_t vertex_count, index_count, part_count;
} gl_mesh_source;

/* Adds a command that draws the mesh, which has at least one part, to the open list. */
void gl_add_mesh(gl_context *ctx, const gl_mesh_source *source);

#endif
