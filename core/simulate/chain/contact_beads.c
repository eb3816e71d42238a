// The beads of a chain that are at a surface, one at a time: how they yield, what pushes them, and their
// sweep.
//
// With mass m, predicted place p and the pull of its links, a bead at x goes to the q that satisfies
//
//   m (q - p) + A (q - x) = pull + N n + F t      n.(q - x) = -room for each surface that pushes
//
// where A = T / leg resists turning each wrapped link's leg, and F is the friction of contacts.h.
#include "simulate/chain/contact_step.h"
#include "simulate/strand/glide.h"

#define LIFT_WEIGHT 0.3 // of a wrong gap to a surface, which the next step mends, beside wrong friction
#define MIN_LEVER 0.05  // links; a bead of no radius can sit right on a corner

static inline Symmetric add_outer(Symmetric matrix, Vec vec, double scale) {
    return (Symmetric){matrix.xx + scale * vec.x * vec.x, matrix.xy + scale * vec.x * vec.y,
                       matrix.yy + scale * vec.y * vec.y};
}

static inline Vec apply(Symmetric matrix, Vec vec) {
    return (Vec){matrix.xx * vec.x + matrix.xy * vec.y, matrix.xy * vec.x + matrix.yy * vec.y};
}

static void take_wrapped(BeadLane link, Vec from, Vec to, Vec leaving, Vec arriving, double length) {
    ContactSlice *at = link.at;
    if (!at->is_wrapped) {
        at->turn = (Pair){lane_of(1), lane_of(0)};
        at->offset = at->leaving = (Pair){lane_of(0), lane_of(0)};
        at->straightness = lane_of(1);
        at->is_wrapped = true;
    }
    Vec turn = rotate(arriving, (Vec){leaving.x, -leaving.y});
    set_vec(&at->turn, link.lane, turn);
    set_vec(&at->leaving, link.lane, leaving);
    set_vec(&at->offset, link.lane,
            add_scaled(sub(from, rotate(to, (Vec){turn.x, -turn.y})), leaving, length));
    ITEM(link, straightness) = 0;
}

void lr_contact_survey(ContactStep *step) {
    Strand *strand = &step->chain->strand;
    const Bead *beads = strand->beads.items;
    Contacts *contacts = step->chain->contacts.items;
    for (uint32_t k = 0; k < step->near_count; k++) {
        BeadLane own = lane_of_bead(step, step->near[k].bead);
        own.at->is_wrapped = false;
        set_vec(&own.at->base, own.lane, VEC(own, slice.predicted));
        ITEM(own, yield.xx) = ITEM(own, yield.yy) = ITEM(own, slice.inverse_mass);
        ITEM(own, yield.xy) = 0;
    }
    NearBead *near = step->near;
    bool was_wrapped = step->has_wraps = false;
    for (uint32_t i = 0, last = step->last; i <= last; i++) {
        if (!contacts[i].count && !beads[i].path && !was_wrapped) continue;
        contacts_renew(step->work, strand, i, &contacts[i]);
        near->bead = i;
        near->rubbing = (Rubbing){0, 0};
        near++->friction = contacts[i].friction;
        was_wrapped = beads[i].path;
        if (!was_wrapped) continue;
        step->has_wraps = true;
        Link link = strand_link(strand, i);
        Vec from = beads[i].point, to = beads[i + 1].point;
        if (i < step->depth)
            take_wrapped(lane_of_bead(step, i), from, to, link.leaving, link.arriving, link.length);
        if (i + 1 >= step->depth)
            take_wrapped(lane_of_bead(step, i + 1), to, from, neg(link.arriving), neg(link.leaving),
                         link.length);
    }
    step->near_count = (uint32_t)(near - step->near);
}

// Adds A for one link, whose `end` is at the bead.
static Symmetric add_lever(const ContactStep *step, Symmetric inertia, uint32_t link, LariatEnd end) {
    Tangent leg = path_end_leg(strand_path(&step->chain->strand, link), end);
    double tension = max_of(ITEM(lane_of_link(step, link), slice.tension), 0) * step->friction.unit;
    return add_outer(inertia, perp(leg.direction), tension / max_of(leg.length, MIN_LEVER * step->spacing));
}

static void weigh(const ContactStep *step, NearBead *near) {
    uint32_t i = near->bead;
    BeadLane own = lane_of_bead(step, i);
    const Bead *bead = &step->chain->strand.beads.items[i];
    const Contacts *contacts = &step->chain->contacts.items[i];
    double mass = step->chain->extras.items[i].mass, inverse_mass = ITEM(own, slice.inverse_mass);
    if (inverse_mass == 0) return;
    Symmetric inertia = {mass, 0, mass}, yield = {inverse_mass, 0, inverse_mass};
    bool is_behind_wrapped = i > 0 && bead[-1].path;
    if (is_behind_wrapped) inertia = add_lever(step, inertia, i - 1, LARIAT_HAND);
    if (bead->path) inertia = add_lever(step, inertia, i, LARIAT_ANCHOR);
    near->inertia = inertia;
    Vec shift = sub(VEC(own, slice.predicted), bead->point), force = mul(shift, mass);
    if (contacts->pressing == 2) {
        Vec first = contacts->normals[0], second = contacts->normals[1];
        shift = mul(perp(sub(mul(second, contacts->rooms[0]), mul(first, contacts->rooms[1]))),
                    1 / cross(first, second));
        yield = (Symmetric){0, 0, 0};
    } else if (contacts->pressing == 1) {
        Vec tangent = perp(contacts->normals[0]), stiffness = apply(inertia, tangent);
        shift = mul(contacts->normals[0], -contacts->rooms[0]);
        double push = dot(force, tangent) - dot(stiffness, shift), resistance = dot(stiffness, tangent);
        if (step->friction.coefficient > 0) {
            near->rubbing = contacts_rubbing(step->work, &step->friction, contacts, mass);
            push += near->rubbing.force -
                    near->rubbing.stiffness * dot(sub(bead->point, VEC(own, slice.point)), tangent);
            resistance += near->rubbing.stiffness;
        }
        yield = add_outer((Symmetric){0, 0, 0}, tangent, 1 / resistance);
        shift = add_scaled(shift, tangent, push * (1 / resistance));
    } else if (is_behind_wrapped || bead->path) {
        double scale = 1 / (inertia.xx * inertia.yy - inertia.xy * inertia.xy);
        yield = (Symmetric){inertia.yy * scale, -inertia.xy * scale, inertia.xx * scale};
        shift = apply(yield, force);
    }
    set_vec(&own.at->base, own.lane, add(bead->point, shift));
    ITEM(own, yield.xx) = yield.xx;
    ITEM(own, yield.xy) = yield.xy;
    ITEM(own, yield.yy) = yield.yy;
}

void lr_contact_weigh(const ContactStep *step) {
    for (uint32_t k = 0; k < step->near_count; k++) weigh(step, &step->near[k]);
}

// Returns the force by which the solve was wrong: that of a surface which had to pull, or of too much
// friction.
static double judge_support(const ContactStep *step, NearBead *near, Vec support, Vec travel) {
    Contacts *contacts = &step->chain->contacts.items[near->bead];
    double pressures[2] = {dot(support, contacts->normals[0]), INFINITY};
    if (contacts->pressing == 2) {
        double per_sine = 1 / cross(contacts->normals[0], contacts->normals[1]);
        pressures[0] = cross(support, contacts->normals[1]) * per_sine;
        pressures[1] = cross(contacts->normals[0], support) * per_sine;
    }
    int weaker = pressures[1] < pressures[0];
    near->friction = 0;
    if (pressures[weaker] < 0) {
        lr_contacts_release(contacts, weaker);
        return -LIFT_WEIGHT * pressures[weaker];
    }
    if (step->friction.coefficient == 0 || contacts->pressing == 2) return 0;
    contacts->pressure = (float)(pressures[0] / step->friction.unit);
    double along = cross(contacts->normals[0], travel);
    double friction = lr_contacts_rub(step->work, &step->friction, contacts, near->rubbing, along);
    near->friction = friction / step->friction.unit;
    return fabs(friction - (near->rubbing.force - near->rubbing.stiffness * along));
}

static double judge(const ContactStep *step, NearBead *near) {
    Contacts *contacts = &step->chain->contacts.items[near->bead];
    BeadLane own = lane_of_bead(step, near->bead);
    if (contacts->count == 0 || ITEM(own, slice.inverse_mass) == 0) return 0;
    Vec place = VEC(own, place), guess = VEC(own, slice.guess), shift = sub(guess, place);
    for (int k = contacts->pressing; k < contacts->count; k++) {
        double depth = -dot(contacts->normals[k], shift) - contacts->rooms[k];
        if (depth <= 0) continue;
        lr_contacts_press(contacts, k);
        return LIFT_WEIGHT * depth;
    }
    if (contacts->pressing == 0) return 0;
    double mass = step->chain->extras.items[near->bead].mass;
    Vec force = add_scaled(VEC(own, pull), sub(VEC(own, slice.predicted), place), mass);
    double wrong =
        judge_support(step, near, sub(apply(near->inertia, shift), force), sub(guess, VEC(own, slice.point)));
    if (wrong == 0) return 0;
    return wrong / (mass + 2 * max_of(ITEM(own, slice.tension), 0) * step->friction.unit / step->spacing);
}

double lr_contact_judge(const ContactStep *step) {
    double error = 0;
    for (uint32_t k = 0; k < step->near_count; k++) error += judge(step, &step->near[k]);
    return error;
}

static void list_moves(const ContactStep *step, double share) {
    BeadMove *moves = step->moves;
    for (int half = 0; half < 2; half++) {
        BeadLane own = lane_at(step, half, step->depth);
        set_vec(&own.at->place, own.lane, VEC(lane_at(step, 1 - half, step->depth - 1), place));
    }
    for (int part = 0; part < PARTS; part++) {
        const ContactSlice *at = lane_at(step, part, 0).at;
        for (size_t depth = 0, count = step->depth; depth < count; depth++, at++) {
            Pair shift = pair_mul(pair_sub(at->slice.guess, at->place), lane_of(share)),
                 link = pair_sub(at[1].place, at->place);
            Lane travel = lane_sqrt(pair_dot(shift, shift)), length = lane_sqrt(pair_dot(link, link));
            FOR_EACH_LANE(lane) {
                size_t bead = part + lane > 0 ? 2 * count - 1 - depth : depth;
                moves[bead].shift = lane_vec(shift, lane);
                moves[bead].travel = lane_item(travel, lane);
                moves[bead - (part + lane > 0)].length = lane_item(length, lane);
            }
        }
    }
}

static double move_beads(const ContactStep *step) {
    Strand copy = step->chain->strand, *strand = &copy; // stays in registers, and shares the beads
    const Glide glide = glide_of(step->work, &step->chain->strand);
    const BeadMove *moves = step->moves;
    Contacts *contacts = step->chain->contacts.items;
    bool was_open = true;
    double stopped = 0;
    for (uint32_t i = 0, last = step->last; i <= last; i++) {
        const Bead *bead = &strand->beads.items[i];
        bool is_linked = i < last && !bead->is_cut;
        bool is_open = is_linked ? strand_stays_open(strand, moves, i)
                                 : bead->clearance > moves[i].travel + strand_margin(strand);
        if (was_open && is_open && !contacts[i].count) {
            strand_drift(strand, i, moves[i].shift, moves[i].travel);
        } else if (ITEM(lane_of_bead(step, i), slice.inverse_mass) > 0 && !step->work->memory.failure) {
            stopped += taxicab(sub(glide_move(&glide, i, moves[i].shift, &contacts[i]), moves[i].shift));
        }
        was_open = is_open || !is_linked;
    }
    return stopped;
}

static void take_places(const ContactStep *step) {
    Bead *beads = step->chain->strand.beads.items;
    for (int part = 0; part < PARTS; part++) {
        ContactSlice *at = lane_at(step, part, 0).at;
        for (size_t depth = 0, count = step->depth, last = step->last; depth < count; depth++, at++) {
            char *records[LANES];
            FOR_EACH_LANE(lane) {
                size_t bead = part + lane > 0 ? 2 * count - 1 - depth : depth;
                records[lane] = (char *)&beads[bead > last ? last : bead];
            }
            at->slice.guess = at->place = pair_load(records, offsetof(Bead, point));
        }
    }
    if (step->last % 2) return;
    BeadLane extra = lane_of_bead(step, step->last + 1); // it stays where it was pinned
    set_vec(&extra.at->place, extra.lane, VEC(extra, slice.predicted));
    set_vec(&extra.at->slice.guess, extra.lane, VEC(extra, slice.predicted));
}

double lr_contact_sweep(ContactStep *step, double share) {
    for (uint32_t k = 0; k < step->near_count && step->friction.coefficient > 0; k++)
        step->chain->contacts.items[step->near[k].bead].friction = (float)step->near[k].friction;
    list_moves(step, share);
    double stopped = move_beads(step);
    take_places(step);
    if (!step->work->memory.failure) lr_contact_survey(step);
    return stopped;
}
