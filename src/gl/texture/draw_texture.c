/* GL_OES_draw_texture: a rectangle of the window, showing each texture's crop rectangle. */
#include "gl/pixels/pixels.h"
#include "gl/texture/texture.h"

enum { CORNERS = 4 };

static void crop_corners(gl_texture *texture, gl_vec4 corners[CORNERS])
{
    const GLint *crop = texture->parameters.crop;
    const int *size = gl_base_level(texture)->size;
    for (int i = 0; i < CORNERS; i++)
        corners[i] = (gl_vec4){((float)crop[0] + (i & 1 ? crop[2] : 0)) / size[0],
                               ((float)crop[1] + (i & 2 ? crop[3] : 0)) / size[1], 0, 1};
}

void gl_DrawTexfOES(gl_context *ctx, GLfloat x, GLfloat y, GLfloat z, GLfloat width, GLfloat height)
{
    if (!(width > 0 && height > 0)) {
        gl_error(ctx, GL_INVALID_VALUE, "the size %gx%g is not positive", width, height);
        return;
    }
    if (!gl_prepare_draw(ctx)) return;
    const float *range = ctx->transform.depth_range;
    float depth = range[0] + (range[1] - range[0]) * gl_saturate(z);
    gl_vec4 corners[1 + CDL_MAX_UNITS][CORNERS];
    cdl_array arrays[1 + CDL_MAX_UNITS] = {
        {.attribute = CDL_POSITION, .components = 4, .data = corners[0]}};
    for (int i = 0; i < CORNERS; i++)
        corners[0][i] = (gl_vec4){i & 1 ? x + width : x, i & 2 ? y + height : y, depth, 1};
    int count = 1;
    for (unsigned units = ctx->texture.textured; units; count++) {
        int unit = gl_take_bit(&units);
        crop_corners(gl_sampled_texture(&ctx->texture.units[unit]), corners[count]);
        arrays[count] =
            (cdl_array){.attribute = CDL_TEXCOORD0 + unit, .components = 4, .data = corners[count]};
    }
    cdl_vertex at = {0};
    memcpy(at.color, &ctx->stream.current[CDL_COLOR], sizeof at.color);
    gl_begin_rectangle(ctx, &at);
    gl_submit_window_draw(ctx, &(cdl_draw_desc){.primitive = CDL_TRIANGLE_STRIP,
                                                .count = CORNERS,
                                                .arrays = arrays,
                                                .array_count = count,
                                                .window_space = true});
}

void gl_DrawTexiOES(gl_context *ctx, GLint x, GLint y, GLint z, GLint width, GLint height)
{
    gl_DrawTexfOES(ctx, x, y, z, width, height);
}
void gl_DrawTexsOES(gl_context *ctx, GLshort x, GLshort y, GLshort z, GLshort width, GLshort height)
{
    gl_DrawTexfOES(ctx, x, y, z, width, height);
}

void gl_DrawTexxOES(gl_context *ctx, GLfixed x, GLfixed y, GLfixed z, GLfixed width, GLfixed height)
{
    gl_DrawTexfOES(ctx, gl_from_fixed(x), gl_from_fixed(y), gl_from_fixed(z), gl_from_fixed(width),
                   gl_from_fixed(height));
}

void gl_DrawTexfvOES(gl_context *ctx, const GLfloat *v)
{
    gl_DrawTexfOES(ctx, v[0], v[1], v[2], v[3], v[4]);
}
void gl_DrawTexivOES(gl_context *ctx, const GLint *v)
{
    gl_DrawTexiOES(ctx, v[0], v[1], v[2], v[3], v[4]);
}
void gl_DrawTexsvOES(gl_context *ctx, const GLshort *v)
{
    gl_DrawTexsOES(ctx, v[0], v[1], v[2], v[3], v[4]);
}
void gl_DrawTexxvOES(gl_context *ctx, const GLfixed *v)
{
    gl_DrawTexxOES(ctx, v[0], v[1], v[2], v[3], v[4]);
}
