#include "solve/detours.h"

#include "geometry/cast.h"
#include "geometry/free_point.h"
#include "solve/maze.h"
#include "solve/outline.h"

enum {
    EVEN_STEPS = 32,   // out of new tiles; later ones grow, for a rope may be any number of tiles thick
    HOLLOW_STEPS = 32, // on a way out of a hollow
    // What a plan's searches may cost before they count as going over the same walls again and again.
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

static bool is_hasty(Leeway leeway) {
    return leeway.record && leeway.record->is_hasty;
}

static bool extend_detour(Workspace *work, const Path *path, Leeway leeway, Vec to) {
    RouteRecord *record = leeway.record;
    if (record && !leeway.needs_all)
        record->is_hasty |= record->stops > FREE_STOPS + (uint64_t)STOPS_PER_WRAP * path->nodes.count +
                                                STOPS_PER_VERTEX * (uint64_t)record->vertices.count;
    return lr_route(leeway.probe, array_last(&work->detour), to, path->radius, leeway.excess, record,
                    &work->detour);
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
    for (uint32_t index = *to; index + 1 < outline->count && !is_hasty(leeway);) {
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
            if (leeway.needs_all) return false;
            is_clear = false;
            if (leeway.record) lr_hash_set_free(memory, &leeway.record->walled_in); // it goes on in there
            for (uint32_t i = from + 1; i < to; i++) (void)array_push(memory, fresh, points[i]);
        }
        (void)array_push(memory, fresh, points[to]);
    }
    return is_clear;
}

// Takes a detour round each solid that work->outline runs through, once the newcomer has moved its bends.
static bool plan_along_outline(Workspace *work, const Probe *probe, const Path *path, Leeway leeway) {
    Points *outline = &work->outline;
    if (probe_failed(probe)) return false;
    if (leeway.newcomer) {
        if (!array_copy(probe->memory, &work->bends, outline)) return false;
        leeway.bends = work->bends.items;
        unbury(work, probe, path, leeway.newcomer, outline->items + 2, outline->count - 4);
    }
    bool has_way = lr_add_detours(work, probe, path, leeway);
    route_record_free(probe->memory, leeway.record);
    return has_way;
}

static void start_outline(Workspace *work, const Path *path, Vec anchor) {
    work->outline.count = work->detour.count = 0;
    (void)array_push(&work->memory, &work->outline, anchor);
    (void)array_push(&work->memory, &work->outline, path_end(path, LARIAT_ANCHOR));
}

// Leaves work->detour as it was if there is no way.
static bool plan_across_maze(Workspace *work, const Probe *probe, const Path *path, Vec anchor, Vec hand,
                             Leeway leeway) {
    Points hasty = work->detour;
    work->detour = (Points){0};
    leeway.needs_all = true;
    leeway.record = &(RouteRecord){0};
    start_outline(work, path, anchor);
    Box within = leeway.newcomer ? lr_shape_box(leeway.newcomer) : lr_path_box(path);
    lr_path_outline_less_maze(probe, path, within, &work->outline);
    (void)array_push(probe->memory, &work->outline, hand);
    bool has_way = plan_along_outline(work, probe, path, leeway);
    array_free(probe->memory, has_way ? &hasty : &work->detour);
    if (!has_way) work->detour = hasty;
    return has_way;
}

// In a maze each detour would search the same walls again, and undo most of the one before. Once that shows,
// the rest are only tried in haste. They stand if the rope turns out to be pinched in any case.
bool lr_plan_detours(Workspace *work, const Probe *probe, const Path *path, Vec anchor, Vec hand,
                     Leeway leeway) {
    leeway.record = &(RouteRecord){0};
    leeway.is_new_level = leeway.newcomer && lr_is_new_level(work, probe, path, leeway.newcomer);
    start_outline(work, path, anchor);
    lr_path_outline(probe, path, 0, path_length(path), FOLLOW_STEP, &work->outline);
    (void)array_push(probe->memory, &work->outline, hand);
    return plan_along_outline(work, probe, path, leeway) ||
           (leeway.record->is_hasty && plan_across_maze(work, probe, path, anchor, hand, leeway));
}
