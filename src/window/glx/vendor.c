/* The handshake with libglvnd, GLX's strings, and its errors. */
#include "window/glx/glx.h"
#include "window/x11/visual.h"

static const char extensions[] =
    "GLX_ARB_create_context GLX_ARB_create_context_profile GLX_ARB_get_proc_address "
    "GLX_ARB_multisample GLX_EXT_swap_control GLX_EXT_visual_info GLX_EXT_visual_rating "
    "GLX_MESA_swap_control GLX_SGI_swap_control GLX_SGIS_multisample";

void *glx_fail(Display *display, int request, int error, XID resource, const char *why)
{
    gl_debug("GLX error: %s", why);
    int opcode, first_event, first_error;
    if (!XQueryExtension(display, GLX_EXTENSION_NAME, &opcode, &first_event, &first_error))
        return NULL;
    LockDisplay(display);
    _XError(display, &(xError){
                         .type = X_Error,
                         .errorCode = error >= GLX_ERROR ? error - GLX_ERROR + first_error : error,
                         .sequenceNumber = display->request,
                         .resourceID = resource,
                         .minorCode = request,
                         .majorCode = opcode,
                     });
    UnlockDisplay(display);
    return NULL;
}

static const char *get_client_string(Display *display, int name)
{
    (void)display;
    switch (name) {
    case GLX_VENDOR: return "Candela";
    case GLX_VERSION: return "1.4";
    case GLX_EXTENSIONS: return extensions;
    default: return NULL;
    }
}

/* The server's GLX plays no part: Candela is both sides. */
static const char *query_server_string(Display *display, int screen, int name)
{
    (void)screen;
    return get_client_string(display, name);
}

static const char *query_extensions_string(Display *display, int screen)
{
    return query_server_string(display, screen, GLX_EXTENSIONS);
}

static const win_entry string_entries[] = {
    WIN_ENTRY(glXGetClientString, get_client_string),
    WIN_ENTRY(glXQueryServerString, query_server_string),
    WIN_ENTRY(glXQueryExtensionsString, query_extensions_string),
    {0},
};

static void *get_proc_address(const GLubyte *name)
{
    static const win_entry *const tables[] = {string_entries,
                                              glx_config_entries,
                                              glx_context_entries,
                                              glx_drawable_entries,
                                              glx_swap_control_entries,
                                              glx_font_entries,
                                              NULL};
    return win_get_proc_address(tables, "glX", (const char *)name);
}

/* No X server names this vendor. The variable that selects it does so for every screen, so there is
 * no other to dispatch to, and extension functions serve as their own stubs. */
static void *get_dispatch_address(const GLubyte *name)
{
    const win_entry *entry = win_find_entry(glx_swap_control_entries, (const char *)name);
    return entry ? (void *)entry->address : NULL;
}

static void set_dispatch_index(const GLubyte *name, int index) { (void)name, (void)index; }

static Bool is_screen_supported(Display *display, int screen)
{
    VisualID visual;
    return x11_list_visuals(display, screen, &visual, 1);
}

__attribute__((visibility("default"))) Bool __glx_Main(uint32_t version,
                                                       const __GLXapiExports *exports,
                                                       __GLXvendorInfo *vendor,
                                                       __GLXapiImports *imports)
{
    (void)exports, (void)vendor;
    if (GLX_VENDOR_ABI_GET_MAJOR_VERSION(version) != GLX_VENDOR_ABI_MAJOR_VERSION) return False;
    imports->isScreenSupported = is_screen_supported;
    imports->getProcAddress = get_proc_address;
    imports->getDispatchAddress = get_dispatch_address;
    imports->setDispatchIndex = set_dispatch_index;
    return True;
}
