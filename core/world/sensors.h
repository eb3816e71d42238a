// Sensors. The state holds only who is in which. A call watches each body and line before it moves it; when
// the call reports, the way from there is tested against the sensors near it, and differences become events.
#pragma once

#include "base/pairs.h"
#include "stroke/curves.h"

typedef struct {
    Pairs overlaps; // each a body or a line, and a sensor that it is in
    uint32_t count; // of sensors; with none, nothing is watched
    bool is_stale;  // some object is unsensed
} Sensors;

// One straight piece of the way of a body, or of a line's end. `next` counts from 1.
typedef struct {
    Vec to;
    uint32_t next;
} WayPoint;

typedef struct {
    uint32_t slot;
    Vec start;                         // of a body
    uint32_t first_curve, curve_count; // of a line, as it was
    uint32_t first[2], last[2];        // its way points, from 1, by LariatEnd; a body's are the anchor's
    bool has_jumped;                   // so it has swept nothing
} Watch;

// An event that is still to be put in order.
typedef struct {
    uint32_t sensor;
    bool is_entry;
    double along; // the way
    Vec point;
} Crossing;

// Scratch, from the first watch until the call finishes.
typedef struct {
    Array(Watch) watches;
    Array(uint32_t) watch_of; // by slot, from 1
    Array(WayPoint) ways;
    Curves old_curves, new_curves, carried[2];
    Edges edges;
    Array(Crossing) crossings;
    Array(Pair) toggles; // overlaps to add or to remove, if the call succeeds
    const Shape *mover;  // a sensor that has moved, and from where
    Pose mover_start;
} Sensing;

// The next three take the slot by which callers know the object.
void lr_sensors_watch(LariatWorld *world, uint32_t slot);
void lr_sensors_note_way(LariatWorld *world, uint32_t slot, LariatEnd end, Vec to);
void lr_sensors_note_jump(LariatWorld *world, uint32_t slot);

// Before a sensor moves within the region.
void lr_sensors_watch_mover(LariatWorld *world, const Shape *sensor, Region region);

// Queues the events. They are taken back with the call's others if memory has run out.
void lr_sensors_report(LariatWorld *world);
void lr_sensors_finish(LariatWorld *world, bool failed);

// The same two for what is no edit, at the end of an update. Also looks at what is unsensed.
void lr_sensors_update(LariatWorld *world);

// Once a sensor has been created, destroyed or given a new shape, within this box; or has changed within it.
void lr_sensors_note_change(LariatWorld *world, uint32_t sensor, bool was_there, bool is_there, Box box);
void lr_sensors_note_area(LariatWorld *world, Box box);

// An object that is about to go leaves its sensors. The events' room must have been made first, which every
// report also does.
bool lr_sensors_make_room(LariatWorld *world);
void lr_sensors_remove(LariatWorld *world, uint32_t slot);

void lr_sensing_free(Memory *memory, Sensing *sensing);

// In sensor_sweep.c. What a watched object's way came to with one sensor.
typedef struct {
    bool has_touched, is_in;
    double first_along, last_along;
    Vec first, last;
} Meeting;

// A line's present curves are in `new_curves`.
Meeting lr_sensor_meet(LariatWorld *world, const Watch *watch, double radius, const Shape *sensor);
