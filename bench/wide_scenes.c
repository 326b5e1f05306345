/* Further scenes of one pass each, for the kinds of texture and primitive that programs use. */
#include "scene.h"

#include <string.h>

static mesh model;
static GLuint textures[4], lists;

static void set_texgen(GLenum mode, int coordinates)
{
    for (int i = 0; i < coordinates; i++) gl.TexGeni(GL_S + i, GL_TEXTURE_GEN_MODE, mode);
    for (int i = 0; i < coordinates; i++) gl.Enable(GL_TEXTURE_GEN_S + i);
}

/* A showroom: a sky box, and models that mirror it through a cube map and a sphere map. */
static void chrome_setup(void)
{
    model = make_mesh(knobbly_surface, 160, 80, 1);
    upload_mesh(&model);
    make_texture(256, GL_LINEAR, false);
    new_texture(GL_TEXTURE_CUBE_MAP, GL_LINEAR);
    for (int axis = 0; axis < 2; axis++)
        gl.TexParameteri(GL_TEXTURE_CUBE_MAP, GL_TEXTURE_WRAP_S + axis, GL_CLAMP_TO_EDGE);
    for (int face = 0; face < 6; face++) {
        uint8_t *pixels = make_image(256, 256, false);
        gl.TexImage2D(GL_TEXTURE_CUBE_MAP_POSITIVE_X + face, 0, GL_RGB, 256, 256, 0, GL_RGBA,
                      GL_UNSIGNED_BYTE, pixels);
        free(pixels);
    }
    gl.TexGenfv(GL_R, GL_OBJECT_PLANE, V4(0, 0, 1, 0));
    perspective(60, 0.5f, 100);
    gl.Enable(GL_TEXTURE_2D);
}

static void chrome_draw(int frame)
{
    gl.Enable(GL_TEXTURE_CUBE_MAP);
    set_texgen(GL_OBJECT_LINEAR, 3);
    gl.Disable(GL_CULL_FACE);
    gl.Rotatef(30 + frame * 3, 0.2f, 1, 0);
    gl.Scalef(40, 40, 40);
    draw_cube();
    gl.Enable(GL_CULL_FACE);
    set_texgen(GL_REFLECTION_MAP, 3);
    gl.LoadIdentity();
    gl.Translatef(-1.2f, 0, 0);
    turn(3.2f, frame);
    draw_mesh(&model);
    gl.Disable(GL_TEXTURE_CUBE_MAP);
    gl.Disable(GL_TEXTURE_GEN_R);
    set_texgen(GL_SPHERE_MAP, 2);
    gl.LoadIdentity();
    gl.Translatef(1.2f, 0, 0);
    turn(3.2f, frame);
    draw_mesh(&model);
}

static void haze(void)
{
    gl.Enable(GL_FOG);
    gl.Fogi(GL_FOG_MODE, GL_LINEAR);
    gl.Fogf(GL_FOG_START, 20);
    gl.Fogf(GL_FOG_END, 120);
    gl.Fogfv(GL_FOG_COLOR, V4(0.1f, 0.12f, 0.16f, 1));
}

/* A forest: 4,000 unsorted bushes of two crossed, alpha-tested quads. */
static void foliage_setup(void)
{
    make_texture(256, GL_LINEAR_MIPMAP_LINEAR, true);
    perspective(65, 0.5f, 200);
    scatter(70, 1, 70);
    haze();
    gl.Enable(GL_TEXTURE_2D);
    gl.Enable(GL_ALPHA_TEST);
    gl.AlphaFunc(GL_GREATER, 0.5f);
}

static void foliage_draw(int frame)
{
    look_over_hills(frame);
    for (const item *bush = items; bush < items + 4000; bush++) {
        gl.PushMatrix();
        gl.Translatef(bush->x, bush->y + 2, bush->z);
        gl.Color4f(bush->size, 1, 0.6f, 1);
        gl.Rotatef(bush->spin, 0, 1, 0);
        draw_square(2.5f * bush->size);
        gl.Rotatef(90, 0, 1, 0);
        draw_square(2.5f * bush->size);
        gl.PopMatrix();
    }
}

static void select_unit(int unit)
{
    gl.ActiveTexture(GL_TEXTURE0 + unit);
    gl.ClientActiveTexture(GL_TEXTURE0 + unit);
}

static void combine(int unit, GLenum function, GLenum first, GLenum second)
{
    select_unit(unit);
    point_arrays_at(NULL);
    gl.Enable(GL_TEXTURE_2D);
    gl.TexEnvi(GL_TEXTURE_ENV, GL_TEXTURE_ENV_MODE, GL_COMBINE);
    gl.TexEnvi(GL_TEXTURE_ENV, GL_COMBINE_RGB, function);
    gl.TexEnvi(GL_TEXTURE_ENV, GL_SRC0_RGB, first);
    gl.TexEnvi(GL_TEXTURE_ENV, GL_SRC1_RGB, second);
}

/* Combiners on four units: a bump map's dot product, a base, a blended layer and a detail map. */
static void bumps_setup(void)
{
    model = make_mesh(hills_surface, 100, 100, 12);
    upload_mesh(&model);
    combine(0, GL_DOT3_RGB, GL_TEXTURE, GL_PRIMARY_COLOR);
    make_texture(256, GL_LINEAR_MIPMAP_NEAREST, false);
    combine(1, GL_ADD_SIGNED, GL_TEXTURE, GL_PREVIOUS);
    make_texture(512, GL_LINEAR_MIPMAP_NEAREST, false);
    combine(2, GL_INTERPOLATE, GL_TEXTURE, GL_PREVIOUS);
    gl.TexEnvi(GL_TEXTURE_ENV, GL_SRC2_RGB, GL_TEXTURE);
    make_texture(256, GL_LINEAR_MIPMAP_NEAREST, true);
    combine(3, GL_MODULATE, GL_TEXTURE, GL_PREVIOUS);
    gl.TexEnvi(GL_TEXTURE_ENV, GL_RGB_SCALE, 2);
    make_texture(128, GL_LINEAR_MIPMAP_LINEAR, false);
    gl.MatrixMode(GL_TEXTURE);
    gl.Scalef(5, 5, 1);
    perspective(65, 0.5f, 200);
    gl.Enable(GL_CULL_FACE);
    gl.Color4f(0.3f, 0.4f, 0.9f, 1);
}

static void hills_draw(int frame)
{
    look_over_hills(frame);
    draw_mesh(&model);
}

/* A laser scan: two million coloured points. */
enum { CLOUD_POINTS = 2000000 };

static void cloud_setup(void)
{
    struct point {
        float position[3];
        uint8_t color[4];
    } *points = allocate(CLOUD_POINTS * sizeof *points);
    for (int i = 0; i < CLOUD_POINTS; i++) {
        float *position = points[i].position;
        knobbly_surface(i % 2000 / 2000.0f + uniform(0, 5e-4f), (float)i / CLOUD_POINTS, position);
        for (int c = 0; c < 3; c++) points[i].color[c] = 128 + 100 * position[c];
    }
    upload_buffer(GL_ARRAY_BUFFER, points, CLOUD_POINTS * sizeof *points);
    gl.EnableClientState(GL_VERTEX_ARRAY);
    gl.EnableClientState(GL_COLOR_ARRAY);
    gl.VertexPointer(3, GL_FLOAT, sizeof *points, NULL);
    gl.ColorPointer(4, GL_UNSIGNED_BYTE, sizeof *points, (void *)offsetof(struct point, color));
    free(points);
    perspective(45, 1, 30);
    gl.PointSize(2);
}

static void cloud_draw(int frame)
{
    turn(3.2f, frame);
    gl.DrawArrays(GL_POINTS, 0, CLOUD_POINTS);
}

/* Sparks: additive point sprites that shrink with distance. */
static void sparks_setup(void)
{
    make_texture(32, GL_LINEAR, true);
    perspective(60, 0.5f, 100);
    scatter(16, 10, 8);
    gl.EnableClientState(GL_VERTEX_ARRAY);
    gl.VertexPointer(3, GL_FLOAT, sizeof *items, items);
    gl.Enable(GL_TEXTURE_2D);
    gl.Enable(GL_POINT_SPRITE);
    gl.Enable(GL_BLEND);
    gl.TexEnvi(GL_POINT_SPRITE, GL_COORD_REPLACE, GL_TRUE);
    gl.BlendFunc(GL_SRC_ALPHA, GL_ONE);
    gl.PointSize(32);
    gl.PointParameterfv(GL_POINT_DISTANCE_ATTENUATION, V4(0, 0, 0.01f));
    gl.Disable(GL_DEPTH_TEST);
    gl.Color4f(1, 0.6f, 0.3f, 0.2f);
}

static void sparks_draw(int frame)
{
    turn(24, frame);
    gl.DrawArrays(GL_POINTS, 0, ITEM_COUNT);
}

/* A plot: a stippled grid, wide curves and anti-aliased ones. */
static void plot_setup(void)
{
    pixel_projection();
    scatter(1, 1, 1);
    gl.BlendFunc(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA);
    gl.LineStipple(2, 0x3333);
}

static void draw_curves(int first, int frame)
{
    for (const item *curve = items + first; curve < items + first + 20; curve++) {
        gl.Color4f(curve->size, fabsf(curve->x), fabsf(curve->z), 1);
        gl.Begin(GL_LINE_STRIP);
        for (int x = 0; x < width; x += 3)
            gl.Vertex2f(x, height * (0.5f + 0.35f * curve->y +
                                     0.1f * sinf(x * curve->size / 50 + curve->spin + frame)));
        gl.End();
    }
}

static void plot_draw(int frame)
{
    gl.Enable(GL_LINE_STIPPLE);
    gl.LineWidth(1);
    gl.Color4f(0.3f, 0.3f, 0.35f, 1);
    gl.Begin(GL_LINES);
    for (int i = 0; i < width; i += 20) {
        gl.Vertex2f(i + 0.5f, 0);
        gl.Vertex2f(i + 0.5f, height);
        gl.Vertex2f(0, i + 0.5f);
        gl.Vertex2f(width, i + 0.5f);
    }
    gl.End();
    gl.Disable(GL_LINE_STIPPLE);
    gl.LineWidth(4);
    draw_curves(0, frame);
    gl.Enable(GL_LINE_SMOOTH);
    gl.Enable(GL_BLEND);
    gl.LineWidth(2);
    draw_curves(20, frame);
    gl.Disable(GL_LINE_SMOOTH);
    gl.Disable(GL_BLEND);
}

/* A game's assets: S3TC textures from its files, and photographs of any size. */
static void upload_blocks(GLenum format, int size)
{
    int alpha_bytes = format == GL_COMPRESSED_RGB_S3TC_DXT1_EXT ? 0 : 8, stride = alpha_bytes + 8;
    for (int level = 0; size; size /= 2, level++) {
        int side = (size + 3) / 4;
        uint8_t *blocks = allocate(side * side * stride);
        for (int i = 0; i < side * side; i++) {
            /* Two colours, the lighter first, and each texel's place between them. */
            uint16_t dark = (i % side * 8 / side + i / side * 8 / side) % 2 ? 0x4308 : 0x8a46;
            uint16_t colors[4] = {dark + 0x2945, dark, uniform(0, 65535), uniform(0, 65535)};
            memcpy(blocks + i * stride + alpha_bytes, colors, sizeof colors);
        }
        gl.CompressedTexImage2D(GL_TEXTURE_2D, level, format, size, size, 0, side * side * stride,
                                blocks);
        free(blocks);
    }
}

static void crates_setup(void)
{
    for (int i = 0; i < 4; i++) {
        textures[i] = new_texture(GL_TEXTURE_2D, GL_LINEAR_MIPMAP_LINEAR);
        if (i < 2) {
            upload_blocks(i ? GL_COMPRESSED_RGBA_S3TC_DXT5_EXT : GL_COMPRESSED_RGB_S3TC_DXT1_EXT,
                          512);
            continue;
        }
        uint8_t *pixels = make_image(200 * i, 150 * i, false);
        gl.TexParameteri(GL_TEXTURE_2D, GL_GENERATE_MIPMAP, GL_TRUE);
        gl.TexImage2D(GL_TEXTURE_2D, 0, GL_RGB, 200 * i, 150 * i, 0, GL_RGBA, GL_UNSIGNED_BYTE,
                      pixels);
        free(pixels);
    }
    perspective(60, 0.5f, 100);
    sunlight();
    scatter(9, 5, 3);
    gl.Enable(GL_TEXTURE_2D);
    gl.Enable(GL_CULL_FACE);
}

static void crates_draw(int frame)
{
    for (int i = 0; i < 120; i++) {
        gl.BindTexture(GL_TEXTURE_2D, textures[i % 4]);
        gl.LoadIdentity();
        gl.Translatef(items[i].x, items[i].y, items[i].z);
        turn(9, frame + i);
        draw_cube();
    }
}

/* Medical imaging: 96 blended slices through a 3D texture. */
static void volume_setup(void)
{
    enum { SIDE = 128 };
    uint8_t *density = allocate(SIDE * SIDE * SIDE), *voxel = density;
    for (int z = 0; z < SIDE; z++)
        for (int y = 0; y < SIDE; y++)
            for (int x = 0; x < SIDE; x++) {
                float radius = hypotf(hypotf(x - 64, y - 64), z - 64);
                *voxel++ = radius < 60 ? 8 + 8 * sinf(x * 0.15f) * sinf(y * 0.2f + z * 0.1f) : 0;
            }
    new_texture(GL_TEXTURE_3D, GL_LINEAR);
    gl.TexImage3D(GL_TEXTURE_3D, 0, GL_ALPHA8, SIDE, SIDE, SIDE, 0, GL_ALPHA, GL_UNSIGNED_BYTE,
                  density);
    free(density);
    gl.Enable(GL_TEXTURE_3D);
    gl.Enable(GL_BLEND);
    gl.BlendFunc(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA);
    gl.MatrixMode(GL_TEXTURE);
}

static void volume_draw(int frame)
{
    gl.Translatef(0.5f, 0.5f, 0.5f);
    turn(0, frame);
    gl.Translatef(-0.5f, -0.5f, -0.5f);
    for (int slice = 0; slice < 96; slice++) {
        gl.Color4f(1, slice / 96.0f, 0.4f, 1);
        draw_square(1);
        gl.Translatef(0, 0, 1 / 96.0f);
    }
}

/* A world of blocks: a display list a chunk, with unfiltered textures and no lights. */
static void blocks_setup(void)
{
    make_texture(16, GL_NEAREST, false);
    lists = gl.GenLists(64);
    for (int chunk = 0; chunk < 64; chunk++) {
        gl.NewList(lists + chunk, GL_COMPILE);
        for (int i = 0; i < 144; i++) {
            int x = chunk % 8 * 12 + i % 12, z = chunk / 8 * 12 + i / 12;
            float level = floorf(2.5f * sinf(x * 0.2f) * cosf(z * 0.15f));
            gl.Color4f(0.7f + level / 10, 0.9f, 0.6f, 1);
            gl.PushMatrix();
            gl.Translatef(2 * x - 96, 2 * level, 2 * z - 96);
            draw_cube();
            gl.PopMatrix();
        }
        gl.EndList();
    }
    perspective(70, 0.5f, 200);
    haze();
    gl.Enable(GL_TEXTURE_2D);
    gl.Enable(GL_CULL_FACE);
}

static void blocks_draw(int frame)
{
    look_over_hills(frame);
    for (int chunk = 0; chunk < 64; chunk++) gl.CallList(lists + chunk);
}

/* Lit, textured shapes on a floor, for an agent's tiny view and for a 4K screen. */
static void yard_setup(void)
{
    model = make_mesh(sphere_surface, 24, 12, 2);
    lists = compile_mesh(&model);
    make_texture(256, GL_LINEAR_MIPMAP_LINEAR, false);
    perspective(60, 0.5f, 100);
    sunlight();
    scatter(8, 0, 8);
    gl.Enable(GL_TEXTURE_2D);
    gl.Enable(GL_CULL_FACE);
    gl.Enable(GL_COLOR_MATERIAL);
}

static void yard_draw(int frame)
{
    gl.Translatef(0, 0, -12);
    gl.Rotatef(35, 1, 0, 0);
    gl.Rotatef(frame * 5, 0, 1, 0);
    for (const item *ball = items; ball < items + 24; ball++) {
        gl.Color4f(ball->size, 1.5f - ball->size, 1, 1);
        gl.PushMatrix();
        gl.Translatef(ball->x, 1, ball->z);
        gl.CallList(lists);
        gl.PopMatrix();
    }
    gl.Rotatef(-90, 1, 0, 0);
    gl.Normal3f(0, 0, 1);
    gl.Color4f(1, 1, 1, 1);
    draw_square(20);
}

const scene wide_scenes[] = {
    {"chrome", 1280, 720, DEEP, chrome_setup, chrome_draw, ALIKE},
    {"foliage", 1280, 720, DEEP, foliage_setup, foliage_draw, ALIKE},
    {"bumps", 1280, 720, DEEP, bumps_setup, hills_draw, ALIKE},
    {"cloud", 1280, 720, DEEP, cloud_setup, cloud_draw, 35},
    {"sparks", 1280, 720, FLAT, sparks_setup, sparks_draw, ALIKE},
    {"plot", 1280, 720, FLAT, plot_setup, plot_draw, 22},
    {"crates", 1280, 720, DEEP, crates_setup, crates_draw, ALIKE},
    {"volume", 400, 400, FLAT, volume_setup, volume_draw, ALIKE},
    {"blocks", 1280, 720, DEEP, blocks_setup, blocks_draw, ALIKE},
    {"tiny", 64, 64, DEEP, yard_setup, yard_draw, ALIKE},
    {"4k", 3840, 2160, DEEP, yard_setup, yard_draw, ALIKE},
    {0},
};
