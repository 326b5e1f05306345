/* The handshake with libglvnd, and each thread's error. */
#include "window/egl/egl.h"

const __EGLapiExports *egl_loader;

static _Thread_local EGLint last_error = EGL_SUCCESS;

EGLBoolean egl_succeed(void)
{
    last_error = EGL_SUCCESS;
    return EGL_TRUE;
}

EGLBoolean egl_fail(EGLint error, const char *why)
{
    gl_debug("EGL error %#x: %s", error, why);
    last_error = error;
    return EGL_FALSE;
}

void *egl_refuse(EGLint error, const char *why)
{
    egl_fail(error, why);
    return NULL;
}

static EGLint get_error(void)
{
    EGLint error = last_error;
    last_error = EGL_SUCCESS;
    return error;
}

/* ---- Extension functions ----------------------------------------------------------------------
 * libglvnd hands programs one vendor's stub for each, which must pass the call on to whichever
 * vendor owns the device or display. */

enum { CREATE_IMAGE, DESTROY_IMAGE, QUERY_DEVICE_ATTRIB, QUERY_DEVICE_STRING, STUB_COUNT };

static int dispatch_indices[STUB_COUNT];

static gl_proc *dispatch(__EGLvendorInfo *vendor, int stub, EGLint error)
{
    gl_proc *function =
        vendor ? egl_loader->fetchDispatchEntry(vendor, dispatch_indices[stub]) : NULL;
    if (function)
        egl_loader->setLastVendor(vendor);
    else
        egl_loader->setEGLError(error);
    return function;
}

static gl_proc *by_device(EGLDeviceEXT device, int stub)
{
    egl_loader->threadInit();
    return dispatch(egl_loader->getVendorFromDevice(device), stub, EGL_BAD_DEVICE_EXT);
}

static gl_proc *by_display(EGLDisplay display, int stub)
{
    egl_loader->threadInit();
    return dispatch(egl_loader->getVendorFromDisplay(display), stub, EGL_BAD_DISPLAY);
}

static EGLImageKHR create_image(EGLDisplay display, EGLContext context, EGLenum target,
                                EGLClientBuffer buffer, const EGLint *attributes)
{
    PFNEGLCREATEIMAGEKHRPROC call = (PFNEGLCREATEIMAGEKHRPROC)by_display(display, CREATE_IMAGE);
    return call ? call(display, context, target, buffer, attributes) : EGL_NO_IMAGE_KHR;
}

static EGLBoolean destroy_image(EGLDisplay display, EGLImageKHR image)
{
    PFNEGLDESTROYIMAGEKHRPROC call = (PFNEGLDESTROYIMAGEKHRPROC)by_display(display, DESTROY_IMAGE);
    return call && call(display, image);
}

static EGLBoolean query_device_attrib(EGLDeviceEXT device, EGLint name, EGLAttrib *value)
{
    PFNEGLQUERYDEVICEATTRIBEXTPROC call =
        (PFNEGLQUERYDEVICEATTRIBEXTPROC)by_device(device, QUERY_DEVICE_ATTRIB);
    return call && call(device, name, value);
}

static const char *query_device_string(EGLDeviceEXT device, EGLint name)
{
    PFNEGLQUERYDEVICESTRINGEXTPROC call =
        (PFNEGLQUERYDEVICESTRINGEXTPROC)by_device(device, QUERY_DEVICE_STRING);
    return call ? call(device, name) : NULL;
}

static const win_entry stubs[STUB_COUNT + 1] = {
    [CREATE_IMAGE] = WIN_ENTRY(eglCreateImageKHR, create_image),
    [DESTROY_IMAGE] = WIN_ENTRY(eglDestroyImageKHR, destroy_image),
    [QUERY_DEVICE_ATTRIB] = WIN_ENTRY(eglQueryDeviceAttribEXT, query_device_attrib),
    [QUERY_DEVICE_STRING] = WIN_ENTRY(eglQueryDeviceStringEXT, query_device_string),
};

static void *get_dispatch_address(const char *name)
{
    const win_entry *stub = win_find_entry(stubs, name);
    return stub ? (void *)stub->address : NULL;
}

static void set_dispatch_index(const char *name, int index)
{
    const win_entry *stub = win_find_entry(stubs, name);
    if (stub) dispatch_indices[stub - stubs] = index;
}

/* ---- The handshake --------------------------------------------------------------------------- */

static void *get_proc_address(const char *name)
{
    static const win_entry own[] = {WIN_ENTRY(eglGetError, get_error), {0}};
    static const win_entry *const tables[] = {own,
                                              egl_display_entries,
                                              egl_config_entries,
                                              egl_context_entries,
                                              egl_surface_entries,
                                              egl_image_entries,
                                              NULL};
    return win_get_proc_address(tables, "egl", name);
}

static EGLBoolean supports_api(EGLenum api)
{
    return api == EGL_OPENGL_API || api == EGL_OPENGL_ES_API;
}

static const char *get_vendor_string(int name)
{
    return name == __EGL_VENDOR_STRING_PLATFORM_EXTENSIONS
               ? "EGL_EXT_platform_device EGL_EXT_platform_x11 EGL_KHR_platform_x11 "
                 "EGL_MESA_platform_surfaceless"
               : NULL;
}

__attribute__((visibility("default"))) EGLBoolean __egl_Main(uint32_t version,
                                                             const __EGLapiExports *exports,
                                                             __EGLvendorInfo *vendor,
                                                             __EGLapiImports *imports)
{
    (void)vendor;
    if (EGL_VENDOR_ABI_GET_MAJOR_VERSION(version) != EGL_VENDOR_ABI_MAJOR_VERSION) return EGL_FALSE;
    egl_loader = exports;
    imports->getPlatformDisplay = egl_get_platform_display;
    imports->getSupportsAPI = supports_api;
    imports->getVendorString = get_vendor_string;
    imports->getProcAddress = get_proc_address;
    imports->getDispatchAddress = get_dispatch_address;
    imports->setDispatchIndex = set_dispatch_index;
    return EGL_TRUE;
}
