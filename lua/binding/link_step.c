// The core's lariat_link_* calls, on flat lists that the adapter refills. Each takes the world first. A
// list's length comes after it, and the ground is the rigid body -1.
#include "binding/arguments.h"
#include "binding/callbacks.h"
#include "binding/classes.h"
#include "binding/link.h"
#include "binding/lists.h"

enum { POSE_NUMBERS = 5, STATE_NUMBERS = 12, CONTACT_NUMBERS = 7 };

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

static void put_number(lua_State *L, int list, size_t index, double number) {
    lua_pushnumber(L, number);
    lua_rawseti(L, list, (int)index + 1);
}

// Memory that lasts until the next call, so that a step makes no garbage.
static void *scratch(lua_State *L, size_t size) {
    static const char key[] = "lariat.link.scratch";
    lua_getfield(L, LUA_REGISTRYINDEX, key);
    if (lua_rawlen(L, -1) < size) {
        lua_newuserdata(L, 2 * size);
        lua_pushvalue(L, -1);
        lua_setfield(L, LUA_REGISTRYINDEX, key);
    }
    return lua_touserdata(L, -1);
}

static LariatWorld *core_of(lua_State *L) {
    return bind_handle(L, bind_self(L, &bind_world_class)).world;
}

static void check(lua_State *L, LariatStatus status) {
    bind_check(L, lua_touserdata(L, 1), status);
}

// linkAdd(world, rider, rigid, x, y, angle [, tieX, tieY])
static int link_add(lua_State *L) {
    LariatRigidPose pose = {bind_count(L, 3, "rigid"), bind_vec(L, 4, "x", "y"), bind_number(L, 6, "angle"),
                            false};
    LariatObject rider = bind_handle(L, bind_argument(L, 2, "rider", &bind_object_class));
    check(L, lua_isnoneornil(L, 7)
                 ? lariat_link_add_obstacle((LariatObstacle){rider}, pose)
                 : lariat_link_add_tie((LariatBody){rider}, pose, bind_vec(L, 7, "x", "y")));
    return bind_finish(L, lua_touserdata(L, 1), 0);
}

// linkLoaded(world, out) -> count
static int link_loaded(lua_State *L) {
    LariatRigids rigids;
    check(L, lariat_link_loaded(core_of(L), &rigids));
    for (size_t i = 0; i < rigids.count; i++) {
        lua_pushinteger(L, (lua_Integer)rigids.items[i]);
        lua_rawseti(L, 2, (int)i + 1);
    }
    lua_pushinteger(L, (lua_Integer)rigids.count);
    return 1;
}

// linkWithin(world, out, left, top, right, bottom) -> out
static int link_within(lua_State *L) {
    LariatBox box = {bind_vec(L, 3, "left", "top"), bind_vec(L, 5, "right", "bottom")};
    LariatObjects obstacles;
    do {
        check(L, lariat_link_within(core_of(L), box, &obstacles));
    } while (!bind_fill_objects(L, lua_touserdata(L, 1), obstacles));
    return 1;
}

// linkZones(world, out, dt) -> count of numbers
static int link_zones(lua_State *L) {
    LariatBoxes zones;
    check(L, lariat_link_zones(core_of(L), bind_number(L, 3, "dt"), &zones));
    for (size_t i = 0; i < zones.count; i++) {
        const LariatBox *box = &zones.items[i];
        const double numbers[] = {box->low.x, box->low.y, box->high.x, box->high.y};
        for (size_t k = 0; k < 4; k++) put_number(L, 2, 4 * i + k, numbers[k]);
    }
    lua_pushinteger(L, (lua_Integer)zones.count * 4);
    return 1;
}

// linkMove(world, poses, length [, dt]). With a dt it ends a step. Returns the stretch.
static int link_move(lua_State *L) {
    double dt = lua_tonumber(L, 4);
    size_t count = bind_count(L, 3, "length") / POSE_NUMBERS;
    LariatRigidPose *poses = scratch(L, count * sizeof *poses);
    Reader reader = {L, 2, 0};
    for (LariatRigidPose *pose = poses; pose != poses + count; pose++) {
        pose->rigid = next_rigid(&reader);
        pose->position = next_vec(&reader);
        pose->angle = next_number(&reader);
        pose->is_teleport = next_number(&reader) != 0;
    }
    LariatWorld *world = core_of(L);
    check(L, lariat_link_update(world, poses, count, dt));
    lua_pushnumber(L, lariat_link_stretch(world));
    return bind_finish(L, lua_touserdata(L, 1), 1);
}

static void read_state(Reader *reader, LariatRigidState *state) {
    state->rigid = next_rigid(reader);
    state->center = next_vec(reader);
    state->velocity = next_vec(reader);
    state->spin = next_number(reader);
    state->mass = next_number(reader);
    state->inertia = next_number(reader);
    state->acceleration = next_vec(reader);
    state->damping = next_number(reader);
    state->spin_damping = next_number(reader);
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

// linkSolve(world, dt, states, length, contacts, length, joints, count, out, isProjecting). Three numbers
// come out for each state.
static int link_solve(lua_State *L) {
    bool is_projecting = lua_toboolean(L, 10);
    LariatLinkStep step = {.dt = bind_number(L, 2, "dt"),
                           .state_count = bind_count(L, 4, "length") / STATE_NUMBERS,
                           .contact_count = bind_count(L, 6, "length") / CONTACT_NUMBERS,
                           .joint_count = bind_count(L, 8, "count")};
    LariatRigidImpulse *impulses = scratch(L, step.state_count * (sizeof *impulses + sizeof *step.states) +
                                                  step.contact_count * sizeof *step.contacts +
                                                  step.joint_count * sizeof *step.joints + 1);
    LariatRigidState *states = (void *)(impulses + step.state_count);
    LariatRigidContact *contacts = (void *)(states + step.state_count);
    LariatRigidJoint *joints = (void *)(contacts + step.contact_count);
    Reader readers[] = {{L, 3, 0}, {L, 5, 0}, {L, 7, 0}};
    for (size_t i = 0; i < step.state_count; i++) read_state(&readers[0], &states[i]);
    for (size_t i = 0; i < step.contact_count; i++) read_contact(&readers[1], &contacts[i]);
    for (size_t i = 0; i < step.joint_count; i++) read_joint(&readers[2], &joints[i]);
    step.states = states;
    step.contacts = contacts;
    step.joints = joints;
    check(L, (is_projecting ? lariat_link_project : lariat_link_solve)(core_of(L), &step, impulses));
    for (size_t i = 0; i < step.state_count; i++) {
        put_number(L, 9, 3 * i, impulses[i].linear.x);
        put_number(L, 9, 3 * i + 1, impulses[i].linear.y);
        put_number(L, 9, 3 * i + 2, impulses[i].angular);
    }
    return 0;
}

const luaL_Reg bind_link_step_functions[] = {
    {"linkAdd", link_add},
    {"linkLoaded", link_loaded},
    {"linkWithin", link_within},
    {"linkZones", link_zones},
    {"linkMove", link_move},
    {"linkSolve", link_solve},
    {NULL, NULL},
};
