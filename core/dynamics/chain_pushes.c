// To a chain's own step, a solid body is an obstacle that has already moved. So the body gets its share
// beforehand. The body and the beads are solved together twice, with a row for each link and each contact:
//
//     the blow    With no forces. What is about to collide does so at once, without a bounce. The body and
//                 the beads all keep the result, and so their momentum.
//     the load    With the update's forces. Only the body keeps its impulse: the beads get theirs when they
//                 lean on it.
#include "dynamics/chain_pushes.h"

#include "dynamics/island/island.h"
#include "dynamics/update.h"
#include "geometry/cast.h"
#include "world/chain_spans.h"

// px/s. A faster bead meets the body as it would a wall: its speed comes of a pin that has jumped, and ends
// with the jump.
#define FASTEST_BEAD 4000.0
#define SLOWEST_BEAD 0.5 // px/s. A slower one only quivers, and wakes no body

// Radians. A link or a contact that turns further in an update is past what one straight row can describe.
#define MAX_TURN 0.5

// Of the beads' root-mean-square speed, weighted by mass. The tip of a swinging chain has √3 of it.
#define MAX_FLING 2

// Of the beads' kinetic energy, in one solve: links that turn, and pins that move, may do some work.
#define MAX_GAIN 0.05

#define UNDERFOOT 0.25 // the cosine between a push on a bead and the way into what it rests on

enum { FELT_LINKS = 64 }; // on each side of those that touch

typedef struct {
    LariatWorld *world;
    ChainObject *object;
    Body *body;
    double dt;
    RowSystem *system; // its first dof is the body, and then come the beads from `first` to `last`
    uint32_t first, last;
    bool is_blow;
    double share; // of the last solve's changes that is kept
} Encounter;

// Whether a pin or a span decides where the bead goes.
static bool is_held(const Encounter *pair, uint32_t bead) {
    const ChainObject *object = pair->object;
    for (uint32_t i = 0; i < object->stretches.count; i++) {
        const Stretch *stretch = &object->stretches.items[i];
        FOR_EACH_SPAN(pair->world, stretch_span(pair->world, stretch), span) {
            uint32_t beads[2];
            lr_span_beads(pair->world, stretch, span, beads);
            if (bead >= beads[LARIAT_ANCHOR] && bead <= beads[LARIAT_HAND] &&
                !span_is_tail(&object->chain, stretch, span))
                return true;
        }
    }
    return chain_pin_of(&object->chain, bead);
}

// Whether the body would press the bead into a solid. It then stands on the bead; see island/standoff.c.
static bool is_underfoot(const Encounter *pair, uint32_t bead) {
    const Chain *chain = &pair->object->chain;
    Vec arm = sub(chain->strand.beads.items[bead].point, pair->body->now.position);
    const Contacts *contacts = bead < chain->contacts.count ? &chain->contacts.items[bead] : NULL;
    for (int k = 0; contacts && k < contacts->count; k++) {
        if (contacts->obstacles[k] != pair->body->base.slot &&
            dot(contacts->normals[k], arm) < -UNDERFOOT * norm(arm))
            return true;
    }
    return strand_is_held(&chain->strand, bead);
}

// A body that stands on the chain must be awake to come down when that goes.
static bool is_slipping_by(const Encounter *pair, uint32_t bead) {
    const Chain *chain = &pair->object->chain;
    double speed = norm(chain->particles.items[bead].velocity);
    return speed > SLOWEST_BEAD &&
           distance(chain->strand.beads.items[bead].point, pair->body->now.position) <=
               pair->body->radius + strand_spacing(&chain->strand) + 2 * speed * pair->dt +
                   chain->strand.radius &&
           is_underfoot(pair, bead);
}

static bool may_touch(const Encounter *pair, uint32_t bead) {
    const Chain *chain = &pair->object->chain;
    const Strand *strand = &chain->strand;
    Vec point = strand->beads.items[bead].point, center = pair->body->now.position;
    if (norm(chain->particles.items[bead].velocity) > FASTEST_BEAD) return false;
    double speed = distance(chain->particles.items[bead].velocity, pair->body->now.velocity) +
                   norm(pair->world->state.gravity) * pair->dt;
    if (distance(point, center) > pair->body->radius + 2 * strand->radius + speed * pair->dt ||
        is_held(pair, bead) || is_underfoot(pair, bead))
        return false;
    Probe probe = workspace_probe(&pair->world->work, PLAIN_CACHE, strand->viewer, strand->tolerance);
    Hit hit;
    // No wall may be between them.
    return !lr_cast(&probe, point, center, 0, &hit) || hit.edge.id.obstacle == pair->body->base.slot;
}

// Adds a bead's term to the next row. A held bead has none: returns what it adds to the row's velocity.
static double add_bead_term(const Encounter *pair, uint32_t bead, Vec direction) {
    if (is_held(pair, bead)) return dot(direction, pair->object->chain.particles.items[bead].velocity);
    lr_rows_add_term(world_memory(pair->world), pair->system, 2 + bead - pair->first, direction);
    return 0;
}

// The speed along an arm that its turning adds over the update:  v⊥² dt / length.
static double bend_speed(Vec arm, Vec velocity, double dt) {
    double across = fabs(cross(arm, velocity)) / norm(arm);
    return across * min_of(across * dt / norm(arm), MAX_TURN);
}

static void add_link(const Encounter *pair, uint32_t link) {
    const Chain *chain = &pair->object->chain;
    const Bead *beads = chain->strand.beads.items + link;
    const Particle *particles = chain->particles.items + link;
    Vec arm = sub(beads[1].point, beads[0].point), way = unit_or(arm, arm);
    if (beads[0].is_cut || max_norm(arm) == 0) return;
    double stretch = beads[0].path ? 0 : norm(arm) - particles[0].rest;
    bool is_elastic = chain->settings.stiffness < INFINITY;
    Vec relative = sub(particles[1].velocity, particles[0].velocity);
    Row row = row_at_least((is_elastic ? stretch : min_of(stretch, 0)) / pair->dt +
                           bend_speed(arm, relative, pair->dt));
    row.target_velocity -= add_bead_term(pair, link, way);
    row.target_velocity -= add_bead_term(pair, link + 1, neg(way));
    row.compliance = chain->compliance * particles[0].rest / (pair->dt * pair->dt);
    row.state = ROW_ON_TARGET;
    lr_rows_add(world_memory(pair->world), pair->system, row);
    if (particles[0].mean_tension <= 0) return;
    // Tension resists a change in its turning, with a stiffness of T / length. Without that, each kink of a
    // tight chain is a catapult.
    row = row_exactly(-cross(way, relative), INFINITY);
    row.target_velocity -= add_bead_term(pair, link, perp(way));
    row.target_velocity -= add_bead_term(pair, link + 1, neg(perp(way)));
    row.compliance = norm(arm) / (particles[0].mean_tension * pair->dt * pair->dt);
    lr_rows_add(world_memory(pair->world), pair->system, row);
}

static void add_touch(const Encounter *pair, uint32_t bead) {
    const Chain *chain = &pair->object->chain;
    Vec arm = sub(chain->strand.beads.items[bead].point, pair->body->now.position),
        normal = unit_or(arm, arm);
    if (max_norm(arm) == 0) return;
    Vec relative = sub(chain->particles.items[bead].velocity, pair->body->now.velocity);
    double gap = max_of(norm(arm) - pair->body->radius - chain->strand.radius, 0);
    double least = -gap / pair->dt - bend_speed(arm, relative, pair->dt);
    if (pair->is_blow && dot(relative, normal) < least) least += gap / pair->dt; // as if they touched already
    add_bead_term(pair, bead, normal);
    lr_rows_add_term(world_memory(pair->world), pair->system, 1, neg(normal));
    lr_rows_add(world_memory(pair->world), pair->system, row_at_least(least));
}

// What a bead or the body rests on counts as standing still.
static void add_support(const Encounter *pair, uint32_t dof, Vec normal) {
    lr_rows_add_term(world_memory(pair->world), pair->system, dof, normal);
    double sinking = min_of(dot(normal, pair->system->dofs.items[dof].velocity), 0);
    lr_rows_add(world_memory(pair->world), pair->system, row_at_least(pair->is_blow ? sinking : 0));
}

// The share s of a solve's changes d that adds just this much to twice the kinetic energy:
//
//     Σ m (2 s v·d + s² d²) = gain
static double affordable_share(const RowSystem *system, double gain) {
    double work = 0, effort = 0;
    for (const Dof *dof = system->dofs.items + 1; dof <= &array_last(&system->dofs); dof++) {
        Vec change = sub(dof->velocity, dof->free_velocity);
        work -= dof->mass * dot(dof->free_velocity, change);
        effort += dof->mass * dot(change, change);
    }
    return effort > 0 ? (work + sqrt(work * work + effort * gain)) / effort : 1;
}

// Straight rows over a whole update can ask for far too much of a tight chain. This is the share of the
// result that keeps within MAX_FLING and MAX_GAIN.
static double sound_share(const RowSystem *system, Vec impulse) {
    const Dof *body = &system->dofs.items[1];
    double mass = 0, squares = 0, size = norm(impulse);
    for (const Dof *bead = body + 1; bead <= &array_last(&system->dofs); bead++) {
        mass += bead->mass;
        squares += bead->mass * dot(bead->free_velocity, bead->free_velocity);
    }
    double speed = sqrt(squares / mass);
    if (speed > FASTEST_BEAD) return 0;
    double room = MAX_FLING * speed - dot(body->free_velocity, impulse) / size;
    return clamp(min_of(affordable_share(system, MAX_GAIN * squares), body->mass * room / size), 0, 1);
}

// Returns the impulse on the body.
static Vec solve(Encounter *pair) {
    Memory *memory = world_memory(pair->world);
    const Chain *chain = &pair->object->chain;
    const Body *body = pair->body;
    double time = pair->is_blow ? 0 : pair->dt;
    Vec fall = mul(pair->world->state.gravity, time), impulse = {0, 0};
    double drag = 1 + chain->settings.damping * time;
    rows_reset(pair->system);
    if (!lr_rows_clear(memory, pair->system)) return impulse;
    lr_rows_add_dof(memory, pair->system, body->mass,
                    add_scaled(add_scaled(body->now.velocity, fall, body->gravity_scale), body->force,
                               time / body->mass));
    for (uint32_t i = pair->first; i <= pair->last; i++) {
        lr_rows_add_dof(memory, pair->system, chain->extras.items[i].mass * drag,
                        mul(add(chain->particles.items[i].velocity, fall), 1 / drag));
    }
    if (memory->failure) return impulse;
    for (uint32_t i = pair->first; i <= pair->last; i++) {
        if (may_touch(pair, i)) add_touch(pair, i);
    }
    uint32_t touches = pair->system->rows.count;
    if (touches == 0) return impulse;
    for (uint32_t i = pair->first; i <= pair->last; i++) {
        if (i < pair->last) add_link(pair, i);
        const Contacts *contacts = i < chain->contacts.count ? &chain->contacts.items[i] : NULL;
        for (int k = 0; contacts && k < contacts->pressing; k++) {
            if (contacts->obstacles[k] != body->base.slot)
                add_support(pair, 2 + i - pair->first, contacts->normals[k]);
        }
    }
    for (int k = 0; k < body->contact_count; k++) add_support(pair, 1, body->contacts[k].normal);
    lr_rows_solve(memory, pair->system, CHAIN_TOLERANCE * chain->length / chain_link_count(chain) / pair->dt);
    for (uint32_t i = 0; i < touches && !memory->failure; i++) {
        const Row *row = &pair->system->rows.items[i]; // its last term is the body's
        impulse = add_scaled(impulse, pair->system->terms.items[row->end_term - 1].direction, row->impulse);
    }
    pair->share = max_norm(impulse) > 0 ? sound_share(pair->system, impulse) : 0;
    return mul(impulse, pair->share);
}

static bool shove(LariatWorld *world, Body *body, Vec impulse) {
    if (max_norm(impulse) == 0) return false;
    body_speed_up(body, mul(impulse, 1 / body->mass));
    body_wake(world, body);
    return true;
}

// A busy chain may push a body that sleeps.
static void stir_bodies_round(LariatWorld *world, const ChainObject *chain, double dt) {
    TreeSearch search;
    Box box = tree_box(&world->state.objects, chain->base.leaf);
    lr_world_search_objects(world, &search, region_of_box(box_grown(box, FASTEST_BEAD * dt)));
    for (const Object *object; (object = lr_tree_next(&search));) {
        if (object_type(world, object) == LARIAT_BODY && ((const Body *)object)->shape)
            world_stir(world, object->slot);
    }
}

// The search is from the side that has fewer.
static void stir_pushed_bodies(LariatWorld *world, double dt) {
    const Slot *slots = world->state.slots.items;
    uint32_t body = world->state.first[LARIAT_BODY];
    FOR_EACH_STIRRED(world, LARIAT_CHAIN, slot) {
        if (lr_chain_is_busy(&((ChainObject *)slots[slot].object)->chain, world->state.gravity))
            body = slots[body].next;
        if (!body) break;
    }
    if (!body) {
        FOR_EACH_SLOT(&world->state, LARIAT_BODY, slot) {
            if (world_shape(world, slot)) world_stir(world, slot);
        }
        return;
    }
    FOR_EACH_STIRRED(world, LARIAT_CHAIN, slot) {
        const ChainObject *object = slots[slot].object;
        if (lr_chain_is_busy(&object->chain, world->state.gravity)) stir_bodies_round(world, object, dt);
    }
}

static void take_velocities(const Encounter *pair) {
    Chain *chain = &pair->object->chain;
    world_stir(pair->world, pair->object->base.slot);
    if (!lr_chain_is_busy(chain, pair->world->state.gravity))
        stir_bodies_round(pair->world, pair->object, pair->dt);
    for (uint32_t i = pair->first; i <= pair->last; i++) {
        Particle *particle = &chain->particles.items[i];
        Vec change =
            mul(sub(pair->system->dofs.items[2 + i - pair->first].velocity, particle->velocity), pair->share);
        particle->velocity = add(particle->velocity, change);
        particle->past_velocity = add(particle->past_velocity, change);
    }
    chain_wake(chain);
}

static void push(LariatWorld *world, ChainObject *object, Body *body, double dt) {
    const Chain *chain = &object->chain;
    if (body_is_asleep(body) && !lr_chain_is_busy(chain, world->state.gravity)) return;
    Encounter pair = {world, object, body, dt, .first = NO_BEAD};
    for (uint32_t i = 0; i < chain->particles.count; i++) {
        if (is_slipping_by(&pair, i)) body_wake(world, body);
        if (!may_touch(&pair, i)) continue;
        if (pair.first == NO_BEAD) pair.first = i > FELT_LINKS ? i - FELT_LINKS : 0;
        pair.last = (uint32_t)min_of(i + FELT_LINKS, chain_link_count(chain));
    }
    Island *island = pair.first == NO_BEAD ? NULL : lr_island_of(world);
    if (!island) return;
    pair.system = &island->system;
    pair.is_blow = true;
    if (shove(world, body, solve(&pair))) take_velocities(&pair);
    pair.is_blow = false;
    shove(world, body, solve(&pair));
}

void lr_chains_push_bodies(LariatWorld *world, double dt) {
    State *state = &world->state;
    if (state->solid_bodies == 0 || !state->first[LARIAT_CHAIN] || dt < SHORTEST_UPDATE) return;
    stir_pushed_bodies(world, dt);
    FOR_EACH_STIRRED(world, LARIAT_BODY, slot) {
        Body *body = state->slots.items[slot].object;
        if (!body->shape || !body_is_movable(body)) continue;
        TreeSearch search;
        lr_world_search_objects(
            world, &search,
            region_round(body->now.position, body->radius + (norm(body->now.velocity) + FASTEST_BEAD) * dt));
        for (Object *object; (object = lr_tree_next(&search)) && !has_failed(world);) {
            if (object_type(world, object) == LARIAT_CHAIN && lr_slot_sees(world, object->slot, body->shape))
                push(world, (ChainObject *)object, body, dt);
        }
    }
}
