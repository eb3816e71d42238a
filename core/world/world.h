// The store of a world: its objects, the index of where they are, and edits that can be undone.
#pragma once

#include "base/ref.h"
#include "stroke/curves.h"
#include "world/filter.h"
#include "world/rest.h"
#include "world/sensors.h"

// Slots are numbered from 1. Those of each type are linked in order of creation, and the free ones are the
// type LARIAT_NOTHING.
typedef struct {
    void *object;   // a Shape, or a struct that starts with an Object
    uint64_t order; // of creation
    uint32_t generation;
    uint32_t previous, next;
    uint32_t move; // of an obstacle that has moved: its place in State.moves, from 1
    LariatType type;
    Filter filter;
} Slot;

// An obstacle's motion since the last update.
typedef struct {
    uint32_t obstacle;
    Pose from;
    uint64_t serial; // State.move_count after its latest part
} Move;

// Everything that a snapshot holds. Objects refer to each other by Ref, never by pointer. Every member
// of this, and of all that it holds, has a row in save/records.c.
typedef struct {
    Array(Slot) slots; // write to one through slot_to_change
    Changes changed_slots;
    uint32_t first[TYPE_COUNT], last[TYPE_COUNT];
    Solids solids;
    Tree objects;
    Filters filters;
    Sensors sensors;
    uint64_t last_order;
    Vec gravity;
    Array(Move) moves;
    uint64_t move_count; // ever
    uint32_t solid_bodies;
    double saved_time; // of updates too short for the bodies
} State;

// Anything that lives among the solids: a solver, a rope, a body or a chain.
typedef struct {
    uint32_t slot;
    Leaf leaf;        // its box holds all that a change of the solids could touch; a grip has none
    bool is_enlisted; // in the edit that is under way
    bool is_unsensed; // the next update must look which sensors it is in, even if it does not move
} Object;

// What each type of object does. A change of the solids calls, on each object near it: `begin`; for a move,
// `sweep_obstacle` for each piece; `adapt` once the solids are in their new state; `report`; and at last
// `finish`. Only `finish` runs after a failure, which it must undo as far as it can.
typedef struct {
    size_t size;
    bool (*add_caches)(Memory *memory, void *object); // to a copy, which has none; may be null
    void (*release)(Memory *memory, void *object);
    void (*begin)(LariatWorld *world, void *object);
    void (*sweep_obstacle)(LariatWorld *world, void *object, const Motion *motion);
    void (*adapt)(LariatWorld *world, void *object, const Change *change);
    void (*report)(LariatWorld *world, void *object); // queues events; may be null
    void (*finish)(LariatWorld *world, void *object, bool failed);
} ObjectClass;

extern const ObjectClass lr_rope_class;
extern const ObjectClass *const lr_classes[TYPE_COUNT];

static inline void free_object(Memory *memory, const ObjectClass *class, void *object) {
    class->release(memory, object);
    lr_free(memory, object, class->size);
}

// Shared by a world and its snapshots, and freed with the last of them, so that no later world is mistaken
// for theirs.
typedef struct {
    size_t holders;
} Lineage;

void lr_lineage_release(Memory *memory, Lineage *lineage);

// Whether an object saw a shape before a change of filters.
typedef struct {
    Object *object;
    const Shape *shape;
    bool was_seen;
} Sighting;

// A body that bears part of a chain during an update.
typedef struct {
    uint32_t body;
    uint64_t order; // of the chain
    double mass, own_mass;
} Burden;

// What a run of a chain's beads may have at the end of an update in which it meets solid bodies.
typedef struct {
    struct ChainObject *object;
    Object *body; // the first of those
    uint32_t first, last;
    Vec origin;
    bool is_driven; // by something whose work is not known, so that there is nothing to settle
    double energy;
    Vec momentum;
} Account;

typedef struct Island Island;
typedef struct RigidLink RigidLink;

typedef struct Mirror Mirror;
typedef Array(uint32_t) Generations;

struct LariatWorld {
    State state;
    Generations issued; // each slot's highest so far, which no restore winds back
    Mirror *mirror;     // null until the first snapshot or checksum
    Rest rest;
    Workspace work;                    // its memory is the world's
    const ObjectClass *const *classes; // by LariatType
    const char *error;
    char error_text[160]; // for one that names a place
    Lineage *lineage;
    RigidLink *link; // null until a rigid body is linked

    Array(LariatEvent) events;
    uint32_t next_event;

    LariatParallelFor *parallel_for;
    void *parallel_context;
    Array(Workspace) task_work;

    // Scratch, and the lists that calls return.
    Array(Object *) edit; // the objects in the edit that is under way
    Array(Object *) jobs; // for lr_world_run_jobs
    Array(Sighting) sightings;
    Array(Burden) burdens;
    Array(Account) accounts;
    Array(Object *) lines; // that a solid body meets
    uint64_t body_sweeps;  // revisions of the solids that only moved a body
    bool is_jammed;        // a projection in this edit has used all its work
    Island *island;
    Sensing sensing;
    Points points;
    Rings rings;
    Numbers numbers;
    Curves curves, span_curves;
    Array(LariatObject) objects;
    Array(LariatWrap) wraps;
    Array(LariatLobe) lobes;
    const char *layers[LARIAT_MAX_LAYERS];
};

static inline Memory *world_memory(LariatWorld *world) {
    return &world->work.memory;
}

static inline bool has_failed(LariatWorld *world) {
    return world_memory(world)->failure != LARIAT_OK;
}

static inline LariatStatus fail(LariatWorld *world, LariatStatus status, const char *why) {
    if (world) world->error = why;
    return status;
}

// Reports and clears the failure that the memory remembers, if any. Every call that may allocate ends with
// this.
static inline LariatStatus conclude(LariatWorld *world) {
    LariatStatus status = world->work.memory.failure;
    if (status == LARIAT_OK) return status;
    world->work.memory.failure = LARIAT_OK;
    return fail(world, status,
                status == LARIAT_LIMIT ? "the rope would have more than 100,000 wraps; unwind it or reset it"
                                       : "out of memory");
}

static inline bool has_sensors(const LariatWorld *world) {
    return world->state.sensors.count > 0;
}

// Before any write to an object that is no obstacle; see rest.h.
static inline void world_stir(LariatWorld *world, uint32_t slot) {
    Mark *mark = mark_of(&world->rest, slot);
    mark->is_fresh = true;
    if (mark->state > MARK_STIRRED) lr_rest_rouse(world, slot);
}

// For what may change which sensors an object is in without moving it.
static inline void mark_unsensed(LariatWorld *world, Object *object) {
    if (!has_sensors(world)) return;
    world_stir(world, object->slot);
    world->state.sensors.is_stale = object->is_unsensed = true;
}

// The gap within which two things in this box count as touching. What rests on a solid is a skin away.
static inline double world_slop(const LariatWorld *world, Box box) {
    double extent = max_of(world->state.solids.extent, max_of(max_norm(box.low), max_norm(box.high)));
    return 4 * END_SKIN * lr_tolerance(extent);
}

// NaN is neither.
static inline bool is_place(Vec point) {
    return fabs(point.x) <= LARIAT_MAX_COORDINATE && fabs(point.y) <= LARIAT_MAX_COORDINATE;
}

static inline LariatType ref_type(const LariatWorld *world, Ref ref) {
    if (ref.slot >= world->state.slots.count) return LARIAT_NOTHING;
    const Slot *slot = &world->state.slots.items[ref.slot];
    return slot->generation == ref.generation ? slot->type : LARIAT_NOTHING;
}

// Null unless it names a living object of this type. A rope is also a solver.
static inline void *ref_find(const LariatWorld *world, Ref ref, LariatType type) {
    LariatType found = ref_type(world, ref);
    if (found != type && !(found == LARIAT_ROPE && type == LARIAT_SOLVER)) return NULL;
    return world->state.slots.items[ref.slot].object;
}

static inline Ref ref_of(LariatObject handle) {
    return (Ref){handle.slot, handle.generation};
}

static inline Ref slot_ref(const LariatWorld *world, uint32_t slot) {
    return (Ref){slot, world->state.slots.items[slot].generation};
}

// Snapshots share a slot, the pairs that start with it, and its object, until they are told of a change.
static inline Slot *slot_to_change(State *state, uint32_t slot) {
    changes_note(&state->changed_slots, slot / CHANGE_BLOCK);
    return &state->slots.items[slot];
}

static inline bool toggle_pair(LariatWorld *world, Pairs *pairs, Pair pair) {
    slot_to_change(&world->state, pair.first);
    return lr_pairs_toggle(world_memory(world), pairs, pair);
}

// For an obstacle, or for a change that no update needs to hear of. Otherwise use world_stir.
static inline void note_object_change(LariatWorld *world, uint32_t slot) {
    changes_note(&world->state.solids.changed_objects, slot);
}

// The same two for a public handle.
static inline LariatType world_type_of(LariatObject handle) {
    return handle.world ? ref_type(handle.world, ref_of(handle)) : LARIAT_NOTHING;
}

static inline void *world_find(LariatObject handle, LariatType type) {
    return handle.world ? ref_find(handle.world, ref_of(handle), type) : NULL;
}

static inline LariatObject world_handle(LariatWorld *world, uint32_t slot) {
    return (LariatObject){world, slot, world->state.slots.items[slot].generation};
}

// Runs a statement for each slot of a type, oldest first.
#define FOR_EACH_SLOT(state, type, slot)                                                                     \
    for (uint32_t(slot) = (state)->first[type]; (slot); (slot) = (state)->slots.items[slot].next)

// Makes sure that the next `count` calls of lr_world_occupy can succeed, for obstacles or else for any type.
LariatStatus lr_world_make_room(LariatWorld *world, LariatType type, uint32_t count);
void lr_world_give_up_room(LariatWorld *world); // that was never used, so that a refusal leaves no trace
LariatObject lr_world_occupy(LariatWorld *world, LariatType type, void *object);
void lr_world_vacate(LariatWorld *world, uint32_t slot);
void lr_state_clear_filter(State *state, uint32_t slot); // also takes it out of the others'

// Takes out the pairs that have this slot on either side.
void lr_state_drop_pairs(State *state, Pairs *pairs, uint32_t slot);

// The slot that the next object will get, once there is room.
static inline uint32_t world_next_slot(const LariatWorld *world) {
    return world->state.first[LARIAT_NOTHING];
}

// Gives a finished object, whose first member is `object`, a slot and a box. On failure it is released and
// freed.
LariatStatus lr_world_add(LariatWorld *world, LariatType type, Object *object, Box box, LariatObject *handle);
void lr_world_remove(LariatWorld *world, Object *object);

// Call when an object may have left its box.
void lr_world_fit(LariatWorld *world, const Object *object, Box box);

// Starts a search for the objects that a solid in the region could touch.
void lr_world_search_objects(const LariatWorld *world, TreeSearch *search, Region region);

// Frees the slot's object, if it has one, and no more.
void lr_slot_empty(Memory *memory, Slot *slot);

// For an object that is a copy: gives it caches, and points the trees' leaves at it.
bool lr_slot_add_caches(Memory *memory, Slot *slot);
void lr_state_link(State *state, uint32_t index);

static inline LariatType object_type(const LariatWorld *world, const Object *object) {
    return world->state.slots.items[object->slot].type;
}

static inline const ObjectClass *class_of(const LariatWorld *world, const Object *object) {
    return world->classes[object_type(world, object)];
}

#define FOR_EACH_EDITED(world, object)                                                                       \
    for (Object * *(object) = (world)->edit.items;                                                           \
         (object) && (object) < (world)->edit.items + (world)->edit.count; (object)++)

// An edit of several objects: start it, enlist each before changing it, and commit, which is to report,
// finish and conclude. They are kept in world->edit.
static inline void world_start_edit(LariatWorld *world) {
    world->edit.count = 0;
    world->is_jammed = false;
}

bool lr_world_enlist(LariatWorld *world, Object *object); // false once the edit has failed
void lr_world_begin(LariatWorld *world, Object *object);  // enlists one that is already in the list
void lr_world_report(LariatWorld *world);
void lr_world_finish(LariatWorld *world, bool failed);
LariatStatus lr_world_commit(LariatWorld *world);

// Calls job(work, object, data) for each of world->jobs, on several threads if the world has them.
typedef void ObjectJob(Workspace *work, Object *object, void *data);
void lr_world_run_jobs(LariatWorld *world, ObjectJob *job, void *data);
