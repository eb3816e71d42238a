// A chain as an object of the world.
#pragma once

#include "simulate/chain/chain.h"
#include "world/world.h"

// A run of links between pins or breaks that has spans; see chain_spans.h.
typedef struct {
    uint32_t first, last; // beads
    double start, end;    // the material before each of those
    Ref span;             // the first
} Stretch;

typedef struct ChainObject {
    Object base;
    Chain chain;
    Array(Ref) grips; // in order along it
    Array(Stretch) stretches;
    bool needs_spans;

    Numbers own_rests;                     // while its grips hold their beads: the links' own lengths
    uint32_t own_pins;                     // and how many of the pins are the caller's
    struct ChainObject *mate, *next_group; // during an update; a mate shares its lanes
} ChainObject;

extern const ObjectClass lr_chain_class;

LariatChainDef lr_chain_defaults(void);

// Pins a bead where it is, to a body or an obstacle if the carrier is one. False when memory runs out.
bool lr_chain_hang(LariatWorld *world, Chain *chain, uint32_t bead, Ref carrier);

// Moves the pins' targets with their carriers. A pin whose carrier has been destroyed lets go.
void lr_chain_follow_carriers(const LariatWorld *world, Chain *chain);

// Breaks a link and queues its event, or does neither if memory runs out.
void lr_chain_snap(LariatWorld *world, ChainObject *object, uint32_t link);

// In cutting.c. Parts each rope whose tension is past its limit, halfway along, and queues its event.
LariatStatus lr_ropes_break(LariatWorld *world);
