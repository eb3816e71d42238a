#include "world/grab.h"

#include "simulate/slack/splice.h"
#include "solve/outline.h"
#include "solve/recover.h"

// Release the copy also when this fails.
static bool copy_span(LariatWorld *world, Rope *copy, const Rope *span) {
    *copy = *span;
    return lr_rope_unshare(world_memory(world), copy);
}

static void release_span(LariatWorld *world, Rope *copy) {
    lr_rope_class.release(world_memory(world), copy);
}

// The span keeps its place in the world and in its bodies' lists, and the copy gets what the span held.
static void swap_in(Rope *span, Rope *copy) {
    Rope old = *span;
    *span = *copy;
    span->base = old.base;
    for (LariatEnd end = LARIAT_ANCHOR; end <= LARIAT_HAND; end++) span->next_ties[end] = old.next_ties[end];
    *copy = old;
}

// Queues the wrap events of replacing the spans of one list with those of the other. Each list has one span
// and a null, or two spans.
static void report_swap(LariatWorld *world, const Rope *const old[2], const Rope *const new[2]) {
    if (!old[0]->reports_wraps) return;
    Memory *memory = world_memory(world);
    Nodes wraps[2] = {0};
    for (int i = 0; i < 4; i++) {
        const Rope *span = i < 2 ? old[i] : new[i - 2];
        for (uint32_t k = 1; span && k + 1 < span->solver.path.nodes.count; k++)
            (void)array_push(memory, &wraps[i / 2], span->solver.path.nodes.items[k]);
    }
    uint32_t events = world->events.count;
    if (!memory->failure) lr_rope_report_wraps(world, old[0], &wraps[0], &wraps[1]);
    if (memory->failure) world->events.count = events;
    array_free(memory, &wraps[0]);
    array_free(memory, &wraps[1]);
}

// Taking hold ---------------------------------------------------------------------------------------------

// Parts the slack at the bead that is nearest to the hold, and takes the first path along it to there.
static void part_slack(LariatWorld *world, Hold hold, Rope parts[2]) {
    Workspace *work = &world->work;
    const Strand *strand = &hold.span->slack.strand;
    Spot spot = lr_strand_spot(strand, hold.share * lr_strand_length(strand));
    uint32_t bead = spot.link + (2 * spot.along > strand_link(strand, spot.link).length);
    for (uint32_t i = 0; i < bead && !has_failed(world); i++)
        lr_rope_follow_link(world, &parts[LARIAT_ANCHOR], strand, i);
    if (bead > 0 && !has_failed(world)) {
        Spot end = {bead - 1, strand_link(strand, bead - 1).length};
        lr_slack_trim(work, &parts[LARIAT_ANCHOR].slack, end, LARIAT_ANCHOR);
    } else {
        lr_slack_lock(&work->memory, &parts[LARIAT_ANCHOR].slack);
    }
    if (bead + 1 < strand->beads.count && !has_failed(world)) {
        lr_slack_trim(work, &parts[LARIAT_HAND].slack, (Spot){bead, 0}, LARIAT_HAND);
    } else {
        lr_slack_lock(&work->memory, &parts[LARIAT_HAND].slack);
    }
}

// Makes two copies of a span meet at the hold. The second gives up just the way that the first has gone, so
// that together they pass each solid on the side that the span did.
static void part_at(LariatWorld *world, Hold hold, Rope parts[2]) {
    Workspace *work = &world->work;
    const Path *whole = &hold.span->solver.path;
    Solver *first = &parts[LARIAT_ANCHOR].solver;
    first->hand_radius = whole->radius;
    Vec anchor = path_end(whole, LARIAT_ANCHOR);
    if (!lr_path_lay(&work->memory, &first->path, anchor, anchor)) return;
    Probe probe = solver_probe(work, first);
    if (span_strand(hold.span)) {
        part_slack(world, hold, parts);
    } else {
        lr_path_follow(work, &probe, &first->path, whole, 0, hold.share * path_length(whole));
        for (int i = 0; i < 2; i++) lr_slack_lock(&work->memory, &parts[i].slack);
    }
    world->points.count = 0;
    if (!has_failed(world))
        lr_path_outline(&probe, &first->path, 0, path_length(&first->path), FOLLOW_STEP, &world->points);
    if (!has_failed(world))
        lr_path_drag(&probe, &parts[LARIAT_HAND].solver.path, LARIAT_ANCHOR, world->points.items,
                     world->points.count);
}

// `end` is the part's end at the grip.
static bool bring_to_body(LariatWorld *world, Rope *part, LariatEnd end, const Body *body) {
    Vec target = body->now.position;
    if (has_failed(world) || !lr_rope_approach(world, part, end, target, false)) return false;
    lr_rope_carry(world, part, end, target);
    // Slack can slip through a gap that is a little narrower than the rope. A path cannot follow it.
    if (!lr_solver_is_clear(&world->work, &part->solver, lr_path_box(&part->solver.path))) return false;
    part->attachments[end] = slot_ref(world, body->base.slot);
    part->solver.asked[end] = part->slack.last_ends[end] = target;
    part->slack.end_velocities[end] = body->now.velocity;
    rope_place(world, part);
    Slack *slack = &part->slack;
    if (!has_failed(world) && !slack_is_locked(slack) &&
        !lr_strand_matches(&world->work, &slack->strand, &part->solver.path))
        lr_slack_lock(world_memory(world), slack);
    return !has_failed(world);
}

// Whether anything at that end of the span could make up for its being too long.
static bool can_give(const LariatWorld *world, const Rope *span, LariatEnd end, const Body *holder) {
    const Body *body = rope_body(world, span, end);
    const Grip *grip = span_grip(world, span, end);
    return span->settings.stiffness < INFINITY || (body && body != holder && body_is_movable(body)) ||
           (grip && grip->friction == 0);
}

// The material that the first part gets: as near to `wanted` as leaves both parts long enough. If there is
// too little for both, the parts that can give bear the lack.
static double fair_material(double wanted, double limit, const double taut[2], const bool gives[2]) {
    double least = taut[LARIAT_ANCHOR], most = limit - taut[LARIAT_HAND];
    if (least <= most) return clamp(wanted, least, most);
    if (gives[LARIAT_ANCHOR] && gives[LARIAT_HAND]) return limit * (least / (least + taut[LARIAT_HAND]));
    return clamp(gives[LARIAT_ANCHOR] ? most : least, 0, limit);
}

// Shares out the span's material. False if a part is too short beyond remedy.
static bool deal_material(LariatWorld *world, Hold hold, Rope parts[2], const Body *body,
                          const LariatGripDef *def) {
    const Rope *span = hold.span;
    double limit = span->solver.max_length, deployed = min_of(span->slack.deployed, limit), taut[2];
    bool gives[2];
    for (LariatEnd end = LARIAT_ANCHOR; end <= LARIAT_HAND; end++) {
        taut[end] = path_length(&parts[end].solver.path);
        gives[end] = can_give(world, span, end, body) || lr_rope_wraps_body(world, &parts[end], true);
    }
    double material = def->has_distance ? clamp(def->distance - lr_span_start(world, span), 0, limit)
                                        : hold.share * deployed;
    if (!def->has_distance || def->settings.friction == 0)
        material = fair_material(material, limit, taut, gives);
    parts[LARIAT_ANCHOR].solver.max_length = parts[LARIAT_ANCHOR].slack.deployed = material;
    parts[LARIAT_HAND].solver.max_length = limit - material;
    parts[LARIAT_HAND].slack.deployed = max_of(deployed - material, 0);
    for (LariatEnd end = LARIAT_ANCHOR; end <= LARIAT_HAND; end++) {
        Solver *solver = &parts[end].solver;
        if (taut[end] > solver->max_length + solver_slop(solver) && !gives[end]) return false;
        lr_slack_pay_out(world_memory(world), &parts[end].slack, solver);
        if (!slack_is_locked(&parts[end].slack)) lr_slack_take_up(&world->work, &parts[end].slack, solver);
    }
    return !has_failed(world);
}

// Moves what is at the hand of one span to the hand of another, which already names it.
static void hand_over(LariatWorld *world, const Rope *from, Rope *to) {
    Body *body = rope_body(world, to, LARIAT_HAND);
    if (body) lr_body_retie(world, body, from, to, LARIAT_HAND);
    Grip *next = span_grip(world, to, LARIAT_HAND);
    if (next) next->spans[LARIAT_ANCHOR] = slot_ref(world, to->base.slot);
}

// Puts the parts into the world. The first is left with what the span held, and the second is used up even
// if this fails.
static LariatStatus install(LariatWorld *world, Rope *span, Rope parts[2], Body *body, Grip **result) {
    Memory *memory = world_memory(world);
    uint32_t events = world->events.count;
    report_swap(world, (const Rope *[2]){span}, (const Rope *[2]){&parts[0], &parts[1]});
    Grip *grip = lr_allocate(memory, sizeof *grip);
    Rope *ahead = lr_duplicate(memory, &parts[LARIAT_HAND], sizeof *ahead);
    LariatStatus status = has_failed(world) ? conclude(world) : lr_world_make_room(world, LARIAT_GRIP, 2);
    LariatObject handle;
    if (status == LARIAT_OK) {
        status = lr_rope_add(world, ahead, &handle);
    } else {
        release_span(world, &parts[LARIAT_HAND]);
        lr_free(memory, ahead, sizeof *ahead);
    }
    if (status != LARIAT_OK) {
        world->events.count = events;
        lr_free(memory, grip, sizeof *grip);
        return status;
    }
    *grip = (Grip){.line = slot_ref(world, span_line_slot(world, span)),
                   .body = slot_ref(world, body->base.slot),
                   .spans = {slot_ref(world, span->base.slot), ref_of(handle)}};
    handle = lr_world_occupy(world, LARIAT_GRIP, grip);
    grip->base.slot = handle.slot;
    ahead->grips[LARIAT_ANCHOR] = parts[LARIAT_ANCHOR].grips[LARIAT_HAND] = ref_of(handle);
    hand_over(world, span, ahead);
    swap_in(span, &parts[LARIAT_ANCHOR]);
    lr_body_tie(world, body, span, LARIAT_HAND);
    lr_body_tie(world, body, ahead, LARIAT_ANCHOR);
    lr_rope_fit(world, span);
    *result = grip;
    return LARIAT_OK;
}

LariatStatus lr_rope_grab(LariatWorld *world, Hold hold, Body *body, const LariatGripDef *def, Grab *grab) {
    *grab = (Grab){.events = world->events.count};
    if (solver_is_pinched(&hold.span->solver) || !lr_rope_fits_at(world, hold.span, body))
        return conclude(world);
    Rope parts[2];
    for (int i = 0; i < 2; i++) copy_span(world, &parts[i], hold.span);
    if (!has_failed(world)) part_at(world, hold, parts);
    LariatStatus status = LARIAT_OK;
    if (bring_to_body(world, &parts[LARIAT_ANCHOR], LARIAT_HAND, body) &&
        bring_to_body(world, &parts[LARIAT_HAND], LARIAT_ANCHOR, body) &&
        deal_material(world, hold, parts, body, def)) {
        status = install(world, hold.span, parts, body, &grab->grip);
    } else {
        release_span(world, &parts[LARIAT_HAND]);
        status = conclude(world);
    }
    grab->old = parts[LARIAT_ANCHOR];
    if (!grab->grip) release_span(world, &grab->old);
    return status;
}

void lr_grab_keep(LariatWorld *world, Grab *grab) {
    release_span(world, &grab->old);
}

// Letting go ----------------------------------------------------------------------------------------------

// Replaces a grip and its two spans with `joined`, which is used up.
static void take_out(LariatWorld *world, Grip *grip, Rope *joined) {
    Rope *behind = grip_span(world, grip, LARIAT_ANCHOR), *ahead = grip_span(world, grip, LARIAT_HAND);
    Rope *rope = ref_find(world, grip->line, LARIAT_ROPE);
    Body *body = ref_find(world, grip->body, LARIAT_BODY);
    lr_body_untie(world, body, behind, LARIAT_HAND);
    lr_body_untie(world, body, ahead, LARIAT_ANCHOR);
    swap_in(behind, joined);
    hand_over(world, ahead, behind);
    release_span(world, joined);
    lr_world_remove(world, &ahead->base);
    lr_world_remove(world, &grip->base);
    lr_spans_share_settings(world, rope);
    lr_rope_fit(world, behind);
}

void lr_grab_undo(LariatWorld *world, Grab *grab) {
    take_out(world, grab->grip, &grab->old);
    world->events.count = grab->events;
}

// Drags one end of a path along the span that lies beyond that end.
static void extend(LariatWorld *world, Solver *solver, LariatEnd end, const Path *beyond) {
    Workspace *work = &world->work;
    Probe probe = solver_path_probe(work, solver);
    Points *way = &world->points;
    way->count = 0;
    if (!array_push(probe.memory, way, path_end(beyond, LARIAT_ANCHOR))) return;
    lr_path_outline(&probe, beyond, 0, path_length(beyond), FOLLOW_STEP, way);
    if (has_failed(world)) return;
    for (uint32_t i = 0, k = way->count - 1; end == LARIAT_ANCHOR && i < k; i++, k--) {
        Vec swapped = way->items[i];
        way->items[i] = way->items[k];
        way->items[k] = swapped;
    }
    lr_path_drag(&probe, &solver->path, end, way->items + 1, way->count - 1);
}

// A locked slack is laid out for this, so that the rope falls from where the body held it.
static void join_slack(LariatWorld *world, Rope *joined, const Rope *const spans[2]) {
    Workspace *work = &world->work;
    Slack *slack = &joined->slack, tail = spans[LARIAT_HAND]->slack;
    if (lr_slack_unshare(&work->memory, &tail)) lr_slack_unlock(work, &tail, &spans[LARIAT_HAND]->solver);
    if (!has_failed(world)) lr_slack_unlock(work, slack, &spans[LARIAT_ANCHOR]->solver);
    bool has_shape = !has_failed(world) && !slack_is_locked(slack) && !slack_is_locked(&tail) &&
                     !slack->strand.unborn && !tail.strand.unborn;
    if (has_shape) lr_slack_append(&work->memory, slack, &tail);
    slack->deployed += tail.deployed;
    slack->last_ends[LARIAT_HAND] = tail.last_ends[LARIAT_HAND];
    slack->end_velocities[LARIAT_HAND] = tail.end_velocities[LARIAT_HAND];
    lr_slack_free(&work->memory, &tail);
    if (has_shape && !has_failed(world)) lr_slack_respace(work, slack, 0, slack_link_count(slack));
    if (!has_shape || has_failed(world)) lr_slack_lock(&work->memory, slack);
}

// A pinched path moves among its own ghosts, so the joined one grows from the span that is pinched.
static void join(LariatWorld *world, Rope *joined, const Rope *const spans[2]) {
    const Rope *behind = spans[LARIAT_ANCHOR], *ahead = spans[LARIAT_HAND];
    Solver *solver = &joined->solver;
    if (solver_is_pinched(&ahead->solver) && !solver_is_pinched(&behind->solver)) {
        Rope other;
        bool is_copied = copy_span(world, &other, ahead);
        Solver swapped = *solver;
        *solver = other.solver;
        other.solver = swapped;
        release_span(world, &other);
        if (is_copied) extend(world, solver, LARIAT_ANCHOR, &behind->solver.path);
    } else {
        solver_widen_tolerance(solver, &world->state.solids,
                               max_norm(path_end(&ahead->solver.path, LARIAT_HAND)));
        extend(world, solver, LARIAT_HAND, &ahead->solver.path);
    }
    solver->max_length = as_asked(behind->solver.max_length + ahead->solver.max_length, behind->given_length);
    solver->hand_radius = ahead->solver.hand_radius;
    solver->asked[LARIAT_ANCHOR] = behind->solver.asked[LARIAT_ANCHOR];
    solver->asked[LARIAT_HAND] = ahead->solver.asked[LARIAT_HAND];
    joined->attachments[LARIAT_HAND] = ahead->attachments[LARIAT_HAND];
    joined->grips[LARIAT_HAND] = ahead->grips[LARIAT_HAND];
    joined->tension = joined->pull = 0;
    rope_place(world, joined);
    if (!has_failed(world)) lr_solver_review_pinch(&world->work, solver);
    if (!has_failed(world)) join_slack(world, joined, spans);
    if (!has_failed(world)) lr_rope_meet_limit(world, joined); // a bungee with nothing on it snaps back
    lr_slack_pay_out(world_memory(world), &joined->slack, solver);
}

LariatStatus lr_rope_let_go(LariatWorld *world, Grip *grip) {
    const Rope *spans[2] = {grip_span(world, grip, LARIAT_ANCHOR), grip_span(world, grip, LARIAT_HAND)};
    Rope joined;
    if (copy_span(world, &joined, spans[LARIAT_ANCHOR])) join(world, &joined, spans);
    if (!has_failed(world)) report_swap(world, spans, (const Rope *[2]){&joined});
    if (has_failed(world)) {
        release_span(world, &joined);
    } else {
        take_out(world, grip, &joined);
    }
    return conclude(world);
}
