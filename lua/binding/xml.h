// Parses the tilesets of a Tiled map, with Expat.
#pragma once

#include "binding/lua_api.h"

// parseXml(text) returns the root element, or nil and what is wrong. An element is a list of its children,
// with a `tag`, a table of `attributes` and its `parent`. Text between the tags is left out.
int bind_parse_xml(lua_State *L);
