/* What the machine offers, and what the environment asks for. */
#ifndef CANDELA_BASE_CPU_H
#define CANDELA_BASE_CPU_H

#include <candela/candela.h>

/* These apply the defaults and limits that cdl_device_desc documents. */
cdl_isa cdl_choose_isa(cdl_isa wanted);
int cdl_choose_threads(int wanted);

const char *cdl_isa_name(cdl_isa isa);

#endif
