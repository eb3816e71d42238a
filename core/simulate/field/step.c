// One step of a chain field on the CPU; shaders/chain_field_step.glsl is the same for a GPU.
//
// Position-based dynamics in small steps: one sweep down each chain gives every link its length in turn, and
// a bead is finished as soon as both of its links have had theirs.
#include "simulate/field/field.h"

#include "base/float_lanes.h"

enum { CHAINS_PER_TASK = 256 }; // enough work to be worth a thread

#define FAR 1e9F        // keeps every square finite
#define TINY 1e-9F      // keeps every quotient finite
#define CALM 2.0F       // about half of critical damping
#define CALM_LINKS 8.0F // added to a chain's own, so that a short one is not damped past a stop in one step
#define SETTLED 0.7F    // a stretch counts once the tension shown has come this near to the real one

// A bead of each lane's chain, in the middle of its step.
typedef struct {
    Floats x, y, dx, dy, tension;
    Floats inverse_mass;     // 0 if it is pinned
    Floats last_dx, last_dy; // its move in the step before
    Floats bob_x, bob_y;     // the part of that which came of links stretching, since the last pin
    Flags hangs;             // whether unbroken links and beads of its own mass lead back to a pin
} FieldLanes;

FLOATS_FUNCTION FieldLanes predict(const ChainField *field, const FieldStep *step, const uint32_t *index) {
    const FieldBead *beads = field->beads.items;
    const FieldGrip *grips = field->grips.items;
    Floats hold = GATHER(grips, index, hold);
    FieldLanes m = {.x = GATHER(beads, index, x),
                    .y = GATHER(beads, index, y),
                    .tension = GATHER(beads, index, tension),
                    .inverse_mass = only_if(hold == FIELD_FREE, GATHER(grips, index, inverse_mass)),
                    .last_dx = GATHER(beads, index, dx),
                    .last_dy = GATHER(beads, index, dy),
                    .hangs = hold != FIELD_FREE};
    m.dx = m.last_dx * step->kept + step->fall_x;
    m.dy = m.last_dy * step->kept + step->fall_y;
    if (flags_any(m.hangs)) {
        Floats share = only_if(hold == FIELD_DRAGGED, floats_of(step->drag));
        m.dx = pick(m.hangs, (GATHER(grips, index, x) - m.x) * share, m.dx);
        m.dy = pick(m.hangs, (GATHER(grips, index, y) - m.y) * share, m.dy);
    }
    return m;
}

// One sweep leaves links a little springy, and a long chain would bob for seconds. This damps only the motion
// that stretches, and leaves a swing alone. Across a change of mass it would feed energy in, so it ends
// there.
FLOATS_FUNCTION void calm(Floats share, const FieldLanes *a, FieldLanes *b) {
    Flags follows = a->hangs & (a->tension >= 0) & (b->inverse_mass > 0) &
                    ((a->inverse_mass == 0) | (a->inverse_mass == b->inverse_mass));
    Floats dx = b->last_dx - a->last_dx, dy = b->last_dy - a->last_dy;
    Floats x = (b->x - a->x) - 0.5F * dx, y = (b->y - a->y) - 0.5F * dy;
    Floats growth = (x * dx + y * dy) / (x * x + y * y + TINY);
    b->bob_x = only_if(follows, a->bob_x + x * growth);
    b->bob_y = only_if(follows, a->bob_y + y * growth);
    b->hangs |= follows;
    b->dx -= b->bob_x * share;
    b->dy -= b->bob_y * share;
}

// Returns whether the link is past its limit.
FLOATS_FUNCTION Flags pull(const FieldStep *step, Floats rest, FieldLanes *a, FieldLanes *b) {
    Flags is_linked = a->tension >= 0;
    Floats was_x = b->x - a->x, was_y = b->y - a->y;
    Floats x = was_x + (b->dx - a->dx), y = was_y + (b->dy - a->dy);
    Floats length = floats_sqrt(x * x + y * y), both = a->inverse_mass + b->inverse_mass;
    Floats per_pixel = only_if(is_linked & (both > 0) & (length > TINY), (length - rest) / (length * both));
    a->dx += x * (per_pixel * a->inverse_mass);
    a->dy += y * (per_pixel * a->inverse_mass);
    b->dx -= x * (per_pixel * b->inverse_mass);
    b->dy -= y * (per_pixel * b->inverse_mass);

    Floats force = at_least(per_pixel, 0) * length * step->to_force;
    a->tension += only_if(is_linked, (force + TINY - a->tension) * step->smoothing); // never a slow denormal
    Floats longest = rest * step->break_stretch;
    Flags is_overlong = was_x * was_x + was_y * was_y > longest * longest;
    return (a->tension > step->break_tension) | (is_overlong & (a->tension >= SETTLED * force));
}

FLOATS_FUNCTION void collide(const FieldStep *step, const FieldCollider *disc, FieldLanes *m) {
    Floats was_x = m->x - disc->x, was_y = m->y - disc->y;
    Floats x = was_x + (m->dx - disc->dx), y = was_y + (m->dy - disc->dy);
    Flags is_inside = (x * x + y * y < disc->radius * disc->radius) & (m->inverse_mass > 0);
    if (!flags_any(is_inside)) return;
    // A bead that was already inside is eased out, not fired out.
    Floats length = floats_sqrt(x * x + y * y);
    Floats eased = floats_sqrt(was_x * was_x + was_y * was_y) + step->creep * disc->radius;
    Floats depth = only_if(is_inside, at_least(at_most(eased, disc->radius) - length, 0));
    m->dx += pick(length > TINY, x / length, floats_of(1)) * depth;
    m->dy += only_if(length > TINY, y / length) * depth;
}

FLOATS_FUNCTION Floats bounded(Floats value) {
    return at_most(at_least(value, -FAR), FAR);
}

FLOATS_FUNCTION void finish(const FieldStep *step, FieldLanes *m) {
    for (int i = 0; i < (int)step->collider_count; i++) collide(step, &step->colliders[i], m);
    m->dx = bounded(m->dx);
    m->dy = bounded(m->dy);
    m->x = bounded(m->x + m->dx);
    m->y = bounded(m->y + m->dy);
}

// The chain's other links forget their tension, or they would all follow before the relief reached them.
static void snap(ChainField *field, const FieldChain *chain, uint32_t link) {
    FieldBead *beads = field->beads.items + chain->first;
    for (uint32_t i = 0; i < chain->links; i++)
        beads[i].tension = i == link || beads[i].tension < 0 ? FIELD_NO_LINK : 0;
}

// Steps the chains from `first` on, one to a lane. Spare lanes repeat the field's last chain.
static void sweep(ChainField *field, const FieldStep *step, uint32_t first) {
    const FieldChain *chains = field->chains.items;
    uint32_t chain[FLOAT_LANES], next[FLOAT_LANES], longest = 0;
    for (int lane = 0; lane < FLOAT_LANES; lane++) {
        chain[lane] = first + lane < field->chains.count ? first + lane : field->chains.count - 1;
        next[lane] = chains[chain[lane]].first;
        if (chains[chain[lane]].links > longest) longest = chains[chain[lane]].links;
    }
    Floats rest = GATHER(chains, chain, rest), links = GATHER(chains, chain, links), failed = links;
    Floats calm_share = CALM / (links + CALM_LINKS);
    FieldLanes a = predict(field, step, next);
    for (uint32_t i = 0; i <= longest; i++) {
        for (int lane = 0; lane < FLOAT_LANES; lane++) next[lane] += i < chains[chain[lane]].links;
        FieldLanes b = predict(field, step, next);
        calm(calm_share, &a, &b);
        failed = pick(pull(step, rest, &a, &b), at_most(failed, (float)i), failed);
        finish(step, &a);
        for (int lane = 0; lane < FLOAT_LANES; lane++) {
            if (i > chains[chain[lane]].links) continue;
            field->beads.items[chains[chain[lane]].first + i] =
                (FieldBead){floats_at(a.x, lane), floats_at(a.y, lane), floats_at(a.dx, lane),
                            floats_at(a.dy, lane), floats_at(a.tension, lane)};
        }
        a = b;
    }
    for (int lane = 0; lane < FLOAT_LANES; lane++) {
        uint32_t link = (uint32_t)floats_at(failed, lane);
        if (link < chains[chain[lane]].links) snap(field, &chains[chain[lane]], link);
    }
}

typedef struct {
    ChainField *field;
    const FieldStep *step;
} FieldJob;

static void run_task(void *data, size_t index) {
    const FieldJob *work = data;
    size_t count = work->field->chains.count;
    for (size_t c = index * CHAINS_PER_TASK; c < count && c < (index + 1) * CHAINS_PER_TASK; c += FLOAT_LANES)
        sweep(work->field, work->step, (uint32_t)c);
}

static bool step_all(ChainField *field, const FieldStep *step) {
    FieldJob work = {field, step};
    size_t tasks = (field->chains.count + CHAINS_PER_TASK - 1) / CHAINS_PER_TASK;
    if (field->parallel_for && tasks > 1) {
        field->parallel_for(field->parallel_context, run_task, &work, tasks);
    } else {
        for (size_t i = 0; i < tasks; i++) run_task(&work, i);
    }
    return true;
}

static bool straddles(Vec from, Vec to, Vec a, Vec b) {
    return (cross(sub(to, from), sub(a, from)) > 0) != (cross(sub(to, from), sub(b, from)) > 0);
}

static bool cut_all(ChainField *field, const float blade[4]) {
    Vec from = {blade[0], blade[1]}, to = {blade[2], blade[3]};
    for (uint32_t i = 0; i + 1 < field->beads.count; i++) {
        FieldBead *bead = &field->beads.items[i];
        Vec a = {bead[0].x, bead[0].y}, b = {bead[1].x, bead[1].y};
        if (straddles(from, to, a, b) && straddles(a, b, from, to)) bead->tension = FIELD_NO_LINK;
    }
    return true;
}

const FieldDevice lr_field_cpu = {.step = step_all, .cut = cut_all};
