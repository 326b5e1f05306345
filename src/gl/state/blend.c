/* How a fragment's colour is written: blending, logic operations and the write mask. */
#include "gl/context.h"

/* Negative if `factor` is none. */
static int to_factor(GLenum factor)
{
    switch (factor) {
    case GL_ZERO: return CDL_FACTOR_ZERO;
    case GL_ONE: return CDL_FACTOR_ONE;
    case GL_SRC_COLOR: return CDL_FACTOR_SRC_COLOR;
    case GL_ONE_MINUS_SRC_COLOR: return CDL_FACTOR_ONE_MINUS_SRC_COLOR;
    case GL_SRC_ALPHA: return CDL_FACTOR_SRC_ALPHA;
    case GL_ONE_MINUS_SRC_ALPHA: return CDL_FACTOR_ONE_MINUS_SRC_ALPHA;
    case GL_DST_COLOR: return CDL_FACTOR_DST_COLOR;
    case GL_ONE_MINUS_DST_COLOR: return CDL_FACTOR_ONE_MINUS_DST_COLOR;
    case GL_DST_ALPHA: return CDL_FACTOR_DST_ALPHA;
    case GL_ONE_MINUS_DST_ALPHA: return CDL_FACTOR_ONE_MINUS_DST_ALPHA;
    case GL_CONSTANT_COLOR: return CDL_FACTOR_CONSTANT_COLOR;
    case GL_ONE_MINUS_CONSTANT_COLOR: return CDL_FACTOR_ONE_MINUS_CONSTANT_COLOR;
    case GL_CONSTANT_ALPHA: return CDL_FACTOR_CONSTANT_ALPHA;
    case GL_ONE_MINUS_CONSTANT_ALPHA: return CDL_FACTOR_ONE_MINUS_CONSTANT_ALPHA;
    case GL_SRC_ALPHA_SATURATE: return CDL_FACTOR_SRC_ALPHA_SATURATE;
    default: return -1;
    }
}

static bool check_factor(gl_context *ctx, GLenum factor, bool source)
{
    bool valid = to_factor(factor) >= 0 && (source || factor != GL_SRC_ALPHA_SATURATE);
    if (gl_is_es(ctx)) {
        /* ES has no constant colour, and no colour is a factor of itself. */
        GLenum own = source ? GL_SRC_COLOR : GL_DST_COLOR;
        valid &= factor < GL_CONSTANT_COLOR && factor != own && factor != own + 1;
    }
    return valid || gl_bad_enum(ctx, source ? "source factor" : "destination factor", factor);
}

void gl_BlendFuncSeparate(gl_context *ctx, GLenum src, GLenum dst, GLenum alpha_src,
                          GLenum alpha_dst)
{
    if (!check_factor(ctx, src, true) || !check_factor(ctx, dst, false) ||
        !check_factor(ctx, alpha_src, true) || !check_factor(ctx, alpha_dst, false))
        return;
    const GLenum sources[2] = {src, alpha_src}, destinations[2] = {dst, alpha_dst};
    gl_update(ctx, ctx->fragment.blend_src, sources, sizeof sources, GL_DIRTY_BLEND);
    gl_update(ctx, ctx->fragment.blend_dst, destinations, sizeof destinations, GL_DIRTY_BLEND);
}

void gl_BlendFunc(gl_context *ctx, GLenum src, GLenum dst)
{
    gl_BlendFuncSeparate(ctx, src, dst, src, dst);
}

static cdl_blend_op to_op(GLenum equation)
{
    switch (equation) {
    case GL_FUNC_ADD: return CDL_BLEND_ADD;
    case GL_FUNC_SUBTRACT: return CDL_BLEND_SUBTRACT;
    case GL_FUNC_REVERSE_SUBTRACT: return CDL_BLEND_REVERSE_SUBTRACT;
    case GL_MIN: return CDL_BLEND_MIN;
    case GL_MAX: return CDL_BLEND_MAX;
    default: return CDL_BLEND_OFF;
    }
}

void gl_BlendEquationSeparate(gl_context *ctx, GLenum color, GLenum alpha)
{
    const GLenum equations[2] = {color, alpha};
    if (to_op(color) == CDL_BLEND_OFF || to_op(alpha) == CDL_BLEND_OFF)
        gl_bad_enum(ctx, "blend equation", to_op(color) == CDL_BLEND_OFF ? color : alpha);
    else
        gl_update(ctx, ctx->fragment.blend_equation, equations, sizeof equations, GL_DIRTY_BLEND);
}

void gl_BlendEquation(gl_context *ctx, GLenum equation)
{
    gl_BlendEquationSeparate(ctx, equation, equation);
}

void gl_BlendColor(gl_context *ctx, GLfloat red, GLfloat green, GLfloat blue, GLfloat alpha)
{
    const float color[4] = {gl_saturate(red), gl_saturate(green), gl_saturate(blue),
                            gl_saturate(alpha)};
    gl_update(ctx, ctx->fragment.blend_color, color, sizeof color, GL_DIRTY_BLEND);
}

void gl_LogicOp(gl_context *ctx, GLenum op)
{
    if (op >= GL_CLEAR && op <= GL_SET)
        GL_CHANGE(ctx, ctx->fragment.logic_op, op, GL_DIRTY_BLEND);
    else
        gl_bad_enum(ctx, "logic operation", op);
}

void gl_ColorMask(gl_context *ctx, GLboolean red, GLboolean green, GLboolean blue, GLboolean alpha)
{
    const bool write[4] = {red, green, blue, alpha};
    gl_update(ctx, ctx->fragment.color_write, write, sizeof write, GL_DIRTY_BLEND);
}

void gl_IndexMask(gl_context *ctx, GLuint mask) { ctx->fragment.index_write_mask = mask; }

uint8_t gl_kept_channels(const gl_context *ctx)
{
    uint8_t kept = 0;
    for (int i = 0; i < 4; i++) kept |= ctx->fragment.color_write[i] ? 0 : CDL_RED << i;
    return kept;
}

static cdl_equation equation_of(const gl_fragment_state *f, int i)
{
    return (cdl_equation){to_op(f->blend_equation[i]), to_factor(f->blend_src[i]),
                          to_factor(f->blend_dst[i])};
}

static void validate(gl_context *ctx, gl_dirty dirty)
{
    (void)dirty;
    const gl_fragment_state *f = &ctx->fragment;
    cdl_blend blend = {.keep_channels = gl_kept_channels(ctx)};
    if (f->color_logic) {
        blend.logic = f->logic_op != GL_COPY;
        blend.logic_table = f->logic_op - GL_CLEAR; /* the enumerants are in truth-table order */
    } else if (f->blend) {
        blend.color = equation_of(f, 0);
        blend.alpha = equation_of(f, 1);
        memcpy(blend.constant, f->blend_color, sizeof blend.constant);
    }
    cdl_set_blend(ctx->device, &blend);
}

static bool init(gl_context *ctx)
{
    gl_fragment_state *f = &ctx->fragment;
    f->dither = true;
    f->blend_src[0] = f->blend_src[1] = GL_ONE;
    f->blend_equation[0] = f->blend_equation[1] = GL_FUNC_ADD;
    f->logic_op = GL_COPY;
    for (int i = 0; i < 4; i++) f->color_write[i] = true;
    f->index_write_mask = ~0U;
    return true;
}

#define SWITCH(member) \
    GL_STATE_SWITCH, GL_FIELD(fragment.member, GL_COLOR_BUFFER_BIT | GL_ENABLE_BIT, GL_DIRTY_BLEND)
#define BLEND(member) GL_FIELD(fragment.member, GL_COLOR_BUFFER_BIT, GL_DIRTY_BLEND)

static const gl_state_row rows[] = {
    {GL_BLEND, SWITCH(blend)},
    {GL_COLOR_LOGIC_OP, SWITCH(color_logic)},
    {GL_INDEX_LOGIC_OP, SWITCH(index_logic), GL_DESKTOP},
    {GL_DITHER, SWITCH(dither)},
    {GL_BLEND_SRC, GL_STATE_ENUM, GL_FIELD(fragment.blend_src[0], 0, 0)},
    {GL_BLEND_DST, GL_STATE_ENUM, GL_FIELD(fragment.blend_dst[0], 0, 0)},
    {GL_BLEND_SRC_RGB, GL_STATE_ENUM, BLEND(blend_src[0])},
    {GL_BLEND_SRC_ALPHA, GL_STATE_ENUM, BLEND(blend_src[1])},
    {GL_BLEND_DST_RGB, GL_STATE_ENUM, BLEND(blend_dst[0])},
    {GL_BLEND_DST_ALPHA, GL_STATE_ENUM, BLEND(blend_dst[1])},
    {GL_BLEND_EQUATION_RGB, GL_STATE_ENUM, BLEND(blend_equation[0])},
    {GL_BLEND_EQUATION_ALPHA, GL_STATE_ENUM, BLEND(blend_equation[1])},
    {GL_BLEND_COLOR, GL_STATE_COLOR, BLEND(blend_color), GL_DESKTOP},
    {GL_LOGIC_OP_MODE, GL_STATE_ENUM, BLEND(logic_op)},
    {GL_COLOR_WRITEMASK, GL_STATE_BOOL, BLEND(color_write)},
    {GL_INDEX_WRITEMASK, GL_STATE_INT, BLEND(index_write_mask), GL_DESKTOP},
};

const gl_module gl_blend_module = {GL_ROWS(rows), .init = init, .watches = GL_DIRTY_BLEND,
                                   .validate = validate};
