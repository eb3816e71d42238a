// An obstacle's move, cut into pieces so short that each vertex goes in a straight line, and what one piece
// does to a disc in its way. While a piece is worked out, the shape stays at the piece's start; time runs
// from 0 to 1.
#pragma once

#include "geometry/solids.h"

// Radians in one piece. Straight lines shrink the shape by 0.03% halfway through it.
#define MOTION_MAX_TURN 0.05

static inline int pieces_between(Pose from, Pose to) {
    return (int)max_of(ceil(fabs(to.angle - from.angle) / MOTION_MAX_TURN), 1);
}

static inline Pose pose_between(Pose from, Pose to, double share) {
    return share == 1 ? to
                      : (Pose){lerp(from.position, to.position, share),
                               from.angle + (to.angle - from.angle) * share};
}

typedef struct {
    const Shape *shape;
    Pose end;
    Vec heading;     // the unit vector of the end's angle
    Vec turn;        // and of the change in angle
    double scale;    // of the shape at the start: 1, unless it is a ghost
    double travel;   // the furthest that any of the shape goes
    Box box;         // round all that it passes over
    double reach;    // of the outline from the pivot
    bool has_sequel; // the next piece follows at once
} Motion;

Motion lr_motion(const Shape *shape, Pose end);

// The shape at `time`, when the straight lines have shrunk it a little.
Ghost lr_motion_ghost(const Motion *motion, double time);

// Where a point that the shape carries from time 0 is at `time`, and the inverse of that.
Vec lr_motion_carry(const Motion *motion, Vec point, double time);
Vec lr_motion_undo(const Motion *motion, Vec point, double time);

static inline Vec motion_vertex(const Motion *motion, uint32_t vertex, double time) {
    Vec end = shape_corner_at(motion->shape, vertex, motion->end.position, motion->heading);
    return time == 1 ? end : lerp(shape_corner(motion->shape, vertex), end, time);
}

typedef struct {
    double time;
    Vec point;
} Key;

// A point's way through one piece: straight between keys, the first at time 0 and the last at 1.
typedef Array(Key) Track;

void lr_track_straight(Memory *memory, Track *track, Vec from, Vec to);
Vec lr_track_at(const Track *track, double time);

// Pushes a disc out of the mover's way, without friction, sliding it along the other solids. `mover` sees
// only the moving shape and `others` all but it. False if the disc is crushed; its track then stops where
// that happened.
bool lr_motion_push(const Motion *motion, const Probe *mover, const Probe *others, Vec point, double radius,
                    Track *track);
