/* The images of a default framebuffer. */
#include "gl/gl.h"

#include <stdlib.h>

void gl_drawable_release(gl_drawable *drawable)
{
    cdl_image **images[] = {&drawable->front, &drawable->back, &drawable->depth,
                            &drawable->stencil};
    for (int i = 0; i < 4; i++) {
        cdl_image_release(*images[i]);
        *images[i] = NULL;
    }
    free(drawable->accum);
    drawable->accum = NULL;
    drawable->revision++;
}

static bool supply(const gl_drawable *drawable, cdl_image **image, cdl_image_kind kind)
{
    if (*image) return true;
    *image = cdl_image_create(&(cdl_image_desc){.width = drawable->width ? drawable->width : 1,
                                                .height = drawable->height ? drawable->height : 1,
                                                .samples = drawable->visual.samples,
                                                .kind = kind});
    return *image != NULL;
}

bool gl_drawable_resize(gl_drawable *drawable, int width, int height, cdl_image *front,
                        cdl_image *back)
{
    if (width != drawable->width || height != drawable->height) gl_drawable_release(drawable);
    cdl_image_release(drawable->front);
    cdl_image_release(drawable->back);
    drawable->front = front;
    drawable->back = back;
    drawable->width = width;
    drawable->height = height;
    drawable->back_stale = false;
    drawable->revision++;

    const gl_visual *visual = &drawable->visual;
    cdl_image_kind color = visual->alpha ? CDL_IMAGE_RGBA : CDL_IMAGE_RGB;
    if (supply(drawable, &drawable->front, color) &&
        (!visual->double_buffered || supply(drawable, &drawable->back, color)) &&
        (!visual->depth_bits || supply(drawable, &drawable->depth, CDL_IMAGE_DEPTH)) &&
        (!visual->stencil_bits || supply(drawable, &drawable->stencil, CDL_IMAGE_STENCIL)))
        return true;
    gl_drawable_release(drawable);
    drawable->width = drawable->height = 0;
    return false;
}

void gl_drawable_swap(gl_drawable *drawable)
{
    if (!drawable->back) return;
    cdl_image *shown = drawable->back;
    drawable->back = drawable->front;
    drawable->front = shown;
    drawable->back_stale = true;
    drawable->revision++;
}
