// Electric arcs: a few sines of random pitch and phase, roughened by jitter, drawn anew `rate` times a
// second.
#include "effects/effect.h"

#include <string.h>

#define STEPS_PER_WAVE 12 // straight pieces; few enough to look jagged
#define SINES 3           // each about an octave above the last
#define MIN_PITCH 0.6     // of a sine's octave; the spread keeps the arcs from running in step
#define MAX_PITCH 1.2
#define MIN_WIDTH 0.25 // of the style's, at an arc's end
#define END_RAMP 0.2   // wavelengths in which an arc leaves the path, so that it stays attached
#define JITTER 0.24    // of the amplitude

typedef struct {
    double first, last; // the stretch of the path that it leaps
    double pitches[SINES], phases[SINES];
    double widths[2];
} Arc;

// SplitMix64, by Steele, Lea and Flood.
static uint64_t next_bits(uint64_t *state) {
    uint64_t bits = *state += 0x9E3779B97F4A7C15U;
    bits = (bits ^ (bits >> 30)) * 0xBF58476D1CE4E5B9U;
    bits = (bits ^ (bits >> 27)) * 0x94D049BB133111EBU;
    return bits ^ (bits >> 31);
}

static double between(uint64_t *state, double least, double most) {
    return mix(least, most, (double)(next_bits(state) >> 11) * 0x1p-53);
}

// The arcs take turns to change, so that the whole does not strobe.
static uint64_t state_of(const LariatLightningDef *def, size_t arc, double time) {
    double beat = floor(time * def->rate + (double)arc / (double)def->arcs) + 0.0;
    uint64_t beat_bits;
    memcpy(&beat_bits, &beat, sizeof beat);
    uint64_t state = (uint64_t)def->seed << 32 | arc;
    return next_bits(&state) ^ next_bits(&beat_bits);
}

static Arc choose_arc(uint64_t *state, const LariatLightningDef *def, double path_length) {
    Arc arc = {.first = between(state, 0, max_of(path_length - def->length, 0))};
    arc.last = min_of(arc.first + def->length, path_length);
    for (int i = 0; i < SINES; i++) {
        arc.pitches[i] = between(state, MIN_PITCH, MAX_PITCH) * (1 << i) * PI / def->wavelength;
        arc.phases[i] = between(state, 0, 2 * PI);
    }
    for (int end = 0; end < 2; end++) arc.widths[end] = between(state, MIN_WIDTH, 1);
    return arc;
}

static Wave wave_at(const Arc *arc, uint64_t *state, const LariatLightningDef *def, double along) {
    static const double weights[SINES] = {0.45, 0.33, 0.22};
    double sway = 0;
    for (int i = 0; i < SINES; i++)
        sway += weights[i] * lr_sin(arc->pitches[i] * (along - arc->first) + arc->phases[i]);
    double from_end = min_of(along - arc->first, arc->last - along);
    double amplitude = def->amplitude * min_of(from_end / (END_RAMP * def->wavelength), 1);
    return (Wave){{0, amplitude * mix(sway, between(state, -1, 1), JITTER)}, amplitude};
}

// Steps end wherever the path's curves do, so that no step cuts a corner or spans a gap.
static void strike(WavePath *track, const LariatLightningDef *def, uint64_t state, LariatStrandBuffer *out) {
    Arc arc = choose_arc(&state, def, track->length);
    double step = max_of(def->wavelength / STEPS_PER_WAVE, track->length / MAX_EFFECT_STEPS);
    Walker walker = track->here;
    Vec point = lr_walk_to(&walker, arc.first);
    double width = arc.widths[0];
    for (double along = arc.first;;) {
        const LariatCurve *curve = &walker.stroke.items[walker.index];
        double end = walker.start + walker.length;
        bool is_final = walker.index + 1 == walker.stroke.count;
        along = min_of(along + step * between(&state, 0.5, 1.5), min_of(end, arc.last));
        bool is_done = along >= arc.last || (is_final && along >= end);
        Vec next = along >= end ? curve->to : bezier_point(curve, (along - walker.start) / walker.length);
        if (is_final && along >= track->length) next = curve->to;
        Vec offset = is_done ? (Vec){0, 0} : lr_wave_offset(track, along, wave_at(&arc, &state, def, along));
        double next_width =
            is_done ? arc.widths[1]
                    : mix(arc.widths[0], arc.widths[1], (along - arc.first) / (arc.last - arc.first));
        lr_emit(out, bezier_line(point, add(next, offset)), width, next_width);
        if (is_done) return;
        if (along >= end) {
            lr_walk_to_next(&walker);
            next = curve[1].from;
        }
        point = add(next, offset);
        width = next_width;
    }
}

void lr_lightning(LariatStroke path, double time, const LariatLightningDef *def, LariatStrandBuffer *out) {
    for (size_t arc = 0; arc < def->arcs; arc++) {
        WavePath track = lr_wave_path(path, def->amplitude);
        strike(&track, def, state_of(def, arc, time), out);
    }
}
