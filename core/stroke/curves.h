// Paths and strands as quadratic Béziers, and places along them.
#pragma once

#include "simulate/strand/strand.h"

typedef Array(LariatCurve) Curves;

// Both replace what `curves` held, and yield at least one curve unless every link is cut.
void lr_curves_of_path(Memory *memory, const Path *path, Curves *curves);
void lr_curves_of_strand(Memory *memory, const Strand *strand, Curves *curves);

// `curves` must not be empty. Gaps between curves have no length.
LariatPlace lr_curves_place(const Curves *curves, double along);
LariatPlace lr_curves_nearest(const Curves *curves, Vec point);
