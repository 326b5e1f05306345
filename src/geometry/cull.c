/* Drops primitives that cannot show, a vector at a time. */
#include "geometry/binner.h"

ALWAYS_INLINE corner load_assembled(const geometry *g, const uint32_t *corners)
{
    const void *positions[LANES];
    EACH_LANE(i) positions[i] = g->positions + corners[3 * i];
    return load_corner(positions);
}

ALWAYS_INLINE void cull_primitives(geometry *g, bool plain, cdl_form form)
{
    const cdl_raster *raster = g->draw->raster;
    const cdl_cull cull_mode = raster->polygons.cull;
    const vi keep_front =
        splat_i(cull_mode == CDL_CULL_FRONT || cull_mode == CDL_CULL_BOTH ? 0 : -1);
    const vi keep_back = splat_i(cull_mode == CDL_CULL_BACK || cull_mode == CDL_CULL_BOTH ? 0 : -1);
    const vf front_sign = splat_f(raster->front_is_positive ? 1 : -1);
    const cdl_box limits = *run_limits(&g->run);
    const bool multisampled = raster->multisampled;
    const uint32_t *corners = g->corners, count = g->count;
    uint32_t kept = 0;

    for (uint32_t first = 0; first < count; first += LANES, corners += 3 * (size_t)LANES) {
        const corner a = load_assembled(g, corners),
                     b = form == FORM_POINT ? a : load_assembled(g, corners + 1);
        const corner c = form != FORM_TRIANGLE ? b : load_assembled(g, corners + 2);
        vi survivor = lane_index() + (int32_t)first, keep = splat_i(-1), tiles = {0};
        const vi exists = survivor < (int32_t)count;
        if (plain && form != FORM_TRIANGLE) {
            const boxes box =
                limit_boxes(form == FORM_POINT ? point_box(&a, splat_i(g->point_size))
                                               : line_box(&a, &b, whole_line_width(raster)),
                            &limits);
            keep = has_pixels(box), tiles = tile_spans(box);
        } else if (plain) {
            vf area = triangle_area(&a, &b, &c) * front_sign;
            boxes box = limit_boxes(triangle_box(&a, &b, &c, multisampled), &limits);
            vi back = area < 0;
            keep = (((area > 0) & keep_front) | (back & keep_back)) & has_pixels(box);
            survivor |= back & SURVIVOR_BACK;
            tiles = tile_spans(box);
        }
        vi clipped = (vi)a.rhw | (vi)b.rhw | (vi)c.rhw;
        if (any(clipped)) {
            clipped >>= 31;
            vi shared = (vi)a.rhw & (vi)b.rhw & (vi)c.rhw;
            keep = select_i(clipped, (shared >= 0) | (shared == INT32_MIN), keep);
            survivor |= clipped & SURVIVOR_CLIPPED;
        }
        unsigned bits = mask_bits(keep & exists);
        store_compressed(g->survivors + kept, survivor, bits);
        if (plain) store_compressed(g->survivor_tiles + kept, tiles, bits);
        kept += count_lanes(bits);
    }
    g->survivor_count = kept;
}

void cull_segment(geometry *g)
{
    if (!g->plain)
        cull_primitives(g, false, FORM_TRIANGLE);
    else if (g->run.form == FORM_TRIANGLE)
        cull_primitives(g, true, FORM_TRIANGLE);
    else if (g->run.form == FORM_LINE)
        cull_primitives(g, true, FORM_LINE);
    else
        cull_primitives(g, true, FORM_POINT);
}
