// The free step of one chain, in SSE2, NEON or plain C.
#include "base/simd.h"

#define LANES BASELINE_LANES
#define FREE_STEP lr_chain_free_step
#include "simulate/chain/free_step.h"
