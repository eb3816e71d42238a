// The link's records, and what an engine may ask of them.
#include "dynamics/link/link.h"

#include "world/grip.h"

// A line with more spare length than this for each leg cannot become taut in one step, and needs no solve.
// Box2D moves a body at most 2 m in a step, which is 60 px at LÖVE's usual scale.
#define LEG_REACH 128 // px

RigidLink *lr_link_of(LariatWorld *world) {
    if (!world->link) world->link = lr_allocate(world_memory(world), sizeof(RigidLink));
    return world->link;
}

void lr_link_free(LariatWorld *world) {
    RigidLink *link = world->link;
    Memory *memory = world_memory(world);
    if (!link) return;
    array_free(memory, &link->slots);
    array_free(memory, &link->rigids);
    array_free(memory, &link->tows);
    array_free(memory, &link->results);
    lr_rows_free(memory, &link->system);
    array_free(memory, &link->bodies);
    array_free(memory, &link->legs);
    array_free(memory, &link->sections);
    array_free(memory, &link->parts);
    array_free(memory, &link->loaded);
    array_free(memory, &link->zones);
    lr_free(memory, link, sizeof *link);
}

// Whatever was in the slot before leaves its rigid body's list.
static void unlist(RigidLink *link, uint32_t slot) {
    LinkSlot *entry = &link->slots.items[slot];
    if (!entry->is_rider) return;
    uint32_t *next = &link->rigids.items[entry->rigid].first;
    while (*next != slot) next = &link->slots.items[*next].next;
    *next = entry->next;
    entry->is_rider = false;
}

LinkSlot *lr_link_claim(LariatWorld *world, uint32_t slot) {
    RigidLink *link = world->link;
    while (link->slots.count <= slot) {
        if (!array_push(world_memory(world), &link->slots, (LinkSlot){0})) return NULL;
    }
    if (!link_slot(world, slot)) {
        unlist(link, slot);
        link->slots.items[slot] = (LinkSlot){.generation = world->state.slots.items[slot].generation};
    }
    return &link->slots.items[slot];
}

Rigid *lr_link_rigid(LariatWorld *world, size_t number) {
    RigidLink *link = world->link;
    while (link->rigids.count <= number) {
        if (!array_push(world_memory(world), &link->rigids, (Rigid){0})) return NULL;
    }
    return &link->rigids.items[number];
}

LinkSlot *lr_link_add(LariatWorld *world, uint32_t slot, const LariatRigidPose *pose) {
    Rigid *rigid = lr_link_rigid(world, pose->rigid);
    LinkSlot *rider = rigid ? lr_link_claim(world, slot) : NULL;
    if (!rider) return NULL;
    unlist(world->link, slot);
    rigid->frame = frame_of((Pose){pose->position, pose->angle});
    rigid->is_fixed = false;
    rider->is_rider = true;
    rider->rigid = (uint32_t)pose->rigid;
    rider->is_tie = world->state.slots.items[slot].type == LARIAT_BODY;
    LinkSlot *slots = world->link->slots.items;
    uint32_t *place = &rigid->first;
    while (*place && slots[*place].is_tie) place = &slots[*place].next;
    rider->next = *place;
    *place = slot;
    return rider;
}

static void note_loaded(LariatWorld *world, uint32_t slot) {
    const LinkSlot *rider = link_rider(world, slot);
    Rigid *rigid = rider ? &world->link->rigids.items[rider->rigid] : NULL;
    if (rigid && !rigid->body && array_push(world_memory(world), &world->link->loaded, rider->rigid))
        rigid->body = 1;
}

static bool has_rider(const LariatWorld *world, Rope *first) {
    FOR_EACH_SPAN(world, first, span) {
        for (uint32_t node = 0; node < span->solver.path.nodes.count; node++) {
            if (link_rider(world, node_holder(world, span, node))) return true;
        }
    }
    return false;
}

bool lr_link_is_due(const LariatWorld *world, Rope *first) {
    bool is_near_limit = first->grips[LARIAT_HAND].slot != 0;
    FOR_EACH_SPAN(world, first, span) {
        const Path *path = &span->solver.path;
        double reach = LEG_REACH * (path->nodes.count - 1.0), length = path_length(path);
        is_near_limit |= length + reach > span->solver.max_length || span->settings.reel_speed != 0 ||
                         (span->settings.min_length > 0 && length - reach < span->settings.min_length);
    }
    return is_near_limit && has_rider(world, first);
}

void lr_link_find_loaded(LariatWorld *world) {
    world->link->loaded.count = 0;
    FOR_EACH_SLOT(&world->state, LARIAT_ROPE, slot) {
        Rope *first = world->state.slots.items[slot].object;
        if (span_next(world, first, LARIAT_ANCHOR) || !lr_link_is_due(world, first)) continue;
        FOR_EACH_SPAN(world, first, span) {
            for (uint32_t node = 0; node < span->solver.path.nodes.count; node++)
                note_loaded(world, node_holder(world, span, node));
        }
    }
    FOR_EACH_IN(size_t, number, world->link->loaded) world->link->rigids.items[*number].body = 0;
}

void lr_link_find_within(LariatWorld *world, Box box) {
    TreeSearch search;
    world->objects.count = 0;
    lr_tree_search(&search, &world->state.solids.tree, region_of_box(box));
    for (const Shape *shape; (shape = lr_tree_next(&search));) {
        if (link_rider(world, shape->obstacle))
            (void)array_push(world_memory(world), &world->objects, world_handle(world, shape->obstacle));
    }
}

void lr_link_find_zones(LariatWorld *world, double dt) {
    static const LariatType types[] = {LARIAT_SOLVER, LARIAT_ROPE, LARIAT_CHAIN, LARIAT_BODY};
    RigidLink *link = world->link;
    link->zones.count = 0;
    for (size_t i = 0; i < sizeof types / sizeof *types; i++) {
        FOR_EACH_SLOT(&world->state, types[i], slot) {
            const Object *object = world->state.slots.items[slot].object;
            if (link_rider(world, slot)) continue; // a tie point is in its line's
            Box box = tree_box(&world->state.objects, object->leaf);
            if (types[i] == LARIAT_BODY) {
                Vec ahead = mul(((const Body *)object)->now.velocity, dt);
                box = box_union(box, (Box){add(box.low, ahead), add(box.high, ahead)});
            }
            (void)array_push(world_memory(world), &link->zones, (LariatBox){box.low, box.high});
        }
    }
}

static bool may_drag(const LariatWorld *world, const Rope *span, LariatEnd end) {
    const LinkSlot *tie = rope_body(world, span, other_end(end))
                              ? link_rider(world, span->attachments[other_end(end)].slot)
                              : NULL;
    return span->is_linked ||
           (tie && !world->link->rigids.items[tie->rigid].is_fixed && !lr_rope_has_load(world, span));
}

bool lr_link_tow(LariatWorld *world, Rope *span, LariatEnd end, Vec target) {
    if (!world->link || !may_drag(world, span, end)) return false;
    RigidLink *link = world->link;
    LinkSlot *memo = lr_link_claim(world, span->base.slot);
    if (!memo || !array_reserve(world_memory(world), &link->tows, link->tows.count + 1u) ||
        !lr_rope_begin(world, span))
        return true;
    double before = max_of(path_length(&span->solver.path), span->solver.max_length);
    lr_rope_move(world, span, end, target, INFINITY);
    double gain = path_length(&span->solver.path) - before;
    lr_rope_end(world, span);
    if (gain <= 0 || has_failed(world)) return true;
    if (memo->towed == 0) link->tows.items[link->tows.count++] = (Tow){slot_ref(world, span->base.slot), end};
    memo->towed += gain;
    return true;
}
