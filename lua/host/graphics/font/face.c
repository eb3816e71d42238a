// Glyph shapes and metrics from FreeType, in whole pixels.
#include "host/graphics/gl/buffer.h"

#include <ft2build.h>
#include FT_FREETYPE_H

#define FACE_TYPE "graphics.Face"

// A library for each face, so that none has to outlive another.
typedef struct {
    FT_Library library;
    FT_Face face;
    FT_Int32 hinting;
} Face;

static int finalize_face(lua_State *L) {
    Face *face = lua_touserdata(L, 1);
    if (face->library) FT_Done_FreeType(face->library);
    *face = (Face){0};
    return 0;
}

static const Face *check_face(lua_State *L) {
    const Face *face = luaL_checkudata(L, 1, FACE_TYPE);
    luaL_argcheck(L, face->face, 1, "the font has been freed");
    return face;
}

static int push_integers(lua_State *L, const long *values, int count) {
    for (int i = 0; i < count; i++) lua_pushinteger(L, values[i]);
    return count;
}

// (file's bytes, pixel size, hinting) -> face, height, ascent, descent, widest advance, glyph count; or
// nothing
static int new_face(lua_State *L) {
    static const Choice hintings[] = {{"normal", FT_LOAD_TARGET_NORMAL},
                                      {"light", FT_LOAD_TARGET_LIGHT},
                                      {"mono", FT_LOAD_TARGET_MONO},
                                      {"none", FT_LOAD_NO_HINTING},
                                      {0}};
    size_t size = 0;
    const FT_Byte *file = (const FT_Byte *)luaL_checklstring(L, 1, &size);
    FT_UInt pixels = check_int(L, 2);
    FT_Int32 hinting = (FT_Int32)check_choice(L, 3, hintings, "TrueType font hinting mode");
    Face *face = push_handle(L, sizeof(Face), FACE_TYPE, finalize_face);
    face->hinting = hinting;
    lua_pushvalue(L, 1);
    lua_setiuservalue(L, -2, 1); // FreeType reads from the string for as long as the face lives
    if (FT_Init_FreeType(&face->library) ||
        FT_New_Memory_Face(face->library, file, (FT_Long)size, 0, &face->face) ||
        FT_Set_Pixel_Sizes(face->face, pixels, pixels))
        return 0;
    const FT_Size_Metrics *m = &face->face->size->metrics;
    const long metrics[] = {m->height >> 6, m->ascender >> 6, m->descender >> 6, m->max_advance >> 6,
                            face->face->num_glyphs};
    return 1 + push_integers(L, metrics, 5);
}

// (face, code point) -> boolean
static int has_glyph(lua_State *L) {
    lua_pushboolean(L, FT_Get_Char_Index(check_face(L)->face, check_int(L, 2)) != 0);
    return 1;
}

// (face, left code point, right code point) -> pixels
static int get_kerning(lua_State *L) {
    FT_Face face = check_face(L)->face;
    FT_Vector kerning = {0, 0};
    FT_Get_Kerning(face, FT_Get_Char_Index(face, check_int(L, 2)), FT_Get_Char_Index(face, check_int(L, 3)),
                   FT_KERNING_DEFAULT, &kerning);
    lua_pushinteger(L, kerning.x >> 6);
    return 1;
}

static Color *push_clear_pixels(lua_State *L, size_t count) {
    Color *pixels = (Color *)buffer_push_new(L, count * sizeof(Color))->bytes;
    for (size_t i = 0; i < count; i++) pixels[i] = (Color){255, 255, 255, 0};
    return pixels;
}

// (face, code point) -> white rgba8 buffer, width, height, left, top above the baseline, advance
static int render_glyph(lua_State *L) {
    const Face *face = check_face(L);
    int code = check_int(L, 2);
    FT_GlyphSlot slot = face->face->glyph;
    const FT_Bitmap *bitmap = &slot->bitmap;
    if (FT_Load_Char(face->face, code, face->hinting | FT_LOAD_RENDER) ||
        (bitmap->pixel_mode != FT_PIXEL_MODE_MONO && bitmap->pixel_mode != FT_PIXEL_MODE_GRAY))
        return raise_error(L, "The font cannot draw character %d at this size", code);
    Color *pixel = push_clear_pixels(L, (size_t)bitmap->width * bitmap->rows);
    bool is_mono = bitmap->pixel_mode == FT_PIXEL_MODE_MONO;
    for (unsigned y = 0; bitmap->width > 0 && y < bitmap->rows; y++) {
        const uint8_t *row = bitmap->buffer + (ptrdiff_t)y * bitmap->pitch;
        for (unsigned x = 0; x < bitmap->width; x++, pixel++)
            pixel->a = is_mono ? (row[x / 8] >> (7 - x % 8) & 1) * 255 : row[x];
    }
    const long metrics[] = {bitmap->width, bitmap->rows, slot->bitmap_left, slot->bitmap_top,
                            slot->advance.x >> 6};
    return 1 + push_integers(L, metrics, 5);
}

const luaL_Reg face_functions[] = {{"newFace", new_face},
                                   {"hasGlyph", has_glyph},
                                   {"getKerning", get_kerning},
                                   {"renderGlyph", render_glyph},

                                   {0}};
