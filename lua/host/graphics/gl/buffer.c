// Buffers, and the typed reads and writes that ImageData and Mesh are made of. Every access is
// bounds-checked.
#include "host/graphics/gl/buffer.h"

#include <SDL.h>
#include <math.h>
#include <string.h>

#define BUFFER_TYPE "graphics.Buffer"

const Choice number_types[] = {{"byte", GL_UNSIGNED_BYTE}, {"unorm16", GL_UNSIGNED_SHORT},
                               {"float", GL_FLOAT},        {"half", GL_HALF_FLOAT},
                               {"index", GL_UNSIGNED_INT}, {0}};

static int finalize_buffer(lua_State *L) {
    Buffer *buffer = lua_touserdata(L, 1);
    if (buffer->id && SDL_GL_GetCurrentContext()) glDeleteBuffers(1, &buffer->id);
    buffer->id = 0;
    return 0;
}

Buffer *buffer_push_new(lua_State *L, size_t size) {
    Buffer *buffer = push_handle(L, sizeof(Buffer) + size, BUFFER_TYPE, finalize_buffer);
    buffer->size = size;
    return buffer;
}

Buffer *check_buffer(lua_State *L, int index) {
    return luaL_checkudata(L, index, BUFFER_TYPE);
}

const uint8_t *check_bytes(lua_State *L, int index, size_t *size) {
    if (lua_type(L, index) == LUA_TSTRING) return (const uint8_t *)lua_tolstring(L, index, size);
    const Buffer *buffer = check_buffer(L, index);
    *size = buffer->size;
    return buffer->bytes;
}

static void check_range(lua_State *L, size_t total, lua_Integer offset, size_t size) {
    if (offset < 0 || size > total || (size_t)offset > total - size)
        raise_error(L, "%I bytes at offset %I do not fit in data of %I bytes", (lua_Integer)size, offset,
                    (lua_Integer)total);
}

uint8_t *buffer_edit(lua_State *L, Buffer *buffer, lua_Integer offset, size_t size) {
    check_range(L, buffer->size, offset, size);
    size_t from = (size_t)offset;
    if (buffer->dirty_to == 0 || from < buffer->dirty_from) buffer->dirty_from = from;
    buffer->dirty_to = SDL_max(buffer->dirty_to, from + size);
    return buffer->bytes + from;
}

void buffer_bind(Buffer *buffer, GLenum target) {
    bool is_new = buffer->id == 0;
    if (is_new) glGenBuffers(1, &buffer->id);
    glBindBuffer(target, buffer->id);
    if (is_new)
        glBufferData(target, (GLsizeiptr)buffer->size, buffer->bytes, GL_DYNAMIC_DRAW);
    else if (buffer->dirty_to > 0)
        glBufferSubData(target, (GLintptr)buffer->dirty_from,
                        (GLsizeiptr)(buffer->dirty_to - buffer->dirty_from),
                        buffer->bytes + buffer->dirty_from);
    buffer->dirty_to = 0;
}

static size_t size_of(GLenum type) {
    if (type == GL_UNSIGNED_BYTE) return 1;
    return type == GL_UNSIGNED_SHORT || type == GL_HALF_FLOAT ? 2 : 4;
}

// IEEE binary16: a sign, 5 bits of exponent and 10 of fraction.
static uint16_t to_half(double value) {
    if (isnan(value)) return 0x7E00;
    double size = fmin(fabs(value), 65536);
    int exponent = size < 0x1p-14 ? -14 : ilogb(size);
    long bits = (exponent + 14) * 1024L + lrint(ldexp(size, 10 - exponent));
    return (uint16_t)(bits + (value < 0 ? 0x8000 : 0));
}

static double from_half(uint16_t bits) {
    int exponent = (bits >> 10) & 31;
    int fraction = bits & 1023;
    double size = exponent == 0 ? ldexp(fraction, -24) : ldexp(1024 + fraction, exponent - 25);
    if (exponent == 31) size = fraction ? NAN : INFINITY;
    return bits & 0x8000 ? -size : size;
}

static void store(uint8_t *at, GLenum type, double value) {
    if (type == GL_FLOAT)
        memcpy(at, &(float){(float)value}, 4);
    else if (type == GL_UNSIGNED_BYTE)
        *at = (uint8_t)(clamp_unit(value) * 255 + 0.5F);
    else if (type == GL_UNSIGNED_INT)
        memcpy(at, &(uint32_t){(uint32_t)fmin(fmax(value, 0), UINT32_MAX)}, 4);
    else if (type == GL_HALF_FLOAT)
        memcpy(at, &(uint16_t){to_half(value)}, 2);
    else
        memcpy(at, &(uint16_t){(uint16_t)(clamp_unit(value) * 65535 + 0.5F)}, 2);
}

static double load(const uint8_t *at, GLenum type) {
    union {
        float real;
        uint32_t word;
        uint16_t half_word;
    } number = {0};
    memcpy(&number, at, size_of(type));
    if (type == GL_UNSIGNED_BYTE) return (float)*at / 255;
    if (type == GL_FLOAT) return number.real;
    if (type == GL_UNSIGNED_INT) return number.word;
    return type == GL_HALF_FLOAT ? from_half(number.half_word) : (float)number.half_word / 65535;
}

// (size) -> zeroed buffer
static int new_buffer(lua_State *L) {
    double size = luaL_checknumber(L, 1);
    if (!(size >= 0 && size <= INT32_MAX))
        return raise_error(L, "Cannot hold %f bytes: the limit is 2 GB", size);
    buffer_push_new(L, (size_t)size);
    return 1;
}

// (buffer)
static int upload_buffer(lua_State *L) {
    buffer_bind(check_buffer(L, 1), GL_ARRAY_BUFFER);
    return 0;
}

// (buffer) -> string
static int get_string(lua_State *L) {
    const Buffer *buffer = check_buffer(L, 1);
    lua_pushlstring(L, (const char *)buffer->bytes, buffer->size);
    return 1;
}

// (buffer) -> light userdata
static int get_pointer(lua_State *L) {
    lua_pushlightuserdata(L, check_buffer(L, 1)->bytes);
    return 1;
}

// (buffer, offset, source buffer or string, source offset, size)
static int copy_bytes(lua_State *L) {
    size_t total = 0;
    const uint8_t *source = check_bytes(L, 3, &total);
    lua_Integer from = luaL_checkinteger(L, 4);
    size_t size = (size_t)luaL_checkinteger(L, 5);
    check_range(L, total, from, size);
    memmove(buffer_edit(L, check_buffer(L, 1), luaL_checkinteger(L, 2), size), source + from, size);
    return 0;
}

// (buffer, offset, type, count) -> numbers
static int read_numbers(lua_State *L) {
    const Buffer *buffer = check_buffer(L, 1);
    lua_Integer offset = luaL_checkinteger(L, 2);
    GLenum type = check_choice(L, 3, number_types, "data type");
    int count = check_int(L, 4);
    check_range(L, buffer->size, offset, count * size_of(type));
    luaL_checkstack(L, count, NULL);
    for (int i = 0; i < count; i++) push_number(L, load(buffer->bytes + offset + i * size_of(type), type));
    return count;
}

// (buffer, offset, type, count, numbers...)
static int write_numbers(lua_State *L) {
    GLenum type = check_choice(L, 3, number_types, "data type");
    int count = check_int(L, 4);
    for (int i = 0; i < count; i++)
        if (!lua_isnumber(L, 5 + i))
            return raise_error(L, "bad component #%d (number expected, got %s)", i + 1,
                               luaL_typename(L, 5 + i));
    uint8_t *at = buffer_edit(L, check_buffer(L, 1), luaL_checkinteger(L, 2), count * size_of(type));
    for (int i = 0; i < count; i++) store(at + i * size_of(type), type, lua_tonumber(L, 5 + i));
    return 0;
}

// (buffer, offset, types, rows, count): each row is a list with a number for each of the types. A missing
// float is 0 and any other missing number is 1, which makes a vertex without a colour white.
static int write_rows(lua_State *L) {
    luaL_checktype(L, 3, LUA_TTABLE);
    luaL_checktype(L, 4, LUA_TTABLE);
    int count = check_int(L, 5);
    GLenum types[4 * MAX_ATTRIBUTES];
    int width = (int)SDL_min(lua_rawlen(L, 3), SDL_arraysize(types));
    size_t stride = 0;
    for (int i = 0; i < width; i++) {
        lua_rawgeti(L, 3, i + 1);
        types[i] = check_choice(L, -1, number_types, "data type");
        stride += size_of(types[i]);
        lua_pop(L, 1);
    }
    size_t size = count * stride;
    uint8_t *destination = buffer_edit(L, check_buffer(L, 1), luaL_checkinteger(L, 2), size);
    uint8_t *staged = renderer_scratch(L, size); // a bad row must leave the buffer as it was
    uint8_t *at = staged;
    for (int row = 1; row <= count; row++) {
        if (lua_rawgeti(L, 4, row) != LUA_TTABLE)
            return raise_error(L, "bad vertex #%d (table expected, got %s)", row, luaL_typename(L, -1));
        for (int i = 0; i < width; at += size_of(types[i]), i++)
            store(at, types[i], opt_item(L, -1, i + 1, types[i] == GL_FLOAT ? 0 : 1));
        lua_pop(L, 1);
    }
    memcpy(destination, staged, size);
    return 0;
}

const luaL_Reg buffer_functions[] = {
    {"newBuffer", new_buffer}, {"getString", get_string},       {"getPointer", get_pointer},
    {"copyBytes", copy_bytes}, {"readNumbers", read_numbers},   {"writeNumbers", write_numbers},
    {"writeRows", write_rows}, {"uploadBuffer", upload_buffer}, {0}};
