// A chain as an object of the world.
#pragma once

#include "simulate/chain.h"
#include "world/world.h"

typedef struct ChainDweller {
    Dweller dweller;
    Chain chain;
    struct ChainDweller *mate, *next_group; // during an update; a mate shares its lanes
    bool is_crushed;                        // during a change of the solids
} ChainDweller;

extern const DwellerClass lr_chain_class;

// Pins a bead where it is, to a body or an obstacle if the carrier is one. False when memory runs out.
bool lr_chain_hang(LariatWorld *world, Chain *chain, uint32_t bead, LariatObject carrier);

// Breaks a link and queues its event, or does neither if memory runs out.
void lr_chain_snap(LariatWorld *world, ChainDweller *object, uint32_t link);

void lr_chains_update(LariatWorld *world, double dt);

// In cutting.c: parts each rope whose tension is past its limit, halfway along, and queues its event.
LariatStatus lr_ropes_break(LariatWorld *world);
