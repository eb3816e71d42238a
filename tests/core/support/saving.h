// Saved worlds in tests. Each of these aborts if the core refuses.
#pragma once

#include "lariat.h"

typedef struct {
    uint8_t *bytes; // from malloc
    size_t size;
} Saved;

Saved saved_from(LariatWorld *world);
Saved saved_read(const char *path);
LariatWorld *saved_load(Saved saved);
uint64_t checksum_of(LariatWorld *world);

// Gives changed bytes the right length and CRC, so that a load looks at what they hold.
void saved_seal(Saved saved);
