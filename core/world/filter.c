#include "world/filter.h"

#include <string.h>

#include "world/rope.h"

static const Filter *filter_of(const State *state, uint32_t slot) {
    return &state->slots.items[slot].filter;
}

bool lr_filter_ignores(const LariatWorld *world, uint32_t slot, uint32_t other) {
    return lr_pairs_hold(&world->state.filters.exceptions, (Pair){slot, other});
}

bool lr_slots_meet(const LariatWorld *world, uint32_t a, uint32_t b) {
    const Filter *first = filter_of(&world->state, a), *second = filter_of(&world->state, b);
    if (first->is_tie || second->is_tie) return false;
    if (((first->ignored_layers >> second->layer) | (second->ignored_layers >> first->layer)) & 1)
        return false;
    if (first->exceptions == 0 || second->exceptions == 0) return true;
    return !lr_filter_ignores(world, a, b) && !lr_filter_ignores(world, b, a);
}

static bool line_sees(const LariatWorld *world, uint32_t line, const Shape *shape) {
    const State *state = &world->state;
    if (state->filters.passing.count > 0 &&
        lr_pairs_hold(&state->filters.passing, (Pair){line, shape->obstacle}))
        return false;
    return lr_slots_meet(world, line, shape->obstacle);
}

// The end of a rope goes wherever its body does, so the body must keep out of what would stop it.
static bool body_sees(const LariatWorld *world, uint32_t slot, const Shape *shape) {
    if (filter_of(&world->state, shape->obstacle)->is_body) return false; // the body solver's business
    if (lr_slots_meet(world, slot, shape->obstacle)) return true;
    const Body *body = world->state.slots.items[slot].object;
    if (!body) return false; // it is being made
    FOR_EACH_TIE(world, body, tie) {
        if (line_sees(world, tie_rope(world, tie)->solver.viewer, shape)) return true;
    }
    return false;
}

bool lr_slot_sees(const void *context, uint32_t viewer, const Shape *shape) {
    const LariatWorld *world = context;
    if (shape->is_sensor || shape->is_one_way) return false;
    return filter_of(&world->state, viewer)->is_body ? body_sees(world, viewer, shape)
                                                     : line_sees(world, viewer, shape);
}

bool lr_slot_sees_tops(const void *context, uint32_t viewer, const Shape *shape) {
    const LariatWorld *world = context;
    if (!shape->is_one_way) return lr_slot_sees(world, viewer, shape);
    return filter_of(&world->state, viewer)->is_body && lr_slots_meet(world, viewer, shape->obstacle);
}

bool lr_filter_set_ignored(LariatWorld *world, uint32_t slot, uint32_t other, bool is_ignored) {
    State *state = &world->state;
    if (lr_filter_ignores(world, slot, other) == is_ignored) return true;
    if (!toggle_pair(world, &state->filters.exceptions, (Pair){slot, other})) return false;
    uint32_t change = is_ignored ? 1 : (uint32_t)-1;
    slot_to_change(state, slot)->filter.exceptions += change;
    slot_to_change(state, other)->filter.exceptions += change;
    return true;
}

bool lr_filter_inherit(LariatWorld *world, uint32_t heir, uint32_t slot) {
    State *state = &world->state;
    const Filter *filter = filter_of(state, slot);
    slot_to_change(state, heir)->filter =
        (Filter){.ignored_layers = filter->ignored_layers, .layer = filter->layer};
    // An insertion can only make the loop meet an exception twice.
    for (uint32_t i = 0; filter->exceptions > 0 && i < state->filters.exceptions.count; i++) {
        Pair old = state->filters.exceptions.items[i];
        if (old.first == slot && !lr_filter_set_ignored(world, heir, old.second, true)) return false;
        if (old.second == slot && !lr_filter_set_ignored(world, old.first, heir, true)) return false;
    }
    Pairs *passing = &state->filters.passing;
    for (uint32_t body = 0, i; (i = lr_pairs_locate(passing, (Pair){slot, body + 1})) < passing->count &&
                               passing->items[i].first == slot;) {
        body = passing->items[i].second;
        if (!toggle_pair(world, passing, (Pair){heir, body})) return false;
    }
    return true;
}

const char *lr_layer_name(const LariatWorld *world, int layer) {
    if (layer == 0) return "default";
    const Filters *filters = &world->state.filters;
    for (size_t at = 0; at < filters->names.count; at += strlen(filters->names.items + at) + 1) {
        if (--layer == 0) return filters->names.items + at;
    }
    return NULL;
}

// As lr_layer_find, but a new name yields the number of layers.
static int layers_before(const LariatWorld *world, const char *name) {
    if (strcmp(name, lr_layer_name(world, 0)) == 0) return 0;
    const Filters *filters = &world->state.filters;
    int layer = 1;
    for (size_t at = 0; at < filters->names.count && strcmp(name, filters->names.items + at) != 0; layer++)
        at += strlen(filters->names.items + at) + 1;
    return layer;
}

int lr_layer_find(const LariatWorld *world, const char *name) {
    int layer = layers_before(world, name);
    return lr_layer_name(world, layer) ? layer : -1;
}

LariatStatus lr_layer_intern(LariatWorld *world, const char *name, int *layer) {
    *layer = layers_before(world, name);
    if (lr_layer_name(world, *layer)) return LARIAT_OK;
    if (*layer == LARIAT_MAX_LAYERS)
        return fail(world, LARIAT_LIMIT, "the world already has 64 layers; use one of those");
    Filters *filters = &world->state.filters;
    size_t size = strlen(name) + 1;
    if (!array_reserve(world_memory(world), &filters->names, filters->names.count + size))
        return conclude(world);
    // NOLINTNEXTLINE(clang-analyzer-core.NonNullParamChecker): the room has just been reserved
    memcpy(filters->names.items + filters->names.count, name, size);
    filters->names.count += (uint32_t)size;
    return LARIAT_OK;
}
