// Every function that can fail returns nil and the reason.
#include "host/filesystem/files.h"

#include "host/class.h"

#include <lauxlib.h>
#include <physfs.h>

#ifdef _WIN32
#include <direct.h>
#else
#include <unistd.h>
#endif

#define HANDLE "host.FileHandle"

static int push_failure(lua_State *L) {
    lua_pushnil(L);
    lua_pushstring(L, PHYSFS_getErrorByCode(PHYSFS_getLastErrorCode()));
    return 2;
}

static int push_outcome(lua_State *L, int succeeded) {
    if (!succeeded) return push_failure(L);
    lua_pushboolean(L, 1);
    return 1;
}

static int start(lua_State *L) {
    return push_outcome(L, PHYSFS_init(luaL_checkstring(L, 1)));
}

static int permit_links(lua_State *L) {
    PHYSFS_permitSymbolicLinks(lua_toboolean(L, 1));
    return 0;
}

void host_close_files(void) {
    if (PHYSFS_isInit()) PHYSFS_deinit();
}

// mount(realPath, mountPoint, append)
static int mount(lua_State *L) {
    return push_outcome(L, PHYSFS_mount(luaL_checkstring(L, 1), luaL_checkstring(L, 2), lua_toboolean(L, 3)));
}

static int unmount(lua_State *L) {
    return push_outcome(L, PHYSFS_unmount(luaL_checkstring(L, 1)));
}

static int set_write_directory(lua_State *L) {
    return push_outcome(L, PHYSFS_setWriteDir(luaL_optstring(L, 1, NULL)));
}

static int get_write_directory(lua_State *L) {
    lua_pushstring(L, PHYSFS_getWriteDir());
    return 1;
}

static int create_directory(lua_State *L) {
    return push_outcome(L, PHYSFS_mkdir(luaL_checkstring(L, 1)));
}

static int remove_entry(lua_State *L) {
    return push_outcome(L, PHYSFS_delete(luaL_checkstring(L, 1)));
}

static int get_real_directory(lua_State *L) {
    lua_pushstring(L, PHYSFS_getRealDir(luaL_checkstring(L, 1)));
    return 1;
}

static int get_working_directory(lua_State *L) {
    char path[4096];
    lua_pushstring(L, getcwd(path, sizeof path) ? path : ".");
    return 1;
}

// With a separator at its end.
static int get_program_directory(lua_State *L) {
    lua_pushstring(L, PHYSFS_getBaseDir());
    return 1;
}

// stat(path) -> type, size, modification time
static int stat_entry(lua_State *L) {
    static const char *const types[] = {"file", "directory", "symlink", "other"};
    PHYSFS_Stat entry;
    if (!PHYSFS_stat(luaL_checkstring(L, 1), &entry)) return push_failure(L);
    lua_pushstring(L, types[entry.filetype]);
    lua_pushinteger(L, entry.filesize);
    lua_pushinteger(L, entry.modtime);
    return 3;
}

static int list(lua_State *L) {
    const char *path = luaL_checkstring(L, 1);
    lua_newtable(L);
    char **names = PHYSFS_enumerateFiles(path);
    for (int i = 0; names && names[i]; i++) {
        lua_pushstring(L, names[i]);
        lua_rawseti(L, -2, i + 1);
    }
    PHYSFS_freeList((void *)names);
    return 1;
}

static int open_handle(lua_State *L) {
    static const char *const modes[] = {"r", "w", "a", NULL};
    PHYSFS_File *(*const openers[])(const char *) = {PHYSFS_openRead, PHYSFS_openWrite, PHYSFS_openAppend};
    const char *path = luaL_checkstring(L, 1);
    int mode = luaL_checkoption(L, 2, NULL, modes);
    PHYSFS_File **handle = (PHYSFS_File **)lua_newuserdatauv(L, sizeof(PHYSFS_File *), 0);
    *handle = openers[mode](path);
    luaL_setmetatable(L, HANDLE);
    return *handle ? 1 : push_failure(L);
}

static PHYSFS_File *check_handle(lua_State *L) {
    PHYSFS_File *file = *(PHYSFS_File **)luaL_checkudata(L, 1, HANDLE);
    luaL_argcheck(L, file, 1, "the file is closed");
    return file;
}

static int handle_close(lua_State *L) {
    PHYSFS_File **handle = (PHYSFS_File **)luaL_checkudata(L, 1, HANDLE);
    int closed = !*handle || PHYSFS_close(*handle);
    *handle = NULL;
    return push_outcome(L, closed);
}

static int handle_read(lua_State *L) {
    PHYSFS_File *file = check_handle(L);
    size_t wanted = (size_t)luaL_checkinteger(L, 2);
    luaL_Buffer buffer;
    PHYSFS_sint64 count = PHYSFS_readBytes(file, luaL_buffinitsize(L, &buffer, wanted), wanted);
    if (count < 0) return push_failure(L);
    luaL_pushresultsize(&buffer, (size_t)count);
    return 1;
}

static int handle_write(lua_State *L) {
    size_t size = 0;
    const char *bytes = luaL_checklstring(L, 2, &size);
    return push_outcome(L, PHYSFS_writeBytes(check_handle(L), bytes, size) == (PHYSFS_sint64)size);
}

static int handle_flush(lua_State *L) {
    return push_outcome(L, PHYSFS_flush(check_handle(L)));
}

static int handle_set_buffer(lua_State *L) {
    return push_outcome(L, PHYSFS_setBuffer(check_handle(L), (PHYSFS_uint64)luaL_checkinteger(L, 2)));
}

static int handle_seek(lua_State *L) {
    return push_outcome(L, PHYSFS_seek(check_handle(L), (PHYSFS_uint64)luaL_checkinteger(L, 2)));
}

static int handle_tell(lua_State *L) {
    lua_pushinteger(L, PHYSFS_tell(check_handle(L)));
    return 1;
}

static int handle_get_size(lua_State *L) {
    lua_pushinteger(L, PHYSFS_fileLength(check_handle(L)));
    return 1;
}

int luaopen_host_files(lua_State *L) {
    static const luaL_Reg methods[] = {
        {"read", handle_read},
        {"write", handle_write},
        {"flush", handle_flush},
        {"seek", handle_seek},
        {"tell", handle_tell},
        {"getSize", handle_get_size},
        {"setBuffer", handle_set_buffer},
        {"close", handle_close},
        {"__close", handle_close},
        {"__gc", handle_close},
        {NULL, NULL},
    };
    static const luaL_Reg functions[] = {
        {"start", start},
        {"permitLinks", permit_links},
        {"mount", mount},
        {"unmount", unmount},
        {"setWriteDirectory", set_write_directory},
        {"getWriteDirectory", get_write_directory},
        {"createDirectory", create_directory},
        {"remove", remove_entry},
        {"getRealDirectory", get_real_directory},
        {"getWorkingDirectory", get_working_directory},
        {"getProgramDirectory", get_program_directory},
        {"stat", stat_entry},
        {"list", list},
        {"open", open_handle},
        {NULL, NULL},
    };
    host_define_class(L, HANDLE, methods);
    luaL_newlib(L, functions);
    return 1;
}
