// A chain among solids. The system is that of chain_flight.h, in shifts from where the beads are, with two
// additions: a bead may yield differently in each direction, and a link that wraps a corner turns its force.
// After each solve the beads move swept, so however wrong a guess is, nothing passes through.
#define LANES 1
#include "geometry/cast.h"
#include "simulate/chain_rows.h"
#include "simulate/chain_step.h"

enum { MAX_REFINEMENT = 8, MAX_STAGES = 64, SETTLING_ROUNDS = 4 };

#define FORCED_STRAIN                                                                                        \
    5e-4 // no load stretches a rigid link so far; only pins and solids that ask the impossible

typedef struct {
    Link link;
    Vec turn;      // from the link's leaving direction to its arriving one
    double excess; // of the link's length, at the start of the update
    Block inertia; // the mass, and the stiffness of wrapped links against turning
    Block yield;   // the bead's shift is `shift + yield * force`
    Vec shift;
    Vec normals[2];
    double rooms[2]; // to the surfaces that it presses on
    bool is_slack;
} Detail;

typedef struct {
    Workspace *work;
    Chain *chain;
    Row *rows;
    Detail *details;
    uint32_t last;
    double spacing;
    double compliance; // the chain's, or more while it is forced; see relent
    Clock clock;
    Past past;
} System;

// clang-format off
static Pair to_pair(Vec vec) { return (Pair){vec.x, vec.y}; }
static Vec to_vec(Pair pair) { return (Vec){pair.x, pair.y}; }
static Vec apply(Block block, Vec vec) { return to_vec(block_apply(block, to_pair(vec))); }
static Vec conjugate(Vec turn) { return (Vec){turn.x, -turn.y}; }
// clang-format on

static Block add_outer(Block block, Vec vec, double scale) {
    return (Block){block.xx + scale * vec.x * vec.x, block.xy + scale * vec.x * vec.y,
                   block.yy + scale * vec.y * vec.y};
}

// The block as seen through the matrix with these rows.
static Block transform(Block block, Vec first, Vec second) {
    Vec image = apply(block, first);
    return (Block){dot(first, image), dot(second, image), dot(second, apply(block, second))};
}

static Block turn_block(Block block, Vec turn) {
    return turn.x == 1 ? block : transform(block, conjugate(turn), (Vec){turn.y, turn.x});
}

// Follows each of a bead's contacts to the surface that now faces the same way, and drops those that it has
// left.
static void renew_contacts(const System *system, uint32_t index) {
    Strand *strand = &system->chain->strand;
    Extra *extra = &system->chain->extras.items[index];
    Detail *detail = &system->details[index];
    const Edges *edges = lr_strand_edges(system->work, strand, index, 0);
    uint32_t kept = 0;
    for (uint32_t k = 0; k < extra->contacts; k++) {
        Vec normal = detail->normals[k];
        double room = 0.25 * system->spacing + 0.25 * strand->radius;
        if (!strand_find_surface(strand, edges, index, &normal, &room)) continue;
        if (kept > 0 && fabs(dot(normal, detail->normals[0])) > 0.9999) continue;
        detail->normals[kept] = normal;
        detail->rooms[kept++] = room;
    }
    extra->contacts = kept;
}

static void weigh_bead(const System *system, uint32_t index) {
    const Row *row = &system->rows[index];
    Detail *detail = &system->details[index];
    Extra *extra = &system->chain->extras.items[index];
    detail->yield = (Block){0, 0, 0};
    detail->shift = (Vec){0, 0};
    if (row->lightness == 0) {
        extra->contacts = 0;
        return;
    }
    Block inertia = {extra->mass, 0, extra->mass};
    detail->yield = (Block){row->lightness, 0, row->lightness};
    for (uint32_t link = index > 0 ? index - 1 : 0; link <= index && link < system->last; link++) {
        const Link *shape = &system->details[link].link;
        if (shape->is_straight) continue;
        double lever = max_of(link < index ? shape->last_leg : shape->first_leg, 0.05 * system->spacing);
        inertia = add_outer(inertia, perp(link < index ? shape->arriving : shape->leaving),
                            max_of(system->rows[link].tension, 0) * system->clock.unit / lever);
        double scale = 1 / (inertia.xx * inertia.yy - inertia.xy * inertia.xy);
        detail->yield = (Block){inertia.yy * scale, -inertia.xy * scale, inertia.xx * scale};
    }
    detail->inertia = inertia;
    detail->shift = apply(detail->yield, mul(to_vec(pair_sub(row->aim, row->guess)), extra->mass));
    if (extra->contacts) renew_contacts(system, index);
    for (uint32_t k = 0; k < extra->contacts; k++) {
        Vec normal = detail->normals[k], way = apply(detail->yield, normal);
        double scale = 1 / dot(normal, way);
        detail->shift =
            add_scaled(detail->shift, way, -(dot(normal, detail->shift) + detail->rooms[k]) * scale);
        detail->yield = k == 0 ? add_outer(detail->yield, way, -scale) : (Block){0, 0, 0};
    }
}

static void measure_link(const System *system, uint32_t index) {
    Detail *detail = &system->details[index];
    detail->link = strand_link(&system->chain->strand, index);
    detail->turn = detail->link.is_straight ? (Vec){1, 0}
                                            : rotate(detail->link.arriving, conjugate(detail->link.leaving));
}

static void eliminate(const System *system, bool is_first) {
    weigh_bead(system, 0);
    Block behind = system->details->yield; // how the bead yields, with all that lies behind it
    Vec shift = system->details->shift;
    for (uint32_t i = 0; i < system->last; i++) {
        Row *row = &system->rows[i];
        Detail *detail = &system->details[i], *next = detail + 1;
        const Link *link = &detail->link;
        weigh_bead(system, i + 1);
        row->direction = to_pair(link->leaving);
        detail->is_slack = row_is_slack(row, link->length);
        double per_length = row->per_rest * system->clock.unit, soft = system->clock.softness * row->rest;
        Block ahead = turn_block(next->yield, conjugate(detail->turn));
        Block give = {behind.xx + ahead.xx + soft, behind.xy + ahead.xy, behind.yy + ahead.yy + soft};
        double bracing = row_brace(row, is_first), across = link->is_straight ? bracing * per_length : 0;
        row->gain = detail->is_slack ? (Block){0, 0, 0} : link_gain(give, row->direction, across);

        Vec misfit = sub(rotate(next->shift, conjugate(detail->turn)), shift);
        Vec force = detail->is_slack
                        ? mul(link->leaving, -row->push * per_length * link->length)
                        : apply(row->gain, add_scaled(misfit, link->leaving, link->length - row->rest));
        row->force = to_pair(force);
        Block own = next->yield;
        Block held =
            transform(turn_block(row->gain, detail->turn), (Vec){own.xx, own.xy}, (Vec){own.xy, own.yy});
        behind = (Block){own.xx - held.xx, own.xy - held.xy, own.yy - held.yy};
        shift = sub(next->shift, apply(own, rotate(force, detail->turn)));
    }
}

// Lets go of a surface that would have to pull. Returns by how much the bead would then leave it.
static double release(const System *system, uint32_t index, Vec force) {
    const Row *row = &system->rows[index];
    Detail *detail = &system->details[index];
    Extra *extra = &system->chain->extras.items[index];
    Vec wish = add_scaled(force, to_vec(pair_sub(row->aim, row->guess)), extra->mass);
    Vec support = sub(apply(detail->inertia, detail->shift), wish);
    double pressures[2] = {dot(support, detail->normals[0]), INFINITY};
    if (extra->contacts == 2) {
        double sine = cross(detail->normals[0], detail->normals[1]);
        pressures[0] = cross(support, detail->normals[1]) / sine;
        pressures[1] = cross(detail->normals[0], support) / sine;
    }
    int weaker = pressures[1] < pressures[0];
    if (pressures[weaker] >= 0) return 0;
    extra->contacts--;
    detail->normals[weaker] = detail->normals[extra->contacts];
    detail->rooms[weaker] = detail->rooms[extra->contacts];
    double stiffness = extra->mass + 2 * max_of(row->tension, 0) * system->clock.unit / system->spacing;
    return -pressures[weaker] / stiffness;
}

// Leaves each bead's shift in its detail and each link's force in its row. Returns the error from contacts.
static double substitute(const System *system) {
    Vec ahead = {0, 0};
    double error = 0;
    for (uint32_t i = system->last + 1; i-- > 0;) {
        Detail *detail = &system->details[i];
        Vec force = ahead;
        if (i > 0) {
            Row *row = &system->rows[i - 1];
            Vec pulled = rotate(apply(detail->yield, ahead), conjugate(detail[-1].turn));
            ahead = add(to_vec(row->force), apply(row->gain, pulled));
            row->force = to_pair(ahead);
            force = sub(force, rotate(ahead, detail[-1].turn));
        }
        detail->shift = add(detail->shift, apply(detail->yield, force));
        if (system->chain->extras.items[i].contacts) error += release(system, i, force);
    }
    return 0.1 * error / system->spacing;
}

static void move_among_solids(const System *system, uint32_t index) {
    Detail *detail = &system->details[index];
    Extra *extra = &system->chain->extras.items[index];
    Planes planes;
    planes.count = 0;
    for (uint32_t k = 0; k < extra->contacts; k++) planes_add(&planes, detail->normals[k], -detail->rooms[k]);
    lr_strand_move(system->work, &system->chain->strand, index, &detail->shift, &planes);
    for (int k = (int)extra->contacts; k < planes.count; k++) {
        if (extra->contacts < 2) extra->contacts++;
        detail->normals[extra->contacts - 1] = planes.normals[k];
    }
}

static void move_beads(const System *system, double scale) {
    Strand *strand = &system->chain->strand;
    double travel = scale * norm(system->details->shift);
    bool was_open = true;
    for (uint32_t i = 0; i <= system->last && !system->work->memory.failure; i++) {
        Detail *detail = &system->details[i];
        const Bead *bead = &strand->beads.items[i];
        double next_travel = i < system->last ? scale * norm(detail[1].shift) : 0;
        bool is_open = i < system->last && !bead->is_cut
                           ? strand_is_open(strand, i, detail->link.length, max_of(travel, next_travel))
                           : bead->clearance > travel + 1.25 * strand->radius + END_HAIR * strand->tolerance;
        detail->shift = mul(detail->shift, scale);
        if (was_open && is_open) {
            strand_drift(strand, i, detail->shift, travel);
        } else if (system->rows[i].lightness > 0) {
            move_among_solids(system, i);
        }
        system->rows[i].guess = to_pair(bead->point);
        was_open = is_open || bead->is_cut;
        travel = next_travel;
    }
    for (uint32_t i = 0; i < system->last; i++) measure_link(system, i);
}

// Slides each pinned bead a share of the way to its target.
static void move_pins(const System *system, double share) {
    Workspace *work = system->work;
    Chain *chain = system->chain;
    for (uint32_t i = 0; i < chain->pins.count; i++) {
        const Pin *pin = &chain->pins.items[i];
        Vec from = chain->strand.beads.items[pin->bead].point;
        Vec to = share == 1 ? pin->target : lerp(from, pin->target, share);
        Probe probe = lr_strand_probe(work, &chain->strand, pin->bead);
        work->trail.count = 0;
        lr_slide(&probe, from, to, chain->strand.radius, &work->trail);
        lr_strand_carry(work, &chain->strand, pin->bead, work->trail.items, work->trail.count);
        system->details[pin->bead].shift = (Vec){0, 0};
    }
    for (uint32_t i = 0; i < system->last; i++) measure_link(system, i);
}

// A rigid chain that is forced round a solid would hold so much energy that the least slip flung it about. So
// it is solved as a spring that the same stretch pulls only firmly, and its tensions are scaled to suit.
static void relent(System *system) {
    const Chain *chain = system->chain;
    if (chain->settings.stiffness < INFINITY) return;
    double strain = 0;
    bool is_caught = false;
    for (uint32_t i = 0; i < system->last; i++) {
        strain = max_of(strain, system->rows[i].tension * system->compliance);
        is_caught |= chain->extras.items[i].contacts > 0 || chain->strand.beads.items[i].path;
    }
    if (!is_caught) strain = 0;
    double firm =
        chain->mass * max_of(0.02 * chain->length / (CHAIN_STEP * CHAIN_STEP), 30 * norm(chain->gravity));
    double compliance = max_of(chain->compliance, (strain - FORCED_STRAIN) / firm);
    if (compliance == system->compliance) return;
    for (uint32_t i = 0; i < system->last; i++) {
        Row *row = &system->rows[i];
        if (row->tension > 0) row->tension *= system->compliance / compliance;
        row->bracing = 0;
    }
    system->compliance = compliance;
    system->clock.softness = compliance * system->clock.per_unit;
}

// False if the numbers have broken down.
static bool iterate(System *system) {
    // An error is made good within the next step, so a shorter step must leave a smaller one.
    double brevity = clamp(system->clock.step / CHAIN_SHORT_STEP, 0.1, 1);
    double tolerance = CHAIN_TOLERANCE * brevity * brevity * system->last;
    int patience = system->chain->pins.count > 1 ? 8 : 64; // with one pin, it is seldom forced
    for (int pass = 0; pass < most_iterations(system->last) && !system->work->memory.failure; pass++) {

        if (pass > 0 && pass % patience == 0) relent(system);
        eliminate(system, pass == 0);

        double error = substitute(system), longest = 0, sum = 0;
        for (uint32_t i = 0; i <= system->last; i++) {
            double squared = dot(system->details[i].shift, system->details[i].shift);
            longest = max_of(longest, squared);
            sum += squared;
        }
        if (!(sum < INFINITY)) return false;
        double scale = min_of(
            (2 * system->spacing + 2 * system->chain->strand.radius) * (1 + pass / 4.0) / sqrt(longest), 1);
        move_beads(system, scale);
        for (uint32_t i = 0; i < system->last; i++) {
            Row *row = &system->rows[i];
            const Detail *detail = &system->details[i];
            double tension = pair_dot(row->force, row->direction) * system->clock.per_unit;
            error += row_judge(row, tension, detail->is_slack, detail->link.length * detail->link.length,
                               system->compliance);
        }
        if (scale == 1 && error <= tolerance) return true;
    }
    system->chain->is_displaced = true;
    return true;
}

static bool load(Workspace *work, Chain *chain, System *system) {
    uint32_t count = chain->particles.count;
    Row *rows = rows_reserve(work, count, count * sizeof(Detail));
    if (!rows) return false;
    *system = (System){.work = work,
                       .chain = chain,
                       .rows = rows,
                       .details = (Detail *)(rows + count),
                       .last = count - 1,
                       .compliance = chain->compliance,
                       .spacing = chain->length / (count - 1)};
    for (uint32_t i = 0; i < count; i++) {
        const Extra *extra = &chain->extras.items[i];
        Detail *detail = &system->details[i];
        row_load(&rows[i], (char *[]){(char *)chain->strand.beads.items},
                 (char *[]){(char *)chain->particles.items}, i);

        detail->shift = (Vec){0, 0};
        detail->excess = 0;
        for (uint32_t k = 0; k < extra->contacts; k++)
            detail->normals[k] = (Vec){extra->normals[k][0], extra->normals[k][1]};
        if (i + 1 == count) break;
        measure_link(system, i);
        detail->excess = row_excess(&rows[i], detail->link.length, chain->compliance);
    }
    return true;
}

static void store_contacts(const System *system) {
    Chain *chain = system->chain;
    chain->is_touching = chain->is_alone = false;
    for (uint32_t i = 0; i <= system->last; i++) {
        Extra *extra = &chain->extras.items[i];
        for (uint32_t k = 0; k < extra->contacts; k++) {
            extra->normals[k][0] = (float)system->details[i].normals[k].x;
            extra->normals[k][1] = (float)system->details[i].normals[k].y;
        }
        extra->shove = (Vec){0, 0};
        chain->is_touching |= extra->contacts > 0 || chain->strand.beads.items[i].path;
    }
}

// Lets a link keep a share of its excess for now.
static void forgive(const System *system, uint32_t link, double share) {
    Row *row = &system->rows[link];
    row->rest = system->chain->particles.items[link].rest + share * system->details[link].excess;
    row->per_rest = 1 / row->rest;
}

static Pair with_part(Pair pair, Vec normal, double part) {
    return pair_add_scaled(pair, to_pair(normal), part - dot(to_vec(pair), normal));
}

// A bead that has struck a surface, not slid onto it, takes on the surface's speed and forgets the blow.
static void absorb_blows(const System *system, uint32_t index, Vec before, double per_second) {
    Row *row = &system->rows[index];
    const Extra *extra = &system->chain->extras.items[index];
    for (uint32_t k = 0; k < extra->contacts; k++) {
        Vec normal = system->details[index].normals[k];
        double speed = max_of(dot(extra->shove, normal) * per_second, 0);
        if (speed - dot(before, normal) <= 0.2 * norm(before)) continue;
        row->velocity = with_part(row->velocity, normal, speed);
        row->past_velocity = row->velocity;
        row->past_acceleration = (Pair){0, 0};
    }
}

// Obstacles have already made the update's whole move. Each step counts its share of their shoves as the
// beads' own motion, and takes up its share of the stretch that they left.
static bool step(System *system, const Schedule *schedule, int left) {
    Chain *chain = system->chain;
    relent(system);
    system->clock = clock_start(schedule, &system->past, chain->settings.damping, system->compliance);
    double share = min_of(schedule->dt / CHAIN_SHORT_STEP, 1);
    double forgiven = 1 - share * (1 - (left - 1.0) / schedule->steps);
    for (uint32_t i = 0; i <= system->last; i++) {
        Row *row = &system->rows[i];
        Detail *detail = &system->details[i];
        Vec point = to_vec(row->point);
        forgive(system, i, forgiven);
        row->point = to_pair(add_scaled(point, chain->extras.items[i].shove, -share / schedule->steps));
        row_predict(row, &system->clock);
        detail->shift = sub(to_vec(row->guess), point);
        if (chain->extras.items[i].contacts) renew_contacts(system, i);
    }
    move_pins(system, 1.0 / left);
    move_beads(system, 1);

    if (!iterate(system)) return false;
    system->clock.weight *= system->compliance / chain->compliance;
    double load = 0;
    for (uint32_t i = 0; i < system->last; i++) load += max_of(system->rows[i].tension, 0);
    clock_notice_jerk(&system->clock, &system->past, load);
    for (uint32_t i = 0; i <= system->last; i++) {
        Vec before = to_vec(system->rows[i].velocity);
        row_advance(&system->rows[i], &system->clock);
        if (chain->extras.items[i].contacts) absorb_blows(system, i, before, share / schedule->dt);
    }
    return true;
}

// Steps are shortened until a bead passes little more than a link in each.
static Schedule plan(const Chain *chain, Vec gravity, double dt) {
    double fastest = 0;
    for (uint32_t i = 0; i < chain->particles.count; i++) {
        Vec velocity = add_scaled(chain->particles.items[i].velocity, chain->extras.items[i].shove, 1 / dt);
        fastest = max_of(fastest, dot(velocity, velocity));
    }
    double stride = chain->length / chain_link_count(chain) + chain->strand.radius;
    return chain_schedule(gravity, dt,
                          clamp(stride / sqrt(fastest), CHAIN_STEP / MAX_REFINEMENT, CHAIN_STEP));
}

double lr_chain_crawl(Workspace *work, Chain *chain, Vec gravity, double dt) {
    System system;
    if (!load(work, chain, &system)) return INFINITY;
    past_load(&system.past, 0, chain);
    Schedule schedule = plan(chain, gravity, dt);
    bool is_sound = true;
    for (int left = schedule.steps; left > 0 && is_sound; left--) is_sound = step(&system, &schedule, left);
    store_contacts(&system);
    if (work->memory.failure) return INFINITY;
    past_store(&system.past, 0, chain);
    double bustle = 0;
    for (uint32_t i = 0; i <= system.last; i++) {
        Row *row = &system.rows[i];
        if (row->tension > 0) row->tension *= system.compliance / chain->compliance;
        if (!is_sound) *row = (Row){0};
        row_store(row, (char *[]){(char *)chain->particles.items}, i);
        bustle += pair_dot(row->velocity, row->velocity);
    }
    return bustle;
}

static bool is_settled(const System *system) {
    const Chain *chain = system->chain;
    double error = 0;
    for (uint32_t i = 0; i < system->last; i++) {
        if (!chain->strand.beads.items[i].is_cut)
            error += fabs(system->details[i].link.length * system->rows[i].per_rest - 1);
    }
    return error <= 4 * CHAIN_TOLERANCE * system->last;
}

// A large excess is taken up a little at a time, as a pull would, so that the chain runs round the solids.
void lr_chain_settle(Workspace *work, Chain *chain) {
    System system;
    if (!load(work, chain, &system)) return;
    system.clock = clock_start(&(Schedule){.step = CHAIN_STEP, .steps = 1}, &(Past){.lag = CHAIN_STEP / 2}, 0,
                               chain->compliance);
    move_pins(&system, 1);
    double excess = 0;
    for (uint32_t i = 0; i < system.last; i++)
        excess += system.details[i].excess = max_of(system.details[i].link.length - system.rows[i].rest, 0);
    int stages = (int)clamp(excess / (system.spacing + chain->strand.radius), 1, MAX_STAGES);
    for (int left = stages - 1; left > -SETTLING_ROUNDS; left--) {
        for (uint32_t i = 0; i <= system.last; i++) forgive(&system, i, max_of(left, 0) / stages);
        if (left <= 0 && is_settled(&system)) break;
        for (uint32_t i = 0; i <= system.last; i++) {
            Row *row = &system.rows[i];
            row->aim = row->guess = to_pair(chain->strand.beads.items[i].point);
            chain->particles.items[i].tension = 0;
            if (left == stages - 1) row->tension = 0;
        }
        if (!iterate(&system)) break;
    }
    store_contacts(&system);
}
