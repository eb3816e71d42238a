// A priority queue of indices, as a binary heap.
#pragma once

#include "base/memory.h"

typedef struct {
    double priority;
    uint32_t index;
} HeapEntry;

typedef Array(HeapEntry) Heap;

static inline bool heap_push(Memory *memory, Heap *heap, HeapEntry entry) {
    if (!array_push(memory, heap, entry)) return false;
    uint32_t at = heap->count - 1;
    for (; at > 0 && heap->items[(at - 1) / 2].priority > entry.priority; at = (at - 1) / 2)
        heap->items[at] = heap->items[(at - 1) / 2];
    heap->items[at] = entry;
    return true;
}

// Takes out the index with the least priority. The heap must not be empty.
static inline uint32_t heap_pop(Heap *heap) {
    HeapEntry *items = heap->items, last = items[--heap->count];
    uint32_t first = items[0].index, at = 0;
    for (uint32_t child; (child = 2 * at + 1) < heap->count; at = child) {
        child += child + 1 < heap->count && items[child + 1].priority < items[child].priority;
        if (items[child].priority >= last.priority) break;
        items[at] = items[child];
    }
    items[at] = last;
    return first;
}
