/* Records why a call failed, for cdl_last_error. */
#ifndef CANDELA_BASE_ERROR_H
#define CANDELA_BASE_ERROR_H

#include <candela/candela.h>

void cdl_set_error(cdl_status status, const char *message);

/* Both return false, so that a failing call can end with `return cdl_invalid("...")`. */
static inline bool cdl_invalid(const char *message)
{
    cdl_set_error(CDL_INVALID_ARGUMENT, message);
    return false;
}

static inline bool cdl_out_of_memory(void)
{
    cdl_set_error(CDL_OUT_OF_MEMORY, "out of memory");
    return false;
}

#endif
