/* Framebuffer objects, blits, and the buffers of a drawable. */
#include "support.h"

static void attach_renderbuffer(GLenum point, GLuint name, GLenum format, int samples)
{
    glBindRenderbuffer(GL_RENDERBUFFER, name);
    glRenderbufferStorageMultisample(GL_RENDERBUFFER, samples, format, SIZE, SIZE);
    glFramebufferRenderbuffer(GL_FRAMEBUFFER, point, GL_RENDERBUFFER, name);
}

#define assert_status(status) assert_int_equal(glCheckFramebufferStatus(GL_FRAMEBUFFER), status)

TEST(the_status_follows_every_change)
{
    glBindFramebuffer(GL_FRAMEBUFFER, 1);
    assert_status(GL_FRAMEBUFFER_INCOMPLETE_MISSING_ATTACHMENT);
    assert_gl_error(draw_square(), GL_INVALID_FRAMEBUFFER_OPERATION);
    attach_renderbuffer(GL_DEPTH_ATTACHMENT, 1, GL_RGBA8, 0);
    assert_status(GL_FRAMEBUFFER_INCOMPLETE_ATTACHMENT);
    glRenderbufferStorage(GL_RENDERBUFFER, GL_DEPTH_COMPONENT16, SIZE, SIZE);
    assert_status(GL_FRAMEBUFFER_INCOMPLETE_DRAW_BUFFER);
    glDrawBuffer(GL_NONE);
    assert_status(GL_FRAMEBUFFER_INCOMPLETE_READ_BUFFER);
    glReadBuffer(GL_NONE);
    assert_gl_error(draw_square(), GL_NO_ERROR);
    assert_state(GL_DEPTH_BITS, 16);
    attach_renderbuffer(GL_COLOR_ATTACHMENT5, 2, GL_RGBA8, 1);
    assert_status(GL_FRAMEBUFFER_INCOMPLETE_MULTISAMPLE);
    glDeleteRenderbuffers(1, &(GLuint){2});
    assert_status(GL_FRAMEBUFFER_COMPLETE);
    assert_gl_error(glDrawBuffer(GL_BACK), GL_INVALID_OPERATION);
    assert_gl_error(glAccum(GL_LOAD, 1), GL_INVALID_OPERATION);
}

TEST(a_texture_shows_what_was_drawn_into_it)
{
    glBindTexture(GL_TEXTURE_2D, 1), solid_level(0, 1, RED);
    glBindFramebuffer(GL_FRAMEBUFFER, 1);
    glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, 1, 0);
    clear_to(BLUE);
    solid_level(0, 8, RED), clear_to(GREEN), glGenerateMipmap(GL_TEXTURE_2D);
    glBindFramebuffer(GL_FRAMEBUFFER, 0);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_BASE_LEVEL, 2);
    glEnable(GL_TEXTURE_2D), draw_square();
    assert_int_equal(count_pixels(GREEN), SIZE * SIZE);
}

TEST(a_blit_resolves_samples_and_brings_the_depth)
{
    glBindFramebuffer(GL_FRAMEBUFFER, 1);
    attach_renderbuffer(GL_COLOR_ATTACHMENT0, 1, GL_RGBA8, 2);
    attach_renderbuffer(GL_DEPTH_STENCIL_ATTACHMENT, 2, GL_DEPTH24_STENCIL8, 4);
    assert_state(GL_SAMPLES, 4);
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT), glEnable(GL_DEPTH_TEST);
    glColor3ub(0, 0, 200), glRectf(0, 0, 2.5F, 1);
    assert_gl_error(pixel(0, 0), GL_INVALID_OPERATION);
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, 0);
    GLbitfield both = GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT;
    assert_gl_error(glBlitFramebuffer(0, 0, 4, 4, 0, 0, 8, 8, both, GL_NEAREST),
                    GL_INVALID_OPERATION);
    assert_gl_error(glBlitFramebuffer(0, 0, 4, 4, 0, 0, 4, 4, both, GL_LINEAR),
                    GL_INVALID_OPERATION);
    glBlitFramebuffer(0, 0, SIZE, SIZE, 0, SIZE, SIZE, 0, both, GL_NEAREST);
    glBindFramebuffer(GL_READ_FRAMEBUFFER, 0);
    assert_true(pixel(1, SIZE - 1) == 200 && pixel(2, SIZE - 1) == 100 && pixel(1, 0) == BLACK);
    assert_true(depth_at(1, SIZE - 1) == 0.5F && depth_at(1, 0) == 1);
}

TEST(attachments_describe_themselves)
{
    GLint value;
    glBindTexture(GL_TEXTURE_CUBE_MAP, 4), glBindFramebuffer(GL_FRAMEBUFFER, 1);
    glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT1, GL_TEXTURE_CUBE_MAP_NEGATIVE_Y, 4,
                           2);
    glGetFramebufferAttachmentParameteriv(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT1,
                                          GL_FRAMEBUFFER_ATTACHMENT_TEXTURE_CUBE_MAP_FACE, &value);
    assert_int_equal(value, GL_TEXTURE_CUBE_MAP_NEGATIVE_Y);
    attach_renderbuffer(GL_DEPTH_STENCIL_ATTACHMENT, 1, GL_DEPTH32F_STENCIL8, 0);
    glGetFramebufferAttachmentParameteriv(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT,
                                          GL_FRAMEBUFFER_ATTACHMENT_COMPONENT_TYPE, &value);
    assert_int_equal(value, GL_FLOAT);
    assert_gl_error(
        glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, 4, 0),
        GL_INVALID_OPERATION);
}

TEST(front_and_back_are_drawn_together)
{
    assert_state(GL_DRAW_BUFFER, GL_BACK);
    glPushAttrib(GL_COLOR_BUFFER_BIT);
    glDrawBuffer(GL_FRONT_AND_BACK), clear_to(BLUE);
    glEnable(GL_DEPTH_TEST), glRecti(0, 0, 2, 2);
    glPopAttrib();
    assert_true(drawable.front_changed);
    glRecti(4, 4, 5, 5);
    assert_int_equal(count_pixels(WHITE), 5);
    glReadBuffer(GL_FRONT);
    assert_int_equal(count_pixels(BLUE), SIZE * SIZE - 4);
    assert_gl_error(glDrawBuffer(GL_RIGHT), GL_INVALID_OPERATION);
    assert_gl_error(glReadBuffer(GL_RGB), GL_INVALID_ENUM);
}

TEST(the_back_buffer_outlives_a_swap)
{
    clear_to(RED);
    glFinish(), gl_drawable_swap(&drawable);
    glScissor(0, 0, 1, 1), glEnable(GL_SCISSOR_TEST), clear_to(GREEN);
    assert_int_equal(count_pixels(RED), SIZE * SIZE - 1);
    glFinish(), gl_drawable_swap(&drawable);
    assert_int_equal(pixel(0, 0), GREEN);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        IN_CONTEXT(the_status_follows_every_change),
        IN_CONTEXT(a_texture_shows_what_was_drawn_into_it),
        IN_CONTEXT(a_blit_resolves_samples_and_brings_the_depth),
        IN_CONTEXT(attachments_describe_themselves),
        IN_CONTEXT(front_and_back_are_drawn_together),
        IN_CONTEXT(the_back_buffer_outlives_a_swap),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
