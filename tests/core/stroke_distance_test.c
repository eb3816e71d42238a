// The CPU's distance fields, and the pieces that the shader is given.
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#include "stroke/pack.h"

static double scatter(uint32_t *state) {
    *state = *state * 1664525U + 1013904223U;
    return (double)(*state >> 8) / (1 << 23) - 1;
}

static Vec random_point(uint32_t *state, double size) {
    double x = scatter(state);
    return mul((Vec){x, scatter(state)}, size);
}

// Often straight, folded back, or with its control point on an end.
static LariatCurve random_curve(uint32_t *state, int kind) {
    LariatCurve curve;
    curve.from = random_point(state, 100);
    curve.to = kind % 7 == 0 ? curve.from : random_point(state, 100);
    const double shares[] = {0, 0.5, 1, 3, -0.4};
    curve.control =
        add(lerp(curve.from, curve.to, shares[kind % 5]), random_point(state, 200 * pow(1e-4, kind % 4)));
    return curve;
}

static double distance_to(LariatCurve curve, Vec point) {
    return lariat_stroke_distance((LariatStroke){&curve, 1}, point);
}

static void matches_a_dense_search(void **unused) {
    (void)unused;
    uint32_t state = 1;
    for (int i = 0; i < 1400; i++) {
        LariatCurve curve = random_curve(&state, i);
        Vec point = random_point(&state, 150);
        double least = INFINITY;
        for (int step = 0; step < 1000; step++) {
            Vec from = bezier_point(&curve, step / 1000.0);
            least = min_of(least,
                           squared_segment_distance(from, bezier_point(&curve, (step + 1) / 1000.0), point));
        }
        assert_true(fabs(distance_to(curve, point) - sqrt(least)) < 1e-3);
        assert_true(distance_to(curve, bezier_point(&curve, fabs(scatter(&state)))) < 1e-5);
    }
}

static void is_exact_at_any_scale(void **unused) {
    (void)unused;
    for (int power = -9; power <= 8; power++) {
        double size = pow(10, power);
        LariatCurve parabola = {{-size, size}, {0, -size}, {size, size}};
        assert_true(fabs(distance_to(parabola, (Vec){0, size}) / size - sqrt(0.75)) < 1e-12);
        assert_true(fabs(distance_to(bezier_line((Vec){0, 0}, (Vec){size, 0}), (Vec){size / 3, size}) / size -
                         1) < 1e-12);
    }
    assert_true(isinf(lariat_stroke_distance((LariatStroke){0}, (Vec){0, 0})));
}

static void blend_fills_a_crease_in_step_with_the_thickness(void **unused) {
    (void)unused;
    const LariatCurve corner[] = {bezier_line((Vec){100, 0}, (Vec){0, 0}),
                                  bezier_line((Vec){0, 0}, (Vec){0, 100})};
    for (int radius = 1; radius <= 16; radius *= 4) {
        LariatStrand strand = {{corner, 2}, radius, NULL, 1};
        assert_true(fabs(lariat_strand_distance(strand, (Vec){radius, radius}) / radius + sqrt(2) / 8) <
                    1e-12);
        assert_true(fabs(lariat_strand_distance(strand, (Vec){90, radius})) < 1e-12);
    }
}

static void blend_raises_no_bump_on_a_straight_joint(void **unused) {
    (void)unused;
    const LariatCurve line[] = {bezier_line((Vec){-50, 0}, (Vec){0, 0}),
                                bezier_line((Vec){0, 0}, (Vec){50, 0})};
    for (int x = -20; x <= 20; x++)
        assert_true(fabs(lariat_strand_distance((LariatStrand){{line, 2}, 10, NULL, 0.6}, (Vec){x, 10})) <
                    0.15);
}

static void pieces_are_gentle_joined_and_on_the_curve(void **unused) {
    (void)unused;
    Pack pack = {.memory = lr_memory(NULL, NULL)};
    uint32_t state = 2;
    for (int i = 0; i < 700; i++) {
        LariatCurve curve = random_curve(&state, i);
        lr_cut_pieces(&pack.memory, (LariatStrand){.stroke = {&curve, 1}}, &(Shaping){.pixel = 1},
                      &pack.lists);
        const Pieces *pieces = &pack.lists.pieces;
        assert_in_range(pieces->count, 1, 64);
        Vec joint = curve.from;
        for (uint32_t j = 0; j < pieces->count; j++) {
            const LariatCurve *piece = &pieces->items[j].curve;
            assert_true(same_point(piece->from, joint));
            assert_true(norm(bezier_bend(piece)) <= 0.3 * distance(piece->from, piece->to) + 1e-9);
            assert_true(distance_to(curve, bezier_point(piece, 0.5)) < 0.05);
            joint = piece->to;
        }
        assert_true(same_point(joint, curve.to));
    }
    lr_pack_free(&pack);
}

static void a_smooth_joint_needs_no_room_for_a_cap(void **unused) {
    (void)unused;
    LariatCurve curves[8];
    for (int i = 0; i < 8; i++) curves[i] = bezier_line((Vec){10.1 * i, 0.3}, (Vec){10.1 * (i + 1), 0.3});
    Pack pack = {.memory = lr_memory(NULL, NULL)};
    const Packing packing = {.shaping.pixel = 1, .coarse_pixel = 1};
    assert_true(lr_pack_strand(&pack, (LariatStrand){.stroke = {curves, 8}, .radius = 20}, &packing));
    for (int i = 1; i < 7; i++) {
        const PackedPiece *piece = &pack.pieces.items[i];
        assert_true(piece->quad.y - piece->quad.x < 13);
        assert_true(piece->rivals.x == (float)(i - 1) && piece->rivals.y == (float)(i + 1));
    }
    lr_pack_free(&pack);
}

// An arc about a disc of radius 30, between two legs of 100.
static LariatStroke wind(LariatCurve *curves, double span) {
    size_t count = (size_t)ceil(span / 0.5);
    double step = span / (double)count;
    curves[0] = bezier_line((Vec){30, -100}, (Vec){30, 0});
    for (size_t i = 1; i <= count; i++) {
        Vec control = mul(from_angle(step * ((double)i - 0.5)), 30 / cos(step / 2));
        curves[i] = (LariatCurve){curves[i - 1].to, control, mul(from_angle(step * (double)i), 30)};
    }
    curves[count + 1] =
        bezier_line(curves[count].to, add_scaled(curves[count].to, perp(from_angle(span)), 100));
    return (LariatStroke){curves, count + 2};
}

static void a_coil_grows_without_a_jump_and_keeps_its_ends(void **unused) {
    (void)unused;
    Pack pack = {.memory = lr_memory(NULL, NULL)};
    LariatCurve curves[64];
    LariatCurve before[256];
    size_t before_count = 0;
    for (int step = 20; step < 2000; step++) {
        LariatStroke stroke = wind(curves, step * 0.01);
        lr_cut_pieces(&pack.memory, (LariatStrand){.stroke = stroke}, &(Shaping){.coil_pitch = 5, .pixel = 1},
                      &pack.lists);
        const Pieces *pieces = &pack.lists.pieces;
        assert_in_range(pieces->count, 1, 256);
        assert_true(same_point(pieces->items[0].curve.from, curves[0].from));
        assert_true(same_point(array_last(pieces).curve.to, curves[stroke.count - 1].to));
        for (uint32_t i = 1; i < pieces->count; i++) {
            Vec joint = pieces->items[i].curve.from;
            assert_true(same_point(joint, pieces->items[i - 1].curve.to));
            assert_true(norm(joint) > 29.95);
            if (before_count > 0 && i % 4 == 0)
                assert_true(lariat_stroke_distance((LariatStroke){before, before_count}, joint) < 0.5);
        }
        for (before_count = 0; before_count < pieces->count; before_count++)
            before[before_count] = pieces->items[before_count].curve;
    }
    lr_pack_free(&pack);
}

static void the_leg_off_a_coil_stays_straight_however_it_is_cut(void **unused) {
    (void)unused;
    Pack pack = {.memory = lr_memory(NULL, NULL)};
    LariatCurve curves[64];
    const double taper[] = {1, 1, 1}; // cuts the leg into short pieces
    LariatStrand strand = {.stroke = wind(curves, 9)};
    lr_cut_pieces(&pack.memory, strand, &(Shaping){.taper = {taper, 3}, .coil_pitch = 5, .pixel = 1},
                  &pack.lists);
    const Piece *last = &array_last(&pack.lists.pieces);
    const Piece *first = last;
    while (last->ends[1].along - first[-1].ends[0].along < 100.001) first--;
    assert_true(last - first > 3 && norm(first->curve.from) > 34.9);
    for (const Piece *piece = first; piece < last; piece++)
        assert_true(squared_segment_distance(first->curve.from, last->curve.to, piece->curve.to) < 1e-6);
    lr_pack_free(&pack);
}

typedef struct {
    Memory libc;
    int allowed;
} Ration;

static void *allocate_rationed(void *context, void *block, size_t old_size, size_t new_size) {
    Ration *ration = context;
    if (new_size > 0 && ration->allowed-- <= 0) return NULL;
    return ration->libc.allocate(NULL, block, old_size, new_size);
}

static void packing_survives_each_failed_allocation_and_then_needs_none(void **unused) {
    (void)unused;
    LariatCurve curves[64];
    LariatStrand strand = {.stroke = wind(curves, 15), .radius = 4};
    const Packing packing = {
        .shaping = {.coil_pitch = 5, .pixel = 1}, .coarse_pixel = 1, .is_see_through = true};
    bool has_packed = false;
    for (int allowed = 0; !has_packed; allowed++) {
        Ration ration = {lr_memory(NULL, NULL), allowed};
        Pack pack = {.memory = lr_memory(allocate_rationed, &ration)};
        has_packed = lr_pack_strand(&pack, strand, &packing);
        assert_true(has_packed == (ration.allowed >= 0));
        lr_pack_clear(&pack);
        ration.allowed = has_packed ? 0 : 1000;
        assert_true(lr_pack_strand(&pack, strand, &packing));
        lr_pack_free(&pack);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(matches_a_dense_search),
        cmocka_unit_test(is_exact_at_any_scale),
        cmocka_unit_test(blend_fills_a_crease_in_step_with_the_thickness),
        cmocka_unit_test(blend_raises_no_bump_on_a_straight_joint),
        cmocka_unit_test(pieces_are_gentle_joined_and_on_the_curve),
        cmocka_unit_test(a_smooth_joint_needs_no_room_for_a_cap),
        cmocka_unit_test(a_coil_grows_without_a_jump_and_keeps_its_ends),
        cmocka_unit_test(the_leg_off_a_coil_stays_straight_however_it_is_cut),
        cmocka_unit_test(packing_survives_each_failed_allocation_and_then_needs_none),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
