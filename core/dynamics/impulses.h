// The impulses that make point masses obey a set of one-sided rules on their velocities. The rules that bind
// are solved together and directly, so a heavy mass on a light one is no harder than two equal ones.
#pragma once

#include "base/memory.h"
#include "base/vec.h"

typedef struct {
    Vec velocity;
    double inverse_mass;
    uint32_t first_rule; // scratch
} PointMass;

// A rule pushes one or two particles along its directions. Its rate is the sum of their speeds that way.
typedef struct {
    uint32_t particles[2]; // particle 0 never moves, and stands for none
    Vec directions[2];
    double least;        // the rate that it enforces with any impulse
    double wish, effort; // a higher rate, for which it spends no more than this
    double softness;     // rate that it yields for each unit of impulse
    double grip; // if above 0, it is the friction of the rule before it, and holds its rate at `least`
    double impulse;
} Rule;

// A rule that binds, as a row of the matrix. Only the part from column `first` to the diagonal is stored.
typedef struct {
    uint32_t rule, first, offset;
    double low, high, target, step;
} Equation;

// Rules that share a particle should be near each other in the list, which keeps the matrix narrow.
typedef struct {
    Array(PointMass) particles;
    Array(Rule) rules;
    Array(Equation) equations;
    Numbers matrix;
} Impulses;

static inline double rule_rate(const Impulses *system, const Rule *rule) {
    const PointMass *particles = system->particles.items;
    return dot(rule->directions[0], particles[rule->particles[0]].velocity) +
           dot(rule->directions[1], particles[rule->particles[1]].velocity);
}

// Goes on from the impulses that the rules have, which the velocities must include. False if some rate is
// still wrong by more than the tolerance, as when the rules contradict each other.
bool lr_impulses_solve(Memory *memory, Impulses *system, double tolerance);

void lr_impulses_free(Memory *memory, Impulses *system);
