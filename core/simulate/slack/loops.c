// Turning over the loops that have been drawn tight.
//
// In a plane a loop can only shrink to a knot, and stay. A real one twists over. So where two links cross
// round a small loop, the beads between them are taken in the opposite order. That draws nearly the same
// line, but the crossing is now a neck, which opens.
#include "geometry/cast.h"
#include "simulate/slack/slack.h"

#define CROSSING_REACH 3.0 // spacings between the first beads of two links that may cross

enum {
    LOOP_LINKS = 14, // the most in a loop that turns over; a rope at ease holds one of 18
    ROUNDINGS = 2,
};

// Whether two links of `first` to `last` cross, which then become those two.
static bool find_crossing(const Bead *beads, uint32_t joint, double spacing, uint32_t *first,
                          uint32_t *last) {
    for (uint32_t a = joint; a-- > *first;) {
        for (uint32_t b = a + 2 > joint ? a + 2 : joint; b <= *last && b <= a + LOOP_LINKS; b++) {
            double apart = max_norm(sub(beads[b].point, beads[a].point)) / spacing;
            if (apart > CROSSING_REACH) {
                b += (uint32_t)min_of(apart - CROSSING_REACH, LOOP_LINKS); // the links between cannot reach
            } else if (lr_segments_cross(beads[a].point, beads[a + 1].point, beads[b].point,
                                         beads[b + 1].point, 0)) {
                *first = a;
                *last = b;
                return true;
            }
        }
    }
    return false;
}

// A solid inside the loop or its neck would have a corner there.
static bool is_empty(Workspace *work, Strand *strand, uint32_t first, uint32_t last) {
    const Bead *beads = strand->beads.items;
    Box box = box_of(beads[first].point, beads[last + 1].point);
    for (uint32_t i = first; i <= last; i++) {
        if (beads[i].path) return false;
        box = box_with(box, beads[i].point);
    }
    Probe probe = workspace_probe(work, PLAIN_CACHE, strand->viewer, strand->tolerance);
    const Edges *edges = probe_edges(&probe, region_of_box(box_grown(box, strand->radius)), 0);
    for (uint32_t k = 0; k < edges->count; k++) {
        const Edge *edge = &edges->items[k];
        if (boxes_overlap(box, (Box){edge->from, edge->from})) return false;
    }
    double radius = strand_standoff(strand);
    return lr_rope_fits(&probe, beads[first].point, beads[last].point, radius) &&
           lr_rope_fits(&probe, beads[first + 1].point, beads[last + 1].point, radius);
}

// Takes each bead halfway to the middle of its neighbours, which leaves the neck no corners.
static void round_off(Workspace *work, Strand *strand, uint32_t first, uint32_t last) {
    const Bead *beads = strand->beads.items;
    for (uint32_t i = first > 0 ? first : 1;
         i <= last && i + 1 < strand->beads.count && !work->memory.failure; i++) {
        if (beads[i - 1].path || beads[i].path) continue;
        Vec shift = mul(sub(lerp(beads[i - 1].point, beads[i + 1].point, 0.5), beads[i].point), 0.5);
        lr_strand_move(work, strand, i, &shift, &(Planes){0});
    }
}

void lr_slack_untwist(Workspace *work, Slack *slack, uint32_t joint) {
    Strand *strand = &slack->strand;
    Bead *beads = strand->beads.items;
    Mass *masses = slack->masses.items;
    uint32_t first = joint > LOOP_LINKS ? joint - LOOP_LINKS : 0, last = strand->beads.count - 2;
    if (!find_crossing(beads, joint, slack_spacing(slack), &first, &last) ||
        !is_empty(work, strand, first, last))
        return;
    Vec velocity = {0, 0};
    for (uint32_t i = first + 1; i <= last; i++)
        velocity = add_scaled(velocity, masses[i].velocity, 1.0 / (last - first));
    for (uint32_t low = first + 1, high = last; low < high; low++, high--) {
        Bead bead = beads[low];
        beads[low] = beads[high];
        beads[high] = bead;
    }
    if (!lr_strand_respace(work, strand, first, last + 1, last + 1 - first)) return;
    for (uint32_t i = first + 1; i <= last; i++) masses[i].velocity = velocity;
    for (int round = 0; round < ROUNDINGS; round++) round_off(work, strand, first, last + 1);
    lr_slack_relax(slack, first, last);
}
