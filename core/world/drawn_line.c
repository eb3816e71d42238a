#include "world/drawn_line.h"

#include <string.h>

#include "world/chain.h"
#include "world/grip.h"

// Tracing replaces what a list holds, so all but the first stretch go by way of another.
static Curves *list_for(LariatWorld *world, Curves *curves) {
    return curves->count == 0 ? curves : &world->span_curves;
}

static void append(Memory *memory, Curves *curves, const Curves *more) {
    if (more == curves || more->count == 0 ||
        !array_reserve(memory, curves, (size_t)curves->count + more->count))
        return;
    memcpy(curves->items + curves->count, more->items, more->count * sizeof *more->items);
    curves->count += more->count;
}

// The end of an edit locks slack that has no length to spare.
static bool keeps_slack(const Rope *span) {
    Slack paid_out = span->slack;
    paid_out.deployed = min_of(paid_out.deployed, span->solver.max_length);
    return slack_has_spare(&paid_out, &span->solver);
}

void lr_span_curves(Memory *memory, const Rope *span, bool is_edited, Curves *curves) {
    if (slack_is_locked(&span->slack) || (is_edited && !keeps_slack(span))) {
        lr_curves_of_path(memory, &span->solver.path, curves);
    } else {
        lr_curves_of_strand(memory, &span->slack.strand, curves);
    }
    if (curves->count == 0) return;
    curves->items->from = solver_shown_end(&span->solver, LARIAT_ANCHOR);
    array_last(curves).to = solver_shown_end(&span->solver, LARIAT_HAND);
}

double lr_line_append_curves(LariatWorld *world, uint32_t slot, bool is_edited, Curves *curves) {
    Memory *memory = world_memory(world);
    const Slot *found = &world->state.slots.items[slot];
    if (found->type == LARIAT_CHAIN) {
        const Strand *strand = &((const ChainObject *)found->object)->chain.strand;
        Curves *list = list_for(world, curves);
        lr_curves_of_strand(memory, strand, list);
        append(memory, curves, list);
        return strand->radius;
    }
    Rope *rope = found->object;
    FOR_EACH_SPAN(world, rope, span) {
        Curves *list = list_for(world, curves);
        lr_span_curves(memory, span, is_edited, list);
        append(memory, curves, list);
    }
    return rope->solver.path.radius;
}

bool lr_line_touches(LariatWorld *world, uint32_t slot, Area area) {
    Curves *curves = &world->curves;
    curves->count = 0;
    double radius = lr_line_append_curves(world, slot, false, curves);
    Box box = box_grown(area.box, area.radius + radius);
    for (uint32_t i = 0; i < curves->count; i++) {
        const LariatCurve *curve = &curves->items[i];
        if (!boxes_overlap(box, curve_box(curve))) continue;
        for (int k = 0, count = curve_chord_count(curve); k < count; k++) {
            Region chord = curve_chord(curve, k, count, 0);
            if (lr_area_touches_segment(area, chord.from, chord.to, radius)) return true;
        }
    }
    return false;
}
