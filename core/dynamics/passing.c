#include "dynamics/passing.h"

#include "dynamics/refilter.h"
#include "world/chain_spans.h"
#include "world/drawn_line.h"
#include "world/grip.h"

static void toggle(LariatWorld *world, Pair pair) {
    Pairs *passing = &world->state.filters.passing;
    world_stir(world, pair.first);
    lr_refilter_begin(world, pair.second);
    if (has_failed(world) || !toggle_pair(world, passing, pair)) return;
    world_start_edit(world);
    lr_refilter(world);
    lr_world_report(world);
    if (has_failed(world)) {
        toggle_pair(world, passing, pair);
        solids_forget(&world->state.solids);
    }
    lr_world_finish(world, has_failed(world));
}

bool lr_passing_is_due(const LariatWorld *world, uint32_t line, const Body *body) {
    return body && body->shape &&
           !lr_pairs_hold(&world->state.filters.passing, (Pair){line, body->base.slot});
}

LariatStatus lr_passing_begin(LariatWorld *world, uint32_t line, const Body *body) {
    return body && body->shape ? lr_passing_begin_solid(world, line, body->shape) : LARIAT_OK;
}

LariatStatus lr_passing_begin_solid(LariatWorld *world, uint32_t line, const Shape *shape) {
    Pair pair = {line, shape->obstacle};
    if (!lr_pairs_hold(&world->state.filters.passing, pair)) toggle(world, pair);
    return conclude(world);
}

static bool holds_chain(const LariatWorld *world, const Body *body, const ChainObject *object) {
    for (uint32_t i = 0; i < object->chain.pins.count; i++) {
        Ref carrier = object->chain.pins.items[i].carrier;
        if (carrier.slot == body->base.slot && ref_type(world, carrier) == LARIAT_BODY) return true;
    }
    for (uint32_t i = 0; i < object->grips.count; i++) {
        const Grip *grip = ref_find(world, object->grips.items[i], LARIAT_GRIP);
        if (grip && grip->body.slot == body->base.slot) return true;
    }
    return false;
}

// The ends of a span that it holds are at its centre, so this also sees ties and grips.
static bool touches_path(const LariatWorld *world, const Body *body, Rope *rope) {
    FOR_EACH_SPAN(world, rope, span) {
        const Solver *solver = &span->solver;
        double radius = body->radius + solver_slop(solver);
        if (distance(path_end(&solver->path, LARIAT_HAND), body->now.position) <=
                radius + solver->hand_radius ||
            distance(lr_path_nearest(&solver->path, body->now.position).point, body->now.position) <=
                radius + solver->path.radius)
            return true;
    }
    return false;
}

static bool is_resting(const LariatWorld *world, uint32_t slot) {
    return mark_of(&world->rest, slot)->state == MARK_RESTING;
}

static bool is_clear(LariatWorld *world, Pair pair) {
    if (is_resting(world, pair.first) && is_resting(world, pair.second)) return false; // as when last asked
    const Slot *line = &world->state.slots.items[pair.first];
    const Slot *solid = &world->state.slots.items[pair.second];
    if (solid->type == LARIAT_OBSTACLE)
        return !lr_line_touches(world, pair.first, (Area){lr_shape_box(solid->object), 0});
    const Body *body = solid->object;
    if (line->type == LARIAT_CHAIN ? holds_chain(world, body, line->object)
                                   : touches_path(world, body, line->object))
        return false;
    return !lr_line_touches(world, pair.first,
                            (Area){{body->now.position, body->now.position}, body->radius});
}

void lr_passing_update(LariatWorld *world) {
    const Pairs *passing = &world->state.filters.passing;
    for (uint32_t i = passing->count; i > 0 && !has_failed(world); i--) {
        if (is_clear(world, passing->items[i - 1])) toggle(world, passing->items[i - 1]);
    }
}
