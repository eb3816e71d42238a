// A saved world as bytes. docs/saving.md gives the format: a header, the layout of the records as text, their
// values in that order, and a CRC.
#pragma once

#include "save/record.h"

#define FILE_SIGNATURE "\x89LARIAT\n"

enum {
    FILE_VERSION = 1, // goes up with each release whose layout is new
    SIGNATURE_BYTES = 8,
    VERSION_BYTES = 4,
    LENGTH_BYTES = 8,
    HEADER_BYTES = SIGNATURE_BYTES + VERSION_BYTES + LENGTH_BYTES,
    CRC_BYTES = 4,
};

// zlib's and PNG's.
uint32_t lr_crc32(const uint8_t *bytes, size_t size);

// Returns the size. The bytes are good only if that is within the capacity. It is 0 if a number is out of its
// range, so that no load would take them.
size_t lr_world_write(const LariatWorld *world, uint8_t *buffer, size_t capacity);

// Into a new world. After a failure, that is fit only to be destroyed.
LariatStatus lr_world_read(LariatWorld *world, const uint8_t *bytes, size_t size);
