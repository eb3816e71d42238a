// The browser. A page must return between frames, so the game's Lua state yields, and each animation frame
// resumes it. There are no threads.
#include "host/launch.h"
#include "host/platform/platform.h"
#include "host/reload/native.h"

#include <emscripten.h>
#include <lauxlib.h>
#include <sys/stat.h>
#include <time.h>

bool platform_stamp_file(const char *path, FileStamp *stamp) {
    struct stat info;
    if (stat(path, &info) != 0) return false;
    // Files are in memory, and their times are whole seconds. The page replaces one to change it.
    *stamp = (FileStamp){(uint64_t)info.st_mtime, (uint64_t)info.st_size, info.st_ino,
                         difftime(time(NULL), info.st_mtime)};
    return true;
}

// The game's files belong to the page.
bool platform_replace_file(const char *path, const char *bytes, size_t size) {
    (void)path, (void)bytes, (void)size;
    return false;
}

static void (*interrupt_handler)(int);

void platform_set_interrupt_handler(void (*handler)(int)) {
    interrupt_handler = handler;
}

void platform_interrupt_game(void) {
    if (interrupt_handler) interrupt_handler(0);
}

// In place of the watchdog's thread, Lua's interpreter counts this down at each jump and call (see
// fetch-sources). A hook would do the same at half the speed.
enum { STEPS_BETWEEN_POLLS = 50000 };
int lariat_steps_to_poll = STEPS_BETWEEN_POLLS;

void lariat_poll(void) {
    static double last_tick;
    lariat_steps_to_poll = STEPS_BETWEEN_POLLS;
    double milliseconds = emscripten_get_now();
    if (milliseconds - last_tick < 1000.0 / WATCHDOG_TICKS_PER_SECOND) return;
    last_tick = milliseconds;
    reload_tick_watchdog();
}

// Calls between Lua and the `page` of player.js go through one list of values.
// clang-format off
EM_JS(void, page_begin, (void), { Module.values = []; })
EM_JS(void, page_add_number, (double number), { Module.values.push(number); })
EM_JS(void, page_add_text, (const char *text), { Module.values.push(UTF8ToString(text)); })
EM_JS(int, page_call, (const char *name), {
    Module.values = [].concat(Module.page[UTF8ToString(name)](...Module.values) || []);
    return Module.values.length;
})
EM_JS(double, page_get_result, (int index), { return Number(Module.values[index]); })
// clang-format on

// callPage(name, strings, numbers or booleans...) -> the integers that it returns
static int call_page(lua_State *L) {
    page_begin();
    for (int i = 2; i <= lua_gettop(L); i++) {
        if (lua_type(L, i) == LUA_TSTRING)
            page_add_text(lua_tostring(L, i));
        else
            page_add_number(lua_isnumber(L, i) ? lua_tonumber(L, i) : lua_toboolean(L, i));
    }
    int count = page_call(luaL_checkstring(L, 1));
    for (int i = 0; i < count; i++) lua_pushinteger(L, (lua_Integer)page_get_result(i));
    return count;
}

static int open_platform(lua_State *L) {
    static const luaL_Reg functions[] = {{"callPage", call_page}, {NULL, NULL}};
    luaL_newlib(L, functions);
    return 1;
}

static void run_frame(void *launch) {
    if (launch_advance(launch)) return;
    emscripten_cancel_main_loop();
    page_begin();
    page_add_number(((Launch *)launch)->status);
    page_call("end");
}

int main(int argc, char **argv) {
    static Launch launch;
    launch = (Launch){.argc = argc, .argv = argv, .may_yield = true, .open_platform = open_platform};
    emscripten_set_main_loop_arg(run_frame, &launch, 0, false);
    return 0;
}
