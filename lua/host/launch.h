// One run of the program. Each platform's `main` fills in the first fields, and advances it until it is over.
#pragma once

#include <lua.h>
#include <stdbool.h>

typedef struct {
    int argc;
    char **argv;
    bool may_yield;              // for a browser, where a program must return between frames
    lua_CFunction open_platform; // "host.platform.native"

    lua_State *L;   // of the start that is under way
    char *handover; // what the last start left for the next, if it asked for one
    int status;
} Launch;

// Runs until the game yields, restarts or ends. Returns whether there is more to do.
bool launch_advance(Launch *launch);
