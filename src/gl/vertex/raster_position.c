/* Where glBitmap, glDrawPixels and glCopyPixels draw. */
#include "gl/vertex/vertex.h"

static void receive(void *user, const cdl_vertex *vertices, int count, bool restart)
{
    (void)count, (void)restart;
    *(gl_raster_position *)user = (gl_raster_position){vertices[0], true};
}

static void note_hit(gl_context *ctx)
{
    if (ctx->raster.valid && ctx->feedback.mode == GL_SELECT)
        gl_record_hit(ctx, ctx->raster.at.position[2]);
}

void gl_RasterPos(gl_context *ctx, gl_vec4 position)
{
    gl_validate(ctx);
    gl_flush_vertices(ctx);
    gl_send_current_values(ctx, 0);
    cdl_array array = {.attribute = CDL_POSITION, .components = 4, .data = &position};
    cdl_draw_desc point = {.primitive = CDL_POINTS, .count = 1, .arrays = &array, .array_count = 1};
    ctx->raster.valid = false;
    if (!cdl_capture(ctx->device, &point, receive, &ctx->raster)) gl_out_of_memory(ctx);
    note_hit(ctx);
}

void gl_WindowPos(gl_context *ctx, gl_vec4 position)
{
    const gl_vec4 *current = ctx->stream.current;
    const float *range = ctx->transform.depth_range;
    float depth = range[0] + gl_saturate(position[2]) * (range[1] - range[0]);
    cdl_vertex at = {.position = {position[0], position[1], depth, 1},
                     .fog_coord = ctx->fog.source == GL_FOG_COORD ? current[CDL_FOG_COORD][0] : 0};
    for (int i = 0; i < 4; i++) {
        at.color[i] = gl_saturate(current[CDL_COLOR][i]);
        at.specular[i] = gl_saturate(current[CDL_SPECULAR][i]);
    }
    memcpy(at.texcoord, &current[CDL_TEXCOORD0], sizeof at.texcoord);
    gl_flush_vertices(ctx);
    ctx->raster = (gl_raster_position){at, true};
    note_hit(ctx);
}

static bool init(gl_context *ctx)
{
    ctx->raster =
        (gl_raster_position){{.position[3] = 1, .color = {1, 1, 1, 1}, .specular[3] = 1}, true};
    for (int unit = 0; unit < CDL_MAX_UNITS; unit++) ctx->raster.at.texcoord[unit][3] = 1;
    return true;
}

#define RASTER(member) GL_FIELD(raster.member, GL_CURRENT_BIT, 0), GL_DESKTOP

static const gl_state_row rows[] = {
    {GL_CURRENT_RASTER_POSITION, GL_STATE_FLOAT, RASTER(at.position)},
    {GL_CURRENT_RASTER_COLOR, GL_STATE_COLOR, RASTER(at.color)},
    {GL_CURRENT_RASTER_SECONDARY_COLOR, GL_STATE_COLOR, RASTER(at.specular)},
    {GL_CURRENT_RASTER_TEXTURE_COORDS, GL_STATE_FLOAT,
     GL_FIELD(raster.at.texcoord[0], GL_CURRENT_BIT, 0), .unit_stride = sizeof(float[4]),
     GL_DESKTOP},
    {GL_CURRENT_RASTER_DISTANCE, GL_STATE_FLOAT, RASTER(at.fog_coord)},
    {GL_CURRENT_RASTER_POSITION_VALID, GL_STATE_BOOL, RASTER(valid)},
    {GL_CURRENT_RASTER_INDEX, GL_STATE_FLOAT, GL_VALUE(1), GL_DESKTOP},
};

const gl_module gl_raster_position_module = {GL_ROWS(rows), .init = init};
