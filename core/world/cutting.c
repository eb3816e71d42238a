// Cuts. A chain loses a link; a rope becomes two chains.
#include "world/chain.h"
#include "world/rope.h"

// A place on a strand.
typedef struct {
    uint32_t link;
    double along;
} Spot;

static Spot nearest_spot(const Strand *strand, Vec point) {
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

uint32_t lr_chain_nearest_link(const Chain *chain, Vec point) {
    return nearest_spot(&chain->strand, point).link;
}

// Makes a copy of the slack's strand end at a spot, on the side that is not `kept`. Returns the index that
// its first bead had.
static uint32_t trim(Workspace *work, Strand *strand, Spot spot, LariatEnd kept) {
    uint32_t first = kept == LARIAT_ANCHOR ? 0 : spot.link;
    uint32_t last = kept == LARIAT_ANCHOR ? spot.link + 1 : strand->beads.count - 1;
    double beyond = kept == LARIAT_ANCHOR ? strand_link(strand, spot.link).length - spot.along : spot.along;
    for (uint32_t i = 0; i + 1 < strand->beads.count; i++) {
        if (i < first || i >= last) lr_strand_store_link(&work->memory, strand, i, NULL);
    }
    for (uint32_t i = first; i <= last; i++) strand->beads.items[i - first] = strand->beads.items[i];
    strand->beads.count = last - first + 1;
    uint32_t tip = kept == LARIAT_ANCHOR ? last : 0;
    if (beyond > 0) lr_strand_slip(work, strand, tip, kept, beyond);

    // A stub of a link joins its neighbour.
    uint32_t stub = tip > 0 ? tip - 1 : 0;
    if (work->memory.failure || strand->beads.count < 3) return first;
    if (strand_link(strand, stub).length < 0.5 * strand_link(strand, tip > 0 ? stub - 1 : 1).length)
        lr_strand_respace(work, strand, tip > 0 ? tip - 2 : 0, tip > 0 ? tip : 2, 2);
    return first;
}

static void shape_piece(LariatWorld *world, const Rope *rope, const Slack *slack, Spot spot, LariatEnd kept,
                        Chain *chain) {
    Memory *memory = world_memory(world);
    Strand *strand = &chain->strand;
    *strand = slack->strand;
    strand->viewer = world_next_slot(world);
    if (!lr_strand_unshare(memory, strand) || !lr_filter_inherit(world, strand->viewer, rope->base.slot))
        return;
    uint32_t first = trim(&world->work, strand, spot, kept), links = strand->beads.count - 1;
    if (memory->failure) return;
    double least = 1e-3 * slack->spacing, length = max_of(lr_strand_length(strand), links * least);
    LariatChainDef def = lr_chain_defaults();
    chain->settings = def.settings;
    chain->settings.damping = rope->settings.damping;
    chain->settings.friction = rope->settings.friction;
    if (!lr_chain_furnish(memory, chain, length, def.mass)) return;
    for (uint32_t i = 0; i <= links; i++) {
        Particle *particle = &chain->particles.items[i];
        if (i < links) particle->rest = max_of(strand_link(strand, i).length, least);
        particle->velocity = particle->past_velocity = slack->masses.items[first + i].velocity;
    }
    const Mass *cut = &slack->masses.items[spot.link];
    double share = spot.along > 0 ? spot.along / strand_link(&slack->strand, spot.link).length : 0;
    Particle *tip = &chain->particles.items[kept == LARIAT_ANCHOR ? links : 0];
    tip->velocity = tip->past_velocity = lerp(cut->velocity, cut[1].velocity, share);
    strand->unborn = 0;
    lr_chain_mend(&world->work, chain, NULL);
    chain->is_touching = true;
    Ref carrier = rope_is_attached(world, rope, kept) ? rope->attachments[kept] : (Ref){0};
    lr_chain_hang(world, chain, kept == LARIAT_ANCHOR ? 0 : links, carrier);
    chain->is_displaced = false;
}

static LariatStatus make_piece(LariatWorld *world, const Rope *rope, const Slack *slack, Spot spot,
                               LariatEnd kept, LariatChain *handle) {
    LariatStatus status = lr_world_make_room(world, 1);
    if (status != LARIAT_OK) return status;
    ChainObject *object = lr_allocate(world_memory(world), sizeof *object);
    if (!object) return conclude(world);
    shape_piece(world, rope, slack, spot, kept, &object->chain);
    status = lr_world_add(world, LARIAT_CHAIN, &object->base, object->chain.box, &handle->object);
    if (status != LARIAT_OK) lr_state_clear_filter(&world->state, world_next_slot(world));
    return status;
}

// Works on a copy of the slack, so that a failure leaves the rope whole.
LariatStatus lr_rope_part(LariatWorld *world, Rope *rope, Vec point, LariatChain pieces[2]) {
    Memory *memory = world_memory(world);
    Slack slack = rope->slack;
    if (lr_slack_unshare(memory, &slack) && slack_is_locked(&slack))
        lr_slack_lay(&world->work, &slack, &rope->solver);
    LariatStatus status = conclude(world);
    if (status == LARIAT_OK) {
        Spot spot = nearest_spot(&slack.strand, point);
        status = make_piece(world, rope, &slack, spot, LARIAT_ANCHOR, &pieces[LARIAT_ANCHOR]);
        if (status == LARIAT_OK) {
            status = make_piece(world, rope, &slack, spot, LARIAT_HAND, &pieces[LARIAT_HAND]);
            if (status != LARIAT_OK)
                lr_world_remove(world, world_find(pieces[LARIAT_ANCHOR].object, LARIAT_CHAIN));
        }
    }
    lr_slack_free(memory, &slack);
    if (status != LARIAT_OK) return status;
    lr_rope_untie(world, rope);
    lr_world_remove(world, &rope->base);
    return LARIAT_OK;
}

static LariatStatus snap(LariatWorld *world, Rope *rope) {
    if (!array_reserve(world_memory(world), &world->events, world->events.count + 1u)) return conclude(world);
    LariatEvent event = {.type = LARIAT_ROPE_BREAK, .source = world_handle(world, rope->base.slot)};
    const Path *path = &rope->solver.path;
    LariatStatus status =
        lr_rope_part(world, rope, lr_path_place(path, path_length(path) / 2).point, event.pieces);
    if (status == LARIAT_OK) (void)array_push(world_memory(world), &world->events, event);
    return status;
}

LariatStatus lr_ropes_break(LariatWorld *world) {
    LariatStatus status = LARIAT_OK;
    for (uint32_t slot = world->state.first[LARIAT_ROPE]; slot && status == LARIAT_OK;) {
        Rope *rope = world->state.slots.items[slot].object;
        slot = world->state.slots.items[slot].next;
        if (rope->tension > rope->settings.break_tension) status = snap(world, rope);
    }
    return status;
}
