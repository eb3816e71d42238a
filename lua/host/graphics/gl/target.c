// Where drawing goes. The screen is a texture like any canvas, and reaches the window only in `present`.
#include "host/graphics/gl/texture.h"

#include <SDL.h>

enum { MAX_COLOR_TARGETS = 8 };

static void attach(GLenum framebuffer, GLenum point, const Texture *texture, int level) {
    if (texture->renderbuffer)
        glFramebufferRenderbuffer(framebuffer, point, GL_RENDERBUFFER, texture->renderbuffer);
    else
        glFramebufferTexture2D(framebuffer, point, GL_TEXTURE_2D, texture->id, level);
}

// (color textures, depth and stencil texture or nil, level, width, height, is screen) -> whether GL accepts
// them
static int set_target(lua_State *L) {
    Renderer *renderer = get_renderer(L);
    Target *target = &renderer->target;
    luaL_checktype(L, 1, LUA_TTABLE);
    const Texture *textures[MAX_COLOR_TARGETS + 1] = {0};
    int colors = (int)SDL_min(lua_rawlen(L, 1), MAX_COLOR_TARGETS);
    for (int i = 0; i < colors; i++) {
        lua_rawgeti(L, 1, i + 1);
        textures[i] = check_texture(L, -1);
        lua_pop(L, 1);
    }
    if (colors == 0 || !lua_isnil(L, 2)) textures[colors] = check_texture(L, 2);
    int level = opt_level(L, 3, textures[0]);
    Target next = {target->framebuffer,
                   check_float(L, 4),
                   check_float(L, 5),
                   size_at_level(textures[0]->width, level),
                   size_at_level(textures[0]->height, level),
                   lua_toboolean(L, 6)};
    renderer_flush(renderer);
    *target = next;

    glBindFramebuffer(GL_FRAMEBUFFER, target->framebuffer);
    GLenum points[MAX_COLOR_TARGETS];
    for (int i = 0; i < MAX_COLOR_TARGETS; i++) {
        points[i] = GL_COLOR_ATTACHMENT0 + i;
        attach(GL_FRAMEBUFFER, points[i], i < colors ? textures[i] : &(Texture){0}, level);
    }
    attach(GL_FRAMEBUFFER, GL_DEPTH_STENCIL_ATTACHMENT, &(Texture){0}, 0);
    if (textures[colors]) attach(GL_FRAMEBUFFER, textures[colors]->format->attachment, textures[colors], 0);
    glDrawBuffers(colors, points);
    glReadBuffer(colors > 0 ? GL_COLOR_ATTACHMENT0 : GL_NONE);
    glViewport(0, 0, target->pixel_width, target->pixel_height);
    lua_pushboolean(L, glCheckFramebufferStatus(GL_FRAMEBUFFER) == GL_FRAMEBUFFER_COMPLETE);
    return 1;
}

// (which of the target's color textures, from 0; r, g, b, a)
static int clear_color(lua_State *L) {
    float rgba[4];
    for (int i = 0; i < 4; i++) rgba[i] = check_float(L, i + 2);
    renderer_flush(get_renderer(L));
    glClearBufferfv(GL_COLOR, check_int(L, 1), rgba);
    return 0;
}

// (stencil value or false, depth or false)
static int clear_depth_stencil(lua_State *L) {
    GLbitfield buffers = 0;
    if (lua_toboolean(L, 1)) {
        glClearStencil(check_int(L, 1));
        buffers |= GL_STENCIL_BUFFER_BIT;
    }
    if (lua_toboolean(L, 2)) {
        glClearDepth(luaL_checknumber(L, 2));
        buffers |= GL_DEPTH_BUFFER_BIT;
    }
    renderer_flush(get_renderer(L));
    GLboolean writes_depth = GL_FALSE;
    glGetBooleanv(GL_DEPTH_WRITEMASK, &writes_depth);
    glDepthMask(GL_TRUE);
    glClear(buffers);
    glDepthMask(writes_depth);
    return 0;
}

// Copies a colour texture to the bound draw framebuffer, whatever the scissor.
static void blit(Renderer *renderer, const Texture *source) {
    GLboolean has_scissor = glIsEnabled(GL_SCISSOR_TEST);
    glDisable(GL_SCISSOR_TEST);
    glBindFramebuffer(GL_READ_FRAMEBUFFER, renderer->copy_framebuffers[0]);
    attach(GL_READ_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, source, 0);
    glBlitFramebuffer(0, 0, source->width, source->height, 0, 0, source->width, source->height,
                      GL_COLOR_BUFFER_BIT, GL_NEAREST);
    attach(GL_READ_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, &(Texture){0}, 0);
    if (has_scissor) glEnable(GL_SCISSOR_TEST);
}

// (texture): averages its samples, if it has several, so that it can be read.
static int resolve(lua_State *L) {
    Renderer *renderer = get_renderer(L);
    const Texture *texture = check_texture(L, 1);
    renderer_flush(renderer);
    if (!texture->id || !texture->renderbuffer) return 0;
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, renderer->copy_framebuffers[1]);
    attach(GL_DRAW_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, &(Texture){.id = texture->id}, 0);
    blit(renderer, texture);
    attach(GL_DRAW_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, &(Texture){0}, 0);
    glBindFramebuffer(GL_FRAMEBUFFER, renderer->target.framebuffer);
    return 0;
}

// (resolved screen texture, is headless)
static int present(lua_State *L) {
    Renderer *renderer = get_renderer(L);
    const Texture *screen = check_texture(L, 1);
    SDL_Window *window = SDL_GL_GetCurrentWindow();
    renderer->draw_calls = renderer->batched_calls = 0;
    if (!window) return 0;
    if (lua_toboolean(L, 2)) { // the copy would cost a software renderer more than most frames do
        glFinish();
        return 0;
    }
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, 0);
    blit(renderer, &(Texture){.id = screen->id, .width = screen->width, .height = screen->height});
    SDL_GL_SwapWindow(window);
    glBindFramebuffer(GL_FRAMEBUFFER, renderer->target.framebuffer);
    return 0;
}

const luaL_Reg target_functions[] = {
    {"setTarget", set_target}, {"clearColor", clear_color}, {"clearDepthStencil", clear_depth_stencil},
    {"resolve", resolve},      {"present", present},        {0}};
