#include "solve/solver.h"

#include "geometry/cast.h"
#include "geometry/free_point.h"
#include "solve/reroute.h"
#include "solve/splice.h"

#define MAX_SWING 0.25 // radians along the limit in one straight piece
#define MAX_UNWIND 0.5 // and round an arc, when an end is drawn in

#define LEAST_INWARD 1e-4 // the slope of a piece that counts as leading away from the limit
#define LEAST_GAIN 1e-4   // of what is left to draw in, or of the end's radius, that counts as progress
#define PAST_RELEASE 1e-6 // rad by which an end is drawn past a wrap's span, so that it surely lets go

// In radii of the circle on which a thick end rolls round a corner: how near counts as on it, and a step
// along it. A step leaves the circle by 4.4%, and so stays on it.
#define ROLL_REACH 1.05
#define ROLL_STEP 0.3

enum {
    MAX_NEWTON_STEPS = 64, // enough even where each only halves the error
    MAX_IDLE_PIECES = 32,  // in a row that gain nothing: a whole lap of ROLL_STEP, and some
};

// The end that moves is the hand here: for the anchor, the path is reversed meanwhile; see splice.h.
typedef struct {
    const Probe *probe;
    Path *path;
    double radius, limit, slop;
    Workspace *work;
    const Solver *solver;
} Leash;

static inline Leash take_up(Workspace *work, const Probe *probe, const Solver *solver, LariatEnd end,
                            Path *path, double limit) {
    work->trail.count = 0;
    return (Leash){probe, path, solver_end_radius(solver, end), limit, solver_slop(solver), work, solver};
}

// The hand meets the real solids, but its leg meets their ghosts.
static inline void sweep(const Leash *leash, Vec to) {
    if (!solver_has_ghosts(leash->solver)) {
        lr_path_sweep(leash->probe, leash->path, to);
        return;
    }
    Probe haunted = solver_ghost_probe(leash->work, leash->solver);
    lr_path_sweep(&haunted, leash->path, to);
}

static const Node *pivot_of(const Leash *leash) {
    return &leash->path->nodes.items[leash->path->nodes.count - 2];
}

static double excess(const Leash *leash) {
    return path_length(leash->path) - leash->limit;
}

// Sweeps back along the piece just taken to where the path is as long as the limit. Length is convex along a
// straight line, so Newton's method closes in from one side.
static void return_to_limit(const Leash *leash, Vec from, Vec to) {
    double share = 1;
    for (int i = 0; i < MAX_NEWTON_STEPS && share > 0 && excess(leash) > leash->slop / 16; i++) {
        double slope = dot(pivot_of(leash)->direction, sub(to, from));
        share = slope > 0 ? max_of(share - excess(leash) / slope, 0) : 0;
        sweep(leash, lerp(from, to, share));
    }
}

// A chord of the curve on which the path keeps its length, toward the point of it that is nearest the target.
static bool step_along_limit(const Leash *leash, Vec from, Vec target, Vec *to) {
    const Node *pivot = pivot_of(leash);
    Vec wish = tangent_between(pivot->center, pivot->reach, target, 0, pivot->direction).direction;
    double leg = pivot->leg - excess(leash),
           swing = clamp(angle_between(pivot->direction, wish), -MAX_SWING, MAX_SWING);
    if (pivot->reach * swing > leg) swing = leg / pivot->reach;
    Vec direction = rotate(pivot->direction, from_angle(swing));
    *to = add_scaled(node_contact(pivot, direction), direction, leg - pivot->reach * swing);
    if (distance(from, *to) <= leash->slop || dot(sub(*to, from), sub(target, lerp(from, *to, 0.5))) <= 0)
        return false;
    Hit hit;
    if (lr_cast(leash->probe, from, *to, leash->radius, &hit)) *to = hit.point;
    return distance(from, *to) > leash->slop;
}

static bool next_piece(const Leash *leash, Vec from, Vec target, Vec *to) {
    bool can_slide = lr_slide_step(leash->probe, from, target, leash->radius, to);
    if (excess(leash) < -leash->slop) return can_slide;
    if (can_slide) {
        // A sidestep is too short to count, and a piece that barely points inward gets nowhere.
        Vec piece = sub(*to, from);
        bool is_sidestep = norm(piece) < leash->slop && !same_point(*to, target);
        if (is_sidestep || dot(pivot_of(leash)->direction, piece) < -LEAST_INWARD * norm(piece)) return true;
        if (pivot_of(leash)->leg == 0 && pivot_of(leash)->reach == 0) return false;
    }
    return step_along_limit(leash, from, target, to);
}

// Whether the hand can go straight there, well within the limit. One search serves both the hand and its leg,
// for this move and the next few.
static bool has_free_way(const Leash *leash, Vec from, Vec target) {
    const Node *pivot = pivot_of(leash);
    double travel = distance(from, target);
    if (travel > pivot->leg) return false;
    Region region = {node_contact(pivot, pivot->direction), from, 2 * travel + leash->radius};
    double room = min_of(8 * travel, pivot->leg / 4);
    nearby_trim(leash->probe->nearby, pivot->leg, region.reach + room);
    const Edges *edges = probe_edges(leash->probe, region, room);
    return travel > 0 && excess(leash) + travel < -2 * leash->slop &&
           passes_far_from(leash->probe, edges, from, target, leash->radius);
}

static void walk_toward(const Leash *leash, Vec from, Vec target) {
    Walk walk = walk_start(leash->probe, from, target);
    for (Vec to; walk_goes_on(&walk, from) && next_piece(leash, from, target, &to); from = to) {
        Walk before = walk;
        to = walk_spend(&walk, from, to);
        sweep(leash, to);
        if (excess(leash) > leash->slop / 2) {
            return_to_limit(leash, from, to);
            walk = before;
            to = walk_spend(&walk, from, path_end(leash->path, LARIAT_HAND));
        }
        if (same_point(from, to) || !array_push(leash->probe->memory, &leash->work->trail, to) ||
            probe_failed(leash->probe))
            break;
    }
}

static void move(Workspace *work, Solver *solver, LariatEnd end, Path *path, Vec target, double limit) {
    Probe probe = solver_probe(work, solver);
    Leash leash = take_up(work, &probe, solver, end, path, limit);
    if (excess(&leash) > leash.slop) leash.limit = path_length(leash.path); // a limit that cannot be met
    Vec from = path_end(leash.path, LARIAT_HAND);
    if (has_free_way(&leash, from, target)) {
        sweep(&leash, target);
        (void)array_push(&work->memory, &work->trail, target);
    } else {
        walk_toward(&leash, from, target);
    }
}

void lr_solver_move(Workspace *work, Solver *solver, LariatEnd end, Vec target, double limit) {
    solver_prepare_move(work, solver, target);
    Path *path = &solver->path;
    Reversal reversal;
    reversal.count = 0;
    do
        move(work, solver, end,
             end == LARIAT_HAND ? path : lr_path_turn_round(&work->memory, path, &reversal), target, limit);
    while (end == LARIAT_ANCHOR && !lr_path_turn_back(&work->memory, path, &reversal));
}

// Length is convex along a move, so only one that starts inward can shorten the path. And an end that arrives
// with its last wrap still on has at least the length by way of that wrap.
bool lr_solver_may_shorten(Workspace *work, Solver *solver, LariatEnd end, Vec target, double margin) {
    const Path *path = &solver->path;
    Vec from = path_end(path, end);
    Tangent leg = path_end_leg(path, end);
    if (dot(leg.direction, sub(target, from)) <= margin) return false;
    if (end == LARIAT_ANCHOR || path_wrap_count(path) == 0) return true;
    const Node *pivot = &path->nodes.items[path->nodes.count - 2];
    Tangent final = tangent_between(pivot->center, pivot->reach, target, 0, pivot->direction);
    double wound = sign_of(pivot->reach) * angle_between(pivot->direction, final.direction);
    if (wound < 0 || wound > PI / 2) return true;
    Probe probe = solver_probe(work, solver);
    Hit hit;
    return final.length + wound * pivot->radius < leg.length - margin ||
           lr_cast(&probe, from, target, solver->hand_radius, &hit);
}

// The next corner of a polygon drawn round the path, or the place where the path is short enough.
static Vec point_further_in(const Leash *leash, Vec from) {
    const Node *pivot = pivot_of(leash);
    double travel = min_of(excess(leash), pivot->leg);
    if (pivot->radius > 0) {
        double angle = min_of((excess(leash) - travel) / pivot->radius,
                              min_of(fabs(pivot->span) + PAST_RELEASE, MAX_UNWIND));
        travel += pivot->radius * lr_tan(angle / 2);
    }
    // An end of no size stays a skin outside the rim that the rope lies on.
    double skin = leash->radius == 0 && pivot->radius > 0 ? 2 * END_SKIN * leash->probe->tolerance : 0;
    Tangent leg = tangent_between(pivot->center, pivot->reach + sign_of(pivot->reach) * skin, from, 0,
                                  pivot->direction);
    return add_scaled(from, leg.direction, -travel);
}

// An end that is thicker than the rope meets the wrapped corner before the rope leaves it, and must roll
// round.
static bool step_inward(const Leash *leash, Vec from, Vec *to) {
    const Node *pivot = pivot_of(leash);
    Vec aim = point_further_in(leash, from), offset = sub(from, pivot->center);
    double skin = END_SKIN * leash->probe->tolerance;
    double orbit = pivot->radius - leash->path->radius + leash->radius;
    if (pivot->reach != 0 && max_of(orbit, skin) > fabs(pivot->reach) &&
        norm(offset) < ROLL_REACH * orbit + 4 * skin) {
        double travel = max_of(ROLL_STEP * orbit, 2 * leash->slop);
        Vec around = add_scaled(from, perp(unit_or(offset, offset)), -sign_of(pivot->reach) * travel);
        Hit hit;
        if (!lr_cast(leash->probe, from, around, leash->radius, &hit)) {
            *to = around;
            return true;
        }
    }
    return lr_slide_step(leash->probe, from, aim, leash->radius, to);
}

static void draw_in(Workspace *work, Solver *solver, LariatEnd end, Path *path, double limit) {
    Probe probe = solver_probe(work, solver);
    Leash leash = take_up(work, &probe, solver, end, path, limit);
    double shortest = path_length(leash.path);
    Vec from = path_end(leash.path, LARIAT_HAND), to;
    // Rolling round a corner takes a few pieces that gain nothing.
    for (int idle = 0;
         idle < MAX_IDLE_PIECES && excess(&leash) > leash.slop / 2 && step_inward(&leash, from, &to);
         from = to) {
        sweep(&leash, to);
        if (excess(&leash) < -leash.slop / 2) {
            // Convexity now favours the other side, so start again from there.
            sweep(&leash, from);
            return_to_limit(&leash, to, from);
            to = path_end(leash.path, LARIAT_HAND);
        }
        if (!array_push(&work->memory, &work->trail, to) || probe_failed(&probe)) break;
        bool gained = path_length(leash.path) <
                      shortest - max_of(leash.slop, LEAST_GAIN * min_of(excess(&leash), leash.radius));
        idle = gained ? 0 : idle + 1;
        shortest = min_of(shortest, path_length(leash.path));
    }
}

void lr_solver_draw_in(Workspace *work, Solver *solver, LariatEnd end, double limit) {
    solver_prepare_move(work, solver, (Vec){0, 0});
    Path *path = &solver->path;
    Reversal reversal;
    reversal.count = 0;
    do
        draw_in(work, solver, end,
                end == LARIAT_HAND ? path : lr_path_turn_round(&work->memory, path, &reversal), limit);
    while (end == LARIAT_ANCHOR && !lr_path_turn_back(&work->memory, path, &reversal));
}

bool lr_solver_place(Workspace *work, Solver *solver, Vec anchor, Vec hand) {
    solver_widen_tolerance(solver, work->solids, max_of(max_norm(anchor), max_norm(hand)));
    Probe probe = solver_probe(work, solver);
    Probe walls = workspace_probe(work, WALLS_CACHE, solver->viewer, solver->tolerance);
    if (!lr_place_disc(&probe, &walls, solver->hand_radius, &hand)) return false;
    if (!lr_place_disc(&probe, &walls, solver->path.radius, &anchor)) return false;
    if (!lr_path_lay(&work->memory, &solver->path, anchor, hand)) return false;
    lr_pinch_reset(&solver->pinch, lr_path_route(work, &probe, &solver->path));
    return true;
}

bool lr_solver_unshare(Memory *memory, Solver *solver) {
    solver->nearby = (Nearby){0};
    bool has_nodes = lr_path_unshare(memory, &solver->path);
    return lr_pinch_unshare(memory, &solver->pinch) && has_nodes;
}

void lr_solver_free(Memory *memory, Solver *solver) {
    lr_path_free(memory, &solver->path);
    array_free(memory, &solver->nearby.edges);
    lr_pinch_free(memory, &solver->pinch);
}
