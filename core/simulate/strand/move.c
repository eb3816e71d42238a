// Moving one bead, and its links with it.
#include "simulate/strand/strand.h"

#include "solve/reroute.h"

// A bead's step, and the edges that its links could catch.
typedef struct {
    Vec from, to;
    const Edges *edges;
    double thickness; // of a link
} Swing;

static bool comes_near(const Swing *swing, Vec pivot, const Edge *edge) {
    double margin = edge->radius + swing->thickness + distance(swing->from, swing->to);
    return squared_segment_distance(pivot, swing->to, edge->from) <= margin * margin;
}

// Whether a straight link from `pivot` to the bead surely catches nothing.
static bool swings_clear(const Swing *swing, Vec pivot) {
    Vec before = sub(swing->from, pivot), after = sub(swing->to, pivot);
    for (uint32_t i = 0; i < swing->edges->count; i++) {
        const Edge *edge = &swing->edges->items[i];
        if (!edge->has_corner) continue;
        Vec corner = sub(edge->from, pivot);
        double reach = edge->radius + swing->thickness, first = cross(before, corner),
               second = cross(after, corner);
        bool stays_aside = first * first > reach * reach * dot(before, before) &&
                           second * second > reach * reach * dot(after, after) && first * second > 0 &&
                           dot(before, after) > 0;
        if (!stays_aside && comes_near(swing, pivot, edge)) return false;
    }
    return true;
}

// The bead's clearance must already be that at the end of its step.
static inline bool may_catch(const Strand *strand, const Swing *swing, const Bead *bead, Vec pivot) {
    Vec link = sub(pivot, swing->to), way = sub(swing->from, swing->to), old_link = sub(pivot, swing->from);
    double room = bead->clearance - swing->thickness, sight = strand->horizon - strand->radius;
    if (room > 0 && max_of(dot(link, link), dot(way, way)) < room * room) return false;
    return max_of(dot(old_link, old_link), dot(way, way)) > sight * sight || !swings_clear(swing, pivot);
}

static void drag_link(Workspace *work, Strand *strand, uint32_t link, LariatEnd end, const Vec *to) {
    Path *path = lr_strand_open_link(work, strand, link, &work->link);
    if (!path) return;
    Probe probe = lr_strand_probe(work, strand, link + (end == LARIAT_HAND));
    lr_path_drag(&probe, path, end, to, 1);
    lr_strand_store_link(&work->memory, strand, link, path);
}

static double link_thickness(const Strand *strand) {
    return strand->radius / 2 + END_SKIN * strand->tolerance;
}

// Dragging a link may change the edges, so both links are judged first.
static void swing_links(Workspace *work, Strand *strand, uint32_t index, const Edges *edges, double x,
                        double y) {
    const Bead *bead = &strand->beads.items[index];
    // A Vec argument would be joined up in memory, which stalls.
    Swing swing = {bead->point, {x, y}, edges, link_thickness(strand)};
    bool drags_behind =
        index > 0 && !bead[-1].is_cut && (bead[-1].path || may_catch(strand, &swing, bead, bead[-1].point));
    bool drags_ahead = index + 1 < strand->beads.count && !bead->is_cut &&
                       (bead->path || may_catch(strand, &swing, bead, bead[1].point));
    if (drags_behind) drag_link(work, strand, index - 1, LARIAT_HAND, &swing.to);
    if (drags_ahead) drag_link(work, strand, index, LARIAT_ANCHOR, &swing.to);
}

// Whether every corner in sight is too blunt to reach between an inner bead and its neighbours: a short chord
// sags toward a rim by less than its ends stand off it. This spares a rope on a disc or a floor any closer
// look.
static inline bool spans_all(const Strand *strand, uint32_t index, Vec to) {
    const Bead *bead = &strand->beads.items[index];
    if (index == 0 || index + 1 == strand->beads.count || bead[-1].path || bead->path) return false;
    Vec behind = sub(bead[-1].point, to), ahead = sub(bead[1].point, to), way = sub(bead->point, to);
    double rim = strand->nearby.items[index / BEADS_PER_CACHE].sharpest, thickness = link_thickness(strand);
    double clearance = min_of(bead->clearance, min_of(bead[-1].clearance, bead[1].clearance));
    double chord = max_of(dot(behind, behind), dot(ahead, ahead)),
           sight = (strand->horizon - strand->radius) / 2;
    return chord < 4 * (clearance - thickness) * (2 * rim + clearance + thickness) && chord < sight * sight &&
           taxicab(way) < min_of(2 * (rim + thickness), sight);
}

// `edges` are the bead's cache, which holds all within its horizon.
static inline void step_to(Workspace *work, Strand *strand, uint32_t index, const Edges *edges, Vec to) {
    if (!spans_all(strand, index, to)) swing_links(work, strand, index, edges, to.x, to.y);
    strand->beads.items[index].point = to;
}

void lr_strand_carry(Workspace *work, Strand *strand, uint32_t index, const Vec *points, uint32_t count) {
    Bead *bead = &strand->beads.items[index];
    for (uint32_t i = 0; i < count; i++) {
        bead->clearance = max_of(bead->clearance - distance(bead->point, points[i]), 0);
        step_to(work, strand, index, lr_strand_edges(work, strand, index, 0), points[i]);
    }
    bead->bulge = (Vec){0, 0};
}

// A curve that rounds the beads passes through the middles of their links, which sag into a round rim.
static Vec bulge_over(const Strand *strand, const Edge *edge, Contact contact, double room) {
    double link = strand->horizon / LINKS_IN_HORIZON, rim = edge->radius + strand->radius;
    if (!contact.at_end || rim < 2.5 * link) return (Vec){0, 0};
    return mul(contact.normal, clamp(link * link / (8 * rim) - room, 0, strand->radius / 4));
}

// Finds the nearest edge that the shift would run into, and notes what the bead will have round it if there
// is none.
static bool find_obstruction(const Strand *strand, const Edges *edges, Bead *bead, Vec shift,
                             Planes *planes) {
    Vec to = add(bead->point, shift), normal = {0, 0};
    double travel = taxicab(shift), least_room = INFINITY;
    bead->clearance = max_of(strand->horizon - travel, 0);
    bead->bulge = (Vec){0, 0};
    for (uint32_t i = 0; i < edges->count; i++) {
        const Edge *edge = &edges->items[i];
        Contact contact = edge_contact(edge, bead->point);
        // Distance to an edge is convex, so it never falls below its tangent.
        double standoff = strand_standoff(strand), gap_after = contact.gap + dot(contact.normal, shift);
        if (gap_after < bead->clearance) {
            bead->clearance = max_of(gap_after, 0);
            bead->bulge = bulge_over(strand, edge, contact, gap_after - standoff);
        }
        double lowest = min_of(standoff - strand->tolerance, contact.gap);
        if (gap_after >= lowest || contact.gap - standoff >= least_room ||
            lr_edge_gap(edge, bead->point, to) >= lowest)
            continue;
        least_room = contact.gap - standoff;
        normal = contact.normal;
    }
    if (least_room == INFINITY) return false;
    if (!planes_add(planes, normal, -least_room)) planes->heights[0] = INFINITY; // boxed in: no point will do
    return true;
}

void lr_strand_move(Workspace *work, Strand *strand, uint32_t index, Vec *shift, Planes *planes) {
    Bead *bead = &strand->beads.items[index];
    Vec wish = *shift;
    double longest = taxicab(wish) + 2 * strand->radius + 2 * END_SKIN * strand->tolerance;
    const Edges *edges = lr_strand_edges(work, strand, index, longest + strand->radius);
    do {
        if (planes->count > 0 && (!lr_planes_nearest(planes, wish, strand->tolerance / 2, shift) ||
                                  dot(*shift, *shift) > longest * longest)) {
            *shift = (Vec){0, 0};
        }
    } while (find_obstruction(strand, edges, bead, *shift, planes));
    if (shift->x != 0 || shift->y != 0) step_to(work, strand, index, edges, add(bead->point, *shift));
}

void lr_strand_slip(Workspace *work, Strand *strand, uint32_t index, LariatEnd end, double travel) {
    uint32_t link = end == LARIAT_HAND ? index : index - 1;
    const Path *path = strand_path(strand, link);
    if (!path) {
        Link straight = strand_link(strand, link);
        Vec to = add_scaled(strand->beads.items[index].point, straight.leaving,
                            end == LARIAT_HAND ? travel : -travel);
        lr_strand_carry(work, strand, index, &to, 1);
        return;
    }
    if (!lr_path_copy(&work->memory, &work->guide, path)) return;
    if (end == LARIAT_ANCHOR) lr_path_reverse(&work->guide);
    Probe probe = lr_strand_probe(work, strand, index);
    work->points.count = 0;
    lr_path_outline(&probe, &work->guide, 0, travel, FOLLOW_STEP, &work->points);
    lr_strand_carry(work, strand, index, work->points.items, work->points.count);
}
