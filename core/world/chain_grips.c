// A chain's grips, and the beads that they hold.
//
// A grip is seldom exactly at a bead. So the nearest bead is shifted along the chain to the grip, by making
// one of its links longer and the other shorter. The chain then bends at the grip, and climbing is smooth.
#include <string.h>

#include "geometry/cast.h"
#include "simulate/chain/step.h"
#include "solve/outline.h"
#include "world/chain_spans.h"

#define SHORTEST_LINK 0.02 // as a share of its own length; a link of none has no direction

enum { MAX_SLIDES = 32 }; // of a bead round corners, on its way to a new grip

void lr_chain_insert_grip(LariatWorld *world, ChainObject *object, Grip *grip) {
    uint32_t index = object->grips.count++;
    for (; index > 0; index--) {
        const Grip *other = chain_grip(world, object, index - 1);
        if (other->link < grip->link || (other->link == grip->link && other->distance <= grip->distance))
            break;
        object->grips.items[index] = object->grips.items[index - 1];
    }
    object->grips.items[index] = slot_ref(world, grip->base.slot);
    grip->line = slot_ref(world, object->base.slot);
    grip->spans[LARIAT_ANCHOR] = grip->spans[LARIAT_HAND] = (Ref){0};
    grip->bead = NO_BEAD;
    grip->shift = 0;
    grip->resets = ((const Body *)ref_find(world, grip->body, LARIAT_BODY))->now.resets;
    object->needs_spans = true;
}

// Takes a bead toward a point, round corners. True if it gets there.
static bool lead_bead(Workspace *work, Strand *strand, uint32_t index, Vec to) {
    const Bead *bead = &strand->beads.items[index];
    double away = distance(bead->point, to), last = INFINITY;
    for (int i = 0; i < MAX_SLIDES && away > 0 && away < last && !work->memory.failure; i++) {
        Probe probe = lr_strand_probe(work, strand, index);
        work->trail.count = 0;
        lr_slide(&probe, bead->point, to, strand->radius, &work->trail);
        lr_strand_carry(work, strand, index, work->trail.items, work->trail.count);
        last = away;
        away = distance(bead->point, to);
    }
    return away <= 4 * END_SKIN * strand->tolerance;
}

// Takes a bead along one of the chain's links, by at most `travel`, toward that end of the chain.
static void follow_link(LariatWorld *world, Strand *strand, uint32_t bead, uint32_t link, LariatEnd toward,
                        double travel) {
    Workspace *work = &world->work;
    const Path *path = lr_strand_open_link(work, strand, link, &work->link);
    if (!path || !lr_path_copy(&work->memory, &work->guide, path)) return;
    if (toward == LARIAT_ANCHOR) lr_path_reverse(&work->guide);
    Probe probe = lr_strand_probe(work, strand, link);
    world->points.count = 0;
    lr_path_outline(&probe, &work->guide, 0, min_of(travel, path_length(&work->guide)), FOLLOW_STEP,
                    &world->points);
    for (uint32_t i = 0; i < world->points.count; i++) lead_bead(work, strand, bead, world->points.items[i]);
}

// Slides a bead along the chain by this much material, toward the last bead if it is positive.
static void slip(LariatWorld *world, Chain *chain, uint32_t bead, double shift) {
    if (shift == 0 || bead == (shift > 0 ? chain_link_count(chain) : 0) || has_failed(world)) return;
    uint32_t link = shift > 0 ? bead : bead - 1;
    if (!chain->strand.beads.items[link].is_cut && !chain_pin_of(chain, bead))
        follow_link(world, &chain->strand, bead, link, shift > 0 ? LARIAT_HAND : LARIAT_ANCHOR, fabs(shift));
}

static void give_bead(LariatWorld *world, Chain *chain, Grip *grip, uint32_t bead, double shift) {
    Bead *beads = chain->strand.beads.items;
    if (bead != NO_BEAD) slip(world, chain, bead, bead == grip->bead ? shift - grip->shift : shift);
    if (grip->bead != NO_BEAD && grip->bead != bead) {
        slip(world, chain, grip->bead, -grip->shift);
        beads[grip->bead].is_corner = false;
    }
    grip->bead = bead;
    grip->shift = shift;
}

void lr_chain_remove_grip(LariatWorld *world, ChainObject *object, Grip *grip) {
    lr_chain_drop_spans(world, object);
    uint32_t index = 0;
    while (object->grips.items[index].slot != grip->base.slot) index++;
    Ref *place = &object->grips.items[index];
    memmove(place, place + 1, (--object->grips.count - index) * sizeof *place);
    if (grip->bead != NO_BEAD) {
        give_bead(world, &object->chain, grip, NO_BEAD, 0);
        chain_disturb(&object->chain, true);
    }
    if (has_failed(world)) lr_chain_salvage(world_memory(world), &object->chain);
    lr_world_remove(world, &grip->base);
}

// Each grip of a stretch gets the nearest bead that leaves one for each of the others. The bead at a loose
// end has only one link to change, so it is the last resort.
static void choose_beads(LariatWorld *world, Chain *chain, const Stretch *stretch, const double *marks) {
    int64_t left = 0, low = stretch->first + 1, high = (int64_t)stretch->last - 1;
    FOR_EACH_SPAN(world, stretch_span(world, stretch), span) left += rope_is_gripped(span);
    if (high - low + 1 < left && !chain_pin_of(chain, stretch->last)) high++;
    if (high - low + 1 < left && !chain_pin_of(chain, stretch->first)) low--;
    for (Rope *span = stretch_span(world, stretch); left > 0; span = span_next(world, span, LARIAT_HAND)) {
        Grip *grip = span_grip(world, span, LARIAT_HAND);
        int64_t bead = grip->link + (2 * grip->distance > marks[grip->link] + marks[grip->link + 1]);
        left--;
        if (bead > high - left) bead = high - left;
        if (bead < low) bead = low;
        if (bead > high) {
            give_bead(world, chain, grip, NO_BEAD, 0);
        } else {
            give_bead(world, chain, grip, (uint32_t)bead, grip->distance - marks[bead]);
            low = bead + 1;
        }
    }
}

static void hold_stretch(LariatWorld *world, Chain *chain, const Stretch *stretch, const double *marks) {
    Particle *particles = chain->particles.items;
    choose_beads(world, chain, stretch, marks);
    FOR_EACH_SPAN(world, stretch_span(world, stretch), span) {
        const Grip *grip = span_grip(world, span, LARIAT_HAND);
        if (!grip || grip->bead == NO_BEAD || !lr_chain_hang(world, chain, grip->bead, grip->body)) continue;
        array_last(&chain->pins).resets = grip->resets;
        chain->strand.beads.items[grip->bead].is_corner = true;
        if (grip->bead > stretch->first) particles[grip->bead - 1].rest += grip->shift;
        if (grip->bead < stretch->last) particles[grip->bead].rest -= grip->shift;
    }
    for (uint32_t i = stretch->first; i < stretch->last; i++) {
        particles[i].rest =
            (1 + SPARE_LENGTH) * max_of(particles[i].rest, SHORTEST_LINK * (marks[i + 1] - marks[i]));
    }
    FOR_EACH_SPAN(world, stretch_span(world, stretch), span)
        lr_chain_pin_along(world, chain, stretch, span, marks);
}

static bool are_loads_still(const LariatWorld *world, const ChainObject *object) {
    for (uint32_t i = 0; i < object->grips.count; i++) {
        const Grip *grip = chain_grip(world, object, i);
        const Body *body = ref_find(world, grip->body, LARIAT_BODY);
        if (body_is_movable(body) ? !body_is_asleep(body) : grip->slide_speed != 0) return false;
    }
    return true; // a solid body that moves wakes the chain as an obstacle does
}

void lr_chain_hold_beads(LariatWorld *world, ChainObject *object) {
    Chain *chain = &object->chain;
    lr_chain_note_grips(world, object);
    object->own_pins = chain->pins.count;
    const double *marks = lr_chain_marks(world, chain);
    if (!marks || !array_reserve(world_memory(world), &object->own_rests, chain->particles.count)) return;
    for (uint32_t i = 0; i < chain->particles.count; i++)
        object->own_rests.items[object->own_rests.count++] = chain->particles.items[i].rest;
    bool was_displaced = chain->is_displaced;
    double quiet_time = chain->quiet_time;
    for (uint32_t i = 0; i < object->stretches.count; i++)
        hold_stretch(world, chain, &object->stretches.items[i], marks);
    chain_disturb(chain, false);
    chain->is_displaced = was_displaced;
    if (are_loads_still(world, object)) chain->quiet_time = quiet_time;
    if (has_failed(world)) lr_chain_salvage(world_memory(world), chain);
}

void lr_chain_release_beads(LariatWorld *world, ChainObject *object) {
    Chain *chain = &object->chain;
    bool was_displaced = chain->is_displaced;
    double quiet_time = chain->quiet_time;
    for (uint32_t i = 0; i < object->grips.count; i++) {
        Grip *grip = chain_grip(world, object, i);
        uint32_t pin = grip->bead == NO_BEAD ? 0 : chain->extras.items[grip->bead].pin;
        if (pin > object->own_pins) grip->resets = chain->pins.items[pin - 1].resets;
    }
    FOR_EACH_IN(const Stretch, stretch, object->stretches) {
        FOR_EACH_SPAN(world, stretch_span(world, stretch), span)
            lr_chain_calm_along(world, chain, stretch, span);
    }
    for (uint32_t i = chain->pins.count; i-- > object->own_pins;)
        lr_chain_unpin(chain, chain->pins.items[i].bead);
    for (uint32_t i = 0; i < object->own_rests.count; i++)
        chain->particles.items[i].rest = object->own_rests.items[i];
    object->own_rests.count = 0;
    chain->is_stale = true;
    chain->is_displaced = was_displaced;
    chain->quiet_time = quiet_time;
}

// A bead that finds no direct way goes along the chain to the one that the spans were laid by.
static void bring_bead(LariatWorld *world, Strand *strand, uint32_t bead, uint32_t guide, Vec to) {
    if (lead_bead(&world->work, strand, bead, to) || guide == bead) return;
    LariatEnd toward = guide > bead ? LARIAT_HAND : LARIAT_ANCHOR;
    for (uint32_t at = bead; at != guide && !has_failed(world); at = guide > bead ? at + 1 : at - 1) {
        uint32_t link = guide > bead ? at : at - 1;
        if (strand->beads.items[link].is_cut) break;
        follow_link(world, strand, bead, link, toward, INFINITY);
    }
    lead_bead(&world->work, strand, bead, to);
}

void lr_chain_bring_beads(LariatWorld *world, ChainObject *object, const Grip *grip) {
    Workspace *work = &world->work;
    Chain *chain = &object->chain;
    uint32_t guide = grip->bead == NO_BEAD ? grip->link : grip->bead;
    lr_chain_hold_beads(world, object);
    // Beads that went straight to their places on a span could leave a link hooked on a solid, so the links
    // draw them.
    for (uint32_t i = chain->pins.count; i-- > object->own_pins;) {
        if (!chain->pins.items[i].carrier.slot) lr_chain_unpin(chain, chain->pins.items[i].bead);
    }
    for (uint32_t i = object->own_pins; i < chain->pins.count && !has_failed(world); i++) {
        Pin *pin = &chain->pins.items[i];
        const Body *body = ref_find(world, pin->carrier, LARIAT_BODY);
        pin->target = body->now.position;
        bring_bead(world, &chain->strand, pin->bead, pin->bead == grip->bead ? guide : pin->bead,
                   pin->target);
    }
    object->needs_spans = true; // the beads may pass a solid on another side than the spans did
    if (!has_failed(world) && chain->settings.stiffness == INFINITY) {
        chain->box = lr_strand_box(&chain->strand);
        lr_chain_widen_tolerance(chain, work->solids);
        lr_chain_tune(chain);
        lr_chain_settle(work, chain);
    }
    chain->is_touching = true;
    if (has_failed(world)) lr_chain_salvage(world_memory(world), chain);
    lr_chain_release_beads(world, object);
    chain_wake(chain);
    chain->box = lr_strand_box(&chain->strand);
    lr_world_fit(world, &object->base, chain->box);
}

void lr_chain_destroy(LariatWorld *world, ChainObject *object) {
    if (world->state.solid_bodies > 0) lr_wake_bodies_in(world, object->chain.box); // they may stand on it
    lr_chain_drop_spans(world, object);
    for (uint32_t i = 0; i < object->grips.count; i++)
        lr_world_remove(world, &chain_grip(world, object, i)->base);
    lr_world_remove(world, &object->base);
}
