// `require "lariat"`: defines the types, then hands the module's table to its Lua half, lua/lariat/init.lua.
#include "binding/module.h"

#include "binding/chain_field.h"
#include "binding/classes.h"
#include "binding/draw_scratch.h"
#include "binding/embedded.h"
#include "binding/fields.h"
#include "binding/inflate.h"
#include "binding/link.h"
#include "binding/xml.h"

#include <string.h>

const Class *const bind_classes[] = {
    &bind_world_class,
    &bind_snapshot_class,
    &bind_collider_class,
    &bind_obstacle_class,
    &bind_line_class,
    &bind_solver_class,
    &bind_rope_class,
    &bind_body_class,
    &bind_chain_class,
    &bind_grip_class,
    &bind_chain_field_class,
    &bind_link_class,
    NULL,
};

static const luaL_Reg functions[] = {
    {"newWorld", bind_create_world},
    {"loadWorld", bind_load_world},
    {"strokeDistance", bind_stroke_distance},
    {NULL, NULL},
};

static const char init_path[] = "lua/lariat/init.lua";

void lariat_lua_set_parallel_for(lua_State *L, LariatParallelFor *parallel_for, void *context) {
    LariatWorldDef *def = &bind_runtime(L)->world_def;
    def->parallel_for = parallel_for;
    def->parallel_context = context;
}

static const EmbeddedFile *find_file(lua_State *L, const char *path) {
    const EmbeddedFile *file = lariat_module_files;
    while (file->path && strcmp(file->path, path) != 0) file++;
    if (!file->path) luaL_error(L, "no file '%s' is embedded in Lariat", path);
    return file;
}

static int read_file(lua_State *L) {
    const EmbeddedFile *file = find_file(L, luaL_checkstring(L, 1));
    lua_pushlstring(L, file->text, file->size);
    return 1;
}

// Once for each Lua state, so that old objects keep working if the module is loaded again.
static void define_classes(lua_State *L) {
    for (const Class *const *class = bind_classes; *class; class ++) {
        bind_push_metatable(L, *class);
        if (lua_isnil(L, -1)) bind_define_class(L, *class);
        lua_pop(L, 1);
    }
}

int luaopen_lariat(lua_State *L) {
    bind_runtime(L);
    define_classes(L);
    bind_preload_files(L, lariat_module_files, init_path, 0);

    lua_newtable(L);
    luaL_setfuncs(L, functions, 0);
    lua_pushliteral(L, LARIAT_VERSION);
    lua_setfield(L, -2, "version");

    bind_load_file(L, find_file(L, init_path));
    lua_pushvalue(L, -2);
    lua_pushcfunction(L, read_file);
    bind_push_draw_functions(L);
    luaL_setfuncs(L, bind_chain_field_functions, 0);
    lua_pushcfunction(L, bind_inflate);
    lua_setfield(L, -2, "inflate");
    lua_pushcfunction(L, bind_parse_xml);
    lua_setfield(L, -2, "parseXml");
    luaL_setfuncs(L, bind_link_functions, 0);
    luaL_setfuncs(L, bind_link_record_functions, 0);
    luaL_setfuncs(L, bind_link_step_functions, 0);
    lua_pushcfunction(L, bind_discard_motion);
    lua_setfield(L, -2, "discardMotion");
    lua_call(L, 3, 0);
    return 1;
}
