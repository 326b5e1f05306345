#include "gl/api/values.h"
#include "gl/context.h"

static cdl_fog_mode to_mode(GLenum mode)
{
    return mode == GL_LINEAR ? CDL_FOG_LINEAR
           : mode == GL_EXP  ? CDL_FOG_EXP
           : mode == GL_EXP2 ? CDL_FOG_EXP2
                             : CDL_FOG_OFF;
}

void gl_Fog(gl_context *ctx, GLenum pname, gl_values values)
{
    gl_fog_state *fog = &ctx->fog;
    GLenum choice = gl_enum_value(values);
    float number = values.v[0], color[4];
    if (gl_is_es(ctx) && (pname == GL_FOG_INDEX || pname == GL_FOG_COORD_SRC)) {
        gl_bad_enum(ctx, "fog parameter", pname);
        return;
    }
    switch (pname) {
    case GL_FOG_MODE:
        if (to_mode(choice) != CDL_FOG_OFF)
            GL_CHANGE(ctx, fog->mode, choice, GL_DIRTY_FOG);
        else
            gl_bad_enum(ctx, "fog mode", choice);
        break;
    case GL_FOG_COORD_SRC:
        if (choice == GL_FOG_COORD || choice == GL_FRAGMENT_DEPTH)
            GL_CHANGE(ctx, fog->source, choice, GL_DIRTY_FOG);
        else
            gl_bad_enum(ctx, "fog coordinate source", choice);
        break;
    case GL_FOG_DENSITY:
        if (number >= 0)
            GL_CHANGE(ctx, fog->density, number, GL_DIRTY_FOG);
        else
            gl_error(ctx, GL_INVALID_VALUE, "the density %g is negative", number);
        break;
    case GL_FOG_START: GL_CHANGE(ctx, fog->start, number, GL_DIRTY_FOG); break;
    case GL_FOG_END: GL_CHANGE(ctx, fog->end, number, GL_DIRTY_FOG); break;
    case GL_FOG_INDEX: fog->index = number; break;
    case GL_FOG_COLOR:
        for (int i = 0; i < 4; i++) color[i] = gl_saturate(values.v[i]);
        gl_update(ctx, fog->color, color, sizeof color, GL_DIRTY_FOG);
        break;
    default: gl_bad_enum(ctx, "fog parameter", pname); break;
    }
}

static void validate(gl_context *ctx, gl_dirty dirty)
{
    (void)dirty;
    const gl_fog_state *state = &ctx->fog;
    cdl_fog fog = {.mode = state->enabled ? to_mode(state->mode) : CDL_FOG_OFF,
                   .source =
                       state->source == GL_FOG_COORD ? CDL_FOG_BY_COORD : CDL_FOG_BY_VERTEX_DEPTH,
                   .start = state->start,
                   .end = state->end,
                   .density = state->density};
    memcpy(fog.color, state->color, sizeof fog.color);
    cdl_set_fog(ctx->device, &fog);
}

static bool init(gl_context *ctx)
{
    ctx->fog = (gl_fog_state){.mode = GL_EXP, .source = GL_FRAGMENT_DEPTH, .density = 1, .end = 1};
    return true;
}

#define FOG(member) GL_FIELD(fog.member, GL_FOG_BIT, GL_DIRTY_FOG)

static const gl_state_row rows[] = {
    {GL_FOG, GL_STATE_SWITCH, GL_FIELD(fog.enabled, GL_FOG_BIT | GL_ENABLE_BIT, GL_DIRTY_FOG)},
    {GL_FOG_MODE, GL_STATE_ENUM, FOG(mode)},
    {GL_FOG_COORD_SRC, GL_STATE_ENUM, FOG(source), GL_DESKTOP},
    {GL_FOG_COLOR, GL_STATE_COLOR, FOG(color)},
    {GL_FOG_DENSITY, GL_STATE_FLOAT, FOG(density)},
    {GL_FOG_START, GL_STATE_FLOAT, FOG(start)},
    {GL_FOG_END, GL_STATE_FLOAT, FOG(end)},
    {GL_FOG_INDEX, GL_STATE_FLOAT, FOG(index), GL_DESKTOP},
};

const gl_module gl_fog_module = {GL_ROWS(rows), .init = init, .watches = GL_DIRTY_FOG,
                                 .validate = validate};
