#include "geometry/planes.h"

#define PARALLEL 1e-9 // rad; planes that are nearer to it meet only by rounding

static inline bool allows(const Planes *planes, Vec point, double tolerance) {
    for (int i = 0; i < planes->count; i++) {
        if (!(dot(planes->normals[i], point) >= planes->heights[i] - tolerance)) return false;
    }
    return true;
}

static inline Vec shadow_on(const Planes *planes, int i, Vec point) {
    return add_scaled(point, planes->normals[i], planes->heights[i] - dot(planes->normals[i], point));
}

// The answer is the wish itself, its shadow on one plane, or the meeting of two.
bool lr_planes_nearest(const Planes *planes, Vec wish, double tolerance, Vec *nearest) {
    *nearest = wish;
    if (allows(planes, wish, 0)) return true;
    if (planes->count == 1) {
        *nearest = shadow_on(planes, 0, wish);
        return allows(planes, *nearest, tolerance);
    }
    double least = INFINITY;
    for (int i = 0; i < planes->count; i++) {
        Vec normal = planes->normals[i];
        Vec shadow = shadow_on(planes, i, wish);
        for (int k = 0; k <= i; k++) {
            Vec point = shadow;
            if (k < i) {
                double slope = dot(planes->normals[k], perp(normal));
                if (fabs(slope) < PARALLEL) continue;
                point = add_scaled(shadow, perp(normal),
                                   (planes->heights[k] - dot(planes->normals[k], shadow)) / slope);
            }
            double away = dot(sub(point, wish), sub(point, wish));
            if (away >= least || !allows(planes, point, tolerance)) continue;
            least = away;
            *nearest = point;
        }
    }
    return least < INFINITY;
}
