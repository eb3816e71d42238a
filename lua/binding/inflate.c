#include "binding/inflate.h"

#include <limits.h>

// Compiled in, as stb's library is on few players' machines.
#define STB_IMAGE_IMPLEMENTATION
#define STB_IMAGE_STATIC
#define STBI_ONLY_ZLIB
#define STBI_SUPPORT_ZLIB
#define STBI_NO_STDIO
#define STBI_NO_LINEAR
#define STBI_NO_SIMD
#define STBI_NO_FAILURE_STRINGS
#define STBI_NO_THREAD_LOCALS
#pragma GCC diagnostic ignored "-Wunused-function"
#pragma GCC diagnostic ignored "-Wunused-parameter"
#include <stb/stb_image.h>

int bind_inflate(lua_State *L) {
    size_t length;
    const char *packed = luaL_checklstring(L, 1, &length);
    lua_Number size = luaL_checknumber(L, 2);
    if (!(size >= 0 && size <= INT_MAX) || length > INT_MAX) return 0;
    char *bytes = lua_newuserdata(L, (size_t)size);
    if (stbi_zlib_decode_noheader_buffer(bytes, (int)size, packed, (int)length) != (int)size) return 0;
    lua_pushlstring(L, bytes, (size_t)size);
    return 1;
}
