// Suggests the name that a typo was meant to be.
#pragma once

#include "binding/lua_api.h"

enum { MOST_NAMES = 96 };

typedef struct {
    const char *items[MOST_NAMES];
    int count;
} Names;

void bind_add_name(Names *names, const char *name);

// Pushes "did you mean 'x'?", or a list of all the names if none is close.
const char *bind_push_suggestion(lua_State *L, const char *typo, const Names *names);
