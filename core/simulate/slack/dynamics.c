// One backward-Euler step of the slack: what pushes the beads, and their moves among the solids. The units
// are those of the system, which it solves directly.
#include "simulate/slack/system.h"

#define STIFFNESS 1e4 // of links and contacts, in a step of 1/60 s
#define SMOOTHING 0.3 // resists turning a link, which keeps zigzags out
#define MAX_SHIFT 2.0 // spacings in one pass: further, and the linear model means nothing

// A joint resists the part of its bend that is beyond a free amount, in radians or near enough. That amount
// widens as the rope settles: loops stay round while it is handled, and do not go on creeping open
// afterwards.
#define BEND_STIFFNESS 0.1
#define FREE_BEND 0.35
#define SETTLED_FREE_BEND 0.9
#define SETTLING_TIME 2.0

enum { MAX_PASSES = 4 }; // passes after the first run only while the rope is stretched

static void weigh_contacts(Workspace *work, const SlackSystem *system, uint32_t index) {
    Contacts *contacts = &system->slack->masses.items[index].contacts;
    contacts_renew(work, &system->slack->strand, index, contacts);
    if (system->friction.coefficient > 0 && contacts->pressing)
        system->steps[index].rubbing = contacts_rubbing(work, &system->friction, contacts, 1);
}

// Lets go of the surfaces that pull, takes up those that the bead runs into, and notes the friction.
static void judge_contacts(const Workspace *work, const SlackSystem *system, uint32_t index) {
    Contacts *contacts = &system->slack->masses.items[index].contacts;
    BeadStep *step = &system->steps[index];
    double depth = -dot(contacts->normals[0], step->shift) - contacts->rooms[0];
    if (system->friction.coefficient > 0 && contacts->pressing && depth >= 0) {
        step->slid += cross(contacts->normals[0], step->shift);
        contacts->pressure = (float)(system->stiffness * depth / system->force_unit);
        step->friction = lr_contacts_rub(work, &system->friction, contacts, step->rubbing, step->slid);
    }
    for (int k = contacts->pressing; k-- > 0;) {
        if (dot(contacts->normals[k], step->shift) + contacts->rooms[k] > 0) lr_contacts_release(contacts, k);
    }
    for (int k = contacts->pressing; k < contacts->count; k++) {
        if (dot(contacts->normals[k], step->shift) + contacts->rooms[k] < 0) lr_contacts_press(contacts, k);
    }
}

// After the step's last pass.
static void keep_friction(const SlackSystem *system, double share) {
    for (uint32_t i = 1; i < system->last; i++) {
        Contacts *contacts = &system->slack->masses.items[i].contacts;
        contacts->friction = (float)(system->steps[i].friction / system->force_unit);
        contacts->carry *= (float)(1 - share);
    }
}

static void shorten_steps(const SlackSystem *system, double scale) {
    for (uint32_t i = 1; i < system->last; i++) {
        system->steps[i].shift = mul(system->steps[i].shift, scale);
        system->steps[i].travel *= scale;
    }
}

// Judged before either bead moves.
static inline bool is_open(const Strand *strand, const BeadStep *steps, uint32_t link) {
    return strand_is_open(strand, link, steps[link].length,
                          max_of(steps[link].travel, steps[link + 1].travel));
}

// A little at a time, so that the processor never waits for room to ask.
static inline void prefetch_bead(const Slack *slack, uint32_t index) {
    prefetch(&slack->strand.beads.items[index], sizeof(Bead));
    prefetch(&slack->masses.items[index], sizeof(Mass));
    if (index % BEADS_PER_CACHE == 1)
        array_prefetch(&slack->strand.nearby.items[index / BEADS_PER_CACHE].edges);
}

static void move_beads(Workspace *work, const SlackSystem *system, double rate, const Slack *next) {
    Strand copy = system->slack->strand, *strand = &copy; // stays in registers, and shares the beads
    Mass *masses = system->slack->masses.items;
    BeadStep *steps = system->steps;
    bool is_open_behind = is_open(strand, steps, 0);
    for (uint32_t i = 1, last = system->last; i < last; i++) {
        if (next && i < next->masses.count) prefetch_bead(next, i);
        bool is_open_ahead = is_open(strand, steps, i);
        if (is_open_behind && is_open_ahead && !masses[i].contacts.count) {
            strand_drift(strand, i, steps[i].shift, steps[i].travel);
        } else {
            steps[i].shift =
                lr_contacts_move(work, &system->slack->strand, i, steps[i].shift, &masses[i].contacts);
        }
        masses[i].velocity = add_scaled(masses[i].velocity, steps[i].shift, rate);
        is_open_behind = is_open_ahead;
    }
}

static void run_pass(Workspace *work, const SlackSystem *system, double dt, const Slack *next) {
    if (next) array_prefetch(&next->strand.nearby);
    Mass *masses = system->slack->masses.items;
    uint32_t first = system->last, last = 0; // of the beads that press on anything
    for (uint32_t i = 1, end = system->last; i < end; i++) {
        if (!masses[i].contacts.count) continue;
        weigh_contacts(work, system, i);
        if (last == 0) first = i;
        last = i;
    }
    double longest = lr_slack_system_solve(system), limit = MAX_SHIFT * system->spacing;
    for (uint32_t i = first; i <= last; i++) {
        if (masses[i].contacts.count) judge_contacts(work, system, i);
    }
    if (longest > limit) shorten_steps(system, limit / longest);
    move_beads(work, system, 1 / dt, next);
}

// An end that has pulled away is caught up with over all the steps of the update. Returns what its rest
// gains.
static double ease_end_link(BeadStep *step, double share) {
    double gain = (1 - share) * max_of(step->length - step->rest, 0);
    step->rest += gain;
    return gain;
}

static void resist_bending(const SlackSystem *system) {
    const Strand *strand = &system->slack->strand;
    BeadStep *steps = system->steps;
    double stiffness = BEND_STIFFNESS * system->spacing * system->stiffness / STIFFNESS;
    double free_bend =
        FREE_BEND + (SETTLED_FREE_BEND - FREE_BEND) * min_of(system->slack->idle_time / SETTLING_TIME, 1);
    for (uint32_t i = 1; i < system->last; i++) {
        if (steps[i].bend <= free_bend * free_bend) continue;
        Vec in = strand_link(strand, i - 1).arriving, out = strand_link(strand, i).leaving;
        double torque = stiffness * sign_of(cross(in, out)) * (sqrt(steps[i].bend) - free_bend);
        Vec behind = mul(perp(in), -torque), ahead = mul(perp(out), -torque);
        steps[i - 1].predicted = add(steps[i - 1].predicted, behind);
        steps[i + 1].predicted = add(steps[i + 1].predicted, ahead);
        steps[i].predicted = sub(steps[i].predicted, add(behind, ahead));
    }
}

// Turns the beads' velocities into predicted shifts; the passes give them new ones. Returns the links' length
// at rest.
static double predict(const SlackSystem *system, Vec gravity, double dt) {
    Mass *masses = system->slack->masses.items;
    BeadStep *steps = system->steps;
    Vec fall = mul(gravity, dt * dt);
    double carry = lr_exp(-system->slack->damping * dt) * dt, rest = 0;
    steps[0] = (BeadStep){.rest = masses[0].rest};
    steps[system->last] = (BeadStep){0};
    for (uint32_t i = 1; i < system->last; i++) {
        steps[i].predicted = add_scaled(fall, masses[i].velocity, carry);
        masses[i].velocity = (Vec){0, 0};
        rest += steps[i].rest = masses[i].rest;
    }
    return rest + masses[0].rest;
}

double lr_slack_integrate(Workspace *work, Slack *slack, Vec gravity, double dt, double share,
                          double allowance, const Slack *next) {
    double frames = 60 * dt;
    SlackSystem system = {.slack = slack,
                          .last = slack->masses.count - 1,
                          .stiffness = STIFFNESS * frames * frames,
                          .smoothing = SMOOTHING * frames,
                          .spacing = slack_spacing(slack),
                          .force_unit = dt * dt,
                          .gravity = gravity};
    system.friction = (Friction){slack->friction, dt * dt, FRICTION_GIVE * system.spacing, share};
    if (system.last < 2 || !lr_slack_system_reserve(work, &system)) return lr_strand_length(&slack->strand);
    BeadStep *steps = system.steps;
    double rest = predict(&system, gravity, dt);
    for (uint32_t i = 0; i <= system.last + 1 && slack->friction > 0; i++)
        steps[i].slid = steps[i].friction = 0;
    lr_slack_system_measure(&system);
    rest += ease_end_link(&steps[0], share);
    rest += ease_end_link(&steps[system.last - 1], share);
    resist_bending(&system);
    for (int pass = 1;; pass++) {
        run_pass(work, &system, dt, pass == 1 ? next : NULL);
        double length = lr_slack_system_length(&system);
        if (pass == MAX_PASSES || length - rest <= allowance || work->memory.failure) {
            if (slack->friction > 0) keep_friction(&system, share);
            return length;
        }
        for (uint32_t i = 1; i < system.last; i++)
            steps[i].predicted = sub(steps[i].predicted, steps[i].shift);
        lr_slack_system_measure(&system);
    }
}
