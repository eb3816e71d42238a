// An island is a set of bodies and ropes that can act on each other. It is a scratch model: the solver moves
// its own copies of their positions and paths, and lr_island_commit then takes the real ones the same way by
// swept geometry. So the model may be approximate, or be thrown away, and still nothing tunnels and no rope
// changes sides.
//
// The model also keeps the one clock. A game moves obstacles and rope ends before an update, and they push
// bodies at once. The model winds all of that back to the start of the update, and then moves these drivers
// and the bodies together, step by step.
#pragma once

#include "dynamics/rows/rows.h"
#include "world/grip.h"
#include "world/moves.h"

#define NO_BODY UINT32_MAX

#define LONGEST_STEP (1 / 120.0) // seconds

// An island of more bodies than this is large, and gives up some accuracy to bound the cost of a crash.
#define FINE_ISLAND 6
#define EXACT_HEAP 24 // the same limit for a heap of loose solid bodies

// px/s at which a rope that is too long after a snag draws its bodies back: a brisk walk.
#define TAKE_UP_SPEED 150.0

enum {
    SHORT_PROJECTION = 40,
    LONG_PROJECTION = 4096
}; // rounds: in an update, and for a call that may move far

// A driven row may spend this many times the island's momentum in half a step.
#define DRIVE_STRENGTH 4

// A wedge or a lever may make a body this many times faster than whatever drives it. Past that, the driver
// slips.
#define MAX_SPEED_GAIN 5

typedef struct {
    Body *body;
    double mass;  // as the rows see it; INFINITY if they cannot move it
    uint32_t dof; // 0 if they cannot
    Vec position, velocity;
    Vec shift;                         // through the step
    Vec acceleration;                  // by gravity and applied forces
    Vec start_velocity;                // of the step
    double rest_time;                  // before the commit, whose edits wake it
    Vec drifted_to;                    // before the step's projection
    Vec projected_from, kept_velocity; // during a projection
    double kept_mass;
    Vec towed_along; // the direction of a rope that a winch or a driver is shortening, or 0

    // Lists of its neighbours.
    uint32_t first_partner; // bodies that it may hit
    uint32_t first_rope;    // ropes that may wrap it
    uint32_t first_link;    // links of chains that it may tread on
    uint32_t first_contact; // from 1

    ContactRecord touched[MAX_CONTACTS]; // so far in this update
    int touched_count;
    bool is_waiting, has_moved; // while it is committed
} IslandBody;

// What moves a point through a step. All zeros stands still.
typedef struct {
    const IslandBody *body;
    const Move *move;
    Vec velocity; // if it is neither of those
} Carrier;

// A rope, or one span of a gripped one.
typedef struct {
    Rope *rope;
    Path path;
    double unmodelled_length; // of the real path, before this one's start
    uint32_t ends[2];         // bodies, by LariatEnd, or NO_BODY
    Carrier carriers[2];
    bool can_wraps_move;
    uint32_t first_solid; // a list of the solid bodies that it may wrap
    double limit;         // its max_length
    double limit_rate;    // px/s at which the game is raising that through the update
    double allowance;     // by how much it may miss its limits, because it already did
    double slop;          // lengths closer than this count as equal
    bool is_elastic;
    bool was_too_long; // when the update began
    bool is_loaded;    // a body that can move has been on it

    // The grip at the hand's end of the span.
    uint32_t slide_dof; // 0 while it holds fast
    double slid;        // in all

    uint32_t first_section, end_section;
    uint32_t main_row; // of the section that has the spare length
    uint32_t push_row; // of a rod
    double push_bend;
    // Of a bungee, in the step; see springs.c.
    double stiffness, start_stretch, resistance, known_damping, slide_gain;

    bool is_pushing, is_reeling_in;
    double start_limit;          // when the update began
    double kept_limit;           // during a projection in which its winch gives way
    double impulse;              // in the step
    double pull;                 // the force in the last step
    double total_impulse;        // in the update
    bool is_stalled;             // its winch or its drivers did not get their way in the step
    bool is_culprit, is_excused; // in a projection: it had an error at the start; it is left out
} IslandRope;

// The legs of a rope between two wraps with friction. They have one tension, and one row.
typedef struct {
    uint32_t first_node, last_node, row;
    double bend; // the length that they gain in the step because they turn
} RopeSection;

// A surface: an edge where it is now, and what moves it.
typedef struct {
    Edge edge;
    Carrier carrier;
    bool is_soft; // a body or a standoff, which no real sweep keeps a body out of
} CarriedEdge;

// A surface in a body's way, as a plane.
typedef struct {
    uint32_t body, next; // the next of the same body, from 1
    CornerId edge;
    Carrier carrier;
    Vec normal; // toward the body
    double gap;
    bool is_face, is_soft;
    uint32_t row;
    double impulse;    // in the step
    Vec force;         // as in a ContactRecord
    bool has_friction; // in the row after its own
} BodyContact;

typedef struct {
    uint32_t index, next; // `next` is from 1
} Neighbour;

typedef struct {
    const Strand *strand;
    Vec from, to;
} NearLink;

// A corner that a leg has passed over.
typedef struct {
    Node wrap;
    bool is_caught;
} PassedCorner;

struct Island {
    LariatWorld *world;
    const Object *seed;
    Array(IslandBody) bodies;
    Array(IslandRope) ropes; // those up to the capacity keep their paths' storage
    Array(Neighbour) neighbours;
    Array(NearLink) links;
    double reach; // nothing that is further than this from the island can meet it
    int regathers;
    bool may_truncate_paths; // so that a long one is modelled by its last wraps alone
    bool needs_whole_paths;  // a truncated one has let go of nearly all of those
    double mass, tolerance;
    double standoff; // the largest of its lines'

    // The update's length, the step's, and the time left when the step began. Outside an update, dt is 0.
    double dt, step, left;
    double driver_step;      // the time through which the drivers move in it: none, in a projection
    double unprojected_time; // the time since the last projection
    bool has_drivers;        // something that the game moves has been near
    bool has_contacts;       // some body has touched something

    // Of the step.
    RowSystem system;
    uint32_t end_of_body_dofs;
    Array(RopeSection) sections;
    Array(BodyContact) contacts;
    double momentum;        // the sum of the bodies', with some steps of the forces
    double ground_friction; // the force that it takes to drag them all
    bool is_bent;           // a round of a projection whose rows have bends
    bool has_drifted;       // so that points are given at its end
    bool is_slipping;       // the drivers have had to
    double driver_speed;    // the highest

    // What is to be committed.
    Numbers keyframes; // the share of the update that was left at each
    Points trail;      // for each keyframe, each body's position
    Array(LariatEvent) hits;

    Tree movers; // of the update's Moves, by the boxes that they sweep
    Array(CarriedEdge) surfaces;
    Array(PassedCorner) crossings;
    Nodes swept;
    Edges edges;
    Points pieces;
};

#define FOR_EACH_BODY(island, body) FOR_EACH_IN(IslandBody, body, (island)->bodies)
#define FOR_EACH_ROPE(island, rope) FOR_EACH_IN(IslandRope, rope, (island)->ropes)
#define FOR_EACH_CONTACT(island, contact) FOR_EACH_IN(BodyContact, contact, (island)->contacts)
#define FOR_EACH_NEIGHBOUR(island, first, neighbour)                                                         \
    for (const Neighbour *(neighbour) = (first) ? &(island)->neighbours.items[(first)-1] : NULL;             \
         (neighbour);                                                                                        \
         (neighbour) = (neighbour)->next ? &(island)->neighbours.items[(neighbour)->next - 1] : NULL)

#define FOR_EACH_CONTACT_OF(island, body, contact)                                                           \
    for (const BodyContact *(contact) =                                                                      \
             (body)->first_contact ? &(island)->contacts.items[(body)->first_contact - 1] : NULL;            \
         (contact); (contact) = (contact)->next ? &(island)->contacts.items[(contact)->next - 1] : NULL)

static inline Memory *island_memory(const Island *island) {
    return world_memory(island->world);
}

// How far apart two solids keep when a line is between them: a little more than its thickness.
#define STANDOFF_RADII 2.001

static inline double rope_standoff(const Solver *solver) {
    return STANDOFF_RADII * solver->path.radius + 64 * solver_slop(solver);
}

static inline double chain_standoff(const Strand *strand) {
    return STANDOFF_RADII * strand->radius + 64 * END_SKIN * strand->tolerance;
}

static inline bool is_near_line(const IslandBody *body) {
    return body->first_rope || body->first_link;
}

static inline bool is_dynamic(const IslandBody *body) {
    return body && body->mass < INFINITY;
}

// By how much a rope is longer than its limit; negative while it has some to spare.
static inline double rope_excess(const IslandRope *rope) {
    return path_length(&rope->path) - rope->limit;
}

// Below which it pushes; 0 unless there is a body on an end to push.
static inline double rope_least_length(const IslandRope *rope) {
    double least = rope->rope->settings.min_length;
    return least > 0 && (is_dynamic(rope->carriers[0].body) || is_dynamic(rope->carriers[1].body))
               ? min_of(least, rope->limit)
               : 0;
}

// The acceleration with which a contact's two sides are pressed together.
static inline double contact_pressure(const Island *island, const BodyContact *contact) {
    Vec other = contact->carrier.body ? contact->carrier.body->acceleration : (Vec){0, 0};
    return dot(sub(other, island->bodies.items[contact->body].acceleration), contact->normal);
}

// Of two bodies, the bouncier's.
static inline double contact_restitution(const Island *island, const BodyContact *contact) {
    return max_of(island->bodies.items[contact->body].body->restitution,
                  contact->carrier.body ? contact->carrier.body->body->restitution : 0);
}

// The span beyond a grip, or null if there is none in the island.
static inline IslandRope *island_next_span(const Island *island, const IslandRope *rope, LariatEnd toward) {
    const Rope *next = span_next(island->world, rope->rope, toward);
    return next && next->island_index ? &island->ropes.items[next->island_index - 1] : NULL;
}

// gather.c ------------------------------------------------------------------------------------------------

// Models a body or a rope, and all that can act on it while nothing goes further than half the reach. A seed
// that is a body is the first, even if it is immovable. Null if memory runs out; otherwise call
// lr_island_release before the next.
Island *lr_island_gather(LariatWorld *world, Object *seed, double reach, bool may_truncate_paths);
void lr_island_release(Island *island);

// After a commit: starts the model again from the real objects, outside any update.
void lr_island_resync(Island *island);

// If a body has gone too far for the island's reach, or a truncated path has run out, releases it and
// returns a reach with which to start again. Else 0.
double lr_island_outgrown(Island *island);

// The world's one island, for its scratch. Null if memory runs out.
Island *lr_island_of(LariatWorld *world);
void lr_island_free(Memory *memory, Island *island);

// advance.c -----------------------------------------------------------------------------------------------

// Moves every body by its shift and the drivers through the step, which may be negative. The paths follow.
void lr_island_advance(Island *island);

// Adds the bodies' positions to what will be committed.
void lr_island_keyframe(Island *island);

// contacts.c ----------------------------------------------------------------------------------------------

// Lists the surfaces that the bodies rest against, or are within a reach of.
void lr_find_contacts(Island *island, double reach);

// Sweeps each body along its shift. If `may_add` and that meets new surfaces, adds them to the contacts and
// returns true; otherwise leaves the shifts clear of whatever stands still.
bool lr_sweep_contacts(Island *island, bool may_add);

// How far the bodies have sunk into soft surfaces, in all.
double lr_island_overlap(Island *island);

// The first surface in the way of a body's shift, as a contact, and the share of the shift before it.
bool lr_first_contact(Island *island, const IslandBody *body, BodyContact *contact, double *share);

// In standoff.c. The room that a solid body must leave for the lines between it and a surface, during a
// shift.
double lr_standoff(const Island *island, const IslandBody *body, const CarriedEdge *surface, Vec shift);

// rope_rows.c, springs.c, contact_rows.c ------------------------------------------------------------------

typedef enum {
    PHASE_DRIFT,   // velocities with which the step ends within every limit
    PHASE_REST,    // velocities that lead no further into any limit
    PHASE_PROJECT, // a step of unit time from rest, whose velocities are shifts that mend positions
} Phase;

void lr_add_rope_rows(Island *island, Phase phase);
void lr_add_contact_rows(Island *island, Phase phase);

// For a bungee, or the first of a run of its spans that sliding grips join; and then for the row of each.
void lr_tune_springs(Island *island, IslandRope *first, Phase phase);
void lr_plan_spring(const Island *island, IslandRope *rope, Row *row, Phase phase);

// Has each rope's rows allow for the turning of its legs, at the solved velocities. Returns the largest
// change, in slops.
double lr_allow_for_bends(Island *island);

// Asks a row for a velocity. Standing still is always possible, but going faster may not be, so that gets a
// limited impulse.
static inline void ask_velocity(const Island *island, Row *row, double velocity) {
    row->target_velocity = velocity;
    if (velocity <= 0) return;
    row->min_velocity = 0;
    row->max_impulse = DRIVE_STRENGTH *
                       (island->mass * velocity + island->momentum + island->ground_friction * island->step);
}

// The shortest leg at a body that can move, but no less than a share of that body's size.
double lr_rope_lever(const Island *island, const IslandRope *rope);

// The sum of the inverse masses of the bodies that can move on it.
double lr_rope_inverse_mass(const Island *island, const IslandRope *rope);

// Whether it has a body that can move, or a grip that can slide.
bool lr_rope_can_yield(const Island *island, const IslandRope *rope);

// Lists the bodies' velocities and the rows of a phase.
void lr_island_list_rows(Island *island, Phase phase);

// step.c, step_size.c, bounce.c ---------------------------------------------------------------------------

// Takes the model through an update.
void lr_island_simulate(Island *island, double dt);

// The length of the next step, given the work of the last. It spends one of `timed_bounces` to end at an
// impact.
double lr_island_next_step(Island *island, double last_work, int *timed_bounces);

// Adds to what the body has touched in this update, and to the hits if the contact is new.
void lr_note_contact(Island *island, IslandBody *body, uint32_t other, Vec normal, double speed, Vec force);

// After a step: notes what each body touched, and returns whether any bounced.
bool lr_island_bounce(Island *island);

// work.c --------------------------------------------------------------------------------------------------

// Whether many bodies on ropes have met the scenery in an update.
bool lr_island_is_landing(const Island *island);

// Sets the work that the exact solver may do in the whole update, from what the island has met so far.
void lr_island_limit_work(Island *island);

// Whether projections have done all the work that an update, or one call outside it, allows them.
bool lr_island_is_spent(const Island *island);

// Whether a step's errors are left to the last projection of the update.
bool lr_island_defers_projection(const Island *island);

// riding.c ------------------------------------------------------------------------------------------------

// Before the first step: spreads over the update the change in velocity of what the body stood on.
void lr_smooth_ride(const Island *island, IslandBody *body);

// After the last: keeps the contact of a rider whose platform has dropped from under it by a hair.
void lr_keep_footing(Island *island, IslandBody *model);

// project.c -----------------------------------------------------------------------------------------------

// By how much the path is longer than the rope allows, or shorter. 0 within rounding.
double lr_rope_error(const IslandRope *rope);

// Leaves to the updates whatever error each rope had before the edit.
void lr_island_allow_old_errors(Island *island);

// One round, in which a body's velocity is the shift that it asks for. Returns the furthest that a body or a
// grip went.
double lr_island_take_round(Island *island, double travel);

// Passes material through each sliding grip, at its solved velocity for this time.
void lr_island_slide_grips(Island *island, double time);

// How far the ropes are from their limits and the bodies sunk in each other, in all, beyond the allowances.
double lr_island_error(Island *island);

// Moves the bodies, none further than `travel`, until there is no error or they are blocked. Velocities do
// not change. Returns the error that is left.
double lr_island_project(Island *island, int rounds, double travel);

// unwind.c ------------------------------------------------------------------------------------------------

// A projection in an update, where winches give back what they must of what they have wound in.
void lr_island_project_or_unwind(Island *island, double travel);

// After the last commit: they also give back whatever the real paths lack beyond the model's.
void lr_island_unwind_real(Island *island);

// commit.c ------------------------------------------------------------------------------------------------

// Within an edit: takes the real bodies along the keyframes, and gives the ropes their new limits.
void lr_island_commit(Island *island);
