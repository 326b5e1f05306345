/* The part of a context that compiles and calls display lists. */
#ifndef CANDELA_GL_LIST_STATE_H
#define CANDELA_GL_LIST_STATE_H

#include "gl/types.h"

typedef struct gl_list gl_list;
typedef struct gl_mesh_builder gl_mesh_builder;

typedef struct {
    GLenum mode; /* 0, GL_COMPILE or GL_COMPILE_AND_EXECUTE */
    gl_list *open;
    gl_mesh_builder *builder;
    GLuint base;
    int nesting;
} gl_list_state;

typedef void gl_replay(gl_context *ctx, const void *arguments);

/* Adds a command to the open list, and returns room for its arguments. Null, with the error set, if
 * memory ran out. */
void *gl_list_append(gl_context *ctx, gl_replay *replay, size_t size);
/* Points `bytes` at a copy that the open list owns. False, with the error set, if memory ran out.
 */
bool gl_list_keep(gl_context *ctx, gl_bytes *bytes);

/* With GL_COMPILE_AND_EXECUTE, runs the command that was just appended. */
void gl_list_execute_last(gl_context *ctx);

#endif
