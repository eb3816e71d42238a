// Heads for the point, and walks right round each wall that stops that. If the point is not behind the wall,
// it goes on from where that came nearest, as in Lumelsky and Stepanov's Bug1.
#include "geometry/circuit.h"

#include <string.h>

#include "geometry/pen.h"
#include "geometry/wall.h"
#include "geometry/winding.h"

// A walk joins the outline within a few strides, and has been round when a stride comes again.
static void trace_ring(const Probe *probe, const Hit *hit, double radius, Vec spared, RouteRecord *record,
                       Points *ring) {
    Memory *memory = probe->memory;
    Array(uint64_t) names = {0};
    HashSet walked = {0};
    Stride stride = {.point = hit->point, .wall = lr_wall_at(hit, 1)};
    ring->count = 0;
    do {
        stride = lr_wall_stride(probe, stride.point, stride.wall, radius, spared);
        route_record_vertex(memory, record, stride.vertex);
        record->stops++;
    } while (array_push(memory, &names, stride.name) && array_push(memory, ring, stride.point) &&
             lr_hash_set_add(memory, &walked, stride.name));
    if (probe_failed(probe)) {
        ring->count = 0;
    } else {
        uint32_t first = 0;
        while (names.items[first] != stride.name) first++;
        ring->count -= first;
        memmove(ring->items, ring->items + first, ring->count * sizeof *ring->items);
        array_last(ring) = ring->items[0];
    }
    array_free(memory, &names);
    lr_hash_set_free(memory, &walked);
}

// The solids are on the right of a walk, so one that goes round them has a positive area.
static bool goes_round_solids(const Points *ring) {
    const Vec *points = ring->items;
    double area = 0;
    for (uint32_t i = 2; i < ring->count; i++)
        area += cross(sub(points[i - 1], points[0]), sub(points[i], points[0]));
    return area > 0;
}

static Vec nearest_on(const Points *ring, Vec target) {
    Vec nearest = ring->items[0];
    for (const Vec *step = ring->items; step < &array_last(ring); step++) {
        Vec point = lerp(step[0], step[1], nearest_share(step[0], step[1], target));
        if (distance(point, target) < distance(nearest, target)) nearest = point;
    }
    return nearest;
}

static bool find_circuit(const Probe *probe, Vec from, Vec hidden, double radius, RouteRecord *record,
                         Points *ring) {
    Vec start = from;
    for (Hit hit; lr_cast(probe, from, hidden, radius, &hit);) {
        trace_ring(probe, &hit, radius, start, record, ring);
        if (ring->count == 0) break;
        bool is_round_solids = goes_round_solids(ring),
             is_within = ray_crossings(hidden, ring->items, &array_last(ring)) != 0;
        if (is_within == is_round_solids) return is_within;
        Vec nearest = nearest_on(ring, hidden);
        if (distance(nearest, hidden) >= distance(from, hidden)) break;
        from = nearest;
    }
    ring->count = 0;
    return false;
}

bool lr_circuit(const Probe *probe, Vec from, Vec hidden, double radius, double reach, RouteRecord *record,
                Points *ring) {
    if (reach == INFINITY) return find_circuit(probe, from, hidden, radius, record, ring);
    Box box = box_grown(box_of(from, hidden), reach);
    Pen pen;
    pen_shut(&pen, probe, lerp(from, hidden, 0.5), (Vec){1, 0}, mul(sub(box.high, box.low), 0.5), radius);
    bool found = find_circuit(&pen.probe, from, hidden, radius, record, ring);
    pen_open(&pen);
    return found;
}
