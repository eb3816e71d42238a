// The flight of two chains, in AVX2.
#include "simulate/chain/step.h"

#ifdef HAS_FOUR_LANES
#define LANES 4
#define FLY lr_chains_fly_4
#include "simulate/chain/free_step.h"
#endif
