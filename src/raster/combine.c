/* The texture combiner's stages. */
#include "raster/raster.h"

/* A register as it is, or else `spare` filled with what the operand makes of it. */
static const color *read_operand(cdl_stage_operand operand, cdl_q15_color constant,
                                 color registers[REGISTER_COUNT][BATCH + 1], size_t count,
                                 color *spare)
{
    const bool varies = operand.source < REGISTER_COUNT;
    if (is_plain_register(operand)) return registers[operand.source];
    const color fixed = operand.source == REGISTER_CONSTANT
                            ? splat_color(constant)
                            : gray(splat_s(operand.source == REGISTER_WHITE ? Q15_ONE : 0));
    for (size_t i = 0; i < count; i++) {
        color value = varies ? registers[operand.source][i] : fixed;
        if (operand.alpha) value = gray(alpha_of(value));
        spare[i] = operand.complement ? complement(value) : value;
    }
    return spare;
}

ALWAYS_INLINE color less_half(color c) { return difference(c, gray(splat_s(Q15_HALF))); }

ALWAYS_INLINE color dot_product(color a, color b)
{
    a = less_half(a), b = less_half(b);
    const vi sum = (dot_halves(a.rb, b.rb) + dot_halves(merge_halves(a.ga, (vs){0}), b.ga)) >> 13;
    return gray(both_low(min_i(max_i(sum, (vi){0}), splat_i(Q15_ONE))));
}

ALWAYS_INLINE void apply(cdl_combine_op op, const color *const in[3], size_t count, color *out)
{
    const color *a = in[0], *b = in[1], *c = in[2];
    EACH_CELL_IN_PAIRS(i, 0, count) {
        switch (op) {
        case CDL_COMBINE_MODULATE: out[i] = multiply(a[i], b[i]); break;
        case CDL_COMBINE_REPLACE: out[i] = a[i]; break;
        case CDL_COMBINE_ADD: out[i] = add(a[i], b[i]); break;
        case CDL_COMBINE_ADD_SIGNED: out[i] = not_negative(add(a[i], less_half(b[i]))); break;
        case CDL_COMBINE_SUBTRACT: out[i] = subtract(a[i], b[i]); break;
        case CDL_COMBINE_INTERPOLATE: out[i] = mix(b[i], a[i], c[i]); break;
        case CDL_COMBINE_MULTIPLY_ADD: out[i] = add(multiply(a[i], b[i]), c[i]); break;
        case CDL_COMBINE_DOT3: out[i] = dot_product(a[i], b[i]); break;
        }
    }
}

static void run_half(const cdl_stage_half *half, cdl_q15_color constant,
                     color registers[REGISTER_COUNT][BATCH + 1], size_t count, color *out)
{
    color spares[3][BATCH + 1];
    const color *in[3] = {spares[0], spares[1], spares[2]};
    for (int i = 0; i < combine_operand_count(half->op); i++)
        in[i] = read_operand(half->operands[i], constant, registers, count, spares[i]);
    if (half->op == CDL_COMBINE_MODULATE)
        apply(CDL_COMBINE_MODULATE, in, count, out);
    else
        apply(half->op, in, count, out);
    for (int doubling = 0; doubling < half->shift; doubling++)
        for (size_t i = 0; i < count; i++) out[i] = add(out[i], out[i]);
}

void combine(const cdl_shader_stage *stage, color registers[REGISTER_COUNT][BATCH + 1],
             size_t count)
{
    color *result = registers[stage->result];
    color alphas[BATCH + 1];
    if (!stage->joint) run_half(&stage->alpha, stage->constant, registers, count, alphas);
    run_half(&stage->color, stage->constant, registers, count, result);
    for (size_t i = 0; !stage->joint && i < count; i++)
        result[i] = with_alpha(result[i], alphas[i].ga);
}
