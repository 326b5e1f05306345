/* Turns the bare types in the list of entry points into parameters, arguments and fields. */
#ifndef CANDELA_GL_API_EACH_H
#define CANDELA_GL_API_EACH_H

/* GL_EACH(f, int, float) is f(int, a2) f(float, a1). */
#define GL_EACH(f, ...) \
    __VA_OPT__(GL_EACH_PICK(__VA_ARGS__, 11, 10, 9, 8, 7, 6, 5, 4, 3, 2, 1, )(f, __VA_ARGS__))
#define GL_EACH_PICK(a, b, c, d, e, f, g, h, i, j, k, count, ...) GL_EACH_##count
#define GL_EACH_1(f, type) f(type, a1)
#define GL_EACH_2(f, type, ...) f(type, a2) GL_EACH_1(f, __VA_ARGS__)
#define GL_EACH_3(f, type, ...) f(type, a3) GL_EACH_2(f, __VA_ARGS__)
#define GL_EACH_4(f, type, ...) f(type, a4) GL_EACH_3(f, __VA_ARGS__)
#define GL_EACH_5(f, type, ...) f(type, a5) GL_EACH_4(f, __VA_ARGS__)
#define GL_EACH_6(f, type, ...) f(type, a6) GL_EACH_5(f, __VA_ARGS__)
#define GL_EACH_7(f, type, ...) f(type, a7) GL_EACH_6(f, __VA_ARGS__)
#define GL_EACH_8(f, type, ...) f(type, a8) GL_EACH_7(f, __VA_ARGS__)
#define GL_EACH_9(f, type, ...) f(type, a9) GL_EACH_8(f, __VA_ARGS__)
#define GL_EACH_10(f, type, ...) f(type, a10) GL_EACH_9(f, __VA_ARGS__)
#define GL_EACH_11(f, type, ...) f(type, a11) GL_EACH_10(f, __VA_ARGS__)

/* These give a comma before each item, to follow a context. */
#define GL_MORE_TYPES(...) __VA_OPT__(, __VA_ARGS__)
#define GL_MORE_PARAMETERS(...) GL_EACH(GL_ONE_PARAMETER, __VA_ARGS__)
#define GL_MORE_ARGUMENTS(...) GL_EACH(GL_ONE_ARGUMENT, __VA_ARGS__)
#define GL_ONE_PARAMETER(type, name) , type name
#define GL_ONE_ARGUMENT(type, name) , name

/* A whole parameter list, which is `void` if there are no types. */
#define GL_PARAMETERS(...) GL_FIRST(__VA_OPT__(, ) void) GL_REST(GL_MORE_PARAMETERS(__VA_ARGS__))
#define GL_FIRST(...) GL_FIRST_OF(__VA_ARGS__, )
#define GL_FIRST_OF(first, ...) first
#define GL_REST(...) GL_REST_OF(__VA_ARGS__)
#define GL_REST_OF(first, ...) __VA_ARGS__

#endif
