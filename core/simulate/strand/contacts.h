// What a bead of slack or of a chain rests on, and how it rubs there.
//
// Friction is Coulomb's, with a little give, so that it stays well defined along a line of rigid links. Over
// a step in which the bead slips by u along the surface, pressing on it with N, the force goes from F0 to
//
//   F = clamp(F0 - k u, -mu N, mu N)
//
// F is kept from step to step, so a bead that sticks does not creep.
#pragma once

#include "simulate/strand/strand.h"

// All zeros is none. The first `pressing` surfaces push the bead, and it is merely close to any other.
typedef struct {
    Vec normals[2];
    float rooms[2]; // how far it may go toward each
    uint32_t obstacles[2];
    float pressure, friction; // N and F0, on the first surface, along its normal and the perp of that
    float carry;              // how far that surface has moved that way since the last update
    uint8_t count, pressing;
    uint8_t motion; // one of those below
} Contacts;

enum { STICKS, SLIDES_FORWARD, SLIDES_BACK };

// The sign of u, or 0.
static inline double contacts_sliding(const Contacts *contacts) {
    return (contacts->motion == SLIDES_FORWARD) - (contacts->motion == SLIDES_BACK);
}

#define SAME_FACING 0.7 // the cosine within which a surface carries on from another
#define IDLE_SHARE 0.1  // of strand_contact_range, within which a surface that does not push is kept

static inline void contacts_set(Contacts *contacts, int index, const Surface *surface) {
    contacts->normals[index] = surface->normal;
    contacts->rooms[index] = (float)(surface->room * (1 - 0x1p-23)); // never rounded up
    contacts->obstacles[index] = surface->obstacle;
}

static inline void contacts_forget_friction(Contacts *contacts) {
    contacts->pressure = contacts->friction = contacts->carry = 0;
    contacts->motion = STICKS;
}

// Moves a bead as lr_strand_move does, and keeps its contacts. Returns the shift that it made.
Vec lr_contacts_move(Workspace *work, Strand *strand, uint32_t bead, Vec shift, Contacts *contacts);

// Call before reading the normals and the rooms, in case the bead or the solids have been moved.
static inline void contacts_renew(Workspace *work, Strand *strand, uint32_t bead, Contacts *contacts) {
    if (contacts->count && !strand->beads.items[bead].has_fresh_contacts)
        lr_contacts_move(work, strand, bead, (Vec){0, 0}, contacts);
}

// Makes a surface push, or stops it. Either may change their order.
void lr_contacts_press(Contacts *contacts, int surface);
void lr_contacts_release(Contacts *contacts, int surface);

// Notes how one piece of an obstacle's motion moves the surface under a bead at `point`.
void lr_contacts_carry(Contacts *contacts, const Motion *motion, Vec point);

// A strand's friction in one step, in which a force is scaled by `unit` to mass times the shift that it
// causes.
typedef struct {
    double coefficient, unit;
    double give;  // the slip that brings a bead to its limit
    double share; // of the surfaces' `carry` that falls in this step
} Friction;

#define FRICTION_GIVE 0.002 // links; too little to see, and far more than the links' own give
#define STICK_MASSES 4.0    // the least k, so that a bead which hardly presses still comes to rest at once

// The law's piece that a bead is on: F = force - stiffness * (its shift along the surface in the step).
typedef struct {
    double force, stiffness;
} Rubbing;

static inline double friction_limit(const Workspace *work, const Friction *friction,
                                    const Contacts *contacts) {
    return friction->coefficient * workspace_friction_scale(work, contacts->obstacles[0]) *
           contacts->pressure * friction->unit;
}

static inline Rubbing contacts_rubbing(const Workspace *work, const Friction *friction,
                                       const Contacts *contacts, double mass) {
    double limit = friction_limit(work, friction, contacts);
    if (contacts->motion != STICKS || limit == 0) return (Rubbing){-contacts_sliding(contacts) * limit, 0};
    double stiffness = STICK_MASSES * mass + limit / friction->give;
    return (Rubbing){contacts->friction * friction->unit + stiffness * friction->share * contacts->carry,
                     stiffness};
}

// After a solve that used `rubbing`, shifted the bead `along` the surface and set its pressure: moves on to
// the right piece of the law. Returns the force that the law allows.
double lr_contacts_rub(const Workspace *work, const Friction *friction, Contacts *contacts, Rubbing rubbing,
                       double along);
