// Sliding is a greedy descent on the distance to the target. It keeps no state between pieces.
#include "geometry/cast.h"

typedef struct {
    const Probe *probe;
    Vec from, target;
    double radius, hair;
} Slide;

// Whether the way to `aim` gets anywhere; `hit` is set when it does not.
static bool advance(const Slide *slide, Vec aim, Vec *to, Hit *hit) {
    bool blocked = lr_cast(slide->probe, slide->from, aim, slide->radius, hit);
    *to = blocked ? hit->point : aim;
    return !blocked || hit->travel > slide->probe->tolerance;
}

// A disc of no size that only grazes a corner, as one does on the lines of a grid, hits that corner's hair.
// Its normal means nothing, so step aside to where the way ahead is open.
static bool sidestep(const Slide *slide, const Hit *hit, Vec *to) {
    if (!hit->at_end || hit->edge.radius + slide->radius > slide->hair) return false;
    Vec ahead = unit_or(sub(slide->target, slide->from), hit->normal), aside = perp(ahead);
    if (dot(aside, hit->normal) < 0) aside = neg(aside);
    for (int side = 0; side < 2; side++, aside = neg(aside)) {
        Vec beside = add_scaled(add_scaled(slide->from, aside, 2 * slide->hair), ahead, -slide->hair / 2);
        Vec beyond = add_scaled(beside, ahead, 8 * slide->hair);
        Hit other;
        if (lr_cast(slide->probe, beside, beyond, slide->radius, &other)) continue;
        // Straight to `beyond` would hit the hair again, so this piece ends beside the corner.
        Vec level = add_scaled(beside, ahead, slide->hair / 2);
        if (!lr_cast(slide->probe, slide->from, level, slide->radius, &other)) {
            *to = level;
            return true;
        }
        if (!lr_cast(slide->probe, slide->from, beside, slide->radius, &other)) {
            *to = beside;
            return true;
        }
    }
    return false;
}

static bool along_surface(const Slide *slide, Hit *hit, Vec *to) {
    Vec tangent = perp(hit->normal), wish = sub(slide->target, slide->from);
    double travel = dot(wish, tangent);
    if (fabs(travel) <= 2 * slide->hair) return false;
    // The lift undoes what rounding would otherwise add up over many slides.
    Vec lifted = add_scaled(slide->from, hit->normal, min_of(hit->depth, slide->hair));
    return advance(slide, add_scaled(lifted, tangent, travel), to, hit);
}

bool lr_slide_step(const Probe *probe, Vec from, Vec target, double radius, Vec *to) {
    Slide slide = {probe, from, target, radius, END_HAIR * probe->tolerance};
    Hit hit;
    if (advance(&slide, target, to, &hit)) return true;
    if (distance(from, target) <= 2 * slide.hair) return false;
    for (int surface = 0; surface < 2; surface++) {
        if (sidestep(&slide, &hit, to) || along_surface(&slide, &hit, to)) return true;
    }
    return false;
}

Vec lr_slide(const Probe *probe, Vec from, Vec target, double radius, Points *trail) {
    Walk walk = walk_start(probe, from, target);
    for (Vec to; walk_goes_on(&walk, from) && lr_slide_step(probe, from, target, radius, &to); from = to) {
        to = walk_spend(&walk, from, to);
        if (trail && !array_push(probe->memory, trail, to)) break;
    }
    return from;
}
