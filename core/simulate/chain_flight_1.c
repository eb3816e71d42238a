// The flight of one chain, in plain C.
#define LANES 1
#define FLY lr_chains_fly_1
#include "simulate/chain_flight.h"
