// Putting new beads on an old line. Each new link is dragged along the old ones, so it keeps their way round
// the solids.
#include <string.h>

#include "simulate/strand/strand.h"
#include "solve/clearance.h"
#include "solve/outline.h"
#include "solve/reroute.h"

#define IN_LINE 0.125 // tolerances off a straight line, within which a bead can hide no corner
#define NO_LOOP 64.0  // skins of length that rounding may leave in a loop round nothing

// Drags a path along part of a link.
static void follow_link(Workspace *work, Strand *strand, uint32_t link, double from, double to, Path *path) {
    const Path *guide = lr_strand_open_link(work, strand, link, &work->guide);
    lr_strand_edges(work, strand, link, 0);
    Probe probe = lr_strand_probe(work, strand, link);
    if (guide) lr_path_follow(work, &probe, path, guide, from, to);
}

static bool start_at(Workspace *work, const Strand *strand, Vec point, Path *path) {
    path->radius = strand->radius / 2;
    return !work->memory.failure && lr_path_lay(&work->memory, path, point, point);
}

// Its beads must be on the path, this far along it.
static void lay_link(Workspace *work, Strand *strand, uint32_t link, const Path *path, double from,
                     double to) {
    const Node *node = &path->nodes.items[from > 0 ? lr_path_locate(path, from) : 0];
    if (from >= path_distance_to(path, node) + node_arc(node) &&
        (to < path_distance_to(path, node + 1) || node[1].reach == 0)) { // on one leg
        lr_strand_store_link(&work->memory, strand, link, NULL);
    } else if (start_at(work, strand, strand->beads.items[link].point, &work->link)) {
        lr_strand_edges(work, strand, link, 0);
        Probe probe = lr_strand_probe(work, strand, link);
        lr_path_follow(work, &probe, &work->link, path, from, to);
        lr_strand_store_link(&work->memory, strand, link, &work->link);
    }
}

bool lr_strand_lay(Workspace *work, Strand *strand, const Path *path, uint32_t links, double step) {
    Memory *memory = &work->memory;
    if (!lr_strand_resize(memory, strand, 0) || !lr_strand_resize(memory, strand, links + 1)) return false;
    for (uint32_t i = 0; i <= links; i++)
        strand->beads.items[i].point = lr_path_place(path, i < links ? i * step : INFINITY).point;
    for (uint32_t i = 0; i < links && !memory->failure; i++)
        lay_link(work, strand, i, path, i * step, i + 1 < links ? (i + 1) * step : path_length(path));
    return !memory->failure;
}

// Drags a path's hand along whole links, past any beads that lie in a straight line.
static void follow_links(Workspace *work, Strand *strand, uint32_t first, uint32_t last, Path *path) {
    Probe probe = workspace_probe(work, PLAIN_CACHE, strand->viewer, strand->tolerance);
    probe.unborn = strand->unborn;
    const Bead *beads = strand->beads.items;
    for (uint32_t i = first; i < last && !work->memory.failure; i++) {
        const Path *guide = strand_path(strand, i);
        if (guide) {
            Probe own = lr_strand_probe(work, strand, i); // the path's cache is far longer
            work->outline.count = 0;
            lr_path_outline(&own, guide, 0, path_length(guide), FOLLOW_STEP, &work->outline);
            lr_path_drag(&probe, path, LARIAT_HAND, work->outline.items, work->outline.count);
        } else if (i + 1 == last || beads[i + 1].path ||
                   squared_segment_distance(path_end(path, LARIAT_HAND), beads[i + 2].point,
                                            beads[i + 1].point) >
                       IN_LINE * IN_LINE * strand->tolerance * strand->tolerance) {
            lr_path_sweep(&probe, path, beads[i + 1].point);
        }
    }
}

// A path keeps only half the radius clear, and a bead all of it.
static void stand_off(Workspace *work, Strand *strand, uint32_t bead) {
    Planes planes = {0};
    Surfaces close;
    lr_strand_move_among(work, strand, bead, &(Vec){0, 0}, &planes, &close);
    for (const Surface *surface = close.items; surface < close.items + close.count; surface++)
        planes_add(&planes, surface->normal, -surface->room);
    if (strand->beads.items[bead].clearance < strand_standoff(strand) - strand->tolerance)
        lr_strand_move(work, strand, bead, &(Vec){0, 0}, &planes);
}

// The material before a bead. With no marks, each link counts as 1.
static double mark_of(const double *marks, uint32_t bead) {
    return marks ? marks[bead] : bead;
}

// Puts the beads between two on a path that joins those; evenly, if `marks` is null.
static void spread(Workspace *work, Strand *strand, uint32_t first, uint32_t last, const double *marks,
                   const Path *path) {
    double start = mark_of(marks, first), scale = path_length(path) / (mark_of(marks, last) - start),
           from = 0;
    for (uint32_t i = first + 1; i < last; i++) {
        strand->beads.items[i].point = lr_path_place(path, (mark_of(marks, i) - start) * scale).point;
        strand->beads.items[i].clearance = 0;
    }
    for (uint32_t i = first; i < last && !work->memory.failure; i++) {
        double to = i + 1 < last ? (mark_of(marks, i + 1) - start) * scale : path_length(path);
        lay_link(work, strand, i, path, from, to);
        from = to;
    }
    for (uint32_t i = first + 1; i < last && !work->memory.failure; i++) stand_off(work, strand, i);
}

bool lr_strand_pull_taut(Workspace *work, Strand *strand, uint32_t first, uint32_t last, const double *marks,
                         double least) {
    Path *tight = &work->merged;
    if (!start_at(work, strand, strand->beads.items[first].point, tight)) return false;
    follow_links(work, strand, first, last, tight);
    if (work->memory.failure || path_length(tight) <= least) return false;
    Probe probe = workspace_probe(work, PLAIN_CACHE, strand->viewer, strand->tolerance);
    if (!lr_path_is_clear(&probe, tight, lr_path_box(tight))) return false; // a link had no way round a solid
    spread(work, strand, first, last, marks, tight);
    return true;
}

bool lr_strand_bypass(Workspace *work, Strand *strand, uint32_t first, uint32_t last) {
    Probe probe = workspace_probe(work, PLAIN_CACHE, strand->viewer, strand->tolerance);
    Path *way = &work->merged;
    way->radius = strand->radius;
    if (!lr_path_lay(&work->memory, way, strand->beads.items[first].point, strand->beads.items[last].point) ||
        !lr_path_route(work, &probe, way) || work->memory.failure)
        return false;
    spread(work, strand, first, last, NULL, way);
    return true;
}

// Replaces the beads from `first` up to `last` with new ones that were built in the array's spare room.
static void splice(Memory *memory, Strand *strand, uint32_t first, uint32_t last, const Bead *built,
                   uint32_t count) {
    for (uint32_t i = first; i < last; i++) lr_strand_store_link(memory, strand, i, NULL);
    Bead *beads = strand->beads.items;
    memmove(beads + first + count, beads + last, (strand->beads.count - last) * sizeof *beads);
    memcpy(beads + first, built, count * sizeof *beads);
    strand->beads.count += count - (last - first);
}

bool lr_strand_respace(Workspace *work, Strand *strand, uint32_t first, uint32_t last, uint32_t links) {
    uint32_t count = strand->beads.count;
    uint32_t built =
        count + (links > last - first ? links - (last - first) : 0); // past where the old beads end up
    if (!lr_strand_resize(&work->memory, strand, built + links)) return false;
    Bead *beads = strand->beads.items;
    strand->beads.count = count;
    double step = 0, along = 0;
    for (uint32_t i = first; i < last; i++) step += strand_link(strand, i).length / links;

    Path *path = &work->link;
    Vec point = beads[first].point;
    for (uint32_t made = 0, old = first; made < links; made++) {
        if (!start_at(work, strand, point, path)) return false;
        beads[built + made].point = point;
        for (double left = made + 1 < links ? step : INFINITY; left > 0 && old < last;) {
            double length = strand_link(strand, old).length, until = min_of(along + left, length);
            follow_link(work, strand, old, along, until, path);
            left = until < length ? 0 : left - (until - along);
            along = until < length ? until : 0;
            old += until == length;
        }
        point = path_end(path, LARIAT_HAND);
        lr_strand_store_link(&work->memory, strand, built + made, path);
    }
    splice(&work->memory, strand, first, last, beads + built, links);
    return !work->memory.failure;
}

uint32_t lr_strand_straighten(Workspace *work, Strand *strand, double length) {
    Path *tight = &work->merged;
    if (!start_at(work, strand, strand->beads.items->point, tight)) return 0;
    double rest = lr_strand_length(strand);
    uint32_t count = 0;
    for (; count + 1 < strand->beads.count && path_length(tight) + rest > length; count++) {
        double link = strand_link(strand, count).length;
        const Path *guide = lr_strand_open_link(work, strand, count, &work->guide);
        Probe probe = workspace_probe(work, PLAIN_CACHE, strand->viewer, strand->tolerance);
        probe.unborn = strand->unborn;
        if (guide) lr_path_follow(work, &probe, tight, guide, 0, link);
        rest -= link;
    }
    if (count < 2 || work->memory.failure) return 0;

    // One link stands for them all, and is then cut up again.
    Bead *beads = strand->beads.items;
    for (uint32_t i = 0; i < count; i++)
        lr_strand_store_link(&work->memory, strand, i, i == 0 ? tight : NULL);
    memmove(beads + 1, beads + count, (strand->beads.count - count) * sizeof *beads);
    strand->beads.count -= count - 1;
    return lr_strand_respace(work, strand, 0, 1, count) ? count : 0;
}

// Out along the strand and back along the path, a rope ends with no length only if the two are alike.
bool lr_strand_matches(Workspace *work, Strand *strand, const Path *path) {
    Path *loop = &work->merged, *back = &work->guide;
    if (!start_at(work, strand, strand->beads.items->point, loop)) return false;
    follow_links(work, strand, 0, strand->beads.count - 1, loop);
    Probe probe = workspace_probe(work, PLAIN_CACHE, strand->viewer, strand->tolerance);
    probe.unborn = strand->unborn;
    if (!lr_path_copy(&work->memory, back, path)) return false;
    lr_path_reverse(back);
    lr_path_follow(work, &probe, loop, back, 0, path_length(back));
    return !work->memory.failure && path_length(loop) <= NO_LOOP * END_SKIN * strand->tolerance;
}
