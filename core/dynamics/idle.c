// When an update would leave an object as it is, given that the last one did not stir it. A stage that
// changes an object with time alone must stir it or be listed here; see world/rest.h.
#include "dynamics/update.h"
#include "dynamics/winch.h"
#include "world/chain_spans.h"

static bool is_rope_idle(const Rope *rope) {
    const Slack *slack = &rope->slack;
    const Solver *solver = &rope->solver;
    bool is_winding = lr_winch_limit(&rope->settings, winch_start(rope), 1) != solver->max_length;
    bool is_retracting = slack->retract_speed > 0 && slack->deployed != solver_shown_length(solver);
    bool has_just_moved = slack->intake > 0 || rope->towing_time > 0 ||
                          max_norm(slack->end_velocities[LARIAT_ANCHOR]) > 0 ||
                          max_norm(slack->end_velocities[LARIAT_HAND]) > 0;
    return !slack_is_busy(slack, solver) && !is_winding && !is_retracting && !has_just_moved &&
           !rope->is_linked && rope->tension <= rope->settings.break_tension;
}

static bool is_chain_idle(const LariatWorld *world, const ChainObject *object) {
    const Chain *chain = &object->chain;
    FOR_EACH_IN(const uint32_t, crusher, chain->strand.crushers) {
        if (*crusher) return false;
    }
    return !lr_chain_is_busy(chain, world->state.gravity) &&
           !(chain_may_be_loaded(world, object) && (object->needs_spans || chain->is_displaced));
}

bool lr_is_idle(const LariatWorld *world, LariatType type, const void *object) {
    if (((const Object *)object)->is_unsensed) return false;
    if (type == LARIAT_BODY) return body_is_asleep(object) || !body_is_movable(object);
    if (type == LARIAT_ROPE) return is_rope_idle(object);
    return type != LARIAT_CHAIN || is_chain_idle(world, object);
}
