// What each platform gives the rest of the host, beside `main`. A build takes these folders:
//
//   Linux and macOS  desktop, unix
//   Windows          desktop, cross, windows
//   the browser      cross, web
#pragma once

#include "host/audio/decoder.h"

#include <SDL.h>

// Makes an OpenGL context current, and loads its functions. NULL if there is none that will do.
SDL_GLContext platform_create_context(SDL_Window *window);

// In the order in which to try them. The last is NULL.
extern const Codec *const platform_codecs[];

typedef struct {
    uint64_t written; // in the finest units that the file system keeps
    uint64_t size;
    uint64_t identity; // differs if another file has taken the name
    double age;        // seconds since it was written
} FileStamp;

bool platform_stamp_file(const char *path, FileStamp *stamp);

// Gives a file new contents in one step, so that no reader sees half of them. It keeps its permissions, and a
// link to it stays a link.
bool platform_replace_file(const char *path, const char *bytes, size_t size);

// From the game's thread: sets what platform_interrupt_game calls, or NULL for nothing. The handler may do
// only what a signal handler may.
void platform_set_interrupt_handler(void (*handler)(int));

// From any thread.
void platform_interrupt_game(void);
