// Packs strokes into the texels that shaders/stroke.glsl reads.
//
// Each piece is drawn as one quad. Where quads overlap, a pixel belongs to the nearest piece alone, so
// nothing blends twice. For that each piece lists its rivals: the pieces whose quads overlap its own.
#pragma once

#include "stroke/pieces.h"

typedef struct {
    float x, y, z, w;
} Texel;

typedef struct {
    Texel ends;    // from, to
    Texel body;    // control point, the two radii
    Texel surface; // the two places on the material, the two shades
    Texel layer;   // the two depths, the blend, the radius before any taper
    Texel quad;    // least and most along the chord from its start, then across it
    Texel rivals;  // first and last of the neighbours, then the start and the count of the runs further off
} PackedPiece;

typedef struct {
    Vec centre, axis, half_size;
} Quad;

typedef struct {
    Shaping shaping;
    double halo;         // how far past its radius a piece is painted
    double coarse_pixel; // the most that a pixel measures
    Box visible;         // may be more than is
    bool is_see_through; // else a stroke may simply paint over itself where it crosses
} Packing;

// All zeros but for `memory` is an empty pack.
typedef struct {
    Memory memory;
    Array(PackedPiece) pieces;
    Array(Texel) runs; // first and last piece
    double least_depth, most_depth;
    PieceLists lists;
    Array(Quad) quads;
    Array(Box) tree;
} Pack;

void lr_pack_clear(Pack *pack);
void lr_pack_free(Pack *pack);

// False when memory runs out. The pack must then be cleared.
bool lr_pack_strand(Pack *pack, LariatStrand strand, const Packing *packing);
