/* Swap intervals. Plain X11 tells nobody when the screen refreshes, so a clock stands in for it. */
#ifndef CANDELA_WINDOW_SHARED_PACE_H
#define CANDELA_WINDOW_SHARED_PACE_H

#include <stdint.h>

/* Sleeps until `interval` refreshes after the last swap, whose time it updates. */
void win_pace(int64_t *last_swap, int interval);

#endif
