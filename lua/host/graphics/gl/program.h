// A linked GLSL program, and the textures that its samplers read.
#pragma once

#include "host/graphics/gl/renderer.h"

// Makes the renderer's program current and gives it the built-in uniforms.
void program_bind(const Renderer *renderer, const Affine *transform);

// Where the renderer's program reads the vertex attribute, or -1 if it does not.
int program_find_attribute(const Renderer *renderer, const char *name);

// The GL name of the program at `index`.
GLuint check_program_id(lua_State *L, int index);
