#include "save/file.h"

typedef struct {
    Visitor visitor;
    uint8_t *buffer;
    size_t size, capacity; // the size goes on growing past the capacity
    bool is_out_of_range;
} Writer;

uint32_t lr_crc32(const uint8_t *bytes, size_t size) {
    uint32_t table[256], crc = UINT32_MAX;
    for (uint32_t i = 0; i < 256; i++) {
        table[i] = i;
        for (int bit = 0; bit < 8; bit++) table[i] = table[i] >> 1 ^ (table[i] & 1 ? 0xEDB88320U : 0);
    }
    for (size_t i = 0; i < size; i++) crc = crc >> 8 ^ table[(crc ^ bytes[i]) & 0xFF];
    return ~crc;
}

static void put_byte(Writer *writer, uint64_t byte) {
    if (writer->size < writer->capacity) writer->buffer[writer->size] = (uint8_t)byte;
    writer->size++;
}

static void put_fixed(Writer *writer, uint64_t bits, size_t size) {
    for (size_t i = 0; i < size; i++) put_byte(writer, bits >> 8 * i);
}

static void put_varint(Writer *writer, uint64_t number) {
    for (; number >= 0x80; number >>= 7) put_byte(writer, number | 0x80);
    put_byte(writer, number);
}

static void put_text(Writer *writer, const char *text) {
    while (*text) put_byte(writer, (uint8_t)*text++);
}

static void put_decimal(Writer *writer, size_t number) {
    if (number >= 10) put_decimal(writer, number / 10);
    put_byte(writer, '0' + number % 10);
}

static void put_layout(Writer *writer, const Record *record) {
    const char *separator = "";
    put_text(writer, "{");
    FOR_EACH_MEMBER(record, member) {
        if (member->kind == MEMBER_SCRATCH || member->flags & NOT_SAVED) continue;
        put_text(writer, separator);
        put_text(writer, member->name);
        put_text(writer, member->kind == MEMBER_LIST ? ":*" : member->kind == MEMBER_POINTER ? ":?" : ":");
        if (member->kind == MEMBER_INLINE && member->size > member->item_size)
            put_decimal(writer, member->size / member->item_size);
        if (member->scalar) {
            put_byte(writer, member->scalar);
        } else {
            put_layout(writer, member->record());
        }
        separator = " ";
    }
    put_text(writer, "}");
}

static void put_count(Visitor *visitor, uint32_t count) {
    put_varint((Writer *)visitor, count);
}

static void put_scalars(Visitor *visitor, const Member *member, const char *items, size_t count) {
    Writer *writer = (Writer *)visitor;
    for (size_t i = 0; i < count; i++) {
        const void *item = items + i * member->item_size;
        if (member->scalar == SCALAR_REF) {
            put_varint(writer, ((const Ref *)item)->slot);
            put_varint(writer, ((const Ref *)item)->generation);
            continue;
        }
        writer->is_out_of_range |= !is_in_range(member, item);
        uint64_t bits = lr_scalar_bits(member, item);
        if (member->scalar == SCALAR_DOUBLE || member->scalar == SCALAR_FLOAT) {
            put_fixed(writer, bits, member->item_size);
        } else {
            put_varint(writer, member->scalar == SCALAR_SIGNED ? bits << 1 ^ (0 - (bits >> 63)) : bits);
        }
    }
}

size_t lr_world_write(const LariatWorld *world, uint8_t *buffer, size_t capacity) {
    Writer writer = {{NOT_SAVED, put_count, put_scalars}, buffer, HEADER_BYTES, capacity, false};
    put_layout(&writer, lr_saved_world_record());
    put_text(&writer, "\n");
    lr_visit(&writer.visitor, lr_saved_world_record(), &(SavedWorld){world->state, world->issued});
    if (writer.is_out_of_range) return 0;
    size_t size = writer.size + CRC_BYTES;
    if (size > capacity) return size;

    Writer header = {.buffer = buffer, .capacity = HEADER_BYTES};
    put_text(&header, FILE_SIGNATURE);
    put_fixed(&header, FILE_VERSION, VERSION_BYTES);
    put_fixed(&header, size, LENGTH_BYTES);
    put_fixed(&writer, lr_crc32(buffer, writer.size), CRC_BYTES);
    return size;
}
