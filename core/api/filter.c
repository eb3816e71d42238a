// The calls that say what meets what.
#include "api/filter.h"

#include <string.h>

#include "api/checks.h"
#include "dynamics/refilter.h"

static LariatStatus check_name(LariatWorld *world, const char *name) {
    REQUIRE(world, name && *name, "a layer needs a name, such as \"default\"");
    if (strlen(name) > LARIAT_MAX_LAYER_NAME)
        return fail(world, LARIAT_LIMIT, "a layer's name may have at most 255 bytes");
    return LARIAT_OK;
}

static LariatStatus check_object(LariatWorld *world, LariatObject object) {
    REQUIRE(world, object.world == world,
            "the object to ignore is of another world; use one of the same world");
    LariatType type = world_type_of(object);
    if (type == LARIAT_NOTHING)
        return fail(world, LARIAT_DESTROYED, "the object has been destroyed; use a living one");
    REQUIRE(world, type <= LARIAT_CHAIN, "only an obstacle, a line or a body has a layer and can be ignored");
    return LARIAT_OK;
}

LariatStatus lr_check_filter(LariatWorld *world, const LariatFilter *filter) {
    REQUIRE(world,
            (filter->ignored_layers || filter->ignored_layer_count == 0) &&
                (filter->ignored.items || filter->ignored.count == 0),
            "a filter's lists must be as long as their counts");
    LariatStatus status = filter->layer ? check_name(world, filter->layer) : LARIAT_OK;
    for (size_t i = 0; i < filter->ignored_layer_count && status == LARIAT_OK; i++)
        status = check_name(world, filter->ignored_layers[i]);
    for (size_t i = 0; i < filter->ignored.count && status == LARIAT_OK; i++)
        status = check_object(world, filter->ignored.items[i]);
    return status;
}

static LariatStatus apply_filter(LariatWorld *world, uint32_t slot, const LariatFilter *def) {
    Filter *filter = &slot_to_change(&world->state, slot)->filter;
    int layer = 0;
    LariatStatus status = def->layer ? lr_layer_intern(world, def->layer, &layer) : LARIAT_OK;
    filter->layer = (uint8_t)layer;
    for (size_t i = 0; i < def->ignored_layer_count && status == LARIAT_OK; i++) {
        status = lr_layer_intern(world, def->ignored_layers[i], &layer);
        if (status == LARIAT_OK) filter->ignored_layers |= (uint64_t)1 << layer;
    }
    for (size_t i = 0; i < def->ignored.count && status == LARIAT_OK; i++) {
        if (!lr_filter_set_ignored(world, slot, def->ignored.items[i].slot, true)) status = conclude(world);
    }
    return status;
}

LariatStatus lr_draft_begin(LariatWorld *world, LariatType type, const LariatFilter *filter, Draft *draft) {
    LariatStatus status = filter ? lr_check_filter(world, filter) : LARIAT_OK;
    if (status == LARIAT_OK) status = lr_world_make_room(world, type, 1);
    if (status != LARIAT_OK) return status;
    *draft = (Draft){world_next_slot(world), world->state.filters.names.count};
    slot_to_change(&world->state, draft->slot)->filter.is_body = type == LARIAT_BODY;
    return filter ? lr_draft_end(world, *draft, apply_filter(world, draft->slot, filter)) : LARIAT_OK;
}

LariatStatus lr_draft_end(LariatWorld *world, Draft draft, LariatStatus status) {
    if (status == LARIAT_OK) return status;
    lr_state_clear_filter(&world->state, draft.slot);
    world->state.filters.names.count = draft.names;
    lr_world_give_up_room(world);
    return status;
}

static const Filter *filter_of(LariatObject object) {
    return &object.world->state.slots.items[object.slot].filter;
}

static LariatStatus commit(LariatWorld *world) {
    world_start_edit(world);
    if (!has_failed(world)) lr_refilter(world);
    LariatStatus status = lr_world_commit(world);
    if (status == LARIAT_OK) {
        lr_refilter_end(world);
    } else {
        solids_forget(&world->state.solids);
    }
    return status;
}

static LariatStatus set_layers(LariatObject object, Filter filter, uint32_t old_names) {
    LariatWorld *world = object.world;
    Filter old = *filter_of(object);
    if (filter.layer == old.layer && filter.ignored_layers == old.ignored_layers) return LARIAT_OK;
    lr_refilter_begin(world, object.slot);
    slot_to_change(&object.world->state, object.slot)->filter = filter;
    LariatStatus status = commit(world);
    if (status == LARIAT_OK) return status;
    slot_to_change(&object.world->state, object.slot)->filter = old;
    world->state.filters.names.count = old_names;
    return status;
}

LariatStatus lariat_layer_of(LariatObject object, const char **layer) {
    LariatStatus status = check_object(object.world, object);
    if (status != LARIAT_OK) return status;
    REQUIRE(object.world, layer, "a place for the result is needed");
    *layer = lr_layer_name(object.world, filter_of(object)->layer);
    return LARIAT_OK;
}

LariatStatus lariat_set_layer(LariatObject object, const char *layer) {
    LariatStatus status = check_object(object.world, object);
    if (status == LARIAT_OK) status = check_name(object.world, layer);
    if (status != LARIAT_OK) return status;
    uint32_t names = object.world->state.filters.names.count;
    int number;
    status = lr_layer_intern(object.world, layer, &number);
    if (status != LARIAT_OK) return status;
    Filter filter = *filter_of(object);
    filter.layer = (uint8_t)number;
    return set_layers(object, filter, names);
}

LariatStatus lariat_ignore_layer(LariatObject object, const char *layer, bool is_ignored) {
    LariatStatus status = check_object(object.world, object);
    if (status == LARIAT_OK) status = check_name(object.world, layer);
    if (status != LARIAT_OK) return status;
    uint32_t names = object.world->state.filters.names.count;
    int number = lr_layer_find(object.world, layer);
    if (is_ignored) status = lr_layer_intern(object.world, layer, &number);
    if (status != LARIAT_OK || number < 0) return status;
    Filter filter = *filter_of(object);
    uint64_t bit = (uint64_t)1 << number;
    filter.ignored_layers = is_ignored ? filter.ignored_layers | bit : filter.ignored_layers & ~bit;
    return set_layers(object, filter, names);
}

LariatStatus lariat_ignore(LariatObject object, LariatObject other, bool is_ignored) {
    LariatWorld *world = object.world;
    LariatStatus status = check_object(world, object);
    if (status == LARIAT_OK) status = check_object(world, other);
    if (status != LARIAT_OK) return status;
    REQUIRE(world, object.slot != other.slot, "an object cannot ignore itself; name another, or a layer");
    if (lr_filter_ignores(world, object.slot, other.slot) == is_ignored) return LARIAT_OK;
    // Either one finds the pair, and there is less round a body than round a level's walls.
    lr_refilter_begin(world, world_type_of(object) == LARIAT_OBSTACLE ? other.slot : object.slot);
    if (has_failed(world) || !lr_filter_set_ignored(world, object.slot, other.slot, is_ignored))
        return conclude(world);
    status = commit(world);
    if (status != LARIAT_OK) lr_filter_set_ignored(world, object.slot, other.slot, !is_ignored);
    return status;
}

LariatStatus lariat_filter_of(LariatObject object, LariatFilter *filter) {
    LariatWorld *world = object.world;
    LariatStatus status = check_object(world, object);
    if (status != LARIAT_OK) return status;
    REQUIRE(world, filter, "a place for the result is needed");
    const Filter *own = filter_of(object);
    size_t layers = 0;
    for (int layer = 0; layer < LARIAT_MAX_LAYERS; layer++) {
        if (own->ignored_layers >> layer & 1) world->layers[layers++] = lr_layer_name(world, layer);
    }
    const Filters *filters = &world->state.filters;
    world->objects.count = 0;
    for (uint32_t i = 0; own->exceptions > 0 && i < filters->exceptions.count; i++) {
        Pair exception = filters->exceptions.items[i];
        if (exception.first == object.slot)
            (void)array_push(world_memory(world), &world->objects, world_handle(world, exception.second));
    }
    *filter = (LariatFilter){lr_layer_name(world, own->layer),
                             world->layers,
                             layers,
                             {world->objects.items, world->objects.count}};
    return conclude(world);
}
