// A free chain: beads with masses, on links that are solved directly.
//
// A step is second-order backward differentiation (BDF2). Newton's method finds its tensions, each iteration
// being one exact solve of a block-tridiagonal system. A chain in the open runs in vector lanes
// (free_step.h); one that meets a solid has its beads swept (contact_step.h).
#pragma once

#include "base/ref.h"
#include "simulate/strand/contacts.h"

#define CHAIN_STEP (1 / 120.0) // seconds; the longest, unless the chain moves smoothly
#define CHAIN_LONG_STEP (2 * CHAIN_STEP)
#define CHAIN_SHORT_STEP (CHAIN_STEP / 2) // a shorter one corrects, and remembers, only its share
#define CHAIN_TOLERANCE 3e-5              // of the links' mean error, as a share of their length
#define CHAIN_CUT_REST 1e30               // a cut link is one that never comes taut
#define CHAIN_NO_PAST 1.0                 // a lag so long that the past has no weight
#define CHAIN_WEDGE_GAIN 1.5              // a sharper wedge holds a bead, which it would otherwise shoot out
#define CHAIN_LATENESS 0.1                // of a step, so that a frame that is a little late costs no more
#define CHAIN_LEAST_SAG 1e-9              // the share of spare length below which a new chain is straight
#define CHAIN_TINY 1e-100 // keeps a division, as by the length between two beads on one spot, from 0
enum {
    CHAIN_MAX_GROUP = 2, // chains in a vector
    CHAIN_STAGES = 32,   // in which beads are swept to a new shape, so that their links keep up
};

// What a step reads of a bead and of the link to the next. The lanes load it pair by pair.
typedef struct {
    Vec velocity;
    Vec past_velocity, past_acceleration; // means over the recent past, `lag` ago
    double inverse_mass;                  // 1 / mass, and 0 when pinned
    double rest, per_rest;
    double push;                  // the most that the link resists being shortened
    double tension, mean_tension; // in the last step; over the last update
} Particle;

// The rest of a bead.
typedef struct {
    double mass;
    uint32_t pin; // from 1, or 0
} Extra;

typedef struct {
    uint32_t bead;
    uint32_t resets; // of a body that carries it, as last seen
    Vec target;
    Ref carrier; // a body or an obstacle that moves the target, while it lives
    Vec hold;    // about an obstacle's pivot, at angle 0
} Pin;

typedef struct {
    Strand strand;
    Array(Particle) particles;
    Array(Extra) extras;
    Array(Pin) pins;
    Array(Contacts) contacts; // one for each bead, once the chain has needed them
    Points shoves;            // of each bead by obstacles since the last update, or empty
    LariatChainSettings settings;
    double length, mass; // in all
    double compliance;   // a link's stretch, as a share of its rest, for each unit of tension
    double lag;
    double peak;   // of the links' summed tension, lately
    double unrest; // what is left of the time after a jerk
    double quiet_time;
    Vec gravity; // of the last update
    Box box;

    bool is_touching;  // a solid, or was shoved by one
    bool is_alone;     // no solid is within the horizon, and each bead's clearance says so
    bool is_smooth;    // so that it may take long steps; see long_step_loss
    bool is_stale;     // masses, links or settings have changed since lr_chain_tune
    bool is_displaced; // its links may be far from their lengths, through no motion of its own
    bool is_tangled;   // it may run through solids
} Chain;

// One update, cut into equal steps.
typedef struct {
    Vec gravity;
    double dt, step;
    int steps;
} Schedule;

static inline Schedule chain_schedule(Vec gravity, double dt, double longest) {
    int steps = (int)max_of(ceil(dt / longest - CHAIN_LATENESS), 1);
    return (Schedule){gravity, dt, dt / steps, steps};
}

static inline uint32_t chain_link_count(const Chain *chain) {
    return chain->particles.count - 1;
}

// Whether a link leads on from this bead.
static inline bool chain_has_link(const Chain *chain, uint32_t bead) {
    return bead < chain_link_count(chain) && !chain->strand.beads.items[bead].is_cut;
}

static inline void chain_wake(Chain *chain) {
    chain->quiet_time = 0;
    chain->is_alone = false;
}

// Call after any change that does not come from a step.
static inline void chain_disturb(Chain *chain, bool displaces) {
    chain->is_stale = true;
    chain->is_displaced |= displaces;
    chain_wake(chain);
}

// Storage and edits, in chain.c.

void lr_chain_free(Memory *memory, Chain *chain);

// Gives the strand's beads even shares of a mass, at rest, on links of one length.
bool lr_chain_furnish(Memory *memory, Chain *chain, double length, double mass);

// False when memory runs out.
bool lr_chain_reserve_contacts(Memory *memory, Chain *chain);

// Works out what follows from the masses, the pins and the settings.
void lr_chain_tune(Chain *chain);

// Widens the tolerance for the solids and the chain as they are now.
void lr_chain_widen_tolerance(Chain *chain, const Solids *solids);

// The bead's pin, new if need be. Null when memory runs out.
Pin *lr_chain_pin(Memory *memory, Chain *chain, uint32_t bead);
void lr_chain_unpin(Chain *chain, uint32_t bead);

void lr_chain_break(Memory *memory, Chain *chain, uint32_t link);

// Finds the link that is furthest past a limit in the piece that starts at `*bead`, and moves `*bead` on to
// the next piece. False if all of them hold.
bool lr_chain_worst_link(const Chain *chain, uint32_t *bead, uint32_t *link);

// In mend.c: takes the beads and the links out of the solids. `intruder`, which may be null, is what buried
// them.
void lr_chain_mend(Workspace *work, Chain *chain, const Shape *intruder);

// In mend.c, for when memory has run out: forgets the links' wraps, which the next update finds again.
void lr_chain_salvage(Memory *memory, Chain *chain);

// In lay.c: the places of all the beads but the last, for links of length `rest` with room to sag.
void lr_chain_droop(Vec *places, uint32_t links, Vec from, Vec to, double rest, Vec down);

// In lay.c: a new chain between two points, hanging toward `down` as far as the solids let it.
bool lr_chain_lay(Workspace *work, Chain *chain, Vec from, Vec to, const LariatChainDef *def, Vec down);

// In teleport.c: puts a pinned bead's piece at the pin's target, past any solid, and stops it. A piece
// that something else holds too stays, and the next update draws it along without giving it speed.
void lr_chain_teleport(Workspace *work, Chain *chain, const Pin *pin);

// In step.c.

// False while the chain sleeps.
bool lr_chain_is_busy(const Chain *chain, Vec gravity);

// How many chains share the widest vectors that this processor has.
int lr_chain_group_size(void);

typedef struct {
    Chain *chains[CHAIN_MAX_GROUP];
    int count;
} Group;

// Advances up to lr_chain_group_size() chains, best all smooth or none. No result depends on the company. The
// `next` group is only fetched into the cache, and another thread may be advancing it.
void lr_chains_step(Workspace *work, const Group *group, const Group *next, Vec gravity, double dt);
