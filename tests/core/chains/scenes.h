// What the chain tests share. A call that fails, fails the test.
#pragma once

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#include "base/vec.h"

#define OK(call) assert_int_equal(call, LARIAT_OK)
#define FRAME (1 / 60.0)
#define GRAVITY 980.0

// Unlike assert_true, shows the number.
#define ASSERT_BETWEEN(value, low, high)                                                                     \
    do {                                                                                                     \
        double seen = (value);                                                                               \
        if (!(seen >= (low) && seen <= (high)))                                                              \
            fail_msg("%s is %g, not from %g to %g", #value, seen, (double)(low), (double)(high));            \
    } while (0)

static inline double between(uint64_t *seed, double low, double high) {
    *seed = *seed * 6364136223846793005u + 1442695040888963407u;
    return low + (high - low) * (double)(*seed >> 11) * 0x1p-53;
}

// Mostly from 2 to 37 ms, with a stutter or a stall now and then.
static inline double uneven_frame(uint64_t *seed) {
    double luck = between(seed, 0, 1);
    return luck < 0.1 ? 1e-4 : luck > 0.98 ? 0.1 : between(seed, 0.002, 0.037);
}

static inline LariatWorld *new_world(void) {
    LariatWorld *world;
    OK(lariat_world_create(&(LariatWorldDef){.gravity = {0, GRAVITY}}, &world));
    return world;
}

static inline LariatChain new_chain(LariatWorld *world, Vec from, Vec to, size_t links, double length) {
    LariatChainDef def = lariat_chain_defaults();
    def.links = links;
    def.length = length;
    LariatChain chain;
    OK(lariat_chain_create(world, from, to, &def, &chain));
    return chain;
}

static inline LariatObstacle new_peg(LariatWorld *world, Vec center, double radius) {
    LariatObstacle peg;
    OK(lariat_obstacle_create(world, &(LariatShape){LARIAT_CIRCLE, &center, 1, radius, NULL}, &peg));
    return peg;
}

static inline LariatChainDef state_of(LariatChain chain) {
    LariatChainDef state;
    OK(lariat_chain_state(chain, &state));
    return state;
}

static inline LariatBead bead_of(LariatChain chain, size_t index) {
    LariatBead bead;
    OK(lariat_chain_bead(chain, index, &bead));
    return bead;
}

static inline void run(LariatWorld *world, double seconds) {
    for (long frame = lround(seconds / FRAME); frame > 0; frame--) OK(lariat_world_update(world, FRAME));
}

static inline double stretch_of(LariatChain chain) {
    double rest = state_of(chain).length, length = 0;
    LariatPoints beads;
    OK(lariat_beads_of(chain.object, &beads));
    for (size_t i = 1; i < beads.count; i++) length += distance(beads.items[i - 1], beads.items[i]);
    return length / rest - 1;
}

// Above that of the same chain hanging still from the origin.
static inline double energy_of(LariatChain chain) {
    LariatChainDef state = state_of(chain);
    double energy = 0;
    for (size_t i = 0; i <= state.links; i++) {
        LariatBead bead = bead_of(chain, i);
        double height = state.length * (double)i / (double)state.links - bead.point.y;
        energy += bead.mass * (dot(bead.velocity, bead.velocity) / 2 + GRAVITY * height);
    }
    return energy;
}

static inline double top_speed_of(LariatChain chain) {
    double top = 0;
    for (size_t i = 0; i <= state_of(chain).links; i++) top = max_of(top, norm(bead_of(chain, i).velocity));
    return top;
}

// The turns that the drawn line makes about a point.
static inline double winding_of(LariatChain chain, Vec center) {
    LariatStroke stroke;
    OK(lariat_stroke_of(chain.object, &stroke));
    double angle = 0;
    for (const LariatCurve *curve = stroke.items; curve < stroke.items + stroke.count; curve++) {
        Vec middle = sub(lerp(lerp(curve->from, curve->to, 0.5), curve->control, 0.5), center);
        angle +=
            angle_between(sub(curve->from, center), middle) + angle_between(middle, sub(curve->to, center));
    }
    return angle / (2 * PI);
}
