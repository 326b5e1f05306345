#include "assets/report.h"

#include <stdarg.h>
#include <stdio.h>

void asset_set_error(asset_report *report, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(report->error, sizeof report->error, format, arguments);
    va_end(arguments);
}

void asset_warn(asset_report *report, const char *format, ...)
{
    if (!report->warn) return;
    char message[2 * sizeof report->error];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    report->warn(report->user, message);
}
