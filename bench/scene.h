/* What a scene needs: the entry points of the OpenGL under test, and things to draw. */
#ifndef CANDELA_BENCH_SCENE_H
#define CANDELA_BENCH_SCENE_H

#define GL_GLEXT_PROTOTYPES
#include <GL/gl.h>
#include <GL/glext.h>
#include <math.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <stdlib.h>

// clang-format off
#define EACH_GL_FUNCTION(X) \
    X(ActiveTexture) X(AlphaFunc) X(Begin) X(BindBuffer) X(BindFramebuffer) X(BindRenderbuffer) \
    X(BindTexture) X(Bitmap) X(BlendFunc) X(BlitFramebuffer) X(BufferData) X(CallList) \
    X(CallLists) X(Clear) X(ClearColor) X(ClientActiveTexture) X(ClipPlane) X(Color4f) \
    X(ColorMask) X(ColorPointer) X(CompressedTexImage2D) X(CopyTexSubImage2D) X(CullFace) \
    X(DepthFunc) X(DepthMask) X(Disable) X(DisableClientState) X(DrawArrays) X(DrawBuffer) \
    X(DrawElements) X(DrawPixels) X(Enable) X(EnableClientState) X(End) X(EndList) X(Finish) \
    X(Fogf) X(Fogfv) X(Fogi) X(FramebufferRenderbuffer) X(FramebufferTexture2D) X(Frustum) \
    X(GenBuffers) X(GenFramebuffers) X(GenLists) X(GenRenderbuffers) X(GenTextures) \
    X(GenerateMipmap) X(GetError) X(GetString) X(LightModeli) X(Lightf) X(Lightfv) X(LineStipple) \
    X(LineWidth) X(ListBase) X(LoadIdentity) X(Materialf) X(Materialfv) X(MatrixMode) X(NewList) \
    X(Normal3f) X(NormalPointer) X(Ortho) X(PixelStorei) X(PixelZoom) X(PointParameterfv) \
    X(PointSize) X(PolygonMode) X(PolygonOffset) X(PopAttrib) X(PopMatrix) X(PushAttrib) \
    X(PushMatrix) X(ReadBuffer) X(ReadPixels) X(Recti) X(RenderbufferStorageMultisample) \
    X(Rotatef) X(Scalef) X(Scissor) X(StencilFunc) X(StencilOp) X(TexCoord2f) X(TexCoordPointer) \
    X(TexEnvi) X(TexGenfv) X(TexGeni) X(TexImage2D) X(TexImage3D) X(TexParameterf) \
    X(TexParameteri) X(TexSubImage2D) X(Translatef) X(Vertex2f) X(Vertex3f) X(VertexPointer) \
    X(Viewport) X(WindowPos2i)
// clang-format on

#define DECLARE_POINTER(name) __typeof__(gl##name) *(name);
extern struct gl_functions {
    EACH_GL_FUNCTION(DECLARE_POINTER)
} gl;

/* The PSNR in dB that two renderers reach where OpenGL defines the pixels. */
enum { ALIKE = 38 };

typedef struct {
    const char *name;
    int width, height;
    enum { FLAT, DEEP } buffers; /* DEEP adds a depth and a stencil buffer */
    void (*setup)(void);
    void (*draw)(int frame); /* starts cleared, and must not depend on earlier frames */
    int least_psnr;          /* lower than ALIKE where OpenGL leaves the exact pixels open */
} scene;

/* Each ends with a null name. */
extern const scene classic_scenes[], wide_scenes[], pass_scenes[], pixel_scenes[];
extern int width, height;

/* Zeroed, and kept until the process ends; it ends early if there is no memory. */
void *allocate(size_t size);

#define TAU 6.2831853f
#define V4(...) ((const float[4]){__VA_ARGS__})

typedef struct {
    float position[3], normal[3], uv[2];
} vertex;

typedef struct {
    vertex *vertices;
    uint32_t *indices;
    int vertex_count, index_count;
} mesh;

typedef void surface(float u, float v, float p[3]);
surface sphere_surface, torus_surface, hills_surface, tube_surface, knobbly_surface;

typedef struct {
    float x, y, z, size, spin;
} item;

enum { ITEM_COUNT = 20000 };
extern item items[ITEM_COUNT];

float uniform(float low, float high);    /* seeded by the command line */
void scatter(float x, float y, float z); /* places the items up to this far from the origin */

mesh make_mesh(surface *shape, int columns, int rows, float uv_repeat);
void point_arrays_at(const vertex *vertices);
void upload_buffer(GLenum target, const void *data, size_t size); /* leaves it bound */
void upload_mesh(const mesh *m);    /* leaves its buffers bound and its arrays enabled... */
void draw_mesh(const mesh *m);      /* ...for this */
GLuint compile_mesh(const mesh *m); /* a display list of immediate-mode calls */
void draw_cube(void);
void draw_square(float half);
void emit_sprite(float x, float y, float half, float radians); /* a quad's four vertices */

uint8_t *make_image(int w, int h, bool round_alpha);
GLuint new_texture(GLenum target, GLenum min_filter); /* bound, and still without images */
GLuint make_texture(int size, GLenum min_filter, bool round_alpha);

void perspective(float fov_degrees, float near, float far);
void pixel_projection(void);
/* Between these, -1..1 spans the viewport, with a texture but no light or depth. */
void begin_overlay(void);
void end_overlay(void);
void sunlight(void);
void turn(float distance, int frame);
void look_over_hills(int frame);

#endif
