// Each function takes whole periods or powers of two out of its argument, and sums a Taylor series for the
// rest. The constants are split into parts with trailing zeros, so that a multiple of each part is exact
// (Cody and Waite's method).
#include "base/elementary.h"

static const double HALF_PI[] = {1.57079632673412561417, 6.07710050630396597660e-11,
                                 2.02226624879595063154e-21};
static const double LOG_2[] = {6.93147180369123816490e-01, 1.90821492927058770002e-10};

// 1/n!
static const double TAYLOR[] = {1,
                                1,
                                1 / 2.0,
                                1 / 6.0,
                                1 / 24.0,
                                1 / 120.0,
                                1 / 720.0,
                                1 / 5040.0,
                                1 / 40320.0,
                                1 / 362880.0,
                                1 / 3628800.0,
                                1 / 39916800.0,
                                1 / 479001600.0,
                                1 / 6227020800.0,
                                1 / 87178291200.0,
                                1 / 1307674368000.0,
                                1 / 20922789888000.0,
                                1 / 355687428096000.0};

// The sum of TAYLOR[first + stride * i] * x^i, as far as TAYLOR[last].
static inline double series(double x, int first, int last, int stride) {
    double sum = TAYLOR[last];
    for (int n = last - stride; n >= first; n -= stride) sum = TAYLOR[n] + x * sum;
    return sum;
}

// sin(r + quadrant * pi/2), for |r| up to pi/4.
static inline double small_sine(double r, int quadrant) {
    double square = -r * r;
    double value = quadrant & 1 ? series(square, 0, 16, 2) : r + r * square * series(square, 3, 17, 2);
    return quadrant & 2 ? -value : value;
}

// sin(x + quarters * pi/2)
static double shifted_sine(double x, int quarters) {
    if (fabs(x) < 0.75) return small_sine(x, quarters); // there is nothing to take out
    if (!isfinite(x)) return NAN;
    if (fabs(x) > 0x1p40) x = fmod(x, 2 * PI); // exact, and keeps the rest below within the series' range
    double n = floor(x * (2 / PI) + 0.5);
    double high = fabs(n) < 0x1p20 ? 0 : floor(n * 0x1p-20) * 0x1p20,
           low = n - high; // exact multiples need 20 bits
    double r = (x - high * HALF_PI[0]) - low * HALF_PI[0];
    r = ((r - high * HALF_PI[1]) - low * HALF_PI[1]) - n * HALF_PI[2];
    return small_sine(r, (int)(n - 4 * floor(n / 4)) + quarters);
}

double lr_sin(double x) {
    return x == 0 ? x : shifted_sine(x, 0);
}

double lr_cos(double x) {
    return x == 0 ? 1 : shifted_sine(x, 1);
}

double lr_tan(double x) {
    return lr_sin(x) / lr_cos(x);
}

// For |x| up to log(2) / 2.
static double small_expm1(double x) {
    return x + x * x * series(x, 2, 14, 1);
}

double lr_exp(double x) {
    if (!(fabs(x) < 750)) return x < 0 ? 0 : x + INFINITY;
    double n = floor(x / (LOG_2[0] + LOG_2[1]) + 0.5);
    return ldexp(1 + small_expm1((x - n * LOG_2[0]) - n * LOG_2[1]), (int)n);
}

double lr_expm1(double x) {
    return fabs(x) < LOG_2[0] / 2 ? small_expm1(x) : lr_exp(x) - 1;
}

double lr_sinh(double x) {
    return (lr_expm1(x) - lr_expm1(-x)) / 2;
}

double lr_tanh(double x) {
    double t = lr_expm1(-2 * fabs(x));
    return copysign(-t / (t + 2), x);
}
