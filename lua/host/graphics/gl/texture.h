// Pixels on the GPU: an image, a glyph atlas, a canvas or the screen.
#pragma once

#include "host/graphics/gl/renderer.h"

typedef struct {
    const char *name;
    GLenum storage, channels, type;
    int pixel_size;
    GLenum attachment;
} PixelFormat;

// Drawing goes to the renderbuffer, if there is one, and sampling reads the texture, if there is one.
typedef struct {
    GLuint id, renderbuffer;
    const PixelFormat *format;
    int width, height, levels;
    double bytes;
} Texture;

Texture *check_texture(lua_State *L, int index);

// The GL name of the texture at `index`, or 0 for nil.
GLuint opt_texture_id(lua_State *L, int index);

// A mipmap level that the texture has, from 0; 0 if absent.
int opt_level(lua_State *L, int index, const Texture *texture);

static inline int size_at_level(int size, int level) {
    return size >> level > 0 ? size >> level : 1;
}
