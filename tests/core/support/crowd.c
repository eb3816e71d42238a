#include "crowd.h"

#include <stdio.h>
#include <stdlib.h>

#include "base/vec.h"

enum { COLUMNS = 32 };

#define PITCH 200.0
#define DISC 25.0
#define ORBIT 70.0

static Vec orbit[CROWD_PERIOD];

void must(LariatStatus status) {
    if (status == LARIAT_OK) return;
    fprintf(stderr, "a call failed with status %d\n", (int)status);
    abort();
}

LariatVec crowd_disc_center(int disc) {
    int row = disc / COLUMNS;
    return (Vec){PITCH * (disc % COLUMNS), PITCH * row};
}

LariatObstacle crowd_add_disc(LariatWorld *world, LariatVec center) {
    LariatObstacle disc;
    must(lariat_obstacle_create(world, &(LariatShape){LARIAT_CIRCLE, &center, 1, DISC, NULL}, &disc));
    return disc;
}

// No two neighbours are in step.
static Vec hand_of(int disc, int frame) {
    return add(crowd_disc_center(disc), orbit[(frame + 37 * disc) % CROWD_PERIOD]);
}

Crowd *crowd_create(const LariatWorldDef *def, int discs, int first, int count) {
    for (int i = 0; i < CROWD_PERIOD; i++)
        orbit[i] = mul(from_angle(PI + 0.9 * PI * sin(2 * PI * i / CROWD_PERIOD)), ORBIT);
    Crowd *crowd = malloc(sizeof *crowd);
    if (!crowd) abort();
    *crowd = (Crowd){.first = first, .count = count};
    must(lariat_world_create(def, &crowd->world));
    for (int i = 0; i < discs; i++) crowd_add_disc(crowd->world, crowd_disc_center(i));
    LariatRopeDef rope = lariat_rope_defaults();
    rope.deployed = (CROWD_BEADS - 1) * rope.spacing;
    for (int i = 0; i < count; i++) {
        Vec anchor = add(crowd_disc_center(first + i), (Vec){PITCH / 2, -PITCH / 2});
        must(lariat_rope_create(crowd->world, anchor, &rope, &crowd->ropes[i]));
    }
    return crowd;
}

void crowd_destroy(Crowd *crowd) {
    lariat_world_destroy(crowd->world);
    free(crowd);
}

void crowd_play(Crowd *crowd, int frames) {
    for (; frames > 0; frames--, crowd->frame++) {
        for (int i = 0; i < crowd->count; i++) {
            Vec hand = hand_of(crowd->first + i, crowd->frame);
            must(lariat_solver_move(crowd->ropes[i].solver, LARIAT_HAND, hand, NULL));
        }
        must(lariat_world_update(crowd->world, 1 / 60.0));
    }
}

uint64_t crowd_digest(const Crowd *crowd, int disc) {
    LariatPoints beads;
    must(lariat_beads_of(crowd->ropes[disc - crowd->first].solver.object, &beads));
    const unsigned char *bytes = (const unsigned char *)beads.items;
    uint64_t digest = 0;
    for (size_t i = 0; i < beads.count * sizeof *beads.items; i++) digest = digest * 1000003 + bytes[i];
    return digest;
}
