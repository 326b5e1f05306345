#include "assets/parallel.h"

#include <candela/candela.h>
#include <pthread.h>
#include <stdatomic.h>

typedef struct {
    void (*job)(void *context, size_t index);
    void *context;
    size_t count;
    atomic_size_t next;
} job_queue;

static void *drain(void *argument)
{
    job_queue *queue = argument;
    for (size_t index; (index = queue->next++) < queue->count;) queue->job(queue->context, index);
    return NULL;
}

void asset_run_jobs(int threads, size_t count, void (*job)(void *context, size_t index),
                    void *context)
{
    job_queue queue = {job, context, count, 0};
    pthread_t helpers[CDL_MAX_THREADS];
    int started = 0;
    while (started + 1 < threads && (size_t)started + 1 < count && started < CDL_MAX_THREADS &&
           pthread_create(&helpers[started], NULL, drain, &queue) == 0)
        started++;
    drain(&queue);
    while (started > 0) pthread_join(helpers[--started], NULL);
}
