#include "saving.h"

#include <stdio.h>
#include <stdlib.h>

#include "save/file.h"

Saved saved_from(LariatWorld *world) {
    Saved saved;
    if (lariat_world_save(world, NULL, 0, &saved.size) != LARIAT_OK) abort();
    saved.bytes = malloc(saved.size);
    if (lariat_world_save(world, saved.bytes, saved.size, &saved.size) != LARIAT_OK) abort();
    return saved;
}

Saved saved_read(const char *path) {
    FILE *file = fopen(path, "rb");
    long size = file && fseek(file, 0, SEEK_END) == 0 ? ftell(file) : 0;
    Saved saved = {size > 0 ? malloc((size_t)size) : NULL, (size_t)size};
    if (!saved.bytes || fseek(file, 0, SEEK_SET) != 0 || fread(saved.bytes, saved.size, 1, file) != 1) {
        fprintf(stderr, "cannot read %s\n", path);
        abort();
    }
    fclose(file);
    return saved;
}

LariatWorld *saved_load(Saved saved) {
    LariatWorld *world;
    const char *error;
    if (lariat_world_load(NULL, saved.bytes, saved.size, &world, &error) == LARIAT_OK) return world;
    fprintf(stderr, "a good world was refused: %s\n", error);
    abort();
}

uint64_t checksum_of(LariatWorld *world) {
    uint64_t checksum;
    if (lariat_world_checksum(world, &checksum) != LARIAT_OK) abort();
    return checksum;
}

void saved_seal(Saved saved) {
    if (saved.size < HEADER_BYTES + CRC_BYTES) return;
    for (int i = 0; i < LENGTH_BYTES; i++)
        saved.bytes[SIGNATURE_BYTES + VERSION_BYTES + i] = (uint8_t)((uint64_t)saved.size >> 8 * i);
    uint32_t crc = lr_crc32(saved.bytes, saved.size - CRC_BYTES);
    for (int i = 0; i < CRC_BYTES; i++)
        saved.bytes[saved.size - CRC_BYTES + (size_t)i] = (uint8_t)(crc >> 8 * i);
}
