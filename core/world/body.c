// How a body is moved: by a change of the solids, and within an edit.
#include "geometry/cast.h"
#include "geometry/free_point.h"
#include "solve/recover.h"
#include "world/rope.h"
#include "world/solid_body.h"

Probe lr_body_probe(LariatWorld *world, Body *body) {
    double extent = max_of(world->state.solids.extent, max_norm(body->now.position)) + body->clearance;
    if (extent >= body->tolerance * 0x1p45) body->tolerance = lr_tolerance(extent);
    // It sees no solid body, so their sweeps have not outdated its cache.
    if (body->nearby.revision) body->nearby.revision += world->body_sweeps - body->seen_sweeps;
    body->seen_sweeps = world->body_sweeps;
    return own_probe(&world->work, &body->nearby, body->base.slot, body->tolerance);
}

Probe lr_body_landing_probe(LariatWorld *world, Body *body) {
    Probe probe = lr_body_probe(world, body);
    if (world->state.solids.one_way_count == 0) return probe;
    probe = workspace_probe(&world->work, PLAIN_CACHE, body->base.slot, probe.tolerance);
    probe.sight = &world->work.landing_sight;
    return probe;
}

void lr_body_carry(LariatWorld *world, Body *body, Vec to) {
    if (same_point(to, body->now.position)) return;
    body->now.position = to;
    if (has_sensors(world)) lr_sensors_note_way(world, body->base.slot, LARIAT_ANCHOR, to);
    FOR_EACH_TIE(world, body, tie) {
        Rope *rope = tie_rope(world, tie);
        if (!lr_world_enlist(world, &rope->base)) return;
        lr_rope_carry(world, rope, tie.end, to);
    }
}

void lr_body_slide(LariatWorld *world, Body *body, Vec from, Vec to, Points *pieces) {
    Probe probe = lr_body_landing_probe(world, body);
    lr_slide(&probe, from, to, body->clearance, pieces);
}

static bool sees_bodies_too(const void *context, uint32_t viewer, const Shape *shape) {
    const LariatWorld *world = context;
    if (!world->state.slots.items[shape->obstacle].filter.is_body) return lr_slot_sees(world, viewer, shape);
    return shape->obstacle != viewer && lr_slots_meet(world, viewer, shape->obstacle);
}

bool lr_body_place(LariatWorld *world, Body *body, Vec to) {
    body->now =
        (BodyState){.position = to, .placed_at = world->state.move_count, .resets = body->now.resets + 1};
    Probe probe =
        workspace_probe(&world->work, PLAIN_CACHE, body->base.slot, lr_body_probe(world, body).tolerance);
    probe.sight = &(Sight){.sees = sees_bodies_too, .context = world};
    return lr_nearest_free(&probe, NULL, body->clearance, INFINITY, &body->now.position);
}

void lr_wake_bodies_in(LariatWorld *world, Box box) {
    TreeSearch search;
    lr_world_search_objects(world, &search, region_of_box(box));
    for (Object *object; (object = lr_tree_next(&search));) {
        if (object_type(world, object) == LARIAT_BODY) body_wake(world, (Body *)object);
        if (object_type(world, object) == LARIAT_ROPE) lr_rope_wake_loads(world, (Rope *)object);
    }
}

static void release(Memory *memory, void *object) {
    Body *body = object;
    array_free(memory, &body->nearby.edges);
    lr_shape_free(memory, body->shape);
}

static void begin(LariatWorld *world, void *object) {
    Body *body = object;
    body->before = body->now;
    body->is_crushed = false;
    lr_body_probe(world, body);
    FOR_EACH_TIE(world, body, tie) {
        body->tolerance = max_of(body->tolerance, tie_rope(world, tie)->solver.tolerance);
    }
}

// Its ropes push their ends in the same way.
static void sweep_obstacle(LariatWorld *world, void *object, const Motion *motion) {
    Body *body = object;
    Track *track = &world->work.tracks[0];
    body->is_crushed |= body->now.is_buried;
    lr_push_disc(&world->work, motion, body->base.slot, body->tolerance, body->now.position, body->clearance,
                 track, &body->is_crushed);
    if (!has_failed(world)) body->now.position = array_last(track).point;
}

static void adapt(LariatWorld *world, void *object, const Change *change) {
    Body *body = object;
    Probe probe = lr_body_probe(world, body);
    body->now.is_buried = false;
    if (probe_is_open(&probe, body->now.position, body->clearance)) return;
    body->is_crushed = true;
    body->now.is_buried =
        !lr_free_disc(&world->work, body->base.slot, body->tolerance,
                      change->moved ? change->moved : change->fresh, body->clearance, &body->now.position);
}

static void finish(LariatWorld *world, void *object, bool failed) {
    Body *body = object;
    if (failed) body->now = body->before;
    if (failed && body->shape && body->shape->leaf)
        lr_solids_place(&world->state.solids, body->shape, (Pose){body->now.position, 0});
    body->has_swept = false;
    lr_world_fit(world, &body->base, body_box(body));
    if (body->is_updated) return;
    body_wake(world, body);
    // It may have been what a solid body, or one on a solid, rested on.
    if (world->state.solid_bodies > 0 && !same_point(body->now.position, body->before.position))
        lr_wake_bodies_in(world,
                          box_grown((Box){body->before.position, body->before.position}, body->clearance));
}

const ObjectClass lr_body_class = {.size = sizeof(Body),
                                   .release = release,
                                   .begin = begin,
                                   .sweep_obstacle = sweep_obstacle,
                                   .adapt = adapt,
                                   .finish = finish};

bool lr_body_reset(LariatWorld *world, Body *body, Vec to) {
    if (!lr_world_enlist(world, &body->base) || !lr_body_place(world, body, to)) return false;
    lr_sensors_note_jump(world, body->base.slot);
    if (body->shape) lr_solid_body_teleport(world, body);
    FOR_EACH_TIE(world, body, tie) {
        Rope *rope = tie_rope(world, tie);
        const Path *path = &rope->solver.path;
        if (!lr_rope_lay(world, rope, path_end(path, LARIAT_ANCHOR), path_end(path, LARIAT_HAND)))
            return false;
    }
    return true;
}
