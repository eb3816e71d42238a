// Every Lua type, and the functions that one type's file lends to another's table of methods.
#pragma once

#include "binding/object.h"

extern const Class bind_world_class;
extern const Class bind_snapshot_class;
extern const Class bind_collider_class; // what obstacles, lines and bodies have in common
extern const Class bind_obstacle_class;
extern const Class bind_line_class; // what solvers, ropes and chains have in common
extern const Class bind_solver_class;
extern const Class bind_rope_class;
extern const Class bind_body_class;
extern const Class bind_chain_class;
extern const Class bind_grip_class;
extern const Class bind_chain_field_class;

// All of the above, then null. It is in module.c.
extern const Class *const bind_classes[];

// The module's functions.
int bind_create_world(lua_State *L);
int bind_load_world(lua_State *L);
int bind_stroke_distance(lua_State *L);

// A private helper, for hot reload.
int bind_discard_motion(lua_State *L);

// A world's methods.
int bind_create_circle(lua_State *L);
int bind_create_rectangle(lua_State *L);
int bind_create_polygon(lua_State *L);
int bind_create_capsule(lua_State *L);
int bind_create_boundary(lua_State *L);
int bind_create_polyline(lua_State *L);
int bind_create_tiles(lua_State *L);
int bind_create_solver(lua_State *L);
int bind_create_rope(lua_State *L);
int bind_create_body(lua_State *L);
int bind_create_chain(lua_State *L);
int bind_ray_cast(lua_State *L);
int bind_query_circle(lua_State *L);
int bind_query_rectangle(lua_State *L);
int bind_take_snapshot(lua_State *L);
int bind_restore_snapshot(lua_State *L);
int bind_save_world(lua_State *L);
int bind_get_checksum(lua_State *L);
int bind_get_object(lua_State *L);

// A rope's methods.
int bind_cut_rope(lua_State *L);
int bind_cut_rope_at(lua_State *L);

// A rope's or a chain's methods.
int bind_create_grip(lua_State *L);
int bind_get_beads(lua_State *L);
