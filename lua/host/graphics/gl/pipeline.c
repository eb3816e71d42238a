// GL's fixed stages: blending, masks and tests. Each setter checks its arguments before it changes anything.
#include "host/graphics/gl/renderer.h"

#include <SDL.h>

static const Choice compare_modes[] = {
    {"less", GL_LESS},     {"lequal", GL_LEQUAL},   {"equal", GL_EQUAL},
    {"gequal", GL_GEQUAL}, {"greater", GL_GREATER}, {"notequal", GL_NOTEQUAL},
    {"always", GL_ALWAYS}, {"never", GL_NEVER},     {0}};

// Flushes, because every setter comes through here before its first change.
static void enable_if(lua_State *L, GLenum capability, bool is_on) {
    renderer_flush(get_renderer(L));
    if (is_on)
        glEnable(capability);
    else
        glDisable(capability);
}

// (mode, alpha mode)
static int set_blend_mode(lua_State *L) {
    static const Choice alpha_modes[] = {{"alphamultiply", true}, {"premultiplied", false}, {0}};
    static const Choice modes[] = {
        {"alpha", 0},  {"add", 1},    {"subtract", 2}, {"multiply", 3}, {"lighten", 4},
        {"darken", 5}, {"screen", 6}, {"replace", 7},  {"none", 8},     {0}};
    static const struct {
        GLenum equation, source, source_alpha, destination;
        bool needs_premultiplied;
    } blends[] = {{GL_FUNC_ADD, GL_ONE, GL_ONE, GL_ONE_MINUS_SRC_ALPHA, false},
                  {GL_FUNC_ADD, GL_ONE, GL_ZERO, GL_ONE, false},
                  {GL_FUNC_REVERSE_SUBTRACT, GL_ONE, GL_ZERO, GL_ONE, false},
                  {GL_FUNC_ADD, GL_DST_COLOR, GL_DST_COLOR, GL_ZERO, true},
                  {GL_MAX, GL_ONE, GL_ONE, GL_ZERO, true},
                  {GL_MIN, GL_ONE, GL_ONE, GL_ZERO, true},
                  {GL_FUNC_ADD, GL_ONE, GL_ONE, GL_ONE_MINUS_SRC_COLOR, false},
                  {GL_FUNC_ADD, GL_ONE, GL_ONE, GL_ZERO, false}};
    unsigned mode = check_choice(L, 1, modes, "blend mode");
    bool multiplies = check_choice(L, 2, alpha_modes, "blend alpha mode");
    bool is_on = mode < SDL_arraysize(blends);
    if (is_on && multiplies && blends[mode].needs_premultiplied)
        return raise_error(L, "The '%s' blend mode must be used with premultiplied alpha.", modes[mode].name);
    enable_if(L, GL_BLEND, is_on);
    if (!is_on) return 0;
    glBlendEquation(blends[mode].equation);
    glBlendFuncSeparate(multiplies ? GL_SRC_ALPHA : blends[mode].source, blends[mode].destination,
                        blends[mode].source_alpha, blends[mode].destination);
    return 0;
}

// (x, y, width, height) in the current target's units, or nothing for no scissor
static int set_scissor(lua_State *L) {
    bool is_on = !lua_isnoneornil(L, 1);
    const Target *target = &get_renderer(L)->target;
    double density = (double)target->pixel_height / target->height;
    int box[4] = {0};
    for (int i = 0; is_on && i < 4; i++) box[i] = (int)SDL_clamp(check_int(L, i + 1) * density, -1e8, 1e8);
    enable_if(L, GL_SCISSOR_TEST, is_on);
    glScissor(box[0], target->is_screen ? target->pixel_height - box[1] - box[3] : box[1], box[2], box[3]);
    return 0;
}

// (compare mode, value, action)
static int set_stencil(lua_State *L) {
    static const Choice actions[] = {{"replace", GL_REPLACE},
                                     {"increment", GL_INCR},
                                     {"decrement", GL_DECR},
                                     {"incrementwrap", GL_INCR_WRAP},
                                     {"decrementwrap", GL_DECR_WRAP},
                                     {"invert", GL_INVERT},
                                     {0}};
    GLenum compare = check_choice(L, 1, compare_modes, "compare mode");
    int value = check_int(L, 2);
    GLenum action = lua_isnoneornil(L, 3) ? GL_KEEP : check_choice(L, 3, actions, "stencil draw action");
    enable_if(L, GL_STENCIL_TEST, compare != GL_ALWAYS || action != GL_KEEP);
    // LÖVE compares the stored value with the given one, and GL the other way round.
    const GLenum opposites[4] = {GL_LESS, GL_LEQUAL, GL_GEQUAL, GL_GREATER};
    GLenum reversed = compare;
    for (int i = 0; i < 4; i++)
        if (compare == opposites[i]) reversed = opposites[3 - i];
    glStencilFunc(reversed, value, 0xFF);
    glStencilOp(GL_KEEP, GL_KEEP, action);
    return 0;
}

// (compare mode, writes)
static int set_depth_mode(lua_State *L) {
    GLenum compare = check_choice(L, 1, compare_modes, "compare mode");
    enable_if(L, GL_DEPTH_TEST, compare != GL_ALWAYS || lua_toboolean(L, 2));
    glDepthFunc(compare);
    glDepthMask(lua_toboolean(L, 2));
    return 0;
}

// (r, g, b, a)
static int set_color_mask(lua_State *L) {
    renderer_flush(get_renderer(L));
    glColorMask(lua_toboolean(L, 1), lua_toboolean(L, 2), lua_toboolean(L, 3), lua_toboolean(L, 4));
    return 0;
}

// (is on)
static int set_wireframe(lua_State *L) {
    renderer_flush(get_renderer(L));
    glPolygonMode(GL_FRONT_AND_BACK, lua_toboolean(L, 1) ? GL_LINE : GL_FILL);
    return 0;
}

// (cull mode, winding), for the current target
static int set_culling(lua_State *L) {
    static const Choice faces[] = {{"none", GL_NONE}, {"back", GL_BACK}, {"front", GL_FRONT}, {0}};
    static const Choice windings[] = {{"cw", true}, {"ccw", false}, {0}};
    GLenum face = check_choice(L, 1, faces, "cull mode");
    bool is_clockwise = check_choice(L, 2, windings, "vertex winding");
    Renderer *renderer = get_renderer(L);
    renderer_flush(renderer);
    renderer->culls_meshes = face != GL_NONE;
    if (face != GL_NONE) glCullFace(face);
    glFrontFace(is_clockwise == renderer->target.is_screen ? GL_CW : GL_CCW);
    return 0;
}

const luaL_Reg pipeline_functions[] = {{"setBlendMode", set_blend_mode}, {"setScissor", set_scissor},
                                       {"setStencil", set_stencil},      {"setDepthMode", set_depth_mode},
                                       {"setColorMask", set_color_mask}, {"setWireframe", set_wireframe},
                                       {"setCulling", set_culling},      {0}};
