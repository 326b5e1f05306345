/* Blends shaded cells into the tile. */
#include "pipeline/image_kind.h"
#include "raster/depth_stencil.h"

typedef struct {
    cdl_equation color, alpha;
    color constant;
    const cdl_pixel_ops *ops;
    cdl_reduction reduction;
} blender;

ALWAYS_INLINE color weighted(color value, cdl_factor factor, color src, color dst, color constant)
{
    color weight;
    switch (factor & ~1U) {
    case CDL_FACTOR_ZERO: return factor == CDL_FACTOR_ONE ? value : (color){0};
    case CDL_FACTOR_SRC_COLOR: weight = src; break;
    case CDL_FACTOR_SRC_ALPHA: weight = gray(alpha_of(src)); break;
    case CDL_FACTOR_DST_COLOR: weight = dst; break;
    case CDL_FACTOR_DST_ALPHA: weight = gray(alpha_of(dst)); break;
    case CDL_FACTOR_CONSTANT_COLOR: weight = constant; break;
    case CDL_FACTOR_CONSTANT_ALPHA: weight = gray(alpha_of(constant)); break;
    default:
        weight = with_alpha(gray(min_s(alpha_of(src), alpha_of(dst) ^ Q15_ONE)), splat_s(Q15_ONE));
    }
    /* Each factor's complement follows it. */
    return multiply(value, factor & 1 ? complement(weight) : weight);
}

ALWAYS_INLINE color blend(cdl_equation e, color src, color dst, color constant)
{
    if (e.op == CDL_BLEND_OFF) return src;
    if (e.op == CDL_BLEND_MIN) return (color){min_s(src.rb, dst.rb), min_s(src.ga, dst.ga)};
    if (e.op == CDL_BLEND_MAX) return (color){max_s(src.rb, dst.rb), max_s(src.ga, dst.ga)};
    const color s = weighted(src, e.src, src, dst, constant),
                d = weighted(dst, e.dst, src, dst, constant);
    return e.op == CDL_BLEND_ADD        ? add(s, d)
           : e.op == CDL_BLEND_SUBTRACT ? subtract(s, d)
                                        : subtract(d, s);
}

ALWAYS_INLINE vi apply_logic(uint8_t table, vi src, vi dst)
{
    return select_bits(src, select_bits(dst, splat_i(-(table & 1)), splat_i(-(table >> 1 & 1))),
                       select_bits(dst, splat_i(-(table >> 2 & 1)), splat_i(-(table >> 3 & 1))));
}

NEVER_INLINE vi general_pixels(const blender *b, color src, vi old)
{
    const cdl_pixel_ops *ops = b->ops;
    vi pixels;
    if (ops->logic) {
        pixels = apply_logic(ops->logic_table, pack_color(src), old);
    } else {
        const color dst = unpack_color(old);
        pixels = pack_color(with_alpha(blend(b->color, src, dst, b->constant),
                                       blend(b->alpha, src, dst, b->constant).ga));
    }
    pixels = select_bits(splat_i((int32_t)ops->write_bits), pixels, old);
    return (pixels & (int32_t)b->reduction.kept) |
           (all_low_byte(pixels) & (int32_t)b->reduction.from_red);
}

ALWAYS_INLINE void write_cell(uint32_t *to, const blender *b, cdl_output output, color src, vi mask)
{
    const vi old = load_i(to);
    const vi pixels =
        output == OUTPUT_GENERAL
            ? general_pixels(b, src, old)
            : pack_color(blend(output == OUTPUT_EQUATION ? b->color : common_equation(output), src,
                               unpack_color(old), b->constant));
    store_i(to, select_i(mask, pixels | (int32_t)b->reduction.ones, old));
}

static void split_block(tile *t, size_t block)
{
    for (size_t i = 0; i < MAX_SAMPLES; i++)
        memcpy(t->color_samples + (block * MAX_SAMPLES + i) * BLOCK_PIXELS,
               t->color + block * BLOCK_PIXELS, sizeof(uint32_t[BLOCK_PIXELS]));
    t->split[block] = true;
}

ALWAYS_INLINE void write_batch(tile *t, const fragments *f, const color *colors, const vi *masks,
                               cdl_output output)
{
    const cdl_pixel_ops *ops = f->shader->ops;
    const blender b = {ops->color_equation, ops->alpha_equation, splat_color(ops->blend_constant),
                       ops, kind_reduction(ops->target_kind)};
    const uint32_t count = f->count;
    if (t->frame->samples == 1) {
        for (uint32_t i = 0; i < count; i++)
            write_cell(t->color + cell_pixel(f->cells[i]), &b, output, colors[i], masks[i]);
        return;
    }
    for (uint32_t i = 0; i < count; i++) {
        const uint32_t pixel = cell_pixel(f->cells[i]), block = pixel / BLOCK_PIXELS;
        const vi mask = masks[i];
        const color src = colors[i];
        if (!t->split[block]) {
            if (all(mask == mask >> 31)) {
                write_cell(t->color + pixel, &b, output, src, mask);
                continue;
            }
            split_block(t, block);
        }
        uint32_t *samples = t->color_samples + FIRST_SAMPLE(pixel, MAX_SAMPLES);
        UNROLLED for (int k = 0; k < MAX_SAMPLES; k++) write_cell(
            samples + (ptrdiff_t)k * BLOCK_PIXELS, &b, output, src, sample_mask(k, mask));
    }
}

void write_colors(tile *t, const fragments *cells, const color *colors, const vi *masks)
{
    switch (cells->shader->ops->output) {
    case OUTPUT_REPLACE: write_batch(t, cells, colors, masks, OUTPUT_REPLACE); break;
    case OUTPUT_OVER: write_batch(t, cells, colors, masks, OUTPUT_OVER); break;
    case OUTPUT_PREMULTIPLIED: write_batch(t, cells, colors, masks, OUTPUT_PREMULTIPLIED); break;
    case OUTPUT_ADD_WEIGHTED: write_batch(t, cells, colors, masks, OUTPUT_ADD_WEIGHTED); break;
    case OUTPUT_EQUATION: write_batch(t, cells, colors, masks, OUTPUT_EQUATION); break;
    default: write_batch(t, cells, colors, masks, OUTPUT_GENERAL);
    }
}
