// While the hand moves in a straight line, the last leg turns one way only. It catches a corner when the hand
// crosses their common tangent beyond that corner, and lets go of its own when that span is used up. Taking
// these events in order makes the cost follow the events, not the distance.
#include "solve/splice.h"

enum {
    MAX_REGRETS = 16,       // at one place; see sweep_some
    LEAP_GROWTH = 8,        // of each step without catches that gets the hand past such a place
    EVENTS_PER_SEARCH = 32, // after which a move goes on in strides
};
#define LARGE_DISC_BIAS 1e-9 // of a radius; see outreach
#define LEAST_STRIDE 1e-6    // of what is left of a move, so that it always gets on
#define STRIDE_GROWTH 1.5    // after a stride with few events. One with many is halved

// The last leg's turn about its pivot, from now until the hand arrives.
typedef struct {
    const Probe *probe;
    const Path *path;
    const Node *pivot;
    Vec from, to;     // the hand
    Vec final;        // the leg's direction at `to`
    double slop;      // by which the leg may be sunk
    double way;       // +1 or -1, and the side of whatever it catches
    const Node *gone; // just released, or null
    const CornerId
        *heir; // a farther corner in line, for which `gone` was let go as soon as it was caught; or null
} Turn;

typedef struct {
    const Edge *edge;
    Tangent tangent;
    double step;  // between the two discs' signed radii
    Vec hand;     // at that moment
    bool is_sunk; // so that moment is now
} Catch;

// How far a point lies ahead of the line that leaves the pivot in this direction, in the way of the turn.
static double lead(const Turn *turn, Vec direction, Vec point) {
    return turn->way * (cross(direction, sub(point, turn->pivot->center)) + turn->pivot->reach);
}

// Rules out most corners without a square root.
static inline bool is_out_of_the_way(const Turn *turn, const Edge *edge) {
    if (!edge->has_corner) return true;
    Vec now = turn->pivot->direction, corner = edge->from;
    double cosine = dot(now, turn->final);
    if (cosine <= 0) return false;
    if (lead(turn, now, corner) < -fabs(turn->pivot->reach) * (1 - cosine) - turn->slop) return true;
    Vec offset = sub(corner, turn->pivot->center);
    if (dot(turn->final, offset) < 0) return dot(now, offset) < -turn->probe->tolerance;
    return lead(turn, turn->final, corner) >=
           corner_reach(turn->probe, turn->path, edge) + turn->probe->tolerance;
}

static inline uint32_t next_in_the_way(const Turn *turn, const Edges *edges, uint32_t index) {
    while (index < edges->count && is_out_of_the_way(turn, &edges->items[index])) index++;
    return index;
}

// A hand that crosses a tangent short of its corner passes on the other side, unless it only skims the disc,
// sunk no more than a clear path may be. Then this takes it on to the corner.
static bool grazes(const Turn *turn, Vec direction, double reach, double shortfall, Vec *hand) {
    double onward = dot(direction, sub(turn->to, *hand));
    if (onward <= shortfall) return false;
    *hand = lerp(*hand, turn->to, shortfall / onward);
    return lead(turn, direction, *hand) < min_of(reach, turn->slop);
}

// Where a thin leg runs under one face and over another in line with it, a corner can be a skin on its wrong
// side. Where a disc touches a corner, the leg runs through the very point. An edge from there tells the
// truth: 1 if it lies ahead, and -1 if behind. 0 if there is none, or the corner is not in doubt.
static int side_of_solid(const Turn *turn, const Edges *edges, const Edge *own) {
    Vec corner = own->from, now = turn->pivot->direction, leaves = node_contact(turn->pivot, now);
    double aside = fabs(lead(turn, now, corner));
    if (aside > turn->slop || corner_reach(turn->probe, turn->path, own) > turn->slop) return 0;
    // An arc keeps within the slop of its tangent for sqrt(radius * slop).
    bool is_on_leg = aside <= turn->probe->tolerance / 2 &&
                     dot(now, sub(corner, leaves)) >= -sqrt(turn->pivot->radius * turn->slop);
    int side = 0;
    FOR_EACH_IN(const Edge, edge, *edges) {
        if (!same_point(edge->from, corner) && !same_point(edge->to, corner)) continue;
        Vec far_end = same_point(edge->from, corner) ? edge->to : edge->from;
        double ahead = lead(turn, now, far_end);
        // Beside an end of the leg, an edge may cross its line and not the leg.
        bool tells = is_on_leg || lr_straddles_line(corner, far_end, leaves, turn->from, turn->slop);
        if (!tells || fabs(ahead) <= turn->slop) continue;
        if (ahead < 0) return -1;
        side = 1;
    }
    return side;
}

// Two solids that share a corner would otherwise take turns.
static bool was_just_released(const Turn *turn, const Edge *edge, double reach) {
    const Node *gone = turn->gone;
    return gone && gone->reach * turn->way > 0 &&
           (same_corner(gone->corner, edge->id) ||
            (same_point(gone->center, edge->from) && fabs(gone->reach) == reach));
}

static bool find_catch(const Turn *turn, const Edges *edges, const Edge *edge, Catch *found) {
    const Node *pivot = turn->pivot;
    double tolerance = turn->probe->tolerance, reach = corner_reach(turn->probe, turn->path, edge);
    if (was_just_released(turn, edge, reach)) return false;
    if (pivot->is_stranded && same_corner(pivot->corner, edge->id)) return false;

    // A disc that coincides with the pivot, lies within it or overlaps it from the other side cannot be
    // reached. One that only squeezes it, by as much as a clear path allows, can.
    Vec offset = sub(edge->from, pivot->center);
    double apart = norm(offset), step = fabs(turn->way * reach - pivot->reach);
    bool is_smaller = turn->way * pivot->reach > reach;
    double squeeze = is_smaller ? -tolerance : clamp(step / 4, 2 * tolerance, MAX_SQUEEZE * tolerance);
    if (apart <= tolerance || (pivot->reach != 0 && apart < step - squeeze)) return false;

    Tangent tangent =
        tangent_between(pivot->center, pivot->reach, edge->from, turn->way * reach, pivot->direction);
    double before = lead(turn, tangent.direction, turn->from),
           after = lead(turn, tangent.direction, turn->to);
    // Past half a turn, the hand is behind the tangent again.
    bool is_sunk = before > tolerance;
    if (after <= tolerance && !(is_sunk && dot(tangent.direction, turn->final) < 0)) return false;
    int side = side_of_solid(turn, edges, edge);
    if (side < 0) return false;
    Vec hand = turn->from;
    if (before < 0) {
        hand = lerp(turn->from, turn->to, before / (before - after));
    } else if ((side == 0 && lead(turn, pivot->direction, edge->from) <= 0) ||
               dot(pivot->direction, offset) < -tolerance) {
        return false; // past already, and not merely sunk in by the tolerance
    }
    double shortfall = tangent.length - dot(tangent.direction, sub(hand, pivot->center));
    if (shortfall > tolerance && !grazes(turn, tangent.direction, reach, shortfall, &hand)) return false;
    *found = (Catch){edge, tangent, step, hand, is_sunk};
    return true;
}

// How far the leg has passed the catch's corner when it points in this direction.
static double overshoot(const Turn *turn, const Catch *catch, Vec direction) {
    double sine = turn->way * cross(catch->tangent.direction, direction);
    return sine * (catch->tangent.length + catch->step * fabs(sine) / 2);
}

// Of two discs that the leg touches at one point, the larger holds the smaller.
static double outreach(const Catch *catch) {
    return catch->tangent.length + LARGE_DISC_BIAS * catch->edge->radius;
}

// The tangent to a corner that the leg is sunk in may be over half a turn from another.
static bool comes_before(const Turn *turn, const Catch *catch, const Catch *other) {
    if (catch->is_sunk != other->is_sunk) return catch->is_sunk;
    return turn->way * cross(catch->tangent.direction, other->tangent.direction) > 0;
}

static bool first_catch(const Turn *turn, Catch *first) {
    const Node *pivot = turn->pivot;
    Vec leaves = node_contact(pivot, pivot->direction);
    double width = sqrt(squared_segment_distance(leaves, turn->to, turn->from)) + turn->path->radius +
                   fabs(pivot->reach) * taxicab(sub(pivot->direction, turn->final));
    const Edges *edges = probe_edges(turn->probe, (Region){leaves, turn->to, width}, 0);

    uint32_t count = 0;
    Catch catch;
    for (uint32_t i = next_in_the_way(turn, edges, 0); i < edges->count;
         i = next_in_the_way(turn, edges, i + 1)) {
        if (!find_catch(turn, edges, &edges->items[i], &catch)) continue;
        if (count++ == 0 || comes_before(turn, &catch, first)) *first = catch;
    }
    if (count < 2) return count > 0;

    // Of a row of corners in line, only the farthest bends the rope.
    Vec earliest = first->tangent.direction;
    for (uint32_t i = next_in_the_way(turn, edges, 0); i < edges->count;
         i = next_in_the_way(turn, edges, i + 1)) {
        if (!find_catch(turn, edges, &edges->items[i], &catch)) continue;
        bool is_in_line = overshoot(turn, &catch, earliest) >= -turn->probe->tolerance / 2 ||
                          (turn->heir && same_corner(*turn->heir, catch.edge->id));
        if (is_in_line && outreach(&catch) > outreach(first) && dot(catch.tangent.direction, earliest) > 0)
            *first = catch;
    }
    return true;
}

// Points the last leg at the hand.
static inline void aim(Path *path, Tangent leg, double span, Vec hand) {
    Node *pivot = &path->nodes.items[path->nodes.count - 2];
    pivot->direction = leg.direction;
    pivot->leg = leg.length;
    pivot->span = span;
    pivot[1].center = hand; // the rest of an end is zero already, and clearing it again is slow
    pivot[1].start = pivot->start + node_arc(pivot) + leg.length;
}

static inline double span_toward(const Turn *turn, Vec direction, double most) {
    const Node *pivot = turn->pivot;
    return pivot->reach == 0 ? 0
                             : span_near(pivot[-1].direction, direction, pivot->span + turn->way * most / 2);
}

static bool wrap(const Turn *turn, Path *path, const Catch *catch, double span) {
    Node node = node_at_corner(turn->probe, path, catch->edge, turn->way);
    node.direction = catch->tangent.direction;
    // A leg that was sunk into a corner close by its pivot has turned well past their tangent already.
    if (lead(turn, node.direction, catch->hand) > 2 * turn->probe->tolerance) {
        node.direction = tangent_between(node.center, node.reach, catch->hand, 0, node.direction).direction;
        node.span = angle_between(catch->tangent.direction, node.direction);
    }
    Memory *memory = turn->probe->memory;
    if (path_wrap_count(path) >= LARIAT_MAX_WRAPS) memory->failure = LARIAT_LIMIT;
    if (memory->failure || !path_reserve(memory, path, path->nodes.count + 1)) return false;
    aim(path, catch->tangent, span, catch->hand);
    node.start = array_last(&path->nodes).start;
    array_last(&path->nodes) = node;
    path->nodes.items[path->nodes.count++] = (Node){.center = catch->hand, .start = node.start};
    return true;
}

// Drops the pivot at the moment when the hand crosses the extension of the leg before it.
static void release(const Turn *turn, Path *path) {
    Vec arriving = turn->pivot[-1].direction;
    double before = lead(turn, arriving, turn->from), after = lead(turn, arriving, turn->to);
    Vec hand = before < 0 && after > 0 ? lerp(turn->from, turn->to, before / (before - after)) : turn->from;
    // A move that ends on that line may fall short of it by rounding.
    if (before < -turn->probe->tolerance && fabs(after) <= turn->probe->tolerance) hand = turn->to;
    path->nodes.count--;
    array_last(&path->nodes) = (Node){.center = hand};
}

// False if it stopped on the way, after many events. Only rounding, or a path through a solid, catches a
// corner with the hand standing still or releases one just caught; `regrets` counts those, so that they
// cannot go on for ever. Where it is null, nothing is caught.
static bool sweep_some(const Probe *probe, Path *path, Vec to, int *regrets) {
    Node gone;
    CornerId heir;
    Turn turn = {.probe = probe, .path = path, .to = to, .slop = ROPE_SLOP * probe->tolerance};
    int caught = 0;
    for (int events = 0; events < EVENTS_PER_SEARCH && !(regrets && *regrets >= MAX_REGRETS); events++) {
        path_touch(path, path->nodes.count - 2);
        const Node *pivot = turn.pivot = &path->nodes.items[path->nodes.count - 2];
        Tangent leg = tangent_between(pivot->center, pivot->reach, to, 0, pivot->direction);
        double sine = cross(pivot->direction, leg.direction);
        turn.from = pivot[1].center;
        turn.final = leg.direction;
        // Near a half turn the sine is mostly rounding, but the side on which the hand passes the pivot is
        // plain.
        if (dot(pivot->direction, leg.direction) < 0)
            sine = cross(sub(turn.from, pivot->center), sub(to, turn.from));
        turn.way = sign_of(sine);
        double span = span_toward(&turn, leg.direction, PI);
        bool is_spent = span * pivot->reach < 0;

        Catch catch = {0};
        if (sine != 0 && regrets && first_catch(&turn, &catch)) {
            double span_then = span_toward(&turn, catch.tangent.direction, PI);
            bool is_tie = is_spent && dot(catch.tangent.direction, pivot[-1].direction) > 0 &&
                          overshoot(&turn, &catch, pivot[-1].direction) <= probe->tolerance / 2;
            is_spent = is_tie || span_then * pivot->reach < 0;
            if (!is_spent && wrap(&turn, path, &catch, span_then)) {
                caught++;
                turn.heir = NULL;
                // A disc that was let go for a bump on it comes next.
                if (turn.gone && catch.edge->radius + path->radius < turn.gone->radius) turn.gone = NULL;
                *regrets += same_point(catch.hand, turn.from);
                continue;
            }
        }
        if (!is_spent) {
            aim(path, leg, span, to);
            return true;
        }
        gone = *pivot;
        turn.gone = &gone;
        if (catch.edge) heir = catch.edge->id;
        bool was_just_caught = gone.span == 0 && gone.reach * turn.way > 0; // and is not being unwound
        turn.heir = catch.edge && was_just_caught ? &heir : NULL;
        if (caught > 0) ++*regrets;
        release(&turn, path);
    }
    return false;
}

// Each event looks at every corner near the rest of the move, so a move with very many goes in short strides.
void lr_path_sweep(const Probe *probe, Path *path, Vec to) {
    int regrets = 0;
    Vec from = path_end(path, LARIAT_HAND);
    if (sweep_some(probe, path, to, &regrets)) return;
    double stride = distance(from, path_end(path, LARIAT_HAND));
    double leap = LEAST_STRIDE;
    for (bool has_arrived = false; !has_arrived;) {
        from = path_end(path, LARIAT_HAND);
        if (regrets >= MAX_REGRETS) { // it leaps that place blindly, and further each time
            has_arrived = leap >= 1;
            while (!sweep_some(probe, path, has_arrived ? to : lerp(from, to, leap), NULL)) {
            }
            leap *= LEAP_GROWTH;
            regrets = 0;
            continue;
        }
        double left = distance(from, to);
        stride = max_of(stride, LEAST_STRIDE * left);
        nearby_forget(probe->nearby);
        bool is_last = stride >= left,
             is_done = sweep_some(probe, path, is_last ? to : lerp(from, to, stride / left), &regrets);
        has_arrived = is_last && is_done;
        stride *= is_done ? STRIDE_GROWTH : 0.5;
    }
}

static void drag_hand(const Probe *probe, Path *path, const Vec *points, uint32_t count) {
    for (uint32_t i = 0; i < count && !probe_failed(probe); i++) lr_path_sweep(probe, path, points[i]);
}

void lr_path_drag(const Probe *probe, Path *path, LariatEnd end, const Vec *points, uint32_t count) {
    if (end == LARIAT_HAND) {
        drag_hand(probe, path, points, count);
        return;
    }
    Reversal reversal;
    reversal.count = 0;
    do drag_hand(probe, lr_path_turn_round(probe->memory, path, &reversal), points, count);
    while (!lr_path_turn_back(probe->memory, path, &reversal));
}
