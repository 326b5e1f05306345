#include "cli/studio/film.h"

/* Four samples of colour and depth take 32 bytes a pixel. */
enum { BAND_PIXELS = 8 << 20 };

typedef struct {
    cdl_image *color, *depth;
    cdl_image *halved; /* only if the scale is 2 */
    cdl_target *target;
} band;

static bool create_band(cdl_device *device, band *self, int width, int rows, int scale)
{
    cdl_image_desc desc = {.width = width, .height = rows, .kind = CDL_IMAGE_RGB};
    *self = (band){.halved = scale == 2 ? cdl_image_create(&desc) : NULL};
    desc.width *= scale;
    desc.height *= scale;
    desc.samples = 4;
    self->color = cdl_image_create(&desc);
    desc.kind = CDL_IMAGE_DEPTH;
    self->depth = cdl_image_create(&desc);
    if (self->color && self->depth && (self->halved || scale == 1))
        self->target = cdl_target_create(
            device, &(cdl_target_desc){.color = self->color, .depth = self->depth});
    return self->target;
}

static bool read_band(cdl_device *device, const band *self, const asset_image *rows)
{
    cdl_pixels pixels = asset_image_pixels(rows);
    return cdl_finish(device) &&
           (!self->halved || cdl_image_halve(device, self->halved, self->color, false)) &&
           cdl_image_read(device, self->halved ? self->halved : self->color, 0, 0, 0, &pixels);
}

bool film_expose(cdl_device *device, const asset_image *picture, int scale,
                 bool (*draw)(void *context), void *context)
{
    int width = picture->width, height = picture->height;
    int rows = BAND_PIXELS / (width * scale * scale);
    if (rows > height) rows = height;
    band current;
    bool exposed = create_band(device, &current, width, rows, scale);
    cdl_set_target(device, current.target);
    for (int top = 0; exposed && top < height; top += rows) {
        cdl_set_viewport(device, &(cdl_viewport){.enabled = true,
                                                 .y = -top * scale,
                                                 .width = width * scale,
                                                 .height = height * scale,
                                                 .far_depth = 1});
        asset_image part = {picture->pixels + (size_t)top * width, width,
                            rows < height - top ? rows : height - top};
        exposed = draw(context) && read_band(device, &current, &part);
    }
    cdl_set_target(device, NULL);
    cdl_target_release(current.target);
    cdl_image_release(current.halved);
    cdl_image_release(current.depth);
    cdl_image_release(current.color);
    return exposed;
}
