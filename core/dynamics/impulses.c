// Two methods take turns. A Cholesky solve finds the impulses of the rules that seem to bind, and a sweep of
// projected Gauss-Seidel corrects that guess and the limits of friction.
#include "dynamics/impulses.h"

// Added to the diagonal, so that rules which say the same share their load evenly.
#define REGULARITY 1e-9

// Multiplications that one solve may spend on matrices. A tangle that needs more gets only the sweeps.
#define BUDGET 2e7

// The share by which two rounds must change the error, for more to be worth their cost.
#define STALL 0.05

enum { MAX_ROUNDS = 32 };

void lr_impulses_free(Memory *memory, Impulses *system) {
    array_free(memory, &system->particles);
    array_free(memory, &system->rules);
    array_free(memory, &system->equations);
    array_free(memory, &system->matrix);
}

// What a unit impulse of one rule does to the rate of another.
static double coupling(const Impulses *system, const Rule *a, const Rule *b) {
    double sum = 0;
    for (int i = 0; i < 2 && a->particles[i]; i++) {
        for (int k = 0; k < 2; k++) {
            if (a->particles[i] != b->particles[k]) continue;
            sum += system->particles.items[a->particles[i]].inverse_mass *
                   dot(a->directions[i], b->directions[k]);
        }
    }
    return sum;
}

static double response(const Impulses *system, const Rule *rule) {
    return coupling(system, rule, rule) + rule->softness;
}

static double yielded_rate(const Impulses *system, const Rule *rule) {
    return rule_rate(system, rule) + rule->softness * rule->impulse;
}

static void set_impulse(Impulses *system, Rule *rule, double impulse) {
    for (int i = 0; i < 2; i++) {
        PointMass *particle = &system->particles.items[rule->particles[i]];
        particle->velocity = add_scaled(particle->velocity, rule->directions[i],
                                        particle->inverse_mass * (impulse - rule->impulse));
    }
    rule->impulse = impulse;
}

static double friction_limit(const Rule *rule) {
    return min_of(rule->grip * rule[-1].impulse, rule->effort);
}

// Returns the largest change of a rate.
static double sweep(Impulses *system, bool backward) {
    double largest = 0;
    for (uint32_t i = 0; i < system->rules.count; i++) {
        Rule *rule = &system->rules.items[backward ? system->rules.count - 1 - i : i];
        double gain = response(system, rule), rate = yielded_rate(system, rule);
        if (gain <= 0) continue;
        double impulse = rule->impulse + (rule->least - rate) / gain;
        if (rule->grip > 0) {
            impulse = clamp(impulse, -friction_limit(rule), friction_limit(rule));
        } else {
            impulse = max_of(impulse, clamp(rule->impulse + (rule->wish - rate) / gain, 0, rule->effort));
        }
        largest = max_of(largest, fabs(impulse - rule->impulse) * gain);
        set_impulse(system, rule, impulse);
    }
    return largest;
}

// Whether the rule binds, and if so the range of impulse over which it aims at one rate.
static bool binds(const Impulses *system, const Rule *rule, double tolerance, Equation *equation) {
    double rate = yielded_rate(system, rule), impulse = rule->impulse;
    if (response(system, rule) <= 0) return false;
    equation->target = rule->least;
    if (rule->grip > 0) {
        equation->high = friction_limit(rule);
        equation->low = -equation->high;
        return fabs(impulse) < equation->high;
    }
    if (impulse > rule->effort || (impulse == rule->effort && rate <= rule->least + tolerance)) {
        equation->low = rule->effort;
        equation->high = INFINITY;
        return true;
    }
    equation->target = rule->wish;
    equation->high = rule->effort;
    return impulse < rule->effort && (impulse > 0 || rate <= rule->wish + tolerance);
}

// Lays out the matrix, and returns the cost of factoring it.
static double lay_out(Impulses *system, size_t *size) {
    PointMass *particles = system->particles.items;
    for (uint32_t i = 0; i < system->particles.count; i++) particles[i].first_rule = UINT32_MAX;
    double cost = 0;
    *size = 0;
    for (uint32_t i = 0; i < system->equations.count; i++) {
        Equation *equation = &system->equations.items[i];
        const Rule *rule = &system->rules.items[equation->rule];
        equation->first = i;
        for (int k = 0; k < 2 && rule->particles[k]; k++) {
            uint32_t *first = &particles[rule->particles[k]].first_rule;
            if (*first > i) *first = i;
            if (*first < equation->first) equation->first = *first;
        }
        uint32_t width = i + 1 - equation->first;
        equation->offset = (uint32_t)*size;
        *size += width;
        cost += (8 + width / 2.0) * width;
    }
    return cost;
}

static double *entry(const Impulses *system, const Equation *equation, uint32_t column) {
    return &system->matrix.items[equation->offset + (column - equation->first)];
}

// Sets each equation's step to the change of impulse that satisfies them all.
static void find_steps(Impulses *system) {
    Equation *equations = system->equations.items;
    for (uint32_t i = 0; i < system->equations.count; i++) {
        Equation *row = &equations[i];
        const Rule *rule = &system->rules.items[row->rule];
        double gain = response(system, rule), pivot = gain * (1 + REGULARITY);
        row->step = row->target - yielded_rate(system, rule);
        for (uint32_t k = row->first; k < i; k++) {
            const Equation *other = &equations[k];
            double value = coupling(system, rule, &system->rules.items[other->rule]);
            for (uint32_t c = row->first > other->first ? row->first : other->first; c < k; c++)
                value -= *entry(system, row, c) * *entry(system, other, c);
            value = *entry(system, row, k) = value * *entry(system, other, k);
            pivot -= value * value;
            row->step -= value * other->step;
        }
        row->step *= *entry(system, row, i) = 1 / sqrt(max_of(pivot, REGULARITY * gain));
    }
    for (uint32_t i = system->equations.count; i-- > 0;) {
        Equation *row = &equations[i];
        row->step *= *entry(system, row, i);
        for (uint32_t k = row->first; k < i; k++) equations[k].step -= *entry(system, row, k) * row->step;
    }
}

static double bound_ahead(const Equation *equation) {
    return equation->step < 0 ? equation->low : equation->high;
}

// The share of its step that an equation can take within its range.
static double share_in_range(const Impulses *system, const Equation *equation) {
    if (equation->step == 0) return INFINITY;
    return (bound_ahead(equation) - system->rules.items[equation->rule].impulse) / equation->step;
}

// Steps until an impulse reaches the end of its range, and drops that equation. False if none did.
static bool step_to_bound(Impulses *system) {
    Equation *equations = system->equations.items;
    double share = 1;
    for (uint32_t i = 0; i < system->equations.count; i++)
        share = min_of(share, share_in_range(system, &equations[i]));
    uint32_t kept = 0;
    for (uint32_t i = 0; i < system->equations.count; i++) {
        Equation equation = equations[i];
        Rule *rule = &system->rules.items[equation.rule];
        bool stops = share_in_range(system, &equation) <= share;
        set_impulse(system, rule, stops ? bound_ahead(&equation) : rule->impulse + share * equation.step);
        if (!stops) equations[kept++] = equation;
    }
    system->equations.count = kept;
    return share < 1;
}

static void solve_directly(Memory *memory, Impulses *system, double tolerance, double *budget) {
    if (!array_reserve(memory, &system->equations, system->rules.count)) return;
    system->equations.count = 0;
    for (uint32_t i = 0; i < system->rules.count; i++) {
        Equation equation = {.rule = i};
        if (binds(system, &system->rules.items[i], tolerance, &equation))
            system->equations.items[system->equations.count++] = equation;
    }
    if (system->equations.count < 2) return;
    do {
        size_t size;
        *budget -= lay_out(system, &size);
        if (*budget < 0 || !array_reserve(memory, &system->matrix, size)) return;
        find_steps(system);
    } while (step_to_bound(system));
}

// High friction can press a body harder onto the surface that causes it, round and round. A limit that only
// falls settles.
static void cap_friction(Impulses *system) {
    for (Rule *rule = system->rules.items; rule <= &array_last(&system->rules); rule++) {
        if (rule->grip > 0) rule->effort = friction_limit(rule);
    }
}

static bool has_friction(const Impulses *system) {
    for (uint32_t i = 0; i < system->rules.count; i++) {
        if (system->rules.items[i].grip > 0) return true;
    }
    return false;
}

bool lr_impulses_solve(Memory *memory, Impulses *system, double tolerance) {
    if (system->rules.count < 2) {
        sweep(system, false);
        return true;
    }
    double budget = BUDGET, errors[2] = {INFINITY, INFINITY};
    bool may_stall = !has_friction(system);
    for (int round = 0; round < MAX_ROUNDS; round++) {
        if (round >= MAX_ROUNDS / 2) cap_friction(system);
        if (budget > 0) solve_directly(memory, system, tolerance, &budget);
        double error = sweep(system, round % 2);
        if (error <= tolerance) return true;
        // Ropes in a straight line leave the same error after every round.
        if (may_stall && budget > 0 && fabs(error - errors[round % 2]) < STALL * error) break;
        errors[round % 2] = error;
    }
    return false;
}
