// The calls that ask what is in a place: along a ray, or in an area.
#include <stdlib.h>

#include "api/checks.h"
#include "api/filter.h"
#include "geometry/cast.h"
#include "geometry/overlap.h"
#include "world/drawn_line.h"
#include "world/grip.h"

// A ray is in no layer, so only its own filter counts.
typedef struct {
    const LariatWorld *world;
    uint64_t ignored_layers;
    LariatObjects ignored;
} RayFilter;

static bool ray_meets(const RayFilter *filter, uint32_t slot) {
    const Filter *own = &filter->world->state.slots.items[slot].filter;
    if (own->is_tie || filter->ignored_layers >> own->layer & 1) return false;
    for (size_t i = 0; i < filter->ignored.count; i++) {
        if (filter->ignored.items[i].slot == slot) return false;
    }
    return true;
}

static bool ray_sees(const void *filter, uint32_t viewer, const Shape *shape) {
    (void)viewer;
    return !shape->is_sensor && ray_meets(filter, shape->obstacle);
}

// Replaces the hit if the ray meets a body sooner. `reach` is how far it gets otherwise.
static void cast_at_bodies(LariatWorld *world, const RayFilter *filter, Vec from, Vec direction, double reach,
                           LariatHit *hit) {
    TreeSearch search;
    lr_world_search_objects(world, &search, (Region){from, add_scaled(from, direction, reach), 0});
    for (const Object *object; (object = lr_tree_next(&search));) {
        if (object_type(world, object) != LARIAT_BODY || !ray_meets(filter, object->slot)) continue;
        const Body *body = (const Body *)object;
        Edge disc = {.from = body->now.position, .to = body->now.position};
        Contact contact = {.normal = neg(direction)};
        bool is_inside = distance(from, disc.from) < body->radius - END_SKIN * body->tolerance;
        double travel = is_inside ? 0 : lr_edge_entry(&disc, from, direction, body->radius, &contact);
        if (travel > reach || (travel == reach && hit->obstacle.object.world)) continue;
        reach = travel;
        *hit = (LariatHit){
            {world_handle(world, object->slot)}, add_scaled(from, direction, travel), contact.normal};
    }
}

LariatStatus lariat_world_ray_cast_with(LariatWorld *world, LariatVec from, LariatVec to,
                                        const LariatRayFilter *def, LariatHit *hit) {
    REQUIRE(world, world && hit, "a world and a hit are needed");
    REQUIRE_PLACE(world, from);
    REQUIRE_PLACE(world, to);
    RayFilter filter = {.world = world};
    if (def) {
        LariatStatus status = lr_check_filter(
            world, &(LariatFilter){NULL, def->ignored_layers, def->ignored_layer_count, def->ignored});
        if (status != LARIAT_OK) return status;
        filter.ignored = def->ignored;
        for (size_t i = 0; i < def->ignored_layer_count; i++) {
            int layer = lr_layer_find(world, def->ignored_layers[i]);
            if (layer >= 0) filter.ignored_layers |= (uint64_t)1 << layer;
        }
    }
    double extent = max_of(world->state.solids.extent, max_norm(from));
    Probe probe = workspace_probe(&world->work, PLAIN_CACHE, 0, lr_tolerance(extent));
    probe.sight = &(Sight){ray_sees, &filter, &world->state.gravity};
    Hit found;
    *hit = (LariatHit){0};
    bool is_stopped = lr_cast_ray(&probe, from, to, &found);
    // A wall of no thickness is the same from both sides, so the point must tell which one was hit.
    if (is_stopped && shape_is_thin_wall(world_shape(world, found.edge.id.obstacle)) &&
        !same_point(found.point, from))
        found.point = add_scaled(found.point, found.normal, probe.tolerance);
    if (is_stopped)
        *hit = (LariatHit){{world_handle(world, found.edge.id.obstacle)}, found.point, found.normal};
    if (def && def->hits_bodies)
        cast_at_bodies(world, &filter, from, unit_or(sub(to, from), (Vec){1, 0}),
                       distance(from, is_stopped ? found.point : to), hit);
    hit->normal = add(hit->normal, (Vec){0, 0}); // a negative zero would print as "-0"
    return conclude(world);
}

LariatStatus lariat_world_ray_cast(LariatWorld *world, LariatVec from, LariatVec to, LariatHit *hit) {
    return lariat_world_ray_cast_with(world, from, to, NULL, hit);
}

static bool touches_object(LariatWorld *world, Area area, uint32_t slot) {
    const Body *body = ref_find(world, slot_ref(world, slot), LARIAT_BODY);
    if (!body) return lr_line_touches(world, slot, area);
    return lr_area_touches_segment(area, body->now.position, body->now.position, body->radius);
}

static int compare_ages(const void *a, const void *b) {
    const LariatObject *first = a, *second = b;
    const Slot *slots = first->world->state.slots.items;
    return (slots[first->slot].order > slots[second->slot].order) -
           (slots[first->slot].order < slots[second->slot].order);
}

static LariatStatus query(LariatWorld *world, Area area, LariatObjects *objects) {
    Memory *memory = world_memory(world);
    area.radius += world_slop(world, area.box);
    world->objects.count = 0;
    ShapeSearch shapes;
    lr_shape_search(&shapes, &world->state.solids, region_of_area(area));
    for (const Shape *shape; (shape = lr_shape_next(&shapes));) {
        if (lr_area_touches_shape(memory, &world->sensing.edges, area, shape))
            (void)array_push(memory, &world->objects, world_handle(world, shape->obstacle));
    }
    TreeSearch search;
    lr_world_search_objects(world, &search, region_of_area(area));
    for (const Object *object; (object = lr_tree_next(&search));) {
        uint32_t slot = object_viewer(world, object);
        if (!world->state.slots.items[slot].filter.is_tie && touches_object(world, area, slot))
            (void)array_push(memory, &world->objects, world_handle(world, slot));
    }

    // A solid body is found twice, and a line once for each span.
    LariatObject *found = world->objects.items;
    if (world->objects.count > 1) qsort(found, world->objects.count, sizeof *found, compare_ages);
    size_t kept = 0;
    for (uint32_t i = 0; i < world->objects.count; i++) {
        if (kept == 0 || found[i].slot != found[kept - 1].slot) found[kept++] = found[i];
    }
    *objects = (LariatObjects){found, kept};
    return conclude(world);
}

LariatStatus lariat_world_query_circle(LariatWorld *world, LariatVec center, double radius,
                                       LariatObjects *objects) {
    REQUIRE(world, world && objects, "a world and a list are needed");
    REQUIRE_PLACE(world, center);
    REQUIRE(world, is_size(radius), "radius must be from 0 to 1e9");
    return query(world, (Area){{center, center}, radius}, objects);
}

LariatStatus lariat_world_query_rectangle(LariatWorld *world, LariatVec corner, LariatVec size,
                                          LariatObjects *objects) {
    REQUIRE(world, world && objects, "a world and a list are needed");
    REQUIRE_PLACE(world, corner);
    REQUIRE(world, size.x >= 0 && size.y >= 0 && is_place(mul(size, 0.5)),
            "width and height must be from 0 to 2e9");
    return query(world, (Area){{corner, add(corner, size)}, 0}, objects);
}
