// A fired rope: a corkscrew, tight at the gun and drawn out toward the tip, that is then pulled straight.
#include "effects/effect.h"

#define STEPS_PER_WAVE 12
#define OBLIQUITY 0.15  // how much of its depth shows along the path; much more makes loops and cusps
#define PERSPECTIVE 0.4 // how much wider its near side looks, which is what tells it from a flat wave
#define SPINS 3         // turns that run out along it, from the shot until it is straight

// In wavelengths.
#define FIRST_PITCH 0.4 // the length of a turn at the gun
#define LAST_PITCH 1.9  // the same, as the rope comes straight
#define PITCH_GAIN 0.45 // from one turn to the next
#define OPENING 0.6     // from the gun to the full radius
#define STRAIGHT_TIP 1.5
#define FULL_DEPTH 0.25 // the radius from which all of the perspective shows

typedef struct {
    WavePath track;
    const LariatUncoilDef *def;
    double first, last; // the stretch of the path that the rope has reached
    double amplitude;
    double pitch, spin; // at the gun, in wavelengths; in turns
} Shot;

typedef struct {
    Vec point;
    double width;
} Sample;

// Each turn is longer than the one before by the same amount k. So at a distance d from the gun the pitch is
// p = sqrt(p0² + 2 k d), and (p - p0) / k turns have passed.
static double turns_at(const Shot *shot, double from_gun) {
    double pitch = sqrt(shot->pitch * shot->pitch + 2 * PITCH_GAIN * from_gun / shot->def->wavelength);
    return (pitch - shot->pitch) / PITCH_GAIN;
}

// The corkscrew's radius is a cone: it opens as it leaves the gun, and narrows to a straight tip.
static double swell_at(const Shot *shot, double from_gun) {
    double reached = shot->last - shot->first, wavelength = shot->def->wavelength;
    double share = from_gun / reached;
    return ease(from_gun / (OPENING * wavelength)) * (1 - share * share) *
           ease((reached - from_gun) / (STRAIGHT_TIP * wavelength));
}

static Sample sample(Shot *shot, const Walker *walker, double t) {
    double along = walker->start + t * walker->length;
    double from_gun = max_of(shot->def->reverse ? shot->last - along : along - shot->first, 0);
    double phase = 2 * PI * (turns_at(shot, from_gun) - shot->spin);
    double amplitude = shot->amplitude * swell_at(shot, from_gun);
    Wave wave = {{OBLIQUITY * amplitude * lr_cos(phase), amplitude * lr_sin(phase)}, amplitude};
    Vec point = bezier_point(&walker->stroke.items[walker->index], t);
    double depth = min_of(amplitude / (FULL_DEPTH * shot->def->wavelength), 1);
    return (Sample){add(point, lr_wave_offset(&shot->track, along, wave)),
                    1 + PERSPECTIVE * lr_cos(phase) * depth};
}

// `joint` is where the rope so far ends: used again, it joins the curves to the last bit.
static void wind_curve(Shot *shot, const Walker *walker, Sample *joint, LariatStrandBuffer *out) {
    double end = walker->start + walker->length;
    double first = shot->first <= walker->start ? 0 : (shot->first - walker->start) / walker->length;
    double last = shot->last >= end ? 1 : (shot->last - walker->start) / walker->length;
    double step = max_of(shot->def->wavelength / STEPS_PER_WAVE, shot->track.length / MAX_EFFECT_STEPS);
    int steps = (int)max_of(ceil((last - first) * walker->length / step), 1);
    const LariatCurve *curve = &walker->stroke.items[walker->index];
    if (out->count == 0 || !same_point(curve[-1].to, curve->from)) *joint = sample(shot, walker, first);
    for (int i = 1; i <= steps; i++) {
        Sample middle = sample(shot, walker, mix(first, last, (i - 0.5) / steps));
        Sample next = sample(shot, walker, i == steps ? last : mix(first, last, (double)i / steps));
        lr_emit(out, bezier_through(joint->point, middle.point, next.point), joint->width, next.width);
        *joint = next;
    }
}

static void wind(Shot *shot, LariatStrandBuffer *out) {
    Walker walker = shot->track.here;
    Sample joint = {0};
    for (;; lr_walk_to_next(&walker)) {
        if (walker.start + walker.length >= shot->first) wind_curve(shot, &walker, &joint, out);
        if (walker.index + 1 == walker.stroke.count || walker.start + walker.length > shot->last) return;
    }
}

void lr_uncoil(LariatStroke path, double time, const LariatUncoilDef *def, LariatStrandBuffer *out) {
    time = max_of(time, 0);
    Shot shot = {lr_wave_path(path, def->amplitude), def, 0, 0, def->amplitude, FIRST_PITCH, 0};
    if (time >= def->flight_time + def->settle_time || shot.track.length == 0) {
        for (size_t i = 0; i < path.count; i++) lr_emit(out, path.items[i], 1, 1);
        return;
    }
    double reached = shot.track.length * (time < def->flight_time ? time / def->flight_time : 1);
    shot.first = def->reverse ? shot.track.length - reached : 0;
    shot.last = def->reverse ? shot.track.length : reached;
    if (shot.last <= shot.first) {
        Vec gun = def->reverse ? path.items[path.count - 1].to : path.items[0].from;
        lr_emit(out, bezier_line(gun, gun), 1, 1);
        return;
    }
    if (time > def->flight_time) {
        double unsettled = 1 - (time - def->flight_time) / def->settle_time;
        shot.amplitude *= unsettled * unsettled;
        shot.pitch = mix(LAST_PITCH, FIRST_PITCH, unsettled);
    }
    shot.spin = SPINS * time / (def->flight_time + def->settle_time);
    wind(&shot, out);
}
