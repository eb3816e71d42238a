// Walks paths for the effects.
#include "effects/effect.h"

#define CLOSING_TURN 0.25 // radians; a turn this sharp keeps a wave wholly outside it

WavePath lr_wave_path(LariatStroke path, double amplitude) {
    Walker walker = {path, 0, 0, bezier_rough_length(path.items)};
    WavePath track = {.here = walker, .length = stroke_rough_length(path), .amplitude = amplitude};
    for (int i = 0; i < TURN_WINDOWS; i++) track.behind[i] = track.ahead[i] = walker;
    return track;
}

void lr_walk_to_next(Walker *walker) {
    walker->start += walker->length;
    walker->length = bezier_rough_length(&walker->stroke.items[++walker->index]);
}

Vec lr_walk_to(Walker *walker, double along) {
    while (along > walker->start + walker->length && walker->index + 1 < walker->stroke.count)
        lr_walk_to_next(walker);
    while (along < walker->start && walker->index > 0) {
        walker->length = bezier_rough_length(&walker->stroke.items[--walker->index]);
        walker->start = walker->index > 0 ? walker->start - walker->length : 0;
    }
    double t = walker->length > 0 ? clamp((along - walker->start) / walker->length, 0, 1) : 0;
    return bezier_point(&walker->stroke.items[walker->index], t);
}

// A turn to one side, seen through a short window or a long one, closes that side to the wave.
Vec lr_wave_offset(WavePath *track, double along, Wave wave) {
    static const double windows[TURN_WINDOWS] = {0.4, 1.5, 4}; // in amplitudes
    Vec here = lr_walk_to(&track->here, along);
    Vec heading = {0, 0};
    double right = 1;
    double left = 1;
    for (int i = 0; i < TURN_WINDOWS; i++) {
        double window = windows[i] * track->amplitude;
        Vec arriving = unit_or(sub(here, lr_walk_to(&track->behind[i], along - window)), (Vec){0, 0});
        Vec leaving = unit_or(sub(lr_walk_to(&track->ahead[i], along + window), here), arriving);
        if (i == 0) heading = unit_or(add(arriving, leaving), leaving);
        double turn = angle_between(arriving, leaving) / CLOSING_TURN;
        right = min_of(right, 1 - ease(turn));
        left = min_of(left, 1 - ease(-turn));
    }
    double across = (wave.offset.y * (right + left) + wave.amplitude * (right - left)) / 2;
    return rotate((Vec){wave.offset.x * min_of(right, left), across}, heading);
}

void lr_emit(LariatStrandBuffer *out, LariatCurve curve, double from_width, double to_width) {
    size_t i = out->count++;
    if (i >= out->capacity) return;
    out->curves[i] = curve;
    if (!out->widths) return;
    out->widths[2 * i] = from_width;
    out->widths[2 * i + 1] = to_width;
}
