// Closeness is the edit distance, blind to case, with a swap of neighbours counted as one edit.
#include "binding/spelling.h"

#include <ctype.h>
#include <stdbool.h>
#include <string.h>

enum { LONGEST_NAME = 31 };

void bind_add_name(Names *names, const char *name) {
    if (names->count < MOST_NAMES) names->items[names->count++] = name;
}

static bool is_same_letter(char a, char b) {
    return tolower((unsigned char)a) == tolower((unsigned char)b);
}

static size_t least(size_t a, size_t b) {
    return a < b ? a : b;
}

static size_t edit_distance(const char *a, const char *b) {
    size_t rows = least(strlen(a), LONGEST_NAME);
    size_t columns = least(strlen(b), LONGEST_NAME);
    size_t edits[LONGEST_NAME + 1][LONGEST_NAME + 1] = {{0}};
    for (size_t i = 0; i <= rows; i++) edits[i][0] = i;
    for (size_t j = 0; j <= columns; j++) edits[0][j] = j;
    for (size_t i = 1; i <= rows; i++) {
        for (size_t j = 1; j <= columns; j++) {
            size_t best = edits[i - 1][j - 1] + !is_same_letter(a[i - 1], b[j - 1]);
            best = least(best, least(edits[i - 1][j], edits[i][j - 1]) + 1);
            if (i > 1 && j > 1 && is_same_letter(a[i - 1], b[j - 2]) && is_same_letter(a[i - 2], b[j - 1])) {
                best = least(best, edits[i - 2][j - 2] + 1);
            }
            edits[i][j] = best;
        }
    }
    return edits[rows][columns];
}

const char *bind_push_suggestion(lua_State *L, const char *typo, const Names *names) {
    const char *nearest = NULL;
    size_t fewest = (strlen(typo) + 1) / 3 + 1;
    for (int i = 0; i < names->count; i++) {
        size_t edits = edit_distance(typo, names->items[i]);
        if (edits < fewest) {
            fewest = edits;
            nearest = names->items[i];
        }
    }
    if (nearest) return lua_pushfstring(L, "did you mean '%s'?", nearest);

    luaL_Buffer list;
    luaL_buffinit(L, &list);
    for (int i = 0; i < names->count; i++) {
        luaL_addstring(&list, i == 0 ? "the choices are " : ", ");
        luaL_addstring(&list, names->items[i]);
    }
    luaL_pushresult(&list);
    return lua_tostring(L, -1);
}
