// OpenGL 4.3 where there is one, for its compute shaders, and otherwise 3.3.
#include "host/graphics/gl/api.h"
#include "host/platform/platform.h"

static SDL_GLContext create_version(SDL_Window *window, int major, int minor) {
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, major);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MINOR_VERSION, minor);
    SDL_GLContext context = SDL_GL_CreateContext(window);
    if (!context || (gl_load_functions() && GLAD_GL_VERSION_3_3)) return context;
    SDL_GL_DeleteContext(context);
    return NULL;
}

SDL_GLContext platform_create_context(SDL_Window *window) {
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_PROFILE_MASK, SDL_GL_CONTEXT_PROFILE_CORE);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_FLAGS, SDL_GL_CONTEXT_FORWARD_COMPATIBLE_FLAG);
    SDL_GLContext context = create_version(window, 4, 3);
    return context ? context : create_version(window, 3, 3);
}
