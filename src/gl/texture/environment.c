/* glTexEnv, and the core's stage that each environment amounts to. */
#include "gl/api/values.h"
#include "gl/texture/texture.h"

enum { COLOR, ALPHA };

gl_texture_environment gl_initial_environment(void)
{
    return (gl_texture_environment){.mode = GL_MODULATE,
                                    .combiners = {
                                        {GL_MODULATE,
                                         {GL_TEXTURE, GL_PREVIOUS, GL_CONSTANT},
                                         {GL_SRC_COLOR, GL_SRC_COLOR, GL_SRC_ALPHA},
                                         1},
                                        {GL_MODULATE,
                                         {GL_TEXTURE, GL_PREVIOUS, GL_CONSTANT},
                                         {GL_SRC_ALPHA, GL_SRC_ALPHA, GL_SRC_ALPHA},
                                         1},
                                    }};
}

/* ---- Stages ---------------------------------------------------------------------------------- */

static const cdl_combine unchanged = {.op = CDL_COMBINE_REPLACE, .a.source = CDL_SOURCE_PREVIOUS};
static const cdl_combine replaced = {.op = CDL_COMBINE_REPLACE};
static const cdl_combine added = {.op = CDL_COMBINE_ADD};
static const cdl_combine blended = {
    .op = CDL_COMBINE_INTERPOLATE, .a.source = CDL_SOURCE_CONSTANT, .c.source = CDL_SOURCE_TEXTURE};
static const cdl_combine decal = {.op = CDL_COMBINE_INTERPOLATE,
                                  .c = {.source = CDL_SOURCE_TEXTURE, .alpha = true}};

/* A texture without alpha samples as opaque, so it can take the default of modulating. */
static cdl_stage classic_stage(GLenum mode, cdl_image_kind kind)
{
    cdl_stage stage = {0};
    bool has_alpha = kind != CDL_IMAGE_RGB && kind != CDL_IMAGE_LUMINANCE;
    if (mode == GL_REPLACE) {
        stage.color = replaced;
        stage.alpha = has_alpha ? replaced : unchanged;
    } else if (mode == GL_DECAL) {
        stage.color = kind == CDL_IMAGE_RGBA ? decal : kind == CDL_IMAGE_RGB ? replaced : unchanged;
        stage.alpha = unchanged;
    } else if (mode != GL_MODULATE) {
        stage.color = mode == GL_ADD ? added : blended;
        if (kind == CDL_IMAGE_INTENSITY) stage.alpha = stage.color;
    }
    if (kind == CDL_IMAGE_ALPHA) stage.color = unchanged;
    return stage;
}

/* Negative if it is no function of a combiner. */
static int to_op(GLenum function)
{
    switch (function) {
    case GL_REPLACE: return CDL_COMBINE_REPLACE;
    case GL_MODULATE: return CDL_COMBINE_MODULATE;
    case GL_ADD: return CDL_COMBINE_ADD;
    case GL_ADD_SIGNED: return CDL_COMBINE_ADD_SIGNED;
    case GL_SUBTRACT: return CDL_COMBINE_SUBTRACT;
    case GL_INTERPOLATE: return CDL_COMBINE_INTERPOLATE;
    case GL_DOT3_RGB:
    case GL_DOT3_RGBA:
    case GL_DOT3_RGB_EXT:
    case GL_DOT3_RGBA_EXT: return CDL_COMBINE_DOT3;
    default: return -1;
    }
}

/* CDL_SOURCE_DEFAULT if it is none. */
static cdl_source to_source(GLenum source)
{
    switch (source) {
    case GL_TEXTURE: return CDL_SOURCE_TEXTURE;
    case GL_PREVIOUS: return CDL_SOURCE_PREVIOUS;
    case GL_CONSTANT: return CDL_SOURCE_CONSTANT;
    case GL_PRIMARY_COLOR: return CDL_SOURCE_COLOR;
    default:
        return source - GL_TEXTURE0 < CDL_MAX_UNITS ? CDL_SOURCE_TEXTURE0 + source - GL_TEXTURE0
                                                    : CDL_SOURCE_DEFAULT;
    }
}

/* False if it needs the texture of a unit that has none. */
static bool to_combine(const gl_combiner *combiner, int channel, unsigned textured,
                       cdl_combine *combine)
{
    *combine = (cdl_combine){.op = to_op(combiner->function), .shift = (int)combiner->scale / 2};
    if (combiner->function == GL_DOT3_RGB_EXT || combiner->function == GL_DOT3_RGBA_EXT)
        combine->shift = 0;
    cdl_operand *operands[] = {&combine->a, &combine->b, &combine->c};
    int count = combine->op == CDL_COMBINE_REPLACE       ? 1
                : combine->op == CDL_COMBINE_INTERPOLATE ? 3
                                                         : 2;
    for (int i = 0; i < count; i++) {
        cdl_source source = to_source(combiner->sources[i]);
        GLenum operand = combiner->operands[i];
        if (source >= CDL_SOURCE_TEXTURE0 && !(textured >> (source - CDL_SOURCE_TEXTURE0) & 1))
            return false;
        *operands[i] = (cdl_operand){
            .source = source,
            .complement = operand == GL_ONE_MINUS_SRC_COLOR || operand == GL_ONE_MINUS_SRC_ALPHA,
            .alpha = channel == COLOR && operand >= GL_SRC_ALPHA,
        };
    }
    return true;
}

static cdl_stage combined_stage(const gl_combiner combiners[2], unsigned textured)
{
    cdl_stage stage = {0};
    GLenum function = combiners[COLOR].function;
    int alpha_from = function == GL_DOT3_RGBA || function == GL_DOT3_RGBA_EXT ? COLOR : ALPHA;
    if (!to_combine(&combiners[COLOR], COLOR, textured, &stage.color) ||
        !to_combine(&combiners[alpha_from], alpha_from, textured, &stage.alpha))
        stage.color = stage.alpha = unchanged;
    return stage;
}

void gl_send_stage(gl_context *ctx, int unit)
{
    const gl_texture_unit *state = &ctx->texture.units[unit];
    const gl_texture_environment *environment = &state->environment;
    cdl_stage stage = environment->mode == GL_COMBINE
                          ? combined_stage(environment->combiners, ctx->texture.textured)
                          : classic_stage(environment->mode, state->sampled_kind);
    memcpy(stage.constant, environment->color, sizeof stage.constant);
    cdl_set_stage(ctx->device, unit, &stage);
}

/* ---- Parameters ------------------------------------------------------------------------------ */

/* The place of a parameter that is an enumerant, or null. */
static GLenum *choice_named(gl_texture_environment *environment, GLenum pname)
{
    static const GLenum first_sources[] = {GL_SRC0_RGB, GL_SRC0_ALPHA};
    static const GLenum first_operands[] = {GL_OPERAND0_RGB, GL_OPERAND0_ALPHA};
    if (pname == GL_TEXTURE_ENV_MODE) return &environment->mode;
    for (int channel = COLOR; channel <= ALPHA; channel++) {
        gl_combiner *combiner = &environment->combiners[channel];
        if (pname == (channel == COLOR ? GL_COMBINE_RGB : GL_COMBINE_ALPHA))
            return &combiner->function;
        if (pname - first_sources[channel] < 3)
            return &combiner->sources[pname - first_sources[channel]];
        if (pname - first_operands[channel] < 3)
            return &combiner->operands[pname - first_operands[channel]];
    }
    return NULL;
}

static bool takes_choice(GLenum pname, GLenum choice)
{
    if (pname == GL_TEXTURE_ENV_MODE)
        return choice == GL_MODULATE || choice == GL_REPLACE || choice == GL_DECAL ||
               choice == GL_BLEND || choice == GL_ADD || choice == GL_COMBINE;
    if (pname == GL_COMBINE_RGB) return to_op(choice) >= 0;
    if (pname == GL_COMBINE_ALPHA) return to_op(choice) >= 0 && to_op(choice) != CDL_COMBINE_DOT3;
    if (pname < GL_OPERAND0_RGB) return to_source(choice) != CDL_SOURCE_DEFAULT;
    return choice >= (pname < GL_OPERAND0_ALPHA ? GL_SRC_COLOR : GL_SRC_ALPHA) &&
           choice <= GL_ONE_MINUS_SRC_ALPHA;
}

static GLenum target_of(GLenum pname)
{
    if (pname == GL_TEXTURE_LOD_BIAS) return GL_TEXTURE_FILTER_CONTROL;
    return pname == GL_COORD_REPLACE ? GL_POINT_SPRITE : GL_TEXTURE_ENV;
}

static bool check_target(gl_context *ctx, GLenum target, GLenum pname)
{
    return target == target_of(pname) ||
           gl_error(ctx, GL_INVALID_ENUM, "target 0x%x has no parameter 0x%x", target, pname);
}

void gl_TexEnv(gl_context *ctx, GLenum target, GLenum pname, gl_values values)
{
    if (!check_target(ctx, target, pname)) return;
    int unit = ctx->active_unit;
    gl_texture_unit *state = &ctx->texture.units[unit];
    gl_texture_environment *environment = &state->environment;
    gl_dirty stage = GL_DIRTY_STAGE0 << unit;
    GLenum *place = choice_named(environment, pname);
    GLenum choice = gl_enum_value(values);
    float number = values.v[0];
    if (place) {
        if (takes_choice(pname, choice))
            GL_CHANGE(ctx, *place, choice, stage);
        else
            gl_bad_enum(ctx, "value of this parameter", choice);
    } else if (pname == GL_TEXTURE_ENV_COLOR) {
        float color[4];
        for (int i = 0; i < 4; i++) color[i] = gl_saturate(values.v[i]);
        gl_update(ctx, environment->color, color, sizeof color, stage);
    } else if (pname == GL_RGB_SCALE || pname == GL_ALPHA_SCALE) {
        if (number == 1 || number == 2 || number == 4)
            GL_CHANGE(ctx, environment->combiners[pname == GL_ALPHA_SCALE].scale, number, stage);
        else
            gl_error(ctx, GL_INVALID_VALUE, "the scale %g is not 1, 2 or 4", number);
    } else if (pname == GL_TEXTURE_LOD_BIAS) {
        GL_CHANGE(ctx, state->lod_bias, number, GL_DIRTY_TEXTURE0 << unit);
    } else if (pname != GL_COORD_REPLACE) {
        gl_bad_enum(ctx, "environment parameter", pname);
    } else if (choice == GL_TRUE || choice == GL_FALSE) {
        GL_CHANGE(ctx, ctx->point.coord_replace[unit], choice, GL_DIRTY_POINTS);
    } else {
        gl_error(ctx, GL_INVALID_VALUE, "%g is neither true nor false", number);
    }
}

bool gl_GetTexEnv(gl_context *ctx, GLenum target, GLenum pname, gl_values *out)
{
    if (!check_target(ctx, target, pname)) return false;
    gl_texture_unit *state = &ctx->texture.units[ctx->active_unit];
    gl_texture_environment *environment = &state->environment;
    const GLenum *place = choice_named(environment, pname);
    if (place)
        out->v[0] = *place;
    else if (pname == GL_TEXTURE_ENV_COLOR)
        gl_from_floats(out, environment->color, 4);
    else if (pname == GL_RGB_SCALE || pname == GL_ALPHA_SCALE)
        out->v[0] = environment->combiners[pname == GL_ALPHA_SCALE].scale;
    else if (pname == GL_TEXTURE_LOD_BIAS)
        out->v[0] = state->lod_bias;
    else if (pname == GL_COORD_REPLACE)
        out->v[0] = ctx->point.coord_replace[ctx->active_unit];
    else
        return gl_bad_enum(ctx, "environment parameter", pname);
    return true;
}
