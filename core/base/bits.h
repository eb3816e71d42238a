// The places of set bits. The word must not be 0.
#pragma once

#include <stdint.h>

static inline int lowest_bit(uint64_t bits) {
#ifdef __GNUC__
    return __builtin_ctzll(bits);
#else
    int place = 0;
    while (!(bits >> place & 1)) place++;
    return place;
#endif
}

static inline int highest_bit(uint64_t bits) {
#ifdef __GNUC__
    return 63 - __builtin_clzll(bits);
#else
    int place = 0;
    while (bits >>= 1) place++;
    return place;
#endif
}
