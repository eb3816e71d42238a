// The beads of a loaded span that is taut are held on its legs, or they would quiver about them.
#include "geometry/cast.h"
#include "world/chain_spans.h"

#define FOLDED_LENGTH 1.02 // times their material, above which the links of a taut span must have a fold

// A pin slides round a solid by the nearer side, which need not be the one that its links are on.
static bool has_open_way(LariatWorld *world, Strand *strand, uint32_t index, Vec to) {
    const Bead *bead = &strand->beads.items[index];
    if (bead->path || bead[-1].path) return false;
    if (distance(bead->point, to) + strand->radius < bead->clearance) return true;
    Probe probe = lr_strand_probe(&world->work, strand, index);
    Hit hit;
    return !lr_cast(&probe, bead->point, to, strand->radius / 2, &hit);
}

// A fast body drags the beads that it meets into a fold, which would stay once they are held.
static void unfold(LariatWorld *world, Chain *chain, const uint32_t beads[2], double material,
                   const double *marks) {
    double length = 0;
    for (uint32_t i = beads[0]; i < beads[1]; i++) length += strand_link(&chain->strand, i).length;
    if (length > FOLDED_LENGTH * material && beads[1] > beads[0] + 1)
        lr_strand_pull_taut(&world->work, &chain->strand, beads[0], beads[1], marks, 0);
}

// A leg's part in the sag of its span:  c³ cos² θ.  See dynamics/bridge_sag.c.
static double sag_weight(const Node *leg, Vec gravity) {
    double across = cross(leg->direction, gravity);
    return across * across * leg->leg * leg->leg * leg->leg;
}

// The point at a share of the arc of this length that hangs from the ends of a leg. Its half angle a has
// sin a / a = leg / length.
static Vec along_sagging_leg(const Node *leg, double length, double share, Vec gravity) {
    Vec start = node_contact(leg, leg->direction);
    double shortness = 1 - leg->leg / length;
    if (shortness < SPARE_LENGTH) return add_scaled(start, leg->direction, share * leg->leg);
    double half = sqrt(6 * shortness) * (1 + shortness * (0.15 + 0.09 * shortness));
    double chord = leg->leg * lr_sin(half * share) / lr_sin(half);
    Vec turn = from_angle(sign_of(cross(leg->direction, gravity)) * half * (1 - share));
    return add_scaled(start, rotate(leg->direction, turn), chord);
}

// The length that the legs use up in sagging, which only those of a stretch without grips do.
static double sag_of(const LariatWorld *world, const Stretch *stretch) {
    const Rope *first = stretch_span(world, stretch);
    return rope_is_gripped(first) ? 0 : max_of(stretch->end - stretch->start - first->solver.max_length, 0);
}

static bool is_drawn_tight(const Rope *span) {
    double length = path_length(&span->solver.path);
    bool is_loaded = span->tension > 0 || span->grips[LARIAT_ANCHOR].slot || span->grips[LARIAT_HAND].slot;
    return is_loaded && length > 0 && (1 + SPARE_LENGTH) * length >= span->solver.max_length &&
           !solver_is_pinched(&span->solver);
}

static void pin_at(LariatWorld *world, Chain *chain, uint32_t bead, Vec target) {
    if (!has_open_way(world, &chain->strand, bead, target)) return;
    Pin *pin = lr_chain_pin(world_memory(world), chain, bead);
    if (pin) pin->target = target;
}

void lr_chain_pin_along(LariatWorld *world, Chain *chain, const Stretch *stretch, const Rope *span,
                        const double *marks) {
    if (!is_drawn_tight(span)) return;
    uint32_t beads[2];
    lr_span_beads(world, stretch, span, beads);
    const Particle *particles = chain->particles.items;
    double material = 0, weights = 0;
    for (uint32_t i = beads[0]; i < beads[1]; i++) material += particles[i].rest;
    unfold(world, chain, beads, material, marks);

    const Path *path = &span->solver.path;
    const Node *first = path->nodes.items, *last = &array_last(&path->nodes) - 1, *leg = first;
    Vec gravity = world->state.gravity;
    for (const Node *node = first; node <= last; node++) weights += sag_weight(node, gravity);
    double sag = weights > 0 ? sag_of(world, stretch) : 0, sag_per_weight = weights > 0 ? sag / weights : 0;
    double along = 0, length = leg->leg + sag_per_weight * sag_weight(leg, gravity);
    for (uint32_t i = beads[0] + 1; i < beads[1]; i++) {
        along += (path_length(path) + sag) * particles[i - 1].rest / material;
        while (leg < last && along > length) {
            along -= length + node_arc(++leg);
            length = leg->leg + sag_per_weight * sag_weight(leg, gravity);
        }
        // One within a link of a wrap finds its own way round it.
        if ((leg == first || along >= particles[i - 1].rest) &&
            (leg == last || length - along >= particles[i].rest))
            pin_at(world, chain, i, along_sagging_leg(leg, length, along / length, gravity));
    }
}

void lr_chain_calm_along(const LariatWorld *world, Chain *chain, const Stretch *stretch, const Rope *span) {
    if (!is_drawn_tight(span)) return;
    uint32_t beads[2];
    lr_span_beads(world, stretch, span, beads);
    Particle *particles = chain->particles.items;
    double fastest = max_of(norm(particles[beads[0]].velocity), norm(particles[beads[1]].velocity));
    const Nodes *nodes = &span->solver.path.nodes;
    for (uint32_t i = 1; i + 1 < nodes->count; i++) {
        const Body *body = ref_find(world, slot_ref(world, nodes->items[i].corner.obstacle), LARIAT_BODY);
        if (body) fastest = max_of(fastest, norm(body->now.velocity));
    }
    for (Particle *particle = particles + beads[0] + 1; particle < particles + beads[1]; particle++) {
        double speed = norm(particle->velocity);
        if (speed <= fastest) continue;
        particle->velocity = particle->past_velocity = mul(particle->velocity, fastest / speed);
        particle->past_acceleration = (Vec){0, 0};
    }
}
