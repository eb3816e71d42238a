#include "host/input/pointer.h"

#include "host/class.h"
#include "host/window/window.h"

#include <lauxlib.h>

#define CURSOR "host.Cursor"

static int get_position(lua_State *L) {
    int x = 0;
    int y = 0;
    SDL_GetMouseState(&x, &y);
    lua_pushinteger(L, x);
    lua_pushinteger(L, y);
    return 2;
}

static int set_position(lua_State *L) {
    SDL_WarpMouseInWindow(host_window(), (int)luaL_checkinteger(L, 1), (int)luaL_checkinteger(L, 2));
    return 0;
}

// setMouseMode(visible, grabbed, relative)
static int set_mode(lua_State *L) {
    SDL_ShowCursor(lua_toboolean(L, 1));
    SDL_SetWindowGrab(host_window(), (SDL_bool)lua_toboolean(L, 2));
    SDL_SetRelativeMouseMode((SDL_bool)lua_toboolean(L, 3));
    return 0;
}

// It holds NULL where there are no cursors, as offscreen.
static SDL_Cursor **push_cursor(lua_State *L) {
    SDL_Cursor **cursor = (SDL_Cursor **)lua_newuserdatauv(L, sizeof(SDL_Cursor *), 0);
    *cursor = NULL;
    luaL_setmetatable(L, CURSOR);
    return cursor;
}

// newCursor(rgba, width, height, hotX, hotY)
static int new_cursor(lua_State *L) {
    SDL_Cursor **cursor = push_cursor(L);
    SDL_Surface *image = host_check_surface(L);
    if (image) *cursor = SDL_CreateColorCursor(image, (int)lua_tointeger(L, 4), (int)lua_tointeger(L, 5));
    SDL_FreeSurface(image);
    return 1;
}

static int new_system_cursor(lua_State *L) {
    SDL_SystemCursor kind = (SDL_SystemCursor)luaL_checkinteger(L, 1);
    SDL_Cursor **cursor = push_cursor(L);
    *cursor = SDL_CreateSystemCursor(kind);
    return 1;
}

static int set_cursor(lua_State *L) {
    SDL_Cursor **cursor = (SDL_Cursor **)luaL_testudata(L, 1, CURSOR);
    SDL_SetCursor(cursor ? *cursor : SDL_GetDefaultCursor());
    return 0;
}

static int free_cursor(lua_State *L) {
    SDL_FreeCursor(*(SDL_Cursor **)luaL_checkudata(L, 1, CURSOR));
    return 0;
}

static int is_cursor_supported(lua_State *L) {
    lua_pushboolean(L, SDL_GetDefaultCursor() != NULL);
    return 1;
}

void host_add_pointer_functions(lua_State *L) {
    static const luaL_Reg functions[] = {
        {"getMousePosition", get_position},
        {"setMousePosition", set_position},
        {"setMouseMode", set_mode},
        {"newCursor", new_cursor},
        {"newSystemCursor", new_system_cursor},
        {"setCursor", set_cursor},
        {"isCursorSupported", is_cursor_supported},
        {NULL, NULL},
    };
    host_define_class(L, CURSOR, (const luaL_Reg[]){{"__gc", free_cursor}, {NULL, NULL}});
    luaL_setfuncs(L, functions, 0);
}
