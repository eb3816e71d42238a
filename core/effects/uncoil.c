// A fired rope: a corkscrew, seen a little from behind, that follows the tip out and is then pulled straight.
#include "effects/effect.h"

#define STEPS_PER_WAVE 12
#define OBLIQUITY 0.85   // how much of the corkscrew's depth shows along the path
#define PERSPECTIVE 0.18 // how much wider its near side looks

typedef struct {
    WavePath track;
    const LariatUncoilDef *def;
    double first, last; // the stretch of the path that the rope has reached
    double amplitude, spin;
} Shot;

typedef struct {
    Vec point;
    double width;
} Sample;

static Sample sample(Shot *shot, const Walker *walker, double t) {
    double along = walker->start + t * walker->length;
    double wavelength = shot->def->wavelength;
    double from_gun = shot->def->reverse ? shot->last - along : along - shot->first;
    double from_tip = shot->last - shot->first - from_gun;

    // The coils open as they leave the gun, and are drawn out long and thin behind the tip.
    double swell = ease(from_gun / (0.8 * wavelength)) * ease(from_tip / (1.2 * wavelength));
    swell *= mix(0.7, 1, from_tip / (shot->last - shot->first));
    double phase = 2 * PI * from_gun / wavelength - shot->spin;
    double amplitude = shot->amplitude * swell;
    Wave wave = {{OBLIQUITY * amplitude * lr_cos(phase), amplitude * lr_sin(phase)}, amplitude};
    Vec point = bezier_point(&walker->stroke.items[walker->index], t);
    return (Sample){add(point, lr_wave_offset(&shot->track, along, wave)),
                    1 + PERSPECTIVE * lr_cos(phase) * min_of(amplitude / (0.25 * wavelength), 1)};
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
    Shot shot = {lr_wave_path(path, def->amplitude), def, 0, 0, def->amplitude, 0};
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
    }
    shot.spin = 6 * PI * time / (def->flight_time + def->settle_time);
    wind(&shot, out);
}
