#include "host/window/window.h"

#include "host/platform/platform.h"

#include <lauxlib.h>
#include <stdbool.h>

static SDL_Window *window;
static SDL_GLContext context;

SDL_Window *host_window(void) {
    return window;
}

void host_close_context(void) {
    if (context) SDL_GL_DeleteContext(context);
    context = NULL;
}

void host_close_video(void) {
    // Offscreen there is nothing to give back, and unloading Mesa there leaves leaks for a checker to report.
    if (window && SDL_strcmp(SDL_GetCurrentVideoDriver(), "offscreen") == 0) return;
    SDL_Quit();
    window = NULL;
}

static int check_int(lua_State *L, int index) {
    return (int)luaL_checkinteger(L, index);
}

static int push_pair(lua_State *L, int first, int second) {
    lua_pushinteger(L, first);
    lua_pushinteger(L, second);
    return 2;
}

static int push_outcome(lua_State *L, bool succeeded) {
    lua_pushboolean(L, succeeded);
    lua_pushstring(L, succeeded ? NULL : SDL_GetError());
    return 2;
}

// start(highdpi) -> the video driver's name, or nil and why not
static int start(lua_State *L) {
    // Otherwise Windows stretches a picture of one pixel to the unit.
    if (lua_toboolean(L, 1)) SDL_SetHint("SDL_WINDOWS_DPI_SCALING", "1");
    bool started = SDL_WasInit(SDL_INIT_VIDEO) || SDL_InitSubSystem(SDL_INIT_VIDEO) == 0;
    lua_pushstring(L, started ? SDL_GetCurrentVideoDriver() : NULL);
    lua_pushstring(L, SDL_GetError());
    return 2;
}

// open(width, height, highdpi) -> ok, why not. A new window is hidden until `show`.
static int open_window(lua_State *L) {
    Uint32 flags =
        SDL_WINDOW_OPENGL | SDL_WINDOW_HIDDEN | (lua_toboolean(L, 3) ? SDL_WINDOW_ALLOW_HIGHDPI : 0);
    if (!window)
        window = SDL_CreateWindow("", SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED, check_int(L, 1),
                                  check_int(L, 2), flags);
    if (window && !context) context = platform_create_context(window);
    return push_outcome(L, context != NULL);
}

// setFrame(resizable, borderless, minWidth, minHeight)
static int set_frame(lua_State *L) {
    SDL_SetWindowResizable(window, (SDL_bool)lua_toboolean(L, 1));
    SDL_SetWindowBordered(window, (SDL_bool)!lua_toboolean(L, 2));
    SDL_SetWindowMinimumSize(window, check_int(L, 3), check_int(L, 4));
    return 0;
}

static int set_size(lua_State *L) {
    SDL_SetWindowSize(window, check_int(L, 1), check_int(L, 2));
    return 0;
}

// getSize() -> width, height, pixelWidth, pixelHeight
static int get_size(lua_State *L) {
    int width = 0;
    int height = 0;
    SDL_GetWindowSize(window, &width, &height);
    push_pair(L, width, height);
    SDL_GL_GetDrawableSize(window, &width, &height);
    return 2 + push_pair(L, width, height);
}

static int set_position(lua_State *L) {
    SDL_SetWindowPosition(window, check_int(L, 1), check_int(L, 2));
    return 0;
}

// getPosition() -> x, y, display
static int get_position(lua_State *L) {
    int x = 0;
    int y = 0;
    SDL_GetWindowPosition(window, &x, &y);
    push_pair(L, x, y);
    lua_pushinteger(L, SDL_max(SDL_GetWindowDisplayIndex(window), 0) + 1);
    return 3;
}

static int set_fullscreen(lua_State *L) {
    static const char *const names[] = {"off", "desktop", "exclusive", NULL};
    static const Uint32 flags[] = {0, SDL_WINDOW_FULLSCREEN_DESKTOP, SDL_WINDOW_FULLSCREEN};
    return push_outcome(L, SDL_SetWindowFullscreen(window, flags[luaL_checkoption(L, 1, NULL, names)]) == 0);
}

static int set_title(lua_State *L) {
    SDL_SetWindowTitle(window, luaL_checkstring(L, 1));
    return 0;
}

SDL_Surface *host_check_surface(lua_State *L) {
    size_t size = 0;
    const char *pixels = luaL_checklstring(L, 1, &size);
    int width = check_int(L, 2);
    int height = check_int(L, 3);
    if (width < 1 || height < 1 || size != (size_t)width * (size_t)height * 4)
        luaL_error(L, "The ImageData must have the format rgba8");
    return SDL_CreateRGBSurfaceWithFormatFrom((void *)pixels, width, height, 32, width * 4,
                                              SDL_PIXELFORMAT_RGBA32);
}

// setIcon(rgba, width, height)
static int set_icon(lua_State *L) {
    SDL_Surface *icon = host_check_surface(L);
    if (icon) SDL_SetWindowIcon(window, icon);
    SDL_FreeSurface(icon);
    return push_outcome(L, icon != NULL);
}

static int set_vsync(lua_State *L) {
    int interval = check_int(L, 1);
    // Not every driver has adaptive sync, which is -1.
    if (SDL_GL_SetSwapInterval(interval) != 0 && interval < 0) SDL_GL_SetSwapInterval(1);
    return 0;
}

static int request_attention(lua_State *L) {
    SDL_FlashWindow(window, lua_toboolean(L, 1) ? SDL_FLASH_UNTIL_FOCUSED : SDL_FLASH_BRIEFLY);
    return 0;
}

static int change(lua_State *L) {
    static const char *const names[] = {"show", "hide", "minimize", "maximize", "restore", NULL};
    void (*const actions[])(SDL_Window *) = {SDL_ShowWindow, SDL_HideWindow, SDL_MinimizeWindow,
                                             SDL_MaximizeWindow, SDL_RestoreWindow};
    actions[luaL_checkoption(L, 1, NULL, names)](window);
    return 0;
}

static int is(lua_State *L) {
    static const char *const names[] = {"minimized", "maximized", NULL};
    static const Uint32 flags[] = {SDL_WINDOW_MINIMIZED, SDL_WINDOW_MAXIMIZED};
    lua_pushboolean(L, window && (SDL_GetWindowFlags(window) & flags[luaL_checkoption(L, 1, NULL, names)]));
    return 1;
}

static int set_display_sleep_enabled(lua_State *L) {
    lua_toboolean(L, 1) ? SDL_EnableScreenSaver() : SDL_DisableScreenSaver();
    return 0;
}

static int is_display_sleep_enabled(lua_State *L) {
    lua_pushboolean(L, (int)SDL_IsScreenSaverEnabled());
    return 1;
}

static void set_integer(lua_State *L, const char *name, int value) {
    lua_pushinteger(L, value);
    lua_setfield(L, -2, name);
}

static void push_mode(lua_State *L, const SDL_DisplayMode *mode) {
    lua_newtable(L);
    set_integer(L, "width", mode->w);
    set_integer(L, "height", mode->h);
}

// getDisplays() -> a list of { name, x, y, width, height, refreshRate, modes }
static int get_displays(lua_State *L) {
    lua_newtable(L);
    for (int display = 0; display < SDL_GetNumVideoDisplays(); display++) {
        SDL_DisplayMode mode = {0};
        SDL_Rect bounds = {0};
        SDL_GetDesktopDisplayMode(display, &mode);
        SDL_GetDisplayBounds(display, &bounds);
        push_mode(L, &mode);
        set_integer(L, "x", bounds.x);
        set_integer(L, "y", bounds.y);
        set_integer(L, "refreshRate", mode.refresh_rate);
        lua_pushstring(L, SDL_GetDisplayName(display));
        lua_setfield(L, -2, "name");
        lua_newtable(L);
        for (int i = 0; SDL_GetDisplayMode(display, i, &mode) == 0; i++) {
            push_mode(L, &mode);
            lua_rawseti(L, -2, i + 1);
        }
        lua_setfield(L, -2, "modes");
        lua_rawseti(L, -2, display + 1);
    }
    return 1;
}

// showMessageBox(title, message, kind, enterButton, escapeButton, label...) -> the button pressed, or 0
static int show_message_box(lua_State *L) {
    static const char *const kinds[] = {"info", "warning", "error", NULL};
    static const Uint32 flags[] = {SDL_MESSAGEBOX_INFORMATION, SDL_MESSAGEBOX_WARNING, SDL_MESSAGEBOX_ERROR};
    enum { FIRST_LABEL = 6, MAX_BUTTONS = 8 };
    SDL_MessageBoxButtonData buttons[MAX_BUTTONS];
    int count = lua_gettop(L) - FIRST_LABEL + 1;
    if (count > MAX_BUTTONS) return luaL_error(L, "A message box has at most %d buttons", MAX_BUTTONS);
    for (int i = 0; i < count; i++) {
        Uint32 keys = (check_int(L, 4) == i + 1 ? SDL_MESSAGEBOX_BUTTON_RETURNKEY_DEFAULT : 0) |
                      (check_int(L, 5) == i + 1 ? SDL_MESSAGEBOX_BUTTON_ESCAPEKEY_DEFAULT : 0);
        buttons[i] = (SDL_MessageBoxButtonData){keys, i + 1, luaL_checkstring(L, FIRST_LABEL + i)};
    }
    SDL_MessageBoxData box = {.flags = flags[luaL_checkoption(L, 3, NULL, kinds)],
                              .window = window,
                              .title = luaL_checkstring(L, 1),
                              .message = luaL_checkstring(L, 2),
                              .numbuttons = count,
                              .buttons = buttons};
    int pressed = 0;
    lua_pushinteger(L, SDL_ShowMessageBox(&box, &pressed) == 0 ? SDL_max(pressed, 0) : 0);
    return 1;
}

int luaopen_host_window(lua_State *L) {
    static const luaL_Reg functions[] = {
        {"start", start},
        {"open", open_window},
        {"setFrame", set_frame},
        {"setSize", set_size},
        {"getSize", get_size},
        {"setPosition", set_position},
        {"getPosition", get_position},
        {"setFullscreen", set_fullscreen},
        {"setTitle", set_title},
        {"setIcon", set_icon},
        {"setVSync", set_vsync},
        {"requestAttention", request_attention},
        {"change", change},
        {"is", is},
        {"setDisplaySleepEnabled", set_display_sleep_enabled},
        {"isDisplaySleepEnabled", is_display_sleep_enabled},
        {"getDisplays", get_displays},
        {"showMessageBox", show_message_box},
        {NULL, NULL},
    };
    luaL_newlib(L, functions);
    return 1;
}
