// All the solids of a world, and the probe through which everything else looks at them.
#pragma once

#include "geometry/ghost.h"
#include "geometry/seams.h"

// All zeros is empty. The shapes belong to the caller.
typedef struct {
    Tree tree;
    Changes changed_objects; // by slot; the world also notes its other objects here
    Array(Leaf) boundaries;  // solid outside their boxes too
    double extent;           // the largest coordinate so far
    uint64_t revision;       // grows with every change
    uint64_t births;
    uint32_t one_way_count;
} Solids;

// A change of the solids. `gone` and `fresh` may be null.
typedef struct {
    uint32_t obstacle;
    const Shape *moved, *gone, *fresh;
    Box box;       // round all that was or is affected
    bool is_patch; // they are some tiles of a map that stays, and `fresh` is about to merge into it
} Change;

bool lr_solids_add(Memory *memory, Solids *solids, Shape *shape);
void lr_solids_remove(Solids *solids, Shape *shape);
void lr_solids_put_back(Memory *memory, Solids *solids,
                        Shape *shape); // undoes a removal, in the room that it left
void lr_solids_place(Solids *solids, Shape *shape, Pose pose);

static inline const Shape *solids_boundary(const Solids *solids, uint32_t index) {
    return solids->tree.nodes.items[solids->boundaries.items[index]].item;
}

// Yields each shape that may be solid in a region: those near it, then every boundary.
typedef struct {
    TreeSearch tree;
    const Solids *solids;
    uint32_t boundaries; // yielded so far
} ShapeSearch;

void lr_shape_search(ShapeSearch *search, const Solids *solids, Region region);
const Shape *lr_shape_next(ShapeSearch *search);

// An obstacle's shape, or null if it is not near the region.
const Shape *lr_solids_find(const Solids *solids, Region region, uint32_t obstacle);

// The solid that left a ghost, or null if that has gone.
const Shape *lr_solids_behind(const Solids *solids, const Ghost *ghost);

// Contact is decided to a tolerance of about a hundred roundings of the largest coordinate in play. Things
// rest at their exact distance, and only a move that would sink deeper than the tolerance is stopped.
#define RELATIVE_TOLERANCE 0x1p-45
double lr_tolerance(double extent);

// Nothing is thinner than a skin of a few tolerances, so rounding can never put it on the wrong side of a
// solid. An end's skin is the thicker one, so that it stays outside the rope's.
enum { ROPE_SKIN = 4, END_SKIN = 8 };

// Tolerances by which a rope may be sunk and still count as clear, and within which two places or lengths
// count as one. Each is a few skins, because a skin may be added at either end of a measure.
enum { ROPE_SLOP = 4 * ROPE_SKIN, END_SLOP = 4 * END_SKIN };

// The edges found by a probe's last search, with room round them, so that most calls need no new search.
// All zeros is empty.
typedef struct {
    Edges edges;
    Region region;
    float sharpest;   // the least radius of a corner that reaches into the region
    float cell_scale; // 0 until they have been sorted; see simulate/strand/shortlist.c
    uint64_t revision;
} Nearby;

// Says which shapes there are for whom; see world/filter.h.
typedef struct {
    bool (*sees)(const void *context, uint32_t viewer, const Shape *shape);
    const void *context;
    const Vec *gravity; // if it shows one-way shapes, whose tops face the other way
} Sight;

typedef struct {
    Memory *memory;
    const Solids *solids;
    const Sight *sight;
    uint32_t viewer; // the slot of the object that is looking
    Nearby *nearby;  // must be forgotten when the filters below change
    double tolerance;
    const Shape *only, *except;
    const Ghosts *ghosts; // when not null, seen in place of their solids, even one that is excepted
    const Edges *fence;   // when not null, more edges, which belong to no solid
    uint64_t unborn;      // when not 0, shapes of this birth or later are not seen
    SeamTable *seams;     // when not null, neither are the sides that flush rectangles share
} Probe;

static inline void nearby_forget(Nearby *nearby) {
    nearby->revision = 0;
}

// Forgets a long list from a region much larger than this, or small moves would go on paying for one leap.
static inline void nearby_trim(Nearby *nearby, double length, double reach) {
    const Region *region = &nearby->region;
    enum { SHORT_LIST = 8 }; // edges, which cost less to keep than to find again
    if (nearby->edges.count > SHORT_LIST &&
        (region->reach > 2 * reach || max_norm(sub(region->to, region->from)) > 2 * (length + reach)))
        nearby_forget(nearby);
}

static inline bool nearby_is_current(const Nearby *nearby, const Solids *solids) {
    return nearby->revision == solids->revision + 1;
}

// Empties every cache, after a change in who sees what.
static inline void solids_forget(Solids *solids) {
    solids->revision++;
}

// Whether the shape is there at all for the probe's viewer.
static inline bool probe_meets(const Probe *probe, const Shape *shape) {
    return probe->sight->sees(probe->sight->context, probe->viewer, shape);
}

static inline bool probe_failed(const Probe *probe) {
    return probe->memory->failure != LARIAT_OK;
}

void lr_probe_search(const Probe *probe, Region region, double room);

// Every edge that reaches into the region, and perhaps more. A new search looks `room` further than it must.
// The list lasts until the next call with the same Nearby.
static inline const Edges *probe_edges(const Probe *probe, Region region, double room) {
    region.reach += END_SLOP * probe->tolerance;
    if (!nearby_is_current(probe->nearby, probe->solids) || !region_holds(&probe->nearby->region, &region))
        lr_probe_search(probe, region, room);
    return &probe->nearby->edges;
}

// Whether no edge reaches into the region. If so, the probe answers at once for any place in it.
bool lr_probe_is_empty(const Probe *probe, Region region);

// A shape whose ring has the point on its solid side, or null.
const Shape *lr_probe_encloser(const Probe *probe, Vec point);

// Whether a disc fits at the point.
bool lr_probe_is_free(const Probe *probe, Vec point, double radius);
