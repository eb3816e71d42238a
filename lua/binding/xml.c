#include "binding/xml.h"

#include <expat.h>
#include <limits.h>

// The element that is open is on top of the stack.
static void open_element(void *L, const char *tag, const char **attributes) {
    lua_newtable(L);
    lua_pushstring(L, tag);
    lua_setfield(L, -2, "tag");
    lua_newtable(L);
    for (; *attributes; attributes += 2) {
        lua_pushstring(L, attributes[1]);
        lua_setfield(L, -2, attributes[0]);
    }
    lua_setfield(L, -2, "attributes");
    lua_pushvalue(L, -1);
    lua_rawseti(L, -3, (int)lua_rawlen(L, -3) + 1);
    lua_insert(L, -2);
    lua_setfield(L, -2, "parent");
}

static void close_element(void *L, const char *tag) {
    (void)tag;
    lua_getfield(L, -1, "parent");
    lua_replace(L, -2);
}

static int free_parser(lua_State *L) {
    XML_ParserFree(*(XML_Parser *)lua_touserdata(L, 1));
    return 0;
}

// The collector owns it, since Lua may run out of memory in a handler.
static XML_Parser push_parser(lua_State *L) {
    XML_Parser *parser = lua_newuserdata(L, sizeof(XML_Parser));
    *parser = NULL;
    lua_newtable(L);
    lua_pushcfunction(L, free_parser);
    lua_setfield(L, -2, "__gc");
    lua_setmetatable(L, -2);
    return *parser = XML_ParserCreate(NULL);
}

int bind_parse_xml(lua_State *L) {
    size_t length;
    const char *text = luaL_checklstring(L, 1, &length);
    XML_Parser parser = push_parser(L);
    if (!parser || length > INT_MAX) return luaL_error(L, "not enough memory");
    XML_SetUserData(parser, L);
    XML_SetElementHandler(parser, open_element, close_element);
    lua_newtable(L);
    if (XML_Parse(parser, text, (int)length, XML_TRUE) == XML_STATUS_OK) {
        lua_rawgeti(L, -1, 1);
        return 1;
    }
    lua_pushnil(L);
    lua_pushfstring(L, "%s at line %d", XML_ErrorString(XML_GetErrorCode(parser)),
                    (int)XML_GetCurrentLineNumber(parser));
    return 2;
}
