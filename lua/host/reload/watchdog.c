// Stops game code that is stuck. A frame only stores a number; a thread counts it down, and sets a hook on
// the running Lua thread if it runs out. So Lua runs at full speed, with no hook, until then.
#include "host/reload/native.h"

#include "host/platform/platform.h"

#include <SDL.h>
#include <lauxlib.h>

// Ticks are counted, not timed, so that a suspended process does not count as stuck.
enum { DISARMED = -1 };

// A process has one, because a signal handler takes no argument.
static struct {
    SDL_Thread *thread;
    SDL_sem *stop;
    SDL_atomic_t ticks_left;
    void *running; // the lua_State that is executing
    int seconds;
} watchdog;

// Raises at each instruction of the game's, so that a pcall in the loop cannot swallow it. The host's own
// code is left to finish, so that it is never half way through a change.
static void interrupt(lua_State *L, lua_Debug *at) {
    if (SDL_AtomicGet(&watchdog.ticks_left) != 0) {
        lua_sethook(L, NULL, 0, 0);
    } else if (lua_getinfo(L, "Sl", at) && !reload_is_host_code(at)) {
        lua_pushfstring(L, "%s:%d: stuck here for %d seconds. Look for a loop that never ends", at->short_src,
                        at->currentline, watchdog.seconds);
        lua_error(L);
    }
}

// lua_sethook is the one function that Lua lets a signal handler call.
static void set_hook(int signal_number) {
    (void)signal_number;
    lua_sethook(SDL_AtomicGetPtr(&watchdog.running), interrupt, LUA_MASKCOUNT, 1);
}

void reload_tick_watchdog(void) {
    int left = SDL_AtomicGet(&watchdog.ticks_left);
    if (left > 0) SDL_AtomicCAS(&watchdog.ticks_left, left, left - 1);
    if (left == 0) platform_interrupt_game();
}

static int count_down(void *unused) {
    (void)unused;
    while (SDL_SemWaitTimeout(watchdog.stop, 1000 / WATCHDOG_TICKS_PER_SECOND) == SDL_MUTEX_TIMEDOUT)
        reload_tick_watchdog();
    return 0;
}

// Starts the allowance again.
static int renew(lua_State *L) {
    (void)L;
    SDL_AtomicSet(&watchdog.ticks_left,
                  watchdog.seconds ? watchdog.seconds * WATCHDOG_TICKS_PER_SECOND : DISARMED);
    return 0;
}

// allow(seconds) gives the game that long from now; allow(nil) gives it for ever.
static int allow(lua_State *L) {
    watchdog.seconds = (int)luaL_optinteger(L, 1, 0);
    return renew(L);
}

static int has_run_out(lua_State *L) {
    lua_pushboolean(L, SDL_AtomicGet(&watchdog.ticks_left) == 0);
    return 1;
}

// coroutine.resume, which also tells the watchdog what is running. The original raises only for a wrong
// argument, before it resumes anything.
static int resume(lua_State *L) {
    luaL_checktype(L, 1, LUA_TTHREAD);
    SDL_AtomicSetPtr(&watchdog.running, lua_tothread(L, 1));
    int count = lua_tocfunction(L, lua_upvalueindex(1))(L);
    SDL_AtomicSetPtr(&watchdog.running, L);
    return count;
}

static int call_wrapped(lua_State *L) {
    lua_State *thread = lua_tothread(L, lua_upvalueindex(2));
    lua_pushvalue(L, lua_upvalueindex(2));
    lua_insert(L, 1);
    int count = resume(L);
    if (lua_toboolean(L, -count)) return count - 1;
    if (lua_status(thread) != LUA_OK && lua_status(thread) != LUA_YIELD) lua_resetthread(thread);
    if (lua_type(L, -1) != LUA_TSTRING) return lua_error(L);
    return luaL_error(L, "%s", lua_tostring(L, -1));
}

static int wrap(lua_State *L) {
    luaL_checktype(L, 1, LUA_TFUNCTION);
    lua_pushvalue(L, lua_upvalueindex(1));
    lua_State *thread = lua_newthread(L);
    lua_pushvalue(L, 1);
    lua_xmove(L, thread, 1);
    lua_pushcclosure(L, call_wrapped, 2);
    return 1;
}

static void follow_coroutines(lua_State *L) {
    static const luaL_Reg functions[] = {{"resume", resume}, {"wrap", wrap}, {NULL, NULL}};
    lua_getglobal(L, "coroutine");
    lua_getfield(L, -1, "resume");
    luaL_setfuncs(L, functions, 1);
    lua_pop(L, 1);
}

static int stop_thread(lua_State *L) {
    (void)L;
    SDL_SemPost(watchdog.stop);
    SDL_WaitThread(watchdog.thread, NULL);
    SDL_DestroySemaphore(watchdog.stop);
    platform_set_interrupt_handler(NULL);
    return 0;
}

void reload_open_watchdog(lua_State *L) {
    SDL_AtomicSet(&watchdog.ticks_left, DISARMED);
    SDL_AtomicSetPtr(&watchdog.running, L);
    follow_coroutines(L);
    luaL_setfuncs(
        L, (luaL_Reg[]){{"allow", allow}, {"hasRunOut", has_run_out}, {"renew", renew}, {NULL, NULL}}, 0);

    // The thread ends with the Lua state.
    lua_newuserdatauv(L, 0, 0);
    lua_newtable(L);
    lua_pushcfunction(L, stop_thread);
    lua_setfield(L, -2, "__gc");
    lua_setmetatable(L, -2);
    lua_rawsetp(L, LUA_REGISTRYINDEX, &watchdog);

    platform_set_interrupt_handler(set_hook);
    watchdog.stop = SDL_CreateSemaphore(0);
    watchdog.thread = SDL_CreateThread(count_down, "watchdog", NULL);
}
