#include "base/error.h"

#include <candela/candela.h>

static _Thread_local cdl_error last_error = {CDL_OK, "no error"};

cdl_error cdl_last_error(void) { return last_error; }

bool cdl_invalid(const char *message)
{
    last_error = (cdl_error){CDL_INVALID_ARGUMENT, message};
    return false;
}

bool cdl_out_of_memory(void)
{
    last_error = (cdl_error){CDL_OUT_OF_MEMORY, "out of memory"};
    return false;
}
