/* glGet*, glEnable and glIsEnabled, all driven by the modules' rows. */
#include "gl/api/values.h"
#include "gl/context.h"

enum { SLOT_BITS = 10, SLOT_COUNT = 1 << SLOT_BITS }; /* over twice the number of rows */

static const gl_state_row *slots[SLOT_COUNT];

static const gl_state_row **slot_of(GLenum name)
{
    unsigned i = name * 0x9e3779b1U >> (32 - SLOT_BITS);
    while (slots[i] && slots[i]->name != name) i = (i + 1) % SLOT_COUNT;
    return &slots[i];
}

static void fill_slots(void)
{
    for (int m = 0; m < GL_MODULE_COUNT; m++)
        for (size_t i = 0; i < gl_modules[m]->row_count; i++) {
            const gl_state_row *row = &gl_modules[m]->rows[i];
            if (row->name) *slot_of(row->name) = row;
        }
}

void gl_index_state_table(void)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, fill_slots);
}

static const gl_state_row *find_row(const gl_context *ctx, GLenum name)
{
    const gl_state_row *row = *slot_of(name);
    return row && row->only != (gl_is_es(ctx) ? GL_DESKTOP_ONLY : GL_ES_ONLY) ? row : NULL;
}

static void *field_of(gl_context *ctx, const gl_state_row *row)
{
    return (char *)ctx + row->offset + row->unit_stride * ctx->active_unit;
}

static int read_row(gl_context *ctx, const gl_state_row *row, double *values)
{
    if (row->compute) return row->compute(ctx, row->name, values);
    values[0] = row->constant;
    if (!row->size) return 1;

    const void *field = field_of(ctx, row);
    if (row->type == GL_STATE_NAME) {
        const void *object;
        memcpy(&object, field, sizeof object);
        values[0] = (GLint)gl_name_of(object);
        return 1;
    }
    bool bytes = row->type == GL_STATE_SWITCH || row->type == GL_STATE_BOOL;
    bool integers = row->type == GL_STATE_INT || row->type == GL_STATE_ENUM;
    int count = bytes ? row->size : row->size / 4;
    for (int i = 0; i < count; i++) {
        if (bytes)
            values[i] = ((const bool *)field)[i];
        else
            values[i] = integers ? (double)((const GLint *)field)[i] : ((const float *)field)[i];
    }
    return count;
}

static void get(gl_context *ctx, GLenum name, GLenum type, void *out)
{
    const gl_state_row *row = find_row(ctx, name);
    if (!row) {
        gl_bad_enum(ctx, "state variable", name);
        return;
    }
    double values[GL_MAX_STATE_VALUES];
    int count = read_row(ctx, row, values);
    gl_meaning meaning = row->type == GL_STATE_COLOR  ? GL_MEANS_COLOR
                         : row->type == GL_STATE_ENUM ? GL_MEANS_ENUM
                                                      : GL_MEANS_NUMBER;
    if (out) gl_store_numbers(out, type, values, count, meaning);
}

void gl_GetBooleanv(gl_context *ctx, GLenum name, GLboolean *out) { get(ctx, name, GL_BOOL, out); }
void gl_GetIntegerv(gl_context *ctx, GLenum name, GLint *out) { get(ctx, name, GL_INT, out); }
void gl_GetFloatv(gl_context *ctx, GLenum name, GLfloat *out) { get(ctx, name, GL_FLOAT, out); }
void gl_GetDoublev(gl_context *ctx, GLenum name, GLdouble *out) { get(ctx, name, GL_DOUBLE, out); }
void gl_GetFixedv(gl_context *ctx, GLenum name, GLfixed *out) { get(ctx, name, GL_FIXED, out); }

static const gl_state_row *find_switch(gl_context *ctx, GLenum name)
{
    const gl_state_row *row = find_row(ctx, name);
    if (row && row->type == GL_STATE_SWITCH) return row;
    gl_bad_enum(ctx, "capability", name);
    return NULL;
}

static void turn(gl_context *ctx, GLenum name, bool on)
{
    const gl_state_row *row = find_switch(ctx, name);
    if (!row) return;
    gl_dirty dirty = row->dirty << (row->unit_stride ? ctx->active_unit : 0);
    if (row->toggle)
        row->toggle(ctx, name, on);
    else
        gl_update(ctx, field_of(ctx, row), &on, sizeof on, dirty);
}

void gl_Enable(gl_context *ctx, GLenum name) { turn(ctx, name, true); }
void gl_Disable(gl_context *ctx, GLenum name) { turn(ctx, name, false); }

GLboolean gl_IsEnabled(gl_context *ctx, GLenum name)
{
    const gl_state_row *row = find_switch(ctx, name);
    double values[GL_MAX_STATE_VALUES];
    return row && read_row(ctx, row, values) && values[0] != 0;
}
