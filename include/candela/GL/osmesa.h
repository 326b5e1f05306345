/* Off-screen OpenGL: the OSMesa interface, as Candela's libOSMesa offers it.
 *
 * For systems that no longer ship this header: add -I PREFIX/include/candela. */
#ifndef OSMESA_H
#define OSMESA_H

#include <GL/gl.h>

#ifdef __cplusplus
extern "C" {
#endif

#define OSMESA_MAJOR_VERSION 11
#define OSMESA_MINOR_VERSION 2
#define OSMESA_PATCH_VERSION 0

/* The order of a pixel's components. There are no colour-index contexts. */
#define OSMESA_COLOR_INDEX GL_COLOR_INDEX
#define OSMESA_RGBA GL_RGBA
#define OSMESA_BGRA 0x1
#define OSMESA_ARGB 0x2
#define OSMESA_RGB GL_RGB
#define OSMESA_BGR 0x4
#define OSMESA_RGB_565 0x5

/* For OSMesaPixelStore and OSMesaGetIntegerv. */
#define OSMESA_ROW_LENGTH 0x10 /* pixels from one row to the next; 0 means the width */
#define OSMESA_Y_UP 0x11       /* whether the buffer starts with the bottom row, as at first */

/* For OSMesaGetIntegerv. */
#define OSMESA_WIDTH 0x20
#define OSMESA_HEIGHT 0x21
#define OSMESA_FORMAT 0x22
#define OSMESA_TYPE 0x23
#define OSMESA_MAX_WIDTH 0x24
#define OSMESA_MAX_HEIGHT 0x25

/* For OSMesaCreateContextAttribs, as is OSMESA_FORMAT. */
#define OSMESA_DEPTH_BITS 0x30
#define OSMESA_STENCIL_BITS 0x31
#define OSMESA_ACCUM_BITS 0x32
#define OSMESA_PROFILE 0x33
#define OSMESA_CORE_PROFILE 0x34
#define OSMESA_COMPAT_PROFILE 0x35
#define OSMESA_CONTEXT_MAJOR_VERSION 0x36
#define OSMESA_CONTEXT_MINOR_VERSION 0x37

typedef struct osmesa_context *OSMesaContext;
typedef void (*OSMESAproc)(void);

/* With 24 bits of depth and 8 of stencil. `share` may be null. All three return null on failure. */
GLAPI OSMesaContext GLAPIENTRY OSMesaCreateContext(GLenum format, OSMesaContext share);
GLAPI OSMesaContext GLAPIENTRY OSMesaCreateContextExt(GLenum format, GLint depth_bits,
                                                      GLint stencil_bits, GLint accum_bits,
                                                      OSMesaContext share);
/* Pairs of a name and a value, ended by 0. Core profiles and versions above 1.5 are refused. */
GLAPI OSMesaContext GLAPIENTRY OSMesaCreateContextAttribs(const int *attributes,
                                                          OSMesaContext share);
GLAPI void GLAPIENTRY OSMesaDestroyContext(OSMesaContext context);

/* The context draws into `buffer`, which holds the picture after glFinish or glFlush. `type` is
 * GL_UNSIGNED_BYTE, GL_UNSIGNED_SHORT or GL_FLOAT, or for OSMESA_RGB_565 GL_UNSIGNED_SHORT_5_6_5.
 * A null context and buffer leave the thread without a context. */
GLAPI GLboolean GLAPIENTRY OSMesaMakeCurrent(OSMesaContext context, void *buffer, GLenum type,
                                             GLsizei width, GLsizei height);
GLAPI OSMesaContext GLAPIENTRY OSMesaGetCurrentContext(void);

GLAPI void GLAPIENTRY OSMesaPixelStore(GLint name, GLint value);
GLAPI void GLAPIENTRY OSMesaGetIntegerv(GLint name, GLint *value);

/* A copy of the depths, bottom row first, as unsigned integers of the context's depth bits (16, 24
 * or 32). glFinish keeps it up to date until the size changes. */
GLAPI GLboolean GLAPIENTRY OSMesaGetDepthBuffer(OSMesaContext context, GLint *width, GLint *height,
                                                GLint *bytes_per_value, void **buffer);
GLAPI GLboolean GLAPIENTRY OSMesaGetColorBuffer(OSMesaContext context, GLint *width, GLint *height,
                                                GLint *format, void **buffer);

/* Null for a function that Candela lacks. */
GLAPI OSMESAproc GLAPIENTRY OSMesaGetProcAddress(const char *name);

/* These have no effect: colours are always clamped, and there are no filters. */
GLAPI void GLAPIENTRY OSMesaColorClamp(GLboolean enable);
GLAPI void GLAPIENTRY OSMesaPostprocess(OSMesaContext context, const char *filter, unsigned enable);

#ifdef __cplusplus
}
#endif

#endif
