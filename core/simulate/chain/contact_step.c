// The update of a chain among solids: its steps, its pins, the shoves that it has had, and its settling.
#include "simulate/chain/contact_step.h"

#include "geometry/cast.h"
#include "simulate/chain/step.h"

// The links' mean error, as a share of their length. An error becomes speed in the next step, so it must be
// small beside the beads' own travel, or a chain at rest would chatter for ever.
#define MOST_ERROR 4e-4 // a corner is rougher than this anyway
#define LEAST_ERROR 1e-6
#define ERROR_PER_TRAVEL 0.01

#define SETTLED_ERROR (4 * CHAIN_TOLERANCE) // from which settling is worth a round

#define STEP_STRIDES 1.5 // of a link and a radius; from about 2, Newton's method starts to lose its way
#define LEAST_BLOW 1e-3  // links a second; less is rounding
#define BLOW_SLOPE 0.2   // of a bead's speed: meeting a surface faster than this is a blow, not a glide

enum {
    MAX_REFINEMENT = 8,  // of a step, for a fast chain
    MAX_STAGES = 64,     // in which settling takes up the excess
    SETTLING_ROUNDS = 4, // after the last of them
    SPARE_PASSES = 48,   // in an update, beyond those that a snap needs
};

// The extra bead of an odd chain gets `spare`, and the place of the last.
LANE_FUNCTION Records records_of(const ContactStep *step, int part, uint32_t depth, Particle *spare) {
    const Chain *chain = step->chain;
    Records records;
    FOR_EACH_LANE(lane) {
        bool is_mirrored = part + lane > 0;
        uint32_t bead = is_mirrored ? 2 * step->depth - 1 - depth : depth;
        records.beads[lane] = (char *)&chain->strand.beads.items[bead > step->last ? step->last : bead];
        records.particles[lane] = (char *)(bead > step->last ? spare : &chain->particles.items[bead]);
        records.links[lane] = (char *)&chain->particles.items[bead - is_mirrored];
    }
    return records;
}

// The solids bear a clamped link's load, so it counts as cut.
static void unload(BeadLane link) {
    ITEM(link, full_rest) = ITEM(link, slice.rest) = CHAIN_CUT_REST;
    ITEM(link, slice.tension) = ITEM(link, slice.push) = 0;
}

static bool load(Workspace *work, Chain *chain, ContactStep *step) {
    uint32_t count = chain->particles.count, depth = (count + 1) / 2;
    size_t slices = PARTS * ((size_t)depth + 1);
    ContactSlice *room =
        workspace_aligned(work, slices * sizeof *room + count * (sizeof(NearBead) + sizeof(double)) +
                                    (count + 1) * sizeof(BeadMove));
    if (!room || !lr_chain_reserve_contacts(&work->memory, chain)) return false;
    *step = (ContactStep){.work = work,
                          .chain = chain,
                          .slices = room,
                          .near = (NearBead *)(room + slices),
                          .marks = (double *)((NearBead *)(room + slices) + count),
                          .depth = depth,
                          .last = count - 1,
                          .compliance = chain->compliance,
                          .spare_passes = SPARE_PASSES + most_iterations(count - 1),
                          .spacing = chain->length / (count - 1)};
    step->friction = (Friction){chain->settings.friction, 1, FRICTION_GIVE * step->spacing, 0};
    step->moves = (BeadMove *)(step->marks + count);
    Particle spare = {0};
    Lane loads[PARTS] = {0};
    FOR_EACH_SLICE(step, at) {
        Records records = records_of(step, part, (uint32_t)(at - (end - depth)), &spare);
        slice_load(&at->slice, &records);
        at->place = at->slice.predicted = at->slice.guess = at->slice.point;
        at->full_rest = at->slice.rest;
        at->excess = lane_of(0);
        at->is_wrapped = false;
        loads[part] += lane_max(at->slice.tension, lane_of(0));
    }
    step->load = sum_of_halves(loads);
    for (uint32_t i = 0; i + 1 < chain->strand.crushers.count; i++) {
        if (!strand_is_clamped(&chain->strand, i)) continue;
        if (i < depth) unload(lane_of_bead(step, i));
        if (i + 1 >= depth) unload(lane_of_bead(step, i + 1));
    }
    contact_share_masses(step);
    lr_contact_survey(step);
    return true;
}

static void finish(const ContactStep *step) {
    Chain *chain = step->chain;
    chain->is_touching = step->near_count > 0 || step->has_laid || chain->strand.crushers.count > 0;
    chain->is_alone = chain->is_smooth = false;
    chain->shoves.count = 0;
    for (uint32_t k = 0; k < step->near_count; k++) chain->contacts.items[step->near[k].bead].carry = 0;
}

// Slides each pinned bead a share of the way to its target. False if none had to move.
static bool move_pins(const ContactStep *step, double share) {
    bool has_moved = false;
    Workspace *work = step->work;
    Chain *chain = step->chain;
    for (uint32_t i = 0; i < chain->pins.count; i++) {
        const Pin *pin = &chain->pins.items[i];
        const Bead *bead = &chain->strand.beads.items[pin->bead];
        chain->contacts.items[pin->bead] = (Contacts){0};
        if (same_point(bead->point, pin->target) || strand_is_held(&chain->strand, pin->bead)) continue;
        Vec to = share == 1 ? pin->target : lerp(bead->point, pin->target, share);
        Probe probe = lr_strand_probe(work, &chain->strand, pin->bead);
        work->trail.count = 0;
        lr_slide(&probe, bead->point, to, chain->strand.radius, &work->trail);
        lr_strand_carry(work, &chain->strand, pin->bead, work->trail.items, work->trail.count);
        BeadLane own = lane_of_bead(step, pin->bead);
        set_vec(&own.at->place, own.lane, bead->point);
        has_moved = true;
    }
    return has_moved;
}

static void measure_excess(const ContactStep *step) {
    lr_contact_measure(step);
    FOR_EACH_SLICE(step, at) {
        at->excess = slice_excess(&at->slice, at->slice.length, lane_of(step->chain->compliance));
    }
}

// Lets a link keep a share of its excess for now.
LANE_FUNCTION void forgive(ContactSlice *at, double share) {
    at->slice.rest = at->full_rest + share * at->excess;
    at->slice.per_rest = 1 / at->slice.rest;
}

static Vec shove_of(const Chain *chain, uint32_t bead) {
    return chain->shoves.count ? chain->shoves.items[bead] : (Vec){0, 0};
}

// A bead that has struck a surface, not slid onto it, takes on the surface's speed and forgets the blow. Its
// velocity before the step is in `pull`.
static void absorb_blows(const ContactStep *step, uint32_t bead, double per_second) {
    BeadLane own = lane_of_bead(step, bead);
    const Contacts *contacts = &step->chain->contacts.items[bead];
    for (int k = 0; k < contacts->pressing; k++) {
        Vec normal = contacts->normals[k], before = VEC(own, pull), velocity = VEC(own, slice.velocity);
        double speed = max_of(dot(shove_of(step->chain, bead), normal) * per_second, 0),
               blow = speed - dot(before, normal);
        if (blow <= LEAST_BLOW * step->spacing ||
            blow * blow <= BLOW_SLOPE * BLOW_SLOPE * dot(before, before))
            continue;
        velocity = add_scaled(velocity, normal, speed - dot(velocity, normal));
        set_vec(&own.at->slice.velocity, own.lane, velocity);
        set_vec(&own.at->slice.past_velocity, own.lane, velocity);
        set_vec(&own.at->slice.past_acceleration, own.lane, (Vec){0, 0});
    }
}

// Obstacles have already made the update's whole move. Each step counts its share of their shoves as the
// beads' own motion, and takes up its share of the stretch that they left.
static bool take_step(ContactStep *step, const Schedule *schedule, int left) {
    Chain *chain = step->chain;
    lr_contact_free_laid(step);
    step->bdf2 =
        bdf2_start(schedule, &step->past, lane_of(chain->settings.damping), lane_of(step->compliance));
    double share = min_of(schedule->dt / CHAIN_SHORT_STEP, 1);
    step->friction.unit = lane_items(&step->bdf2.unit)[0];
    step->friction.share = share / schedule->steps;
    for (uint32_t i = 0; i < chain->shoves.count; i++) {
        BeadLane own = lane_of_bead(step, i);
        set_vec(&own.at->slice.point, own.lane,
                add_scaled(VEC(own, place), chain->shoves.items[i], -step->friction.share));
    }
    bool have_pins_moved = move_pins(step, 1.0 / left);
    const Bdf2 bdf2 = step->bdf2;
    Lane squared_speeds[PARTS] = {0};
    FOR_EACH_SLICE(step, at) {
        Slice *slice = &at->slice;
        forgive(at, 1 - share * (1 - (left - 1.0) / schedule->steps));
        slice_predict(slice, &bdf2);
        squared_speeds[part] += pair_dot(slice->velocity, slice->velocity);
        slice->guess = pair_pick(slice->inverse_mass > 0, slice->guess, at->place);
        slice->predicted = pair_pick(slice->inverse_mass > 0, slice->predicted, at->place);
    }
    contact_free_beads(step);
    if (have_pins_moved) lr_contact_survey(step);
    double travel = sqrt(sum_of_halves(squared_speeds) / step->last) * schedule->step / step->spacing;
    if (!lr_contact_solve(step, clamp(ERROR_PER_TRAVEL * travel, LEAST_ERROR, MOST_ERROR))) return false;

    step->bdf2.weight *= step->compliance / chain->compliance;
    bdf2_notice_jerk(&step->bdf2, &step->past, lane_of(step->load));
    const Bdf2 after = step->bdf2;
    FOR_EACH_SLICE(step, at) {
        at->pull = at->slice.velocity;
        slice_advance(&at->slice, &after, NULL);
    }
    for (uint32_t k = 0; k < step->near_count; k++)
        absorb_blows(step, step->near[k].bead, share / schedule->dt);
    return !step->work->memory.failure;
}

// Steps are shortened until a bead that may reach a solid passes little more than a link in each. A rigid
// chain that nothing pushes may take long ones: its blows cost it far more energy than they do.
static Schedule plan(const Chain *chain, Vec gravity, double dt) {
    bool is_shoved = false;
    double fastest = 0, stride = chain->length / chain_link_count(chain) + chain->strand.radius;
    for (uint32_t i = 0; i < chain->particles.count; i++) {
        is_shoved |= max_norm(shove_of(chain, i)) > 0;
        Vec shift = add_scaled(shove_of(chain, i), chain->particles.items[i].velocity, dt);
        if (chain->strand.beads.items[i].clearance < stride + taxicab(shift))
            fastest = max_of(fastest, dot(shift, shift));
    }
    double longest = chain->settings.stiffness == INFINITY && !is_shoved ? CHAIN_LONG_STEP : CHAIN_STEP;
    return chain_schedule(
        gravity, dt, clamp(STEP_STRIDES * stride * dt / sqrt(fastest), CHAIN_STEP / MAX_REFINEMENT, longest));
}

double lr_chain_contact_step(Workspace *work, Chain *chain, Vec gravity, double dt) {
    ContactStep step;
    if (!load(work, chain, &step)) return INFINITY;
    FOR_EACH_LANE(lane) history_load(&step.past, lane, chain);
    Schedule schedule = plan(chain, gravity, dt);
    if (schedule.steps > 1 || dt < CHAIN_SHORT_STEP) measure_excess(&step); // or one step takes it all up
    bool is_sound = true;
    for (int left = schedule.steps; left > 0 && is_sound; left--)
        is_sound = take_step(&step, &schedule, left);
    finish(&step);
    if (work->memory.failure) return INFINITY;
    history_store(&step.past, 0, chain);
    Lane squared_speeds[PARTS] = {0};
    Particle spare;
    FOR_EACH_SLICE(&step, at) {
        Slice *slice = &at->slice;
        slice->tension = lane_pick(slice->tension > 0, slice->tension * (step.compliance / chain->compliance),
                                   slice->tension);
        if (!is_sound) *slice = (Slice){0};
        Records records = records_of(&step, part, (uint32_t)(at - (end - step.depth)), &spare);
        slice_store(slice, &records);
        squared_speeds[part] += pair_dot(slice->velocity, slice->velocity);
    }
    return sum_of_halves(squared_speeds);
}

// The sums of the links' stretch, and of their errors as shares of their rest.
static Vec measure_errors(const ContactStep *step) {
    Lane zero = lane_of(0), stretches[PARTS] = {0}, errors[PARTS] = {0};
    lr_contact_measure(step);
    FOR_EACH_SLICE(step, at) {
        Lane stretch = lane_pick(is_movable(at) & (at->full_rest < CHAIN_CUT_REST),
                                 at->slice.length - at->full_rest, zero);
        stretches[part] += lane_max(stretch, zero);
        errors[part] += lane_max(stretch, -stretch) / at->full_rest;
    }
    return (Vec){sum_of_halves(stretches), sum_of_halves(errors)};
}

// A large excess is taken up a little at a time, as a pull would, so that the chain runs round the solids.
void lr_chain_settle(Workspace *work, Chain *chain) {
    ContactStep step;
    bool had_contacts = chain->contacts.count > 0;
    if (!load(work, chain, &step)) return;
    step.bdf2 =
        bdf2_start(&(Schedule){.step = CHAIN_STEP, .steps = 1}, &(History){.lag = lane_of(CHAIN_STEP / 2)},
                   lane_of(0), lane_of(chain->compliance));
    step.friction = (Friction){.unit = lane_items(&step.bdf2.unit)[0]};
    move_pins(&step, 1);
    FOR_EACH_SLICE(&step, at) at->slice.guess = at->place;
    lr_contact_survey(&step);
    if (!work->memory.failure) lr_contact_lay_forced(&step);
    int stages = (int)clamp(measure_errors(&step).x / (step.spacing + chain->strand.radius), 1, MAX_STAGES);
    FOR_EACH_SLICE(&step, at) {
        at->excess = lane_max(at->slice.length - at->full_rest, lane_of(0));
        at->slice.tension = lane_of(0);
    }
    for (int left = stages - 1; left > -SETTLING_ROUNDS; left--) {
        if (left <= 0 && measure_errors(&step).y <= SETTLED_ERROR * step.last) break;
        FOR_EACH_SLICE(&step, at) {
            forgive(at, max_of(left, 0) / stages);
            at->slice.predicted = at->place;
        }
        for (uint32_t i = 0; i <= step.last; i++) chain->particles.items[i].tension = 0;
        contact_free_beads(&step);
        if (!lr_contact_solve(&step, CHAIN_TOLERANCE) || work->memory.failure) break;
    }
    finish(&step);
    if (!had_contacts && !chain->is_touching) array_free(&work->memory, &chain->contacts);
}
