/* The command line of `candela render`. */
#ifndef CANDELA_CLI_RENDER_OPTIONS_H
#define CANDELA_CLI_RENDER_OPTIONS_H

#include "assets/model.h"

typedef struct {
    char *model, *output;
    int width, height;
    asset_up up;
} render_options;

/* False after a complaint. Exits after --help. Either way, free the options. */
bool render_options_parse(render_options *options, int argc, const char **argv);
void render_options_free(render_options *options);

#endif
