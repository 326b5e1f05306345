/* Occlusion queries. */
#include "gl/context.h"

struct gl_query {
    gl_object object;
    cdl_query *counter;
};

static void destroy_query(void *query) { cdl_query_release(((gl_query *)query)->counter); }

cdl_query *gl_active_counter(const gl_context *ctx)
{
    return ctx->query.active ? ctx->query.active->counter : NULL;
}

static void activate(gl_context *ctx, gl_query *query)
{
    cdl_set_query(gl_device(ctx), query ? query->counter : NULL);
    ctx->query.active = query;
}

static void stop_if_active(gl_context *ctx, void *query)
{
    if (ctx->query.active == query) activate(ctx, NULL);
}

void gl_GenQueries(gl_context *ctx, GLsizei count, GLuint *names)
{
    gl_generate_names(ctx, &ctx->query.names, count, names);
}

void gl_DeleteQueries(gl_context *ctx, GLsizei count, const GLuint *names)
{
    gl_delete_names(ctx, &ctx->query.names, count, names, stop_if_active);
}

GLboolean gl_IsQuery(gl_context *ctx, GLuint name)
{
    return gl_names_find(&ctx->query.names, name) != NULL;
}

static bool check_target(gl_context *ctx, GLenum target)
{
    return target == GL_SAMPLES_PASSED || gl_bad_enum(ctx, "query target", target);
}

void gl_BeginQuery(gl_context *ctx, GLenum target, GLuint name)
{
    if (!check_target(ctx, target)) return;
    if (!name || ctx->query.active) {
        gl_error(ctx, GL_INVALID_OPERATION, name ? "a query is already active" : "0 is no query");
        return;
    }
    gl_query *query = gl_object_create(sizeof *query, name, destroy_query);
    if (query) query->counter = cdl_query_create();
    if (!query || !query->counter) {
        gl_release(query);
        gl_out_of_memory(ctx);
    } else if (gl_names_insert(&ctx->query.names, query)) {
        activate(ctx, query);
    } else {
        gl_out_of_memory(ctx);
    }
}

void gl_EndQuery(gl_context *ctx, GLenum target)
{
    if (!check_target(ctx, target)) return;
    if (ctx->query.active)
        activate(ctx, NULL);
    else
        gl_error(ctx, GL_INVALID_OPERATION, "no query is active");
}

void gl_GetQueryiv(gl_context *ctx, GLenum target, GLenum pname, GLint *out)
{
    if (!check_target(ctx, target)) return;
    if (pname == GL_QUERY_COUNTER_BITS)
        *out = 32;
    else if (pname == GL_CURRENT_QUERY)
        *out = gl_name_of(ctx->query.active);
    else
        gl_bad_enum(ctx, "query parameter", pname);
}

static void get_object(gl_context *ctx, GLuint name, GLenum pname, GLuint *out, GLuint most)
{
    gl_query *query = gl_names_find(&ctx->query.names, name);
    if (!query || query == ctx->query.active) {
        gl_error(ctx, GL_INVALID_OPERATION, "query %u %s", name,
                 query ? "is still active" : "has never been begun");
    } else if (pname == GL_QUERY_RESULT_AVAILABLE) {
        *out = GL_TRUE; /* asking for the result finishes the work */
    } else if (pname == GL_QUERY_RESULT) {
        uint64_t samples = cdl_query_result(gl_device(ctx), query->counter);
        *out = samples < most ? (GLuint)samples : most;
    } else {
        gl_bad_enum(ctx, "query object parameter", pname);
    }
}

void gl_GetQueryObjectiv(gl_context *ctx, GLuint name, GLenum pname, GLint *out)
{
    get_object(ctx, name, pname, (GLuint *)out, INT32_MAX);
}

void gl_GetQueryObjectuiv(gl_context *ctx, GLuint name, GLenum pname, GLuint *out)
{
    get_object(ctx, name, pname, out, UINT32_MAX);
}

static bool init(gl_context *ctx)
{
    gl_names_init(&ctx->query.names);
    return true;
}

static void destroy(gl_context *ctx)
{
    cdl_set_query(ctx->device, NULL);
    gl_names_destroy(&ctx->query.names);
}

const gl_module gl_query_module = {.init = init, .destroy = destroy};
