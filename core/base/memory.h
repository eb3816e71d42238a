// Allocation and growable arrays. A failure is remembered, so that deep code can simply stop and the public
// call can undo its work and report it.
#pragma once

#include "lariat.h"

typedef struct {
    LariatAllocate *allocate;
    void *context;
    LariatStatus failure;
} Memory;

// A null `allocate` means the C library's.
Memory lr_memory(LariatAllocate *allocate, void *context);

// Asks for a block that is about to be read. Among many objects, this waits for memory once instead of often.
static inline void prefetch(const void *block, size_t size) {
#ifdef __GNUC__
    for (size_t offset = 0; offset < size; offset += 64) __builtin_prefetch((const char *)block + offset);
    __asm__ volatile(""); // or GCC finds that callers have no effect, and drops them
#else
    (void)block, (void)size;
#endif
}

// Zeroed, or null.
void *lr_allocate(Memory *memory, size_t size);
void *lr_duplicate(Memory *memory, const void *block, size_t size);
void lr_free(Memory *memory, void *block, size_t size);

#define Array(Type)                                                                                          \
    struct {                                                                                                 \
        Type *items;                                                                                         \
        uint32_t count, capacity;                                                                            \
    }

// These three yield false when memory runs out, and then leave the array valid.
#define array_reserve(memory, array, wanted)                                                                 \
    ((wanted) <= (array)->capacity || lr_array_grow(memory, array, wanted, sizeof *(array)->items))
#define array_push(memory, array, ...)                                                                       \
    (array_reserve(memory, array, (array)->count + 1u) &&                                                    \
     ((array)->items[(array)->count++] = (__VA_ARGS__), true))
#define array_copy(memory, array, source) lr_array_copy(memory, array, source, sizeof *(array)->items)

// Gives a struct that was copied bit for bit storage of its own. On failure the array is empty.
#define array_unshare(memory, array) lr_array_unshare(memory, array, sizeof *(array)->items)
#define array_free(memory, array) lr_array_free(memory, array, sizeof *(array)->items)
#define array_prefetch(array) prefetch((array)->items, (array)->count * sizeof *(array)->items)
#define array_last(array) ((array)->items[(array)->count - 1])

bool lr_array_grow(Memory *memory, void *array, size_t wanted, size_t item_size);
bool lr_array_copy(Memory *memory, void *array, const void *source, size_t item_size);
bool lr_array_unshare(Memory *memory, void *array, size_t item_size);
void lr_array_free(Memory *memory, void *array, size_t item_size);

typedef Array(LariatVec) Points;
typedef Array(double) Numbers;

// NOLINTBEGIN(bugprone-macro-parentheses): a type cannot be in parentheses
#define FOR_EACH_IN(Type, item, array)                                                                       \
    for (Type * (item) = (array).items; (item) && (item) < (array).items + (array).count; (item)++)
// NOLINTEND(bugprone-macro-parentheses)
