#include "dynamics/chain_ledger.h"

#include "world/chain_spans.h"

// Sums over the beads of an account that are not pinned.
typedef struct {
    double mass, kinetic, potential;
    Vec momentum;
} Totals;

// Heights are from the account's origin, so that no digits are lost far out in a level.
static Totals total(const LariatWorld *world, const Account *account) {
    const Chain *chain = &account->object->chain;
    Totals sums = {0};
    for (uint32_t i = account->first; i <= account->last; i++) {
        const Bead *bead = &chain->strand.beads.items[i];
        const Particle *particle = &chain->particles.items[i];
        if (chain->settings.stiffness < INFINITY && chain_has_link(chain, i)) {
            double stretch = max_of(strand_link(&chain->strand, i).length - particle->rest, 0);
            sums.potential +=
                chain->settings.stiffness * chain->length / particle->rest * stretch * stretch / 2;
        }
        if (chain_pin_of(chain, i)) continue;
        double mass = chain->extras.items[i].mass;
        sums.mass += mass;
        sums.momentum = add_scaled(sums.momentum, particle->velocity, mass);
        sums.kinetic += mass * dot(particle->velocity, particle->velocity) / 2;
        sums.potential -= mass * dot(world->state.gravity, sub(bead->point, account->origin));
    }
    return sums;
}

// By something that the game has moved since the last update. Nothing limits the work of that.
static bool is_shoved(const Chain *chain) {
    FOR_EACH_IN(const Vec, shove, chain->shoves) {
        if (max_norm(*shove) > 0) return true;
    }
    return false;
}

Account *lr_ledger_account(LariatWorld *world, ChainObject *object, uint32_t first, uint32_t last,
                           Body *body) {
    FOR_EACH_IN(Account, account, world->accounts) {
        if (account->object == object && account->first == first) return account;
    }
    Account opened = {object, &body->base,        first,
                      last,   body->now.position, .is_driven = is_shoved(&object->chain)};
    Totals sums = total(world, &opened);
    opened.energy = sums.kinetic + sums.potential;
    opened.momentum = sums.momentum;
    return array_push(world_memory(world), &world->accounts, opened) ? &array_last(&world->accounts) : NULL;
}

static void speed_up(Particle *particle, Vec change) {
    particle->velocity = add(particle->velocity, change);
    particle->past_velocity = add(particle->past_velocity, change);
}

// Whether nothing holds the chain, and nothing but bodies that it pushes is near it.
static bool is_adrift(const LariatWorld *world, const Account *account, double dt) {
    const Chain *chain = &account->object->chain;
    if (chain->pins.count > 0 || account->object->grips.count > 0) return false;
    Totals sums = total(world, account);
    ShapeSearch search;
    lr_shape_search(&search, &world->state.solids,
                    region_of_box(box_grown(chain->box, sqrt(2 * sums.kinetic / sums.mass) * dt)));
    for (const Shape *shape; (shape = lr_shape_next(&search));) {
        const Body *body = ref_find(world, slot_ref(world, shape->obstacle), LARIAT_BODY);
        if (!(body && body_is_movable(body)) && lr_slot_sees(world, chain->strand.viewer, shape))
            return false;
    }
    return true;
}

static bool is_beside(const Account *account, uint32_t bead) {
    const Strand *strand = &account->object->chain.strand;
    const Body *body = (Body *)account->body;
    return distance(strand->beads.items[bead].point, body->now.position) <=
           body->radius + strand->radius + strand_spacing(strand);
}

// What the chain has beyond its due came from the body. The beads beside the body share in giving it back, so
// that a light body does not bounce off a heavy chain.
static void repay_momentum(LariatWorld *world, Account *account, double dt) {
    Chain *chain = &account->object->chain;
    Body *body = (Body *)account->body;
    Totals sums = total(world, account);
    double kept = 1 / (1 + chain->settings.damping * dt / 2), mass = body->mass;
    Vec due =
        mul(add_scaled(mul(account->momentum, 2 - 1 / kept), world->state.gravity, sums.mass * dt), kept);
    for (uint32_t i = account->first; i <= account->last; i++)
        mass += is_beside(account, i) ? chain->extras.items[i].mass : 0;
    Vec change = mul(sub(due, sums.momentum), 1 / mass);
    for (uint32_t i = account->first; i <= account->last; i++) {
        if (is_beside(account, i)) speed_up(&chain->particles.items[i], change);
        chain->particles.items[i].past_acceleration =
            world->state.gravity; // or the next step carries the push on
    }
    account->energy -= body->mass * dot(change, add_scaled(body->now.velocity, change, 0.5));
    if (!body_is_asleep(body)) body_speed_up(body, change);
}

// The most work that the pins and the spans at its ends can have done, and their mean velocity.
static double work_of_holders(const Account *account, double dt, Vec *velocity) {
    const Chain *chain = &account->object->chain;
    const Particle *particles = chain->particles.items;
    double work = 0, count = 0;
    *velocity = (Vec){0, 0};
    for (uint32_t i = account->first - (account->first > 0);
         i <= min_of(account->last + 1, chain_link_count(chain)); i++) {
        if (i >= account->first && i <= account->last && !chain_pin_of(chain, i)) continue;
        double pull = (i > account->first ? fabs(particles[i - 1].mean_tension) : 0) +
                      (i <= account->last && i + 1 >= account->first ? fabs(particles[i].mean_tension) : 0);
        work += pull * norm(particles[i].velocity) * dt;
        *velocity = lerp(*velocity, particles[i].velocity, 1 / ++count);
    }
    return work;
}

// Keeps the share s of each bead's velocity relative to a frame that moves at u. With the mass M and, in that
// frame, the momentum P and the kinetic energy K:
//
//     M u² / 2 + s u·P + s² K = the kinetic energy that is allowed
static void shed_energy(const Account *account, Totals sums, Vec frame, double allowed) {
    Chain *chain = &account->object->chain;
    double carried = sums.mass * dot(frame, frame) / 2, mixed = dot(frame, sums.momentum) - 2 * carried,
           own = sums.kinetic - mixed - carried;
    if (sums.kinetic <= allowed || own <= 0) return;
    double share =
        clamp((sqrt(max_of(mixed * mixed + 4 * own * (allowed - carried), 0)) - mixed) / (2 * own), 0, 1);
    for (uint32_t i = account->first; i <= account->last; i++) {
        if (chain_pin_of(chain, i)) continue;
        Particle *particle = &chain->particles.items[i];
        particle->velocity = lerp(frame, particle->velocity, share);
        particle->past_velocity = lerp(frame, particle->past_velocity, share);
        particle->past_acceleration = mul(particle->past_acceleration, share);
    }
}

static void settle(LariatWorld *world, Account *account, double dt) {
    bool keeps_momentum = is_adrift(world, account, dt);
    if (keeps_momentum) repay_momentum(world, account, dt);
    Totals sums = total(world, account);
    Vec frame;
    double work = work_of_holders(account, dt, &frame);
    if (keeps_momentum) frame = mul(sums.momentum, 1 / sums.mass);
    shed_energy(account, sums, frame, account->energy + work - sums.potential);
}

// A slack bridge, whose beads have since been laid on its span.
static bool has_come_taut(const LariatWorld *world, const Account *account) {
    FOR_EACH_IN(const Stretch, stretch, account->object->stretches) {
        if (stretch->first >= account->first && stretch->last <= account->last &&
            stretch_span(world, stretch)->tension > 0)
            return true;
    }
    return false;
}

void lr_ledger_settle(LariatWorld *world, double dt) {
    FOR_EACH_IN(Account, account, world->accounts) {
        if (!account->is_driven && !has_come_taut(world, account) && !has_failed(world) &&
            lr_chain_is_busy(&account->object->chain, world->state.gravity))
            settle(world, account, dt);
    }
    world->accounts.count = 0;
}
