// A solver or a rope as an object of the world. A bare solver leaves the rope's half unused.
#pragma once

#include "simulate/slack/slack.h"
#include "world/body.h"

// Seconds for which a free end counts as under way after a move. Its first move is a jump, and gives no
// speed.
#define TOWING_TIME 0.1

// What the game has done to a rope since the last update; see dynamics/island/island.h.
typedef struct {
    Vec shifts[2];      // of its free ends
    double raised;      // its limit
    uint64_t placed_at; // State.move_count when it was last tied or laid
} RopeMotion;

typedef struct {
    Object base;
    Solver solver;
    bool reports_wraps;
    bool has_slack;
    bool is_linked; // the link holds its limit and winds it; see dynamics/link

    Slack slack;
    LariatRopeSettings settings; // that act on this span
    LariatRopeSettings given;    // for the whole rope, if this is its first span
    double given_length;         // likewise: the max_length that was last asked for
    Ref attachments[2];          // by LariatEnd; one that is no longer alive counts as none
    Vec hold;                    // where an obstacle carries the anchor, about its pivot at angle 0
    Tie next_ties[2];            // on the same bodies as its ends
    Ref grips[2];                // at the ends of this span of a gripped rope; see grip.h
    double hand_radius;          // the solver's, unless the hand is on a body
    double tension, pull;        // the mean force of the last update, and of its last step
    RopeMotion motion;
    double towing_time; // for which a moved end still counts as under way
    bool has_towed;     // since the last update

    // During an edit or an update.
    uint32_t island_index; // from 1, or 0
    bool is_updated;
    bool is_crushed[2], has_left_box, was_laid_anew;
    struct {
        double length, max_length, deployed;
        double error; // as rope_error
        RopeMotion motion;
    } before;
} Rope;

// Every change of a rope's path is an edit: begin, change, then end, which undoes it if memory ran out and
// otherwise queues the events and brings the slack's length up to date.
bool lr_rope_begin(LariatWorld *world, Rope *rope);
void lr_rope_end(LariatWorld *world, Rope *rope);

// Queues the wraps and unwraps since the edit began. The first half of lr_rope_end; lr_rope_finish is the
// second.
void lr_rope_report(LariatWorld *world, Rope *rope);
void lr_rope_finish(LariatWorld *world, Rope *rope, bool failed);

// Queues the events of replacing one list of wraps with another.
void lr_rope_report_wraps(LariatWorld *world, const Rope *rope, const Nodes *old, const Nodes *new);

// Within an edit: lr_solver_move and lr_solver_draw_in, with the slack following.
void lr_rope_move(LariatWorld *world, Rope *rope, LariatEnd end, Vec target, double limit);
void lr_rope_draw_in(LariatWorld *world, Rope *rope, LariatEnd end, double limit);

// Within an edit: takes an end, and the slack, in a straight line that is known to be clear.
void lr_rope_carry(LariatWorld *world, Rope *rope, LariatEnd end, Vec to);

// Within an edit: draws a free hand in, if the path is longer than its limit and wraps no body that could
// give way.
void lr_rope_meet_limit(LariatWorld *world, Rope *rope);

// Enlists the rope and lays it anew between these points, or the bodies that its ends are on. False if there
// is no room.
bool lr_rope_lay(LariatWorld *world, Rope *rope, Vec anchor, Vec hand);

// Enlists the rope and ends its pinch by any way round. False if there is none; the edit must then be undone.
bool lr_rope_untangle(LariatWorld *world, Rope *rope);

static inline LariatEnd other_end(LariatEnd end) {
    return end == LARIAT_HAND ? LARIAT_ANCHOR : LARIAT_HAND;
}

// Null unless that end is on a body.
static inline Body *rope_body(const LariatWorld *world, const Rope *rope, LariatEnd end) {
    return ref_find(world, rope->attachments[end], LARIAT_BODY);
}

static inline Rope *tie_rope(const LariatWorld *world, Tie tie) {
    return world->state.slots.items[tie.slot].object;
}

#define FOR_EACH_TIE(world, body, tie)                                                                       \
    for (Tie tie = (body)->first_tie; (tie).slot; (tie) = tie_rope(world, tie)->next_ties[(tie).end])

// Whether the path wraps a solid body; with `must_move`, a movable one.
bool lr_rope_wraps_body(const LariatWorld *world, const Rope *rope, bool must_move);

// A quick test, for the many ropes that have none.
static inline bool rope_may_have_load(const LariatWorld *world, const Rope *rope) {
    return rope->has_slack && (rope->attachments[LARIAT_ANCHOR].slot || rope->attachments[LARIAT_HAND].slot ||
                               world->state.solid_bodies > 0);
}

// Whether a body that can move is tied to it or wrapped by it.
bool lr_rope_has_load(const LariatWorld *world, const Rope *rope);
void lr_rope_wake_loads(LariatWorld *world, const Rope *rope);

// The tension in the leg at the anchor, and from one leg to the next.
double lr_rope_first_tension(const Rope *rope);

static inline double tension_after(const Node *wrap, double before) {
    return wrap->tension_ratio > 0 ? before * wrap->tension_ratio : before;
}

// Adds what the rope puts on an obstacle that it wraps or is anchored to. The torque is about the pivot.
void lr_rope_add_force(const LariatWorld *world, const Rope *rope, const Shape *shape, Vec *force,
                       double *torque);

// Only a body can stretch a bungee.
static inline bool rope_is_elastic(const LariatWorld *world, const Rope *rope) {
    return rope->settings.stiffness < INFINITY && rope->has_slack &&
           (rope_body(world, rope, LARIAT_ANCHOR) || rope_body(world, rope, LARIAT_HAND) ||
            lr_rope_wraps_body(world, rope, false));
}

// By how much the path is longer than the rope allows, or shorter. 0 within rounding.
static inline double rope_error(const LariatWorld *world, const Rope *rope) {
    const Solver *solver = &rope->solver;
    double length = path_length(&solver->path),
           error = min_of(rope->settings.min_length, solver->max_length) - length;
    if (length > solver->max_length && !rope_is_elastic(world, rope)) error = length - solver->max_length;
    return error > 0 && error > solver_slop(solver) / 2 ? error : 0;
}

static inline void rope_forget_motion(Rope *rope) {
    rope->motion = (RopeMotion){.placed_at = rope->motion.placed_at};
}

// The moves so far only set the scene for it.
static inline void rope_place(const LariatWorld *world, Rope *rope) {
    rope->motion = (RopeMotion){.placed_at = world->state.move_count};
}

static inline bool rope_is_too_long(const LariatWorld *world, const Rope *rope) {
    const Solver *solver = &rope->solver;
    return path_length(&solver->path) > solver->max_length + solver_slop(solver) &&
           !rope_is_elastic(world, rope) && !rope->is_linked;
}

static inline void rope_allow_length(Rope *rope) {
    rope->solver.max_length = max_of(rope->solver.max_length, solver_shown_length(&rope->solver));
}

// How far from its path an obstacle can push one of its ends.
static inline double rope_reach(const LariatWorld *world, const Rope *rope) {
    double reach = rope->solver.hand_radius + END_SKIN * rope->solver.tolerance;
    for (LariatEnd end = LARIAT_ANCHOR; end <= LARIAT_HAND; end++) {
        const Body *body = rope_body(world, rope, end);
        if (body) reach = max_of(reach, body->clearance + END_SKIN * body->tolerance);
    }
    return reach;
}

static inline bool rope_is_attached(const LariatWorld *world, const Rope *rope, LariatEnd end) {
    return ref_type(world, rope->attachments[end]) != LARIAT_NOTHING;
}

static inline void rope_take_hold(Rope *rope, const Shape *carrier) {
    Vec offset = sub(path_end(&rope->solver.path, LARIAT_ANCHOR), carrier->pose.position);
    rope->hold = rotate(offset, from_angle(-carrier->pose.angle));
}

// For a trial on a bitwise copy, which is fit to be released even if this fails.
bool lr_rope_unshare(Memory *memory, Rope *rope);

// Keeps the rope's box in the tree of objects round all of it.
void lr_rope_fit(LariatWorld *world, Rope *rope);

// Within an edit: for a rope that may have left that box. It is fitted when the edit ends, or at once if
// there are solid bodies, since one may move next and must find it.
void lr_rope_leave_box(LariatWorld *world, Rope *rope);

LariatStatus lr_rope_add(LariatWorld *world, Rope *rope, LariatObject *handle);

// In ties.c. A whole edit: ties an end to a body or an obstacle, or to nothing.
LariatStatus lr_rope_attach(LariatWorld *world, Rope *rope, LariatEnd end, Ref target, bool *attached);

// Walks an end to a point, round corners. False if it is stopped on the way. A trial leaves the slack behind.
bool lr_rope_approach(LariatWorld *world, Rope *rope, LariatEnd end, Vec target, bool is_trial);

// Walks the hand, without the slack, from one bead of a strand to the next.
void lr_rope_follow_link(LariatWorld *world, Rope *rope, const Strand *strand, uint32_t link);

// Whether an end of the rope has room at the body's centre.
bool lr_rope_fits_at(LariatWorld *world, const Rope *rope, Body *body);

// These change only the body's list of ties. The last puts one rope's end in the place of another's.
void lr_body_tie(LariatWorld *world, Body *body, Rope *rope, LariatEnd end);
void lr_body_untie(LariatWorld *world, Body *body, const Rope *rope, LariatEnd end);
void lr_body_retie(LariatWorld *world, Body *body, const Rope *old, Rope *new, LariatEnd end);

// Takes a rope that is about to go off its bodies' lists.
void lr_rope_untie(LariatWorld *world, Rope *rope);

// In cutting.c. Destroys the rope with its spans and its grips.
void lr_rope_destroy(LariatWorld *world, Rope *rope);

// Replaces the rope with two chains, by LariatEnd, that meet where lr_strand_nearest_about says.
LariatStatus lr_rope_part(LariatWorld *world, Rope *rope, Vec point, double share, LariatChain pieces[2]);
