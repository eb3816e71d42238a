#include "solve/detours.h"

#include "geometry/cast.h"
#include "solve/outline.h"

enum { HOLLOW_STEPS = 32 }; // on a way out of a hollow

static bool is_open(const Probe *probe, const Path *path, Vec point) {
    return probe_is_open(probe, point, path->radius);
}

// Where a way that starts in the open first meets a solid.
static Vec last_open_point(const Probe *probe, const Path *path, Vec from, Vec to) {
    Hit hit;
    return lr_cast(probe, from, to, path->radius, &hit) ? hit.point : from;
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

static bool is_loose(const Plan *plan, uint32_t index) {
    return plan->is_loose.count > 0 && plan->is_loose.items[index];
}

// As lr_find_blockage, but it takes in each later one that only loose points lead to.
static bool find_blockages(const Plan *plan, uint32_t *to, Blockage *found) {
    const Points *outline = &plan->work->outline;
    if (!lr_find_blockage(plan->probe, plan->path, outline, to, found)) return false;
    for (uint32_t next = *to; next + 1 < outline->count && is_loose(plan, next);) {
        Blockage later;
        next++;
        if (!lr_find_blockage(plan->probe, plan->path, outline, &next, &later)) continue;
        if (DETOUR_DIAGONALS * distance(found->entry, later.exit) > plan->excess) break;
        found->exit = later.exit;
        *to = next;
    }
    return true;
}

static bool extend_detour(Plan *plan, Vec to) {
    Points *detour = &plan->work->detour;
    return !plan_is_wasteful(plan) && lr_route(plan->probe, array_last(detour), to, plan->path->radius,
                                               plan->excess, &plan->record, detour);
}

// The way straight outward from a bend, up to an older solid. False unless the newcomer is on it.
static bool find_way_out(const Plan *plan, const Vec *bend, Vec *end) {
    const Probe *probe = plan->probe;
    double radius = plan->path->radius;
    Box box = box_grown(lr_shape_box(plan->newcomer), radius + END_SLOP * probe->tolerance);
    Probe walls = workspace_probe(plan->work, WALLS_CACHE, probe->viewer, probe->tolerance);
    walls.except = plan->newcomer;
    *end = add_scaled(*bend, outward_at(bend[-1], bend[0], bend[1]), distance(box.low, box.high));
    Hit hit;
    if (lr_cast(&walls, *bend, *end, radius, &hit)) *end = hit.point;
    return !is_open(probe, plan->path, *bend) ||
           (boxes_overlap(box, (Box){*bend, *bend}) && !lr_rope_fits(probe, *bend, *end, radius));
}

// Takes the detour to the first place behind a solid, on the way between two points, that it can reach.
static void extend_detour_past_wall(Plan *plan, Vec from, Vec to) {
    const Probe *probe = plan->probe;
    const Path *path = plan->path;
    Vec before = from;
    for (int step = 1; step <= HOLLOW_STEPS; step++) {
        Vec point = lerp(from, to, (double)step / HOLLOW_STEPS);
        if (!is_open(probe, path, point)) continue;
        if (!lr_rope_fits(probe, before, point, path->radius) &&
            extend_detour(plan, last_open_point(probe, path, point, before)))
            return;
        before = point;
    }
}

// Point `to` of the outline is walled in. If that is in a hollow of the newcomer, the detour goes round the
// outside as the outline goes round within, and `to` moves on to where that has come out. A room that the
// newcomer only shuts is no such hollow: the rope would jump off what it wraps there. A new level has no
// doors, so there the room is left out.
static bool skirt_hollow(Plan *plan, uint32_t *to) {
    Workspace *work = plan->work;
    uint32_t planned = work->detour.count, count = work->outline.count;
    for (uint32_t index = *to; index + 1 < count && !plan_is_wasteful(plan);) {
        // Not the place that an end has left.
        bool is_wrap = index > 1 && index + 2 < count && !is_loose(plan, index);
        const Vec *bend = &work->bends.items[index++];
        Vec end;
        if (is_wrap && find_way_out(plan, bend, &end)) {
            extend_detour_past_wall(plan, *bend, end);
        } else if (is_wrap && !plan->is_new_level) {
            break;
        }
        Blockage next;
        if (find_blockages(plan, &index, &next) && extend_detour(plan, next.exit)) {
            *to = index;
            return true;
        }
    }
    work->detour.count = planned;
    return false;
}

static void rejoin_outline(Plan *plan, uint32_t index) {
    Workspace *work = plan->work;
    if (array_push(&work->memory, &plan->reunions, (Reunion){index, work->detour.count}))
        (void)array_push(&work->memory, &work->detour, work->outline.items[index]);
}

bool lr_add_detours(Plan *plan) {
    Memory *memory = plan->probe->memory;
    Points *old = &plan->work->outline, *fresh = &plan->work->detour;
    fresh->count = plan->reunions.count = 0;
    rejoin_outline(plan, 0);
    bool is_clear = true;
    for (uint32_t from = 0, to = 1; to < old->count && !probe_failed(plan->probe); from = to++) {
        Blockage blockage;
        if (find_blockages(plan, &to, &blockage) && array_push(memory, fresh, blockage.entry) &&
            !extend_detour(plan, blockage.exit) && !(plan->newcomer && skirt_hollow(plan, &to))) {
            if (plan->needs_all || plan_is_wasteful(plan)) return false;
            is_clear = false;
            // The next search starts beyond this solid, where other walls are in reach.
            lr_hash_set_free(memory, &plan->record.walled_in);
            for (uint32_t i = from + 1; i < to; i++) (void)array_push(memory, fresh, old->items[i]);
        }
        rejoin_outline(plan, to);
    }
    return is_clear;
}
