// A primal-dual interior-point method, for rows whose states are hard to guess, as when a net lands. It takes
// about the same number of rounds however many rows change state.
//
// Each impulse stays strictly within its bounds, and each bound has a slack z > 0 by which the velocity may
// miss:
//
//     J v + compliance λ - target = z_low - z_high,    (λ - low) z_low = (high - λ) z_high = gap
//
// A round is one Newton step on these, toward a smaller gap. At a gap of 0 they are the rows' own conditions.
#include "dynamics/rows/row_matrix.h"

#define GAP_SHRINK 0.05   // what a round aims to leave of the gap, after a full step
#define FINAL_GAP 1e-8    // of the first; errors go as its square root at worst
#define STEP_SHARE 0.995  // of the way to the nearest bound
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
        row->impulse = 0;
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

static double mean_gap(const RowSystem *system) {
    double sum = 0;
    FOR_EACH_BARRIER(system, barrier) {
        if (barrier->low_slack > 0) sum += (barrier->impulse - barrier->low) * barrier->low_slack;
        if (barrier->high_slack > 0) sum += (barrier->high - barrier->impulse) * barrier->high_slack;
    }
    return sum / system->barriers.count;
}

// With the slacks eliminated, each row is a spring:  Δλ = k (residual - J step).
static void find_step(RowSystem *system, double gap) {
    rows_start_matrix(system);
    rows_start_steps(system);
    FOR_EACH_BARRIER(system, barrier) {
        const Row *row = barrier->row;
        double below = 1 / (barrier->impulse - barrier->low), above = 1 / (barrier->high - barrier->impulse),
               give = 1 / row->stiffness;
        barrier->stiffness = 1 / (give + barrier->low_slack * below + barrier->high_slack * above);
        barrier->change = barrier->stiffness * (barrier->velocity - row_velocity(system, row) -
                                                give * barrier->impulse + gap * (below - above));
        rows_add_product(system, row, row, barrier->stiffness);
        rows_push(system, row, barrier->impulse + barrier->change);
    }
    lr_sparse_factor(&system->matrix);
    system->work += rows_unit_work(system);
    lr_sparse_solve(&system->matrix, system->steps.items);
    FOR_EACH_BARRIER(system, barrier) barrier->change -= barrier->stiffness * row_step(system, barrier->row);
}

// The change of a slack, given its bound's distance and the change of that.
static double slack_change(double slack, double room, double change, double gap) {
    return slack > 0 ? (gap - slack * change) / room - slack : 0;
}

// Returns the share of the step that was taken.
static double take_step(RowSystem *system, double gap) {
    double worst = 0; // the largest share of itself that any room or slack would lose
    FOR_EACH_BARRIER(system, barrier) {
        double below = barrier->impulse - barrier->low, above = barrier->high - barrier->impulse;
        worst = max_of(worst, max_of(-barrier->change / below, barrier->change / above));
        if (barrier->low_slack > 0)
            worst = max_of(worst, -slack_change(barrier->low_slack, below, barrier->change, gap) /
                                      barrier->low_slack);
        if (barrier->high_slack > 0)
            worst = max_of(worst, -slack_change(barrier->high_slack, above, -barrier->change, gap) /
                                      barrier->high_slack);
    }
    double share = worst > STEP_SHARE ? STEP_SHARE / worst : 1;
    FOR_EACH_ROW(system, row) row->impulse = 0;
    FOR_EACH_BARRIER(system, barrier) {
        barrier->low_slack +=
            share * slack_change(barrier->low_slack, barrier->impulse - barrier->low, barrier->change, gap);
        barrier->high_slack += share * slack_change(barrier->high_slack, barrier->high - barrier->impulse,
                                                    -barrier->change, gap);
        barrier->impulse += share * barrier->change;
        barrier->row->impulse += barrier->impulse;
    }
    for (uint32_t i = 1; i < system->dofs.count; i++)
        system->dofs.items[i].velocity =
            add_scaled(system->dofs.items[i].velocity, system->steps.items[i], share);
    return share;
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

void lr_rows_solve_interior(Memory *memory, RowSystem *system) {
    if (!array_reserve(memory, &system->barriers, 2 * system->rows.count)) return;
    start(system);
    double first = system->barriers.count > 0 ? mean_gap(system) : 0, gap = first, share = 0;
    for (int round = 0; round < MAX_ROUNDS && gap > FINAL_GAP * first; round++) {
        // After a short step, the impulses need room more than progress.
        double aim = gap * max_of(GAP_SHRINK, 0.5 * (1 - share) * (1 - share));
        find_step(system, aim);
        share = take_step(system, aim);
        follow_loads(system);
        gap = mean_gap(system);
    }
    read_states(system);
    FOR_EACH_ROW(system, row) row->friction = 0;
    system->is_factored = false;
}
