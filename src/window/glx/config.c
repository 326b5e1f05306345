/* GLX's view of the configs, and the X visuals that stand for them. */
#include "window/glx/glx.h"
#include "window/x11/visual.h"

#include <stdlib.h>

enum { ANY = WIN_DONT_CARE };

static const win_attribute attributes[] = {
    {WIN_NAMED(GLX_FBCONFIG_ID), WIN_EXACTLY, ANY, WIN_FIELD(id)},
    {WIN_NAMED(GLX_BUFFER_SIZE), WIN_AT_LEAST, WIN_FIELD(buffer_bits)},
    {WIN_NAMED(GLX_LEVEL), WIN_EXACTLY, .constant = 0},
    {WIN_NAMED(GLX_DOUBLEBUFFER), WIN_EXACTLY, ANY, WIN_FIELD(double_buffered)},
    {WIN_NAMED(GLX_STEREO), WIN_EXACTLY, .constant = False},
    {WIN_NAMED(GLX_AUX_BUFFERS), WIN_AT_LEAST, .constant = 0},
    {WIN_NAMED(GLX_RED_SIZE), WIN_AT_LEAST, .constant = 8},
    {WIN_NAMED(GLX_GREEN_SIZE), WIN_AT_LEAST, .constant = 8},
    {WIN_NAMED(GLX_BLUE_SIZE), WIN_AT_LEAST, .constant = 8},
    {WIN_NAMED(GLX_ALPHA_SIZE), WIN_AT_LEAST, WIN_FIELD(alpha_bits)},
    {WIN_NAMED(GLX_DEPTH_SIZE), WIN_AT_LEAST, WIN_FIELD(depth_bits)},
    {WIN_NAMED(GLX_STENCIL_SIZE), WIN_AT_LEAST, WIN_FIELD(stencil_bits)},
    {WIN_NAMED(GLX_ACCUM_RED_SIZE), WIN_AT_LEAST, WIN_FIELD(accum_bits)},
    {WIN_NAMED(GLX_ACCUM_GREEN_SIZE), WIN_AT_LEAST, WIN_FIELD(accum_bits)},
    {WIN_NAMED(GLX_ACCUM_BLUE_SIZE), WIN_AT_LEAST, WIN_FIELD(accum_bits)},
    {WIN_NAMED(GLX_ACCUM_ALPHA_SIZE), WIN_AT_LEAST, WIN_FIELD(accum_bits)},
    {WIN_NAMED(GLX_SAMPLE_BUFFERS), WIN_AT_LEAST, WIN_FIELD(sample_buffers)},
    {WIN_NAMED(GLX_SAMPLES), WIN_AT_LEAST, WIN_FIELD(samples)},
    {WIN_NAMED(GLX_RENDER_TYPE), WIN_ALL_BITS, GLX_RGBA_BIT, .constant = GLX_RGBA_BIT},
    {WIN_NAMED(GLX_DRAWABLE_TYPE), WIN_ALL_BITS, GLX_WINDOW_BIT, WIN_FIELD(surface_types)},
    {WIN_NAMED(GLX_X_RENDERABLE), WIN_EXACTLY, ANY, WIN_FIELD(native)},
    {WIN_NAMED(GLX_X_VISUAL_TYPE), WIN_EXACTLY, ANY, WIN_FIELD(visual_type)},
    {WIN_NAMED(GLX_CONFIG_CAVEAT), WIN_EXACTLY, ANY, .constant = GLX_NONE},
    {WIN_NAMED(GLX_TRANSPARENT_TYPE), WIN_EXACTLY, GLX_NONE, .constant = GLX_NONE},
    {WIN_NAMED(GLX_TRANSPARENT_INDEX_VALUE), WIN_IGNORED, .constant = 0},
    {WIN_NAMED(GLX_TRANSPARENT_RED_VALUE), WIN_IGNORED, .constant = 0},
    {WIN_NAMED(GLX_TRANSPARENT_GREEN_VALUE), WIN_IGNORED, .constant = 0},
    {WIN_NAMED(GLX_TRANSPARENT_BLUE_VALUE), WIN_IGNORED, .constant = 0},
    {WIN_NAMED(GLX_TRANSPARENT_ALPHA_VALUE), WIN_IGNORED, .constant = 0},
    {WIN_NAMED(GLX_MAX_PBUFFER_WIDTH), WIN_IGNORED, .constant = CDL_MAX_SIZE},
    {WIN_NAMED(GLX_MAX_PBUFFER_HEIGHT), WIN_IGNORED, .constant = CDL_MAX_SIZE},
    {WIN_NAMED(GLX_MAX_PBUFFER_PIXELS), WIN_IGNORED, .constant = CDL_MAX_SIZE * CDL_MAX_SIZE},
    {WIN_NAMED(GLX_VISUAL_ID), WIN_IGNORED, WIN_FIELD(visual_id)},
    {WIN_NAMED(GLX_SCREEN), WIN_IGNORED, WIN_FIELD(screen)},
    {WIN_NAMED(GLX_USE_GL), WIN_IGNORED, .constant = True},
    {WIN_NAMED(GLX_RGBA), WIN_EXACTLY, ANY, .constant = True},
    /* Programs ask for no sRGB without checking for the extension. */
    {WIN_NAMED(GLX_FRAMEBUFFER_SRGB_CAPABLE_ARB), WIN_EXACTLY, ANY, .constant = False},
};
WIN_VOCABULARY(vocabulary, attributes);

enum { MOST_SCREENS = 16 }; /* the X server's own limit */

/* Only their addresses matter. They hold for any connection, as some programs expect. */
static char handles[MOST_SCREENS][WIN_CONFIG_COUNT];

/* ---- Visuals ----------------------------------------------------------------------------------
 * Before GLX 1.3 a visual had to name a config, so each config has a visual of its own, as far as
 * the server's go. The first visual, and any left over, mean the config that suits most programs.
 */

typedef struct {
    int screen, count;
    VisualID ids[WIN_CONFIG_COUNT];
} visual_list;

static visual_list list_visuals(Display *display, int screen)
{
    visual_list visuals = {.screen = screen};
    if (screen < ScreenCount(display) && screen < MOST_SCREENS)
        visuals.count = x11_list_visuals(display, screen, visuals.ids, WIN_CONFIG_COUNT);
    return visuals;
}

/* From a config's index to its visual's, or back: the usual config changes places with the first.
 */
static int counterpart(int index)
{
    return index == WIN_USUAL_CONFIG ? 0 : index == 0 ? WIN_USUAL_CONFIG : index;
}

static bool has_own_visual(const visual_list *visuals, int index)
{
    return counterpart(index) < visuals->count;
}

static win_config describe(const visual_list *visuals, int index)
{
    win_config config = win_config_at(index);
    config.screen = visuals->screen;
    config.surface_types = GLX_WINDOW_BIT | GLX_PIXMAP_BIT | GLX_PBUFFER_BIT;
    config.native = True;
    config.visual_id = visuals->ids[has_own_visual(visuals, index) ? counterpart(index) : 0];
    config.visual_type = GLX_TRUE_COLOR;
    return config;
}

bool glx_config_of_handle(Display *display, GLXFBConfig handle, win_config *config)
{
    const uintptr_t offset = (uintptr_t)handle - (uintptr_t)handles;
    if (offset >= sizeof handles) return false;
    const visual_list visuals = list_visuals(display, offset / WIN_CONFIG_COUNT);
    *config = describe(&visuals, offset % WIN_CONFIG_COUNT);
    return visuals.count > 0;
}

static XVisualInfo *visual_info(Display *display, int screen, VisualID id)
{
    int count;
    return XGetVisualInfo(display, VisualIDMask | VisualScreenMask,
                          &(XVisualInfo){.visualid = id, .screen = screen}, &count);
}

bool glx_config_of_visual(Display *display, const XVisualInfo *visual, win_config *config)
{
    const visual_list visuals = list_visuals(display, visual->screen);
    for (int i = 0; i < visuals.count; i++)
        if (visuals.ids[i] == visual->visualid) {
            *config = describe(&visuals, counterpart(i));
            return true;
        }
    /* Only the ID and the screen of the program's copy are sure to be filled in. */
    XVisualInfo *info = visual_info(display, visual->screen, visual->visualid);
    bool usable = info && x11_visual_is_usable(info->visual, info->depth);
    XFree(info);
    *config = describe(&visuals, WIN_USUAL_CONFIG);
    config->visual_id = visual->visualid;
    return usable;
}

static bool wish(win_wishes *wishes, int name, int value)
{
    if (win_wish(wishes, name, value)) return true;
    gl_debug("the program asks for a config with the unknown attribute %#x", name);
    return false;
}

static XVisualInfo *choose_visual(Display *display, int screen, int *wanted)
{
    win_wishes wishes = win_default_wishes(&vocabulary);
    win_wish(&wishes, GLX_RGBA, False);
    win_wish(&wishes, GLX_DOUBLEBUFFER, False);
    for (const int *word = wanted; word && *word != None;) {
        const int name = *word++;
        const bool is_flag = name == GLX_USE_GL || name == GLX_RGBA || name == GLX_DOUBLEBUFFER ||
                             name == GLX_STEREO;
        /* Some programs follow a flag with True, which reads as GLX_USE_GL and does no harm. */
        const int value = is_flag ? True : *word++;
        if (!wish(&wishes, name, value)) return NULL;
        if (name == GLX_RENDER_TYPE && (value & GLX_RGBA_BIT)) win_wish(&wishes, GLX_RGBA, True);
    }
    const visual_list visuals = list_visuals(display, screen);
    for (int i = 0; i < WIN_CONFIG_COUNT; i++) {
        const win_config config = describe(&visuals, i);
        if (has_own_visual(&visuals, i) && win_config_satisfies(&config, &wishes))
            return visual_info(display, screen, config.visual_id);
    }
    win_explain_refusal(&wishes);
    return NULL;
}

static int get_config(Display *display, XVisualInfo *visual, int name, int *value)
{
    win_config config;
    if (glx_config_of_visual(display, visual, &config))
        return win_config_get(&vocabulary, &config, name, value) ? Success : GLX_BAD_ATTRIBUTE;
    if (name != GLX_USE_GL) return GLX_BAD_VISUAL;
    *value = False;
    return Success;
}

/* ---- GLXFBConfigs ---------------------------------------------------------------------------- */

/* The program frees the result with XFree, which is free. */
static GLXFBConfig *list(Display *display, int screen, win_wishes *wishes, int *count)
{
    const visual_list visuals = list_visuals(display, screen);
    GLXFBConfig *found = visuals.count ? calloc(WIN_CONFIG_COUNT, sizeof(GLXFBConfig)) : NULL;
    *count = 0;
    for (int i = 0; found && i < WIN_CONFIG_COUNT; i++) {
        const win_config config = describe(&visuals, i);
        if (!wishes || win_config_satisfies(&config, wishes))
            found[(*count)++] = (GLXFBConfig)&handles[screen][i];
    }
    if (*count) return found;
    if (wishes) win_explain_refusal(wishes);
    free(found);
    return NULL;
}

static GLXFBConfig *get_fb_configs(Display *display, int screen, int *count)
{
    return list(display, screen, NULL, count);
}

static GLXFBConfig *choose_fb_config(Display *display, int screen, const int *wanted, int *count)
{
    win_wishes wishes = win_default_wishes(&vocabulary);
    *count = 0;
    GLX_FOR_EACH_PAIR(pair, wanted)
    if (!wish(&wishes, pair[0], pair[1])) return NULL;
    return list(display, screen, &wishes, count);
}

static int get_fb_config_attrib(Display *display, GLXFBConfig handle, int name, int *value)
{
    win_config config;
    if (!glx_config_of_handle(display, handle, &config)) return GLX_BAD_VISUAL;
    return win_config_get(&vocabulary, &config, name, value) ? Success : GLX_BAD_ATTRIBUTE;
}

static XVisualInfo *get_visual_from_fb_config(Display *display, GLXFBConfig handle)
{
    win_config config;
    if (!glx_config_of_handle(display, handle, &config)) return NULL;
    return visual_info(display, config.screen, config.visual_id);
}

const win_entry glx_config_entries[] = {
    WIN_ENTRY(glXChooseVisual, choose_visual),
    WIN_ENTRY(glXGetConfig, get_config),
    WIN_ENTRY(glXGetFBConfigs, get_fb_configs),
    WIN_ENTRY(glXChooseFBConfig, choose_fb_config),
    WIN_ENTRY(glXGetFBConfigAttrib, get_fb_config_attrib),
    WIN_ENTRY(glXGetVisualFromFBConfig, get_visual_from_fb_config),
    {0},
};
