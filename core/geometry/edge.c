#include "geometry/edge.h"

// Works across and along the ray, because the usual discriminant loses a tiny disc far away.
static double disc_entry(Vec center, Vec from, Vec direction, double reach, Contact *contact) {
    Vec offset = sub(center, from);
    double along = dot(offset, direction), across = cross(direction, offset);
    if (along <= 0 || fabs(across) >= reach) return INFINITY;
    double half_chord = sqrt((reach - across) * (reach + across));
    Vec inward = rotate((Vec){half_chord / reach, across / reach}, direction);
    *contact = (Contact){neg(inward), 0, true};
    return max_of(along - half_chord, 0);
}

double lr_edge_entry(const Edge *edge, Vec from, Vec direction, double reach, Contact *contact) {
    Vec span = sub(edge->to, edge->from), offset = sub(from, edge->from);
    double length = norm(span);
    if (length == 0) return disc_entry(edge->from, from, direction, reach, contact);

    Vec tangent = {span.x / length, span.y / length};
    Vec normal = mul(perp(tangent), sign_of(cross(tangent, offset)));
    double height = dot(offset, normal) - reach, approach = -dot(direction, normal),
           along = dot(offset, tangent);
    if (height >= 0) {
        if (approach <= 0) return INFINITY;
        double travel = height / approach;
        along += travel * dot(direction, tangent);
        *contact = (Contact){normal, 0, false};
        if (along >= 0 && along <= length) return travel;
    }
    return disc_entry(along < 0.5 * length ? edge->from : edge->to, from, direction, reach, contact);
}

bool lr_straddles_line(Vec a, Vec b, Vec c, Vec d, double margin) {
    Vec span = sub(b, a);
    double first = cross(span, sub(c, a)), second = cross(span, sub(d, a));
    if ((first < 0) == (second < 0)) return false;
    return min_of(fabs(first), fabs(second)) > margin * norm(span);
}

bool lr_segments_cross(Vec a, Vec b, Vec c, Vec d, double margin) {
    return lr_straddles_line(a, b, c, d, margin) && lr_straddles_line(c, d, a, b, margin);
}

double lr_edge_gap(const Edge *edge, Vec from, Vec to) {
    double squared = squared_segment_distance(from, to, edge->from);
    if (same_point(edge->from, edge->to)) return sqrt(squared) - edge->radius;
    // Rounding can make two far-apart pieces of one line seem to cross.
    if (boxes_overlap(box_of(from, to), box_of(edge->from, edge->to)) &&
        lr_segments_cross(from, to, edge->from, edge->to, 0)) {
        return -edge->radius;
    }
    squared = min_of(squared, squared_segment_distance(from, to, edge->to));
    squared = min_of(squared, squared_segment_distance(edge->from, edge->to, from));
    squared = min_of(squared, squared_segment_distance(edge->from, edge->to, to));
    return sqrt(squared) - edge->radius;
}
