#include "solve/reroute.h"

#include "geometry/cast.h"
#include "geometry/free_point.h"
#include "geometry/route.h"
#include "geometry/tile_route.h"
#include "solve/clearance.h"
#include "solve/outline.h"

#define SIDE_TRIP 0.25 // of the distance between a route's ends; see lr_path_route

enum {
    EVEN_STEPS = 32,   // out of new tiles; later ones grow, for a rope may be any number of tiles thick
    NUDGE = 8192,      // tolerances: a few times the gap between a ghost and its solid
    HOLLOW_STEPS = 32, // on a way out of a hollow
};

static bool is_open(const Probe *probe, const Path *path, Vec point) {
    return probe_is_open(probe, point, path->radius);
}

// Where a way that starts in the open first meets a solid.
static Vec last_open_point(const Probe *probe, const Path *path, Vec from, Vec to) {
    Hit hit;
    return lr_cast(probe, from, to, path->radius, &hit) ? hit.point : from;
}

// Zero if the outline does not bend there.
static Vec outward_at(Vec before, Vec point, Vec after) {
    Vec none = {0, 0};
    return unit_or(add(unit_or(sub(point, before), none), unit_or(sub(point, after), none)), none);
}

// New tiles grow on a solid that stays, and the nearest way out of them would be back into that. So a bend of
// the outline goes straight outward instead.
static bool step_outward(const Probe *alone, const Path *path, Vec before, Vec after, Vec *point) {
    Vec size = shape_tiles(alone->only)->tile_size, heading = outward_at(before, *point, after);
    if (max_norm(heading) == 0) return false;
    double step = max_of(min_of(size.x, size.y) / 2, alone->tolerance);
    for (int steps = 1; !is_open(alone, path, *point) && !probe_failed(alone); steps++) {
        *point = add(*point, mul(heading, step));
        if (steps > EVEN_STEPS) step += step / EVEN_STEPS;
    }
    return true;
}

static void unbury(Workspace *work, const Probe *probe, const Path *path, const Shape *newcomer, Vec *points,
                   uint32_t count) {
    Probe alone = workspace_probe(work, MOVER_CACHE, probe->viewer, probe->tolerance),
          walls = workspace_probe(work, WALLS_CACHE, probe->viewer, probe->tolerance);
    alone.only = walls.except = newcomer;
    Vec before = points[-1];
    for (uint32_t i = 0; i < count; i++) {
        Vec point = points[i];
        bool is_freed =
            !is_open(&alone, path, point) &&
            (newcomer->kind == LARIAT_TILES ? step_outward(&alone, path, before, points[i + 1], &point)
                                            : lr_nearest_free(&alone, NULL, path->radius, INFINITY, &point));
        before = points[i];
        if (is_freed && lr_rope_fits(&walls, points[i], point, 0)) points[i] = point;
    }
}

// Where an outline runs into the solids, and out of them again.
typedef struct {
    Vec entry, exit;
} Blockage;

// False if the step to point `to` is clear. Otherwise that moves on to the next point in the open.
static bool find_blockage(const Probe *probe, const Path *path, const Points *outline, uint32_t *to,
                          Blockage *found) {
    const Vec *points = outline->items, *from = &points[*to - 1];
    if (lr_rope_fits(probe, from[0], from[1], path->radius)) return false;
    while (*to + 1 < outline->count && !is_open(probe, path, points[*to])) ++*to;
    found->entry = last_open_point(probe, path, from[0], from[1]);
    found->exit = last_open_point(probe, path, points[*to], points[*to - 1]);
    return true;
}

typedef struct {
    const Probe *probe;    // sees the solids that a detour may go round
    double excess;         // as in lr_route
    bool needs_all;        // so the plan ends at the first that is not found
    const Shape *newcomer; // takes over the bends that it covers or walls in; may be null
    const Vec *bends;      // with one, the outline as it was before any moved
} Leeway;

static bool extend_detour(Workspace *work, const Path *path, Leeway leeway, Vec to) {
    return lr_route(leeway.probe, array_last(&work->detour), to, path->radius, leeway.excess, &work->detour);
}

// The way straight outward from a bend, up to an older solid. False unless the newcomer is on it.
static bool find_way_out(Workspace *work, const Path *path, Leeway leeway, const Vec *bend, Vec *end) {
    const Probe *probe = leeway.probe;
    Box box = box_grown(lr_shape_box(leeway.newcomer), path->radius + END_SLOP * probe->tolerance);
    Probe walls = workspace_probe(work, WALLS_CACHE, probe->viewer, probe->tolerance);
    walls.except = leeway.newcomer;
    *end = add_scaled(*bend, outward_at(bend[-1], bend[0], bend[1]), distance(box.low, box.high));
    Hit hit;
    if (lr_cast(&walls, *bend, *end, path->radius, &hit)) *end = hit.point;
    return !is_open(probe, path, *bend) ||
           (boxes_overlap(box, (Box){*bend, *bend}) && !lr_rope_fits(probe, *bend, *end, path->radius));
}

// Takes the detour to the first place behind a solid, on the way between two points, that it can reach.
static void extend_detour_past_wall(Workspace *work, const Path *path, Leeway leeway, Vec from, Vec to) {
    const Probe *probe = leeway.probe;
    Vec before = from;
    for (int step = 1; step <= HOLLOW_STEPS; step++) {
        Vec point = lerp(from, to, (double)step / HOLLOW_STEPS);
        if (!is_open(probe, path, point)) continue;
        if (!lr_rope_fits(probe, before, point, path->radius) &&
            extend_detour(work, path, leeway, last_open_point(probe, path, point, before)))
            return;
        before = point;
    }
}

// Point `to` of the outline is walled in. If that is in a hollow of the newcomer, the detour goes round the
// outside as the outline goes round within, and `to` moves on to where that has come out. A room that the
// newcomer only shuts is no such hollow: the rope would jump off what it wraps there.
static bool skirt_hollow(Workspace *work, const Path *path, Leeway leeway, uint32_t *to) {
    const Points *outline = &work->outline;
    uint32_t planned = work->detour.count, index = *to;
    for (Vec end;
         index + 2 < outline->count && find_way_out(work, path, leeway, &leeway.bends[index], &end);) {
        extend_detour_past_wall(work, path, leeway, leeway.bends[index++], end);
        Blockage next;
        if (find_blockage(leeway.probe, path, outline, &index, &next) &&
            extend_detour(work, path, leeway, next.exit)) {
            *to = index;
            return true;
        }
    }
    work->detour.count = planned;
    return false;
}

// Copies work->outline to work->detour, with a way round each solid that it runs through.
static bool add_detours(Workspace *work, const Probe *probe, const Path *path, Leeway leeway) {
    Memory *memory = probe->memory;
    Points *old = &work->outline, *fresh = &work->detour;
    fresh->count = 0;
    bool is_clear = true;
    const Vec *points = old->items;
    for (uint32_t from = 0, to = 1; to < old->count && !probe_failed(probe); from = to++) {
        Blockage blockage;
        if (find_blockage(probe, path, old, &to, &blockage) && array_push(memory, fresh, blockage.entry) &&
            !extend_detour(work, path, leeway, blockage.exit) &&
            !(leeway.newcomer && skirt_hollow(work, path, leeway, &to))) {
            if (leeway.needs_all) return false;
            is_clear = false;
            for (uint32_t i = from + 1; i < to; i++) (void)array_push(memory, fresh, points[i]);
        }
        (void)array_push(memory, fresh, points[to]);
    }
    return is_clear;
}

// Leaves the new way in work->detour.
static bool plan_detours(Workspace *work, const Probe *probe, const Path *path, Vec anchor, Vec hand,
                         Leeway leeway) {
    Memory *memory = probe->memory;
    Points *old = &work->outline;
    old->count = work->detour.count = 0;
    if (!array_push(memory, old, anchor) || !array_push(memory, old, path_end(path, LARIAT_ANCHOR)))
        return false;
    lr_path_outline(probe, path, 0, path_length(path), FOLLOW_STEP, old);
    if (!array_push(memory, old, hand)) return false;
    if (leeway.newcomer) {
        if (!array_copy(memory, &work->bends, old)) return false;
        leeway.bends = work->bends.items;
        unbury(work, probe, path, leeway.newcomer, old->items + 2, old->count - 4);
    }
    return add_detours(work, probe, path, leeway);
}

// A way that only grazes the solids can still pull tight through one, and one that is blocked can pull clear,
// so the result is checked.
bool lr_path_detour(Workspace *work, const Probe *probe, Path *path, const Shape *newcomer, Vec anchor,
                    Vec hand, double excess) {
    for (int tries = 0; tries < 2; tries++) {
        bool has_way = plan_detours(work, probe, path, anchor, hand,
                                    (Leeway){.probe = probe, .excess = excess, .newcomer = newcomer});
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
    Leeway leeway = {.probe = probe, .excess = SIDE_TRIP * distance(anchor, hand), .needs_all = true};
    if (route == TILE_ROUTE_FOUND && array_push(probe->memory, way, hand) &&
        add_detours(work, probe, path, leeway)) {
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
        if (find_blockage(probe, path, outline, &to, &blockage)) {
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

// Should the outline lead into a gap that only rounding opens, a fresh route still frees the path.
bool lr_path_untangle(Workspace *work, const Probe *probe, Path *path) {
    Memory *memory = probe->memory;
    Vec anchor = path_end(path, LARIAT_ANCHOR), hand = path_end(path, LARIAT_HAND);
    Points outline = {0};
    if (array_push(memory, &outline, anchor))
        lr_path_outline(probe, path, 0, path_length(path), FOLLOW_STEP, &outline);
    bool has_way = array_push(memory, &outline, hand) && lr_path_lay(memory, path, anchor, anchor) &&
                   follow_where_open(work, probe, path, &outline);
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
static bool try_detours(Workspace *work, const Probe *probe, const Path *path, Leeway leeway) {
    Vec anchor = path_end(path, LARIAT_ANCHOR), hand = path_end(path, LARIAT_HAND);
    if (!plan_detours(work, probe, path, anchor, hand, leeway)) return false;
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
    Leeway leeway = {
        .probe = keeps_side ? &alone : probe, .excess = detour_excess(path, shape), .needs_all = true};
    return try_detours(work, probe, path, leeway) &&
           (!keeps_side || side_of(path, shape->obstacle) == side_of(&work->trial, shape->obstacle)) &&
           lr_path_copy(probe->memory, path, &work->trial);
}

bool lr_path_nudge(Workspace *work, const Probe *probe, Path *path) {
    Leeway leeway = {.probe = probe, .excess = NUDGE * probe->tolerance, .needs_all = true};
    return try_detours(work, probe, path, leeway) && lr_path_copy(probe->memory, path, &work->trial);
}
