/* OpenGL 1.5, section 3.8.13, with the crossbar and Direct3D's temporary register. */
#include "rig.h"

enum { SOURCES = CDL_SOURCE_TEXTURE0 + RIG_UNITS };

/* A value, and how far the rounding of earlier stages may have moved it, in 255ths. */
typedef struct {
    double value[4], error;
} color_register;

static color_register registers[SOURCES];

static double operand(cdl_operand from, cdl_source otherwise, int channel, double *error)
{
    const color_register *source = &registers[from.source ? from.source : otherwise];
    double value = source->value[from.alpha ? 3 : channel];
    *error += source->error;
    return from.complement ? 1 - value : value;
}

static double apply(const cdl_combine *combine, int channel, double *error)
{
    double a = operand(combine->a, CDL_SOURCE_TEXTURE, channel, error);
    if (combine->op == CDL_COMBINE_REPLACE) return a;
    double b = operand(combine->b, CDL_SOURCE_PREVIOUS, channel, error);
    switch (combine->op) {
    case CDL_COMBINE_MODULATE: return a * b;
    case CDL_COMBINE_ADD: return a + b;
    case CDL_COMBINE_ADD_SIGNED: return a + b - 0.5;
    case CDL_COMBINE_SUBTRACT: return a - b;
    case CDL_COMBINE_INTERPOLATE:
        return mix(b, a, operand(combine->c, CDL_SOURCE_CONSTANT, channel, error));
    case CDL_COMBINE_MULTIPLY_ADD:
        return a * b + operand(combine->c, CDL_SOURCE_CONSTANT, channel, error);
    default: break;
    }
    double sum = 0;
    for (int i = 0; i < 3; i++)
        sum += 4 * (operand(combine->a, CDL_SOURCE_TEXTURE, i, error) - 0.5) *
               (operand(combine->b, CDL_SOURCE_PREVIOUS, i, error) - 0.5);
    *error *= 1.5;
    return sum;
}

static void run_stage(const cdl_stage *stage, int unit)
{
    registers[CDL_SOURCE_TEXTURE] = registers[CDL_SOURCE_TEXTURE0 + unit];
    for (int i = 0; i < 4; i++) registers[CDL_SOURCE_CONSTANT].value[i] = stage->constant[i];
    color_register result = {0};
    for (int i = 0; i < 4; i++) {
        const cdl_combine *combine = i < 3 ? &stage->color : &stage->alpha;
        double error = 0.6;
        result.value[i] = saturate(ldexp(apply(combine, i, &error), combine->shift));
        result.error = fmax(result.error, ldexp(error, combine->shift));
    }
    registers[stage->to_temporary ? CDL_SOURCE_TEMPORARY : CDL_SOURCE_PREVIOUS] = result;
}

static cdl_combine random_combine(void)
{
    cdl_combine combine = {.op = below(CDL_COMBINE_DOT3 + 1), .shift = one_in(3) ? below(3) : 0};
    cdl_operand *operands[] = {&combine.a, &combine.b, &combine.c};
    for (int i = 0; i < 3; i++) *operands[i] = (cdl_operand){below(SOURCES), one_in(3), one_in(3)};
    return combine;
}

/* Whole bytes, which no implementation has to round. */
static void random_color(color_register *to, float copy[4], uint8_t bytes[4])
{
    randomize_bytes(bytes, 4);
    for (int i = 0; i < 4; i++) to->value[i] = copy[i] = bytes[i] / 255.0F;
    to->error = 0;
}

static void check_random_stages(int units)
{
    for (int seed = 0; seed < 1500; seed++) {
        reseed(seed);
        describe_case("seed %d", seed);
        vertex point = {.position = {5.5F, 5.5F, 0, 1}, .texcoord = {0, 0, 0, 1}};
        uint8_t bytes[4];
        random_color(&registers[CDL_SOURCE_COLOR], point.color, bytes);
        random_color(&registers[CDL_SOURCE_SPECULAR], point.specular, bytes);
        registers[CDL_SOURCE_PREVIOUS] = registers[CDL_SOURCE_COLOR];
        registers[CDL_SOURCE_TEMPORARY] = (color_register){0};
        bool textured[RIG_UNITS];
        for (int unit = 0; unit < RIG_UNITS; unit++) {
            textured[unit] = unit < units && !one_in(5);
            random_color(&registers[CDL_SOURCE_TEXTURE0 + unit], (float[4]){0}, bytes);
            bind_color(unit, bytes);
            if (textured[unit]) continue;
            registers[CDL_SOURCE_TEXTURE0 + unit] = (color_register){WHITE, 0};
            cdl_set_texture(device, unit, NULL, NULL);
        }
        for (int unit = 0; unit < units; unit++) {
            cdl_stage stage = {random_combine(), random_combine(), .untextured = one_in(2),
                               .to_temporary = unit < units - 1 && one_in(3)};
            random_color(&registers[CDL_SOURCE_CONSTANT], stage.constant, bytes);
            cdl_set_stage(device, unit, &stage);
            if (textured[unit] || stage.untextured) run_stage(&stage, unit);
        }
        draw_in_window(CDL_POINTS, &point, 1);
        read_back();
        const color_register *result = &registers[CDL_SOURCE_PREVIOUS];
        expect_color(5, 5, result->value, result->error + 0.5);
    }
}

TEST(one_stage_follows_the_formulas) { check_random_stages(1); }
TEST(stages_feed_each_other) { check_random_stages(RIG_UNITS); }

TEST(all_eight_units_multiply_by_default)
{
    for (int unit = 0; unit < CDL_MAX_UNITS; unit++)
        bind_color(unit, (uint8_t[]){230, 255, 0, 250});
    fill((float[])WHITE, 0);
    read_back();
    expect_color(5, 5, (double[]){pow(230 / 255.0, 8), 1, 0, pow(250 / 255.0, 8)}, 2);
    assert_int_equal(colors[5][5][1], 255);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        RIG_TEST(one_stage_follows_the_formulas),
        RIG_TEST(stages_feed_each_other),
        RIG_TEST(all_eight_units_multiply_by_default),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
