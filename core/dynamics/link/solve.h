// The ropes' impulses for one step h of an engine that sets  v' = v + h a  and then  x' = x + h v'.
//
// A section of rope is one row. Each leg, of direction u, pulls its two ends together, so the row's velocity
// is the rate at which the section shortens:  Σ u·(v_start - v_end), plus what slides into it. With L for the
// span's length, a solve has three stages:
//
//     Hold      That rate is at least min(L - max, 0) / h. This can always be met, and gives the loads.
//     Stiffen   The light bodies under those loads are made heavier, and it is solved again.
//     Wish      The rest is asked for too: the excess length, the winch, and what the legs will gain by
//               swinging. In a jam that cannot be had, so the impulse for it is bounded. Where it
//               would shoot a body out, the winch slips.
#pragma once

#include "dynamics/link/link.h"

#define TOLERANCE 1e-4 // px/s

typedef struct {
    LariatWorld *world;
    RigidLink *link;
    RowSystem *system;
    Memory *memory;
    const LariatLinkStep *step;
    double dt, total_mass;
    double top_speed;
    bool has_driver;      // a body that moves, and that no force can stop
    bool is_projecting;   // the velocities stand for a shift of the positions, and start at 0
    uint32_t first_joint; // the row
} Solve;

#define FOR_EACH_SECTION(solve, section) FOR_EACH_IN(Section, section, (solve)->link->sections)

static inline LinkBody *body_at(const Solve *solve, uint32_t index) {
    return &solve->link->bodies.items[index];
}

static inline LinkBody *rigid_body(const Solve *solve, size_t rigid) {
    return body_at(solve, rigid < solve->link->rigids.count ? solve->link->rigids.items[rigid].body : 0);
}

static inline Row *row_of(const Solve *solve, const Section *section) {
    return &solve->system->rows.items[section->row];
}

// Adds a push on a body to the row that is being built. Returns the row's velocity from what no impulse can
// change.
static inline double add_push(const Solve *solve, const LinkBody *body, Vec point, Vec direction,
                              double turn) {
    turn += cross(sub(point, body->center), direction);
    lr_rows_add_term(solve->memory, solve->system, body->dof, direction);
    lr_rows_add_term(solve->memory, solve->system, body->spin_dof, (Vec){turn, 0});
    return (body->dof ? 0 : dot(direction, body->velocity)) + (body->spin_dof ? 0 : turn * body->spin);
}

// In rope_rows.c. The second returns the largest change of a target, in px/s.
void lr_link_add_rope_rows(const Solve *solve);
double lr_link_wish(const Solve *solve);
void lr_link_note_results(const Solve *solve);

// In shadow_rows.c. The second leaves in each dof's `free_velocity` the impulse that the engine will add.
void lr_link_add_shadow_rows(Solve *solve);
void lr_link_sum_shadows(const Solve *solve);
