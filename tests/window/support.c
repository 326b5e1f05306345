#include "support.h"

#include <pthread.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

Display *x_display;

static pid_t server;
static int last_error;

static int record_error(Display *display, XErrorEvent *error)
{
    (void)display;
    last_error = error->error_code;
    return 0;
}

int start_x_server(const char *screen, const char *without)
{
    int ends[2];
    if (pipe(ends) != 0) return -1;
    server = fork();
    if (server < 0) return -1;
    if (server == 0) {
        prctl(PR_SET_PDEATHSIG, SIGTERM);
        dup2(ends[1], STDOUT_FILENO);
        /* The server's own GLX must not load Candela. */
        clearenv();
        execlp("Xvfb", "Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-noreset", "-screen", "0",
               screen, without ? "-extension" : NULL, without, NULL);
        perror("Xvfb");
        _exit(EXIT_FAILURE);
    }
    close(ends[1]);
    char name[16] = ":";
    size_t length = 1;
    while (length < sizeof name - 1 && read(ends[0], &name[length], 1) == 1 && name[length] != '\n')
        length++;
    name[length] = '\0';
    close(ends[0]);
    setenv("DISPLAY", name, true);
    XInitThreads();
    XSetErrorHandler(record_error);
    x_display = XOpenDisplay(NULL);
    return x_display ? 0 : -1;
}

int start_usual_x_server(void **state)
{
    (void)state;
    return start_x_server("320x240x24", NULL);
}

int stop_x_server(void **state)
{
    (void)state;
    XCloseDisplay(x_display);
    kill(server, SIGTERM);
    return waitpid(server, NULL, 0) == server ? 0 : -1;
}

int take_x_error(void)
{
    XSync(x_display, False);
    int error = last_error;
    last_error = Success;
    return error;
}

Window open_window(VisualID visual, int width, int height)
{
    int count;
    XVisualInfo *info =
        XGetVisualInfo(x_display, VisualIDMask, &(XVisualInfo){.visualid = visual}, &count);
    assert_int_equal(count, 1);
    Window root = DefaultRootWindow(x_display);
    XSetWindowAttributes attributes = {
        .colormap = XCreateColormap(x_display, root, info->visual, AllocNone)};
    Window window =
        XCreateWindow(x_display, root, 0, 0, width, height, 0, info->depth, InputOutput,
                      info->visual, CWColormap | CWBackPixel | CWBorderPixel, &attributes);
    XFree(info);
    XMapRaised(x_display, window);
    return window;
}

int shown_color(Drawable drawable, int x, int y)
{
    XImage *image = XGetImage(x_display, drawable, x, y, 1, 1, AllPlanes, ZPixmap);
    assert_non_null(image);
    const unsigned long pixel = XGetPixel(image, 0, 0);
    XDestroyImage(image);
    const Visual *visual = DefaultVisual(x_display, 0);
    const unsigned long masks[] = {visual->red_mask, visual->green_mask, visual->blue_mask};
    int color = 0;
    for (int i = 0; i < 3; i++) color = color << 8 | (int)((pixel & masks[i]) * 255 / masks[i]);
    return color;
}

void clear_to(int color)
{
    glClearColor((color >> 16) / 255.0, (color >> 8 & 0xff) / 255.0, (color & 0xff) / 255.0, 1);
    glClear(GL_COLOR_BUFFER_BIT);
}

void draw_corner(int color)
{
    static const GLfloat corners[] = {-1, -1, 0, -1, -1, 0, 0, 0};
    glColor4ub(color >> 16, color >> 8, color, 255);
    glEnableClientState(GL_VERTEX_ARRAY);
    glVertexPointer(2, GL_FLOAT, 0, corners);
    glDrawArrays(GL_TRIANGLE_STRIP, 0, 4);
}

int read_color(int x, int y)
{
    GLubyte pixel[4] = {1, 2, 3, 4};
    glReadPixels(x, y, 1, 1, GL_RGBA, GL_UNSIGNED_BYTE, pixel);
    return pixel[0] << 16 | pixel[1] << 8 | pixel[2];
}

int get_integer(GLenum name)
{
    GLint value = -1;
    glGetIntegerv(name, &value);
    return value;
}

void *on_another_thread(void *(*function)(void *), void *argument)
{
    pthread_t thread;
    void *result;
    assert_int_equal(pthread_create(&thread, NULL, function, argument), 0);
    assert_int_equal(pthread_join(thread, &result), 0);
    return result;
}
