#include "base/error.h"

static _Thread_local cdl_error last_error = {CDL_OK, "no error"};

cdl_error cdl_last_error(void) { return last_error; }

void cdl_set_error(cdl_status status, const char *message)
{
    last_error = (cdl_error){status, message};
}
