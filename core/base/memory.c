#include "base/memory.h"

#include <stdlib.h>
#include <string.h>

// Every Array has this layout. It is read and written with memcpy, which may alias any type.
typedef Array(void) AnyArray;

static void *allocate_from_libc(void *context, void *block, size_t old_size, size_t new_size) {
    (void)context;
    (void)old_size;
    if (new_size > 0) return realloc(block, new_size);
    free(block);
    return NULL;
}

Memory lr_memory(LariatAllocate *allocate, void *context) {
    return (Memory){allocate ? allocate : allocate_from_libc, context, LARIAT_OK};
}

static void *resize(Memory *memory, void *block, size_t old_size, size_t new_size) {
    void *resized = memory->allocate(memory->context, block, old_size, new_size);
    if (!resized) memory->failure = LARIAT_NO_MEMORY;
    return resized;
}

void *lr_allocate(Memory *memory, size_t size) {
    void *block = resize(memory, NULL, 0, size);
    return block ? memset(block, 0, size) : NULL;
}

void *lr_duplicate(Memory *memory, const void *block, size_t size) {
    void *copy = resize(memory, NULL, 0, size);
    return copy ? memcpy(copy, block, size) : NULL;
}

void lr_free(Memory *memory, void *block, size_t size) {
    if (block) memory->allocate(memory->context, block, size, 0);
}

static AnyArray read_array(const void *array) {
    AnyArray any;
    memcpy(&any, array, sizeof any);
    return any;
}

static void write_array(void *array, AnyArray any) {
    memcpy(array, &any, sizeof any);
}

bool lr_array_grow(Memory *memory, void *array, size_t wanted, size_t item_size) {
    AnyArray any = read_array(array);
    size_t capacity = (size_t)any.capacity + any.capacity / 5 + 3;
    if (capacity < wanted) capacity = wanted;
    if (capacity > UINT32_MAX || capacity > SIZE_MAX / item_size) {
        memory->failure = LARIAT_NO_MEMORY;
        return false;
    }
    void *items = resize(memory, any.items, any.capacity * item_size, capacity * item_size);
    if (items) write_array(array, (AnyArray){items, any.count, (uint32_t)capacity});
    return items != NULL;
}

bool lr_array_copy(Memory *memory, void *array, const void *source, size_t item_size) {
    AnyArray from = read_array(source);
    if (from.count > read_array(array).capacity && !lr_array_grow(memory, array, from.count, item_size))
        return false;
    AnyArray to = read_array(array);
    if (from.count > 0) memcpy(to.items, from.items, from.count * item_size);
    to.count = from.count;
    write_array(array, to);
    return true;
}

bool lr_array_unshare(Memory *memory, void *array, size_t item_size) {
    AnyArray shared = read_array(array);
    write_array(array, (AnyArray){0});
    return lr_array_copy(memory, array, &shared, item_size);
}

void lr_array_free(Memory *memory, void *array, size_t item_size) {
    AnyArray any = read_array(array);
    lr_free(memory, any.items, any.capacity * item_size);
    write_array(array, (AnyArray){0});
}
