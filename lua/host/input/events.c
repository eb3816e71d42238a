#include "host/input/events.h"

#include <SDL.h>
#include <lauxlib.h>

// Pushes a value for each letter of `types` (string, integer, number, boolean) after the event's name.
static int push_event(lua_State *L, const char *name, const char *types, ...) {
    va_list values;
    va_start(values, types);
    lua_pushstring(L, name);
    for (const char *type = types; *type; type++) {
        if (*type == 's') lua_pushstring(L, va_arg(values, const char *));
        if (*type == 'i') lua_pushinteger(L, va_arg(values, int));
        if (*type == 'n') lua_pushnumber(L, va_arg(values, double));
        if (*type == 'b') lua_pushboolean(L, va_arg(values, int));
    }
    va_end(values);
    return 1 + (int)SDL_strlen(types);
}

static int push_window_event(lua_State *L, const SDL_WindowEvent *event) {
    switch (event->event) {
    case SDL_WINDOWEVENT_FOCUS_GAINED:
    case SDL_WINDOWEVENT_FOCUS_LOST:
        return push_event(L, "focus", "b", event->event == SDL_WINDOWEVENT_FOCUS_GAINED);
    case SDL_WINDOWEVENT_ENTER:
    case SDL_WINDOWEVENT_LEAVE:
        return push_event(L, "mousefocus", "b", event->event == SDL_WINDOWEVENT_ENTER);
    case SDL_WINDOWEVENT_MINIMIZED:
    case SDL_WINDOWEVENT_RESTORED:
        return push_event(L, "visible", "b", event->event == SDL_WINDOWEVENT_RESTORED);
    case SDL_WINDOWEVENT_SIZE_CHANGED:
        return push_event(L, "resize", "ii", event->data1, event->data2);
    default:
        return 0;
    }
}

static int push_any_event(lua_State *L, const SDL_Event *event) {
    const SDL_Keysym *key = &event->key.keysym;
    switch (event->type) {
    case SDL_QUIT:
        return push_event(L, "quit", "");
    case SDL_WINDOWEVENT:
        return push_window_event(L, &event->window);
    case SDL_KEYDOWN:
        return push_event(L, "keypressed", "ssb", SDL_GetKeyName(key->sym),
                          SDL_GetScancodeName(key->scancode), event->key.repeat);
    default:
        return 0;
    }
}

// poll() -> the next event's name and arguments, or nothing
static int poll_event(lua_State *L) {
    SDL_Event event;
    int count = 0;
    while (count == 0 && SDL_PollEvent(&event)) count = push_any_event(L, &event);
    return count;
}

int luaopen_host_events(lua_State *L) {
    static const luaL_Reg functions[] = {{"poll", poll_event}, {NULL, NULL}};
    luaL_newlib(L, functions);
    return 1;
}
