#include "geometry/overlap.h"

bool lr_area_touches_segment(Area area, Vec from, Vec to, double radius) {
    Box box = area.box;
    Edge segment = {.from = from, .to = to, .radius = radius + area.radius};
    if (!boxes_overlap(box, box_grown(box_of(from, to), segment.radius))) return false;
    if (box_holds(box, (Box){from, from})) return true;
    Vec corners[4] = {box.low, {box.high.x, box.low.y}, box.high, {box.low.x, box.high.y}};
    for (int i = 0; i < 4; i++) {
        if (lr_edge_gap(&segment, corners[i], corners[(i + 1) % 4]) <= 0) return true;
    }
    return false;
}

bool lr_area_touches_shape(Memory *memory, Edges *edges, Area area, const Shape *shape) {
    if (lr_shape_encloses(shape, area.box.low)) return true;
    Region region = region_of_area(area);
    edges->count = 0;
    lr_shape_gather(memory, shape, &region, edges);
    for (uint32_t i = 0; i < edges->count; i++) {
        const Edge *edge = &edges->items[i];
        if (lr_area_touches_segment(area, edge->from, edge->to, edge->radius)) return true;
    }
    return false;
}

// How far the disc goes before it touches the shape, or INFINITY. The edges are those near its way.
static double first_touch(const Edges *edges, const Shape *shape, Vec from, Vec to, double radius) {
    if (lr_shape_encloses(shape, from)) return 0;
    Vec direction = unit_or(sub(to, from), (Vec){1, 0});
    double least = INFINITY;
    for (uint32_t i = 0; i < edges->count; i++) {
        const Edge *edge = &edges->items[i];
        Contact contact = edge_contact(edge, from);
        if (contact.gap <= radius) return 0;
        least = min_of(least, lr_edge_entry(edge, from, direction, edge->radius + radius, &contact));
    }
    return least;
}

bool lr_way_touches_shape(Memory *memory, Edges *edges, Region way, const Shape *shape, double shares[2]) {
    if (shape->kind != LARIAT_BOUNDARY && !region_meets_box(&way, lr_shape_box(shape))) return false;
    edges->count = 0;
    lr_shape_gather(memory, shape, &way, edges);
    double length = distance(way.from, way.to),
           first = first_touch(edges, shape, way.from, way.to, way.reach);
    if (first > length) return false;
    double last = max_of(length - first_touch(edges, shape, way.to, way.from, way.reach), first);
    shares[0] = length > 0 ? first / length : 0;
    shares[1] = length > 0 ? last / length : 1;
    return true;
}
