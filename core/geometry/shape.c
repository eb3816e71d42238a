#include "geometry/shape.h"

enum { RUN = 8 };        // edges under each of the hierarchy's leaves
#define ROUNDING 1e-12   // of a coordinate, with room to spare
#define SPIKE_ANGLE 1e-9 // rad; rounding can give a sharper tip either sign

// The hierarchy is a heap: box i covers boxes 2i and 2i + 1, and the leaves start at this index.
static uint32_t first_leaf(uint32_t count) {
    uint32_t leaves = 1;
    while (leaves * RUN < count) leaves *= 2;
    return leaves;
}

static size_t box_count(uint32_t count) {
    return count <= RUN ? 0 : 2 * (size_t)first_leaf(count);
}

static Box *boxes_of(const Shape *shape) {
    return (Box *)(shape->points + 2 * (size_t)shape->count);
}

static bool *corner_flags(const Shape *shape) {
    return (bool *)(boxes_of(shape) + box_count(shape->count));
}

static size_t size_for(uint32_t count) {
    return sizeof(Shape) + count * (2 * sizeof(Vec) + sizeof(bool)) + box_count(count) * sizeof(Box);
}

static size_t size_for_tiles(CellRange window) {
    return sizeof(Shape) + POINTS_BEFORE_TILES * sizeof(Vec) + sizeof(Tiles) +
           range_area(window) * sizeof(TileBlock *);
}

size_t lr_shape_size(const Shape *shape) {
    return shape->kind == LARIAT_TILES ? size_for_tiles(shape_tiles(shape)->window) : size_for(shape->count);
}

Shape *lr_shape_copy(Memory *memory, const Shape *shape) {
    Shape *copy = lr_duplicate(memory, shape, lr_shape_size(shape));
    if (copy && copy->kind == LARIAT_TILES) lr_tiles_share(shape_tiles(copy));
    return copy;
}

void lr_shape_free(Memory *memory, Shape *shape) {
    if (!shape) return;
    if (shape->kind == LARIAT_TILES) lr_tiles_release(memory, shape_tiles(shape));
    lr_free(memory, shape, lr_shape_size(shape));
}

static Box run_box(const Shape *shape, uint32_t first) {
    Box box = {{INFINITY, INFINITY}, {-INFINITY, -INFINITY}};
    for (uint32_t i = first; i < first + RUN && i < shape->count; i++) {
        box = box_union(box, box_of(shape->points[i], shape->points[shape_after(shape, i)]));
    }
    return box_grown(box, shape->radius);
}

static void fit_boxes(Shape *shape) {
    if (shape->count <= RUN) return;
    Box *boxes = boxes_of(shape);
    size_t leaves = first_leaf(shape->count);
    for (uint32_t i = 0; i < leaves; i++) boxes[leaves + i] = run_box(shape, i * RUN);
    for (size_t i = leaves - 1; i > 0; i--) boxes[i] = box_union(boxes[2 * i], boxes[2 * i + 1]);
}

bool *lr_shape_corners(const Shape *shape) {
    return corner_flags(shape);
}

void lr_shape_refit(Shape *shape) {
    fit_boxes(shape);
}

Box lr_shape_box(const Shape *shape) {
    return shape->count <= RUN ? run_box(shape, 0) : boxes_of(shape)[1];
}

double lr_shape_area(const Shape *shape) {
    double sum = 0;
    const Vec *points = shape->points;
    for (uint32_t i = 2; i < shape->count; i++)
        sum += cross(sub(points[i - 1], points[0]), sub(points[i], points[0]));
    return sum / 2;
}

// A wall has two sides, so it has a corner wherever it does not go straight on.
static void find_bends(Shape *shape) {
    Vec arriving = {0, 0};
    for (uint32_t i = 0; i + 1 < shape->count; i++) {
        Vec leaving = sub(shape->points[i + 1], shape->points[i]);
        if (leaving.x == 0 && leaving.y == 0) continue;
        corner_flags(shape)[i] = cross(arriving, leaving) != 0 || dot(arriving, leaving) <= 0;
        arriving = leaving;
    }
    corner_flags(shape)[shape->count - 1] = true;
}

// Of a repeated vertex only the last can be a corner.
static void find_corners(Shape *shape) {
    bool *is_corner = corner_flags(shape);
    const Vec *points = shape->points;
    if (shape->count <= 2) {
        is_corner[0] = is_corner[shape->count - 1] = true;
        return;
    }
    double outward = sign_of(lr_shape_area(shape)) * (shape->kind == LARIAT_BOUNDARY ? -1 : 1);
    Vec arriving = {0, 0};
    for (int lap = 0; lap < 2; lap++) { // the first lap finds the edge that arrives at vertex 0
        for (uint32_t i = 0; i < shape->count; i++) {
            Vec leaving = sub(points[shape_after(shape, i)], points[i]);
            if (leaving.x == 0 && leaving.y == 0) continue;
            double turn = outward * cross(arriving, leaving);
            is_corner[i] = turn > 0 || turn > SPIKE_ANGLE * dot(arriving, leaving);
            if (turn == 0) is_corner[i] = dot(arriving, leaving) < 0;
            arriving = leaving;
        }
    }
}

Shape *lr_shape_create(Memory *memory, const LariatShape *def) {
    uint32_t count = def->kind == LARIAT_RECTANGLE ? 4 : (uint32_t)def->count;
    Shape *shape = lr_allocate(memory, size_for(count));
    if (!shape) return NULL;
    shape->kind = def->kind;
    shape->count = count;
    shape->friction_scale = 1;
    shape->radius = count <= 2 || def->kind == LARIAT_POLYLINE ? def->radius : 0;

    const Vec *points = def->points;
    Box box = {points[0], points[0]};
    for (size_t i = 1; i < def->count; i++) box = box_with(box, points[i]);
    Vec rectangle[4] = {box.low, {box.high.x, box.low.y}, box.high, {box.low.x, box.high.y}};
    if (def->kind == LARIAT_RECTANGLE) points = rectangle;

    shape->pose.position = def->pivot ? *def->pivot : mul(add(box.low, box.high), 0.5);
    for (uint32_t i = 0; i < count; i++) {
        shape->points[i] = points[i];
        shape->points[count + i] = sub(points[i], shape->pose.position);
    }
    fit_boxes(shape);
    (def->kind == LARIAT_POLYLINE ? find_bends : find_corners)(shape);
    return shape;
}

void lr_shape_span_tiles(Shape *map, CellRange range) {
    const Tiles *tiles = shape_tiles(map);
    Cell low = {2 * range.low.x, 2 * range.low.y}, high = {2 * range.high.x + 2, 2 * range.high.y + 2};
    Cell corners[4] = {low, {high.x, low.y}, high, {low.x, high.y}};
    Vec back = {tiles->frame.turn.x, -tiles->frame.turn.y};
    for (int i = 0; i < 4; i++) {
        map->points[i] = tiles_point(tiles, tiles->frame, corners[i]);
        map->points[4 + i] = rotate(sub(map->points[i], map->pose.position), back);
    }
}

Shape *lr_shape_create_tiles(Memory *memory, const LariatTilesDef *def) {
    Tiles tiles = {.frame = {def->origin, {1, 0}},
                   .tile_size = {def->tile_width, def->tile_height},
                   .size = {(int32_t)def->columns, (int32_t)def->rows},
                   .is_smooth = def->is_smooth};
    tiles.window = blocks_of(tiles_range(&tiles));
    Shape *map = lr_allocate(memory, size_for_tiles(tiles.window));
    if (!map) return NULL;
    *map = (Shape){.pose = {tiles_point(&tiles, tiles.frame, tiles.size), 0},
                   .friction_scale = 1,
                   .count = 4,
                   .kind = LARIAT_TILES};
    *shape_tiles(map) = tiles;
    lr_shape_span_tiles(map, tiles_range(&tiles));
    return map;
}

Shape *lr_shape_like(Memory *memory, const Shape *map, CellRange window) {
    Shape *like = lr_allocate(memory, size_for_tiles(window));
    if (!like) return NULL;
    *like = *map;
    *shape_tiles(like) = *shape_tiles(map);
    shape_tiles(like)->window = window;
    return like;
}

void lr_shape_place(Shape *shape, Pose pose) {
    Vec turn = from_angle(pose.angle);
    shape->pose = pose;
    for (uint32_t i = 0; i < shape->count; i++)
        shape->points[i] = shape_point_at(shape, i, pose.position, turn);
    if (shape->kind == LARIAT_TILES) shape_tiles(shape)->frame = (TileFrame){shape->points[0], turn};
    fit_boxes(shape);
}

double lr_shape_reach(const Shape *shape) {
    double reach = 0;
    for (uint32_t i = 0; i < shape->count; i++) reach = max_of(reach, norm(shape->points[shape->count + i]));
    return reach + shape->radius;
}

Edge lr_shape_edge(const Shape *shape, uint32_t index) {
    return (Edge){shape->points[index],
                  shape->points[shape_after(shape, index)],
                  shape->radius,
                  {shape->obstacle, index},
                  corner_flags(shape)[index],
                  shape->is_one_way,
                  shape->kind == LARIAT_RECTANGLE,
                  0};
}

// Walks the runs of edges whose boxes meet a region.
typedef struct {
    uint32_t leaves, depth, stack[32];
    uint32_t first, end; // the current run
} Runs;

static void start_runs(const Shape *shape, Runs *runs) {
    runs->leaves = first_leaf(shape->count);
    runs->depth = runs->stack[0] = 1;
}

static bool next_run(const Shape *shape, const Region *region, Runs *runs) {
    while (runs->depth > 0) {
        uint32_t index = runs->stack[--runs->depth];
        if (runs->leaves > 1 && !region_meets_box(region, boxes_of(shape)[index])) continue;
        if (index >= runs->leaves) {
            runs->first = (index - runs->leaves) * RUN;
            runs->end = runs->first + RUN < shape->count ? runs->first + RUN : shape->count;
            return true;
        }
        runs->stack[runs->depth++] = 2 * index + 1;
        runs->stack[runs->depth++] = 2 * index;
    }
    return false;
}

void lr_shape_gather(Memory *memory, const Shape *shape, const Region *region, Edges *edges) {
    if (shape->kind == LARIAT_TILES) {
        const Tiles *tiles = shape_tiles(shape);
        lr_tiles_gather(memory, tiles, tiles->frame, lr_shape_edge(shape, 0), region, edges);
        return;
    }
    Box bounds = box_grown(box_of(region->from, region->to), region->reach + shape->radius);
    Runs runs;
    for (start_runs(shape, &runs); next_run(shape, region, &runs);) {
        for (uint32_t i = runs.first; i < runs.end; i++) {
            if (!boxes_overlap(bounds, box_of(shape->points[i], shape->points[shape_after(shape, i)])))
                continue;
            Edge edge = lr_shape_edge(shape, i);
            if (lr_edge_gap(&edge, region->from, region->to) > region->reach) continue;
            if (!array_push(memory, edges, edge)) return;
        }
    }
}

int lr_shape_winding(const Shape *shape, Vec point) {
    int winding = 0;
    Region ray = {point, {max_of(point.x, lr_shape_box(shape).high.x), point.y}, ROUNDING * max_norm(point)};
    Runs runs;
    for (start_runs(shape, &runs); next_run(shape, &ray, &runs);) {
        for (uint32_t i = runs.first; i < runs.end; i++) {
            Vec a = shape->points[i], b = shape->points[shape_after(shape, i)];
            if ((a.y > point.y) != (b.y > point.y) && (cross(sub(b, a), sub(point, a)) > 0) == (b.y > a.y))
                winding += b.y > a.y ? 1 : -1;
        }
    }
    return winding;
}

bool lr_shape_encloses(const Shape *shape, Vec point) {
    if (shape->kind == LARIAT_TILES) return lr_tiles_enclose(shape_tiles(shape), point);
    if (shape->count < 3 || shape->kind == LARIAT_POLYLINE) return false;
    return (lr_shape_winding(shape, point) != 0) != (shape->kind == LARIAT_BOUNDARY);
}
