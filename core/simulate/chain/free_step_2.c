// The flight of one chain, in SSE2 or NEON.
#include "simulate/chain/step.h"

#ifdef HAS_TWO_LANES
#define LANES 2
#define FLY lr_chains_fly_2
#include "simulate/chain/free_step.h"
#endif
