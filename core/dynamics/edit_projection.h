// What ropes do to bodies outside an update. A call that would leave a rope too long draws its bodies at
// once, by projection.
#pragma once

#include "world/rope.h"

// These are for use within an edit. Each takes up only what the edit has added: a rope that was too long
// already, after a snag, is taken up smoothly by the updates.
void lr_project_rope(LariatWorld *world, Rope *rope);
void lr_project_edit(
    LariatWorld *world); // all that are enlisted, and whatever an enlisted body has sunk into

// The same after an obstacle has moved, none of it further than `travel`. No body goes much faster than it.
void lr_project_after_move(LariatWorld *world, double travel);

// Draws the rest of a body's island after it.
void lr_project_after_body(LariatWorld *world, Body *body);

// Slides a body toward a target, with what it drags or pushes, as far as they can all go.
void lr_body_walk(LariatWorld *world, Body *body, Vec target);

// Makes what the edit has done to bodies and rope ends part of the next update's motion, so that it can give
// speed.
void lr_count_as_motion(LariatWorld *world);

// A whole edit, but for `conclude`: moves a free end, dragging the rope's loads. False, with nothing done, if
// it has none or the way ends in a trap.
bool lr_rope_tow(LariatWorld *world, Rope *rope, LariatEnd end, Vec target);
