#include "simulate/slack/splice.h"

#define STUB 0.5                // of the link beside it
enum { LINKS_PER_DOUBT = 100 }; // for so many, a place along the drawn line may be out by one

Spot lr_strand_nearest(const Strand *strand, Vec point) {
    Spot spot = {0};
    double least = INFINITY;
    for (uint32_t i = 0; i + 1 < strand->beads.count; i++) {
        const Bead *bead = &strand->beads.items[i];
        if (bead->is_cut) continue;
        Vec foot = lerp(bead->point, bead[1].point, nearest_share(bead->point, bead[1].point, point));
        LariatPlace place = bead->path
                                ? lr_path_nearest(strand_path(strand, i), point)
                                : (LariatPlace){.point = foot, .distance = distance(bead->point, foot)};
        if (distance(place.point, point) >= least) continue;
        least = distance(place.point, point);
        spot = (Spot){i, place.distance};
    }
    return spot;
}

Spot lr_strand_spot(const Strand *strand, double distance) {
    Spot spot = {0};
    for (uint32_t i = 0; i + 1 < strand->beads.count && distance > 0; i++) {
        if (strand->beads.items[i].is_cut) continue;
        double length = strand_link(strand, i).length;
        spot = (Spot){i, min_of(distance, length)};
        distance -= length;
    }
    return spot;
}

// The drawn line is up to 2% shorter than the links, but not evenly.
Spot lr_strand_nearest_about(const Strand *strand, Vec point, double share) {
    if (share < 0) return lr_strand_nearest(strand, point);
    Spot guess = lr_strand_spot(strand, share * lr_strand_length(strand));
    uint32_t margin = 1 + strand->beads.count / LINKS_PER_DOUBT,
             first = guess.link > margin ? guess.link - margin : 0;
    Strand stretch = *strand;
    stretch.beads.items += first;
    stretch.beads.count = (uint32_t)min_of(strand->beads.count, guess.link + margin + 2) - first;
    Spot spot = lr_strand_nearest(&stretch, point);
    spot.link += first;
    return spot;
}

double lr_spot_distance(const Strand *strand, Spot spot) {
    double distance = spot.along;
    for (uint32_t i = 0; i < spot.link; i++) {
        if (!strand->beads.items[i].is_cut) distance += strand_link(strand, i).length;
    }
    return distance;
}

Vec lr_spot_point(const Strand *strand, Spot spot) {
    const Path *path = strand_path(strand, spot.link);
    if (path) return lr_path_place(path, spot.along).point;
    return add_scaled(strand->beads.items[spot.link].point, strand_link(strand, spot.link).leaving,
                      spot.along);
}

static void restart_links(Slack *slack) {
    lr_slack_relax(slack, 0, slack->masses.count - 1);
    slack->box = lr_strand_box(&slack->strand);
    slack_wake(slack);
}

// A stub of a link at the tip joins its neighbour.
static void even_out_tip(Workspace *work, Strand *strand, uint32_t tip) {
    uint32_t stub = tip > 0 ? tip - 1 : 0;
    if (work->memory.failure || strand->beads.count < 3) return;
    if (strand_link(strand, stub).length < STUB * strand_link(strand, tip > 0 ? stub - 1 : 1).length)
        lr_strand_respace(work, strand, tip > 0 ? tip - 2 : 0, tip > 0 ? tip : 2, 2);
}

void lr_slack_trim(Workspace *work, Slack *slack, Spot spot, LariatEnd kept) {
    Strand *strand = &slack->strand;
    Mass *masses = slack->masses.items;
    uint32_t first = kept == LARIAT_ANCHOR ? 0 : spot.link;
    uint32_t last = kept == LARIAT_ANCHOR ? spot.link + 1 : strand->beads.count - 1;
    double length = strand_link(strand, spot.link).length;
    Vec velocity = lerp(masses[spot.link].velocity, masses[spot.link + 1].velocity,
                        spot.along > 0 ? spot.along / length : 0);
    for (uint32_t i = 0; i + 1 < strand->beads.count; i++) {
        if (i < first || i >= last) lr_strand_store_link(&work->memory, strand, i, NULL);
    }
    for (uint32_t i = first; i <= last; i++) {
        strand->beads.items[i - first] = strand->beads.items[i];
        masses[i - first] = masses[i];
    }
    strand->beads.count = slack->masses.count = last - first + 1;

    uint32_t tip = kept == LARIAT_ANCHOR ? last : 0;
    double beyond = kept == LARIAT_ANCHOR ? length - spot.along : spot.along;
    if (beyond > 0) lr_strand_slip(work, strand, tip, kept, beyond);
    masses[tip].velocity = velocity;
    even_out_tip(work, strand, tip);
    if (!work->memory.failure) restart_links(slack);
}

void lr_slack_append(Memory *memory, Slack *slack, const Slack *tail) {
    Strand *strand = &slack->strand;
    uint32_t joint = strand->beads.count - 1, count = joint + tail->masses.count;
    if (!array_reserve(memory, &slack->masses, count) || !lr_strand_resize(memory, strand, count)) return;
    slack->masses.count = count;
    for (uint32_t i = 0; i < tail->masses.count; i++) {
        strand->beads.items[joint + i] = (Bead){.point = tail->strand.beads.items[i].point};
        slack->masses.items[joint + i] = tail->masses.items[i];
        lr_strand_store_link(memory, strand, joint + i, strand_path(&tail->strand, i));
    }
    strand->tolerance = max_of(strand->tolerance, tail->strand.tolerance);
    if (!memory->failure) restart_links(slack);
}
