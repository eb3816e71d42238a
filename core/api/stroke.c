// The calls on strokes that belong to no world: their distance field, and packing them for the shader.
#include "stroke/pack.h"

struct LariatPack {
    Pack pack;
};

double lariat_strand_distance(LariatStrand strand, LariatVec point) {
    return lr_strand_distance(strand, point);
}

double lariat_stroke_distance(LariatStroke stroke, LariatVec point) {
    return lr_strand_distance((LariatStrand){.stroke = stroke}, point);
}

LariatStatus lariat_pack_create(LariatAllocate *allocate, void *context, LariatPack **result) {
    if (!result) return LARIAT_INVALID;
    Memory memory = lr_memory(allocate, context);
    *result = lr_duplicate(&memory, &(LariatPack){{.memory = memory}}, sizeof **result);
    lariat_pack_clear(*result);
    return memory.failure;
}

void lariat_pack_destroy(LariatPack *pack) {
    if (!pack) return;
    Memory memory = pack->pack.memory;
    lr_pack_free(&pack->pack);
    lr_free(&memory, pack, sizeof *pack);
}

void lariat_pack_clear(LariatPack *pack) {
    if (pack) lr_pack_clear(&pack->pack);
}

LariatStatus lariat_pack_add(LariatPack *pack, LariatStrand strand, const LariatPackDef *def) {
    if (!pack || !def) return LARIAT_INVALID;
    Packing packing = {
        .shaping = {.taper = def->taper,
                    .shades = def->shades,
                    .heights = def->heights,
                    .material = def->material,
                    .is_trimmed = def->is_trimmed,
                    .from = def->from,
                    .to = def->to,
                    .coil_pitch = def->coil_pitch,
                    .view = def->view,
                    .pixel = def->fine_pixel},
        .halo = def->halo,
        .coarse_pixel = def->coarse_pixel,
        .visible = {def->visible_low, def->visible_high},
        .is_see_through = def->is_see_through,
    };
    if (lr_pack_strand(&pack->pack, strand, &packing)) return LARIAT_OK;
    lariat_pack_clear(pack);
    return LARIAT_NO_MEMORY;
}

LariatPackState lariat_pack_state(const LariatPack *pack) {
    if (!pack) return (LariatPackState){0};
    const Pack *packed = &pack->pack;
    size_t count = packed->pieces.count;
    return (LariatPackState){
        .piece_count = count,
        .pieces = {(const float *)packed->pieces.items, count * (sizeof(PackedPiece) / sizeof(Texel))},
        .runs = {(const float *)packed->runs.items, packed->runs.count},
        .least_depth = packed->least_depth,
        .most_depth = packed->most_depth,
    };
}
