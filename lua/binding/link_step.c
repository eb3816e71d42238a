// The core's lariat_link_* calls, for the adapter. Each takes the Link first. A list of ids ends at its first
// nil, any other list's length comes after it, and the ground is the rigid body -1.
#include "binding/arguments.h"
#include "binding/callbacks.h"
#include "binding/classes.h"
#include "binding/link.h"
#include "binding/link_records.h"
#include "binding/lists.h"

// With a fixed rotation, what is left of the inertia about the origin is only rounding, up to this share.
#define INERTIA_ROUNDING 1e-5

enum { IDS = 2, CONTACT_NUMBERS = 7 };

typedef struct {
    lua_State *L;
    int list, next;
} Reader;

static double next_number(Reader *reader) {
    lua_rawgeti(reader->L, reader->list, ++reader->next);
    double number = lua_tonumber(reader->L, -1);
    lua_pop(reader->L, 1);
    return number;
}

static LariatVec next_vec(Reader *reader) {
    double x = next_number(reader);
    return (LariatVec){x, next_number(reader)};
}

static size_t next_rigid(Reader *reader) {
    double number = next_number(reader);
    return number < 0 ? LARIAT_NO_RIGID : (size_t)number;
}

static Link *self_of(lua_State *L) {
    return lua_touserdata(L, 1);
}

static LariatWorld *core_of(lua_State *L, const Link *self) {
    return bind_handle(L, &self->object).world;
}

// linkHasEnded(link) -> whether it or its world has been destroyed
static int link_has_ended(lua_State *L) {
    lua_pushboolean(L, bind_is_destroyed(&self_of(L)->object));
    return 1;
}

// linkAdd(link, id, rider [, tieX, tieY]) puts it on the body, as that is shown.
static int link_add(lua_State *L) {
    const Link *self = self_of(L);
    LariatRigidPose pose = bind_link_records(L)[lua_tointeger(L, 2)].shown;
    LariatObject rider = bind_handle(L, bind_argument(L, 3, "rider", &bind_object_class));
    bind_check(L, &self->object,
               lua_isnoneornil(L, 4)
                   ? lariat_link_add_obstacle((LariatObstacle){rider}, pose)
                   : lariat_link_add_tie((LariatBody){rider}, pose, bind_vec(L, 4, "x", "y")));
    return bind_finish(L, &self->object, 0);
}

// Following ------------------------------------------------------------------------------------------------

// linkSetLimits(link, margin, maxTravel, maxTurn): the room round each zone, and the most that a body can
// move in a step without being teleported.
static int link_set_limits(lua_State *L) {
    Link *self = self_of(L);
    self->margin = lua_tonumber(L, 2);
    self->max_travel = lua_tonumber(L, 3);
    self->max_turn = lua_tonumber(L, 4);
    return 0;
}

// linkZones(link [, left, top, right, bottom]) makes that box the one zone, or else has one for each line and
// Body.
static int link_zones(lua_State *L) {
    Link *self = self_of(L);
    double margin = self->margin;
    bool has_box = lua_gettop(L) > 1;
    LariatBox box, *kept;
    if (has_box) box = (LariatBox){bind_vec(L, 2, "left", "top"), bind_vec(L, 4, "right", "bottom")};
    LariatBoxes zones = {&box, 1};
    unsigned uses;
    do { // a finalizer may outdate the core's list
        if (!has_box)
            bind_check(L, &self->object, lariat_link_zones(core_of(L, self), self->settings.step, &zones));
        uses = self->object.world->uses;
        kept = bind_link_reserve(L, self, LINK_ZONES, zones.count * sizeof *kept);
    } while (uses != self->object.world->uses);
    for (size_t i = 0; i < zones.count; i++) {
        LariatVec low = zones.items[i].low, high = zones.items[i].high;
        kept[i] = (LariatBox){{low.x - margin, low.y - margin}, {high.x + margin, high.y + margin}};
    }
    self->zone_count = zones.count;
    return 0;
}

// linkGetZone(link, number) -> left, top, right, bottom; or nothing, past the last
static int link_get_zone(lua_State *L) {
    LariatBoxes zones = bind_link_zones(L);
    size_t index = (size_t)lua_tointeger(L, 2) - 1;
    if (index >= zones.count) return 0;
    bind_push_vec(L, zones.items[index].low);
    return 2 + bind_push_vec(L, zones.items[index].high);
}

// Spreads each bit over all, so that the sum for a set is as good as unique. The constant is 2^64 over the
// golden ratio.
static uint64_t scrambled(uint64_t bits) {
    for (int round = 0; round < 3; round++) bits = (bits ^ bits >> 32) * 0x9e3779b97f4a7c15;
    return bits;
}

// linkHasNews(link, fixtures, count) -> whether those, or the obstacles in the zones, are other ones than at
// the last call. Their order does not matter.
static int link_has_news(lua_State *L) {
    Link *self = self_of(L);
    const LariatBox *zones = self->buffers[LINK_ZONES].items;
    uint64_t fingerprint = 0;
    for (int i = (int)lua_tointeger(L, 3); i > 0; i--) {
        lua_rawgeti(L, 2, i);
        fingerprint += scrambled((uintptr_t)lua_touserdata(L, -1));
        lua_pop(L, 1);
    }
    for (size_t i = 0; i < self->zone_count; i++) {
        LariatObjects within;
        bind_check(L, &self->object, lariat_link_within(core_of(L, self), zones[i], &within));
        for (size_t k = 0; k < within.count; k++)
            fingerprint += scrambled(~((uint64_t)within.items[k].generation << 32 | within.items[k].slot));
    }
    lua_pushboolean(L, fingerprint != self->fingerprint);
    self->fingerprint = fingerprint;
    return 1;
}

// linkWithin(link, out, zone) -> out with the obstacles in that zone; or nothing, past the last
static int link_within(lua_State *L) {
    const Link *self = self_of(L);
    LariatBoxes zones = bind_link_zones(L);
    size_t index = (size_t)lua_tointeger(L, 3) - 1;
    if (index >= zones.count) return 0;
    LariatBox zone = zones.items[index];
    LariatObjects obstacles;
    do {
        bind_check(L, &self->object, lariat_link_within(core_of(L, self), zone, &obstacles));
    } while (!bind_fill_objects(L, &self->object, obstacles));
    return 1;
}

static bool is_any_destroyed(lua_State *L, int list) {
    bool is_found = false;
    for (int i = (int)lua_rawlen(L, list); i > 0 && !is_found; i--) {
        lua_rawgeti(L, list, i);
        is_found = bind_is_destroyed(lua_touserdata(L, -1));
        lua_pop(L, 1);
    }
    return is_found;
}

// linkMove(link, ids [, ties]) -> stretch, hasLostTie; or nothing if there was nothing to do. Takes the
// riders to the poses that were last read; a body that has missed a step is teleported. With the Bodies of
// the ties, it ends a step.
static int link_move(lua_State *L) {
    Link *self = self_of(L);
    bool ends_step = lua_gettop(L) > IDS;
    LariatRigidPose *poses = bind_link_reserve(L, self, LINK_SCRATCH, lua_rawlen(L, IDS) * sizeof *poses);
    RigidRecord *records = self->buffers[LINK_RECORDS].items, *record;
    size_t count = 0;
    self->steps += ends_step;
    for (int place = 1; (record = bind_record_at(L, records, IDS, place)); place++) {
        const LariatRigidPose *from = &record->shown, *to = &record->pose;
        if (record_has_moved(record) || from->is_teleport) {
            double dx = to->position.x - from->position.x, dy = to->position.y - from->position.y;
            poses[count] = *to;
            poses[count++].is_teleport = from->is_teleport || record->step + 1 < self->steps ||
                                         dx * dx + dy * dy > self->max_travel * self->max_travel ||
                                         fabs(to->angle - from->angle) > self->max_turn;
            record->shown = *to;
        }
        record->step = self->steps;
    }
    if (count == 0 && !ends_step) return 0;
    LariatWorld *world = core_of(L, self);
    bind_check(L, &self->object,
               lariat_link_update(world, poses, count, ends_step ? self->settings.step : 0));
    lua_pushnumber(L, lariat_link_stretch(world));
    bind_finish(L, &self->object, 0);
    lua_pushboolean(L, ends_step && is_any_destroyed(L, 3));
    return 2;
}

// Solving --------------------------------------------------------------------------------------------------

// linkLoaded(link, ids) fills the list.
static int link_loaded(lua_State *L) {
    const Link *self = self_of(L);
    LariatRigids rigids;
    bind_check(L, &self->object, lariat_link_loaded(core_of(L, self), &rigids));
    int count = 0;
    for (size_t i = 0; i < rigids.count; i++) {
        if (rigids.items[i] > self->last_id) continue; // an earlier link's, which a restore has brought back
        lua_pushinteger(L, (lua_Integer)rigids.items[i]);
        lua_rawseti(L, IDS, ++count);
    }
    lua_pushnil(L);
    lua_rawseti(L, IDS, count + 1);
    return 0;
}

static LariatRigidState state_of(const RigidRecord *record) {
    LariatRigidState state = record->state;
    LariatVec center = record->local_center;
    double inertia = state.inertia - state.mass * (center.x * center.x + center.y * center.y);
    state.inertia = record->is_dynamic && inertia > INERTIA_ROUNDING * state.inertia ? inertia : INFINITY;
    if (!record->is_dynamic) {
        state.mass = INFINITY;
        state.acceleration = (LariatVec){0, 0};
    }
    return state;
}

static void read_contact(Reader *reader, LariatRigidContact *contact) {
    contact->rigids[0] = next_rigid(reader);
    contact->rigids[1] = next_rigid(reader);
    contact->point = next_vec(reader);
    contact->normal = next_vec(reader);
    contact->friction = next_number(reader);
}

static void read_joint(Reader *reader, LariatRigidJoint *joint) {
    joint->velocity = next_number(reader);
    joint->min_force = next_number(reader);
    joint->max_force = next_number(reader);
    joint->frequency = next_number(reader);
    joint->damping_ratio = next_number(reader);
    joint->error = next_number(reader);
    joint->last_force = next_number(reader);
    joint->term_count = (size_t)next_number(reader);
    for (size_t i = 0; i < joint->term_count; i++) {
        joint->terms[i].rigid = next_rigid(reader);
        joint->terms[i].point = next_vec(reader);
        joint->terms[i].direction = next_vec(reader);
        joint->terms[i].turn = next_number(reader);
    }
}

// linkSolve(link, ids, isProjecting [, contacts, length, joints, count]) leaves an impulse in each record.
static int link_solve(lua_State *L) {
    Link *self = self_of(L);
    bool is_projecting = lua_toboolean(L, 3);
    size_t most = lua_rawlen(L, IDS);
    LariatLinkStep step = {.dt = self->settings.step,
                           .contact_count = (size_t)lua_tointeger(L, 5) / CONTACT_NUMBERS,
                           .joint_count = (size_t)lua_tointeger(L, 7)};
    LariatRigidImpulse *impulses = bind_link_reserve(L, self, LINK_SCRATCH,
                                                     most * (sizeof *impulses + sizeof *step.states) +
                                                         step.contact_count * sizeof *step.contacts +
                                                         step.joint_count * sizeof *step.joints + 1);
    LariatRigidState *states = (void *)(impulses + most);
    LariatRigidContact *contacts = (void *)(states + most);
    LariatRigidJoint *joints = (void *)(contacts + step.contact_count);
    RigidRecord *records = self->buffers[LINK_RECORDS].items, *record;
    for (int place = 1; (record = bind_record_at(L, records, IDS, place)); place++) {
        record->impulse = (LariatRigidImpulse){0};
        if (!record->is_left_out) states[step.state_count++] = state_of(record);
    }
    Reader contact_reader = {L, 4, 0}, joint_reader = {L, 6, 0};
    for (size_t i = 0; i < step.contact_count; i++) read_contact(&contact_reader, &contacts[i]);
    for (size_t i = 0; i < step.joint_count; i++) read_joint(&joint_reader, &joints[i]);
    step.states = states;
    step.contacts = contacts;
    step.joints = joints;
    bind_check(L, &self->object,
               (is_projecting ? lariat_link_project : lariat_link_solve)(core_of(L, self), &step, impulses));
    for (size_t i = 0; i < step.state_count; i++) records[states[i].rigid].impulse = impulses[i];
    return 0;
}

const luaL_Reg bind_link_step_functions[] = {
    {"linkHasEnded", link_has_ended},
    {"linkAdd", link_add},
    {"linkSetLimits", link_set_limits},
    {"linkZones", link_zones},
    {"linkGetZone", link_get_zone},
    {"linkHasNews", link_has_news},
    {"linkWithin", link_within},
    {"linkMove", link_move},
    {"linkLoaded", link_loaded},
    {"linkSolve", link_solve},
    {NULL, NULL},
};
