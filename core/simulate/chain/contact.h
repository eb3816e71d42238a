// The solve of one chain among solids, as contact_step.c drives it.
#pragma once

#define LANES 1
#include "simulate/chain/slice.h"

typedef struct {
    Link link;
    Vec turn;      // from the link's leaving direction to its arriving one
    double excess; // of the link's length, at the start of the update
    Block inertia; // the mass, and the stiffness of wrapped links against turning
    Block yield;   // the bead's shift is `shift + yield * force`
    Vec shift;
    Vec normals[2];
    double rooms[2]; // to the surfaces that it presses on
    bool is_slack;
} Detail;

typedef struct {
    Workspace *work;
    Chain *chain;
    Slice *slices;
    Detail *details;
    uint32_t last;
    double spacing;
    double compliance; // the chain's, or more while it is forced; see lr_contact_relent
    double load;       // the links' summed tension
    int spare_passes;  // what is left of the update's iterations, beyond SURE_PASSES in each solve
    Bdf2 bdf2;
    History past;
} ContactStep;

// clang-format off
static inline Pair to_pair(Vec vec) { return (Pair){vec.x, vec.y}; }
static inline Vec to_vec(Pair pair) { return (Vec){pair.x, pair.y}; }
// clang-format on

// Bring a link's shape, or a bead's contacts, up to date.
void lr_contact_measure(const ContactStep *system, uint32_t index);
void lr_contact_renew(const ContactStep *system, uint32_t index);

// Sweeps each bead that is not pinned by this share of its shift, and makes that place its guess.
void lr_contact_move(const ContactStep *system, double scale);

// Softens a chain that is being forced, or hardens it again.
void lr_contact_relent(ContactStep *system);

// Moves the beads until the links have their lengths. False if the numbers have broken down.
bool lr_contact_solve(ContactStep *system);
