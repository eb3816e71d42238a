// Sliding is a greedy descent on the distance to the target. It keeps no state between pieces.
#include "geometry/cast.h"

#define LEAST_SHARE (1 / 64.0) // of a slide, in its first piece
enum { PAST_GRAZE = 10 };      // skins beyond a grazed corner to which the way must be open

typedef struct {
    const Probe *probe;
    Vec from, target;
    double radius, skin;
} Slide;

// Whether the way to `aim` gets anywhere; `hit` is set when it does not.
static bool advance(const Slide *slide, Vec aim, Vec *to, Hit *hit) {
    bool blocked = lr_cast(slide->probe, slide->from, aim, slide->radius, hit);
    *to = blocked ? hit->point : aim;
    return !blocked || hit->travel > slide->probe->tolerance;
}

// How far ahead the way passes within a few skins of an end of the edge, and how far aside; false if it does
// not.
static bool find_graze(const Slide *slide, const Edge *edge, Vec ahead, Vec *graze) {
    for (int end = 0; end < 2; end++) {
        Vec offset = sub(end ? edge->to : edge->from, slide->from);
        *graze = (Vec){dot(ahead, offset), cross(ahead, offset)};
        graze->y -= sign_of(graze->y) * edge->radius;
        bool is_on_the_way = graze->x > -2 * slide->skin && graze->x < distance(slide->from, slide->target);
        if (is_on_the_way && fabs(graze->y) <= 4 * slide->skin) return true;
    }
    return false;
}

// A disc of no size that only grazes a corner, as one does on the lines of a grid, hits that corner's skin.
// Sliding would turn it aside for nothing, so it steps to where the way ahead is open.
static bool sidestep(const Slide *slide, const Hit *hit, Vec *to) {
    Vec ahead = unit_or(sub(slide->target, slide->from), hit->normal), graze;
    if (slide->radius > slide->skin || !find_graze(slide, &hit->edge, ahead, &graze)) return false;
    double first = sign_of(cross(ahead, hit->normal));
    for (int attempt = 0; attempt < 4; attempt++) {
        // Level with where it is if it can be, else a little back, on one side and then on the other.
        double side = attempt < 2 ? first : -first;
        Vec step = {attempt % 2 ? -2 * slide->skin : 0, side * (2 * slide->skin + max_of(side * graze.y, 0))};
        Vec beside = add(slide->from, rotate(step, ahead));
        Vec beyond = add_scaled(beside, ahead, graze.x + PAST_GRAZE * slide->skin);
        Hit other;
        if (lr_cast(slide->probe, slide->from, beside, slide->radius, &other) ||
            lr_cast(slide->probe, beside, beyond, slide->radius, &other))
            continue;
        *to = beside;
        return true;
    }
    return false;
}

// Of a tile map's face, the side of the one tile that is nearest, so that a slide goes as it would on
// rectangles.
static Edge side_under(const Edge *edge, Vec point) {
    if (edge->tile_sides < 2) return *edge;
    double count = edge->tile_sides,
           index = min_of(floor(count * nearest_share(edge->from, edge->to, point)), count - 1);
    return (Edge){.from = lerp(edge->from, edge->to, index / count),
                  .to = lerp(edge->from, edge->to, (index + 1) / count)};
}

// A long move that clips a small thing must not fly off along that tangent. Returns as much of `travel` as
// takes the disc past the surface, to where it can head for its target again.
static double way_past(const Slide *slide, const Hit *hit, Vec tangent, double travel) {
    Edge side = side_under(&hit->edge, slide->from), *edge = &side;
    Vec ahead = mul(tangent, sign_of(travel));
    double face = max_of(dot(sub(edge->from, slide->from), ahead), dot(sub(edge->to, slide->from), ahead));
    double length = max_of(face, 0) + max_of(2 * (edge->radius + slide->radius), LEAST_SHARE * fabs(travel));
    length += 4 * slide->skin;
    while (length < fabs(travel)) {
        Vec turn = add_scaled(slide->from, ahead, length);
        Vec onward = lerp(turn, slide->target, min_of(length / distance(turn, slide->target), 1));
        Hit other;
        if (!lr_cast(slide->probe, turn, onward, slide->radius, &other)) return sign_of(travel) * length;
        length *= 2;
    }
    return travel;
}

static bool along_surface(const Slide *slide, Hit *hit, Vec *to) {
    Vec tangent = perp(hit->normal), wish = sub(slide->target, slide->from);
    double travel = dot(wish, tangent);
    if (fabs(travel) <= 2 * slide->skin) return false;
    // The lift undoes what rounding would otherwise add up over many slides.
    Vec lifted = add_scaled(slide->from, hit->normal, min_of(hit->depth, slide->skin));
    return advance(slide, add_scaled(lifted, tangent, way_past(slide, hit, tangent, travel)), to, hit);
}

bool lr_slide_step(const Probe *probe, Vec from, Vec target, double radius, Vec *to) {
    Slide slide = {probe, from, target, radius, END_SKIN * probe->tolerance};
    Hit hit;
    if (advance(&slide, target, to, &hit)) return true;
    if (distance(from, target) <= 2 * slide.skin) return false;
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
