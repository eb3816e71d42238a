// The order of one step of the slack, and the numbers that make it move like rope. system.h has the
// equations.
#include "simulate/slack/system.h"

#define STIFFNESS 3.6e7 // of links and contacts, a second squared: 10,000 masses in a step of 1/60 s
#define VISCOSITY 18.0  // a second; resists turning a link, which keeps zigzags out
#define MAX_SHIFT 2.0   // spacings in one pass: further, and the linear model means nothing

#define FULL_GRAVITY 20.0 // spacings a second squared, from which the rope is seen wholly from the side

// A link that is short of its rest gains this share of what it lacks, each second.
#define GROWTH_RATE 9.0
#define SWELL_RATE 22.0  // at the end of a swell, in which it rises evenly from 0
#define REPAIR_RATE 0.05 // beads that a repair has gathered up must not spring back out

// A swell moves the beads without giving them speed, so its numbers are in masses, whatever the step.
#define SWELL_VISCOSITY 4.0 // keeps the growing line round
#define SWELL_STIFFNESS 1e4

// What a link pushes with before it gives way. With more, an end that turns back shoves the whole rope.
#define MOST_PUSH 150.0 // spacings a second squared
#define FOOT_PUSH 0.25  // weights of a bead, which is too little to hold up an arch
#define SWELL_PUSH 10.0 // times the pull of a swell, which spreads the rope along a floor

// A rope that is reeled in fast would whip its curves into kinks, so it stiffens. These are the gains at
// FULL_INTAKE, in spacings a second. Below it they go with the root of the speed, or under gravity, which
// keeps a slow rope smooth and would make a stiff one look like wire, with its square.
#define FULL_INTAKE 60.0
#define INTAKE_VISCOSITY 100.0
#define INTAKE_FIRMNESS 70.0 // more would outdo that viscosity, and buzz
#define INTAKE_PUSH 400.0

enum { MAX_PASSES = 4 }; // passes after the first run only while the rope is stretched

static double growth_rate(const Slack *slack, double dt) {
    if (slack->strand.unborn) return REPAIR_RATE;
    return slack->swell_time > 0 ? SWELL_RATE * (1 - (slack->swell_time - dt / 2) / SWELL_TIME) : GROWTH_RATE;
}

static SlackSystem system_of(Slack *slack, const SlackStep *step) {
    double dt = step->dt, spacing = slack_spacing(slack), gravity = norm(step->gravity);
    double heaviness = min_of(gravity / (FULL_GRAVITY * spacing), 1);
    double pace = min_of(slack->intake / (FULL_INTAKE * spacing), 1), rate = growth_rate(slack, dt);
    double intake = sqrt(pace) * (1 - heaviness) + pace * pace * heaviness;
    return (SlackSystem){.slack = slack,
                         .last = slack->masses.count - 1,
                         .middle = slack->masses.count / 2,
                         .dt = dt,
                         .spacing = spacing,
                         .force_unit = dt * dt,
                         .stiffness = STIFFNESS * dt * dt,
                         .viscosity = VISCOSITY * (1 + INTAKE_VISCOSITY * intake) * dt,
                         .firmness = 1 + INTAKE_FIRMNESS * intake,
                         .push = MOST_PUSH * (1 + INTAKE_PUSH * intake) * spacing * dt * dt,
                         .fall = mul(step->gravity, dt * dt),
                         .down = mul(step->gravity, gravity > 0 ? 1 / gravity : 0),
                         .heaviness = heaviness,
                         .carry = lr_exp(-slack->damping * dt) * dt,
                         .growth = rate * dt / (1 + rate * dt / 2),
                         .friction = {slack->swell_time > 0 ? 0 : slack->friction, dt * dt,
                                      FRICTION_GIVE * spacing, step->share}};
}

// An end that has pulled away is caught up with over all the steps of the update. Returns what its rest
// gains.
static double ease_end_link(SlackLane link, double share) {
    double gain = (1 - share) * max_of(ITEM(link, length) - ITEM(link, rest), 0);
    ITEM(link, rest) += gain;
    return gain;
}

double lr_slack_integrate(Workspace *work, Slack *slack, const SlackStep *step, const Slack *next) {
    SlackSystem system = system_of(slack, step);
    bool is_swelling = slack->swell_time > 0 && !slack->strand.unborn;
    slack->swell_time = max_of(slack->swell_time - step->dt, 0);
    if (system.last < 2 || !lr_slack_system_reserve(work, &system)) {
        slack->box = lr_strand_box(&slack->strand);
        return lr_strand_length(&slack->strand);
    }
    SlackSurvey survey = lr_slack_system_start(&system);
    if (step->share < 1) {
        survey.rest += ease_end_link(slack_link_lane(&system, 0), step->share);
        survey.rest += ease_end_link(slack_link_lane(&system, system.last - 1), step->share);
    }
    uint32_t joint = lr_slack_resist_bending(&system, &survey);
    double pull = is_swelling ? lr_slack_draw_out(&system, &survey, step->taut_length) : 0;
    if (is_swelling) {
        system.push = max_of(system.push, SWELL_PUSH * pull);
        system.viscosity = max_of(system.viscosity, SWELL_VISCOSITY);
        system.stiffness = SWELL_STIFFNESS;
    }
    system.foot_push = system.push * (1 - system.heaviness) +
                       FOOT_PUSH * (dot(system.fall, system.down) + pull) * system.heaviness;

    double length;
    for (int pass = 1;; pass++) {
        lr_slack_run_pass(work, &system, MAX_SHIFT * system.spacing + pull, pass == 1 ? next : NULL);
        length = lr_slack_system_finish(&system);
        if (pass == MAX_PASSES || length - survey.rest <= step->allowance || work->memory.failure) break;
        lr_slack_system_resume(&system);
    }
    if (slack->friction > 0) lr_slack_keep_friction(&system);
    if (joint && !slack->strand.unborn && !work->memory.failure) lr_slack_untwist(work, slack, joint);
    return length;
}
