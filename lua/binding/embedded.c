// Offers embedded Lua files to `require`.
#include "binding/embedded.h"

#include <string.h>

void bind_load_file(lua_State *L, const EmbeddedFile *file) {
    const char *chunk_name = lua_pushfstring(L, "@%s", file->path);
    if (luaL_loadbuffer(L, file->text, file->size, chunk_name) != LUA_OK) lua_error(L);
    lua_replace(L, -2);
}

static int run_file(lua_State *L) {
    lua_settop(L, 1);
    bind_load_file(L, lua_touserdata(L, lua_upvalueindex(1)));
    if (lua_istable(L, lua_upvalueindex(2))) {
        lua_pushvalue(L, lua_upvalueindex(2));
        lua_setupvalue(L, -2, 1);
    }
    lua_insert(L, 1);
    lua_call(L, 1, 1);
    return 1;
}

static void push_module_name(lua_State *L, const char *path) {
    const char *name = luaL_gsub(L, path + strlen("lua/"), "/init.lua", "");
    luaL_gsub(L, luaL_gsub(L, name, ".lua", ""), "/", ".");
    lua_replace(L, -3);
    lua_pop(L, 1);
}

void bind_preload_files(lua_State *L, const EmbeddedFile *files, const char *except, int environment) {
    lua_getfield(L, LUA_REGISTRYINDEX, "_PRELOAD");
    if (!lua_istable(L, -1)) luaL_error(L, "Lariat needs Lua's package library; open it first");
    for (const EmbeddedFile *file = files; file->path; file++) {
        if (!strstr(file->path, ".lua") || (except && strcmp(file->path, except) == 0)) continue;
        push_module_name(L, file->path);
        lua_pushlightuserdata(L, (void *)file);
        environment ? lua_pushvalue(L, environment) : lua_pushnil(L);
        lua_pushcclosure(L, run_file, 2);
        lua_rawset(L, -3);
    }
    lua_pop(L, 1);
}
