// A chain as an object of the world.
#pragma once

#include "simulate/chain/chain.h"
#include "world/world.h"

typedef struct ChainObject {
    Object base;
    Chain chain;
    struct ChainObject *mate, *next_group; // during an update; a mate shares its lanes
    bool is_crushed;                       // during a change of the solids
} ChainObject;

extern const ObjectClass lr_chain_class;

LariatChainDef lr_chain_defaults(void);

// Pins a bead where it is, to a body or an obstacle if the carrier is one. False when memory runs out.
bool lr_chain_hang(LariatWorld *world, Chain *chain, uint32_t bead, Ref carrier);

// Breaks a link and queues its event, or does neither if memory runs out.
void lr_chain_snap(LariatWorld *world, ChainObject *object, uint32_t link);

// In cutting.c.
uint32_t lr_chain_nearest_link(const Chain *chain, Vec point);

// Parts each rope whose tension is past its limit, halfway along, and queues its event.
LariatStatus lr_ropes_break(LariatWorld *world);
