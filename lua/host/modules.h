// The host's modules, as `require` finds them: lua/host/a/b.lua is "host.a.b", and a folder's C half is
// "host.a.native".
#pragma once

#include "binding/embedded.h"

#include <stdbool.h>

// lua/host/ and lua/definitions/.
extern const EmbeddedFile lariat_host_files[];

void host_offer_modules(lua_State *L);

// Call after lua_close. The window outlives a restart, so that it keeps its place and the keyboard.
void host_close_modules(bool is_exiting);
