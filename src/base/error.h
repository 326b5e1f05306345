/* Records why a call failed, for cdl_last_error. */
#ifndef CANDELA_BASE_ERROR_H
#define CANDELA_BASE_ERROR_H

#include <stdbool.h>

/* Both return false, so that a failing call can end with `return cdl_invalid("...")`. */
bool cdl_invalid(const char *message);
bool cdl_out_of_memory(void);

#endif
