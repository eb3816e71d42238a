// A rope's slack: beads that give the spare length a shape. They follow the taut path's ends and never act on
// them.
//
// With nothing to spare the slack is locked: it has no beads, and the taut path stands in for it.
#pragma once

#include "simulate/strand/contacts.h"
#include "solve/solver.h"

// What a bead has beyond its place.
typedef struct {
    Vec velocity;
    double tension; // of the link to the next bead
    Vec resting_at; // where it was when the rope last stirred
    Contacts contacts;
} Mass;

typedef struct {
    Strand strand;
    Array(Mass) masses;
    double spacing, deployed;
    double damping, friction, retract_speed;
    bool redistributes;

    double last_deployed, intake; // at the last update; how fast it has fallen since
    double idle_time;             // since the rope was last handled
    double quiet_time;            // since a bead last strayed; asleep from SLEEP_TIME on
    double swell_time;            // what is left of SWELL_TIME
    double repair_time;           // since an obstacle appeared in the slack, while strand.unborn is set
    Vec last_ends[2], end_velocities[2];
    Box box; // of the strand
} Slack;

#define SLEEP_TIME 1.0        // seconds without straying, which outlasts the turn of a slow swing
#define SWELL_TIME 0.45       // seconds in which added slack appears
#define LEAST_SPARE 0.002     // spacings; with less, the sag would not show
#define LONGEST_HAND_LINK 1.5 // spacings, from which it is cut in two

static inline bool slack_is_locked(const Slack *slack) {
    return slack->strand.beads.count == 0;
}

// The spacing in use: doubled as often as it takes to keep the beads within their limit.
static inline double slack_spacing(const Slack *slack) {
    double spacing = slack->spacing;
    while (slack->deployed > spacing * (LARIAT_MAX_ROPE_BEADS - 1)) spacing *= 2;
    return spacing;
}

// Every link is one spacing of material but the hand's, which has what is left.
static inline uint32_t slack_link_count(const Slack *slack) {
    return (uint32_t)max_of(slack->deployed / slack_spacing(slack) + 0.5, 1);
}

static inline double slack_rest(const Slack *slack, uint32_t link) {
    uint32_t links = slack->masses.count - 1;
    if (slack->redistributes) return slack->deployed / links;
    double spacing = slack_spacing(slack);
    return link + 1 < links ? spacing
                            : clamp(slack->deployed - link * spacing, 0, LONGEST_HAND_LINK * spacing);
}

static inline uint32_t slack_bead_count(const Slack *slack) {
    return slack_is_locked(slack) ? slack_link_count(slack) + 1 : slack->strand.beads.count;
}

static inline bool slack_has_spare(const Slack *slack, const Solver *solver) {
    return slack->deployed - path_length(&solver->path) > LEAST_SPARE * slack->spacing &&
           !solver_is_pinched(solver);
}

static inline void slack_wake(Slack *slack) {
    slack->idle_time = slack->quiet_time = 0;
}

// A rope that is swelling already goes on at its present pace.
static inline void slack_swell(Slack *slack) {
    slack->swell_time = slack->swell_time > 0 ? max_of(slack->swell_time, SWELL_TIME / 2) : SWELL_TIME;
}

static inline void slack_tune_strand(Slack *slack, const Solver *solver) {
    Strand *strand = &slack->strand;
    strand->radius = solver->path.radius;
    strand->viewer = solver->viewer;
    strand->tolerance = solver->tolerance;
    strand->horizon = LINKS_IN_HORIZON * slack_spacing(slack) + 2 * strand->radius;
}

static inline bool slack_has_strayed(const Slack *slack, uint32_t bead, double limit) {
    Vec offset = sub(slack->strand.beads.items[bead].point, slack->masses.items[bead].resting_at);
    return dot(offset, offset) > limit * limit;
}

// Whether a step would do anything but note that the ends stand still.
static inline bool slack_is_busy(const Slack *slack, const Solver *solver) {
    if (slack_is_locked(slack)) return slack_has_spare(slack, solver);
    return slack->quiet_time < SLEEP_TIME;
}

bool lr_slack_unshare(Memory *memory, Slack *slack);
void lr_slack_free(Memory *memory, Slack *slack);

// Never fails, so it is also where the slack goes when memory runs out or a bead is crushed.
void lr_slack_lock(Memory *memory, Slack *slack);

// Lays a locked rope's beads on their bookmarks.
void lr_slack_lay(Workspace *work, Slack *slack, const Solver *solver);

// The same if it is locked and the solids leave room. Call before its path gets shorter, so that the slack
// starts there.
void lr_slack_unlock(Workspace *work, Slack *slack, const Solver *solver);

// Leaves these beads no tension and nothing to press on.
void lr_slack_relax(Slack *slack, uint32_t first, uint32_t last);

// In material.c. Cuts the beads from `first` on into `links` even links, which keep the speeds that were
// there.
bool lr_slack_respace(Workspace *work, Slack *slack, uint32_t first, uint32_t links);

// Adds or removes links until there are slack_link_count. False when memory runs out.
bool lr_slack_fit_links(Workspace *work, Slack *slack);

// In loops.c: turns over any small loop that holds this bead.
void lr_slack_untwist(Workspace *work, Slack *slack, uint32_t joint);

// Forgets the past of a locked rope whose ends have been placed anew.
void lr_slack_restart(Slack *slack, const Solver *solver);

// Keeps `deployed` between the taut length and the limit, and locks the slack if none is left. Call after any
// change.
void lr_slack_pay_out(Memory *memory, Slack *slack, const Solver *solver);

// Asks for what lr_slack_follow will read, so that it arrives while the taut path moves.
static inline void slack_prefetch_end(const Slack *slack, LariatEnd end) {
    uint32_t link = end == LARIAT_HAND ? slack->strand.beads.count - 2 : 0;
    prefetch(&slack->strand.beads.items[link], 2 * sizeof(Bead));
    prefetch(&slack->masses.items[link], 2 * sizeof(Mass));
    prefetch(&slack->strand.caches.items[(link + 1) / BEADS_PER_CACHE], sizeof(BeadCache));
}

// Takes an end's bead along the pieces of that end's move.
void lr_slack_follow(Workspace *work, Slack *slack, const Solver *solver, LariatEnd end, const Points *trail);

// Carries the beads through one piece of motion, with the ends on work->tracks. Slack that is crushed locks.
void lr_slack_sweep_obstacle(Workspace *work, Slack *slack, const Motion *motion);

// After an end has leapt, slides the beads after it by this share of the way. False if it has not.
bool lr_slack_pull_along(Workspace *work, Slack *slack, LariatEnd end, double share);

// Pulls the first links tight if the strand, which is this long, is stretched.
void lr_slack_keep_length(Workspace *work, Slack *slack, double length);

// Takes up the stretch that a push has left, without waiting for the update.
void lr_slack_take_up(Workspace *work, Slack *slack, const Solver *solver);

// Reels in and notes how fast the ends move. Call once an update, before asking slack_is_busy.
void lr_slack_tick(Memory *memory, Slack *slack, const Solver *solver, double dt);

// In step.c: advances the beads. Steps of different ropes share nothing but the solids, which they only read.
// The beads of `next`, which may be null, are fetched meanwhile.
void lr_slack_step(Workspace *work, Slack *slack, const Solver *solver, Vec gravity, double dt,
                   const Slack *next);

// A bead's place on the taut path: the material packed evenly along it.
Vec lr_slack_bookmark(const Slack *slack, const Solver *solver, uint32_t bead);

// How high a bead hangs between ends at these heights above the ground.
double lr_slack_height(const Slack *slack, const Solver *solver, uint32_t bead, double anchor_height,
                       double hand_height);

typedef struct {
    Vec gravity;
    double dt;
    double share;     // of any gap at the ends' links, that is closed in this step
    double allowance; // the stretch that may be left
    double taut_length;
} SlackStep;

// In dynamics.c: one implicit step of the beads, which also sets the box. Returns the strand's new length.
double lr_slack_integrate(Workspace *work, Slack *slack, const SlackStep *step, const Slack *next);

// In edits.c: whether a new solid, which is in the box, surely touches neither the slack nor its path, and
// does not lie between them.
bool lr_slack_is_beside(Workspace *work, const Slack *slack, const Solver *solver, const Shape *fresh,
                        Box box);

// In repair.c. After one shape has gone and another appeared; either may be null. One that appears in the
// slack may leave it on the wrong side, and the beads then ignore it while they are drawn home to their
// bookmarks.
void lr_slack_adapt(Workspace *work, Slack *slack, const Solver *solver, const Shape *gone,
                    const Shape *fresh);
void lr_slack_repair(Workspace *work, Slack *slack, const Solver *solver, double dt);

// In lobes.c: the solids near the rope that its beads still ignore.
void lr_slack_find_newcomers(const Workspace *work, const Slack *slack, const Solver *solver,
                             TreeSearch *search);
const Shape *lr_slack_next_newcomer(const Workspace *work, const Slack *slack, TreeSearch *search);

typedef struct {
    uint32_t obstacle, first_bead, last_bead;
    int defect, loop_k;
} Lobe;

// Calls `visit` for each lobe about each obstacle that is being ignored.
typedef void LobeVisitor(void *context, const Lobe *lobe);
void lr_slack_lobes(Workspace *work, const Slack *slack, const Solver *solver, LobeVisitor *visit,
                    void *context);
