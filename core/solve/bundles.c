#include "solve/bundles.h"

#include <string.h>

enum { LOOSE_NODES = 16 }; // at each end, which change too often to be worth noting

static Bundle bundle_of(const Node *nodes) {
    Bundle bundle = {.box = node_box(nodes)};
    for (const Node *node = nodes; node <= nodes + BUNDLE_LEGS; node++) {
        bundle.box = box_union(bundle.box, node_box(node));
        bundle.widest = max_of(bundle.widest, node->radius);
        bundle.has_odd_node |= node->is_stranded || node->span * node->reach < 0;
    }
    return bundle;
}

void lr_path_survey(Memory *memory, Path *path) {
    if (path->nodes.count <= 2 * LOOSE_NODES + 2 * BUNDLE_LEGS || !path_aids(memory, path)) return;
    Bundles *bundles = &path->aids->bundles;
    // The bundles keep their places, and only their numbers change.
    int32_t passed = (LOOSE_NODES - bundles->origin) / BUNDLE_LEGS;
    if (bundles->origin + passed * BUNDLE_LEGS < LOOSE_NODES) passed++;
    uint32_t origin = (uint32_t)(bundles->origin + passed * BUNDLE_LEGS),
             count = (path->nodes.count - LOOSE_NODES - origin) / BUNDLE_LEGS;
    if (!array_reserve(memory, &bundles->list, count) || !bundles->list.items) return;

    Bundle *list = bundles->list.items;
    uint32_t first = 0, end;
    while (first < count && !path_bundle_at(path, origin + first * BUNDLE_LEGS)) first++;
    for (end = first; end < count && path_bundle_at(path, origin + end * BUNDLE_LEGS);) end++;
    if (passed != 0 && first < end)
        memmove(list + first, list + first + passed, (end - first) * sizeof *list);
    for (uint32_t i = 0; i < count; i++) {
        if (i < first || i >= end) list[i] = bundle_of(path->nodes.items + origin + (size_t)i * BUNDLE_LEGS);
    }
    bundles->list.count = count;
    bundles->origin = (int32_t)origin;
    bundles->first = origin;
    path->journal.intact = origin + count * BUNDLE_LEGS + 1;
}
