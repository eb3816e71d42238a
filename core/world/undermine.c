#include "world/undermine.h"

#include "world/chain.h"
#include "world/rope.h"

// The tile under a disc is the nearest, within a tile of its rim. On a seam, either tile holds it.
static bool has_lost_hold(const Shape *map, const Shape *removed, Vec point, double radius,
                          double tolerance) {
    double reach = radius + max_norm(shape_tiles(map)->tile_size);
    return lr_tiles_distance(shape_tiles(removed), point, reach) + tolerance <
           lr_tiles_distance(shape_tiles(map), point, reach);
}

static bool is_on(const LariatWorld *world, Ref carrier, const Shape *map) {
    return ref_find(world, carrier, LARIAT_OBSTACLE) == map;
}

static void undermine_rope(LariatWorld *world, Rope *rope, const Shape *map, const Shape *removed) {
    const Path *path = &rope->solver.path;
    if (is_on(world, rope->attachments[LARIAT_ANCHOR], map) &&
        has_lost_hold(map, removed, path_end(path, LARIAT_ANCHOR), path->radius, rope->solver.tolerance)) {
        world_stir(world, rope->base.slot);
        rope->attachments[LARIAT_ANCHOR] = (Ref){0};
    }
}

static void undermine_chain(LariatWorld *world, ChainObject *object, const Shape *map, const Shape *removed) {
    Chain *chain = &object->chain;
    for (uint32_t i = chain->pins.count; i-- > 0;) {
        const Pin *pin = &chain->pins.items[i];
        Vec point = add(map->pose.position, rotate(pin->hold, shape_tiles(map)->frame.turn));
        if (is_on(world, pin->carrier, map) &&
            has_lost_hold(map, removed, point, chain->strand.radius, chain->strand.tolerance)) {
            world_stir(world, object->base.slot);
            lr_chain_unpin(chain, pin->bead);
        }
    }
}

void lr_undermine(LariatWorld *world, const Shape *map, const Shape *removed) {
    TreeSearch search;
    lr_world_search_objects(world, &search, region_of_box(patch_box(removed)));
    for (Object *object; (object = lr_tree_next(&search));) {
        LariatType type = object_type(world, object);
        if (type == LARIAT_ROPE) undermine_rope(world, (Rope *)object, map, removed);
        if (type == LARIAT_CHAIN) undermine_chain(world, (ChainObject *)object, map, removed);
    }
}
