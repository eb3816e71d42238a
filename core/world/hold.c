// Which place of a rope a new grip takes hold of.
#include "simulate/slack/splice.h"
#include "world/grab.h"

static double share_of(double part, double whole) {
    return whole > 0 ? clamp(part / whole, 0, 1) : 0;
}

Hold lr_hold_at(const LariatWorld *world, Rope *rope, double distance) {
    while (rope_is_gripped(rope) && distance > rope->solver.max_length) {
        distance -= rope->solver.max_length;
        rope = span_next(world, rope, LARIAT_HAND);
    }
    return (Hold){rope, share_of(distance, min_of(rope->slack.deployed, rope->solver.max_length))};
}

typedef struct {
    Hold hold;
    double away;
} Candidate;

// Of two places that are equally near, the later one wins: a rope is reeved with its hand.
static void consider(Candidate *best, Hold hold, double away) {
    if (away <= best->away + solver_slop(&hold.span->solver)) *best = (Candidate){hold, away};
}

static void consider_drawn_line(Candidate *best, Rope *span, Vec point) {
    const Strand *strand = span_strand(span);
    if (strand) {
        Spot spot = lr_strand_nearest(strand, point);
        consider(best, (Hold){span, share_of(lr_spot_distance(strand, spot), lr_strand_length(strand))},
                 distance(lr_spot_point(strand, spot), point));
    } else {
        const Path *path = &span->solver.path;
        LariatPlace place = lr_path_nearest(path, point);
        consider(best, (Hold){span, share_of(place.distance, path_length(path))},
                 distance(place.point, point));
    }
}

// A body that the rope is tied to is nearest to that tie, where a grip would hold nothing. It means a leg
// that passes by, as in a noose, or a hand that has been brought to it, as in a tackle.
static void consider_other_parts(const LariatWorld *world, Candidate *best, Rope *span, const Body *body) {
    const Path *path = &span->solver.path;
    Vec point = body->now.position;
    double slop = solver_slop(&span->solver);
    for (const Node *node = path->nodes.items; node < &array_last(&path->nodes); node++) {
        Vec from = node_contact(node, node->direction);
        double along = dot(sub(point, from), node->direction);
        if (along <= slop || along >= node->leg - slop) continue;
        consider(
            best,
            (Hold){span, share_of(path_distance_to(path, node) + node_arc(node) + along, path_length(path))},
            distance(add_scaled(from, node->direction, along), point));
    }
    double away = distance(path_end(path, LARIAT_HAND), point);
    if (!rope_is_attached(world, span, LARIAT_HAND) && away <= body->clearance + slop)
        consider(best, (Hold){span, 1}, away);
}

Hold lr_hold_nearest(const LariatWorld *world, Rope *rope, const Body *body, const Rope *only) {
    Vec point = body->now.position;
    bool is_tied = false;
    FOR_EACH_SPAN(world, rope, span) {
        is_tied |=
            rope_body(world, span, LARIAT_ANCHOR) == body || rope_body(world, span, LARIAT_HAND) == body;
    }
    Candidate nearest = {.away = INFINITY}, elsewhere = {.away = INFINITY};
    FOR_EACH_SPAN(world, rope, span) {
        if (only && span != only) continue;
        consider_drawn_line(&nearest, span, point);
        if (is_tied) consider_other_parts(world, &elsewhere, span, body);
    }
    return elsewhere.hold.span ? elsewhere.hold : nearest.hold;
}
