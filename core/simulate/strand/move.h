// What the two ways to move a bead share: move.c's, and glide.h's.
#pragma once

#include "simulate/strand/strand.h"

#define BULGE_RIM 2.5 // links; round a tighter rim the curve is cut short instead

// The distances that a move works with.
typedef struct {
    double standoff, range; // strand_standoff and strand_contact_range
    double close;           // that range beyond strand_margin
    double thickness;       // of a link
    double sight;           // half of what a bead sees beyond its radius
} Reaches;

static inline Reaches strand_reaches(const Strand *strand) {
    return (Reaches){strand_standoff(strand), strand_contact_range(strand),
                     strand_margin(strand) + strand_contact_range(strand),
                     strand->radius / 2 + END_SKIN * strand->tolerance,
                     (strand->horizon - strand->radius) / 2};
}

// Whether every corner in sight is too blunt to reach between an inner bead and its neighbours, on its way to
// where it will have this clearance. A chord c sags toward a rim of radius r by less than its ends' clearance
// h exceeds the thickness t if c^2 / 4 < (r + h)^2 - (r + t)^2. This spares a rope on a disc or a floor any
// closer look.
static inline bool spans_all(const Strand *strand, const Reaches *reaches, uint32_t index, Vec to,
                             double clearance) {
    const Bead *bead = &strand->beads.items[index];
    if (index == 0 || index + 1 == strand->beads.count || bead[-1].path || bead->path) return false;
    Vec behind = sub(bead[-1].point, to), ahead = sub(bead[1].point, to), way = sub(bead->point, to);
    double rim = strand->caches.items[index / BEADS_PER_CACHE].nearby.sharpest,
           thickness = reaches->thickness;
    double chord = max_of(dot(behind, behind), dot(ahead, ahead)), sight = reaches->sight;
    clearance = min_of(clearance, min_of(bead[-1].clearance, bead[1].clearance));
    return chord < 4 * (clearance - thickness) * (2 * rim + clearance + thickness) && chord < sight * sight &&
           taxicab(way) < min_of(2 * (rim + thickness), sight);
}

// A curve that rounds the beads passes through the middles of their links, which sag into a round rim of
// radius r by link^2 / 8r.
static inline Vec bulge_over(const Strand *strand, const Edge *edge, Contact contact, double room) {
    double link = strand->horizon / LINKS_IN_HORIZON, rim = edge->radius + strand->radius;
    if (!contact.at_end || rim < BULGE_RIM * link) return (Vec){0, 0};
    return mul(contact.normal, clamp(link * link / (8 * rim) - room, 0, (OPEN_RADII - 1) * strand->radius));
}
