#include "host/input/events.h"

#include "host/input/joysticks.h"
#include "host/input/pointer.h"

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
    default:
        return 0;
    }
}

// LÖVE's second button is the right one; SDL's is the middle.
static int push_button_event(lua_State *L, const char *name, const SDL_MouseButtonEvent *event) {
    int button = event->button;
    if (button == SDL_BUTTON_RIGHT || button == SDL_BUTTON_MIDDLE)
        button = SDL_BUTTON_RIGHT + SDL_BUTTON_MIDDLE - button;
    return push_event(L, name, "iiibi", event->x, event->y, button, event->which == SDL_TOUCH_MOUSEID,
                      event->clicks);
}

// SDL gives shares of the window's size. A touch pad's fingers are not on the screen, and do not count.
static int push_finger_event(lua_State *L, const char *name, const SDL_TouchFingerEvent *event) {
    if (SDL_GetTouchDeviceType(event->touchId) != SDL_TOUCH_DEVICE_DIRECT) return 0;
    int id = (int)(event->fingerId & (SDL_MAX_SINT32 / 2)) + 1;
    return push_event(L, name, "innnnn", id, event->x, event->y, event->dx, event->dy, event->pressure);
}

static int push_joystick_event(lua_State *L, const SDL_Event *event) {
    static const char *const hats[16] = {"c", "u",  "r", "ru", "d",  "c", "rd", "c",
                                         "l", "lu", "c", "c",  "ld", "c", "c",  "c"};
    switch (event->type) {
    case SDL_JOYDEVICEADDED:
        return push_event(L, "joystickadded", "i", event->jdevice.which);
    case SDL_JOYDEVICEREMOVED:
        return push_event(L, "joystickremoved", "i", event->jdevice.which);
    case SDL_JOYBUTTONDOWN:
    case SDL_JOYBUTTONUP:
        return push_event(L, event->jbutton.state ? "joystickpressed" : "joystickreleased", "ii",
                          event->jbutton.which, event->jbutton.button + 1);
    case SDL_JOYAXISMOTION:
        return push_event(L, "joystickaxis", "iii", event->jaxis.which, event->jaxis.axis + 1,
                          event->jaxis.value);
    case SDL_JOYHATMOTION:
        return push_event(L, "joystickhat", "iis", event->jhat.which, event->jhat.hat + 1,
                          hats[event->jhat.value & 15]);
    case SDL_CONTROLLERBUTTONDOWN:
    case SDL_CONTROLLERBUTTONUP:
        // LÖVE 11 has no name for paddles and touch pads.
        if (event->cbutton.button > SDL_CONTROLLER_BUTTON_DPAD_RIGHT) return 0;
        return push_event(L, event->cbutton.state ? "gamepadpressed" : "gamepadreleased", "is",
                          event->cbutton.which, SDL_GameControllerGetStringForButton(event->cbutton.button));
    case SDL_CONTROLLERAXISMOTION:
        return push_event(L, "gamepadaxis", "iii", event->caxis.which, event->caxis.axis + 1,
                          event->caxis.value);
    default:
        return 0;
    }
}

static int push_any_event(lua_State *L, const SDL_Event *event) {
    const SDL_Keysym *key = &event->key.keysym;
    const SDL_MouseMotionEvent *motion = &event->motion;
    switch (event->type) {
    case SDL_QUIT:
        return push_event(L, "quit", "");
    case SDL_WINDOWEVENT:
        return push_window_event(L, &event->window);
    case SDL_KEYDOWN:
        return push_event(L, "keypressed", "iib", key->sym, key->scancode, event->key.repeat);
    case SDL_KEYUP:
        return push_event(L, "keyreleased", "ii", key->sym, key->scancode);
    case SDL_TEXTINPUT:
        return push_event(L, "textinput", "s", event->text.text);
    case SDL_TEXTEDITING:
        return push_event(L, "textedited", "sii", event->edit.text, event->edit.start, event->edit.length);
    case SDL_MOUSEMOTION:
        return push_event(L, "mousemoved", "iiiib", motion->x, motion->y, motion->xrel, motion->yrel,
                          motion->which == SDL_TOUCH_MOUSEID);
    case SDL_MOUSEBUTTONDOWN:
        return push_button_event(L, "mousepressed", &event->button);
    case SDL_MOUSEBUTTONUP:
        return push_button_event(L, "mousereleased", &event->button);
    case SDL_MOUSEWHEEL:
        return push_event(L, "wheelmoved", "ii", event->wheel.x, event->wheel.y);
    case SDL_FINGERDOWN:
        return push_finger_event(L, "touchpressed", &event->tfinger);
    case SDL_FINGERMOTION:
        return push_finger_event(L, "touchmoved", &event->tfinger);
    case SDL_FINGERUP:
        return push_finger_event(L, "touchreleased", &event->tfinger);
    default:
        return push_joystick_event(L, event);
    }
}

// poll() -> the next event's name and arguments, or nothing
static int poll_event(lua_State *L) {
    SDL_Event event;
    int count = 0;
    while (count == 0 && SDL_PollEvent(&event)) count = push_any_event(L, &event);
    return count;
}

static SDL_Scancode check_scancode(lua_State *L) {
    lua_Integer scancode = luaL_checkinteger(L, 1);
    luaL_argcheck(L, scancode >= 0 && scancode < SDL_NUM_SCANCODES, 1, "no such scancode");
    return (SDL_Scancode)scancode;
}

static int get_scancode_name(lua_State *L) {
    lua_pushstring(L, SDL_GetScancodeName(check_scancode(L)));
    return 1;
}

static int get_key_from_scancode(lua_State *L) {
    lua_pushinteger(L, SDL_GetKeyFromScancode(check_scancode(L)));
    return 1;
}

// setTextInput(enabled [, x, y, width, height])
static int set_text_input(lua_State *L) {
    if (lua_gettop(L) > 1) {
        SDL_Rect area = {(int)lua_tointeger(L, 2), (int)lua_tointeger(L, 3), (int)lua_tointeger(L, 4),
                         (int)lua_tointeger(L, 5)};
        SDL_SetTextInputRect(&area);
    }
    lua_toboolean(L, 1) ? SDL_StartTextInput() : SDL_StopTextInput();
    return 0;
}

static int has_screen_keyboard(lua_State *L) {
    lua_pushboolean(L, (int)SDL_HasScreenKeyboardSupport());
    return 1;
}

int luaopen_host_events(lua_State *L) {
    static const luaL_Reg functions[] = {
        {"poll", poll_event},
        {"getScancodeName", get_scancode_name},
        {"getKeyFromScancode", get_key_from_scancode},
        {"setTextInput", set_text_input},
        {"hasScreenKeyboard", has_screen_keyboard},
        {NULL, NULL},
    };
    luaL_newlib(L, functions);
    host_add_pointer_functions(L);
    host_add_joystick_functions(L);
    return 1;
}
