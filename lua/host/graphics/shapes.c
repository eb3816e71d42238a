// Shapes: each becomes an outline, which is then filled as a fan or traced as a line. Curves get as many
// sides as LÖVE gives them.
#include "host/graphics/polyline.h"

#include <math.h>

#define PI 3.14159265358979323846F

// More sides than this cannot be seen, and a stray huge radius must not exhaust the memory.
enum { MAX_SIDES = 1 << 16 };

typedef enum { ARC_PIE, ARC_OPEN, ARC_CLOSED } ArcType;

static const Choice draw_modes[] = {{"line", false}, {"fill", true}, {0}};
static const Choice arc_types[] = {{"pie", ARC_PIE}, {"open", ARC_OPEN}, {"closed", ARC_CLOSED}, {0}};

static bool check_is_filled(lua_State *L) {
    return check_choice(L, 1, draw_modes, "draw mode");
}

static Point check_point(lua_State *L, int index) {
    float x = check_float(L, index);
    return (Point){x, check_float(L, index + 1)};
}

// Has room for two more points: a centre, and the one that closes the outline.
static Point *new_outline(lua_State *L, int count) {
    return renderer_scratch(L, ((size_t)count + 2) * sizeof(Point));
}

static void fill_fan(Renderer *renderer, const Point *points, int count) {
    Color color = renderer->pen.color;
    const Color colors[4] = {color, color, color, color};
    renderer_begin(renderer, GL_TRIANGLES, 0);
    for (int i = 1; i + 1 < count; i += 2) {
        Point third = points[i + 2 < count ? i + 2 : i + 1];
        renderer_add_quad(renderer, (Point[]){points[i], points[i + 1], points[0], third}, colors);
    }
}

static int draw_outline(lua_State *L, bool is_filled, Point *points, int count) {
    if (is_filled) {
        fill_fan(get_renderer(L), points, count);
    } else {
        points[count] = points[0];
        polyline_draw(get_renderer(L), points, count + 1);
    }
    return 0;
}

static int limit_sides(float sides, int least) {
    return (int)fminf(fmaxf(sides, (float)least), MAX_SIDES);
}

static int sides_for(lua_State *L, Point radius) {
    float pixel_scale = (float)current_view(get_renderer(L))->pixel_scale;
    return limit_sides(sqrtf((radius.x + radius.y) / 2 * 20 * pixel_scale), 8);
}

static int opt_sides(lua_State *L, int index, Point radius) {
    return lua_isnoneornil(L, index) ? sides_for(L, radius) : limit_sides(check_float(L, index), 1);
}

static void trace_arc(Point *points, int count, Point center, Point radius, float angle, float step) {
    for (int i = 0; i < count; i++) {
        float at = angle + step * (float)i;
        points[i] = (Point){center.x + radius.x * cosf(at), center.y + radius.y * sinf(at)};
    }
}

static int draw_ellipse(lua_State *L, bool is_filled, Point center, Point radius, int sides) {
    Point *points = new_outline(L, sides);
    trace_arc(points + 1, sides, center, radius, 0, 2 * PI / (float)sides);
    if (!is_filled) return draw_outline(L, false, points + 1, sides);
    points[0] = center;
    points[sides + 1] = points[1];
    return draw_outline(L, true, points, sides + 2);
}

static int circle(lua_State *L) {
    bool is_filled = check_is_filled(L);
    Point center = check_point(L, 2);
    Point radius = {check_float(L, 4), check_float(L, 4)};
    return draw_ellipse(L, is_filled, center, radius, opt_sides(L, 5, radius));
}

static int ellipse(lua_State *L) {
    bool is_filled = check_is_filled(L);
    Point center = check_point(L, 2);
    float radius_x = check_float(L, 4);
    Point radius = {radius_x, opt_float(L, 5, radius_x)};
    return draw_ellipse(L, is_filled, center, radius, opt_sides(L, 6, radius));
}

static int arc(lua_State *L) {
    bool is_filled = check_is_filled(L);
    bool has_type = lua_type(L, 2) == LUA_TSTRING;
    ArcType type = has_type ? check_choice(L, 2, arc_types, "arc mode") : ARC_PIE;
    int first = has_type ? 3 : 2;
    Point center = check_point(L, first);
    Point radius = {check_float(L, first + 2), check_float(L, first + 2)};
    float from = check_float(L, first + 3);
    float sweep = check_float(L, first + 4) - from;
    float turns = fabsf(sweep) / (2 * PI);
    float share = (float)sides_for(L, radius) * fminf(turns, 1) + 0.5F;
    int sides = limit_sides(opt_float(L, first + 5, share), 0);
    if (sides == 0 || sweep == 0) return 0;
    if (turns >= 1) return draw_ellipse(L, is_filled, center, radius, sides);

    Point *points = new_outline(L, sides + 1);
    points[0] = center;
    trace_arc(points + 1, sides + 1, center, radius, from, sweep / (float)sides);
    if (type == ARC_PIE) return draw_outline(L, is_filled, points, sides + 2);
    // The chord of a sliver would meet it in two long spikes.
    bool is_open = type == ARC_OPEN || turns < 4.0F / 360;
    if (is_filled || !is_open) return draw_outline(L, is_filled, points + 1, sides + 1);
    polyline_draw(get_renderer(L), points + 1, sides + 1);
    return 0;
}

static int rectangle(lua_State *L) {
    bool is_filled = check_is_filled(L);
    Point low = check_point(L, 2);
    Point size = check_point(L, 4);
    Point high = {low.x + size.x, low.y + size.y};
    float radius_x = opt_float(L, 6, 0);
    Point radius = {radius_x, lua_isnoneornil(L, 6) ? 0 : opt_float(L, 7, radius_x)};
    if (radius.x <= 0 || radius.y <= 0) {
        // LÖVE cannot miter a flat one, and interfaces count on that to hide the box round an empty text.
        if ((size.x == 0 || size.y == 0) && get_renderer(L)->pen.line_join == JOIN_MITER) return 0;
        return draw_outline(L, is_filled, (Point[5]){low, {low.x, high.y}, high, {high.x, low.y}}, 4);
    }

    Point visible = {fminf(radius.x, fabsf(size.x / 2)), fminf(radius.y, fabsf(size.y / 2))};
    int quarter = opt_sides(L, 8, visible) / 4;
    int per_corner = (quarter > 1 ? quarter : 1) + 2;
    // Corners stay a little apart, so that the side between them keeps a direction.
    if (size.x >= 0.02F) radius.x = fminf(radius.x, size.x / 2 - 0.01F);
    if (size.y >= 0.02F) radius.y = fminf(radius.y, size.y / 2 - 0.01F);
    low = (Point){low.x + radius.x, low.y + radius.y};
    high = (Point){high.x - radius.x, high.y - radius.y};
    const Point centers[4] = {low, {high.x, low.y}, high, {low.x, high.y}};
    Point *points = new_outline(L, 4 * per_corner);
    Point *corner = points;
    for (int i = 0; i < 4; i++, corner += per_corner)
        trace_arc(corner, per_corner, centers[i], radius, (float)(i - 2) * PI / 2,
                  PI / 2 / (float)(per_corner - 1));
    return draw_outline(L, is_filled, points, 4 * per_corner);
}

// Coordinates given as one flat table at `first`, or as the arguments from there on.
static Point *check_points(lua_State *L, int first, int *count) {
    bool is_table = lua_istable(L, first);
    int numbers = is_table ? (int)lua_rawlen(L, first) : lua_gettop(L) - first + 1;
    if (numbers % 2 != 0) raise_error(L, "Number of vertex components must be a multiple of two.");
    *count = numbers / 2;
    Point *points = new_outline(L, *count);
    for (int i = 0; i < numbers; i += 2)
        points[i / 2] = is_table
                            ? (Point){(float)check_item(L, first, i + 1), (float)check_item(L, first, i + 2)}
                            : check_point(L, first + i);
    return points;
}

static int polygon(lua_State *L) {
    bool is_filled = check_is_filled(L);
    int count = 0;
    Point *points = check_points(L, 2, &count);
    if (count < 3) return raise_error(L, "Need at least three vertices to draw a polygon.");
    return draw_outline(L, is_filled, points, count);
}

static int line(lua_State *L) {
    int count = 0;
    Point *points = check_points(L, 1, &count);
    if (count < 2) return raise_error(L, "Need at least two vertices to draw a line.");
    polyline_draw(get_renderer(L), points, count);
    return 0;
}

static void add_point(Renderer *renderer, Point point, Color color) {
    *renderer_reserve(renderer, 1) =
        (Vertex){affine_apply(&current_view(renderer)->matrix, point), 0, 0, color};
}

// {{x, y, r, g, b, a}, ...}
static int draw_colored_points(lua_State *L) {
    Renderer *renderer = get_renderer(L);
    renderer_begin(renderer, GL_POINTS, 0);
    for (lua_Integer i = 1; lua_rawgeti(L, 1, i) != LUA_TNIL; i++) {
        luaL_argcheck(L, lua_istable(L, -1), 1, "every point must be a table if the first is");
        Point point = {(float)check_item(L, -1, 1), (float)check_item(L, -1, 2)};
        add_point(renderer, point, pen_tinted(L, -1, 3));
        lua_pop(L, 1);
    }
    return 0;
}

static int draw_points(lua_State *L) {
    if (lua_istable(L, 1) && lua_rawgeti(L, 1, 1) == LUA_TTABLE) return draw_colored_points(L);
    Renderer *renderer = get_renderer(L);
    int count = 0;
    const Point *points = check_points(L, 1, &count);
    renderer_begin(renderer, GL_POINTS, 0);
    for (int i = 0; i < count; i++) add_point(renderer, points[i], renderer->pen.color);
    return 0;
}

const luaL_Reg shape_functions[] = {{"arc", arc},
                                    {"circle", circle},
                                    {"ellipse", ellipse},
                                    {"line", line},
                                    {"points", draw_points},
                                    {"polygon", polygon},
                                    {"rectangle", rectangle},
                                    {0}};
