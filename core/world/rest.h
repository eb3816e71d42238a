// Which objects may have changed. Updates, snapshots and checksums visit only those, so what rests is free.
//
// Call world_stir before writing to an object; RESOLVE, an edit and an island do that for theirs. It stays
// stirred until a whole update has had nothing to do for it. It then sets alarms on the objects that its
// update reads, and rests until it or one of them is stirred. So the spans and grips of a line stir as one.
//
// No result depends on any of this: an update would leave a resting object as it is. tests/core/rest_test.c
// checks that, and the stress test and the fuzzers check that nothing changes unstirred.
#pragma once

#include "base/memory.h"

enum { TYPE_COUNT = LARIAT_GRIP + 1 };

typedef enum {
    MARK_NONE,    // an obstacle's, or a free slot's
    MARK_STIRRED, // and noted as changed, for the next snapshot
    MARK_PAUSED,  // by a snapshot, until it is stirred again or an update begins
    MARK_RESTING,
} MarkState;

typedef struct {
    uint32_t previous, next; // of its type, in order of creation; a resting one is not listed
    uint32_t first_rung;     // of the alarms that it is the cause of
    uint32_t first_set;      // of its own
    uint8_t state;           // a MarkState
    bool is_fresh;           // stirred since the last settling
} Mark;

// Alarms are numbered from 1.
typedef struct {
    uint32_t sleeper, cause;
    uint32_t previous, next; // with the same cause
    uint32_t next_set;       // by the same sleeper; or the next free one
} Alarm;

enum {
    MARKS_PER_PAGE = 16,
    UPDATES_PER_SETTLING = 4, // so that what keeps moving pays little for it
};

typedef struct {
    // By slot. Most obstacles need no mark, so a page is the blank one until one of its slots does.
    Array(Mark *) pages;
    Mark blank[MARKS_PER_PAGE];

    uint32_t first[TYPE_COUNT], last[TYPE_COUNT];
    Array(Alarm) alarms;
    uint32_t free_alarm;
    uint32_t updates;
    bool is_any_paused;
    void (*on_waking)(LariatWorld *world,
                      uint32_t slot); // of one that rested, before it changes; may be null

    // What the update of every chain reads.
    LariatVec gravity;
    bool has_solid_bodies;
} Rest;

static inline Mark *mark_of(const Rest *rest, uint32_t slot) {
    return &rest->pages.items[slot / MARKS_PER_PAGE][slot % MARKS_PER_PAGE];
}

// Runs a statement for each slot of a type that is stirred, oldest first. That includes any later one that
// the statement stirs. Outside an update, call lr_rest_resume first.
#define FOR_EACH_STIRRED(world, type, slot)                                                                  \
    for (uint32_t(slot) = (world)->rest.first[type]; (slot); (slot) = mark_of(&(world)->rest, slot)->next)

// Room for this many slots, and a mark for one of them. Neither is ever given up.
bool lr_rest_make_room(LariatWorld *world, uint32_t slots);
bool lr_rest_add_mark(LariatWorld *world, uint32_t slot);
void lr_rest_free(Memory *memory, Rest *rest);

// Stirs the slot's object, if it has one that is no obstacle, and whatever has set an alarm on the slot.
void lr_rest_rouse(LariatWorld *world, uint32_t slot);

// Before the slot's object goes.
void lr_rest_forget(LariatWorld *world, uint32_t slot);

// Pauses a stirred object. If memory runs out, it must be stirred again.
void lr_rest_pause(LariatWorld *world, uint32_t slot);

// Stirs the paused objects, and every chain if what they all read has changed.
void lr_rest_resume(LariatWorld *world);

// At the end of an update. Now and then, lays to rest what has not been stirred meanwhile and is idle.
typedef bool IsIdle(const LariatWorld *world, LariatType type, const void *object);
void lr_rest_settle(LariatWorld *world, IsIdle *is_idle);
