#include "solve/splice.h"

#include <string.h>

enum {
    FIRST_REVERSAL = 6, // nodes, which is enough for a move that lets go of three
    REVERSAL_GROWTH = 4,
    HEADROOM_SHARE = 4, // a path that grows at the anchor makes room there for one node in so many
};

static bool is_within_limit(Memory *memory, uint32_t nodes) {
    if (nodes - 2 > LARIAT_MAX_WRAPS) memory->failure = LARIAT_LIMIT;
    return !memory->failure;
}

// It leaves as much after the hand, so that the two ends do not take the room from each other in turn.
static bool make_headroom(Memory *memory, Path *path, uint32_t wanted) {
    uint32_t count = path->nodes.count, room = wanted + count / HEADROOM_SHARE;
    lr_path_drop_headroom(path);
    if (!array_reserve(memory, &path->nodes, count + 2 * room)) return false;
    memmove(path->nodes.items + room, path->nodes.items, count * sizeof(Node));
    path_extend_head(path, -(int32_t)room);
    path->nodes.count = count;
    return true;
}

// As path_touch, for the nodes before `end`, which are about to become `growth` more.
static void touch_head(Path *path, uint32_t end, int32_t growth) {
    Journal *journal = &path->journal;
    for (; journal->head < journal->tail && journal->head + journal->shift < end; journal->head++)
        journal->nodes.items[journal->head] = path->nodes.items[journal->head + journal->shift];
    journal->shift += growth;
    journal_close_gap(journal);

    Bundles *bundles = &path->aids->bundles;
    path->journal.intact = path->journal.intact > end ? path->journal.intact + growth : 0;
    bundles->first = (bundles->first > end ? bundles->first : end) + growth;
    bundles->origin = path->journal.intact > 0 ? bundles->origin + growth : 0;
}

bool lr_path_replace_head(Memory *memory, Path *path, uint32_t end, const Node *nodes, uint32_t count) {
    int32_t growth = (int32_t)count - (int32_t)end;
    if (!path_aids(memory, path) || !is_within_limit(memory, path->nodes.count + growth) ||
        (growth > (int32_t)path->aids->headroom && !make_headroom(memory, path, (uint32_t)growth)))
        return false;
    touch_head(path, end, growth);
    double origin = path->nodes.items->start;
    path_extend_head(path, growth);
    Node *head = memcpy(path->nodes.items, nodes, count * sizeof(Node));
    // The head is measured from where it started and then slid, so one that is as it was keeps every bit.
    double wanted = head[count].start;
    head->start = origin;
    for (uint32_t i = 1; i < count; i++) head[i].start = node_end(&head[i - 1]);
    double slide = wanted - node_end(&head[count - 1]);
    for (uint32_t i = 0; i < count; i++) head[i].start += slide;
    // A rope that is fed through would carry its marks off, and lose digits.
    if (fabs(head->start) > 2 * path_length(path)) lr_path_measure(path);
    return true;
}

bool lr_path_replace_tail(Memory *memory, Path *path, uint32_t first, const Node *nodes, uint32_t count) {
    if (!is_within_limit(memory, first + count) || !path_reserve(memory, path, first + count)) return false;
    path_touch(path, first);
    Node *tail = memcpy(path->nodes.items + first, nodes, count * sizeof(Node));
    path->nodes.count = first + count;
    for (Node *node = tail; node < tail + count; node++) node->start = node_end(node - 1);
    return true;
}

Path *lr_path_turn_round(Memory *memory, Path *path, Reversal *reversal) {
    uint32_t count = reversal->count ? REVERSAL_GROWTH * reversal->count : FIRST_REVERSAL;
    if (2 * count > path->nodes.count || !path_aids(memory, path) ||
        !array_reserve(memory, &path->aids->spare, count)) {
        reversal->count = 0;
        lr_path_reverse(path);
        return path;
    }
    Path *copy = &reversal->copy;
    *reversal = (Reversal){count, {.nodes = path->aids->spare, .radius = path->radius}};
    const Node *source = path->nodes.items;
    memcpy(copy->nodes.items, source, count * sizeof(Node));
    copy->nodes.count = count;
    copy->nodes.items[count - 1] =
        (Node){.center = node_contact(&source[count - 1], source[count - 2].direction)};
    lr_nodes_reverse(copy->nodes.items, count);
    // It is as long as the whole path.
    for (uint32_t i = 1; i + 1 < count; i++)
        copy->nodes.items[i].start = source[count - 1 - i].leg - source[count - i].start;
    copy->nodes.items[0].start = -array_last(&path->nodes).start;
    array_last(&copy->nodes).start = -source->start;
    copy->journal.intact = count;
    return copy;
}

bool lr_path_turn_back(Memory *memory, Path *path, Reversal *reversal) {
    if (reversal->count == 0) {
        lr_path_reverse(path);
        return true;
    }
    Path *copy = &reversal->copy;
    path->aids->spare = copy->nodes;
    uint32_t intact = copy->journal.intact;
    if (memory->failure || intact == reversal->count) return true;
    if (intact < 2) return false;
    // The last intact node has the leg that leads to the rest.
    Node *changed = copy->nodes.items + intact - 1;
    uint32_t count = copy->nodes.count - intact;
    lr_nodes_reverse(changed, count + 1);
    lr_path_replace_head(memory, path, reversal->count - intact, changed, count);
    return true;
}
