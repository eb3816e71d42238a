// The colour, line and point settings. They go into the vertices, so changing them keeps the batch.
#include "host/graphics/gl/renderer.h"

#include <string.h>

static const Choice line_styles[] = {{"smooth", true}, {"rough", false}, {0}};
static const Choice line_joins[] = {{"miter", JOIN_MITER}, {"bevel", JOIN_BEVEL}, {"none", JOIN_NONE}, {0}};

Color pen_tinted(lua_State *L, int index, int first) {
    const Pen *pen = &get_renderer(L)->pen;
    float rgba[4];
    for (int i = 0; i < 4; i++) rgba[i] = pen->rgba[i] * clamp_unit(opt_item(L, index, first + i, 1));
    return color_from_floats(rgba);
}

static int set_color(lua_State *L) {
    bool is_table = lua_istable(L, 1);
    float rgba[4];
    for (int i = 0; i < 3; i++)
        rgba[i] = clamp_unit(is_table ? check_item(L, 1, i + 1) : check_float(L, i + 1));
    rgba[3] = clamp_unit(is_table ? opt_item(L, 1, 4, 1) : opt_float(L, 4, 1));
    Pen *pen = &get_renderer(L)->pen;
    memcpy(pen->rgba, rgba, sizeof rgba);
    pen->color = color_from_floats(rgba);
    return 0;
}

static int get_color(lua_State *L) {
    for (int i = 0; i < 4; i++) push_number(L, get_renderer(L)->pen.rgba[i]);
    return 4;
}

static int set_line_width(lua_State *L) {
    get_renderer(L)->pen.line_width = check_float(L, 1);
    return 0;
}

static int get_line_width(lua_State *L) {
    push_number(L, get_renderer(L)->pen.line_width);
    return 1;
}

static int set_line_style(lua_State *L) {
    get_renderer(L)->pen.is_smooth = check_choice(L, 1, line_styles, "line style");
    return 0;
}

static int get_line_style(lua_State *L) {
    lua_pushstring(L, choice_name(line_styles, get_renderer(L)->pen.is_smooth));
    return 1;
}

static int set_line_join(lua_State *L) {
    get_renderer(L)->pen.line_join = check_choice(L, 1, line_joins, "line join");
    return 0;
}

static int get_line_join(lua_State *L) {
    lua_pushstring(L, choice_name(line_joins, get_renderer(L)->pen.line_join));
    return 1;
}

static int set_point_size(lua_State *L) {
    Renderer *renderer = get_renderer(L);
    float size = check_float(L, 1);
    if (size != renderer->pen.point_size) renderer_flush(renderer); // the one setting that is a uniform
    renderer->pen.point_size = size;
    return 0;
}

static int get_point_size(lua_State *L) {
    push_number(L, get_renderer(L)->pen.point_size);
    return 1;
}

const luaL_Reg pen_functions[] = {{"setColor", set_color},
                                  {"getColor", get_color},
                                  {"setLineWidth", set_line_width},
                                  {"getLineWidth", get_line_width},
                                  {"setLineStyle", set_line_style},
                                  {"getLineStyle", get_line_style},
                                  {"setLineJoin", set_line_join},
                                  {"getLineJoin", get_line_join},
                                  {"setPointSize", set_point_size},
                                  {"getPointSize", get_point_size},
                                  {0}};
