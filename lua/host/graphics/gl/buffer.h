// A block of bytes of fixed size: pixels, vertices or a ByteData. It gets a copy on the GPU when first drawn.
#pragma once

#include "host/graphics/gl/renderer.h"

typedef struct {
    size_t size, dirty_from, dirty_to;
    GLuint id;
    _Alignas(8) uint8_t bytes[];
} Buffer;

// The kinds of number that a buffer holds, named as in a vertex format: "byte", "float" and so on.
extern const Choice number_types[];

Buffer *buffer_push_new(lua_State *L, size_t size);
Buffer *check_buffer(lua_State *L, int index);

// The bytes of a Buffer or of a string.
const uint8_t *check_bytes(lua_State *L, int index, size_t *size);

// The place to write `size` bytes; raises an error unless they fit.
uint8_t *buffer_edit(lua_State *L, Buffer *buffer, lua_Integer offset, size_t size);

// Binds the GPU's copy, brought up to date.
void buffer_bind(Buffer *buffer, GLenum target);
