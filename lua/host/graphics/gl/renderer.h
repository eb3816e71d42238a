// The drawing state of one Lua state, and the batch that turns many small draws into one GL call.
#pragma once

#include "host/graphics/affine.h"
#include "host/graphics/arguments.h"
#include "host/graphics/gl/api.h"

#include <stdbool.h>
#include <stdint.h>

enum { BATCH_QUADS = 4096, MAX_STACK_DEPTH = 128, MAX_ATTRIBUTES = 16 };

// Every shader has these at fixed locations.
enum { ATTRIBUTE_POSITION, ATTRIBUTE_TEXCOORD, ATTRIBUTE_COLOR, ATTRIBUTE_CONSTANT_COLOR };

typedef struct {
    uint8_t r, g, b, a;
} Color;

typedef struct {
    Point position;
    float u, v;
    Color color;
} Vertex;

typedef enum { JOIN_MITER, JOIN_BEVEL, JOIN_NONE } LineJoin;

typedef struct {
    float rgba[4];
    Color color;
    float line_width, point_size;
    LineJoin line_join;
    bool is_smooth;
} Pen;

typedef struct {
    Affine matrix;
    double pixel_scale; // how large a unit looks: sets the number of a circle's sides and a line's soft edge
} View;

typedef struct {
    GLuint framebuffer;
    float width, height;
    int pixel_width, pixel_height;
    bool is_screen; // the screen's rows run upward, as GL's do; a canvas's run downward, as an image's do
} Target;

typedef struct Program Program;

typedef struct {
    Pen pen;
    View views[MAX_STACK_DEPTH + 1];
    int depth;
    Target target;
    Program *program;
    bool culls_meshes;
    GLuint batch_array, mesh_array, batch_buffer, quad_indices, white_texture, copy_framebuffers[2];
    int draw_calls, batched_calls;
    double texture_bytes;
    struct {
        GLenum mode;
        GLuint texture;
        int count;
        Vertex vertices[4 * BATCH_QUADS];
    } batch;
} Renderer;

static inline Renderer *get_renderer(lua_State *L) {
    return lua_touserdata(L, lua_upvalueindex(1));
}

static inline View *current_view(Renderer *renderer) {
    return &renderer->views[renderer->depth];
}

// Rounds down, as LÖVE does.
static inline Color color_from_floats(const float rgba[4]) {
    uint8_t bytes[4];
    for (int i = 0; i < 4; i++) bytes[i] = (uint8_t)(clamp_unit(rgba[i]) * 255);
    return (Color){bytes[0], bytes[1], bytes[2], bytes[3]};
}

void renderer_push_new(lua_State *L);

// Starts a draw of quads (GL_TRIANGLES) or GL_POINTS. Texture 0 is plain white.
void renderer_begin(Renderer *renderer, GLenum mode, GLuint texture);

// Room for one point, or for one quad: four vertices in the order of a triangle strip.
Vertex *renderer_reserve(Renderer *renderer, int count);

// Adds an untextured quad through the current transform.
void renderer_add_quad(Renderer *renderer, const Point corners[4], const Color colors[4]);

// Draws what is batched. Call it before any change to GL's state.
void renderer_flush(Renderer *renderer);

// Binds all that a GL draw call needs but its vertices, and counts it. False if there is nothing to draw on.
bool renderer_prepare(Renderer *renderer, GLuint texture, const Affine *transform, const float rgba[4]);

// The current pen's colour multiplied by r, g, b, a: the items from `first` on of the table at `index`.
Color pen_tinted(lua_State *L, int index, int first);

// Memory that lasts until the next call of this function.
void *renderer_scratch(lua_State *L, size_t size);

// GL takes an offset into the bound buffer in the place of a pointer.
static inline const void *buffer_offset(size_t bytes) {
    return (const void *)bytes; // NOLINT(performance-no-int-to-ptr)
}
