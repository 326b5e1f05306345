/* Which X visuals Candela can show pictures on, and in what format. */
#ifndef CANDELA_WINDOW_X11_VISUAL_H
#define CANDELA_WINDOW_X11_VISUAL_H

#include <X11/Xlib.h>
#include <candela/candela.h>

/* The pixel format of drawables of this depth. Null if Candela cannot draw on them. */
const cdl_format *x11_format(int depth);

bool x11_visual_is_usable(const Visual *visual, int depth);

/* Lists up to `most` usable visuals of the screen's own depth, the default one first. */
int x11_list_visuals(Display *display, int screen, VisualID *visuals, int most);

#endif
