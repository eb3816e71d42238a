#include "host/luajit/patterns.h"

#include "host/luajit/numbers.h"

#include <ctype.h>
#include <lauxlib.h>
#include <stdbool.h>

// The stack starts with the arguments of string.find, which does the matching.
enum { TEXT = 1, PATTERN, START, IS_PLAIN, REPLACEMENT };

typedef struct {
    size_t start, end;
    int first_capture, captures; // on the stack. The whole match stands in if the pattern has none
} Match;

// Runs string.find in this very frame, so that an error in the pattern names the game's line.
static bool find_from(lua_State *L, size_t from, Match *match) {
    lua_pushinteger(L, (lua_Integer)from + 1);
    lua_replace(L, START);
    luaL_checkstack(L, LUA_MINSTACK, "too many captures");
    int top = lua_gettop(L);
    int count = lua_tocfunction(L, lua_upvalueindex(1))(L);
    if (count < 2) {
        lua_settop(L, top);
        return false;
    }
    *match = (Match){.start = (size_t)lua_tointeger(L, top + 1) - 1,
                     .end = (size_t)lua_tointeger(L, top + 2),
                     .first_capture = top + 3,
                     .captures = count > 2 ? count - 2 : 1};
    if (count == 2) lua_pushlstring(L, lua_tostring(L, TEXT) + match->start, match->end - match->start);
    return true;
}

static const char *check_text(lua_State *L, int index, size_t *size) {
    host_spell_float(L, index);
    return luaL_checklstring(L, index, size);
}

// The upvalues are string.find, the text, the pattern and the offset to go on from.
static int next_match(lua_State *L) {
    lua_settop(L, 0);
    lua_pushvalue(L, lua_upvalueindex(2));
    lua_pushvalue(L, lua_upvalueindex(3));
    lua_settop(L, IS_PLAIN);
    Match match;
    if (!find_from(L, (size_t)lua_tointeger(L, lua_upvalueindex(4)), &match)) return 0;
    lua_Integer offset = (lua_Integer)match.end + (match.end == match.start);
    lua_pushinteger(L, offset);
    lua_replace(L, lua_upvalueindex(4));
    return match.captures;
}

static int pattern_gmatch(lua_State *L) {
    check_text(L, TEXT, NULL);
    bool has_caret = *check_text(L, PATTERN, NULL) == '^'; // which is no anchor here
    lua_pushvalue(L, lua_upvalueindex(1));
    lua_pushvalue(L, TEXT);
    lua_pushstring(L, has_caret ? "%" : "");
    lua_pushvalue(L, PATTERN);
    lua_concat(L, 2);
    lua_pushinteger(L, 0);
    lua_pushcclosure(L, next_match, 4);
    return 1;
}

// Pushes the replacement string with its captures filled in. LuaJIT takes "%." for ".", where Lua 5.4 raises.
static void push_expansion(lua_State *L, const Match *match) {
    size_t size = 0;
    const char *model = lua_tolstring(L, REPLACEMENT, &size);
    luaL_Buffer result;
    luaL_buffinit(L, &result);
    for (size_t i = 0; i < size; i++) {
        bool is_escaped = model[i] == '%';
        if (is_escaped) i++;
        if (!is_escaped || !isdigit((unsigned char)model[i])) {
            luaL_addchar(&result, model[i]);
        } else if (model[i] == '0') {
            luaL_addlstring(&result, lua_tostring(L, TEXT) + match->start, match->end - match->start);
        } else if (model[i] - '0' <= match->captures) {
            lua_pushvalue(L, match->first_capture + model[i] - '1');
            luaL_addvalue(&result);
        } else {
            luaL_error(L, "invalid capture index %%%c in replacement string", model[i]);
        }
    }
    luaL_pushresult(&result);
}

static void push_replacement(lua_State *L, const Match *match) {
    if (lua_isstring(L, REPLACEMENT)) {
        push_expansion(L, match);
        return;
    }
    if (lua_istable(L, REPLACEMENT)) {
        lua_settop(L, match->first_capture);
        lua_gettable(L, REPLACEMENT);
    } else {
        lua_pushvalue(L, REPLACEMENT);
        lua_insert(L, match->first_capture);
        lua_call(L, match->captures, 1);
    }
    if (!lua_toboolean(L, -1)) {
        lua_pushlstring(L, lua_tostring(L, TEXT) + match->start, match->end - match->start);
    } else if (!lua_isstring(L, -1)) {
        luaL_error(L, "invalid replacement value (a %s)", luaL_typename(L, -1));
    }
    host_spell_float(L, lua_gettop(L));
}

static int pattern_gsub(lua_State *L) {
    size_t size = 0;
    const char *text = check_text(L, TEXT, &size);
    bool is_anchored = *check_text(L, PATTERN, NULL) == '^';
    host_spell_float(L, 3);
    luaL_argexpected(L, lua_isstring(L, 3) || lua_istable(L, 3) || lua_isfunction(L, 3), 3,
                     "string/function/table");
    host_drop_fraction(L, 4);
    lua_Integer limit = luaL_optinteger(L, 4, LUA_MAXINTEGER);
    if (is_anchored && limit > 1) limit = 1;
    lua_settop(L, 3);
    lua_settop(L, IS_PLAIN);
    lua_pushvalue(L, 3);

    // The buffer must have the top of the stack, so each replacement waits here while the captures go.
    const int waiting = REPLACEMENT + 1;
    lua_settop(L, waiting);
    luaL_Buffer result;
    luaL_buffinit(L, &result);
    int top = lua_gettop(L);
    size_t copied = 0;
    lua_Integer count = 0;
    Match match;
    for (size_t from = 0; count < limit && find_from(L, from, &match); count++) {
        push_replacement(L, &match);
        lua_replace(L, waiting);
        lua_settop(L, top);
        luaL_addlstring(&result, text + copied, match.start - copied);
        lua_pushvalue(L, waiting);
        luaL_addvalue(&result);
        copied = match.end;
        from = match.end + (match.end == match.start);
    }
    luaL_addlstring(&result, text + copied, size - copied);
    luaL_pushresult(&result);
    lua_pushinteger(L, count);
    return 2;
}

void host_add_pattern_functions(lua_State *L) {
    static const luaL_Reg functions[] = {{"gmatch", pattern_gmatch}, {"gsub", pattern_gsub}, {NULL, NULL}};
    lua_getglobal(L, "string");
    lua_getfield(L, -1, "find");
    lua_remove(L, -2);
    luaL_setfuncs(L, functions, 1);
}
