#include "world/chain_spans.h"

const double *lr_chain_marks(LariatWorld *world, const Chain *chain) {
    uint32_t links = chain_link_count(chain), broken = 0;
    if (!array_reserve(world_memory(world), &world->numbers, links + 1)) return NULL;
    const Particle *particles = chain->particles.items;
    const Bead *beads = chain->strand.beads.items;
    double lost = chain->length, *marks = world->numbers.items; // with the broken links
    for (uint32_t i = 0; i < links; i++) {
        broken += beads[i].is_cut;
        if (!beads[i].is_cut) lost -= particles[i].rest;
    }
    marks[0] = 0;
    for (uint32_t i = 0; i < links; i++) {
        double rest = beads[i].is_cut ? max_of(lost, 0) / broken : particles[i].rest;
        marks[i + 1] = min_of(marks[i] + rest, chain->length);
    }
    marks[links] = as_asked(marks[links], chain->length);
    return marks;
}

uint32_t lr_chain_link_at(const Chain *chain, const double *marks, double distance) {
    uint32_t link = 0;
    while (link + 1 < chain_link_count(chain) && marks[link + 1] < distance) link++;
    return link;
}

Stretch lr_chain_stretch_at(const Chain *chain, const double *marks, uint32_t link) {
    const Bead *beads = chain->strand.beads.items;
    uint32_t first = link, last = link + 1;
    while (first > 0 && !chain_pin_of(chain, first) && !beads[first - 1].is_cut) first--;
    while (last < chain_link_count(chain) && !chain_pin_of(chain, last) && !beads[last].is_cut) last++;
    return (Stretch){.first = first, .last = last, .start = marks[first], .end = marks[last]};
}

void lr_span_beads(const LariatWorld *world, const Stretch *stretch, const Rope *span, uint32_t beads[2]) {
    for (LariatEnd end = LARIAT_ANCHOR; end <= LARIAT_HAND; end++) {
        const Grip *grip = span_grip(world, span, end);
        beads[end] = !grip ? stretch_bead(stretch, end) : grip->bead == NO_BEAD ? grip->link : grip->bead;
        beads[end] = (uint32_t)clamp(beads[end], stretch->first, stretch->last);
    }
    if (beads[LARIAT_HAND] < beads[LARIAT_ANCHOR]) beads[LARIAT_HAND] = beads[LARIAT_ANCHOR];
}

// A body that is reset lengthens its spans, which the chain cannot follow.
static bool is_intact(const LariatWorld *world, const Stretch *stretch) {
    double material = stretch->end - stretch->start, sum = 0;
    FOR_EACH_SPAN(world, stretch_span(world, stretch), span) sum += span->solver.max_length;
    return sum <= material + 1e-9 * stretch->end;
}

double lr_chain_grip_distance(const LariatWorld *world, const ChainObject *object, const Grip *grip) {
    for (uint32_t i = 0; grip->spans[LARIAT_HAND].slot && i < object->stretches.count; i++) {
        const Stretch *stretch = &object->stretches.items[i];
        if (grip->link < stretch->first || grip->link >= stretch->last || !is_intact(world, stretch))
            continue;
        double distance = stretch->start + lr_span_start(world, grip_span(world, grip, LARIAT_HAND));
        return min_of(as_asked(as_asked(distance, stretch->end), grip->distance), stretch->end);
    }
    return grip->distance;
}

void lr_chain_note_grips(const LariatWorld *world, ChainObject *object) {
    for (uint32_t i = 0; i < object->stretches.count; i++) {
        const Stretch *stretch = &object->stretches.items[i];
        if (!is_intact(world, stretch)) {
            object->needs_spans |= rope_is_gripped(stretch_span(world, stretch));
            continue;
        }
        double distance = stretch->start;
        uint32_t link = stretch->first;
        double mark = stretch->start;
        FOR_EACH_SPAN(world, stretch_span(world, stretch), span) {
            Grip *grip = span_grip(world, span, LARIAT_HAND);
            if (!grip) break;
            distance += span->solver.max_length;
            grip->distance = min_of(as_asked(as_asked(distance, stretch->end), grip->distance), stretch->end);
            const Particle *particles = object->chain.particles.items;
            for (; link + 1 < stretch->last && mark + particles[link].rest < distance; link++)
                mark += particles[link].rest;
            grip->link = link;
        }
    }
}

static void remove_spans(LariatWorld *world, Rope *first) {
    for (Rope *span = first, *next; span; span = next) {
        Grip *grip = span_grip(world, span, LARIAT_HAND);
        next = grip && grip->spans[LARIAT_HAND].slot ? grip_span(world, grip, LARIAT_HAND) : NULL;
        if (grip) grip->spans[LARIAT_ANCHOR] = grip->spans[LARIAT_HAND] = (Ref){0};
        lr_rope_untie(world, span);
        lr_world_remove(world, &span->base);
    }
}

void lr_chain_drop_spans(LariatWorld *world, ChainObject *object) {
    lr_chain_note_grips(world, object);
    for (uint32_t i = 0; i < object->stretches.count; i++)
        remove_spans(world, stretch_span(world, &object->stretches.items[i]));
    object->needs_spans |= object->stretches.count > 0;
    object->stretches.count = 0;
}

// One end of a span that is about to be laid.
typedef struct {
    uint32_t bead;
    double distance;
    Body *body; // null at a fixed place, and at the end of a tail
    Grip *grip;
    bool is_loose; // the end of a tail
} Station;

static Station station_at_end(const LariatWorld *world, const Chain *chain, uint32_t bead, double distance,
                              bool is_gripped) {
    const Pin *pin = chain_pin_of(chain, bead);
    Body *body = pin && is_gripped ? ref_find(world, pin->carrier, LARIAT_BODY) : NULL;
    return (Station){bead, distance, body, NULL, !pin};
}

static Station station_at_grip(const LariatWorld *world, Grip *grip, const Stretch *stretch) {
    bool has_bead = grip->bead >= stretch->first && grip->bead <= stretch->last;
    return (Station){has_bead ? grip->bead : grip->link, grip->distance,
                     ref_find(world, grip->body, LARIAT_BODY), grip, false};
}

static Vec place_of(const Chain *chain, Station station) {
    return station.body ? station.body->now.position : chain->strand.beads.items[station.bead].point;
}

// Goes from the first station to its bead, along the links, and on to the second.
static bool trace(LariatWorld *world, const Chain *chain, Rope *span, const Station ends[2],
                  bool may_reroute) {
    Solver *solver = &span->solver;
    Vec from = place_of(chain, ends[0]), to = place_of(chain, ends[1]);
    solver_widen_tolerance(solver, &world->state.solids, max_of(max_norm(from), max_norm(to)));
    if (!lr_path_lay(world_memory(world), &solver->path, from, from)) return false;
    if (ends[0].grip && ends[0].grip == ends[1].grip) return true;
    for (int i = 0; i < 2; i++) {
        if (ends[i].body && !lr_rope_fits_at(world, span, ends[i].body)) return false;
    }
    const Strand *strand = &chain->strand;
    bool is_traced =
        lr_rope_approach(world, span, LARIAT_HAND, strand->beads.items[ends[0].bead].point, true);
    for (uint32_t i = ends[0].bead; i < ends[1].bead && !has_failed(world); i++)
        lr_rope_follow_link(world, span, strand, i);
    if (is_traced && lr_rope_approach(world, span, LARIAT_HAND, to, true)) {
        Probe probe = solver_probe(&world->work, solver);
        lr_path_drag(&probe, &solver->path, LARIAT_HAND, &to, 1);
        return true;
    }
    return may_reroute && !has_failed(world) && lr_solver_place(&world->work, solver, from, to) &&
           same_point(from, path_end(&solver->path, LARIAT_ANCHOR)) &&
           same_point(to, path_end(&solver->path, LARIAT_HAND));
}

static Rope *lay_span(LariatWorld *world, const ChainObject *object, const Station stations[2],
                      const Grip *newcomer) {
    const Chain *chain = &object->chain;
    Rope *span = lr_allocate(world_memory(world), sizeof *span);
    if (!span) return NULL;
    span->has_slack = true;
    span->hand_radius = chain->strand.radius;
    span->solver = (Solver){.path = {.radius = chain->strand.radius},
                            .viewer = object->base.slot,
                            .hand_radius = chain->strand.radius,
                            .max_length = stations[1].distance - stations[0].distance};
    span->slack.spacing = chain->length;
    Station ends[2] = {stations[stations[0].is_loose], stations[!stations[1].is_loose]};
    bool may_reroute = !newcomer || (ends[0].grip != newcomer && ends[1].grip != newcomer);
    if (!trace(world, chain, span, ends, may_reroute) || has_failed(world)) {
        free_object(world_memory(world), &lr_rope_class, span);
        return NULL;
    }
    lr_slack_restart(&span->slack, &span->solver);
    for (LariatEnd end = LARIAT_ANCHOR; end <= LARIAT_HAND; end++) {
        span->solver.asked[end] = place_of(chain, ends[end]);
        if (ends[end].body) span->attachments[end] = slot_ref(world, ends[end].body->base.slot);
    }
    LariatObject handle;
    LariatStatus status = lr_rope_add(world, span, &handle);
    if (status != LARIAT_OK) {
        world_memory(world)->failure = status;
        return NULL;
    }
    for (LariatEnd end = LARIAT_ANCHOR; end <= LARIAT_HAND; end++) {
        if (ends[end].body) lr_body_tie(world, ends[end].body, span, end);
        Grip *grip = stations[end].grip;
        if (!grip) continue;
        span->grips[end] = slot_ref(world, grip->base.slot);
        grip->spans[other_end(end)] = ref_of(handle);
    }
    return span;
}

void lr_chain_share_settings(const LariatWorld *world, const ChainObject *object, const Stretch *stretch) {
    const Chain *chain = &object->chain;
    Rope *first = stretch_span(world, stretch);
    first->given = (LariatRopeSettings){.retract_speed = INFINITY, // so it has no beads
                                        .reel_force = INFINITY,
                                        .reel_max = INFINITY,
                                        .stiffness = chain->settings.stiffness * chain->length /
                                                     (stretch->end - stretch->start),
                                        .break_tension = INFINITY,
                                        .friction = chain->settings.friction};
    lr_spans_share_settings(world, first);
}

// The stretch's grips are those from `first` up to `end` in the chain's list.
static void lay_stretch(LariatWorld *world, ChainObject *object, Stretch stretch, uint32_t first,
                        uint32_t end, const Grip *newcomer) {
    const Chain *chain = &object->chain;
    if (!array_reserve(world_memory(world), &object->stretches, object->stretches.count + 1u)) return;
    Station stations[2] = {station_at_end(world, chain, stretch.first, stretch.start, first < end)};
    for (uint32_t i = first; i <= end; i++) {
        stations[1] = i < end ? station_at_grip(world, chain_grip(world, object, i), &stretch)
                              : station_at_end(world, chain, stretch.last, stretch.end, first < end);
        stations[1].distance = clamp(stations[1].distance, stations[0].distance, stretch.end);
        Rope *span = lay_span(world, object, stations, newcomer);
        if (!span) {
            if (i > first) remove_spans(world, stretch_span(world, &stretch));
            object->needs_spans = true;
            return;
        }
        if (i == first) stretch.span = slot_ref(world, span->base.slot);
        stations[0] = stations[1];
    }
    object->stretches.items[object->stretches.count++] = stretch;
    lr_chain_share_settings(world, object, &stretch);
}

// A grip on a link that has broken goes to the nearer piece that has a link.
static void leave_broken_link(const Chain *chain, const double *marks, Grip *grip) {
    const Bead *beads = chain->strand.beads.items;
    uint32_t link = grip->link;
    if (!beads[link].is_cut) return;
    bool can_go_back = link > 0 && !beads[link - 1].is_cut;
    bool can_go_on = link + 1 < chain_link_count(chain) && !beads[link + 1].is_cut;
    if (can_go_back && (!can_go_on || 2 * grip->distance <= marks[link] + marks[link + 1])) {
        grip->link--;
        grip->distance = marks[link];
    } else if (can_go_on) {
        grip->link++;
        grip->distance = marks[link + 1];
    }
}

void lr_chain_lay_spans(LariatWorld *world, ChainObject *object, const Grip *newcomer) {
    const Chain *chain = &object->chain;
    lr_chain_drop_spans(world, object);
    const double *marks = lr_chain_marks(world, chain);
    object->needs_spans = !marks;
    for (uint32_t i = 0; marks && i < object->grips.count; i++)
        leave_broken_link(chain, marks, chain_grip(world, object, i));
    for (uint32_t link = 0, end = 0; link < chain_link_count(chain) && !has_failed(world); link++) {
        if (chain->strand.beads.items[link].is_cut) continue;
        Stretch stretch = lr_chain_stretch_at(chain, marks, link);
        while (end < object->grips.count && chain_grip(world, object, end)->link < stretch.first) end++;
        uint32_t first = end;
        while (end < object->grips.count && chain_grip(world, object, end)->link < stretch.last) end++;
        bool is_bridge = chain_pin_of(chain, stretch.first) && chain_pin_of(chain, stretch.last);
        if (first < end || (is_bridge && world->state.solid_bodies > 0))
            lay_stretch(world, object, stretch, first, end, newcomer);
        link = stretch.last - 1;
    }
    object->needs_spans |= has_failed(world);
}
