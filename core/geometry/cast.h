// Moving a disc in a straight line until it touches something, and where it goes from there.
#pragma once

#include "geometry/solids.h"

typedef struct {
    Vec point;     // where the disc's centre stops
    double travel; // how far that is
    Vec normal;
    double depth; // how far the disc was already sunk
    bool at_end;  // on a corner, not on a face
    Edge edge;
} Hit;

// The first surface that a disc would sink into on its way. One that it is already in stops only a move
// further in.
bool lr_cast(const Probe *probe, Vec from, Vec to, double radius, Hit *hit);

// The same among a list of edges.
bool lr_cast_among(const Probe *probe, const Edges *edges, Vec from, Vec to, double radius, Hit *hit);

// The same for one edge.
bool lr_cast_edge(const Edge *edge, Vec from, Vec to, double radius, double tolerance, Hit *hit);

// Whether a disc is far from all these edges on its way, so that a cast would surely find nothing.
static inline bool passes_far_from(const Probe *probe, const Edges *edges, Vec from, Vec to, double radius) {
    Box way = box_grown(box_of(from, to), radius + 2 * END_SKIN * probe->tolerance);
    for (uint32_t i = 0; i < edges->count; i++) {
        const Edge *edge = &edges->items[i];
        if (boxes_overlap(way, edge_box(edge))) return false;
    }
    return true;
}

// Whether a rope of this radius can lie along the segment without entering an edge.
bool lr_rope_fits(const Probe *probe, Vec from, Vec to, double radius);

// How far along that it gets. Unlike a cast, it passes all that it only grazes.
Vec lr_rope_reach(const Probe *probe, Vec from, Vec to, double radius);

// Whether it can lie at the point.
static inline bool probe_is_open(const Probe *probe, Vec point, double radius) {
    return lr_rope_fits(probe, point, point, radius) && !lr_probe_encloser(probe, point);
}

// The first surface on a ray, which may start on one or inside a solid.
bool lr_cast_ray(const Probe *probe, Vec from, Vec to, Hit *hit);

// The next straight piece of a disc's way to a target: straight at it, else along what is in the way. False
// when no way leads nearer.
bool lr_slide_step(const Probe *probe, Vec from, Vec target, double radius, Vec *to);

// Walks a disc toward a target, no further in all than the target was, and appends each piece's end to
// `trail`, which may be null. Returns where it stops.
Vec lr_slide(const Probe *probe, Vec from, Vec target, double radius, Points *trail);

// What is left of a sliding move. It may go no further in all than its target was.
typedef struct {
    Vec target;
    double allowance, spare; // the spare pays for grazes
    int pieces;
} Walk;

#define WALK_SPARE 1e-9 // of a move's length, which rounding may add over its pieces
enum {
    WALK_GRAZES = 32,  // skins that a move may spend on stepping round corners that it only touches
    WALK_PIECES = 256, // after which it is caught in a hollow, and stops
};

static inline Walk walk_start(const Probe *probe, Vec from, Vec target) {
    double length = distance(from, target),
           spare = WALK_GRAZES * END_SKIN * probe->tolerance + WALK_SPARE * length;
    return (Walk){target, length + spare, spare, WALK_PIECES};
}

static inline bool walk_goes_on(const Walk *walk, Vec at) {
    return walk->pieces > 0 && walk->allowance > 0 && !same_point(at, walk->target);
}

// Returns the end of as much of the piece as the move can afford.
static inline Vec walk_spend(Walk *walk, Vec from, Vec to) {
    double length = distance(from, to), allowance = walk->allowance;
    walk->pieces--;
    if (length > walk->spare / 4) walk->allowance -= length; // a sidestep is free
    return length <= allowance ? to : lerp(from, to, max_of(allowance - walk->spare, 0) / length);
}
