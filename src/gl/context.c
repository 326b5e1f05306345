/* The life of a context. */
#include "gl/vertex/vertex.h"

#include <stdlib.h>

_Thread_local gl_context *gl_current __attribute__((tls_model("initial-exec")));

const gl_module *const gl_modules[GL_MODULE_COUNT] = {
    &gl_framebuffer_module,     &gl_texture_module,     &gl_pixel_module,
    &gl_transform_module,       &gl_lighting_module,    &gl_texgen_module,
    &gl_primitive_module,       &gl_fragment_module,    &gl_fog_module,
    &gl_blend_module,           &gl_immediate_module,   &gl_array_module,
    &gl_buffer_module,          &gl_evaluator_module,   &gl_feedback_module,
    &gl_raster_position_module, &gl_query_module,       &gl_list_module,
    &gl_attribute_stack_module, &gl_information_module,
};

static void for_each_table(gl_shared *shared, void (*visit)(gl_names *names))
{
    visit(&shared->lists);
    visit(&shared->buffers);
    visit(&shared->framebuffers);
    visit(&shared->renderbuffers);
    visit(&shared->textures);
}

static void destroy_shared(void *shared) { for_each_table(shared, gl_names_destroy); }

static gl_shared *create_shared(void)
{
    gl_shared *shared = gl_object_create(sizeof *shared, 0, destroy_shared);
    if (shared) for_each_table(shared, gl_names_init);
    return shared;
}

static void destroy(gl_context *ctx, int module_count)
{
    for (int i = module_count - 1; i >= 0; i--)
        if (gl_modules[i]->destroy) gl_modules[i]->destroy(ctx);
    gl_release(ctx->shared);
    cdl_device_destroy(ctx->device);
    free(ctx);
}

gl_context *gl_context_create(gl_api api, gl_context *share)
{
    gl_context *ctx = calloc(1, sizeof *ctx);
    if (!ctx) return NULL;
    gl_index_state_table();
    ctx->api = api;
    ctx->call = "the window system";
    ctx->dirty = GL_DIRTY_ALL;
    ctx->device = cdl_device_create(NULL);
    ctx->shared = share ? gl_retain(share->shared) : create_shared();

    bool ready = ctx->device && ctx->shared;
    int started = 0;
    while (ready && started < GL_MODULE_COUNT) {
        const gl_module *module = gl_modules[started++];
        ready = !module->init || module->init(ctx);
    }
    if (ready) return ctx;
    destroy(ctx, started);
    return NULL;
}

void gl_context_destroy(gl_context *ctx)
{
    if (!ctx) return;
    if (ctx == gl_current) gl_make_current(NULL, NULL, NULL);
    destroy(ctx, GL_MODULE_COUNT);
}

static void bind_drawables(gl_context *ctx, gl_drawable *draw, gl_drawable *read)
{
    ctx->draw = draw;
    ctx->read = read;
    /* Other contexts may have changed shared objects in the meantime. */
    ctx->dirty |= GL_DIRTY_FRAMEBUFFER | GL_DIRTY_EIGHT(GL_DIRTY_TEXTURE0);
    ctx->destination.front = false;
    if (!draw || ctx->has_had_drawable) return;

    ctx->has_had_drawable = true;
    const GLint whole[4] = {0, 0, draw->width, draw->height};
    gl_update(ctx, ctx->transform.viewport, whole, sizeof whole, GL_DIRTY_VIEWPORT);
    gl_update(ctx, ctx->fragment.scissor, whole, sizeof whole, GL_DIRTY_SCISSOR);
}

void gl_make_current(gl_context *ctx, gl_drawable *draw, gl_drawable *read)
{
    if (gl_current) {
        gl_finish(gl_current);
        bind_drawables(gl_current, NULL, NULL);
    }
    gl_current = ctx;
    if (ctx) bind_drawables(ctx, draw, read);
}

gl_context *gl_current_context(void) { return gl_current; }

cdl_device *gl_device(gl_context *ctx)
{
    gl_flush_vertices(ctx);
    return ctx->device;
}

void gl_finish(gl_context *ctx)
{
    if (!ctx) return;
    if (!cdl_finish(gl_device(ctx))) gl_out_of_memory(ctx);
    gl_drawable *draw = ctx->draw;
    if (!draw || !draw->front_changed) return;
    draw->front_changed = false;
    if (draw->show_front) draw->show_front(draw);
}

void gl_Finish(gl_context *ctx) { gl_finish(ctx); }

/* Finishing costs a pass over the frame, so it is done only if somebody could see the result. */
void gl_Flush(gl_context *ctx)
{
    gl_flush_vertices(ctx);
    bool visible = ctx->draw && ctx->draw->front_changed;
    if (visible || atomic_load(&ctx->shared->object.references) > 1) gl_finish(ctx);
}
