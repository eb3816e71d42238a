// The rows of a rope. Each leg pulls its two ends along itself, so with d for a leg's direction and v for the
// velocities of whatever its ends are on, the path shortens at
//
//     J v = Σ d · (v_start - v_end)
//
// One row,  J v >= (length - limit) / h,  holds every body that the rope is tied to or wraps. The rest are
// uses of that row:
//
//     a bungee    the same with a compliance
//     a rod       -J v >= (min_length - length) / h
//     friction    cuts the rope into sections at each wrapped solid, each with a row, which pass material at
//     a rate s.
//                 A row holds s at 0, up to the capstan's limit:  |T_after - T_before| <= (e^(μ span) - 1)
//                 T_slacker
//     a grip      that slides passes material between two spans in the same way, with a row for its motor or
//     brake
#include "dynamics/island/carriers.h"
#include "dynamics/winch.h"

// A slide has no mass, but the solver needs a little: this share of the heaviest body's on the rope.
#define SLIDE_MASS 1e-6

// No capstan multiplies a tension by more than e to this. It is about a thousand million.
#define MAX_CAPSTAN_EXPONENT 20

// In radians off a corner: a pull that counts as straight at it, and how far off it is then aimed.
#define DEAD_CENTRE 0.03
#define LIP_ANGLE 0.15

// A bend counts as this much more than its second order, which covers the higher ones up to half a radian.
#define BEND_MARGIN 1.1

static double least_lever(const IslandBody *body) {
    return max_of(body->body->clearance / 4, END_SKIN * body->body->tolerance);
}

double lr_rope_lever(const Island *island, const IslandRope *rope) {
    const Node *nodes = rope->path.nodes.items;
    double lever = INFINITY;
    for (uint32_t i = 0; i < rope->path.nodes.count; i++) {
        const IslandBody *body = node_body(island, rope, i);
        if (!body) continue;
        double leg = min_of(i > 0 ? nodes[i - 1].leg : INFINITY,
                            i + 1 < rope->path.nodes.count ? nodes[i].leg : INFINITY);
        lever = min_of(lever, max_of(leg, least_lever(body)));
    }
    return lever;
}

double lr_rope_inverse_mass(const Island *island, const IslandRope *rope) {
    double sum = 0;
    for (uint32_t i = 0; i < rope->path.nodes.count; i++) {
        const IslandBody *body = node_body(island, rope, i);
        if (body) sum += 1 / body->mass;
    }
    return sum;
}

bool lr_rope_can_yield(const Island *island, const IslandRope *rope) {
    for (LariatEnd end = LARIAT_ANCHOR; end <= LARIAT_HAND && island->mass > 0; end++) {
        if (island_next_span(island, rope, end) && !grip_is_fast(span_grip(island->world, rope->rope, end)))
            return true;
    }
    return lr_rope_inverse_mass(island, rope) > 0;
}

// A thin rope pulls a body that has reached a corner straight at that corner, and no winch could move it from
// that dead centre. So the leg is aimed as if the corner were rounder.
static Vec leg_direction(const Island *island, const IslandRope *rope, uint32_t index) {
    const Node *leg = &rope->path.nodes.items[index];
    for (LariatEnd end = LARIAT_ANCHOR; end <= LARIAT_HAND && rope->is_reeling_in; end++) {
        bool is_hand = end == LARIAT_HAND;
        if (rope->ends[end] == NO_BODY || index != (is_hand ? rope->path.nodes.count - 2 : 0)) continue;
        const IslandBody *body = &island->bodies.items[rope->ends[end]];
        const Node *far = is_hand ? leg : leg + 1;
        bool is_at_far_node = leg->leg <= (1 + DEAD_CENTRE) * body->body->clearance;
        Vec toward_body = mul(leg->direction, is_hand ? 1 : -1);
        FOR_EACH_CONTACT_OF(island, body, contact) {
            double off = cross(contact->normal, toward_body);
            if (contact->is_face || contact->is_soft || dot(contact->normal, toward_body) < 0 ||
                fabs(off) > DEAD_CENTRE || (is_at_far_node && far->reach == 0))
                continue;
            double side = is_at_far_node ? far->reach * (is_hand ? 1 : -1) : off;
            return rotate(leg->direction, from_angle(sign_of(side) * LIP_ANGLE));
        }
    }
    return leg->direction;
}

// Adds `sign` times the terms of J for the legs between two nodes. Returns the shortening that the bodies owe
// to the drivers.
static double add_terms(Island *island, const IslandRope *rope, uint32_t first, uint32_t last, double sign) {
    const Node *nodes = rope->path.nodes.items;
    double driven = 0, by_wrapped_bodies = 0;
    for (uint32_t i = first; i <= last; i++) {
        Carrier carrier = node_carrier(island, rope, i);
        if (carrier_is_still(&carrier)) continue;
        Vec pull = mul(sub(i < last ? leg_direction(island, rope, i) : (Vec){0, 0},
                           i > first ? leg_direction(island, rope, i - 1) : (Vec){0, 0}),
                       sign);
        if (is_dynamic(carrier.body) && (sign > 0 || i == first || i == last)) {
            lr_rows_add_term(island_memory(island), &island->system, carrier.body->dof, pull);
        } else if (is_dynamic(carrier.body)) {
            // A rod cannot suck in a body that it wraps. That body feels no push, so it must not drive one
            // either.
            by_wrapped_bodies -= dot(pull, carrier.body->velocity);
        } else {
            Vec velocity = carrier_velocity(island, &carrier, nodes[i].center);
            island->driver_speed = max_of(island->driver_speed, norm(velocity));
            island->has_drivers |= max_norm(velocity) > 0;
            driven -= dot(pull, velocity);
        }
    }
    return driven + min_of(by_wrapped_bodies, 0);
}

// A slide's velocity is that of its grip or post along the material, toward the hand.
static void add_slide_terms(Island *island, uint32_t before, uint32_t after, double gain) {
    lr_rows_add_term(island_memory(island), &island->system, before, (Vec){-gain, 0});
    lr_rows_add_term(island_memory(island), &island->system, after, (Vec){gain, 0});
}

static uint32_t add_slide(Island *island, const IslandRope *rope) {
    double heaviest = 0;
    for (uint32_t i = 0; i < rope->path.nodes.count; i++) {
        const IslandBody *body = node_body(island, rope, i);
        if (body) heaviest = max_of(heaviest, body->mass);
    }
    return lr_rows_add_dof(island_memory(island), &island->system,
                           SLIDE_MASS * (heaviest > 0 ? heaviest : island->mass), (Vec){0, 0});
}

// What it has to spare at this time of the update.
static double spare_length(const Island *island, const IslandRope *rope) {
    double spare = -rope_excess(rope) - rope->limit_rate * island->left;
    return spare > rope->slop / 2 ? spare : 0;
}

static void plan_leash(Island *island, const IslandRope *rope, Row *row, double spare) {
    const LariatRopeSettings *settings = &rope->rope->settings;
    double reeling = (rope->limit - lr_winch_limit(settings, rope->limit, island->step)) / island->step;
    double held = row->driven_velocity - rope->limit_rate - spare / island->step;
    row->driven_velocity += reeling;
    ask_velocity(island, row, held + reeling);
    // Any more, and a load that is blocked would shake.
    row->max_impulse =
        min_of(row->max_impulse, row->target_velocity > 0
                                     ? (MAX_WHIRL * MAX_WHIRL * island->mass * lr_rope_lever(island, rope) +
                                        island->ground_friction) *
                                           island->step
                                     : INFINITY);
    if (reeling <= 0) return;
    island->driver_speed = max_of(island->driver_speed, reeling);
    row->min_velocity = min_of(held, row->min_velocity > -INFINITY ? row->min_velocity : 0);
    if (settings->reel_force * island->step / 2 >= row->max_impulse) return;
    row->max_impulse = settings->reel_force * island->step / 2;
    row->min_velocity = held;
}

// A correction is limited so that it brings a body that slides along a wall to the foot of the rope, and no
// further.
static void plan_correction(const Island *island, const IslandRope *rope, Row *row, double excess) {
    double lever = min_of(lr_rope_lever(island, rope), max_of(rope->limit, excess));
    row->target_velocity = excess > rope->slop / 2 ? min_of(excess, lever) : min_of(excess, 0);
    if (row->target_velocity <= 0) return;
    row->min_velocity = 0;
    row->max_impulse = island->mass * lever;
}

// The section with the spare length, the stretch and the winch.
static void plan_main(Island *island, IslandRope *rope, Row *row, Phase phase) {
    if (phase == PHASE_PROJECT) {
        plan_correction(island, rope, row, rope_excess(rope) - rope->allowance);
    } else if (rope->is_elastic) {
        lr_plan_spring(island, rope, row, phase);
    } else {
        plan_leash(island, rope, row, phase == PHASE_DRIFT ? spare_length(island, rope) : 0);
    }
}

static void note_towing(Island *island, const IslandRope *rope) {
    for (LariatEnd end = LARIAT_ANCHOR; end <= LARIAT_HAND; end++) {
        if (rope->ends[end] != NO_BODY && rope->pull > 0)
            island->bodies.items[rope->ends[end]].towed_along = path_end_leg(&rope->path, end).direction;
    }
}

// The run of wraps on one solid that starts at a node: returns μ times their span, and the node after them.
static double capstan_at(const Island *island, const IslandRope *rope, uint32_t first, uint32_t *end) {
    const Node *nodes = rope->path.nodes.items;
    double span = 0;
    for (*end = first;
         *end + 1 < rope->path.nodes.count && nodes[*end].corner.obstacle == nodes[first].corner.obstacle;
         ++*end)
        span += fabs(nodes[*end].span);
    const Shape *shape = world_shape(island->world, nodes[first].corner.obstacle);
    return shape ? min_of(span * rope->rope->settings.friction * shape->friction_scale, MAX_CAPSTAN_EXPONENT)
                 : 0;
}

static void add_capstan(Island *island, const IslandRope *rope, const RopeSection *after, uint32_t slide,
                        double exponent) {
    Carrier carrier = node_carrier(island, rope, after->first_node);
    lr_rows_add_term(island_memory(island), &island->system, slide, (Vec){rope->slide_gain, 0});
    Row row =
        row_exactly(-lr_carrier_spin(island, &carrier) * rope->path.nodes.items[after->first_node].reach, 0);
    row.friction = lr_expm1(exponent);
    row.loads[0] = after->row;
    row.loads[1] = after[-1].row;
    lr_rows_add(island_memory(island), &island->system, row);
}

static uint32_t anchor_slide(const Island *island, const IslandRope *rope) {
    const IslandRope *before = island_next_span(island, rope, LARIAT_ANCHOR);
    return before ? before->slide_dof : 0;
}

// A leg whose ends shift across it by b grows by about  b² / 2l,  where l is its length at the limit.
static void add_bends(Island *island, const IslandRope *rope, const RopeSection *section) {
    Memory *memory = island_memory(island);
    for (uint32_t i = section->first_node; i < section->last_node; i++) {
        const IslandBody *from = node_body(island, rope, i), *to = node_body(island, rope, i + 1);
        if (from == to) continue;
        const Node *node = &rope->path.nodes.items[i];
        if (from) lr_rows_add_term(memory, &island->system, from->dof, perp(node->direction));
        if (to) lr_rows_add_term(memory, &island->system, to->dof, neg(perp(node->direction)));
        double length = max_of(node->leg + spare_length(island, rope), least_lever(from ? from : to));
        lr_rows_add(memory, &island->system, row_bend(section->row, BEND_MARGIN / (2 * length)));
    }
}

// The winch is at the hand, unless the load is there and nothing at the anchor.
static void add_sections(Island *island, IslandRope *rope, Phase phase) {
    uint32_t hand = rope->path.nodes.count - 1, slide = anchor_slide(island, rope);
    bool is_main_first = node_body(island, rope, hand) && !node_body(island, rope, 0);
    bool has_friction = rope->rope->settings.friction > 0 && phase != PHASE_PROJECT;
    double exponent = 0;
    for (uint32_t first = 0, last = 1, next = 1; first < hand && !has_failed(island->world); first = last) {
        double next_exponent = 0;
        for (last = has_friction ? next : hand;
             last < hand && (next_exponent = capstan_at(island, rope, last, &next)) == 0;)
            last = next;
        uint32_t next_slide = last < hand ? add_slide(island, rope) : rope->slide_dof;
        Row row = row_at_least(0);
        row.driven_velocity = add_terms(island, rope, first, last, 1);
        add_slide_terms(island, slide, next_slide, rope->slide_gain);
        if (is_main_first ? first == 0 : last == hand) {
            rope->main_row = island->system.rows.count;
            plan_main(island, rope, &row, phase);
        } else {
            ask_velocity(island, &row, row.driven_velocity);
        }
        if (row.driven_velocity > 0) note_towing(island, rope);
        if (rope->pull > 0 || spare_length(island, rope) == 0) row.state = ROW_ON_TARGET;
        RopeSection section = {.first_node = first,
                               .last_node = last,
                               .row = lr_rows_add(island_memory(island), &island->system, row)};
        if (!array_push(island_memory(island), &island->sections, section)) return;
        if (island->is_bent) add_bends(island, rope, &section);
        if (first > 0) add_capstan(island, rope, &array_last(&island->sections), slide, exponent);
        slide = next_slide;
        exponent = next_exponent;
    }
}

static void add_push(Island *island, IslandRope *rope, Phase phase) {
    const LariatRopeSettings *settings = &rope->rope->settings;
    double least = rope_least_length(rope), spare = path_length(&rope->path) - least;
    if (least == 0 || (phase == PHASE_REST && spare > rope->slop && !rope->is_pushing) ||
        (phase == PHASE_PROJECT && rope->is_excused))
        return;
    Row row = row_at_least(0);
    row.driven_velocity = add_terms(island, rope, 0, rope->path.nodes.count - 1, -1);
    if (least == rope->limit) add_slide_terms(island, anchor_slide(island, rope), rope->slide_dof, -1);
    if (phase == PHASE_PROJECT) {
        plan_correction(island, rope, &row, -spare - rope->allowance);
    } else {
        row.driven_velocity +=
            (min_of(settings->min_length, lr_winch_limit(settings, rope->limit, island->step)) - least) /
            island->step;
        ask_velocity(island, &row,
                     row.driven_velocity -
                         (phase == PHASE_DRIFT && spare > rope->slop / 2 ? spare / island->step : 0));
    }
    rope->push_row = lr_rows_add(island_memory(island), &island->system, row);
}

static void add_slide_row(Island *island, const IslandRope *rope, double sign, Row row) {
    lr_rows_add_term(island_memory(island), &island->system, rope->slide_dof, (Vec){sign, 0});
    lr_rows_add(island_memory(island), &island->system, row);
}

// A grip stops where a span has no material left, and otherwise slides against its friction or at its motor's
// speed.
static void add_grip_rows(Island *island, const IslandRope *rope, Phase phase) {
    const IslandRope *next = island_next_span(island, rope, LARIAT_HAND);
    const Grip *grip = span_grip(island->world, rope->rope, LARIAT_HAND);
    double least = -rope->limit / island->step, most = next->limit / island->step;
    add_slide_row(island, rope, 1, row_at_least(least));
    if (most < INFINITY) add_slide_row(island, rope, -1, row_at_least(-most));
    if (grip->friction == 0 || phase == PHASE_PROJECT) return;
    double speed = clamp(grip->slide_speed, least, most), sign = sign_of(speed);
    island->driver_speed = max_of(island->driver_speed, fabs(speed));
    if (speed != 0) note_towing(island, speed < 0 ? rope : next);
    Row motor = row_exactly(fabs(speed), rope->slide_gain * grip->friction * island->step / 2);
    motor.driven_velocity = fabs(speed);
    Row limited = row_at_least(0);
    ask_velocity(island, &limited, fabs(speed));
    if (rope->slide_gain * limited.max_impulse < motor.max_impulse) {
        motor.max_impulse = rope->slide_gain * limited.max_impulse;
        motor.min_velocity = 0;
    }
    add_slide_row(island, rope, sign, motor);
}

static bool can_gain_material(const Island *island, const IslandRope *rope, LariatEnd end) {
    const Grip *grip = span_grip(island->world, rope->rope, end);
    return grip && (grip->friction < INFINITY || grip->slide_speed * (end == LARIAT_HAND ? 1 : -1) > 0);
}

// A rope of no length has no direction. It is aimed where its ends are about to part, and unless it can grow
// it is a pin, with three more rows that hold them together across that and the other way.
static void add_point_rows(Island *island, IslandRope *rope) {
    Vec *direction = &rope->path.nodes.items->direction;
    *direction = unit_or(sub(node_velocity(island, rope, 1), node_velocity(island, rope, 0)), *direction);
    if (rope->is_elastic || rope->limit_rate > 0 ||
        lr_winch_limit(&rope->rope->settings, rope->limit, island->step) > rope->slop ||
        can_gain_material(island, rope, LARIAT_ANCHOR) || can_gain_material(island, rope, LARIAT_HAND))
        return;
    Vec along = *direction;
    for (int i = 0; i < 3; i++) {
        *direction = perp(*direction);
        Row row = row_at_least(0);
        row.driven_velocity = add_terms(island, rope, 0, 1, 1);
        ask_velocity(island, &row, row.driven_velocity);
        lr_rows_add(island_memory(island), &island->system, row);
    }
    *direction = along;
}

static bool has_sliding_grip(const Island *island, const IslandRope *rope, Phase phase) {
    if (!island_next_span(island, rope, LARIAT_HAND) || island->mass == 0) return false;
    const Grip *grip = span_grip(island->world, rope->rope, LARIAT_HAND);
    return phase == PHASE_PROJECT ? grip->friction < INFINITY : !grip_is_fast(grip);
}

static bool may_pull(const Island *island, const IslandRope *rope, Phase phase) {
    if (rope->limit == INFINITY) return false;
    if (phase == PHASE_PROJECT) return !rope->is_elastic && !rope->is_excused;
    return phase == PHASE_DRIFT || rope->is_elastic || rope->impulse > 0 || spare_length(island, rope) == 0;
}

// -J v, at the bodies' present velocities.
static double lengthening(const Island *island, const IslandRope *rope) {
    double rate = 0;
    for (uint32_t i = 0; i + 1 < rope->path.nodes.count; i++)
        rate += dot(rope->path.nodes.items[i].direction,
                    sub(node_velocity(island, rope, i + 1), node_velocity(island, rope, i)));
    return rate;
}

// Each grip of a run starts at the speed that keeps the spans before it taut. From rest, its mass would be a
// drag.
static void set_slides_going(Island *island, const IslandRope *first) {
    double speed = 0;
    for (const IslandRope *rope = first; rope->slide_dof && rope->pull > 0;
         rope = island_next_span(island, rope, LARIAT_HAND)) {
        speed += lengthening(island, rope);
        Dof *dof = &island->system.dofs.items[rope->slide_dof];
        dof->velocity.x = dof->free_velocity.x = speed;
    }
}

void lr_add_rope_rows(Island *island, Phase phase) {
    island->sections.count = 0;
    FOR_EACH_ROPE(island, rope)
        rope->slide_dof = has_sliding_grip(island, rope, phase) ? add_slide(island, rope) : 0;
    FOR_EACH_ROPE(island, rope) {
        if (rope->is_elastic && phase != PHASE_PROJECT && !anchor_slide(island, rope))
            lr_tune_springs(island, rope, phase);
    }
    FOR_EACH_ROPE(island, rope) {
        if (rope->slide_dof && phase != PHASE_PROJECT && !anchor_slide(island, rope))
            set_slides_going(island, rope);
        rope->first_section = island->sections.count;
        rope->main_row = rope->push_row = NO_ROW;
        rope->is_reeling_in = phase != PHASE_PROJECT &&
                              lr_winch_limit(&rope->rope->settings, rope->limit, island->step) < rope->limit;
        bool is_loaded = lr_rope_can_yield(island, rope);
        rope->is_loaded |= is_loaded;
        bool is_point = rope->ends[0] != rope->ends[1] && path_wrap_count(&rope->path) == 0 &&
                        max_of(path_length(&rope->path), rope->limit) <= rope->slop;
        if (is_loaded && is_point && phase != PHASE_PROJECT) add_point_rows(island, rope);
        if (is_loaded && may_pull(island, rope, phase)) add_sections(island, rope, phase);
        if (is_loaded) add_push(island, rope, phase);
        if (rope->slide_dof) add_grip_rows(island, rope, phase);
        rope->end_section = island->sections.count;
        rope->push_bend = 0;
    }
}

static Vec solved_shift(const Island *island, const IslandRope *rope, uint32_t index) {
    Carrier carrier = node_carrier(island, rope, index);
    if (is_dynamic(carrier.body))
        return mul(island->system.dofs.items[carrier.body->dof].velocity, island->step);
    return mul(carrier_velocity(island, &carrier, rope->path.nodes.items[index].center), island->step);
}

// How much more the legs grow than J says. A leg that turns by φ also lays φ more rope on the disc at its
// start, and takes φ off the one at its end.
static double bend_of(const Island *island, const IslandRope *rope, uint32_t first, uint32_t last) {
    const Node *node = &rope->path.nodes.items[first];
    double bend = 0;
    Vec shift = solved_shift(island, rope, first);
    for (uint32_t i = first; i < last; i++, node++) {
        Vec next = solved_shift(island, rope, i + 1), relative = sub(next, shift);
        shift = next;
        if (relative.x == 0 && relative.y == 0) continue;
        double along = node->leg + dot(relative, node->direction), step = node[1].reach - node->reach;
        Tangent leg = tangent_between((Vec){0, 0}, 0, (Vec){along, cross(node->direction, relative) + step},
                                      step, (Vec){1, 0});
        double arcs = node->radius > 0 || node[1].radius > 0 ? -step * angle_of(leg.direction) : 0;
        bend += max_of(leg.length + arcs - along, 0);
    }
    return bend;
}

// Returns the change, if the row binds.
static double set_bend(Island *island, uint32_t index, double *bend, double new_bend) {
    Row *row = &island->system.rows.items[index];
    double change = new_bend - *bend;
    *bend = new_bend;
    row->target_velocity += change / island->step;
    row->min_velocity += change / island->step;
    return row->impulse > 0 || row_velocity(&island->system, row) < row->target_velocity ? fabs(change) : 0;
}

double lr_allow_for_bends(Island *island) {
    double largest = 0;
    FOR_EACH_ROPE(island, rope) {
        for (uint32_t i = rope->first_section; i < rope->end_section; i++) {
            RopeSection *section = &island->sections.items[i];
            if (island->system.rows.items[section->row].compliance > 0) continue;
            double bend = bend_of(island, rope, section->first_node, section->last_node);
            largest = max_of(largest, set_bend(island, section->row, &section->bend, bend) / rope->slop);
        }
        if (rope->push_row == NO_ROW) continue;
        double bend = bend_of(island, rope, 0, rope->path.nodes.count - 1);
        largest = max_of(largest, set_bend(island, rope->push_row, &rope->push_bend, -bend) / rope->slop);
    }
    return largest;
}
