// The inside of a world. This folder is the public API: it checks arguments, owns the objects and undoes
// failed calls.
#pragma once

#include "stroke/curves.h"

enum { TYPE_COUNT = LARIAT_CHAIN + 1 };

// Slots are numbered from 1. Those of each type are linked in order of creation, and the free ones are the
// type LARIAT_NOTHING.
typedef struct {
    void *object; // a Shape, or a struct that starts with a Dweller
    uint32_t generation;
    uint32_t issued; // the highest generation so far, which no restore winds back
    uint32_t previous, next;
    LariatType type;
} Slot;

// Everything that a snapshot holds. Objects refer to each other by handle, never by pointer.
typedef struct {
    Array(Slot) slots;
    uint32_t first[TYPE_COUNT], last[TYPE_COUNT];
    Solids solids;
    Tree dwellers;
    Vec gravity;
    uint64_t period;    // counts the updates of the bodies, from 1
    uint64_t last_move; // the period in which an obstacle last moved
    double saved_time;  // of updates too short for the bodies
} State;

// Anything that lives among the solids: a solver, a rope, a body or a chain.
typedef struct {
    uint32_t slot;
    Leaf leaf;        // its box holds all that a change of the solids could touch
    bool is_enlisted; // in the edit that is under way
} Dweller;

// What each type of dweller does. A change of the solids calls, on each dweller near it: `begin`; for a move,
// `ride` for each piece; `adapt` once the solids are in their new state; `report`; and at last `finish`. Only
// `finish` runs after a failure, which it must undo as far as it can.
typedef struct {
    size_t size;
    bool (*unshare)(Memory *memory,
                    void *object); // after a bitwise copy; leaves it fit for `release` even if it fails
    void (*release)(Memory *memory, void *object);
    void (*begin)(LariatWorld *world, void *object);
    void (*ride)(LariatWorld *world, void *object, const Motion *motion);
    void (*adapt)(LariatWorld *world, void *object, const Change *change);
    void (*report)(LariatWorld *world, void *object); // queues events; may be null
    void (*finish)(LariatWorld *world, void *object, bool failed);
} DwellerClass;

extern const DwellerClass lr_rope_class;
const DwellerClass *lr_class_of(LariatType type);

// Shared by a world and its snapshots, and freed with the last of them, so that no later world is mistaken
// for theirs.
typedef struct {
    size_t holders;
} Lineage;

void lr_lineage_release(Memory *memory, Lineage *lineage);

typedef struct Rig Rig;

struct LariatWorld {
    State state;
    Workspace work; // its memory is the world's
    const char *error;
    Lineage *lineage;

    Array(LariatEvent) events;
    uint32_t next_event;

    LariatParallelFor *parallel_for;
    void *parallel_context;
    Array(Workspace) task_work;

    // Scratch, and the lists that calls return.
    Array(Dweller *) visited;
    Rig *rig;
    Points points;
    Numbers numbers;
    Curves curves;
    Array(LariatObject) objects;
    Array(LariatWrap) wraps;
    Array(LariatLobe) lobes;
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

// Returns from a public call unless the condition holds.
#define REQUIRE(world, condition, why)                                                                       \
    do {                                                                                                     \
        if (!(condition)) return fail(world, LARIAT_INVALID, why);                                           \
    } while (0)

// Declares `Type *name` for a handle's object, or returns from the public call.
#define RESOLVE(Type, name, handle, type)                                                                    \
    Type *name = world_find(handle, type); /* NOLINT(bugprone-macro-parentheses) */                          \
    if (!(name))                                                                                             \
    return fail((handle).world, LARIAT_DESTROYED, "the object has been destroyed; create a new one")

// NaN is neither.
static inline bool is_place(Vec point) {
    return fabs(point.x) <= LARIAT_MAX_COORDINATE && fabs(point.y) <= LARIAT_MAX_COORDINATE;
}

static inline bool is_size(double size) {
    return size >= 0 && size <= LARIAT_MAX_COORDINATE;
}

// Sizes, or no limit.
static inline bool is_limit(double limit) {
    return limit >= 0;
}

#define REQUIRE_PLACE(world, point)                                                                          \
    do {                                                                                                     \
        if (!is_place(point)) {                                                                              \
            return fail(world, isfinite((point).x + (point).y) ? LARIAT_LIMIT : LARIAT_INVALID,              \
                        "x and y must be numbers from -1e9 to 1e9");                                         \
        }                                                                                                    \
    } while (0)

static inline LariatType world_type_of(LariatObject handle) {
    if (!handle.world || handle.slot >= handle.world->state.slots.count) return LARIAT_NOTHING;
    const Slot *slot = &handle.world->state.slots.items[handle.slot];
    return slot->generation == handle.generation ? slot->type : LARIAT_NOTHING;
}

// Null unless the handle names a living object of this type. A rope is also a solver.
static inline void *world_find(LariatObject handle, LariatType type) {
    LariatType found = world_type_of(handle);
    if (found != type && !(found == LARIAT_ROPE && type == LARIAT_SOLVER)) return NULL;
    return handle.world->state.slots.items[handle.slot].object;
}

static inline LariatObject world_handle(LariatWorld *world, uint32_t slot) {
    return (LariatObject){world, slot, world->state.slots.items[slot].generation};
}

// Runs a statement for each slot of a type, oldest first.
#define FOR_EACH_SLOT(state, type, slot)                                                                     \
    for (uint32_t(slot) = (state)->first[type]; (slot); (slot) = (state)->slots.items[slot].next)

// Makes sure that the next `count` calls of lr_world_occupy can succeed.
LariatStatus lr_world_make_room(LariatWorld *world, uint32_t count);
LariatObject lr_world_occupy(LariatWorld *world, LariatType type, void *object);
void lr_world_vacate(State *state, uint32_t slot);

// The slot that the next object will get, once there is room.
static inline uint32_t world_next_slot(const LariatWorld *world) {
    return world->state.first[LARIAT_NOTHING];
}

// Gives a finished dweller, whose first member is `dweller`, a slot and a box. On failure it is released and
// freed.
LariatStatus lr_world_admit(LariatWorld *world, LariatType type, Dweller *dweller, Box box,
                            LariatObject *handle);
void lr_world_evict(LariatWorld *world, Dweller *dweller);

// Call when a dweller may have left its box.
void lr_world_fit(LariatWorld *world, const Dweller *dweller, Box box);

// The slots must have room for it.
void lr_state_add_free_slot(State *state, uint32_t issued);
void lr_state_free(Memory *memory, State *state);

static inline LariatType dweller_type(const LariatWorld *world, const Dweller *dweller) {
    return world->state.slots.items[dweller->slot].type;
}

static inline const DwellerClass *class_of(const LariatWorld *world, const Dweller *dweller) {
    return lr_class_of(dweller_type(world, dweller));
}

#define FOR_EACH_VISITED(world, dweller)                                                                     \
    for (Dweller * *(dweller) = (world)->visited.items;                                                      \
         (dweller) && (dweller) < (world)->visited.items + (world)->visited.count; (dweller)++)

// An edit of several dwellers: start it, enlist each before changing it, and commit, which is to report,
// finish and conclude. They are kept in world->visited.
static inline void world_start_edit(LariatWorld *world) {
    world->visited.count = 0;
}

bool lr_world_enlist(LariatWorld *world, Dweller *dweller); // false once the edit has failed
void lr_world_begin(LariatWorld *world, Dweller *dweller);  // enlists one that is already in the list
void lr_world_report(LariatWorld *world);
void lr_world_finish(LariatWorld *world, bool failed);
LariatStatus lr_world_commit(LariatWorld *world);

// Calls job(work, dweller, data) for each of world->visited, on several threads if the world has them.
typedef void DwellerJob(Workspace *work, Dweller *dweller, void *data);
void lr_world_run_jobs(LariatWorld *world, DwellerJob *job, void *data);

LariatStatus lr_obstacle_destroy(LariatWorld *world, Shape *shape);
