/* Materials. Their terms are vertex attributes, since they may change from vertex to vertex. */
#include "gl/api/values.h"
#include "gl/vertex/vertex.h"

enum { FRONT = 1, BACK = 2, ALL_TERMS = (1 << GL_TERM_COUNT) - 1 };

static unsigned faces_of(GLenum face)
{
    return face == GL_FRONT            ? FRONT
           : face == GL_BACK           ? BACK
           : face == GL_FRONT_AND_BACK ? FRONT | BACK
                                       : 0;
}

static unsigned terms_of(GLenum pname)
{
    switch (pname) {
    case GL_AMBIENT: return 1 << GL_TERM_AMBIENT;
    case GL_DIFFUSE: return 1 << GL_TERM_DIFFUSE;
    case GL_AMBIENT_AND_DIFFUSE: return 1 << GL_TERM_AMBIENT | 1 << GL_TERM_DIFFUSE;
    case GL_SPECULAR: return 1 << GL_TERM_SPECULAR;
    case GL_EMISSION: return 1 << GL_TERM_EMISSION;
    case GL_SHININESS: return 1 << GL_TERM_SHININESS;
    default: return 0;
    }
}

static unsigned attributes_of(unsigned faces, unsigned terms)
{
    return ((faces & FRONT ? terms : 0) | (faces & BACK ? terms << GL_TERM_COUNT : 0))
           << GL_ATTRIBUTE_MATERIAL;
}

unsigned gl_tracked_materials(const gl_context *ctx)
{
    const gl_lighting_state *l = &ctx->lighting;
    if (!l->color_material) return 0;
    return attributes_of(faces_of(l->color_material_face), terms_of(l->color_material_mode));
}

void gl_track_color(gl_context *ctx)
{
    for (unsigned attributes = gl_tracked_materials(ctx); attributes;)
        gl_set_attribute(ctx, gl_take_bit(&attributes), ctx->stream.current[CDL_COLOR]);
}

void gl_ColorIndexes(gl_context *ctx, unsigned faces, gl_values values)
{
    while (faces) gl_to_floats(ctx->lighting.color_indexes[gl_take_bit(&faces)], &values, 3);
}

/* A term that follows the colour is set too, but is overwritten before anything reads it. */
void gl_run_Material(gl_context *ctx, GLenum face, GLenum pname, gl_values values)
{
    unsigned faces = faces_of(face), terms = terms_of(pname);
    gl_vec4 value = {values.v[0], values.v[1], values.v[2], values.v[3]};
    if (!faces || (gl_is_es(ctx) && face != GL_FRONT_AND_BACK))
        gl_run_Fail(ctx, GL_INVALID_ENUM, "the face is not valid");
    else if (pname == GL_COLOR_INDEXES && !gl_is_es(ctx))
        gl_run_ColorIndexes(ctx, faces, values);
    else if (!terms)
        gl_run_Fail(ctx, GL_INVALID_ENUM, "materials have no such parameter");
    else if (pname == GL_SHININESS && !(value[0] >= 0 && value[0] <= 128))
        gl_run_Fail(ctx, GL_INVALID_VALUE, "the shininess is outside 0..128");
    else
        for (unsigned attributes = attributes_of(faces, terms); attributes;)
            gl_run_attribute(ctx, gl_take_bit(&attributes), 4, value);
}

bool gl_GetMaterial(gl_context *ctx, GLenum face, GLenum pname, gl_values *out)
{
    if (face != GL_FRONT && face != GL_BACK) return gl_bad_enum(ctx, "face", face);
    if (pname == GL_COLOR_INDEXES && !gl_is_es(ctx)) {
        gl_from_floats(out, ctx->lighting.color_indexes[face == GL_BACK], 3);
        return true;
    }
    unsigned attributes = attributes_of(faces_of(face), terms_of(pname));
    if (__builtin_popcount(attributes) != 1) return gl_bad_enum(ctx, "material parameter", pname);
    gl_track_color(ctx);
    gl_from_floats(out, (const float *)&ctx->stream.current[gl_take_bit(&attributes)], 4);
    return true;
}

void gl_ColorMaterial(gl_context *ctx, GLenum face, GLenum mode)
{
    gl_lighting_state *l = &ctx->lighting;
    if (!faces_of(face)) {
        gl_bad_enum(ctx, "face", face);
    } else if (!terms_of(mode) || mode == GL_SHININESS) {
        gl_bad_enum(ctx, "mode", mode);
    } else if (face != l->color_material_face || mode != l->color_material_mode) {
        gl_track_color(ctx);
        l->color_material_face = face;
        l->color_material_mode = mode;
        ctx->dirty |= GL_DIRTY_COLOR_MATERIAL;
    }
}

static void send_face(gl_context *ctx, cdl_face face, int first, unsigned arrays)
{
    const gl_vec4 *terms = &ctx->stream.current[first];
    cdl_material material = {.shininess = terms[GL_TERM_SHININESS][0]};
    memcpy(material.ambient, &terms[GL_TERM_AMBIENT], sizeof(gl_vec4));
    memcpy(material.diffuse, &terms[GL_TERM_DIFFUSE], sizeof(gl_vec4));
    memcpy(material.specular, &terms[GL_TERM_SPECULAR], sizeof(gl_vec4));
    memcpy(material.emission, &terms[GL_TERM_EMISSION], sizeof(gl_vec4));

    cdl_attribute *sources[GL_TERM_COUNT] = {&material.ambient_from, &material.diffuse_from,
                                             &material.specular_from, &material.emission_from,
                                             &material.shininess_from};
    unsigned tracked = ctx->lighting.tracked >> first;
    for (unsigned varying = (tracked | arrays >> first) & ALL_TERMS; varying;) {
        int term = gl_take_bit(&varying);
        *sources[term] = tracked >> term & 1 ? CDL_COLOR : first + term;
    }
    cdl_set_material(ctx->device, face, &material);
}

void gl_send_materials(gl_context *ctx, unsigned stale, unsigned arrays)
{
    if (stale & attributes_of(FRONT, ALL_TERMS))
        send_face(ctx, CDL_FACE_FRONT, GL_ATTRIBUTE_MATERIAL, arrays);
    if (stale & attributes_of(BACK, ALL_TERMS))
        send_face(ctx, CDL_FACE_BACK, GL_ATTRIBUTE_MATERIAL + GL_TERM_COUNT, arrays);
}
