/* The tables through which libglvnd finds a window system's functions. */
#ifndef CANDELA_WINDOW_SHARED_ENTRIES_H
#define CANDELA_WINDOW_SHARED_ENTRIES_H

#include "gl/gl.h"

#include <string.h>

typedef struct {
    const char *name;
    gl_proc *address;
} win_entry;

/* The conditional has the compiler check the function against the API's own prototype. */
#define WIN_ENTRY(name, function)                   \
    {                                               \
#name, (gl_proc *)(1 ? (function) : (name)) \
    }

/* A table ends with a null name. */
static inline const win_entry *win_find_entry(const win_entry *table, const char *name)
{
    for (; table->name; table++)
        if (strcmp(table->name, name) == 0) return table;
    return NULL;
}

/* Looks in a null-terminated list of tables, or else among OpenGL's functions. */
static inline void *win_get_proc_address(const win_entry *const *tables, const char *prefix,
                                         const char *name)
{
    if (strncmp(name, prefix, strlen(prefix)) != 0) return (void *)gl_get_proc_address(name);
    for (; *tables; tables++) {
        const win_entry *entry = win_find_entry(*tables, name);
        if (entry) return (void *)entry->address;
    }
    return NULL;
}

#endif
