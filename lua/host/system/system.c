#include "host/system/system.h"

#include "host/modules.h"
#include "lariat.h"

#include <SDL.h>
#include <lauxlib.h>

static int get_time(lua_State *L) {
    lua_pushnumber(L, (double)SDL_GetPerformanceCounter() / (double)SDL_GetPerformanceFrequency());
    return 1;
}

static int sleep_seconds(lua_State *L) {
    double milliseconds = luaL_checknumber(L, 1) * 1000;
    if (milliseconds >= 0) SDL_Delay((Uint32)SDL_min(milliseconds, SDL_MAX_SINT32));
    return 0;
}

// Without a display or a sound card. It must come before any other use of SDL. Where SDL has no offscreen
// driver, as on Windows, the window stays hidden instead. Before 2.0.22, SDL reads only the environment.
static int go_headless(lua_State *L) {
    (void)L;
    for (int i = 0; i < SDL_GetNumVideoDrivers(); i++)
        if (SDL_strcmp(SDL_GetVideoDriver(i), "offscreen") == 0)
            SDL_setenv("SDL_VIDEODRIVER", "offscreen", true);
    SDL_setenv("SDL_AUDIODRIVER", "dummy", false); // SDL_AUDIODRIVER=disk can still capture the sound
    return 0;
}

// In LÖVE's words.
static int get_os(lua_State *L) {
    const char *name = SDL_GetPlatform();
    if (SDL_strcmp(name, "Mac OS X") == 0) name = "OS X";
    if (SDL_strcmp(name, "Emscripten") == 0) name = "Web";
    lua_pushstring(L, name);
    return 1;
}

static int get_processor_count(lua_State *L) {
    lua_pushinteger(L, SDL_GetCPUCount());
    return 1;
}

static int get_clipboard_text(lua_State *L) {
    char *text = SDL_GetClipboardText();
    lua_pushstring(L, text ? text : "");
    SDL_free(text);
    return 1;
}

static int set_clipboard_text(lua_State *L) {
    if (SDL_SetClipboardText(luaL_checkstring(L, 1)) != 0)
        return luaL_error(L, "Could not set the clipboard: %s", SDL_GetError());
    return 0;
}

static int get_power_info(lua_State *L) {
    static const char *const states[] = {"unknown", "battery", "nobattery", "charging", "charged"};
    int seconds = -1;
    int percent = -1;
    lua_pushstring(L, states[SDL_GetPowerInfo(&seconds, &percent)]);
    percent < 0 ? lua_pushnil(L) : lua_pushinteger(L, percent);
    seconds < 0 ? lua_pushnil(L) : lua_pushinteger(L, seconds);
    return 3;
}

static int open_url(lua_State *L) {
    lua_pushboolean(L, SDL_OpenURL(luaL_checkstring(L, 1)) == 0);
    return 1;
}

// getEmbeddedFiles(folder) -> the bytes of each built-in file whose path starts so, by the rest of its path
static int get_embedded_files(lua_State *L) {
    size_t length = 0;
    const char *folder = luaL_checklstring(L, 1, &length);
    lua_newtable(L);
    for (const EmbeddedFile *file = lariat_host_files; file->path; file++) {
        if (SDL_strncmp(file->path, folder, length) != 0) continue;
        lua_pushlstring(L, file->text, file->size);
        lua_setfield(L, -2, file->path + length);
    }
    return 1;
}

// fromUtf16(bytes that start with a byte order mark) -> UTF-8
static int from_utf16(lua_State *L) {
    size_t size = 0;
    lua_pushlstring(L, "\0\0\0", 3); // SDL ends the result only if it meets a whole zero character
    lua_concat(L, 2);
    const char *bytes = luaL_checklstring(L, 1, &size);
    // The order is named because SDL's own converter, which Windows has, misreads the mark.
    char *text = SDL_iconv_string("UTF-8", bytes[0] == '\xFF' ? "UTF-16LE" : "UTF-16BE", bytes + 2, size - 2);
    lua_pushstring(L, text ? text : "");
    SDL_free(text);
    return 1;
}

int luaopen_host_system(lua_State *L) {
    static const luaL_Reg functions[] = {
        {"getTime", get_time},
        {"sleep", sleep_seconds},
        {"goHeadless", go_headless},
        {"getEmbeddedFiles", get_embedded_files},
        {"fromUtf16", from_utf16},
        {"getOS", get_os},
        {"getProcessorCount", get_processor_count},
        {"getClipboardText", get_clipboard_text},
        {"setClipboardText", set_clipboard_text},
        {"getPowerInfo", get_power_info},
        {"openURL", open_url},
        {NULL, NULL},
    };
    luaL_newlib(L, functions);
    lua_pushliteral(L, LARIAT_VERSION);
    lua_setfield(L, -2, "VERSION");
    return 1;
}
