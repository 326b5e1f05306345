/* The fixed-point, double and transposed forms of state commands. */
#include "gl/api/values.h"
#include "gl/context.h"

typedef void matrix_command(gl_context *ctx, gl_matrix matrix);

static void run_floats(gl_context *ctx, matrix_command *run, const GLfloat *m, bool transposed)
{
    gl_matrix matrix;
    if (!m) return;
    for (int i = 0; i < 16; i++) matrix.m[i] = m[transposed ? i % 4 * 4 + i / 4 : i];
    run(ctx, matrix);
}

static void run_doubles(gl_context *ctx, matrix_command *run, const GLdouble *m, bool transposed)
{
    float floats[16];
    if (!m) return;
    for (int i = 0; i < 16; i++) floats[i] = m[i];
    run_floats(ctx, run, floats, transposed);
}

static void run_fixed(gl_context *ctx, matrix_command *run, const GLfixed *m)
{
    float floats[16];
    if (!m) return;
    for (int i = 0; i < 16; i++) floats[i] = gl_from_fixed(m[i]);
    run_floats(ctx, run, floats, false);
}

void gl_LoadMatrixf(gl_context *ctx, const GLfloat *m)
{
    run_floats(ctx, gl_run_LoadMatrix, m, false);
}
void gl_LoadMatrixd(gl_context *ctx, const GLdouble *m)
{
    run_doubles(ctx, gl_run_LoadMatrix, m, false);
}
void gl_LoadMatrixx(gl_context *ctx, const GLfixed *m) { run_fixed(ctx, gl_run_LoadMatrix, m); }
void gl_LoadTransposeMatrixf(gl_context *ctx, gl_float_rows m)
{
    run_floats(ctx, gl_run_LoadMatrix, m, true);
}
void gl_LoadTransposeMatrixd(gl_context *ctx, gl_double_rows m)
{
    run_doubles(ctx, gl_run_LoadMatrix, m, true);
}
void gl_MultMatrixf(gl_context *ctx, const GLfloat *m)
{
    run_floats(ctx, gl_run_MultMatrix, m, false);
}
void gl_MultMatrixd(gl_context *ctx, const GLdouble *m)
{
    run_doubles(ctx, gl_run_MultMatrix, m, false);
}
void gl_MultMatrixx(gl_context *ctx, const GLfixed *m) { run_fixed(ctx, gl_run_MultMatrix, m); }
void gl_MultTransposeMatrixf(gl_context *ctx, gl_float_rows m)
{
    run_floats(ctx, gl_run_MultMatrix, m, true);
}
void gl_MultTransposeMatrixd(gl_context *ctx, gl_double_rows m)
{
    run_doubles(ctx, gl_run_MultMatrix, m, true);
}

void gl_Translated(gl_context *ctx, GLdouble x, GLdouble y, GLdouble z)
{
    gl_run_Translatef(ctx, x, y, z);
}
void gl_Translatex(gl_context *ctx, GLfixed x, GLfixed y, GLfixed z)
{
    gl_run_Translatef(ctx, gl_from_fixed(x), gl_from_fixed(y), gl_from_fixed(z));
}
void gl_Scaled(gl_context *ctx, GLdouble x, GLdouble y, GLdouble z) { gl_run_Scalef(ctx, x, y, z); }
void gl_Scalex(gl_context *ctx, GLfixed x, GLfixed y, GLfixed z)
{
    gl_run_Scalef(ctx, gl_from_fixed(x), gl_from_fixed(y), gl_from_fixed(z));
}
void gl_Rotated(gl_context *ctx, GLdouble degrees, GLdouble x, GLdouble y, GLdouble z)
{
    gl_run_Rotatef(ctx, degrees, x, y, z);
}
void gl_Rotatex(gl_context *ctx, GLfixed degrees, GLfixed x, GLfixed y, GLfixed z)
{
    gl_run_Rotatef(ctx, gl_from_fixed(degrees), gl_from_fixed(x), gl_from_fixed(y),
                   gl_from_fixed(z));
}

void gl_Frustumf(gl_context *ctx, GLfloat l, GLfloat r, GLfloat b, GLfloat t, GLfloat n, GLfloat f)
{
    gl_run_Frustum(ctx, l, r, b, t, n, f);
}
void gl_Frustumx(gl_context *ctx, GLfixed l, GLfixed r, GLfixed b, GLfixed t, GLfixed n, GLfixed f)
{
    gl_run_Frustum(ctx, gl_from_fixed(l), gl_from_fixed(r), gl_from_fixed(b), gl_from_fixed(t),
                   gl_from_fixed(n), gl_from_fixed(f));
}
void gl_Orthof(gl_context *ctx, GLfloat l, GLfloat r, GLfloat b, GLfloat t, GLfloat n, GLfloat f)
{
    gl_run_Ortho(ctx, l, r, b, t, n, f);
}
void gl_Orthox(gl_context *ctx, GLfixed l, GLfixed r, GLfixed b, GLfixed t, GLfixed n, GLfixed f)
{
    gl_run_Ortho(ctx, gl_from_fixed(l), gl_from_fixed(r), gl_from_fixed(b), gl_from_fixed(t),
                 gl_from_fixed(n), gl_from_fixed(f));
}

void gl_DepthRangef(gl_context *ctx, GLfloat z_near, GLfloat z_far)
{
    gl_run_DepthRange(ctx, z_near, z_far);
}
void gl_DepthRangex(gl_context *ctx, GLfixed z_near, GLfixed z_far)
{
    gl_run_DepthRange(ctx, gl_from_fixed(z_near), gl_from_fixed(z_far));
}

static void clip_plane(gl_context *ctx, GLenum plane, GLenum type, const void *equation)
{
    gl_run_SetClipPlane(ctx, plane, gl_load_values(GL_OBJECT_PLANE, type, equation));
}

void gl_ClipPlane(gl_context *ctx, GLenum plane, const GLdouble *equation)
{
    clip_plane(ctx, plane, GL_DOUBLE, equation);
}
void gl_ClipPlanef(gl_context *ctx, GLenum plane, const GLfloat *equation)
{
    clip_plane(ctx, plane, GL_FLOAT, equation);
}
void gl_ClipPlanex(gl_context *ctx, GLenum plane, const GLfixed *equation)
{
    clip_plane(ctx, plane, GL_FIXED, equation);
}

void gl_TexGend(gl_context *ctx, GLenum coord, GLenum pname, GLdouble value)
{
    gl_run_TexGen(ctx, coord, pname, (gl_values){{value}});
}

void gl_TexGendv(gl_context *ctx, GLenum coord, GLenum pname, const GLdouble *values)
{
    gl_run_TexGen(ctx, coord, pname, gl_load_values(pname, GL_DOUBLE, values));
}

void gl_GetTexGendv(gl_context *ctx, GLenum coord, GLenum pname, GLdouble *out)
{
    gl_values values = {0};
    if (gl_GetTexGen(ctx, coord, pname, &values)) gl_store_values(out, GL_DOUBLE, pname, &values);
}

void gl_PolygonOffsetx(gl_context *ctx, GLfixed factor, GLfixed units)
{
    gl_run_PolygonOffset(ctx, gl_from_fixed(factor), gl_from_fixed(units));
}
void gl_LineWidthx(gl_context *ctx, GLfixed width) { gl_run_LineWidth(ctx, gl_from_fixed(width)); }
void gl_PointSizex(gl_context *ctx, GLfixed size) { gl_run_PointSize(ctx, gl_from_fixed(size)); }
void gl_SampleCoveragex(gl_context *ctx, GLfixed value, GLboolean invert)
{
    gl_run_SampleCoverage(ctx, gl_from_fixed(value), invert);
}
void gl_AlphaFuncx(gl_context *ctx, GLenum func, GLfixed reference)
{
    gl_run_AlphaFunc(ctx, func, gl_from_fixed(reference));
}
