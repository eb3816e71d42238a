// OpenGL's functions, as pointers that glad fills in. Ubuntu 22.04 has glad 1, which names things
// differently.
#pragma once

#include <SDL.h>
#include <stdbool.h>

#if __has_include(<glad/gl.h>)
#include <glad/gl.h>
#define GLAD_LOAD(find) gladLoadGL((GLADloadfunc)(find))
#else
#include <glad/glad.h>
#define GLAD_LOAD(find) gladLoadGLLoader((GLADloadproc)(find))
#endif

// From the current context.
static inline bool gl_load_functions(void) {
    return GLAD_LOAD(SDL_GL_GetProcAddress) != 0;
}
