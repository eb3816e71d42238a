// The steps of an update by which chains and the bodies on them act on each other; see world/chain_spans.h.
#pragma once

#include "world/chain.h"

// Before the bodies move: brings the spans up to date, and adds each chain's mass to the bodies that bear it.
void lr_chain_loads_begin(LariatWorld *world);

// Lays the spans that are missing in a region, which a solid body is about to be moved through between
// updates.
void lr_chain_spans_renew_in(LariatWorld *world, Region region);

// After they have moved: gives the bodies their own masses again.
void lr_chain_loads_end(LariatWorld *world);

// After a loaded chain's step: gives its links the tensions of their spans.
void lr_chain_take_tensions(const LariatWorld *world, ChainObject *object);
