// A sprite is a textured rectangle: an image, a glyph or a particle.
#pragma once

#include "host/graphics/gl/renderer.h"

// Its size, and the part of the texture that it shows. In Lua, a list of these six numbers.
typedef struct {
    float width, height, u0, v0, u1, v1;
} Frame;

// The six items from `first` on of the table at `index`.
static inline Frame read_frame(lua_State *L, int index, int first) {
    float v[6];
    for (int i = 0; i < 6; i++) v[i] = (float)check_item(L, index, first + i);
    return (Frame){v[0], v[1], v[2], v[3], v[4], v[5]};
}

static inline void make_sprite(Vertex vertices[4], const Affine *matrix, Point at, Frame frame, Color color) {
    Point far = {at.x + frame.width, at.y + frame.height};
    vertices[0] = (Vertex){affine_apply(matrix, at), frame.u0, frame.v0, color};
    vertices[1] = (Vertex){affine_apply(matrix, (Point){at.x, far.y}), frame.u0, frame.v1, color};
    vertices[2] = (Vertex){affine_apply(matrix, (Point){far.x, at.y}), frame.u1, frame.v0, color};
    vertices[3] = (Vertex){affine_apply(matrix, far), frame.u1, frame.v1, color};
}
