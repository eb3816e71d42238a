// What a strand does when the solids change round it.
#include "simulate/strand/strand.h"

#include "geometry/cast.h"
#include "solve/clearance.h"
#include "solve/obstacle_sweep.h"
#include "solve/outline.h"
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
    Motion piece = *motion;
    piece.has_sequel = false; // the strand reads its links between pieces
    bool is_pinched = !lr_path_sweep_obstacle(work, &others, &piece, tracks, path, &time);
    if (is_pinched) lr_path_let_through(&others, motion, tracks, time, path);
    if (is_pinched && !work->memory.failure) lr_path_tighten(work, &others, path); // sheds the stranded wraps
    lr_strand_store_link(&work->memory, strand, link, path);
    return !is_pinched;
}

static void arrive(Bead *bead, const Track *track, const Motion *motion) {
    Vec point = array_last(track).point;
    bead->clearance = max_of(bead->clearance - motion->travel - distance(bead->point, point), 0);
    bead->point = point;
    bead->has_fresh_contacts = false;
}

static void clamp_link(Memory *memory, Strand *strand, uint32_t link, uint32_t crusher) {
    if (!array_reserve(memory, &strand->crushers, strand->beads.count)) return;
    while (strand->crushers.count < strand->beads.count) strand->crushers.items[strand->crushers.count++] = 0;
    for (uint32_t i = link; i <= link + 1; i++) {
        if (!strand->crushers.items[i]) strand->crushers.items[i] = crusher;
    }
}

// A held bead goes with what it was crushed against. Anything else passes over it, and crushes it too.
static bool plan_held(Workspace *work, Strand *strand, uint32_t bead, const Motion *motion, Track *track) {
    Vec point = strand->beads.items[bead].point;
    Probe mover = workspace_probe(work, MOVER_CACHE, strand->viewer, strand->tolerance);
    mover.only = motion->shape;
    bool is_carried = strand->crushers.items[bead] != motion->shape->obstacle &&
                      !lr_rope_fits(&mover, point, point, 2 * strand_margin(strand));
    lr_track_straight(&work->memory, track, point, is_carried ? lr_motion_carry(motion, point, 1) : point);
    return !is_carried && !lr_rope_fits(&mover, point, lr_motion_undo(motion, point, 1), strand->radius);
}

static bool outruns(const Track *track, double speed, double margin) {
    for (const Key *key = track->items; key < &array_last(track); key++) {
        if (distance(key->point, key[1].point) > speed * (key[1].time - key->time) + margin) return true;
    }
    return false;
}

// Returns whether the bead is crushed.
static bool plan_bead(Workspace *work, Strand *strand, uint32_t index, const Motion *motion, double max_gain,
                      Track *track) {
    const Bead *bead = &strand->beads.items[index];
    bool is_crushed = false;
    if (strand_is_held(strand, index)) return plan_held(work, strand, index, motion, track);
    if (bead->clearance > motion->travel + strand->radius + END_SKIN * strand->tolerance) {
        lr_track_straight(&work->memory, track, bead->point, bead->point);
    } else {
        lr_push_disc(work, motion, strand->viewer, strand->tolerance, bead->point, strand->radius, track,
                     &is_crushed);
    }
    if (work->memory.failure || !outruns(track, max_gain * motion->travel, END_SKIN * strand->tolerance))
        return is_crushed;
    lr_track_straight(&work->memory, track, bead->point, bead->point);
    return true;
}

bool lr_strand_sweep_obstacle(Workspace *work, Strand *strand, const Motion *motion, const Track *ends[2],
                              double max_gain) {
    Bead *beads = strand->beads.items;
    uint32_t last = strand->beads.count - 1;
    const Track *tracks[2] = {NULL, NULL}; // of the bead before, and of this one
    bool is_whole = true, was_crushed = false;
    for (uint32_t i = 0; i <= last; i++) {
        bool is_crushed = false;
        tracks[0] = tracks[1];
        tracks[1] = i == 0 ? ends[LARIAT_ANCHOR] : i == last ? ends[LARIAT_HAND] : NULL;
        if (!tracks[1]) {
            is_crushed = plan_bead(work, strand, i, motion, max_gain, &work->spare_tracks[i % 2]);
            tracks[1] = &work->spare_tracks[i % 2];
        }
        if (work->memory.failure) return false;
        if (i > 0 && !beads[i - 1].is_cut &&
            (was_crushed || is_crushed ||
             (!strand_is_clamped(strand, i - 1) && !sweep_link(work, strand, i - 1, motion, tracks)))) {
            clamp_link(&work->memory, strand, i - 1, motion->shape->obstacle);
            is_whole = false;
        }
        if (i > 0) arrive(&beads[i - 1], tracks[0], motion);
        was_crushed = is_crushed;
    }
    arrive(&beads[last], tracks[1], motion);
    for (uint32_t i = 0; i + 1 < strand->crushers.count; i++) {
        if (strand_is_clamped(strand, i)) lr_strand_store_link(&work->memory, strand, i, NULL);
    }
    return is_whole;
}

// Whether a held bead's link to a neighbour has room again, and the neighbour too.
static bool is_uncovered(const Probe *probe, const Strand *strand, uint32_t bead, uint32_t neighbour) {
    Vec from = strand->beads.items[bead].point, to = strand->beads.items[neighbour].point;
    if (strand->beads.items[bead < neighbour ? bead : neighbour].is_cut) return true;
    const Edges *edges = probe_edges(probe, (Region){from, to, strand->radius}, 0);
    for (uint32_t k = 0; k < edges->count; k++) {
        const Edge *edge = &edges->items[k];
        if (edge->id.obstacle == strand->crushers.items[bead] &&
            lr_edge_gap(edge, from, to) < strand->radius / 2)
            return false;
    }
    return probe_is_open(probe, to, strand->radius);
}

bool lr_strand_loosen(Workspace *work, Strand *strand, const Box *freed) {
    uint32_t held = 0, loosened = 0, count = strand->crushers.count;
    for (uint32_t i = 0; i < count; i++) {
        if (!strand_is_held(strand, i)) continue;
        Vec point = strand->beads.items[i].point;
        if (freed && boxes_overlap(*freed, box_grown((Box){point, point}, 2 * strand_margin(strand)))) {
            strand->crushers.count = 0;
            return true;
        }
        Probe probe = lr_strand_probe(work, strand, i);
        bool is_free = probe_is_open(&probe, point, strand->radius) &&
                       (i == 0 || is_uncovered(&probe, strand, i, i - 1)) &&
                       (i + 1 == count || is_uncovered(&probe, strand, i, i + 1));
        if (is_free) strand->crushers.items[i] = 0;
        ++*(is_free ? &loosened : &held);
    }
    if (held == 0) strand->crushers.count = 0;
    return loosened > 0;
}

bool lr_strand_notice(Strand *strand, Box box) {
    Box felt = box_grown(box, strand_margin(strand) + strand_contact_range(strand));
    bool is_felt = false;
    for (uint32_t i = 0; i < strand->beads.count; i++) {
        Bead *bead = &strand->beads.items[i];
        bead->clearance = clamp(boxes_gap(box, (Box){bead->point, bead->point}), 0, bead->clearance);
        bool has_link = i + 1 < strand->beads.count && !bead->is_cut;
        is_felt |= boxes_overlap(felt, has_link ? link_box(strand, i) : (Box){bead->point, bead->point});
    }
    return is_felt;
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
    if (strand->beads.items[link].is_cut || strand_is_clamped(strand, link) ||
        !boxes_overlap(link_box(strand, link), within) ||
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

bool lr_strand_route_link(Workspace *work, Strand *strand, uint32_t link) {
    if (is_link_clear(work, strand, link, link_box(strand, link))) return true;
    Path *path = lr_strand_open_link(work, strand, link, &work->link);
    if (!path) return false;
    Probe probe = lr_strand_probe(work, strand, link);
    bool is_clear = lr_path_detour(work, &probe, path, NULL, path_end(path, LARIAT_ANCHOR),
                                   path_end(path, LARIAT_HAND), INFINITY);
    lr_strand_store_link(&work->memory, strand, link, path);
    return is_clear;
}
