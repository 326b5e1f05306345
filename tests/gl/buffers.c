/* Buffer objects. */
#include "fixture.h"

typedef struct {
    float xy[8];
} quad;

static quad square_at(float x) { return (quad){{x, 0, x + 2, 0, x + 2, 2, x, 2}}; }

static void make_buffer(void)
{
    glBindBuffer(GL_ARRAY_BUFFER, 1);
    glBufferData(GL_ARRAY_BUFFER, sizeof(quad), square_at(0).xy, GL_DYNAMIC_DRAW);
    glEnableClientState(GL_VERTEX_ARRAY);
    glVertexPointer(2, GL_FLOAT, 0, NULL);
}

static void write_mapped(quad *mapping, float x)
{
    *mapping = square_at(x);
    assert_true(glUnmapBuffer(GL_ARRAY_BUFFER));
}

TEST(a_draw_keeps_the_bytes_that_it_saw)
{
    make_buffer();
    glDrawArrays(GL_QUADS, 0, 4);
    glBufferData(GL_ARRAY_BUFFER, sizeof(quad), square_at(4).xy, GL_DYNAMIC_DRAW);
    glDrawArrays(GL_QUADS, 0, 4);
    glBufferSubData(GL_ARRAY_BUFFER, 0, sizeof(quad) - sizeof(float), square_at(8).xy);
    glDrawArrays(GL_QUADS, 0, 4);
    write_mapped(glMapBuffer(GL_ARRAY_BUFFER, GL_READ_WRITE), 12);
    glDrawArrays(GL_QUADS, 0, 4);
    write_mapped(glMapBufferRange(GL_ARRAY_BUFFER, 0, sizeof(quad),
                                  GL_MAP_WRITE_BIT | GL_MAP_INVALIDATE_RANGE_BIT),
                 16);
    glDrawArrays(GL_QUADS, 0, 4);
    glDeleteBuffers(1, (GLuint[]){1});
    assert_int_equal(get_integer(GL_VERTEX_ARRAY_BUFFER_BINDING), 0);
    assert_int_equal(count_pixels(WHITE), 5 * 4);
}

TEST(a_mapped_range_leaves_the_rest_alone)
{
    make_buffer();
    float *middle =
        glMapBufferRange(GL_ARRAY_BUFFER, 8, 4, GL_MAP_WRITE_BIT | GL_MAP_INVALIDATE_RANGE_BIT);
    GLint offset = 0;
    glGetBufferParameteriv(GL_ARRAY_BUFFER, GL_BUFFER_MAP_OFFSET, &offset);
    assert_int_equal(offset, 8);
    *middle = 9;
    glUnmapBuffer(GL_ARRAY_BUFFER);
    quad back;
    glGetBufferSubData(GL_ARRAY_BUFFER, 0, sizeof back, &back);
    assert_floats(back.xy, 0, 0, 9, 0, 2, 2, 0, 2);
}

TEST(errors)
{
    quad data = {0};
    assert_gl_error(glBufferData(GL_ARRAY_BUFFER, 4, NULL, GL_STATIC_DRAW), GL_INVALID_OPERATION);
    make_buffer();
    assert_gl_error(glBufferData(GL_ARRAY_BUFFER, 4, NULL, GL_STATIC_DRAW - 1), GL_INVALID_ENUM);
    assert_gl_error(glBufferSubData(GL_ARRAY_BUFFER, 1, sizeof data, &data), GL_INVALID_VALUE);
    assert_gl_error(
        glMapBufferRange(GL_ARRAY_BUFFER, 0, 4, GL_MAP_READ_BIT | GL_MAP_UNSYNCHRONIZED_BIT),
        GL_INVALID_OPERATION);
    assert_gl_error(glUnmapBuffer(GL_ARRAY_BUFFER), GL_INVALID_OPERATION);
    assert_non_null(glMapBuffer(GL_ARRAY_BUFFER, GL_READ_ONLY));
    assert_gl_error(glMapBuffer(GL_ARRAY_BUFFER, GL_READ_ONLY), GL_INVALID_OPERATION);
    assert_gl_error(glBufferSubData(GL_ARRAY_BUFFER, 0, 4, &data), GL_INVALID_OPERATION);
    assert_gl_error(glDrawArrays(GL_QUADS, 0, 4), GL_INVALID_OPERATION);
}

TEST(nothing_is_read_past_the_end)
{
    make_buffer();
    for (int compiled = 0; compiled < 2; compiled++) {
        glClear(GL_COLOR_BUFFER_BIT);
        if (compiled) glNewList(1, GL_COMPILE_AND_EXECUTE);
        glDrawArrays(GL_QUADS, 0, 1 << 20);
        glDrawElements(GL_TRIANGLES, 3, GL_UNSIGNED_INT, (GLuint[]){1U << 30, ~0U, 1U << 31});
        if (compiled) glEndList();
        assert_int_equal(count_pixels(WHITE), 4);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        IN_CONTEXT(a_draw_keeps_the_bytes_that_it_saw),
        IN_CONTEXT(a_mapped_range_leaves_the_rest_alone),
        IN_CONTEXT(errors),
        IN_CONTEXT(nothing_is_read_past_the_end),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
