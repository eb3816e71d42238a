// A primal-dual interior-point method, for rows whose states are hard to guess, as when a net lands. It takes
// about the same number of rounds however many rows change state.
//
// Each impulse stays strictly within its bounds, and each bound has a slack z > 0 by which the velocity may
// miss:
//
//     J v + compliance λ - target = z_low - z_high,    (λ - low) z_low = (high - λ) z_high = gap
//
// A round is one Newton step on these, toward a smaller gap. At a gap of 0 they are the rows' own conditions.
// Each impulse and slack stops short of its own bound, and the rest take the whole step. That needs half the
// rounds of the usual rule, by which the first to reach a bound stops them all.
#include "dynamics/rows/row_matrix.h"

#define GAP_SHRINK 0.05   // what a round aims to leave of the gap
#define STEP_SHARE 0.9    // of the way to its bound, that an impulse or a slack may go in a round
#define LEAST_RANGE 1e-12 // between the bounds of a row that has none, as a share of a usual impulse

enum { MAX_ROUNDS = 24 };

#define FOR_EACH_BARRIER(system, barrier)                                                                    \
    for (Barrier * (barrier) = (system)->barriers.items;                                                     \
         (barrier) < (system)->barriers.items + (system)->barriers.count; (barrier)++)

static void add_barrier(RowSystem *system, Row *row, double velocity, double low, double high, double speed) {
    double usual =
        min_of(row->mass, system->dofs.items[system->terms.items[row->first_term].dof].mass) * speed;
    high = max_of(high, low + LEAST_RANGE * usual);
    double impulse = low == -INFINITY      ? min_of(high - usual, 0)
                     : low < 0 && high > 0 ? clamp(0, low + min_of(usual, -low), high - min_of(usual, high))
                                           : low + min_of(usual, (high - low) / 2);
    system->barriers.items[system->barriers.count++] =
        (Barrier){row,
                  velocity,
                  low,
                  high,
                  impulse,
                  .low_slack = low > -INFINITY ? speed : 0,
                  .high_slack = high < INFINITY ? speed * min_of(usual / (high - impulse), 1) : 0};
    row->impulse += impulse;
}

static void start(RowSystem *system) {
    double speed = 0;
    for (uint32_t i = 1; i < system->dofs.count; i++)
        system->dofs.items[i].velocity = system->dofs.items[i].free_velocity;
    FOR_EACH_ROW(system, row) {
        double lack = row->target_velocity - row_velocity(system, row);
        speed = max_of(speed, (row->min_impulse < 0 ? fabs(lack) : lack) *
                                  min_of(row->stiffness / max_of(row->mass, 1e-100), 1));
        row->impulse = row->anchor = 0;
    }
    system->barriers.count = 0;
    FOR_EACH_ROW(system, row) {
        if (row->mass == 0 || speed == 0) continue;
        double grip = row->friction * row->mass * speed;
        add_barrier(system, row, row->target_velocity, grip > 0 ? -grip : row->min_impulse,
                    grip > 0 ? grip : row->max_impulse, speed);
        if (row->min_velocity > -INFINITY) add_barrier(system, row, row->min_velocity, 0, INFINITY, speed);
    }
}

// Friction's bounds follow their loads, and its impulse keeps its place between them.
static void follow_loads(RowSystem *system) {
    FOR_EACH_BARRIER(system, barrier) {
        Row *row = barrier->row;
        if (row->friction == 0) continue;
        double low = -row->friction * rows_impulse(system, row->loads[0]),
               high = row->friction * rows_impulse(system, row->loads[1]);
        if (!(high > low)) continue;
        double share = (barrier->impulse - barrier->low) / (barrier->high - barrier->low);
        row->impulse = barrier->impulse = low + (high - low) * clamp(share, 1e-12, 1 - 1e-12);
        row->min_impulse = barrier->low = low;
        row->max_impulse = barrier->high = high;
    }
}

// Makes each bent row its own tangent at the present velocities. With b for the present  B v  of a bend,
//
//     J v - c (B v)²  ≈  (J - 2 c b B) v + c b²
//
// The bend keeps b in its `anchor`, and the row keeps the sum of c b² in its own.
static void follow_bends(RowSystem *system) {
    Term *terms = system->terms.items;
    FOR_EACH_ROW(system, bend) {
        if (bend->curvature == 0) continue;
        Row *row = &system->rows.items[bend->loads[0]];
        double before = bend->anchor, now = bend->anchor = row_velocity(system, bend);
        row->anchor += bend->curvature * (now * now - before * before);
        for (uint32_t i = bend->first_term; i < bend->end_term; i++) {
            Term *term = &terms[row->first_term];
            while (term->dof != terms[i].dof) term++;
            term->direction =
                add_scaled(term->direction, terms[i].direction, -2 * bend->curvature * (now - before));
        }
    }
}

// By how much its row falls short of its velocity, beyond what the row's compliance allows.
static double shortfall(const RowSystem *system, const Barrier *barrier) {
    const Row *row = barrier->row;
    return barrier->velocity - row_velocity(system, row) - row->anchor - barrier->impulse / row->stiffness;
}

static bool is_any_short(const RowSystem *system, double tolerance) {
    FOR_EACH_BARRIER(system, barrier) {
        if (barrier->impulse < barrier->high / 2 && shortfall(system, barrier) > tolerance) return true;
    }
    return false;
}

static double mean_gap(const RowSystem *system) {
    double sum = 0;
    FOR_EACH_BARRIER(system, barrier) {
        if (barrier->low_slack > 0) sum += (barrier->impulse - barrier->low) * barrier->low_slack;
        if (barrier->high_slack > 0) sum += (barrier->high - barrier->impulse) * barrier->high_slack;
    }
    return sum / system->barriers.count;
}

// With the slacks eliminated, each row is a spring:  Δλ = k (residual - J step).  A loaded row
// also resists its bends, with a stiffness of  2 c λ.
static void find_step(RowSystem *system, double gap) {
    rows_start_matrix(system);
    rows_start_steps(system);
    FOR_EACH_BARRIER(system, barrier) {
        const Row *row = barrier->row;
        double below = 1 / (barrier->impulse - barrier->low), above = 1 / (barrier->high - barrier->impulse),
               give = 1 / row->stiffness;
        barrier->stiffness = 1 / (give + barrier->low_slack * below + barrier->high_slack * above);
        barrier->change = barrier->stiffness * (shortfall(system, barrier) + gap * (below - above));
        rows_add_product(system, row, row, barrier->stiffness);
        rows_push(system, row, barrier->impulse + barrier->change);
    }
    FOR_EACH_ROW(system, bend) {
        if (bend->curvature > 0)
            rows_add_product(system, bend, bend, 2 * bend->curvature * rows_impulse(system, bend->loads[0]));
    }
    lr_sparse_factor(&system->matrix);
    system->work += rows_unit_work(system);
    lr_sparse_solve(&system->matrix, system->steps.items);
    FOR_EACH_BARRIER(system, barrier) barrier->change -= barrier->stiffness * row_step(system, barrier->row);
}

// Given its bound's distance, and the change of that.
static double next_slack(double slack, double room, double change, double gap) {
    return slack > 0 ? max_of((gap - slack * change) / room, (1 - STEP_SHARE) * slack) : 0;
}

static void take_step(RowSystem *system, double gap) {
    FOR_EACH_ROW(system, row) row->impulse = 0;
    FOR_EACH_BARRIER(system, barrier) {
        double below = barrier->impulse - barrier->low, above = barrier->high - barrier->impulse;
        barrier->low_slack = next_slack(barrier->low_slack, below, barrier->change, gap);
        barrier->high_slack = next_slack(barrier->high_slack, above, -barrier->change, gap);
        double impulse = barrier->impulse + clamp(barrier->change, -STEP_SHARE * below, STEP_SHARE * above);
        if (impulse > barrier->low && impulse < barrier->high) barrier->impulse = impulse; // but for rounding
        barrier->row->impulse += barrier->impulse;
    }
    for (uint32_t i = 1; i < system->dofs.count; i++)
        system->dofs.items[i].velocity = add(system->dofs.items[i].velocity, system->steps.items[i]);
}

// A row is at a bound if its slack there outweighs its distance from it.
static void read_states(RowSystem *system) {
    // A row without a barrier has no impulse.
    FOR_EACH_ROW(system, row) row->state = row->min_impulse < 0 ? ROW_ON_TARGET : ROW_AT_MIN;
    FOR_EACH_BARRIER(system, barrier) {
        Row *row = barrier->row;
        bool is_low = barrier->low_slack * row->mass > barrier->impulse - barrier->low;
        bool is_high = barrier->high_slack * row->mass > barrier->high - barrier->impulse;
        if (barrier > system->barriers.items && barrier[-1].row == row) {
            if (!is_low) row->state = ROW_HOLDING;
        } else if (is_low && barrier->low_slack >= barrier->high_slack) {
            row->state = ROW_AT_MIN;
        } else {
            row->state = is_high ? ROW_AT_MAX : ROW_ON_TARGET;
        }
    }
}

void lr_rows_solve_interior(Memory *memory, RowSystem *system, double final_gap, double tolerance) {
    if (!array_reserve(memory, &system->barriers, 2 * system->rows.count)) return;
    start(system);
    follow_bends(system);
    double gap = system->barriers.count > 0 ? mean_gap(system) : 0, goal = final_gap * gap;
    for (int round = 0; round < MAX_ROUNDS && (gap > goal || is_any_short(system, tolerance)); round++) {
        double aim = max_of(GAP_SHRINK * gap, goal / 2);
        find_step(system, aim);
        take_step(system, aim);
        follow_loads(system);
        follow_bends(system);
        gap = mean_gap(system);
    }
    read_states(system);
    FOR_EACH_ROW(system, row) row->friction = 0;
    system->is_factored = false;
}
