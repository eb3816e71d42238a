// An update of the slack: its steps, its repair, its length and its sleep.
#include "simulate/slack/slack.h"

#define LONGEST_STEP (1 / 50.0) // seconds, so that a frame at 60 Hz may be a little late
#define STRAY 0.2               // spacings that a bead may wander and still count as at rest
#define ALLOWED_STRETCH 0.008   // at which a step needs no more passes
#define LEAST_ALLOWANCE 0.05    // spacings; a smaller stretch than this is never worth one

// The hand's end is the likeliest to have moved.
static void count_quiet(Slack *slack, double dt) {
    bool strayed = false;
    double limit = STRAY * slack_spacing(slack);
    uint32_t count = slack->masses.count;
    for (uint32_t i = count; i-- > 0 && !strayed;) strayed = slack_has_strayed(slack, i, limit);
    slack->idle_time += dt;
    slack->quiet_time = strayed || slack->strand.unborn || slack->swell_time > 0 ? 0 : slack->quiet_time + dt;
    if (!strayed && slack->quiet_time < SLEEP_TIME) return;
    const Bead *beads = slack->strand.beads.items;
    Mass *masses = slack->masses.items;
    for (uint32_t i = 0; i < count; i++) masses[i].resting_at = beads[i].point;
    for (uint32_t i = 0; i < count && !strayed; i++) masses[i].velocity = (Vec){0, 0};
}

// Returns the strand's new length, unless memory runs out.
static double advance(Workspace *work, Slack *slack, const Solver *solver, Vec gravity, double dt,
                      const Slack *next) {
    int steps = (int)ceil(dt / LONGEST_STEP);
    SlackStep step = {.gravity = gravity, .dt = dt / steps, .taut_length = path_length(&solver->path)};
    // Near taut, a little stretch shows as a lot of sag.
    step.allowance =
        min_of(ALLOWED_STRETCH * slack->deployed,
               max_of((slack->deployed - step.taut_length) / 2, LEAST_ALLOWANCE * slack->spacing));
    double length = 0;
    for (int left = steps; left > 0 && !work->memory.failure && lr_slack_fit_links(work, slack); left--) {
        step.share = 1.0 / left;
        lr_slack_pull_along(work, slack, LARIAT_HAND, step.share);
        lr_slack_pull_along(work, slack, LARIAT_ANCHOR, step.share);
        length = lr_slack_integrate(work, slack, &step, next);
    }
    return length;
}

void lr_slack_step(Workspace *work, Slack *slack, const Solver *solver, Vec gravity, double dt,
                   const Slack *next) {
    lr_slack_unlock(work, slack, solver);
    if (slack_is_locked(slack)) return;
    slack_tune_strand(slack, solver);
    double length = advance(work, slack, solver, gravity, dt, next);
    bool is_repairing = slack->strand.unborn && !work->memory.failure;
    if (is_repairing) {
        lr_slack_repair(work, slack, solver, dt);
        length = lr_strand_length(&slack->strand);
    }
    if (!work->memory.failure && !slack_is_locked(slack)) lr_slack_keep_length(work, slack, length);
    if (work->memory.failure) lr_slack_lock(&work->memory, slack);
    if (slack_is_locked(slack)) return;
    count_quiet(slack, dt);
    if (is_repairing) slack->box = lr_strand_box(&slack->strand);
}
