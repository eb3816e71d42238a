// The calls on a chain field.
#include "simulate/field/field.h"

#include "api/checks.h"

#define LEAST_AMOUNT 1e-6 // of mass or length: a field divides by these in floats

static LariatStatus refuse(ChainField *field, LariatStatus status, const char *why) {
    if (field) field->error = why;
    return status;
}

#define EXPECT(field, condition, why)                                                                        \
    do {                                                                                                     \
        if (!((field) && (condition))) return refuse(field, LARIAT_INVALID, why);                            \
    } while (0)

#define EXPECT_PLACE(field, point) EXPECT(field, is_place(point), "x and y must be numbers from -1e9 to 1e9")
#define EXPECT_MASS(field, mass) EXPECT(field, is_amount(mass), "mass must be a number from 1e-6 to 1e9")
#define EXPECT_BEAD(field, which)                                                                            \
    EXPECT(field,                                                                                            \
           (which).chain < (field)->chains.count &&                                                          \
               (which).bead <= lariat_field_links(field, (which).chain),                                     \
           "the field has no such chain or bead")

static bool is_amount(double amount) {
    return amount >= LEAST_AMOUNT && is_size(amount);
}

static LariatStatus finish(ChainField *field, bool had_memory) {
    field->memory.failure = LARIAT_OK;
    return had_memory ? LARIAT_OK
                      : refuse(field, LARIAT_NO_MEMORY,
                               "not enough memory for this field; use fewer chains or links");
}

static uint32_t index_of(const ChainField *field, LariatFieldBead bead) {
    return field->chains.items[bead.chain].first + (uint32_t)bead.bead;
}

LariatStatus lariat_field_create(const LariatWorldDef *def, LariatChainField **result) {
    const LariatWorldDef defaults = {0};
    if (!def) def = &defaults;
    if (!result || !is_place(def->gravity)) return LARIAT_INVALID;
    ChainField field = {
        .memory = lr_memory(def->allocate, def->allocate_context),
        .settings = {.gravity = def->gravity,
                     .damping = 1,
                     .break_tension = INFINITY,
                     .break_stretch = INFINITY,
                     .radius = 1,
                     .step_rate = 480},
        .parallel_for = def->parallel_for,
        .parallel_context = def->parallel_context,
        .error = "",
    };
    *result = lr_duplicate(&field.memory, &field, sizeof field);
    return field.memory.failure;
}

void lariat_field_destroy(LariatChainField *field) {
    if (!field) return;
    Memory memory = field->memory;
    lr_field_free(field);
    lr_free(&memory, field, sizeof *field);
}

const char *lariat_field_error(const LariatChainField *field) {
    return field ? field->error : "there is no field";
}

LariatFieldState lariat_field_state(const LariatChainField *field) {
    if (!field) return (LariatFieldState){0};
    return (LariatFieldState){field->chains.count, field->beads.count - field->chains.count,
                              field->device != NULL, field->settings};
}

LariatStatus lariat_field_configure(LariatChainField *field, const LariatFieldSettings *settings) {
    EXPECT(field, settings, "settings are needed");
    EXPECT(field, is_place(settings->gravity), "gravity.x and gravity.y must be numbers from -1e9 to 1e9");
    EXPECT(field, is_size(settings->damping), "damping must be a number from 0 to 1e9");
    EXPECT(field, is_limit(settings->break_tension), "break_tension must be 0 or more");
    EXPECT(field, settings->break_stretch >= 1, "break_stretch must be 1 or more");
    EXPECT(field, is_size(settings->radius), "radius must be a number from 0 to 1e9");
    EXPECT(field, settings->step_rate >= 60 && settings->step_rate <= 10000,
           "step_rate must be a number from 60 to 10000");
    field->settings = *settings;
    return LARIAT_OK;
}

LariatFieldChainDef lariat_field_chain_defaults(void) {
    return (LariatFieldChainDef){.links = 32, .mass = 1};
}

LariatStatus lariat_field_add_chain(LariatChainField *field, LariatVec from, LariatVec to,
                                    const LariatFieldChainDef *def) {
    const LariatFieldChainDef defaults = lariat_field_chain_defaults();
    if (!def) def = &defaults;
    EXPECT_PLACE(field, from);
    EXPECT_PLACE(field, to);
    EXPECT_MASS(field, def->mass);
    double length = def->length == 0 ? distance(from, to) : def->length;
    EXPECT(field, is_amount(length),
           "the distance between the ends, or def.length, must be a number from 1e-6 to 1e9");
    EXPECT(field, def->links >= 1 && def->links <= FIELD_MAX_LINKS,
           "def.links must be a whole number from 1 to 1024");
    if (field->beads.count + def->links + 1 > FIELD_MAX_BEADS)
        return refuse(field, LARIAT_LIMIT, "a field holds at most 1000000 beads; start another");
    Vec down = unit_or(field->settings.gravity, (Vec){0, 1});
    return finish(field, lr_field_add(field, from, to, (uint32_t)def->links, length, def->mass, down));
}

size_t lariat_field_links(const LariatChainField *field, size_t chain) {
    return field && chain < field->chains.count ? field->chains.items[chain].links : 0;
}

LariatStatus lariat_field_pin(LariatChainField *field, LariatFieldBead bead, const LariatVec *at) {
    EXPECT_BEAD(field, bead);
    Vec target = at ? *at : (Vec){0, 0};
    EXPECT_PLACE(field, target);
    FieldGrip *grip = lr_field_edit(field, index_of(field, bead));
    *grip =
        (FieldGrip){(float)target.x, (float)target.y, grip->inverse_mass, at ? FIELD_DRAGGED : FIELD_HELD};
    return LARIAT_OK;
}

LariatStatus lariat_field_unpin(LariatChainField *field, LariatFieldBead bead) {
    EXPECT_BEAD(field, bead);
    lr_field_edit(field, index_of(field, bead))->hold = FIELD_FREE;
    return LARIAT_OK;
}

LariatStatus lariat_field_set_mass(LariatChainField *field, LariatFieldBead bead, double mass) {
    EXPECT_BEAD(field, bead);
    EXPECT_MASS(field, mass);
    lr_field_edit(field, index_of(field, bead))->inverse_mass = (float)(1 / mass);
    return LARIAT_OK;
}

LariatStatus lariat_field_hold(LariatChainField *field, LariatFieldBead bead, bool *is_pinned, double *mass) {
    EXPECT_BEAD(field, bead);
    const FieldGrip *grip = &field->grips.items[index_of(field, bead)];
    if (is_pinned) *is_pinned = grip->hold != FIELD_FREE;
    if (mass) *mass = 1.0 / grip->inverse_mass;
    return LARIAT_OK;
}

LariatStatus lariat_field_set_collider(LariatChainField *field, size_t collider, LariatVec at,
                                       double radius) {
    EXPECT(field, collider < FIELD_MAX_COLLIDERS, "a field has only 16 colliders");
    EXPECT_PLACE(field, at);
    EXPECT(field, is_size(radius), "radius must be a number from 0 to 1e9");
    FieldDisc *disc = &field->discs[collider];
    *disc = (FieldDisc){disc->radius > 0 ? disc->at : at, at, radius};
    return LARIAT_OK;
}

LariatStatus lariat_field_cut(LariatChainField *field, LariatVec from, LariatVec to) {
    EXPECT_PLACE(field, from);
    EXPECT_PLACE(field, to);
    return finish(field, lr_field_cut(field, from, to));
}

LariatStatus lariat_field_update(LariatChainField *field, double dt) {
    EXPECT(field, dt >= 0, "dt must be 0 or more");
    return finish(field, lr_field_update(field, dt));
}

LariatStatus lariat_field_bead(LariatChainField *field, LariatFieldBead bead, LariatBead *state) {
    EXPECT_BEAD(field, bead);
    EXPECT(field, state, "a place for the bead is needed");
    const FieldBead *read = lr_field_read(field, index_of(field, bead), 1);
    *state = (LariatBead){
        .point = {read->x, read->y},
        .velocity = mul((Vec){read->dx, read->dy}, field->settings.step_rate),
        .is_link_broken = read->tension < 0 && bead.bead < lariat_field_links(field, bead.chain),
    };
    return lariat_field_hold(field, bead, &state->is_pinned, &state->mass);
}

LariatStatus lariat_field_beads(LariatChainField *field, size_t chain, LariatPoints *beads) {
    EXPECT(field, beads && chain < field->chains.count, "a chain of the field and a list are needed");
    uint32_t count = field->chains.items[chain].links + 1;
    if (!array_reserve(&field->memory, &field->points, count)) return finish(field, false);
    const FieldBead *read = lr_field_read(field, field->chains.items[chain].first, count);
    for (uint32_t i = 0; i < count; i++) field->points.items[i] = (Vec){read[i].x, read[i].y};
    *beads = (LariatPoints){field->points.items, count};
    return LARIAT_OK;
}

LariatStatus lariat_field_tensions(LariatChainField *field, size_t chain, LariatNumbers *tensions) {
    EXPECT(field, tensions && chain < field->chains.count, "a chain of the field and a list are needed");
    uint32_t count = field->chains.items[chain].links;
    if (!array_reserve(&field->memory, &field->numbers, count)) return finish(field, false);
    const FieldBead *read = lr_field_read(field, field->chains.items[chain].first, count);
    for (uint32_t i = 0; i < count; i++) field->numbers.items[i] = max_of(read[i].tension, 0);
    *tensions = (LariatNumbers){field->numbers.items, count};
    return LARIAT_OK;
}

LariatStatus lariat_field_nearest(LariatChainField *field, LariatVec point, LariatFieldBead *bead,
                                  double *away) {
    EXPECT_PLACE(field, point);
    const FieldBead *read = lr_field_read(field, 0, field->beads.count);
    double least = INFINITY;
    LariatFieldBead best = {0, 0};
    for (uint32_t chain = 0; chain < field->chains.count; chain++) {
        for (uint32_t i = 0; i <= field->chains.items[chain].links; i++, read++) {
            double gap = distance(point, (Vec){read->x, read->y});
            if (gap < least) least = gap, best = (LariatFieldBead){chain, i};
        }
    }
    if (bead) *bead = best;
    if (away) *away = least;
    return LARIAT_OK;
}

LariatStatus lariat_field_pose(LariatChainField *field, float *texels, size_t capacity) {
    EXPECT(field, texels && capacity >= field->beads.count, "there must be room for a texel for each bead");
    lr_field_pose(field, texels);
    return LARIAT_OK;
}
