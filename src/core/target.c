#include "base/error.h"
#include "core/device.h"
#include "core/resources.h"

#include <stdlib.h>

static bool make_images(cdl_target_desc *desc)
{
    cdl_image **const places[3] = {&desc->color, &desc->depth, &desc->stencil};
    static const cdl_image_kind kinds[3] = {CDL_IMAGE_RGBA, CDL_IMAGE_DEPTH, CDL_IMAGE_STENCIL};
    for (int i = 0; i < 3; i++) {
        *places[i] = cdl_image_create(&(cdl_image_desc){.width = desc->width,
                                                        .height = desc->height,
                                                        .samples = desc->samples,
                                                        .kind = kinds[i]});
        if (!*places[i]) return false;
    }
    return true;
}

static bool measure(cdl_target_desc *desc)
{
    if ((desc->color && !is_color(desc->color->desc.kind)) ||
        (desc->depth && desc->depth->desc.kind != CDL_IMAGE_DEPTH) ||
        (desc->stencil && desc->stencil->desc.kind != CDL_IMAGE_STENCIL))
        return cdl_invalid("one of the target's images is of the wrong kind");
    if (desc->color && (desc->color_layer < 0 || desc->color_layer >= desc->color->desc.layers))
        return cdl_invalid("the colour image has no such layer");
    const cdl_image *const images[3] = {desc->color, desc->depth, desc->stencil};
    desc->width = desc->height = CDL_MAX_SIZE, desc->samples = 0;
    for (int i = 0; i < 3; i++) {
        if (!images[i]) continue;
        const cdl_image_desc *image = &images[i]->desc;
        if (desc->samples && desc->samples != image->samples)
            return cdl_invalid("the target's images differ in samples");
        desc->samples = image->samples;
        desc->width = min_int(desc->width, image->width),
        desc->height = min_int(desc->height, image->height);
    }
    return true;
}

cdl_target *cdl_target_create(cdl_device *device, const cdl_target_desc *desc)
{
    cdl_target *target = malloc(sizeof *target);
    if (!target) return cdl_out_of_memory(), NULL;
    *target = (cdl_target){1, desc ? *desc : (cdl_target_desc){0}};
    cdl_target_desc *own = &target->desc;
    cdl_image_retain(own->color), cdl_image_retain(own->depth), cdl_image_retain(own->stencil);
    if (!(own->color || own->depth || own->stencil || make_images(own)) || !measure(own)) {
        cdl_target_release(target);
        return NULL;
    }
    if (device && !device->target) cdl_set_target(device, target);
    return target;
}

void cdl_target_release(cdl_target *target)
{
    if (!target || !drop_reference(&target->references)) return;
    cdl_image_release(target->desc.color);
    cdl_image_release(target->desc.depth);
    cdl_image_release(target->desc.stencil);
    free(target);
}

const cdl_target_desc *cdl_target_describe(const cdl_target *target) { return &target->desc; }

void cdl_set_target(cdl_device *device, cdl_target *target)
{
    if (device->target == target) return;
    cdl_pass_end(device);
    if (target) add_reference(&target->references);
    cdl_target_release(device->target);
    device->target = target;
}
