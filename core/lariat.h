// Lariat: a 2D rope that wraps, never clips and knows its exact length.
//
// Units are pixels, seconds and radians, and y points down. "No limit" is INFINITY.
//
// Objects are named by handles, passed by value. A handle may outlive its object but not its world; the
// zeroed handle names nothing. A call that fails returns why, leaves a sentence in lariat_world_error and
// changes nothing. Output pointers may be null unless they are a call's only result. A list that a call
// returns belongs to the world and lasts until the next call on that world. Use each world from one thread at
// a time.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

#define LARIAT_VERSION "0.1.0"

#define LARIAT_MAX_COORDINATE 1e9     // also the largest radius
#define LARIAT_MAX_OBJECTS 4000000    // in one world
#define LARIAT_MAX_VERTICES 1000000   // of one obstacle
#define LARIAT_MAX_TILES_ACROSS 32768 // columns or rows of one map
#define LARIAT_MAX_WRAPS 100000       // of one path
#define LARIAT_MAX_SAVED_LAPS 100000  // whole ones, of all the lines of a saved world
#define LARIAT_MAX_ROPE_BEADS 4096    // a longer rope widens its spacing
#define LARIAT_MAX_CHAIN_LINKS 65536
#define LARIAT_MAX_LAYERS 64      // in one world, with "default"
#define LARIAT_MAX_LAYER_NAME 255 // bytes
#define LARIAT_MAX_TURN 1000.0    // radians in one move of an obstacle that has something within its reach

typedef enum {
    LARIAT_OK,
    LARIAT_INVALID,   // an argument is NaN, out of range or of another world
    LARIAT_DESTROYED, // a handle names no living object of its type
    LARIAT_LIMIT,     // one of the LARIAT_MAX_ limits would be passed
    LARIAT_NO_MEMORY,
} LariatStatus;

typedef struct {
    double x, y;
} LariatVec;

// A quadratic Bézier.
typedef struct {
    LariatVec from, control, to;
} LariatCurve;

// clang-format off
typedef struct { const LariatVec *items; size_t count; } LariatPoints;
typedef struct { const LariatCurve *items; size_t count; } LariatStroke;
typedef struct { const double *items; size_t count; } LariatNumbers;
// clang-format on

// Objects -------------------------------------------------------------------------------------------------

typedef struct LariatWorld LariatWorld;
typedef struct LariatSnapshot LariatSnapshot;

// No two living objects share a slot, and no two objects of a world ever share a slot and a generation.
typedef struct {
    LariatWorld *world;
    uint32_t slot, generation;
} LariatObject;

// clang-format off
typedef struct { LariatObject object; } LariatObstacle;
typedef struct { LariatObject object; } LariatSolver;
typedef struct { LariatSolver solver; } LariatRope; // every solver call works on rope.solver
typedef struct { LariatObject object; } LariatBody;
typedef struct { LariatObject object; } LariatChain;
typedef struct { LariatObject object; } LariatGrip;
// clang-format on

typedef enum {
    LARIAT_NOTHING,
    LARIAT_OBSTACLE,
    LARIAT_SOLVER,
    LARIAT_ROPE,
    LARIAT_BODY,
    LARIAT_CHAIN,
    LARIAT_GRIP,
} LariatType;

typedef struct {
    const LariatObject *items;
    size_t count;
} LariatObjects;

// LARIAT_NOTHING once the object is destroyed.
LariatType lariat_type_of(LariatObject object);

// Ropes unwrap from a destroyed obstacle, and whatever was attached to the object lets go.
LariatStatus lariat_destroy(LariatObject object);

// What meets what -----------------------------------------------------------------------------------------

// Every obstacle, line and body is in a named layer. Two pass through each other if either ignores the other,
// or the other's layer. All zeros is in "default" and ignores nothing.
typedef struct {
    const char *layer;
    const char *const *ignored_layers;
    size_t ignored_layer_count;
    LariatObjects ignored;
} LariatFilter;

// To each object, a change is as if the solids that it meets, or no longer meets, were created or destroyed.
LariatStatus lariat_set_layer(LariatObject object, const char *layer);
LariatStatus lariat_ignore_layer(LariatObject object, const char *layer, bool is_ignored);
LariatStatus lariat_ignore(LariatObject object, LariatObject other, bool is_ignored);

// The names and the lists belong to the world, as any list does.
LariatStatus lariat_layer_of(LariatObject object, const char **layer);
LariatStatus lariat_filter_of(LariatObject object, LariatFilter *filter);

// World ---------------------------------------------------------------------------------------------------

// As realloc, and as free when new_size is 0. Called from several threads if the world has a parallel-for.
typedef void *LariatAllocate(void *context, void *block, size_t old_size, size_t new_size);

// Calls task(data, i) once for each i below count, on any threads, and returns when all have returned.
typedef void LariatTask(void *data, size_t index);
typedef void LariatParallelFor(void *context, LariatTask *task, void *data, size_t count);

// All zeros is the default.
typedef struct {
    LariatVec gravity;
    LariatAllocate *allocate;
    void *allocate_context;
    LariatParallelFor *parallel_for; // results are the same with and without it
    void *parallel_context;
} LariatWorldDef;

LariatStatus lariat_world_create(const LariatWorldDef *def, LariatWorld **result);
void lariat_world_destroy(LariatWorld *world);

// Why the last failed call failed. The text lasts as long as the world, but the next failure may change it.
const char *lariat_world_error(const LariatWorld *world);

LariatVec lariat_world_gravity(const LariatWorld *world);
LariatStatus lariat_world_set_gravity(LariatWorld *world, LariatVec gravity);

// Advances bodies, slack and chains by at most 0.25 s. If memory runs out, part of the step is lost.
LariatStatus lariat_world_update(LariatWorld *world, double dt);

// Makes the moves since the last update count as none, so that they give no body speed: for an editor's
// changes.
LariatStatus lariat_world_discard_motion(LariatWorld *world);

// The living objects of one type, in order of creation.
LariatStatus lariat_world_objects(LariatWorld *world, LariatType type, LariatObjects *objects);

typedef struct {
    LariatObstacle obstacle; // zeroed when nothing was hit
    LariatVec point, normal;
} LariatHit;

// A ray that starts inside a solid hits it at once, with a normal against the ray.
LariatStatus lariat_world_ray_cast(LariatWorld *world, LariatVec from, LariatVec to, LariatHit *hit);

// All zeros hits every obstacle but sensors, and solid bodies.
typedef struct {
    const char *const *ignored_layers;
    size_t ignored_layer_count;
    LariatObjects ignored;
    bool hits_bodies; // all of them; the hit's `obstacle` is then the body
} LariatRayFilter;

LariatStatus lariat_world_ray_cast_with(LariatWorld *world, LariatVec from, LariatVec to,
                                        const LariatRayFilter *def, LariatHit *hit);

// The obstacles, bodies and drawn lines that overlap or touch an area, in order of creation.
LariatStatus lariat_world_query_circle(LariatWorld *world, LariatVec center, double radius,
                                       LariatObjects *objects);
LariatStatus lariat_world_query_rectangle(LariatWorld *world, LariatVec corner, LariatVec size,
                                          LariatObjects *objects);

// A snapshot can be restored any number of times, and destroyed before or after its world. A restore revives
// the handles that lived then, kills the newer ones and empties the event queue.
LariatStatus lariat_world_snapshot(LariatWorld *world, LariatSnapshot **result);
LariatStatus lariat_world_restore(LariatWorld *world, const LariatSnapshot *snapshot);
void lariat_snapshot_destroy(LariatSnapshot *snapshot);

// Writes what a snapshot holds, as bytes that any later version on any machine can load, and sets `size`. A
// null buffer only measures them; one that is too small gives LARIAT_LIMIT. So does a world that could not be
// loaded: past LARIAT_MAX_SAVED_LAPS, or with a number that has overflowed.
LariatStatus lariat_world_save(LariatWorld *world, void *buffer, size_t capacity, size_t *size);

// A new world that goes on as the saved one would, with the same ids. Its gravity is the saved one. On
// failure there is no world to ask, so `error`, which may be null, gets the sentence. Whatever the bytes
// hold, a load takes time in proportion to them, and at most LARIAT_LOAD_BYTES(size) of memory.
LariatStatus lariat_world_load(const LariatWorldDef *def, const void *bytes, size_t size,
                               LariatWorld **result, const char **error);
#define LARIAT_LOAD_BYTES(size) (256 * (uint64_t)(size) + 0x100000)

// Equal for worlds that have had the same calls, whatever was saved, loaded or rolled back on the way.
LariatStatus lariat_world_checksum(LariatWorld *world, uint64_t *checksum);

// A number below 2^53 that no other object of the world ever has. 0 for the zeroed handle.
uint64_t lariat_id_of(LariatObject object);
LariatObject lariat_world_object(LariatWorld *world, uint64_t id); // zeroed unless it is alive

typedef enum {
    LARIAT_WRAP,
    LARIAT_UNWRAP,
    LARIAT_ROPE_BREAK,
    LARIAT_CHAIN_BREAK,
    LARIAT_ENTER,
    LARIAT_LEAVE,
    LARIAT_HIT
} LariatEventType;

typedef struct {
    LariatEventType type;
    LariatObject source; // the solver, rope, chain, sensor or body
    LariatObstacle
        obstacle;          // wrap, unwrap and hit: it may be a solid body, or a line, or have been destroyed
    LariatVec corner;      // wrap and unwrap
    LariatChain pieces[2]; // rope break: the anchor's and the hand's
    size_t link;           // chain break, from 0
    LariatObject other;    // enter and leave: the body or the line; one that leaves may have been destroyed
    LariatVec point;       // enter and leave
    LariatVec normal;      // hit: toward the body
    double speed;          // hit: at which the two met
} LariatEvent;

// Takes the oldest event off the queue; false when there is none.
bool lariat_world_next_event(LariatWorld *world, LariatEvent *event);

// Obstacle ------------------------------------------------------------------------------------------------

typedef enum {
    LARIAT_CIRCLE,
    LARIAT_RECTANGLE,
    LARIAT_POLYGON,
    LARIAT_CAPSULE,
    LARIAT_BOUNDARY,
    LARIAT_POLYLINE, // an open chain of walls
    LARIAT_TILES,    // made only by lariat_tiles_create; its points are the map's corners
} LariatShapeKind;

typedef struct {
    double friction_scale; // multiplies the friction of whatever touches the obstacle; 1 by default
} LariatObstacleSettings;

// All zeros is the default.
typedef struct {
    double angle;    // its starting turn about the pivot
    bool is_one_way; // stops only bodies that come down on its top, and rays from that side
    bool is_sensor;  // stops nothing, and queues LARIAT_ENTER and LARIAT_LEAVE
    const LariatFilter *filter;
    const LariatObstacleSettings *settings;
} LariatObstacleOptions;

typedef struct {
    LariatShapeKind kind;
    // A circle's centre, a rectangle's top left and bottom right, a capsule's ends, a ring or a chain.
    const LariatVec *points;
    size_t count;
    double radius;          // of a circle, a capsule or a polyline
    const LariatVec *pivot; // null for the centre of the bounding box
} LariatShape;

typedef struct {
    LariatShapeKind kind;
    LariatVec position; // of the pivot
    double angle, radius;
    bool is_one_way, is_sensor;
    LariatObstacleSettings settings;
} LariatObstacleState;

LariatStatus lariat_obstacle_create(LariatWorld *world, const LariatShape *def, LariatObstacle *obstacle);
LariatStatus lariat_obstacle_create_with(LariatWorld *world, const LariatShape *def,
                                         const LariatObstacleOptions *options, LariatObstacle *obstacle);
LariatStatus lariat_obstacle_state(LariatObstacle obstacle, LariatObstacleState *state);
LariatStatus lariat_obstacle_configure(LariatObstacle obstacle, const LariatObstacleSettings *settings);
LariatStatus lariat_obstacle_points(LariatObstacle obstacle, LariatPoints *points);

// Swept: turns by exactly the difference in angle, and pushes ropes, ends, bodies and chains on its way.
LariatStatus lariat_obstacle_move_to(LariatObstacle obstacle, LariatVec position, double angle);

// What ropes put on it over the last update. The torque is about its pivot.
LariatStatus lariat_obstacle_force(LariatObstacle obstacle, LariatVec *force, double *torque);

// As if the obstacle were destroyed and created anew, under the same handle and with the same options, at
// angle 0.
LariatStatus lariat_obstacle_set_shape(LariatObstacle obstacle, const LariatShape *def);

// Tile map: one obstacle that is solid where its tiles are ------------------------------------------------

typedef struct {
    LariatVec origin; // the top left; the pivot is the map's centre
    size_t columns, rows;
    double tile_width, tile_height;
    bool is_smooth; // cuts its steps into slopes
} LariatTilesDef;

typedef struct {
    const LariatPoints *items;
    size_t count;
} LariatRings;

// No tile is solid yet. `options` may be null.
LariatStatus lariat_tiles_create(LariatWorld *world, const LariatTilesDef *def,
                                 const LariatObstacleOptions *options, LariatObstacle *obstacle);
LariatStatus lariat_tiles_state(LariatObstacle handle, LariatTilesDef *state);

// Columns and rows count from 0. Off the map, nothing is solid.
LariatStatus lariat_tiles_get(LariatObstacle handle, size_t column, size_t row, bool *is_solid);

// Each is one edit, as if the tiles that change were obstacles that are created and destroyed. An anchor or a
// pin lets go when the tile under it goes. The list runs row by row; the disc takes the centres of tiles.
LariatStatus lariat_tiles_set(LariatObstacle handle, size_t column, size_t row, bool is_solid);
LariatStatus lariat_tiles_set_all(LariatObstacle handle, const bool *is_solid, size_t count);
LariatStatus lariat_tiles_set_disc(LariatObstacle handle, LariatVec center, double radius, bool is_solid);

// In world space. Rings run clockwise on screen round what is solid, and so anticlockwise round holes.
LariatStatus lariat_tiles_outlines(LariatObstacle handle, LariatRings *rings);

// Solver: the taut path -----------------------------------------------------------------------------------

typedef enum { LARIAT_ANCHOR, LARIAT_HAND } LariatEnd;

typedef struct {
    double max_length;
    bool reports_wraps; // queue LARIAT_WRAP and LARIAT_UNWRAP events
} LariatSolverSettings;

typedef struct {
    double radius;      // half the rope's thickness
    double hand_radius; // counts as `radius` when it is less
    LariatSolverSettings settings;
    const LariatFilter *filter; // may be null
} LariatSolverDef;

typedef struct {
    LariatVec ends[2]; // by LariatEnd
    double taut_length;
    double radius, hand_radius;
    size_t wrap_count;
    bool is_taut;    // at max_length
    bool is_pinched; // solids have closed on the path, so it runs through them
    LariatSolverSettings settings;
} LariatSolverState;

// The rope arrives at `angle` about `center` and leaves at `angle + span`. `span` has the sign of `side`.
typedef struct {
    LariatObstacle obstacle;
    LariatVec center;
    double radius, angle, span;
    int side;
    double distance; // the path's length before it
    double tension;  // in the leg after it, over the last update
} LariatWrap;

typedef struct {
    const LariatWrap *items;
    size_t count;
} LariatWraps;

// A place on a rope or chain, `distance` along it from the anchor.
typedef struct {
    LariatVec point, direction;
    double distance;
} LariatPlace;

// For each end, the unit direction in which the path leaves it, and that leg's length. Zeros at zero length.
typedef struct {
    LariatVec direction[2];
    double leg[2];
} LariatPull;

LariatSolverDef lariat_solver_defaults(void);

// Both ends start at the free point nearest to `at`. A null def means the defaults, here and below.
LariatStatus lariat_solver_create(LariatWorld *world, LariatVec at, const LariatSolverDef *def,
                                  LariatSolver *solver);
LariatStatus lariat_solver_state(LariatSolver handle, LariatSolverState *state);

// Lowering max_length draws the hand in along the path.
LariatStatus lariat_solver_configure(LariatSolver handle, const LariatSolverSettings *settings);

// Moves an end in a straight line, sliding along solids and along the leash's limit.
LariatStatus lariat_solver_move(LariatSolver handle, LariatEnd end, LariatVec target, LariatVec *reached);

// Teleports both ends, with the bodies that they are on. The path takes a short way between them.
LariatStatus lariat_solver_reset(LariatSolver handle, LariatVec anchor, LariatVec hand);

// Takes a pinched path round the solids that it runs through, however far that is, and sets `is_free`, which
// may be null. With no way round, the path stays as it is.
LariatStatus lariat_solver_untangle(LariatSolver handle, bool *is_free);

// The taut length that moving the hand to `target` would need, leash aside.
LariatStatus lariat_solver_peek(LariatSolver handle, LariatVec target, double *length);

LariatStatus lariat_solver_wraps(LariatSolver handle, LariatWraps *wraps);
LariatStatus lariat_solver_nodes(LariatSolver handle, LariatPoints *nodes);
LariatStatus lariat_solver_winding(LariatSolver handle, LariatObstacle obstacle, double *turns);
LariatStatus lariat_solver_pull(LariatSolver handle, LariatPull *pull);

// Pass the same solver twice to ask whether it crosses itself.
LariatStatus lariat_solver_crosses(LariatSolver handle, LariatSolver other_handle, bool *crosses);

// The drawn line of a solver, a rope (its slack) or a chain -------------------------------------------------

LariatStatus lariat_stroke_of(LariatObject object, LariatStroke *stroke);
LariatStatus lariat_point_at(LariatObject object, double along, LariatPlace *place);
LariatStatus lariat_nearest(LariatObject object, LariatVec point, LariatPlace *place);
LariatStatus lariat_drawn_length(LariatObject object, double *length);

// For a texture: two numbers for each curve of the stroke, which are the unstretched length before its start
// and before its end. Broken links count.
LariatStatus lariat_material_of(LariatObject object, LariatNumbers *material);

// Where the segment first crosses the line, if it does.
LariatStatus lariat_intersect(LariatObject object, LariatVec from, LariatVec to, bool *crosses,
                              LariatPlace *place);

// Of a rope or a chain.
LariatStatus lariat_beads_of(LariatObject object, LariatPoints *beads);

// The distance from a point to a stroke's centre line: the field that the stroke shader draws.
double lariat_stroke_distance(LariatStroke stroke, LariatVec point);

// Rope: a solver with slack and force ---------------------------------------------------------------------

typedef struct {
    double retract_speed;
    double damping;                    // of the slack, per second
    bool redistribute;                 // keep the beads evenly spaced along the drawn line
    double anchor_height, hand_height; // above the ground of a top-down world
    double reel_speed, reel_force, reel_min, reel_max;
    double stiffness, break_tension;
    double min_length;      // below it the rope pushes; max_length overrules it
    double stretch_damping; // of a bungee: force for each px/s of stretching
    double friction;        // Coulomb's, on the solids that it wraps or lies on
} LariatRopeSettings;

typedef struct {
    LariatSolverDef solver;
    double spacing; // of the beads
    double deployed;
    LariatRopeSettings settings;
} LariatRopeDef;

typedef struct {
    double deployed, slack, tension, spacing;
    LariatObject attachments[2]; // by LariatEnd; zeroed for a free end
    LariatRopeSettings settings;
} LariatRopeState;

// A stretch of slack between two crossings of the taut path, and its turns about an obstacle that it slipped
// round.
typedef struct {
    LariatObstacle obstacle;
    size_t first_bead, last_bead; // from 0
    int defect;
    int loop_k; // the whole rope's turns about that obstacle less the taut path's: the sum of the defects
} LariatLobe;

typedef struct {
    const LariatLobe *items;
    size_t count;
} LariatLobes;

LariatRopeDef lariat_rope_defaults(void);
LariatStatus lariat_rope_create(LariatWorld *world, LariatVec at, const LariatRopeDef *def,
                                LariatRope *handle);
LariatStatus lariat_rope_state(LariatRope handle, LariatRopeState *state);
LariatStatus lariat_rope_configure(LariatRope handle, const LariatRopeSettings *settings);

// Sweeps the end to a body's centre, raising max_length if need be; if it cannot get there, `attached` is
// false and nothing changes. An obstacle carries the anchor where it is. The zeroed handle lets go. An
// attached end cannot be moved by hand.
LariatStatus lariat_rope_attach(LariatRope handle, LariatEnd end, LariatObject target, bool *attached);

// Kept between the taut length and max_length.
LariatStatus lariat_rope_set_deployed(LariatRope handle, double deployed);

// For each bead, its place on the taut path and its height above the ground.
LariatStatus lariat_rope_bookmarks(LariatRope handle, LariatPoints *bookmarks);
LariatStatus lariat_rope_heights(LariatRope handle, LariatNumbers *heights);

// The lobes about obstacles that have appeared in the slack. Empty once the rope is back in class.
LariatStatus lariat_rope_lobes(LariatRope handle, LariatLobes *lobes);

// Body: a round mass that collides with obstacles ----------------------------------------------------------

typedef struct {
    LariatVec velocity;
    double mass;    // INFINITY is immovable
    double damping; // per second
    double friction, restitution;
    bool has_gravity_scale; // without it, the scale counts as 1
    double gravity_scale;
    bool reports_hits; // queue LARIAT_HIT when a contact begins
} LariatBodySettings;

typedef struct {
    double radius;
    LariatBodySettings settings;
    const LariatFilter *filter; // may be null
    // Lines wrap a solid body and other bodies collide with it. It appears wherever an obstacle can: tell the
    // two apart with lariat_type_of.
    bool is_solid;
} LariatBodyDef;

typedef struct {
    LariatVec position;
    double radius;
    LariatBodySettings settings;
    bool is_solid;
    bool is_asleep; // it has lain still, and costs nothing until something disturbs it
} LariatBodyState;

typedef struct {
    LariatObstacle obstacle; // zeroed when there is no contact; it may also be a body, a rope or a chain
    LariatVec normal;        // toward the body
} LariatContact;

LariatBodyDef lariat_body_defaults(void);

// The body starts at the free point nearest to `at`.
LariatStatus lariat_body_create(LariatWorld *world, LariatVec at, const LariatBodyDef *def,
                                LariatBody *handle);
LariatStatus lariat_body_state(LariatBody handle, LariatBodyState *state);
LariatStatus lariat_body_configure(LariatBody handle, const LariatBodySettings *settings);

// Slides along solids, drags the bodies that it is roped to, and stays within its ropes. Keeps its velocity.
LariatStatus lariat_body_move_to(LariatBody handle, LariatVec target, LariatVec *reached);

// Teleports and stops the body, and lays its ropes anew. One that cannot reach gets a higher max_length.
LariatStatus lariat_body_reset(LariatBody handle, LariatVec to);

LariatStatus lariat_body_apply_impulse(LariatBody handle, LariatVec impulse);
LariatStatus lariat_body_apply_force(LariatBody handle, LariatVec force); // lasts for the next update

// Of the last update's contacts, the one furthest in a direction. Null means gravity's.
LariatStatus lariat_body_contact(LariatBody handle, const LariatVec *direction, LariatContact *result);

// Chain: a free particle rope -----------------------------------------------------------------------------

typedef struct {
    double damping;       // per second
    double stiffness;     // force per pixel of the whole chain's stretch
    double break_stretch; // a link's length over its rest length
    double break_tension;
    double friction; // Coulomb's
} LariatChainSettings;

typedef struct {
    size_t links; // link i joins bead i to bead i + 1; both count from 0
    double mass;  // in all
    double radius;
    double length; // 0 for the distance between the ends
    LariatChainSettings settings;
    const LariatFilter *filter; // may be null, and is in a state
} LariatChainDef;

typedef struct {
    LariatVec point, velocity;
    double mass;
    bool is_pinned;
    bool is_link_broken; // to the next bead
} LariatBead;

#define LARIAT_NO_LINK SIZE_MAX

LariatChainDef lariat_chain_defaults(void);

// No bead is pinned yet. A chain longer than the distance starts as a sagging curve.
LariatStatus lariat_chain_create(LariatWorld *world, LariatVec from, LariatVec to,
                                 const LariatChainDef *given, LariatChain *handle);
LariatStatus lariat_chain_state(LariatChain handle, LariatChainDef *state);
LariatStatus lariat_chain_configure(LariatChain handle, const LariatChainSettings *settings);
LariatStatus lariat_chain_bead(LariatChain handle, size_t bead, LariatBead *state);
LariatStatus lariat_chain_set_mass(LariatChain handle, size_t bead, double mass);

// Each update takes a pinned bead to `at`, swept. Null holds it where it is.
LariatStatus lariat_chain_pin(LariatChain handle, size_t bead, const LariatVec *at);

// The bead follows a body's centre, or is carried by an obstacle where it is, until that is destroyed.
LariatStatus lariat_chain_pin_to(LariatChain handle, size_t bead, LariatObject carrier);
LariatStatus lariat_chain_unpin(LariatChain handle, size_t bead);

// For each link, the mean force over the last update.
LariatStatus lariat_chain_tensions(LariatChain handle, LariatNumbers *tensions);

// Breaks the first link that the segment crosses and queues LARIAT_CHAIN_BREAK. A miss yields LARIAT_NO_LINK.
LariatStatus lariat_chain_cut(LariatChain handle, LariatVec from, LariatVec to, size_t *link);

// Destroys the rope where the segment first crosses its drawn line, and leaves two chains, by LariatEnd, that
// are pinned to its ends or to what those were attached to. A miss yields zeroed handles.
LariatStatus lariat_rope_cut(LariatRope handle, LariatVec from, LariatVec to, LariatChain pieces[2]);

// The same two, that far along the drawn line. A distance that is off the line is a miss.
LariatStatus lariat_chain_cut_at(LariatChain handle, double along, size_t *link);
LariatStatus lariat_rope_cut_at(LariatRope handle, double along, LariatChain pieces[2]);

// Grip: a body's hold on a rope or a chain, part-way along -------------------------------------------------

typedef struct {
    double friction;    // the most force with which it resists sliding, or climbs; 0 slides freely
    double slide_speed; // climbs, in px/s; negative is toward the anchor
} LariatGripSettings;

typedef struct {
    bool has_distance; // without it, the grip takes the place that is nearest to the body
    double distance;
    LariatGripSettings settings;
} LariatGripDef;

typedef struct {
    LariatObject line; // after a rope is cut, the piece that it is on
    LariatBody body;
    double distance; // how much line lies between the anchor, or the first bead, and the grip
    LariatGripSettings settings;
} LariatGripState;

LariatGripDef lariat_grip_defaults(void);

// The line comes to the body, which keeps its place. If it cannot get there, the handle is zeroed and nothing
// changes. A grip is destroyed with its line or its body.
LariatStatus lariat_grip_create(LariatObject line, LariatBody body, const LariatGripDef *def,
                                LariatGrip *handle);
LariatStatus lariat_grip_state(LariatGrip handle, LariatGripState *state);
LariatStatus lariat_grip_configure(LariatGrip handle, const LariatGripSettings *settings);

// Hauls bodies as a lower max_length does. It stops at the line's ends, at pins and at other grips.
LariatStatus lariat_grip_set_distance(LariatGrip handle, double distance);
// Link: ropes on another engine's rigid bodies --------------------------------------------------------------
//
// The engine keeps its bodies, which you number from 0. Obstacles that ride on a rigid body stand for its
// shapes, and a tie is a point on it for a rope's end, a grip or a pin. For each fixed step:
//
//   1. lariat_link_loaded names the rigid bodies that ropes may pull. Add what those touch or are joined to.
//   2. lariat_link_solve takes these, their contacts and their joints, and gives impulses.
//   3. The engine applies them and takes its step: velocities first, then positions.
//   4. lariat_link_update takes the new poses, in place of lariat_world_update.
//
// Snapshots and saves hold the riders, but not what they ride on. docs/link.c is a whole example.

#define LARIAT_NO_RIGID SIZE_MAX // the ground

typedef struct {
    size_t rigid;
    LariatVec position; // of the body's origin
    double angle;       // with its whole turns
    bool is_teleport;   // the riders appear there, and push nothing on the way
} LariatRigidPose;

typedef struct {
    size_t rigid;
    LariatVec center, velocity; // of mass
    double spin;
    double mass, inertia;         // about the centre; INFINITY for what forces cannot move, or turn
    LariatVec acceleration;       // from gravity, and any other force that you know of
    double damping, spin_damping; // a step divides a velocity by 1 + dt * damping
} LariatRigidState;

// One point where two rigid bodies touch. One that is not among the states stands still.
typedef struct {
    size_t rigids[2];
    LariatVec point, normal; // toward the second
    double friction;
} LariatRigidContact;

// One degree of freedom that a joint takes away: a hinge is two of these. Its velocity is the sum, over its
// terms, of the point's velocity along `direction`, and of the body's spin times `turn`.
typedef struct {
    struct {
        size_t rigid;
        LariatVec point, direction;
        double turn;
    } terms[4];
    size_t term_count;
    double velocity;                        // to keep, as far as the force allows
    double min_force, max_force;            // at most and at least 0; a limit has one at 0
    double frequency, damping_ratio, error; // of a spring, in Hz, and how far it is stretched; zeros if rigid
    double last_force; // that the engine starts its next step from, or 0 if you cannot tell
} LariatRigidJoint;

typedef struct {
    double dt;
    const LariatRigidState *states;
    const LariatRigidContact *contacts;
    const LariatRigidJoint *joints;
    size_t state_count, contact_count, joint_count;
} LariatLinkStep;

typedef struct {
    LariatVec linear; // at the centre of mass
    double angular;
} LariatRigidImpulse;

// clang-format off
typedef struct { const size_t *items; size_t count; } LariatRigids;
typedef struct { LariatVec low, high; } LariatBox;
typedef struct { const LariatBox *items; size_t count; } LariatBoxes;
// clang-format on

// Puts an obstacle on a rigid body, until it is destroyed. Its pivot and angle must be the pose's. While a
// line is near, a convex polygon or a circle is made a little smaller wherever it would pinch.
LariatStatus lariat_link_add_obstacle(LariatObstacle obstacle, LariatRigidPose pose);

// Makes a tie of an immovable body that has the line's radius, at a place in the rigid body's own frame. It
// leaves the world's lists, and is destroyed by the first step in which no line holds it. A line that is tied
// inside an obstacle must ignore that.
LariatStatus lariat_link_add_tie(LariatBody tie, LariatRigidPose pose, LariatVec place);

LariatStatus lariat_link_loaded(LariatWorld *world, LariatRigids *rigids);

// Writes an impulse for each state.
LariatStatus lariat_link_solve(LariatWorld *world, const LariatLinkStep *step, LariatRigidImpulse *impulses);

// Moves the riders, and unless dt is 0, winds the winches and updates the world. Rigid bodies that are left
// out stay where they were.
LariatStatus lariat_link_update(LariatWorld *world, const LariatRigidPose *poses, size_t count, double dt);

// After a jerk, an engine's own corrections may leave a rope too long, by this much. The next step takes that
// up. To be rid of it at once, project: that gives a shift and a turn for each state, about its centre, which
// add no speed.
double lariat_link_stretch(const LariatWorld *world);
LariatStatus lariat_link_project(LariatWorld *world, const LariatLinkStep *step, LariatRigidImpulse *shifts);

// For an engine with very many bodies, of which only those near a line or a body need to be kept up: a box
// round each of those for the next `dt`, and the riding obstacles that were left in or near a box.
LariatStatus lariat_link_zones(LariatWorld *world, double dt, LariatBoxes *zones);
LariatStatus lariat_link_within(LariatWorld *world, LariatBox box, LariatObjects *obstacles);

// Effects: strands that are pure functions of time ----------------------------------------------------------

#define LARIAT_MAX_ARCS 64
#define LARIAT_MAX_SCARF_NODES 128

// A stroke with a thickness.
typedef struct {
    LariatStroke stroke;
    double radius;
    const double *widths; // null, or factors on the radius at the start and the end of each curve
    double blend;         // melts the curves together, over this many local radii
} LariatStrand;

// The distance from a point to a strand's edge, negative inside.
double lariat_strand_distance(LariatStrand strand, LariatVec point);

// The caller's room for an effect's curves. `count` is how many it needed; at most `capacity` are written.
typedef struct {
    LariatCurve *curves;
    double *widths; // null, or room for two numbers a curve
    size_t capacity, count;
} LariatStrandBuffer;

typedef struct {
    double flight_time; // for the tip to reach the path's end; 0 if the path itself grows
    double settle_time; // after that, to straighten
    double amplitude, wavelength;
    bool reverse; // fired from the path's end toward its start
} LariatUncoilDef;

typedef struct {
    uint32_t seed;
    size_t arcs;
    double rate;   // new shapes a second
    double length; // of the stretch of the path that an arc leaps
    double amplitude, wavelength;
} LariatLightningDef;

typedef struct {
    size_t nodes;
    double lag;     // seconds by which each node trails the one before
    LariatVec hang; // from the neck to the tip, at rest
    double max_length;
    double tip_width;             // as a share of the neck's
    double flutter, flutter_rate; // the tip's sway, and its beats a second
} LariatScarfDef;

// Where the scarf's neck was at a time.
typedef LariatVec LariatDriver(void *context, double time);

LariatUncoilDef lariat_uncoil_defaults(void);
LariatLightningDef lariat_lightning_defaults(void);
LariatScarfDef lariat_scarf_defaults(void);

// These need no world, and fail only with LARIAT_INVALID. For an uncoil, `time` counts from the shot.
LariatStatus lariat_uncoil(LariatStroke path, double time, const LariatUncoilDef *def,
                           LariatStrandBuffer *out);
LariatStatus lariat_lightning(LariatStroke path, double time, const LariatLightningDef *def,
                              LariatStrandBuffer *out);
LariatStatus lariat_scarf(LariatDriver *driver, void *context, double time, const LariatScarfDef *def,
                          LariatStrandBuffer *out);

// Packing: strands as the texels that this version's shaders/stroke.glsl reads
// -------------------------------

typedef struct LariatPack LariatPack;

// An oblique view of the ground, in which height lifts a point up the screen.
typedef struct {
    LariatVec turn; // the ground is turned and scaled by this complex factor
    double run;     // then its y is foreshortened by this
    double rise;    // a unit of height, on the screen
    LariatVec shift;
} LariatGroundView;

// Lengths are in the units drawn in. Each list holds values spread evenly along the strand, and may be empty.
typedef struct {
    LariatVec visible_low, visible_high; // a box about all that is on the screen
    double fine_pixel, coarse_pixel;     // the least and the most that a pixel measures
    const LariatGroundView *view;        // or null
    double halo;                         // how far past its radius the strand is painted
    bool is_see_through;                 // else it may paint over itself where it crosses
    double coil_pitch;                   // between the centre lines of two laps
    LariatNumbers taper, shades, heights;
    const double *material; // null, or as from lariat_material_of: patterns then follow it
    bool is_trimmed;        // to the stretch between these two distances along the strand
    double from, to;
} LariatPackDef;

// Four floats each.
typedef struct {
    const float *items;
    size_t count;
} LariatTexels;

// The shader draws a quad for each piece. Its texture holds the pieces, then the runs.
typedef struct {
    size_t piece_count;
    LariatTexels pieces, runs; // until the pack next changes
    double least_depth, most_depth;
} LariatPackState;

// A null `allocate` means the C library's.
LariatStatus lariat_pack_create(LariatAllocate *allocate, void *context, LariatPack **result);
void lariat_pack_destroy(LariatPack *pack);
void lariat_pack_clear(LariatPack *pack);

// Every number but `from` and `to` must be finite. Running out of memory clears the pack.
LariatStatus lariat_pack_add(LariatPack *pack, LariatStrand strand, const LariatPackDef *def);
LariatPackState lariat_pack_state(const LariatPack *pack);

// Chain field: thousands of decorative chains, in no world
// ---------------------------------------------------

#define LARIAT_FIELD_COLLIDERS 16

typedef struct LariatChainField LariatChainField;

typedef struct {
    LariatVec gravity;
    double damping; // per second
    double break_tension, break_stretch;
    double radius;
    double step_rate; // steps per second
} LariatFieldSettings;

typedef struct {
    size_t chain_count, link_count;
    bool is_on_gpu; // only the lariat program moves a field there
    LariatFieldSettings settings;
} LariatFieldState;

typedef struct {
    size_t links;
    double mass;   // in all
    double length; // 0 for the distance between the ends
} LariatFieldChainDef;

// Chains, beads and colliders count from 0.
typedef struct {
    size_t chain, bead;
} LariatFieldBead;

// Takes its gravity, memory and threads as a world would.
LariatStatus lariat_field_create(const LariatWorldDef *def, LariatChainField **result);
void lariat_field_destroy(LariatChainField *field);
const char *lariat_field_error(const LariatChainField *field);
LariatFieldState lariat_field_state(const LariatChainField *field);
LariatStatus lariat_field_configure(LariatChainField *field, const LariatFieldSettings *settings);

LariatFieldChainDef lariat_field_chain_defaults(void);
LariatStatus lariat_field_add_chain(LariatChainField *field, LariatVec from, LariatVec to,
                                    const LariatFieldChainDef *def);
size_t lariat_field_links(const LariatChainField *field, size_t chain); // 0 if there is no such chain

// The next update takes a pinned bead to `at`. Null holds it where it is.
LariatStatus lariat_field_pin(LariatChainField *field, LariatFieldBead bead, const LariatVec *at);
LariatStatus lariat_field_unpin(LariatChainField *field, LariatFieldBead bead);
LariatStatus lariat_field_set_mass(LariatChainField *field, LariatFieldBead bead, double mass);
LariatStatus lariat_field_hold(LariatChainField *field, LariatFieldBead bead, bool *is_pinned, double *mass);

// A disc that is there already travels to `at` in the next update. A radius of 0 removes it.
LariatStatus lariat_field_set_collider(LariatChainField *field, size_t collider, LariatVec at, double radius);
LariatStatus lariat_field_cut(LariatChainField *field, LariatVec from, LariatVec to);
LariatStatus lariat_field_update(LariatChainField *field, double dt); // by at most 0.05 s

// These wait for the GPU, if the field is on one. The nearest bead of an empty field is INFINITY away.
LariatStatus lariat_field_bead(LariatChainField *field, LariatFieldBead bead, LariatBead *state);
LariatStatus lariat_field_beads(LariatChainField *field, size_t chain, LariatPoints *beads);
LariatStatus lariat_field_tensions(LariatChainField *field, size_t chain, LariatNumbers *tensions);
LariatStatus lariat_field_nearest(LariatChainField *field, LariatVec point, LariatFieldBead *bead,
                                  double *away);

// Writes the texel that shaders/chain_field.glsl reads for each bead. `capacity` counts texels.
LariatStatus lariat_field_pose(LariatChainField *field, float *texels, size_t capacity);

#ifdef __cplusplus
}
#endif
