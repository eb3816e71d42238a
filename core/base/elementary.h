// Elementary functions that give the same bits on every machine. The C library's differ in their last digit
// between systems, and even between two processors under one system, and a simulation magnifies that. These
// use only the operations that IEEE 754 defines exactly, and are good to a few roundings.
#pragma once

#include <math.h>

#define PI 3.14159265358979323846

// Beyond 1e12 radians these three lose digits, though still alike everywhere.
double lr_sin(double x);
double lr_cos(double x);
double lr_tan(double x);

double lr_exp(double x);
double lr_expm1(double x);
double lr_sinh(double x);
double lr_tanh(double x);

// For |x| up to tan(pi/8). The terms interpolate (atan(x) - x) / x^3 at Chebyshev nodes in x^2.
static inline double small_arctangent(double x) {
    static const double c[] = {-0.3333333333333333,  0.19999999999995513,  -0.1428571428466518,
                               0.11111111015146714,  -0.0909090457366906,  0.07692183087342026,
                               -0.06664509989818045, 0.058581362519061465, -0.05085383488842831,
                               0.03922974453661223,  -0.019174543572021332};
    double x2 = x * x, x4 = x2 * x2, x8 = x4 * x4;
    double low = (c[0] + c[1] * x2) + (c[2] + c[3] * x2) * x4,
           middle = (c[4] + c[5] * x2) + (c[6] + c[7] * x2) * x4, high = (c[8] + c[9] * x2) + c[10] * x4;
    return x + x * x2 * (low + middle * x8 + high * (x8 * x8));
}

// Inline, because every move of a hand takes one.
static inline double lr_atan2(double y, double x) {
    const double tan_eighth = 0.41421356237309503;
    double run = fabs(x), rise = fabs(y), angle;
    if (rise <= tan_eighth * run) {
        angle = rise > 0 ? small_arctangent(rise / run) : 0;
    } else if (run <= tan_eighth * rise) {
        angle = PI / 2 - small_arctangent(run / rise);
    } else {
        angle = PI / 4 + small_arctangent((rise - run) / (rise + run));
    }
    return copysign(signbit(x) ? PI - angle : angle, y);
}
