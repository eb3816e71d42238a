// Constraint rows, and the solver that finds their impulses. It knows nothing of ropes or of any engine.
//
// A row has a Jacobian J over any number of bodies. Its velocity is J v, and its impulse λ changes the
// bodies' velocities by M⁻¹ Jᵀ λ. All rows are solved together and directly, so a heavy mass on a light one
// is no harder than two equal ones.
#pragma once

#include "dynamics/rows/sparse.h"

// Two degrees of freedom with one mass. A round body is one of these. A body that spins has a second, with
// its angular velocity in x and its inertia for a mass; so has a rope's sliding past a grip or a post.
typedef struct {
    double mass;
    Vec free_velocity; // without the rows
    Vec velocity;
} Dof;

// One part of a Jacobian. For a spin, the direction is (lever arm × force direction, 0).
typedef struct {
    uint32_t dof;
    Vec direction;
} Term;

// In order of rising impulse.
typedef enum {
    ROW_AT_MIN,    // its impulse is the least allowed: a rope is slack, or friction slips
    ROW_ON_TARGET, // its velocity is the target
    ROW_AT_MAX,    // a motor stalls, or friction slips the other way
    ROW_HOLDING,   // its velocity is min_velocity, with more than max_impulse
} RowState;

// Finds  min_impulse <= λ <= max_impulse  for which  J v + compliance λ  is nearest to target_velocity. Only
// to keep that at min_velocity or above does λ go higher: a stalled winch still holds its load.
typedef struct {
    double target_velocity, min_velocity;
    double min_impulse, max_impulse;
    double compliance;

    // If above 0, the row is Coulomb friction: -friction λ[loads[0]] <= λ <= friction λ[loads[1]]. Each of
    // those two rows must have all of this one's dofs.
    double friction;
    uint32_t loads[2];

    double curvature; // if above 0, the row is a bend of the row loads[0]; see row_bend

    double driven_velocity; // the part of the target that motors and moving things ask for
    double impulse;         // the result
    double guess;           // at that, for Gauss-Seidel to start from
    RowState state;         // a guess at first

    uint32_t first_term, end_term;
    double mass, stiffness, anchor, trial; // the solver's own
} Row;

// A row's impulse, or the part of it that holds min_velocity, in the interior-point method.
typedef struct {
    Row *row;
    double velocity, low, high; // the target, and the impulse's bounds
    double impulse, low_slack, high_slack;
    double stiffness, change;
} Barrier;

// All zeros is empty.
typedef struct {
    Array(Dof) dofs; // from 1; dof 0 stands for whatever cannot move
    Array(Row) rows;
    Array(Term) terms;
    Sparse matrix;
    Points steps, fallback;
    Array(Barrier) barriers;
    double penalty;
    bool is_prepared, is_factored;

    // The exact methods stop once they have made this many factorizations, or their like. 0 is no limit.
    double work_limit, work;
} RowSystem;

#define NO_ROW UINT32_MAX

// A row that pushes with any impulse to keep its velocity at this or above.
static inline Row row_at_least(double velocity) {
    return (Row){.target_velocity = velocity, .min_velocity = -INFINITY, .max_impulse = INFINITY};
}

// One that pushes or pulls to keep exactly this velocity.
static inline Row row_exactly(double velocity, double max_impulse) {
    return (Row){.target_velocity = velocity,
                 .min_velocity = -INFINITY,
                 .min_impulse = -max_impulse,
                 .max_impulse = max_impulse,
                 .state = ROW_ON_TARGET};
}

// A bend has no impulse of its own. It takes  curvature (J v)²  off the velocity of an earlier row, which
// must have all of its dofs. Only lr_rows_solve_bent heeds it.
static inline Row row_bend(uint32_t row, double curvature) {
    return (Row){.curvature = curvature, .loads = {row}, .min_velocity = -INFINITY};
}

// Starts on an unrelated problem. No result depends on what came before this.
static inline void rows_reset(RowSystem *system) {
    system->matrix.vertices.count = 0;
    system->work_limit = system->work = 0;
}

// From then on, lr_rows_solve is a few sweeps of Gauss-Seidel.
static inline bool rows_are_rough(const RowSystem *system) {
    return system->work_limit > 0 && system->work >= system->work_limit;
}

// Drops all rows and dofs. The order of elimination is kept for as long as it suits the new ones.
bool lr_rows_clear(Memory *memory, RowSystem *system);

// These yield 0 and NO_ROW when memory runs out. Add a row's terms, and then the row. A term on dof 0 is left
// out.
uint32_t lr_rows_add_dof(Memory *memory, RowSystem *system, double mass, Vec velocity);
void lr_rows_add_term(Memory *memory, RowSystem *system, uint32_t dof, Vec direction);
uint32_t lr_rows_add(Memory *memory, RowSystem *system, Row row);

// J v
static inline double row_velocity(const RowSystem *system, const Row *row) {
    double sum = 0;
    for (uint32_t i = row->first_term; i < row->end_term; i++)
        sum += dot(system->terms.items[i].direction, system->dofs.items[system->terms.items[i].dof].velocity);
    return sum;
}

// 0 for NO_ROW.
static inline double rows_impulse(const RowSystem *system, uint32_t row) {
    return row == NO_ROW ? 0 : system->rows.items[row].impulse;
}

// Sets the velocities and the impulses. After a change of targets or bounds, another call goes on from the
// last. False if some row is still wrong by more than the tolerance, as when rows contradict each other; the
// velocities are then a compromise that gains no energy.
bool lr_rows_solve(Memory *memory, RowSystem *system, double tolerance);

// The same for rows with bends, in about ten factorizations. The velocities are good to only a few digits,
// but they err on the safe side: a row that has impulse to spare is not short by more than the tolerance.
void lr_rows_solve_bent(Memory *memory, RowSystem *system, double tolerance);

// Call after changing some dofs' masses and free velocities, so that the next solve can go on from the last.
void lr_rows_reweigh(RowSystem *system);

// After a solve: the highest speed that the driven velocities of the loaded rows give to any dof below `end`.
// In a wedge it is far above their own.
double lr_rows_driven_speed(RowSystem *system, uint32_t end);

void lr_rows_free(Memory *memory, RowSystem *system);
