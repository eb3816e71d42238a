// A taut path: two ends and the corners wrapped between them. Every node is a disc with a signed radius, and
// every leg is the common tangent of two of them.
#pragma once

#include "geometry/solids.h"

// Tolerances by which two discs may overlap and still have the path between them: ROPE_SLOP, and a skin for
// each.
enum { MAX_SQUEEZE = ROPE_SLOP + 2 * ROPE_SKIN };

typedef struct {
    Vec center;
    double reach;  // side * radius, but at least a skin; 0 at an end
    double radius; // the corner's and the rope's
    double span;   // of the arc, signed like `reach`
    Vec direction; // of the leg that leaves this node
    double leg;    // its length
    double start;  // where its arc begins, on a tape along the path; see path_distance_to
    CornerId corner;
    float tension_ratio; // of the leg after it to the one before, where friction makes them differ; else 0
    bool is_stranded;    // its obstacle pinched the path here and went on without it
    bool is_folded;      // only within a sweep; see fold.h
} Node;

typedef Array(Node) Nodes;

// The nodes as they were before an edit. Those from `head` up to `tail` have not been touched, and are still
// in the path, `shift` places further on. Only the others are here. All three are 0 once that is all of them.
typedef struct {
    Nodes nodes;
    uint32_t head, tail;
    int32_t shift;
    uint32_t
        intact; // an index of the path as it is, which falls to each node that is touched, in an edit or not
} Journal;

// The nodes of a path that a sweep leaves out; see fold.h.
typedef struct {
    uint32_t first, end;
} Fold;

enum { BUNDLE_LEGS = 64 };

// See bundles.h.
typedef struct {
    Box box;           // round the discs
    double widest;     // of their radii
    bool has_odd_node; // which is stranded, or due for release
} Bundle;

typedef struct {
    Array(Bundle) list;
    int32_t origin; // the node at which that starts
    uint32_t first; // the list still holds from this node on, up to Journal.intact
} Bundles;

// What only a long path needs. No result depends on it.
typedef struct {
    uint32_t headroom; // nodes of storage before the anchor, so Path.nodes grows only through path_reserve
    Nodes spare;       // see Reversal
    Bundles bundles;
    Fold lagging; // nodes that have yet to turn with the mover, between two pieces of its move
} PathAids;

typedef struct {
    Nodes nodes; // the anchor, the wraps, the hand
    double radius;
    Journal journal;
    PathAids *aids; // may be null
} Path;

typedef struct {
    Vec direction;
    double length;
} Tangent;

#define LEAST_SQUARE 1e-200 // keeps a square that has underflowed out of a division

// Discs that overlap have no tangent; the direction then carries on from the one that they had when they
// touched.
static inline Tangent tangent_between(Vec from, double from_reach, Vec to, double to_reach, Vec fallback) {
    Vec offset = sub(to, from);
    double squared = dot(offset, offset), step = to_reach - from_reach;
    if (squared <= step * step + LEAST_SQUARE)
        return (Tangent){unit_or(mul(perp(offset), -step), fallback), 0};
    double length = sqrt(squared - step * step);
    return (Tangent){mul(rotate(offset, (Vec){length, -step}), 1 / squared), length};
}

// Where a rope that runs in `direction` touches the node.
static inline Vec node_contact(const Node *node, Vec direction) {
    return add_scaled(node->center, perp(direction), -node->reach);
}

// All within `reach` of the leg that leaves this node.
static inline Region leg_region(const Node *node, double reach) {
    return (Region){node_contact(node, node->direction), node_contact(node + 1, node->direction), reach};
}

static inline double node_arc(const Node *node) {
    return node->radius * fabs(node->span);
}

// Where its leg ends, on the same tape as `start`.
static inline double node_end(const Node *node) {
    return node->start + node_arc(node) + node->leg;
}

static inline Box node_box(const Node *node) {
    return box_grown((Box){node->center, node->center}, fabs(node->reach));
}

// Whether it is a wrap that goes where this solid goes.
static inline bool is_carried(const Shape *shape, const Node *node) {
    return node->reach != 0 && node->corner.obstacle == shape->obstacle && !node->is_stranded;
}

// The last node, up to `limit`, that the solid carries in a row with this one. None before it is due for
// release.
static inline uint32_t path_coil_end(const Path *path, uint32_t index, const Shape *shape, uint32_t limit) {
    const Node *node = path->nodes.items + index, *last = path->nodes.items + limit;
    if (!is_carried(shape, node)) return index;
    while (node < last && node->span * node->reach >= 0 && is_carried(shape, node + 1)) node++;
    return (uint32_t)(node - path->nodes.items);
}

static inline double corner_reach(const Probe *probe, const Path *path, const Edge *edge) {
    return max_of(edge->radius + path->radius, ROPE_SKIN * probe->tolerance);
}

static inline Node node_at_corner(const Probe *probe, const Path *path, const Edge *edge, double side) {
    return (Node){.center = edge->from,
                  .reach = side * corner_reach(probe, path, edge),
                  .radius = edge->radius + path->radius,
                  .corner = edge->id};
}

// The angle from `arriving` to `leaving`, with the whole turns that bring it nearest to `guess`.
static inline double span_near(Vec arriving, Vec leaving, double guess) {
    double angle = angle_between(arriving, leaving), turns = (guess - angle) * (0.5 / PI);
    if (fabs(turns) < 0.5) return angle;
    return angle + 2 * PI * (double)(int64_t)(turns + 0.5 * sign_of(turns));
}

static inline Vec path_end(const Path *path, LariatEnd end) {
    return path->nodes.items[end == LARIAT_HAND ? path->nodes.count - 1 : 0].center;
}

// The length of the path before a node's arc. The tape need not read 0 at the anchor, so that can move
// without a change to the rest.
static inline double path_distance_to(const Path *path, const Node *node) {
    return node->start - path->nodes.items->start;
}

static inline double path_length(const Path *path) {
    return path_distance_to(path, &array_last(&path->nodes));
}

static inline uint32_t path_wrap_count(const Path *path) {
    return path->nodes.count - 2;
}

// The leg at one end, pointing away from that end.
static inline Tangent path_end_leg(const Path *path, LariatEnd end) {
    const Node *node = &path->nodes.items[end == LARIAT_HAND ? path->nodes.count - 2 : 0];
    return (Tangent){end == LARIAT_HAND ? neg(node->direction) : node->direction, node->leg};
}

// Null if memory runs out.
static inline PathAids *path_aids(Memory *memory, Path *path) {
    return path->aids ? path->aids : (path->aids = lr_allocate(memory, sizeof(PathAids)));
}

static inline bool path_lags(const Path *path) {
    return path->aids && path->aids->lagging.end > 0;
}

// Takes nodes from the headroom, or gives them to it if `growth` is negative.
static inline void path_extend_head(Path *path, int32_t growth) {
    path->nodes.items -= growth;
    path->nodes.count += growth;
    path->nodes.capacity += growth;
    path->aids->headroom -= growth;
}

// Slides the nodes to the start of their storage.
void lr_path_drop_headroom(Path *path);

static inline bool path_reserve(Memory *memory, Path *path, uint32_t count) {
    if (count > path->nodes.capacity) lr_path_drop_headroom(path);
    return array_reserve(memory, &path->nodes, count);
}

// Makes the path one straight leg.
bool lr_path_lay(Memory *memory, Path *path, Vec anchor, Vec hand);
bool lr_path_copy(Memory *memory, Path *path, const Path *source);
void lr_path_free(Memory *memory, Path *path);

// After a bitwise copy, which is fit to be freed even if this fails.
bool lr_path_unshare(Memory *memory, Path *path);

// Swaps anchor and hand, exactly.
void lr_path_reverse(Path *path);
void lr_nodes_reverse(Node *nodes, uint32_t count); // and leaves their `start` unmeasured

// Recomputes each node's `start`.
void lr_path_measure(Path *path);

Box lr_path_box(const Path *path);
bool lr_path_wraps_obstacle(const Path *path, uint32_t obstacle);

// The node whose arc or leg holds the place this far along.
uint32_t lr_path_locate(const Path *path, double along);
LariatPlace lr_path_place(const Path *path, double along);
LariatPlace lr_path_nearest(const Path *path, Vec point);

// An edit can be undone, and costs only as much as it changes. Code that writes a node calls path_touch
// first.
bool lr_path_begin(Memory *memory, Path *path);
void lr_path_undo(Path *path);

static inline void journal_close_gap(Journal *journal) {
    if (journal->head == journal->tail) journal->head = journal->tail = journal->shift = 0;
}

// Of this node and all after it.
static inline void path_touch(Path *path, uint32_t index) {
    Journal *journal = &path->journal;
    if (index < journal->intact) journal->intact = index;
    while (journal->tail + journal->shift > index) {
        journal->tail--;
        journal->nodes.items[journal->tail] = path->nodes.items[journal->tail + journal->shift];
        journal_close_gap(journal);
    }
}

// The node that had this index when the edit began.
static inline const Node *path_node_before(const Path *path, uint32_t index) {
    const Journal *journal = &path->journal;
    bool is_untouched = index >= journal->head && index < journal->tail;
    return is_untouched ? &path->nodes.items[index + journal->shift] : &journal->nodes.items[index];
}

static inline void path_commit(Path *path) {
    Journal *journal = &path->journal;
    journal->nodes.count = journal->head = journal->tail = journal->shift = 0;
    if (path->aids) path->aids->lagging.end = 0;
}

// Moves the hand in a straight line that is clear of solids, catching and releasing corners on the way.
void lr_path_sweep(const Probe *probe, Path *path, Vec to);

// The same for either end, through several points.
void lr_path_drag(const Probe *probe, Path *path, LariatEnd end, const Vec *points, uint32_t count);
