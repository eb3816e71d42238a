// The one primitive. Every solid is bounded by edges, each a segment grown by a radius; a circle has one of
// no length. An edge's first point is a corner that a rope can wrap, unless the outline is flat or hollow
// there.
#pragma once

#include "base/memory.h"
#include "base/vec.h"

typedef struct {
    uint32_t obstacle, vertex;
} CornerId;

typedef struct {
    Vec from, to;
    double radius;
    CornerId id;
    bool has_corner;
    bool is_one_way;
    bool is_of_rectangle;
    uint8_t tile_sides; // that it is made of, in a map that is not smooth; else 0
} Edge;

typedef Array(Edge) Edges;

// A surface as seen from a point: `gap` is negative inside its radius, and `normal` points back at the point.
typedef struct {
    Vec normal;
    double gap;
    bool at_end; // on a rounded end, not on the flat
} Contact;

static inline bool same_corner(CornerId a, CornerId b) {
    return a.obstacle == b.obstacle && a.vertex == b.vertex;
}

static inline Box edge_box(const Edge *edge) {
    return box_grown(box_of(edge->from, edge->to), edge->radius);
}

static inline Contact edge_contact(const Edge *edge, Vec point) {
    // Each end is judged from itself: measured from the other, a point a skin away gets the wrong normal.
    Vec span = sub(edge->to, edge->from), offset = sub(point, edge->from), beyond = sub(point, edge->to);
    double along = dot(offset, span);
    if (along > 0 && dot(beyond, span) < 0) {
        // The normal comes from the edge: a skin's breadth away, the offset is mostly rounding.
        Vec normal = unit_or(perp(span), span);
        double height = dot(offset, normal);
        return (Contact){mul(normal, sign_of(height)), fabs(height) - edge->radius, false};
    }
    if (along > 0) offset = beyond;
    double length = norm(offset);
    return (Contact){length > 0 ? mul(offset, 1 / length) : (Vec){0, -1}, length - edge->radius, true};
}

// How far a point outside travels along a unit direction to come within `reach` of the edge's segment, or
// INFINITY. `contact` gets the normal there.
double lr_edge_entry(const Edge *edge, Vec from, Vec direction, double reach, Contact *contact);

// The least distance from a segment to the edge's surface.
double lr_edge_gap(const Edge *edge, Vec from, Vec to);

// Whether `c` and `d` lie more than `margin` to either side of the line through `a` and `b`.
bool lr_straddles_line(Vec a, Vec b, Vec c, Vec d, double margin);

// Whether each segment has its ends more than `margin` to either side of the other.
bool lr_segments_cross(Vec a, Vec b, Vec c, Vec d, double margin);
