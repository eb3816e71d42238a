// The end of a step, once the engine has moved its bodies.
#include "dynamics/update.h"

#include "dynamics/link/link.h"
#include "world/chain.h"
#include "world/grip.h"

#define WINCH_LEAD 0.3 // px by which a winch may get ahead of a load that meets something unforeseen

static void finish_span(LariatWorld *world, Rope *span, SpanResult *result, double dt) {
    const Grip *grip = span_grip(world, span, LARIAT_HAND);
    world_stir(world, span->base.slot);
    span->tension = span->pull = result->tension;
    double limit = span->solver.max_length, wanted = lr_winch_limit(&span->settings, limit, dt);
    if ((wanted == limit && result->slide == 0) || !lr_world_enlist(world, &span->base)) return;
    double length = path_length(&span->solver.path);
    if (wanted < limit && span->settings.stiffness == INFINITY)
        wanted = clamp(length - WINCH_LEAD, wanted, limit);
    if (wanted != limit)
        lr_winch_set_limit(span, lr_winch_wind(span, limit, wanted, length,
                                               span->settings.stiffness < INFINITY, result->is_stalled));
    if (grip && result->slide != 0) lr_grip_slide(world, grip, result->slide);
    result->slide = 0;
}

// An end whose load could not follow is drawn back.
static void finish_tow(LariatWorld *world, Tow tow) {
    Rope *span = ref_find(world, tow.span, LARIAT_ROPE);
    if (!span || rope_is_attached(world, span, tow.end) || span->settings.stiffness < INFINITY) return;
    bool is_blocked = !span->is_linked;
    FOR_EACH_IN(SpanResult, result, world->link->results)
        is_blocked |= result->span.slot == tow.span.slot && result->is_stalled;
    if (is_blocked && path_length(&span->solver.path) > span->solver.max_length &&
        lr_world_enlist(world, &span->base))
        lr_rope_draw_in(world, span, tow.end, span->solver.max_length);
}

static LariatStatus finish_ropes(LariatWorld *world, double dt) {
    RigidLink *link = world->link;
    world_start_edit(world);
    FOR_EACH_IN(SpanResult, result, link->results) {
        Rope *span = ref_find(world, result->span, LARIAT_ROPE);
        if (span && span->is_linked) finish_span(world, span, result, dt);
    }
    FOR_EACH_IN(Tow, tow, link->tows) finish_tow(world, *tow);
    link->tows.count = 0;
    return lr_world_commit(world);
}

static void note_unfelt(LariatWorld *world) {
    FOR_EACH_IN(SpanResult, result, world->link->results) {
        Rope *span = ref_find(world, result->span, LARIAT_ROPE);
        LinkSlot *memo = span ? link_slot(world, result->span.slot) : NULL;
        if (memo) memo->is_unfelt = span->tension == 0 && result->tension > 0;
        if (!memo || !memo->is_unfelt) continue;
        world_stir(world, span->base.slot);
        span->tension = result->tension;
    }
}

static bool is_held(const LariatWorld *world, const Body *tie) {
    if (tie->first_tie.slot) return true;
    FOR_EACH_SLOT(&world->state, LARIAT_GRIP, slot) {
        if (((const Grip *)world->state.slots.items[slot].object)->body.slot == tie->base.slot) return true;
    }
    FOR_EACH_SLOT(&world->state, LARIAT_CHAIN, slot) {
        const ChainObject *object = world->state.slots.items[slot].object;
        FOR_EACH_IN(const Pin, pin, object->chain.pins) {
            if (ref_find(world, pin->carrier, LARIAT_BODY) == tie) return true;
        }
    }
    return false;
}

static LariatStatus destroy_loose_ties(LariatWorld *world) {
    LariatStatus status = LARIAT_OK;
    for (uint32_t slot = world->state.first[LARIAT_BODY], next; slot && status == LARIAT_OK; slot = next) {
        const Slot *entry = &world->state.slots.items[slot];
        next = entry->next;
        if (entry->filter.is_tie && !is_held(world, entry->object))
            status = lr_body_destroy(world, entry->object);
    }
    return status;
}

static double greatest_stretch(const LariatWorld *world) {
    double stretch = 0;
    FOR_EACH_IN(SpanResult, result, world->link->results) {
        const Rope *span = ref_find(world, result->span, LARIAT_ROPE);
        if (!span || !span->is_linked || span->settings.stiffness < INFINITY) continue;
        double length = path_length(&span->solver.path), limit = span->solver.max_length;
        stretch = max_of(stretch, max_of(length - limit, min_of(span->settings.min_length, limit) - length));
    }
    return stretch;
}

static LariatStatus finish_step(LariatWorld *world, const LariatRigidPose *poses, size_t count, double dt) {
    LariatStatus status = destroy_loose_ties(world);
    if (status == LARIAT_OK) status = lr_link_move(world, poses, count);
    if (status == LARIAT_OK) status = lr_link_regrow(world);
    if (status == LARIAT_OK) status = finish_ropes(world, dt);
    if (status == LARIAT_OK) status = lr_world_update(world, dt);
    if (status == LARIAT_OK) note_unfelt(world);
    return status;
}

LariatStatus lr_link_update(LariatWorld *world, const LariatRigidPose *poses, size_t count, double dt) {
    LariatStatus status = dt > 0 ? finish_step(world, poses, count, dt) : lr_link_move(world, poses, count);
    world->link->stretch = greatest_stretch(world);
    return status;
}
