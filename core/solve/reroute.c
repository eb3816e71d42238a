#include "solve/reroute.h"

#include "geometry/cast.h"
#include "geometry/tile_route.h"
#include "solve/clearance.h"
#include "solve/laps.h"
#include "solve/outline.h"
#include "solve/plan.h"

#define SIDE_TRIP 0.25 // of the distance between a route's ends; see lr_path_route

enum { NUDGE = 8192 }; // tolerances: a few times the gap between a ghost and its solid

// A way that only grazes the solids can still pull tight through one, and one that is blocked can pull clear,
// so the result is checked.
bool lr_path_detour(Workspace *work, const Probe *probe, Path *path, const Shape *newcomer, Vec anchor,
                    Vec hand, double excess) {
    for (int tries = 0; tries < 2; tries++) {
        bool has_way =
            lr_plan_way((Plan){work, path, probe, .excess = excess, .newcomer = newcomer}, anchor, hand);
        lr_path_lay_along(probe, path, anchor, &work->detour);
        if (probe_failed(probe)) break;
        if (lr_path_is_clear(probe, path, lr_path_box(path))) return true;
        if (!has_way) break;
    }
    return false;
}

// A way through the tiles still has to get round the other solids. If that is far, a fresh search does
// better.
bool lr_path_route(Workspace *work, const Probe *probe, Path *path) {
    Vec anchor = path_end(path, LARIAT_ANCHOR), hand = path_end(path, LARIAT_HAND);
    if (same_point(anchor, hand) || lr_rope_fits(probe, anchor, hand, path->radius)) return true;
    Points *way = &work->outline;
    way->count = 0;
    if (!array_push(probe->memory, way, anchor)) return false;
    TileRoute route = lr_tile_route(probe, anchor, hand, path->radius, way);
    if (route == TILE_ROUTE_NONE) return false;
    Plan plan = {work, path, probe, .excess = SIDE_TRIP * distance(anchor, hand), .needs_all = true};
    bool has_way = route == TILE_ROUTE_FOUND && array_push(probe->memory, way, hand) && lr_add_detours(&plan);
    plan_free(&plan);
    if (has_way) {
        lr_path_lay_along(probe, path, anchor, &work->detour);
        if (lr_path_is_clear(probe, path, lr_path_box(path))) return true;
    }
    return lr_path_lay(probe->memory, path, anchor, hand) &&
           lr_path_detour(work, probe, path, NULL, anchor, hand, INFINITY);
}

// Leaves a way from the path's hand to the point in work->trial. False if there is none.
static bool route_onward(Workspace *work, const Probe *probe, const Path *path, Vec to) {
    work->trial.radius = path->radius;
    return lr_path_lay(probe->memory, &work->trial, path_end(path, LARIAT_HAND), to) &&
           lr_path_route(work, probe, &work->trial);
}

// A part of the outline that cannot be reached is walled in, and the path joins it again further on. If the
// outline's end cannot be reached either, it gives up at once.
static bool follow_where_open(Workspace *work, const Probe *probe, Path *path, const Points *outline) {
    bool is_on_outline = true;
    for (uint32_t to = 1; to < outline->count && !probe_failed(probe); to++) {
        Blockage blockage;
        if (lr_find_blockage(probe, path, outline, &to, &blockage)) {
            bool was_on_outline = is_on_outline;
            if (was_on_outline) lr_path_sweep(probe, path, blockage.entry);
            is_on_outline = route_onward(work, probe, path, blockage.exit);
            if (is_on_outline) {
                lr_path_follow(work, probe, path, &work->trial, 0, path_length(&work->trial));
            } else if (was_on_outline && (same_point(outline->items[to], array_last(outline)) ||
                                          !route_onward(work, probe, path, array_last(outline)))) {
                return false;
            }
        }
        if (is_on_outline) lr_path_sweep(probe, path, outline->items[to]);
    }
    return is_on_outline && !probe_failed(probe);
}

// Gives the path the whole laps that the outline has, wherever they have a way round.
static void wind_like(Workspace *work, const Probe *probe, Path *path, const Points *outline) {
    Memory *memory = probe->memory;
    Points *way = &work->detour;
    way->count = 0;
    if (array_push(memory, way, outline->items[0]))
        lr_path_outline(probe, path, 0, path_length(path), FOLLOW_STEP, way);
    uint32_t count = way->count;
    Plan plan = {work, path, probe, .excess = INFINITY};
    if (!probe_failed(probe) && array_copy(memory, &work->outline, outline) &&
        array_push(memory, &plan.reunions, (Reunion){0, 0}) &&
        array_push(memory, &plan.reunions, (Reunion){outline->count - 1, count - 1}))
        lr_restore_laps(&plan, WHOLE_TURN, INFINITY);
    if (way->count > count) lr_path_lay_along(probe, path, outline->items[0], way);
    plan_free(&plan);
}

// Should the outline lead into a gap that only rounding opens, a fresh route still frees the path.
bool lr_path_untangle(Workspace *work, const Probe *probe, Path *path) {
    Memory *memory = probe->memory;
    Vec anchor = path_end(path, LARIAT_ANCHOR), hand = path_end(path, LARIAT_HAND);
    Points outline = {0};
    if (array_push(memory, &outline, anchor))
        lr_path_outline(probe, path, 0, path_length(path), FOLLOW_STEP, &outline);
    bool has_way = array_push(memory, &outline, hand) && lr_path_lay(memory, path, anchor, anchor) &&
                   follow_where_open(work, probe, path, &outline);
    if (has_way) wind_like(work, probe, path, &outline);
    array_free(memory, &outline);
    return (has_way && lr_path_is_clear(probe, path, lr_path_box(path))) ||
           (lr_path_lay(memory, path, anchor, hand) && lr_path_route(work, probe, path));
}

// 0 if the path does not turn about it.
static int side_of(const Path *path, uint32_t obstacle) {
    double turn = 0;
    for (const Node *node = path->nodes.items + 1; node < &array_last(&path->nodes); node++) {
        if (node->corner.obstacle == obstacle) turn += node->span;
    }
    return (turn > 0) - (turn < 0);
}

// Leaves the path as it would be with these detours in work->trial. False unless that is clear.
static bool try_detours(const Probe *probe, Plan plan) {
    Workspace *work = plan.work;
    const Path *path = plan.path;
    Vec anchor = path_end(path, LARIAT_ANCHOR), hand = path_end(path, LARIAT_HAND);
    if (!lr_plan_way(plan, anchor, hand)) return false;
    const Points *way = &work->detour;
    for (uint32_t i = 1; i < way->count; i++) {
        if (!lr_rope_fits(probe, way->items[i - 1], way->items[i], path->radius)) return false;
    }
    Path *trial = &work->trial;
    trial->radius = path->radius;
    lr_path_lay_along(probe, trial, anchor, way);
    return !probe_failed(probe) && lr_path_is_clear(probe, trial, lr_path_box(trial));
}

bool lr_path_shed(Workspace *work, const Probe *probe, Path *path, const Shape *shape, bool keeps_side) {
    Probe alone = workspace_probe(work, MOVER_CACHE, probe->viewer, probe->tolerance);
    alone.only = shape;
    Plan plan = {work, path, keeps_side ? &alone : probe, .excess = detour_excess(path, shape),
                 .needs_all = true};
    return try_detours(probe, plan) &&
           (!keeps_side || side_of(path, shape->obstacle) == side_of(&work->trial, shape->obstacle)) &&
           lr_path_copy(probe->memory, path, &work->trial);
}

bool lr_path_nudge(Workspace *work, const Probe *probe, Path *path) {
    Plan plan = {work, path, probe, .excess = NUDGE * probe->tolerance, .needs_all = true};
    return try_detours(probe, plan) && lr_path_copy(probe->memory, path, &work->trial);
}
