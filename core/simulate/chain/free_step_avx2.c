// The free step of two chains, in AVX2.
#include "simulate/chain/step.h"

#ifdef HAS_AVX2
#define LANES 4
#define FREE_STEP lr_chain_pair_free_step
#include "simulate/chain/free_step.h"
#endif
