// A change in what meets what. To each object, a solid that it now sees has just been created, and one that
// it no longer sees has been destroyed.
#pragma once

#include "world/world.h"

// Before the change: notes who sees what, for the object in this slot, the bodies at its ends if it is a
// rope, and everything round its shape if it has one.
void lr_refilter_begin(LariatWorld *world, uint32_t index);

// After the change, within an edit: enlists and adapts each object for which the answer is now different. If
// the edit fails, the caller takes the change back and calls solids_forget.
void lr_refilter(LariatWorld *world);

// Once the edit has succeeded: has the next update look again at what was noted. No change of a sensor, a
// one-way top or another body is shown, so a sleeper would miss it.
void lr_refilter_end(LariatWorld *world);
