// The checks of the store: the range of each number, the slots, the trees and the filters.
#include "save/check.h"

#include <string.h>

typedef struct {
    Visitor visitor;
    const char *flaw;
} RangeCheck;

static void ignore_count(Visitor *visitor, uint32_t count) {
    (void)visitor, (void)count;
}

static void check_range(Visitor *visitor, const Member *member, const char *items, size_t count) {
    for (size_t i = 0; i < count && member->scalar != SCALAR_REF; i++) {
        if (!is_in_range(member, items + i * member->item_size)) ((RangeCheck *)visitor)->flaw = member->flaw;
    }
}

static const char *check_ranges(const LariatWorld *world) {
    RangeCheck check = {{0, ignore_count, check_range}, NULL};
    lr_visit(&check.visitor, lr_saved_world_record(), &(SavedWorld){world->state, world->issued});
    return check.flaw;
}

// Each slot names the one before it, so no list can meet itself or another.
static const char *check_slots(const LariatWorld *world) {
    const State *state = &world->state;
    const Slot *slots = state->slots.items;
    uint32_t count = state->slots.count, listed = 1;
    CHECK(count >= 1 && count <= LARIAT_MAX_OBJECTS + 1 && !slots[0].object,
          "it has too many objects, or no slots");
    for (LariatType type = LARIAT_NOTHING; (int)type < TYPE_COUNT; type++) {
        uint32_t previous = 0;
        for (uint32_t index = state->first[type]; index;
             previous = index, index = slots[index].next, listed++) {
            CHECK(index < count && slots[index].type == type && slots[index].previous == previous,
                  "its lists of objects are broken");
            CHECK(index < world->issued.count && slots[index].generation <= world->issued.items[index] &&
                      (slots[index].generation > 0 || type == LARIAT_NOTHING),
                  "an id has not been issued");
        }
        CHECK(state->last[type] == previous, "its lists of objects are broken");
    }
    CHECK(listed == count, "its lists of objects are broken");
    return NULL;
}

// Heights fall on the way down, and are small, so this ends.
static bool is_subtree(const Tree *tree, uint32_t index, uint32_t *leaves) {
    const TreeNode *nodes = tree->nodes.items, *node = &nodes[index];
    if (node->height == 0) return ++*leaves, node->item != NULL;
    uint32_t heights[2];
    for (int i = 0; i < 2; i++) {
        uint32_t child = node->children[i];
        if (child == 0 || child >= tree->nodes.count || child == node->children[!i]) return false;
        heights[i] = nodes[child].height;
        if (nodes[child].parent != index || heights[i] >= node->height || heights[i] + 2 < node->height ||
            !box_holds(tree_box(tree, index), tree_box(tree, child)) || !is_subtree(tree, child, leaves))
            return false;
    }
    return heights[0] + 1 == node->height || heights[1] + 1 == node->height;
}

static const char *check_tree(const Tree *tree, uint32_t owners) {
    const TreeNode *nodes = tree->nodes.items;
    uint32_t count = tree->nodes.count, leaves = 0;
    CHECK(!tree->root ||
              (tree->root < count && !nodes[tree->root].parent && is_subtree(tree, tree->root, &leaves)),
          "an index of places is broken");
    uint32_t listed = leaves > 0 ? 2 * leaves : count > 0; // with node 0, which names none
    for (uint32_t index = tree->free; index; index = nodes[index].parent)
        CHECK(index < count && nodes[index].height == 0 && !nodes[index].item && listed++ < count,
              "an index of places is broken");
    CHECK(leaves == owners && listed == count && count <= 2 * LARIAT_MAX_OBJECTS + 2 &&
              (count == 0 || nodes[0].height == 0),
          "an index of places is broken");
    return NULL;
}

static bool is_unclaimed(const Tree *tree, Leaf leaf) {
    return leaf > 0 && leaf < tree->nodes.count && tree->nodes.items[leaf].height == 0 &&
           !tree->nodes.items[leaf].item;
}

static void clear_items(Tree *tree) {
    for (uint32_t i = 0; i < tree->nodes.count; i++) {
        TreeNode *node = &tree->nodes.items[i];
        if (node->height == 0) memset(node->children, 0, sizeof node->children);
    }
}

static const char *link_trees(LariatWorld *world) {
    State *state = &world->state;
    uint32_t shapes = 0, objects = 0;
    clear_items(&state->solids.tree);
    clear_items(&state->objects);
    for (uint32_t index = 1; index < state->slots.count; index++) {
        const Slot *slot = &state->slots.items[index];
        const Shape *shape = slot_shape(slot);
        const Object *object = slot->type == LARIAT_OBSTACLE ? NULL : slot->object;
        bool has_box = object && world->classes[slot->type]->adapt;
        CHECK(!shape || (shape->obstacle == index && is_unclaimed(&state->solids.tree, shape->leaf)),
              "a shape is out of place");
        CHECK(!object || (object->slot == index &&
                          (has_box ? is_unclaimed(&state->objects, object->leaf) : !object->leaf)),
              "an object is out of place");
        lr_state_link(state, index);
        shapes += shape != NULL;
        objects += has_box;
    }
    CHECK_ALSO(check_tree(&state->solids.tree, shapes));
    return check_tree(&state->objects, objects);
}

// `marks` has a zero for each slot.
static const char *check_solids(const LariatWorld *world, uint32_t *marks) {
    const Solids *solids = &world->state.solids;
    uint32_t one_way_count = 0;
    for (uint32_t i = 0; i < solids->boundaries.count; i++) {
        Leaf leaf = solids->boundaries.items[i];
        const Shape *shape = leaf < solids->tree.nodes.count && solids->tree.nodes.items[leaf].height == 0
                                 ? solids_boundary(solids, i)
                                 : NULL;
        CHECK(shape, "its list of boundaries is wrong");
        marks[shape->obstacle]++;
    }
    for (uint32_t index = 0; index < world->state.slots.count; index++) {
        const Shape *shape = slot_shape(slot_at(world, index));
        CHECK(marks[index] == (shape && shape->kind == LARIAT_BOUNDARY), "its list of boundaries is wrong");
        marks[index] = 0;
        if (shape) CHECK_ALSO(lr_check_shape(world, shape));
        one_way_count += shape && shape->is_one_way;
    }
    CHECK(one_way_count == solids->one_way_count, "its one-way obstacles do not add up");
    return NULL;
}

static const char *check_moves(const LariatWorld *world) {
    const State *state = &world->state;
    uint32_t count = 0;
    for (uint32_t index = 0; index < state->slots.count; index++) {
        const Slot *slot = slot_at(world, index);
        if (!slot->move) continue;
        CHECK(slot->type == LARIAT_OBSTACLE && slot->move <= state->moves.count &&
                  state->moves.items[slot->move - 1].obstacle == index,
              "its list of moves is wrong");
        count++;
    }
    CHECK(count == state->moves.count, "its list of moves is wrong");
    return NULL;
}

// Also whether they are of slots.
static bool is_sorted(const LariatWorld *world, const Pairs *pairs) {
    Pair last = {0, 0};
    for (uint32_t i = 0; i < pairs->count; last = pairs->items[i++]) {
        Pair next = pairs->items[i];
        bool is_later = next.first > last.first || (next.first == last.first && next.second > last.second);
        if (!is_later || !slot_at(world, next.first) || !slot_at(world, next.second)) return false;
    }
    return true;
}

static bool is_sensor(const Slot *slot) {
    return slot->type == LARIAT_OBSTACLE && slot_shape(slot)->is_sensor;
}

static const char *check_sensors(const LariatWorld *world) {
    const Sensors *sensors = &world->state.sensors;
    uint32_t count = 0;
    FOR_EACH_SLOT(&world->state, LARIAT_OBSTACLE, slot) count += is_sensor(slot_at(world, slot));
    CHECK(count == sensors->count && is_sorted(world, &sensors->overlaps), "its sensors do not add up");
    for (uint32_t i = 0; i < sensors->overlaps.count; i++) {
        Pair overlap = sensors->overlaps.items[i];
        LariatType type = slot_at(world, overlap.first)->type;
        CHECK(type > LARIAT_OBSTACLE && type != LARIAT_GRIP && is_sensor(slot_at(world, overlap.second)),
              "what is in a sensor is no body or line");
    }
    return NULL;
}

static const char *check_filters(const LariatWorld *world, uint32_t *marks) {
    const Filters *filters = &world->state.filters;
    uint32_t layers = 1, length = 0;
    for (uint32_t i = 0; i < filters->names.count; i++) {
        length = filters->names.items[i] ? length + 1 : 0;
        layers += length == 0;
        CHECK(length <= LARIAT_MAX_LAYER_NAME && layers <= LARIAT_MAX_LAYERS,
              "its layers are past their limits");
    }
    CHECK(length == 0, "a layer's name has no end");

    CHECK(is_sorted(world, &filters->passing), "its list of held lines is wrong");
    for (uint32_t i = 0; i < filters->passing.count; i++) {
        const Slot *line = slot_at(world, filters->passing.items[i].first),
                   *body = slot_at(world, filters->passing.items[i].second);
        CHECK((line->type == LARIAT_ROPE || line->type == LARIAT_CHAIN) &&
                  (body->type == LARIAT_BODY || body->type == LARIAT_OBSTACLE),
              "its list of held lines is wrong");
    }
    CHECK(is_sorted(world, &filters->exceptions), "its list of ignored objects is wrong");
    for (uint32_t i = 0; i < filters->exceptions.count; i++) {
        marks[filters->exceptions.items[i].first]++;
        marks[filters->exceptions.items[i].second]++;
    }
    for (uint32_t index = 0; index < world->state.slots.count; index++) {
        const Slot *slot = slot_at(world, index);
        const Filter *filter = &slot->filter;
        CHECK(filter->exceptions == marks[index] && (slot->object || marks[index] == 0),
              "its list of ignored objects is wrong");
        CHECK(filter->layer < layers && filter->ignored_layers >> (layers - 1) <= 1,
              "an object names a layer that there is not");
        CHECK(filter->is_body == (slot->type == LARIAT_BODY) && (filter->is_body || !filter->is_tie),
              "an object has another type's filter");
    }
    return NULL;
}

const char *lr_world_check_and_link(LariatWorld *world) {
    CHECK_ALSO(check_ranges(world));
    CHECK_ALSO(check_slots(world));
    CHECK_ALSO(link_trees(world));
    CHECK_ALSO(check_sensors(world));
    CHECK_ALSO(check_moves(world));
    size_t size = world->state.slots.count * sizeof(uint32_t);
    uint32_t *marks = lr_allocate(world_memory(world), size);
    if (!marks) return NULL;
    const char *flaw = check_solids(world, marks);
    if (!flaw) flaw = check_filters(world, marks);
    lr_free(world_memory(world), marks, size);
    return flaw ? flaw : lr_check_objects(world);
}
