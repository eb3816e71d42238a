#include "world/spans.h"

// Of a bungee's give, this share is dealt out evenly, so that a span of no length is not infinitely stiff.
#define EVEN_GIVE 0.01

// One that is stretched to more than this many times its material deals out more, or the spans' shares would
// leap about as a winch takes the last of it.
#define EVEN_STRETCH 4

double lr_span_start(const LariatWorld *world, const Rope *span) {
    double start = 0;
    while ((span = span_next(world, span, LARIAT_ANCHOR))) start += span->solver.max_length;
    return start;
}

double lr_spans_max_length(const LariatWorld *world, Rope *rope) {
    double sum = 0;
    FOR_EACH_SPAN(world, rope, span) sum += span->solver.max_length;
    return rope_is_gripped(rope) ? as_asked(sum, rope->given_length) : sum;
}

// A rope whose spans are all at their limits is exactly as long as its own.
static double as_limit(const LariatWorld *world, Rope *rope, double sum) {
    return rope_is_gripped(rope) ? as_asked(sum, lr_spans_max_length(world, rope)) : sum;
}

double lr_spans_taut_length(const LariatWorld *world, Rope *rope) {
    double sum = 0;
    FOR_EACH_SPAN(world, rope, span) sum += solver_shown_length(&span->solver);
    return as_limit(world, rope, sum);
}

double lr_spans_deployed(const LariatWorld *world, Rope *rope) {
    double sum = 0;
    FOR_EACH_SPAN(world, rope, span) sum += span->slack.deployed;
    return as_limit(world, rope, sum);
}

bool lr_spans_are_pinched(const LariatWorld *world, Rope *rope) {
    FOR_EACH_SPAN(world, rope, span) {
        if (solver_is_pinched(&span->solver)) return true;
    }
    return false;
}

const Rope *lr_spans_tightest(const LariatWorld *world, Rope *rope) {
    const Rope *tightest = rope;
    FOR_EACH_SPAN(world, rope, span) {
        if (span->tension > tightest->tension) tightest = span;
    }
    return tightest;
}

// A span without a limit counts as much as is out.
static double material_of(const Rope *span) {
    return span->solver.max_length < INFINITY ? span->solver.max_length : span->slack.deployed;
}

static void adopt(Rope *span, const LariatRopeSettings *settings) {
    Slack *slack = &span->slack;
    if (settings->redistribute != slack->redistributes) slack_wake(slack);
    span->settings = *settings;
    slack->damping = settings->damping;
    if (settings->friction != slack->friction) slack_wake(slack);
    slack->friction = settings->friction;
    slack->retract_speed = settings->retract_speed;
    slack->redistributes = settings->redistribute;
}

// Spans are springs in series, so each has the share of the whole's give, 1 / stiffness, that it has of its
// material. The winch is at the hand.
double lr_span_extra_give(const LariatWorld *world, Rope *span) {
    double whole = 0, length = 0, count = 0;
    FOR_EACH_SPAN(world, rope_end_span(world, span, LARIAT_ANCHOR), each) {
        whole += material_of(each);
        length += path_length(&each->solver.path);
        count++;
    }
    return EVEN_GIVE / (1 - EVEN_GIVE) * max_of(whole, length / EVEN_STRETCH) / count;
}

void lr_spans_share_settings(const LariatWorld *world, Rope *rope) {
    const LariatRopeSettings *given = &rope->given;
    if (!rope_is_gripped(rope)) {
        adopt(rope, given);
        return;
    }
    double whole = 0, count = 0, start = 0, rise = given->hand_height - given->anchor_height;
    FOR_EACH_SPAN(world, rope, span) {
        whole += material_of(span);
        count++;
    }
    bool is_rod = given->min_length >= lr_spans_max_length(world, rope);
    double height = given->anchor_height, extra = lr_span_extra_give(world, rope);
    FOR_EACH_SPAN(world, rope, span) {
        LariatRopeSettings own = *given;
        double share = whole > 0 ? material_of(span) / whole : 1 / count;
        double give = extra > 0 ? (material_of(span) + extra) / (whole + count * extra) : 1 / count;
        own.stiffness /= give;
        own.stretch_damping /= give;
        if (!is_rod) own.min_length *= share;
        own.anchor_height = height;
        if (span->grips[LARIAT_HAND].slot) {
            own.hand_height = height = max_of(height + rise * share, 0);
            own.reel_speed = 0;
        }
        own.reel_min = max_of(given->reel_min - start, 0);
        own.reel_max = max_of(given->reel_max - start, 0);
        adopt(span, &own);
        start += material_of(span);
    }
}

void lr_grips_prepare(const LariatWorld *world) {
    FOR_EACH_STIRRED(world, LARIAT_GRIP, slot) {
        const Grip *grip = world->state.slots.items[slot].object;
        if (grip->spans[LARIAT_ANCHOR].slot == grip->line.slot)
            lr_spans_share_settings(world, grip_span(world, grip, LARIAT_ANCHOR));
    }
}

void lr_spans_set_deployed(LariatWorld *world, Rope *rope, double deployed) {
    double others = 0; // what the later spans need
    FOR_EACH_SPAN(world, span_next(world, rope, LARIAT_HAND), span)
        others += solver_shown_length(&span->solver);
    FOR_EACH_SPAN(world, rope, span) {
        if (span != rope) others -= solver_shown_length(&span->solver);
        double old = span->slack.deployed;
        span->slack.deployed = clamp(deployed - others, 0, span->solver.max_length);
        lr_slack_pay_out(world_memory(world), &span->slack, &span->solver);
        if (span->slack.deployed != old) slack_wake(&span->slack);
        deployed -= span->slack.deployed;
    }
}

void lr_spans_set_max_length(LariatWorld *world, Rope *rope, double max_length) {
    double left = max_length;
    FOR_EACH_SPAN(world, rope, span) {
        double *limit = &span->solver.max_length;
        double own = span->grips[LARIAT_HAND].slot ? min_of(*limit, left) : left;
        if (!lr_world_enlist(world, &span->base)) return;
        // A load sinks smoothly on a limit that is raised in every frame.
        if (own > *limit && own < INFINITY) span->motion.raised += own - *limit;
        *limit = own;
        left -= own;
    }
    rope->given_length = max_length;
}

static double spare_of(const Rope *span) {
    return max_of(span->solver.max_length - path_length(&span->solver.path), 0);
}

// The neighbour toward that end, if the grip between them lets material through.
static Rope *lender(const LariatWorld *world, const Rope *span, LariatEnd toward, double friction) {
    const Grip *grip = span_grip(world, span, toward);
    return grip && grip->friction < friction ? grip_span(world, grip, toward) : NULL;
}

static double reserve_toward(const LariatWorld *world, const Rope *span, LariatEnd toward, double friction) {
    double reserve = 0;
    while ((span = lender(world, span, toward, friction))) reserve += spare_of(span);
    return reserve;
}

double lr_span_reserve(const LariatWorld *world, const Rope *span, double friction) {
    return reserve_toward(world, span, LARIAT_ANCHOR, friction) +
           reserve_toward(world, span, LARIAT_HAND, friction);
}

// The nearest spans give first. Each grip passes what the spans beyond it give.
static void borrow_from(LariatWorld *world, Rope *span, LariatEnd side, double friction) {
    double excess = path_length(&span->solver.path) - span->solver.max_length;
    double amount = min_of(excess, reserve_toward(world, span, side, friction));
    if (amount <= solver_slop(&span->solver)) return;
    Rope *last = span;
    double owed = amount;
    for (Rope *next; owed > 0 && (next = lender(world, last, side, friction)); last = next)
        owed -= spare_of(next);
    // From the far end, so that no span is asked for what it has yet to get.
    double passing = owed;
    for (Rope *giver = last; giver != span; giver = span_next(world, giver, other_end(side))) {
        passing = giver == last ? spare_of(giver) + passing : spare_of(giver);
        const Grip *grip = span_grip(world, giver, other_end(side));
        lr_grip_slide(world, grip, side == LARIAT_HAND ? passing : -passing);
    }
}

void lr_span_borrow(LariatWorld *world, Rope *span, double friction) {
    borrow_from(world, span, LARIAT_HAND, friction);
    borrow_from(world, span, LARIAT_ANCHOR, friction);
}
