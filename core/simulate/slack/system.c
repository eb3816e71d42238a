// The system is block-tridiagonal. The rope is folded at its middle bead, and the two halves are eliminated
// side by side from their ends inward, in the lanes of one vector where there are any. That halves both the
// arithmetic and the chain of divisions that wait for each other.
#include "simulate/slack/system.h"

#include <stdalign.h>

#include "base/simd.h"

#define LANES BASELINE_LANES
#include "base/lanes.h"

// No real rope is perfectly straight. Without this bend at each joint, a push along it would have no side to
// bow to.
#define CROOK 0.003

typedef struct {
    Lane xx, xy, yy;
} Symmetric;

typedef struct {
    Pair x, y; // rows
} Matrix;

// What holds a bead, and what pushes it.
typedef struct {
    Symmetric springs;
    Pair force;
} Load;

// A bead of each half, and the link that leads inward from it.
struct SlackSlice {
    Pair leaving, arriving;
    Lane length, lever, straightness; // the last is 1 or 0
    Lane pull;                        // along the link, as it is now
    Matrix follows;                   // the bead's shift is `shift + follows * (the next bead's)`
    Pair shift;
};

// Which bead and which link each lane of a slice stands for.
typedef struct {
    size_t beads[LANES], links[LANES];
} SliceIndices;

// One member of the records that the lanes stand for.
#if LANES == 2
#define GATHER(records, indices, member)                                                                     \
    ((Lane){(records)[(indices)[0]].member, (records)[(indices)[1]].member})
#else
#define GATHER(records, indices, member) ((Lane)(records)[(indices)[0]].member)
#endif
// NOLINTBEGIN(bugprone-macro-parentheses): these arguments are names
#define GATHER_PAIR(records, indices, vec)                                                                   \
    ((Pair){GATHER(records, indices, vec.x), GATHER(records, indices, vec.y)})
// NOLINTEND(bugprone-macro-parentheses)

static inline double item(Lane value, int lane) {
    return lane_items(&value)[lane];
}

static inline Vec item_of_pair(Pair pair, int lane) {
    return (Vec){item(pair.x, lane), item(pair.y, lane)};
}

static inline size_t middle_of(const SlackSystem *system) {
    return ((size_t)system->last + 1) / 2;
}

// An odd rope's second half starts one past the hand, with a link of no length.
static inline SliceIndices place_of(const SlackSystem *system, int first_half, size_t depth) {
    SliceIndices place;
    size_t mirrored = 2 * middle_of(system) - depth;
    FOR_EACH_LANE(lane) {
        place.beads[lane] = first_half + lane > 0 ? mirrored : depth;
        place.links[lane] = first_half + lane > 0 ? mirrored - 1 : depth;
    }
    return place;
}

static inline Pair outer_ends(const SlackSystem *system, int first_half) {
    size_t ends[LANES];
    FOR_EACH_LANE(lane) ends[lane] = first_half + lane > 0 ? system->last : 0;
    return GATHER_PAIR(system->slack->strand.beads.items, ends, point);
}

bool lr_slack_system_reserve(Workspace *work, SlackSystem *system) {
    size_t slice_bytes = middle_of(system) * PARTS * sizeof(SlackSlice);
    char *bytes =
        workspace_bytes(work, alignof(SlackSlice) + slice_bytes + (system->last + 2) * sizeof(BeadStep));
    if (!bytes) return false;
    bytes += -(uintptr_t)bytes % alignof(SlackSlice);
    system->slices = (SlackSlice *)bytes;
    system->steps = (BeadStep *)(bytes + slice_bytes);
    return true;
}

static void measure_wrapped(const Strand *strand, size_t index, bool is_mirrored, SlackSlice *slice,
                            int lane) {
    Link link = strand_link(strand, (uint32_t)index);
    set_vec(&slice->leaving, lane, is_mirrored ? neg(link.arriving) : link.leaving);
    set_vec(&slice->arriving, lane, is_mirrored ? neg(link.leaving) : link.arriving);
    lane_items(&slice->length)[lane] = link.length;
    lane_items(&slice->lever)[lane] = min_of(link.first_leg, link.last_leg);
    lane_items(&slice->straightness)[lane] = 0;
}

// Returns the direction in which the half arrives at the middle.
static inline Pair measure_half(const SlackSystem *system, int half) {
    const Strand *strand = &system->slack->strand;
    const Bead *beads = strand->beads.items;
    BeadStep *steps = system->steps;
    SlackSlice *slice = system->slices + half;
    SliceIndices place = place_of(system, half, 0);
    Pair point = outer_ends(system, half), arriving = {0};
    for (size_t depth = 1; depth <= middle_of(system); depth++, slice += PARTS) {
        SliceIndices inner = place_of(system, half, depth);
        Pair next = GATHER_PAIR(beads, inner.beads, point), offset = pair_sub(next, point);
        slice->length = slice->lever = lane_sqrt(pair_dot(offset, offset));
        Pair direction = pair_mul(offset, 1 / lane_max(slice->length, lane_of(1e-150)));
        direction.x += lane_pick(slice->length == 0, lane_of(1), lane_of(0));
        slice->leaving = slice->arriving = direction;
        slice->straightness = lane_of(1);
        FOR_EACH_LANE(lane) {
            if (beads[place.links[lane]].path)
                measure_wrapped(strand, place.links[lane], half + lane, slice, lane);
        }
        Pair change = pair_sub(slice->leaving, arriving);
        FOR_EACH_LANE(lane) {
            steps[place.links[lane]].length = item(slice->length, lane);
            steps[place.beads[lane]].bend = item(pair_dot(change, change), lane);
        }
        arriving = slice->arriving;
        point = next;
        place = inner;
    }
    return arriving;
}

// Of a value that each half has, the sum in every lane.
static inline Lane join(Lane first, Lane last) {
    return lane_of(item(first, 0) + item(last, LANES - 1));
}

static inline Pair join_pairs(Pair first, Pair last) {
    return (Pair){join(first.x, last.x), join(first.y, last.y)};
}

void lr_slack_system_measure(const SlackSystem *system) {
    const SlackSystem copy = *system; // which no store below can alias
    Pair arriving[PARTS];
    for (int half = 0; half < PARTS; half++) arriving[half] = measure_half(&copy, half);
    Pair change = join_pairs(arriving[0], arriving[PARTS - 1]);
    system->steps[middle_of(system)].bend = item(pair_dot(change, change), 0);
}

double lr_slack_system_length(const SlackSystem *system) {
    const Strand *strand = &system->slack->strand;
    const Bead *beads = strand->beads.items;
    Lane sums[PARTS];
    for (int half = 0; half < PARTS; half++) {
        SliceIndices place = place_of(system, half, 0);
        Pair point = outer_ends(system, half);
        Lane sum = lane_of(0);
        for (size_t depth = 1; depth <= middle_of(system); depth++) {
            SliceIndices inner = place_of(system, half, depth);
            Pair next = GATHER_PAIR(beads, inner.beads, point), offset = pair_sub(next, point);
            Lane length = lane_sqrt(pair_dot(offset, offset));
            FOR_EACH_LANE(lane) {
                const Path *path = strand_path(strand, (uint32_t)place.links[lane]);
                if (path) lane_items(&length)[lane] = path_length(path);
            }
            sum += length;
            point = next;
            place = inner;
        }
        sums[half] = sum;
    }
    return item(join(sums[0], sums[PARTS - 1]), 0);
}

static inline Pair apply(Matrix m, Pair v) {
    return (Pair){pair_dot(m.x, v), pair_dot(m.y, v)};
}

static inline Pair apply_transposed(Matrix m, Pair v) {
    return pair_add(pair_mul(m.x, v.x), pair_mul(m.y, v.y));
}

// A spring of one stiffness along a unit direction and another across it.
static inline Symmetric spring(Pair direction, Lane along, Lane across) {
    Pair scaled = pair_mul(direction, along - across);
    return (Symmetric){across + scaled.x * direction.x, scaled.x * direction.y,
                       across + scaled.y * direction.y};
}

static inline Symmetric in_parallel(Symmetric a, Symmetric b) {
    return (Symmetric){a.xx + b.xx, a.xy + b.xy, a.yy + b.yy};
}

static inline Matrix adjugate_of(Symmetric s) {
    return (Matrix){{s.yy, -s.xy}, {-s.xy, s.xx}};
}

static inline Lane determinant(Symmetric s) {
    return s.xx * s.yy - s.xy * s.xy;
}

// A bead's own mass, prediction and contacts.
static inline Load own_load(const SlackSystem *system, const SliceIndices *place) {
    const Mass *masses = system->slack->masses.items;
    Load load = {{lane_of(1), lane_of(0), lane_of(1)}, GATHER_PAIR(system->steps, place->beads, predicted)};
    for (int k = 0; k < masses[place->beads[0]].contacts.pressing ||
                    k < masses[place->beads[LANES - 1]].contacts.pressing;
         k++) {
        Mask presses = GATHER(masses, place->beads, contacts.pressing) > k;
        Lane stiffness = lane_pick(presses, lane_of(system->stiffness), lane_of(0));
        Pair normal = GATHER_PAIR(masses, place->beads, contacts.normals[k]);
        Lane sticking = lane_of(0);
        if (k == 0 && system->friction.coefficient > 0) {
            sticking = lane_pick(presses, GATHER(system->steps, place->beads, rubbing.stiffness), sticking);
            Lane force = GATHER(system->steps, place->beads, rubbing.force) -
                         sticking * GATHER(system->steps, place->beads, slid);
            load.force = pair_add_scaled(load.force, (Pair){-normal.y, normal.x},
                                         lane_pick(presses, force, lane_of(0)));
        }
        load.springs = in_parallel(load.springs, spring(normal, stiffness, sticking));
        load.force =
            pair_add_scaled(load.force, normal, -stiffness * GATHER(masses, place->beads, contacts.rooms[k]));
    }
    return load;
}

// What bows a compressed link: downhill, if there is gravity, and else to the same side in both halves.
static inline Pair bowing(const SlackSystem *system, int half, Pair direction, Lane tension) {
    Lane way;
    FOR_EACH_LANE(lane) lane_items(&way)[lane] = half + lane > 0 ? -1 : 1;
    Pair aside = {-way * direction.y, way * direction.x};
    Lane push = -CROOK * lane_min(tension, lane_of(0));
    Mask is_uphill = aside.x * system->gravity.x + aside.y * system->gravity.y < 0;
    return pair_mul(aside, lane_pick(is_uphill, -push, push));
}

// Returns the load that the half puts on the middle bead.
static inline Load eliminate_half(const SlackSystem *system, int half) {
    const Mass *masses = system->slack->masses.items;
    Lane stiffness = lane_of(system->stiffness), shortest_lever = lane_of(0.3 * system->spacing);
    SlackSlice *slice = system->slices + half;
    Load outer = {0};
    for (size_t depth = 0; depth < middle_of(system); depth++, slice += PARTS) {
        SliceIndices place = place_of(system, half, depth);
        Lane tension = GATHER(masses, place.links, tension) * system->force_unit;
        Lane across =
            system->smoothing + lane_max(tension, -tension) / lane_max(slice->lever, shortest_lever);
        Lane pull = slice->pull = stiffness * (slice->length - GATHER(system->steps, place.links, rest));

        // How the next bead's shift pulls on this one.
        Lane shear = across * slice->straightness;
        Pair scaled = pair_mul(slice->leaving, stiffness - shear);
        Matrix c = {pair_mul(slice->arriving, scaled.x), pair_mul(slice->arriving, scaled.y)};
        c.x.x += shear;
        c.y.y += shear;

        Load own =
            depth > 0 ? own_load(system, &place) : (Load){.springs = {stiffness, lane_of(0), stiffness}};
        Symmetric block =
            in_parallel(in_parallel(own.springs, spring(slice->leaving, stiffness, across)), outer.springs);
        Pair force = pair_add(pair_add_scaled(own.force, slice->leaving, pull), outer.force);
        Lane scale = 1 / determinant(block);
        if (depth < 2) { // the ends stay where they are
            Lane mobility;
            FOR_EACH_LANE(lane) lane_items(&mobility)[lane] = depth > 0 && place.beads[lane] < system->last;
            scale *= mobility;
        }
        Matrix adjugate = adjugate_of(block);
        Matrix product = {apply_transposed(c, adjugate.x), apply_transposed(c, adjugate.y)};
        slice->follows = (Matrix){pair_mul(product.x, scale), pair_mul(product.y, scale)};
        slice->shift = pair_mul(apply(adjugate, force), scale);

        outer.springs = spring(slice->arriving, stiffness, across);
        outer.springs.xx -= (c.x.x * product.x.x + c.y.x * product.y.x) * scale;
        outer.springs.xy -= (c.x.x * product.x.y + c.y.x * product.y.y) * scale;
        outer.springs.yy -= (c.x.y * product.x.y + c.y.y * product.y.y) * scale;
        outer.force = pair_sub(apply_transposed(c, slice->shift), pair_mul(slice->arriving, pull));
        if (lane_any(tension < 0))
            outer.force = pair_add(outer.force, bowing(system, half, slice->arriving, tension));
    }
    return outer;
}

static inline Pair solve_middle(const SlackSystem *system, Load first, Load last) {
    SliceIndices place = place_of(system, 0, middle_of(system));
    Load own = own_load(system, &place);
    Symmetric halves = {join(first.springs.xx, last.springs.xx), join(first.springs.xy, last.springs.xy),
                        join(first.springs.yy, last.springs.yy)};
    Symmetric block = in_parallel(own.springs, halves);
    Pair force = pair_add(own.force, join_pairs(first.force, last.force));
    return pair_mul(apply(adjugate_of(block), force), 1 / determinant(block));
}

// Returns the travel.
static inline Lane store_shift(const SlackSystem *system, const SliceIndices *place, Pair shift) {
    Lane travel = lane_sqrt(pair_dot(shift, shift));
    FOR_EACH_LANE(lane) {
        system->steps[place->beads[lane]].shift = item_of_pair(shift, lane);
        system->steps[place->beads[lane]].travel = item(travel, lane);
    }
    return travel;
}

// From the middle's shift outward. Returns the longest travel.
static inline double substitute_half(const SlackSystem *system, int half, Pair inner) {
    Mass *masses = system->slack->masses.items;
    SliceIndices place = place_of(system, half, middle_of(system));
    Lane longest = store_shift(system, &place, inner), to_stored = lane_of(1 / system->force_unit);
    for (size_t depth = middle_of(system); depth-- > 0;) {
        const SlackSlice *slice = &system->slices[depth * PARTS + half];
        place = place_of(system, half, depth);
        Pair shift = pair_add(slice->shift, apply(slice->follows, inner));
        Lane growth = pair_dot(slice->arriving, inner) - pair_dot(slice->leaving, shift);
        Lane tension = to_stored * (slice->pull + system->stiffness * growth);
        FOR_EACH_LANE(lane) masses[place.links[lane]].tension = item(tension, lane);
        longest = lane_max(longest, store_shift(system, &place, shift));
        inner = shift;
    }
    return max_of(item(longest, 0), item(longest, LANES - 1));
}

double lr_slack_system_solve(const SlackSystem *system) {
    const SlackSystem copy = *system; // which no store below can alias
    Load loads[PARTS];
    for (int half = 0; half < PARTS; half++) loads[half] = eliminate_half(&copy, half);
    Pair middle = solve_middle(&copy, loads[0], loads[PARTS - 1]);
    double longest = 0;
    for (int half = 0; half < PARTS; half++) longest = max_of(longest, substitute_half(&copy, half, middle));
    return longest;
}
