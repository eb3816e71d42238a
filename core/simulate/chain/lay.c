// A new chain's shape: at rest between its ends, with every link at its length.
#include "simulate/chain/step.h"

// A chain that lands on a solid finds its rest by falling, under a gravity that suits its links.
#define DRAPE_GRAVITY 100.0 // links a second squared
#define DRAPE_DAMPING 2.0   // a second; calms the links as they spread
#define DRAPE_REST 0.02     // links a second, at the height of a swing
#define DRAPE_SLOWING 0.5   // of the squared speeds at their peak; a smaller dip may be just a bump
#define DRAPE_FRAME (1 / 60.0)
enum {
    MAX_DRAPE_FRAMES = 600,  // ten seconds, in which the damping has stopped any swing
    MIN_DRAPE_FRAMES = 8,    // in a row that must be still
    MAX_DRAPE_WORK = 500000, // beads times frames, which bounds the time
};

#define DEEPEST_CATENARY 50.0 // of half its span over its parameter; deeper, it is two upright lines
#define HANGING_MISS 1e-11    // of its length, by which the curve may miss the far end
enum {
    BISECTIONS = 60,     // to the last bit of a double
    HANGING_PASSES = 30, // of Newton's method, which takes under 10 if there is an answer
};

// Shapes are worked out with y along gravity and a link as the unit of length. A hanging chain's links point
// along their tensions, which differ from each to the next by one bead's weight; other shapes are arcs.
typedef struct {
    uint32_t links;
    bool hangs;
    Vec middle;  // the tension halfway along, or the direction there
    double bend; // of an arc, at each bead
} HangingCurve;

static Vec link_of(const HangingCurve *curve, uint32_t link) {
    double before_middle = (curve->links - 1) / 2.0 - link;
    if (!curve->hangs) return rotate(curve->middle, from_angle(curve->bend * before_middle));
    return unit_or((Vec){curve->middle.x, curve->middle.y + before_middle}, (Vec){1, 0});
}

// The root of a function that falls through `value` between 0 and `high`.
static double bisect(double (*function)(double x, double links), double links, double value, double high) {
    double low = 0;
    for (int i = 0; i < BISECTIONS; i++) {
        double middle = (low + high) / 2;
        *(function(middle, links) > value ? &low : &high) = middle;
    }
    return high;
}

static double arc_span(double bend, double links) {
    return lr_sin(links * bend / 2) / lr_sin(bend / 2);
}

static double catenary_span(double half_angle, double length) {
    return length * half_angle / lr_sinh(half_angle);
}

// Newton's method, from the smooth catenary. False if the ends are so nearly in line with gravity that no
// chain of taut links hangs between them.
static bool hang(HangingCurve *curve, Vec span) {
    double links = curve->links;
    double angle =
        bisect(catenary_span, sqrt(links * links - span.y * span.y), fabs(span.x), DEEPEST_CATENARY);
    curve->middle = (Vec){span.x / (2 * angle), span.y / (2 * lr_tanh(angle))};
    curve->hangs = true;
    for (int pass = 0; pass < HANGING_PASSES && curve->middle.x * span.x > 0; pass++) {
        Vec miss = span;
        double xx = 0, xy = 0, yy = 0;
        for (uint32_t i = 0; i < curve->links; i++) {
            Vec link = link_of(curve, i);
            double per_tension = link.x / curve->middle.x;
            miss = sub(miss, link);
            xx += link.y * link.y * per_tension;
            xy -= link.x * link.y * per_tension;
            yy += link.x * link.x * per_tension;
        }
        if (norm(miss) < HANGING_MISS * links) return true;
        Vec change =
            mul((Vec){yy * miss.x - xy * miss.y, xx * miss.y - xy * miss.x}, 1 / (xx * yy - xy * xy));
        curve->middle = add_scaled(curve->middle, change, min_of(0.5 * fabs(curve->middle.x / change.x), 1));
    }
    return false;
}

static HangingCurve curve_across(Vec span, uint32_t links) {
    HangingCurve curve = {.links = links};
    if (hang(&curve, span)) return curve;
    double bend = bisect(arc_span, links, norm(span), 2 * PI / links);
    return (HangingCurve){links, false, unit_or(span, (Vec){1, 0}), sign_of(span.x) * bend};
}

void lr_chain_droop(Vec *places, uint32_t links, Vec from, Vec to, double rest, Vec down) {
    Vec frame = {down.y, -down.x};
    HangingCurve curve = curve_across(mul(rotate(sub(to, from), (Vec){frame.x, -frame.y}), 1 / rest), links);
    places[0] = from;
    for (uint32_t i = 1; i < links; i++)
        places[i] = add_scaled(places[i - 1], rotate(link_of(&curve, i - 1), frame), rest);
}

// The beads sink from the straight line, swept, so that the chain lies on whatever is under it. False if
// anything is.
static bool sag(Workspace *work, Strand *strand, Vec from, Vec to, double rest, Vec down) {
    uint32_t links = strand->beads.count - 1;
    Vec *places = workspace_bytes(work, links * sizeof *places);
    if (!places) return false;
    lr_chain_droop(places, links, from, to, rest, down);

    Probe probe = workspace_probe(work, PLAIN_CACHE, strand->viewer, strand->tolerance);
    bool is_alone =
        probe_edges(&probe, (Region){from, to, links * rest / 2 + strand->horizon}, 0)->count == 0;
    for (int left = is_alone ? 1 : CHAIN_STAGES; left > 0; left--) {
        for (uint32_t i = 1; i < links && !work->memory.failure; i++) {
            Bead *bead = &strand->beads.items[i];
            Vec shift = mul(sub(places[i], bead->point), 1.0 / left);
            if (is_alone) {
                bead->point = places[i];
            } else {
                lr_strand_move(work, strand, i, &shift, &(Planes){0});
            }
        }
    }
    for (uint32_t i = 1; i < links; i++) {
        if (distance(strand->beads.items[i].point, places[i]) > CHAIN_TOLERANCE * rest ||
            strand->beads.items[i].path || strand->beads.items[i - 1].path)
            return false;
    }
    return true;
}

static void stop(Chain *chain) {
    for (Particle *particle = chain->particles.items; particle <= &array_last(&chain->particles); particle++)
        particle->velocity = particle->past_velocity = particle->past_acceleration = (Vec){0, 0};
}

// The links that a solid has left short push out to their length. The chain is stopped whenever it begins to
// slow down, which is where it passes nearest to its rest.
static void drape(Workspace *work, Chain *chain, Vec down) {
    uint32_t ends[] = {0, chain_link_count(chain)}, count = ends[1] + 1;
    for (int end = 0; end < 2; end++) {
        Pin *pin = lr_chain_pin(&work->memory, chain, ends[end]);
        if (!pin) return;
        pin->target = chain->strand.beads.items[ends[end]].point;
    }
    LariatChainSettings settings = chain->settings;
    chain->settings = (LariatChainSettings){.damping = DRAPE_DAMPING, .stiffness = INFINITY};
    lr_chain_tune(chain);
    double rest = chain->length / ends[1], peak = 0;
    int frames = (int)clamp((double)MAX_DRAPE_WORK / count, MIN_DRAPE_FRAMES, MAX_DRAPE_FRAMES);
    for (int still = 0; frames-- > 0 && still < MIN_DRAPE_FRAMES && !work->memory.failure;) {
        double now = lr_chain_contact_step(work, chain, mul(down, DRAPE_GRAVITY * rest), DRAPE_FRAME);
        still = now < DRAPE_REST * DRAPE_REST * rest * rest * count ? still + 1 : 0;
        if (now < DRAPE_SLOWING * peak) stop(chain);
        peak = now < DRAPE_SLOWING * peak ? 0 : max_of(peak, now);
    }
    stop(chain);
    for (uint32_t i = 0; i < count; i++)
        chain->particles.items[i].tension = chain->particles.items[i].mean_tension = 0;
    for (int end = 0; end < 2; end++) lr_chain_unpin(chain, ends[end]);
    chain->settings = settings;
    chain->lag = CHAIN_NO_PAST;
}

bool lr_chain_lay(Workspace *work, Chain *chain, Vec from, Vec to, const LariatChainDef *def, Vec down) {
    Strand *strand = &chain->strand;
    uint32_t links = (uint32_t)def->links;
    strand->radius = def->radius;
    if (!lr_strand_resize(&work->memory, strand, links + 1)) return false;
    for (uint32_t i = 0; i <= links; i++)
        strand->beads.items[i].point = i < links ? lerp(from, to, (double)i / links) : to;
    if (!lr_chain_furnish(&work->memory, chain, def->length, def->mass)) return false;
    lr_chain_widen_tolerance(chain, work->solids);
    lr_chain_mend(work, chain, NULL);
    if (links > 1 && def->length > (1 + CHAIN_LEAST_SAG) * distance(from, to) && !work->memory.failure) {
        if (!sag(work, strand, from, to, def->length / links, down) && !work->memory.failure)
            drape(work, chain, down);
        if (!work->memory.failure) chain->box = lr_strand_box(strand);
    }
    return !work->memory.failure;
}
