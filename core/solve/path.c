#include "solve/path.h"

bool lr_path_lay(Memory *memory, Path *path, Vec anchor, Vec hand) {
    if (!array_reserve(memory, &path->nodes, 2u)) return false;
    path_touch(path, 0);
    Tangent leg = tangent_between(anchor, 0, hand, 0, (Vec){1, 0});
    path->nodes.items[0] = (Node){.center = anchor, .direction = leg.direction, .leg = leg.length};
    path->nodes.items[1] = (Node){.center = hand, .start = leg.length};
    path->nodes.count = 2;
    return true;
}

bool lr_path_copy(Memory *memory, Path *path, const Path *source) {
    path_touch(path, 0);
    path->radius = source->radius;
    return array_copy(memory, &path->nodes, &source->nodes);
}

void lr_path_free(Memory *memory, Path *path) {
    array_free(memory, &path->nodes);
    array_free(memory, &path->before);
}

void lr_path_measure(Path *path) {
    Node *nodes = path->nodes.items;
    nodes[0].start = 0;
    for (uint32_t i = 1; i < path->nodes.count; i++) {
        nodes[i].start = nodes[i - 1].start + node_arc(&nodes[i - 1]) + nodes[i - 1].leg;
    }
}

void lr_path_reverse(Path *path) {
    path_touch(path, 0);
    Node *nodes = path->nodes.items;
    uint32_t last = path->nodes.count - 1;
    for (uint32_t i = 0; i < last - i; i++) {
        Node swapped = nodes[i];
        nodes[i] = nodes[last - i];
        nodes[last - i] = swapped;
    }
    for (uint32_t i = 0; i < last; i++) {
        nodes[i].direction = neg(nodes[i + 1].direction);
        nodes[i].leg = nodes[i + 1].leg;
        nodes[i].reach = -nodes[i].reach;
        nodes[i].span = -nodes[i].span;
    }
    nodes[last] = (Node){.center = nodes[last].center};
    lr_path_measure(path);
}

Box lr_path_box(const Path *path) {
    Box box = box_of(path_end(path, LARIAT_ANCHOR), path_end(path, LARIAT_HAND));
    for (uint32_t i = 1; i + 1 < path->nodes.count; i++) {
        const Node *node = &path->nodes.items[i];
        box = box_union(box, box_grown((Box){node->center, node->center}, fabs(node->reach)));
    }
    return box;
}

bool lr_path_wraps_obstacle(const Path *path, uint32_t obstacle) {
    for (uint32_t i = 1; i + 1 < path->nodes.count; i++) {
        if (path->nodes.items[i].corner.obstacle == obstacle) return true;
    }
    return false;
}

uint32_t lr_path_locate(const Path *path, double along) {
    uint32_t low = 0, high = path->nodes.count - 2;
    while (low < high) {
        uint32_t middle = (low + high + 1) / 2;
        if (path->nodes.items[middle].start <= along) {
            low = middle;
        } else {
            high = middle - 1;
        }
    }
    return low;
}

LariatPlace lr_path_place(const Path *path, double along) {
    along = clamp(along, 0, path_length(path));
    const Node *node = &path->nodes.items[lr_path_locate(path, along)];
    double past_arc = along - node->start - node_arc(node);
    LariatPlace place = {.direction = node->direction, .distance = along};
    if (past_arc < 0) place.direction = rotate(node->direction, from_angle(past_arc / node->reach));
    place.point = add_scaled(node_contact(node, place.direction), place.direction, max_of(past_arc, 0));
    if (along == 0) place.point = path_end(path, LARIAT_ANCHOR);
    if (along == path_length(path)) place.point = path_end(path, LARIAT_HAND);
    return place;
}

LariatPlace lr_path_nearest(const Path *path, Vec point) {
    double least = INFINITY, best = 0;
    for (const Node *node = path->nodes.items; node < &array_last(&path->nodes); node++) {
        Vec offset = sub(point, node->center);
        if (node->radius > 0) { // on the first lap, if the arc faces the point
            double side = sign_of(node->reach), away = fabs(norm(offset) - node->radius);
            double angle = side * span_near(node[-1].direction, mul(perp(offset), side), side * PI);
            if (angle <= fabs(node->span) && away < least) {
                least = away;
                best = node->start + angle * node->radius;
            }
        }
        Vec from = node_contact(node, node->direction);
        double along = clamp(dot(sub(point, from), node->direction), 0, node->leg);
        double away = distance(point, add_scaled(from, node->direction, along));
        if (away < least) {
            least = away;
            best = node->start + node_arc(node) + along;
        }
    }
    return lr_path_place(path, best);
}

bool lr_path_begin(Memory *memory, Path *path) {
    if (!array_reserve(memory, &path->before, path->nodes.count)) return false;
    path->untouched = path->before.count = path->nodes.count;
    return true;
}

void lr_path_undo(Path *path) {
    for (uint32_t i = path->untouched; i < path->before.count; i++)
        path->nodes.items[i] = path->before.items[i];
    if (path->before.count > 0) path->nodes.count = path->before.count;
    path_commit(path);
}
