// The walks over a record that need no file: copying, freeing, visiting and hashing.
#include "save/record.h"

#include <string.h>

#define FOR_EACH_DEEP_MEMBER(record, member)                                                                 \
    for (const Member *(member) = (record)->deep_members; (member)->kind; (member)++)

// The items of a member that is no scratch, as a list.
static inline AnyList items_of(const Member *member, const void *self) {
    char *place = (char *)self + member->offset;
    AnyList items = {0};
    if (member->kind == MEMBER_INLINE)
        return (AnyList){place, (uint32_t)(member->size / member->item_size), 0};
    if (member->kind == MEMBER_LIST) {
        memcpy(&items, place, sizeof items);
    } else if (!member->type || ((const Slot *)self)->type == member->type) {
        memcpy((void *)&items.items, place, sizeof items.items);
        items.count = items.items != NULL;
    }
    return items;
}

void lr_member_adopt(const Member *member, void *self, AnyList items) {
    memcpy((char *)self + member->offset, &items,
           member->kind == MEMBER_LIST ? sizeof items : sizeof items.items);
    if (member->type) ((Slot *)self)->type = member->type;
}

// Whether a bitwise copy is all that it needs.
static bool is_plain(const Record *record) {
    FOR_EACH_DEEP_MEMBER(record, member) {
        if (member->kind != MEMBER_INLINE || !is_plain(member->record())) return false;
    }
    return true;
}

// The record of a member's items, if those own anything or have scratch.
static const Record *deep_record(const Member *member, AnyList items) {
    const Record *record = member->record && items.count > 0 ? member->record() : NULL;
    return record && !record->block && (member->kind == MEMBER_POINTER || !is_plain(record)) ? record : NULL;
}

static AnyList duplicate(Memory *memory, const Member *member, AnyList items) {
    if (items.count == 0) return (AnyList){0};
    const Record *record = member->kind == MEMBER_POINTER ? member->record() : NULL;
    char *copy =
        record && record->block
            ? record->block->copy(memory, items.items)
            : lr_duplicate(memory, items.items, record ? record->size : items.count * member->item_size);
    return copy ? (AnyList){copy, items.count, items.count} : (AnyList){0};
}

bool lr_record_unshare(Memory *memory, const Record *record, void *copy) {
    FOR_EACH_DEEP_MEMBER(record, member) {
        if (member->kind == MEMBER_SCRATCH || member->flags & MIRRORED) {
            memset((char *)copy + member->offset, 0, member->size);
            continue;
        }
        AnyList items = items_of(member, copy);
        if (member->kind == MEMBER_LIST || (member->kind == MEMBER_POINTER && items.count > 0)) {
            items = duplicate(memory, member, items);
            lr_member_adopt(member, copy, items);
        }
        const Record *inner = deep_record(member, items);
        for (uint32_t i = 0; inner && i < items.count; i++)
            lr_record_unshare(memory, inner, items.items + i * inner->size);
    }
    return memory->failure == LARIAT_OK;
}

void lr_record_free(Memory *memory, const Record *record, void *self) {
    FOR_EACH_DEEP_MEMBER(record, member) {
        if (member->kind == MEMBER_SCRATCH) continue;
        AnyList items = items_of(member, self);
        const Record *inner = deep_record(member, items);
        for (uint32_t i = 0; inner && i < items.count; i++)
            lr_record_free(memory, inner, items.items + i * inner->size);
        if (member->kind == MEMBER_LIST) lr_free(memory, items.items, items.capacity * member->item_size);
        if (member->kind != MEMBER_POINTER || items.count == 0) continue;
        if (inner) {
            lr_free(memory, items.items, inner->size);
        } else {
            member->record()->block->free(memory, items.items);
        }
    }
}

const Record *lr_object_record(LariatType type) {
    const Member *member = lr_slot_record()->deep_members;
    while (member->type != type) member++;
    return member->record();
}

static bool are_same_items(const Member *member, AnyList a, AnyList b) {
    if (a.count != b.count || a.count == 0) return a.count == b.count;
    const Record *record = member->record ? member->record() : NULL;
    if (!record || (member->kind == MEMBER_LIST && is_plain(record)))
        return memcmp(a.items, b.items, a.count * member->item_size) == 0;
    for (uint32_t i = 0; i < a.count; i++) {
        if (!lr_record_is_same(record, a.items + i * record->size, b.items + i * record->size)) return false;
    }
    return true;
}

bool lr_record_is_same(const Record *record, const void *a, const void *b) {
    max_align_t views[2][LARGEST_VIEW / sizeof(max_align_t)];
    if (record->block) {
        record->block->show(a, views[0]);
        record->block->show(b, views[1]);
        a = views[0], b = views[1];
    }
    size_t start = 0; // of a run of plain members
    FOR_EACH_DEEP_MEMBER(record, member) {
        bool is_scratch = member->kind == MEMBER_SCRATCH;
        if (member->kind == MEMBER_INLINE && is_plain(member->record())) continue;
        if ((member->offset > start &&
             memcmp((char *)a + start, (char *)b + start, member->offset - start) != 0) ||
            (!is_scratch && !are_same_items(member, items_of(member, a), items_of(member, b))))
            return false;
        start = member->offset + (member->kind == MEMBER_POINTER ? sizeof(void *) : member->size);
    }
    return memcmp((char *)a + start, (char *)b + start, record->size - start) == 0;
}

void lr_visit(Visitor *visitor, const Record *record, const void *self) {
    static const max_align_t zeros[1];
    if (record->block) {
        max_align_t view[LARGEST_VIEW / sizeof(max_align_t)];
        record->block->show(self, view);
        lr_visit(visitor, &(Record){.size = record->size, .members = record->members}, view);
        return;
    }
    FOR_EACH_MEMBER(record, member) {
        if (member->kind == MEMBER_SCRATCH || member->flags & visitor->skips) continue;
        AnyList items = items_of(member, self);
        if (member->kind != MEMBER_INLINE) visitor->count(visitor, items.count);
        if (member->is_unused && member->is_unused(self)) {
            for (uint32_t i = 0; i < items.count; i++)
                visitor->scalars(visitor, member, (const char *)zeros, 1);
        } else if (member->scalar) {
            visitor->scalars(visitor, member, items.items, items.count);
        } else {
            const Record *inner = member->record();
            for (uint32_t i = 0; i < items.count; i++)
                lr_visit(visitor, inner, items.items + i * inner->size);
        }
    }
}

uint64_t lr_scalar_bits(const Member *member, const void *item) {
    if (member->item_size == 1) return *(const uint8_t *)item;
    if (member->scalar == SCALAR_SIGNED) return (uint64_t)(int64_t)(*(const int *)item);
    uint32_t narrow;
    uint64_t wide;
    if (member->item_size == sizeof narrow) return memcpy(&narrow, item, sizeof narrow), narrow;
    return memcpy(&wide, item, sizeof wide), wide;
}

double lr_scalar_value(const Member *member, const void *item) {
    if (member->scalar == SCALAR_DOUBLE) return *(const double *)item;
    if (member->scalar == SCALAR_FLOAT) return *(const float *)item;
    return member->scalar == SCALAR_SIGNED ? *(const int *)item : (double)lr_scalar_bits(member, item);
}

typedef struct {
    Visitor visitor;
    uint64_t hash;
} Hasher;

// One to one in both the hash and the word, so no single change is ever lost. The factor is 2^64 over the
// golden ratio.
static uint64_t mix(uint64_t hash, uint64_t word) {
    hash = (hash ^ word) * 0x9E3779B97F4A7C15U;
    hash = (hash ^ hash >> 32) * 0x9E3779B97F4A7C15U;
    return hash ^ hash >> 29;
}

static void hash_count(Visitor *visitor, uint32_t count) {
    Hasher *hasher = (Hasher *)visitor;
    hasher->hash = mix(hasher->hash, count);
}

static void hash_scalars(Visitor *visitor, const Member *member, const char *items, size_t count) {
    Hasher *hasher = (Hasher *)visitor;
    for (size_t i = 0; i < count; i++) {
        const void *item = items + i * member->item_size;
        uint64_t word;
        if (member->scalar == SCALAR_DOUBLE || member->scalar == SCALAR_FLOAT) {
            double value = member->scalar == SCALAR_DOUBLE ? *(const double *)item : *(const float *)item;
            value += 0.0; // the sign of a zero is no result
            memcpy(&word, &value, sizeof word);
        } else if (member->scalar == SCALAR_REF) {
            word = ((const Ref *)item)->slot;
        } else {
            word = lr_scalar_bits(member, item);
        }
        hasher->hash = mix(hasher->hash, word);
    }
}

uint64_t lr_record_hash(const Record *record, const void *items, size_t count, uint64_t seed) {
    Hasher hasher = {{NOT_HASHED | MIRRORED, hash_count, hash_scalars}, mix(1, seed)};
    for (size_t i = 0; i < count; i++)
        lr_visit(&hasher.visitor, record, (const char *)items + i * record->size);
    return hasher.hash;
}
