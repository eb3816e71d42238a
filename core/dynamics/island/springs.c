// The row of a bungee: half a step of the force
//
//     k (x + f h x') + c x'
//
// The stiffer the spring is for the step, the further ahead f looks: a soft one keeps its energy, and a hard
// one stays stable. Likewise, a soft damper takes x' from the drift in both halves.
//
// A sliding grip has no mass, so to it every spring is hard, and its speed s must be looked ahead by the
// whole step. Its term in the row is therefore multiplied by a gain:
//
//     k h (f x' + s) + c (x' + s) = (k h f + c) (x' + gain s)
//
// Material that passes the grip is stretched on the other side too, which multiplies the gain by  length /
// material. The tensions on its two sides balance only if they have one gain, so the spans of a run share
// theirs.
#include "dynamics/island/island.h"
#include "world/spans.h"

// The least f: of a lone spring, and of one with a grip, whose gain is the inverse.
#define LEAST_FORESIGHT 1e-9
#define LEAST_SLIDING_FORESIGHT 0.01

// Near 0 for what a step resolves, and near 1 for what it does not.
static double implicit_share(double hardness) {
    hardness = min_of(hardness, 1e6);
    return max_of(hardness * hardness / (1 + hardness * hardness), LEAST_FORESIGHT);
}

static IslandRope *next_in_run(const Island *island, const IslandRope *rope) {
    return rope->slide_dof ? island_next_span(island, rope, LARIAT_HAND) : NULL;
}

static double damping_of(const IslandRope *rope) {
    return rope->rope->settings.stretch_damping * (rope->stiffness / rope->rope->settings.stiffness);
}

// A span's stiffness follows its material, which a grip changes in every step. Returns the highest strain.
static double follow_material(const Island *island, IslandRope *first) {
    double extra = lr_span_extra_give(island->world, first->rope) + first->slop, strain = 0, slid_behind = 0;
    for (IslandRope *rope = first; rope; slid_behind = rope->slid, rope = next_in_run(island, rope)) {
        rope->stiffness = rope->rope->settings.stiffness;
        if (rope->limit == INFINITY) continue;
        double material = max_of(rope->start_limit + rope->slid - slid_behind, 0) + extra;
        rope->stiffness *= (rope->start_limit + extra) / material;
        strain = max_of(strain, rope_excess(rope) / material);
    }
    return strain;
}

void lr_tune_springs(Island *island, IslandRope *first, Phase phase) {
    double step = island->step, foresight = 0, damper_share = phase == PHASE_REST ? 0 : 1, strain = 0;
    first->stiffness = first->rope->settings.stiffness;
    if (first->slide_dof) {
        strain = follow_material(island, first);
        // Friction puts rigid sections between a spring and its grip, and they cannot look ahead by less.
        foresight = first->rope->settings.friction > 0 ? 1 : LEAST_SLIDING_FORESIGHT;
    }
    bool is_damped = false;
    for (const IslandRope *rope = first; rope; rope = next_in_run(island, rope)) {
        double response = lr_rope_inverse_mass(island, rope) * step;
        foresight = max_of(foresight, implicit_share(rope->stiffness * response * step));
        damper_share = max_of(damper_share, implicit_share(damping_of(rope) * response));
        is_damped |= rope_excess(rope) > 0;
    }
    for (IslandRope *rope = first; rope; rope = next_in_run(island, rope)) {
        double damping = is_damped ? damping_of(rope) : 0;
        rope->known_damping = damping * (1 - damper_share);
        rope->resistance = rope->stiffness * step * foresight + (damping - rope->known_damping);
        rope->slide_gain =
            first->slide_dof ? 1 + rope->stiffness * step * (1 + strain - foresight) / rope->resistance : 1;
        // The solver's stand-in for the grip's mass must weigh the same in the row.
        if (rope->slide_dof)
            island->system.dofs.items[rope->slide_dof].mass *= rope->slide_gain * rope->slide_gain;
    }
}

void lr_plan_spring(const Island *island, IslandRope *rope, Row *row, Phase phase) {
    double step = island->step, stretch = rope_excess(rope);
    if (phase == PHASE_DRIFT) rope->start_stretch = stretch;
    double force = rope->stiffness * stretch + rope->known_damping * (stretch - rope->start_stretch) / step;
    row->target_velocity = row->driven_velocity + force / rope->resistance;
    row->compliance = 2 / (step * rope->resistance);
    row->driven_velocity = 0;
}
