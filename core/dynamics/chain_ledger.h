// A free chain and a solid body move in turn, so the chain may take more from the body than the body gave.
// A ledger of what they exchange in an update puts that right at its end.
#pragma once

#include "world/body.h"
#include "world/chain.h"

// The account of a run of beads, which is opened if need be. Call it before they are pushed. Null when memory
// runs out. It is valid until the next call.
Account *lr_ledger_account(LariatWorld *world, ChainObject *object, uint32_t first, uint32_t last,
                           Body *body);

// After the chains have moved.
void lr_ledger_settle(LariatWorld *world, double dt);
