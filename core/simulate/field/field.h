// A field of decorative chains, in floats. It belongs to no world, and is stepped either here or on a device
// that the caller supplies. shaders/chain_field_step.glsl mirrors these structs and step.c.
//
// Only a step or a cut changes a bead, and only the caller changes a grip, so no edit waits for the device.
#pragma once

#include "base/memory.h"
#include "base/vec.h"

enum { FIELD_MAX_BEADS = 1000000, FIELD_MAX_LINKS = 1024, FIELD_MAX_COLLIDERS = LARIAT_FIELD_COLLIDERS };

#define FIELD_NO_LINK (-1.0F) // as a tension: the link to the next bead is broken, or the chain ends here

typedef struct {
    float x, y;
    float dx, dy; // the last step's move, which keeps digits that a difference of positions would lose
    float tension;
} FieldBead;

// How a bead is held.
#define FIELD_FREE 0.0F
#define FIELD_HELD 1.0F
#define FIELD_DRAGGED 2.0F

typedef struct {
    float x, y; // where it is dragged to
    float inverse_mass, hold;
} FieldGrip;

typedef struct {
    uint32_t first, links; // the index of its first bead
    float rest;            // one link's length
} FieldChain;

typedef struct {
    float x, y, dx, dy,
        radius; // at the start of a step, its move in it, and how near a bead's centre may come
} FieldCollider;

// All that one step depends on, with the step as the unit of time.
typedef struct {
    float fall_x, fall_y;
    float kept;      // the share of velocity that damping leaves
    float drag;      // the share of the way to its target that a dragged bead goes
    float to_force;  // from mass times pixels
    float smoothing; // the share of the way to its new value that a tension goes
    float creep;     // the share of a collider's radius by which a bead inside it is eased out
    float break_tension, break_stretch;
    float collider_count;
    FieldCollider colliders[FIELD_MAX_COLLIDERS];
} FieldStep;

typedef LariatFieldSettings FieldSettings;

typedef struct {
    Vec at, target;
    double radius; // 0 for none
} FieldDisc;

typedef LariatChainField ChainField;

// Somewhere else for the beads to live. Those that return false have run out of memory and changed nothing.
typedef struct {
    bool (*step)(ChainField *field, const FieldStep *step);
    bool (*cut)(ChainField *field, const float blade[4]);
    void (*fetch)(ChainField *field, uint32_t first,
                  uint32_t count); // brings that part of `beads` up to date
    void (*release)(ChainField *field);
} FieldDevice;

struct LariatChainField {
    Memory memory;
    FieldSettings settings;
    Array(FieldChain) chains;
    Array(FieldBead) beads;
    Array(FieldGrip) grips;
    uint32_t edited_from, edited_to; // the grips that the device has yet to see
    FieldDisc discs[FIELD_MAX_COLLIDERS];
    double owed_steps; // less than one

    const FieldDevice *device; // null for the CPU
    void *device_state;
    LariatParallelFor *parallel_for;
    void *parallel_context;

    // What the public calls return.
    const char *error;
    Points points;
    Numbers numbers;
};

void lr_field_free(ChainField *field);

// These three return false when memory runs out.
bool lr_field_add(ChainField *field, Vec from, Vec to, uint32_t links, double length, double mass, Vec down);
bool lr_field_update(ChainField *field, double dt);
bool lr_field_cut(ChainField *field, Vec from, Vec to);

FieldGrip *lr_field_edit(ChainField *field, uint32_t bead);
const FieldBead *lr_field_read(ChainField *field, uint32_t first, uint32_t count);

// Four floats for each bead, for drawing: x, y, tension, and its share of the way along its chain.
void lr_field_pose(ChainField *field, float *texels);

// In step.c: the CPU as a device.
extern const FieldDevice lr_field_cpu;
