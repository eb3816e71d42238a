#include "world/sensors.h"

#include "world/drawn_line.h"
#include "world/grip.h"

static const Body *body_in(const LariatWorld *world, uint32_t slot) {
    return ref_find(world, slot_ref(world, slot), LARIAT_BODY);
}

// Null unless it is being watched.
static Watch *watch_of(const Sensing *sensing, uint32_t slot) {
    uint32_t index = slot < sensing->watch_of.count ? sensing->watch_of.items[slot] : 0;
    return index ? &sensing->watches.items[index - 1] : NULL;
}

void lr_sensors_watch(LariatWorld *world, uint32_t slot) {
    Sensing *sensing = &world->sensing;
    Memory *memory = world_memory(world);
    LariatType type = world->state.slots.items[slot].type;
    if (type == LARIAT_NOTHING || type > LARIAT_CHAIN) return;
    if (!array_reserve(memory, &sensing->watch_of, slot + 1u)) return;
    while (sensing->watch_of.count <= slot) sensing->watch_of.items[sensing->watch_of.count++] = 0;
    if (sensing->watch_of.items[slot]) return;
    Watch watch = {.slot = slot, .first_curve = sensing->old_curves.count};
    if (type == LARIAT_BODY) {
        watch.start = body_in(world, slot)->now.position;
    } else {
        lr_line_append_curves(world, slot, false, &sensing->old_curves);
        watch.curve_count = sensing->old_curves.count - watch.first_curve;
    }
    if (array_push(memory, &sensing->watches, watch)) sensing->watch_of.items[slot] = sensing->watches.count;
}

void lr_sensors_note_way(LariatWorld *world, uint32_t slot, LariatEnd end, Vec to) {
    Sensing *sensing = &world->sensing;
    Watch *watch = watch_of(sensing, slot);
    if (!watch || !array_push(world_memory(world), &sensing->ways, (WayPoint){to, 0})) return;
    *(watch->last[end] ? &sensing->ways.items[watch->last[end] - 1].next : &watch->first[end]) =
        sensing->ways.count;
    watch->last[end] = sensing->ways.count;
}

void lr_sensors_note_jump(LariatWorld *world, uint32_t slot) {
    Watch *watch = watch_of(&world->sensing, slot);
    if (watch) watch->has_jumped = true;
}

void lr_sensors_watch_mover(LariatWorld *world, const Shape *sensor, Region region) {
    world->sensing.mover = sensor;
    world->sensing.mover_start = sensor->pose;
    if (sensor->kind == LARIAT_BOUNDARY) region.reach = 1e3 * LARIAT_MAX_COORDINATE;
    TreeSearch search;
    lr_world_search_objects(world, &search, region);
    for (const Object *object; (object = lr_tree_next(&search));) {
        uint32_t slot = object_viewer(world, object);
        if (lr_slots_meet(world, slot, sensor->obstacle)) lr_sensors_watch(world, slot);
    }
}

// Keeps the list in order of the way. Few are out of order, and most lists are empty.
static void add_crossing(LariatWorld *world, Crossing crossing) {
    Sensing *sensing = &world->sensing;
    if (!array_push(world_memory(world), &sensing->crossings, crossing)) return;
    Crossing *place = &array_last(&sensing->crossings);
    for (; place > sensing->crossings.items && place[-1].along > crossing.along; place--) *place = place[-1];
    *place = crossing;
}

static void compare(LariatWorld *world, const Watch *watch, double radius, const Shape *sensor) {
    Pair overlap = {watch->slot, sensor->obstacle};
    bool was_in = lr_pairs_hold(&world->state.sensors.overlaps, overlap),
         meets = lr_slots_meet(world, watch->slot, sensor->obstacle);
    if (!was_in && !meets) return;
    Meeting meeting = lr_sensor_meet(world, watch, radius, sensor);
    bool is_in = meets && meeting.is_in;
    if (!was_in && meeting.has_touched)
        add_crossing(world, (Crossing){sensor->obstacle, true, meeting.first_along, meeting.first});
    if (!is_in && (was_in || meeting.has_touched))
        add_crossing(world, (Crossing){sensor->obstacle, false, meeting.last_along, meeting.last});
    if (is_in != was_in) (void)array_push(world_memory(world), &world->sensing.toggles, overlap);
}

static Box box_with_curves(Box box, const Curves *curves, uint32_t first, uint32_t count) {
    for (uint32_t i = first; i < first + count; i++) box = box_union(box, curve_box(&curves->items[i]));
    return box;
}

// Round all that the object's centre, or its centre line, has passed over.
static Box swept_box(const LariatWorld *world, const Watch *watch) {
    const Sensing *sensing = &world->sensing;
    const Body *body = body_in(world, watch->slot);
    Box box =
        body ? box_of(watch->start, body->now.position) : (Box){{INFINITY, INFINITY}, {-INFINITY, -INFINITY}};
    box = box_with_curves(box, &sensing->old_curves, watch->first_curve, watch->curve_count);
    box = box_with_curves(box, &sensing->new_curves, 0, sensing->new_curves.count);
    for (LariatEnd end = LARIAT_ANCHOR; end <= LARIAT_HAND; end++) {
        for (uint32_t i = watch->first[end]; i; i = sensing->ways.items[i - 1].next)
            box = box_with(box, sensing->ways.items[i - 1].to);
    }
    return box;
}

// Compares with each sensor once: those that the object was in, then those that it may have touched.
static void find_crossings(LariatWorld *world, const Watch *watch, double radius) {
    const State *state = &world->state;
    const Sensors *sensors = &state->sensors;
    const Shape *mover = world->sensing.mover;
    for (uint32_t i = lr_pairs_locate(&sensors->overlaps, (Pair){watch->slot, 0});
         i < sensors->overlaps.count && sensors->overlaps.items[i].first == watch->slot; i++) {
        const Shape *sensor = state->slots.items[sensors->overlaps.items[i].second].object;
        if (sensor) compare(world, watch, radius, sensor); // null while this edit destroys it
    }
    if (mover && !lr_pairs_hold(&sensors->overlaps, (Pair){watch->slot, mover->obstacle}))
        compare(world, watch, radius, mover);

    Box box = swept_box(world, watch);
    if (box.low.x > box.high.x) return; // a chain with every link broken
    ShapeSearch search;
    lr_shape_search(&search, &state->solids, region_of_box(box_grown(box, radius + world_slop(world, box))));
    for (const Shape *shape; (shape = lr_shape_next(&search));) {
        if (shape->is_sensor && shape != mover &&
            !lr_pairs_hold(&sensors->overlaps, (Pair){watch->slot, shape->obstacle}))
            compare(world, watch, radius, shape);
    }
}

static LariatEvent event_of(LariatWorld *world, bool is_entry, Pair overlap, Vec point) {
    return (LariatEvent){.type = is_entry ? LARIAT_ENTER : LARIAT_LEAVE,
                         .source = world_handle(world, overlap.second),
                         .other = world_handle(world, overlap.first),
                         .point = point};
}

void lr_sensors_report(LariatWorld *world) {
    Sensing *sensing = &world->sensing;
    Memory *memory = world_memory(world);
    for (uint32_t i = 0; i < sensing->watches.count && !memory->failure; i++) {
        const Watch *watch = &sensing->watches.items[i];
        if (watch->slot == 0) continue; // it has been removed
        const Body *body = body_in(world, watch->slot);
        sensing->new_curves.count = sensing->crossings.count = 0;
        double radius =
            body ? body->radius : lr_line_append_curves(world, watch->slot, true, &sensing->new_curves);
        if (!memory->failure) find_crossings(world, watch, radius);
        for (uint32_t k = 0; k < sensing->crossings.count; k++) {
            Crossing crossing = sensing->crossings.items[k];
            Pair overlap = {watch->slot, crossing.sensor};
            (void)array_push(memory, &world->events,
                             event_of(world, crossing.is_entry, overlap, crossing.point));
        }
    }
    Sensors *sensors = &world->state.sensors;
    if (array_reserve(memory, &sensors->overlaps, sensors->overlaps.count + sensing->toggles.count))
        lr_sensors_make_room(world);
}

void lr_sensors_finish(LariatWorld *world, bool failed) {
    Sensing *sensing = &world->sensing;
    Sensors *sensors = &world->state.sensors;
    for (uint32_t i = 0; i < sensing->toggles.count && !failed; i++)
        toggle_pair(world, &sensors->overlaps, sensing->toggles.items[i]);
    for (uint32_t i = 0; i < sensing->watches.count; i++)
        sensing->watch_of.items[sensing->watches.items[i].slot] = 0;
    sensing->watches.count = sensing->ways.count = sensing->old_curves.count = sensing->toggles.count = 0;
    sensing->mover = NULL;
}

void lr_sensors_update(LariatWorld *world) {
    State *state = &world->state;
    for (LariatType type = LARIAT_SOLVER; state->sensors.is_stale && type <= LARIAT_CHAIN; type++) {
        FOR_EACH_STIRRED(world, type, slot) {
            Object *object = state->slots.items[slot].object;
            if (object->is_unsensed) lr_sensors_watch(world, object_viewer(world, object));
            object->is_unsensed = false;
        }
    }
    uint32_t events = world->events.count;
    if (!has_failed(world)) lr_sensors_report(world);
    state->sensors.is_stale = false;
    for (LariatType type = LARIAT_SOLVER; has_failed(world) && type <= LARIAT_CHAIN; type++) {
        FOR_EACH_SLOT(state, type, slot) mark_unsensed(world, state->slots.items[slot].object);
    }
    if (has_failed(world)) world->events.count = events;
    lr_sensors_finish(world, has_failed(world));
}

void lr_sensors_note_area(LariatWorld *world, Box box) {
    TreeSearch search;
    lr_world_search_objects(world, &search, region_of_box(box_grown(box, world_slop(world, box))));
    for (Object *object; (object = lr_tree_next(&search));) mark_unsensed(world, object);
}

void lr_sensors_note_change(LariatWorld *world, uint32_t sensor, bool was_there, bool is_there, Box box) {
    Sensors *sensors = &world->state.sensors;
    sensors->count += (uint32_t)(is_there - was_there);
    if (is_there) {
        lr_sensors_note_area(world, box);
    } else {
        lr_state_drop_pairs(&world->state, &sensors->overlaps, sensor);
    }
}

bool lr_sensors_make_room(LariatWorld *world) {
    size_t leaving = (size_t)world->state.sensors.overlaps.count + world->sensing.toggles.count;
    // One more for the event that tells why they leave.
    return leaving == 0 ||
           array_reserve(world_memory(world), &world->events, world->events.count + leaving + 1);
}

void lr_sensors_remove(LariatWorld *world, uint32_t slot) {
    Sensors *sensors = &world->state.sensors;
    Watch *watch = watch_of(&world->sensing, slot);
    if (watch) watch->slot = world->sensing.watch_of.items[slot] = 0;
    const Body *body = body_in(world, slot);
    for (uint32_t i = lr_pairs_locate(&sensors->overlaps, (Pair){slot, 0});
         i < sensors->overlaps.count && sensors->overlaps.items[i].first == slot;) {
        Pair overlap = sensors->overlaps.items[i];
        const Shape *sensor = world->state.slots.items[overlap.second].object;
        LariatEvent event =
            event_of(world, false, overlap, body ? body->now.position : sensor->pose.position);
        (void)array_push(world_memory(world), &world->events, event);
        toggle_pair(world, &sensors->overlaps, overlap);
    }
}

void lr_sensing_free(Memory *memory, Sensing *sensing) {
    array_free(memory, &sensing->watches);
    array_free(memory, &sensing->watch_of);
    array_free(memory, &sensing->ways);
    array_free(memory, &sensing->old_curves);
    array_free(memory, &sensing->new_curves);
    for (int i = 0; i < 2; i++) array_free(memory, &sensing->carried[i]);
    array_free(memory, &sensing->edges);
    array_free(memory, &sensing->crossings);
    array_free(memory, &sensing->toggles);
}
