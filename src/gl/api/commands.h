/* Declares the function behind each entry point, and gl_run_* for those that lists record. */
#ifndef CANDELA_GL_API_COMMANDS_H
#define CANDELA_GL_API_COMMANDS_H

#include "gl/api/each.h"
#include "gl/types.h"

#define FUNCTION(result, name, ...) result gl_##name(gl_context *ctx GL_MORE_TYPES(__VA_ARGS__));
#define DIRECT(name, ...) FUNCTION(void, name, __VA_ARGS__)
#define FORM(name, ...) DIRECT(name, __VA_ARGS__)
#define INNER(name, ...) DIRECT(name, __VA_ARGS__) DIRECT(run_##name, __VA_ARGS__)
#define INNER_ANYWHERE(name, ...) INNER(name, __VA_ARGS__)
#define COMMAND(name, ...) INNER(name, __VA_ARGS__)
#define SETTER(name) INNER(name, GLenum, gl_values)
#define TARGET_SETTER(name) INNER(name, GLenum, GLenum, gl_values)
#define TARGET_FORMS(name) DIRECT(run_##name, GLenum, GLenum, gl_values)
#define GETTER(name) FUNCTION(bool, name, GLenum, GLenum, gl_values *)
#define ALIAS(name, suffix)
#include "gl/api/entries.def"

#endif
