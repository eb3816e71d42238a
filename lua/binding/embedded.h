// Files that lua/embed.lua compiled in.
#pragma once

#include <stddef.h>

// A list of these ends with a null path.
typedef struct {
    const char *path; // from the project's root, such as "lua/lariat/draw.lua"
    const char *text; // ends with a zero byte that `size` does not count
    size_t size;
} EmbeddedFile;

// lua/lariat/ and shaders/.
extern const EmbeddedFile lariat_module_files[];
