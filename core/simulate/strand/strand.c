// A strand's storage and its view of the solids.
#include "simulate/strand/strand.h"

#include <string.h>

#define COMPACT_REACHES 8.0 // across, up to which beads are near enough together to share one search

bool lr_strand_unshare(Memory *memory, Strand *strand) {
    memset(&strand->caches, 0, sizeof strand->caches);
    bool done = array_unshare(memory, &strand->beads);
    done &= array_unshare(memory, &strand->spare_paths);
    done &= array_unshare(memory, &strand->crushers);
    done &= array_unshare(memory, &strand->paths);
    for (uint32_t i = 0; i < strand->paths.count; i++)
        done &= lr_path_unshare(memory, &strand->paths.items[i]);
    return done && lr_strand_add_caches(memory, strand, strand->beads.count);
}

void lr_strand_free(Memory *memory, Strand *strand) {
    for (uint32_t i = 0; i < strand->paths.count; i++) lr_path_free(memory, &strand->paths.items[i]);
    for (uint32_t i = 0; i < strand->caches.count; i++) {
        array_free(memory, &strand->caches.items[i].nearby.edges);
        array_free(memory, &strand->caches.items[i].sets);
    }
    array_free(memory, &strand->beads);
    array_free(memory, &strand->crushers);
    array_free(memory, &strand->paths);
    array_free(memory, &strand->spare_paths);
    array_free(memory, &strand->caches);
}

bool lr_strand_add_caches(Memory *memory, Strand *strand, uint32_t beads) {
    uint32_t wanted = (beads + BEADS_PER_CACHE - 1) / BEADS_PER_CACHE;
    if (!array_reserve(memory, &strand->caches, wanted)) return false;
    while (strand->caches.count < wanted) strand->caches.items[strand->caches.count++] = (BeadCache){0};
    return true;
}

bool lr_strand_resize(Memory *memory, Strand *strand, uint32_t count) {
    if (!array_reserve(memory, &strand->beads, count) || !lr_strand_add_caches(memory, strand, count))
        return false;
    for (uint32_t i = strand->beads.count; i < count; i++) strand->beads.items[i] = (Bead){0};
    strand->beads.count = count;
    if (count == 0) { // every path is spare again, also any that a failure left unclaimed
        strand->spare_paths.count = strand->crushers.count = 0;
        for (uint32_t i = 1; i <= strand->paths.count; i++) (void)array_push(memory, &strand->spare_paths, i);
    }
    return true;
}

Box lr_strand_box(const Strand *strand) {
    const Bead *beads = strand->beads.items;
    Box box = {beads->point, beads->point};
    for (uint32_t i = 0; i < strand->beads.count; i++) {
        box = beads[i].path ? box_union(box, lr_path_box(strand_path(strand, i)))
                            : box_with(box, beads[i].point);
    }
    return box_grown(box, strand->horizon);
}

double lr_strand_length(const Strand *strand) {
    double length = 0;
    for (uint32_t i = 0; i + 1 < strand->beads.count; i++) {
        if (!strand->beads.items[i].is_cut) length += strand_link(strand, i).length;
    }
    return length;
}

void lr_strand_forget(Strand *strand) {
    for (uint32_t i = 0; i < strand->caches.count; i++) nearby_forget(&strand->caches.items[i].nearby);
    for (uint32_t i = 0; i < strand->beads.count; i++) {
        strand->beads.items[i].clearance = 0;
        strand->beads.items[i].has_fresh_contacts = false;
        strand->beads.items[i].bulge = (Vec){0, 0};
    }
}

Probe lr_strand_probe(Workspace *work, Strand *strand, uint32_t bead) {
    Probe probe = own_probe(work, &strand->caches.items[bead / BEADS_PER_CACHE].nearby, strand->viewer,
                            strand->tolerance);
    probe.unborn = strand->unborn;
    probe.seams = &work->seams;
    return probe;
}

// For all the beads that share the cache, unless a cut has parted them.
void lr_strand_search(Workspace *work, Strand *strand, uint32_t bead, double reach) {
    Probe probe = lr_strand_probe(work, strand, bead);
    const Bead *beads = strand->beads.items;
    Region region = region_round(beads[bead].point, reach);
    uint32_t first = bead - bead % BEADS_PER_CACHE, last = first + BEADS_PER_CACHE - 1;
    if (last >= strand->beads.count) last = strand->beads.count - 1;
    Region shared = {beads[first].point, beads[last].point, 0};
    for (uint32_t i = first; i < last; i++) {
        shared.reach = max_of(shared.reach, squared_segment_distance(shared.from, shared.to, beads[i].point));
    }
    shared.reach = sqrt(shared.reach) + region.reach;
    bool is_compact = distance(shared.from, shared.to) + shared.reach < COMPACT_REACHES * region.reach;
    lr_probe_search(&probe, is_compact ? shared : region, strand->horizon / 2);
}

Path *lr_strand_open_link(Workspace *work, Strand *strand, uint32_t link, Path *scratch) {
    const Bead *bead = &strand->beads.items[link];
    if (bead->path) return &strand->paths.items[bead->path - 1];
    scratch->radius = strand->radius / 2;
    return lr_path_lay(&work->memory, scratch, bead->point, bead[1].point) ? scratch : NULL;
}

// 0 when memory runs out. There is always room to hand a path back.
static uint32_t take_path(Memory *memory, Strand *strand) {
    if (strand->spare_paths.count > 0) return strand->spare_paths.items[--strand->spare_paths.count];
    if (!array_reserve(memory, &strand->spare_paths, strand->paths.count + 1u)) return 0;
    return array_push(memory, &strand->paths, (Path){0}) ? strand->paths.count : 0;
}

void lr_strand_store_link(Memory *memory, Strand *strand, uint32_t link, const Path *path) {
    Bead *bead = &strand->beads.items[link];
    if (path && path_wrap_count(path) > 0) {
        if (path == strand_path(strand, link)) return;
        if (!bead->path) bead->path = take_path(memory, strand);
        if (!bead->path || lr_path_copy(memory, &strand->paths.items[bead->path - 1], path)) return;
    }
    if (bead->path) (void)array_push(memory, &strand->spare_paths, bead->path);
    bead->path = 0;
}
