// WebGL 2, made to look like the OpenGL 3.3 that the renderer expects. init.lua refuses what it cannot do.
#include "host/graphics/gl/api.h"
#include "host/platform/platform.h"

static PFNGLENABLEPROC enable;
static PFNGLGETINTEGERVPROC get_integers;
static PFNGLTEXPARAMETERFPROC set_parameter;
static PFNGLCLEARDEPTHFPROC clear_depth;

// Shaders always set the size of points.
static void enable_known(GLenum capability) {
    if (capability != GL_PROGRAM_POINT_SIZE) enable(capability);
}

static void get_renamed_integers(GLenum name, GLint *values) {
    enum { ALIASED_POINT_SIZE_RANGE = 0x846D };
    get_integers(name == GL_POINT_SIZE_RANGE ? ALIASED_POINT_SIZE_RANGE : name, values);
}

// These two only ever get their defaults.
static void set_known_parameter(GLenum target, GLenum name, GLfloat value) {
    if (name != GL_TEXTURE_LOD_BIAS) set_parameter(target, name, value);
}

static void keep_filling(GLenum face, GLenum mode) {
    (void)face;
    (void)mode;
}

static void clear_depth_as_float(GLdouble depth) {
    clear_depth((GLfloat)depth);
}

SDL_GLContext platform_create_context(SDL_Window *window) {
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_PROFILE_MASK, SDL_GL_CONTEXT_PROFILE_ES);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, 3);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MINOR_VERSION, 0);
    SDL_GLContext context = SDL_GL_CreateContext(window);
    if (!context || !gl_load_functions()) return NULL;

    // glad reads "ES 3.0" as 3.0, and the desktop got these later.
    glDrawArraysInstanced = SDL_GL_GetProcAddress("glDrawArraysInstanced");
    glDrawElementsInstanced = SDL_GL_GetProcAddress("glDrawElementsInstanced");
    glVertexAttribDivisor = SDL_GL_GetProcAddress("glVertexAttribDivisor");
    clear_depth = SDL_GL_GetProcAddress("glClearDepthf");

    enable = glEnable;
    get_integers = glGetIntegerv;
    set_parameter = glTexParameterf;
    glEnable = enable_known;
    glGetIntegerv = get_renamed_integers;
    glTexParameterf = set_known_parameter;
    glPolygonMode = keep_filling;
    glClearDepth = clear_depth_as_float;
    return context;
}
