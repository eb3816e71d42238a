// Saved worlds with a right checksum and wrong contents. The seeded tests and the fuzzer both use these.
#pragma once

#include "saving.h"

// Changes a few numbers of a saved world that loads, each to a value that is likely to matter, or shortens
// one of its lists. Returns the new size, which is within the capacity, or 0 if the world did not load.
size_t forge(Saved saved, size_t capacity, uint64_t seed);

// Seals the bytes and loads them. A world that is accepted then gets every kind of call. Aborts if the load
// takes more memory than it promises, or if anything leaks. Returns whether it was accepted.
bool try_forgery(Saved saved);
