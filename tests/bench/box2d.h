// The peer: Box2D 2.4, with a chain of round bodies as love.physics games build one. Lengths are in pixels.
#pragma once

#include "lariat.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct Box2d Box2d;

Box2d *box2d_create(LariatVec gravity);
void box2d_destroy(Box2d *world);
void box2d_add_disc(Box2d *world, LariatVec center, double radius);
void box2d_add_rectangle(Box2d *world, LariatVec low, LariatVec high);

// Of all that is added from now on; at first 0.
void box2d_set_friction(Box2d *world, double friction);

// Beads are numbered through all the world's chains. A chain's first one is pinned; its last gains
// `end_mass`.
void box2d_add_chain(Box2d *world, const LariatVec *beads, size_t count, double radius, double bead_mass,
                     double end_mass, double damping);

// A bead of mass 1 by itself. Only a solid one collides with other beads.
void box2d_add_ball(Box2d *world, LariatVec center, double radius, double damping, bool is_solid);

// With a rope: a distance joint that is just long enough, and can be shorter.
void box2d_tie(Box2d *world, size_t bead, size_t other);

void box2d_set_velocity(Box2d *world, size_t bead, LariatVec velocity);
void box2d_pin(Box2d *world, size_t bead);
void box2d_unpin(Box2d *world, size_t bead);

// Makes a bead kinematic, and takes it to `target` in the next step.
void box2d_drag(Box2d *world, size_t bead, LariatVec target, double dt);

// At the default 8 velocity and 3 position iterations.
void box2d_step(Box2d *world, double dt);
LariatVec box2d_bead(const Box2d *world, size_t bead);

#ifdef __cplusplus
}
#endif
