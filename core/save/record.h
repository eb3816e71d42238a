// A record lists every member of a struct of the world's state. Copying, freeing, hashing, saving, loading
// and checking all walk the same lists, which are in records.c.
#pragma once

#include "world/body.h"

#define IMPOSSIBLE "the saved world is impossible: "

// Each is its letter in a saved file.
typedef enum {
    SCALAR_NONE,
    SCALAR_DOUBLE = 'd',
    SCALAR_FLOAT = 'f',
    SCALAR_UNSIGNED = 'u',
    SCALAR_SIGNED = 'i',
    SCALAR_BOOL = 'b',
    SCALAR_REF = 'r',
} ScalarType;

typedef enum {
    MEMBER_END,
    MEMBER_INLINE,  // one or more items, in the struct itself
    MEMBER_LIST,    // an Array of items
    MEMBER_POINTER, // to one item that it owns, or null
    MEMBER_SCRATCH, // a cache, or in use only within a call. No result depends on it, and a copy gets zeros
} MemberKind;

// The walks that pass a member by.
enum {
    NOT_SAVED = 1,  // a loaded world works it out again
    NOT_HASHED = 2, // it can differ between worlds that behave alike, or is hashed apart
    MIRRORED = 4,   // neither copied nor hashed with its struct; see mirror.h
};

typedef struct Record Record;
typedef const Record *RecordOf(void);

// An item is a scalar, or else a record. A Vec, a Box or a Pose counts as so many doubles.
typedef struct {
    MemberKind kind;
    ScalarType scalar;
    const char *name; // in saved files, so it stays when the member is renamed
    size_t offset, size;
    size_t item_size;
    RecordOf *record;
    double least, most; // of each number
    const char *flaw;   // for one that is beyond those
    unsigned flags;
    LariatType type;                     // for a slot's object: it is there only in a slot of this type
    bool (*is_unused)(const void *self); // it then counts as zeros
} Member;

// For an item that is one block of varying size. Its record describes a view of it.
typedef struct {
    void *(*copy)(Memory *memory, const void *block);
    void (*free)(Memory *memory, void *block);
    void (*show)(const void *block, void *view);      // the view points into the block
    void *(*build)(Memory *memory, const void *view); // null if memory runs out, or no block is like that
} BlockClass;

enum { LARGEST_VIEW = 256 }; // bytes

struct Record {
    size_t size;
    const Member *members;      // up to a MEMBER_END
    const Member *deep_members; // the same, without the inline scalars
    const BlockClass *block;
};

RecordOf lr_state_record, lr_slot_record, lr_tree_node_record, lr_shape_record, lr_tile_block_record,
    lr_pair_record, lr_saved_world_record;

// What a saved file holds.
typedef struct {
    State state;
    Generations issued;
} SavedWorld;

#define FOR_EACH_MEMBER(record, member)                                                                      \
    for (const Member *(member) = (record)->members; (member)->kind; (member)++)

// Every Array has this layout.
typedef Array(char) AnyList;

// Takes a pointer's item or a list's items. A slot takes its type from its object.
void lr_member_adopt(const Member *member, void *self, AnyList items);

// Makes `copy`, a bitwise copy, own what it points to. Even if memory runs out, it is fit to be freed.
bool lr_record_unshare(Memory *memory, const Record *record, void *copy);

// Frees what an item owns. Its scratch must be empty.
void lr_record_free(Memory *memory, const Record *record, void *self);

// True only if a copy of one would do for the other. Padding that differs may make it false.
bool lr_record_is_same(const Record *record, const void *a, const void *b);

// Of what a slot of that type points to.
const Record *lr_object_record(LariatType type);

// A walk that only reads, member by member.
typedef struct Visitor Visitor;
struct Visitor {
    unsigned skips;                                  // members with any of these flags
    void (*count)(Visitor *visitor, uint32_t count); // before the items of a list or a pointer
    void (*scalars)(Visitor *visitor, const Member *member, const char *items, size_t count);
};

void lr_visit(Visitor *visitor, const Record *record, const void *self);

// A scalar other than a Ref, as 64 bits: a float's own, or an integer extended.
uint64_t lr_scalar_bits(const Member *member, const void *item);
double lr_scalar_value(const Member *member, const void *item);

static inline bool is_in_range(const Member *member, const void *item) {
    double value = lr_scalar_value(member, item);
    return value >= member->least && value <= member->most;
}

// Differs with any bit that can matter. A Ref counts as its slot, since generations differ between players.
uint64_t lr_record_hash(const Record *record, const void *items, size_t count, uint64_t seed);
