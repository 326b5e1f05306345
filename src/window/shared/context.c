#include "window/shared/context.h"

#include <pthread.h>
#include <stdlib.h>

/* Its destructor frees the context of a thread that ends, for other threads to use. */
static pthread_key_t current_key;
static bool have_key;

static void destroy(win_object *object)
{
    gl_context_destroy(((win_context *)object)->gl);
    free(object);
}

static void hold(win_surface *draw, win_surface *read)
{
    if (!draw) return;
    win_retain(&draw->object);
    draw->threads++;
    if (read != draw) hold(read, read);
}

static void let_go(win_surface *draw, win_surface *read)
{
    if (!draw) return;
    if (read != draw) let_go(read, read);
    draw->threads--;
    win_release(&draw->object);
}

static void change_context(win_context *old, win_context *new, win_surface *draw, win_surface *read)
{
    win_surface *old_draw = old ? old->draw : NULL, *old_read = old ? old->read : NULL;
    gl_make_current(new ? new->gl : NULL, draw ? &draw->drawable : NULL,
                    read ? &read->drawable : NULL);
    if (old) old->draw = old->read = NULL;
    if (new) {
        win_retain(&new->object);
        new->draw = draw;
        new->read = read;
    }
    hold(draw, read);
    let_go(old_draw, old_read);
    if (!old) return;
    if (old != new) old->is_current = false;
    win_release(&old->object);
}

static void leave_thread(void *context) { change_context(context, NULL, NULL, NULL); }

__attribute__((constructor)) static void create_key(void)
{
    have_key = pthread_key_create(&current_key, leave_thread) == 0;
}

win_context *win_context_create(const void *display, gl_api api, const win_config *config,
                                const win_context *share)
{
    win_context *context = have_key ? malloc(sizeof *context) : NULL;
    gl_context *gl = context ? gl_context_create(api, share ? share->gl : NULL) : NULL;
    if (!gl) {
        free(context);
        return NULL;
    }
    *context = (win_context){.object = {.kind = WIN_CONTEXT, .destroy = destroy},
                             .gl = gl,
                             .api = api,
                             .config = *config};
    win_publish(&context->object, display, (uintptr_t)context);
    return context;
}

bool win_has_version(gl_api api, int major, int minor)
{
    const int newest = api == GL_API_ES ? 1 : 5;
    if (major == 1 && minor >= 0 && minor <= newest) return true;
    const char *name = api == GL_API_ES ? "OpenGL ES" : "OpenGL";
    gl_debug("the program asks for %s %d.%d, but Candela is %s 1.%d", name, major, minor, name,
             newest);
    return false;
}

win_context *win_current_context(void)
{
    return have_key ? pthread_getspecific(current_key) : NULL;
}

bool win_make_current(win_context *context, win_surface *draw, win_surface *read)
{
    win_context *old = win_current_context();
    if (!old && !context) return true;
    if (context && context != old && atomic_exchange(&context->is_current, true)) return false;
    if (pthread_setspecific(current_key, context) != 0) {
        if (context && context != old) context->is_current = false;
        return false;
    }
    change_context(old, context, draw, read);
    return true;
}

bool win_is_current_elsewhere(const win_surface *surface)
{
    const win_context *context = win_current_context();
    return surface->threads > (context && (context->draw == surface || context->read == surface));
}

void win_await_gl(void)
{
    const win_context *context = win_current_context();
    if (!context) return;
    gl_finish(context->gl);
    if (context->draw) win_surface_await_shown(context->draw);
}

void win_await_x(void)
{
    const win_context *context = win_current_context();
    if (context && context->draw) win_surface_await_x(context->draw);
}
