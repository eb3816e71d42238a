// The update of a chain among solids: its steps, its pins, the shoves that it has had, and its settling.
#include "geometry/cast.h"
#include "simulate/chain/contact.h"
#include "simulate/chain/step.h"

enum { MAX_REFINEMENT = 8, MAX_STAGES = 64, SETTLING_ROUNDS = 4 };

static Records records_of(const Chain *chain, uint32_t bead) {
    char *particle = (char *)&chain->particles.items[bead];
    return (Records){{(char *)&chain->strand.beads.items[bead]}, {particle}, {particle}};
}

static bool load(Workspace *work, Chain *chain, ContactStep *system) {
    uint32_t count = chain->particles.count;
    Slice *slices = slices_reserve(work, count, count * sizeof(Detail));
    if (!slices) return false;
    *system = (ContactStep){.work = work,
                            .chain = chain,
                            .slices = slices,
                            .details = (Detail *)(slices + count),
                            .last = count - 1,
                            .compliance = chain->compliance,
                            .spare_passes = 3 * most_iterations(count - 1),
                            .spacing = chain->length / (count - 1)};
    for (uint32_t i = 0; i < count; i++) {
        const Extra *extra = &chain->extras.items[i];
        Detail *detail = &system->details[i];
        Records records = records_of(chain, i);
        slice_load(&slices[i], &records);
        detail->shift = (Vec){0, 0};
        detail->excess = 0;
        for (uint32_t k = 0; k < extra->contacts; k++)
            detail->normals[k] = (Vec){extra->normals[k][0], extra->normals[k][1]};
        if (i + 1 == count) break;
        lr_contact_measure(system, i);
        detail->excess = slice_excess(&slices[i], detail->link.length, chain->compliance);
    }
    return true;
}

static void store_contacts(const ContactStep *system) {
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

// Slides each pinned bead a share of the way to its target.
static void move_pins(const ContactStep *system, double share) {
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
    for (uint32_t i = 0; i < system->last; i++) lr_contact_measure(system, i);
}

// Lets a link keep a share of its excess for now.
static void forgive(const ContactStep *system, uint32_t link, double share) {
    Slice *slice = &system->slices[link];
    slice->rest = system->chain->particles.items[link].rest + share * system->details[link].excess;
    slice->per_rest = 1 / slice->rest;
}

static Pair with_part(Pair pair, Vec normal, double part) {
    return pair_add_scaled(pair, to_pair(normal), part - dot(to_vec(pair), normal));
}

// A bead that has struck a surface, not slid onto it, takes on the surface's speed and forgets the blow.
static void absorb_blows(const ContactStep *system, uint32_t index, Vec before, double per_second) {
    Slice *slice = &system->slices[index];
    const Extra *extra = &system->chain->extras.items[index];
    for (uint32_t k = 0; k < extra->contacts; k++) {
        Vec normal = system->details[index].normals[k];
        double speed = max_of(dot(extra->shove, normal) * per_second, 0);
        if (speed - dot(before, normal) <= 0.2 * norm(before)) continue;
        slice->velocity = with_part(slice->velocity, normal, speed);
        slice->past_velocity = slice->velocity;
        slice->past_acceleration = (Pair){0, 0};
    }
}

// Obstacles have already made the update's whole move. Each step counts its share of their shoves as the
// beads' own motion, and takes up its share of the stretch that they left.
static bool step(ContactStep *system, const Schedule *schedule, int left) {
    Chain *chain = system->chain;
    lr_contact_relent(system);
    system->bdf2 = bdf2_start(schedule, &system->past, chain->settings.damping, system->compliance);
    double share = min_of(schedule->dt / CHAIN_SHORT_STEP, 1);
    double forgiven = 1 - share * (1 - (left - 1.0) / schedule->steps);
    for (uint32_t i = 0; i <= system->last; i++) {
        Slice *slice = &system->slices[i];
        Detail *detail = &system->details[i];
        Vec point = to_vec(slice->point);
        forgive(system, i, forgiven);
        slice->point = to_pair(add_scaled(point, chain->extras.items[i].shove, -share / schedule->steps));
        slice_predict(slice, &system->bdf2);
        detail->shift = sub(to_vec(slice->guess), point);
        if (chain->extras.items[i].contacts) lr_contact_renew(system, i);
    }
    move_pins(system, 1.0 / left);
    lr_contact_move(system, 1);

    if (!lr_contact_solve(system)) return false;
    system->bdf2.weight *= system->compliance / chain->compliance;

    bdf2_notice_jerk(&system->bdf2, &system->past, system->load);
    for (uint32_t i = 0; i <= system->last; i++) {
        Vec before = to_vec(system->slices[i].velocity);
        slice_advance(&system->slices[i], &system->bdf2);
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

double lr_chain_contact_step(Workspace *work, Chain *chain, Vec gravity, double dt) {
    ContactStep system;
    if (!load(work, chain, &system)) return INFINITY;
    history_load(&system.past, 0, chain);
    Schedule schedule = plan(chain, gravity, dt);
    bool is_sound = true;
    for (int left = schedule.steps; left > 0 && is_sound; left--) is_sound = step(&system, &schedule, left);
    store_contacts(&system);
    if (work->memory.failure) return INFINITY;
    history_store(&system.past, 0, chain);
    double squared_speeds = 0;
    for (uint32_t i = 0; i <= system.last; i++) {
        Slice *slice = &system.slices[i];
        if (slice->tension > 0) slice->tension *= system.compliance / chain->compliance;
        if (!is_sound) *slice = (Slice){0};
        Records records = records_of(chain, i);
        slice_store(slice, &records);
        squared_speeds += pair_dot(slice->velocity, slice->velocity);
    }
    return squared_speeds;
}

static bool is_settled(const ContactStep *system) {
    const Chain *chain = system->chain;
    double error = 0;
    for (uint32_t i = 0; i < system->last; i++) {
        if (!chain->strand.beads.items[i].is_cut)
            error += fabs(system->details[i].link.length * system->slices[i].per_rest - 1);
    }
    return error <= 4 * CHAIN_TOLERANCE * system->last;
}

// A large excess is taken up a little at a time, as a pull would, so that the chain runs round the solids.
void lr_chain_settle(Workspace *work, Chain *chain) {
    ContactStep system;
    if (!load(work, chain, &system)) return;
    system.bdf2 = bdf2_start(&(Schedule){.step = CHAIN_STEP, .steps = 1}, &(History){.lag = CHAIN_STEP / 2},
                             0, chain->compliance);
    move_pins(&system, 1);
    double excess = 0;
    for (uint32_t i = 0; i < system.last; i++)
        excess += system.details[i].excess = max_of(system.details[i].link.length - system.slices[i].rest, 0);
    int stages = (int)clamp(excess / (system.spacing + chain->strand.radius), 1, MAX_STAGES);
    for (int left = stages - 1; left > -SETTLING_ROUNDS; left--) {
        for (uint32_t i = 0; i <= system.last; i++) forgive(&system, i, max_of(left, 0) / stages);
        if (left <= 0 && is_settled(&system)) break;
        for (uint32_t i = 0; i <= system.last; i++) {
            Slice *slice = &system.slices[i];
            slice->predicted = slice->guess = to_pair(chain->strand.beads.items[i].point);
            chain->particles.items[i].tension = 0;
            if (left == stages - 1) slice->tension = 0;
        }
        if (!lr_contact_solve(&system)) break;
    }
    store_contacts(&system);
}
