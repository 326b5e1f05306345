/* Turns draws into an anti-aliased picture of any size, in bounded memory. */
#ifndef CANDELA_CLI_STUDIO_FILM_H
#define CANDELA_CLI_STUDIO_FILM_H

#include "assets/image.h"

/* Sets the target and the viewport and calls `draw`, once for each band of a large picture. It is
 * drawn `scale` times as large, which is 1 or 2. False if `draw` is, or if memory runs out. */
bool film_expose(cdl_device *device, const asset_image *picture, int scale,
                 bool (*draw)(void *context), void *context);

#endif
