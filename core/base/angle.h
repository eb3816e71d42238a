// An arctangent that is good to two roundings. Every move of a hand takes one, and the C library's costs
// three times as much and differs between machines.
#pragma once

#include "base/vec.h"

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

// As atan2(a.y, a.x).
static inline double angle_of(Vec a) {
    const double tan_eighth = 0.41421356237309503;
    double x = fabs(a.x), y = fabs(a.y), angle;
    if (y <= tan_eighth * x) {
        angle = y > 0 ? small_arctangent(y / x) : 0;
    } else if (x <= tan_eighth * y) {
        angle = PI / 2 - small_arctangent(x / y);
    } else {
        angle = PI / 4 + small_arctangent((y - x) / (y + x));
    }
    return copysign(signbit(a.x) ? PI - angle : angle, a.y);
}
