// Laying the slack and locking it, paying it out, and carrying it with its ends and with obstacles.
#include "simulate/slack/slack.h"

#include "geometry/cast.h"

#define SHORTEST_TICK 1e-3 // seconds, below which a move says little about a speed
#define SWELLING_SPARE 0.1 // spacings of slack from which a rope that is laid swells
#define LEAP 1.5           // spacings by which an end can outrun its link before the dynamics lose it
#define NUDGE 0.01         // spacings: a move that wakes the rope, and the excess at which a pull has run out

// The drawn line may be 2% longer than the material. Its rounding over rims takes some of that.
#define MAX_STRETCH 1.012
#define CORRECTED_STRETCH 1.006

// Seen from above, as shares of the length and of the drop.
#define DEEPEST_SAG 0.2
#define EASED_DROP 0.4

bool lr_slack_unshare(Memory *memory, Slack *slack) {
    bool done = lr_strand_unshare(memory, &slack->strand);
    return array_unshare(memory, &slack->masses) && done;
}

void lr_slack_free(Memory *memory, Slack *slack) {
    lr_strand_free(memory, &slack->strand);
    array_free(memory, &slack->masses);
}

void lr_slack_lock(Memory *memory, Slack *slack) {
    lr_strand_resize(memory, &slack->strand, 0);
    if (slack->strand.unborn) lr_strand_forget(&slack->strand);
    slack->strand.unborn = 0;
    slack->masses.count = 0;
}

// The length of path between bookmarks.
static double bookmark_step(const Slack *slack, const Solver *solver) {
    return slack->deployed > 0
               ? slack_spacing(slack) * min_of(path_length(&solver->path) / slack->deployed, 1)
               : 0;
}

Vec lr_slack_bookmark(const Slack *slack, const Solver *solver, uint32_t bead) {
    return lr_path_place(&solver->path,
                         bead + 1 < slack_bead_count(slack) ? bead * bookmark_step(slack, solver) : INFINITY)
        .point;
}

// A parabola that uses up the slack, cut off by the ground. However much lies there, the rope leaves an end
// at a slant.
double lr_slack_height(const Slack *slack, const Solver *solver, uint32_t bead, double anchor_height,
                       double hand_height) {
    if (bead + 1 >= slack_bead_count(slack)) return hand_height;
    if (slack->deployed == 0) return anchor_height;
    double length = slack->deployed, share = min_of(bead * slack_spacing(slack) / length, 1);
    double sag = sqrt(3.0 / 8 * length * max_of(length - path_length(&solver->path), 0));
    double line = anchor_height + (hand_height - anchor_height) * share;
    double lift = line - 4 * min_of(sag, DEEPEST_SAG * length) * share * (1 - share);
    // Eases onto the ground over the last part of the drop.
    double ease = EASED_DROP * min_of(max_of(anchor_height, hand_height), line - lift);
    if (fabs(lift) < ease) return (lift + ease) * (lift + ease) / (4 * ease);
    return max_of(lift, 0);
}

void lr_slack_relax(Slack *slack, uint32_t first, uint32_t last) {
    for (uint32_t i = first; i <= last; i++) {
        Mass *mass = &slack->masses.items[i];
        *mass = (Mass){.velocity = mass->velocity, .resting_at = slack->strand.beads.items[i].point};
    }
}

// The legs at the ends were swinging with them.
static Vec velocity_at(const Slack *slack, const Path *path, double along) {
    Vec velocity = {0, 0};
    for (LariatEnd end = LARIAT_ANCHOR; end <= LARIAT_HAND; end++) {
        Tangent leg = path_end_leg(path, end);
        double from_end = end == LARIAT_HAND ? path_length(path) - along : along;
        if (from_end >= leg.length || leg.length == 0) continue;
        Vec across = perp(leg.direction);
        velocity = add_scaled(velocity, across,
                              dot(slack->end_velocities[end], across) * (1 - from_end / leg.length));
    }
    return velocity;
}

void lr_slack_lay(Workspace *work, Slack *slack, const Solver *solver) {
    slack_tune_strand(slack, solver);
    uint32_t links = slack_link_count(slack);
    double step = bookmark_step(slack, solver);
    if (!array_reserve(&work->memory, &slack->masses, links + 1) ||
        !lr_strand_lay(work, &slack->strand, &solver->path, links, step)) {
        lr_slack_lock(&work->memory, slack);
        return;
    }
    slack->masses.count = links + 1;
    for (uint32_t i = 0; i <= links; i++)
        slack->masses.items[i].velocity = velocity_at(slack, &solver->path, i * step);
    lr_slack_relax(slack, 0, links);
    slack->swell_time = 0;
    if (slack->deployed > path_length(&solver->path) + SWELLING_SPARE * slack_spacing(slack))
        slack_swell(slack);
    slack->box = lr_strand_box(&slack->strand);
    slack_wake(slack);
}

// Solids that touch can press a path of no thickness against a face, where a bead would have no side.
static bool is_squeezed(Workspace *work, Strand *strand) {
    for (uint32_t i = 0; i < strand->beads.count && strand->radius < END_SKIN * strand->tolerance; i++) {
        lr_strand_edges(work, strand, i, 0);
        Probe probe = lr_strand_probe(work, strand, i);
        if (!probe_is_open(&probe, strand->beads.items[i].point, 0)) return true;
    }
    return false;
}

void lr_slack_unlock(Workspace *work, Slack *slack, const Solver *solver) {
    if (!slack_is_locked(slack) || solver_is_pinched(solver)) return;
    lr_slack_lay(work, slack, solver);
    if (is_squeezed(work, &slack->strand)) lr_slack_lock(&work->memory, slack);
}

void lr_slack_restart(Slack *slack, const Solver *solver) {
    slack->deployed = solver_shown_length(solver);
    for (LariatEnd end = LARIAT_ANCHOR; end <= LARIAT_HAND; end++) {
        slack->last_ends[end] = path_end(&solver->path, end);
        slack->end_velocities[end] = (Vec){0, 0};
    }
}

void lr_slack_pay_out(Memory *memory, Slack *slack, const Solver *solver) {
    double deployed = max_of(min_of(slack->deployed, solver->max_length), solver_shown_length(solver));
    if (deployed != slack->deployed) slack_wake(slack);
    slack->deployed = deployed;
    if (!slack_is_locked(slack) && !slack_has_spare(slack, solver)) lr_slack_lock(memory, slack);
}

// Follow the leader: each bead slides along its link until that is no longer than its rest. It gains no
// speed.
bool lr_slack_pull_along(Workspace *work, Slack *slack, LariatEnd end, double share) {
    uint32_t links = slack->masses.count - 1, i = 0;
    for (; i + 1 < links && !work->memory.failure; i++) {
        uint32_t link = end == LARIAT_HAND ? links - 1 - i : i;
        double excess = strand_link(&slack->strand, link).length - slack_rest(slack, link);
        if (excess <= (i == 0 ? LEAP : NUDGE) * slack_spacing(slack)) break;
        lr_strand_slip(work, &slack->strand, end == LARIAT_HAND ? link : link + 1, end,
                       i == 0 ? share * excess : excess);
    }
    return i > 0;
}

void lr_slack_keep_length(Workspace *work, Slack *slack, double length) {
    if (length <= MAX_STRETCH * slack->deployed) return;
    uint32_t count = lr_strand_straighten(work, &slack->strand, CORRECTED_STRETCH * slack->deployed);
    for (uint32_t i = 0; i < count; i++) {
        slack->masses.items[i].velocity = (Vec){0, 0};
        slack->masses.items[i].contacts = (Contacts){0};
    }
    // Only slack that has somehow left the taut path's class can still be too long.
    if (!work->memory.failure && lr_strand_length(&slack->strand) > MAX_STRETCH * slack->deployed)
        lr_slack_lock(&work->memory, slack);
    if (!work->memory.failure && !slack_is_locked(slack)) slack->box = lr_strand_box(&slack->strand);
}

void lr_slack_take_up(Workspace *work, Slack *slack, const Solver *solver) {
    if (slack_is_locked(slack) || !slack_has_spare(slack, solver)) return;
    lr_slack_keep_length(work, slack, lr_strand_length(&slack->strand));
    if (work->memory.failure) lr_slack_lock(&work->memory, slack);
}

void lr_slack_follow(Workspace *work, Slack *slack, const Solver *solver, LariatEnd end,
                     const Points *trail) {
    if (slack_is_locked(slack)) return;
    uint32_t bead = end == LARIAT_HAND ? slack->strand.beads.count - 1 : 0;
    slack->strand.tolerance = solver->tolerance;
    lr_strand_carry(work, &slack->strand, bead, trail->items, trail->count);
    if (slack_has_strayed(slack, bead, NUDGE * slack->spacing)) {
        slack->masses.items[bead].resting_at = path_end(&solver->path, end);
        slack_wake(slack);
    }
    for (uint32_t i = 0; i < trail->count; i++) {
        slack->box =
            box_union(slack->box, box_grown((Box){trail->items[i], trail->items[i]}, slack->strand.horizon));
    }
    // After a leap the rope is fit to draw at once. A small step is left to the update, which gives the beads
    // speed.
    if (slack_has_spare(slack, solver) && lr_slack_pull_along(work, slack, end, 1) && !work->memory.failure)
        lr_slack_take_up(work, slack, solver);
    if (work->memory.failure) lr_slack_lock(&work->memory, slack);
}

static bool is_touched(const Slack *slack, const Motion *motion, uint32_t bead) {
    Vec point = slack->strand.beads.items[bead].point;
    bool leans = slack->masses.items[bead].contacts.pressing > 0 || slack->strand.beads.items[bead].path;
    return leans && boxes_overlap(box_grown((Box){point, point}, slack->strand.horizon / 2), motion->box);
}

void lr_slack_sweep_obstacle(Workspace *work, Slack *slack, const Motion *motion) {
    Strand *strand = &slack->strand;
    const Track *ends[2] = {&work->tracks[LARIAT_ANCHOR], &work->tracks[LARIAT_HAND]};
    for (uint32_t i = 0; i < slack->masses.count && slack->friction > 0; i++)
        lr_contacts_carry(&slack->masses.items[i].contacts, motion, strand->beads.items[i].point);
    // Beads cannot ignore a shape that moves, so a repair that is under way ends here.
    if ((strand->unborn && motion->shape->birth >= strand->unborn) ||
        !lr_strand_sweep_obstacle(work, strand, motion, ends, INFINITY)) {
        lr_slack_lock(&work->memory, slack);
        return;
    }
    for (uint32_t i = 0; i < strand->beads.count; i++) {
        if (is_touched(slack, motion, i) || slack_has_strayed(slack, i, NUDGE * slack->spacing))
            slack_wake(slack);
    }
    slack->box = lr_strand_box(strand);
}

void lr_slack_tick(Memory *memory, Slack *slack, const Solver *solver, double dt) {
    for (LariatEnd end = LARIAT_ANCHOR; end <= LARIAT_HAND; end++) {
        Vec point = path_end(&solver->path, end);
        slack->end_velocities[end] = mul(sub(point, slack->last_ends[end]), 1 / max_of(dt, SHORTEST_TICK));
        slack->last_ends[end] = point;
    }
    if (slack->retract_speed > 0) {
        if (slack_has_spare(slack, solver)) slack_wake(slack);
        slack->deployed = max_of(slack->deployed - slack->retract_speed * dt, solver_shown_length(solver));
        lr_slack_pay_out(memory, slack, solver);
    }
    slack->intake = max_of(slack->last_deployed - slack->deployed, 0) / max_of(dt, SHORTEST_TICK);
    slack->last_deployed = slack->deployed;
}
