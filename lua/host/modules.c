#include "host/modules.h"

#include "binding/module.h"
#include "host/audio/mixer.h"
#include "host/audio/voices.h"
#include "host/data/codecs.h"
#include "host/filesystem/files.h"
#include "host/graphics/graphics.h"
#include "host/input/events.h"
#include "host/input/joysticks.h"
#include "host/luajit/habits.h"
#include "host/math/noise.h"
#include "host/physics/native.h"
#include "host/reload/native.h"
#include "host/replay/portable_math.h"
#include "host/replay/sorted_pairs.h"
#include "host/system/system.h"
#include "host/system/workers.h"
#include "host/window/window.h"

#include <lauxlib.h>

static const luaL_Reg native_modules[] = {
    {"host.audio.native", luaopen_host_voices},       {"host.filesystem.native", luaopen_host_files},
    {"host.graphics.native", luaopen_host_graphics},  {"host.input.native", luaopen_host_events},
    {"host.luajit.native", luaopen_host_habits},      {"host.math.native", luaopen_host_noise},
    {"host.reload.native", luaopen_host_reload},      {"host.system.native", luaopen_host_system},
    {"host.window.native", luaopen_host_window},      {"host.data.native", luaopen_host_codecs},
    {"host.physics.native", luaopen_host_physics},    {"host.replay.math", luaopen_host_portable_math},
    {"host.replay.pairs", luaopen_host_sorted_pairs}, {NULL, NULL},
};

void host_offer_modules(lua_State *L) {
    luaL_getsubtable(L, LUA_REGISTRYINDEX, LUA_PRELOAD_TABLE);
    luaL_setfuncs(L, native_modules, 0);
    lua_pushcfunction(L, luaopen_lariat);
    lua_setfield(L, -2, "lariat");
    lua_pop(L, 1);
    lariat_lua_set_parallel_for(L, host_parallel_for, NULL);

    // The host's own _ENV. It reads the globals until boot.lua fills it with a copy of them.
    lua_newtable(L);
    lua_newtable(L);
    lua_pushglobaltable(L);
    lua_setfield(L, -2, "__index");
    lua_setmetatable(L, -2);
    bind_preload_files(L, lariat_host_files, NULL, lua_gettop(L));
    lua_pop(L, 1);
}

void host_close_modules(bool is_exiting) {
    host_close_files();
    host_close_joysticks();
    host_close_context();
    if (!is_exiting) return;
    host_close_workers();
    mixer_close();
    host_close_video();
}
