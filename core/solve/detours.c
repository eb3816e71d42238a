#include "solve/detours.h"

#include "geometry/cast.h"
#include "geometry/free_point.h"
#include "solve/maze.h"
#include "solve/outline.h"

enum {
    EVEN_STEPS = 32,   // out of new tiles; later ones grow, for a rope may be any number of tiles thick
    HOLLOW_STEPS = 32, // on a way out of a hollow
    // The steps of A* that a plan's searches may take together; see is_wasteful.
    FREE_STOPS = 4096,
    STOPS_PER_WRAP = 16,
    STOPS_PER_VERTEX = 4,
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

bool lr_find_blockage(const Probe *probe, const Path *path, const Points *outline, uint32_t *to,
                      Blockage *found) {
    const Vec *points = outline->items, *from = &points[*to - 1];
    if (lr_rope_fits(probe, from[0], from[1], path->radius)) return false;
    while (*to + 1 < outline->count && !is_open(probe, path, points[*to])) ++*to;
    found->entry = last_open_point(probe, path, from[0], from[1]);
    found->exit = last_open_point(probe, path, points[*to], points[*to - 1]);
    return true;
}

// Whether the searches in a new level have been going over the same walls again and again. A plan that needs
// all its detours has nothing to fall back on, so it never counts as wasteful.
static bool is_wasteful(const Path *path, Leeway leeway) {
    const RouteRecord *record = leeway.record;
    return leeway.is_new_level && !leeway.needs_all &&
           record->stops > FREE_STOPS + STOPS_PER_WRAP * (uint64_t)path->nodes.count +
                               STOPS_PER_VERTEX * (uint64_t)record->vertices.count;
}

static bool extend_detour(Workspace *work, const Path *path, Leeway leeway, Vec to) {
    return !is_wasteful(path, leeway) && lr_route(leeway.probe, array_last(&work->detour), to, path->radius,
                                                  leeway.excess, leeway.record, &work->detour);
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
// newcomer only shuts is no such hollow: the rope would jump off what it wraps there. A new level has no
// doors, so there the room is left out.
static bool skirt_hollow(Workspace *work, const Path *path, Leeway leeway, uint32_t *to) {
    const Points *outline = &work->outline;
    uint32_t planned = work->detour.count;
    for (uint32_t index = *to; index + 1 < outline->count && !is_wasteful(path, leeway);) {
        bool is_wrap = index > 1 && index + 2 < outline->count; // and not the place that an end has left
        const Vec *bend = &leeway.bends[index++];
        Vec end;
        if (is_wrap && find_way_out(work, path, leeway, bend, &end)) {
            extend_detour_past_wall(work, path, leeway, *bend, end);
        } else if (is_wrap && !leeway.is_new_level) {
            break;
        }
        Blockage next;
        if (lr_find_blockage(leeway.probe, path, outline, &index, &next) &&
            extend_detour(work, path, leeway, next.exit)) {
            *to = index;
            return true;
        }
    }
    work->detour.count = planned;
    return false;
}

bool lr_add_detours(Workspace *work, const Probe *probe, const Path *path, Leeway leeway) {
    Memory *memory = probe->memory;
    Points *old = &work->outline, *fresh = &work->detour;
    fresh->count = 0;
    bool is_clear = true;
    const Vec *points = old->items;
    for (uint32_t from = 0, to = 1; to < old->count && !probe_failed(probe); from = to++) {
        Blockage blockage;
        if (lr_find_blockage(probe, path, old, &to, &blockage) && array_push(memory, fresh, blockage.entry) &&
            !extend_detour(work, path, leeway, blockage.exit) &&
            !(leeway.newcomer && skirt_hollow(work, path, leeway, &to))) {
            if (leeway.needs_all || is_wasteful(path, leeway)) return false;
            is_clear = false;
            // The next search starts beyond this solid, where other walls are in reach.
            if (leeway.record) lr_hash_set_free(memory, &leeway.record->walled_in);
            for (uint32_t i = from + 1; i < to; i++) (void)array_push(memory, fresh, points[i]);
        }
        (void)array_push(memory, fresh, points[to]);
    }
    return is_clear;
}

// Fills work->outline. With a `level`, it leaves out the wraps on that maze.
static void build_outline(Workspace *work, const Probe *probe, const Path *path, const Vec ends[2],
                          const Shape *level) {
    Points *outline = &work->outline;
    outline->count = 0;
    (void)array_push(probe->memory, outline, ends[LARIAT_ANCHOR]);
    (void)array_push(probe->memory, outline, path_end(path, LARIAT_ANCHOR));
    if (level) {
        lr_path_outline_without_maze(probe, path, lr_shape_box(level), outline);
    } else {
        lr_path_outline(probe, path, 0, path_length(path), FOLLOW_STEP, outline);
    }
    (void)array_push(probe->memory, outline, ends[LARIAT_HAND]);
}

typedef enum { PLAN_CLEAR, PLAN_BLOCKED, PLAN_WASTEFUL } Plan;

static Plan plan_along_outline(Workspace *work, const Probe *probe, const Path *path, Leeway leeway) {
    Points *outline = &work->outline;
    work->detour.count = 0;
    if (probe_failed(probe)) return PLAN_BLOCKED;
    if (leeway.newcomer) {
        if (!array_copy(probe->memory, &work->bends, outline)) return PLAN_BLOCKED;
        leeway.bends = work->bends.items;
        unbury(work, probe, path, leeway.newcomer, outline->items + 2, outline->count - 4);
    }
    leeway.record = &(RouteRecord){0};
    Plan plan = lr_add_detours(work, probe, path, leeway) ? PLAN_CLEAR
                : is_wasteful(path, leeway)               ? PLAN_WASTEFUL
                                                          : PLAN_BLOCKED;
    route_record_free(probe->memory, leeway.record);
    return plan;
}

// The path first falls onto what is left of the older solids, so that each of its wraps is on a real corner.
static bool plan_across_maze(Workspace *work, const Probe *probe, const Path *path, const Vec ends[2],
                             Leeway leeway) {
    Probe older = workspace_probe(work, WALLS_CACHE, probe->viewer, probe->tolerance);
    older.except = leeway.newcomer;
    older.ghosts = probe->ghosts;
    Path fallen = {0};
    if (lr_path_copy(probe->memory, &fallen, path)) lr_path_tighten(work, &older, &fallen);
    if (!probe_failed(probe)) build_outline(work, probe, &fallen, ends, leeway.newcomer);
    lr_path_free(probe->memory, &fallen);
    leeway.needs_all = true;
    return plan_along_outline(work, probe, path, leeway) == PLAN_CLEAR;
}

// In a maze each detour would search the same walls again, and undo most of the one before. Once that shows,
// the plan starts anew with less of the path to follow.
bool lr_plan_detours(Workspace *work, const Probe *probe, const Path *path, Vec anchor, Vec hand,
                     Leeway leeway) {
    const Vec ends[2] = {anchor, hand};
    leeway.is_new_level = leeway.newcomer && lr_is_new_level(work, probe, path, leeway.newcomer);
    build_outline(work, probe, path, ends, NULL);
    Plan plan = plan_along_outline(work, probe, path, leeway);
    if (plan != PLAN_WASTEFUL) return plan == PLAN_CLEAR;

    if (plan_across_maze(work, probe, path, ends, leeway)) return true;
    build_outline(work, probe, path, ends, NULL); // a pinched rope keeps its line
    (void)array_copy(probe->memory, &work->detour, &work->outline);
    return false;
}
