// The parts of the slack's step that run in lanes. The system is block-tridiagonal, and is solved exactly.
#include "simulate/slack/system.h"

// No real rope is perfectly straight. Without this bend at each joint, a push along it would have no side to
// bow to.
#define CROOK 0.003

#define SHORTEST_LEVER 0.3 // spacings; a shorter link would resist turning without bound
#define NO_LENGTH 1e-150   // keeps a link between two beads on one spot from dividing by 0

// What holds a bead, and what pushes it.
typedef struct {
    Block springs;
    Pair force;
} Load;

// Which bead and which link each lane of a slice stands for.
typedef struct {
    size_t beads[LANES], links[LANES];
} SliceIndices;

// NOLINTBEGIN(bugprone-macro-parentheses): `member` is a name
#if LANES == 2
#define GATHER(records, indices, member)                                                                     \
    ((Lane){(records)[(indices)[0]].member, (records)[(indices)[1]].member})
#else
#define GATHER(records, indices, member) ((Lane)(records)[(indices)[0]].member)
#endif
#define GATHER_PAIR(records, indices, member)                                                                \
    ((Pair){GATHER(records, indices, member.x), GATHER(records, indices, member.y)})
// NOLINTEND(bugprone-macro-parentheses)

LANE_FUNCTION SliceIndices indices_of(const SlackSystem *system, int part, size_t depth) {
    SliceIndices indices;
    size_t mirrored = 2 * (size_t)system->middle - depth;
    FOR_EACH_LANE(lane) {
        indices.beads[lane] = part + lane > 0 ? mirrored : depth;
        indices.links[lane] = part + lane > 0 ? mirrored - 1 : depth;
    }
    return indices;
}

LANE_FUNCTION Pair outer_ends(const SlackSystem *system, int part) {
    size_t ends[LANES];
    FOR_EACH_LANE(lane) ends[lane] = part + lane > 0 ? system->last : 0;
    return GATHER_PAIR(system->slack->strand.beads.items, ends, point);
}

// 0 for the ends, which stay where they are, and 1 for other beads.
LANE_FUNCTION Lane mobility(const SlackSystem *system, const SliceIndices *indices) {
    Lane mobility;
    FOR_EACH_LANE(lane)
        lane_items(&mobility)[lane] = indices->beads[lane] > 0 && indices->beads[lane] < system->last;
    return mobility;
}

bool lr_slack_system_reserve(Workspace *work, SlackSystem *system) {
    size_t slices = ((size_t)system->middle + 1) * PARTS, beads = (size_t)system->last + 2;
    system->slices = workspace_aligned(work, slices * sizeof(SlackSlice) +
                                                 beads * (sizeof(BeadMove) + sizeof(RestingBead)));
    if (!system->slices) return false;
    system->moves = (BeadMove *)(system->slices + slices);
    system->resting = (RestingBead *)(system->moves + beads);
    return true;
}

static void measure_wrapped(const Strand *strand, size_t index, bool is_mirrored, double shortest,
                            SlackLane own) {
    Link link = strand_link(strand, (uint32_t)index);
    set_vec(&own.at->leaving, own.lane, is_mirrored ? neg(link.arriving) : link.leaving);
    set_vec(&own.at->arriving, own.lane, is_mirrored ? neg(link.leaving) : link.arriving);
    ITEM(own, length) = link.length;
    ITEM(own, per_lever) = 1 / max_of(min_of(link.first_leg, link.last_leg), shortest);
    own.at->is_wrapped[own.lane] = true;
}

LANE_FUNCTION void measure_link(const SlackSystem *system, int part, const SliceIndices *indices, Pair link,
                                SlackSlice *slice) {
    const Strand *strand = &system->slack->strand;
    double shortest = SHORTEST_LEVER * system->spacing;
    link.x += NO_LENGTH;
    slice->length = lane_sqrt(pair_dot(link, link));
    Lane per_length = 1 / slice->length;
    slice->leaving = slice->arriving = pair_mul(link, per_length);
    slice->per_lever = lane_min(per_length, lane_of(1 / shortest));
    slice->is_resting = false;
    FOR_EACH_LANE(lane) {
        slice->is_wrapped[lane] = false;
        if (strand->beads.items[indices->links[lane]].path)
            measure_wrapped(strand, indices->links[lane], part + lane > 0, shortest,
                            (SlackLane){slice, lane});
    }
}

// Sums for each lane, as in SlackSurvey.
typedef struct {
    Lane length, rest, lack, sharpest;
} Totals;

LANE_FUNCTION void start_slice(const SlackSystem *system, int part, size_t depth, Lane full, Totals *totals) {
    SlackSlice *slice = &system->slices[depth * PARTS + part];
    SliceIndices own = indices_of(system, part, depth), inner = indices_of(system, part, depth + 1);
    Pair point = GATHER_PAIR(system->slack->strand.beads.items, inner.beads, point);
    Pair fall = {lane_of(system->fall.x), lane_of(system->fall.y)};
    slice[PARTS].start = point;
    slice[PARTS].predicted = pair_add_scaled(
        fall, GATHER_PAIR(system->slack->masses.items, inner.beads, velocity), lane_of(system->carry));
    measure_link(system, part, &own, pair_sub(point, slice->start), slice);
    Lane lack = lane_max(full - slice->length, lane_of(0));
    slice->rest = full - (1 - system->growth) * lack;
    totals->length += slice->length;
    totals->rest += slice->rest;
    totals->lack += lack;
    if (depth == 0) return;
    Pair change = pair_sub(slice->leaving, slice[-PARTS].arriving);
    slice->bend = pair_dot(change, change);
    if (depth == 1) slice->bend *= mobility(system, &own);
    totals->sharpest = lane_max(totals->sharpest, slice->bend);
}

// The links at the ends may have lengths of their own.
LANE_FUNCTION Totals start_half(const SlackSystem *system, int part) {
    Totals totals = {0};
    system->slices[part].start = outer_ends(system, part);
    system->slices[part].predicted = (Pair){lane_of(0), lane_of(0)};
    size_t depth = 0;
    for (; depth < 2 && depth < system->middle; depth++) {
        SliceIndices indices = indices_of(system, part, depth);
        Lane full;
        FOR_EACH_LANE(lane) {
            uint32_t link = (uint32_t)indices.links[lane];
            lane_items(&full)[lane] = link < system->last ? slack_rest(system->slack, link) : 0;
        }
        start_slice(system, part, depth, full, &totals);
    }
    for (Lane full = lane_of(slack_rest(system->slack, 0)); depth < system->middle; depth++)
        start_slice(system, part, depth, full, &totals);
    system->slices[depth * PARTS + part].is_resting = false;
    return totals;
}

// Of a value that each half has, the sum.
LANE_FUNCTION double join(Lane first, Lane last) {
    return lane_item(first, 0) + lane_item(last, LANES - 1);
}

LANE_FUNCTION double greater(Lane first, Lane last) {
    return max_of(lane_item(first, 0), lane_item(last, LANES - 1));
}

SlackSurvey lr_slack_system_start(const SlackSystem *system) {
    const SlackSystem copy = *system; // which no store below can alias
    Totals halves[PARTS], *first = halves, *last = &halves[PARTS - 1];
    for (int part = 0; part < PARTS; part++) halves[part] = start_half(&copy, part);
    Vec change = add(VEC(slack_lane(system, 0, system->middle - 1), arriving),
                     VEC(slack_lane(system, 1, system->middle - 1), arriving));
    ITEM(slack_lane(system, 0, system->middle), bend) = dot(change, change);
    return (SlackSurvey){join(first->length, last->length), join(first->rest, last->rest),
                         join(first->lack, last->lack),
                         max_of(greater(first->sharpest, last->sharpest), dot(change, change))};
}

void lr_slack_system_resume(const SlackSystem *system) {
    for (int part = 0; part < PARTS; part++) {
        Pair point = outer_ends(system, part);
        for (size_t depth = 0; depth < system->middle; depth++) {
            SliceIndices own = indices_of(system, part, depth), inner = indices_of(system, part, depth + 1);
            Pair next = GATHER_PAIR(system->slack->strand.beads.items, inner.beads, point);
            SlackSlice *slice = &system->slices[depth * PARTS + part];
            measure_link(system, part, &own, pair_sub(next, point), slice);
            slice[PARTS].predicted =
                pair_sub(slice[PARTS].predicted, GATHER_PAIR(system->moves, inner.beads, shift));
            slice[PARTS].is_resting = false;
            point = next;
        }
    }
}

LANE_FUNCTION Pair apply(Matrix m, Pair v) {
    return (Pair){pair_dot(m.x, v), pair_dot(m.y, v)};
}

LANE_FUNCTION Pair apply_transposed(Matrix m, Pair v) {
    return pair_add(pair_mul(m.x, v.x), pair_mul(m.y, v.y));
}

// A spring of one stiffness along a unit direction and another across it.
LANE_FUNCTION Block spring(Pair direction, Lane along, Lane across) {
    Pair scaled = pair_mul(direction, along - across);
    return (Block){across + scaled.x * direction.x, scaled.x * direction.y, across + scaled.y * direction.y};
}

LANE_FUNCTION Block in_parallel(Block a, Block b) {
    return (Block){a.xx + b.xx, a.xy + b.xy, a.yy + b.yy};
}

LANE_FUNCTION Block adjugate_of(Block s) {
    return (Block){s.yy, -s.xy, s.xx};
}

LANE_FUNCTION Lane determinant(Block s) {
    return s.xx * s.yy - s.xy * s.xy;
}

// Adds a bead's own mass, prediction and contacts.
LANE_FUNCTION Load with_bead(Load load, const SlackSlice *slice) {
    load.springs.xx += 1;
    load.springs.yy += 1;
    load.force = pair_add(load.force, slice->predicted);
    if (!slice->is_resting) return load;
    return (Load){in_parallel(load.springs, slice->springs), pair_add(load.force, slice->support)};
}

// What bows a compressed link: downhill, if there is gravity, and else to the same side in both halves.
LANE_FUNCTION Pair bowing(const SlackSystem *system, int part, Pair direction, Lane tension) {
    Lane way = lane_pick(is_second_half(part), lane_of(-1), lane_of(1));
    Pair aside = {-way * direction.y, way * direction.x};
    Lane push = -CROOK * lane_min(tension, lane_of(0));
    Mask is_uphill = aside.x * system->down.x + aside.y * system->down.y < 0;
    return pair_mul(aside, lane_pick(is_uphill, -push, push));
}

// A link that was taut in the last pass does not give way, or it would overshoot as it grew.
LANE_FUNCTION Lane stiffness_of(const SlackSystem *system, const SlackSlice *slice, Lane tension) {
    Lane push = lane_of(system->push), lack = slice->rest - slice->length, rigid = lane_of(system->stiffness);
    if (slice->is_resting) {
        FOR_EACH_LANE(lane) lane_items(&push)[lane] = slice->is_foot[lane] ? system->foot_push : system->push;
    }
    Mask gives_way = (tension <= 0) & (rigid * lack > push);
    return lane_any(gives_way) ? lane_pick(gives_way, push / lane_max(lack, lane_of(NO_LENGTH)), rigid)
                               : rigid;
}

// Takes the load on a slice's bead from all that lies outward, and returns that on the next.
LANE_FUNCTION Load eliminate(const SlackSystem *system, int part, size_t depth, Load outer) {
    SlackSlice *slice = &system->slices[depth * PARTS + part];
    SliceIndices indices = indices_of(system, part, depth);
    Lane tension = GATHER(system->slack->masses.items, indices.links, tension) * system->force_unit;
    bool is_squeezed = lane_any(tension <= 0);
    Lane stiffness = slice->stiffness =
        is_squeezed ? stiffness_of(system, slice, tension) : lane_of(system->stiffness);
    Lane across = system->viscosity + lane_max(tension, -tension) * slice->per_lever;
    Lane pull = stiffness * (slice->length - slice->rest);
    Block link = spring(slice->leaving, stiffness, across);

    Load own = with_bead(outer, slice);
    Block block = in_parallel(own.springs, link), adjugate = adjugate_of(block);
    Lane scale = 1 / determinant(block);
    if (depth < 2) scale *= mobility(system, &indices);
    slice->shift = pair_mul(block_apply(adjugate, pair_add_scaled(own.force, slice->leaving, pull)), scale);

    // How the next bead's shift pulls on this one.
    Matrix coupling = {{link.xx, link.xy}, {link.xy, link.yy}};
    if (slice->is_wrapped[0] || slice->is_wrapped[LANES - 1]) {
        Pair scaled = pair_mul(slice->leaving, stiffness);
        FOR_EACH_LANE(lane) {
            if (!slice->is_wrapped[lane]) continue;
            set_vec(&coupling.x, lane, lane_vec(pair_mul(slice->arriving, scaled.x), lane));
            set_vec(&coupling.y, lane, lane_vec(pair_mul(slice->arriving, scaled.y), lane));
        }
        link = spring(slice->arriving, stiffness, across);
    }
    Matrix product = {apply_transposed(coupling, (Pair){adjugate.xx, adjugate.xy}),
                      apply_transposed(coupling, (Pair){adjugate.xy, adjugate.yy})};
    slice->follows = (Matrix){pair_mul(product.x, scale), pair_mul(product.y, scale)};
    Load inner = {{link.xx - (coupling.x.x * product.x.x + coupling.y.x * product.y.x) * scale,
                   link.xy - (coupling.x.x * product.x.y + coupling.y.x * product.y.y) * scale,
                   link.yy - (coupling.x.y * product.x.y + coupling.y.y * product.y.y) * scale},
                  pair_sub(apply_transposed(coupling, slice->shift), pair_mul(slice->arriving, pull))};
    if (is_squeezed) inner.force = pair_add(inner.force, bowing(system, part, slice->arriving, tension));
    return inner;
}

// The middle bead's shift, in every lane.
LANE_FUNCTION Pair solve_middle(const SlackSystem *system, Load first, Load last) {
    Load both = {{lane_of(join(first.springs.xx, last.springs.xx)),
                  lane_of(join(first.springs.xy, last.springs.xy)),
                  lane_of(join(first.springs.yy, last.springs.yy))},
                 {lane_of(join(first.force.x, last.force.x)), lane_of(join(first.force.y, last.force.y))}};
    both = with_bead(both, slack_lane(system, 0, system->middle).at);
    Pair shift = pair_mul(block_apply(adjugate_of(both.springs), both.force), 1 / determinant(both.springs));
    return (Pair){lane_of(lane_item(shift.x, 0)), lane_of(lane_item(shift.y, 0))};
}

// Returns the travel.
LANE_FUNCTION Lane store_shift(const SlackSystem *system, const SliceIndices *indices, Pair shift) {
    Lane travel = lane_sqrt(pair_dot(shift, shift));
    FOR_EACH_LANE(lane) {
        system->moves[indices->beads[lane]].shift = lane_vec(shift, lane);
        system->moves[indices->beads[lane]].travel = lane_item(travel, lane);
    }
    return travel;
}

// From the middle's shift outward. Returns the longest travel.
LANE_FUNCTION Lane substitute_half(const SlackSystem *system, int part, Pair inner) {
    Mass *masses = system->slack->masses.items;
    SliceIndices indices = indices_of(system, part, system->middle);
    Lane longest = store_shift(system, &indices, inner), to_stored = lane_of(1 / system->force_unit);
    for (size_t depth = system->middle; depth-- > 0;) {
        const SlackSlice *slice = &system->slices[depth * PARTS + part];
        indices = indices_of(system, part, depth);
        Pair shift = pair_add(slice->shift, apply(slice->follows, inner));
        Lane growth = pair_dot(slice->arriving, inner) - pair_dot(slice->leaving, shift);
        Lane tension = to_stored * slice->stiffness * (slice->length - slice->rest + growth);
        FOR_EACH_LANE(lane) {
            masses[indices.links[lane]].tension = lane_item(tension, lane);
            system->moves[indices.links[lane]].length = lane_item(slice->length, lane);
        }
        longest = lane_max(longest, store_shift(system, &indices, shift));
        inner = shift;
    }
    return longest;
}

double lr_slack_system_solve(const SlackSystem *system) {
    const SlackSystem copy = *system; // which no store below can alias
    Load loads[PARTS];
    for (int part = 0; part < PARTS; part++) {
        Load load = {0};
        for (size_t depth = 0; depth < copy.middle; depth++) load = eliminate(&copy, part, depth, load);
        loads[part] = load;
    }
    Pair middle = solve_middle(&copy, loads[0], loads[PARTS - 1]);
    Lane longest[PARTS];
    for (int part = 0; part < PARTS; part++) longest[part] = substitute_half(&copy, part, middle);
    return greater(longest[0], longest[PARTS - 1]);
}

// What lr_slack_system_finish finds in each lane.
typedef struct {
    Lane length;
    Pair low, high;
    bool is_wrapped;
} Extent;

LANE_FUNCTION Extent finish_half(const SlackSystem *system, int part) {
    const Strand *strand = &system->slack->strand;
    Mass *masses = system->slack->masses.items;
    Pair point = outer_ends(system, part);
    Extent extent = {lane_of(0), point, point, false};
    Lane rate = lane_of(1 / system->dt);
    for (size_t depth = 1; depth <= system->middle; depth++) {
        SliceIndices outer = indices_of(system, part, depth - 1), own = indices_of(system, part, depth);
        Pair next = GATHER_PAIR(strand->beads.items, own.beads, point), link = pair_sub(next, point);
        Lane length = lane_sqrt(pair_dot(link, link));
        Pair velocity = pair_mul(pair_sub(next, system->slices[depth * PARTS + part].start), rate);
        FOR_EACH_LANE(lane) {
            masses[own.beads[lane]].velocity = lane_vec(velocity, lane);
            const Path *path = strand_path(strand, (uint32_t)outer.links[lane]);
            if (!path) continue;
            lane_items(&length)[lane] = path_length(path);
            extent.is_wrapped = true;
        }
        extent.length += length;
        extent.low = pair_min(extent.low, next);
        extent.high = pair_max(extent.high, next);
        point = next;
    }
    return extent;
}

double lr_slack_system_finish(const SlackSystem *system) {
    const SlackSystem copy = *system; // which no store below can alias
    Extent halves[PARTS], *first = halves, *last = &halves[PARTS - 1];
    for (int part = 0; part < PARTS; part++) halves[part] = finish_half(&copy, part);
    Box box = box_union((Box){lane_vec(first->low, 0), lane_vec(first->high, 0)},
                        (Box){lane_vec(last->low, LANES - 1), lane_vec(last->high, LANES - 1)});
    const Strand *strand = &system->slack->strand;
    system->slack->box =
        first->is_wrapped || last->is_wrapped ? lr_strand_box(strand) : box_grown(box, strand->horizon);
    return join(first->length, last->length);
}
