// The copies of the engine's contacts and joints.
#include "dynamics/link/solve.h"

#define CONTACT_GIVE 0.01 // compliance times the total mass: crates that a lasso draws together need a little

// An iterating engine is slow to pass a heavy load through a light body. A joint is helped once its impulse
// would give one of its bodies HELPED_SPEED, which is 6 times the usual weight, and at most with MOST_HELP of
// what has changed.
#define HELPED_SPEED 100 // px/s
#define MOST_HELP 0.9

#define SQUEEZED_SPEED 500 // px/s, or 30 times the usual weight; see contact_help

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

void lr_link_add_shadow_rows(Solve *solve) {
    const LariatLinkStep *step = solve->step;
    solve->first_joint = solve->system->rows.count;
    for (size_t i = 0; i < step->joint_count; i++) add_joint(solve, &step->joints[i]);
    for (size_t i = 0; i < step->contact_count; i++) {
        const LariatRigidContact *contact = &step->contacts[i];
        add_contact(solve, rigid_body(solve, contact->rigids[0]), rigid_body(solve, contact->rigids[1]),
                    contact->point, contact->normal, contact->friction);
    }
    for (const LinkBody *body = &array_last(&solve->link->bodies); body->own; body--)
        add_own_contacts(solve, body);
}

// The part of a joint's impulse that the link applies. The engine starts from its last impulse and learns the
// rest of the change, so under a steady load it bears all. A spring or a motor would be made stronger by
// help.
static double joint_help(const Solve *solve, const LariatRigidJoint *joint, const Row *row) {
    if (row->compliance > 0 || (row->max_impulse < INFINITY && row->min_impulse > -INFINITY)) return 0;
    double lightest = INFINITY, last = joint->last_force * solve->dt;
    for (size_t i = 0; i < joint->term_count; i++)
        lightest = min_of(lightest, rigid_body(solve, joint->terms[i].rigid)->mass);
    double speed = max_of(fabs(row->impulse), fabs(last)) / lightest;
    return speed > HELPED_SPEED ? MOST_HELP * (1 - HELPED_SPEED / speed) * (row->impulse - last) : 0;
}

// Bodies that a rope squeezes together would be flung by the engine's error in passing on the load, or when
// it went on with its last impulse once the rope had eased. So the link bears the share that is beyond what
// would give such a body SQUEEZED_SPEED. A blow is left to the engine, which must bounce it and report it.
static double contact_help(const Solve *solve, const LariatRigidContact *contact, const Row *row) {
    double lightest = INFINITY, closing = 0;
    for (int side = 0; side < 2; side++) {
        const LinkBody *body = rigid_body(solve, contact->rigids[side]);
        Vec velocity = add_scaled(body->velocity, perp(sub(contact->point, body->center)), body->spin);
        closing += dot(velocity, contact->normal) * (side == 0 ? 1 : -1);
        if (body->is_roped) lightest = min_of(lightest, body->mass);
    }
    double left = SQUEEZED_SPEED * lightest + row->mass * max_of(closing, 0);
    return row->impulse > left ? 1 - left / row->impulse : 0;
}

// Leaves a row's impulse, less the link's help, on its dofs.
static void add_shadow(const Solve *solve, const Row *row, double help) {
    const Term *terms = solve->system->terms.items;
    for (const Term *term = terms + row->first_term; term < terms + row->end_term; term++) {
        Dof *dof = &solve->system->dofs.items[term->dof];
        dof->free_velocity = add_scaled(dof->free_velocity, term->direction, row->impulse - help);
    }
}

void lr_link_sum_shadows(const Solve *solve) {
    const LariatLinkStep *step = solve->step;
    FOR_EACH_IN(Dof, dof, solve->system->dofs) dof->free_velocity = (Vec){0, 0};
    const Row *row = &solve->system->rows.items[solve->first_joint];
    for (size_t i = 0; i < step->joint_count; i++, row++)
        add_shadow(solve, row, joint_help(solve, &step->joints[i], row));
    for (size_t i = 0; i < step->contact_count; i++) {
        double share = contact_help(solve, &step->contacts[i], row);
        for (const Row *end = row + (step->contacts[i].friction > 0 ? 2 : 1); row < end; row++)
            add_shadow(solve, row, share * row->impulse);
    }
}
