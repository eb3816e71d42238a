#include "dynamics/chain_loads.h"

#include "dynamics/bridge_sag.h"
#include "dynamics/gripping.h"
#include "world/chain_spans.h"

// False if a pin has gone to another body, or left one.
static bool has_same_carriers(const LariatWorld *world, const Chain *chain, const Stretch *stretch) {
    Rope *first = stretch_span(world, stretch);
    for (LariatEnd end = LARIAT_ANCHOR; end <= LARIAT_HAND && rope_is_gripped(first); end++) {
        const Pin *pin = chain_pin_of(chain, stretch_bead(stretch, end));
        if (pin && ref_find(world, pin->carrier, LARIAT_BODY) !=
                       rope_body(world, rope_end_span(world, first, end), end))
            return false;
    }
    return true;
}

// Of the bead's mass, the part that belongs to the link on one side of it.
static double mass_beside(const Chain *chain, const Stretch *stretch, uint32_t bead) {
    double mass = chain->extras.items[bead].mass;
    return bead == stretch->first || bead == stretch->last ? mass : mass / 2;
}

static double mass_between(const Chain *chain, const Stretch *stretch, const uint32_t beads[2]) {
    double mass = 0;
    for (uint32_t i = beads[0]; i < beads[1]; i++)
        mass += mass_beside(chain, stretch, i) + mass_beside(chain, stretch, i + 1);
    return mass;
}

static void follow_pins(LariatWorld *world, const Chain *chain, const Stretch *stretch) {
    Rope *first = stretch_span(world, stretch);
    for (LariatEnd end = LARIAT_ANCHOR; end <= LARIAT_HAND && !has_failed(world); end++) {
        const Pin *pin = chain_pin_of(chain, stretch_bead(stretch, end));
        Rope *span = rope_end_span(world, first, end);
        if (pin && !rope_is_attached(world, span, end) && !solver_rests_at(&span->solver, end, pin->target))
            lr_span_move_end(world, span, end, pin->target, true);
    }
    uint32_t beads[2] = {stretch->first, stretch->last};
    if (!rope_is_gripped(first))
        lr_bridge_allow_for_sag(world, first, stretch->end - stretch->start,
                                mass_between(chain, stretch, beads));
}

static void renew_spans(LariatWorld *world, ChainObject *object) {
    Chain *chain = &object->chain;
    lr_chain_follow_carriers(world, chain);
    lr_chain_note_grips(world, object);
    bool is_due = object->needs_spans || chain->is_displaced;
    for (uint32_t i = 0; i < object->stretches.count && !is_due; i++)
        is_due = !has_same_carriers(world, chain, &object->stretches.items[i]);
    if (is_due) lr_chain_lay_spans(world, object, NULL);
    for (uint32_t i = 0; i < object->stretches.count; i++) {
        lr_chain_share_settings(world, object, &object->stretches.items[i]);
        follow_pins(world, chain, &object->stretches.items[i]);
    }
}

void lr_chain_spans_renew_in(LariatWorld *world, Region region) {
    TreeSearch search;
    lr_world_search_objects(world, &search, region);
    world->jobs.count = 0;
    for (Object *object; (object = lr_tree_next(&search));) {
        if (object_type(world, object) == LARIAT_CHAIN && ((ChainObject *)object)->needs_spans &&
            chain_may_be_loaded(world, (ChainObject *)object))
            (void)array_push(world_memory(world), &world->jobs, object);
    }
    for (uint32_t i = 0; i < world->jobs.count && !has_failed(world); i++) {
        world_stir(world, world->jobs.items[i]->slot);
        renew_spans(world, (ChainObject *)world->jobs.items[i]);
    }
}

// The list is kept in the order of the chains, because a sum depends on that.
static void burden(LariatWorld *world, const Chain *chain, const Body *body, double mass) {
    if (!body) return;
    Burden added = {body->base.slot, world->state.slots.items[chain->strand.viewer].order, mass, 0};
    if (!array_push(world_memory(world), &world->burdens, added)) return;
    Burden *place = &array_last(&world->burdens);
    for (; place > world->burdens.items && place[-1].order > added.order; place--) *place = place[-1];
    *place = added;
}

// Each end of a leg bears half of it, if that end is a grip or a solid body that leans on the span. A tail is
// borne whole.
static void share_weight(LariatWorld *world, const Chain *chain, const Stretch *stretch) {
    FOR_EACH_SPAN(world, stretch_span(world, stretch), span) {
        uint32_t beads[2];
        lr_span_beads(world, stretch, span, beads);
        double mass = mass_between(chain, stretch, beads);
        const Path *path = &span->solver.path;
        for (LariatEnd end = LARIAT_ANCHOR; end <= LARIAT_HAND; end++) {
            if (!span->grips[end].slot) continue;
            double leg = path_length(path) > 0 ? path_end_leg(path, end).length / path_length(path) : 1;
            burden(world, chain, rope_body(world, span, end),
                   span_is_tail(chain, stretch, span) ? mass : mass * leg / 2);
        }
        if (span->tension <= 0 || path_length(path) == 0) continue;
        for (const Node *node = path->nodes.items + 1; node < &array_last(&path->nodes); node++) {
            burden(world, chain, ref_find(world, slot_ref(world, node->corner.obstacle), LARIAT_BODY),
                   mass * (node_arc(node) + (node[-1].leg + node->leg) / 2) / path_length(path));
        }
    }
}

static void list_burdens(LariatWorld *world, const ChainObject *object) {
    FOR_EACH_IN(const Stretch, stretch, object->stretches) share_weight(world, &object->chain, stretch);
}

static void lend(LariatWorld *world) {
    FOR_EACH_IN(Burden, burden, world->burdens) {
        Body *body = world->state.slots.items[burden->body].object;
        burden->own_mass = body->mass;
        body->mass += burden->mass;
    }
}

static void take_back(LariatWorld *world) {
    for (uint32_t i = world->burdens.count; i-- > 0;) {
        const Burden *burden = &world->burdens.items[i];
        ((Body *)world->state.slots.items[burden->body].object)->mass = burden->own_mass;
    }
}

// A chain that rests lends nothing until something disturbs it, or one of the bodies that it bears.
static void lend_on_waking(LariatWorld *world, uint32_t slot) {
    const ChainObject *object = ref_find(world, slot_ref(world, slot), LARIAT_CHAIN);
    if (!object || !chain_is_loaded(world, object)) return;
    take_back(world);
    list_burdens(world, object);
    lend(world);
}

void lr_chain_loads_begin(LariatWorld *world) {
    State *state = &world->state;
    if (!state->first[LARIAT_GRIP] && state->solid_bodies == 0) return;
    FOR_EACH_STIRRED(world, LARIAT_CHAIN, slot) {
        ChainObject *object = state->slots.items[slot].object;
        if (chain_may_be_loaded(world, object) && !has_failed(world)) renew_spans(world, object);
    }
    FOR_EACH_STIRRED(world, LARIAT_CHAIN, slot) list_burdens(world, state->slots.items[slot].object);
    lend(world);
    world->rest.on_waking = lend_on_waking;
}

void lr_chain_loads_end(LariatWorld *world) {
    take_back(world);
    world->burdens.count = 0;
    world->rest.on_waking = NULL;
}

// A span has the tension of its middle. Along a hanging line, that grows by the weight of each unit of
// height:
//
//     T(p) = T(middle) + density * gravity . (middle - p)
void lr_chain_take_tensions(const LariatWorld *world, ChainObject *object) {
    Chain *chain = &object->chain;
    const Bead *points = chain->strand.beads.items;
    for (uint32_t k = 0; k < object->stretches.count; k++) {
        const Stretch *stretch = &object->stretches.items[k];
        FOR_EACH_SPAN(world, stretch_span(world, stretch), span) {
            uint32_t beads[2];
            lr_span_beads(world, stretch, span, beads);
            if (span->tension <= 0 || path_length(&span->solver.path) == 0) continue;
            double density = mass_between(chain, stretch, beads) / path_length(&span->solver.path);
            Vec middle = {0, 0};
            for (uint32_t i = beads[0]; i < beads[1]; i++)
                middle = add_scaled(middle, add(points[i].point, points[i + 1].point),
                                    0.5 / (beads[1] - beads[0]));
            for (uint32_t i = beads[0]; i < beads[1]; i++) {
                Vec drop = sub(middle, lerp(points[i].point, points[i + 1].point, 0.5));
                chain->particles.items[i].mean_tension =
                    span->tension + density * dot(world->state.gravity, drop);
            }
        }
    }
}
