// A rig is a set of bodies that ropes tie together, with those ropes. It is gathered for one job, within an
// edit, and turned into rules on the bodies' velocities: one for each rope, and one for each surface touched.
#pragma once

#include "dynamics/impulses.h"
#include "world/rope.h"

// A surface in a body's way, as a plane.
typedef struct {
    uint32_t obstacle;
    Vec normal, velocity;
    double gap;
    bool is_face;
    bool is_behind; // it is where a moving obstacle was at this time of the update, not where that is now
    uint32_t rule;
    double impulse;
} Touch;

typedef struct {
    Body *body;
    double inverse_mass;
    Vec acceleration;
    Vec repayment;      // the velocity at which its lead is taken out of its motion
    Vec start_velocity; // of the step
    Vec free_velocity;  // before the rules, and less the repayment
    Vec shift, drifted_to;
    Touch touches[MAX_CONTACTS];
    int touch_count;
    bool had_contact; // in the update before
} Member;

#define NO_RULE UINT32_MAX

typedef struct {
    Rope *rope;
    uint32_t particles[2]; // by LariatEnd; 0 for an end that stays put
    uint32_t owner;        // the first of them
    double closing;        // how fast things outside the rig use up its spare length in this update
    Rule plan;             // `least` is -INFINITY if it has nothing to do
    uint32_t rule;
    double bend;                 // the length that it gains in the step because its legs turn
    double impulse;              // in the step
    double unwound;              // its limit before the step
    bool is_culprit, is_excused; // in a haul
} Line;

struct Rig {
    LariatWorld *world;
    Array(Member) members; // as the particles are numbered, so the first is unused
    Array(Line) lines;
    Impulses system;
    double mass, tolerance;

    // Of an update: its length, the step's, and the time left when the step began.
    double dt, step, left;
    double weight, energy; // the sums of its forces' sizes, and of mass times speed squared
    double momentum;       // the sum of its sizes, with some steps of the forces
};

#define FOR_EACH_MEMBER(rig, member)                                                                         \
    for (Member * (member) = (rig)->members.items + 1; (member) <= &array_last(&(rig)->members); (member)++)
#define FOR_EACH_LINE(rig, line)                                                                             \
    for (Line * (line) = (rig)->lines.items; (line) && (line) < (rig)->lines.items + (rig)->lines.count;     \
         (line)++)

static inline PointMass *member_particle(const Rig *rig, const Member *member) {
    return &rig->system.particles.items[member - rig->members.items];
}

// Gathers a body, even an immovable one, and every movable one that ropes lead to. Null if memory runs out;
// otherwise call lr_rig_disband before the next.
Rig *lr_rig_gather(LariatWorld *world, Body *body);
void lr_rig_disband(Rig *rig);
void lr_rig_free(Memory *memory, Rig *rig);

// A rule that pulls a line's ends along its legs, so that its rate is how fast the path shortens.
Rule lr_line_rule(const Line *line);

// The shortest leg at an end that can move, but no less than a share of that body's size.
double lr_line_lever(const Rig *rig, const Line *line);

// Gives the particles their free velocities, and lists the rules of the lines' plans and of the touches,
// which `plan_touch` fills in. It returns false to leave one out.
typedef bool TouchPlanner(const Rig *rig, const Member *member, const Touch *touch, Rule *rule);
void lr_rig_list_rules(Rig *rig, TouchPlanner *plan_touch, bool has_friction);

// In touches.c. Lists the surfaces that a body rests against. During an update, `in_time` adds their
// velocities, and the surfaces that have moved away ahead of it.
void lr_find_touches(const Rig *rig, Member *member, bool in_time);

// Sweeps a body along its shift. If that meets a new surface, adds it to the touches and returns true;
// otherwise leaves the shift clear of solids.
bool lr_meets_surface(const Rig *rig, Member *member, bool in_time, bool may_add);

// In rig_haul.c. Moves the bodies, without changing their velocities, until no rope is too long or they are
// blocked. Returns the excess that is left: how much too long the ropes are in all.
double lr_rig_haul(Rig *rig);
double lr_rig_excess(const Rig *rig);

// The same, briefly, for what a step has added to the excess.
void lr_rig_tighten(Rig *rig, double old_excess);

// In rig_step.c.
void lr_rig_advance(Rig *rig, double dt);

// In rig_travel.c. As an update begins, makes the move of the ends that the rig hangs from every member's
// lead. False, with nothing done, if the rig is not so simple.
bool lr_rig_travel(Rig *rig);

// In rig_contacts.c. The second is for the end of an update, and keeps a rider's contact through a hop.
void lr_note_contact(LariatWorld *world, Body *body, uint32_t obstacle, Vec normal);
void lr_note_footing(const Rig *rig, const Member *member);

// In rig_lines.c: what ropes do in a step.
double lr_line_longest_step(const Rig *rig, const Line *line);
void lr_line_tame_whirl(const Rig *rig, const Line *line);
void lr_line_plan_drift(const Rig *rig, Line *line);
double lr_line_bend(const Rig *rig, const Line *line);
void lr_line_wind(const Rig *rig, Line *line);
void lr_line_plan_rest(const Rig *rig, Line *line);

// The most impulse to spend on reaching a speed that solids may make impossible.
double lr_rig_effort(const Rig *rig, double speed);
