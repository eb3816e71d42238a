// Shapes. Each lives in a userdata of its own, which its handle keeps alive.
#include "host/physics/bind.h"

#include <new>

namespace {

int delete_shape(lua_State *L) {
    static_cast<b2Shape *>(lua_touserdata(L, 1))->~b2Shape();
    return 0;
}

template <class Shape> Shape *push_shape(lua_State *L) {
    physics_caller = L;
    auto *shape = new (lua_newuserdatauv(L, sizeof(Shape), 0)) Shape();
    if (luaL_newmetatable(L, "b2Shape")) {
        lua_pushcfunction(L, delete_shape);
        lua_setfield(L, -2, "__gc");
    }
    lua_setmetatable(L, -2);
    return shape;
}

// The list of numbers at index 1, in a userdata that stays on the stack.
b2Vec2 *read_points(lua_State *L, int *count) {
    *count = int(lua_rawlen(L, 1) / 2);
    auto *points = static_cast<b2Vec2 *>(lua_newuserdatauv(L, *count * sizeof(b2Vec2), 0));
    for (int i = 0; i < *count; i++) {
        lua_rawgeti(L, 1, 2 * i + 1);
        lua_rawgeti(L, 1, 2 * i + 2);
        points[i] = point(L, -2);
        lua_pop(L, 2);
    }
    return points;
}

int new_circle(lua_State *L) {
    b2CircleShape *circle = push_shape<b2CircleShape>(L);
    circle->m_p = point(L, 1);
    circle->m_radius = number(L, 3, LENGTH);
    return 1;
}

int new_rectangle(lua_State *L) {
    b2Vec2 half = 0.5f * point(L, 3);
    push_shape<b2PolygonShape>(L)->SetAsBox(half.x, half.y, point(L, 1), number(L, 5));
    return 1;
}

// Box2D merges vertices that are closer than half its slop, and needs a triangle from the rest.
bool has_triangle(const b2Vec2 *points, int count) {
    auto are_apart = [&](int a, int b) { return b2Distance(points[a], points[b]) >= b2_linearSlop / 2; };
    for (int i = 1; i < count; i++)
        for (int k = i + 1; k < count; k++)
            if (are_apart(0, i) && are_apart(0, k) && are_apart(i, k) &&
                fabsf(b2Cross(points[i] - points[0], points[k] - points[0])) > 2 * b2_epsilon)
                return true;
    return false;
}

int new_polygon(lua_State *L) {
    int count;
    b2Vec2 *points = read_points(L, &count);
    if (!has_triangle(points, count)) return physics_fail(L, "A polygon must have an area.");
    push_shape<b2PolygonShape>(L)->Set(points, count);
    return 1;
}

// Two points make an edge with two sides. Four make one with a ghost vertex at each end, and so one side.
int new_edge(lua_State *L) {
    int count;
    b2Vec2 *points = read_points(L, &count);
    b2EdgeShape *edge = push_shape<b2EdgeShape>(L);
    if (count == 2) edge->SetTwoSided(points[0], points[1]);
    if (count == 4) edge->SetOneSided(points[0], points[1], points[2], points[3]);
    return 1;
}

// The first point and the last are ghost vertices.
int new_chain(lua_State *L) {
    int count;
    b2Vec2 *points = read_points(L, &count);
    for (int i = 2; i < count - 1; i++)
        if (!(b2DistanceSquared(points[i - 1], points[i]) > b2_linearSlop * b2_linearSlop))
            return physics_fail(L,
                                lua_pushfstring(L, "Vertices %d and %d of a chain are too close.", i - 1, i));
    push_shape<b2ChainShape>(L)->CreateChain(points + 1, count - 2, points[0], points[count - 1]);
    return 1;
}

b2Transform pose(lua_State *L, int index) {
    b2Vec2 position = point(L, index);
    return {position, b2Rot(number(L, index + 2))};
}

int child(lua_State *L, const b2Shape *shape, int index) {
    lua_Number value = luaL_optnumber(L, index, 1);
    expect(L, value >= 1 && value <= shape->GetChildCount(), index, "number of a child");
    return int(value) - 1;
}

int test_point(lua_State *L) {
    b2Shape *shape = self<b2Shape>(L);
    b2Transform transform = pose(L, 2);
    return push(L, shape->TestPoint(transform, point(L, 5)));
}

int ray_cast(lua_State *L) {
    b2Shape *shape = self<b2Shape>(L);
    b2RayCastInput input = {point(L, 2), point(L, 4), limit(L, 6, PLAIN)};
    b2Transform transform = pose(L, 7);
    b2RayCastOutput output;
    if (!shape->RayCast(&output, input, transform, child(L, shape, 10))) return 0;
    push(L, output.normal, PLAIN);
    return 2 + push(L, output.fraction);
}

int compute_aabb(lua_State *L) {
    b2Shape *shape = self<b2Shape>(L);
    b2Transform transform = pose(L, 2);
    b2AABB box;
    shape->ComputeAABB(&box, transform, child(L, shape, 5));
    return push(L, box);
}

int compute_mass(lua_State *L) {
    b2Shape *shape = self<b2Shape>(L);
    physics_check_area(L, shape);
    b2MassData data;
    shape->ComputeMass(&data, number(L, 2));
    return push(L, data, AREA);
}

int push_points(lua_State *L, const b2Vec2 *points, int count) {
    luaL_checkstack(L, 2 * count, "too many vertices");
    for (int i = 0; i < count; i++) push(L, points[i]);
    return 2 * count;
}

template <class Shape> int get_points(lua_State *L) {
    Shape *shape = self<Shape>(L);
    return push_points(L, shape->m_vertices, shape->m_count);
}

int get_edge_points(lua_State *L) {
    b2EdgeShape *edge = self<b2EdgeShape>(L);
    push(L, edge->m_vertex1);
    return 2 + push(L, edge->m_vertex2);
}

int get_chain_point(lua_State *L) {
    b2ChainShape *chain = self<b2ChainShape>(L);
    lua_Number index = any_number(L, 2);
    expect(L, index >= 1 && index <= chain->m_count, 2, "number of a vertex");
    return push(L, chain->m_vertices[int(index) - 1]);
}

int set_center(lua_State *L) {
    b2CircleShape *circle = self<b2CircleShape>(L);
    circle->m_p = point(L, 2);
    return 0;
}

int set_radius(lua_State *L) {
    b2CircleShape *circle = self<b2CircleShape>(L);
    circle->m_radius = number(L, 2, LENGTH);
    return 0;
}

const luaL_Reg shape_methods[] = {
    {"getRadius", [](lua_State *L) { return push(L, self<b2Shape>(L)->m_radius, LENGTH); }},
    {"getChildCount", bound<&b2Shape::GetChildCount>},
    {"testPoint", test_point},
    {"rayCast", ray_cast},
    {"computeAABB", compute_aabb},
    {"computeMass", compute_mass},
    {},
};

const luaL_Reg circle_methods[] = {
    {"getPoint", [](lua_State *L) { return push(L, self<b2CircleShape>(L)->m_p); }},
    {"setPoint", set_center},
    {"setRadius", set_radius},
    {},
};

const luaL_Reg polygon_methods[] = {
    {"getPoints", get_points<b2PolygonShape>},
    {"validate", bound<&b2PolygonShape::Validate>},
    {},
};

const luaL_Reg edge_methods[] = {{"getPoints", get_edge_points}, {}};

const luaL_Reg chain_methods[] = {
    {"getPoints", get_points<b2ChainShape>},
    {"getPoint", get_chain_point},
    {"getVertexCount", [](lua_State *L) { return push(L, self<b2ChainShape>(L)->m_count); }},
    {},
};

} // namespace

void physics_check_area(lua_State *L, const b2Shape *shape) {
    if (shape->GetType() != b2Shape::e_polygon) return;
    auto *polygon = static_cast<const b2PolygonShape *>(shape);
    const b2Vec2 *points = polygon->m_vertices;
    float area = 0;
    for (int i = 2; i < polygon->m_count; i++)
        area += b2Cross(points[i - 1] - *points, points[i] - *points) / 2;
    if (!(area > b2_epsilon)) physics_fail(L, "A polygon that has mass must have an area.");
}

const Methods physics_shape_methods[] = {
    {"Shape", shape_methods},    {"CircleShape", circle_methods}, {"PolygonShape", polygon_methods},
    {"EdgeShape", edge_methods}, {"ChainShape", chain_methods},   {},
};

const luaL_Reg physics_shape_functions[] = {
    {"newCircle", new_circle}, {"newRectangle", new_rectangle}, {"newPolygon", new_polygon},
    {"newEdge", new_edge},     {"newChain", new_chain},         {},
};
