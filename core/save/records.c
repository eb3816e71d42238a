// Every member of the world's state, in its struct's order. record_macros.h explains the rows.
//
// To add a member, add its row: copying, hashing, saving and loading then include it. In a file from before
// it existed it is zero, so zero must mean what happened then. Its range must hold in every state that calls
// can reach. An index, or a number that bounds a loop, also needs a line in check_objects.c.
#include <float.h>

#include "save/record_macros.h"
#include "save/shape_view.h"
#include "world/chain.h"
#include "world/grip.h"

#define FAR 1e13 // px: beyond anything that can be reached from within LARIAT_MAX_COORDINATE

#define ANY RANGE(-1e100, 1e100)
#define POSITIVE RANGE(0, 1e100)
#define LIMIT RANGE(0, INFINITY)
#define PLACE RANGE(-FAR, FAR)
#define LENGTH RANGE(0, FAR)
#define UNIT RANGE(-1.001, 1.001)
#define SETTING RANGE(0, LARIAT_MAX_COORDINATE)
#define SIGNED_SETTING RANGE(-LARIAT_MAX_COORDINATE, LARIAT_MAX_COORDINATE)
#define TOLERANCE RANGE(0, 1)
#define COUNTER RANGE(0, 0x1p62) // which can never wrap round
#define UP_TO(most) RANGE(0, most)

static bool is_leaf(const void *node) {
    return ((const TreeNode *)node)->height == 0;
}

// clang-format off

// Geometry ------------------------------------------------------------------------------------------------

static RECORD(point, Vec,
    (VALUE, x, PLACE)
    (VALUE, y, PLACE))

static RECORD(shape_head, Shape,
    (VALUE, pose, PLACE)
    (VALUE, radius, SETTING)
    (VALUE, friction_scale, SETTING)
    (VALUE, birth, COUNTER)
    (VALUE, obstacle, ANY)
    (VALUE, count, ANY)
    (VALUE, leaf, ANY)
    (ENUM, kind, ANY)
    (VALUE, is_one_way, ANY)
    (VALUE, is_sensor, ANY))

static RECORD(cell, Cell,
    (VALUE, x, UP_TO(LARIAT_MAX_TILES_ACROSS))
    (VALUE, y, UP_TO(LARIAT_MAX_TILES_ACROSS)))

static RECORD(cell_range, CellRange,
    (PART, low, cell)
    (PART, high, cell))

static RECORD(tile_frame, TileFrame,
    (VALUE, origin, PLACE)
    (VALUE, turn, UNIT))

static RECORD(tiles, Tiles,
    (PART, frame, tile_frame)
    (VALUE, tile_size, RANGE(DBL_TRUE_MIN, FAR))
    (PART, size, cell)
    (VALUE, is_smooth, ANY)
    (PART, window, cell_range, .flags = NOT_SAVED))

RECORD(lr_tile_block_record, TileBlock,
    (VALUES, rows, ANY)
    (ELSEWHERE, holders)
    (ELSEWHERE, face_count)
    (ELSEWHERE, faces)
    (ELSEWHERE, bands)
    (ELSEWHERE, hash))

static RECORD(block_link, BlockLink,
    (POINTER, block, lr_tile_block_record))

BLOCK_RECORD(lr_shape_record, ShapeView, &lr_shape_block,
    (POINTER, head, shape_head)
    (LIST, points, point)
    (VALUE_LIST, corners, ANY)
    (POINTER, tiles, tiles)
    (LIST, blocks, block_link, .flags = NOT_HASHED)) // but see hash_shape in mirror.c

RECORD(lr_tree_node_record, TreeNode,
    (VALUE, low_x, ANY)
    (VALUE, low_y, ANY)
    (VALUE, high_x, ANY)
    (VALUE, high_y, ANY)
    (VALUE, parent, ANY)
    (VALUE, height, UP_TO(40))
    (VALUES, children, ANY, .is_unused = is_leaf))

static RECORD(tree, Tree,
    (LIST, nodes, lr_tree_node_record, .flags = MIRRORED)
    (SCRATCH, changed_nodes)
    (VALUE, root, ANY)
    (VALUE, free, ANY)
    (SCRATCH, rotations))

static RECORD(solids, Solids,
    (PART, tree, tree)
    (SCRATCH, changed_objects)
    (VALUE_LIST, boundaries, ANY)
    (VALUE, extent, LENGTH)
    (VALUE, revision, COUNTER, .flags = NOT_HASHED | NOT_SAVED)
    (VALUE, births, COUNTER)
    (VALUE, one_way_count, ANY))

static RECORD(ghost, Ghost,
    (VALUE, obstacle, ANY)
    (VALUE, birth, COUNTER)
    (VALUE, pose, PLACE)
    (VALUE, scale, LENGTH)
    (VALUE, landmark, PLACE)
    (VALUE, reach, LENGTH))

// The taut path -------------------------------------------------------------------------------------------

static RECORD(corner, CornerId,
    (VALUE, obstacle, ANY)
    (VALUE, vertex, ANY))

static RECORD(node, Node,
    (VALUE, center, PLACE)
    (VALUE, reach, PLACE)
    (VALUE, radius, LENGTH)
    (VALUE, span, PLACE)
    (VALUE, direction, UNIT)
    (VALUE, leg, LENGTH)
    (VALUE, start, ANY)
    (PART, corner, corner)
    (VALUE, tension_ratio, POSITIVE)
    (VALUE, is_stranded, ANY)
    (SCRATCH, is_folded))

static RECORD(path, Path,
    (LIST, nodes, node)
    (VALUE, radius, SETTING)
    (SCRATCH, journal)
    (SCRATCH, aids))

static RECORD(pinch, Pinch,
    (VALUE, kind, UP_TO(PINCH_GHOSTS))
    (LIST, ghosts, ghost)
    (SCRATCH, kind_before)
    (SCRATCH, ghosts_before))

static RECORD(solver, Solver,
    (PART, path, path)
    (VALUE, viewer, ANY)
    (SCRATCH, nearby)
    (VALUE, hand_radius, SETTING)
    (VALUE, max_length, LIMIT)
    (VALUE, extent, POSITIVE)
    (VALUE, tolerance, TOLERANCE)
    (VALUES, asked, PLACE)
    (VALUES, overhang, PLACE)
    (PART, pinch, pinch))

// Beads ---------------------------------------------------------------------------------------------------

static RECORD(bead, Bead,
    (VALUE, point, PLACE)
    (VALUE, clearance, ANY)
    (VALUE, bulge, PLACE)
    (VALUE, path, ANY)
    (VALUE, is_cut, ANY)
    (VALUE, is_corner, ANY)
    (VALUE, has_fresh_contacts, ANY))

static RECORD(contacts, Contacts,
    (VALUES, normals, UNIT)
    (VALUES, rooms, RANGE(-FAR, FAR))
    (VALUES, obstacles, ANY)
    (VALUE, pressure, ANY)
    (VALUE, friction, ANY)
    (VALUE, carry, ANY)
    (VALUE, count, UP_TO(2))
    (VALUE, pressing, UP_TO(2))
    (VALUE, motion, UP_TO(SLIDES_BACK)))

static RECORD(strand, Strand,
    (LIST, beads, bead)
    (LIST, paths, path)
    (VALUE_LIST, spare_paths, ANY)
    (SCRATCH, caches)
    (VALUE_LIST, crushers, ANY)
    (VALUE, radius, SETTING)
    (VALUE, horizon, LENGTH)
    (VALUE, tolerance, TOLERANCE)
    (VALUE, unborn, COUNTER)
    (VALUE, viewer, ANY))

static RECORD(mass, Mass,
    (VALUE, velocity, ANY)
    (VALUE, tension, ANY)
    (VALUE, resting_at, PLACE)
    (PART, contacts, contacts))

static RECORD(slack, Slack,
    (PART, strand, strand)
    (LIST, masses, mass)
    (VALUE, spacing, SETTING)
    (VALUE, deployed, LENGTH)
    (VALUE, damping, SETTING)
    (VALUE, friction, SETTING)
    (VALUE, retract_speed, LIMIT)
    (VALUE, redistributes, ANY)
    (VALUE, last_deployed, LENGTH)
    (VALUE, intake, POSITIVE)
    (VALUE, idle_time, POSITIVE)
    (VALUE, quiet_time, POSITIVE)
    (VALUE, swell_time, UP_TO(SWELL_TIME))
    (VALUE, repair_time, POSITIVE)
    (VALUES, last_ends, PLACE)
    (VALUES, end_velocities, ANY)
    (VALUE, box, PLACE))

static RECORD(particle, Particle,
    (VALUE, velocity, ANY)
    (VALUE, past_velocity, ANY)
    (VALUE, past_acceleration, ANY)
    (VALUE, inverse_mass, POSITIVE)
    (VALUE, rest, POSITIVE)
    (VALUE, per_rest, POSITIVE)
    (VALUE, push, ANY)
    (VALUE, tension, ANY)
    (VALUE, mean_tension, ANY))

static RECORD(extra, Extra,
    (VALUE, mass, POSITIVE)
    (VALUE, pin, ANY))

static RECORD(pin, Pin,
    (VALUE, bead, ANY)
    (VALUE, resets, ANY)
    (VALUE, target, PLACE)
    (VALUE, carrier, ANY)
    (VALUE, hold, PLACE))

static RECORD(chain_settings, LariatChainSettings,
    (VALUE, damping, SETTING)
    (VALUE, stiffness, RANGE(1e-9, INFINITY))
    (VALUE, break_stretch, RANGE(1, INFINITY))
    (VALUE, break_tension, LIMIT)
    (VALUE, friction, SETTING))

static RECORD(chain, Chain,
    (PART, strand, strand)
    (LIST, particles, particle)
    (LIST, extras, extra)
    (LIST, pins, pin)
    (LIST, contacts, contacts)
    (LIST, shoves, point)
    (PART, settings, chain_settings)
    (VALUE, length, LENGTH)
    (VALUE, mass, POSITIVE)
    (VALUE, compliance, POSITIVE)
    (VALUE, lag, POSITIVE)
    (VALUE, peak, ANY)
    (VALUE, unrest, ANY)
    (VALUE, quiet_time, POSITIVE)
    (VALUE, gravity, SIGNED_SETTING)
    (VALUE, box, PLACE)
    (VALUE, is_touching, ANY)
    (VALUE, is_alone, ANY)
    (VALUE, is_smooth, ANY)
    (VALUE, is_stale, ANY)
    (VALUE, is_displaced, ANY)
    (VALUE, is_tangled, ANY))

// Objects -------------------------------------------------------------------------------------------------

static RECORD(object, Object,
    (VALUE, slot, ANY)
    (VALUE, leaf, ANY)
    (SCRATCH, is_enlisted)
    (VALUE, is_unsensed, ANY))

static RECORD(tie, Tie,
    (VALUE, slot, ANY)
    (ENUM, end, UP_TO(LARIAT_HAND)))

static RECORD(rope_settings, LariatRopeSettings,
    (VALUE, retract_speed, LIMIT)
    (VALUE, damping, SETTING)
    (VALUE, redistribute, ANY)
    (VALUE, anchor_height, SETTING)
    (VALUE, hand_height, SETTING)
    (VALUE, reel_speed, SIGNED_SETTING)
    (VALUE, reel_force, LIMIT)
    (VALUE, reel_min, SETTING)
    (VALUE, reel_max, LIMIT)
    (VALUE, stiffness, LIMIT)
    (VALUE, break_tension, LIMIT)
    (VALUE, min_length, SETTING)
    (VALUE, stretch_damping, SETTING)
    (VALUE, friction, SETTING))

static RECORD(rope_motion, RopeMotion,
    (VALUES, shifts, PLACE)
    (VALUE, raised, LIMIT)
    (VALUE, placed_at, COUNTER))

static RECORD(rope, Rope,
    (PART, base, object)
    (PART, solver, solver)
    (VALUE, reports_wraps, ANY)
    (VALUE, has_slack, ANY)
    (SCRATCH, is_linked)
    (PART, slack, slack)
    (PART, settings, rope_settings)
    (PART, given, rope_settings)
    (VALUE, given_length, LIMIT)
    (VALUES, attachments, ANY)
    (VALUE, hold, PLACE)
    (PARTS, next_ties, tie)
    (VALUES, grips, ANY)
    (VALUE, hand_radius, SETTING)
    (VALUE, tension, ANY)
    (VALUE, pull, ANY)
    (PART, motion, rope_motion)
    (VALUE, towing_time, ANY)
    (VALUE, has_towed, ANY)
    (SCRATCH, island_index)
    (SCRATCH, is_updated)
    (SCRATCHES, is_crushed)
    (VALUE, has_left_box, ANY) // a grip that is made or let go leaves it for the next edit
    (SCRATCH, was_laid_anew)
    (SCRATCH, before))

static RECORD(body_state, BodyState,
    (VALUE, position, PLACE)
    (VALUE, velocity, PLACE)
    (VALUE, shift, PLACE)
    (VALUE, placed_at, COUNTER)
    (VALUE, resets, ANY)
    (VALUE, is_buried, ANY))

static RECORD(contact, ContactRecord,
    (VALUE, other, ANY)
    (VALUE, normal, UNIT)
    (VALUE, velocity, ANY)
    (VALUE, force, ANY))

static RECORD(body, Body,
    (PART, base, object)
    (PART, now, body_state)
    (SCRATCH, before)
    (VALUE, force, ANY)
    (VALUE, mass, RANGE(1e-30, INFINITY))
    (VALUE, damping, SETTING)
    (VALUE, friction, SETTING)
    (VALUE, restitution, UP_TO(1))
    (VALUE, gravity_scale, SIGNED_SETTING)
    (VALUE, radius, SETTING)
    (VALUE, clearance, SETTING)
    (VALUE, tolerance, TOLERANCE)
    (SCRATCH, nearby)
    (SCRATCH, seen_sweeps)
    (PART, first_tie, tie)
    (POINTER, shape, lr_shape_record)
    (VALUE, rest_time, POSITIVE)
    (VALUE, reports_hits, ANY)
    (PARTS, contacts, contact)
    (VALUE, contact_count, UP_TO(MAX_CONTACTS))
    (SCRATCH, island_index)
    (SCRATCH, is_crushed)
    (SCRATCH, is_updated)
    (SCRATCH, has_swept)
    (SCRATCH, swept_box)
    (SCRATCH, reach))

static RECORD(stretch, Stretch,
    (VALUE, first, ANY)
    (VALUE, last, ANY)
    (VALUE, start, LENGTH)
    (VALUE, end, LENGTH)
    (VALUE, span, ANY))

static RECORD(chain_object, ChainObject,
    (PART, base, object)
    (PART, chain, chain)
    (VALUE_LIST, grips, ANY)
    (LIST, stretches, stretch)
    (VALUE, needs_spans, ANY)
    (SCRATCH, own_rests)
    (SCRATCH, own_pins)
    (SCRATCH, mate)
    (SCRATCH, next_group))

static RECORD(grip, Grip,
    (PART, base, object)
    (VALUE, line, ANY)
    (VALUE, body, ANY)
    (VALUES, spans, ANY)
    (VALUE, friction, LIMIT)
    (VALUE, slide_speed, SIGNED_SETTING)
    (VALUE, distance, LIMIT)
    (VALUE, link, ANY)
    (VALUE, bead, ANY)
    (VALUE, shift, PLACE)
    (VALUE, resets, ANY))

// The store -----------------------------------------------------------------------------------------------

static RECORD(filter, Filter,
    (VALUE, ignored_layers, ANY)
    (VALUE, exceptions, ANY)
    (VALUE, layer, ANY)
    (VALUE, is_body, ANY)
    (VALUE, is_tie, ANY))

RECORD(lr_pair_record, Pair,
    (VALUE, first, ANY)
    (VALUE, second, ANY))

static RECORD(filters, Filters,
    (LIST, exceptions, lr_pair_record, .flags = MIRRORED)
    (LIST, passing, lr_pair_record, .flags = MIRRORED)
    (VALUE_LIST, names, ANY))

static RECORD(sensors, Sensors,
    (LIST, overlaps, lr_pair_record, .flags = MIRRORED)
    (VALUE, count, ANY)
    (VALUE, is_stale, ANY))

static RECORD(move, Move,
    (VALUE, obstacle, ANY)
    (VALUE, from, PLACE)
    (VALUE, serial, COUNTER))

// A rollback uses up generations, so two players' differ.
RECORD(lr_slot_record, Slot,
    (ELSEWHERE, object)
    (OBJECT, obstacle, lr_shape_record, LARIAT_OBSTACLE)
    (OBJECT, solver, rope, LARIAT_SOLVER)
    (OBJECT, rope, rope, LARIAT_ROPE)
    (OBJECT, body, body, LARIAT_BODY)
    (OBJECT, chain, chain_object, LARIAT_CHAIN)
    (OBJECT, grip, grip, LARIAT_GRIP)
    (VALUE, order, COUNTER)
    (VALUE, generation, ANY, .flags = NOT_HASHED)
    (VALUE, previous, ANY)
    (VALUE, next, ANY)
    (VALUE, move, ANY)
    (ENUM, type, ANY, .flags = NOT_SAVED)
    (PART, filter, filter))

RECORD(lr_state_record, State,
    (LIST, slots, lr_slot_record, .flags = MIRRORED)
    (SCRATCH, changed_slots)
    (VALUES, first, ANY)
    (VALUES, last, ANY)
    (PART, solids, solids)
    (PART, objects, tree)
    (PART, filters, filters)
    (PART, sensors, sensors)
    (VALUE, last_order, COUNTER)
    (VALUE, gravity, SIGNED_SETTING)
    (LIST, moves, move)
    (VALUE, move_count, COUNTER)
    (VALUE, solid_bodies, ANY)
    (VALUE, saved_time, UP_TO(1)))

RECORD(lr_saved_world_record, SavedWorld,
    (PART, state, lr_state_record)
    (VALUE_LIST, issued, UP_TO(INT32_MAX)))
