// A rig that hangs in the open from ends that move as one is stepped in their frame, where it is an ordinary
// pendulum. Left where they were hauled to, its bodies would see those ends a whole update ahead of them, and
// the swing would gain or lose energy with the frame rate.
#include "dynamics/rig.h"
#include "geometry/cast.h"

#define MAX_TRAVEL 0.5 // in an update, as a share of the rope
#define MAX_SPARE 1e-3 // likewise. Slack would be ruffled by carrying its end ahead and back

static bool leads_out(const Line *line) {
    return !line->particles[LARIAT_ANCHOR] || !line->particles[LARIAT_HAND];
}

// The mean move of the ends outside the rig.
static Vec mean_travel(const Rig *rig) {
    Vec sum = {0, 0};
    double count = 0;
    FOR_EACH_MEMBER(rig, member) sum = add(sum, member->body->now.far_travel);
    FOR_EACH_LINE(rig, line) count += leads_out(line);
    return mul(sum, 1 / max_of(count, 1));
}

// False too if its far end has not made just that move, or it has been tied or laid anew since.
static bool was_taut(const Line *hanger, const Body *body, Vec travel) {
    const Solver *solver = &hanger->rope->solver;
    Vec end = path_end(&solver->path, hanger->particles[LARIAT_HAND] ? LARIAT_ANCHOR : LARIAT_HAND);
    double length = distance(sub(end, travel), sub(body->now.position, body->now.lead));
    return fabs(path_length(&solver->path) - hanger->rope->closing - length) <= 4 * solver_slop(solver) &&
           length >= (1 - MAX_SPARE) * solver->max_length && norm(travel) <= MAX_TRAVEL * length;
}

static bool is_in_the_open(const Rig *rig, Vec travel) {
    FOR_EACH_MEMBER(rig, member) {
        Body *body = member->body;
        double speed = norm(body->now.velocity) + norm(member->acceleration) * rig->dt;
        double reach = body->clearance + norm(travel) + norm(body->now.lead) + speed * rig->dt;
        Probe probe = lr_body_probe(rig->world, body);
        if (!probe_is_open(&probe, body->now.position, reach) || !is_place(add(body->now.position, travel)))
            return false;
    }
    return true;
}

bool lr_rig_travel(Rig *rig) {
    Vec travel = mean_travel(rig);
    if (rig->lines.count == 0 || max_norm(travel) <= END_SKIN * rig->tolerance) return false;
    FOR_EACH_LINE(rig, line) {
        if (path_wrap_count(&line->rope->solver.path) > 0) return false;
        if (leads_out(line) && !was_taut(line, rig->members.items[line->owner].body, travel)) return false;
    }
    if (!is_in_the_open(rig, travel)) return false;
    FOR_EACH_MEMBER(rig, member) {
        Body *body = member->body;
        lr_body_carry(rig->world, body, add(body->now.position, sub(travel, body->now.lead)));
        member->repayment = clamped(mul(travel, 1 / rig->dt));
    }
    FOR_EACH_LINE(rig, line) line->rope->closing = 0;
    lr_rig_haul(rig); // a rope may have caught a corner
    return true;
}
