#include "base/pairs.h"

#include <string.h>

static uint64_t key_of(Pair pair) {
    return (uint64_t)pair.first << 32 | pair.second;
}

uint32_t lr_pairs_locate(const Pairs *pairs, Pair pair) {
    uint32_t low = 0, high = pairs->count;
    while (low < high) {
        uint32_t middle = low + (high - low) / 2;
        if (key_of(pairs->items[middle]) < key_of(pair)) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

bool lr_pairs_hold(const Pairs *pairs, Pair pair) {
    uint32_t index = lr_pairs_locate(pairs, pair);
    return index < pairs->count && key_of(pairs->items[index]) == key_of(pair);
}

bool lr_pairs_toggle(Memory *memory, Pairs *pairs, Pair pair) {
    uint32_t index = lr_pairs_locate(pairs, pair), after = pairs->count - index;
    if (lr_pairs_hold(pairs, pair)) {
        memmove(pairs->items + index, pairs->items + index + 1, (after - 1) * sizeof pair);
        pairs->count--;
        return true;
    }
    if (!array_push(memory, pairs, pair)) return false;
    memmove(pairs->items + index + 1, pairs->items + index, after * sizeof pair);
    pairs->items[index] = pair;
    return true;
}
