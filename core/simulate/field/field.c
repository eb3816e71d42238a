// A chain field's contents, and the fixed steps that make up an update.
#include "simulate/field/field.h"

#include "simulate/chain/chain.h"

#define LONGEST_UPDATE 0.05 // seconds: decoration should slow down rather than make a slow frame slower
#define TENSION_RATE 30.0   // per second: how fast the tension shown follows that of a step
#define CREEP_RATE 4.0      // radii per second
#define STEP_ROUNDING 1e-6  // of a step, so that an update of a whole number of them takes them all

// Stand-ins for no limit that stay finite as floats, the second also when squared.
#define NO_BREAK_TENSION 1e36
#define NO_BREAK_STRETCH 1e18

static const FieldDevice *device_of(const ChainField *field) {
    return field->device ? field->device : &lr_field_cpu;
}

void lr_field_free(ChainField *field) {
    if (field->device) field->device->release(field);
    array_free(&field->memory, &field->chains);
    array_free(&field->memory, &field->beads);
    array_free(&field->memory, &field->grips);
    array_free(&field->memory, &field->points);
    array_free(&field->memory, &field->numbers);
}

bool lr_field_add(ChainField *field, Vec from, Vec to, uint32_t links, double length, double mass, Vec down) {
    uint32_t first = field->beads.count, count = first + links + 1;
    if (!array_reserve(&field->memory, &field->beads, count) ||
        !array_reserve(&field->memory, &field->grips, count) ||
        !array_push(&field->memory, &field->chains, (FieldChain){first, links, (float)(length / links)}))
        return false;

    Vec places[FIELD_MAX_LINKS];
    bool sags = links > 1 && length > (1 + CHAIN_LEAST_SAG) * distance(from, to);
    if (sags) lr_chain_droop(places, links, from, to, length / links, down);
    for (uint32_t i = 0; i <= links; i++) {
        Vec at = sags && i < links ? places[i] : lerp(from, to, (double)i / links);
        field->beads.items[first + i] =
            (FieldBead){(float)at.x, (float)at.y, 0, 0, i < links ? 0 : FIELD_NO_LINK};
        field->grips.items[first + i] =
            (FieldGrip){.hold = FIELD_FREE, .inverse_mass = (float)((links + 1) / mass)};
    }
    field->beads.count = field->grips.count = count;
    return true;
}

FieldGrip *lr_field_edit(ChainField *field, uint32_t bead) {
    if (field->edited_to == 0 || bead < field->edited_from) field->edited_from = bead;
    if (bead >= field->edited_to) field->edited_to = bead + 1;
    return &field->grips.items[bead];
}

const FieldBead *lr_field_read(ChainField *field, uint32_t first, uint32_t count) {
    if (field->device) field->device->fetch(field, first, count);
    return count > 0 ? field->beads.items + first : NULL;
}

static void move_discs(ChainField *field, FieldStep *step, double bead_radius) {
    int count = 0;
    for (FieldDisc *disc = field->discs; disc < field->discs + FIELD_MAX_COLLIDERS; disc++) {
        if (disc->radius == 0) continue;
        Vec move = mul(sub(disc->target, disc->at), step->drag);
        step->colliders[count++] = (FieldCollider){(float)disc->at.x, (float)disc->at.y, (float)move.x,
                                                   (float)move.y, (float)(disc->radius + bead_radius)};
        disc->at = add(disc->at, move);
    }
    step->collider_count = (float)count;
}

bool lr_field_update(ChainField *field, double dt) {
    const FieldSettings *settings = &field->settings;
    double rate = settings->step_rate, owed = field->owed_steps + min_of(dt, LONGEST_UPDATE) * rate;
    int steps = (int)(owed + STEP_ROUNDING);
    FieldStep step = {
        .fall_x = (float)(settings->gravity.x / (rate * rate)),
        .fall_y = (float)(settings->gravity.y / (rate * rate)),
        .kept = (float)lr_exp(-settings->damping / rate),
        .to_force = (float)(rate * rate),
        .smoothing = (float)(1 - lr_exp(-TENSION_RATE / rate)),
        .creep = (float)(CREEP_RATE / rate),
        .break_tension = (float)min_of(settings->break_tension, NO_BREAK_TENSION),
        .break_stretch = (float)min_of(settings->break_stretch, NO_BREAK_STRETCH),
    };
    for (int left = steps; left > 0; left--) {
        step.drag = 1.0F / (float)left;
        move_discs(field, &step, settings->radius);
        if (!device_of(field)->step(field, &step)) return false;
    }
    field->owed_steps = owed - steps;
    return true;
}

bool lr_field_cut(ChainField *field, Vec from, Vec to) {
    return device_of(field)->cut(field, (float[4]){(float)from.x, (float)from.y, (float)to.x, (float)to.y});
}

void lr_field_pose(ChainField *field, float *texels) {
    const FieldBead *bead = lr_field_read(field, 0, field->beads.count);
    for (uint32_t chain = 0; chain < field->chains.count; chain++) {
        uint32_t links = field->chains.items[chain].links;
        for (uint32_t i = 0; i <= links; i++, bead++) {
            *texels++ = bead->x;
            *texels++ = bead->y;
            *texels++ = bead->tension;
            *texels++ = (float)i / (float)links;
        }
    }
}
