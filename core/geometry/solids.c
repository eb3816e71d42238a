#include "geometry/solids.h"

#define MOVER_ROOM 0.125   // of its size: what has moved once will move again, so its box is left larger
#define LEAST_EXTENT 1e-30 // gives an empty world a tolerance whose square does not underflow

static void note_change(Solids *solids, const Shape *shape, Box box) {
    changes_note(&solids->changed_objects, shape->obstacle);
    solids->extent = max_of(solids->extent, max_of(max_norm(box.low), max_norm(box.high)));
    solids->revision++;
}

bool lr_solids_add(Memory *memory, Solids *solids, Shape *shape) {
    bool is_boundary = shape->kind == LARIAT_BOUNDARY;
    if (is_boundary && !array_reserve(memory, &solids->boundaries, solids->boundaries.count + 1u))
        return false;
    Box box = lr_shape_box(shape);
    shape->leaf = lr_tree_insert(memory, &solids->tree, box, shape);
    if (!shape->leaf) return false;
    if (is_boundary) solids->boundaries.items[solids->boundaries.count++] = shape->leaf;
    shape->birth = ++solids->births;
    solids->one_way_count += shape->is_one_way;
    note_change(solids, shape, box);
    return true;
}

void lr_solids_remove(Solids *solids, Shape *shape) {
    for (uint32_t i = 0; shape->kind == LARIAT_BOUNDARY && i < solids->boundaries.count; i++) {
        if (solids->boundaries.items[i] == shape->leaf) {
            solids->boundaries.items[i] = solids->boundaries.items[--solids->boundaries.count];
        }
    }
    lr_tree_remove(&solids->tree, shape->leaf);
    changes_note(&solids->changed_objects, shape->obstacle);
    shape->leaf = 0;
    solids->one_way_count -= shape->is_one_way;
    solids->revision++;
}

void lr_solids_put_back(Memory *memory, Solids *solids, Shape *shape) {
    uint64_t birth = shape->birth;
    lr_solids_add(memory, solids, shape);
    shape->birth = birth;
}

void lr_solids_place(Solids *solids, Shape *shape, Pose pose) {
    lr_shape_place(shape, pose);
    Box box = lr_shape_box(shape);
    note_change(solids, shape, box);
    if (box_holds(tree_box(&solids->tree, shape->leaf), box)) return;
    lr_tree_move(&solids->tree, shape->leaf, box_grown(box, MOVER_ROOM * max_norm(sub(box.high, box.low))));
}

void lr_shape_search(ShapeSearch *search, const Solids *solids, Region region) {
    lr_tree_search(&search->tree, &solids->tree, region);
    search->solids = solids;
    search->boundaries = 0;
}

const Shape *lr_shape_next(ShapeSearch *search) {
    for (const Shape *shape; (shape = lr_tree_next(&search->tree));) {
        if (shape->kind != LARIAT_BOUNDARY) return shape;
    }
    const Solids *solids = search->solids;
    return search->boundaries < solids->boundaries.count ? solids_boundary(solids, search->boundaries++)
                                                         : NULL;
}

const Shape *lr_solids_find(const Solids *solids, Region region, uint32_t obstacle) {
    TreeSearch search;
    lr_tree_search(&search, &solids->tree, region);
    const Shape *shape;
    while ((shape = lr_tree_next(&search)) && shape->obstacle != obstacle) {
    }
    return shape;
}

const Shape *lr_solids_behind(const Solids *solids, const Ghost *ghost) {
    TreeSearch search;
    lr_tree_search(&search, &solids->tree, region_round(ghost->landmark, 0));
    const Shape *shape;
    while ((shape = lr_tree_next(&search)) && shape->birth != ghost->birth) {
    }
    return shape;
}

double lr_tolerance(double extent) {
    int exponent;
    frexp(max_of(extent, LEAST_EXTENT), &exponent);
    return ldexp(RELATIVE_TOLERANCE, exponent);
}

static bool sees(const Probe *probe, const Shape *shape) {
    if (!probe_meets(probe, shape) || ghost_index(probe->ghosts, shape) >= 0) return false;
    if (probe->only) return shape == probe->only;
    return shape != probe->except && (!probe->unborn || shape->birth < probe->unborn);
}

// The solid that a ghost stands for, or null if the probe does not see it.
static const Shape *seen_behind(const Probe *probe, const Ghost *ghost) {
    const Shape *real = probe->only ? probe->only : lr_solids_behind(probe->solids, ghost);
    return real && real->birth == ghost->birth && probe_meets(probe, real) ? real : NULL;
}

static void gather_ghosts(const Probe *probe, const Region *region) {
    for (uint32_t i = 0; i < probe->ghosts->count; i++) {
        const Ghost *ghost = &probe->ghosts->items[i];
        const Shape *real = region_meets_box(region, ghost_box(ghost)) ? seen_behind(probe, ghost) : NULL;
        if (real) lr_ghost_gather(probe->memory, ghost, real, region, &probe->nearby->edges);
    }
}

void lr_probe_search(const Probe *probe, Region region, double room) {
    Nearby *nearby = probe->nearby;
    region.reach += room;
    nearby->region = region;
    nearby->edges.count = 0;
    nearby->cell_scale = 0;
    if (probe->only) {
        if (sees(probe, probe->only)) lr_shape_gather(probe->memory, probe->only, &region, &nearby->edges);
    } else {
        TreeSearch search;
        lr_tree_search(&search, &probe->solids->tree, region);
        for (const Shape *shape; (shape = lr_tree_next(&search));) {
            if (sees(probe, shape)) lr_shape_gather(probe->memory, shape, &region, &nearby->edges);
        }
    }
    if (probe->ghosts) gather_ghosts(probe, &region);
    for (uint32_t i = 0; probe->fence && i < probe->fence->count; i++)
        (void)array_push(probe->memory, &nearby->edges, probe->fence->items[i]);
    if (probe->seams) lr_drop_seams(probe->memory, &nearby->edges, probe->seams);
    nearby->sharpest = INFINITY;
    for (uint32_t i = 0; i < nearby->edges.count; i++) {
        const Edge *edge = &nearby->edges.items[i];
        if (edge->has_corner && edge->radius < nearby->sharpest &&
            region_holds_disc(&region, edge->from, -edge->radius))
            nearby->sharpest = (float)edge->radius;
    }
    nearby->revision = probe_failed(probe) ? 0 : probe->solids->revision + 1;
}

bool lr_probe_is_empty(const Probe *probe, Region region) {
    nearby_forget(probe->nearby);
    if (probe_edges(probe, region, 0)->count == 0) return true;
    nearby_forget(probe->nearby); // a long list would slow every small query
    return false;
}

const Shape *lr_probe_encloser(const Probe *probe, Vec point) {
    TreeSearch search;
    lr_tree_search(&search, &probe->solids->tree, region_round(point, 0));
    for (const Shape *shape; (shape = lr_tree_next(&search));) {
        if (shape->kind != LARIAT_BOUNDARY && !shape->is_one_way && sees(probe, shape) &&
            lr_shape_encloses(shape, point))
            return shape;
    }
    for (uint32_t i = 0; i < probe->solids->boundaries.count; i++) {
        const Shape *shape = solids_boundary(probe->solids, i);
        if (sees(probe, shape) && lr_shape_encloses(shape, point)) return shape;
    }
    for (uint32_t i = 0; probe->ghosts && i < probe->ghosts->count; i++) {
        const Ghost *ghost = &probe->ghosts->items[i];
        const Shape *real =
            box_holds(ghost_box(ghost), (Box){point, point}) ? seen_behind(probe, ghost) : NULL;
        if (real && lr_ghost_encloses(ghost, real, point)) return real;
    }
    return NULL;
}

bool lr_probe_is_free(const Probe *probe, Vec point, double radius) {
    const Edges *edges = probe_edges(probe, region_round(point, radius), 0);
    for (uint32_t i = 0; i < edges->count; i++) {
        const Edge *edge = &edges->items[i];
        double needed = max_of(radius, END_SKIN * probe->tolerance);
        if (edge_contact(edge, point).gap < needed - probe->tolerance) return false;
    }
    return !lr_probe_encloser(probe, point);
}
