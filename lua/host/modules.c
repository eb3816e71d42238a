#include "host/modules.h"

#include "binding/embedded.h"
#include "host/audio/mixer.h"
#include "host/audio/voices.h"
#include "host/filesystem/files.h"
#include "host/input/events.h"
#include "host/input/joysticks.h"
#include "host/luajit/habits.h"
#include "host/math/noise.h"
#include "host/system/system.h"
#include "host/window/window.h"

#include <SDL.h>
#include <lauxlib.h>
#include <string.h>

extern const EmbeddedFile lariat_host_files[];

static const luaL_Reg native_modules[] = {
    {"host.audio.native", luaopen_host_voices},  {"host.filesystem.native", luaopen_host_files},
    {"host.input.native", luaopen_host_events},  {"host.luajit.native", luaopen_host_habits},
    {"host.math.native", luaopen_host_noise},    {"host.system.native", luaopen_host_system},
    {"host.window.native", luaopen_host_window}, {NULL, NULL},
};

static int run_embedded(lua_State *L) {
    const EmbeddedFile *file = lua_touserdata(L, lua_upvalueindex(1));
    const char *chunk_name = lua_pushfstring(L, "@%s", file->path);
    if (luaL_loadbuffer(L, file->text, file->size, chunk_name) != LUA_OK) return lua_error(L);
    lua_pushvalue(L, 1);
    lua_call(L, 1, 1);
    return 1;
}

// Pushes "host.a" for lua/host/a.lua or lua/host/a/init.lua.
static void push_module_name(lua_State *L, const char *path) {
    const char *name = luaL_gsub(L, path + strlen("lua/"), "/init.lua", "");
    luaL_gsub(L, luaL_gsub(L, name, ".lua", ""), "/", ".");
    lua_replace(L, -3);
    lua_pop(L, 1);
}

void host_offer_modules(lua_State *L) {
    luaL_getsubtable(L, LUA_REGISTRYINDEX, LUA_PRELOAD_TABLE);
    luaL_setfuncs(L, native_modules, 0);
    for (const EmbeddedFile *file = lariat_host_files; file->path; file++) {
        if (!strstr(file->path, ".lua")) continue;
        push_module_name(L, file->path);
        lua_pushlightuserdata(L, (void *)file);
        lua_pushcclosure(L, run_embedded, 1);
        lua_rawset(L, -3);
    }
    lua_pop(L, 1);
}

void host_close_modules(bool is_exiting) {
    host_close_files();
    host_close_joysticks();
    host_close_context();
    if (!is_exiting) return;
    mixer_close();
    host_close_window();
    SDL_Quit();
}
