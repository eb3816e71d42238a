// Hangs another engine's rigid body on a rope, by a corner, and prints how it comes to rest.
#include <lariat.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#define STEP (1.0 / 60)
#define GRAVITY 980.0
#define DAMPING 2.0

// The other engine: one box, with velocities stepped before positions. -------------------------------------

typedef struct {
    LariatVec position, velocity;
    double angle, spin, mass, inertia;
} Box;

static void engine_step(Box *box, LariatRigidImpulse impulse) {
    const double kept = 1 / (1 + STEP * DAMPING);
    box->velocity.x = kept * (box->velocity.x + impulse.linear.x / box->mass);
    box->velocity.y = kept * (box->velocity.y + impulse.linear.y / box->mass + STEP * GRAVITY);
    box->spin = kept * (box->spin + impulse.angular / box->inertia);
    box->position.x += STEP * box->velocity.x;
    box->position.y += STEP * box->velocity.y;
    box->angle += STEP * box->spin;
}

// The link. The box is rigid body number 0. -----------------------------------------------------------------

static LariatWorld *world;

static void check(LariatStatus status) {
    if (status == LARIAT_OK) return;
    fprintf(stderr, "%s\n", lariat_world_error(world));
    exit(1);
}

static LariatRigidPose pose_of(const Box *box) {
    return (LariatRigidPose){0, box->position, box->angle, false};
}

// An obstacle for the box's shape, and a tie at its top left corner.
static void hang(const Box *box, LariatVec anchor) {
    const LariatVec corner = {-30, -20};
    const LariatVec corners[] = {{box->position.x + corner.x, box->position.y + corner.y},
                                 {box->position.x - corner.x, box->position.y - corner.y}};
    LariatRopeDef rope_def = lariat_rope_defaults();
    LariatBodyDef tie_def = lariat_body_defaults();
    tie_def.radius = rope_def.solver.radius;
    tie_def.settings.mass = INFINITY;

    // The tie comes first: a body that is made beside an obstacle is moved clear of it.
    LariatBody tie;
    LariatObstacle obstacle;
    LariatRope rope;
    check(lariat_body_create(world, corners[0], &tie_def, &tie));
    check(lariat_link_add_tie(tie, pose_of(box), corner));
    check(lariat_obstacle_create(world, &(LariatShape){LARIAT_RECTANGLE, corners, 2, 0, NULL}, &obstacle));
    check(lariat_link_add_obstacle(obstacle, pose_of(box)));

    rope_def.solver.settings.max_length = 100;
    check(lariat_rope_create(world, anchor, &rope_def, &rope));
    check(lariat_rope_attach(rope, LARIAT_HAND, tie.object, NULL));
}

// An engine with more bodies asks lariat_link_loaded which of them to describe, and adds their contacts and
// joints.
static void step(Box *box) {
    const LariatRigidState state = {.center = box->position,
                                    .velocity = box->velocity,
                                    .spin = box->spin,
                                    .mass = box->mass,
                                    .inertia = box->inertia,
                                    .acceleration = {0, GRAVITY},
                                    .damping = DAMPING,
                                    .spin_damping = DAMPING};
    LariatRigidImpulse impulse;
    check(lariat_link_solve(world, &(LariatLinkStep){.dt = STEP, .states = &state, .state_count = 1},
                            &impulse));
    engine_step(box, impulse);
    const LariatRigidPose pose = pose_of(box);
    check(lariat_link_update(world, &pose, 1, STEP));
}

int main(void) {
    if (lariat_world_create(&(LariatWorldDef){.gravity = {0, GRAVITY}}, &world) != LARIAT_OK) return 1;
    Box box = {.position = {90, 100}, .mass = 5, .inertia = 5 * (60 * 60 + 40 * 40) / 12.0};
    hang(&box, (LariatVec){0, 0});
    for (int i = 0; i < 1200; i++) step(&box);
    printf("%.2f px below the anchor, turned by %.3f\n", box.position.y, box.angle);
    lariat_world_destroy(world);
    return 0;
}
