// Among tiles a bead's cache holds a hundred edges, of which it can touch three.
//
// So the cache's region is cut into columns and rows, and each line between them has two sets of edges, as
// bits: those that start before it, and those that end after it. The edges near a box are in all four of the
// sets at its sides.
#include "simulate/strand/shortlist.h"

#include <string.h>

#include "base/bits.h"

enum { SET_SIZE = 64 };

typedef struct {
    int at[SIDES];
} Cells;

static inline Cells cells_of(const BeadCache *cache, Box box) {
    const Region *region = &cache->nearby.region;
    Vec middle = mul(add(region->from, region->to), 0.5), low = sub(box.low, middle),
        high = sub(box.high, middle);
    const double offsets[SIDES] = {low.x, low.y, high.x, high.y};
    Cells cells;
    _Pragma("GCC unroll 4") for (int side = 0; side < SIDES; side++) cells.at[side] =
        (int)clamp(offsets[side] * cache->nearby.cell_scale + CELLS / 2.0, 0, CELLS - 1);
    return cells;
}

static bool sort_edges(Memory *memory, BeadCache *cache) {
    const Edges *edges = &cache->nearby.edges;
    const Region *region = &cache->nearby.region;
    uint32_t count = (edges->count + SET_SIZE - 1) / SET_SIZE;
    if (!array_reserve(memory, &cache->sets, count)) return false;
    cache->sets.count = count;
    cache->nearby.cell_scale = (float)(CELLS / (max_norm(sub(region->to, region->from)) + region->reach));
    memset(cache->sets.items, 0, count * sizeof *cache->sets.items);
    for (uint32_t i = 0; i < edges->count; i++) {
        const Edge *edge = &edges->items[i];
        Cells cells = cells_of(cache, edge_box(edge));
        for (int side = 0; side < SIDES; side++)
            cache->sets.items[i / SET_SIZE].bits[side][cells.at[side]] |= (uint64_t)1 << i % SET_SIZE;
    }
    for (EdgeSets *sets = cache->sets.items; sets < cache->sets.items + count; sets++) {
        for (int axis = 0; axis < 2; axis++) {
            for (int cell = 1; cell < CELLS; cell++) {
                sets->bits[LOW_X + axis][cell] |= sets->bits[LOW_X + axis][cell - 1];
                sets->bits[HIGH_X + axis][CELLS - 1 - cell] |= sets->bits[HIGH_X + axis][CELLS - cell];
            }
        }
    }
    return true;
}

const Edges *lr_shortlist(Workspace *work, BeadCache *cache, Box box) {
    Edges *list = &work->nearby[SHORTLIST_CACHE].edges;
    const Edges *all = &cache->nearby.edges;
    list->count = 0;
    if (!array_reserve(&work->memory, list, all->count) ||
        (cache->nearby.cell_scale == 0 && !sort_edges(&work->memory, cache)))
        return list;
    Cells cells = cells_of(cache, box);
    Edge *out = list->items;
    for (uint32_t k = 0; k < cache->sets.count; k++) {
        const EdgeSets *sets = &cache->sets.items[k];
        uint64_t bits = sets->bits[LOW_X][cells.at[HIGH_X]] & sets->bits[HIGH_X][cells.at[LOW_X]] &
                        sets->bits[LOW_Y][cells.at[HIGH_Y]] & sets->bits[HIGH_Y][cells.at[LOW_Y]];
        for (; bits; bits &= bits - 1) *out++ = all->items[SET_SIZE * k + lowest_bit(bits)];
    }
    list->count = (uint32_t)(out - list->items);
    return list;
}
