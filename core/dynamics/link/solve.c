#include "dynamics/link/solve.h"

#define SHORTEST_LEG 8 // px; a shorter leg counts as this long, or its stiffness would have no bound

// A wish depends on the velocities that it leads to, so it is made again until it changes by less than this.
#define WISH_TOLERANCE 0.01 // px/s
enum { MAX_WISHES = 3 };
// Or until the solve has cost this many factorizations of a row, which only a heap's does. The next step
// takes up what is left.
#define WISH_WORK 2000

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

static void solve_lines(Solve *solve, LariatRigidImpulse *impulses) {
    predict(solve);
    hold(solve);
    if (!has_failed(solve->world)) stiffen(solve);
    if (has_failed(solve->world)) return;
    if (solve->is_projecting) {
        write_shifts(solve, impulses);
        return;
    }
    FOR_EACH_SECTION(solve, section) section->holding = row_of(solve, section)->impulse;
    for (int round = 0; round < MAX_WISHES && (lr_link_wish(solve) > WISH_TOLERANCE || round == 0); round++) {
        lr_rows_solve(solve->memory, solve->system, TOLERANCE);
        if (solve->system->work * solve->system->rows.count > WISH_WORK) break;
    }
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
