// How one object names another of its world. Unlike a public handle it holds no pointer, so it can be saved.
#pragma once

#include <stdint.h>

// All zeros names nothing, and so does one whose object has been destroyed.
typedef struct {
    uint32_t slot, generation;
} Ref;
