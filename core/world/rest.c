#include "world/rest.h"

#include "world/chain_spans.h"

#define FOR_EACH_TYPE(type) for (LariatType type = LARIAT_OBSTACLE + 1; (int)(type) < TYPE_COUNT; (type)++)

bool lr_rest_make_room(LariatWorld *world, uint32_t slots) {
    Rest *rest = &world->rest;
    while (rest->pages.count * MARKS_PER_PAGE < slots) {
        if (!array_push(world_memory(world), &rest->pages, rest->blank)) return false;
    }
    return true;
}

bool lr_rest_add_mark(LariatWorld *world, uint32_t slot) {
    Rest *rest = &world->rest;
    Mark **page = &rest->pages.items[slot / MARKS_PER_PAGE];
    Mark *own = *page == rest->blank ? lr_allocate(world_memory(world), sizeof rest->blank) : *page;
    if (own) *page = own;
    return own != NULL;
}

void lr_rest_free(Memory *memory, Rest *rest) {
    FOR_EACH_IN(Mark *, page, rest->pages) {
        if (*page != rest->blank) lr_free(memory, *page, sizeof rest->blank);
    }
    array_free(memory, &rest->pages);
    array_free(memory, &rest->alarms);
}

// The lists -----------------------------------------------------------------------------------------------

static bool is_listed(const Mark *mark) {
    return mark->state == MARK_STIRRED || mark->state == MARK_PAUSED;
}

// The listed slot that this one belongs before, or 0. Three searches take turns, so that it is quick both
// when few are listed and when many are.
static uint32_t successor(const LariatWorld *world, const Slot *slot) {
    const Slot *slots = world->state.slots.items;
    const Rest *rest = &world->rest;
    uint32_t first = world->rest.first[slot->type], listed = first;
    for (uint32_t later = slot->next, earlier = slot->previous;;
         later = slots[later].next, earlier = slots[earlier].previous, listed = mark_of(rest, listed)->next) {
        if (!later || is_listed(mark_of(rest, later))) return later;
        if (!earlier || is_listed(mark_of(rest, earlier)))
            return earlier ? mark_of(rest, earlier)->next : first;
        if (!listed || slots[listed].order > slot->order) return listed;
    }
}

static void list(LariatWorld *world, uint32_t index) {
    const Slot *slot = &world->state.slots.items[index];
    Rest *rest = &world->rest;
    Mark *mark = mark_of(rest, index);
    mark->next = successor(world, slot);
    uint32_t *back = mark->next ? &mark_of(rest, mark->next)->previous : &rest->last[slot->type];
    mark->previous = *back;
    *back = *(mark->previous ? &mark_of(rest, mark->previous)->next : &rest->first[slot->type]) = index;
}

// It keeps its own `next`, for a walk that has come to it.
static void unlist(LariatWorld *world, uint32_t index) {
    LariatType type = world->state.slots.items[index].type;
    Rest *rest = &world->rest;
    Mark *mark = mark_of(rest, index);
    *(mark->previous ? &mark_of(rest, mark->previous)->next : &rest->first[type]) = mark->next;
    *(mark->next ? &mark_of(rest, mark->next)->previous : &rest->last[type]) = mark->previous;
}

// Alarms --------------------------------------------------------------------------------------------------

static void set_alarm(LariatWorld *world, uint32_t sleeper, uint32_t cause) {
    Rest *rest = &world->rest;
    if (cause == sleeper || has_failed(world) || !lr_rest_add_mark(world, cause)) return;
    while (!rest->free_alarm) {
        if (!array_push(world_memory(world), &rest->alarms, (Alarm){0})) return;
        rest->free_alarm = rest->alarms.count - 1;
    }
    Alarm *alarms = rest->alarms.items;
    uint32_t index = rest->free_alarm;
    rest->free_alarm = alarms[index].next_set;
    alarms[index] =
        (Alarm){sleeper, cause, 0, mark_of(rest, cause)->first_rung, mark_of(rest, sleeper)->first_set};
    alarms[mark_of(rest, cause)->first_rung].previous = index;
    mark_of(rest, cause)->first_rung = mark_of(rest, sleeper)->first_set = index;
}

static void clear_alarms(Rest *rest, Mark *sleeper) {
    Alarm *alarms = rest->alarms.items;
    for (uint32_t index; (index = sleeper->first_set);) {
        Alarm *alarm = &alarms[index];
        *(alarm->previous ? &alarms[alarm->previous].next : &mark_of(rest, alarm->cause)->first_rung) =
            alarm->next;
        alarms[alarm->next].previous = alarm->previous;
        sleeper->first_set = alarm->next_set;
        alarm->next_set = rest->free_alarm;
        rest->free_alarm = index;
    }
}

static void watch_ref(LariatWorld *world, uint32_t sleeper, Ref ref) {
    if (ref_type(world, ref) != LARIAT_NOTHING) set_alarm(world, sleeper, ref.slot);
}

static void watch_spans(LariatWorld *world, uint32_t line, Rope *first) {
    FOR_EACH_SPAN(world, first, span) {
        set_alarm(world, line, span->base.slot);
        watch_ref(world, line, span->grips[LARIAT_HAND]);
    }
}

static void watch_for_rope(LariatWorld *world, Rope *rope) {
    uint32_t slot = rope->base.slot;
    set_alarm(world, slot, rope->solver.viewer);
    if (!span_is_hidden(rope)) watch_spans(world, slot, rope);
    for (LariatEnd end = LARIAT_ANCHOR; end <= LARIAT_HAND; end++) {
        if (rope_body(world, rope, end)) set_alarm(world, slot, rope->attachments[end].slot);
    }
    const Nodes *nodes = &rope->solver.path.nodes;
    for (uint32_t i = 1; world->state.solid_bodies > 0 && i + 1 < nodes->count; i++) {
        uint32_t solid = nodes->items[i].corner.obstacle;
        if (world->state.slots.items[solid].type == LARIAT_BODY) set_alarm(world, slot, solid);
    }
}

static void watch_for_chain(LariatWorld *world, const ChainObject *object) {
    uint32_t slot = object->base.slot;
    FOR_EACH_IN(const Pin, pin, object->chain.pins) watch_ref(world, slot, pin->carrier);
    FOR_EACH_IN(const Ref, grip, object->grips) watch_ref(world, slot, *grip);
    FOR_EACH_IN(const Stretch, stretch, object->stretches)
        watch_spans(world, slot, stretch_span(world, stretch));
}

// Only a line hears of its parts, and they only of it, so lr_rest_rouse goes at most four calls deep.
void lr_rest_pause(LariatWorld *world, uint32_t slot) {
    if (mark_of(&world->rest, slot)->state != MARK_STIRRED) return;
    mark_of(&world->rest, slot)->state = MARK_PAUSED;
    world->rest.is_any_paused = true;
    const Slot *held = &world->state.slots.items[slot];
    if (held->type == LARIAT_ROPE) watch_for_rope(world, held->object);
    if (held->type == LARIAT_CHAIN) watch_for_chain(world, held->object);
    if (held->type != LARIAT_GRIP) return;
    watch_ref(world, slot, ((const Grip *)held->object)->line);
    watch_ref(world, slot, ((const Grip *)held->object)->body);
}

// Stirring and settling -----------------------------------------------------------------------------------

void lr_rest_rouse(LariatWorld *world, uint32_t slot) {
    Rest *rest = &world->rest;
    Mark *mark = mark_of(rest, slot);
    if (slot < world->state.slots.count && world->state.slots.items[slot].type > LARIAT_OBSTACLE) {
        if (mark->state == MARK_RESTING && rest->on_waking) rest->on_waking(world, slot);
        if (!is_listed(mark)) list(world, slot);
        mark->state = MARK_STIRRED;
        clear_alarms(rest, mark);
        note_object_change(world, slot);
    }
    while (mark->first_rung) lr_rest_rouse(world, rest->alarms.items[mark->first_rung].sleeper);
}

void lr_rest_forget(LariatWorld *world, uint32_t slot) {
    Mark *mark = mark_of(&world->rest, slot);
    if (is_listed(mark)) unlist(world, slot);
    clear_alarms(&world->rest, mark);
    mark->state = MARK_NONE;
}

void lr_rest_resume(LariatWorld *world) {
    Rest *rest = &world->rest;
    const State *state = &world->state;
    if (!same_point(rest->gravity, state->gravity) || rest->has_solid_bodies != (state->solid_bodies > 0)) {
        FOR_EACH_SLOT(state, LARIAT_CHAIN, slot) lr_rest_rouse(world, slot);
        rest->gravity = state->gravity;
        rest->has_solid_bodies = state->solid_bodies > 0;
    }
    if (!rest->is_any_paused) return;
    rest->is_any_paused = false;
    FOR_EACH_TYPE(type) {
        FOR_EACH_STIRRED(world, type, slot) {
            if (mark_of(rest, slot)->state == MARK_PAUSED) lr_rest_rouse(world, slot);
        }
    }
}

// The idle ones pause first, and those that depend on one that does not are stirred again.
void lr_rest_settle(LariatWorld *world, IsIdle *is_idle) {
    Rest *rest = &world->rest;
    if (++rest->updates % UPDATES_PER_SETTLING != 0) return;
    const Slot *slots = world->state.slots.items;
    FOR_EACH_TYPE(type) {
        FOR_EACH_STIRRED(world, type, slot) {
            if (!mark_of(rest, slot)->is_fresh && is_idle(world, type, slots[slot].object))
                lr_rest_pause(world, slot);
            mark_of(rest, slot)->is_fresh = false;
        }
    }
    if (has_failed(world)) lr_rest_resume(world);
    if (!rest->is_any_paused) return;
    rest->is_any_paused = false;
    FOR_EACH_TYPE(type) {
        FOR_EACH_STIRRED(world, type, slot) {
            const Mark *mark = mark_of(rest, slot);
            if (mark->state == MARK_STIRRED && mark->first_rung) lr_rest_rouse(world, slot);
        }
    }
    FOR_EACH_TYPE(type) {
        FOR_EACH_STIRRED(world, type, slot) {
            if (mark_of(rest, slot)->state != MARK_PAUSED) continue;
            mark_of(rest, slot)->state = MARK_RESTING;
            unlist(world, slot);
        }
    }
}
