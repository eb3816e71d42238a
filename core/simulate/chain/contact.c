// A chain among solids. The system is that of free_step.h, in shifts from where the beads are, with two
// additions: a bead may yield differently in each direction, and a link that wraps a corner turns its force.
// After each solve the beads move swept, so however wrong a guess is, nothing passes through.
#include "simulate/chain/contact.h"

enum { SURE_PASSES = 8 };

#define FORCED_STRAIN                                                                                        \
    5e-4 // no load stretches a rigid link so far; only pins and solids that ask the impossible

// clang-format off
static Vec apply(Block block, Vec vec) { return to_vec(block_apply(block, to_pair(vec))); }
static Vec conjugate(Vec turn) { return (Vec){turn.x, -turn.y}; }
// clang-format on

static Block add_outer(Block block, Vec vec, double scale) {
    return (Block){block.xx + scale * vec.x * vec.x, block.xy + scale * vec.x * vec.y,
                   block.yy + scale * vec.y * vec.y};
}

// The block as seen through the matrix with these slices.
static Block transform(Block block, Vec first, Vec second) {
    Vec image = apply(block, first);
    return (Block){dot(first, image), dot(second, image), dot(second, apply(block, second))};
}

static Block turn_block(Block block, Vec turn) {
    return turn.x == 1 ? block : transform(block, conjugate(turn), (Vec){turn.y, turn.x});
}

// Follows each of a bead's contacts to the surface that now faces the same way, and drops those that it has
// left.
void lr_contact_renew(const ContactStep *system, uint32_t index) {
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

static void weigh_bead(const ContactStep *system, uint32_t index) {
    const Slice *slice = &system->slices[index];
    Detail *detail = &system->details[index];
    Extra *extra = &system->chain->extras.items[index];
    detail->yield = (Block){0, 0, 0};
    detail->shift = (Vec){0, 0};
    if (slice->inverse_mass == 0) {
        extra->contacts = 0;
        return;
    }
    Block inertia = {extra->mass, 0, extra->mass};
    detail->yield = (Block){slice->inverse_mass, 0, slice->inverse_mass};
    for (uint32_t link = index > 0 ? index - 1 : 0; link <= index && link < system->last; link++) {
        const Link *shape = &system->details[link].link;
        if (shape->is_straight) continue;
        double lever = max_of(link < index ? shape->last_leg : shape->first_leg, 0.05 * system->spacing);
        inertia = add_outer(inertia, perp(link < index ? shape->arriving : shape->leaving),
                            max_of(system->slices[link].tension, 0) * system->bdf2.unit / lever);
        double scale = 1 / (inertia.xx * inertia.yy - inertia.xy * inertia.xy);
        detail->yield = (Block){inertia.yy * scale, -inertia.xy * scale, inertia.xx * scale};
    }
    detail->inertia = inertia;
    detail->shift = apply(detail->yield, mul(to_vec(pair_sub(slice->predicted, slice->guess)), extra->mass));
    if (extra->contacts) lr_contact_renew(system, index);
    for (uint32_t k = 0; k < extra->contacts; k++) {
        Vec normal = detail->normals[k], way = apply(detail->yield, normal);
        double scale = 1 / dot(normal, way);
        detail->shift =
            add_scaled(detail->shift, way, -(dot(normal, detail->shift) + detail->rooms[k]) * scale);
        detail->yield = k == 0 ? add_outer(detail->yield, way, -scale) : (Block){0, 0, 0};
    }
}

void lr_contact_measure(const ContactStep *system, uint32_t index) {
    Detail *detail = &system->details[index];
    detail->link = strand_link(&system->chain->strand, index);
    detail->turn = detail->link.is_straight ? (Vec){1, 0}
                                            : rotate(detail->link.arriving, conjugate(detail->link.leaving));
}

static void eliminate(const ContactStep *system, bool is_first) {
    weigh_bead(system, 0);
    Block behind = system->details->yield; // how the bead yields, with all that lies behind it
    Vec shift = system->details->shift;
    for (uint32_t i = 0; i < system->last; i++) {
        Slice *slice = &system->slices[i];
        Detail *detail = &system->details[i], *next = detail + 1;
        const Link *link = &detail->link;
        weigh_bead(system, i + 1);
        slice->direction = to_pair(link->leaving);
        detail->is_slack = slice_is_slack(slice, link->length);
        double per_length = slice->per_rest * system->bdf2.unit, soft = system->bdf2.softness * slice->rest;
        Block ahead = turn_block(next->yield, conjugate(detail->turn));
        Block give = {behind.xx + ahead.xx + soft, behind.xy + ahead.xy, behind.yy + ahead.yy + soft};
        double bracing = slice_brace(slice, is_first), across = link->is_straight ? bracing * per_length : 0;
        slice->gain = detail->is_slack ? (Block){0, 0, 0} : link_gain(give, slice->direction, across);

        Vec misfit = sub(rotate(next->shift, conjugate(detail->turn)), shift);
        Vec force = detail->is_slack
                        ? mul(link->leaving, -slice->push * per_length * link->length)
                        : apply(slice->gain, add_scaled(misfit, link->leaving, link->length - slice->rest));
        slice->force = to_pair(force);
        Block own = next->yield;
        Block held =
            transform(turn_block(slice->gain, detail->turn), (Vec){own.xx, own.xy}, (Vec){own.xy, own.yy});
        behind = (Block){own.xx - held.xx, own.xy - held.xy, own.yy - held.yy};
        shift = sub(next->shift, apply(own, rotate(force, detail->turn)));
    }
}

// Lets go of a surface that would have to pull. Returns by how much the bead would then leave it.
static double release(const ContactStep *system, uint32_t index, Vec force) {
    const Slice *slice = &system->slices[index];
    Detail *detail = &system->details[index];
    Extra *extra = &system->chain->extras.items[index];
    Vec wish = add_scaled(force, to_vec(pair_sub(slice->predicted, slice->guess)), extra->mass);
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
    double stiffness = extra->mass + 2 * max_of(slice->tension, 0) * system->bdf2.unit / system->spacing;
    return -pressures[weaker] / stiffness;
}

// Leaves each bead's shift in its detail and each link's force in its slice. Returns the error from contacts.
static double substitute(const ContactStep *system) {
    Vec ahead = {0, 0};
    double error = 0;
    for (uint32_t i = system->last + 1; i-- > 0;) {
        Detail *detail = &system->details[i];
        Vec force = ahead;
        if (i > 0) {
            Slice *slice = &system->slices[i - 1];
            Vec pulled = rotate(apply(detail->yield, ahead), conjugate(detail[-1].turn));
            ahead = add(to_vec(slice->force), apply(slice->gain, pulled));
            slice->force = to_pair(ahead);
            force = sub(force, rotate(ahead, detail[-1].turn));
        }
        detail->shift = add(detail->shift, apply(detail->yield, force));
        if (system->chain->extras.items[i].contacts) error += release(system, i, force);
    }
    return 0.1 * error / system->spacing;
}

static void move_among_solids(const ContactStep *system, uint32_t index) {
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

void lr_contact_move(const ContactStep *system, double scale) {
    Strand *strand = &system->chain->strand;
    double travel = scale * norm(system->details->shift);
    bool was_open = true;
    for (uint32_t i = 0; i <= system->last && !system->work->memory.failure; i++) {
        Detail *detail = &system->details[i];
        const Bead *bead = &strand->beads.items[i];
        double next_travel = i < system->last ? scale * norm(detail[1].shift) : 0;
        bool is_open =
            i < system->last && !bead->is_cut
                ? strand_is_open(strand, i, detail->link.length, max_of(travel, next_travel))
                : bead->clearance > travel + OPEN_RADII * strand->radius + END_SKIN * strand->tolerance;
        detail->shift = mul(detail->shift, scale);
        if (was_open && is_open) {
            strand_drift(strand, i, detail->shift, travel);
        } else if (system->slices[i].inverse_mass > 0) {
            move_among_solids(system, i);
        }
        system->slices[i].guess = to_pair(bead->point);
        was_open = is_open || bead->is_cut;
        travel = next_travel;
    }
    for (uint32_t i = 0; i < system->last; i++) lr_contact_measure(system, i);
}

// A rigid chain that is forced round a solid would hold so much energy that the least slip flung it about. So
// it is solved as a spring that the same stretch pulls only firmly, and its tensions are scaled to suit.
void lr_contact_relent(ContactStep *system) {
    const Chain *chain = system->chain;
    if (chain->settings.stiffness < INFINITY) return;
    double strain = 0;
    bool is_caught = false;
    for (uint32_t i = 0; i < system->last; i++) {
        strain = max_of(strain, system->slices[i].tension * system->compliance);
        is_caught |= chain->extras.items[i].contacts > 0 || chain->strand.beads.items[i].path;
    }
    if (!is_caught) strain = 0;
    double firm =
        chain->mass * max_of(0.02 * chain->length / (CHAIN_STEP * CHAIN_STEP), 30 * norm(chain->gravity));
    double compliance = max_of(chain->compliance, (strain - FORCED_STRAIN) / firm);
    if (compliance == system->compliance) return;
    for (uint32_t i = 0; i < system->last; i++) {
        Slice *slice = &system->slices[i];
        if (slice->tension > 0) slice->tension *= system->compliance / compliance;
        slice->bracing = 0;
    }
    system->compliance = compliance;
    system->bdf2.softness = compliance * system->bdf2.per_unit;
}

bool lr_contact_solve(ContactStep *system) {
    // An error is made good within the next step, so a shorter step must leave a smaller one.
    double brevity = clamp(system->bdf2.step / CHAIN_SHORT_STEP, 0.1, 1);
    double tolerance = CHAIN_TOLERANCE * brevity * brevity * system->last;
    int max_iterations = system->chain->pins.count > 1 ? 8 : 64; // with one pin, it is seldom forced
    for (int pass = 0; !system->work->memory.failure && (pass < SURE_PASSES || system->spare_passes-- > 0);
         pass++) {

        if (pass > 0 && pass % max_iterations == 0) lr_contact_relent(system);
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
        lr_contact_move(system, scale);
        system->load = 0;
        for (uint32_t i = 0; i < system->last; i++) {
            Slice *slice = &system->slices[i];
            const Detail *detail = &system->details[i];
            double tension = pair_dot(slice->force, slice->direction) * system->bdf2.per_unit;
            error += slice_judge(slice, tension, detail->is_slack, detail->link.length * detail->link.length,
                                 system->compliance);
            system->load += max_of(slice->tension, 0);
        }
        if (scale == 1 && error <= tolerance + chain_leeway(system->chain) * system->load) return true;
    }
    system->chain->is_displaced = true;
    return true;
}
