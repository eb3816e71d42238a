// libFuzzer target for the replay reader. The reader is Lua, so a line hook reports its coverage.
// Run it from the project's root; the invariants are in replay_fuzz.lua.
#include <lauxlib.h>
#include <lualib.h>
#include <stdint.h>
#include <stdlib.h>

enum { COUNTER_COUNT = 1 << 14 };

__attribute__((section("__libfuzzer_extra_counters"))) static uint8_t counters[COUNTER_COUNT];

static void count_step(lua_State *L, lua_Debug *event) {
    static unsigned previous;
    (void)L;
    counters[(previous * 251 + (unsigned)event->currentline) % COUNTER_COUNT]++;
    previous = (unsigned)event->currentline;
}

static void expect_ok(lua_State *L, int status) {
    if (status == LUA_OK) return;
    fprintf(stderr, "%s\n", lua_tostring(L, -1));
    abort();
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    static lua_State *L;
    if (!L) {
        L = luaL_newstate();
        luaL_openlibs(L);
        expect_ok(L, luaL_dofile(L, "tests/fuzz/replay_fuzz.lua"));
        lua_settop(L, 1);
        lua_sethook(L, count_step, LUA_MASKLINE, 0);
    }
    lua_pushvalue(L, 1);
    lua_pushlstring(L, (const char *)data, size);
    expect_ok(L, lua_pcall(L, 1, 0, 0));
    return 0;
}
