#include "dynamics/winch.h"

// No finite force stretches a rigid rope, so one that is held past its limit reports a nominal tension: its
// break_tension at this strain, or if it cannot break, this much for each pixel.
#define BREAKING_STRAIN 0.01
#define OVERLOAD_STIFFNESS 1000.0

double lr_winch_wind(const Rope *rope, double limit, double wanted, double length, bool is_elastic,
                     bool is_stalled) {
    if (wanted >= limit) return wanted;
    if (is_elastic)
        return clamp(length - rope->settings.reel_force / rope->settings.stiffness, wanted, limit);
    return is_stalled && length > wanted + solver_slop(&rope->solver) ? min_of(length, limit) : wanted;
}

void lr_winch_set_limit(Rope *rope, double limit) {
    double old = winch_start(rope);
    // A drum that pays out makes slack, unless the rope had not been drawn off it that far.
    if (limit > old && rope->slack.deployed >= old - solver_slop(&rope->solver) &&
        rope->settings.retract_speed == 0) {
        rope->slack.deployed = limit;
        slack_wake(&rope->slack);
    }
    rope->solver.max_length = limit;
}

static void update_unloaded(LariatWorld *world, Rope *rope, double dt) {
    Solver *solver = &rope->solver;
    solver->max_length = winch_start(rope);
    double wanted = lr_winch_limit(&rope->settings, solver->max_length, dt);
    bool is_elastic = rope_is_elastic(world, rope);
    if (wanted != solver->max_length && !has_failed(world) && lr_rope_begin(world, rope)) {
        if (!rope_body(world, rope, LARIAT_HAND) && !is_elastic && path_length(&solver->path) > wanted)
            lr_rope_draw_in(world, rope, LARIAT_HAND, wanted);
        lr_winch_set_limit(rope, lr_winch_wind(rope, solver->max_length, wanted, path_length(&solver->path),
                                               is_elastic, true));
        lr_rope_end(world, rope);
    }
    rope->tension = 0;
    if (is_elastic) {
        rope->tension = rope->settings.stiffness * max_of(path_length(&solver->path) - solver->max_length, 0);
    } else if (solver->max_length > wanted && rope->settings.reel_force < INFINITY) {
        rope->tension = rope->settings.reel_force;
    }
    rope->pull = rope->tension;
}

static double overload(const Rope *rope) {
    double excess = path_length(&rope->solver.path) - rope->solver.max_length,
           strength = rope->settings.break_tension;
    if (strength == INFINITY || rope->settings.stiffness < INFINITY)
        return min_of(OVERLOAD_STIFFNESS * excess, strength);
    double share = excess / (BREAKING_STRAIN * rope->solver.max_length);
    return share > 1 ? nextafter(strength, INFINITY) : share * strength;
}

void lr_rope_end_update(LariatWorld *world, Rope *rope, double dt) {
    if (world->state.saved_time > 0) return; // the bodies have not had this update yet
    if (!rope->is_updated && !rope->is_linked && !lr_rope_has_load(world, rope))
        update_unloaded(world, rope, dt);
    if (rope_is_too_long(world, rope)) rope->tension = max_of(rope->tension, overload(rope));
    rope->is_updated = false;
    rope_forget_motion(rope);
    rope->towing_time = rope->has_towed ? TOWING_TIME : max_of(rope->towing_time - dt, 0);
    rope->has_towed = false;
}
