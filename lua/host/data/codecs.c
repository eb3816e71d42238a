#include "host/data/codecs.h"

#include <lauxlib.h>
#include <libdeflate.h>
#include <lz4.h>
#include <lz4hc.h>
#include <mbedtls/base64.h>
#include <mbedtls/md5.h>
#include <mbedtls/sha1.h>
#include <mbedtls/sha256.h>
#include <mbedtls/sha512.h>
#include <mbedtls/version.h>
#include <stdbool.h>

#if MBEDTLS_VERSION_MAJOR < 3
#define mbedtls_md5 mbedtls_md5_ret
#define mbedtls_sha1 mbedtls_sha1_ret
#define mbedtls_sha256 mbedtls_sha256_ret
#define mbedtls_sha512 mbedtls_sha512_ret
#endif

enum { ZLIB, GZIP, DEFLATE };
static const char *const WRAPPERS[] = {"zlib", "gzip", "deflate", NULL};

enum { WRAPPER_BYTES = 32 }; // more than gzip's header and trailer

// Memory that the collector frees, also after an error.
static void *new_scratch(lua_State *L, size_t size) {
    return lua_newuserdatauv(L, size, 0);
}

// deflate(bytes, wrapper, level)
static int deflate_bytes(lua_State *L) {
    static size_t (*const compress[])(struct libdeflate_compressor *, const void *, size_t, void *,
                                      size_t) = {libdeflate_zlib_compress, libdeflate_gzip_compress,
                                                 libdeflate_deflate_compress};
    size_t size;
    const char *bytes = luaL_checklstring(L, 1, &size);
    int wrapper = luaL_checkoption(L, 2, NULL, WRAPPERS), level = (int)luaL_checkinteger(L, 3);
    size_t room = libdeflate_deflate_compress_bound(NULL, size) + WRAPPER_BYTES;
    char *out = new_scratch(L, room);
    struct libdeflate_compressor *compressor = libdeflate_alloc_compressor(level);
    if (!compressor) return luaL_error(L, "not enough memory");
    size = compress[wrapper](compressor, bytes, size, out, room);
    libdeflate_free_compressor(compressor);
    lua_pushlstring(L, out, size);
    return 1;
}

// inflate(bytes, wrapper) -> nothing if they are damaged. The format does not say how long the result is.
static int inflate_bytes(lua_State *L) {
    static enum libdeflate_result (*const decompress[])(struct libdeflate_decompressor *, const void *,
                                                        size_t, void *, size_t, size_t *) = {
        libdeflate_zlib_decompress, libdeflate_gzip_decompress, libdeflate_deflate_decompress};
    size_t size, length = 0;
    const char *bytes = luaL_checklstring(L, 1, &size);
    int wrapper = luaL_checkoption(L, 2, NULL, WRAPPERS);
    for (size_t room = 4 * size + 1; room <= LZ4_MAX_INPUT_SIZE; room *= 2) {
        lua_settop(L, 2);
        char *out = new_scratch(L, room);
        struct libdeflate_decompressor *decompressor = libdeflate_alloc_decompressor();
        if (!decompressor) break;
        enum libdeflate_result result = decompress[wrapper](decompressor, bytes, size, out, room, &length);
        libdeflate_free_decompressor(decompressor);
        if (result == LIBDEFLATE_INSUFFICIENT_SPACE) continue;
        if (result != LIBDEFLATE_SUCCESS) return 0;
        lua_pushlstring(L, out, length);
        return 1;
    }
    return luaL_error(L, "the data is too large to decompress");
}

static const char *check_block(lua_State *L, int *size) {
    size_t length;
    const char *bytes = luaL_checklstring(L, 1, &length);
    luaL_argcheck(L, length <= LZ4_MAX_INPUT_SIZE, 1, "too large for LZ4");
    *size = (int)length;
    return bytes;
}

// packLZ4(bytes, isThorough) -> one block
static int pack_lz4(lua_State *L) {
    int size;
    const char *bytes = check_block(L, &size);
    int is_thorough = lua_toboolean(L, 2), room = LZ4_compressBound(size);
    char *out = new_scratch(L, room);
    size = is_thorough ? LZ4_compress_HC(bytes, out, size, room, LZ4HC_CLEVEL_DEFAULT)
                       : LZ4_compress_default(bytes, out, size, room);
    lua_pushlstring(L, out, size);
    return 1;
}

// unpackLZ4(block, length) -> nothing if it is damaged
static int unpack_lz4(lua_State *L) {
    enum { BEST_RATIO = 255 };
    int size;
    const char *bytes = check_block(L, &size);
    lua_Integer length = luaL_checkinteger(L, 2);
    if (length > LZ4_MAX_INPUT_SIZE || length > (lua_Integer)size * BEST_RATIO) return 0;
    char *out = new_scratch(L, (size_t)length);
    if (LZ4_decompress_safe(bytes, out, size, (int)length) != length) return 0;
    lua_pushlstring(L, out, (size_t)length);
    return 1;
}

static const unsigned char *check_bytes(lua_State *L, size_t *size) {
    return (const unsigned char *)luaL_checklstring(L, 1, size);
}

// hash(bytes, name)
static int hash(lua_State *L) {
    enum { MD5, SHA1, SHA224, SHA256, SHA384, SHA512 };
    static const char *const names[] = {"md5", "sha1", "sha224", "sha256", "sha384", "sha512", NULL};
    static const size_t lengths[] = {16, 20, 28, 32, 48, 64};
    size_t size;
    const unsigned char *bytes = check_bytes(L, &size);
    int kind = luaL_checkoption(L, 2, NULL, names);
    unsigned char digest[64];
    if (kind == MD5) mbedtls_md5(bytes, size, digest);
    if (kind == SHA1) mbedtls_sha1(bytes, size, digest);
    if (kind == SHA224 || kind == SHA256) mbedtls_sha256(bytes, size, digest, kind == SHA224);
    if (kind == SHA384 || kind == SHA512) mbedtls_sha512(bytes, size, digest, kind == SHA384);
    lua_pushlstring(L, (const char *)digest, lengths[kind]);
    return 1;
}

// base64(bytes, isDecoding) -> nothing for text that is not base64
static int base64(lua_State *L) {
    size_t size, length;
    const unsigned char *bytes = check_bytes(L, &size);
    bool is_decoding = lua_toboolean(L, 2);
    size_t room = (size / 3 + 1) * 4 + 1;
    void *out = new_scratch(L, room);
    if ((is_decoding ? mbedtls_base64_decode : mbedtls_base64_encode)(out, room, &length, bytes, size))
        return 0;
    lua_pushlstring(L, out, length);
    return 1;
}

int luaopen_host_codecs(lua_State *L) {
    static const luaL_Reg functions[] = {
        {"deflate", deflate_bytes},
        {"inflate", inflate_bytes},
        {"packLZ4", pack_lz4},
        {"unpackLZ4", unpack_lz4},
        {"base64", base64},
        {"hash", hash},
        {NULL, NULL},
    };
    luaL_newlib(L, functions);
    return 1;
}
