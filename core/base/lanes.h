// A Lane is one double for each of LANES halves of a rope or a chain. Define LANES as 1, 2 or 4, then include
// this.
//
// Arithmetic is C's own operators, which GCC and Clang extend to vectors. Every operation is IEEE's, lane by
// lane, so all widths give the same bits.
#pragma once

#include "base/vec.h"

// clang-format off
#if LANES == 4
#define LANE_TARGET __attribute__((target("avx2")))
#else
#define LANE_TARGET
#endif

#ifdef __GNUC__
#define LANE_FUNCTION LANE_TARGET __attribute__((always_inline)) static inline
#define lane_prefetch(address) __builtin_prefetch(address, 0, 2)
#else
#define LANE_FUNCTION static inline
#define lane_prefetch(address) (void)(address)
#endif

// NOLINTNEXTLINE(bugprone-macro-parentheses): the argument is a name
#define FOR_EACH_LANE(lane) _Pragma("GCC unroll 4") for (int lane = 0; lane < LANES; lane++)

#if LANES == 1

typedef double Lane;
typedef bool Mask;
LANE_FUNCTION Lane lane_of(double x) { return x; }
LANE_FUNCTION Lane lane_sqrt(Lane x) { return sqrt(x); }
LANE_FUNCTION Lane lane_max(Lane a, Lane b) { return max_of(a, b); }
LANE_FUNCTION Lane lane_min(Lane a, Lane b) { return min_of(a, b); }
LANE_FUNCTION Lane lane_pick(Mask mask, Lane yes, Lane no) { return mask ? yes : no; }
LANE_FUNCTION bool lane_any(Mask mask) { return mask; }
LANE_FUNCTION Mask is_second_half(int part) { return part > 0; }

#else

typedef double Lane __attribute__((vector_size(8 * LANES)));
typedef __typeof__((Lane){0} < (Lane){0}) Mask;

#if LANES == 4
#include <immintrin.h>
LANE_FUNCTION Lane lane_of(double x) { return _mm256_set1_pd(x); }
LANE_FUNCTION Lane lane_sqrt(Lane x) { return _mm256_sqrt_pd(x); }
LANE_FUNCTION Lane lane_max(Lane a, Lane b) { return _mm256_max_pd(a, b); }
LANE_FUNCTION Lane lane_min(Lane a, Lane b) { return _mm256_min_pd(a, b); }
LANE_FUNCTION Lane lane_pick(Mask mask, Lane yes, Lane no) { return _mm256_blendv_pd(no, yes, (__m256d)mask); }
LANE_FUNCTION bool lane_any(Mask mask) { return _mm256_movemask_pd((__m256d)mask) != 0; }
LANE_FUNCTION Lane lane_swap(Lane x) { return _mm256_permute_pd(x, 5); }
LANE_FUNCTION Mask is_second_half(int part) { return (Lane){0, 1, 0, 1} > part; }
#else
LANE_FUNCTION Lane lane_swap(Lane x) { return (Lane){x[1], x[0]}; }
LANE_FUNCTION Mask is_second_half(int part) { return (Lane){0, 1} > part; }
LANE_FUNCTION Lane lane_of(double x) { return (Lane){x, x}; }
LANE_FUNCTION Lane lane_pick(Mask mask, Lane yes, Lane no) { return (Lane)((mask & (Mask)yes) | (~mask & (Mask)no)); }
#ifdef __SSE2__
#include <emmintrin.h>
LANE_FUNCTION Lane lane_sqrt(Lane x) { return _mm_sqrt_pd(x); }
LANE_FUNCTION Lane lane_max(Lane a, Lane b) { return _mm_max_pd(a, b); }
LANE_FUNCTION Lane lane_min(Lane a, Lane b) { return _mm_min_pd(a, b); }
LANE_FUNCTION bool lane_any(Mask mask) { return _mm_movemask_pd((__m128d)mask) != 0; }
#else
LANE_FUNCTION Lane lane_sqrt(Lane x) { return (Lane){sqrt(x[0]), sqrt(x[1])}; }
LANE_FUNCTION Lane lane_max(Lane a, Lane b) { return lane_pick(a > b, a, b); }
LANE_FUNCTION Lane lane_min(Lane a, Lane b) { return lane_pick(a < b, a, b); }
LANE_FUNCTION bool lane_any(Mask mask) { return (mask[0] | mask[1]) != 0; }
#endif
#endif

#endif

typedef struct { Lane x, y; } Pair;
typedef struct { Lane xx, xy, yy; } Block; // a symmetric matrix

LANE_FUNCTION Pair pair_add(Pair a, Pair b) { return (Pair){a.x + b.x, a.y + b.y}; }
LANE_FUNCTION Pair pair_sub(Pair a, Pair b) { return (Pair){a.x - b.x, a.y - b.y}; }
LANE_FUNCTION Pair pair_mul(Pair a, Lane k) { return (Pair){a.x * k, a.y * k}; }
LANE_FUNCTION Pair pair_add_scaled(Pair a, Pair b, Lane k) { return (Pair){a.x + b.x * k, a.y + b.y * k}; }
LANE_FUNCTION Lane pair_dot(Pair a, Pair b) { return a.x * b.x + a.y * b.y; }
LANE_FUNCTION Pair pair_pick(Mask mask, Pair yes, Pair no) { return (Pair){lane_pick(mask, yes.x, no.x), lane_pick(mask, yes.y, no.y)}; }
LANE_FUNCTION Pair pair_min(Pair a, Pair b) { return (Pair){lane_min(a.x, b.x), lane_min(a.y, b.y)}; }
LANE_FUNCTION Pair pair_max(Pair a, Pair b) { return (Pair){lane_max(a.x, b.x), lane_max(a.y, b.y)}; }
LANE_FUNCTION Pair block_apply(Block m, Pair a) { return (Pair){m.xx * a.x + m.xy * a.y, m.xy * a.x + m.yy * a.y}; }
LANE_FUNCTION double *lane_items(Lane *lane) { return (double *)lane; }
LANE_FUNCTION double lane_item(Lane value, int lane) { return lane_items(&value)[lane]; }
LANE_FUNCTION Vec lane_vec(Pair pair, int lane) { return (Vec){lane_item(pair.x, lane), lane_item(pair.y, lane)}; }
#if LANES > 1 // each even lane changes places with the next
LANE_FUNCTION Pair pair_swap(Pair a) { return (Pair){lane_swap(a.x), lane_swap(a.y)}; }
#endif
// clang-format on

// One lane of a member of a slice. `where` has the slice `at`, and the `lane`.
// NOLINTBEGIN(bugprone-macro-parentheses): `member` is a name
#define ITEM(where, member) lane_items(&(where).at->member)[(where).lane]
#define VEC(where, member) ((Vec){ITEM(where, member.x), ITEM(where, member.y)})
// NOLINTEND(bugprone-macro-parentheses)

LANE_FUNCTION void set_vec(Pair *pair, int lane, Vec value) {
    lane_items(&pair->x)[lane] = value.x;
    lane_items(&pair->y)[lane] = value.y;
}

// A strand is folded in two. Vectors hold both halves; plain C takes them in turn, as two parts.
enum { PARTS = LANES == 1 ? 2 : 1 };

// Of a value that each part has, that of each lane's other half.
LANE_FUNCTION Pair other_half(const Pair values[PARTS], int part) {
#if LANES == 1
    return values[1 - part];
#else
    return pair_swap(values[part]);
#endif
}

// GCC copies a struct in 16-byte halves, and reading those back as one vector stalls.
LANE_FUNCTION Pair pair_copy(const Pair *pair) {
    return (Pair){pair->x, pair->y};
}

// The two doubles that lie `offset` bytes into each lane's record.
LANE_FUNCTION Pair pair_load(char *const records[LANES], size_t offset) {
#define AT(lane) ((double *)(records[lane] + offset))
#if LANES == 4
    Lane even = _mm256_loadu2_m128d(AT(2), AT(0)), odd = _mm256_loadu2_m128d(AT(3), AT(1));
    return (Pair){_mm256_unpacklo_pd(even, odd), _mm256_unpackhi_pd(even, odd)};
#elif LANES == 2
    return (Pair){{AT(0)[0], AT(1)[0]}, {AT(0)[1], AT(1)[1]}};
#else
    return (Pair){AT(0)[0], AT(0)[1]};
#endif
}

LANE_FUNCTION void pair_store(char *const records[LANES], size_t offset, Pair pair) {
#if LANES == 4
    _mm256_storeu2_m128d(AT(2), AT(0), _mm256_unpacklo_pd(pair.x, pair.y));
    _mm256_storeu2_m128d(AT(3), AT(1), _mm256_unpackhi_pd(pair.x, pair.y));
#else
    for (int lane = 0; lane < LANES; lane++) {
        AT(lane)[0] = lane_items(&pair.x)[lane];
        AT(lane)[1] = lane_items(&pair.y)[lane];
    }
#endif
#undef AT
}
