// A polyline round the outside of a path. Dragging a fresh path along it changes a path other than at its
// ends.
#pragma once

#include "solve/workspace.h"

// Coarse enough to be quick, and fine enough that an outline seldom has to close in.
#define FOLLOW_STEP 0.5

// Appends a polyline that follows the path from one distance to another, leaving out its first point. It goes
// round the outside of each arc, in steps of at most `step` radians, and closer where another solid is near.
void lr_path_outline(const Probe *probe, const Path *path, double from, double to, double step,
                     Points *points);

// The same for the corners round part of one arc. Angles count from where the rope arrives, signed like the
// span.
void lr_arc_outline(const Probe *probe, const Path *path, const Node *node, double from, double to,
                    double step, Points *points);

// Drags the hand of `path`, which is on `guide` at distance `from`, along it to distance `to`.
void lr_path_follow(Workspace *work, const Probe *probe, Path *path, const Path *guide, double from,
                    double to);

// Lays the path anew, and drags its hand from the anchor through the points.
void lr_path_lay_along(const Probe *probe, Path *path, Vec anchor, const Points *points);

// Pulls the path tight again among the solids that the probe now sees.
void lr_path_tighten(Workspace *work, const Probe *probe, Path *path);
