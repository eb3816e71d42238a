// Image files to pixels and back, through stb.
#include "host/graphics/gl/buffer.h"

#include <limits.h>
#include <stb/stb_image.h>
#include <stb/stb_image_write.h>
#include <stdlib.h>
#include <string.h>

// Holds memory from malloc, so that a Lua error cannot leak it.
typedef struct {
    void *bytes;
    size_t size;
    bool has_failed;
} Block;

static int free_block(lua_State *L) {
    Block *block = lua_touserdata(L, -1);
    free(block->bytes);
    block->bytes = NULL;
    return 0;
}

static Block *push_block(lua_State *L) {
    return push_handle(L, sizeof(Block), "graphics.Block", free_block);
}

// (file's bytes) -> buffer, width, height, format; or nil, the reason
static int decode_image(lua_State *L) {
    size_t size = 0;
    const uint8_t *file = check_bytes(L, 1, &size);
    int length = size < INT_MAX ? (int)size : INT_MAX;
    int width = 0;
    int height = 0;
    size_t pixel_size = 4;
    const char *format = "rgba8";
    Block *block = push_block(L);
    if (stbi_is_hdr_from_memory(file, length)) {
        block->bytes = stbi_loadf_from_memory(file, length, &width, &height, NULL, 4);
        format = "rgba32f";
        pixel_size = 16;
    } else if (stbi_is_16_bit_from_memory(file, length)) {
        block->bytes = stbi_load_16_from_memory(file, length, &width, &height, NULL, 4);
        format = "rgba16";
        pixel_size = 8;
    } else {
        block->bytes = stbi_load_from_memory(file, length, &width, &height, NULL, 4);
    }
    if (!block->bytes) {
        lua_pushnil(L);
        lua_pushstring(L, stbi_failure_reason());
        return 2;
    }
    Buffer *pixels = buffer_push_new(L, pixel_size * width * height);
    memcpy(pixels->bytes, block->bytes, pixels->size);
    lua_insert(L, -2);
    free_block(L);
    lua_pop(L, 1);
    lua_pushinteger(L, width);
    lua_pushinteger(L, height);
    lua_pushstring(L, format);
    return 4;
}

static void append_bytes(void *context, void *bytes, int size) {
    Block *block = context;
    uint8_t *grown = realloc(block->bytes, block->size + size);
    if (!grown) {
        block->has_failed = true;
        return;
    }
    memcpy(grown + block->size, bytes, size);
    block->bytes = grown;
    block->size += size;
}

// (rgba8 buffer, width, height, "png" or "tga") -> the file's bytes
static int encode_image(lua_State *L) {
    static const Choice formats[] = {{"png", true}, {"tga", false}, {0}};
    const Buffer *pixels = check_buffer(L, 1);
    int width = check_int(L, 2);
    int height = check_int(L, 3);
    bool is_png = check_choice(L, 4, formats, "encoded image format");
    luaL_argcheck(L, width > 0 && height > 0 && pixels->size == (size_t)width * height * 4, 1, "wrong size");
    Block *block = push_block(L);
    bool is_written = is_png ? stbi_write_png_to_func(append_bytes, block, width, height, 4, pixels->bytes, 0)
                             : stbi_write_tga_to_func(append_bytes, block, width, height, 4, pixels->bytes);
    if (!is_written || block->has_failed) return raise_error(L, "Not enough memory to encode the image");
    lua_pushlstring(L, block->bytes, block->size);
    return 1;
}

// (rgba8 buffer, width, height): turns the screen's pixels into a picture, top row first and opaque.
static int develop_screenshot(lua_State *L) {
    Buffer *pixels = check_buffer(L, 1);
    size_t row = 4 * (size_t)check_int(L, 2);
    size_t height = check_int(L, 3);
    uint8_t *bytes = buffer_edit(L, pixels, 0, row * height);
    uint8_t *spare = renderer_scratch(L, row);
    for (size_t y = 0; y < height / 2; y++) {
        uint8_t *mirror = bytes + (height - 1 - y) * row;
        memcpy(spare, mirror, row);
        memcpy(mirror, bytes + y * row, row);
        memcpy(bytes + y * row, spare, row);
    }
    for (size_t i = 3; i < row * height; i += 4) bytes[i] = 255;
    return 0;
}

const luaL_Reg codec_functions[] = {{"decodeImage", decode_image},
                                    {"encodeImage", encode_image},
                                    {"developScreenshot", develop_screenshot},
                                    {0}};
