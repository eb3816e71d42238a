// Ropes on the rigid bodies of another engine. That engine goes on solving its own contacts and joints; the
// link works out what the ropes add. So that a rope's impulse is the right one, its solve has a copy of each
// contact and joint that the load reaches, called a shadow row.
//
// None of this is in the world's State: the engine cannot be wound back, so neither is what is known of it.
#pragma once

#include "dynamics/rows/rows.h"
#include "dynamics/winch.h"

#define LINK_GAP 1.5 // px left beside a rope that runs between two solids; see insets.c

// What the link knows of a slot. It is stale if the generation is not the slot's.
typedef struct {
    uint32_t generation;
    bool is_rider, is_tie;

    // An obstacle or a tie point on a rigid body.
    uint32_t rigid, next; // the next slot on the same one, or 0; ties come first
    Vec place;            // a tie point's, in the rigid body's frame
    double inset;         // by how much an obstacle is smaller than the shape that it stands for
    double girth;         // by how much that shape could be inset
    bool is_crowded;      // by another solid, with a line near

    // A rope's span.
    uint64_t solve;           // the last that it was in
    double refund;            // the impulse that it has spent on taking up excess length
    double towed, last_towed; // the excess that moves of a free end have given it, for this step and the last
    bool is_unfelt;           // the world holds it, but missed its pull in the last step; see pull_own_bodies
} LinkSlot;

// A pose with the unit vector of its angle, which is slow to work out.
typedef struct {
    Pose pose;
    Vec heading;
} Frame;

typedef struct {
    Frame frame;
    Pose start;     // of the move that is under way
    double pieces;  // that it needs
    uint32_t first; // the slot of a rider, or 0
    uint32_t body;  // its place in the solve that is under way, from 1; or a mark
    bool is_fixed;  // in the last solve that it had a rope in, no force could move it
} Rigid;

// A rigid body or one of the world's own, in a solve.
typedef struct {
    Vec center, velocity, free_velocity;
    double spin, free_spin;
    double mass, inertia;
    uint32_t dof, spin_dof;

    // See stiffen in solve.c.
    double sway_stiffness, turn_stiffness;

    // See let_winches_slip.
    Vec held_velocity;
    double added_rate;

    bool is_roped; // a leg ends on it
    Body *own;     // null for a rigid body
} LinkBody;

// A straight part of a taut path. Each end touches a body at `points`, and turns about `pivots`.
typedef struct {
    uint32_t bodies[2];
    Vec points[2], pivots[2];
    Vec direction;
    double length;
} Leg;

// A run of legs with one tension. A span is cut into sections at the solids that grip it by friction.
typedef struct {
    Rope *span;
    uint32_t first_leg, end_leg;
    double side;    // 1 for a rope's pull; -1 for a rod's push, which runs over the whole span
    bool is_last;   // of its span
    bool has_limit; // one section, the winch's, answers for the span's length
    double grip;    // the share of its tension that friction may take off before the next section
    uint32_t row;
    uint32_t slide;          // the dof of the rope's sliding from the next section into this one, or 0
    double holding;          // the impulse that only keeps it from getting longer
    double held_rate;        // at which it shortens with that
    double most_rate;        // see let_winches_slip
    double reeling;          // px/s that its winch asks for
    double wish, correction; // px/s: what is asked beyond that, and the part that corrects its length
} Section;

typedef struct {
    Ref span;
    double tension;
    double slide; // through the grip at its hand's end
    bool is_stalled;
} SpanResult;

typedef struct {
    Ref span;
    LariatEnd end;
} Tow;

// A leg with the disc that it leaves, or a link of slack.
typedef struct {
    Vec from, to, center;
    double radius;
} LinePart;

struct RigidLink {
    Array(LinkSlot) slots;
    Array(Rigid) rigids;
    Array(Tow) tows; // the free ends that have been moved past their limits since the last step
    uint64_t solves;
    uint32_t next_to_regrow;
    const Rigid *unseen; // while its ties go ahead of it; see move.c
    double stretch;      // of the most stretched rope, after the last move

    // From a solve to the update after it.
    Array(SpanResult) results;

    // Scratch, and the lists that calls return.
    RowSystem system;
    Array(LinkBody) bodies; // from 1; the first is the ground
    Array(Leg) legs;
    Array(Section) sections;
    Array(LinePart) parts;
    Array(size_t) loaded;
    Array(LariatBox) zones;
};

static inline LinkSlot *link_slot(const LariatWorld *world, uint32_t slot) {
    const RigidLink *link = world->link;
    LinkSlot *entry = slot < link->slots.count ? &link->slots.items[slot] : NULL;
    const Slot *real = &world->state.slots.items[slot];
    return entry && real->type != LARIAT_NOTHING && entry->generation == real->generation ? entry : NULL;
}

// Null unless the slot's object rides on a rigid body.
static inline LinkSlot *link_rider(const LariatWorld *world, uint32_t slot) {
    LinkSlot *entry = link_slot(world, slot);
    return entry && entry->is_rider ? entry : NULL;
}

#define FOR_EACH_RIDER(world, rigid, slot)                                                                   \
    for (uint32_t(slot) = (rigid)->first; (slot); (slot) = (world)->link->slots.items[slot].next)

static inline Shape *riding_shape(const LariatWorld *world, uint32_t slot) {
    return link_rider(world, slot) ? ref_find(world, slot_ref(world, slot), LARIAT_OBSTACLE) : NULL;
}

static inline Body *riding_tie(const LariatWorld *world, uint32_t slot) {
    return link_rider(world, slot) ? ref_find(world, slot_ref(world, slot), LARIAT_BODY) : NULL;
}

static inline bool rides_on(const LariatWorld *world, uint32_t slot, const Rigid *rigid) {
    const LinkSlot *rider = link_rider(world, slot);
    return rider && &world->link->rigids.items[rider->rigid] == rigid;
}

static inline bool same_pose(Pose a, Pose b) {
    return same_point(a.position, b.position) && a.angle == b.angle;
}

static inline double travel_of(const Shape *shape, Pose to) {
    return distance(shape->pose.position, to.position) +
           fabs(to.angle - shape->pose.angle) * lr_shape_reach(shape);
}

static inline Frame frame_of(Pose pose) {
    return (Frame){pose, from_angle(pose.angle)};
}

// Where a point of the world is in the frame.
static inline Vec frame_place(const Frame *frame, Vec point) {
    return rotate(sub(point, frame->pose.position), (Vec){frame->heading.x, -frame->heading.y});
}

// Where a tie belongs when its rigid body has this frame.
static inline Vec tie_target(const LariatWorld *world, const Frame *frame, uint32_t slot) {
    return add(frame->pose.position, rotate(world->link->slots.items[slot].place, frame->heading));
}

// The slot that holds a node of a path: the wrapped solid, or what the end is attached to. 0 for a free end.
static inline uint32_t node_holder(const LariatWorld *world, const Rope *span, uint32_t node) {
    const Nodes *nodes = &span->solver.path.nodes;
    if (node > 0 && node + 1 < nodes->count) return nodes->items[node].corner.obstacle;
    LariatEnd end = node == 0 ? LARIAT_ANCHOR : LARIAT_HAND;
    return rope_is_attached(world, span, end) ? span->attachments[end].slot : 0;
}

// In link.c. Makes the link if there is none yet. Null when memory runs out, as below.
RigidLink *lr_link_of(LariatWorld *world);
void lr_link_free(LariatWorld *world);
LinkSlot *lr_link_claim(LariatWorld *world, uint32_t slot);
Rigid *lr_link_rigid(LariatWorld *world, size_t number);
LinkSlot *lr_link_add(LariatWorld *world, uint32_t slot, const LariatRigidPose *pose);

// These fill `loaded`, the world's `objects`, and `zones`.
void lr_link_find_loaded(LariatWorld *world);
void lr_link_find_within(LariatWorld *world, Box box);
void lr_link_find_zones(LariatWorld *world, double dt);

// Whether a rigid body is on the line that starts with this span, and the line is taut or nearly so.
bool lr_link_is_due(const LariatWorld *world, Rope *first);

// A whole edit: moves a free end of a rope that has a rigid body to drag, which follows in the next step.
// False, with nothing done, for any other.
bool lr_link_tow(LariatWorld *world, Rope *span, LariatEnd end, Vec target);

// In update.c.
LariatStatus lr_link_update(LariatWorld *world, const LariatRigidPose *poses, size_t count, double dt);

// In clearance.c. Whether a rigid body's shapes are sure to touch nothing on the way, if its ties go with it
// and their lines keep the wraps that they have.
bool lr_link_has_clear_way(LariatWorld *world, const Rigid *rigid, const Frame *to);

// In move.c and insets.c. Each is a series of whole edits.
LariatStatus lr_link_move(LariatWorld *world, const LariatRigidPose *poses, size_t count);
double lr_link_room_to_inset(const Shape *shape);
LariatStatus lr_link_fit_insets(LariatWorld *world, const Rigid *rigid, Pose next);
LariatStatus lr_link_inset_for_ties(LariatWorld *world, Shape *shape);

// Looks at a few obstacles in turn, so that one that has come to rest gets its size back once the lines have
// left.
LariatStatus lr_link_regrow(LariatWorld *world);

// A copy takes an obstacle's place: at a pose, and smaller by `inset`.
LariatStatus lr_link_replace(LariatWorld *world, Shape *shape, Pose pose, double inset);

// In legs.c. Lists the legs and sections of the lines that bear on the rigid bodies of the solve.
void lr_link_add_lines(LariatWorld *world);

// In solve.c.
void lr_link_solve(LariatWorld *world, const LariatLinkStep *step, bool is_projecting,
                   LariatRigidImpulse *impulses);
