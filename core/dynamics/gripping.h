// The changes of a grip that may have to move bodies. Each is a whole edit.
#pragma once

#include "world/spans.h"

// Leaves `grip` null if the line cannot reach the body. The world is then sound, but not bit for bit as it
// was.
LariatStatus lr_grip_create(LariatWorld *world, Ref line, Body *body, const LariatGripDef *def, Grip **grip);

double lr_grip_distance(const LariatWorld *world, const Grip *grip);

// Slides it as far toward this distance as the ends, the other grips and the solids allow.
LariatStatus lr_grip_move(LariatWorld *world, Grip *grip, double distance);

// But for `conclude`: moves a free end of a span, towing the bodies that it must. Unless it `always_arrives`,
// it stops at the limit if they cannot follow.
void lr_span_move_end(LariatWorld *world, Rope *span, LariatEnd end, Vec target, bool always_arrives);

LariatStatus lr_grip_destroy(LariatWorld *world, Grip *grip);
LariatStatus lr_body_drop_grips(LariatWorld *world, const Body *body);

// A grip of the body on a chain that does not reach to where the body is, or null.
Grip *lr_overstretched_chain_grip(const LariatWorld *world, const Body *body);

// Within an edit: draws a free hand in, and draws the bodies, until no span of the rope is too long.
void lr_spans_meet_limits(LariatWorld *world, Rope *rope);
