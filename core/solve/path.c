#include "solve/path.h"

#include <string.h>

#include "solve/bundles.h"

void lr_path_drop_headroom(Path *path) {
    uint32_t count = path->nodes.count, headroom = path->aids ? path->aids->headroom : 0;
    if (headroom == 0) return;
    path_extend_head(path, (int32_t)headroom);
    path->nodes.count = count;
    memmove(path->nodes.items, path->nodes.items + headroom, count * sizeof(Node));
}

bool lr_path_lay(Memory *memory, Path *path, Vec anchor, Vec hand) {
    if (!path_reserve(memory, path, 2)) return false;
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
    return path_reserve(memory, path, source->nodes.count) &&
           array_copy(memory, &path->nodes, &source->nodes);
}

void lr_path_free(Memory *memory, Path *path) {
    lr_path_drop_headroom(path);
    array_free(memory, &path->nodes);
    array_free(memory, &path->journal.nodes);
    if (!path->aids) return;
    array_free(memory, &path->aids->bundles.list);
    array_free(memory, &path->aids->spare);
    lr_free(memory, path->aids, sizeof(PathAids));
    path->aids = NULL;
}

bool lr_path_unshare(Memory *memory, Path *path) {
    *path = (Path){.nodes = path->nodes, .radius = path->radius};
    return array_unshare(memory, &path->nodes);
}

void lr_path_measure(Path *path) {
    path_touch(path, 0);
    Node *nodes = path->nodes.items;
    nodes[0].start = 0;
    for (uint32_t i = 1; i < path->nodes.count; i++) nodes[i].start = node_end(&nodes[i - 1]);
}

void lr_nodes_reverse(Node *nodes, uint32_t count) {
    uint32_t last = count - 1;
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
}

void lr_path_reverse(Path *path) {
    path_touch(path, 0);
    lr_nodes_reverse(path->nodes.items, path->nodes.count);
    lr_path_measure(path);
}

Box lr_path_box(const Path *path) {
    Box box = box_of(path_end(path, LARIAT_ANCHOR), path_end(path, LARIAT_HAND));
    for (uint32_t i = 1; i + 1 < path->nodes.count;) {
        const Bundle *bundle = path_bundle_at(path, i);
        box = box_union(box, bundle ? bundle->box : node_box(&path->nodes.items[i]));
        i += bundle ? BUNDLE_LEGS : 1;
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
        if (path_distance_to(path, &path->nodes.items[middle]) <= along) {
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
    double past_arc = along - path_distance_to(path, node) - node_arc(node);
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
                best = path_distance_to(path, node) + angle * node->radius;
            }
        }
        Vec from = node_contact(node, node->direction);
        double along = clamp(dot(sub(point, from), node->direction), 0, node->leg);
        double away = distance(point, add_scaled(from, node->direction, along));
        if (away < least) {
            least = away;
            best = path_distance_to(path, node) + node_arc(node) + along;
        }
    }
    return lr_path_place(path, best);
}

bool lr_path_begin(Memory *memory, Path *path) {
    Journal *journal = &path->journal;
    if (!array_reserve(memory, &journal->nodes, path->nodes.count)) return false;
    journal->tail = journal->nodes.count = path->nodes.count;
    journal->head = journal->shift = 0;
    return true;
}

void lr_path_undo(Path *path) {
    const Journal *journal = &path->journal;
    uint32_t count = journal->nodes.count;
    if (count == 0) return;
    if (journal->head > 0 || count > path->nodes.capacity) path_touch(path, 0);
    path_touch(path, journal->tail);
    if (count > path->nodes.capacity) lr_path_drop_headroom(path);
    for (uint32_t i = journal->tail; i < count; i++) path->nodes.items[i] = journal->nodes.items[i];
    path->nodes.count = count;
    path_commit(path);
}
