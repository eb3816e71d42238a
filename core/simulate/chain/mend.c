// Taking a chain out of the solids that it has come to lie in.
#include "geometry/cast.h"
#include "simulate/chain/chain.h"
#include "solve/recover.h"

#define NO_LINK UINT32_MAX

// A link that wraps cannot follow a bead that jumps, so it starts again straight.
static bool free_bead(Workspace *work, Strand *strand, uint32_t index, const Shape *intruder,
                      bool *has_room) {
    Bead *bead = &strand->beads.items[index];
    Probe probe = lr_strand_probe(work, strand, index);
    if (strand_is_held(strand, index) || probe_is_open(&probe, bead->point, strand->radius)) return false;
    if (!lr_free_disc(work, strand->viewer, strand->tolerance, intruder, strand->radius, &bead->point)) {
        *has_room = intruder != NULL; // without one, the search was of the whole world
        return false;
    }
    if (index > 0) lr_strand_store_link(&work->memory, strand, index - 1, NULL);
    lr_strand_store_link(&work->memory, strand, index, NULL);
    return true;
}

// Not if it is pinned, gripped (which makes it a corner), crushed, or the last of its piece.
static bool may_be_moved(const Chain *chain, uint32_t bead) {
    const Strand *strand = &chain->strand;
    return !chain->extras.items[bead].pin && !strand->beads.items[bead].is_corner &&
           !strand_is_held(strand, bead) && chain_has_link(chain, bead);
}

// The beads between two links that have no way are sealed in a pocket, and are led round it. The earliest
// such link is tried as well as the latest, since pockets may lie side by side.
static void route_links(Workspace *work, Chain *chain) {
    Strand *strand = &chain->strand;
    uint32_t earliest = NO_LINK, latest = NO_LINK;
    for (uint32_t i = 0; i < chain_link_count(chain) && !work->memory.failure; i++) {
        if (!may_be_moved(chain, i)) earliest = latest = NO_LINK;
        if (lr_strand_route_link(work, strand, i)) continue;
        if (earliest == NO_LINK) {
            earliest = latest = i;
        } else if (latest != earliest && lr_strand_bypass(work, strand, latest, i + 1)) {
            latest = earliest;
        } else if (lr_strand_bypass(work, strand, earliest, i + 1)) {
            earliest = latest = NO_LINK;
        } else {
            latest = i;
        }
    }
}

void lr_chain_mend(Workspace *work, Chain *chain, const Shape *intruder) {
    Strand *strand = &chain->strand;
    lr_strand_forget(strand);
    bool has_moved = false, has_room = true;
    for (uint32_t i = 0; i < strand->beads.count && has_room && !work->memory.failure; i++)
        has_moved |= free_bead(work, strand, i, intruder, &has_room);
    chain->box = lr_strand_box(strand);
    if (!work->memory.failure && (has_moved || !lr_strand_is_clear(work, strand, chain->box))) {
        route_links(work, chain);
        chain->box = lr_strand_box(strand);
        chain->is_touching = chain->is_displaced = true;
    }
    chain->is_tangled = false;
    if (work->memory.failure) lr_chain_salvage(&work->memory, chain);
}

void lr_chain_salvage(Memory *memory, Chain *chain) {
    Strand *strand = &chain->strand;
    for (uint32_t i = 0; i < chain_link_count(chain); i++) lr_strand_store_link(memory, strand, i, NULL);
    strand->crushers.count = 0;
    lr_strand_forget(strand);
    chain->box = lr_strand_box(strand);
    chain->is_tangled = chain->is_touching = true;
    chain_disturb(chain, true);
}
