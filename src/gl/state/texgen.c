/* Generated texture coordinates, and the choice of the active unit. */
#include "gl/api/values.h"
#include "gl/context.h"

enum { S, T, R, Q };

void gl_ActiveTexture(gl_context *ctx, GLenum texture)
{
    if (texture - GL_TEXTURE0 < CDL_MAX_UNITS)
        ctx->active_unit = texture - GL_TEXTURE0;
    else
        gl_bad_enum(ctx, "texture unit", texture);
}

static cdl_texgen_mode to_mode(GLenum mode)
{
    switch (mode) {
    case GL_OBJECT_LINEAR: return CDL_TEXGEN_OBJECT;
    case GL_EYE_LINEAR: return CDL_TEXGEN_EYE;
    case GL_SPHERE_MAP: return CDL_TEXGEN_SPHERE;
    case GL_REFLECTION_MAP: return CDL_TEXGEN_REFLECTION;
    case GL_NORMAL_MAP: return CDL_TEXGEN_NORMAL;
    default: return CDL_TEXGEN_OFF;
    }
}

/* A bit for each coordinate; none, with the error set, if the arguments are not valid. */
static unsigned coords_of(gl_context *ctx, GLenum coord, GLenum pname)
{
    bool es = gl_is_es(ctx);
    if (es ? coord != GL_TEXTURE_GEN_STR_OES : coord - GL_S > Q)
        return gl_bad_enum(ctx, "coordinate", coord);
    if (pname != GL_TEXTURE_GEN_MODE && (es || (pname != GL_OBJECT_PLANE && pname != GL_EYE_PLANE)))
        return gl_bad_enum(ctx, "parameter", pname);
    return es ? 1 << S | 1 << T | 1 << R : 1 << (coord - GL_S);
}

static bool mode_suits(const gl_context *ctx, GLenum mode, int coord)
{
    switch (to_mode(mode)) {
    case CDL_TEXGEN_OFF: return false;
    case CDL_TEXGEN_REFLECTION:
    case CDL_TEXGEN_NORMAL: return coord != Q;
    case CDL_TEXGEN_SPHERE: return !gl_is_es(ctx) && coord <= T;
    default: return !gl_is_es(ctx);
    }
}

void gl_TexGen(gl_context *ctx, GLenum coord, GLenum pname, gl_values values)
{
    gl_texgen_state *texgen = &ctx->texgen[ctx->active_unit];
    gl_dirty dirty = GL_DIRTY_TEXGEN0 << ctx->active_unit;
    for (unsigned coords = coords_of(ctx, coord, pname); coords;) {
        int i = gl_take_bit(&coords);
        float plane[4];
        if (pname == GL_OBJECT_PLANE) {
            gl_to_floats(plane, &values, 4);
            gl_update(ctx, texgen->coords[i].object_plane, plane, sizeof plane, dirty);
        } else if (pname == GL_EYE_PLANE) {
            gl_plane_to_eye(ctx, &values, plane);
            gl_update(ctx, texgen->coords[i].eye_plane, plane, sizeof plane, dirty);
        } else if (mode_suits(ctx, gl_enum_value(values), i)) {
            GL_CHANGE(ctx, texgen->coords[i].mode, gl_enum_value(values), dirty);
        } else {
            gl_bad_enum(ctx, "mode for this coordinate", gl_enum_value(values));
            return;
        }
    }
}

bool gl_GetTexGen(gl_context *ctx, GLenum coord, GLenum pname, gl_values *out)
{
    unsigned coords = coords_of(ctx, coord, pname);
    if (!coords) return false;
    const gl_texgen_coord *state = &ctx->texgen[ctx->active_unit].coords[gl_take_bit(&coords)];
    if (pname == GL_TEXTURE_GEN_MODE)
        out->v[0] = state->mode;
    else
        gl_from_floats(out, pname == GL_EYE_PLANE ? state->eye_plane : state->object_plane, 4);
    return true;
}

static void validate(gl_context *ctx, gl_dirty dirty)
{
    for (unsigned units = gl_dirty_indices(dirty, GL_DIRTY_TEXGEN0); units;) {
        int unit = gl_take_bit(&units);
        cdl_texgen texgen = {0};
        for (int i = S; i <= Q; i++) {
            if (!ctx->texgen[unit].enabled[i]) continue;
            const gl_texgen_coord *state = &ctx->texgen[unit].coords[i];
            texgen.mode[i] = to_mode(state->mode);
            memcpy(texgen.plane[i],
                   state->mode == GL_EYE_LINEAR ? state->eye_plane : state->object_plane,
                   sizeof texgen.plane[i]);
        }
        cdl_set_texgen(ctx->device, unit, &texgen);
    }
}

static bool init(gl_context *ctx)
{
    for (int unit = 0; unit < CDL_MAX_UNITS; unit++)
        for (int i = S; i <= Q; i++) {
            gl_texgen_coord *state = &ctx->texgen[unit].coords[i];
            state->mode = gl_is_es(ctx) ? GL_REFLECTION_MAP : GL_EYE_LINEAR;
            state->object_plane[i] = state->eye_plane[i] = i <= T;
        }
    return true;
}

static void toggle_str(gl_context *ctx, GLenum name, bool on)
{
    (void)name;
    const bool enabled[] = {on, on, on};
    gl_update(ctx, ctx->texgen[ctx->active_unit].enabled, enabled, sizeof enabled,
              GL_DIRTY_TEXGEN0 << ctx->active_unit);
}

static int active_texture(gl_context *ctx, GLenum name, double *values)
{
    (void)name;
    values[0] = GL_TEXTURE0 + ctx->active_unit;
    return 1;
}

#define SWITCH(i)    \
    GL_STATE_SWITCH, \
        GL_UNIT_FIELD(texgen, enabled[i], GL_TEXTURE_BIT | GL_ENABLE_BIT, GL_DIRTY_TEXGEN0)

static const gl_state_row rows[] = {
    {GL_TEXTURE_GEN_S, SWITCH(S), GL_DESKTOP},
    {GL_TEXTURE_GEN_T, SWITCH(T), GL_DESKTOP},
    {GL_TEXTURE_GEN_R, SWITCH(R), GL_DESKTOP},
    {GL_TEXTURE_GEN_Q, SWITCH(Q), GL_DESKTOP},
    {GL_TEXTURE_GEN_STR_OES, GL_STATE_SWITCH, GL_UNIT_FIELD(texgen, enabled[S], 0, 0), GL_ES,
     .toggle = toggle_str},
    {GL_UNIT_FIELD(texgen, coords, GL_TEXTURE_BIT, GL_DIRTY_TEXGEN0)},
    {GL_FIELD(active_unit, GL_TEXTURE_BIT, 0)},
    {GL_ACTIVE_TEXTURE, GL_STATE_ENUM, GL_COMPUTED(active_texture)},
    {GL_MAX_TEXTURE_UNITS, GL_STATE_INT, GL_VALUE(CDL_MAX_UNITS)},
};

const gl_module gl_texgen_module = {
    GL_ROWS(rows), .init = init, .watches = GL_DIRTY_EIGHT(GL_DIRTY_TEXGEN0), .validate = validate};
