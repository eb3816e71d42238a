// The checks of grips and of the spans that they cut lines into; see world/grip.h.
#include <string.h>

#include "save/check.h"
#include "world/chain_spans.h"

// How a slot has been reached.
enum { BY_SPANS = 1, BY_LIST = 2 };

static bool names(const LariatWorld *world, Ref ref, uint32_t slot) {
    return ref.slot == slot && ref_type(world, ref) != LARIAT_NOTHING;
}

static bool is_first_visit(uint8_t *marks, uint32_t slot, uint8_t how) {
    bool is_first = !(marks[slot] & how);
    marks[slot] |= how;
    return is_first;
}

// `stretch` is null for a rope.
static const char *check_spans(const LariatWorld *world, uint32_t line, Ref first, const Stretch *stretch,
                               uint8_t *marks) {
    const Grip *behind = NULL;
    for (Ref ref = first;; ref = behind->spans[LARIAT_HAND]) {
        const Rope *span = ref_find(world, ref, LARIAT_ROPE);
        CHECK(span && span->solver.viewer == line && is_first_visit(marks, ref.slot, BY_SPANS),
              "a line lacks a span");
        CHECK(behind ? names(world, span->grips[LARIAT_ANCHOR], behind->base.slot) &&
                           names(world, span->attachments[LARIAT_ANCHOR], behind->body.slot)
                     : !span->grips[LARIAT_ANCHOR].slot,
              "a span is not at its grip");
        if (!span->grips[LARIAT_HAND].slot) return NULL;
        behind = ref_find(world, span->grips[LARIAT_HAND], LARIAT_GRIP);
        CHECK(behind && names(world, behind->line, line) &&
                  names(world, behind->spans[LARIAT_ANCHOR], ref.slot) &&
                  names(world, span->attachments[LARIAT_HAND], behind->body.slot) &&
                  is_first_visit(marks, behind->base.slot, BY_SPANS),
              "a span is not at its grip");
        CHECK(!stretch || (behind->link >= stretch->first && behind->link < stretch->last),
              "a grip is off its chain");
    }
}

static const char *check_loads(const LariatWorld *world, const ChainObject *object, uint8_t *marks) {
    uint32_t links = chain_link_count(&object->chain), passed = 0;
    for (uint32_t i = 0; i < object->stretches.count; i++) {
        const Stretch *stretch = &object->stretches.items[i];
        CHECK(stretch->first >= passed && stretch->first < stretch->last && stretch->last <= links &&
                  stretch->start <= stretch->end,
              "a chain's stretches are out of order");
        passed = stretch->last;
        CHECK_ALSO(check_spans(world, object->base.slot, stretch->span, stretch, marks));
    }
    for (uint32_t i = 0; i < object->grips.count; i++) {
        const Grip *grip = ref_find(world, object->grips.items[i], LARIAT_GRIP);
        CHECK(grip && names(world, grip->line, object->base.slot) &&
                  is_first_visit(marks, grip->base.slot, BY_LIST) && grip->link < links &&
                  (grip->bead <= links || grip->bead == NO_BEAD),
              "a grip is off its chain");
    }
    return NULL;
}

const char *lr_check_grips(LariatWorld *world) {
    const State *state = &world->state;
    uint8_t *marks = workspace_bytes(&world->work, state->slots.count);
    if (!marks) return NULL;
    memset(marks, 0, state->slots.count);
    FOR_EACH_SLOT(state, LARIAT_ROPE, slot) {
        if (!span_is_hidden(state->slots.items[slot].object))
            CHECK_ALSO(check_spans(world, slot, slot_ref(world, slot), NULL, marks));
    }
    FOR_EACH_SLOT(state, LARIAT_CHAIN, slot)
        CHECK_ALSO(check_loads(world, state->slots.items[slot].object, marks));
    FOR_EACH_SLOT(state, LARIAT_ROPE, slot) CHECK(marks[slot], "a span is of no line");
    FOR_EACH_SLOT(state, LARIAT_GRIP, slot) {
        const Grip *grip = state->slots.items[slot].object;
        bool has_spans = grip->spans[LARIAT_ANCHOR].slot || grip->spans[LARIAT_HAND].slot;
        int expected = ref_type(world, grip->line) != LARIAT_CHAIN ? BY_SPANS
                       : has_spans                                 ? BY_SPANS | BY_LIST
                                                                   : BY_LIST;
        CHECK(marks[slot] == expected && ref_type(world, grip->body) == LARIAT_BODY,
              "a grip has no line, or no body");
    }
    return NULL;
}
