#include "cli/render_options.h"

#include "cli/cli.h"

#include <ctype.h>
#include <popt.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

enum { DEFAULT_WIDTH = 1024, DEFAULT_HEIGHT = 768 };

static bool parse_output(render_options *options, const char *text)
{
    const char *ending = strrchr(text, '.');
    if (ending && isalpha((unsigned char)ending[1]) && !strchr(ending, '/') &&
        strcasecmp(ending, ".png") != 0) {
        cli_complain("pictures are written as PNG, so '%s' should end in .png", text);
        return false;
    }
    free(options->output);
    options->output = strdup(text);
    return true;
}

/* 0 unless the text starts with a number that can be a side of a picture. */
static int parse_side(const char *text, char **end)
{
    long side = strtol(text, end, 10);
    return isdigit((unsigned char)*text) && side <= CDL_MAX_SIZE ? (int)side : 0;
}

static bool parse_size(render_options *options, const char *text)
{
    char *end = NULL;
    options->width = parse_side(text, &end);
    options->height = tolower((unsigned char)*end) == 'x' ? parse_side(end + 1, &end) : 0;
    if (options->width && options->height && !*end) return true;
    cli_complain("--size takes WIDTHxHEIGHT, each from 1 to %d, such as 800x600, not '%s'",
                 CDL_MAX_SIZE, text);
    return false;
}

static bool parse_up(render_options *options, const char *text)
{
    const char *axis = text + (*text == '-' || *text == '+');
    int index = tolower((unsigned char)*axis) - 'x';
    if (index >= 0 && index < 3 && !axis[1]) {
        options->up = (*text == '-' ? ASSET_UP_MINUS_X : ASSET_UP_X) + index;
        return true;
    }
    cli_complain("--up takes x, y, z, -x, -y or -z, not '%s'", text);
    return false;
}

enum { OPTION_OUTPUT = 1, OPTION_SIZE, OPTION_UP };

static bool (*const parsers[])(render_options *options, const char *text) = {
    [OPTION_OUTPUT] = parse_output, [OPTION_SIZE] = parse_size, [OPTION_UP] = parse_up};

static const struct poptOption option_table[] = {
    {"output", 'o', POPT_ARG_STRING, NULL, OPTION_OUTPUT, "The picture to write", "OUT.png"},
    {"size", 's', POPT_ARG_STRING, NULL, OPTION_SIZE, "Its size in pixels (default: 1024x768)",
     "WxH"},
    {"up", '\0', POPT_ARG_STRING, NULL, OPTION_UP,
     "The model's axis that points up: x, y, z, -x, -y or -z (default: as its format has it)",
     "AXIS"},
    POPT_AUTOHELP POPT_TABLEEND};

static bool are_one_file(const char *first, const char *second)
{
    struct stat a, b;
    return stat(first, &a) == 0 && stat(second, &b) == 0 && a.st_dev == b.st_dev &&
           a.st_ino == b.st_ino;
}

static bool parse_all(render_options *options, poptContext context)
{
    int option;
    while ((option = poptGetNextOpt(context)) > 0) {
        char *text = poptGetOptArg(context);
        bool parsed = parsers[option](options, text);
        free(text);
        if (!parsed) return false;
    }
    if (option < -1) {
        cli_complain("%s: %s", poptBadOption(context, 0), poptStrerror(option));
        return false;
    }
    const char *model = poptGetArg(context), *extra = poptGetArg(context);
    options->model = model ? strdup(model) : NULL;
    if (!options->model || !options->output)
        cli_complain("name a model and a picture: candela render MODEL -o OUT.png");
    else if (extra)
        cli_complain("render takes one model, but '%s' is a second", extra);
    else if (are_one_file(options->model, options->output))
        cli_complain("the picture would replace the model '%s'", options->model);
    else
        return true;
    return false;
}

bool render_options_parse(render_options *options, int argc, const char **argv)
{
    *options = (render_options){.width = DEFAULT_WIDTH, .height = DEFAULT_HEIGHT};
    argv[0] = "candela render"; /* as --help shows it */
    poptContext context = poptGetContext(NULL, argc, argv, option_table, POPT_CONTEXT_NO_EXEC);
    poptSetOtherOptionHelp(context, "MODEL -o OUT.png [OPTION...]\n\n"
                                    "Draws a model (glTF, OBJ, STL, PLY, FBX, Collada, 3DS and "
                                    "more), framed and lit.\n");
    bool parsed = parse_all(options, context);
    poptFreeContext(context);
    return parsed;
}

void render_options_free(render_options *options)
{
    free(options->model);
    free(options->output);
}
