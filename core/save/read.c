// Reads a file by its own layout. Members are matched by name, and one that the file lacks stays zero, so a
// file needs no conversion when a later version adds members.
#include <string.h>

#include "save/check.h"
#include "save/file.h"
#include "save/snapshot.h"

// For what the file lists. Most of LARIAT_LOAD_BYTES is for the outlines of tile maps, which a chequered one
// has at 128 bytes for each byte of tiles.
#define ALLOWANCE(size) (LARIAT_LOAD_BYTES(size) / 8)

static const char *const MALFORMED = "the saved world is damaged: its contents do not fit its layout";

// A member as the file has it. Those of a record are linked by index, and 0 ends the list.
typedef struct {
    const Member *member;
    uint32_t count; // of inline items
    uint32_t first_inner, next;
} Column;

typedef struct {
    Memory *memory;
    const uint8_t *at, *end;
    Array(Column) columns;
    uint64_t allowance; // bytes
    const char *flaw;
} Reader;

static bool is_reading(const Reader *reader) {
    return !reader->flaw && !reader->memory->failure;
}

static bool expect(Reader *reader, bool condition, const char *flaw) {
    if (!condition && is_reading(reader)) reader->flaw = flaw;
    return is_reading(reader);
}

static bool take(Reader *reader, int character) {
    bool is_next = reader->at < reader->end && *reader->at == character;
    reader->at += is_next;
    return is_next;
}

static uint64_t fixed_at(const uint8_t *bytes, size_t size) {
    uint64_t bits = 0;
    for (size_t i = 0; i < size; i++) bits |= (uint64_t)bytes[i] << 8 * i;
    return bits;
}

static uint64_t take_fixed(Reader *reader, size_t size) {
    if (!expect(reader, (size_t)(reader->end - reader->at) >= size, MALFORMED)) return 0;
    reader->at += size;
    return fixed_at(reader->at - size, size);
}

static uint64_t take_varint(Reader *reader, uint64_t most) {
    uint64_t number = 0, byte = 0x80;
    for (int shift = 0; byte & 0x80; shift += 7) {
        byte = take_fixed(reader, 1);
        if (!expect(reader, shift < 63 || byte <= 1, MALFORMED)) return 0;
        number |= (byte & 0x7F) << shift;
    }
    return expect(reader, number <= most, MALFORMED) ? number : 0;
}

// The layout ----------------------------------------------------------------------------------------------

static const Member *take_name(Reader *reader, const Record *record) {
    FOR_EACH_MEMBER(record, member) {
        size_t length = strlen(member->name);
        if (member->kind == MEMBER_SCRATCH || member->flags & NOT_SAVED ||
            (size_t)(reader->end - reader->at) <= length || memcmp(reader->at, member->name, length) != 0 ||
            reader->at[length] != ':')
            continue;
        reader->at += length + 1;
        return member;
    }
    return NULL;
}

// How many inline items the file has. A later version may have more.
static uint32_t take_multiple(Reader *reader, const Member *member) {
    if (member->kind != MEMBER_INLINE)
        return expect(reader, take(reader, member->kind == MEMBER_LIST ? '*' : '?'), MALFORMED);
    size_t count = 0, most = member->size / member->item_size;
    while (reader->at < reader->end && *reader->at >= '0' && *reader->at <= '9' && count <= most)
        count = 10 * count + (size_t)(*reader->at++ - '0');
    expect(reader, count <= most, MALFORMED);
    return count > 0 ? (uint32_t)count : 1;
}

// Returns the first column. No member may come twice, which bounds both the columns and the depth.
static uint32_t take_layout(Reader *reader, const Record *record) {
    uint32_t first = 0, last = 0;
    expect(reader, take(reader, '{'), MALFORMED);
    do {
        const Member *member = take_name(reader, record);
        if (!expect(reader, member,
                    "the saved world is damaged: its layout has a member that this version lacks") ||
            !member)
            return 0;
        for (uint32_t i = first; i; i = reader->columns.items[i].next)
            expect(reader, reader->columns.items[i].member != member, MALFORMED);
        Column column = {member, take_multiple(reader, member), 0, 0};
        if (member->scalar) expect(reader, take(reader, (int)member->scalar), MALFORMED);
        if (!member->scalar && is_reading(reader)) column.first_inner = take_layout(reader, member->record());
        if (!is_reading(reader) || !array_push(reader->memory, &reader->columns, column)) return 0;
        *(last ? &reader->columns.items[last].next : &first) = reader->columns.count - 1;
        last = reader->columns.count - 1;
    } while (take(reader, ' '));
    expect(reader, take(reader, '}'), MALFORMED);
    return first;
}

// The values ----------------------------------------------------------------------------------------------

static void take_scalar(Reader *reader, const Member *member, void *item) {
    if (member->scalar == SCALAR_REF) {
        ((Ref *)item)->slot = (uint32_t)take_varint(reader, UINT32_MAX);
        ((Ref *)item)->generation = (uint32_t)take_varint(reader, UINT32_MAX);
        return;
    }
    bool is_real = member->scalar == SCALAR_DOUBLE || member->scalar == SCALAR_FLOAT;
    uint64_t most = member->scalar == SCALAR_BOOL ? 1 : UINT64_MAX >> (64 - 8 * member->item_size);
    uint64_t wide = is_real ? take_fixed(reader, member->item_size) : take_varint(reader, most);
    if (member->scalar == SCALAR_SIGNED) wide = wide >> 1 ^ (0 - (wide & 1));
    uint32_t narrow = (uint32_t)wide;
    uint8_t byte = (uint8_t)wide;
    memcpy(item,
           member->item_size == 1               ? (void *)&byte
           : member->item_size == sizeof narrow ? (void *)&narrow
                                                : (void *)&wide,
           member->item_size);
}

static void *allocate(Reader *reader, uint64_t size) {
    if (!expect(reader, size <= reader->allowance && size <= SIZE_MAX,
                "the saved world is damaged: it lists more than it holds"))
        return NULL;
    reader->allowance -= size;
    return lr_allocate(reader->memory, (size_t)size);
}

static void take_record(Reader *reader, uint32_t first, void *self);

static void *take_block(Reader *reader, const Column *column, const Record *record) {
    max_align_t view[LARGEST_VIEW / sizeof(max_align_t)];
    memset(view, 0, sizeof view);
    take_record(reader, column->first_inner, view);
    void *block = is_reading(reader) ? record->block->build(reader->memory, view) : NULL;
    expect(reader, block, IMPOSSIBLE "a shape's parts do not fit together");
    lr_record_free(reader->memory, record, view);
    return block;
}

// Gives a list or a pointer its items, zeroed, and returns those that are still to be read.
static AnyList take_items(Reader *reader, const Column *column, void *self) {
    const Member *member = column->member;
    bool is_list = member->kind == MEMBER_LIST;
    uint32_t count = (uint32_t)take_varint(reader, is_list ? UINT32_MAX : 1);
    if (count == 0 ||
        !expect(reader,
                count <= (size_t)(reader->end - reader->at) && !(member->type && ((Slot *)self)->object),
                MALFORMED))
        return (AnyList){0};
    bool is_block = !is_list && member->record()->block;
    char *items =
        is_block ? take_block(reader, column, member->record())
                 : allocate(reader, is_list ? (uint64_t)count * member->item_size : member->record()->size);
    if (items) lr_member_adopt(member, self, (AnyList){items, count, count});
    return items && !is_block ? (AnyList){items, count, count} : (AnyList){0};
}

static void take_record(Reader *reader, uint32_t first, void *self) {
    for (uint32_t index = first; index && is_reading(reader); index = reader->columns.items[index].next) {
        const Column *column = &reader->columns.items[index];
        const Member *member = column->member;
        AnyList items = member->kind == MEMBER_INLINE
                            ? (AnyList){(char *)self + member->offset, column->count, 0}
                            : take_items(reader, column, self);
        for (uint32_t i = 0; i < items.count && is_reading(reader); i++) {
            if (member->scalar) {
                take_scalar(reader, member, items.items + i * member->item_size);
            } else {
                take_record(reader, column->first_inner, items.items + i * member->item_size);
            }
        }
    }
}

// The file ------------------------------------------------------------------------------------------------

static const char *envelope_flaw(const uint8_t *bytes, size_t size) {
    if (size == 0) return "this is not a saved world: it is empty";
    if (memcmp(bytes, FILE_SIGNATURE, size < SIGNATURE_BYTES ? size : SIGNATURE_BYTES) != 0)
        return "this is not a saved world, or its start is damaged; read and write its file in binary mode";
    const char *truncated = "the saved world is truncated: its end is missing";
    if (size < HEADER_BYTES + CRC_BYTES) return truncated;
    uint64_t version = fixed_at(bytes + SIGNATURE_BYTES, VERSION_BYTES);
    if (version > FILE_VERSION)
        return "the world was saved by a newer version of Lariat than this, " LARIAT_VERSION
               "; upgrade to load it";
    uint64_t length = fixed_at(bytes + SIGNATURE_BYTES + VERSION_BYTES, LENGTH_BYTES);
    if (length > size) return truncated;
    if (length < size) return "the saved world is damaged: it is longer than it says";
    if (version == 0 || lr_crc32(bytes, size - CRC_BYTES) != fixed_at(bytes + size - CRC_BYTES, CRC_BYTES))
        return "the saved world is damaged: its checksum is wrong";
    return NULL;
}

LariatStatus lr_world_read(LariatWorld *world, const uint8_t *bytes, size_t size) {
    const char *flaw = envelope_flaw(bytes, size);
    if (flaw) return fail(world, LARIAT_INVALID, flaw);

    Reader reader = {
        world_memory(world), bytes + HEADER_BYTES, bytes + size - CRC_BYTES, {0}, ALLOWANCE(size), NULL};
    SavedWorld saved = {0};
    if (array_push(reader.memory, &reader.columns, (Column){0})) {
        uint32_t first = take_layout(&reader, lr_saved_world_record());
        expect(&reader, take(&reader, '\n'), MALFORMED);
        take_record(&reader, first, &saved);
        expect(&reader, reader.at == reader.end, MALFORMED);
    }
    array_free(reader.memory, &reader.columns);
    lr_world_free_state(world);
    world->state = saved.state;
    world->issued = saved.issued;

    flaw = is_reading(&reader) ? lr_world_check_and_link(world) : reader.flaw;
    if (!flaw && !has_failed(world)) lr_rest_make_room(world, world->state.slots.count);
    for (int type = LARIAT_OBSTACLE + 1; !flaw && !has_failed(world) && type < TYPE_COUNT; type++) {
        FOR_EACH_SLOT(&world->state, type, slot) {
            if (!lr_slot_add_caches(reader.memory, &world->state.slots.items[slot]) ||
                !lr_rest_add_mark(world, slot))
                break;
            lr_rest_rouse(world, slot);
            world_stir(world, slot);
        }
    }
    return flaw && !has_failed(world) ? fail(world, LARIAT_INVALID, flaw) : conclude(world);
}
