#include "world/material.h"

#include "world/chain_spans.h"
#include "world/drawn_line.h"

// A span stretches evenly. It is never squeezed: slack that has just been added is still to be drawn.
static void mark_span(LariatWorld *world, const Rope *span, double *passed) {
    Curves *curves = &world->curves;
    lr_span_curves(world_memory(world), span, false, curves);
    double drawn = stroke_rough_length((LariatStroke){curves->items, curves->count});
    double material = span->has_slack ? min_of(span->slack.deployed, span->solver.max_length) : drawn;
    double scale = material < drawn ? material / drawn : 1, mark = *passed;
    for (uint32_t i = 0; i < curves->count; i++) {
        (void)array_push(world_memory(world), &world->numbers, mark);
        mark += scale * bezier_rough_length(&curves->items[i]);
        (void)array_push(world_memory(world), &world->numbers, mark);
    }
    *passed += material;
}

// The curves of the unbroken links from bead `first` to bead `last` round the links' corners, and are a
// little shorter. So each is matched to the links by its share of the whole.
static void mark_links(const Strand *strand, const double *marks, uint32_t first, uint32_t last,
                       LariatStroke stroke, double *out) {
    double drawn = stroke_rough_length(stroke), length = 0;
    for (uint32_t i = first; i < last; i++) length += strand_link(strand, i).length;
    uint32_t link = first;
    double link_length = strand_link(strand, link).length, into_link = 0;
    for (size_t i = 0; i < stroke.count; i++) {
        if (drawn > 0) into_link += bezier_rough_length(&stroke.items[i]) * length / drawn;
        while (link + 1 < last && into_link > link_length) {
            into_link -= link_length;
            link_length = strand_link(strand, ++link).length;
        }
        out[2 * i] = i == 0 ? marks[first] : out[2 * i - 1];
        out[2 * i + 1] = mix(marks[link], marks[link + 1], link_length > 0 ? into_link / link_length : 1);
    }
}

static LariatNumbers mark_chain(LariatWorld *world, const Chain *chain) {
    const Strand *strand = &chain->strand;
    const Curves *curves = &world->curves;
    uint32_t beads = strand->beads.count, traced = 0;
    lr_curves_of_strand(world_memory(world), strand, &world->curves);
    if (!array_reserve(world_memory(world), &world->numbers, beads + 2 * (size_t)curves->count))
        return (LariatNumbers){0};
    const double *marks = lr_chain_marks(world, chain);
    double *out = world->numbers.items + beads;
    for (uint32_t first = 0, last = 0; last < beads && traced < curves->count; last++) {
        if (!strand->beads.items[last].is_cut && last + 1 < beads) continue;
        if (last > first) {
            uint32_t start = traced;
            Vec end = strand->beads.items[last].point;
            while (!same_point(curves->items[traced++].to, end) && traced < curves->count) continue;
            mark_links(strand, marks, first, last, (LariatStroke){curves->items + start, traced - start},
                       out + 2 * (size_t)start);
        }
        first = last + 1;
    }
    // Curves are left over only where a chain has collapsed to a point.
    for (uint32_t i = 2 * traced; i < 2 * curves->count; i++) out[i] = chain->length;
    return (LariatNumbers){out, 2 * (size_t)curves->count};
}

LariatNumbers lr_line_material(LariatWorld *world, uint32_t slot) {
    const Slot *found = &world->state.slots.items[slot];
    if (found->type == LARIAT_CHAIN) return mark_chain(world, &((const ChainObject *)found->object)->chain);
    double passed = 0;
    world->numbers.count = 0;
    FOR_EACH_SPAN(world, (Rope *)found->object, span) mark_span(world, span, &passed);
    return (LariatNumbers){world->numbers.items, world->numbers.count};
}
