#include "window/shared/object.h"

#include <pthread.h>

typedef LIST_HEAD(, win_object) object_list;

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static object_list objects;

void win_publish(win_object *object, const void *display, uintptr_t handle)
{
    object->display = display;
    object->handle = handle;
    object->references = 1;
    pthread_mutex_lock(&lock);
    LIST_INSERT_HEAD(&objects, object, link);
    pthread_mutex_unlock(&lock);
}

void win_withdraw(win_object *object)
{
    pthread_mutex_lock(&lock);
    LIST_REMOVE(object, link);
    pthread_mutex_unlock(&lock);
    win_release(object);
}

void win_withdraw_all(const void *display, bool (*which)(const win_object *object))
{
    object_list withdrawn = LIST_HEAD_INITIALIZER(withdrawn);
    pthread_mutex_lock(&lock);
    for (win_object *each = LIST_FIRST(&objects), *next; each; each = next) {
        next = LIST_NEXT(each, link);
        if (each->display != display || (which && !which(each))) continue;
        LIST_REMOVE(each, link);
        LIST_INSERT_HEAD(&withdrawn, each, link);
    }
    pthread_mutex_unlock(&lock);
    for (win_object *each = LIST_FIRST(&withdrawn), *next; each; each = next) {
        next = LIST_NEXT(each, link);
        win_release(each);
    }
}

static win_object *search(bool (*which)(const win_object *, const void *), const void *key)
{
    win_object *each;
    pthread_mutex_lock(&lock);
    LIST_FOREACH(each, &objects, link)
    if (which(each, key)) break;
    pthread_mutex_unlock(&lock);
    return each;
}

static bool is_named_like(const win_object *object, const void *key)
{
    const win_object *wanted = key;
    return object->handle == wanted->handle && object->kind == wanted->kind &&
           (!wanted->display || object->display == wanted->display);
}

void *win_find(win_kind kind, const void *display, uintptr_t handle)
{
    return search(is_named_like, &(win_object){.kind = kind, .display = display, .handle = handle});
}

bool win_any(bool (*which)(const win_object *object, const void *key), const void *key)
{
    return search(which, key);
}

void win_retain(win_object *object)
{
    if (object) object->references++;
}

void win_release(win_object *object)
{
    if (object && --object->references == 0) object->destroy(object);
}
