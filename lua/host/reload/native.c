#include "host/reload/native.h"

#include "host/platform/platform.h"

#include <lauxlib.h>
#include <string.h>

static bool starts_with(const char *text, const char *prefix) {
    return strncmp(text, prefix, strlen(prefix)) == 0;
}

bool reload_is_host_code(const lua_Debug *function) {
    return starts_with(function->source, "@lua/host/");
}

// stamp(path) -> a number that changes when the file does, and the seconds since it was written; or nothing
static int stamp(lua_State *L) {
    FileStamp file;
    if (!platform_stamp_file(luaL_checkstring(L, 1), &file)) return 0;
    uint64_t mixed = file.written * 0x9E3779B97F4A7C15U + (file.size << 32 ^ file.identity);
    lua_pushinteger(L, (lua_Integer)mixed);
    lua_pushnumber(L, file.age);
    return 2;
}

// replaceFile(path, bytes) -> whether it did
static int replace_file(lua_State *L) {
    size_t size = 0;
    const char *bytes = luaL_checklstring(L, 2, &size);
    lua_pushboolean(L, platform_replace_file(luaL_checkstring(L, 1), bytes, size));
    return 1;
}

// callLine() -> the line that the innermost loading file, or else love.load, has reached; or nothing if it is
// the host that called the caller. One that ended in a tail call, or is outside this coroutine, is at line 0.
static int call_line(lua_State *L) {
    lua_Debug frame;
    int line = 0, line_of_callee = 0;
    for (int level = 2; lua_getstack(L, level, &frame) && lua_getinfo(L, "Slt", &frame); level++) {
        bool is_loader = starts_with(frame.source, "@lua/host/reload/loading/recording");
        bool is_engine = reload_is_host_code(&frame) || starts_with(frame.source, "@lua/lariat/link/");
        if (level == 2 && is_engine && !is_loader) return 0;
        bool is_file = frame.source[0] == '@' && strcmp(frame.what, "main") == 0;
        if (is_file || is_loader) {
            line = is_file ? frame.currentline : line_of_callee;
            break;
        }
        line_of_callee = frame.istailcall || frame.currentline < 0 ? 0 : frame.currentline;
    }
    lua_pushinteger(L, line);
    return 1;
}

static const char called_key = 0;

static void note_call(lua_State *L, lua_Debug *call) {
    // A coroutine made during a load inherits the hook, and sheds it here.
    if (lua_rawgetp(L, LUA_REGISTRYINDEX, &called_key) != LUA_TTABLE) {
        lua_sethook(L, NULL, 0, 0);
        return;
    }
    lua_getinfo(L, "f", call);
    if (lua_iscfunction(L, -1)) return;
    lua_pushboolean(L, true);
    lua_rawset(L, -3);
}

// collectCalls(set) puts each Lua function that is called from now on in the set; collectCalls(nil) stops.
// Returns whether no call is or was missed, as they are under a debugger's hook.
static int collect_calls(lua_State *L) {
    lua_settop(L, 1);
    bool is_starting = lua_istable(L, 1);
    lua_rawsetp(L, LUA_REGISTRYINDEX, &called_key);
    bool has_hook = lua_gethook(L) == (is_starting ? NULL : note_call);
    if (has_hook) lua_sethook(L, is_starting ? note_call : NULL, is_starting ? LUA_MASKCALL : 0, 0);
    lua_pushboolean(L, has_hook);
    return 1;
}

// flatSignature(...) -> bytes that are equal for equal values; nothing if one is a table
static int flat_signature(lua_State *L) {
    int count = lua_gettop(L);
    luaL_Buffer bytes;
    luaL_buffinit(L, &bytes);
    for (int i = 1; i <= count; i++) {
        int type = lua_type(L, i);
        if (type == LUA_TTABLE) return 0;
        size_t length = 0;
        const char *text = type == LUA_TSTRING ? lua_tolstring(L, i, &length) : "";
        lua_Number number =
            type == LUA_TNUMBER ? lua_tonumber(L, i) : (lua_Number)length + lua_toboolean(L, i);
        const void *object = type == LUA_TUSERDATA ? lua_topointer(L, i) : NULL;
        luaL_addchar(&bytes, (char)type);
        luaL_addlstring(&bytes, (const char *)&number, sizeof number);
        luaL_addlstring(&bytes, (const char *)&object, sizeof object);
        luaL_addlstring(&bytes, text, length);
    }
    luaL_pushresult(&bytes);
    return 1;
}

// differences(a, b) -> the keys at which two tables are not raw equal, if there are any
static int differences(lua_State *L) {
    enum { KEYS = 3 };
    luaL_checktype(L, 1, LUA_TTABLE);
    luaL_checktype(L, 2, LUA_TTABLE);
    lua_settop(L, KEYS);
    lua_Integer count = 0;
    for (int side = 1; side <= 2; side++) {
        for (lua_pushnil(L); lua_next(L, side); lua_settop(L, KEYS + 1)) {
            lua_pushvalue(L, -2);
            bool is_absent = lua_rawget(L, 3 - side) == LUA_TNIL;
            if (!is_absent && (side == 2 || lua_rawequal(L, -1, -2))) continue;
            if (count == 0) {
                lua_newtable(L);
                lua_replace(L, KEYS);
            }
            lua_pushvalue(L, KEYS + 1);
            lua_rawseti(L, KEYS, ++count);
        }
    }
    return 1;
}

int luaopen_host_reload(lua_State *L) {
    static const luaL_Reg functions[] = {{"callLine", call_line},
                                         {"collectCalls", collect_calls},
                                         {"differences", differences},
                                         {"flatSignature", flat_signature},
                                         {"replaceEverywhere", reload_replace_everywhere},
                                         {"replaceFile", replace_file},
                                         {"stamp", stamp},
                                         {NULL, NULL}};
    luaL_newlib(L, functions);
    reload_open_watchdog(L);
    return 1;
}
