/* Draws from vertex arrays. A list takes the vertices as they are when it is compiled. */
#include "gl/list/list.h"
#include "gl/vertex/arrays.h"
#include "gl/vertex/numbers.h"

/* The address may have any alignment. */
#define READ(type, address) (*(type *)memcpy(&(type){0}, address, sizeof(type)))

static inline float read_number(const cdl_array *format, const char *address)
{
    double value;
    switch (format->type) {
    case CDL_F32: return READ(float, address);
    case CDL_F64: return READ(double, address);
    case CDL_FIXED: return gl_from_fixed(READ(GLfixed, address));
    case CDL_U8: value = READ(uint8_t, address); break;
    case CDL_S8: value = READ(int8_t, address); break;
    case CDL_U16: value = READ(uint16_t, address); break;
    case CDL_S16: value = READ(int16_t, address); break;
    case CDL_U32: value = READ(uint32_t, address); break;
    default: value = READ(int32_t, address); break;
    }
    if (!format->normalized) return value;
    int bits = 8 * gl_type_size(format->type);
    bool is_signed = format->type == CDL_S8 || format->type == CDL_S16 || format->type == CDL_S32;
    return is_signed ? gl_signed_fraction(value, bits) : gl_unsigned_fraction(value, bits);
}

static inline gl_vec4 read_value(const cdl_array *format, const char *in, size_t size)
{
    int count = format->components;
    float x = read_number(format, in), y = count > 1 ? read_number(format, in + size) : 0;
    float z = count > 2 ? read_number(format, in + 2 * size) : 0;
    float w = count > 3 ? read_number(format, in + 3 * size) : 1;
    if (format->attribute == CDL_EDGE_FLAG) x = x != 0;
    return format->bgra ? (gl_vec4){z, y, x, w} : (gl_vec4){x, y, z, w};
}

/* Null if the bytes are past the end of the buffer, or if there is neither buffer nor pointer. */
static const char *locate(const gl_buffer *buffer, const void *pointer, size_t offset, size_t size)
{
    if (!buffer) return pointer ? (const char *)pointer + offset : NULL;
    offset += (uintptr_t)pointer;
    if (offset > buffer->size || size > buffer->size - offset) return NULL;
    return (const char *)cdl_buffer_data(buffer->store) + offset;
}

/* Returns a bit for each attribute that it has filled in. */
static unsigned read_element(const gl_context *ctx, size_t index,
                             gl_vec4 values[GL_ATTRIBUTE_COUNT])
{
    const gl_array_set *set = &ctx->array.bound->set;
    unsigned found = 0;
    for (unsigned enabled = set->enabled; enabled;) {
        int attribute = gl_take_bit(&enabled);
        const gl_array *array = &set->arrays[attribute];
        const cdl_array *format = &array->format;
        size_t size = gl_type_size(format->type);
        const char *in = locate(array->buffer, array->pointer, index * format->stride,
                                format->components * size);
        if (!in) continue;
        values[attribute] = read_value(format, in, size);
        found |= 1U << attribute;
    }
    return found;
}

static bool fail(gl_context *ctx, GLenum error, const char *reason)
{
    gl_run_Fail(ctx, error, reason);
    return false;
}

static bool check_unmapped(gl_context *ctx, bool indexed)
{
    const gl_array_set *set = &ctx->array.bound->set;
    bool mapped = indexed && set->elements && set->elements->mapping;
    for (unsigned enabled = set->enabled; enabled;) {
        const gl_buffer *buffer = set->arrays[gl_take_bit(&enabled)].buffer;
        mapped |= buffer && buffer->mapping;
    }
    return !mapped || fail(ctx, GL_INVALID_OPERATION, "one of the draw's buffers is mapped");
}

void gl_ArrayElement(gl_context *ctx, GLint index)
{
    if (index < 0) {
        fail(ctx, GL_INVALID_VALUE, "the index is negative");
        return;
    }
    if (!check_unmapped(ctx, false)) return;
    gl_vec4 values[GL_ATTRIBUTE_COUNT];
    unsigned found = read_element(ctx, index, values);
    for (unsigned others = found & ~(1U << CDL_POSITION); others;) {
        int attribute = gl_take_bit(&others);
        gl_run_attribute(ctx, attribute, gl_significant_size(attribute, values[attribute]),
                         values[attribute]);
    }
    if (found & 1 << CDL_POSITION) gl_run_vertex(ctx, values[CDL_POSITION]);
}

typedef struct {
    GLenum mode;
    GLint first;
    GLsizei count;
    int index_size; /* 0 without indices */
    const void *indices;
} draw_call;

static void compile(gl_context *ctx, const draw_call *call)
{
    const gl_buffer *elements = ctx->array.bound->set.elements;
    gl_compile_begin(ctx, call->mode);
    for (size_t i = 0; i < (size_t)call->count; i++) {
        uint32_t index = call->first + i;
        if (call->index_size) {
            const char *in =
                locate(elements, call->indices, i * call->index_size, call->index_size);
            if (!in) break;
            index = 0;
            memcpy(&index, in, call->index_size); /* all supported CPUs are little-endian */
        }
        gl_vec4 values[GL_ATTRIBUTE_COUNT];
        unsigned found = read_element(ctx, index, values);
        if (!(found & 1 << CDL_POSITION)) break;
        gl_compile_vertex(ctx, found, values);
    }
    gl_compile_end(ctx);
}

static void execute(gl_context *ctx, const draw_call *call, cdl_primitive primitive)
{
    if (!gl_prepare_draw(ctx) || !call->count) return;
    const gl_array_set *set = &ctx->array.bound->set;
    cdl_array arrays[CDL_ATTRIBUTE_COUNT];
    cdl_draw_desc desc = {.primitive = primitive,
                          .first = call->first,
                          .count = call->count,
                          .arrays = arrays,
                          .indices.size = call->index_size};
    if (call->index_size && set->elements) {
        desc.indices.buffer = set->elements->store;
        desc.indices.offset = (uintptr_t)call->indices;
    } else {
        desc.indices.data = call->indices;
    }
    if (call->index_size && !desc.indices.buffer && !desc.indices.data) return;

    unsigned supplied = 0;
    for (unsigned used = set->enabled & ~(1U << GL_ATTRIBUTE_INDEX); used;) {
        const gl_array *array = &set->arrays[gl_take_bit(&used)];
        cdl_array *out = &arrays[desc.array_count];
        *out = array->format;
        if (array->buffer) {
            out->buffer = array->buffer->store;
            out->offset = (uintptr_t)array->pointer;
        } else {
            out->data = array->pointer;
        }
        if (!out->buffer && !out->data) continue;
        supplied |= 1U << out->attribute;
        desc.array_count++;
    }
    if (!(supplied & 1 << CDL_POSITION)) return;
    gl_flush_vertices(ctx);
    gl_submit(ctx, &desc, supplied);
}

static bool check(gl_context *ctx, const draw_call *call, cdl_primitive *primitive)
{
    if (gl_executing(ctx) && ctx->phase & GL_PHASE_PRIMITIVE)
        return fail(ctx, GL_INVALID_OPERATION, "not allowed between glBegin and glEnd");
    if (!gl_to_primitive(ctx, call->mode, primitive))
        return fail(ctx, GL_INVALID_ENUM, "the mode is no primitive");
    if (call->index_size < 0)
        return fail(ctx, GL_INVALID_ENUM, "indices must be unsigned integers");
    if (call->first < 0 || call->count < 0)
        return fail(ctx, GL_INVALID_VALUE, "the first vertex or a count is negative");
    return check_unmapped(ctx, call->index_size);
}

static void draw(gl_context *ctx, draw_call call)
{
    cdl_primitive primitive;
    if (!check(ctx, &call, &primitive)) return;
    if (gl_compiling(ctx)) compile(ctx, &call);
    if (gl_executing(ctx)) execute(ctx, &call, primitive);
}

static draw_call indexed_call(GLenum mode, GLsizei count, GLenum type, const void *indices)
{
    int size = type == GL_UNSIGNED_BYTE    ? 1
               : type == GL_UNSIGNED_SHORT ? 2
               : type == GL_UNSIGNED_INT   ? 4
                                           : -1;
    return (draw_call){mode, 0, count, size, indices};
}

void gl_DrawArrays(gl_context *ctx, GLenum mode, GLint first, GLsizei count)
{
    draw(ctx, (draw_call){.mode = mode, .first = first, .count = count});
}

void gl_DrawElements(gl_context *ctx, GLenum mode, GLsizei count, GLenum type, const void *indices)
{
    draw(ctx, indexed_call(mode, count, type, indices));
}

/* Programs often get the range wrong, so nothing relies on it. */
void gl_DrawRangeElements(gl_context *ctx, GLenum mode, GLuint start, GLuint end, GLsizei count,
                          GLenum type, const void *indices)
{
    if (end < start)
        fail(ctx, GL_INVALID_VALUE, "the range ends before it starts");
    else
        gl_DrawElements(ctx, mode, count, type, indices);
}

/* One bad count stops all the draws. */
static bool check_all(gl_context *ctx, draw_call call, const GLsizei *counts, GLsizei draws)
{
    call.count = draws;
    for (GLsizei i = 0; i < draws; i++)
        if (counts[i] < 0) call.count = counts[i];
    cdl_primitive primitive;
    return check(ctx, &call, &primitive);
}

void gl_MultiDrawArrays(gl_context *ctx, GLenum mode, const GLint *firsts, const GLsizei *counts,
                        GLsizei draws)
{
    if (!check_all(ctx, (draw_call){.mode = mode}, counts, draws)) return;
    for (GLsizei i = 0; i < draws; i++) gl_DrawArrays(ctx, mode, firsts[i], counts[i]);
}

void gl_MultiDrawElements(gl_context *ctx, GLenum mode, const GLsizei *counts, GLenum type,
                          const void *const *indices, GLsizei draws)
{
    if (!check_all(ctx, indexed_call(mode, 0, type, NULL), counts, draws)) return;
    for (GLsizei i = 0; i < draws; i++) gl_DrawElements(ctx, mode, counts[i], type, indices[i]);
}
