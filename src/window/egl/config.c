/* EGL's view of the configs. */
#include "window/egl/egl.h"

enum { APIS = EGL_OPENGL_BIT | EGL_OPENGL_ES_BIT };

static const win_attribute attributes[] = {
    {WIN_NAMED(EGL_CONFIG_ID), WIN_EXACTLY, EGL_DONT_CARE, WIN_FIELD(id)},
    {WIN_NAMED(EGL_BUFFER_SIZE), WIN_AT_LEAST, WIN_FIELD(buffer_bits)},
    {WIN_NAMED(EGL_RED_SIZE), WIN_AT_LEAST, .constant = 8},
    {WIN_NAMED(EGL_GREEN_SIZE), WIN_AT_LEAST, .constant = 8},
    {WIN_NAMED(EGL_BLUE_SIZE), WIN_AT_LEAST, .constant = 8},
    {WIN_NAMED(EGL_ALPHA_SIZE), WIN_AT_LEAST, WIN_FIELD(alpha_bits)},
    {WIN_NAMED(EGL_LUMINANCE_SIZE), WIN_AT_LEAST, .constant = 0},
    {WIN_NAMED(EGL_ALPHA_MASK_SIZE), WIN_AT_LEAST, .constant = 0},
    {WIN_NAMED(EGL_DEPTH_SIZE), WIN_AT_LEAST, WIN_FIELD(depth_bits)},
    {WIN_NAMED(EGL_STENCIL_SIZE), WIN_AT_LEAST, WIN_FIELD(stencil_bits)},
    {WIN_NAMED(EGL_SAMPLE_BUFFERS), WIN_AT_LEAST, WIN_FIELD(sample_buffers)},
    {WIN_NAMED(EGL_SAMPLES), WIN_AT_LEAST, WIN_FIELD(samples)},
    {WIN_NAMED(EGL_COLOR_BUFFER_TYPE), WIN_EXACTLY, EGL_RGB_BUFFER, .constant = EGL_RGB_BUFFER},
    {WIN_NAMED(EGL_CONFIG_CAVEAT), WIN_EXACTLY, EGL_DONT_CARE, .constant = EGL_NONE},
    {WIN_NAMED(EGL_CONFORMANT), WIN_ALL_BITS, .constant = APIS},
    {WIN_NAMED(EGL_RENDERABLE_TYPE), WIN_ALL_BITS, EGL_OPENGL_ES_BIT, .constant = APIS},
    {WIN_NAMED(EGL_SURFACE_TYPE), WIN_ALL_BITS, EGL_WINDOW_BIT, WIN_FIELD(surface_types)},
    {WIN_NAMED(EGL_LEVEL), WIN_EXACTLY, .constant = 0},
    {WIN_NAMED(EGL_BIND_TO_TEXTURE_RGB), WIN_EXACTLY, EGL_DONT_CARE, WIN_FIELD(binds_rgb)},
    {WIN_NAMED(EGL_BIND_TO_TEXTURE_RGBA), WIN_EXACTLY, EGL_DONT_CARE, WIN_FIELD(binds_rgba)},
    {WIN_NAMED(EGL_MIN_SWAP_INTERVAL), WIN_EXACTLY, EGL_DONT_CARE, .constant = 0},
    {WIN_NAMED(EGL_MAX_SWAP_INTERVAL), WIN_EXACTLY, EGL_DONT_CARE,
     .constant = WIN_MOST_SWAP_INTERVAL},
    {WIN_NAMED(EGL_NATIVE_RENDERABLE), WIN_EXACTLY, EGL_DONT_CARE, WIN_FIELD(native)},
    {WIN_NAMED(EGL_NATIVE_VISUAL_TYPE), WIN_EXACTLY, EGL_DONT_CARE, WIN_FIELD(visual_type)},
    {WIN_NAMED(EGL_NATIVE_VISUAL_ID), WIN_IGNORED, WIN_FIELD(visual_id)},
    {WIN_NAMED(EGL_MAX_PBUFFER_WIDTH), WIN_IGNORED, .constant = CDL_MAX_SIZE},
    {WIN_NAMED(EGL_MAX_PBUFFER_HEIGHT), WIN_IGNORED, .constant = CDL_MAX_SIZE},
    {WIN_NAMED(EGL_MAX_PBUFFER_PIXELS), WIN_IGNORED, .constant = CDL_MAX_SIZE * CDL_MAX_SIZE},
    {WIN_NAMED(EGL_TRANSPARENT_TYPE), WIN_EXACTLY, EGL_NONE, .constant = EGL_NONE},
    {WIN_NAMED(EGL_TRANSPARENT_RED_VALUE), WIN_IGNORED, .constant = 0},
    {WIN_NAMED(EGL_TRANSPARENT_GREEN_VALUE), WIN_IGNORED, .constant = 0},
    {WIN_NAMED(EGL_TRANSPARENT_BLUE_VALUE), WIN_IGNORED, .constant = 0},
};
WIN_VOCABULARY(vocabulary, attributes);

/* Only their addresses matter. */
static char handles[WIN_CONFIG_COUNT];

/* EGL has no accumulation buffers, and leaves double buffering to the surface. */
static bool describe(const egl_display *display, uintptr_t index, win_config *config)
{
    if (index >= WIN_CONFIG_COUNT) return false;
    *config = win_config_at(index);
    config->surface_types = EGL_PBUFFER_BIT | EGL_SWAP_BEHAVIOR_PRESERVED_BIT |
                            EGL_MULTISAMPLE_RESOLVE_BOX_BIT |
                            (display->visual ? EGL_WINDOW_BIT | EGL_PIXMAP_BIT : 0);
    config->native = display->visual != 0;
    config->visual_id = display->visual;
    config->visual_type = display->visual ? TrueColor : EGL_NONE;
    config->binds_rgb = !config->samples && !config->alpha_bits;
    config->binds_rgba = !config->samples;
    return !config->accum_bits && !config->double_buffered;
}

bool egl_find_config(const egl_display *display, EGLConfig handle, win_config *config)
{
    if (!display) return false;
    if (describe(display, (uintptr_t)handle - (uintptr_t)handles, config)) return true;
    egl_fail(EGL_BAD_CONFIG, "no such config");
    return false;
}

static EGLBoolean list(const egl_display *display, win_wishes *wishes, EGLConfig *configs,
                       EGLint room, EGLint *count)
{
    if (!count) return egl_fail(EGL_BAD_PARAMETER, "nowhere to put the number of configs");
    *count = 0;
    for (int i = 0; i < WIN_CONFIG_COUNT && (!configs || *count < room); i++) {
        win_config config;
        if (!describe(display, i, &config) || (wishes && !win_config_satisfies(&config, wishes)))
            continue;
        if (configs) configs[*count] = &handles[i];
        ++*count;
    }
    if (*count == 0 && wishes && (!configs || room > 0)) win_explain_refusal(wishes);
    return egl_succeed();
}

static EGLBoolean get_configs(EGLDisplay handle, EGLConfig *configs, EGLint room, EGLint *count)
{
    const egl_display *display = egl_find_display(handle);
    return display && list(display, NULL, configs, room, count);
}

static EGLBoolean choose_config(EGLDisplay handle, const EGLint *wanted, EGLConfig *configs,
                                EGLint room, EGLint *count)
{
    const egl_display *display = egl_find_display(handle);
    if (!display) return EGL_FALSE;
    win_wishes wishes = win_default_wishes(&vocabulary);
    EGL_FOR_EACH_PAIR(pair, wanted)
    {
        /* Every config suits every pixmap. */
        if (pair[0] != EGL_MATCH_NATIVE_PIXMAP && !win_wish(&wishes, pair[0], pair[1]))
            return egl_fail(EGL_BAD_ATTRIBUTE, "unknown config attribute");
    }
    return list(display, &wishes, configs, room, count);
}

static EGLBoolean get_config_attrib(EGLDisplay display, EGLConfig handle, EGLint name,
                                    EGLint *value)
{
    win_config config;
    if (!egl_find_config(egl_find_display(display), handle, &config)) return EGL_FALSE;
    if (!value) return egl_fail(EGL_BAD_PARAMETER, "nowhere to put the value");
    return win_config_get(&vocabulary, &config, name, value)
               ? egl_succeed()
               : egl_fail(EGL_BAD_ATTRIBUTE, "unknown config attribute");
}

const win_entry egl_config_entries[] = {
    WIN_ENTRY(eglGetConfigs, get_configs),
    WIN_ENTRY(eglChooseConfig, choose_config),
    WIN_ENTRY(eglGetConfigAttrib, get_config_attrib),
    {0},
};
