// Ken Perlin's noise: simplex in one and two dimensions, classic in three and four. The gradients and scales
// are those of Stefan Gustavson's version, which LÖVE uses, so that a game's terrain comes out the same.
#include "host/math/noise.h"

#include <lauxlib.h>
#include <math.h>

enum { MAX_DIMENSIONS = 4 };

// Perlin's permutation.
static const unsigned char shuffled[256] = {
    151, 160, 137, 91,  90,  15,  131, 13,  201, 95,  96,  53,  194, 233, 7,   225, 140, 36,  103, 30,
    69,  142, 8,   99,  37,  240, 21,  10,  23,  190, 6,   148, 247, 120, 234, 75,  0,   26,  197, 62,
    94,  252, 219, 203, 117, 35,  11,  32,  57,  177, 33,  88,  237, 149, 56,  87,  174, 20,  125, 136,
    171, 168, 68,  175, 74,  165, 71,  134, 139, 48,  27,  166, 77,  146, 158, 231, 83,  111, 229, 122,
    60,  211, 133, 230, 220, 105, 92,  41,  55,  46,  245, 40,  244, 102, 143, 54,  65,  25,  63,  161,
    1,   216, 80,  73,  209, 76,  132, 187, 208, 89,  18,  169, 200, 196, 135, 130, 116, 188, 159, 86,
    164, 100, 109, 198, 173, 186, 3,   64,  52,  217, 226, 250, 124, 123, 5,   202, 38,  147, 118, 126,
    255, 82,  85,  212, 207, 206, 59,  227, 47,  16,  58,  17,  182, 189, 28,  42,  223, 183, 170, 213,
    119, 248, 152, 2,   44,  154, 163, 70,  221, 153, 101, 155, 167, 43,  172, 9,   129, 22,  39,  253,
    19,  98,  108, 110, 79,  113, 224, 232, 178, 185, 112, 104, 218, 246, 97,  228, 251, 34,  242, 193,
    238, 210, 144, 12,  191, 179, 162, 241, 81,  51,  145, 235, 249, 14,  239, 107, 49,  192, 214, 31,
    181, 199, 106, 157, 184, 84,  204, 176, 115, 121, 50,  45,  127, 4,   150, 254, 138, 236, 205, 93,
    222, 114, 67,  29,  24,  72,  243, 141, 128, 195, 78,  66,  215, 61,  156, 180};

static int hash_cell(const int *cell, int dimensions) {
    int hash = 0;
    for (int axis = dimensions - 1; axis >= 0; axis--) hash = shuffled[(cell[axis] + hash) & 255];
    return hash;
}

// The lattice repeats every 256 cells, so any coordinate has a small cell number.
static int cell_at(double whole) {
    return (int)fmod(whole, 256);
}

static double flip(double value, int should_flip) {
    return should_flip ? -value : value;
}

static double simplex_1(double x) {
    double sum = 0;
    for (int side = 0; side < 2; side++) {
        int cell = cell_at(floor(x)) + side;
        int hash = hash_cell(&cell, 1);
        double offset = x - floor(x) - side;
        double falloff = (1 - offset * offset) * (1 - offset * offset);
        sum += falloff * falloff * flip(1 + (hash & 7), hash & 8) * offset;
    }
    return 0.395 * sum;
}

static double simplex_2(double x, double y) {
    const double skew = (sqrt(3) - 1) / 2;
    const double unskew = (3 - sqrt(3)) / 6;
    double column = floor(x + (x + y) * skew);
    double row = floor(y + (x + y) * skew);
    int is_lower = x - column > y - row;
    const int corners[3][2] = {{0, 0}, {is_lower, !is_lower}, {1, 1}};

    double sum = 0;
    for (int i = 0; i < 3; i++) {
        double shift = (column + corners[i][0] + row + corners[i][1]) * unskew;
        double dx = x - column - corners[i][0] + shift;
        double dy = y - row - corners[i][1] + shift;
        double reach = fmax(0.5 - dx * dx - dy * dy, 0);
        int hash = hash_cell((int[]){cell_at(column) + corners[i][0], cell_at(row) + corners[i][1]}, 2);
        double slope = flip(hash & 4 ? dy : dx, hash & 1) + 2 * flip(hash & 4 ? dx : dy, hash & 2);
        sum += reach * reach * reach * reach * slope;
    }
    return 45.23 * sum;
}

static double slope_3(int hash, const double *offset) {
    hash &= 15;
    int last = hash == 12 || hash == 14 ? 0 : 2;
    return flip(offset[hash >= 8], hash & 1) + flip(offset[hash < 4 ? 1 : last], hash & 2);
}

static double slope_4(int hash, const double *offset) {
    hash &= 31;
    return flip(offset[hash >= 24], hash & 1) + flip(offset[1 + (hash >= 16)], hash & 2) +
           flip(offset[2 + (hash >= 8)], hash & 4);
}

static double classic(const double *point, int dimensions) {
    double sum = 0;
    for (int corner = 0; corner < 1 << dimensions; corner++) {
        int cell[MAX_DIMENSIONS] = {0};
        double offset[MAX_DIMENSIONS] = {0};
        double weight = 1;
        for (int axis = 0; axis < dimensions; axis++) {
            int side = corner >> axis & 1;
            cell[axis] = cell_at(floor(point[axis])) + side;
            offset[axis] = point[axis] - floor(point[axis]) - side;
            double t = 1 - fabs(offset[axis]);
            weight *= t * t * t * (t * (t * 6 - 15) + 10);
        }
        sum += weight * (dimensions == 3 ? slope_3 : slope_4)(hash_cell(cell, dimensions), offset);
    }
    return (dimensions == 3 ? 0.936 : 0.87) * sum;
}

static double noise_at(const double *point, int dimensions) {
    if (dimensions == 1) return simplex_1(point[0]);
    return dimensions == 2 ? simplex_2(point[0], point[1]) : classic(point, dimensions);
}

static int noise(lua_State *L) {
    double point[MAX_DIMENSIONS] = {0};
    int dimensions = 0;
    do {
        // LÖVE rounds coordinates to floats.
        point[dimensions] = (float)luaL_checknumber(L, dimensions + 1);
        luaL_argcheck(L, isfinite(point[dimensions]), dimensions + 1, "finite number expected");
        dimensions++;
    } while (dimensions < MAX_DIMENSIONS && !lua_isnoneornil(L, dimensions + 1));
    lua_pushnumber(L, fmin(fmax(noise_at(point, dimensions) / 2 + 0.5, 0), 1));
    return 1;
}

int luaopen_host_noise(lua_State *L) {
    static const luaL_Reg functions[] = {{"noise", noise}, {NULL, NULL}};
    luaL_newlib(L, functions);
    return 1;
}
