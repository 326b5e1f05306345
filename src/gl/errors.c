#include "gl/context.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

enum { MESSAGE_SIZE = 256 };

static bool debugging;

static void read_environment(void)
{
    const char *value = getenv("CANDELA_DEBUG");
    debugging = value && *value && strcmp(value, "0") != 0;
}

static bool wants_messages(void)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, read_environment);
    return debugging;
}

void gl_debug(const char *format, ...)
{
    if (!wants_messages()) return;
    char message[2 * MESSAGE_SIZE];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    fprintf(stderr, "candela: %s\n", message);
}

static const char *name_of_error(GLenum error)
{
    switch (error) {
    case GL_INVALID_ENUM: return "GL_INVALID_ENUM";
    case GL_INVALID_VALUE: return "GL_INVALID_VALUE";
    case GL_STACK_OVERFLOW: return "GL_STACK_OVERFLOW";
    case GL_STACK_UNDERFLOW: return "GL_STACK_UNDERFLOW";
    case GL_OUT_OF_MEMORY: return "GL_OUT_OF_MEMORY";
    case GL_INVALID_FRAMEBUFFER_OPERATION: return "GL_INVALID_FRAMEBUFFER_OPERATION";
    default: return "GL_INVALID_OPERATION";
    }
}

bool gl_error(gl_context *ctx, GLenum error, const char *format, ...)
{
    if (ctx->error == GL_NO_ERROR) ctx->error = error;
    if (!wants_messages()) return false;
    char reason[MESSAGE_SIZE];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(reason, sizeof reason, format, arguments);
    va_end(arguments);
    gl_debug("%s in %s: %s", name_of_error(error), ctx->call, reason);
    return false;
}

bool gl_bad_enum(gl_context *ctx, const char *what, GLenum value)
{
    return gl_error(ctx, GL_INVALID_ENUM, "0x%04X is no valid %s", value, what);
}

bool gl_out_of_memory(gl_context *ctx) { return gl_error(ctx, GL_OUT_OF_MEMORY, "out of memory"); }

void gl_refuse_missing_function(void)
{
    if (!gl_current) return;
    gl_current->call = "an unsupported function";
    gl_error(gl_current, GL_INVALID_OPERATION,
             "it is no part of OpenGL 1.5 or the listed extensions");
}

GLenum gl_GetError(gl_context *ctx)
{
    GLenum error = ctx->error;
    ctx->error = GL_NO_ERROR;
    return error;
}
