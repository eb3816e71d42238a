// The flight of two chains, in AVX2.
#include "simulate/chain_step.h"

#ifdef HAS_FOUR_LANES
#define LANES 4
#define FLY lr_chains_fly_4
#include "simulate/chain_flight.h"
#endif
