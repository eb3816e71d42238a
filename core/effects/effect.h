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

void lr_emit(LariatStrandBuffer *out, LariatCurve curve, double from_width, double to_width);

// Each appends to `out`. A path must have a curve. `nodes` come as the neck's past places, newest first.
void lr_uncoil(LariatStroke path, double time, const LariatUncoilDef *def, LariatStrandBuffer *out);
void lr_lightning(LariatStroke path, double time, const LariatLightningDef *def, LariatStrandBuffer *out);
void lr_scarf(Vec *nodes, double time, const LariatScarfDef *def, LariatStrandBuffer *out);

// An effect's steps lengthen on a very long path, so that it has no more than this many besides the path's
// curves.
#define MAX_EFFECT_STEPS 4096
