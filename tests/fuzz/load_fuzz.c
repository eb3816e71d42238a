// libFuzzer target for saved worlds. It mends each input's checksum, so that the reader sees what is behind
// it.
#include <stdlib.h>
#include <string.h>

#include "../core/support/forgery.h"

size_t LLVMFuzzerMutate(uint8_t *data, size_t size, size_t capacity);

// A change of random bytes seldom leaves a file that parses, so most changes are of whole numbers.
size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t capacity, unsigned seed) {
    size_t forged = seed % 4 ? forge((Saved){data, size}, capacity, seed) : 0;
    return forged ? forged : LLVMFuzzerMutate(data, size, capacity);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    Saved saved = {malloc(size + !size), size};
    memcpy(saved.bytes, data, size);
    try_forgery(saved);
    free(saved.bytes);
    return 0;
}
