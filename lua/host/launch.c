// All of the program's policy is in boot.lua; this runs that in a fresh Lua state for each start.
#include "host/launch.h"

#include "host/modules.h"

#include <SDL.h>
#include <lauxlib.h>
#include <lualib.h>

static int finish_boot(lua_State *L, int status, lua_KContext unused) {
    (void)status;
    (void)unused;
    Launch *launch = lua_touserdata(L, 1);
    if (lua_type(L, -1) == LUA_TSTRING) launch->handover = SDL_strdup(lua_tostring(L, -1));
    launch->status = (int)lua_tointeger(L, -1);
    return 0;
}

// host.boot takes the command line and the handover. It returns an exit status, or the next handover.
static int boot(lua_State *L) {
    Launch *launch = lua_touserdata(L, 1);
    char *handover = launch->handover;
    launch->handover = NULL;
    lua_pushstring(L, handover);
    SDL_free(handover);

    luaL_openlibs(L);
    host_offer_modules(L);
    luaL_requiref(L, "host.platform.native", launch->open_platform, false);
    lua_getglobal(L, "require");
    lua_pushliteral(L, "host.boot");
    lua_call(L, 1, 1);
    lua_newtable(L);
    for (int i = 0; i < launch->argc; i++) {
        lua_pushstring(L, launch->argv[i]);
        lua_rawseti(L, -2, i);
    }
    lua_pushvalue(L, 2);
    lua_callk(L, 2, 1, 0, finish_boot);
    return finish_boot(L, LUA_OK, 0);
}

bool launch_advance(Launch *launch) {
    bool is_starting = !launch->L;
    if (is_starting) {
        launch->status = 1;
        launch->L = luaL_newstate();
        if (!launch->L) return false;
        lua_pushcfunction(launch->L, boot);
        lua_pushlightuserdata(launch->L, launch);
    }
    lua_State *L = launch->L;
    int yielded = 0;
    int outcome = launch->may_yield ? lua_resume(L, NULL, is_starting, &yielded) : lua_pcall(L, 1, 0, 0);
    if (outcome == LUA_YIELD) {
        lua_pop(L, yielded);
        return true;
    }
    if (outcome != LUA_OK) fprintf(stderr, "lariat: %s\n", lua_tostring(L, -1));
    lua_close(L);
    launch->L = NULL;
    host_close_modules(!launch->handover);
    return launch->handover != NULL;
}
