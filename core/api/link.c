// The calls that put ropes on another engine's rigid bodies.
#include "dynamics/link/link.h"
#include "api/checks.h"

#define MAX_STEP 0.25 // s, as for an update
#define MAX_VALUE 1e30

// Returns from the public call unless there is a world, with its link.
#define OPEN_LINK(world)                                                                                     \
    REQUIRE(world, world, "a world is needed");                                                              \
    if (!lr_link_of(world)) return conclude(world)

static bool is_value(double value) {
    return fabs(value) <= MAX_VALUE;
}

static bool is_vector(Vec vector) {
    return is_value(vector.x) && is_value(vector.y);
}

static bool is_mass(double mass) {
    return mass == INFINITY || (mass >= 1 / MAX_VALUE && mass <= MAX_VALUE);
}

static LariatStatus check_poses(LariatWorld *world, const LariatRigidPose *poses, size_t count) {
    REQUIRE(world, poses || count == 0, "poses are needed");
    for (size_t i = 0; i < count; i++) {
        REQUIRE(world, poses[i].rigid < LARIAT_MAX_OBJECTS, "a rigid body's number must be below 4,000,000");
        REQUIRE(world, is_place(poses[i].position) && is_size(fabs(poses[i].angle)),
                "a rigid body's position and angle must be numbers from -1e9 to 1e9");
    }
    return LARIAT_OK;
}

static bool is_state(const LariatRigidState *state) {
    return state->rigid < LARIAT_MAX_OBJECTS && is_place(state->center) && is_vector(state->velocity) &&
           is_value(state->spin) && is_mass(state->mass) && is_mass(state->inertia) &&
           is_vector(state->acceleration) && is_size(state->damping) && is_size(state->spin_damping);
}

static bool is_joint(const LariatRigidJoint *joint) {
    bool is_good = joint->term_count <= sizeof joint->terms / sizeof *joint->terms &&
                   is_value(joint->velocity) && joint->min_force <= 0 && joint->max_force >= 0 &&
                   is_size(joint->frequency) && is_size(joint->damping_ratio) && is_value(joint->error) &&
                   is_value(joint->last_force);
    for (size_t i = 0; is_good && i < joint->term_count; i++)
        is_good = is_place(joint->terms[i].point) && is_vector(joint->terms[i].direction) &&
                  is_value(joint->terms[i].turn);
    return is_good;
}

static LariatStatus check_step(LariatWorld *world, const LariatLinkStep *step) {
    REQUIRE(world, step->dt >= 1e-5 && step->dt <= MAX_STEP, "dt must be from 1e-5 to 0.25");
    REQUIRE(world,
            (step->states || !step->state_count) && (step->contacts || !step->contact_count) &&
                (step->joints || !step->joint_count),
            "a list is needed for each count that is not 0");
    for (size_t i = 0; i < step->state_count; i++) {
        REQUIRE(
            world, is_state(&step->states[i]),
            "a rigid body must have finite numbers, a mass and an inertia above 0, and no damping below 0");
    }
    for (size_t i = 0; i < step->contact_count; i++) {
        const LariatRigidContact *contact = &step->contacts[i];
        REQUIRE(world,
                is_place(contact->point) && fabs(norm(contact->normal) - 1) < 0.01 &&
                    contact->friction >= 0 && is_value(contact->friction),
                "a contact must have a finite point, a unit normal and a friction of 0 or more");
    }
    for (size_t i = 0; i < step->joint_count; i++) {
        REQUIRE(world, is_joint(&step->joints[i]),
                "a joint must have at most 4 terms, finite numbers, and forces that bracket 0");
    }
    return LARIAT_OK;
}

LariatStatus lariat_link_add_obstacle(LariatObstacle obstacle, LariatRigidPose pose) {
    RESOLVE(Shape, shape, obstacle.object, LARIAT_OBSTACLE);
    LariatWorld *world = obstacle.object.world;
    LariatStatus status = check_poses(world, &pose, 1);
    if (status != LARIAT_OK) return status;
    REQUIRE(world, same_point(shape->pose.position, pose.position) && shape->pose.angle == pose.angle,
            "the obstacle's pivot and angle must be the rigid body's");
    OPEN_LINK(world);
    LinkSlot *rider = lr_link_add(world, obstacle.object.slot, &pose);
    if (!rider) return conclude(world);
    if (rider->inset == 0) rider->girth = lr_link_room_to_inset(shape);
    return lr_link_inset_for_ties(world, shape);
}

LariatStatus lariat_link_add_tie(LariatBody tie, LariatRigidPose pose, LariatVec place) {
    RESOLVE(const Body, body, tie.object, LARIAT_BODY);
    LariatWorld *world = tie.object.world;
    REQUIRE(world, body->mass == INFINITY && !body->shape,
            "a tie must be an immovable body that is not solid");
    REQUIRE_PLACE(world, place);
    LariatStatus status = check_poses(world, &pose, 1);
    if (status != LARIAT_OK) return status;
    OPEN_LINK(world);
    LinkSlot *rider = lr_link_add(world, tie.object.slot, &pose);
    if (!rider) return conclude(world);
    rider->place = place;
    slot_to_change(&world->state, tie.object.slot)->filter.is_tie = true;
    mark_unsensed(world, world->state.slots.items[tie.object.slot].object);
    FOR_EACH_RIDER(world, &world->link->rigids.items[pose.rigid], slot) {
        Shape *shape = status == LARIAT_OK ? riding_shape(world, slot) : NULL;
        if (shape) status = lr_link_inset_for_ties(world, shape);
    }
    return status;
}

LariatStatus lariat_link_loaded(LariatWorld *world, LariatRigids *rigids) {
    OPEN_LINK(world);
    REQUIRE(world, rigids, "a place for the result is needed");
    lr_link_find_loaded(world);
    *rigids = (LariatRigids){world->link->loaded.items, world->link->loaded.count};
    return conclude(world);
}

LariatStatus lariat_link_within(LariatWorld *world, LariatBox box, LariatObjects *obstacles) {
    OPEN_LINK(world);
    REQUIRE(world, obstacles, "a place for the result is needed");
    REQUIRE(world, is_vector(box.low) && is_vector(box.high), "the box must be finite");
    lr_link_find_within(world, (Box){box.low, box.high});
    *obstacles = (LariatObjects){world->objects.items, world->objects.count};
    return conclude(world);
}

LariatStatus lariat_link_zones(LariatWorld *world, double dt, LariatBoxes *zones) {
    OPEN_LINK(world);
    REQUIRE(world, dt >= 0 && dt <= MAX_STEP, "dt must be from 0 to 0.25");
    REQUIRE(world, zones, "a place for the result is needed");
    lr_link_find_zones(world, dt);
    LariatStatus status = conclude(world);
    if (status == LARIAT_OK) *zones = (LariatBoxes){world->link->zones.items, world->link->zones.count};
    return status;
}

static LariatStatus solve(LariatWorld *world, const LariatLinkStep *step, bool is_projecting,
                          LariatRigidImpulse *impulses) {
    OPEN_LINK(world);
    REQUIRE(world, step && (impulses || step->state_count == 0),
            "a step and a place for the impulses are needed");
    LariatStatus status = check_step(world, step);
    if (status != LARIAT_OK) return status;
    lr_link_solve(world, step, is_projecting, impulses);
    return conclude(world);
}

LariatStatus lariat_link_solve(LariatWorld *world, const LariatLinkStep *step, LariatRigidImpulse *impulses) {
    return solve(world, step, false, impulses);
}

LariatStatus lariat_link_project(LariatWorld *world, const LariatLinkStep *step, LariatRigidImpulse *shifts) {
    return solve(world, step, true, shifts);
}

double lariat_link_stretch(const LariatWorld *world) {
    return world && world->link ? world->link->stretch : 0;
}

LariatStatus lariat_link_update(LariatWorld *world, const LariatRigidPose *poses, size_t count, double dt) {
    OPEN_LINK(world);
    REQUIRE(world, dt >= 0 && dt <= MAX_STEP, "dt must be from 0 to 0.25");
    LariatStatus status = check_poses(world, poses, count);
    return status == LARIAT_OK ? lr_link_update(world, poses, count, dt) : status;
}
