#ifndef CANDELA_TESTS_WINDOW_EGL_SUPPORT_H
#define CANDELA_TESTS_WINDOW_EGL_SUPPORT_H

#include "support.h"

#include <EGL/egl.h>
#include <EGL/eglext.h>

#define LIST(...) ((const EGLint[]){__VA_ARGS__, EGL_NONE})
#define assert_fails(call, error)               \
    do {                                        \
        assert_false(call);                     \
        assert_int_equal(eglGetError(), error); \
    } while (0)

#endif
