#include "host/replay/portable_math.h"

#include "base/elementary.h"

#include <lauxlib.h>
#include <stdbool.h>

// Games count on exact answers, such as log10(1000) and pow(10, 2). So logarithms are worked out in about 64
// bits, as the unevaluated sum of two doubles (Dekker's method), and only then rounded.
typedef struct {
    double high, low;
} Wide;

static Wide exact_sum(double a, double b) {
    double sum = a + b, from_b = sum - a;
    return (Wide){sum, (a - (sum - from_b)) + (b - from_b)};
}

// Into halves of 26 bits, whose products are exact.
static Wide split(double a) {
    double spread = a * (0x1p27 + 1), high = spread - (spread - a);
    return (Wide){high, a - high};
}

static Wide wide(double a) {
    return (Wide){a, 0};
}

static Wide plus(Wide a, Wide b) {
    Wide sum = exact_sum(a.high, b.high);
    return exact_sum(sum.high, sum.low + (a.low + b.low));
}

static Wide minus(Wide a, Wide b) {
    return plus(a, (Wide){-b.high, -b.low});
}

static Wide times(Wide a, Wide b) {
    Wide x = split(a.high), y = split(b.high);
    double product = a.high * b.high;
    double error = ((x.high * y.high - product) + x.high * y.low + x.low * y.high) + x.low * y.low;
    return exact_sum(product, error + (a.high * b.low + a.low * b.high));
}

static Wide over(Wide a, Wide b) {
    double quotient = a.high / b.high;
    return exact_sum(quotient, minus(a, times(b, wide(quotient))).high / b.high);
}

// Whether log(x) is finite. For the other numbers, C fixes what `log` and `pow` return.
static bool is_ordinary(double x) {
    return x > 0 && x < INFINITY;
}

// With x = m 2^n and s = (m - 1) / (m + 1):  log(x) = n log(2) + 2 (s + s^3/3 + s^5/5 + ...).
static Wide wide_log(double x) {
    const Wide log_2 = {0x1.62e42fefa39efp-1, 0x1.abc9e3b39803fp-56};
    enum { LAST_POWER = 27 }; // s^2 is below 0.03, so the next term is below 2^-70 of the first
    int n;
    double m = frexp(x, &n);
    if (m * m < 0.5) m *= 2, n--;
    Wide s = over(wide(m - 1), exact_sum(m, 1)), square = times(s, s);
    double tail = 0;
    for (int power = LAST_POWER; power >= 5; power -= 2) tail = square.high * (1.0 / power + tail);
    Wide half = plus(s, times(times(s, square), plus(over(wide(1), wide(3)), wide(tail))));
    return plus(times(log_2, wide(n)), (Wide){2 * half.high, 2 * half.low});
}

static double natural_log(double x) {
    return is_ordinary(x) ? wide_log(x).high : log(x);
}

static double log_to_base(double x, double base) {
    bool is_finite = is_ordinary(x) && is_ordinary(base) && base != 1;
    return is_finite ? over(wide_log(x), wide_log(base)).high : natural_log(x) / natural_log(base);
}

static double common_log(double x) {
    return log_to_base(x, 10);
}

// e^t for t = y log|x|, with one step of Newton's method on log(result) = t.
static double power(double x, double y) {
    if (!is_ordinary(fabs(x)) || !(fabs(y) < 0x1p64) || (x < 0 && y != floor(y))) return pow(x, y);
    Wide t = times(wide_log(fabs(x)), wide(y));
    double result = lr_exp(t.high);
    if (is_ordinary(result)) result += result * minus(t, wide_log(result)).high;
    return x < 0 && fmod(y, 2) != 0 ? -result : result;
}

static double arctangent(double y, double x) {
    return isinf(x) && isinf(y) ? lr_atan2(copysign(1, y), copysign(1, x)) : lr_atan2(y, x);
}

static double arcsine(double x) {
    return lr_atan2(x, sqrt((1 - x) * (1 + x)));
}

static double arccosine(double x) {
    return lr_atan2(sqrt((1 - x) * (1 + x)), x);
}

static double hyperbolic_cosine(double x) {
    return (lr_exp(x) + lr_exp(-x)) / 2;
}

static int give(lua_State *L, double result) {
    lua_pushnumber(L, result);
    return 1;
}

static int call_atan(lua_State *L) {
    double y = luaL_checknumber(L, 1);
    return give(L, arctangent(y, luaL_optnumber(L, 2, 1)));
}

static int call_log(lua_State *L) {
    double x = luaL_checknumber(L, 1);
    return give(L, lua_isnoneornil(L, 2) ? natural_log(x) : log_to_base(x, luaL_checknumber(L, 2)));
}

static int call_pow(lua_State *L) {
    double x = luaL_checknumber(L, 1);
    return give(L, power(x, luaL_checknumber(L, 2)));
}

static const struct {
    const char *name;
    double (*function)(double);
} unary[] = {
    {"sin", lr_sin}, {"cos", lr_cos},       {"tan", lr_tan},   {"asin", arcsine}, {"acos", arccosine},
    {"exp", lr_exp}, {"log10", common_log}, {"sinh", lr_sinh}, {"tanh", lr_tanh}, {"cosh", hyperbolic_cosine},
};

static int call_unary(lua_State *L) {
    return give(L, unary[lua_tointeger(L, lua_upvalueindex(1))].function(luaL_checknumber(L, 1)));
}

int luaopen_host_portable_math(lua_State *L) {
    static const luaL_Reg others[] = {
        {"atan", call_atan}, {"atan2", call_atan}, {"log", call_log}, {"pow", call_pow}, {NULL, NULL}};
    luaL_newlib(L, others);
    for (size_t i = 0; i < sizeof unary / sizeof *unary; i++) {
        lua_pushinteger(L, (lua_Integer)i);
        lua_pushcclosure(L, call_unary, 1);
        lua_setfield(L, -2, unary[i].name);
    }
    return 1;
}
