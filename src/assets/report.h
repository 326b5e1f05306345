/* How the readers and writers say what went wrong. They never print. */
#ifndef CANDELA_ASSETS_REPORT_H
#define CANDELA_ASSETS_REPORT_H

#include <stdbool.h>

typedef struct {
    char error[1024]; /* why a call failed; the caller knows which file it asked for */
    /* Receives what was left out of a result that is still usable. May be null. */
    void (*warn)(void *user, const char *message);
    void *user;
} asset_report;

__attribute__((format(printf, 2, 3))) void asset_set_error(asset_report *report, const char *format,
                                                           ...);
__attribute__((format(printf, 2, 3))) void asset_warn(asset_report *report, const char *format,
                                                      ...);

/* Both are false, so that a failing call can end with `return ASSET_FAIL(report, "...")`. */
#define ASSET_FAIL(...) (asset_set_error(__VA_ARGS__), false)
#define ASSET_OUT_OF_MEMORY(report) ASSET_FAIL(report, "out of memory")

#endif
