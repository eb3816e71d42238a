// Walks a hand once round a post, and prints what the rope did.
#include <lariat.h>
#include <stdio.h>

static LariatStatus play(LariatWorld *world) {
    const LariatVec center = {400, 300};
    const LariatShape circle = {LARIAT_CIRCLE, &center, 1, 40, NULL};
    LariatObstacle post;
    LariatStatus status = lariat_obstacle_create(world, &circle, &post);
    if (status != LARIAT_OK) return status;

    const LariatVec start = {100, 300};
    LariatRopeDef def = lariat_rope_defaults();
    def.solver.settings.max_length = 900;
    LariatRope rope;
    status = lariat_rope_create(world, start, &def, &rope);
    if (status != LARIAT_OK) return status;

    const LariatVec walk[] = {{400, 200}, {500, 300}, {400, 400}, {300, 300}};
    for (size_t i = 0; i < sizeof walk / sizeof *walk; i++) {
        status = lariat_solver_move(rope.solver, LARIAT_HAND, walk[i], NULL);
        if (status == LARIAT_OK) status = lariat_world_update(world, 1.0 / 60);
        if (status != LARIAT_OK) return status;
    }

    LariatSolverState state;
    status = lariat_solver_state(rope.solver, &state);
    if (status == LARIAT_OK) printf("%d wrap, %.2f px\n", (int)state.wrap_count, state.taut_length);
    return status;
}

int main(void) {
    LariatWorld *world;
    if (lariat_world_create(NULL, &world) != LARIAT_OK) return 1;
    LariatStatus status = play(world);
    if (status != LARIAT_OK) fprintf(stderr, "%s\n", lariat_world_error(world));
    lariat_world_destroy(world);
    return status != LARIAT_OK;
}
