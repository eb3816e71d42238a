#include "geometry/shape.h"

enum { RUN = 8 }; // edges under each of the hierarchy's leaves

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

size_t lr_shape_size(const Shape *shape) {
    return size_for(shape->count);
}

static uint32_t after(const Shape *shape, uint32_t index) {
    return index + 1 == shape->count ? 0 : index + 1;
}

static Box run_box(const Shape *shape, uint32_t first) {
    Box box = {{INFINITY, INFINITY}, {-INFINITY, -INFINITY}};
    for (uint32_t i = first; i < first + RUN && i < shape->count; i++) {
        box = box_union(box, box_of(shape->points[i], shape->points[after(shape, i)]));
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

Box lr_shape_box(const Shape *shape) {
    return shape->count <= RUN ? run_box(shape, 0) : boxes_of(shape)[1];
}

static double twice_area(const Shape *shape) {
    double sum = 0;
    const Vec *points = shape->points;
    for (uint32_t i = 2; i < shape->count; i++)
        sum += cross(sub(points[i - 1], points[0]), sub(points[i], points[0]));
    return sum;
}

// Of a repeated vertex only the last can be a corner.
static void find_corners(Shape *shape) {
    bool *is_corner = corner_flags(shape);
    const Vec *points = shape->points;
    if (shape->count <= 2) {
        is_corner[0] = is_corner[shape->count - 1] = true;
        return;
    }
    double outward = sign_of(twice_area(shape)) * (shape->kind == LARIAT_BOUNDARY ? -1 : 1);
    Vec arriving = {0, 0};
    for (int lap = 0; lap < 2; lap++) { // the first lap finds the edge that arrives at vertex 0
        for (uint32_t i = 0; i < shape->count; i++) {
            Vec leaving = sub(points[after(shape, i)], points[i]);
            if (leaving.x == 0 && leaving.y == 0) continue;
            // Rounding can give the tip of a spike either sign.
            double turn = outward * cross(arriving, leaving);
            is_corner[i] = turn > 0 || turn > 1e-9 * dot(arriving, leaving);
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
    shape->radius = count <= 2 ? def->radius : 0;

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
    find_corners(shape);
    return shape;
}

void lr_shape_place(Shape *shape, Pose pose) {
    Vec turn = from_angle(pose.angle);
    shape->pose = pose;
    for (uint32_t i = 0; i < shape->count; i++)
        shape->points[i] = shape_point_at(shape, i, pose.position, turn);
    fit_boxes(shape);
}

double lr_shape_reach(const Shape *shape) {
    double reach = 0;
    for (uint32_t i = 0; i < shape->count; i++) reach = max_of(reach, norm(shape->points[shape->count + i]));
    return reach + shape->radius;
}

Edge lr_shape_edge(const Shape *shape, uint32_t index) {
    return (Edge){shape->points[index],     shape->points[after(shape, index)], shape->radius,
                  {shape->obstacle, index}, corner_flags(shape)[index],         shape->is_one_way};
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
    Runs runs;
    for (start_runs(shape, &runs); next_run(shape, region, &runs);) {
        for (uint32_t i = runs.first; i < runs.end; i++) {
            Edge edge = lr_shape_edge(shape, i);
            if (lr_edge_gap(&edge, region->from, region->to) > region->reach) continue;
            if (!array_push(memory, edges, edge)) return;
        }
    }
}

bool lr_shape_encloses(const Shape *shape, Vec point) {
    if (shape->count < 3) return false;
    bool inside = shape->kind == LARIAT_BOUNDARY;
    Region ray = {point, {max_of(point.x, lr_shape_box(shape).high.x), point.y}, 1e-12 * max_norm(point)};
    Runs runs;
    for (start_runs(shape, &runs); next_run(shape, &ray, &runs);) {
        for (uint32_t i = runs.first; i < runs.end; i++) {
            Vec a = shape->points[i], b = shape->points[after(shape, i)];
            if ((a.y > point.y) != (b.y > point.y) && (cross(sub(b, a), sub(point, a)) > 0) == (b.y > a.y)) {
                inside = !inside;
            }
        }
    }
    return inside;
}

// The search is cut off at linear cost, which only a huge ring of long, crowded edges reaches.
static bool crosses_itself(const Shape *shape, double margin) {
    const Vec *points = shape->points;
    int64_t budget = 200000 + 16 * (int64_t)shape->count;
    for (uint32_t i = 0; i < shape->count && budget > 0; i++) {
        Region edge = {points[i], points[after(shape, i)], 0};
        Runs runs;
        for (start_runs(shape, &runs); next_run(shape, &edge, &runs); budget--) {
            for (uint32_t k = runs.first; k < runs.end && k < i; k++) {
                if (lr_segments_cross(edge.from, edge.to, points[k], points[k + 1], margin)) return true;
            }
        }
    }
    return false;
}

const char *lr_shape_flaw(const Shape *shape) {
    if (shape->count < 3) return NULL;
    Box box = lr_shape_box(shape);
    if (crosses_itself(shape, 1e-9 * distance(box.low, box.high))) {
        return "points must not cross their own outline; split the shape, or reorder its vertices";
    }
    if (twice_area(shape) == 0) return "the shape has no area; for a thin wall use a capsule of radius 0";
    return NULL;
}
