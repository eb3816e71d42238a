#include "solve/plan.h"

#include "geometry/cast.h"
#include "geometry/free_point.h"
#include "solve/laps.h"
#include "solve/maze.h"
#include "solve/outline.h"

enum {
    EVEN_STEPS = 32, // out of new tiles; later ones grow, for a rope may be any number of tiles thick
    // The steps of A* that a plan's searches may take together; see plan_is_wasteful.
    FREE_STOPS = 4096,
    STOPS_PER_WRAP = 16,
};

// New tiles grow on a solid that stays, and the nearest way out of them would be back into that. So a bend of
// the outline goes straight outward instead.
static bool step_outward(const Probe *alone, const Path *path, Vec before, Vec after, Vec *point) {
    Vec size = shape_tiles(alone->only)->tile_size, heading = outward_at(before, *point, after);
    if (max_norm(heading) == 0) return false;
    double step = max_of(min_of(size.x, size.y) / 2, alone->tolerance);
    for (int steps = 1; !probe_is_open(alone, *point, path->radius) && !probe_failed(alone); steps++) {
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
            !probe_is_open(&alone, point, path->radius) &&
            (newcomer->kind == LARIAT_TILES ? step_outward(&alone, path, before, points[i + 1], &point)
                                            : lr_nearest_free(&alone, NULL, path->radius, INFINITY, &point));
        before = points[i];
        if (is_freed && lr_rope_fits(&walls, points[i], point, 0)) points[i] = point;
    }
}

// Fills work->bends. Where the path runs through a maze, it also flags the points that are loose.
static void build_outline(Plan *plan, Vec anchor, Vec hand, bool is_in_maze) {
    const Path *path = plan->path;
    Memory *memory = plan->probe->memory;
    Points *bends = &plan->work->bends;
    bends->count = 0;
    (void)array_push(memory, bends, anchor);
    (void)array_push(memory, bends, path_end(path, LARIAT_ANCHOR));
    if (is_in_maze) {
        lr_path_outline_in_maze(plan->probe, path, lr_shape_box(plan->newcomer), bends, &plan->is_loose);
    } else {
        lr_path_outline(plan->probe, path, 0, path_length(path), FOLLOW_STEP, bends);
    }
    (void)array_push(memory, bends, hand);
}

// A pinched rope keeps its line.
static bool give_up(Workspace *work) {
    (void)array_copy(&work->memory, &work->detour, &work->bends);
    return false;
}

static bool follow_outline(Plan *plan, bool keeps_laps) {
    Workspace *work = plan->work;
    Points *outline = &work->outline;
    if (probe_failed(plan->probe) || !array_copy(&work->memory, outline, &work->bends)) return false;
    if (plan->newcomer)
        unbury(work, plan->probe, plan->path, plan->newcomer, outline->items + 2, outline->count - 4);
    bool is_clear = lr_add_detours(plan);
    double reach = plan->newcomer ? detour_excess(plan->path, plan->newcomer) : plan->excess;
    if (!keeps_laps || plan->record.stops == 0 || probe_failed(plan->probe)) return is_clear;
    if (plan_is_wasteful(plan) || (plan->needs_all && !is_clear)) return give_up(work);
    // Laps that have no way round are pinched, as by a door.
    bool has_laps = lr_restore_laps(plan, reach) || plan->is_new_level;
    return has_laps && !plan_is_wasteful(plan) ? is_clear : give_up(work);
}

// In a maze each detour would search the same walls again, and undo most of the one before. Once that shows,
// the plan starts anew with less of the path to follow.
bool lr_plan_way(Plan plan, Vec anchor, Vec hand) {
    bool keeps_laps = !plan.needs_all && (plan.newcomer || plan.excess < INFINITY);
    if (plan.newcomer) {
        plan.is_new_level = lr_is_new_level(plan.work, plan.probe, plan.path, plan.newcomer);
        plan.free_stops = FREE_STOPS + STOPS_PER_WRAP * (uint64_t)plan.path->nodes.count;
    }
    build_outline(&plan, anchor, hand, false);
    bool is_clear = follow_outline(&plan, keeps_laps);
    if (plan_is_wasteful(&plan)) {
        plan.free_stops = 0;
        plan.needs_all = true;
        lr_hash_set_free(plan.probe->memory, &plan.record.walled_in);
        build_outline(&plan, anchor, hand, true);
        is_clear = follow_outline(&plan, keeps_laps);
    }
    plan_free(&plan);
    return is_clear;
}
