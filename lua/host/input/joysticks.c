#include "host/input/joysticks.h"

#include <SDL.h>
#include <lauxlib.h>

// startJoysticks() -> how many there are
static int start(lua_State *L) {
    SDL_SetHint(SDL_HINT_JOYSTICK_ALLOW_BACKGROUND_EVENTS, "1"); // an offscreen window never has the focus
    if (!SDL_WasInit(SDL_INIT_GAMECONTROLLER)) SDL_InitSubSystem(SDL_INIT_GAMECONTROLLER);
    lua_pushinteger(L, SDL_max(SDL_NumJoysticks(), 0));
    return 1;
}

void host_close_joysticks(void) {
    if (SDL_WasInit(SDL_INIT_GAMECONTROLLER)) SDL_QuitSubSystem(SDL_INIT_GAMECONTROLLER);
}

// openJoystick(deviceIndex) -> instance, name, guid, isGamepad, axes, buttons, hats. Opening it again changes
// nothing, unless it has gained a mapping.
static int open_joystick(lua_State *L) {
    int device = (int)luaL_checkinteger(L, 1);
    SDL_JoystickID instance = SDL_JoystickGetDeviceInstanceID(device);
    if (instance < 0) return 0;
    if (!SDL_GameControllerFromInstanceID(instance) && SDL_IsGameController(device))
        SDL_GameControllerOpen(device);
    SDL_Joystick *joystick = SDL_JoystickFromInstanceID(instance);
    if (!joystick) joystick = SDL_JoystickOpen(device);
    if (!joystick) return 0;

    char guid[33];
    SDL_JoystickGetGUIDString(SDL_JoystickGetGUID(joystick), guid, sizeof guid);
    lua_pushinteger(L, instance);
    lua_pushstring(L, SDL_JoystickName(joystick) ? SDL_JoystickName(joystick) : "");
    lua_pushstring(L, guid);
    lua_pushboolean(L, SDL_GameControllerFromInstanceID(instance) != NULL);
    lua_pushinteger(L, SDL_JoystickNumAxes(joystick));
    lua_pushinteger(L, SDL_JoystickNumButtons(joystick));
    lua_pushinteger(L, SDL_JoystickNumHats(joystick));
    return 7;
}

static int close_joystick(lua_State *L) {
    SDL_JoystickID instance = (SDL_JoystickID)luaL_checkinteger(L, 1);
    if (SDL_GameControllerFromInstanceID(instance))
        SDL_GameControllerClose(SDL_GameControllerFromInstanceID(instance));
    if (SDL_JoystickFromInstanceID(instance)) SDL_JoystickClose(SDL_JoystickFromInstanceID(instance));
    return 0;
}

// rumble(instance, left, right, milliseconds) -> whether it can. The strengths are from 0 to 65535.
static int rumble(lua_State *L) {
    SDL_Joystick *joystick = SDL_JoystickFromInstanceID((SDL_JoystickID)luaL_checkinteger(L, 1));
    lua_pushboolean(L, joystick && SDL_JoystickRumble(joystick, (Uint16)luaL_checkinteger(L, 2),
                                                      (Uint16)luaL_checkinteger(L, 3),
                                                      (Uint32)luaL_checkinteger(L, 4)) == 0);
    return 1;
}

static int has_rumble(lua_State *L) {
    SDL_Joystick *joystick = SDL_JoystickFromInstanceID((SDL_JoystickID)luaL_checkinteger(L, 1));
    lua_pushboolean(L, joystick && SDL_JoystickHasRumble(joystick));
    return 1;
}

// getDeviceInfo(guid) -> vendor, product, version
static int get_device_info(lua_State *L) {
    // An SDL GUID is eight little-endian words, of which these are the third, fifth and seventh.
    SDL_JoystickGUID guid = SDL_JoystickGetGUIDFromString(luaL_checkstring(L, 1));
    for (int at = 4; at <= 12; at += 4) lua_pushinteger(L, guid.data[at] | guid.data[at + 1] << 8);
    return 3;
}

static int add_mapping(lua_State *L) {
    lua_pushboolean(L, SDL_GameControllerAddMapping(luaL_checkstring(L, 1)) >= 0);
    return 1;
}

static int get_mapping(lua_State *L) {
    char *mapping = SDL_GameControllerMappingForGUID(SDL_JoystickGetGUIDFromString(luaL_checkstring(L, 1)));
    lua_pushstring(L, mapping);
    SDL_free(mapping);
    return 1;
}

void host_add_joystick_functions(lua_State *L) {
    static const luaL_Reg functions[] = {
        {"startJoysticks", start},
        {"openJoystick", open_joystick},
        {"closeJoystick", close_joystick},
        {"rumble", rumble},
        {"hasRumble", has_rumble},
        {"getDeviceInfo", get_device_info},
        {"addGamepadMapping", add_mapping},
        {"getGamepadMapping", get_mapping},
        {NULL, NULL},
    };
    luaL_setfuncs(L, functions, 0);
}
