// The forces that are there for the slack's looks: joints that resist sharp bends, and the pull that draws
// out added slack.
#include "simulate/slack/system.h"

// A joint resists the part of its bend that is beyond a free amount, in radians or near enough. That amount
// widens as the rope settles: curves stay round while it is handled, and do not go on creeping open
// afterwards. Under gravity it widens to any bend, which leaves the catenary as the one shape of rest.
#define BEND_STIFFNESS 360.0 // spacings a second squared, for each radian
#define FREE_BEND 0.35
#define SETTLED_FREE_BEND 0.9
#define ANY_BEND 2.0

// A loop turns over once a joint is this sharp: early if it is being reeled in, as it can only get tighter.
#define LOOP_BEND 0.7
#define REELED_LOOP_BEND 0.42

#define DRAW_GAIN 2.0     // of the rope's growth; with less, its middle is not kept taut and crumples
#define MOST_SAG 1.5      // spacings in a step; a long sweep among many solids is slow
#define SIDEWAYS_DRAW 0.3 // of the pull, so that a rope in line with gravity has a side to go to
#define DEAD_LINKS 2.0    // of lacking length, from which the beads keep no speed: they would overshoot

static inline void push_bead(const SlackSystem *system, uint32_t bead, Vec force) {
    SlackLane own = slack_bead_lane(system, bead);
    set_vec(&own.at->predicted, own.lane, add(VEC(own, predicted), force));
}

// The direction in which a link leaves a bead, toward the anchor or the hand.
static inline Vec heading(const SlackSystem *system, uint32_t bead, LariatEnd end) {
    uint32_t link = end == LARIAT_HAND ? bead : bead - 1;
    SlackLane own = slack_link_lane(system, link);
    return (link < system->middle) == (end == LARIAT_HAND) ? VEC(own, leaving) : neg(VEC(own, arriving));
}

static void straighten_joint(const SlackSystem *system, uint32_t bead, double torque) {
    Vec in = neg(heading(system, bead, LARIAT_ANCHOR)), out = heading(system, bead, LARIAT_HAND);
    torque *= sign_of(cross(in, out));
    Vec behind = mul(perp(in), -torque), ahead = mul(perp(out), -torque);
    push_bead(system, bead - 1, behind);
    push_bead(system, bead + 1, ahead);
    push_bead(system, bead, neg(add(behind, ahead)));
}

// On a floor a rope folds sideways, out of the picture, so there it takes any bend.
uint32_t lr_slack_resist_bending(const SlackSystem *system, const SlackSurvey *survey) {
    if (survey->sharpest <= FREE_BEND * FREE_BEND) return 0;
    double stiffness = BEND_STIFFNESS * system->firmness * system->spacing * system->force_unit;
    double settled = SETTLED_FREE_BEND + (ANY_BEND - SETTLED_FREE_BEND) * system->heaviness;
    double free = FREE_BEND + (settled - FREE_BEND) * min_of(system->slack->idle_time / SLEEP_TIME, 1);
    double sharpest = system->slack->intake > 0 ? REELED_LOOP_BEND * REELED_LOOP_BEND : LOOP_BEND * LOOP_BEND;
    uint32_t joint = 0;
    for (uint32_t i = 1; i < system->last; i++) {
        double bend = ITEM(slack_bead_lane(system, i), bend);
        if (bend <= FREE_BEND * FREE_BEND) continue;
        bool is_lying = system->heaviness > 0 &&
                        (is_on_floor(system, i - 1) || is_on_floor(system, i) || is_on_floor(system, i + 1));
        if (bend > sharpest && !is_lying) {
            sharpest = bend;
            joint = i;
        }
        if (bend > free * free)
            straighten_joint(system, i,
                             stiffness * (sqrt(bend) - free) * (is_lying ? 1 - system->heaviness : 1));
    }
    return joint;
}

// 1 if the slack lies on the side of the line between its ends that perp points to, or on neither; else -1.
static double side_of(const SlackSystem *system) {
    const Bead *beads = system->slack->strand.beads.items;
    double area = 0;
    for (uint32_t i = 1; i < system->last; i++)
        area += cross(sub(beads[i + 1].point, beads->point), sub(beads[i].point, beads->point));
    return area < -system->slack->strand.tolerance * system->slack->deployed * system->last ? -1 : 1;
}

// Links that grow faster than gravity can take them away would crumple. So the beads are drawn downhill, or
// with no gravity outward, at least as fast as the sag of a parabola would grow: s = sqrt(3/8 length spare).
double lr_slack_draw_out(const SlackSystem *system, const SlackSurvey *survey, double taut_length) {
    const Bead *beads = system->slack->strand.beads.items;
    double gain = system->growth * survey->lack, spare = max_of(survey->length - taut_length, 0);
    double sag = sqrt(3.0 / 8 * survey->length) * (sqrt(spare + gain) - sqrt(spare));
    double pull = DRAW_GAIN * max_of(gain, min_of(sag, MOST_SAG * system->spacing));
    double outward = side_of(system) * pull * (1 - (1 - SIDEWAYS_DRAW) * system->heaviness);
    double deadness = min_of(survey->lack / (DEAD_LINKS * system->spacing), 1);
    for (uint32_t i = 1; i < system->last; i++) {
        Vec normal = perp(unit_or(sub(beads[i + 1].point, beads[i - 1].point), (Vec){0, 0}));
        double steepness = 1 - system->heaviness * fabs(dot(normal, system->down));
        Vec force = add_scaled(mul(system->down, pull * system->heaviness), normal, outward * steepness);
        push_bead(system, i,
                  add_scaled(force, system->slack->masses.items[i].velocity, -deadness * system->carry));
    }
    return pull;
}
