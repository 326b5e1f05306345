/* Finds entry points by name. libglvnd asks for thousands at start-up, so they are hashed. */
#include "gl/api/export.h"

#include <pthread.h>
#include <string.h>

enum { SLOT_COUNT = 2048 }; /* about twice the number of entry points */

static const gl_entry *slots[SLOT_COUNT];

static const gl_entry **slot_of(const char *name)
{
    size_t hash = 0;
    for (const char *letter = name; *letter; letter++) hash = hash * 31 + (unsigned char)*letter;
    while (slots[hash % SLOT_COUNT] && strcmp(slots[hash % SLOT_COUNT]->name, name) != 0) hash++;
    return &slots[hash % SLOT_COUNT];
}

static void fill_slots(void)
{
    for (const gl_entry *entry = gl_command_entries; entry->name; entry++)
        *slot_of(entry->name) = entry;
    for (const gl_entry *entry = gl_attribute_entries; entry->name; entry++)
        *slot_of(entry->name) = entry;
}

gl_proc *gl_get_proc_address(const char *name)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, fill_slots);
    const gl_entry *entry = name ? *slot_of(name) : NULL;
    return entry ? entry->address : NULL;
}
