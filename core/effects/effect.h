// What the effects share: a walk along a path, a wave laid over it, and the caller's buffer.
#pragma once

#include "stroke/bezier.h"

// A place on a stroke. Seeking costs as much as the curves passed.
typedef struct {
    LariatStroke stroke;
    size_t index;
    double start, length; // of the curve at `index`
} Walker;

enum { TURN_WINDOWS = 3 };

// Bends a wave along a path, and keeps it to the outside of the path's turns, where no obstacle is.
typedef struct {
    Walker here, behind[TURN_WINDOWS], ahead[TURN_WINDOWS];
    double length;    // of the path
    double amplitude; // the wave's greatest
} WavePath;

// `x` runs along the path and `y` across it, within `amplitude` of it.
typedef struct {
    Vec offset;
    double amplitude;
} Wave;

// The path must have a curve.
WavePath lr_wave_path(LariatStroke path, double amplitude);
Vec lr_walk_to(Walker *walker, double along);
void lr_walk_to_next(Walker *walker);
Vec lr_wave_offset(WavePath *track, double along, Wave wave);

bool lr_is_valid_path(LariatStroke path);
void lr_emit(LariatStrandBuffer *out, LariatCurve curve, double from_width, double to_width);

static inline bool is_in_range(double value, double least) {
    return value >= least && value <= LARIAT_MAX_COORDINATE;
}

static inline bool is_valid_point(Vec point) {
    return is_in_range(fabs(point.x), 0) && is_in_range(fabs(point.y), 0);
}

// An effect's steps lengthen on a very long path, so that it has no more than this many besides the path's
// curves.
#define MAX_EFFECT_STEPS 4096
