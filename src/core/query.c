#include "base/error.h"
#include "core/device.h"
#include "core/resources.h"

#include <stdlib.h>

cdl_query *cdl_query_create(void)
{
    cdl_query *query = malloc(sizeof *query);
    cdl_memory *count = query ? cdl_memory_create(NULL, sizeof(uint64_t)) : NULL;
    if (!count) {
        free(query);
        return cdl_out_of_memory(), NULL;
    }
    *query = (cdl_query){1, count};
    return query;
}

void cdl_query_release(cdl_query *query)
{
    if (!query || !drop_reference(&query->references)) return;
    cdl_memory_release(query->count);
    free(query);
}

void cdl_set_query(cdl_device *device, cdl_query *query)
{
    if (device->state.query == query) return;
    if (query) add_reference(&query->references);
    cdl_query_release(device->state.query);
    device->state.query = query;
    device->state.snapshots.clean &= ~DIRTY_OPS;
}

uint64_t cdl_query_result(cdl_device *device, const cdl_query *query)
{
    if (memory_is_shared(query->count)) cdl_pass_end(device);
    return *(_Atomic uint64_t *)query->count->data;
}
