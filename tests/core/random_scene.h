/* Seeded scenes that wander through all of the core's state. */
#ifndef CANDELA_TESTS_CORE_RANDOM_SCENE_H
#define CANDELA_TESTS_CORE_RANDOM_SCENE_H

#include <candela/candela.h>

typedef struct {
    uint64_t color, depth, stencil; /* hashes of the images */
    uint64_t samples_passed;
    bool complete; /* no call failed */
} scene_digest;

/* The core's draws are called in the given rounding mode, such as FE_TONEAREST. */
scene_digest draw_random_scene(const cdl_device_desc *desc, int seed, int rounding);

#endif
