// What a strand does when the solids change round it.
#include "simulate/strand/strand.h"

#include "solve/obstacle_sweep.h"
#include "solve/recover.h"
#include "solve/reroute.h"

static Box link_box(const Strand *strand, uint32_t link) {
    const Path *path = strand_path(strand, link);
    const Bead *bead = &strand->beads.items[link];
    Box box = path ? lr_path_box(path) : box_of(bead->point, bead[1].point);
    return box_grown(box, strand->radius + END_SKIN * strand->tolerance);
}

static bool stays_put(const Track *track) {
    for (uint32_t i = 1; i < track->count; i++) {
        if (!same_point(track->items[i].point, track->items->point)) return false;
    }
    return true;
}

// False if the link was pinched.
static bool sweep_link(Workspace *work, Strand *strand, uint32_t link, const Motion *motion,
                       const Track *tracks[2]) {
    if (stays_put(tracks[0]) && stays_put(tracks[1]) &&
        (!boxes_overlap(link_box(strand, link), motion->box) ||
         strand_is_open(strand, link, strand_link(strand, link).length, motion->travel))) {
        return true;
    }
    Path *path = lr_strand_open_link(work, strand, link, &work->link);
    if (!path) return true;
    Probe others = workspace_probe(work, OTHERS_CACHE, strand->viewer, strand->tolerance);
    others.except = motion->shape;
    others.unborn = strand->unborn;
    double time;
    bool is_pinched = !lr_path_sweep_obstacle(work, &others, motion, tracks, path, &time);
    if (is_pinched) lr_path_let_through(&others, motion, tracks, time, path);
    if (is_pinched && !work->memory.failure) lr_path_tighten(work, &others, path); // sheds the stranded wraps
    lr_strand_store_link(&work->memory, strand, link, path);
    return !is_pinched;
}

static void arrive(Bead *bead, const Track *track, const Motion *motion) {
    Vec point = array_last(track).point;
    bead->clearance = max_of(bead->clearance - motion->travel - distance(bead->point, point), 0);
    bead->point = point;
}

bool lr_strand_sweep_obstacle(Workspace *work, Strand *strand, const Motion *motion, const Track *ends[2]) {
    Bead *beads = strand->beads.items;
    uint32_t last = strand->beads.count - 1;
    const Track *tracks[2] = {NULL, NULL}; // of the bead before, and of this one
    bool any_crushed = false;
    for (uint32_t i = 0; i <= last; i++) {
        tracks[0] = tracks[1];
        tracks[1] = i == 0 ? ends[LARIAT_ANCHOR] : i == last ? ends[LARIAT_HAND] : NULL;
        if (!tracks[1]) {
            Track *track = &work->spare_tracks[i % 2];
            bool is_crushed = false;
            if (beads[i].clearance > motion->travel + strand->radius + END_SKIN * strand->tolerance) {
                lr_track_straight(&work->memory, track, beads[i].point, beads[i].point);
            } else {
                lr_push_disc(work, motion, strand->viewer, strand->tolerance, beads[i].point, strand->radius,
                             track, &is_crushed);
            }
            any_crushed |= is_crushed;
            tracks[1] = track;
        }
        if (work->memory.failure) return false;
        if (i == 0) continue;
        if (!beads[i - 1].is_cut) any_crushed |= !sweep_link(work, strand, i - 1, motion, tracks);
        arrive(&beads[i - 1], tracks[0], motion);
    }
    arrive(&beads[last], tracks[1], motion);
    return !any_crushed;
}

void lr_strand_lose(Workspace *work, Strand *strand, uint32_t obstacle) {
    lr_strand_forget(strand);
    for (uint32_t i = 0; i + 1 < strand->beads.count; i++) {
        if (!strand_path(strand, i) || !lr_path_wraps_obstacle(strand_path(strand, i), obstacle)) continue;
        Path *path = lr_strand_open_link(work, strand, i, NULL);
        Probe probe = lr_strand_probe(work, strand, i);
        lr_path_tighten(work, &probe, path);
        lr_strand_store_link(&work->memory, strand, i, path);
    }
}

static bool is_link_clear(Workspace *work, Strand *strand, uint32_t link, Box within) {
    if (strand->beads.items[link].is_cut || !boxes_overlap(link_box(strand, link), within) ||
        strand_is_open(strand, link, strand_link(strand, link).length, 0)) {
        return true;
    }
    const Path *path = lr_strand_open_link(work, strand, link, &work->link);
    lr_strand_edges(work, strand, link, 0);
    Probe probe = lr_strand_probe(work, strand, link);
    return path && lr_path_is_clear(&probe, path, within);
}

bool lr_strand_is_clear(Workspace *work, Strand *strand, Box within) {
    for (uint32_t i = 0; i + 1 < strand->beads.count; i++) {
        if (!is_link_clear(work, strand, i, within)) return false;
    }
    return true;
}

bool lr_strand_untangle(Workspace *work, Strand *strand) {
    for (uint32_t i = 0; i + 1 < strand->beads.count; i++) {
        if (is_link_clear(work, strand, i, link_box(strand, i))) continue;
        Path *path = lr_strand_open_link(work, strand, i, &work->link);
        if (!path) return false;
        Probe probe = lr_strand_probe(work, strand, i);
        bool is_clear = lr_path_untangle(work, &probe, path, NULL, path_end(path, LARIAT_ANCHOR),
                                         path_end(path, LARIAT_HAND), INFINITY);
        lr_strand_store_link(&work->memory, strand, i, path);
        if (!is_clear) return false;
    }
    return true;
}
