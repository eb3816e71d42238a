// Moving one bead, and its links with it.
#include "simulate/strand/move.h"

#include "simulate/strand/shortlist.h"
#include "solve/outline.h"

#define INSCRIBED 0.7 // half the side of a square within a unit circle

// A bead's step, and the edges that it or its links could meet: those within the horizon, or just a
// shortlist.
typedef struct {
    Vec from, to;
    Edges edges;
    bool is_shortlist;
    double sight; // the edges hold all that is this near to `to`
    Reaches reaches;
} Swing;

static bool comes_near(const Swing *swing, Vec pivot, const Edge *edge) {
    double margin = edge->radius + swing->reaches.thickness + distance(swing->from, swing->to);
    return squared_segment_distance(pivot, swing->to, edge->from) <= margin * margin;
}

// Whether a straight link from `pivot` to the bead surely catches nothing.
static bool swings_clear(const Swing *swing, Vec pivot) {
    Vec before = sub(swing->from, pivot), after = sub(swing->to, pivot);
    Box swept = box_grown(box_with(box_of(swing->from, swing->to), pivot), swing->reaches.thickness);
    for (uint32_t i = 0; i < swing->edges.count; i++) {
        const Edge *edge = &swing->edges.items[i];
        if (!edge->has_corner || edge->from.y - edge->radius > swept.high.y ||
            edge->from.x - edge->radius > swept.high.x || edge->from.x + edge->radius < swept.low.x ||
            edge->from.y + edge->radius < swept.low.y)
            continue;
        Vec corner = sub(edge->from, pivot);
        double reach = edge->radius + swing->reaches.thickness, first = cross(before, corner),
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
    double room = bead->clearance - swing->reaches.thickness, sight = strand->horizon - strand->radius;
    if (room > 0 && max_of(dot(link, link), dot(way, way)) < room * room) return false;
    return max_of(dot(old_link, old_link), dot(way, way)) > sight * sight || !swings_clear(swing, pivot);
}

static void drag_link(Workspace *work, Strand *strand, uint32_t link, LariatEnd end, const Swing *swing) {
    Path *path = lr_strand_open_link(work, strand, link, &work->link);
    if (!path) return;
    Probe probe = lr_strand_probe(work, strand, link + (end == LARIAT_HAND));
    if (swing->is_shortlist) { // it holds all that the link can meet
        Nearby *lent = &work->nearby[SHORTLIST_CACHE];
        lent->region = region_round(swing->to, INFINITY);
        lent->revision = work->solids->revision + 1;
        probe.nearby = lent;
    }
    lr_path_drag(&probe, path, end, &swing->to, 1);
    lr_strand_store_link(&work->memory, strand, link, path);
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

static inline void step_to(Workspace *work, Strand *strand, uint32_t index, const Swing *swing) {
    if (swing->is_shortlist ||
        !spans_all(strand, &swing->reaches, index, swing->to, strand->beads.items[index].clearance))
        swing_links(work, strand, index, swing);
    strand->beads.items[index].point = swing->to;
}

void lr_strand_carry(Workspace *work, Strand *strand, uint32_t index, const Vec *points, uint32_t count) {
    Bead *bead = &strand->beads.items[index];
    for (uint32_t i = 0; i < count; i++) {
        bead->clearance = max_of(bead->clearance - distance(bead->point, points[i]), 0);
        Swing swing = {bead->point, points[i], *lr_strand_edges(work, strand, index, 0),
                       .reaches = strand_reaches(strand)};
        step_to(work, strand, index, &swing);
    }
    bead->bulge = (Vec){0, 0};
    bead->has_fresh_contacts = false;
}

static inline Box with_link(Box box, const Strand *strand, uint32_t link, uint32_t far_bead) {
    const Bead *beads = strand->beads.items;
    if (beads[link].is_cut) return box;
    return beads[link].path ? box_union(box, lr_path_box(strand_path(strand, link)))
                            : box_with(box, beads[far_bead].point);
}

// Picks the edges for a step from a long list, which holds all that are within `reach`.
static void pick_edges(Workspace *work, Strand *strand, uint32_t index, double travel, double reach,
                       Swing *swing) {
    Box box = box_of(swing->from, swing->to);
    if (index > 0) box = with_link(box, strand, index - 1, index - 1);
    if (index + 1 < strand->beads.count) box = with_link(box, strand, index, index + 1);
    double least = swing->reaches.close;
    double sight =
        clamp(strand->beads.items[index].clearance + 2 * travel, least, least + strand_spacing(strand));
    box = box_union(box_grown(box, strand_margin(strand)), box_grown((Box){swing->to, swing->to}, sight));
    if (!box_holds(box_grown((Box){swing->from, swing->from}, INSCRIBED * reach), box)) return;
    swing->is_shortlist = true;
    swing->sight = sight;
    swing->edges = *lr_shortlist(work, &strand->caches.items[index / BEADS_PER_CACHE], box);
}

// Finds the edges for a step of at most `travel`.
static inline void look_ahead(Workspace *work, Strand *strand, uint32_t index, double travel, Swing *swing) {
    swing->is_shortlist = false;
    swing->sight = INFINITY;
    double reach = max_of(2 * travel + swing->reaches.close, strand->horizon);
    swing->edges = *lr_strand_edges(work, strand, index, reach);
    if (swing->edges.count > FEW_EDGES) pick_edges(work, strand, index, travel, reach, swing);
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
    double standoff = swing->reaches.standoff, range = swing->reaches.range, least_room = INFINITY;
    double clearance = clamp(strand->horizon - travel, 0, swing->sight),
           interest = standoff + max_of(range, travel);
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
        if (after.gap - standoff < range)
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
    swing.reaches = strand_reaches(strand);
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
        Swing wide = {swing.to, swing.to, *lr_strand_edges(work, strand, index, 0), .sight = INFINITY,
                      .reaches = swing.reaches};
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
