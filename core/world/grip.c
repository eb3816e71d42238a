// Grips as objects, and the material that passes through them.
#include "world/grip.h"

static void release(Memory *memory, void *object) {
    (void)memory, (void)object;
}

// A grip has no box, so no change of the solids reaches it.
const ObjectClass lr_grip_class = {.size = sizeof(Grip), .release = release};

double lr_grip_slide(LariatWorld *world, const Grip *grip, double amount) {
    Rope *behind = grip_span(world, grip, LARIAT_ANCHOR), *ahead = grip_span(world, grip, LARIAT_HAND);
    amount = clamp(amount, -behind->solver.max_length, ahead->solver.max_length);
    if (amount == 0 || !lr_world_enlist(world, &behind->base) || !lr_world_enlist(world, &ahead->base))
        return 0;
    behind->solver.max_length += amount;
    ahead->solver.max_length -= amount;
    behind->slack.deployed = max_of(behind->slack.deployed + amount, 0);
    ahead->slack.deployed = max_of(ahead->slack.deployed - amount, 0);
    slack_wake(&behind->slack);
    slack_wake(&ahead->slack);
    return amount;
}
