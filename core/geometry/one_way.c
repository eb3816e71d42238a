#include "geometry/one_way.h"

// Of its radius. A disc that is sunk deeper is passing through; rounding and a solver's slop are far less.
#define GREATEST_SINKING 1e-3

static bool ends_at(const Edge *edge, Vec point, double slop) {
    return max_norm(sub(edge->from, point)) <= slop || max_norm(sub(edge->to, point)) <= slop;
}

bool lr_is_landing(const Probe *probe, const Edges *edges, const Hit *hit, double radius) {
    double slop = END_SLOP * probe->tolerance, sinking = slop + GREATEST_SINKING * radius;
    if (!is_top(*probe->sight->gravity, hit->normal) || hit->depth > sinking) return false;

    // A disc that is passing through one edge must not catch on the corner at which the next begins.
    const Edge *edge = &hit->edge;
    Vec foot = lerp(edge->from, edge->to, nearest_share(edge->from, edge->to, hit->point));
    for (uint32_t i = 0; i < edges->count && hit->at_end; i++) {
        const Edge *other = &edges->items[i];
        if (ends_at(other, foot, slop) && edge_contact(other, hit->point).gap < radius - sinking)
            return false;
    }

    // From inside, the bottom of a thick shape faces up too.
    const Shape *shape = probe->only
                             ? probe->only
                             : lr_solids_find(probe->solids, region_round(foot, slop), edge->id.obstacle);
    return !shape || !lr_shape_encloses(shape, add_scaled(foot, hit->normal, slop));
}
