// Bodies advance by RATTLE, which keeps a swing's energy and a winch's angular momentum. A step of length h
// is
//
//     v += a h/2        half a kick
//     v += M⁻¹ Jᵀ λ     along the legs as they are now, such that x + v h is within every limit
//     x += v h          the drift, in which the drivers move too
//     v += a h/2        the other half
//     v += M⁻¹ Jᵀ λ     such that no velocity leads further into a limit
//
// Velocities come from rows alone. Whatever error is left in the positions is mended by projection, which
// gives no speed.
#include "dynamics/island/carriers.h"
#include "dynamics/winch.h"

// Meeting the bends may add this share to the kinetic energy. A rope that is nearly opposed to another, or to
// a surface, could meet its bend only by flinging a body.
#define MAX_BEND_GAIN 0.002

#define BEND_TOLERANCE (1 / 16.0) // slops

// A step's projection moves a body at most this many times as far as the step did.
#define MAX_CORRECTION 2

// A projection by less than this share of a body's motion is only rounding.
#define NOTABLE_CORRECTION 1e-3

#define MAX_KEPT_LEVER 1.4 // times its rope's speed, with which a body leaves a lip

// A driver's impulse may always bear the forces for this many half steps.
#define RESERVE_KICKS 8

enum {
    MAX_BEND_ROUNDS = 8,
    MAX_SWEEPS = 8, // in a step. Each finds at most one more surface for each body
    ROUGH_SWEEPS = 2,
    MAX_TIMED_BOUNCES = 16, // in an update
};

static void kick(Island *island) {
    double time = island->step / 2;
    island->momentum = 0;
    FOR_EACH_BODY(island, body) {
        if (!is_dynamic(body)) continue;
        // Under drag c, a steady force gives only the share  (1 - e^(-c t)) / (c t)  of its impulse. So do
        // the rows.
        double drag = body->body->damping * time, share = drag > 0 ? -lr_expm1(-drag) / drag : 1;
        body->mass = body->body->mass / share;
        body->velocity = clamped(add(body->velocity, add_scaled(mul(body->acceleration, share * time),
                                                                body->velocity, -share * drag)));
        island->momentum +=
            body->body->mass * (norm(body->velocity) + RESERVE_KICKS * time * norm(body->acceleration));
    }
}

static bool solve(Island *island) {
    return lr_rows_solve(island_memory(island), &island->system, island->tolerance / island->step);
}

// In a wedge, a slow driver would shoot a body out at any speed. Returns whether the drivers had to slip.
static bool limit_speed_gain(Island *island) {
    double most = 0;
    FOR_EACH_IN(Row, row, island->system.rows) {
        if (row->impulse > 0) most = max_of(most, row->driven_velocity);
    }
    if (most <= END_SKIN * island->tolerance / island->step) return false;
    most = MAX_SPEED_GAIN * max_of(most, island->driver_speed);
    double speed = lr_rows_driven_speed(&island->system, island->end_of_body_dofs);
    if (speed <= most) return false;
    FOR_EACH_IN(Row, row, island->system.rows) {
        if (row->driven_velocity <= 0) continue;
        double slip = row->driven_velocity * (1 - most / speed);
        row->driven_velocity -= slip;
        row->target_velocity -= slip;
        row->min_velocity = min_of(row->min_velocity, row->target_velocity);
    }
    solve(island);
    return true;
}

static void solve_afresh(Island *island, Phase phase) {
    lr_island_list_rows(island, phase);
    solve(island);
    island->is_slipping = !has_failed(island->world) && limit_speed_gain(island);
}

// Twice the kinetic energy that the rows have added, but for the drivers' work:  Σ m (v² - free²) - 2 Σ λ
// driven.
static double energy_gain(const Island *island, double *energy) {
    double gain = 0;
    *energy = island->mass * island->driver_speed * island->driver_speed;
    for (uint32_t i = 1; i < island->end_of_body_dofs; i++) {
        const Dof *dof = &island->system.dofs.items[i];
        gain +=
            dof->mass * dot(sub(dof->velocity, dof->free_velocity), add(dof->velocity, dof->free_velocity));
        *energy += dof->mass * dot(dof->free_velocity, dof->free_velocity);
    }
    FOR_EACH_IN(const Row, row, island->system.rows) gain -= 2 * row->impulse * row->driven_velocity;
    return gain;
}

// False if no impulses along the legs can do it, as when a rope turns too far in a step.
static bool solve_with_bends(Island *island) {
    double energy, straight_gain = max_of(energy_gain(island, &energy), 0), last = INFINITY;
    for (int round = 0; round < MAX_BEND_ROUNDS; round++) {
        double change = lr_allow_for_bends(island);
        if (change <= BEND_TOLERANCE) break;
        if (change > max_of(last / 2, 1) || rows_are_rough(&island->system) || !solve(island)) return false;
        last = change;
    }
    return energy_gain(island, &energy) <= straight_gain + MAX_BEND_GAIN * energy;
}

// Sets the shifts from the solved velocities, and sweeps the bodies along them.
static bool find_new_contacts(Island *island, bool may_add) {
    FOR_EACH_BODY(island, body) {
        body->shift =
            mul(body->dof ? island->system.dofs.items[body->dof].velocity : body->velocity, island->step);
        if (!is_place(add(body->position, body->shift)))
            body->shift = sub(clamped(add(body->position, body->shift)), body->position);
    }
    return lr_sweep_contacts(island, may_add);
}

static void note_tension_ratios(const Island *island, IslandRope *rope, double greatest) {
    FOR_EACH_IN(Node, node, rope->path.nodes) node->tension_ratio = 0;
    double before = 0;
    for (uint32_t i = rope->first_section; i < rope->end_section; i++) {
        const RopeSection *section = &island->sections.items[i];
        double share = max_of(rows_impulse(&island->system, section->row) / greatest, 1e-12);
        if (before > 0) rope->path.nodes.items[section->first_node].tension_ratio = (float)(share / before);
        before = share;
    }
}

static void take_impulses(Island *island) {
    const RowSystem *system = &island->system;
    if (has_failed(island->world)) return;
    FOR_EACH_BODY(island, body) {
        if (body->dof) body->velocity = clamped(system->dofs.items[body->dof].velocity);
    }
    FOR_EACH_CONTACT(island, contact) {
        Vec impulse = {rows_impulse(system, contact->row), contact->row != NO_ROW && contact->has_friction
                                                               ? rows_impulse(system, contact->row + 1)
                                                               : 0};
        contact->impulse += impulse.x;
        contact->force = mul(impulse, 2 / island->step);
    }
    FOR_EACH_ROPE(island, rope) {
        double greatest = 0;
        for (uint32_t i = rope->first_section; i < rope->end_section; i++)
            greatest = max_of(greatest, rows_impulse(system, island->sections.items[i].row));
        // The rest of a slack rope bears only the little mass of its slides.
        if (rows_impulse(system, rope->main_row) == 0) greatest = 0;
        rope->impulse += max_of(greatest - rows_impulse(system, rope->push_row), 0);
        rope->is_pushing = rows_impulse(system, rope->push_row) > 0;
        if (rope->rope->settings.friction > 0 && greatest > 0) note_tension_ratios(island, rope, greatest);
    }
}

static void note_stalls(Island *island) {
    FOR_EACH_ROPE(island, rope) {
        rope->is_stalled = island->is_slipping || rope->first_section == rope->end_section;
        for (uint32_t i = rope->first_section; i < rope->end_section; i++)
            rope->is_stalled |= island->system.rows.items[island->sections.items[i].row].state >= ROW_AT_MAX;
    }
}

static void wind(Island *island, IslandRope *rope) {
    double wanted = lr_winch_limit(&rope->rope->settings, rope->limit, island->step);
    rope->limit = lr_winch_wind(rope->rope, rope->limit, wanted, path_length(&rope->path), rope->is_elastic,
                                rope->is_stalled);
    if (rope->is_stalled && island->has_drivers) rope->allowance = max_of(rope->allowance, rope_excess(rope));
}

// Among many bodies that land, some find a surface in every step. Looking first saves a solve.
static void foresee_contacts(Island *island) {
    FOR_EACH_BODY(island, body) body->shift = mul(body->velocity, island->step);
    lr_sweep_contacts(island, true);
    island->has_contacts |= island->contacts.count > 0;
    lr_island_limit_work(island);
}

static void drift(Island *island) {
    lr_find_contacts(island, 0);
    if (island->bodies.count > FINE_ISLAND && island->neighbours.count == 0) foresee_contacts(island);
    for (int sweeps = rows_are_rough(&island->system) ? ROUGH_SWEEPS : MAX_SWEEPS, again = true; again;
         sweeps--) {
        solve_afresh(island, PHASE_DRIFT);
        // Straight rows can always be met. The projection then takes the bodies back in, at the cost of some
        // energy.
        bool has_bends = island->sections.count > 0 && !rows_are_rough(&island->system);
        if (has_bends && !has_failed(island->world) && !solve_with_bends(island))
            solve_afresh(island, PHASE_DRIFT);
        if (has_failed(island->world)) return;
        again = find_new_contacts(island, sweeps > 0);
    }
    note_stalls(island);
    take_impulses(island);
    FOR_EACH_BODY(island, body) {
        // A body that a sweep has stopped short has only that speed.
        if (body->dof &&
            distance(body->shift, mul(body->velocity, island->step)) > 64 * END_SKIN * body->body->tolerance)
            body->velocity = mul(body->shift, 1 / island->step);
    }
    lr_island_slide_grips(island, island->step);
    lr_island_advance(island);
    FOR_EACH_ROPE(island, rope) wind(island, rope);
}

static void come_to_rest(Island *island) {
    solve_afresh(island, PHASE_REST);
    take_impulses(island);
}

// By its winch, or by a climber at either end.
static bool is_taken_in(const Island *island, const IslandRope *rope) {
    const Grip *behind = span_grip(island->world, rope->rope, LARIAT_ANCHOR),
               *ahead = span_grip(island->world, rope->rope, LARIAT_HAND);
    return (behind && behind->slide_speed > 0) || (ahead && ahead->slide_speed < 0) ||
           lr_winch_limit(&rope->rope->settings, rope->limit, island->step) < rope->limit;
}

static void tame_whirl(Island *island, const IslandRope *rope) {
    if (rope->pull == 0 || path_wrap_count(&rope->path) > 0 || !is_taken_in(island, rope)) return;
    Vec across = perp(rope->path.nodes.items->direction);
    double speed = dot(sub(node_velocity(island, rope, 1), node_velocity(island, rope, 0)), across),
           most = MAX_WHIRL * path_length(&rope->path);
    double surplus = speed - clamp(speed, -most, most), inverse_mass = lr_rope_inverse_mass(island, rope);
    for (LariatEnd end = LARIAT_ANCHOR; end <= LARIAT_HAND; end++) {
        IslandBody *body = rope->ends[end] == NO_BODY ? NULL : &island->bodies.items[rope->ends[end]];
        if (is_dynamic(body))
            body->velocity =
                add_scaled(body->velocity, across,
                           (end == LARIAT_HAND ? -surplus : surplus) / (body->mass * inverse_mass));
    }
}

// A rope that tows a body over a lip levers it round at several times the rope's own speed. It keeps little
// of that, or it would be thrown into the air.
static void tame_levers(Island *island) {
    FOR_EACH_CONTACT(island, contact) {
        IslandBody *body = &island->bodies.items[contact->body];
        double along = cross(body->towed_along, contact->normal);
        if (contact->impulse == 0 || dot(body->towed_along, contact->normal) >= 0 ||
            MAX_KEPT_LEVER * fabs(along) >= 1)
            continue;
        Vec ground = carrier_velocity(island, &contact->carrier, body->position),
            own = sub(body->velocity, ground);
        double most = max_of(distance(body->start_velocity, ground), MAX_KEPT_LEVER * island->driver_speed);
        if (norm(own) > most) body->velocity = add_scaled(ground, own, most / norm(own));
    }
}

// A body that has to be taken back by more than rounding was not held by the rows, as when it is far too
// heavy for the body that it hangs from. It loses that speed here.
static void mend_positions(Island *island, double time) {
    if (lr_island_error(island) == 0) return;
    double furthest = 0;
    FOR_EACH_BODY(island, body) {
        body->drifted_to = body->position;
        furthest = max_of(furthest, norm(body->shift));
    }
    lr_island_project_or_unwind(
        island,
        (MAX_CORRECTION * max_of(furthest / island->step, island->driver_speed) + TAKE_UP_SPEED) * time);
    FOR_EACH_BODY(island, body) {
        Vec back = mul(sub(body->position, body->drifted_to), 1 / time), way = unit_or(back, back);
        if (norm(back) > NOTABLE_CORRECTION * norm(body->velocity))
            body->velocity = add_scaled(body->velocity, way, clamp(-dot(body->velocity, way), 0, norm(back)));
    }
}

static void take_step(Island *island) {
    FOR_EACH_ROPE(island, rope) {
        rope->impulse = 0;
        if (island->unprojected_time == 0) rope->allowance = lr_rope_error(rope);
        tame_whirl(island, rope);
    }
    FOR_EACH_BODY(island, body) body->start_velocity = body->velocity;
    kick(island);
    drift(island);
    island->has_drifted = true;
    kick(island);
    come_to_rest(island);
    if (has_failed(island->world)) return;
    if (lr_island_bounce(island)) come_to_rest(island);
    tame_levers(island);
    FOR_EACH_ROPE(island, rope) {
        rope->pull = rope->impulse / island->step;
        rope->total_impulse += rope->impulse;
    }
    island->has_drifted = false;
    island->left -= island->step;
    lr_island_keyframe(island);
    island->unprojected_time += island->step;
    if (lr_island_defers_projection(island)) return;
    mend_positions(island, island->unprojected_time);
    // The projection may itself have used up the work, and left the rest for later.
    if (!lr_island_defers_projection(island)) island->unprojected_time = 0;
}

// Takes the bodies back by what the drivers pushed them, and the drivers back to where their moves began.
static void wind_back(Island *island) {
    bool has_moved = island->movers.root != 0;
    FOR_EACH_BODY(island, body) {
        body->shift = body->body->is_updated ? (Vec){0, 0} : neg(body->body->now.shift);
        body->velocity =
            is_dynamic(body) ? body->body->now.velocity : clamped(mul(body->shift, -1 / island->dt));
        has_moved |= max_norm(body->shift) > 0;
    }
    FOR_EACH_ROPE(island, rope)
        has_moved |= max_norm(rope->rope->motion.shifts[0]) + max_norm(rope->rope->motion.shifts[1]) > 0;
    island->left = 0;
    island->step = island->driver_step = -island->dt;
    if (has_moved) lr_island_advance(island);
    island->left = island->dt;
}

void lr_island_simulate(Island *island, double dt) {
    lr_island_set_time(island, dt);
    wind_back(island);
    FOR_EACH_BODY(island, body) {
        const Body *real = body->body;
        if (!is_dynamic(body)) continue;
        body->acceleration =
            add_scaled(mul(island->world->state.gravity, real->gravity_scale), real->force, 1 / real->mass);
        lr_smooth_ride(island, body);
    }
    FOR_EACH_ROPE(island, rope) {
        rope->limit = rope->start_limit = winch_start(rope->rope);
        rope->was_too_long = rope_is_too_long(island->world, rope->rope);
        if (rope->limit < INFINITY)
            rope->limit_rate = clamp(-rope_excess(rope), 0, rope->rope->motion.raised) / dt;
    }
    island->unprojected_time = 0;
    double work = 0; // before the last step
    for (int bounces = MAX_TIMED_BOUNCES; island->left > 0 && !has_failed(island->world);) {
        lr_island_limit_work(island);
        island->step = island->driver_step =
            lr_island_next_step(island, island->system.work - work, &bounces);
        work = island->system.work;
        take_step(island);
    }
}
