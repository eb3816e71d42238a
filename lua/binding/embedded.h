// Files that lua/embed.lua compiled in.
#pragma once

#include "binding/lua_api.h"

#include <stddef.h>

// A list of these ends with a null path.
typedef struct {
    const char *path; // from the project's root, such as "lua/lariat/draw.lua"
    const char *text; // ends with a zero byte that `size` does not count
    size_t size;
} EmbeddedFile;

// lua/lariat/ and shaders/.
extern const EmbeddedFile lariat_module_files[];

// Pushes a Lua file, compiled.
void bind_load_file(lua_State *L, const EmbeddedFile *file);

// Lets `require "a.b"` find lua/a/b.lua or lua/a/b/init.lua, for each Lua file but the one at `except`, if
// any. Their _ENV is the table at the stack index `environment`, or the globals if that is 0.
void bind_preload_files(lua_State *L, const EmbeddedFile *files, const char *except, int environment);
