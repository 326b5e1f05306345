/* The things that programs hold handles to. A handle is looked up before use, so that a stale one
 * gives an error. */
#ifndef CANDELA_WINDOW_SHARED_OBJECT_H
#define CANDELA_WINDOW_SHARED_OBJECT_H

#include <stdatomic.h>
#include <stdbool.h>
#include <stdint.h>
#include <sys/queue.h>

typedef enum { WIN_CONTEXT, WIN_SURFACE, WIN_IMAGE } win_kind;

/* The first member of each. */
typedef struct win_object win_object;
struct win_object {
    win_kind kind;
    void (*destroy)(win_object *object);
    const void *display;
    uintptr_t handle;
    atomic_int references;
    LIST_ENTRY(win_object) link;
};

/* Gives the object its first reference, which lasts until it is withdrawn. */
void win_publish(win_object *object, const void *display, uintptr_t handle);
/* The handle becomes stale at once. The object lives on while it is current. */
void win_withdraw(win_object *object);
/* Withdraws those of a display's objects that `which` picks, or with null all. */
void win_withdraw_all(const void *display, bool (*which)(const win_object *object));

/* A null display matches any. */
void *win_find(win_kind kind, const void *display, uintptr_t handle);
/* Whether `which` picks an object, given `key`. */
bool win_any(bool (*which)(const win_object *object, const void *key), const void *key);

/* Both accept null. */
void win_retain(win_object *object);
void win_release(win_object *object);

#endif
