#include "core/derive.h"

#include "base/float_mode.h"
#include "core/resources.h"

cdl_range_test cdl_derive_test(cdl_compare compare)
{
    /* The passing differences are moved to the top of the signed range. */
    const int32_t half = 1 << 30;
    switch (compare) {
    case CDL_NEVER: return (cdl_range_test){0, INT32_MAX};
    case CDL_LESS: return (cdl_range_test){0, 0};
    case CDL_LESS_EQUAL: return (cdl_range_test){0, -1};
    case CDL_EQUAL: return (cdl_range_test){INT32_MAX, INT32_MAX - 1};
    case CDL_NOT_EQUAL: return (cdl_range_test){INT32_MIN, INT32_MIN};
    case CDL_GREATER_EQUAL: return (cdl_range_test){INT32_MAX, half - 1};
    case CDL_GREATER: return (cdl_range_test){INT32_MIN, half - 1};
    default: return (cdl_range_test){0, INT32_MIN};
    }
}

cdl_q15_color cdl_derive_color(const float color[4])
{
    uint32_t q15[4];
    for (int i = 0; i < 4; i++) q15[i] = (uint32_t)(clamp_float(color[i], 0, 1) * Q15_ONE + 0.5F);
    return (cdl_q15_color){q15[0] | q15[2] << 16, q15[1] | q15[3] << 16};
}

cdl_fog_curve cdl_derive_fog(const cdl_fog *fog)
{
    const float log2_e = 1.44269504F, density = clamp_float(fog->density, 0, 1e15F);
    switch (fog->mode) {
    case CDL_FOG_LINEAR: {
        const float scale = fog->end == fog->start ? 1 : 1 / (fog->end - fog->start);
        return (cdl_fog_curve){fog->mode, -scale, fog->end * scale};
    }
    case CDL_FOG_EXP: return (cdl_fog_curve){fog->mode, -log2_e * density, 0};
    case CDL_FOG_EXP2: return (cdl_fog_curve){fog->mode, -log2_e * density * density, 0};
    default: return (cdl_fog_curve){0};
    }
}

static bool derive_shaders(cdl_pass *pass, cdl_state *state)
{
    cdl_snapshots *now = &state->snapshots;
    for (int kind = 0; kind < SHADE_KINDS; kind++) {
        now->shaders[kind] = NULL;
        if (!now->ops[kind]) continue;
        cdl_shader shader = {now->ops[kind], {0}};
        FOR_EACH_BIT(unit, shader.ops->units) {
            if (!now->views[unit])
                now->views[unit] =
                    cdl_derive_view(pass, state->units[unit].texture, &state->units[unit].sampler);
            shader.views[unit] = now->views[unit];
            if (!shader.views[unit]) return false;
        }
        const size_t views = shader.ops->units ? 32 - (size_t)__builtin_clz(shader.ops->units) : 0;
        now->shaders[kind] = cdl_pass_intern(
            pass, &shader, offsetof(cdl_shader, views) + views * sizeof(cdl_view *));
        if (!now->shaders[kind]) return false;
    }
    return true;
}

static void forget_moved_images(cdl_pass *pass, cdl_snapshots *now)
{
    const unsigned moves = atomic_load_explicit(&cdl_image_moves, memory_order_relaxed);
    if (LIKELY(moves == pass->image_moves)) return;
    pass->image_moves = moves;
    memset(pass->views, 0, sizeof pass->views);
    for (int unit = 0; unit < CDL_MAX_UNITS; unit++) now->views[unit] = NULL;
    now->clean &= ~DIRTY_TEXTURES;
}

bool cdl_derive(cdl_device *device, cdl_state *state, unsigned traits)
{
    static const cdl_target_desc no_target = {
        .width = CDL_MAX_SIZE, .height = CDL_MAX_SIZE, .samples = 1};
    cdl_pass *pass = &device->pass;
    cdl_snapshots *now = &state->snapshots;
    if (state == &device->state) forget_moved_images(pass, now);
    unsigned dirty = DIRTY_ALL & ~now->clean;
    if (traits != now->traits)
        dirty |= DIRTY_OPS |
                 ((traits ^ now->traits) & (DRAW_WINDOW_SPACE | DRAW_PIXELS) ? DIRTY_RASTER : 0);
    if (!dirty) return true;

    USE_STANDARD_FLOATS;
    const cdl_target_desc *target = device->target ? &device->target->desc : &no_target;
    now->traits = traits, now->clean = 0;
    if (dirty & DIRTY_RASTER && !cdl_derive_raster(pass, state, target)) return false;
    if (dirty & DIRTY_OPS && !cdl_derive_ops(pass, state, target)) return false;
    if (dirty & (DIRTY_OPS | DIRTY_TEXTURES) && !derive_shaders(pass, state)) return false;
    if (dirty & DIRTY_LIGHTS) {
        const bool was_positional = now->lights && now->lights->positional;
        if (!cdl_derive_lights(pass, state)) return false;
        if (was_positional != now->lights->positional) dirty |= DIRTY_PROGRAM;
    }
    if (dirty & (DIRTY_OPS | DIRTY_PROGRAM) && !cdl_derive_program(pass, state)) return false;
    now->clean = DIRTY_ALL;
    return true;
}
