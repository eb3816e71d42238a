// Creating, filling, reading and sampling textures.
#include "host/graphics/gl/texture.h"

#include "host/graphics/gl/buffer.h"

#include <SDL.h>
#include <string.h>

#define TEXTURE_TYPE "graphics.Texture"

// From EXT_texture_filter_anisotropic, which nearly every driver has but GL 3.3 does not name.
enum { TEXTURE_MAX_ANISOTROPY = 0x84FE, MAX_TEXTURE_MAX_ANISOTROPY = 0x84FF };

#define COLOR GL_COLOR_ATTACHMENT0
static const PixelFormat formats[] = {
    {"rgba8", GL_RGBA8, GL_RGBA, GL_UNSIGNED_BYTE, 4, COLOR},
    {"r8", GL_R8, GL_RED, GL_UNSIGNED_BYTE, 1, COLOR},
    {"rg8", GL_RG8, GL_RG, GL_UNSIGNED_BYTE, 2, COLOR},
    {"r16", GL_R16, GL_RED, GL_UNSIGNED_SHORT, 2, COLOR},
    {"rg16", GL_RG16, GL_RG, GL_UNSIGNED_SHORT, 4, COLOR},
    {"rgba16", GL_RGBA16, GL_RGBA, GL_UNSIGNED_SHORT, 8, COLOR},
    {"r16f", GL_R16F, GL_RED, GL_HALF_FLOAT, 2, COLOR},
    {"rg16f", GL_RG16F, GL_RG, GL_HALF_FLOAT, 4, COLOR},
    {"rgba16f", GL_RGBA16F, GL_RGBA, GL_HALF_FLOAT, 8, COLOR},
    {"r32f", GL_R32F, GL_RED, GL_FLOAT, 4, COLOR},
    {"rg32f", GL_RG32F, GL_RG, GL_FLOAT, 8, COLOR},
    {"rgba32f", GL_RGBA32F, GL_RGBA, GL_FLOAT, 16, COLOR},
    {"rgba4", GL_RGBA4, GL_RGBA, GL_UNSIGNED_SHORT_4_4_4_4, 2, COLOR},
    {"rgb5a1", GL_RGB5_A1, GL_RGBA, GL_UNSIGNED_SHORT_5_5_5_1, 2, COLOR},
    {"rgb565", GL_RGB5, GL_RGB, GL_UNSIGNED_SHORT_5_6_5, 2, COLOR},
    {"rgb10a2", GL_RGB10_A2, GL_RGBA, GL_UNSIGNED_INT_2_10_10_10_REV, 4, COLOR},
    {"rg11b10f", GL_R11F_G11F_B10F, GL_RGB, GL_UNSIGNED_INT_10F_11F_11F_REV, 4, COLOR},
    {"stencil8", GL_DEPTH24_STENCIL8, GL_DEPTH_STENCIL, GL_UNSIGNED_INT_24_8, 4, GL_STENCIL_ATTACHMENT},
    {"depth16", GL_DEPTH_COMPONENT16, GL_DEPTH_COMPONENT, GL_UNSIGNED_SHORT, 2, GL_DEPTH_ATTACHMENT},
    {"depth24", GL_DEPTH_COMPONENT24, GL_DEPTH_COMPONENT, GL_UNSIGNED_INT, 4, GL_DEPTH_ATTACHMENT},
    {"depth32f", GL_DEPTH_COMPONENT32F, GL_DEPTH_COMPONENT, GL_FLOAT, 4, GL_DEPTH_ATTACHMENT},
    {"depth24stencil8", GL_DEPTH24_STENCIL8, GL_DEPTH_STENCIL, GL_UNSIGNED_INT_24_8, 4,
     GL_DEPTH_STENCIL_ATTACHMENT},
    {"depth32fstencil8", GL_DEPTH32F_STENCIL8, GL_DEPTH_STENCIL, GL_FLOAT_32_UNSIGNED_INT_24_8_REV, 8,
     GL_DEPTH_STENCIL_ATTACHMENT}};

static const PixelFormat *check_format(lua_State *L, int index) {
    Choice names[SDL_arraysize(formats) + 1] = {{0}};
    for (unsigned i = 0; i < SDL_arraysize(formats); i++) names[i] = (Choice){formats[i].name, i};
    return &formats[check_choice(L, index, names, "pixel format")];
}

Texture *check_texture(lua_State *L, int index) {
    return luaL_checkudata(L, index, TEXTURE_TYPE);
}

GLuint opt_texture_id(lua_State *L, int index) {
    return lua_toboolean(L, index) ? check_texture(L, index)->id : 0;
}

int opt_level(lua_State *L, int index, const Texture *texture) {
    int level = opt_int(L, index, 0);
    if (level < 0 || level >= texture->levels)
        raise_error(L, "Invalid mipmap level %d: the texture has %d", level + 1, texture->levels);
    return level;
}

// Binds the texture at index 1, once the batch no longer needs it as it was.
static Texture *edit_texture(lua_State *L) {
    Texture *texture = check_texture(L, 1);
    renderer_flush(get_renderer(L));
    glBindTexture(GL_TEXTURE_2D, texture->id);
    return texture;
}

static int finalize_texture(lua_State *L) {
    Texture *texture = lua_touserdata(L, 1);
    Renderer *renderer = get_renderer(L);
    renderer_flush(renderer);
    if (SDL_GL_GetCurrentContext()) {
        glDeleteTextures(1, &texture->id);
        glDeleteRenderbuffers(1, &texture->renderbuffer);
    }
    renderer->texture_bytes -= texture->bytes;
    texture->id = texture->renderbuffer = 0;
    texture->bytes = 0;
    return 0;
}

static void allocate_levels(Texture *texture) {
    const PixelFormat *format = texture->format;
    if (!texture->id) glGenTextures(1, &texture->id);
    glBindTexture(GL_TEXTURE_2D, texture->id);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAX_LEVEL, texture->levels - 1);
    for (int level = 0; level < texture->levels; level++) {
        int width = size_at_level(texture->width, level);
        int height = size_at_level(texture->height, level);
        glTexImage2D(GL_TEXTURE_2D, level, (GLint)format->storage, width, height, 0, format->channels,
                     format->type, NULL);
        texture->bytes += (double)width * height * format->pixel_size;
    }
}

static void allocate_renderbuffer(Texture *texture, int samples) {
    glGenRenderbuffers(1, &texture->renderbuffer);
    glBindRenderbuffer(GL_RENDERBUFFER, texture->renderbuffer);
    glRenderbufferStorageMultisample(GL_RENDERBUFFER, samples, texture->format->storage, texture->width,
                                     texture->height);
    texture->bytes +=
        (double)texture->width * texture->height * texture->format->pixel_size * SDL_max(samples, 1);
}

// (width, height, format, mipmap levels, samples, is readable [, image's texture to remake]) -> texture, not
// yet filled
static int new_texture(lua_State *L) {
    Texture shape = {.width = check_int(L, 1), .height = check_int(L, 2), .format = check_format(L, 3)};
    shape.levels = SDL_clamp(check_int(L, 4), 1, 31);
    int samples = check_int(L, 5);
    bool is_readable = lua_toboolean(L, 6);
    GLint limit = 0;
    glGetIntegerv(GL_MAX_TEXTURE_SIZE, &limit);
    if (SDL_min(shape.width, shape.height) < 1 || SDL_max(shape.width, shape.height) > limit)
        return raise_error(L, "Cannot create a texture of %d by %d pixels: each side must be from 1 to %d",
                           shape.width, shape.height, limit);

    Texture *texture = lua_gettop(L) == 7 && lua_toboolean(L, 7)
                           ? check_texture(L, 7)
                           : push_handle(L, sizeof(Texture), TEXTURE_TYPE, finalize_texture);
    renderer_flush(get_renderer(L));
    get_renderer(L)->texture_bytes -= texture->bytes;
    shape.id = texture->id;
    *texture = shape;
    glGetError();
    if (is_readable) allocate_levels(texture);
    if (samples > 0 || !is_readable) allocate_renderbuffer(texture, samples);
    get_renderer(L)->texture_bytes += texture->bytes;
    if (glGetError() != GL_NO_ERROR)
        return raise_error(L, "The graphics driver cannot make a %s texture of %d by %d pixels",
                           shape.format->name, shape.width, shape.height);
    // The collector sees only the small handle, and would let dropped textures fill the GPU.
    if (lua_gc(L, LUA_GCISRUNNING) == 1) lua_gc(L, LUA_GCSTEP, (int)SDL_min(texture->bytes / 1024, 1e6) + 1);
    return 1;
}

// (texture, buffer or string, x, y, width, height [, level])
static int write_pixels(lua_State *L) {
    size_t size = 0;
    const uint8_t *pixels = check_bytes(L, 2, &size);
    int x = check_int(L, 3);
    int y = check_int(L, 4);
    int width = check_int(L, 5);
    int height = check_int(L, 6);
    const Texture *texture = edit_texture(L);
    int level = opt_level(L, 7, texture);
    if (x < 0 || y < 0 || width < 0 || height < 0 || width > size_at_level(texture->width, level) - x ||
        height > size_at_level(texture->height, level) - y ||
        size < (size_t)width * height * texture->format->pixel_size)
        return raise_error(L, "%d by %d pixels at %d, %d do not fit in the texture", width, height, x, y);
    glTexSubImage2D(GL_TEXTURE_2D, level, x, y, width, height, texture->format->channels,
                    texture->format->type, pixels);
    return 0;
}

// (texture [, level]) -> buffer, width, height
static int read_pixels(lua_State *L) {
    const Texture *texture = check_texture(L, 1);
    int level = opt_level(L, 2, texture);
    int width = size_at_level(texture->width, level);
    int height = size_at_level(texture->height, level);
    Buffer *buffer = buffer_push_new(L, (size_t)width * height * texture->format->pixel_size);
    Renderer *renderer = get_renderer(L);
    renderer_flush(renderer);
    glGetError();
    glBindFramebuffer(GL_READ_FRAMEBUFFER, renderer->copy_framebuffers[0]);
    glFramebufferTexture2D(GL_READ_FRAMEBUFFER, COLOR, GL_TEXTURE_2D, texture->id, level);
    glReadPixels(0, 0, width, height, texture->format->channels, texture->format->type, buffer->bytes);
    glFramebufferTexture2D(GL_READ_FRAMEBUFFER, COLOR, GL_TEXTURE_2D, 0, 0);
    glBindFramebuffer(GL_READ_FRAMEBUFFER, renderer->target.framebuffer);
    if (glGetError() != GL_NO_ERROR)
        return raise_error(L, "The graphics driver cannot read back a %s Canvas", texture->format->name);
    lua_pushinteger(L, width);
    lua_pushinteger(L, height);
    return 3;
}

static int generate_mipmaps(lua_State *L) {
    edit_texture(L);
    glGenerateMipmap(GL_TEXTURE_2D);
    return 0;
}

static float max_anisotropy(void) {
    float most = 1;
    glGetFloatv(MAX_TEXTURE_MAX_ANISOTROPY, &most);
    return most;
}

static int get_max_anisotropy(lua_State *L) {
    push_number(L, max_anisotropy());
    return 1;
}

// (texture, min, mag, anisotropy, mipmap filter or nil, sharpness)
static int set_filter(lua_State *L) {
    static const Choice filters[] = {{"nearest", 0}, {"linear", 1}, {0}};
    static const GLint modes[3][2] = {{GL_NEAREST, GL_LINEAR},
                                      {GL_NEAREST_MIPMAP_NEAREST, GL_LINEAR_MIPMAP_NEAREST},
                                      {GL_NEAREST_MIPMAP_LINEAR, GL_LINEAR_MIPMAP_LINEAR}};
    unsigned min = check_choice(L, 2, filters, "filter mode");
    unsigned mag = check_choice(L, 3, filters, "filter mode");
    float anisotropy = check_float(L, 4);
    unsigned mipmap = lua_isnil(L, 5) ? 0 : 1 + check_choice(L, 5, filters, "filter mode");
    float sharpness = check_float(L, 6);
    edit_texture(L);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, modes[mipmap][min]);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, modes[0][mag]);
    glTexParameterf(GL_TEXTURE_2D, GL_TEXTURE_LOD_BIAS, -sharpness);
    glTexParameterf(GL_TEXTURE_2D, TEXTURE_MAX_ANISOTROPY, anisotropy);
    return 0;
}

// (texture, horizontal, vertical)
static int set_wrap(lua_State *L) {
    static const Choice wraps[] = {{"clamp", GL_CLAMP_TO_EDGE},
                                   {"clampzero", GL_CLAMP_TO_BORDER},
                                   {"repeat", GL_REPEAT},
                                   {"mirroredrepeat", GL_MIRRORED_REPEAT},
                                   {0}};
    GLint horizontal = (GLint)check_choice(L, 2, wraps, "wrap mode");
    GLint vertical = (GLint)check_choice(L, 3, wraps, "wrap mode");
    edit_texture(L);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, horizontal);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, vertical);
    return 0;
}

const luaL_Reg texture_functions[] = {{"newTexture", new_texture},
                                      {"writePixels", write_pixels},
                                      {"readPixels", read_pixels},
                                      {"generateMipmaps", generate_mipmaps},
                                      {"getMaxAnisotropy", get_max_anisotropy},
                                      {"setFilter", set_filter},
                                      {"setWrap", set_wrap},
                                      {0}};
