// One step of a chain field on the CPU; shaders/chain_field_step.glsl is the same for a GPU.
//
// Position-based dynamics in small steps: one sweep down each chain gives every link its length in turn, and
// a bead is finished as soon as both of its links have had theirs.
#include "simulate/chain_field.h"

enum { ABREAST = 8, CHAINS_PER_TASK = 256 };

#define FAR 1e9F     // keeps every square finite
#define TINY 1e-9F   // keeps every quotient finite
#define CALM 2.0F    // about half of critical damping
#define SETTLED 0.7F // a stretch counts once the tension shown has come this near to the real one

// A bead in the middle of its step.
typedef struct {
    FieldBead bead;
    float give;             // its inverse mass, or 0 if it is pinned
    float last_dx, last_dy; // its move in the step before
    float bob_x, bob_y;     // the part of that which came of links stretching, since the last pin
    bool hangs;             // whether unbroken links and beads of its own mass lead back to a pin
} Mover;

static inline float bounded(float value) {
    return value < -FAR ? -FAR : value > FAR ? FAR : value;
}

static inline Mover launch(const ChainField *field, const FieldStep *step, uint32_t index) {
    FieldBead bead = field->beads.items[index];
    const FieldGrip *grip = &field->grips.items[index];
    Mover mover = {.bead = bead, .last_dx = bead.dx, .last_dy = bead.dy, .hangs = grip->hold != FIELD_FREE};
    if (grip->hold == FIELD_FREE) {
        mover.bead.dx = bead.dx * step->kept + step->fall_x;
        mover.bead.dy = bead.dy * step->kept + step->fall_y;
        mover.give = grip->inverse_mass;
    } else {
        float share = grip->hold == FIELD_DRAGGED ? step->drag : 0;
        mover.bead.dx = (grip->x - bead.x) * share;
        mover.bead.dy = (grip->y - bead.y) * share;
    }
    return mover;
}

// One sweep leaves links a little springy, and a long chain would bob for seconds. This damps only the motion
// that stretches, and leaves a swing alone. Across a change of mass it would feed energy in, so it ends
// there.
static inline void calm(const FieldChain *chain, const Mover *a, Mover *b) {
    float dx = b->last_dx - a->last_dx, dy = b->last_dy - a->last_dy;
    float x = (b->bead.x - a->bead.x) - 0.5F * dx, y = (b->bead.y - a->bead.y) - 0.5F * dy;
    float growth = (x * dx + y * dy) / (x * x + y * y + TINY);
    b->bob_x = a->bob_x + x * growth;
    b->bob_y = a->bob_y + y * growth;
    b->hangs = true;
    float share = CALM / (float)(chain->links + 8);
    b->bead.dx -= b->bob_x * share;
    b->bead.dy -= b->bob_y * share;
}

// Returns whether the link is past its limit.
static inline bool pull(const FieldStep *step, const FieldChain *chain, Mover *a, Mover *b) {
    if (a->hangs && b->give > 0 && (a->give == 0 || a->give == b->give)) calm(chain, a, b);
    float was_x = b->bead.x - a->bead.x, was_y = b->bead.y - a->bead.y;
    float x = was_x + (b->bead.dx - a->bead.dx), y = was_y + (b->bead.dy - a->bead.dy);
    float length = sqrtf(x * x + y * y), give = a->give + b->give;
    float per_pixel = give > 0 && length > TINY ? (length - chain->rest) / (length * give) : 0;
    a->bead.dx += x * (per_pixel * a->give);
    a->bead.dy += y * (per_pixel * a->give);
    b->bead.dx -= x * (per_pixel * b->give);
    b->bead.dy -= y * (per_pixel * b->give);

    float force = per_pixel > 0 ? per_pixel * length * step->to_force : 0;
    a->bead.tension += (force + TINY - a->bead.tension) * step->smoothing; // never a slow denormal
    float longest = chain->rest * step->break_stretch;
    bool is_overlong = was_x * was_x + was_y * was_y > longest * longest;
    return a->bead.tension > step->break_tension || (is_overlong && a->bead.tension >= SETTLED * force);
}

static inline void collide(const FieldStep *step, const FieldCollider *disc, FieldBead *bead) {
    float was_x = bead->x - disc->x, was_y = bead->y - disc->y;
    float x = was_x + (bead->dx - disc->dx), y = was_y + (bead->dy - disc->dy);
    if (x * x + y * y >= disc->radius * disc->radius) return;
    // A bead that was already inside is eased out, not fired out.
    float length = sqrtf(x * x + y * y);
    float eased = sqrtf(was_x * was_x + was_y * was_y) + step->creep * disc->radius;
    float depth = (eased < disc->radius ? eased : disc->radius) - length;
    if (depth <= 0) return;
    bead->dx += length > TINY ? x / length * depth : depth;
    bead->dy += length > TINY ? y / length * depth : 0;
}

static inline FieldBead land(const FieldStep *step, Mover mover) {
    FieldBead bead = mover.bead;
    int count = mover.give > 0 ? (int)step->collider_count : 0;
    for (int i = 0; i < count; i++) collide(step, &step->colliders[i], &bead);
    bead.dx = bounded(bead.dx);
    bead.dy = bounded(bead.dy);
    bead.x = bounded(bead.x + bead.dx);
    bead.y = bounded(bead.y + bead.dy);
    return bead;
}

// The chain's other links forget their tension, or they would all follow before the relief reached them.
static void snap(ChainField *field, const FieldChain *chain, uint32_t link) {
    FieldBead *beads = field->beads.items + chain->first;
    for (uint32_t i = 0; i < chain->links; i++)
        beads[i].tension = i == link || beads[i].tension < 0 ? FIELD_NO_LINK : 0;
}

// A sweep waits on a square root and a division at every link, so several chains take turns.
static void sweep(ChainField *field, const FieldStep *step, const FieldChain *chains, uint32_t count) {
    Mover movers[ABREAST];
    uint32_t failed[ABREAST], longest = 0;
    for (uint32_t c = 0; c < count; c++) {
        movers[c] = launch(field, step, chains[c].first);
        failed[c] = UINT32_MAX;
        if (chains[c].links > longest) longest = chains[c].links;
    }
    for (uint32_t i = 0; i < longest; i++) {
        for (uint32_t c = 0; c < count; c++) {
            if (i >= chains[c].links) continue;
            Mover a = movers[c], b = launch(field, step, chains[c].first + i + 1);
            if (a.bead.tension >= 0 && pull(step, &chains[c], &a, &b) && i < failed[c]) failed[c] = i;
            field->beads.items[chains[c].first + i] = land(step, a);
            movers[c] = b;
        }
    }
    for (uint32_t c = 0; c < count; c++) {
        field->beads.items[chains[c].first + chains[c].links] = land(step, movers[c]);
        if (failed[c] != UINT32_MAX) snap(field, &chains[c], failed[c]);
    }
}

typedef struct {
    ChainField *field;
    const FieldStep *step;
} Work;

static void run_task(void *data, size_t index) {
    const Work *work = data;
    size_t count = work->field->chains.count;
    for (size_t c = index * CHAINS_PER_TASK; c < count && c < (index + 1) * CHAINS_PER_TASK; c += ABREAST)
        sweep(work->field, work->step, &work->field->chains.items[c],
              count - c < ABREAST ? count - c : ABREAST);
}

static bool step_all(ChainField *field, const FieldStep *step) {
    Work work = {field, step};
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
