// The program. All of its policy is in boot.lua; this runs that in a fresh Lua state for each start.
#include "host/modules.h"

#include <SDL.h>
#include <lauxlib.h>
#include <lualib.h>

typedef struct {
    int argc;
    char **argv;
    char *handover; // what the last start left for the next, if it asked for one
    int status;
} Launch;

// host.boot takes the command line and the handover. It returns an exit status, or the next handover.
static int boot(lua_State *L) {
    Launch *launch = lua_touserdata(L, 1);
    char *handover = launch->handover;
    launch->handover = NULL;
    lua_pushstring(L, handover);
    SDL_free(handover);

    luaL_openlibs(L);
    host_offer_modules(L);
    lua_getglobal(L, "require");
    lua_pushliteral(L, "host.boot");
    lua_call(L, 1, 1);
    lua_newtable(L);
    for (int i = 0; i < launch->argc; i++) {
        lua_pushstring(L, launch->argv[i]);
        lua_rawseti(L, -2, i);
    }
    lua_pushvalue(L, 2);
    lua_call(L, 2, 1);

    if (lua_type(L, -1) == LUA_TSTRING) launch->handover = SDL_strdup(lua_tostring(L, -1));
    launch->status = (int)lua_tointeger(L, -1);
    return 0;
}

int main(int argc, char **argv) {
    Launch launch = {.argc = argc, .argv = argv};
    do {
        lua_State *L = luaL_newstate();
        if (!L) return 1;
        lua_pushcfunction(L, boot);
        lua_pushlightuserdata(L, &launch);
        if (lua_pcall(L, 1, 0, 0) != LUA_OK) {
            fprintf(stderr, "lariat: %s\n", lua_tostring(L, -1));
            launch.status = 1;
        }
        lua_close(L);
        host_close_modules(!launch.handover);
    } while (launch.handover);
    return launch.status;
}
