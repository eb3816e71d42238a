// The core's field behind a ChainField, which a host may give a device to run on.
#pragma once

#include "binding/lua_api.h"
#include "lariat.h"

// Raises unless the value at index 1 is a living ChainField.
LariatChainField *bind_chain_field(lua_State *L);

// Private: they join the helpers that lua/lariat/init.lua is handed.
extern const luaL_Reg bind_chain_field_functions[];
