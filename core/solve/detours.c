#include "solve/detours.h"

#include "geometry/cast.h"

static bool is_open(const Probe *probe, const Path *path, Vec point) {
    return probe_is_open(probe, point, path->radius);
}

bool lr_find_blockage(const Probe *probe, const Path *path, const Points *outline, uint32_t *to,
                      Blockage *found) {
    const Vec *points = outline->items, *from = &points[*to - 1];
    if (lr_rope_fits(probe, from[0], from[1], path->radius)) return false;
    while (*to + 1 < outline->count && !is_open(probe, path, points[*to])) ++*to;
    found->entry = lr_rope_reach(probe, from[0], from[1], path->radius);
    found->exit = lr_rope_reach(probe, points[*to], points[*to - 1], path->radius);
    return true;
}

static bool is_loose(const Plan *plan, uint32_t index) {
    return plan->is_loose.count > 0 && plan->is_loose.items[plan->owners.items[index]];
}

// As lr_find_blockage, but it takes in each later one that only loose points lead to.
static bool find_blockages(const Plan *plan, uint32_t *to, Blockage *found) {
    const Points *outline = &plan->work->outline;
    if (!lr_find_blockage(plan->probe, plan->path, outline, to, found)) return false;
    for (uint32_t next = *to; next + 1 < outline->count && is_loose(plan, next);) {
        Blockage later;
        next++;
        bool is_blocked = lr_find_blockage(plan->probe, plan->path, outline, &next, &later);
        Vec reached = is_blocked ? later.exit : outline->items[next];
        // The search is fenced in.
        if (DETOUR_DIAGONALS * distance(found->entry, reached) > plan->excess) break;
        if (!is_blocked) continue;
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

// Whether the newcomer covers a bend, or comes before any older solid on the way straight outward from it.
static bool is_in_hollow(const Plan *plan, const Vec *bend) {
    const Probe *probe = plan->probe;
    if (!is_open(probe, plan->path, *bend)) return true;
    double radius = plan->path->radius;
    Box box = box_grown(lr_shape_box(plan->newcomer), radius + END_SLOP * probe->tolerance);
    if (!boxes_overlap(box, (Box){*bend, *bend})) return false;

    Vec none = {0, 0}, outward = add(unit_or(sub(*bend, bend[-1]), none), unit_or(sub(*bend, bend[1]), none));
    Vec end = add_scaled(*bend, unit_or(outward, none), distance(box.low, box.high));
    Probe walls = workspace_probe(plan->work, WALLS_CACHE, probe->viewer, probe->tolerance);
    walls.except = plan->newcomer;
    return !lr_rope_fits(probe, *bend, lr_rope_reach(&walls, *bend, end, radius), radius);
}

// Point `to` of the outline is walled in. If that is in a hollow of the newcomer, the detour goes on to where
// the outline has come out, and so does `to`. A room that the newcomer only shuts is no such hollow: the rope
// would jump off what it wraps there. A new level has no doors, so there any room is left out.
static bool pass_hollow(Plan *plan, uint32_t *to) {
    const Points *outline = &plan->work->outline;
    for (uint32_t index = *to; index + 1 < outline->count && !plan_is_wasteful(plan);) {
        bool is_wrap = plan_node(plan, index)->reach != 0;
        if (is_wrap && !plan->is_new_level && !is_loose(plan, index) &&
            !is_in_hollow(plan, &outline->items[index]))
            return false;
        index++;
        Blockage next;
        if (find_blockages(plan, &index, &next) && extend_detour(plan, next.exit)) {
            *to = index;
            return true;
        }
    }
    return false;
}

// Follows the outline through a blockage that has no way round it. If that is more than the newcomer, as
// where a door holds the same leg, the way still goes round the newcomer.
static void run_through(Plan *plan, uint32_t from, uint32_t to, Blockage whole) {
    Workspace *work = plan->work;
    Probe alone = workspace_probe(work, MOVER_CACHE, plan->probe->viewer, plan->probe->tolerance);
    alone.only = plan->newcomer;
    for (uint32_t next = from + 1; next <= to; from = next++) {
        // Each search starts beyond a solid, where other walls are in reach.
        lr_hash_set_free(&work->memory, &plan->record.walled_in);
        Blockage part;
        if (plan->newcomer && lr_find_blockage(&alone, plan->path, &work->outline, &next, &part) &&
            !(same_point(part.entry, whole.entry) && same_point(part.exit, whole.exit)) &&
            is_open(plan->probe, plan->path, part.entry) && is_open(plan->probe, plan->path, part.exit) &&
            array_push(&work->memory, &work->detour, part.entry) && extend_detour(plan, part.exit))
            from = next - 1;
        for (uint32_t i = from + 1; i <= next && i < to; i++)
            (void)array_push(&work->memory, &work->detour, work->outline.items[i]);
    }
    lr_hash_set_free(&work->memory, &plan->record.walled_in);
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
            !extend_detour(plan, blockage.exit) && !(plan->newcomer && pass_hollow(plan, &to))) {
            if (plan->needs_all || plan_is_wasteful(plan)) return false;
            is_clear = false;
            run_through(plan, from, to, blockage);
        }
        rejoin_outline(plan, to);
    }
    return is_clear;
}
