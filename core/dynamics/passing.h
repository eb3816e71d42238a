// A line passes through a solid body that holds it, by a tie, a grip or a pin. Once the body has let go, the
// line goes on passing through until the two are clear of each other, so that letting go moves nothing.
#pragma once

#include "world/body.h"

// Whether lr_passing_begin would change anything.
bool lr_passing_is_due(const LariatWorld *world, uint32_t line, const Body *body);

// A whole edit, for before a body takes hold of a line. Null is no body.
LariatStatus lr_passing_begin(LariatWorld *world, uint32_t line, const Body *body);

// The same for any solid, such as one that another engine lets pass over a tie.
LariatStatus lr_passing_begin_solid(LariatWorld *world, uint32_t line, const Shape *shape);

// A whole edit, but for `conclude`: each line sees again the bodies that it is clear of.
void lr_passing_update(LariatWorld *world);
