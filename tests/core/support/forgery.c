#include "forgery.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "marks.h"
#include "save/file.h"

static void require(bool holds, const char *fault) {
    if (holds) return;
    fprintf(stderr, "broken promise: %s\n", fault);
    abort();
}

// Forging -------------------------------------------------------------------------------------------------

enum { LONGEST_NUMBER = 10, MOST_CHANGES = 3 };

// Where a file has a number. A count has no member.
typedef struct {
    const Member *member;
    size_t offset, size;
} Number;

// Walks a world and its file side by side.
typedef struct {
    Visitor visitor;
    const uint8_t *bytes;
    size_t offset, count;
    Number *numbers;
} Survey;

static bool is_real(const Member *member) {
    return member && (member->scalar == SCALAR_DOUBLE || member->scalar == SCALAR_FLOAT);
}

static void note_number(Survey *survey, const Member *member) {
    size_t size = is_real(member) ? member->item_size : 1;
    while (!is_real(member) && survey->bytes[survey->offset + size - 1] & 0x80) size++;
    survey->numbers[survey->count++] = (Number){member, survey->offset, size};
    survey->offset += size;
}

static void note_count(Visitor *visitor, uint32_t count) {
    (void)count;
    note_number((Survey *)visitor, NULL);
}

static void note_scalars(Visitor *visitor, const Member *member, const char *items, size_t count) {
    (void)items;
    if (member->scalar == SCALAR_REF) count *= 2;
    while (count-- > 0) note_number((Survey *)visitor, member);
}

// SplitMix64.
static uint64_t draw(uint64_t *seed, uint64_t count) {
    uint64_t bits = *seed += 0x9E3779B97F4A7C15U;
    bits = (bits ^ bits >> 30) * 0xBF58476D1CE4E5B9U;
    bits = (bits ^ bits >> 27) * 0x94D049BB133111EBU;
    return (bits ^ bits >> 31) % count;
}

// Of a few, the one whose member is rarest, so that the many beads do not take every turn.
static const Number *draw_number(const Survey *survey, uint64_t *seed) {
    const Number *rarest = NULL;
    size_t least = SIZE_MAX;
    for (uint64_t tries = 1 + draw(seed, 6); tries > 0; tries--) {
        const Number *number = &survey->numbers[draw(seed, survey->count)];
        size_t uses = 0;
        for (size_t i = 0; i < survey->count; i++) uses += survey->numbers[i].member == number->member;
        if (uses < least) least = uses, rarest = number;
    }
    return rarest;
}

static size_t forge_real(const Member *member, uint8_t *bytes, uint64_t *seed) {
    double old = lr_scalar_value(member, memcpy(&(max_align_t){0}, bytes, member->item_size));
    double any = ldexp(draw(seed, 2) ? 1 : -1, (int)draw(seed, 100) - 50), most = member->most;
    const double choices[] = {0,        1,          -old, old + any, old * any, old + 1,
                              old - 20, any,        NAN,  0x1p-1074, 0x1p-1000, member->least,
                              most,     most / 1e3, 1e9,  -1e9};
    double value = choices[draw(seed, sizeof choices / sizeof *choices)];
    float narrow = fabs(value) < 1e38 ? (float)value : 1e38F;
    memcpy(bytes, member->scalar == SCALAR_DOUBLE ? (void *)&value : (void *)&narrow, member->item_size);
    return member->item_size;
}

static size_t forge_whole(uint8_t *bytes, uint64_t *seed) {
    const uint64_t old = bytes[0] & 0x7F, any = (uint64_t)1 << draw(seed, 64);
    const uint64_t choices[] = {0, 1, old ^ 1, old + 1, old - 1, draw(seed, 8), draw(seed, 48), any, any - 1};
    uint64_t value = choices[draw(seed, sizeof choices / sizeof *choices)];
    size_t size = 0;
    for (; value >= 0x80; value >>= 7) bytes[size++] = (uint8_t)(value | 0x80);
    bytes[size] = (uint8_t)value;
    return size + 1;
}

static void change(Saved *saved, const Number *number, uint64_t *seed) {
    uint8_t bytes[LONGEST_NUMBER], *place = saved->bytes + number->offset;
    memcpy(bytes, place, number->size);
    size_t size =
        is_real(number->member) ? forge_real(number->member, bytes, seed) : forge_whole(bytes, seed);
    memmove(place + size, place + number->size, saved->size - number->offset - number->size);
    memcpy(place, bytes, size);
    saved->size += size - number->size;
}

// Of the lists within a record that have items, keeps one at random. `count` is how many there have been.
static void draw_list(const Record *record, char *self, char **chosen, uint64_t *count, uint64_t *seed) {
    if (!self) return;
    FOR_EACH_MEMBER(record, member) {
        if (member->kind == MEMBER_SCRATCH || (member->type && ((Slot *)self)->type != member->type))
            continue;
        AnyList items = {self + member->offset, 1, 0};
        if (member->kind != MEMBER_INLINE)
            memcpy(&items, self + member->offset,
                   member->kind == MEMBER_LIST ? sizeof items : sizeof(void *));
        if (!items.items || items.count == 0) continue;
        if (member->kind == MEMBER_LIST && draw(seed, ++*count) == 0) *chosen = self + member->offset;
        const Record *inner = member->record ? member->record() : NULL;
        for (uint32_t i = 0; inner && !inner->block && i < items.count; i++)
            draw_list(inner, &items.items[i * inner->size], chosen, count, seed);
    }
}

// A changed count alone would only garble the rest of the file.
static Saved save_with_short_list(LariatWorld *world, uint64_t *seed) {
    char *place = (char *)&world->state.slots;
    draw_list(lr_state_record(), (char *)&world->state, &place, &(uint64_t){0}, seed);
    AnyList whole, part;
    memcpy(&whole, place, sizeof whole);
    part = (AnyList){whole.items, draw(seed, 2) ? whole.count - 1 : 0, whole.capacity};
    memcpy(place, &part, sizeof part);
    Saved saved = saved_from(world);
    memcpy(place, &whole, sizeof whole);
    return saved;
}

static size_t change_numbers(LariatWorld *world, Saved saved, uint64_t *seed) {
    const uint8_t *layout_end = memchr(saved.bytes + HEADER_BYTES, '\n', saved.size - HEADER_BYTES);
    Survey survey = {{NOT_SAVED, note_count, note_scalars},
                     saved.bytes,
                     (size_t)(layout_end + 1 - saved.bytes),
                     0,
                     malloc(saved.size * sizeof(Number))};
    lr_visit(&survey.visitor, lr_saved_world_record(), &(SavedWorld){world->state, world->issued});

    // From the back, since a change moves what follows it.
    size_t end = SIZE_MAX;
    for (uint64_t changes = 1 + draw(seed, MOST_CHANGES); changes > 0; changes--) {
        const Number *number = draw_number(&survey, seed);
        if (number->offset >= end) continue;
        change(&saved, number, seed);
        end = number->offset;
    }
    free(survey.numbers);
    return saved.size;
}

size_t forge(Saved saved, size_t capacity, uint64_t seed) {
    LariatWorld *world;
    saved_seal(saved);
    if (lariat_world_load(NULL, saved.bytes, saved.size, &world, NULL) != LARIAT_OK) return 0;
    bool shortens = draw(&seed, 8) == 0;
    Saved current = shortens ? save_with_short_list(world, &seed) : saved_from(world);
    bool fits = current.size + (size_t)MOST_CHANGES * LONGEST_NUMBER <= capacity;
    if (fits) {
        memcpy(saved.bytes, current.bytes, saved.size = current.size);
        if (!shortens) saved.size = change_numbers(world, saved, &seed);
    }
    free(current.bytes);
    lariat_world_destroy(world);
    return fits ? saved.size : 0;
}

// Using ---------------------------------------------------------------------------------------------------

enum { MOST_USED = 64 };

typedef struct {
    uint64_t bytes, most;
} Budget;

static void *allocate(void *context, void *block, size_t old_size, size_t new_size) {
    Budget *budget = context;
    budget->bytes += (uint64_t)new_size - old_size;
    require(budget->bytes <= budget->most, "a small file took much memory");
    if (new_size > 0) return realloc(block, new_size);
    free(block);
    return NULL;
}

static void use_line(LariatObject object, uint64_t *seed) {
    LariatStroke stroke;
    LariatPoints points;
    LariatPlace place = {0};
    lariat_stroke_of(object, &stroke);
    lariat_beads_of(object, &points);
    lariat_point_at(object, 30, &place);
    Vec near = add(place.point, (Vec){(double)draw(seed, 80) - 40, (double)draw(seed, 80) - 40});
    if (lariat_type_of(object) == LARIAT_CHAIN) {
        size_t link;
        if (draw(seed, 4) == 0) lariat_chain_pin((LariatChain){object}, 1, &near);
        if (draw(seed, 4) == 0)
            lariat_chain_cut((LariatChain){object}, near, sub(mul(place.point, 2), near), &link);
        return;
    }
    LariatSolver solver = {object};
    LariatWraps wraps;
    LariatLobes lobes;
    LariatChain pieces[2];
    lariat_solver_wraps(solver, &wraps);
    lariat_solver_nodes(solver, &points);
    lariat_rope_bookmarks((LariatRope){solver}, &points);
    lariat_rope_lobes((LariatRope){solver}, &lobes);
    lariat_solver_move(solver, draw(seed, 4) ? LARIAT_HAND : LARIAT_ANCHOR, near, NULL);
    if (draw(seed, 8) == 0)
        lariat_rope_cut((LariatRope){solver}, near, sub(mul(place.point, 2), near), pieces);
}

// Any of these calls may be refused.
static void use(LariatObject object, uint64_t *seed) {
    LariatObstacleState obstacle;
    LariatBodyState body;
    LariatContact contact;
    LariatRings rings;
    if (lariat_type_of(object) == LARIAT_OBSTACLE) {
        lariat_obstacle_state((LariatObstacle){object}, &obstacle);
        if (draw(seed, 6) == 0)
            lariat_obstacle_move_to((LariatObstacle){object}, add(obstacle.position, (Vec){3, -7}),
                                    obstacle.angle + 0.01);
        if (draw(seed, 6) == 0) lariat_tiles_set_disc((LariatObstacle){object}, obstacle.position, 30, false);
        lariat_tiles_outlines((LariatObstacle){object}, &rings);
    } else if (lariat_type_of(object) == LARIAT_BODY) {
        lariat_body_state((LariatBody){object}, &body);
        lariat_body_contact((LariatBody){object}, NULL, &contact);
        if (draw(seed, 4) == 0)
            lariat_body_move_to((LariatBody){object}, add(body.position, (Vec){9, 5}), NULL);
    } else if (lariat_type_of(object) != LARIAT_GRIP) {
        use_line(object, seed);
    }
    if (draw(seed, 16) == 0) lariat_ignore_layer(object, "default", true);
    if (draw(seed, 8) == 0) lariat_destroy(object);
}

static void use_world(LariatWorld *world) {
    uint64_t seed = checksum_of(world);
    LariatSnapshot *snapshot;
    require(lariat_world_snapshot(world, &snapshot) == LARIAT_OK, "a loaded world has no snapshot");
    if (draw(&seed, 2)) lariat_world_update(world, 1 / 60.0);
    for (int type = LARIAT_OBSTACLE; type < TYPE_COUNT; type++) {
        LariatObjects found = {0};
        LariatObject objects[MOST_USED];
        lariat_world_objects(world, (LariatType)type, &found);
        size_t count = found.count < MOST_USED ? found.count : MOST_USED;
        for (size_t i = 0; i < count; i++) objects[i] = found.items[i];
        for (size_t i = 0; i < count; i++) use(objects[i], &seed);
        require_true_mirror(world);
    }
    LariatObstacle post;
    LariatObjects found;
    Vec place = {(double)draw(&seed, 1000), (double)draw(&seed, 600)};
    lariat_obstacle_create(world, &(LariatShape){LARIAT_CIRCLE, &place, 1, 20, NULL}, &post);
    lariat_world_query_circle(world, place, 300, &found);
    for (int frame = 0; frame < 2; frame++) lariat_world_update(world, 1 / 60.0);
    require_true_mirror(world);
    require(lariat_world_restore(world, snapshot) == LARIAT_OK, "a loaded world could not be restored");
    lariat_snapshot_destroy(snapshot);
}

bool try_forgery(Saved saved) {
    Budget budget = {0, LARIAT_LOAD_BYTES(saved.size)};
    LariatWorldDef def = {.allocate = allocate, .allocate_context = &budget};
    LariatWorld *world;
    const char *error;
    saved_seal(saved);
    bool is_accepted = lariat_world_load(&def, saved.bytes, saved.size, &world, &error) == LARIAT_OK;
    require(is_accepted || strstr(error, "saved"), "a refusal does not say what is wrong");
    budget.most += 1 << 28; // the limits of calls, such as that on wraps, keep them below this
    if (is_accepted) use_world(world);
    lariat_world_destroy(world);
    require(budget.bytes == 0, "memory leaked");
    return is_accepted;
}
