/* The process's one thread pool. A queue's owner publishes numbered items; workers and the owner
 * itself run them. Workers start on first need, sleep when idle and start again after a fork. */
#ifndef CANDELA_BASE_POOL_H
#define CANDELA_BASE_POOL_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct cdl_queue cdl_queue;

/* `scratch` belongs to the running thread. It starts as zeros and keeps what an item leaves. */
typedef void cdl_task(void *context, uint32_t item, void *scratch);

/* At most `threads` work on the queue at once, its owner included. */
cdl_queue *cdl_queue_create(int threads, size_t scratch_size);
/* The queue must be finished. */
void cdl_queue_destroy(cdl_queue *queue);

/* The owner's own scratch memory. */
void *cdl_queue_scratch(const cdl_queue *queue);

/* Starts numbering a finished queue's items from 0, for another task. */
void cdl_queue_begin(cdl_queue *queue, cdl_task *task, void *context);
/* Adds items. Workers that are awake take them; sleeping ones are woken until `helpers` are. */
void cdl_queue_publish(cdl_queue *queue, uint32_t count, int helpers);
/* Runs items on the owner's thread until at most `backlog` wait for a thread. */
void cdl_queue_help(cdl_queue *queue, uint32_t backlog);
/* Helps, then waits until every item is done. */
void cdl_queue_finish(cdl_queue *queue);

#endif
