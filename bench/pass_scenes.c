/* Further scenes that take several passes, through the stencil buffer or through textures. */
#include "scene.h"

enum { PROPS = 30 };

static mesh prop;
static GLuint bricks, capture, framebuffer;

static void stage_setup(void)
{
    prop = make_mesh(torus_surface, 48, 24, 2);
    upload_mesh(&prop);
    bricks = make_texture(256, GL_LINEAR_MIPMAP_LINEAR, false);
    perspective(55, 1, 100);
    sunlight();
    scatter(8, 1.5f, 8);
    gl.Enable(GL_TEXTURE_2D);
    gl.Enable(GL_CULL_FACE);
    gl.Materialfv(GL_FRONT, GL_AMBIENT_AND_DIFFUSE, V4(1, 1, 1, 1));
}

static void look_at_stage(int frame)
{
    gl.Translatef(0, -1, -17);
    gl.Rotatef(30, 1, 0, 0);
    gl.Rotatef(frame * 4, 0, 1, 0);
}

static void draw_props(void)
{
    for (const item *each = items; each < items + PROPS; each++) {
        gl.PushMatrix();
        gl.Translatef(each->x, each->y + 3, each->z);
        gl.Rotatef(each->spin, 1, 1, 0);
        draw_mesh(&prop);
        gl.PopMatrix();
    }
}

static void draw_floor(void)
{
    gl.PushMatrix();
    gl.Rotatef(-90, 1, 0, 0);
    gl.Normal3f(0, 0, 1);
    draw_square(14);
    gl.PopMatrix();
}

static void draw_stage(int frame)
{
    gl.BindTexture(GL_TEXTURE_2D, bricks);
    look_at_stage(frame);
    draw_props();
    draw_floor();
}

static void write_color_and_depth(GLboolean on)
{
    gl.ColorMask(on, on, on, on);
    gl.DepthMask(on);
}

/* A polished floor: the props upside down inside a stencil mask, under the blended floor. */
static void mirror_draw(int frame)
{
    look_at_stage(frame);
    gl.Enable(GL_STENCIL_TEST);
    gl.StencilFunc(GL_ALWAYS, 1, 255);
    gl.StencilOp(GL_KEEP, GL_KEEP, GL_REPLACE);
    write_color_and_depth(GL_FALSE);
    draw_floor();
    write_color_and_depth(GL_TRUE);
    gl.StencilFunc(GL_EQUAL, 1, 255);
    gl.StencilOp(GL_KEEP, GL_KEEP, GL_KEEP);
    gl.ClipPlane(GL_CLIP_PLANE0, (const double[]){0, -1, 0, 0});
    gl.Enable(GL_CLIP_PLANE0);
    gl.PushMatrix();
    gl.Scalef(1, -1, 1);
    gl.CullFace(GL_FRONT);
    draw_props();
    gl.PopMatrix();
    gl.CullFace(GL_BACK);
    gl.Disable(GL_CLIP_PLANE0);
    gl.Disable(GL_STENCIL_TEST);
    gl.Enable(GL_BLEND);
    gl.BlendFunc(GL_ONE, GL_ONE_MINUS_SRC_COLOR);
    draw_floor();
    gl.Disable(GL_BLEND);
    draw_props();
}

/* Shadow volumes: an ambient pass, then for each of two lights a stencil and an additive pass. */
static void draw_volumes(float lean, GLenum culled, GLenum operation)
{
    gl.CullFace(culled);
    gl.StencilOp(GL_KEEP, GL_KEEP, operation);
    for (const item *each = items; each < items + PROPS; each++) {
        gl.PushMatrix();
        gl.Translatef(each->x, each->y + 3, each->z);
        gl.Rotatef(lean, 0, 0, 1);
        gl.Translatef(0, -5, 0);
        gl.Scalef(0.8f, 5, 0.8f);
        draw_cube();
        gl.PopMatrix();
    }
}

static void volumes_draw(int frame)
{
    gl.Disable(GL_LIGHT0);
    draw_stage(frame);
    gl.Enable(GL_LIGHT0);
    gl.PushAttrib(GL_ALL_ATTRIB_BITS);
    gl.Enable(GL_STENCIL_TEST);
    gl.Enable(GL_BLEND);
    gl.BlendFunc(GL_ONE, GL_ONE);
    for (int light = 0; light < 2; light++) {
        float lean = light ? 30 : -30;
        gl.Clear(GL_STENCIL_BUFFER_BIT);
        write_color_and_depth(GL_FALSE);
        gl.DepthFunc(GL_LESS);
        gl.StencilFunc(GL_ALWAYS, 0, 255);
        draw_volumes(lean, GL_BACK, GL_INCR_WRAP);
        draw_volumes(lean, GL_FRONT, GL_DECR_WRAP);
        gl.ColorMask(GL_TRUE, GL_TRUE, GL_TRUE, GL_TRUE);
        gl.CullFace(GL_BACK);
        gl.DepthFunc(GL_EQUAL);
        gl.StencilFunc(GL_EQUAL, 0, 255);
        gl.StencilOp(GL_KEEP, GL_KEEP, GL_KEEP);
        gl.Lightfv(GL_LIGHT0, GL_POSITION, V4(-lean / 52, 1, 0, 0));
        gl.Lightfv(GL_LIGHT0, GL_DIFFUSE, V4(0.5f, 0.4f, 0.2f + 0.3f * light, 1));
        draw_props();
        draw_floor();
    }
    gl.PopAttrib();
}

static void new_capture(GLenum min_filter, GLenum format, int w, int h)
{
    capture = new_texture(GL_TEXTURE_2D, min_filter);
    gl.TexImage2D(GL_TEXTURE_2D, 0, format, w, h, 0, format, GL_UNSIGNED_BYTE, NULL);
    for (int axis = 0; axis < 2; axis++)
        gl.TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S + axis, GL_CLAMP_TO_EDGE);
}

static void new_framebuffer(void)
{
    gl.GenFramebuffers(1, &framebuffer);
    gl.BindFramebuffer(GL_FRAMEBUFFER, framebuffer);
}

static void attach_storage(GLenum attachment, GLenum format, int samples, int w, int h)
{
    GLuint storage;
    gl.GenRenderbuffers(1, &storage);
    gl.BindRenderbuffer(GL_RENDERBUFFER, storage);
    gl.RenderbufferStorageMultisample(GL_RENDERBUFFER, samples, format, w, h);
    gl.FramebufferRenderbuffer(GL_FRAMEBUFFER, attachment, GL_RENDERBUFFER, storage);
}

static void begin_offscreen(int w, int h)
{
    gl.BindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    gl.Viewport(0, 0, w, h);
    gl.Clear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
}

static void end_offscreen(void)
{
    gl.BindFramebuffer(GL_FRAMEBUFFER, 0);
    gl.Viewport(0, 0, width, height);
    gl.LoadIdentity();
}

/* A shadow map of 2048x2048, looked up with generated coordinates on a second unit. */
enum { SHADOW_SIZE = 2048 };

static void look_from_sun(void)
{
    gl.Ortho(-20, 20, -20, 20, -20, 20);
    gl.Rotatef(60, 1, 0, 0.3f);
}

static void shadowmap_setup(void)
{
    stage_setup();
    gl.ActiveTexture(GL_TEXTURE1);
    new_capture(GL_LINEAR, GL_DEPTH_COMPONENT, SHADOW_SIZE, SHADOW_SIZE);
    gl.TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_COMPARE_MODE, GL_COMPARE_R_TO_TEXTURE);
    gl.MatrixMode(GL_TEXTURE);
    gl.Translatef(0.5f, 0.5f, 0.5f);
    gl.Scalef(0.5f, 0.5f, 0.5f);
    look_from_sun();
    gl.MatrixMode(GL_MODELVIEW);
    for (int i = 0; i < 4; i++) gl.Enable(GL_TEXTURE_GEN_S + i);
    new_framebuffer();
    gl.DrawBuffer(GL_NONE);
    gl.ReadBuffer(GL_NONE);
    gl.FramebufferTexture2D(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, GL_TEXTURE_2D, capture, 0);
    gl.PolygonOffset(4, 4);
    end_offscreen();
}

static void shadowmap_draw(int frame)
{
    begin_offscreen(SHADOW_SIZE, SHADOW_SIZE);
    gl.Disable(GL_TEXTURE_2D);
    gl.Enable(GL_POLYGON_OFFSET_FILL);
    gl.MatrixMode(GL_PROJECTION);
    gl.LoadIdentity();
    look_from_sun();
    gl.MatrixMode(GL_MODELVIEW);
    draw_props();
    end_offscreen();
    gl.Enable(GL_TEXTURE_2D);
    gl.Disable(GL_POLYGON_OFFSET_FILL);
    perspective(55, 1, 100);
    look_at_stage(frame);
    for (int i = 0; i < 4; i++)
        gl.TexGenfv(GL_S + i, GL_EYE_PLANE, V4(i == 0, i == 1, i == 2, i == 3));
    draw_props();
    draw_floor();
}

/* Render to texture: the stage on a wall of monitors, with mipmaps made each frame. */
static void monitors_setup(void)
{
    stage_setup();
    new_capture(GL_LINEAR_MIPMAP_LINEAR, GL_RGBA, 1024, 512);
    gl.GenerateMipmap(GL_TEXTURE_2D);
    new_framebuffer();
    attach_storage(GL_DEPTH_ATTACHMENT, GL_DEPTH_COMPONENT24, 0, 1024, 512);
    gl.FramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, capture, 0);
    end_offscreen();
}

static void monitors_draw(int frame)
{
    begin_offscreen(1024, 512);
    draw_stage(frame);
    end_offscreen();
    gl.BindTexture(GL_TEXTURE_2D, capture);
    gl.GenerateMipmap(GL_TEXTURE_2D);
    gl.Disable(GL_LIGHTING);
    gl.Translatef(-1.5f, 0, -4);
    gl.Rotatef(35, 0, 1, 0);
    gl.Scalef(1.7f, 1, 1);
    gl.Begin(GL_QUADS);
    for (int row = -2; row <= 2; row++)
        for (int column = 0; column < 8; column++) emit_sprite(column * 2.1f, row * 2.1f, 1, 0);
    gl.End();
    gl.Enable(GL_LIGHTING);
}

/* Four samples a pixel in a framebuffer object, resolved by a blit. */
static void multisample_setup(void)
{
    stage_setup();
    new_framebuffer();
    attach_storage(GL_COLOR_ATTACHMENT0, GL_RGBA8, 4, width, height);
    attach_storage(GL_DEPTH_STENCIL_ATTACHMENT, GL_DEPTH24_STENCIL8, 4, width, height);
    end_offscreen();
}

static void multisample_draw(int frame)
{
    begin_offscreen(width, height);
    draw_stage(frame);
    gl.BindFramebuffer(GL_DRAW_FRAMEBUFFER, 0);
    gl.BlitFramebuffer(0, 0, width, height, 0, 0, width, height, GL_COLOR_BUFFER_BIT, GL_NEAREST);
    end_offscreen();
}

/* A glow, as before framebuffer objects: the frame is copied and laid over itself, enlarged. */
static void glow_setup(void)
{
    stage_setup();
    new_capture(GL_LINEAR, GL_RGB, width, height);
    gl.BlendFunc(GL_SRC_ALPHA, GL_ONE);
}

static void glow_draw(int frame)
{
    draw_stage(frame);
    gl.BindTexture(GL_TEXTURE_2D, capture);
    gl.CopyTexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, 0, 0, width, height);
    begin_overlay();
    gl.Enable(GL_BLEND);
    gl.Color4f(1, 0.9f, 0.7f, 0.25f);
    for (int i = 1; i <= 3; i++) draw_square(1 + 0.01f * i);
    end_overlay();
}

/* A depth camera: each frame's depths are read back, and a part of them is shown. */
static float *depths;

static void depth_setup(void)
{
    stage_setup();
    gl.WindowPos2i(0, 0);
    depths = allocate(sizeof *depths * width * height);
}

static void depth_draw(int frame)
{
    draw_stage(frame);
    gl.ReadPixels(0, 0, width, height, GL_DEPTH_COMPONENT, GL_FLOAT, depths);
    float *band = depths + width * (height / 2);
    for (int i = 0; i < width * 32; i++) band[i] = (1 - band[i]) * 10;
    gl.Disable(GL_TEXTURE_2D);
    gl.DrawPixels(width, 32, GL_LUMINANCE, GL_FLOAT, band);
    gl.Enable(GL_TEXTURE_2D);
}

const scene pass_scenes[] = {
    {"mirror", 1280, 720, DEEP, stage_setup, mirror_draw, ALIKE},
    {"stencil", 1280, 720, DEEP, stage_setup, volumes_draw, ALIKE},
    {"shadowmap", 1280, 720, DEEP, shadowmap_setup, shadowmap_draw, 35},
    {"monitors", 1280, 720, DEEP, monitors_setup, monitors_draw, ALIKE},
    {"multisample", 1280, 720, FLAT, multisample_setup, multisample_draw, ALIKE},
    {"glow", 1280, 720, DEEP, glow_setup, glow_draw, ALIKE},
    {"depth", 640, 480, DEEP, depth_setup, depth_draw, ALIKE},
    {0},
};
