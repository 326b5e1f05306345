/* Draws a rectangle of the caller's pixels, as a quad that samples a copy of them. */
#include "base/error.h"
#include "base/float_mode.h"
#include "core/derive.h"

/* Larger rectangles go in pieces, so that the copies stay within the pass's budget. */
enum { PIECE_WIDTH = 2048, PIECE_HEIGHT = 128 };

typedef struct {
    float position[3], place[2];
    cdl_vertex at;
} corner;

static const cdl_view *copy_piece(cdl_pass *pass, const cdl_pixels *piece)
{
    const size_t pitch = sizeof(uint32_t) * (size_t)piece->width,
                 guard = GUARD_ROWS * (pitch + sizeof(uint32_t));
    uint8_t *memory = arena_take(&pass->arena, pitch * (size_t)piece->height + 2 * guard);
    if (!memory) return NULL;
    const cdl_pixels rows = {
        memory + guard, piece->width, piece->height, 1, (ptrdiff_t)pitch, 0, {0}};
    return cdl_convert_pixels(&rows, piece) ? cdl_view_of_pixels(pass, &rows) : NULL;
}

static cdl_array array_of(cdl_attribute attribute, int components, const float *first)
{
    return (cdl_array){
        .attribute = attribute, .components = components, .stride = sizeof(corner), .data = first};
}

/* A pixel goes to those whose centres its zoomed square holds. Unzoomed, that is a whole shift. */
static float edge_at(float start, float zoom, int pixels)
{
    start = clamp_float(start, -0x1p22F, 0x1p22F);
    if (zoom == 1 || zoom == -1) start = 0x1p22F - (float)(int32_t)(0x1p22 + 0.5 - start);
    return start + zoom * (float)pixels;
}

static bool draw_piece(cdl_device *device, const cdl_draw_pixels_desc *desc,
                       const cdl_pixels *piece, int x, int y)
{
    cdl_pass_make_room(device);
    cdl_snapshots *now = &device->state.snapshots;
    now->views[PIXELS_UNIT] = copy_piece(&device->pass, piece);
    now->clean &= ~DIRTY_TEXTURES;
    if (!now->views[PIXELS_UNIT]) return false;

    const float zoom[2] = {desc->zoom[0] != 0 ? desc->zoom[0] : 1,
                           desc->zoom[1] != 0 ? desc->zoom[1] : 1};
    /* Whatever the zoom's signs, the quad faces the front. */
    const bool mirrored = (zoom[0] < 0) != (zoom[1] < 0);
    corner corners[4];
    for (int i = 0; i < 4; i++) {
        const int column = (i & 1) ^ mirrored, row = i >> 1;
        corners[i] = (corner){{edge_at(desc->at.position[0], zoom[0], x + column * piece->width),
                               edge_at(desc->at.position[1], zoom[1], y + row * piece->height),
                               clamp_float(desc->at.position[2], 0, 1)},
                              {(float)column, (float)row},
                              desc->at};
    }
    cdl_array arrays[5 + CDL_MAX_UNITS] = {array_of(CDL_POSITION, 3, corners->position),
                                           array_of(CDL_TEXCOORD0 + PIXELS_UNIT, 2, corners->place),
                                           array_of(CDL_COLOR, 4, corners->at.color),
                                           array_of(CDL_SPECULAR, 4, corners->at.specular),
                                           array_of(CDL_FOG_COORD, 1, &corners->at.fog_coord)};
    int count = 5;
    for (int unit = 0; unit < CDL_MAX_UNITS; unit++)
        if (device->state.units[unit].texture)
            arrays[count++] = array_of(CDL_TEXCOORD0 + unit, 4, corners->at.texcoord[unit]);
    const cdl_draw_desc quad = {.primitive = CDL_TRIANGLE_STRIP,
                                .count = 4,
                                .arrays = arrays,
                                .array_count = count,
                                .window_space = true};
    return cdl_record(device, &device->state, &quad,
                      DRAW_PIXELS | (desc->mask ? DRAW_PIXELS_MASK : 0));
}

bool cdl_draw_pixels(cdl_device *device, const cdl_draw_pixels_desc *desc)
{
    if (!desc) return cdl_invalid("the pixels have no data");
    const cdl_pixels *all = &desc->pixels;
    if (all->width < 0 || all->height < 0 || all->layers > 1)
        return cdl_invalid("the pixels are not one rectangle");
    if (!cdl_format_row_size(all->format, 1) || all->format.order >= CDL_ORDER_DEPTH ||
        all->format.type >= CDL_PIXEL_DXT1)
        return cdl_invalid("only uncompressed colour can be drawn");
    if (!all->width || !all->height || !device->target) return true;
    if (!all->data) return cdl_invalid("the pixels have no data");

    USE_STANDARD_FLOATS;
    cdl_pixels piece = *all;
    if (!piece.row_pitch) piece.row_pitch = (ptrdiff_t)cdl_format_row_size(all->format, all->width);
    for (int y = 0; y < all->height; y += piece.height)
        for (int x = 0; x < all->width; x += piece.width) {
            piece.data = (uint8_t *)all->data + y * piece.row_pitch +
                         (x ? cdl_format_row_size(all->format, x) : 0);
            piece.width = min_int(all->width - x, PIECE_WIDTH),
            piece.height = min_int(all->height - y, PIECE_HEIGHT);
            if (!draw_piece(device, desc, &piece, x, y)) return false;
        }
    return true;
}
