// As lanes.h, for floats: one for each of FLOAT_LANES chains, in SSE2 or NEON where the compiler has vectors.
#pragma once

#include <math.h>
#include <stdbool.h>

#include "base/simd.h"

// clang-format off
#ifdef HAS_VECTORS

#define FLOAT_LANES 4
#define FLOATS_FUNCTION __attribute__((always_inline)) static inline
#define GATHER(items, index, member) \
    ((Floats){(items)[(index)[0]].member, (items)[(index)[1]].member, \
              (items)[(index)[2]].member, (items)[(index)[3]].member})

typedef float Floats __attribute__((vector_size(16)));
typedef __typeof__((Floats){0} < (Floats){0}) Flags;
FLOATS_FUNCTION Floats floats_of(float x) { return (Floats){x, x, x, x}; }
FLOATS_FUNCTION float floats_at(Floats x, int lane) { return x[lane]; }
FLOATS_FUNCTION Floats pick(Flags flags, Floats yes, Floats no) { return (Floats)((flags & (Flags)yes) | (~flags & (Flags)no)); }
#ifdef __SSE2__
#include <emmintrin.h>
FLOATS_FUNCTION Floats floats_sqrt(Floats x) { return _mm_sqrt_ps(x); }
FLOATS_FUNCTION bool flags_any(Flags flags) { return _mm_movemask_ps((Floats)flags) != 0; }
#else
FLOATS_FUNCTION Floats floats_sqrt(Floats x) { return (Floats){sqrtf(x[0]), sqrtf(x[1]), sqrtf(x[2]), sqrtf(x[3])}; }
FLOATS_FUNCTION bool flags_any(Flags flags) { return (flags[0] | flags[1] | flags[2] | flags[3]) != 0; }
#endif

#else

#define FLOAT_LANES 1
#define FLOATS_FUNCTION static inline
#define GATHER(items, index, member) ((Floats)(items)[(index)[0]].member)

typedef float Floats;
typedef bool Flags;
FLOATS_FUNCTION Floats floats_of(float x) { return x; }
FLOATS_FUNCTION float floats_at(Floats x, int lane) { (void)lane; return x; }
FLOATS_FUNCTION Floats pick(Flags flags, Floats yes, Floats no) { return flags ? yes : no; }
FLOATS_FUNCTION Floats floats_sqrt(Floats x) { return sqrtf(x); }
FLOATS_FUNCTION bool flags_any(Flags flags) { return flags; }

#endif

FLOATS_FUNCTION Floats only_if(Flags flags, Floats x) { return pick(flags, x, floats_of(0)); }
FLOATS_FUNCTION Floats at_most(Floats x, float most) { return pick(x < most, x, floats_of(most)); }
FLOATS_FUNCTION Floats at_least(Floats x, float least) { return pick(x > least, x, floats_of(least)); }
// clang-format on
