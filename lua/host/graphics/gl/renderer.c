// The batch: shapes, sprites and glyphs are all quads, transformed here and sent when the state changes.
#include "host/graphics/gl/renderer.h"

#include "host/graphics/gl/program.h"

#include <SDL.h>
#include <stddef.h>

static void create_batch_buffers(Renderer *renderer) {
    glGenVertexArrays(1, &renderer->mesh_array);
    glGenVertexArrays(1, &renderer->batch_array);
    glBindVertexArray(renderer->batch_array);
    glGenBuffers(1, &renderer->batch_buffer);
    glBindBuffer(GL_ARRAY_BUFFER, renderer->batch_buffer);
    glVertexAttribPointer(ATTRIBUTE_POSITION, 2, GL_FLOAT, GL_FALSE, sizeof(Vertex), NULL);
    glVertexAttribPointer(ATTRIBUTE_TEXCOORD, 2, GL_FLOAT, GL_FALSE, sizeof(Vertex),
                          buffer_offset(offsetof(Vertex, u)));
    glVertexAttribPointer(ATTRIBUTE_COLOR, 4, GL_UNSIGNED_BYTE, GL_TRUE, sizeof(Vertex),
                          buffer_offset(offsetof(Vertex, color)));
    for (GLuint i = ATTRIBUTE_POSITION; i <= ATTRIBUTE_COLOR; i++) glEnableVertexAttribArray(i);

    static const int corner_order[6] = {0, 1, 2, 2, 1, 3};
    uint16_t indices[6 * BATCH_QUADS];
    for (int i = 0; i < 6 * BATCH_QUADS; i++) indices[i] = (uint16_t)(i / 6 * 4 + corner_order[i % 6]);
    glGenBuffers(1, &renderer->quad_indices);
    glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, renderer->quad_indices);
    glBufferData(GL_ELEMENT_ARRAY_BUFFER, sizeof indices, indices, GL_STATIC_DRAW);
}

static void create_white_texture(Renderer *renderer) {
    const Color white = {255, 255, 255, 255};
    glGenTextures(1, &renderer->white_texture);
    glBindTexture(GL_TEXTURE_2D, renderer->white_texture);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, 1, 1, 0, GL_RGBA, GL_UNSIGNED_BYTE, &white);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
}

static int finalize_renderer(lua_State *L) {
    Renderer *renderer = lua_touserdata(L, 1);
    renderer->program = NULL;
    if (!SDL_GL_GetCurrentContext()) return 0;
    glUseProgram(0);
    glDeleteVertexArrays(1, &renderer->batch_array);
    glDeleteVertexArrays(1, &renderer->mesh_array);
    glDeleteBuffers(1, &renderer->batch_buffer);
    glDeleteBuffers(1, &renderer->quad_indices);
    glDeleteTextures(1, &renderer->white_texture);
    glDeleteFramebuffers(1, &renderer->target.framebuffer);
    glDeleteFramebuffers(2, renderer->copy_framebuffers);
    return 0;
}

void renderer_push_new(lua_State *L) {
    Renderer *renderer = push_handle(L, sizeof(Renderer), "graphics.Renderer", finalize_renderer);
    renderer->views[0] = (View){AFFINE_IDENTITY, 1};
    create_batch_buffers(renderer);
    create_white_texture(renderer);
    glGenFramebuffers(1, &renderer->target.framebuffer);
    glGenFramebuffers(2, renderer->copy_framebuffers);
    glPixelStorei(GL_PACK_ALIGNMENT, 1);
    glPixelStorei(GL_UNPACK_ALIGNMENT, 1);
    glEnable(GL_BLEND);
    glEnable(GL_PROGRAM_POINT_SIZE);
}

bool renderer_prepare(Renderer *renderer, GLuint texture, const Affine *transform, const float rgba[4]) {
    if (!renderer->program || renderer->target.pixel_width == 0) return false;
    program_bind(renderer, transform);
    glBindTexture(GL_TEXTURE_2D, texture ? texture : renderer->white_texture);
    glVertexAttrib4fv(ATTRIBUTE_CONSTANT_COLOR, rgba);
    renderer->draw_calls++;
    return true;
}

void renderer_flush(Renderer *renderer) {
    int count = renderer->batch.count;
    renderer->batch.count = 0;
    const float white[4] = {1, 1, 1, 1};
    if (count == 0 || !SDL_GL_GetCurrentContext()) return;
    if (!renderer_prepare(renderer, renderer->batch.texture, &AFFINE_IDENTITY, white)) return;
    glBindVertexArray(renderer->batch_array);
    glBindBuffer(GL_ARRAY_BUFFER, renderer->batch_buffer);
    glBufferData(GL_ARRAY_BUFFER, (GLsizeiptr)(count * sizeof(Vertex)), renderer->batch.vertices,
                 GL_STREAM_DRAW);
    if (renderer->batch.mode == GL_POINTS)
        glDrawArrays(GL_POINTS, 0, count);
    else
        glDrawElements(GL_TRIANGLES, count / 4 * 6, GL_UNSIGNED_SHORT, NULL);
}

void renderer_begin(Renderer *renderer, GLenum mode, GLuint texture) {
    if (renderer->batch.mode != mode || renderer->batch.texture != texture) renderer_flush(renderer);
    if (renderer->batch.count > 0) renderer->batched_calls++;
    renderer->batch.mode = mode;
    renderer->batch.texture = texture;
}

Vertex *renderer_reserve(Renderer *renderer, int count) {
    if (renderer->batch.count + count > 4 * BATCH_QUADS) renderer_flush(renderer);
    renderer->batch.count += count;
    return &renderer->batch.vertices[renderer->batch.count - count];
}

void renderer_add_quad(Renderer *renderer, const Point corners[4], const Color colors[4]) {
    const Affine *matrix = &current_view(renderer)->matrix;
    Vertex *vertices = renderer_reserve(renderer, 4);
    for (int i = 0; i < 4; i++) vertices[i] = (Vertex){affine_apply(matrix, corners[i]), 0, 0, colors[i]};
}

void *renderer_scratch(lua_State *L, size_t size) {
    lua_getiuservalue(L, lua_upvalueindex(1), 1);
    void *memory = lua_touserdata(L, -1);
    if (!memory || lua_rawlen(L, -1) < size) {
        memory = lua_newuserdatauv(L, size + size / 2, 0);
        lua_setiuservalue(L, lua_upvalueindex(1), 1);
    }
    lua_pop(L, 1);
    return memory;
}

static int flush(lua_State *L) {
    renderer_flush(get_renderer(L));
    return 0;
}

// () -> draw calls, calls saved by batching, bytes of texture
static int get_counts(lua_State *L) {
    Renderer *renderer = get_renderer(L);
    lua_pushinteger(L, renderer->draw_calls + (renderer->batch.count > 0));
    lua_pushinteger(L, renderer->batched_calls);
    lua_pushinteger(L, (lua_Integer)renderer->texture_bytes);
    return 3;
}

static int get_driver(lua_State *L) {
    const GLenum names[] = {GL_VERSION, GL_VENDOR, GL_RENDERER};
    for (int i = 0; i < 3; i++) lua_pushstring(L, (const char *)glGetString(names[i]));
    return 3;
}

static int get_limits(lua_State *L) {
    static const Choice limits[] = {{"texturesize", GL_MAX_TEXTURE_SIZE},
                                    {"multicanvas", GL_MAX_DRAW_BUFFERS},
                                    {"canvasmsaa", GL_MAX_SAMPLES},
                                    {"pointsize", GL_POINT_SIZE_RANGE}};
    lua_newtable(L);
    for (size_t i = 0; i < SDL_arraysize(limits); i++) {
        GLint range[2] = {0, 0};
        glGetIntegerv(limits[i].value, range);
        lua_pushinteger(L, SDL_max(range[0], range[1]));
        lua_setfield(L, -2, limits[i].name);
    }
    return 1;
}

const luaL_Reg renderer_functions[] = {
    {"flush", flush}, {"getCounts", get_counts}, {"getDriver", get_driver}, {"getLimits", get_limits}, {0}};
