// A solid body's shape. It is a circle among the solids, under the body's own slot, so lines meet it as they
// meet any obstacle. Bodies do not see it: the body solver keeps them apart. All of this is for use within an
// edit.
#pragma once

#include "world/body.h"

// Gives the body its shape, which no line knows of yet. False when memory runs out.
bool lr_solid_body_add(LariatWorld *world, Body *body);

// Sweeps the shape to where the body now is, through the lines near it. Several bodies may be swept, in
// turns, before they settle.
void lr_solid_body_sweep(LariatWorld *world, Body *body);

// Has the lines adapt to the sweeps so far.
void lr_solid_body_settle(LariatWorld *world, Body *body);

// Puts the shape where the body now is, as if it were destroyed and created there.
void lr_solid_body_teleport(LariatWorld *world, Body *body);

// After solids have pushed or crushed bodies: takes the shape of each enlisted body to it.
void lr_solid_bodies_follow(LariatWorld *world);

// Shows the lines that the shape has just entered the solids, or left them.
void lr_solid_body_announce(LariatWorld *world, const Shape *gone, const Shape *fresh);
