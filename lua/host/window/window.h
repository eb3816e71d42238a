// The one SDL window and its OpenGL context.
#pragma once

#include <SDL.h>
#include <lua.h>

int luaopen_host_window(lua_State *L);

// NULL until a game opens it.
SDL_Window *host_window(void);

// A view of the arguments `rgba, width, height`, for the caller to free; NULL without memory.
SDL_Surface *host_check_surface(lua_State *L);

void host_close_context(void);

// Ends all use of SDL.
void host_close_video(void);
