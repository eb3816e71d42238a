// Edits of a rope's path, and the events that they cause.
#include "world/rope.h"
#include "solve/recover.h"

enum { LOOKAHEAD = 32, FEW_WRAPS = 32 };

static Box box_of_rope(const LariatWorld *world, const Rope *rope) {
    const Solver *solver = &rope->solver;
    Box box = box_grown(lr_path_box(&solver->path), rope_reach(world, rope));
    if (!slack_is_locked(&rope->slack)) box = box_union(box, rope->slack.box);
    const Shape *carrier = ref_find(world, rope->attachments[LARIAT_ANCHOR], LARIAT_OBSTACLE);
    return carrier ? box_with(box, carrier->pose.position) : box;
}

void lr_rope_fit(LariatWorld *world, Rope *rope) {
    lr_world_fit(world, &rope->base, box_of_rope(world, rope));
}

void lr_rope_leave_box(LariatWorld *world, Rope *rope) {
    rope->has_left_box = true;
    if (world->state.solid_bodies > 0 && rope->base.is_enlisted && !has_failed(world))
        lr_rope_fit(world, rope);
}

LariatStatus lr_rope_add(LariatWorld *world, Rope *rope, LariatObject *handle) {
    rope_place(world, rope);
    return lr_world_add(world, rope->has_slack ? LARIAT_ROPE : LARIAT_SOLVER, &rope->base,
                        box_of_rope(world, rope), handle);
}

bool lr_rope_begin(LariatWorld *world, Rope *rope) {
    world_stir(world, rope->base.slot);
    rope->was_laid_anew = false;
    rope->before.length = path_length(&rope->solver.path);
    rope->before.max_length = rope->solver.max_length;
    rope->before.deployed = rope->slack.deployed;
    rope->before.error = 0;
    if (rope->has_slack) {
        if (rope->before.length > rope->before.max_length || rope->settings.min_length > 0)
            rope->before.error = rope_error(world, rope);
        rope->before.motion = rope->motion;
        if (world->state.solid_bodies > 0) lr_rope_wake_loads(world, rope); // it may let go of them
    }
    if (!lr_pinch_begin(world_memory(world), &rope->solver.pinch) ||
        !lr_path_begin(world_memory(world), &rope->solver.path))
        return false;
    if (has_sensors(world)) lr_sensors_watch(world, rope->solver.viewer);
    return true;
}

static bool is_same_wrap(const Node *a, const Node *b) {
    return same_corner(a->corner, b->corner) && (a->reach < 0) == (b->reach < 0);
}

typedef struct {
    const Node *first, *end;
} Wraps;

// How soon a wrap comes up in a list, or LOOKAHEAD.
static int distance_to(const Node *wrap, Wraps wraps) {
    for (int count = 0; wraps.first < wraps.end && count < LOOKAHEAD; count++) {
        if (is_same_wrap(wrap, wraps.first++)) return count;
    }
    return LOOKAHEAD;
}

// Walks both lists in step, and queues the wraps that only the old one has, or only the new.
static void queue_difference(LariatWorld *world, const Rope *rope, Wraps old, Wraps new, LariatEventType type,
                             bool backward) {
    uint32_t first = world->events.count;
    while (old.first < old.end || new.first < new.end) {
        int in_new = old.first < old.end ? distance_to(old.first, new) : 0;
        if (old.first < old.end && in_new == 0) {
            old.first++;
            new.first++;
            continue;
        }
        bool is_lost = new.first == new.end || (old.first < old.end && distance_to(new.first, old) <= in_new);
        const Node *wrap = is_lost ? old.first++ : new.first++;
        if (is_lost != (type == LARIAT_UNWRAP)) continue;
        LariatEvent event = {.type = type,
                             .source = world_handle(world, rope->solver.viewer),
                             .obstacle = {world_handle(world, wrap->corner.obstacle)},
                             .corner = wrap->center};
        if (!array_push(world_memory(world), &world->events, event)) return;
    }
    for (uint32_t end = world->events.count; backward && first + 1 < end; first++, end--) {
        LariatEvent swapped = world->events.items[first];
        world->events.items[first] = world->events.items[end - 1];
        world->events.items[end - 1] = swapped;
    }
}

static void queue_change(LariatWorld *world, const Rope *rope, Wraps old, Wraps new, bool by_anchor) {
    for (; old.first < old.end && new.first < new.end &&is_same_wrap(old.first, new.first); old.first++)
        new.first++;
    for (; old.first < old.end && new.first < new.end &&is_same_wrap(old.end - 1, new.end - 1); old.end--)
        new.end--;
    if (old.first == old.end && new.first == new.end) return;

    // An end lets go of the corners nearest to it first, and catches them last.
    queue_difference(world, rope, old, new, LARIAT_UNWRAP, !by_anchor);
    queue_difference(world, rope, old, new, LARIAT_WRAP, by_anchor);
}

static Wraps all_of(const Nodes *wraps) {
    return wraps->count > 0 ? (Wraps){wraps->items, wraps->items + wraps->count} : (Wraps){0};
}

void lr_rope_report_wraps(LariatWorld *world, const Rope *rope, const Nodes *old, const Nodes *new) {
    queue_change(world, rope, all_of(old), all_of(new), false);
}

void lr_rope_report(LariatWorld *world, Rope *rope) {
    const Path *path = &rope->solver.path;
    const Journal *journal = &path->journal;
    if (!rope->reports_wraps) return;
    const Node *before = journal->nodes.items, *nodes = path->nodes.items;
    if (journal->head > 0) {
        queue_change(world, rope, (Wraps){before + 1, before + journal->head},
                     (Wraps){nodes + 1, nodes + journal->head + journal->shift},
                     !same_point(before->center, nodes->center));
    }
    if (journal->tail == journal->nodes.count) return;
    uint32_t first = journal->tail > 0 ? journal->tail : 1;
    Wraps old = {before + first, &array_last(&journal->nodes)},
          new = {nodes + first + journal->shift, &array_last(&path->nodes)};
    // Most moves change only the last wrap's span.
    if (old.end - old.first == 1 && new.end - new.first == 1 && is_same_wrap(old.first, new.first)) return;
    queue_change(world, rope, old, new, journal->tail == 0 && !same_point(before->center, nodes->center));
}

void lr_rope_finish(LariatWorld *world, Rope *rope, bool failed) {
    Solver *solver = &rope->solver;
    if (failed) {
        lr_pinch_undo(&solver->pinch);
        solver->max_length = rope->before.max_length;
        rope->slack.deployed = rope->before.deployed;
        if (rope->has_slack) rope->motion = rope->before.motion;
        lr_path_undo(&solver->path);
        lr_slack_lock(world_memory(world), &rope->slack);
    }
    path_commit(&solver->path);
    if (rope->has_slack) lr_slack_pay_out(world_memory(world), &rope->slack, solver);
    if (rope_may_have_load(world, rope)) {
        for (LariatEnd end = LARIAT_ANCHOR; end <= LARIAT_HAND && !failed; end++) {
            if (rope_body(world, rope, end)) solver->asked[end] = rope_body(world, rope, end)->now.position;
        }
        lr_rope_wake_loads(world, rope);
    }
    if (failed || rope->has_left_box) lr_rope_fit(world, rope);
    rope->has_left_box = false;
}

void lr_rope_end(LariatWorld *world, Rope *rope) {
    Memory *memory = world_memory(world);
    uint32_t events = world->events.count;
    if (!memory->failure) lr_rope_report(world, rope);
    if (has_sensors(world)) lr_sensors_report(world);
    if (memory->failure) world->events.count = events;
    if (has_sensors(world)) lr_sensors_finish(world, memory->failure != LARIAT_OK);
    lr_rope_finish(world, rope, memory->failure != LARIAT_OK);
}

// A path stays within any box that held it and its end's way, so a move costs the same however many wraps
// there are. Only a path with few of them is measured for a snug box.
static void box_in_trail(LariatWorld *world, Rope *rope, const Points *trail) {
    Box held = tree_box(&world->state.objects, rope->base.leaf);
    double margin = slack_is_locked(&rope->slack) ? 0 : rope->slack.strand.horizon;
    margin += rope_reach(world, rope);
    held = box_grown(held, -margin);
    Box needed = held;
    for (uint32_t i = 0; i < trail->count; i++) needed = box_with(needed, trail->items[i]);
    if (box_holds(held, needed)) return;
    if (path_wrap_count(&rope->solver.path) > FEW_WRAPS) {
        lr_world_fit(world, &rope->base, box_grown(needed, margin));
    } else {
        lr_rope_leave_box(world, rope);
    }
}

static void follow_trail(LariatWorld *world, Rope *rope, LariatEnd end) {
    Solver *solver = &rope->solver;
    const Points *trail = &world->work.trail;
    for (uint32_t i = 0; has_sensors(world) && !rope->grips[end].slot && i < trail->count; i++)
        lr_sensors_note_way(world, solver->viewer, end, trail->items[i]);
    if (!slack_is_locked(&rope->slack)) lr_slack_follow(&world->work, &rope->slack, solver, end, trail);
    box_in_trail(world, rope, trail);
    if (solver_is_pinched(solver)) lr_solver_review_pinch(&world->work, solver);
}

void lr_rope_move(LariatWorld *world, Rope *rope, LariatEnd end, Vec target, double limit) {
    if (!slack_is_locked(&rope->slack)) {
        array_prefetch(&rope->solver.nearby.edges);
        slack_prefetch_end(&rope->slack, end);
    }
    if (rope->has_slack && slack_is_locked(&rope->slack) && rope->settings.retract_speed < INFINITY &&
        lr_solver_may_shorten(&world->work, &rope->solver, end, target, 0.002 * rope->slack.spacing)) {
        lr_slack_unlock(&world->work, &rope->slack, &rope->solver);
        lr_rope_leave_box(world, rope);
    }
    lr_solver_move(&world->work, &rope->solver, end, target, limit);
    follow_trail(world, rope, end);
}

void lr_rope_draw_in(LariatWorld *world, Rope *rope, LariatEnd end, double limit) {
    lr_solver_draw_in(&world->work, &rope->solver, end, limit);
    follow_trail(world, rope, end);
}

void lr_rope_carry(LariatWorld *world, Rope *rope, LariatEnd end, Vec to) {
    Workspace *work = &world->work;
    work->trail.count = 0;
    if (same_point(to, path_end(&rope->solver.path, end)) || !array_push(&work->memory, &work->trail, to))
        return;
    solver_prepare_move(work, &rope->solver, to);
    Probe probe = solver_path_probe(work, &rope->solver);
    lr_path_drag(&probe, &rope->solver.path, end, &to, 1);
    follow_trail(world, rope, end);
}

void lr_rope_meet_limit(LariatWorld *world, Rope *rope) {
    if (rope_is_too_long(world, rope) && !rope_body(world, rope, LARIAT_HAND) &&
        !(rope->has_slack && lr_rope_wraps_body(world, rope, true)))
        lr_rope_draw_in(world, rope, LARIAT_HAND, rope->solver.max_length);
}

// The new path has not moved there, so it sweeps no sensor and gives no speed.
static bool note_jump(LariatWorld *world, Rope *rope) {
    lr_sensors_note_jump(world, rope->solver.viewer);
    lr_slack_lock(world_memory(world), &rope->slack);
    lr_rope_leave_box(world, rope);
    rope->before.error = 0;
    rope_place(world, rope);
    return !has_failed(world);
}

bool lr_rope_lay(LariatWorld *world, Rope *rope, Vec anchor, Vec hand) {
    if (rope_body(world, rope, LARIAT_ANCHOR)) anchor = rope_body(world, rope, LARIAT_ANCHOR)->now.position;
    if (rope_body(world, rope, LARIAT_HAND)) hand = rope_body(world, rope, LARIAT_HAND)->now.position;
    Solver *solver = &rope->solver;
    if (!lr_world_enlist(world, &rope->base) || !lr_solver_place(&world->work, solver, anchor, hand) ||
        !note_jump(world, rope))
        return false;
    // A gripping body is not teleported, and may be crushed where the rope has no room.
    for (LariatEnd end = LARIAT_ANCHOR; end <= LARIAT_HAND; end++) {
        Vec wanted = end == LARIAT_HAND ? hand : anchor;
        if (!rope_body(world, rope, end) ||
            distance(path_end(&solver->path, end), wanted) <= solver_slop(solver))
            continue;
        lr_pinch_raise(&solver->pinch, PINCH_END);
        lr_rope_carry(world, rope, end, wanted);
    }
    return !has_failed(world);
}

bool lr_rope_untangle(LariatWorld *world, Rope *rope) {
    return lr_world_enlist(world, &rope->base) && lr_solver_untangle(&world->work, &rope->solver) &&
           note_jump(world, rope);
}
