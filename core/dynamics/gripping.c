#include "dynamics/gripping.h"

#include "dynamics/edit_projection.h"
#include "dynamics/link/link.h"
#include "simulate/slack/splice.h"
#include "world/chain_spans.h"
#include "world/grab.h"

// A chain's beads may be this share of its length further out than its links allow, and a body that is on
// them must reach.
#define CHAIN_STRETCH 1e-3

// Within an edit: draws bodies until the grip's spans are within their limits. False if one is still more
// than `leeway` too long.
static bool make_spans_fit(LariatWorld *world, const Grip *grip, double leeway) {
    for (LariatEnd side = LARIAT_ANCHOR; side <= LARIAT_HAND; side++) {
        Rope *span = grip_span(world, grip, side);
        if (!rope_is_too_long(world, span) || !lr_world_enlist(world, &span->base)) continue;
        span->before.error = 0;
        lr_span_borrow(world, span, FREE_GRIPS);
        lr_project_rope(world, span);
    }
    FOR_EACH_EDITED(world, object) {
        const Rope *span = (Rope *)*object;
        if (object_type(world, *object) == LARIAT_ROPE && rope_is_too_long(world, span) &&
            path_length(&span->solver.path) > span->solver.max_length + leeway)
            return false;
    }
    return true;
}

// The line comes to the body, so the body itself is not drawn.
static LariatStatus draw_line_to(LariatWorld *world, const Grip *grip, Body *body, bool *has_reached) {
    double mass = body->mass;
    body->mass = INFINITY;
    world_start_edit(world);
    const ChainObject *chain = ref_find(world, grip->line, LARIAT_CHAIN);
    *has_reached =
        make_spans_fit(world, grip, chain ? CHAIN_STRETCH * chain->chain.length : 0) && !has_failed(world);
    body->mass = mass;
    if (*has_reached) return lr_world_commit(world);
    lr_world_finish(world, true);
    return conclude(world);
}

static LariatStatus grab_at(LariatWorld *world, Hold hold, Body *body, const LariatGripDef *def,
                            Grip **grip) {
    Grab grab;
    LariatStatus status = lr_rope_grab(world, hold, body, def, &grab);
    if (!grab.grip) return status;
    grab.grip->friction = def->settings.friction;
    grab.grip->slide_speed = def->settings.slide_speed;
    grab.grip->distance = def->has_distance ? max_of(def->distance, 0) : 0;
    lr_spans_share_settings(world, ref_find(world, grab.grip->line, LARIAT_ROPE));
    bool has_reached;
    status = draw_line_to(world, grab.grip, body, &has_reached);
    if (has_reached && status == LARIAT_OK) {
        lr_grab_keep(world, &grab);
        *grip = grab.grip;
    } else {
        lr_grab_undo(world, &grab);
    }
    return status;
}

// Rigid bodies are drawn only in the link's next step, so all that can be known now is whether the ends that
// stay are too far away.
static bool is_beyond_linked_rope(const LariatWorld *world, Rope *rope, const Body *body) {
    double spare = lr_spans_max_length(world, rope) + solver_slop(&rope->solver);
    for (LariatEnd end = LARIAT_ANCHOR; end <= LARIAT_HAND; end++) {
        const Rope *span = rope_end_span(world, rope, end);
        if (!rope_body(world, span, end))
            spare -= distance(path_end(&span->solver.path, end), body->now.position);
    }
    return spare < 0 && rope->settings.stiffness == INFINITY;
}

// A place that was asked for comes straight to the body, or else by sliding along from the nearest.
static LariatStatus grip_rope(LariatWorld *world, Rope *rope, Body *body, const LariatGripDef *def,
                              Grip **grip) {
    if (rope->is_linked && is_beyond_linked_rope(world, rope, body)) return LARIAT_OK;
    if (!def->has_distance) return grab_at(world, lr_hold_nearest(world, rope, body, NULL), body, def, grip);
    Hold hold = lr_hold_at(world, rope, def->distance);
    LariatStatus status = grab_at(world, hold, body, def, grip);
    if (*grip || status != LARIAT_OK) return status;
    return grab_at(world, lr_hold_nearest(world, rope, body, hold.span), body, def, grip);
}

// Whether the body is further from a pin that stands still than the chain is long, which needs no search.
static bool is_out_of_reach(const LariatWorld *world, const Chain *chain, Stretch stretch, const Body *body,
                            const LariatGripDef *def) {
    double lack = stretch.start - stretch.end, leeway = CHAIN_STRETCH * chain->length;
    for (LariatEnd end = LARIAT_ANCHOR; end <= LARIAT_HAND; end++) {
        uint32_t bead = stretch_bead(&stretch, end);
        const Pin *pin = chain_pin_of(chain, bead);
        if (!pin || ref_type(world, pin->carrier) == LARIAT_BODY) continue;
        double away = distance(chain->strand.beads.items[bead].point, body->now.position);
        double material = end == LARIAT_HAND ? stretch.end - def->distance : def->distance - stretch.start;
        if (def->has_distance && def->settings.friction > 0 && away > max_of(material, 0) + leeway)
            return true;
        lack += away;
    }
    return lack > leeway;
}

// Finds the grip's link and distance. False if no link of the chain is in reach.
static bool find_link(LariatWorld *world, const ChainObject *object, const Body *body,
                      const LariatGripDef *def, Grip *grip) {
    const Chain *chain = &object->chain;
    const double *marks = lr_chain_marks(world, chain);
    if (!marks) return false;
    if (def->has_distance) {
        grip->distance = clamp(def->distance, 0, marks[chain_link_count(chain)]);
        grip->link = lr_chain_link_at(chain, marks, grip->distance);
    } else {
        Spot spot = lr_strand_nearest(&chain->strand, body->now.position);
        double share = spot.along > 0 ? spot.along / strand_link(&chain->strand, spot.link).length : 0;
        double ends[2] = {marks[spot.link], marks[spot.link + 1]};
        for (uint32_t i = 0; i < object->grips.count; i++) {
            const Grip *other = chain_grip(world, object, i);
            if (other->bead - spot.link <= 1) ends[other->bead - spot.link] += other->shift;
        }
        grip->distance = ends[0] + share * (ends[1] - ends[0]);
        bool is_on_link = grip->distance >= marks[spot.link] && grip->distance <= marks[spot.link + 1];
        grip->link = is_on_link ? spot.link : lr_chain_link_at(chain, marks, grip->distance);
    }
    return !chain->strand.beads.items[grip->link].is_cut &&
           (chain->settings.stiffness < INFINITY ||
            !is_out_of_reach(world, chain, lr_chain_stretch_at(chain, marks, grip->link), body, def));
}

// A grip that may take any place slides to one that reaches.
static LariatStatus grip_chain(LariatWorld *world, ChainObject *object, Body *body, const LariatGripDef *def,
                               Grip **result) {
    Memory *memory = world_memory(world);
    Grip wanted = {.body = slot_ref(world, body->base.slot),
                   .friction = def->has_distance ? def->settings.friction : 0,
                   .slide_speed = def->settings.slide_speed};
    lr_chain_follow_carriers(world, &object->chain);
    if (!find_link(world, object, body, def, &wanted) ||
        !array_reserve(memory, &object->grips, object->grips.count + 1u))
        return conclude(world);
    LariatStatus status = lr_world_make_room(world, LARIAT_GRIP, 1);
    if (status != LARIAT_OK) return status;
    Grip *grip = lr_duplicate(memory, &wanted, sizeof wanted);
    if (!grip) return conclude(world);
    grip->base.slot = lr_world_occupy(world, LARIAT_GRIP, grip).slot;
    lr_chain_drop_spans(world, object);
    lr_chain_insert_grip(world, object, grip);
    lr_chain_lay_spans(world, object, grip);
    bool has_reached = false;
    status = conclude(world);
    if (status == LARIAT_OK && grip->spans[LARIAT_HAND].slot)
        status = draw_line_to(world, grip, body, &has_reached);
    grip->friction = def->settings.friction;
    if (has_reached && status == LARIAT_OK) {
        lr_chain_bring_beads(world, object, grip);
        status = conclude(world);
    }
    if (has_reached && status == LARIAT_OK) {
        *result = grip;
        return status;
    }
    LariatStatus second = lr_grip_destroy(world, grip);
    return status == LARIAT_OK ? second : status;
}

LariatStatus lr_grip_create(LariatWorld *world, Ref line, Body *body, const LariatGripDef *def, Grip **grip) {
    *grip = NULL;
    Rope *rope = ref_find(world, line, LARIAT_ROPE);
    return rope ? grip_rope(world, rope, body, def, grip)
                : grip_chain(world, ref_find(world, line, LARIAT_CHAIN), body, def, grip);
}

double lr_grip_distance(const LariatWorld *world, const Grip *grip) {
    const ChainObject *chain = ref_find(world, grip->line, LARIAT_CHAIN);
    if (chain) return lr_chain_grip_distance(world, chain, grip);
    return as_asked(lr_span_start(world, grip_span(world, grip, LARIAT_HAND)), grip->distance);
}

// The grip itself holds meanwhile. If its body cannot follow, it slides back by what is missing.
LariatStatus lr_grip_move(LariatWorld *world, Grip *grip, double distance) {
    ChainObject *chain = ref_find(world, grip->line, LARIAT_CHAIN);
    if (chain && (chain->needs_spans || chain->chain.is_displaced)) lr_chain_lay_spans(world, chain, NULL);
    if (!grip->spans[LARIAT_HAND].slot || has_failed(world)) return conclude(world);
    Grip old = *grip;
    grip->friction = INFINITY;
    grip->slide_speed = 0;
    world_start_edit(world);
    double amount = lr_grip_slide(world, grip, distance - lr_grip_distance(world, grip));
    if (amount != 0 && !make_spans_fit(world, grip, 0)) {
        const Solver *giver = &grip_span(world, grip, amount > 0 ? LARIAT_HAND : LARIAT_ANCHOR)->solver;
        double missing = clamp(path_length(&giver->path) - giver->max_length, 0, fabs(amount));
        lr_grip_slide(world, grip, -sign_of(amount) * missing);
    }
    *grip = old;
    LariatStatus status = lr_world_commit(world);
    if (status != LARIAT_OK) return status;
    grip->distance = as_asked(lr_grip_distance(world, grip), distance);
    if (chain && amount != 0) lr_chain_bring_beads(world, chain, grip);
    return conclude(world);
}

void lr_span_move_end(LariatWorld *world, Rope *span, LariatEnd end, Vec target, bool always_arrives) {
    if (span->has_slack && lr_link_tow(world, span, end, target)) return;
    if (span->has_slack && (span->attachments[other_end(end)].slot || world->state.solid_bodies > 0) &&
        lr_rope_tow(world, span, end, target))
        return;
    if (!span->grips[other_end(end)].slot) {
        if (!lr_rope_begin(world, span)) return;
        lr_rope_move(world, span, end, target, always_arrives ? INFINITY : span->solver.max_length);
        lr_rope_end(world, span);
        return;
    }
    world_start_edit(world);
    if (lr_world_enlist(world, &span->base)) {
        double limit = span->solver.max_length + lr_span_reserve(world, span, SLIDING_GRIPS);
        lr_rope_move(world, span, end, target, always_arrives ? INFINITY : limit);
        lr_span_borrow(world, span, SLIDING_GRIPS);
    }
    lr_world_report(world);
    lr_world_finish(world, has_failed(world));
}

LariatStatus lr_grip_destroy(LariatWorld *world, Grip *grip) {
    ChainObject *chain = ref_find(world, grip->line, LARIAT_CHAIN);
    if (!chain) return lr_rope_let_go(world, grip);
    lr_chain_remove_grip(world, chain, grip);
    if (!has_failed(world)) lr_chain_lay_spans(world, chain, NULL);
    return conclude(world);
}

Grip *lr_overstretched_chain_grip(const LariatWorld *world, const Body *body) {
    FOR_EACH_TIE(world, body, tie) {
        const Rope *span = tie_rope(world, tie);
        Grip *grip = span_grip(world, span, tie.end);
        const ChainObject *object = grip ? ref_find(world, grip->line, LARIAT_CHAIN) : NULL;
        if (object && rope_is_too_long(world, span) &&
            path_length(&span->solver.path) > span->solver.max_length + CHAIN_STRETCH * object->chain.length)
            return grip;
    }
    return NULL;
}

LariatStatus lr_body_drop_grips(LariatWorld *world, const Body *body) {
    LariatStatus status = LARIAT_OK;
    for (uint32_t slot = world->state.first[LARIAT_GRIP]; slot && status == LARIAT_OK;) {
        Grip *grip = world->state.slots.items[slot].object;
        slot = world->state.slots.items[slot].next;
        if (grip->body.slot == body->base.slot) status = lr_grip_destroy(world, grip);
    }
    return status;
}

// A projection takes a free hand for a fixed point, which can hold back the body of a span that is too long.
// So this projects again with no limit on the last span. The caller draws the hand in when it comes to that.
static void haul_with_hand(LariatWorld *world, Rope *span, Rope *last) {
    if (span == last || !rope_is_too_long(world, span) || rope_body(world, last, LARIAT_HAND) ||
        last->settings.min_length > 0 || !lr_world_enlist(world, &last->base))
        return;
    Grip *grip = span_grip(world, last, LARIAT_ANCHOR);
    world_stir(world, grip->base.slot);
    double limit = last->solver.max_length, friction = grip->friction;
    last->solver.max_length = INFINITY;
    grip->friction = INFINITY; // a grip that slides would pass on rope without end
    world->is_jammed = false;  // the jam was the hand's
    lr_project_rope(world, span);
    last->solver.max_length = limit;
    grip->friction = friction;
}

void lr_spans_meet_limits(LariatWorld *world, Rope *rope) {
    FOR_EACH_SPAN(world, rope, span) {
        if (rope_error(world, span) == 0) continue;
        bool is_new = !span->base.is_enlisted;
        if (!lr_world_enlist(world, &span->base)) continue;
        if (is_new) span->before.error = 0; // it comes of a change of settings
        lr_span_borrow(world, span, FREE_GRIPS);
        lr_rope_meet_limit(world, span);
        lr_project_rope(world, span);
        haul_with_hand(world, span, rope_end_span(world, rope, LARIAT_HAND));
    }
}
