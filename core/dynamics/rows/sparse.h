// A sparse linear system of 2x2 blocks, solved by block LU. The pattern is symmetric; the values need not be.
//
// Unknowns are eliminated in order of least degree. A string, a ladder or a hub then fills in nothing, and a
// net of n unknowns costs about n^1.5.
#pragma once

#include "base/memory.h"
#include "base/vec.h"

typedef struct {
    Vec x, y; // rows
} Mat2;

// The two blocks that couple an unknown to one that is eliminated after it.
typedef struct {
    uint32_t rank; // of the later one
    Mat2 lower, upper;
} SparseEntry;

typedef struct {
    uint32_t unknown, first, end; // its entries, by rising rank
    Mat2 diagonal;                // see factor_block
    double least_pivot;
} SparseColumn;

// An unknown in the graph of couplings.
typedef struct {
    uint32_t rank; // in the order of elimination
    uint32_t first_arc, degree, mark;
    uint32_t first_of_degree, previous, next; // lists of the unknowns of each degree
} SparseVertex;

typedef struct {
    uint32_t to, next;
} SparseArc;

// All zeros is empty. Unknowns are numbered from 1.
typedef struct {
    Array(SparseVertex) vertices;
    Array(SparseArc) arcs;
    Array(SparseColumn) columns; // by rank
    Array(SparseEntry) entries;
} Sparse;

// To set the pattern: begin with the unknowns below `end`, couple pairs (repeats are fine), and order.
bool lr_sparse_begin(Memory *memory, Sparse *matrix, uint32_t end);
void lr_sparse_couple(Memory *memory, Sparse *matrix, uint32_t a, uint32_t b);
bool lr_sparse_order(Memory *memory, Sparse *matrix);

// Null if the pattern has no such block.
Mat2 *lr_sparse_block(const Sparse *matrix, uint32_t row, uint32_t column);

// To set the values: clear, give each unknown its mass, add to blocks, and factor.
void lr_sparse_clear(Sparse *matrix);
void lr_sparse_factor(Sparse *matrix);

static inline void sparse_set_mass(Sparse *matrix, uint32_t unknown, double mass) {
    SparseColumn *column = &matrix->columns.items[matrix->vertices.items[unknown].rank];
    column->diagonal = (Mat2){{mass, 0}, {0, mass}};
    column->least_pivot = mass;
}

// Turns the right-hand side, by unknown, into the solution.
void lr_sparse_solve(const Sparse *matrix, Vec *values);

void lr_sparse_free(Memory *memory, Sparse *matrix);
