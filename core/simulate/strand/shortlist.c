// Among tiles a bead's cache holds a hundred edges, of which it can touch three. So during an update each few
// beads pick the edges near them out of the cache, and each bead picks its own out of those.
#include "simulate/strand/shortlist.h"

#define SPARE_LINKS 0.1        // round a box, so that a list serves a few small moves
#define SHARED_SPARE_LINKS 0.4 // round the beads that share a list, so that it holds most of their boxes
enum { EDGES_PER_BEAD = 32 };  // of lists that have gone out of use, before all start afresh

// Appends the edges that meet the box. `source` may be `from` on in the pool itself.
static bool pick(Workspace *work, const Edges *source, uint32_t from, uint32_t count, Box box,
                 Shortlist *list) {
    Edges *pool = &work->shortlisted;
    if (!array_reserve(&work->memory, pool, (size_t)pool->count + count)) return false;
    uint32_t end = pool->count;
    for (uint32_t i = from; i < from + count; i++) {
        if (edge_box_gap(&source->items[i], box) <= 0) pool->items[end++] = source->items[i];
    }
    *list = (Shortlist){box, work->shortlist_stamp, pool->count, end - pool->count};
    pool->count += list->count;
    return true;
}

static bool pick_shared(Workspace *work, Strand *strand, uint32_t bead, Box box, Shortlist *list) {
    const Bead *beads = strand->beads.items;
    uint32_t first = bead - bead % BEADS_PER_CACHE;
    Box round = box;
    for (uint32_t i = first > 0 ? first - 1 : 0; i <= first + BEADS_PER_CACHE && i < strand->beads.count; i++)
        round = box_with(round, beads[i].point);
    // A cut or a leap may have parted them.
    if (max_norm(sub(round.high, round.low)) > 4 * strand->horizon) round = box;
    round = box_grown(round, SHARED_SPARE_LINKS * strand_spacing(strand) + OPEN_RADII * strand->radius);
    Probe probe = lr_strand_probe(work, strand, bead);
    const Edges *edges = probe_edges(&probe, region_of_box(round), strand->horizon / 2);
    return pick(work, edges, 0, edges->count, round, list);
}

const Shortlist *lr_shortlist_renew(Workspace *work, Strand *strand, uint32_t bead, Box box) {
    uint32_t count = strand->beads.count, wanted = count + count / BEADS_PER_CACHE + 1;
    if (!array_reserve(&work->memory, &work->shortlists, wanted)) return NULL;
    while (work->shortlists.count < wanted) work->shortlists.items[work->shortlists.count++] = (Shortlist){0};
    if (work->shortlisted.count / EDGES_PER_BEAD > count) shortlists_begin(work);

    Shortlist *own = &work->shortlists.items[bead],
              *shared = &work->shortlists.items[count + bead / BEADS_PER_CACHE];
    box = box_grown(box, SPARE_LINKS * strand_spacing(strand));
    if (!shortlist_holds(work, shared, box) && !pick_shared(work, strand, bead, box, shared)) return NULL;
    return pick(work, &work->shortlisted, shared->first, shared->count, box, own) ? own : NULL;
}
