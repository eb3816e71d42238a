// The ropes' impulses for one step h of the engine, which sets v' = v + h a and then x' = x + h v'.
//
// A section of rope is one row. Each leg, of direction u, pulls its two ends together, so the row's velocity
// is the rate at which the section shortens:  Σ u·(v_start - v_end), plus what slides into it. With L the
// span's length:
//
//   1. Hold: that rate is at least min(L - max, 0) / h. This can always be met, and gives the loads.
//   2. Stiffen the light bodies under those loads, and solve again; see add_stiffness.
//   3. Twice: ask for the rest too, which is the excess length, the winch, and what the legs will gain by
//   swinging. In a
//      jam that cannot be had, so the impulse for it is bounded.
#include "dynamics/link/link.h"
#include "world/grip.h"

#define TOLERANCE 1e-4    // px/s
#define CONTACT_GIVE 0.01 // compliance times the total mass: crates that a lasso draws together need a little
#define SLIDE_MASS 1e-7   // of the rope that slides, as a share of the total mass
#define SHORTEST_LEG 8    // px; a shorter leg counts as this long, or its stiffness would have no bound
#define MAX_CORRECTION 600 // px/s at which excess length is taken up
#define EFFORT 4           // a wish may use this many times the impulse that would move all the mass so
#define WINCH_EFFORT 2e4   // px/s²; and a winch of no limit, this much more, to overcome friction
#define NOTICED_EXCESS 0.5 // px; more than this is worth the winch's effort too

typedef struct {
    LariatWorld *world;
    RigidLink *link;
    RowSystem *system;
    Memory *memory;
    const LariatLinkStep *step;
    double dt, total_mass, stretch;
    bool is_projecting;                  // the velocities stand for a shift of the positions, and start at 0
    uint32_t first_joint, first_contact; // rows
} Solve;

#define FOR_EACH_SECTION(solve, section)                                                                     \
    for (Section * (section) = (solve)->link->sections.items;                                                \
         (section) <= &array_last(&(solve)->link->sections); (section)++)

static LinkBody *body_at(const Solve *solve, uint32_t index) {
    return &solve->link->bodies.items[index];
}

static LinkBody *rigid_body(const Solve *solve, size_t rigid) {
    return body_at(solve, rigid < solve->link->rigids.count ? solve->link->rigids.items[rigid].body : 0);
}

static Row *row_of(const Solve *solve, const Section *section) {
    return &solve->system->rows.items[section->row];
}

// Rows -----------------------------------------------------------------------------------------------------

// Adds a push on a body to the row that is being built. Returns the row's velocity from what no impulse can
// change.
static double add_push(const Solve *solve, const LinkBody *body, Vec point, Vec direction, double turn) {
    turn += cross(sub(point, body->center), direction);
    lr_rows_add_term(solve->memory, solve->system, body->dof, direction);
    lr_rows_add_term(solve->memory, solve->system, body->spin_dof, (Vec){turn, 0});
    return (body->dof ? 0 : dot(direction, body->velocity)) + (body->spin_dof ? 0 : turn * body->spin);
}

static void add_dofs(const Solve *solve) {
    for (LinkBody *body = body_at(solve, 1); body <= &array_last(&solve->link->bodies); body++) {
        Vec velocity = lerp(body->velocity, body->free_velocity, 1 / body->mass_scale);
        Vec spin = {body->free_spin / body->inertia_scale, 0};
        if (body->mass < INFINITY)
            body->dof =
                lr_rows_add_dof(solve->memory, solve->system, body->mass * body->mass_scale, velocity);
        if (body->inertia < INFINITY)
            body->spin_dof =
                lr_rows_add_dof(solve->memory, solve->system, body->inertia * body->inertia_scale, spin);
    }
}

// By how much a section is too long, or a rod too short, and 0 unless it answers for its span.
static double excess_of(const Section *section) {
    const Rope *span = section->span;
    double length = path_length(&span->solver.path), limit = span->solver.max_length;
    if (!section->has_limit) return 0;
    return section->side > 0 ? length - min_of(limit, 10 * LARIAT_MAX_COORDINATE)
                             : min_of(span->settings.min_length, limit) - length;
}

static bool is_bungee(const Section *section) {
    return section->has_limit && section->side > 0 && section->span->settings.stiffness < INFINITY;
}

// The force is k x + c x' a little ahead in time: now for a soft one, which keeps its energy, and a whole
// step ahead for one that is too stiff for that.
static void make_bungee(const Solve *solve, const Section *section, Row *row) {
    const LariatRopeSettings *settings = &section->span->settings;
    double h = solve->dt, k = settings->stiffness, stretch = excess_of(section), mass = 0;
    for (uint32_t i = section->first_leg; i < section->end_leg; i++) {
        for (int end = 0; end < 2; end++)
            mass += 1 / body_at(solve, solve->link->legs.items[i].bodies[end])->mass;
    }
    double stiffness = k * h * h * mass,
           ahead = h * max_of(stiffness * stiffness / (1 + stiffness * stiffness), 1e-6);
    double resistance = k * ahead + (stretch > 0 ? settings->stretch_damping : 0);
    row->compliance = 1 / (h * resistance);
    row->target_velocity = k * stretch / resistance - row->driven_velocity;
}

// A row's `driven_velocity` is here the part of its velocity that comes from bodies with no dof.
static void add_section(const Solve *solve, Section *section, uint32_t slide_before) {
    const Grip *grip =
        section->has_limit && section->side > 0 ? span_grip(solve->world, section->span, LARIAT_HAND) : NULL;
    Row row = row_at_least(0);
    for (uint32_t i = section->first_leg; i < section->end_leg; i++) {
        const Leg *leg = &solve->link->legs.items[i];
        Vec pull = mul(leg->direction, section->side);
        row.driven_velocity += add_push(solve, body_at(solve, leg->bodies[0]), leg->points[0], pull, 0);
        row.driven_velocity += add_push(solve, body_at(solve, leg->bodies[1]), leg->points[1], neg(pull), 0);
    }
    if (section->grip > 0 || (grip && !grip_is_fast(grip)))
        section->slide =
            lr_rows_add_dof(solve->memory, solve->system, SLIDE_MASS * solve->total_mass, (Vec){0, 0});
    lr_rows_add_term(solve->memory, solve->system, section->slide, (Vec){1, 0});
    lr_rows_add_term(solve->memory, solve->system, slide_before, (Vec){-1, 0});
    row.target_velocity = min_of(excess_of(section), 0) / solve->dt - row.driven_velocity;
    if (solve->is_projecting) {
        bool is_held = section->span->is_linked && !is_bungee(section);
        row.target_velocity = excess_of(section) / solve->dt;
        row.max_impulse = is_held ? EFFORT * solve->total_mass * solve->stretch / solve->dt : 0;
    } else if (is_bungee(section)) {
        make_bungee(solve, section, &row);
    }
    section->row = lr_rows_add(solve->memory, solve->system, row);
}

// The rope slides toward the side with more tension, and friction holds back a share of that.
static void add_slide(const Solve *solve, const Section *section) {
    Row row = row_exactly(0, 0);
    if (section->grip > 0) {
        row.friction = section->grip;
        row.loads[0] = section->row;
        row.loads[1] = section[1].row;
    } else {
        const Grip *grip = span_grip(solve->world, section->span, LARIAT_HAND);
        double behind = section->span->solver.max_length, ahead = section[1].span->solver.max_length;
        row = row_exactly(clamp(grip->slide_speed, -behind / solve->dt, ahead / solve->dt),
                          grip->friction * solve->dt);
        if (solve->is_projecting) row.target_velocity = 0;
        if (grip->friction == 0) return;
    }
    lr_rows_add_term(solve->memory, solve->system, section->slide, (Vec){1, 0});
    lr_rows_add(solve->memory, solve->system, row);
}

static void add_contact(const Solve *solve, const LinkBody *a, const LinkBody *b, Vec point, Vec normal,
                        double friction) {
    double driven = add_push(solve, a, point, neg(normal), 0) + add_push(solve, b, point, normal, 0);
    Row row = row_at_least(-driven);
    row.compliance = CONTACT_GIVE / solve->total_mass;
    uint32_t load = lr_rows_add(solve->memory, solve->system, row);
    if (friction == 0 || load == NO_ROW) return;
    driven = add_push(solve, a, point, neg(perp(normal)), 0) + add_push(solve, b, point, perp(normal), 0);
    row = row_exactly(-driven, 0);
    row.friction = friction;
    row.loads[0] = row.loads[1] = load;
    row.compliance = CONTACT_GIVE / solve->total_mass;
    lr_rows_add(solve->memory, solve->system, row);
}

// A spring has k = m ω² and c = 2 m ζ ω, and acts with the force that it will have at the end of the step.
static void add_joint(const Solve *solve, const LariatRigidJoint *joint) {
    Row row = row_exactly(joint->velocity, joint->max_force * solve->dt);
    row.min_impulse = joint->min_force * solve->dt;
    if (solve->is_projecting && joint->min_force < 0) row.target_velocity = 0;
    for (size_t i = 0; i < joint->term_count; i++) {
        row.target_velocity -=
            add_push(solve, rigid_body(solve, joint->terms[i].rigid), joint->terms[i].point,
                     joint->terms[i].direction, joint->terms[i].turn);
    }
    uint32_t index = lr_rows_add(solve->memory, solve->system, row);
    if (index == NO_ROW || joint->frequency == 0 || solve->system->rows.items[index].mass == 0) return;
    Row *spring = &solve->system->rows.items[index];
    double rate = 2 * PI * joint->frequency, k = spring->mass * rate * rate;
    double resistance = 2 * spring->mass * joint->damping_ratio * rate + solve->dt * k;
    spring->compliance = 1 / (solve->dt * resistance);
    if (!solve->is_projecting) spring->target_velocity -= k * joint->error / resistance;
}

static void add_own_contacts(const Solve *solve, const LinkBody *body) {
    for (int i = 0; i < body->own->contact_count; i++) {
        const ContactRecord *contact = &body->own->contacts[i];
        if (ref_type(solve->world, contact->other) != LARIAT_NOTHING)
            add_contact(solve, body_at(solve, 0), body, body->center, contact->normal, body->own->friction);
    }
}

static void build_and_hold(Solve *solve) {
    if (!lr_rows_clear(solve->memory, solve->system)) return;
    add_dofs(solve);
    uint32_t slide = 0;
    FOR_EACH_SECTION(solve, section) {
        add_section(solve, section, slide);
        slide = section->slide;
    }
    FOR_EACH_SECTION(solve, section) {
        if (section->slide) add_slide(solve, section);
    }
    const LariatLinkStep *step = solve->step;
    solve->first_joint = solve->system->rows.count;
    for (size_t i = 0; i < step->joint_count; i++) add_joint(solve, &step->joints[i]);
    solve->first_contact = solve->system->rows.count;
    for (const LariatRigidContact *contact = step->contacts; contact < step->contacts + step->contact_count;
         contact++) {
        add_contact(solve, rigid_body(solve, contact->rigids[0]), rigid_body(solve, contact->rigids[1]),
                    contact->point, contact->normal, contact->friction);
    }
    for (const LinkBody *body = &array_last(&solve->link->bodies); body->own; body--)
        add_own_contacts(solve, body);
    lr_rows_solve(solve->memory, solve->system, TOLERANCE);
}

// Stiffness ------------------------------------------------------------------------------------------------

// A force T along a leg of length l pulls a body that strays back with the stiffness T / l. At a distance r
// from the centre, it turns the body back with T r + T r² / l.
static void add_load(LinkBody *body, Vec point, double force, double length) {
    double arm = distance(point, body->center);
    length = max_of(length, SHORTEST_LEG);
    body->sway_stiffness += force / length;
    body->turn_stiffness += force * arm * (1 + arm / length);
}

// A light body between heavy loads would shake faster than the step can follow, and explode. So it gets the
// least mass that can follow:  m' = max(m, h² K). Returns whether any body needs that.
static bool add_stiffness(const Solve *solve) {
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
    bool is_needed = false;
    double squared = solve->dt * solve->dt;
    for (LinkBody *body = body_at(solve, 1); body <= &array_last(&solve->link->bodies) && !body->own;
         body++) {
        body->mass_scale = max_of(1, squared * body->sway_stiffness / body->mass);
        body->inertia_scale = max_of(1, squared * body->turn_stiffness / body->inertia);
        is_needed |= body->mass_scale > 1 || body->inertia_scale > 1;
    }
    return is_needed;
}

// Wishes ---------------------------------------------------------------------------------------------------

// Where a point of a body goes in the step: along its velocity, and by `*curve` off that as the body turns.
static Vec step_of(const Solve *solve, const LinkBody *body, Vec point, Vec *curve) {
    const Dof *dofs = solve->system->dofs.items;
    Vec arm = sub(point, body->center), velocity = body->dof ? dofs[body->dof].velocity : body->velocity;
    double turn = solve->dt * (body->spin_dof ? dofs[body->spin_dof].velocity.x : body->spin);
    *curve = turn == 0 ? (Vec){0, 0} : rotate(arm, sub(from_angle(turn), (Vec){1, turn}));
    return add_scaled(mul(velocity, solve->dt), perp(arm), turn);
}

// The length that the legs gain in the step, beyond what their row's velocity says.
static double bend_of(const Solve *solve, const Section *section) {
    double bend = 0;
    for (uint32_t i = section->first_leg; i < section->end_leg; i++) {
        const Leg *leg = &solve->link->legs.items[i];
        if (leg->bodies[0] == leg->bodies[1]) continue;
        Vec curves[2], from = step_of(solve, body_at(solve, leg->bodies[0]), leg->pivots[0], &curves[0]);
        Vec parting = sub(step_of(solve, body_at(solve, leg->bodies[1]), leg->pivots[1], &curves[1]), from);
        Vec curve = sub(curves[1], curves[0]), whole = add(parting, curve);
        double across = cross(leg->direction, whole),
               along = max_of(leg->length + dot(leg->direction, whole), 0);
        bend += sqrt(along * along + across * across) - along + dot(curve, leg->direction);
    }
    return section->side * bend;
}

static void make_wish(const Solve *solve, Section *section) {
    const Rope *span = section->span;
    Row *row = row_of(solve, section);
    double h = solve->dt, excess = excess_of(section), strength = span->settings.reel_force * h, reeling = 0;
    if (is_bungee(section)) return;
    if (section->has_limit && span->settings.reel_speed != 0) {
        double wanted = lr_winch_limit(&span->settings, span->solver.max_length, h),
               least = span->settings.min_length;
        reeling = section->side > 0 ? (span->solver.max_length - wanted) / h
                                    : (min_of(least, wanted) - min_of(least, span->solver.max_length)) / h;
    }
    if (reeling > 0 && section->holding >= strength) reeling = 0;
    double correction = min_of(max_of(excess, 0) / h, MAX_CORRECTION);
    double wish = bend_of(solve, section) / h + correction + reeling;
    row->min_velocity = min_of(excess, 0) / h - row->driven_velocity;
    row->target_velocity = row->min_velocity + wish;
    row->min_velocity = min_of(row->min_velocity, row->target_velocity);
    double effort =
        EFFORT * max_of(wish, 0) + (reeling > 0 || excess > NOTICED_EXCESS ? WINCH_EFFORT * h : 0);
    row->max_impulse = section->holding + solve->total_mass * effort;
    if (reeling > 0 && strength < INFINITY) row->max_impulse = strength;
    if (!section->has_limit) row->max_impulse = INFINITY, row->min_velocity = -INFINITY;
    if (section->has_limit && section->side > 0)
        row->min_impulse = -link_slot(solve->world, span->base.slot)->refund;
    section->correcting = correction > 0 ? min_of(correction / max_of(wish, TOLERANCE), 1) : 0;
}

// Results --------------------------------------------------------------------------------------------------

// The engine finds its own impulses for the shadow rows, so they are taken out again.
static void take_out(const Solve *solve, const Row *row, double share) {
    for (uint32_t i = row->first_term; i < row->end_term; i++) {
        Dof *dof = &solve->system->dofs.items[solve->system->terms.items[i].dof];
        dof->free_velocity =
            add_scaled(dof->free_velocity, solve->system->terms.items[i].direction, share * row->impulse);
    }
}

static void write_impulses(const Solve *solve, LariatRigidImpulse *impulses) {
    RowSystem *system = solve->system;
    for (uint32_t i = 1; i < system->dofs.count; i++) system->dofs.items[i].free_velocity = (Vec){0, 0};
    for (uint32_t i = solve->first_joint; i < system->rows.count; i++)
        take_out(solve, &system->rows.items[i], 1);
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

static void write_results(const Solve *solve) {
    double greatest = 0;
    FOR_EACH_SECTION(solve, section) {
        const Row *row = row_of(solve, section);
        if (section->side > 0) greatest = max_of(greatest, row->impulse);
        if (section->side < 0 || !section->has_limit) continue;
        link_slot(solve->world, section->span->base.slot)->refund =
            section->correcting * max_of(row->impulse - section->holding, 0);
        SpanResult result = {slot_ref(solve->world, section->span->base.slot), greatest / solve->dt,
                             solve->system->dofs.items[section->slide].velocity.x * solve->dt,
                             row->state >= ROW_AT_MAX || row->mass == 0 ||
                                 section->holding >= section->span->settings.reel_force * solve->dt};
        (void)array_push(solve->memory, &solve->link->results, result);
        greatest = 0;
    }
}

// The solve ------------------------------------------------------------------------------------------------

static void add_rigid_bodies(const Solve *solve) {
    RigidLink *link = solve->link;
    link->bodies.count = link->legs.count = link->sections.count = 0;
    if (!solve->is_projecting) link->results.count = 0;
    (void)array_push(solve->memory, &link->bodies, (LinkBody){.mass = INFINITY, .inertia = INFINITY});
    for (const LariatRigidState *state = solve->step->states;
         state < solve->step->states + solve->step->state_count; state++) {
        Vec velocity = add_scaled(state->velocity, state->acceleration, solve->dt);
        LinkBody body = {state->center,
                         state->velocity,
                         mul(velocity, 1 / (1 + solve->dt * state->damping)),
                         state->spin,
                         state->spin / (1 + solve->dt * state->spin_damping),
                         state->mass,
                         state->inertia,
                         .own = NULL};
        if (solve->is_projecting)
            body = (LinkBody){state->center, .mass = state->mass, .inertia = state->inertia};
        while (link->rigids.count <= state->rigid && array_push(solve->memory, &link->rigids, (Rigid){0})) {
        }
        if (has_failed(solve->world) || !array_push(solve->memory, &link->bodies, body)) return;
        link->rigids.items[state->rigid].body = link->bodies.count - 1;
    }
}

// A line that has one of the world's own bodies on it is the world's to hold. The link then only works out
// its pull on the rigid bodies, and the world's solver follows them.
static void add_lines(const Solve *solve) {
    LariatWorld *world = solve->world;
    RigidLink *link = solve->link;
    FOR_EACH_SLOT(&world->state, LARIAT_ROPE, slot) {
        Rope *first = world->state.slots.items[slot].object;
        if (span_next(world, first, LARIAT_ANCHOR)) continue;
        uint32_t first_leg = link->legs.count, first_section = link->sections.count;
        if (lr_link_is_due(world, first)) lr_link_add_line(world, first);
        bool has_rigid = false, has_own = false;
        for (uint32_t i = first_leg; i < link->legs.count; i++) {
            for (int end = 0; end < 2; end++) {
                const LinkBody *body = body_at(solve, link->legs.items[i].bodies[end]);
                has_own |= body->own != NULL;
                has_rigid |= !body->own && body->mass < INFINITY;
            }
        }
        if (!has_rigid) link->sections.count = first_section;
        FOR_EACH_SPAN(world, first, span) {
            span->is_linked = has_rigid && !has_own;
            if (span->is_linked && span->settings.reel_speed != 0 && span->solver.max_length == INFINITY)
                span->solver.max_length = span->slack.deployed;
        }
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
        body->mass_scale = body->inertia_scale = 1;
        solve->total_mass += body->mass < INFINITY ? body->mass : 0;
    }
}

static void solve_lines(Solve *solve, LariatRigidImpulse *impulses) {
    predict(solve);
    build_and_hold(solve);
    if (!has_failed(solve->world) && add_stiffness(solve)) build_and_hold(solve);
    if (has_failed(solve->world)) return;
    if (solve->is_projecting) {
        for (size_t i = 0; i < solve->step->state_count; i++) {
            const LinkBody *body = body_at(solve, (uint32_t)i + 1);
            const Dof *dofs = solve->system->dofs.items;
            impulses[i] = (LariatRigidImpulse){mul(dofs[body->dof].velocity, solve->dt),
                                               dofs[body->spin_dof].velocity.x * solve->dt};
        }
        return;
    }
    FOR_EACH_SECTION(solve, section) section->holding = row_of(solve, section)->impulse;
    for (int round = 0; round < 2; round++) {
        FOR_EACH_SECTION(solve, section) make_wish(solve, section);
        lr_rows_solve(solve->memory, solve->system, TOLERANCE);
    }
    bool is_loaded = false;
    FOR_EACH_SECTION(solve, section) is_loaded |= row_of(solve, section)->impulse != 0;
    write_results(solve);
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
    if (is_projecting) solve.stretch = lr_link_stretch(world);
    for (size_t i = 0; i < step->state_count; i++) impulses[i] = (LariatRigidImpulse){0};
    add_rigid_bodies(&solve);
    if (!has_failed(world)) add_lines(&solve);
    if (!has_failed(world) && link->sections.count > 0) solve_lines(&solve, impulses);
    for (size_t i = 0; i < step->state_count; i++) {
        if (step->states[i].rigid < link->rigids.count) link->rigids.items[step->states[i].rigid].body = 0;
    }
}
