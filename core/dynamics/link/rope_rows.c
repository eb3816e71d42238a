// The ropes' rows in the link's solve, and what they leave for the update.
#include "dynamics/link/solve.h"
#include "world/grip.h"

#define SLIDE_MASS 1e-7 // of the rope that slides, as a share of the total mass; the solver needs a little

// Excess length is taken up no faster than this, so that the engine's collisions see the bodies coming.
#define MAX_CORRECTION 600 // px/s
#define MAX_PROJECTION 6   // px

// A wish may use EFFORT times the impulse that would move all the mass as fast. A motor of no limit may use
// MOTOR_EFFORT more, to overcome friction, and so may a rope whose excess is over NOTICED_EXCESS.
#define EFFORT 4
#define MOTOR_EFFORT 2e4   // px/s²
#define NOTICED_EXCESS 0.5 // px

#define LEAST_FORESIGHT 1e-6 // of a step, by which a soft bungee looks ahead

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

static bool slides_at(const Solve *solve, const Rope *span, LariatEnd end) {
    const Grip *grip = span_grip(solve->world, span, end);
    return grip && !grip_is_fast(grip);
}

// The force is k x + c x' a little ahead in time: now for a soft one, which keeps its energy, and a whole
// step ahead for one that is too stiff for that. Rope that slides through a grip has no mass, so for it any
// is too stiff.
static void make_bungee(const Solve *solve, const Section *section, Row *row) {
    const LariatRopeSettings *settings = &section->span->settings;
    double h = solve->dt, k = settings->stiffness, stretch = excess_of(section), mass = 0;
    for (uint32_t i = section->first_leg; i < section->end_leg; i++) {
        for (int end = 0; end < 2; end++)
            mass += 1 / body_at(solve, solve->link->legs.items[i].bodies[end])->mass;
    }
    double stiffness = k * h * h * mass,
           ahead = h * max_of(stiffness * stiffness / (1 + stiffness * stiffness), LEAST_FORESIGHT);
    if (slides_at(solve, section->span, LARIAT_ANCHOR) || slides_at(solve, section->span, LARIAT_HAND))
        ahead = h;
    double resistance = k * ahead + (stretch > 0 ? settings->stretch_damping : 0);
    row->compliance = 1 / (h * resistance);
    row->target_velocity = k * stretch / resistance - row->driven_velocity;
}

static const Grip *sliding_grip(const Solve *solve, const Section *section) {
    const Grip *grip = section->is_last ? span_grip(solve->world, section->span, LARIAT_HAND) : NULL;
    return grip && !grip_is_fast(grip) ? grip : NULL;
}

// A body that moves whatever holds it may draw a load into a jam. The rope must then give, or its tension
// would have no bound.
static double greatest_impulse(const Solve *solve) {
    return solve->has_driver ? solve->total_mass * (solve->top_speed + MOTOR_EFFORT * solve->dt) : INFINITY;
}

// A row's `driven_velocity` is here the part of its velocity that comes from bodies with no dof.
static void add_section(const Solve *solve, Section *section, uint32_t slide_before) {
    Row row = row_at_least(0);
    row.max_impulse = greatest_impulse(solve);
    for (uint32_t i = section->first_leg; i < section->end_leg; i++) {
        const Leg *leg = &solve->link->legs.items[i];
        Vec pull = mul(leg->direction, section->side);
        row.driven_velocity += add_push(solve, body_at(solve, leg->bodies[0]), leg->points[0], pull, 0);
        row.driven_velocity += add_push(solve, body_at(solve, leg->bodies[1]), leg->points[1], neg(pull), 0);
    }
    if (section->grip > 0 || sliding_grip(solve, section))
        section->slide =
            lr_rows_add_dof(solve->memory, solve->system, SLIDE_MASS * solve->total_mass, (Vec){0, 0});
    lr_rows_add_term(solve->memory, solve->system, section->slide, (Vec){1, 0});
    lr_rows_add_term(solve->memory, solve->system, slide_before, (Vec){-1, 0});
    row.target_velocity = min_of(excess_of(section), 0) / solve->dt - row.driven_velocity;
    if (solve->is_projecting) {
        row.target_velocity = min_of(excess_of(section), MAX_PROJECTION) / solve->dt;
        bool is_held = section->span->is_linked && !is_bungee(section);
        row.max_impulse =
            is_held ? EFFORT * solve->total_mass * min_of(solve->link->stretch, MAX_PROJECTION) / solve->dt
                    : 0;
    } else if (is_bungee(section)) {
        make_bungee(solve, section, &row);
    }
    section->row = lr_rows_add(solve->memory, solve->system, row);
}

static void add_slide_row(const Solve *solve, const Section *section, double sign, Row row) {
    lr_rows_add_term(solve->memory, solve->system, section->slide, (Vec){sign, 0});
    lr_rows_add(solve->memory, solve->system, row);
}

// The rope slides toward the side with more tension, and friction holds back a share of that.
static void add_capstan(const Solve *solve, const Section *section) {
    Row row = row_exactly(0, 0);
    row.friction = section->grip;
    row.loads[0] = section->row;
    row.loads[1] = section[1].row;
    add_slide_row(solve, section, 1, row);
}

// A grip stops where a span has no material left, and otherwise slides against its friction or at its motor's
// speed.
static void add_grip(const Solve *solve, const Section *section, const Grip *grip) {
    double least = -section->span->solver.max_length / solve->dt,
           most = section[1].span->solver.max_length / solve->dt;
    add_slide_row(solve, section, 1, row_at_least(least));
    if (most < INFINITY) add_slide_row(solve, section, -1, row_at_least(-most));
    if (grip->friction == 0) return;
    double speed = solve->is_projecting ? 0 : clamp(grip->slide_speed, least, most);
    Row motor = row_exactly(fabs(speed), grip->friction * solve->dt);
    if (speed != 0 && grip->friction == INFINITY) {
        motor.max_impulse = solve->total_mass * (EFFORT * fabs(speed) + MOTOR_EFFORT * solve->dt);
        motor.min_velocity = 0;
    }
    add_slide_row(solve, section, speed < 0 ? -1 : 1, motor);
}

void lr_link_add_rope_rows(const Solve *solve) {
    uint32_t slide = 0;
    FOR_EACH_SECTION(solve, section) {
        add_section(solve, section, slide);
        slide = section->slide;
    }
    FOR_EACH_SECTION(solve, section) {
        if (section->grip > 0) add_capstan(solve, section);
        if (sliding_grip(solve, section)) add_grip(solve, section, sliding_grip(solve, section));
    }
}

// Wishes ---------------------------------------------------------------------------------------------------

// e^(iθ) - 1 - iθ: by how much a turn leaves its tangent. The series is good to a millionth of that.
static Vec bend_of_turn(double turn) {
    double square = turn * turn;
    if (square > 0.04) return sub(from_angle(turn), (Vec){1, turn});
    return (Vec){square * (-1 / 2.0 + square * (1 / 24.0 - square * (1 / 720.0))),
                 turn * square * (-1 / 6.0 + square * (1 / 120.0 - square * (1 / 5040.0)))};
}

// Where a point of a body goes in the step: along its velocity, and by `*curve` off that as the body turns.
static Vec step_of(const Solve *solve, const LinkBody *body, Vec point, Vec *curve) {
    const Dof *dofs = solve->system->dofs.items;
    Vec arm = sub(point, body->center), velocity = body->dof ? dofs[body->dof].velocity : body->velocity;
    double turn = solve->dt * (body->spin_dof ? dofs[body->spin_dof].velocity.x : body->spin);
    *curve = rotate(arm, bend_of_turn(turn));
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

// The rate at which the winch asks the section to shorten.
static double reeling_of(const Section *section, double h) {
    const Rope *span = section->span;
    if (!section->has_limit || span->settings.reel_speed == 0) return 0;
    double limit = span->solver.max_length, least = span->settings.min_length;
    double wanted = lr_winch_limit(&span->settings, limit, h);
    double reeling =
        section->side > 0 ? (limit - wanted) / h : (min_of(least, wanted) - min_of(least, limit)) / h;
    return reeling > 0 && section->holding >= span->settings.reel_force * h ? 0 : reeling;
}

static void make_wish(const Solve *solve, Section *section) {
    const LinkSlot *memo = link_slot(solve->world, section->span->base.slot);
    Row *row = row_of(solve, section);
    double h = solve->dt, excess = excess_of(section), reeling = section->reeling = reeling_of(section, h);
    // What an end was towed by in two steps running is motion. Any other excess is a mistake, or a jump.
    double towing =
        section->side > 0 ? clamp(min_of(memo->towed, memo->last_towed), 0, max_of(excess, 0)) / h : 0;
    section->correction = clamp(excess / h - towing, 0, MAX_CORRECTION);
    section->wish = bend_of(solve, section) / h + towing + section->correction + reeling;
    double holding = min_of(excess, 0) / h - row->driven_velocity;
    if (reeling > 0) section->wish = min_of(section->wish, max_of(section->most_rate - holding, 0));
    row->target_velocity = holding + section->wish;
    if (!section->has_limit) return;

    double strength = section->span->settings.reel_force * h;
    double effort =
        EFFORT * max_of(section->wish, 0) + (reeling > 0 || excess > NOTICED_EXCESS ? MOTOR_EFFORT * h : 0);
    row->min_velocity = min_of(holding, row->target_velocity);
    row->max_impulse =
        reeling > 0 && strength < INFINITY ? strength : section->holding + solve->total_mass * effort;
    if (solve->has_driver) {
        row->min_velocity = -INFINITY;
        row->max_impulse = min_of(max_of(row->max_impulse, section->holding), greatest_impulse(solve));
    }
    if (section->side > 0) row->min_impulse = -memo->refund;
}

double lr_link_wish(const Solve *solve) {
    double largest = 0;
    FOR_EACH_SECTION(solve, section) {
        double before = row_of(solve, section)->target_velocity;
        if (!is_bungee(section)) make_wish(solve, section);
        largest = max_of(largest, fabs(row_of(solve, section)->target_velocity - before));
    }
    return largest;
}

// Results --------------------------------------------------------------------------------------------------

// Correcting a position must not leave speed behind, so in the next step the rope may push by as much as it
// has pulled for that.
static void note_refund(const Solve *solve, const Section *section) {
    LinkSlot *memo = link_slot(solve->world, section->span->base.slot);
    double share = min_of(section->correction / max_of(section->wish, TOLERANCE), 1);
    double spent = share * max_of(row_of(solve, section)->impulse - section->holding, 0);
    memo->refund = min_of(memo->refund + spent, solve->total_mass * section->correction);
    memo->last_towed = memo->towed;
    memo->towed = 0;
}

// The world's bodies gain their speed all through a step, and the engine's at its start. So a light rigid
// body runs just ahead of a heavy one of the world's that is speeding up, which would feel nothing of it.
static void pull_own_bodies(const Solve *solve, const Section *section) {
    double tension = row_of(solve, section)->impulse / solve->dt;
    for (uint32_t i = section->first_leg; i < section->end_leg; i++) {
        const Leg *leg = &solve->link->legs.items[i];
        for (int end = 0; end < 2; end++) {
            Body *own = body_at(solve, leg->bodies[end])->own;
            if (!own) continue;
            world_stir(solve->world, own->base.slot);
            own->force = add_scaled(own->force, leg->direction, end == 0 ? tension : -tension);
        }
    }
}

static void note_span(const Solve *solve, const Section *first, const Section *last) {
    const double least_share = 1e-12; // of the greatest tension, so that each has a ratio to the next
    Rope *span = first->span;
    SpanResult result = {slot_ref(solve->world, span->base.slot),
                         .slide = solve->system->dofs.items[last->slide].velocity.x * solve->dt};
    for (const Section *section = first; section <= last; section++) {
        const Row *row = row_of(solve, section);
        result.tension = max_of(result.tension, row->impulse / solve->dt);
        if (link_slot(solve->world, span->base.slot)->is_unfelt && !span->is_linked)
            pull_own_bodies(solve, section);
        if (!section->has_limit) continue;
        note_refund(solve, section);
        result.is_stalled = row->state >= ROW_AT_MAX || row->mass == 0 ||
                            section->holding >= span->settings.reel_force * solve->dt;
    }
    (void)array_push(solve->memory, &solve->link->results, result);
    if (!span->is_linked || result.tension == 0) return;
    FOR_EACH_IN(Node, node, span->solver.path.nodes) node->tension_ratio = 0;
    double least = least_share * result.tension * solve->dt;
    for (const Section *section = first + 1; section <= last; section++) {
        span->solver.path.nodes.items[section->first_leg - first->first_leg].tension_ratio =
            (float)(max_of(row_of(solve, section)->impulse, least) /
                    max_of(row_of(solve, section - 1)->impulse, least));
    }
}

void lr_link_note_results(const Solve *solve) {
    const Section *first = NULL;
    FOR_EACH_SECTION(solve, section) {
        if (section->side < 0) continue;
        if (!first) first = section;
        if (!section->is_last) continue;
        note_span(solve, first, section);
        first = NULL;
    }
}
