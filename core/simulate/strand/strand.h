// A string of beads that can never pass through a solid: the geometry under a rope's slack and under a chain.
//
// Beads move swept and keep the full radius clear. Each link is a tiny taut path of half that radius, dragged
// by its two beads, so the strand keeps its way round every obstacle by construction. Nearly all links are
// straight and store nothing.
#pragma once

#include "geometry/planes.h"
#include "solve/workspace.h"

typedef struct {
    Vec point;
    double clearance; // no surface is nearer than this
    Vec bulge;        // added when drawing, so that a curve through beads on a rim does not sink into it
    uint32_t path;    // of the link to the next bead, from 1; 0 while it is straight
    bool is_cut;      // there is no link to the next bead
    bool is_corner;   // the drawn line goes through it
    bool has_fresh_contacts; // its Contacts were found where it is now
} Bead;

enum { CELLS = 32 }; // across a cache, each way; one is about half a link wide
enum { LOW_X, LOW_Y, HIGH_X, HIGH_Y, SIDES };

// Where 64 of a cache's edges lie; see shortlist.c.
typedef struct {
    uint64_t bits[SIDES][CELLS];
} EdgeSets;

// The edges round a few beads.
typedef struct {
    Nearby nearby;
    Array(EdgeSets) sets;
} BeadCache;

typedef struct {
    Array(Bead) beads;
    Array(Path) paths;
    Array(uint32_t) spare_paths;
    Array(BeadCache) caches;
    Array(uint32_t) crushers; // for each bead the obstacle that holds it, or 0; empty if none does
    double radius;
    double horizon; // how far a bead looks for surfaces: LINKS_IN_HORIZON links, and more than the radius
    double tolerance;
    uint64_t unborn; // these two as in Probe
    uint32_t viewer;
} Strand;

enum {
    LINKS_IN_HORIZON = 4, // further would list more edges, and nearer would search more often
    BEADS_PER_CACHE = 8   // neighbours see much the same edges
};

#define OPEN_RADII 1.25   // of clearance, beyond which a link needs no test: the radius, and the most bulge
#define CONTACT_RANGE 0.2 // of a link and a radius

// A link as its beads feel it. Both directions point from the first bead to the second.
typedef struct {
    double length;
    Vec leaving, arriving;
    double first_leg, last_leg;
    bool is_straight;
} Link;

static inline const Path *strand_path(const Strand *strand, uint32_t link) {
    uint32_t path = strand->beads.items[link].path;
    return path ? &strand->paths.items[path - 1] : NULL;
}

static inline Link strand_link(const Strand *strand, uint32_t link) {
    const Path *path = strand_path(strand, link);
    if (path) {
        Tangent first = path_end_leg(path, LARIAT_ANCHOR), last = path_end_leg(path, LARIAT_HAND);
        return (Link){path_length(path), first.direction, neg(last.direction),
                      first.length,      last.length,     false};
    }
    Vec offset = sub(strand->beads.items[link + 1].point, strand->beads.items[link].point);
    double length = norm(offset);
    Vec direction = length > 0 ? mul(offset, 1 / length) : (Vec){1, 0};
    return (Link){length, direction, direction, length, length, true};
}

bool lr_strand_unshare(Memory *memory, Strand *strand);
bool lr_strand_add_caches(Memory *memory, Strand *strand, uint32_t beads);
void lr_strand_free(Memory *memory, Strand *strand);

// Makes room for this many beads, all new ones zeroed. After a failure below, a strand is fit only for this
// with 0.
bool lr_strand_resize(Memory *memory, Strand *strand, uint32_t count);

// Holds the beads, the links and all that they look at.
Box lr_strand_box(const Strand *strand);
double lr_strand_length(const Strand *strand);

// Call when the solids nearby or `unborn` change.
void lr_strand_forget(Strand *strand);

// Sees the solids through the cache of the beads round this one.
Probe lr_strand_probe(Workspace *work, Strand *strand, uint32_t bead);

void lr_strand_search(Workspace *work, Strand *strand, uint32_t bead, double reach);

// The edges within the horizon of a bead, or within `reach` if that is more.
static inline const Edges *lr_strand_edges(Workspace *work, Strand *strand, uint32_t bead, double reach) {
    const Nearby *nearby = &strand->caches.items[bead / BEADS_PER_CACHE].nearby;
    reach = max_of(reach, strand->horizon);
    if (!nearby_is_current(nearby, work->solids) ||
        !region_holds_disc(&nearby->region, strand->beads.items[bead].point, reach)) {
        lr_strand_search(work, strand, bead, reach);
    }
    return &nearby->edges;
}

// How far a bead's centre keeps from an edge's surface.
static inline double strand_standoff(const Strand *strand) {
    return max_of(strand->radius, END_SKIN * strand->tolerance);
}

// The clearance beyond which a link needs no test.
static inline double strand_margin(const Strand *strand) {
    return OPEN_RADII * strand->radius + END_SKIN * strand->tolerance;
}

static inline double strand_spacing(const Strand *strand) {
    return (strand->horizon - 2 * strand->radius) / LINKS_IN_HORIZON;
}

// The room within which a bead keeps a contact. One that slides round a rim leaves it by about this in a
// step.
static inline double strand_contact_range(const Strand *strand) {
    return (strand_spacing(strand) + strand->radius) * CONTACT_RANGE;
}

// A solid that crushes a bead against another holds it, and its neighbours, until it has gone again.
static inline bool strand_is_held(const Strand *strand, uint32_t bead) {
    return bead < strand->crushers.count && strand->crushers.items[bead];
}

// Such a link is straight, and may lie in a solid.
static inline bool strand_is_clamped(const Strand *strand, uint32_t link) {
    return strand_is_held(strand, link) && strand_is_held(strand, link + 1);
}

// A link as a path, straight or not, in `scratch` if need be; and the way to store a changed one.
Path *lr_strand_open_link(Workspace *work, Strand *strand, uint32_t link, Path *scratch);
void lr_strand_store_link(Memory *memory, Strand *strand, uint32_t link, const Path *path);

// Takes a bead through points whose way is known to be clear, dragging its links.
void lr_strand_carry(Workspace *work, Strand *strand, uint32_t index, const Vec *points, uint32_t count);

// Moves a bead as near to `shift` as the solids allow, and sets `shift` to what it did. `planes` starts with
// any limits that the caller knows, relative to the bead, and gains those of the surfaces that it meets.
void lr_strand_move(Workspace *work, Strand *strand, uint32_t index, Vec *shift, Planes *planes);

typedef struct {
    Vec normal;
    double room; // beyond the standoff
    uint32_t obstacle;
} Surface;

enum { MAX_SURFACES = 6 }; // the nearest; where four tiles meet, many edges share one corner

typedef struct {
    int count;
    Surface items[MAX_SURFACES];
} Surfaces;

// The same, and lists the surfaces that are then within strand_contact_range.
void lr_strand_move_among(Workspace *work, Strand *strand, uint32_t index, Vec *shift, Planes *planes,
                          Surfaces *close);

// Whether a link stays in the open while neither bead moves further than `travel`. When both links of a bead
// do, strand_drift can stand in for lr_strand_move.
static inline bool strand_is_open(const Strand *strand, uint32_t link, double length, double travel) {
    const Bead *bead = &strand->beads.items[link];
    double room = travel + strand_margin(strand);
    return bead->clearance > room && bead[1].clearance > room && !bead->path &&
           bead->clearance + bead[1].clearance - length > 2 * room;
}

// What a step asks of a bead.
typedef struct {
    Vec shift;
    double travel; // the length of that
    double length; // of the link to the next bead
} BeadMove;

// Judged before either bead moves.
static inline bool strand_stays_open(const Strand *strand, const BeadMove *moves, uint32_t link) {
    return strand_is_open(strand, link, moves[link].length,
                          max_of(moves[link].travel, moves[link + 1].travel));
}

static inline void strand_drift(Strand *strand, uint32_t index, Vec shift, double travel) {
    Bead *bead = &strand->beads.items[index];
    bead->point = add(bead->point, shift);
    bead->clearance -= travel;
}

// Slides a bead along its link toward the neighbour on the side of `end`.
void lr_strand_slip(Workspace *work, Strand *strand, uint32_t index, LariatEnd end, double travel);

// Carries the strand through one piece of motion. `ends`, by LariatEnd, are tracks for the end beads, or null
// to push them like the rest. False if a bead was crushed or a link pinched, which are held from then on. A
// bead that a wedge would squeeze out more than `max_gain` times as far as the obstacle moves counts as
// crushed.
bool lr_strand_sweep_obstacle(Workspace *work, Strand *strand, const Motion *motion, const Track *ends[2],
                              double max_gain);

// Lets go of the beads that are free again, and of all if any is in the box `freed`, which may be null. True
// if any was let go; its links may then run through solids.
bool lr_strand_loosen(Workspace *work, Strand *strand, const Box *freed);

// After the solids in a box have changed: lowers the beads' clearances to suit, and returns whether any link
// is close enough to feel it.
bool lr_strand_notice(Strand *strand, Box box);

// Straightens the links that wrap an obstacle that is gone.
void lr_strand_lose(Workspace *work, Strand *strand, uint32_t obstacle);

// Whether the links that meet the box are clear of solids.
bool lr_strand_is_clear(Workspace *work, Strand *strand, Box within);

// Takes a link round the solids that it runs through. False if it has no way. Its beads must be in the open.
bool lr_strand_route_link(Workspace *work, Strand *strand, uint32_t link);

// The rest, in respace.c, are for a strand with no cut link.

// Lays beads along a path, `step` apart but for the last link.
bool lr_strand_lay(Workspace *work, Strand *strand, const Path *path, uint32_t links, double step);

// Replaces the links from bead `first` to bead `last` with `links` even ones along the same line.
bool lr_strand_respace(Workspace *work, Strand *strand, uint32_t first, uint32_t last, uint32_t links);

// Pulls as few of the first links tight as will make the strand no longer than `length`. Returns how many.
uint32_t lr_strand_straighten(Workspace *work, Strand *strand, double length);

// If the taut way between two beads is longer than `least`, spreads the beads between them along it, in
// proportion to their `marks`: the material before each.
bool lr_strand_pull_taut(Workspace *work, Strand *strand, uint32_t first, uint32_t last, const double *marks,
                         double least);

// Spreads the beads between two along a fresh route. False, with nothing changed, if there is none.
bool lr_strand_bypass(Workspace *work, Strand *strand, uint32_t first, uint32_t last);

// Whether the strand takes the same way round every solid that it sees as a path with the same ends.
bool lr_strand_matches(Workspace *work, Strand *strand, const Path *path);
