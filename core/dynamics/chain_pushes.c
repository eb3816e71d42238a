// To a chain's own step, a solid body is an obstacle that has already moved. So the body gets its share
// beforehand. The body and the beads are solved together twice, with a row for each link and each contact:
//
//     the blow    With no forces. What is about to collide does so at once, without a bounce. The body and
//                 the beads all keep the result, and so their momentum.
//     the load    With the update's forces. Only the body keeps its impulse: the beads get theirs when they
//                 lean on it.
//
// What that leaves wrong is put right after the update; see chain_ledger.h.
#include "dynamics/chain_pushes.h"

#include "dynamics/chain_ledger.h"
#include "dynamics/island/island.h"
#include "dynamics/update.h"
#include "geometry/cast.h"
#include "simulate/slack/splice.h"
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

// Of the beads' mass times their speed and the body's: the most that a chain gives by its inertia alone. Each
// of two legs can turn them right round.
#define MAX_HAUL 4

#define UNDERFOOT 0.25 // the cosine between a push on a bead and the way into what it rests on

#define SNAG_STRAIN 2e-3 // of a rigid link; its own solver leaves less

enum { FELT_LINKS = 64 }; // on each side of those that touch
enum { BODY_DOF = 1 };

typedef struct {
    LariatWorld *world;
    ChainObject *object;
    Body *body;
    double dt;
    RowSystem *system; // its first dof is the body, and then come the beads from `first` to `last`
    uint32_t first, last;
    bool is_in_bridge, is_blow;
    double share; // of the last solve's changes that is kept
} Encounter;

static bool is_slack_bridge(const Rope *span) {
    return !span->grips[LARIAT_ANCHOR].slot && !span->grips[LARIAT_HAND].slot && span->tension <= 0 &&
           (1 + SPARE_LENGTH) * path_length(&span->solver.path) < span->solver.max_length;
}

// Whether the body is in the hollow of a slack bridge, whose span will catch it with no bounce. From any
// other side it meets only the beads.
static bool is_in_bridge(const LariatWorld *world, const ChainObject *object, const Body *body) {
    const Strand *strand = &object->chain.strand;
    Vec center = body->now.position;
    FOR_EACH_IN(const Stretch, stretch, object->stretches) {
        const Rope *span = stretch_span(world, stretch);
        const Path *path = &span->solver.path;
        if (is_slack_bridge(span) &&
            (lr_path_wraps_obstacle(path, body->base.slot) ||
             distance(lr_path_nearest(path, center).point, center) <=
                 distance(lr_spot_point(strand, lr_strand_nearest(strand, center)), center) + strand->radius))
            return true;
    }
    return false;
}

// Whether a span decides where the bead goes. The span then meets the body in its place.
static bool is_on_span(const Encounter *pair, uint32_t bead) {
    const ChainObject *object = pair->object;
    for (uint32_t i = 0; i < object->stretches.count; i++) {
        const Stretch *stretch = &object->stretches.items[i];
        FOR_EACH_SPAN(pair->world, stretch_span(pair->world, stretch), span) {
            uint32_t beads[2];
            lr_span_beads(pair->world, stretch, span, beads);
            if (bead >= beads[LARIAT_ANCHOR] && bead <= beads[LARIAT_HAND] &&
                !span_is_tail(&object->chain, stretch, span) &&
                (pair->is_in_bridge || !is_slack_bridge(span)))
                return true;
        }
    }
    return false;
}

static bool is_held(const Encounter *pair, uint32_t bead) {
    return chain_pin_of(&pair->object->chain, bead) || is_on_span(pair, bead);
}

// Whether the chain is pulled so hard here that something must have caught it.
static bool is_strained(const Chain *chain, uint32_t bead) {
    if (chain->settings.stiffness < INFINITY) return false;
    for (uint32_t link = bead > 0 ? bead - 1 : 0; link <= bead; link++) {
        if (chain_has_link(chain, link) &&
            strand_link(&chain->strand, link).length > (1 + SNAG_STRAIN) * chain->particles.items[link].rest)
            return true;
    }
    return false;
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

// A place on the chain: a bead, or this share of the way along its link.
typedef struct {
    uint32_t bead;
    double share;
    Vec arm, velocity; // both relative to the body
    double reach;      // the length of the arm when they touch
} Touch;

static Touch touch_at(const Encounter *pair, uint32_t bead, double share) {
    const Chain *chain = &pair->object->chain;
    const Bead *beads = chain->strand.beads.items + bead;
    const Particle *particles = chain->particles.items + bead;
    int next = share > 0;
    return (Touch){bead, share, sub(lerp(beads->point, beads[next].point, share), pair->body->now.position),
                   sub(lerp(particles->velocity, particles[next].velocity, share), pair->body->now.velocity),
                   pair->body->radius + chain->strand.radius / (next + 1)}; // a link is half as thick
}

static bool is_free_to_push(const Encounter *pair, uint32_t bead) {
    const Chain *chain = &pair->object->chain;
    return norm(chain->particles.items[bead].velocity) <= FASTEST_BEAD &&
           (!is_underfoot(pair, bead) || is_strained(chain, bead));
}

static bool may_touch(const Encounter *pair, Touch touch) {
    const Strand *strand = &pair->object->chain.strand;
    double speed = norm(touch.velocity) + norm(pair->world->state.gravity) * pair->dt;
    uint32_t other = touch.bead + (touch.share > 0);
    if (norm(touch.arm) > touch.reach + strand->radius + speed * pair->dt || max_norm(touch.arm) == 0 ||
        (is_on_span(pair, touch.bead) && is_on_span(pair, other)) ||
        !is_free_to_push(pair, touch.share < 0.5 ? touch.bead : other))
        return false;
    Probe probe = workspace_probe(&pair->world->work, PLAIN_CACHE, strand->viewer, strand->tolerance);
    Vec center = pair->body->now.position;
    Hit hit;
    // No wall may be between them.
    return !lr_cast(&probe, add(center, touch.arm), center, 0, &hit) ||
           hit.edge.id.obstacle == pair->body->base.slot;
}

// The force on the body for each unit of tension in a link, which is 0 unless the link wraps it.
static Vec pull_of_wraps(const Encounter *pair, uint32_t link) {
    const Path *path = strand_path(&pair->object->chain.strand, link);
    Vec pull = {0, 0};
    for (uint32_t i = 1; path && i + 1 < path->nodes.count; i++) {
        const Node *wrap = &path->nodes.items[i];
        if (wrap->corner.obstacle == pair->body->base.slot)
            pull = add(pull, sub(wrap->direction, wrap[-1].direction));
    }
    return pull;
}

// Lists where the body may meet a bead and its link in this update, and returns how many places that is.
static int find_touches(const Encounter *pair, uint32_t bead, Touch touches[2]) {
    const Chain *chain = &pair->object->chain;
    const Bead *beads = chain->strand.beads.items + bead;
    touches[0] = touch_at(pair, bead, 0);
    int count = may_touch(pair, touches[0]);
    if (!chain_has_link(chain, bead)) return count;
    double share = nearest_share(beads->point, beads[1].point, pair->body->now.position);
    Vec pull = pull_of_wraps(pair, bead);
    if (!(share > 0 && share < 1) || (beads->path && max_norm(pull) == 0)) return count;
    Touch *touch = &touches[count];
    *touch = touch_at(pair, bead, share);
    if (beads->path) touch->arm = mul(pull, -touch->reach / norm(pull));
    return count + may_touch(pair, *touch);
}

// Adds a bead's term to a row that is about to be added. A held bead has none, and drives the row.
static void add_bead_term(const Encounter *pair, Row *row, uint32_t bead, Vec direction) {
    if (is_held(pair, bead)) {
        double speed = dot(direction, pair->object->chain.particles.items[bead].velocity);
        row->target_velocity -= speed;
        row->driven_velocity -= speed;
    } else {
        lr_rows_add_term(world_memory(pair->world), pair->system, 2 + bead - pair->first, direction);
    }
}

// The speed along an arm that its turning adds over the update:  v⊥² dt / length.
static double bend_speed(Vec arm, Vec velocity, double dt) {
    double across = fabs(cross(arm, velocity)) / norm(arm);
    return across * min_of(across * dt / norm(arm), MAX_TURN);
}

static void add_link(const Encounter *pair, uint32_t index) {
    const Chain *chain = &pair->object->chain;
    const Particle *particles = chain->particles.items + index;
    if (!chain_has_link(chain, index) || (is_held(pair, index) && is_held(pair, index + 1))) return;
    Link link = strand_link(&chain->strand, index);
    if (link.length == 0) return;
    double stretch = link.length - particles[0].rest;
    bool is_elastic = chain->settings.stiffness < INFINITY;
    Vec relative = sub(particles[1].velocity, particles[0].velocity), way = link.leaving;
    Row row = row_at_least((is_elastic ? stretch : min_of(stretch, 0)) / pair->dt +
                           (link.is_straight ? bend_speed(mul(way, link.length), relative, pair->dt) : 0));
    add_bead_term(pair, &row, index, link.leaving);
    add_bead_term(pair, &row, index + 1, neg(link.arriving));
    Vec pull = pull_of_wraps(pair, index);
    if (max_norm(pull) > 0) lr_rows_add_term(world_memory(pair->world), pair->system, BODY_DOF, pull);
    row.compliance = chain->compliance * particles[0].rest / (pair->dt * pair->dt);
    row.state = ROW_ON_TARGET;
    lr_rows_add(world_memory(pair->world), pair->system, row);
    if (particles[0].mean_tension <= 0) return;
    // Tension resists a change in its turning, with a stiffness of T / length. Without that, each kink of a
    // tight chain is a catapult.
    row = row_exactly(-cross(way, relative), INFINITY);
    add_bead_term(pair, &row, index, perp(way));
    add_bead_term(pair, &row, index + 1, neg(perp(way)));
    row.compliance = link.length / (particles[0].mean_tension * pair->dt * pair->dt);
    lr_rows_add(world_memory(pair->world), pair->system, row);
}

// When the two first touch, or else when they are nearest in this update.
static double meeting_time(Touch touch, double dt) {
    double squared = dot(touch.velocity, touch.velocity), closing = -dot(touch.arm, touch.velocity);
    if (closing <= 0) return 0;
    double discriminant =
        closing * closing - squared * (dot(touch.arm, touch.arm) - touch.reach * touch.reach);
    return clamp((closing - sqrt(max_of(discriminant, 0))) / squared, 0, dt);
}

// A loose bead then slides round the body. A pin does not give, so the body goes right up to it.
static void add_touch(const Encounter *pair, Touch touch) {
    bool is_bead = touch.share == 0, is_fixed = is_bead && is_held(pair, touch.bead);
    double time = is_bead ? meeting_time(touch, pair->dt) : 0;
    Vec arm = add_scaled(touch.arm, touch.velocity, time);
    if (max_norm(arm) == 0) arm = touch.arm;
    Vec normal = unit_or(arm, arm);
    double gap = max_of(dot(touch.arm, normal) - touch.reach, 0), least = -gap / pair->dt;
    if (is_bead && !is_fixed)
        least -= bend_speed(arm, touch.velocity, pair->dt - time) * (1 - time / pair->dt);
    if (pair->is_blow && !is_fixed && dot(touch.velocity, normal) < least)
        least += gap / pair->dt; // as if they touched already
    Row row = row_at_least(least);
    add_bead_term(pair, &row, touch.bead, mul(normal, 1 - touch.share));
    if (touch.share > 0) add_bead_term(pair, &row, touch.bead + 1, mul(normal, touch.share));
    lr_rows_add_term(world_memory(pair->world), pair->system, BODY_DOF, neg(normal));
    lr_rows_add(world_memory(pair->world), pair->system, row);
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

// Whether a bead presses on some other solid.
static bool is_supported(const Encounter *pair) {
    const Chain *chain = &pair->object->chain;
    for (uint32_t i = pair->first; i <= pair->last && i < chain->contacts.count; i++) {
        const Contacts *contacts = &chain->contacts.items[i];
        for (int k = 0; k < contacts->pressing; k++) {
            if (contacts->obstacles[k] != pair->body->base.slot) return true;
        }
    }
    return false;
}

// Whether the body may meet more than the beads' inertia: a pin, or a chain that has caught on something.
static bool is_braced(const Encounter *pair) {
    for (uint32_t i = pair->first; i <= pair->last; i++) {
        if (is_strained(&pair->object->chain, i) ||
            (is_held(pair, i) && may_touch(pair, touch_at(pair, i, 0))))
            return true;
    }
    return is_supported(pair);
}

// Straight rows over a whole update can ask for far too much of a tight chain, or jam one that would slip
// round the body. This is the share of the result that keeps within MAX_FLING, MAX_GAIN and MAX_HAUL.
static double sound_share(const Encounter *pair, Vec impulse) {
    const RowSystem *system = pair->system;
    const Dof *body = &system->dofs.items[BODY_DOF];
    double mass = 0, squares = 0, size = norm(impulse);
    for (const Dof *bead = body + 1; bead <= &array_last(&system->dofs); bead++) {
        mass += bead->mass;
        squares += bead->mass * dot(bead->free_velocity, bead->free_velocity);
    }
    double work = 0, driven = 0;
    FOR_EACH_IN(const Row, row, system->rows) {
        work += row->impulse * row->driven_velocity;
        if (row->impulse != 0) driven = max_of(driven, fabs(row->driven_velocity));
    }
    double speed = max_of(sqrt(squares / mass), driven), along = dot(body->free_velocity, impulse) / size;
    if (speed > FASTEST_BEAD) return 0;
    double most = MAX_HAUL * mass * (speed + norm(body->free_velocity));
    // A brace stops the body, or takes it along, but does not bounce it.
    if (size > most && is_braced(pair)) most = max_of(most, body->mass * (MAX_FLING * driven - along));
    most = min_of(most, body->mass * (MAX_FLING * speed - along));
    return clamp(min_of(affordable_share(system, MAX_GAIN * squares + 2 * max_of(work, 0)), most / size), 0,
                 1);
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
        Touch touches[2];
        for (int k = 0, count = find_touches(pair, i, touches); k < count; k++) add_touch(pair, touches[k]);
    }
    for (uint32_t i = pair->first; i <= pair->last; i++) {
        if (i < pair->last) add_link(pair, i);
        const Contacts *contacts = i < chain->contacts.count ? &chain->contacts.items[i] : NULL;
        for (int k = 0; contacts && k < contacts->pressing; k++) {
            if (contacts->obstacles[k] != body->base.slot)
                add_support(pair, 2 + i - pair->first, contacts->normals[k]);
        }
    }
    uint32_t chain_rows = pair->system->rows.count;
    for (int k = 0; k < body->contact_count; k++) add_support(pair, BODY_DOF, body->contacts[k].normal);
    lr_rows_solve(memory, pair->system, CHAIN_TOLERANCE * chain->length / chain_link_count(chain) / pair->dt);
    for (uint32_t i = 0; i < chain_rows && !memory->failure; i++) {
        const Row *row = &pair->system->rows.items[i];
        const Term *last = &pair->system->terms.items[row->end_term - 1];
        if (last->dof == BODY_DOF) impulse = add_scaled(impulse, last->direction, row->impulse);
    }
    pair->share = max_norm(impulse) > 0 ? sound_share(pair, impulse) : 0;
    return mul(impulse, pair->share);
}

// The chain is owed what the body loses. A load that only holds the body up does no work.
static bool shove(Encounter *pair, Account *account) {
    LariatWorld *world = pair->world;
    Body *body = pair->body;
    Vec impulse = solve(pair);
    if (max_norm(impulse) == 0) return false;
    account->energy -= min_of(dot(impulse, add_scaled(body->now.velocity, impulse, 0.5 / body->mass)),
                              dot(impulse, pair->system->dofs.items[BODY_DOF].velocity));
    account->momentum = sub(account->momentum, impulse);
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

// Of all the beads that no span separates from this one, or from its link.
static Account *account_round(const Encounter *pair, uint32_t bead) {
    uint32_t first = bead + is_on_span(pair, bead), last = first;
    while (first > 0 && !is_on_span(pair, first - 1)) first--;
    while (last < chain_link_count(&pair->object->chain) && !is_on_span(pair, last + 1)) last++;
    return lr_ledger_account(pair->world, pair->object, first, last, pair->body);
}

static void push(LariatWorld *world, ChainObject *object, Body *body, double dt) {
    const Chain *chain = &object->chain;
    if (body_is_asleep(body) && !lr_chain_is_busy(chain, world->state.gravity)) return;
    Encounter pair = {world, object, body, dt, .first = NO_BEAD};
    uint32_t touched = 0;
    for (uint32_t i = 0; i < chain->particles.count; i++) {
        if (is_slipping_by(&pair, i)) body_wake(world, body);
        Touch touches[2];
        if (find_touches(&pair, i, touches) == 0) continue;
        touched = i;
        if (pair.first == NO_BEAD) pair.first = i > FELT_LINKS ? i - FELT_LINKS : 0;
        pair.last = (uint32_t)min_of(i + FELT_LINKS, chain_link_count(chain));
    }
    Island *island = pair.first == NO_BEAD ? NULL : lr_island_of(world);
    Account *account = island ? account_round(&pair, touched) : NULL;
    if (!account) return;
    pair.system = &island->system;
    // In a bridge the body pays nothing, and the beads get no speed, unless they need it to get out of a jam.
    pair.is_in_bridge = is_in_bridge(world, object, body);
    account->is_driven |= pair.is_in_bridge && is_supported(&pair);
    pair.is_blow = true;
    if (shove(&pair, account)) take_velocities(&pair);
    pair.is_blow = false;
    shove(&pair, account);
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
