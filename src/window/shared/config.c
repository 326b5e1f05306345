#include "window/shared/config.h"

#include "gl/gl.h"

/* Takes the lowest digit off a number of mixed radix. */
static int next_digit(int *number, int radix)
{
    int digit = *number % radix;
    *number /= radix;
    return digit;
}

win_config win_config_at(int index)
{
    int digits = index;
    bool accum = next_digit(&digits, 2);
    int depth_and_stencil = next_digit(&digits, 3);
    bool multisampled = next_digit(&digits, 2);
    bool double_buffered = next_digit(&digits, 2);
    bool alpha = next_digit(&digits, 2);
    return (win_config){
        .id = index + 1,
        .buffer_bits = alpha ? 32 : 24,
        .alpha_bits = alpha ? 8 : 0,
        .depth_bits = depth_and_stencil >= 1 ? 24 : 0,
        .stencil_bits = depth_and_stencil == 2 ? 8 : 0,
        .accum_bits = accum ? 16 : 0,
        .sample_buffers = multisampled,
        .samples = multisampled ? 4 : 0,
        .double_buffered = double_buffered,
    };
}

static int position_of(const win_vocabulary *vocabulary, int name)
{
    for (int i = 0; i < vocabulary->count; i++)
        if (vocabulary->attributes[i].name == name) return i;
    return -1;
}

static int value_of(const win_attribute *attribute, const win_config *config)
{
    if (!attribute->field) return attribute->constant;
    return *(const int *)((const char *)config + attribute->field - 1);
}

bool win_config_get(const win_vocabulary *vocabulary, const win_config *config, int name,
                    int *value)
{
    int position = position_of(vocabulary, name);
    if (position >= 0) *value = value_of(&vocabulary->attributes[position], config);
    return position >= 0;
}

win_wishes win_default_wishes(const win_vocabulary *vocabulary)
{
    win_wishes wishes = {.vocabulary = vocabulary};
    for (int i = 0; i < vocabulary->count; i++) wishes.values[i] = vocabulary->attributes[i].wish;
    return wishes;
}

bool win_wish(win_wishes *wishes, int name, int value)
{
    int position = position_of(wishes->vocabulary, name);
    if (position >= 0) wishes->values[position] = value;
    return position >= 0;
}

static bool matches(win_match match, int value, int wish)
{
    switch (match) {
    case WIN_EXACTLY: return value == wish;
    case WIN_AT_LEAST: return value >= wish;
    case WIN_ALL_BITS: return (value & wish) == wish;
    default: return true;
    }
}

bool win_config_satisfies(const win_config *config, win_wishes *wishes)
{
    if (wishes->values[0] != WIN_DONT_CARE) return config->id == wishes->values[0];
    for (int i = 1; i < wishes->vocabulary->count; i++) {
        const win_attribute *attribute = &wishes->vocabulary->attributes[i];
        int wish = wishes->values[i];
        if (wish == WIN_DONT_CARE || matches(attribute->match, value_of(attribute, config), wish))
            continue;
        if (i > wishes->obstacle) wishes->obstacle = i;
        return false;
    }
    return true;
}

void win_explain_refusal(const win_wishes *wishes)
{
    const int wish = wishes->values[wishes->obstacle];
    gl_debug("the program asks for a config with %s = %d (%#x), and there is none",
             wishes->vocabulary->attributes[wishes->obstacle].label, wish, wish);
}
