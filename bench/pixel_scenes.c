/* Further scenes in two dimensions: interfaces, text and rectangles of pixels. */
#include "scene.h"

#include <string.h>

enum { GLYPH_WIDTH = 8, GLYPH_HEIGHT = 13, GLYPHS = 96 };

static GLuint font;
static uint8_t *film, (*photograph)[3];
static uint16_t *screen;

/* Strokes enough to have the density of text. */
static void make_glyph(uint8_t rows[GLYPH_HEIGHT])
{
    uint8_t stems = uniform(0, 1) < 0.5f ? 0x42 : 0x10;
    for (int y = 0; y < GLYPH_HEIGHT; y++)
        rows[y] = y < 2 || y > 10 ? 0 : uniform(0, 1) < 0.25f ? 0x7c : stems;
}

static int letter(int line, int column) { return (line * 37 + column * column) % GLYPHS; }

/* A terminal or a status display: 8,000 glBitmap glyphs from display lists. */
static void text_setup(void)
{
    gl.PixelStorei(GL_UNPACK_ALIGNMENT, 1);
    pixel_projection();
    font = gl.GenLists(GLYPHS);
    for (int i = 0; i < GLYPHS; i++) {
        uint8_t rows[GLYPH_HEIGHT];
        make_glyph(rows);
        gl.NewList(font + i, GL_COMPILE);
        gl.Bitmap(GLYPH_WIDTH, GLYPH_HEIGHT, 0, 2, GLYPH_WIDTH, 0, rows);
        gl.EndList();
    }
    gl.ListBase(font);
}

static void text_draw(int frame)
{
    for (int line = 0; line < 50; line++) {
        uint8_t text[160];
        for (int column = 0; column < 160; column++) text[column] = letter(line + frame, column);
        gl.Color4f(0.9f, 0.5f + line % 3 * 0.25f, 0.6f, 1);
        gl.WindowPos2i(0, 8 + 14 * line);
        gl.CallLists(sizeof text, GL_UNSIGNED_BYTE, text);
    }
}

/* A toolkit: overlapping windows of buttons, each with its own scissor, frame and label. */
static void interface_setup(void)
{
    uint8_t atlas[GLYPHS][GLYPH_HEIGHT][GLYPH_WIDTH], rows[GLYPH_HEIGHT];
    for (int i = 0; i < GLYPHS; i++) {
        make_glyph(rows);
        for (int y = 0; y < GLYPH_HEIGHT; y++)
            for (int x = 0; x < GLYPH_WIDTH; x++) atlas[i][y][x] = (rows[y] >> x & 1) * 255;
    }
    new_texture(GL_TEXTURE_2D, GL_LINEAR);
    gl.TexImage2D(GL_TEXTURE_2D, 0, GL_ALPHA, GLYPH_WIDTH, GLYPH_HEIGHT * GLYPHS, 0, GL_ALPHA,
                  GL_UNSIGNED_BYTE, atlas);
    pixel_projection();
    scatter(width / 2.0f - 170, height / 2.0f - 130, 0);
    gl.Enable(GL_BLEND);
    gl.BlendFunc(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA);
}

static void draw_label(int x, int y, int line)
{
    gl.Enable(GL_TEXTURE_2D);
    gl.Color4f(1, 1, 1, 1);
    gl.Begin(GL_QUADS);
    for (int column = 0; column < 10; column++)
        for (int corner = 0; corner < 4; corner++) {
            int right = corner == 1 || corner == 2, lower = corner >= 2;
            gl.TexCoord2f(right, (float)(letter(line, column) + lower) / GLYPHS);
            gl.Vertex2f(x + (column + right) * GLYPH_WIDTH, y + lower * GLYPH_HEIGHT);
        }
    gl.End();
    gl.Disable(GL_TEXTURE_2D);
}

static void draw_button(int x, int y, int index)
{
    enum { WIDE = 74, TALL = 19 };
    gl.Scissor(x, height - y - TALL, WIDE, TALL);
    gl.Color4f(0.5f, 0.6f, 0.8f, 1);
    gl.Recti(x, y, x + WIDE, y + TALL);
    gl.Color4f(0.2f, 0.3f, 0.4f + index % 4 * 0.1f, 1);
    gl.Recti(x + 1, y + 1, x + WIDE - 1, y + TALL - 1);
    draw_label(x + 3, y + 3, index);
}

static void interface_draw(int frame)
{
    for (const item *window = items; window < items + 16; window++) {
        int x = width / 2 - 160 + (int)window->x + frame, y = height / 2 - 120 + (int)window->y;
        gl.Color4f(0.15f, 0.15f, 0.2f * window->size, 0.9f);
        gl.Recti(x, y, x + 320, y + 240);
        gl.Enable(GL_SCISSOR_TEST);
        for (int i = 0; i < 40; i++) draw_button(x + 6 + i % 4 * 78, y + 6 + i / 4 * 23, i);
        gl.Disable(GL_SCISSOR_TEST);
    }
}

enum { FILM_PIXELS = 1280 * (720 + 8) };

static void film_setup(void) { film = make_image(1280, FILM_PIXELS / 1280, true); }

/* An image viewer: glDrawPixels of a photograph, a magnified part and a blended overlay. */
static void viewer_setup(void)
{
    film_setup();
    photograph = allocate(FILM_PIXELS * sizeof *photograph);
    for (int i = 0; i < FILM_PIXELS; i++) memcpy(photograph[i], film + 4 * i, sizeof *photograph);
}

static void viewer_draw(int frame)
{
    gl.PixelStorei(GL_UNPACK_ROW_LENGTH, 1280);
    gl.PixelStorei(GL_UNPACK_SKIP_ROWS, frame);
    gl.WindowPos2i(0, 0);
    gl.DrawPixels(1280, 720, GL_RGB, GL_UNSIGNED_BYTE, photograph);
    gl.WindowPos2i(40, 700);
    gl.PixelZoom(3, -3);
    gl.DrawPixels(200, 150, GL_BGRA, GL_UNSIGNED_BYTE, film);
    gl.PixelZoom(1, 1);
    gl.Enable(GL_BLEND);
    gl.BlendFunc(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA);
    gl.WindowPos2i(600, 20);
    gl.DrawPixels(640, 400, GL_RGBA, GL_UNSIGNED_BYTE, film);
    gl.Disable(GL_BLEND);
}

/* Thumbnails: four new photographs a frame, whose mipmaps are generated. */
static void mipmaps_setup(void)
{
    film_setup();
    new_texture(GL_TEXTURE_2D, GL_LINEAR_MIPMAP_LINEAR);
    gl.Enable(GL_TEXTURE_2D);
    gl.TexParameteri(GL_TEXTURE_2D, GL_GENERATE_MIPMAP, GL_TRUE);
    gl.PixelStorei(GL_UNPACK_ROW_LENGTH, 1280);
}

static void mipmaps_draw(int frame)
{
    for (int i = 0; i < 4; i++) {
        gl.PixelStorei(GL_UNPACK_SKIP_ROWS, 60 * i + frame);
        gl.TexImage2D(GL_TEXTURE_2D, 0, GL_RGB, 1024, 512, 0, GL_RGBA, GL_UNSIGNED_BYTE, film);
        gl.LoadIdentity();
        gl.Translatef(i % 2 - 0.5f, i < 2 ? 0.5f : -0.5f, 0);
        draw_square(0.4f);
    }
}

/* A console emulator: a small 16-bit frame, enlarged without filtering. */
static void emulator_setup(void)
{
    film = make_image(320, 248, false);
    screen = allocate(sizeof *screen * 320 * 248);
    for (int i = 0; i < 320 * 248; i++)
        screen[i] = film[4 * i] >> 3 << 11 | film[4 * i + 1] >> 2 << 5 | film[4 * i + 2] >> 3;
    new_texture(GL_TEXTURE_2D, GL_NEAREST);
    gl.Enable(GL_TEXTURE_2D);
    gl.TexImage2D(GL_TEXTURE_2D, 0, GL_RGB, 320, 240, 0, GL_RGB, GL_UNSIGNED_SHORT_5_6_5, NULL);
}

static void emulator_draw(int frame)
{
    gl.TexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, 320, 240, GL_RGB, GL_UNSIGNED_SHORT_5_6_5,
                     screen + frame * 320);
    draw_square(1);
}

/* Vector graphics: concave shapes are marked in the stencil buffer, then covered. */
static void vector_setup(void)
{
    pixel_projection();
    scatter(width / 2.0f, height / 2.0f, 0);
    gl.Enable(GL_STENCIL_TEST);
    gl.Enable(GL_BLEND);
    gl.BlendFunc(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA);
}

static void vector_draw(int frame)
{
    for (const item *shape = items; shape < items + 300; shape++) {
        gl.LoadIdentity();
        gl.Translatef(width / 2.0f + shape->x, height / 2.0f + shape->y, 0);
        gl.Rotatef(shape->spin + frame, 0, 0, 1);
        gl.Scalef(shape->size, shape->size, 1);
        gl.ColorMask(GL_FALSE, GL_FALSE, GL_FALSE, GL_FALSE);
        gl.StencilFunc(GL_ALWAYS, 0, 1);
        gl.StencilOp(GL_KEEP, GL_KEEP, GL_INVERT);
        gl.Begin(GL_TRIANGLE_FAN);
        for (int i = 0; i < 40; i++) {
            float angle = i * TAU / 40, radius = 55 + 25 * sinf(5 * angle);
            gl.Vertex2f(radius * cosf(angle), radius * sinf(angle));
        }
        gl.End();
        gl.ColorMask(GL_TRUE, GL_TRUE, GL_TRUE, GL_TRUE);
        gl.StencilFunc(GL_NOTEQUAL, 0, 1);
        gl.StencilOp(GL_ZERO, GL_ZERO, GL_ZERO);
        gl.Color4f(shape->size, shape->spin / 360, 0.6f, 0.7f);
        gl.Recti(-80, -80, 80, 80);
    }
}

const scene pixel_scenes[] = {
    {"text", 1280, 720, FLAT, text_setup, text_draw, ALIKE},
    {"interface", 1280, 720, FLAT, interface_setup, interface_draw, ALIKE},
    {"viewer", 1280, 720, FLAT, viewer_setup, viewer_draw, ALIKE},
    {"mipmaps", 640, 480, FLAT, mipmaps_setup, mipmaps_draw, ALIKE},
    {"emulator", 1280, 960, FLAT, emulator_setup, emulator_draw, ALIKE},
    {"vector", 1280, 720, DEEP, vector_setup, vector_draw, ALIKE},
    {0},
};
