// Cuts. A chain loses a link; a rope becomes two chains.
#include "simulate/slack/splice.h"
#include "world/chain_spans.h"

// `rope` is the span that has the end that is kept, and `slack` is what is left on that side of the cut.
static void shape_piece(LariatWorld *world, const Rope *rope, Slack *slack, LariatEnd kept, Chain *chain) {
    Memory *memory = world_memory(world);
    Strand *strand = &chain->strand;
    *strand = slack->strand;
    slack->strand = (Strand){0};
    strand->viewer = world_next_slot(world);
    if (!lr_filter_inherit(world, strand->viewer, rope->solver.viewer)) return;
    uint32_t links = strand->beads.count - 1;
    double least = 1e-3 * slack->spacing, length = max_of(lr_strand_length(strand), links * least);
    LariatChainDef def = lr_chain_defaults();
    chain->settings = def.settings;
    chain->settings.damping = rope->settings.damping;
    chain->settings.friction = rope->settings.friction;
    if (!lr_chain_furnish(memory, chain, length, def.mass)) return;
    for (uint32_t i = 0; i <= links; i++) {
        Particle *particle = &chain->particles.items[i];
        if (i < links) particle->rest = max_of(strand_link(strand, i).length, least);
        particle->velocity = particle->past_velocity = slack->masses.items[i].velocity;
    }
    strand->unborn = 0;
    lr_chain_mend(&world->work, chain, NULL);
    chain->is_touching = true;
    Ref carrier = rope_is_attached(world, rope, kept) ? rope->attachments[kept] : (Ref){0};
    lr_chain_hang(world, chain, kept == LARIAT_ANCHOR ? 0 : links, carrier);
    chain->is_displaced = false;
}

static LariatStatus make_piece(LariatWorld *world, Rope *rope, const Slack *whole, Spot spot, LariatEnd kept,
                               uint32_t grips, LariatChain *handle) {
    Memory *memory = world_memory(world);
    LariatStatus status = lr_world_make_room(world, LARIAT_CHAIN, 1);
    if (status != LARIAT_OK) return status;
    ChainObject *object = lr_allocate(memory, sizeof *object);
    if (!object) return conclude(world);
    Slack slack = *whole;
    if (lr_slack_unshare(memory, &slack)) lr_slack_trim(&world->work, &slack, spot, kept);
    if (!memory->failure && array_reserve(memory, &object->grips, grips))
        shape_piece(world, rope_end_span(world, rope, kept), &slack, kept, &object->chain);
    lr_slack_free(memory, &slack);
    status = lr_world_add(world, LARIAT_CHAIN, &object->base, object->chain.box, &handle->object);
    if (status != LARIAT_OK) lr_state_clear_filter(&world->state, world_next_slot(world));
    return status;
}

// Copies the slack of all the spans into one, and lists in world->numbers how far along it each grip is.
static void gather_slack(LariatWorld *world, Rope *rope, Slack *whole) {
    Memory *memory = world_memory(world);
    world->numbers.count = 0;
    FOR_EACH_SPAN(world, rope, span) {
        Slack slack = span->slack;
        if (lr_slack_unshare(memory, &slack) && slack_is_locked(&slack))
            lr_slack_lay(&world->work, &slack, &span->solver);
        if (span == rope) {
            *whole = slack;
        } else {
            if (!memory->failure && array_push(memory, &world->numbers, lr_strand_length(&whole->strand)))
                lr_slack_append(memory, whole, &slack);
            lr_slack_free(memory, &slack);
        }
        if (memory->failure) return;
    }
}

// Each grip goes to the piece that it is on, or is destroyed if there are none.
static void remove_rope(LariatWorld *world, Rope *rope, const LariatChain *pieces, double cut) {
    uint32_t index = 0;
    for (Rope *span = rope, *next; span; span = next) {
        Grip *grip = span_grip(world, span, LARIAT_HAND);
        next = span_next(world, span, LARIAT_HAND);
        lr_rope_untie(world, span);
        lr_world_remove(world, &span->base);
        if (grip && !pieces) lr_world_remove(world, &grip->base);
        if (!grip || !pieces) continue;
        double along = world->numbers.items[index++];
        ChainObject *piece =
            world_find(pieces[along <= cut ? LARIAT_ANCHOR : LARIAT_HAND].object, LARIAT_CHAIN);
        grip->distance = min_of(along <= cut ? along : along - cut, piece->chain.length);
        grip->link = lr_strand_spot(&piece->chain.strand, grip->distance).link;
        lr_chain_insert_grip(world, piece, grip);
    }
}

void lr_rope_destroy(LariatWorld *world, Rope *rope) {
    remove_rope(world, rope, NULL, 0);
}

// Works on a copy of the slack, so that a failure leaves the rope whole.
LariatStatus lr_rope_part(LariatWorld *world, Rope *rope, Vec point, double share, LariatChain pieces[2]) {
    Slack slack;
    gather_slack(world, rope, &slack);
    lr_sensors_make_room(world);
    LariatStatus status = conclude(world);
    Spot spot = status == LARIAT_OK ? lr_strand_nearest_about(&slack.strand, point, share) : (Spot){0};
    for (LariatEnd end = LARIAT_ANCHOR; end <= LARIAT_HAND && status == LARIAT_OK; end++) {
        status = make_piece(world, rope, &slack, spot, end, world->numbers.count, &pieces[end]);
        if (status != LARIAT_OK && end == LARIAT_HAND)
            lr_world_remove(world, world_find(pieces[LARIAT_ANCHOR].object, LARIAT_CHAIN));
    }
    if (status == LARIAT_OK) remove_rope(world, rope, pieces, lr_spot_distance(&slack.strand, spot));
    lr_slack_free(world_memory(world), &slack);
    return status;
}

static LariatStatus snap(LariatWorld *world, Rope *rope, const Path *path) {
    if (!array_reserve(world_memory(world), &world->events, world->events.count + 1u)) return conclude(world);
    LariatEvent event = {.type = LARIAT_ROPE_BREAK, .source = world_handle(world, rope->base.slot)};
    LariatStatus status =
        lr_rope_part(world, rope, lr_path_place(path, path_length(path) / 2).point, -1, event.pieces);
    if (status == LARIAT_OK) (void)array_push(world_memory(world), &world->events, event);
    return status;
}

// The next rope that callers know, from this slot on.
static Rope *next_rope(const State *state, uint32_t slot) {
    while (slot && span_is_hidden(state->slots.items[slot].object)) slot = state->slots.items[slot].next;
    return slot ? state->slots.items[slot].object : NULL;
}

LariatStatus lr_ropes_break(LariatWorld *world) {
    const State *state = &world->state;
    LariatStatus status = LARIAT_OK;
    for (Rope *rope = next_rope(state, state->first[LARIAT_ROPE]), *next; rope && status == LARIAT_OK;
         rope = next) {
        next = next_rope(state, state->slots.items[rope->base.slot].next);
        const Rope *worst = lr_spans_tightest(world, rope);
        if (worst->tension > rope->settings.break_tension) status = snap(world, rope, &worst->solver.path);
    }
    return status;
}
