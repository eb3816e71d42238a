// The store behind a ChainField, which a host may give a device to run on.
#pragma once

#include "binding/lua_api.h"
#include "simulate/field/field.h"

ChainField *bind_chain_field(lua_State *L, int index);

// Private: they join the helpers that lua/lariat/init.lua is handed.
extern const luaL_Reg bind_chain_field_functions[];
