/* Defines exported functions. */
#ifndef CANDELA_GL_API_EXPORT_H
#define CANDELA_GL_API_EXPORT_H

#include "gl/types.h"

/* The head of a definition. Its own prototype serves names that no header declares. */
#define GL_EXPORT(result, name, parameters)                                   \
    __attribute__((visibility("default"))) result GLAPIENTRY name parameters; \
    result GLAPIENTRY name parameters

#define GL_EXPORT_ALIAS(name, suffix) \
    extern __typeof__(name) name##suffix __attribute__((alias(#name), visibility("default")));

typedef struct {
    const char *name;
    gl_proc *address;
} gl_entry;

#define GL_ENTRY(name) {#name, (gl_proc *)(name)},

/* Each ends with a null name. */
extern const gl_entry gl_command_entries[], gl_attribute_entries[];

#endif
