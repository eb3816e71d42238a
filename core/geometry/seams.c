// All rectangles wind the same way, so a shared side is one whose reverse is there too. The two have the same
// middle, which is their key in a hash table.
#include "geometry/seams.h"

#include <string.h>

#include "base/hash_set.h"

static uint64_t hash_of(const Edge *edge) {
    double sums[2] = {edge->from.x + edge->to.x + 0.0, edge->from.y + edge->to.y + 0.0}; // never -0
    uint64_t words[2];
    memcpy(words, sums, sizeof words);
    return hash_with(words[0] << 32 | words[0] >> 32, words[1]);
}

void lr_drop_seams(Memory *memory, Edges *edges, SeamTable *table) {
    size_t size = 4;
    while (size < 2 * (size_t)edges->count) size *= 2;
    if (edges->count < 2 || !array_reserve(memory, table, size + edges->count)) return;
    uint32_t *places = table->items, *is_shared = places + size; // a place holds an edge's index, from 1
    memset(places, 0, (size + edges->count) * sizeof *places);
    for (uint32_t i = 0; i < edges->count; i++) {
        const Edge *edge = &edges->items[i];
        if (!edge->is_of_rectangle) continue;
        size_t at = (size_t)hash_of(edge) & (size - 1);
        for (; places[at]; at = (at + 1) & (size - 1)) {
            const Edge *other = &edges->items[places[at] - 1];
            if (same_point(edge->from, other->to) && same_point(edge->to, other->from))
                is_shared[i] = is_shared[places[at] - 1] = true;
        }
        places[at] = i + 1;
    }
    uint32_t kept = 0;
    for (uint32_t i = 0; i < edges->count; i++) {
        if (!is_shared[i]) edges->items[kept++] = edges->items[i];
    }
    edges->count = kept;
}
