// Moving one bead, and its links with it.
#include "simulate/strand/shortlist.h"
#include "solve/reroute.h"

#define BULGE_RIM 2.5 // links; round a tighter rim the curve is cut short instead

// A bead's step, and the edges that it or its links could meet: those within the horizon, or just a
// shortlist.
typedef struct {
    Vec from, to;
    Edges edges;
    bool is_shortlist;
    double sight;     // the edges hold all that is this near to `to`
    double thickness; // of a link
} Swing;

static bool comes_near(const Swing *swing, Vec pivot, const Edge *edge) {
    double margin = edge->radius + swing->thickness + distance(swing->from, swing->to);
    return squared_segment_distance(pivot, swing->to, edge->from) <= margin * margin;
}

// Whether a straight link from `pivot` to the bead surely catches nothing.
static bool swings_clear(const Swing *swing, Vec pivot) {
    Vec before = sub(swing->from, pivot), after = sub(swing->to, pivot);
    for (uint32_t i = 0; i < swing->edges.count; i++) {
        const Edge *edge = &swing->edges.items[i];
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

static void drag_link(Workspace *work, Strand *strand, uint32_t link, LariatEnd end, const Swing *swing) {
    Path *path = lr_strand_open_link(work, strand, link, &work->link);
    if (!path) return;
    Probe probe = lr_strand_probe(work, strand, link + (end == LARIAT_HAND));
    if (swing->is_shortlist) { // it holds all that the link can meet
        Nearby *lent = &work->nearby[SHORTLIST_CACHE];
        if (!array_copy(&work->memory, &lent->edges, &swing->edges)) return;
        lent->region = region_round(swing->to, INFINITY);
        lent->revision = work->solids->revision + 1;
        probe.nearby = lent;
    }
    lr_path_drag(&probe, path, end, &swing->to, 1);
    lr_strand_store_link(&work->memory, strand, link, path);
}

static double link_thickness(const Strand *strand) {
    return strand->radius / 2 + END_SKIN * strand->tolerance;
}

// Dragging a link may change the edges, so both links are judged first.
static void swing_links(Workspace *work, Strand *strand, uint32_t index, const Swing *swing) {
    const Bead *bead = &strand->beads.items[index];
    bool drags_behind =
        index > 0 && !bead[-1].is_cut && (bead[-1].path || may_catch(strand, swing, bead, bead[-1].point));
    bool drags_ahead = index + 1 < strand->beads.count && !bead->is_cut &&
                       (bead->path || may_catch(strand, swing, bead, bead[1].point));
    if (drags_behind) drag_link(work, strand, index - 1, LARIAT_HAND, swing);
    if (drags_ahead) drag_link(work, strand, index, LARIAT_ANCHOR, swing);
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

static inline void step_to(Workspace *work, Strand *strand, uint32_t index, const Swing *swing) {
    if (swing->is_shortlist || !spans_all(strand, index, swing->to)) swing_links(work, strand, index, swing);
    strand->beads.items[index].point = swing->to;
}

void lr_strand_carry(Workspace *work, Strand *strand, uint32_t index, const Vec *points, uint32_t count) {
    Bead *bead = &strand->beads.items[index];
    for (uint32_t i = 0; i < count; i++) {
        bead->clearance = max_of(bead->clearance - distance(bead->point, points[i]), 0);
        Swing swing = {bead->point, points[i], *lr_strand_edges(work, strand, index, 0),
                       .thickness = link_thickness(strand)};
        step_to(work, strand, index, &swing);
    }
    bead->bulge = (Vec){0, 0};
    bead->has_fresh_contacts = false;
}

// A curve that rounds the beads passes through the middles of their links, which sag into a round rim.
static Vec bulge_over(const Strand *strand, const Edge *edge, Contact contact, double room) {
    double link = strand->horizon / LINKS_IN_HORIZON, rim = edge->radius + strand->radius;
    if (!contact.at_end || rim < BULGE_RIM * link) return (Vec){0, 0};
    return mul(contact.normal, clamp(link * link / (8 * rim) - room, 0, strand->radius / 4));
}

static inline Box with_link(Box box, const Strand *strand, uint32_t link, uint32_t far_bead) {
    const Bead *beads = strand->beads.items;
    if (beads[link].is_cut) return box;
    return beads[link].path ? box_union(box, lr_path_box(strand_path(strand, link)))
                            : box_with(box, beads[far_bead].point);
}

// Finds the edges for a step of at most `travel`.
static inline void look_ahead(Workspace *work, Strand *strand, uint32_t index, double travel, Swing *swing) {
    swing->is_shortlist =
        work->has_shortlists && strand->nearby.items[index / BEADS_PER_CACHE].edges.count > FEW_EDGES;
    if (swing->is_shortlist) {
        Box box = box_of(swing->from, swing->to);
        if (index > 0) box = with_link(box, strand, index - 1, index - 1);
        if (index + 1 < strand->beads.count) box = with_link(box, strand, index, index + 1);
        double least = strand_margin(strand) + strand_contact_range(strand);
        swing->sight =
            clamp(strand->beads.items[index].clearance + 2 * travel, least, least + strand_spacing(strand));
        box = box_union(box_grown(box, strand_margin(strand)),
                        box_grown((Box){swing->to, swing->to}, swing->sight));
        swing->is_shortlist = max_norm(sub(box.high, box.low)) < 2 * strand->horizon;
        if (swing->is_shortlist) swing->edges = shortlist_edges(work, strand, index, box);
    }
    if (swing->is_shortlist) return;
    swing->sight = INFINITY;
    swing->edges = *lr_strand_edges(work, strand, index,
                                    2 * travel + strand_margin(strand) + strand_contact_range(strand));
}

static void list_surface(Surfaces *close, Surface surface) {
    if (close->count < MAX_SURFACES) {
        close->items[close->count++] = surface;
        return;
    }
    int furthest = 0;
    for (int k = 1; k < MAX_SURFACES; k++) {
        if (close->items[k].room > close->items[furthest].room) furthest = k;
    }
    if (surface.room < close->items[furthest].room) close->items[furthest] = surface;
}

// Notes what the bead will have round it after its step. If the step would run into any edge, adds the plane
// of the nearest, and returns true.
static inline bool find_obstruction(const Strand *strand, const Swing *swing, double travel, Bead *bead,
                                    Planes *planes, Surfaces *close) {
    Vec shift = sub(swing->to, swing->from), normal = {0, 0};
    double standoff = strand_standoff(strand), range = strand_contact_range(strand), least_room = INFINITY;
    double clearance = max_of(strand->horizon - travel, 0), interest = standoff + max_of(range, travel);
    bead->bulge = (Vec){0, 0};
    close->count = 0;
    for (uint32_t i = 0; i < swing->edges.count; i++) {
        const Edge *edge = &swing->edges.items[i];
        if (edge_box_gap(edge, (Box){swing->to, swing->to}) > max_of(clearance, interest)) continue;
        Contact after = edge_contact(edge, swing->to);
        if (after.gap < clearance) {
            clearance = after.gap;
            bead->bulge = bulge_over(strand, edge, after, after.gap - standoff);
        }
        if (after.gap < standoff + range)
            list_surface(close, (Surface){after.normal, after.gap - standoff, edge->id.obstacle});
        // Distance to an edge is convex, so it never falls below its tangent at either end of the step.
        double lowest = standoff - strand->tolerance;
        if (min_of(after.gap, after.gap - dot(after.normal, shift)) >= lowest || travel == 0) continue;
        Contact before = edge_contact(edge, swing->from);
        lowest = min_of(lowest, before.gap);
        if (before.gap + dot(before.normal, shift) >= lowest || before.gap - standoff >= least_room ||
            lr_edge_gap(edge, swing->from, swing->to) >= lowest)
            continue;
        least_room = before.gap - standoff;
        normal = before.normal;
    }
    bead->clearance = max_of(clearance, 0);
    if (least_room == INFINITY) return false;
    if (!planes_add(planes, normal, -least_room)) planes->heights[0] = INFINITY; // boxed in: no point will do
    return true;
}

void lr_strand_move_among(Workspace *work, Strand *strand, uint32_t index, Vec *shift, Planes *planes,
                          Surfaces *close) {
    Bead *bead = &strand->beads.items[index];
    Vec wanted = *shift, made = wanted;
    double longest = taxicab(wanted) + 2 * strand->radius + 2 * END_SKIN * strand->tolerance, travel;
    Swing swing;
    swing.from = bead->point;
    swing.thickness = link_thickness(strand);
    do {
        if (planes->count > 0 && (!lr_planes_nearest(planes, wanted, strand->tolerance / 2, &made) ||
                                  dot(made, made) > longest * longest)) {
            made = (Vec){0, 0};
        }
        swing.to = add(swing.from, made);
        travel = taxicab(made);
        look_ahead(work, strand, index, travel, &swing);
    } while (find_obstruction(strand, &swing, travel, bead, planes, close));
    if (bead->clearance >= swing.sight) { // the nearest surface may be off the shortlist
        Swing wide = {swing.to, swing.to, *lr_strand_edges(work, strand, index, 0), .thickness = 0};
        find_obstruction(strand, &wide, travel, bead, planes, close);
    }
    if (travel > 0) step_to(work, strand, index, &swing);
    bead->has_fresh_contacts = false;
    *shift = made;
}

void lr_strand_move(Workspace *work, Strand *strand, uint32_t index, Vec *shift, Planes *planes) {
    Surfaces close;
    lr_strand_move_among(work, strand, index, shift, planes, &close);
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
