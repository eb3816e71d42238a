#include "dynamics/link/solve.h"

#include "dynamics/island/island.h"

#define SHORTEST_LEG 8 // px; a shorter leg counts as this long, or its stiffness would have no bound

// A wish depends on the velocities that it leads to, so it is made again until it changes by less than this.
#define WISH_TOLERANCE 0.01 // px/s
enum { MAX_WISHES = 3 };
// Or until the solve has cost this many factorizations of a row, which only a heap's does. The next step
// takes up what is left.
#define WISH_WORK 2000

// In one step, a winch adds to a body's speed no more than its own, or this.
#define GENTLE_JOLT 100 // px/s

static void add_rigid_bodies(const Solve *solve) {
    RigidLink *link = solve->link;
    link->bodies.count = link->legs.count = link->sections.count = 0;
    if (!solve->is_projecting) link->results.count = 0;
    (void)array_push(solve->memory, &link->bodies, (LinkBody){.mass = INFINITY, .inertia = INFINITY});
    for (const LariatRigidState *state = solve->step->states;
         state < solve->step->states + solve->step->state_count; state++) {
        Vec velocity = add_scaled(state->velocity, state->acceleration, solve->dt);
        LinkBody body = {state->center, .mass = state->mass, .inertia = state->inertia};
        if (!solve->is_projecting) {
            body.velocity = state->velocity;
            body.free_velocity = mul(velocity, 1 / (1 + solve->dt * state->damping));
            body.spin = state->spin;
            body.free_spin = state->spin / (1 + solve->dt * state->spin_damping);
        }
        if (!lr_link_rigid(solve->world, state->rigid) || !array_push(solve->memory, &link->bodies, body))
            return;
        link->rigids.items[state->rigid].body = link->bodies.count - 1;
    }
}

static void predict(Solve *solve) {
    for (LinkBody *body = body_at(solve, 1); body <= &array_last(&solve->link->bodies); body++) {
        const Body *own = body->own;
        if (own && solve->is_projecting) body->velocity = (Vec){0, 0};
        if (own && !solve->is_projecting) {
            Vec acceleration =
                add_scaled(mul(solve->world->state.gravity, own->gravity_scale), own->force, 1 / own->mass);
            body->free_velocity =
                mul(add_scaled(body->velocity, acceleration, solve->dt), 1 / (1 + solve->dt * own->damping));
        }
        solve->top_speed = max_of(solve->top_speed, norm(body->free_velocity));
        solve->has_driver |= body->mass == INFINITY && (max_norm(body->velocity) > 0 || body->spin != 0);
        solve->total_mass += body->mass < INFINITY ? body->mass : 0;
    }
}

static void add_dofs(const Solve *solve) {
    for (LinkBody *body = body_at(solve, 1); body <= &array_last(&solve->link->bodies); body++) {
        if (body->mass < INFINITY)
            body->dof = lr_rows_add_dof(solve->memory, solve->system, body->mass, body->free_velocity);
        if (body->inertia < INFINITY)
            body->spin_dof =
                lr_rows_add_dof(solve->memory, solve->system, body->inertia, (Vec){body->free_spin, 0});
    }
}

static void hold(Solve *solve) {
    if (!lr_rows_clear(solve->memory, solve->system)) return;
    solve->system->work = 0;
    add_dofs(solve);
    lr_link_add_rope_rows(solve);
    lr_link_add_shadow_rows(solve);
    lr_rows_solve(solve->memory, solve->system, TOLERANCE);
}

// A force T along a leg of length l pulls a body that strays back with the stiffness T / l. At a distance r
// from the centre, it turns the body back with T r + T r² / l.
static void add_load(LinkBody *body, Vec point, double force, double length) {
    double arm = distance(point, body->center);
    length = max_of(length, SHORTEST_LEG);
    body->sway_stiffness += force / length;
    body->turn_stiffness += force * arm * (1 + arm / length);
}

static void add_loads(const Solve *solve) {
    FOR_EACH_SECTION(solve, section) {
        double tension = row_of(solve, section)->impulse / solve->dt;
        for (uint32_t i = section->first_leg; i < section->end_leg && section->side > 0; i++) {
            const Leg *leg = &solve->link->legs.items[i];
            for (int end = 0; end < 2 && leg->bodies[0] != leg->bodies[1]; end++)
                add_load(body_at(solve, leg->bodies[end]), leg->pivots[end], tension, leg->length);
        }
    }
    for (size_t i = 0; i < solve->step->joint_count; i++) {
        const LariatRigidJoint *joint = &solve->step->joints[i];
        double force = fabs(solve->system->rows.items[solve->first_joint + i].impulse) / solve->dt;
        double length = joint->term_count == 2 ? distance(joint->terms[0].point, joint->terms[1].point) : 0;
        for (size_t k = 0; k < joint->term_count; k++) {
            add_load(rigid_body(solve, joint->terms[k].rigid), joint->terms[k].point,
                     force * norm(joint->terms[k].direction), length > SHORTEST_LEG ? length : INFINITY);
        }
    }
}

// Makes a dof heavier, if it is below this mass. What the step adds to its velocity shrinks to match.
static bool weigh_down(Dof *dof, double mass, Vec velocity) {
    if (mass <= dof->mass) return false;
    dof->free_velocity = lerp(velocity, dof->free_velocity, dof->mass / mass);
    dof->mass = mass;
    return true;
}

// A light body between heavy loads would shake faster than the step can follow, and explode. So it gets the
// least mass that can follow:  m' = max(m, h² K).
static void stiffen(const Solve *solve) {
    bool is_needed = false;
    double squared = solve->dt * solve->dt;
    Dof *dofs = solve->system->dofs.items;
    add_loads(solve);
    for (LinkBody *body = body_at(solve, 1); body <= &array_last(&solve->link->bodies) && !body->own;
         body++) {
        is_needed |= weigh_down(&dofs[body->dof], squared * body->sway_stiffness, body->velocity);
        is_needed |= weigh_down(&dofs[body->spin_dof], squared * body->turn_stiffness, (Vec){0, 0});
    }
    if (!is_needed) return;
    lr_rows_reweigh(solve->system);
    lr_rows_solve(solve->memory, solve->system, TOLERANCE);
}

// The engine finds its own impulses for the shadow rows, and applies gravity and damping itself.
static void write_impulses(const Solve *solve, LariatRigidImpulse *impulses) {
    const RowSystem *system = solve->system;
    lr_link_sum_shadows(solve);
    for (size_t i = 0; i < solve->step->state_count; i++) {
        const LinkBody *body = body_at(solve, (uint32_t)i + 1);
        const LariatRigidState *state = &solve->step->states[i];
        const Dof *dof = &system->dofs.items[body->dof], *spin = &system->dofs.items[body->spin_dof];
        if (body->dof) {
            Vec impulse = sub(mul(sub(dof->velocity, body->free_velocity), body->mass), dof->free_velocity);
            impulses[i].linear = mul(impulse, 1 + solve->dt * state->damping);
        }
        if (body->spin_dof) {
            double impulse = (spin->velocity.x - body->free_spin) * body->inertia - spin->free_velocity.x;
            impulses[i].angular = impulse * (1 + solve->dt * state->spin_damping);
        }
    }
}

static void write_shifts(const Solve *solve, LariatRigidImpulse *shifts) {
    const Dof *dofs = solve->system->dofs.items;
    for (size_t i = 0; i < solve->step->state_count; i++) {
        const LinkBody *body = body_at(solve, (uint32_t)i + 1);
        shifts[i] = (LariatRigidImpulse){mul(dofs[body->dof].velocity, solve->dt),
                                         dofs[body->spin_dof].velocity.x * solve->dt};
    }
}

static double added_rate(const Solve *solve, const Section *section) {
    return row_velocity(solve->system, row_of(solve, section)) - section->held_rate;
}

// The most rate that a winch may have, for the sake of one body on its rope. The body's gain is what the
// wishes have added to its speed, over the most that they have added to the rate of any rope on it.
static double rate_for(const Solve *solve, const Section *winch, const LinkBody *body) {
    double jolt = distance(solve->system->dofs.items[body->dof].velocity, body->held_velocity);
    double most_jolt = max_of(max_of(winch->reeling, GENTLE_JOLT), body->added_rate), rate = INFINITY;
    if (jolt > most_jolt) rate = winch->held_rate + added_rate(solve, winch) * most_jolt / jolt;
    if (jolt > MAX_SPEED_GAIN * body->added_rate && body->added_rate > WISH_TOLERANCE)
        rate = min_of(rate, winch->reeling * MAX_SPEED_GAIN * body->added_rate / jolt);
    return rate;
}

// In a wedge, or on a rope that is nearly straight, a winch would shoot a body out at any speed. So it slips,
// as it does for the world's own bodies. Returns whether any must.
static bool let_winches_slip(const Solve *solve) {
    const Leg *legs = solve->link->legs.items;
    bool must_slip = false;
    FOR_EACH_SECTION(solve, section) {
        double rate = added_rate(solve, section);
        for (uint32_t i = 2 * section->first_leg; i < 2 * section->end_leg; i++) {
            LinkBody *body = body_at(solve, legs[i / 2].bodies[i % 2]);
            body->added_rate = max_of(body->added_rate, rate);
        }
    }
    FOR_EACH_SECTION(solve, winch) {
        for (uint32_t i = 2 * winch->first_leg; i < 2 * winch->end_leg && winch->reeling > 0; i++)
            winch->most_rate =
                min_of(winch->most_rate, rate_for(solve, winch, body_at(solve, legs[i / 2].bodies[i % 2])));
        must_slip |= winch->most_rate < INFINITY;
    }
    return must_slip;
}

static void wish(Solve *solve) {
    RowSystem *system = solve->system;
    bool has_winch = false;
    FOR_EACH_SECTION(solve, section) {
        has_winch |= section->span->settings.reel_speed != 0;
        section->holding = row_of(solve, section)->impulse;
        section->most_rate = INFINITY;
        section->held_rate = row_velocity(system, row_of(solve, section));
    }
    for (LinkBody *body = body_at(solve, 1); body <= &array_last(&solve->link->bodies); body++)
        body->held_velocity = system->dofs.items[body->dof].velocity;
    for (int round = 0; round < MAX_WISHES && (lr_link_wish(solve) > WISH_TOLERANCE || round == 0); round++) {
        lr_rows_solve(solve->memory, system, TOLERANCE);
        if (round == 0 && has_winch && let_winches_slip(solve)) continue;
        if (system->work * system->rows.count > WISH_WORK) break;
    }
}

static void solve_lines(Solve *solve, LariatRigidImpulse *impulses) {
    predict(solve);
    hold(solve);
    if (!has_failed(solve->world)) stiffen(solve);
    if (has_failed(solve->world)) return;
    if (solve->is_projecting) {
        write_shifts(solve, impulses);
        return;
    }
    wish(solve);
    bool is_loaded = false;
    FOR_EACH_SECTION(solve, section) is_loaded |= row_of(solve, section)->impulse != 0;
    lr_link_note_results(solve);
    if (is_loaded) write_impulses(solve, impulses);
}

void lr_link_solve(LariatWorld *world, const LariatLinkStep *step, bool is_projecting,
                   LariatRigidImpulse *impulses) {
    RigidLink *link = world->link;
    Solve solve = {world,
                   link,
                   &link->system,
                   world_memory(world),
                   step,
                   .dt = step->dt,
                   .is_projecting = is_projecting};
    for (size_t i = 0; i < step->state_count; i++) impulses[i] = (LariatRigidImpulse){0};
    add_rigid_bodies(&solve);
    if (!has_failed(world)) lr_link_add_lines(world);
    if (!has_failed(world) && link->sections.count > 0) solve_lines(&solve, impulses);
    for (size_t i = 0; i < step->state_count; i++) {
        if (step->states[i].rigid < link->rigids.count) link->rigids.items[step->states[i].rigid].body = 0;
    }
}
