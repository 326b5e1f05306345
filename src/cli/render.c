/* `candela render`: a model goes in, and a picture comes out. */
#include "cli/cli.h"
#include "cli/crash_guard.h"
#include "cli/render_options.h"
#include "cli/studio/studio.h"

#include <stdlib.h>
#include <string.h>

static void print_warning(void *model_path, const char *message)
{
    cli_complain("warning: %s: %s", (const char *)model_path, message);
}

static bool is_blank(const asset_image *picture)
{
    size_t others = (size_t)picture->width * picture->height - 1;
    return others && memcmp(picture->pixels, picture->pixels + 1, others * 4) == 0;
}

static bool photograph(cdl_device *device, const asset_model *model, const render_options *options)
{
    asset_report report = {0};
    asset_image picture = {0};
    studio_view view = studio_default_view(model);
    studio *set = studio_create(device, model);
    bool drawn = set && asset_image_allocate(&picture, options->width, options->height, &report) &&
                 studio_photograph(set, &view, &picture);
    studio_destroy(set);
    bool saved = drawn && asset_image_save_png(options->output, &picture, &report);
    if (!drawn)
        cli_complain("cannot draw %s at %dx%d: out of memory", options->model, options->width,
                     options->height);
    else if (!saved)
        cli_complain("cannot write %s: %s", options->output, report.error);
    else if (is_blank(&picture))
        print_warning(options->model, "nothing of it shows: it is too thin, or transparent");
    free(picture.pixels);
    return saved;
}

static bool render(const render_options *options)
{
    cdl_device *device = cdl_device_create(NULL);
    if (!device) {
        cli_complain("%s", cdl_last_error().message);
        return false;
    }
    asset_report report = {.warn = print_warning, .user = options->model};
    asset_model_options loading = {options->up, cdl_device_describe(device).threads};
    asset_model model;
    crash_guard_begin(options->model);
    bool loaded = asset_model_load(options->model, &loading, &model, &report);
    crash_guard_end();
    if (!loaded) cli_complain("cannot read %s: %s", options->model, report.error);
    bool rendered = loaded && photograph(device, &model, options);
    asset_model_free(&model);
    cdl_device_destroy(device);
    return rendered;
}

int main(int argc, const char **argv)
{
    render_options options;
    int status = !render_options_parse(&options, argc, argv) ? EXIT_USAGE
                 : render(&options)                          ? EXIT_SUCCESS
                                                             : EXIT_FAILURE;
    render_options_free(&options);
    return status;
}
