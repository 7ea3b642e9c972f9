#define _POSIX_C_SOURCE 200809L
#include "runtime/gl/runner.h"

#include <EGL/egl.h>
#include <EGL/eglext.h>
#include <stdlib.h>

static bool open_on(EGLDisplay display) {
    // Old GLSL originals need the compatibility profile.
    const EGLint wanted[] = {EGL_CONTEXT_MAJOR_VERSION,
                             4,
                             EGL_CONTEXT_MINOR_VERSION,
                             5,
                             EGL_CONTEXT_OPENGL_PROFILE_MASK,
                             EGL_CONTEXT_OPENGL_COMPATIBILITY_PROFILE_BIT,
                             EGL_NONE};
    if (!eglInitialize(display, NULL, NULL) || !eglBindAPI(EGL_OPENGL_API)) return false;
    EGLContext context = eglCreateContext(display, EGL_NO_CONFIG_KHR, EGL_NO_CONTEXT, wanted);
    return context && eglMakeCurrent(display, EGL_NO_SURFACE, EGL_NO_SURFACE, context);
}

static void stop_at_error(GLenum source, GLenum type, GLuint id, GLenum severity, GLsizei length, const GLchar *message,
                          const void *user) {
    (void)id, (void)severity, (void)length, (void)user;
    if (source == GL_DEBUG_SOURCE_API && type == GL_DEBUG_TYPE_ERROR) fail(EXIT_CHECK_FAILED, "OpenGL: %s", message);
}

void open_gl_context(void) {
    // With these Mesa does as WebGL does: variables start at zero, and a global may start from a uniform.
    setenv("glsl_zero_init", "true", false);
    setenv("allow_glsl_relaxed_es", "true", false);
    setenv("MESA_DEBUG", "silent", false);

    EGLDeviceEXT devices[16];
    EGLint count = 0;
    PFNEGLQUERYDEVICESEXTPROC query = (PFNEGLQUERYDEVICESEXTPROC)eglGetProcAddress("eglQueryDevicesEXT");
    if (query) query(COUNT_OF(devices), devices, &count);
    bool opened = false;
    for (EGLint i = 0; i < count && !opened; i++)
        opened = open_on(eglGetPlatformDisplay(EGL_PLATFORM_DEVICE_EXT, devices[i], NULL));
    if (!opened)
        fail(EXIT_USAGE, "EGL finds no device with OpenGL 4.5; Mesa's software driver (libgl1-mesa-dri) will do");

    glDebugMessageCallback(stop_at_error, NULL);
    glEnable(GL_DEBUG_OUTPUT);
    glEnable(GL_DEBUG_OUTPUT_SYNCHRONOUS);
    glEnable(GL_FRAMEBUFFER_SRGB);
    glEnable(GL_TEXTURE_CUBE_MAP_SEAMLESS);
    glDisable(GL_DITHER);
}
