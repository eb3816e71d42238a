// A stroke cut into pieces that bend so little that the shader finds their nearest point in a few Newton
// steps, each with all that varies along the stroke.
#pragma once

#include "base/memory.h"
#include "stroke/bezier.h"

typedef struct {
    double along;    // the distance from the anchor
    double material; // the same before any stretching, which is where a pattern is read
    double radius;   // half the width
    double shade;    // the place in the style's gradient, 0 to 1
    double height;   // above the ground
    double depth;    // grows toward the camera
} PieceEnd;

typedef struct {
    LariatCurve curve;
    PieceEnd ends[2];
} Piece;

typedef Array(Piece) Pieces;

typedef LariatGroundView GroundView;

// Pieces that touch `visible` are cut down to these sizes, so that their quads are snug and floats suffice.
typedef struct {
    Box visible;
    double length, bulge;
} Fit;

// Each list holds values spread evenly along the stroke, and may be empty. Shades are one to a link.
typedef struct {
    LariatNumbers taper, shades, heights;
    const double *material; // null, or its value at the start and the end of each curve
    bool is_trimmed;        // to the stretch between these two distances along it
    double from, to;
    double coil_pitch;      // between the centre lines of two laps; 0 leaves them on top of each other
    const GroundView *view; // or null
    const Fit *fit;         // or null
    double pixel;           // the least that a pixel measures, in the units drawn in
} Shaping;

// Node i begins piece i of a coil and ends the one before it.
typedef struct {
    Vec point;
    double heading; // keeps growing past a full turn
    double along;
    double lift;     // clear of the lap before; positive in a clockwise coil
    double straight; // how far the rope runs on before it turns
} CoilNode;

typedef Array(CoilNode) CoilNodes;

// The pieces, and scratch that is kept so that a steady frame allocates nothing.
typedef struct {
    Pieces pieces, spare;
    CoilNodes nodes;
} PieceLists;

// Replaces `lists->pieces`. Running out of memory leaves fewer of them.
void lr_cut_pieces(Memory *memory, LariatStrand strand, const Shaping *shaping, PieceLists *lists);

// Shortens a piece to end at `t`, and returns the rest of it.
Piece lr_split_piece(Piece *piece, double t);

// Copies the pieces to `lists->spare`, with each lap moved clear of the one before it: outward, or else
// upward.
void lr_coil(Memory *memory, double pitch, bool upward, PieceLists *lists);

static inline bool pieces_join(const Piece *before, const Piece *after) {
    return same_point(before->curve.to, after->curve.from);
}
