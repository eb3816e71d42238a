#include "solve/plan.h"

#include "solve/laps.h"
#include "solve/maze.h"
#include "solve/outline.h"

enum {
    // The steps of A* that a plan's searches may take together; see plan_is_wasteful.
    FREE_STOPS = 4096,
    STOPS_PER_WRAP = 16,
};

static void build_outline(Plan *plan, Vec anchor, Vec hand) {
    const Path *path = plan->path;
    Memory *memory = plan->probe->memory;
    Points *outline = &plan->work->outline;
    outline->count = 0;
    (void)array_push(memory, outline, anchor);
    for (uint32_t i = 0; i < path->nodes.count; i++) {
        const Node *node = &path->nodes.items[i];
        if (node->reach == 0) {
            (void)array_push(memory, outline, node->center);
        } else {
            lr_arc_outline(plan->probe, path, node, 0, node->span, FOLLOW_STEP, outline);
        }
        if (i + 1 == path->nodes.count) (void)array_push(memory, outline, hand);
        while (plan->owners.count < outline->count && array_push(memory, &plan->owners, i)) {
        }
    }
}

// A pinched rope keeps its line.
static bool give_up(Workspace *work) {
    (void)array_copy(&work->memory, &work->detour, &work->outline);
    return false;
}

static bool follow_outline(Plan *plan, bool keeps_laps) {
    Workspace *work = plan->work;
    if (probe_failed(plan->probe)) return false;
    bool is_clear = lr_add_detours(plan);
    double reach = plan->newcomer ? detour_excess(plan->path, plan->newcomer) : plan->excess;
    if (!keeps_laps || plan->record.stops == 0 || probe_failed(plan->probe)) return is_clear;
    if (plan_is_wasteful(plan) || (plan->needs_all && !is_clear)) return give_up(work);
    // Laps that have no way round are pinched, as by a door.
    bool has_laps = lr_restore_laps(plan, BENT_TURNS, reach) || (is_clear && plan->is_new_level);
    return has_laps && !plan_is_wasteful(plan) ? is_clear : give_up(work);
}

// In a maze each detour would search the same walls again, and undo most of the one before. Once that shows,
// the plan starts anew with less of the path to follow.
bool lr_plan_way(Plan plan, Vec anchor, Vec hand) {
    bool keeps_laps = !plan.needs_all && (plan.newcomer || plan.excess < INFINITY);
    plan.is_new_level = plan.newcomer && lr_is_new_level(plan.work, plan.probe, plan.path, plan.newcomer);
    if (keeps_laps) plan.free_stops = FREE_STOPS + STOPS_PER_WRAP * (uint64_t)plan.path->nodes.count;
    build_outline(&plan, anchor, hand);
    bool is_clear = follow_outline(&plan, keeps_laps);
    if (plan_is_wasteful(&plan)) {
        plan.free_stops = 0;
        plan.needs_all = true;
        lr_hash_set_free(plan.probe->memory, &plan.record.walled_in);
        Box level = plan.newcomer ? lr_shape_box(plan.newcomer) : lr_path_box(plan.path);
        plan.is_loose = lr_find_loose(plan.probe, plan.path, level);
        is_clear = follow_outline(&plan, keeps_laps);
    }
    plan_free(&plan);
    return is_clear;
}
