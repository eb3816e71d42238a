// The transform stack.
#include "host/graphics/transform.h"

#include "host/graphics/gl/renderer.h"

#include <math.h>

// A love.math Transform, read through its public method. Only its 2D part counts.
static Affine check_transform_object(lua_State *L, int index) {
    bool is_object = lua_type(L, index) == LUA_TUSERDATA || lua_istable(L, index);
    if (!is_object || lua_getfield(L, index, "getMatrix") != LUA_TFUNCTION)
        raise_error(L, "bad position (numbers or a Transform expected, got %s)", luaL_typename(L, index));
    lua_pushvalue(L, index);
    lua_call(L, 1, 8);
    float rows[8];
    for (int i = 0; i < 8; i++) rows[i] = check_float(L, i - 8);
    lua_pop(L, 8);
    return (Affine){rows[0], rows[4], rows[1], rows[5], rows[3], rows[7]};
}

Affine make_placement(Point position, float angle, Point scale, Point origin, Point shear) {
    float cosine = angle == 0 ? 1 : cosf(angle);
    float sine = angle == 0 ? 0 : sinf(angle);
    Affine turn = {cosine * scale.x, sine * scale.x, -sine * scale.y, cosine * scale.y, 0, 0};
    Affine m = affine_multiply(&turn, (Affine){1, shear.y, shear.x, 1, 0, 0});
    m.tx = position.x - origin.x * m.a - origin.y * m.c;
    m.ty = position.y - origin.x * m.b - origin.y * m.d;
    return m;
}

Affine check_placement(lua_State *L, int index) {
    if (lua_type(L, index) == LUA_TUSERDATA || lua_istable(L, index)) return check_transform_object(L, index);
    static const char *const names[9] = {"x", "y", "r", "sx", "sy", "ox", "oy", "kx", "ky"};
    float v[9] = {0, 0, 0, 1, 1, 0, 0, 0, 0};
    int given = lua_gettop(L) - index + 1;
    for (int i = 0; i < 9 && i < given; i++) {
        if (lua_isnil(L, index + i)) continue;
        int is_number = 0;
        v[i] = (float)lua_tonumberx(L, index + i, &is_number);
        if (!is_number)
            raise_error(L, "bad argument '%s' (number expected, got %s)", names[i],
                        luaL_typename(L, index + i));
        if (i == 3) v[4] = v[3];
    }
    return make_placement((Point){v[0], v[1]}, v[2], (Point){v[3], v[4]}, (Point){v[5], v[6]},
                          (Point){v[7], v[8]});
}

Affine check_placement_in_view(lua_State *L, int index) {
    Affine placement = check_placement(L, index);
    return affine_multiply(&current_view(get_renderer(L))->matrix, placement);
}

static View *append(lua_State *L, Affine inner) {
    View *view = current_view(get_renderer(L));
    view->matrix = affine_multiply(&view->matrix, inner);
    return view;
}

static int push(lua_State *L) {
    Renderer *renderer = get_renderer(L);
    if (renderer->depth == MAX_STACK_DEPTH)
        return raise_error(L, "Maximum stack depth reached (more pushes than pops?)");
    renderer->views[renderer->depth + 1] = renderer->views[renderer->depth];
    renderer->depth++;
    return 0;
}

static int pop(lua_State *L) {
    Renderer *renderer = get_renderer(L);
    if (renderer->depth == 0) return raise_error(L, "Minimum stack depth reached (more pops than pushes?)");
    renderer->depth--;
    return 0;
}

static int get_stack_depth(lua_State *L) {
    lua_pushinteger(L, get_renderer(L)->depth);
    return 1;
}

static int origin(lua_State *L) {
    *current_view(get_renderer(L)) = (View){AFFINE_IDENTITY, 1};
    return 0;
}

static int translate(lua_State *L) {
    float x = check_float(L, 1);
    append(L, (Affine){1, 0, 0, 1, x, check_float(L, 2)});
    return 0;
}

static int rotate(lua_State *L) {
    float angle = check_float(L, 1);
    append(L, (Affine){cosf(angle), sinf(angle), -sinf(angle), cosf(angle), 0, 0});
    return 0;
}

static int scale(lua_State *L) {
    float x = opt_float(L, 1, 1);
    float y = opt_float(L, 2, x);
    append(L, (Affine){x, 0, 0, y, 0, 0})->pixel_scale *= (fabsf(x) + fabsf(y)) / 2;
    return 0;
}

static int shear(lua_State *L) {
    float x = check_float(L, 1);
    append(L, (Affine){1, check_float(L, 2), x, 1, 0, 0});
    return 0;
}

static int set_matrix(lua_State *L, Affine m) {
    *current_view(get_renderer(L)) = (View){m, (hypotf(m.a, m.b) + hypotf(m.c, m.d)) / 2};
    return 0;
}

static int apply_transform(lua_State *L) {
    Affine inner = check_transform_object(L, 1);
    return set_matrix(L, append(L, inner)->matrix);
}

static int replace_transform(lua_State *L) {
    return set_matrix(L, check_transform_object(L, 1));
}

static int push_transformed(lua_State *L, const Affine *matrix) {
    float x = check_float(L, 1);
    Point point = affine_apply(matrix, (Point){x, check_float(L, 2)});
    push_number(L, point.x);
    push_number(L, point.y);
    return 2;
}

static int transform_point(lua_State *L) {
    return push_transformed(L, &current_view(get_renderer(L))->matrix);
}

static int inverse_transform_point(lua_State *L) {
    Affine m = current_view(get_renderer(L))->matrix;
    float det = m.a * m.d - m.b * m.c;
    Affine linear = {m.d / det, -m.b / det, -m.c / det, m.a / det, 0, 0};
    Affine inverse = affine_multiply(&linear, (Affine){1, 0, 0, 1, -m.tx, -m.ty});
    return push_transformed(L, &inverse);
}

const luaL_Reg transform_functions[] = {{"push", push},
                                        {"pop", pop},
                                        {"getStackDepth", get_stack_depth},
                                        {"origin", origin},
                                        {"translate", translate},
                                        {"rotate", rotate},
                                        {"scale", scale},
                                        {"shear", shear},
                                        {"applyTransform", apply_transform},
                                        {"replaceTransform", replace_transform},
                                        {"transformPoint", transform_point},
                                        {"inverseTransformPoint", inverse_transform_point},
                                        {0}};
