/* What the vertex array commands share. */
#ifndef CANDELA_GL_VERTEX_ARRAYS_H
#define CANDELA_GL_VERTEX_ARRAYS_H

#include "gl/vertex/vertex.h"

/* Gives each array of a zeroed set its initial format. */
void gl_init_array_set(gl_array_set *set);
void gl_toggle_array(gl_context *ctx, GLenum name, bool on);
/* Any array's switch, size, type, stride or buffer binding, for the state table. */
int gl_array_property(gl_context *ctx, GLenum name, double *values);
size_t gl_type_size(cdl_type type);

#endif
