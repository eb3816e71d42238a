// Textured draws: sprites and glyphs join the batch, while meshes and sprite batches draw from their own
// buffers.
#include "host/graphics/gl/buffer.h"
#include "host/graphics/gl/program.h"
#include "host/graphics/gl/texture.h"
#include "host/graphics/sprite.h"
#include "host/graphics/transform.h"

#include <SDL.h>
#include <string.h>

enum { QUADS = 0x10000 }; // a draw mode beside GL's own: four vertices to a sprite

static const Choice mesh_modes[] = {{"fan", GL_TRIANGLE_FAN},
                                    {"strip", GL_TRIANGLE_STRIP},
                                    {"triangles", GL_TRIANGLES},
                                    {"points", GL_POINTS},
                                    {"quads", QUADS},
                                    {0}};

// (texture, frame, placement...)
static int draw_sprite(lua_State *L) {
    Renderer *renderer = get_renderer(L);
    GLuint texture = check_texture(L, 1)->id;
    luaL_checktype(L, 2, LUA_TTABLE);
    Frame frame = read_frame(L, 2, 1);
    Affine matrix = check_placement_in_view(L, 3);
    renderer_begin(renderer, GL_TRIANGLES, texture);
    make_sprite(renderer_reserve(renderer, 4), &matrix, (Point){0, 0}, frame, renderer->pen.color);
    return 0;
}

// (placement...) -> the six numbers of its matrix
static int get_placement(lua_State *L) {
    Affine m = check_placement(L, 1);
    const float numbers[6] = {m.a, m.b, m.c, m.d, m.tx, m.ty};
    for (int i = 0; i < 6; i++) lua_pushnumber(L, numbers[i]);
    return 6;
}

// (runs, placement...). A run is {texture, color or false, then for each glyph x, y and its frame}.
// `runs.placement` may hold a matrix that acts first.
static int draw_glyphs(lua_State *L) {
    Renderer *renderer = get_renderer(L);
    luaL_checktype(L, 1, LUA_TTABLE);
    Affine matrix = check_placement_in_view(L, 2);
    if (lua_getfield(L, 1, "placement") == LUA_TTABLE) {
        float m[6];
        for (int i = 0; i < 6; i++) m[i] = (float)check_item(L, -1, i + 1);
        matrix = affine_multiply(&matrix, (Affine){m[0], m[1], m[2], m[3], m[4], m[5]});
    }
    lua_settop(L, 1);
    for (int run = 1; lua_rawgeti(L, 1, run) == LUA_TTABLE; run++) {
        lua_rawgeti(L, 2, 1);
        Color color = lua_rawgeti(L, 2, 2) == LUA_TTABLE ? pen_tinted(L, 4, 1) : renderer->pen.color;
        renderer_begin(renderer, GL_TRIANGLES, check_texture(L, 3)->id);
        int length = (int)lua_rawlen(L, 2);
        for (int i = 3; i < length; i += 8) {
            Point at = {(float)check_item(L, 2, i), (float)check_item(L, 2, i + 1)};
            Frame frame = read_frame(L, 2, i + 2);
            make_sprite(renderer_reserve(renderer, 4), &matrix, at, frame, color);
        }
        lua_settop(L, 1);
    }
    return 0;
}

// (buffer, index from 0, color, frame, placement...)
static int set_sprite(lua_State *L) {
    luaL_checktype(L, 3, LUA_TTABLE);
    luaL_checktype(L, 4, LUA_TTABLE);
    float rgba[4];
    for (int i = 0; i < 4; i++) rgba[i] = (float)check_item(L, 3, i + 1);
    Affine matrix = check_placement(L, 5);
    Vertex vertices[4];
    make_sprite(vertices, &matrix, (Point){0, 0}, read_frame(L, 4, 1), color_from_floats(rgba));
    lua_Integer offset = check_int(L, 2) * (lua_Integer)sizeof vertices;
    memcpy(buffer_edit(L, check_buffer(L, 1), offset, sizeof vertices), vertices, sizeof vertices);
    return 0;
}

// The table on top is {name, buffer, type, components, stride, offset, 1 if per instance else 0}.
static void bind_attribute(lua_State *L, int first_vertex) {
    int attribute = lua_gettop(L);
    for (int i = 1; i <= 7; i++) lua_rawgeti(L, attribute, i);
    int location = program_find_attribute(get_renderer(L), luaL_checkstring(L, attribute + 1));
    if (location >= 0 && location < MAX_ATTRIBUTES) {
        GLenum type = check_choice(L, attribute + 3, number_types, "data type");
        buffer_bind(check_buffer(L, attribute + 2), GL_ARRAY_BUFFER);
        int stride = check_int(L, attribute + 5);
        int divisor = check_int(L, attribute + 7);
        size_t offset = check_int(L, attribute + 6) + (divisor ? 0 : (size_t)first_vertex * stride);
        glVertexAttribPointer(location, check_int(L, attribute + 4), type, type != GL_FLOAT, stride,
                              buffer_offset(offset));
        glVertexAttribDivisor(location, divisor);
        glEnableVertexAttribArray(location);
    }
    lua_settop(L, attribute);
}

static void bind_attributes(lua_State *L, int list, int first_vertex) {
    glBindVertexArray(get_renderer(L)->mesh_array);
    for (GLuint i = 0; i < MAX_ATTRIBUTES; i++) glDisableVertexAttribArray(i);
    glVertexAttrib4f(ATTRIBUTE_TEXCOORD, 0, 0, 0, 1);
    glVertexAttrib4f(ATTRIBUTE_COLOR, 1, 1, 1, 1);
    for (int i = 1; lua_rawgeti(L, list, i) == LUA_TTABLE; i++) {
        bind_attribute(L, first_vertex);
        lua_pop(L, 1);
    }
    lua_pop(L, 1);
}

// The indices cover one batch, so the attributes move along to each.
static void draw_quads(lua_State *L, int list, int first, int count) {
    glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, get_renderer(L)->quad_indices);
    for (int done = 0; done < count; done += BATCH_QUADS) {
        if (first + done > 0) bind_attributes(L, list, 4 * (first + done));
        glDrawElements(GL_TRIANGLES, 6 * SDL_min(count - done, BATCH_QUADS), GL_UNSIGNED_SHORT, NULL);
    }
}

// (mode, attributes, index buffer or nil, first from 0, count, instances, texture or nil, placement...)
// The caller has checked that the attributes hold every vertex and instance that this reads.
static int draw_mesh(lua_State *L) {
    Renderer *renderer = get_renderer(L);
    GLenum mode = check_choice(L, 1, mesh_modes, "mesh draw mode");
    luaL_checktype(L, 2, LUA_TTABLE);
    Buffer *indices = lua_isnil(L, 3) ? NULL : check_buffer(L, 3);
    int first = check_int(L, 4);
    int count = check_int(L, 5);
    int instances = check_int(L, 6);
    GLuint texture = opt_texture_id(L, 7);
    Affine matrix = check_placement_in_view(L, 8);
    if (count <= 0 || instances <= 0) return 0;
    renderer_flush(renderer);
    bind_attributes(L, 2, 0);
    if (!renderer_prepare(renderer, texture, &matrix, renderer->pen.rgba)) return 0;
    if (renderer->culls_meshes && mode != QUADS) glEnable(GL_CULL_FACE);
    if (mode == QUADS) {
        draw_quads(L, 2, first, count);
    } else if (indices) {
        buffer_bind(indices, GL_ELEMENT_ARRAY_BUFFER);
        glDrawElementsInstanced(mode, count, GL_UNSIGNED_INT, buffer_offset(first * sizeof(uint32_t)),
                                instances);
    } else {
        glDrawArraysInstanced(mode, first, count, instances);
    }
    glDisable(GL_CULL_FACE);
    return 0;
}

const luaL_Reg draw_functions[] = {{"drawSprite", draw_sprite},     {"drawGlyphs", draw_glyphs},
                                   {"getPlacement", get_placement}, {"setSprite", set_sprite},
                                   {"drawMesh", draw_mesh},         {0}};
