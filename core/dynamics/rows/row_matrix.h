// What the two methods of the row solver share: the linear system  (M + Jᵀ k J) step = Jᵀ λ - M (v - free).
#pragma once

#include "dynamics/rows/rows.h"

#define FOR_EACH_ROW(system, row)                                                                            \
    for (Row * (row) = (system)->rows.items; (row) <= &array_last(&(system)->rows); (row)++)

// A net's factorization counts as about 1. A string's fills in nothing, and costs a third as much for its
// size.
static inline double rows_unit_work(const RowSystem *system) {
    double fill = (double)system->matrix.entries.count / system->dofs.count;
    return (fill + 0.3) / (0.55 * fill + 3);
}

static inline void rows_start_matrix(RowSystem *system) {
    lr_sparse_clear(&system->matrix);
    for (uint32_t i = 1; i < system->dofs.count; i++)
        sparse_set_mass(&system->matrix, i, system->dofs.items[i].mass);
}

static inline void rows_start_steps(RowSystem *system) {
    const Dof *dofs = system->dofs.items;
    for (uint32_t i = 1; i < system->dofs.count; i++)
        system->steps.items[i] = mul(sub(dofs[i].free_velocity, dofs[i].velocity), dofs[i].mass);
}

// Adds  k Jaᵀ Jb  to the matrix.
static inline void rows_add_product(RowSystem *system, const Row *a, const Row *b, double stiffness) {
    const Term *terms = system->terms.items;
    for (uint32_t i = a->first_term; i < a->end_term; i++) {
        Vec left = mul(terms[i].direction, stiffness);
        for (uint32_t k = b->first_term; k < b->end_term; k++) {
            Mat2 *block = lr_sparse_block(&system->matrix, terms[i].dof, terms[k].dof);
            block->x = add_scaled(block->x, terms[k].direction, left.x);
            block->y = add_scaled(block->y, terms[k].direction, left.y);
        }
    }
}

// Adds  Jᵀ impulse  to the right-hand side.
static inline void rows_push(RowSystem *system, const Row *row, double impulse) {
    for (uint32_t i = row->first_term; i < row->end_term; i++) {
        const Term *term = &system->terms.items[i];
        system->steps.items[term->dof] = add_scaled(system->steps.items[term->dof], term->direction, impulse);
    }
}

// J step
static inline double row_step(const RowSystem *system, const Row *row) {
    double sum = 0;
    for (uint32_t i = row->first_term; i < row->end_term; i++)
        sum += dot(system->terms.items[i].direction, system->steps.items[system->terms.items[i].dof]);
    return sum;
}

// In interior.c. Finds velocities and impulses from no guess, and the states that they suggest. It goes on
// until its gap has shrunk to `final_gap` of the first, and no row is short by more than the tolerance.
// Errors go as the gap's square root at worst. Friction's bounds are left fixed at their last values.
void lr_rows_solve_interior(Memory *memory, RowSystem *system, double final_gap, double tolerance);
