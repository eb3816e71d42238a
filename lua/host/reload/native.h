// What hot reload cannot do in Lua: precise file times, a look at calls as they happen, and the watchdog.
#pragma once

#include <lua.h>
#include <stdbool.h>

int luaopen_host_reload(lua_State *L);

// Adds the watchdog's functions to the table on top of the stack.
void reload_open_watchdog(lua_State *L);

enum { WATCHDOG_TICKS_PER_SECOND = 10 };

// The watchdog's thread calls this. A platform without threads must, while the game runs.
void reload_tick_watchdog(void);

// replaceEverywhere(skipped, replacements, sources, renew). `skipped` is a set of objects not to enter. Each
// closure whose chunk name is in `sources`, and that has no replacement yet, gets what renew(closure)
// returns. A replacement of false keeps the closure. Returns a table whose keys are the replaced closures
// that coroutines are still running.
int reload_replace_everywhere(lua_State *L);

// For a function that lua_getinfo has described with "S".
bool reload_is_host_code(const lua_Debug *function);
