#include "window/x11/drawable.h"

#include "window/x11/visual.h"

#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/param.h>
#include <unistd.h>

enum { ROW_ALIGNMENT = 64 };

/* A window can vanish under any request, which is no concern of the program's error handler. */
static void ignore_errors(xcb_connection_t *xcb, xcb_void_cookie_t request)
{
    x11.xcb_discard_reply(xcb, request.sequence);
}

xcb_get_geometry_cookie_t x11_ask_size(const x11_drawable *drawable)
{
    xcb_connection_t *xcb = drawable->connection->xcb;
    if (!xcb) return (xcb_get_geometry_cookie_t){0};
    xcb_get_geometry_cookie_t asked = x11.xcb_get_geometry(xcb, drawable->id);
    x11.xcb_flush(xcb);
    return asked;
}

/* Returns the depth, or zero. */
static int await_geometry(xcb_connection_t *xcb, xcb_get_geometry_cookie_t asked, x11_size *size)
{
    xcb_generic_error_t *error = NULL;
    xcb_get_geometry_reply_t *reply = xcb ? x11.xcb_get_geometry_reply(xcb, asked, &error) : NULL;
    free(error);
    if (!reply) return 0;
    *size = (x11_size){MIN(reply->width, CDL_MAX_SIZE), MIN(reply->height, CDL_MAX_SIZE)};
    int depth = reply->depth;
    free(reply);
    return depth;
}

bool x11_await_size(const x11_drawable *drawable, xcb_get_geometry_cookie_t asked, x11_size *size)
{
    return await_geometry(drawable->connection->xcb, asked, size) != 0;
}

bool x11_query_size(const x11_drawable *drawable, x11_size *size)
{
    return x11_await_size(drawable, x11_ask_size(drawable), size);
}

bool x11_drawable_open(x11_drawable *drawable, Display *display, XID id, x11_size *size)
{
    x11_connection *connection = x11_connect(display);
    if (!connection) return false;
    *drawable = (x11_drawable){.connection = x11_connection_retain(connection), .id = id};
    xcb_connection_t *xcb = drawable->connection->xcb;
    drawable->depth = await_geometry(xcb, x11_ask_size(drawable), size);
    const cdl_format *format = x11_format(drawable->depth);
    if (!format) {
        x11_drawable_close(drawable);
        return false;
    }
    drawable->format = *format;
    drawable->gc = x11.xcb_generate_id(xcb);
    ignore_errors(xcb, x11.xcb_create_gc_checked(xcb, drawable->gc, drawable->id, 0, NULL));
    return true;
}

void x11_drawable_close(x11_drawable *drawable)
{
    xcb_connection_t *xcb = drawable->gc ? drawable->connection->xcb : NULL;
    if (xcb) ignore_errors(xcb, x11.xcb_free_gc_checked(xcb, drawable->gc));
    x11_connection_release(drawable->connection);
    *drawable = (x11_drawable){0};
}

/* Takes over the file. Returns the segment's name on the server, or zero. */
static xcb_shm_seg_t share(const x11_connection *connection, int file)
{
    xcb_connection_t *xcb = connection->xcb;
    if (!xcb || !connection->shares_memory) {
        close(file);
        return 0;
    }
    xcb_shm_seg_t shared = x11.xcb_generate_id(xcb);
    xcb_generic_error_t *error =
        x11.xcb_request_check(xcb, x11.xcb_shm_attach_fd_checked(xcb, shared, file, true));
    if (error) shared = 0;
    free(error);
    return shared;
}

bool x11_segment_create(x11_segment *segment, const x11_drawable *drawable, x11_size size)
{
    size_t row = cdl_format_row_size(drawable->format, size.width);
    size_t pitch = roundup(row, ROW_ALIGNMENT);
    size_t bytes = pitch * size.height;
    int file = memfd_create("candela", MFD_CLOEXEC);
    if (file < 0) return false;
    char *memory = ftruncate(file, bytes) == 0
                       ? mmap(NULL, bytes, PROT_READ | PROT_WRITE, MAP_SHARED, file, 0)
                       : MAP_FAILED;
    if (memory == MAP_FAILED) {
        close(file);
        return false;
    }
    *segment = (x11_segment){
        .connection = x11_connection_retain(drawable->connection),
        .shared = share(drawable->connection, file),
        .memory = memory,
        .size = bytes,
        .pixels = {.data = memory + bytes - pitch,
                   .width = size.width,
                   .height = size.height,
                   .row_pitch = -(ptrdiff_t)pitch,
                   .format = drawable->format},
    };
    return true;
}

void x11_segment_destroy(x11_segment *segment)
{
    if (!segment->memory) return;
    xcb_connection_t *xcb = segment->connection->xcb;
    if (xcb && segment->shared)
        ignore_errors(xcb, x11.xcb_shm_detach_checked(xcb, segment->shared));
    munmap(segment->memory, segment->size);
    x11_connection_release(segment->connection);
    *segment = (x11_segment){0};
}

/* The rows' padding is sent too, and falls outside the drawable. */
static void put_in_strips(const x11_drawable *drawable, const x11_segment *segment, int top,
                          int padded_width)
{
    xcb_connection_t *xcb = drawable->connection->xcb;
    const int pitch = -segment->pixels.row_pitch, height = segment->pixels.height;
    /* A big request has one more word of header. */
    const int64_t room = 4 * ((int64_t)x11.xcb_get_maximum_request_length(xcb) - 1) -
                         (int64_t)sizeof(xcb_put_image_request_t);
    const int strip = MAX(1, MIN(room / pitch, height));
    for (int y = 0; y < height; y += strip) {
        int rows = MIN(strip, height - y);
        ignore_errors(xcb, x11.xcb_put_image_checked(xcb, XCB_IMAGE_FORMAT_Z_PIXMAP, drawable->id,
                                                     drawable->gc, padded_width, rows, 0, top + y,
                                                     0, drawable->depth, rows * pitch,
                                                     (uint8_t *)segment->memory + y * pitch));
    }
}

void x11_put(const x11_drawable *drawable, const x11_segment *segment, int top)
{
    xcb_connection_t *xcb = drawable->connection->xcb;
    if (!xcb) return;
    const cdl_pixels *pixels = &segment->pixels;
    const int padded_width = -pixels->row_pitch / cdl_format_row_size(drawable->format, 1);
    if (segment->shared)
        ignore_errors(xcb, x11.xcb_shm_put_image_checked(
                               xcb, drawable->id, drawable->gc, padded_width, pixels->height, 0, 0,
                               pixels->width, pixels->height, 0, top, drawable->depth,
                               XCB_IMAGE_FORMAT_Z_PIXMAP, false, segment->shared, 0));
    else
        put_in_strips(drawable, segment, top, padded_width);
    x11.xcb_flush(xcb);
}

bool x11_get(const x11_drawable *drawable, const x11_segment *segment)
{
    xcb_connection_t *xcb = drawable->connection->xcb;
    if (!xcb) return false;
    const int width = segment->pixels.width, height = segment->pixels.height;
    xcb_generic_error_t *error = NULL;
    xcb_get_image_reply_t *reply = x11.xcb_get_image_reply(
        xcb,
        x11.xcb_get_image(xcb, XCB_IMAGE_FORMAT_Z_PIXMAP, drawable->id, 0, 0, width, height, ~0U),
        &error);
    free(error);
    if (!reply) return false;
    const size_t row = cdl_format_row_size(drawable->format, width);
    const size_t pitch = x11.xcb_get_image_data_length(reply) / height;
    const uint8_t *rows = x11.xcb_get_image_data(reply);
    for (int y = 0; y < height && pitch >= row; y++)
        memcpy((char *)segment->memory - y * segment->pixels.row_pitch, rows + y * pitch, row);
    free(reply);
    return pitch >= row;
}
