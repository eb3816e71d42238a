#include "host/platform/desktop/zip.h"

#include <lauxlib.h>
#include <limits.h>
#include <minizip/zip.h>
#include <stdbool.h>

// Every entry has the same date, so that a game gives the same bytes each time.
static bool add_entry(zipFile archive, const char *name, const char *bytes, size_t size) {
    enum { MEMORY_LEVEL = 8, NAMES_ARE_UTF8 = 1 << 11 };
    const zip_fileinfo info = {.tmz_date = {.tm_mday = 1, .tm_year = 2000}};
    return name && bytes && size <= INT_MAX &&
           zipOpenNewFileInZip4(archive, name, &info, NULL, 0, NULL, 0, NULL, Z_DEFLATED, Z_BEST_COMPRESSION,
                                false, -MAX_WBITS, MEMORY_LEVEL, Z_DEFAULT_STRATEGY, NULL, 0, 0,
                                NAMES_ARE_UTF8) == ZIP_OK &&
           zipWriteInFileInZip(archive, bytes, (unsigned)size) == ZIP_OK &&
           zipCloseFileInZip(archive) == ZIP_OK;
}

// appendZip(path, {name, bytes, name, bytes...}) -> ok. The archive goes after what the file already holds.
static int append(lua_State *L) {
    const char *path = luaL_checkstring(L, 1);
    luaL_checktype(L, 2, LUA_TTABLE);
    lua_settop(L, 2);
    zipFile archive = zipOpen(path, APPEND_STATUS_CREATEAFTER);
    bool is_good = archive != NULL;
    for (int i = 1; is_good && lua_rawgeti(L, 2, i) == LUA_TSTRING; i += 2) {
        size_t size = 0;
        lua_rawgeti(L, 2, i + 1);
        const char *bytes = lua_tolstring(L, 4, &size);
        is_good = add_entry(archive, lua_tostring(L, 3), bytes, size);
        lua_settop(L, 2);
    }
    lua_pushboolean(L, archive && zipClose(archive, NULL) == ZIP_OK && is_good);
    return 1;
}

int luaopen_host_zip(lua_State *L) {
    static const luaL_Reg functions[] = {{"appendZip", append}, {NULL, NULL}};
    luaL_newlib(L, functions);
    return 1;
}
