// Opens the native module: one Renderer for each Lua state, shared by every function as its upvalue.
#include "host/graphics/graphics.h"

#include "host/graphics/gl/renderer.h"

#include <SDL.h>

extern const luaL_Reg buffer_functions[], codec_functions[], compute_functions[], draw_functions[],
    face_functions[], particle_functions[], pen_functions[], pipeline_functions[], program_functions[],
    renderer_functions[], shape_functions[], target_functions[], texture_functions[], transform_functions[];

static void add_functions(lua_State *L, int renderer, const luaL_Reg *functions) {
    lua_pushvalue(L, renderer);
    luaL_setfuncs(L, functions, 1);
}

int luaopen_host_graphics(lua_State *L) {
    if (!SDL_GL_GetCurrentContext()) return raise_error(L, "love.graphics cannot function without a window");
    renderer_push_new(L);
    int renderer = lua_gettop(L);

    lua_newtable(L);
    const luaL_Reg *internal[] = {buffer_functions,   codec_functions,   compute_functions,
                                  draw_functions,     face_functions,    particle_functions,
                                  pipeline_functions, program_functions, renderer_functions,
                                  target_functions,   texture_functions};
    for (size_t i = 0; i < SDL_arraysize(internal); i++) add_functions(L, renderer, internal[i]);

    // These go into love.graphics as they are: games call them too often to pay for a wrapper.
    lua_newtable(L);
    add_functions(L, renderer, pen_functions);
    add_functions(L, renderer, shape_functions);
    add_functions(L, renderer, transform_functions);
    lua_setfield(L, -2, "api");
    return 1;
}
