// An active-set method. Each round takes every row's state as known, which makes the problem linear, solves
// that, and corrects the states. A row on target is a very stiff spring that is preloaded with its `anchor`
// impulse:
//
//     λ = k (target - J v + anchor / penalty),    k = 1 / (compliance + 1 / penalty)
//
// Putting that into  M (v - free) = Jᵀ λ  leaves one equation for each body, with the matrix  M + Jᵀ k J.  It
// is as sparse as the bodies' links, whichever rows bind and however many repeat each other. Once the states
// have settled, moving each anchor to its impulse takes the springs' give out (the method of multipliers).
#include "dynamics/rows/row_matrix.h"

// A spring is this many times stiffer than all the mass together, so each move of the anchors gains six
// digits. For the sake of rounding, it is at most MAX_STIFFNESS times the mass that the row itself moves.
#define PENALTY 1e6
#define MAX_STIFFNESS 1e11

// Ropes in a nearly straight line converge slowly. When a round leaves more than this share of the error, the
// penalty is raised once by PENALTY_BOOST.
#define SLOW_ROUND 0.05
#define PENALTY_BOOST 1e4

// In factorizations.
#define SOLVE_WORK 0.3 // with a matrix that is factored already
#define RELAXATION_WORK 2
#define FRESH_START_WORK 22 // the interior-point method, and the corrections after it

// Where that method stops, as a share of its first gap: for a guess at the states, and for bent rows.
#define GUESS_GAP 1e-8
#define BENT_GAP 1e-3

enum {
    MAX_CORRECTIONS = 9, // of the states. More than this, and they are probably chasing each other
    MAX_REFINEMENTS = 8, // moves of the anchors
    RELAXATION_SWEEPS = 32,
};

void lr_rows_free(Memory *memory, RowSystem *system) {
    array_free(memory, &system->barriers);
    array_free(memory, &system->fallback);
    array_free(memory, &system->dofs);
    array_free(memory, &system->rows);
    array_free(memory, &system->terms);
    array_free(memory, &system->steps);
    lr_sparse_free(memory, &system->matrix);
}

bool lr_rows_clear(Memory *memory, RowSystem *system) {
    system->dofs.count = system->rows.count = system->terms.count = 0;
    system->is_prepared = false;
    return array_push(memory, &system->dofs, (Dof){.mass = INFINITY});
}

uint32_t lr_rows_add_dof(Memory *memory, RowSystem *system, double mass, Vec velocity) {
    system->is_prepared = false;
    return array_push(memory, &system->dofs, (Dof){mass, velocity, velocity}) ? system->dofs.count - 1 : 0;
}

static uint32_t first_new_term(const RowSystem *system) {
    return system->rows.count > 0 ? array_last(&system->rows).end_term : 0;
}

void lr_rows_add_term(Memory *memory, RowSystem *system, uint32_t dof, Vec direction) {
    if (!dof) return;
    for (uint32_t i = first_new_term(system); i < system->terms.count; i++) {
        Term *term = &system->terms.items[i];
        if (term->dof != dof) continue;
        term->direction = add(term->direction, direction);
        return;
    }
    (void)array_push(memory, &system->terms, (Term){dof, direction});
}

// 1 / (J M⁻¹ Jᵀ), or 0 if it moves nothing.
static inline double mass_of(const RowSystem *system, const Row *row) {
    double inverse_mass = 0;
    for (uint32_t i = row->first_term; i < row->end_term; i++) {
        const Term *term = &system->terms.items[i];
        inverse_mass += dot(term->direction, term->direction) / system->dofs.items[term->dof].mass;
    }
    return inverse_mass > 1e-100 && row->curvature == 0 ? 1 / inverse_mass : 0;
}

uint32_t lr_rows_add(Memory *memory, RowSystem *system, Row row) {
    row.first_term = first_new_term(system);
    row.end_term = system->terms.count;
    row.mass = mass_of(system, &row);
    system->is_prepared = false;
    return array_push(memory, &system->rows, row) ? system->rows.count - 1 : NO_ROW;
}

static bool fits_pattern(const RowSystem *system) {
    if (system->matrix.vertices.count != system->dofs.count) return false;
    const Term *terms = system->terms.items;
    FOR_EACH_ROW(system, row) {
        for (uint32_t i = row->first_term; i < row->end_term; i++) {
            for (uint32_t k = row->first_term; k < i; k++) {
                if (!lr_sparse_block(&system->matrix, terms[i].dof, terms[k].dof)) return false;
            }
        }
    }
    return true;
}

static bool find_pattern(Memory *memory, RowSystem *system) {
    if (!lr_sparse_begin(memory, &system->matrix, system->dofs.count)) return false;
    const Term *terms = system->terms.items;
    FOR_EACH_ROW(system, row) {
        for (uint32_t i = row->first_term; i < row->end_term; i++) {
            for (uint32_t k = row->first_term; k < i; k++)
                lr_sparse_couple(memory, &system->matrix, terms[i].dof, terms[k].dof);
        }
    }
    return lr_sparse_order(memory, &system->matrix);
}

static void set_penalty(RowSystem *system, double penalty) {
    system->penalty = penalty;
    system->is_factored = false;
    FOR_EACH_ROW(system, row)
        row->stiffness =
            row->mass > 0 ? 1 / (row->compliance + 1 / min_of(penalty, MAX_STIFFNESS * row->mass)) : 0;
}

static bool is_spring(const Row *row) {
    return row->state == ROW_ON_TARGET || row->state == ROW_HOLDING;
}

// By how much the row's velocity falls short of this one.
static double shortfall(const RowSystem *system, const Row *row, double velocity) {
    return velocity - row_velocity(system, row) - row->compliance * row->impulse;
}

// Whether it would stick is exact for a body that has no other rows.
static void guess_friction(const RowSystem *system, Row *row) {
    double slip = shortfall(system, row, row->target_velocity);
    const Row *load = &system->rows.items[row->loads[slip > 0]];
    double pressure = max_of(load->impulse, load->mass * shortfall(system, load, load->target_velocity));
    bool slips =
        load->state == ROW_AT_MIN || (pressure > 0 && row->mass * fabs(slip) > row->friction * pressure);
    row->state = !slips ? ROW_ON_TARGET : slip > 0 ? ROW_AT_MAX : ROW_AT_MIN;
}

static double total_mass(const RowSystem *system) {
    double mass = 0;
    for (uint32_t i = 1; i < system->dofs.count; i++) mass += system->dofs.items[i].mass;
    return mass;
}

static bool prepare(Memory *memory, RowSystem *system, double tolerance) {
    if (!array_reserve(memory, &system->steps, system->dofs.count) ||
        !(fits_pattern(system) || find_pattern(memory, system)))
        return false;
    set_penalty(system, PENALTY * total_mass(system));
    FOR_EACH_ROW(system, row) {
        row->anchor = 0;
        if (row->state == ROW_AT_MIN && shortfall(system, row, row->target_velocity) >= -tolerance)
            row->state = ROW_ON_TARGET;
    }
    FOR_EACH_ROW(system, row) {
        if (row->friction > 0) guess_friction(system, row);
    }
    return system->is_prepared = true;
}

// The row whose impulse, times `*factor`, is that of a friction row that slips. Null for any other.
static const Row *slip_load(const RowSystem *system, const Row *row, double *factor) {
    if (row->friction == 0 || row->state == ROW_ON_TARGET) return NULL;
    *factor = row->state == ROW_AT_MAX ? row->friction : -row->friction;
    return &system->rows.items[row->loads[row->state == ROW_AT_MAX]];
}

static void factor(RowSystem *system, bool with_stalled) {
    rows_start_matrix(system);
    FOR_EACH_ROW(system, row) {
        double share = 0;
        const Row *load = slip_load(system, row, &share);
        if (load && is_spring(load)) rows_add_product(system, row, load, share * load->stiffness);
        if (is_spring(row) || (with_stalled && row->state == ROW_AT_MAX && row->driven_velocity > 0))
            rows_add_product(system, row, row, row->stiffness);
    }
    lr_sparse_factor(&system->matrix);
    system->work += (1 - SOLVE_WORK) * rows_unit_work(system);
    system->is_factored = !with_stalled;
}

// Friction that slips takes its impulse from its load's.
static void follow_loads(RowSystem *system) {
    FOR_EACH_ROW(system, row) {
        double share = 0;
        const Row *load = slip_load(system, row, &share);
        if (load) row->trial = share * load->trial;
    }
}

// Solves the linear problem of the present states, as a correction to the present velocities. Leaves each
// row's impulse in `trial`.
static void solve_linear(RowSystem *system) {
    if (!system->is_factored) factor(system, false);
    Dof *dofs = system->dofs.items;
    Vec *steps = system->steps.items;
    rows_start_steps(system);
    system->work += SOLVE_WORK * rows_unit_work(system);
    FOR_EACH_ROW(system, row) {
        double velocity = row->state == ROW_HOLDING ? row->min_velocity : row->target_velocity;
        row->trial = row->state == ROW_AT_MIN ? row->min_impulse : row->max_impulse;
        if (is_spring(row))
            row->trial = row->anchor + row->stiffness * (velocity - row_velocity(system, row) -
                                                         row->compliance * row->anchor);
    }
    follow_loads(system);
    FOR_EACH_ROW(system, row) rows_push(system, row, row->trial);
    lr_sparse_solve(&system->matrix, steps);
    for (uint32_t i = 1; i < system->dofs.count; i++) dofs[i].velocity = add(dofs[i].velocity, steps[i]);
    FOR_EACH_ROW(system, row) {
        if (is_spring(row)) row->trial -= row->stiffness * row_step(system, row);
    }
    follow_loads(system);
    FOR_EACH_ROW(system, row) row->impulse = row->trial;
}

static void bound_friction(const RowSystem *system, Row *row) {
    row->min_impulse = -row->friction * max_of(system->rows.items[row->loads[0]].impulse, 0);
    row->max_impulse = row->friction * max_of(system->rows.items[row->loads[1]].impulse, 0);
}

// -1, 0 or 1: whether the row belongs in a lower state, in its own, or in a higher one.
static int misfit(const RowSystem *system, const Row *row, double tolerance) {
    double slack = tolerance * row->mass;
    switch (row->state) {
    case ROW_AT_MIN:
        return shortfall(system, row, row->target_velocity) > tolerance;
    case ROW_ON_TARGET:
        return (row->impulse > row->max_impulse + slack) - (row->impulse < row->min_impulse - slack);
    case ROW_AT_MAX:
        return (shortfall(system, row, row->min_velocity) > tolerance) -
               (shortfall(system, row, row->target_velocity) < -tolerance);
    default:
        return -(row->impulse < row->max_impulse - slack);
    }
}

// Returns whether any changed.
static bool correct_states(RowSystem *system, double tolerance) {
    bool has_changed = false;
    FOR_EACH_ROW(system, row) {
        if (row->friction > 0) bound_friction(system, row);
        if (row->friction > 0 && row->min_impulse == row->max_impulse) { // with no load, it slips at no cost
            has_changed |= row->state == ROW_ON_TARGET;
            row->state = shortfall(system, row, row->target_velocity) > 0 ? ROW_AT_MAX : ROW_AT_MIN;
        } else if (row->mass > 0) {
            int way = misfit(system, row, tolerance);
            row->state = (RowState)((int)row->state + way);
            has_changed |= way != 0;
        }
    }
    system->is_factored &= !has_changed;
    return has_changed;
}

// Returns the largest give of a spring.
static double move_anchors(RowSystem *system) {
    double largest = 0;
    FOR_EACH_ROW(system, row) {
        if (is_spring(row) && row->mass > 0)
            largest = max_of(largest, fabs(row->impulse - row->anchor) /
                                          min_of(system->penalty, MAX_STIFFNESS * row->mass));
        row->anchor = row->impulse;
    }
    return largest;
}

static inline void apply_impulse(RowSystem *system, Row *row, double impulse) {
    for (uint32_t i = row->first_term; i < row->end_term; i++) {
        Dof *dof = &system->dofs.items[system->terms.items[i].dof];
        dof->velocity =
            add_scaled(dof->velocity, system->terms.items[i].direction, (impulse - row->impulse) / dof->mass);
    }
    row->impulse = impulse;
}

void lr_rows_reweigh(RowSystem *system) {
    FOR_EACH_IN(Dof, dof, system->dofs) dof->velocity = dof->free_velocity;
    FOR_EACH_ROW(system, row) {
        double impulse = row->impulse;
        row->mass = mass_of(system, row);
        row->impulse = 0;
        apply_impulse(system, row, impulse);
    }
    if (system->is_prepared) set_penalty(system, PENALTY * total_mass(system));
}

static void solve_alone(RowSystem *system, Row *row) {
    if (row->mass == 0) return;
    double response = 1 / row->mass + row->compliance;
    double wanted = row->impulse + shortfall(system, row, row->target_velocity) / response;
    double least = row->impulse + shortfall(system, row, row->min_velocity) / response;
    double impulse = max_of(clamp(wanted, row->min_impulse, row->max_impulse), least);
    apply_impulse(system, row, impulse);
    row->state = impulse > row->max_impulse ? ROW_HOLDING
                 : impulse < wanted         ? ROW_AT_MAX
                 : impulse > wanted         ? ROW_AT_MIN
                                            : ROW_ON_TARGET;
}

typedef enum { CONVERGED, STALLED, UNSETTLED } Outcome;

static Outcome iterate(RowSystem *system, double tolerance) {
    double error = INFINITY;
    for (int corrections = 0, refinements = 0; refinements < MAX_REFINEMENTS;) {
        solve_linear(system);
        if (correct_states(system, tolerance)) {
            if (++corrections == MAX_CORRECTIONS) return UNSETTLED;
            error = INFINITY;
            continue;
        }
        refinements++;
        double last = error;
        error = move_anchors(system);
        if (error <= tolerance) return CONVERGED;
        if (error < SLOW_ROUND * last) continue;
        if (system->penalty <= PENALTY * total_mass(system)) {
            set_penalty(system, system->penalty * PENALTY_BOOST);
            error = INFINITY;
        } else if (error > last / 2) {
            break;
        }
    }
    return STALLED;
}

// The interior-point method cannot go round in circles. Its answer is the next guess, and stands if that
// fails too.
static Outcome start_afresh(Memory *memory, RowSystem *system, double tolerance) {
    set_penalty(system, PENALTY * total_mass(system));
    lr_rows_solve_interior(memory, system, GUESS_GAP, INFINITY);
    if (!array_reserve(memory, &system->fallback, system->dofs.count + system->rows.count)) return UNSETTLED;
    Vec *kept = system->fallback.items;
    for (uint32_t i = 1; i < system->dofs.count; i++) *kept++ = system->dofs.items[i].velocity;
    FOR_EACH_ROW(system, row) *kept++ = (Vec){row->anchor = row->impulse, row->state};
    Outcome outcome = iterate(system, tolerance);
    if (outcome != UNSETTLED) return outcome;
    kept = system->fallback.items;
    for (uint32_t i = 1; i < system->dofs.count; i++) system->dofs.items[i].velocity = *kept++;
    FOR_EACH_ROW(system, row) {
        row->impulse = row->anchor = kept->x;
        row->state = (RowState)kept++->y;
    }
    return UNSETTLED;
}

// Rows can add no more kinetic energy than their targets' work:  Σ m (v² - free²) / 2 <= Σ λ target.
static bool is_plausible(const RowSystem *system) {
    double gain = 0, energy = 0;
    for (uint32_t i = 1; i < system->dofs.count; i++) {
        const Dof *dof = &system->dofs.items[i];
        gain +=
            dof->mass * (dot(dof->velocity, dof->velocity) - dot(dof->free_velocity, dof->free_velocity)) / 2;
        energy += dof->mass * dot(dof->free_velocity, dof->free_velocity) / 2;
    }
    FOR_EACH_ROW(system, row) {
        gain -= min_of(row->impulse, row->max_impulse) * row->target_velocity;
        if (row->impulse > row->max_impulse && row->min_velocity > -INFINITY)
            gain -= (row->impulse - row->max_impulse) * row->min_velocity;
    }
    return gain <= 1e-3 * energy;
}

static void solve_in_turn(RowSystem *system) {
    FOR_EACH_ROW(system, row) {
        if (row->friction > 0) bound_friction(system, row);
        solve_alone(system, row);
    }
}

// Gauss-Seidel, one row at a time. It is far from exact, but no rounding can make it diverge.
static void relax(RowSystem *system, bool is_warm) {
    Dof *dofs = system->dofs.items;
    for (uint32_t i = 1; i < system->dofs.count; i++) dofs[i].velocity = dofs[i].free_velocity;
    FOR_EACH_ROW(system, row) {
        row->impulse = row->anchor = 0;
        if (is_warm) apply_impulse(system, row, row->guess);
    }
    for (int sweep = 0; sweep < RELAXATION_SWEEPS; sweep++) solve_in_turn(system);
    system->work += RELAXATION_WORK;
    system->is_factored = false;
    if (is_warm && !is_plausible(system)) relax(system, false);
}

// A body that slides on one surface: friction is across its load, so neither changes the other's velocity.
static bool is_one_contact(const RowSystem *system) {
    const Row *friction = &system->rows.items[1];
    const Term *terms = system->terms.items;
    return system->terms.count == 2 && friction->friction > 0 && friction->first_term == 1 &&
           dot(terms[0].direction, terms[1].direction) == 0;
}

bool lr_rows_solve(Memory *memory, RowSystem *system, double tolerance) {
    if (memory->failure) return false;
    if (system->rows.count == 0) return true;
    if (system->rows.count == 1 || (system->rows.count == 2 && is_one_contact(system))) {
        solve_in_turn(system);
        return true;
    }
    if (rows_are_rough(system)) {
        relax(system, true);
        return false;
    }
    if (!system->is_prepared && !prepare(memory, system, tolerance)) return false;
    Outcome outcome = iterate(system, tolerance);
    bool gives_up = outcome == UNSETTLED && system->work_limit > 0 &&
                    system->work + FRESH_START_WORK * rows_unit_work(system) > system->work_limit;
    if (gives_up) system->work = max_of(system->work, system->work_limit);
    if (outcome == UNSETTLED && !gives_up) outcome = start_afresh(memory, system, tolerance);
    if (gives_up || (outcome != CONVERGED && !is_plausible(system))) relax(system, true);
    FOR_EACH_ROW(system, row) row->impulse = max_of(row->impulse, row->min_impulse);
    return outcome == CONVERGED;
}

void lr_rows_solve_bent(Memory *memory, RowSystem *system, double tolerance) {
    if (!memory->failure && system->rows.count > 0 && prepare(memory, system, tolerance))
        lr_rows_solve_interior(memory, system, BENT_GAP, tolerance);
}

double lr_rows_driven_speed(RowSystem *system, uint32_t end) {
    if (!system->is_prepared) return 0; // one row makes no wedge
    bool is_any_stalled = false;
    for (uint32_t i = 0; i < system->dofs.count; i++) system->steps.items[i] = (Vec){0, 0};
    FOR_EACH_ROW(system, row) {
        bool is_stalled = row->state == ROW_AT_MAX && row->driven_velocity > 0;
        if (is_stalled || is_spring(row)) rows_push(system, row, row->stiffness * row->driven_velocity);
        double share = 0; // the matrix has slipping friction follow its load, so the push must too
        const Row *load = slip_load(system, row, &share);
        if (load && is_spring(load)) rows_push(system, row, share * load->stiffness * load->driven_velocity);
        is_any_stalled |= is_stalled;
    }
    if (is_any_stalled || !system->is_factored) factor(system, is_any_stalled);
    lr_sparse_solve(&system->matrix, system->steps.items);
    double speed = 0;
    for (uint32_t i = 1; i < end; i++) speed = max_of(speed, norm(system->steps.items[i]));
    return speed;
}
