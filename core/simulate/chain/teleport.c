// A piece's jump to a place that its pin has not travelled to.
#include "simulate/chain/chain.h"

typedef struct {
    uint32_t first, last;
} BeadRange;

static BeadRange piece_of(const Chain *chain, uint32_t bead) {
    const Bead *beads = chain->strand.beads.items;
    BeadRange piece = {bead, bead};
    while (piece.first > 0 && !beads[piece.first - 1].is_cut) piece.first--;
    while (piece.last < chain_link_count(chain) && !beads[piece.last].is_cut) piece.last++;
    return piece;
}

static bool has_other_carrier(const Chain *chain, BeadRange piece, Ref carrier) {
    for (const Pin *pin = chain->pins.items; pin <= &array_last(&chain->pins); pin++) {
        if (pin->bead >= piece.first && pin->bead <= piece.last && pin->carrier.slot != carrier.slot)
            return true;
    }
    return false;
}

static void put(Memory *memory, Chain *chain, uint32_t bead, Vec point) {
    lr_strand_store_link(memory, &chain->strand, bead, NULL);
    chain->strand.beads.items[bead].point = point;
    Particle *particle = &chain->particles.items[bead];
    particle->velocity = particle->past_velocity = particle->past_acceleration = (Vec){0, 0};
    if (chain->strand.crushers.count) chain->strand.crushers.items[bead] = 0;
    if (chain->shoves.count) chain->shoves.items[bead] = (Vec){0, 0};
    if (chain->contacts.count) chain->contacts.items[bead] = (Contacts){0};
}

// The beads spread from the pin to their old shape, swept, so that none lands behind a wall.
static void spread(Workspace *work, Strand *strand, BeadRange piece, const Vec *places) {
    for (int left = CHAIN_STAGES; left > 0; left--) {
        for (uint32_t i = piece.first; i <= piece.last && !work->memory.failure; i++) {
            Vec shift = mul(sub(places[i - piece.first], strand->beads.items[i].point), 1.0 / left);
            lr_strand_move(work, strand, i, &shift, &(Planes){0});
        }
    }
}

void lr_chain_teleport(Workspace *work, Chain *chain, const Pin *pin) {
    Strand *strand = &chain->strand;
    BeadRange piece = piece_of(chain, pin->bead);
    chain_disturb(chain, true);
    if (has_other_carrier(chain, piece, pin->carrier)) return;
    size_t size = (piece.last - piece.first + 1) * sizeof(Vec);
    Vec *places = lr_allocate(&work->memory, size);
    if (!places) return;
    Vec jump = sub(pin->target, strand->beads.items[pin->bead].point);
    for (uint32_t i = piece.first; i <= piece.last; i++) {
        places[i - piece.first] = add(strand->beads.items[i].point, jump);
        put(&work->memory, chain, i, pin->target);
    }
    chain->box = lr_strand_box(strand);
    lr_chain_widen_tolerance(chain, work->solids);
    lr_chain_mend(work, chain, NULL);
    spread(work, strand, piece, places);
    lr_free(&work->memory, places, size);
    chain->box = lr_strand_box(strand);
    chain->is_touching = true;
    if (work->memory.failure) lr_chain_salvage(&work->memory, chain);
}
