#include "rich_scene.h"

#include <stdlib.h>
#include <string.h>

#include "base/vec.h"

enum { FRAMES = 240, MAX_CURVES = 512 };

typedef struct {
    LariatWorld *world;
    LariatObstacle lift, paddle;
    LariatRope leash, hoist;
    uint64_t hash;
} Scene;

static void must(LariatStatus status) {
    if (status != LARIAT_OK) abort();
}

// FNV-1a, a whole number at a time, with a shift so that the high bits reach the low ones.
static void mix(Scene *scene, double number) {
    uint64_t bits;
    number += 0; // the sign of a zero is no result
    memcpy(&bits, &number, sizeof bits);
    scene->hash = (scene->hash ^ bits) * 0x100000001b3u;
    scene->hash ^= scene->hash >> 32;
}

static void mix_point(Scene *scene, Vec point) {
    mix(scene, point.x);
    mix(scene, point.y);
}

static void mix_curves(Scene *scene, const LariatCurve *curves, size_t count) {
    for (size_t i = 0; i < count; i++) {
        mix_point(scene, curves[i].control);
        mix_point(scene, curves[i].to);
    }
}

static LariatObstacle add_shape(Scene *scene, LariatShapeKind kind, const Vec *points, size_t count,
                                double radius) {
    LariatObstacle obstacle;
    must(lariat_obstacle_create(
        scene->world, &(LariatShape){.kind = kind, .points = points, .count = count, .radius = radius},
        &obstacle));
    return obstacle;
}

static LariatObject add_body(Scene *scene, Vec at, double mass, double restitution) {
    LariatBodyDef def = lariat_body_defaults();
    def.settings.mass = mass;
    def.settings.damping = 0.3;
    def.settings.friction = 0.4;
    def.settings.restitution = restitution;
    LariatBody body;
    must(lariat_body_create(scene->world, at, &def, &body));
    return body.object;
}

static LariatRope add_rope(Scene *scene, Vec at, LariatObject anchor, LariatObject hand, double length,
                           double stiffness) {
    LariatRopeDef def = lariat_rope_defaults();
    def.solver.settings.max_length = def.deployed = length;
    def.settings.stiffness = stiffness;
    LariatRope rope;
    must(lariat_rope_create(scene->world, at, &def, &rope));
    must(lariat_rope_attach(rope, LARIAT_ANCHOR, anchor, NULL));
    must(lariat_rope_attach(rope, LARIAT_HAND, hand, NULL));
    return rope;
}

static void add_chain(Scene *scene, Vec from, Vec to, size_t links, double length) {
    LariatChainDef def = lariat_chain_defaults();
    def.links = links;
    def.length = length;
    LariatChain chain;
    must(lariat_chain_create(scene->world, from, to, &def, &chain));
    must(lariat_chain_pin(chain, 0, NULL));
}

static void build(Scene *scene) {
    const LariatObject none = {0};
    must(lariat_world_create(&(LariatWorldDef){.gravity = {0, 980}}, &scene->world));
    for (int i = 0; i < 30; i++)
        add_shape(scene, LARIAT_RECTANGLE, (Vec[]){{32 * i, 500 - i % 3}, {32 * i + 32, 532}}, 2, 0);
    add_shape(scene, LARIAT_CIRCLE, &(Vec){150, 200}, 1, 30);
    add_shape(scene, LARIAT_POLYGON, (Vec[]){{380, 160}, {420, 190}, {370, 210}}, 3, 0);
    add_shape(scene, LARIAT_CIRCLE, &(Vec){790, 330}, 1, 12);
    scene->lift = add_shape(scene, LARIAT_RECTANGLE, (Vec[]){{380, 20}, {460, 40}}, 2, 0);
    scene->paddle = add_shape(scene, LARIAT_CAPSULE, (Vec[]){{560, 440}, {660, 440}}, 2, 6);

    scene->leash = add_rope(scene, (Vec){60, 200}, none, none, 700, INFINITY);
    LariatObject upper = add_body(scene, (Vec){520, 120}, 1, 0),
                 lower = add_body(scene, (Vec){580, 160}, 20, 0);
    scene->hoist = add_rope(scene, (Vec){420, 42}, scene->lift.object, upper, 190, INFINITY);
    add_rope(scene, (Vec){520, 120}, upper, lower, 80, INFINITY);
    add_rope(scene, (Vec){620, 250}, none, add_body(scene, (Vec){600, 300}, 2, 0.7), 120, 25);
    add_chain(scene, (Vec){760, 250}, (Vec){1000, 230}, 31, 300);
    for (int i = 0; i < 3; i++)
        add_chain(scene, (Vec){1500 + 400 * i, 0}, (Vec){1640 + 400 * i, -30}, 20 + i, 170);
}

static void drive(Scene *scene, int frame) {
    double time = frame / 60.0;
    must(lariat_solver_move(scene->leash.solver, LARIAT_HAND,
                            add_scaled((Vec){150, 200}, from_angle(PI + 3 * time), 70), NULL));
    must(lariat_obstacle_move_to(scene->lift, (Vec){420 + 40 * lr_sin(2 * time), 30}, 0.2 * lr_sin(time)));
    must(lariat_obstacle_move_to(scene->paddle, (Vec){610, 440}, time));
    LariatRopeState state;
    must(lariat_rope_state(scene->hoist, &state));
    state.settings.reel_speed = frame < FRAMES / 2 ? 40 : -60;
    must(lariat_rope_configure(scene->hoist, &state.settings));
    LariatChain pieces[2];
    if (frame == FRAMES - 40) must(lariat_rope_cut(scene->leash, (Vec){150, 200}, (Vec){150, 400}, pieces));
    if (frame == FRAMES - 40)
        scene->leash = add_rope(scene, (Vec){60, 100}, (LariatObject){0}, (LariatObject){0}, 400, INFINITY);
}

static void mix_effects(Scene *scene, double time) {
    LariatCurve curves[MAX_CURVES], line = {{0, 0}, {100, 40}, {200, 0}};
    LariatStrandBuffer out = {.curves = curves, .capacity = MAX_CURVES};
    must(lariat_uncoil((LariatStroke){&line, 1}, time / 4, NULL, &out));
    mix_curves(scene, curves, (size_t)min_of((double)out.count, MAX_CURVES));
    must(lariat_lightning((LariatStroke){&line, 1}, time, NULL, &out));
    mix_curves(scene, curves, (size_t)min_of((double)out.count, MAX_CURVES));
}

static void mix_world(Scene *scene) {
    LariatObjects objects;
    must(lariat_world_objects(scene->world, LARIAT_BODY, &objects));
    for (size_t i = 0; i < objects.count; i++) {
        LariatBodyState state;
        must(lariat_body_state((LariatBody){objects.items[i]}, &state));
        mix_point(scene, state.position);
        mix_point(scene, state.settings.velocity);
    }
    const LariatType lines[] = {LARIAT_ROPE, LARIAT_CHAIN};
    for (int type = 0; type < 2; type++) {
        must(lariat_world_objects(scene->world, lines[type], &objects));
        for (size_t i = 0; i < objects.count; i++) {
            LariatStroke stroke;
            must(lariat_stroke_of(objects.items[i], &stroke));
            mix_curves(scene, stroke.items, stroke.count);
        }
    }
}

uint64_t rich_scene_hash(void) {
    Scene scene = {.hash = 0xcbf29ce484222325u};
    build(&scene);
    for (int frame = 1; frame <= FRAMES; frame++) {
        drive(&scene, frame);
        must(lariat_world_update(scene.world, frame % 7 ? 1 / 60.0 : 1 / 45.0));
        mix_world(&scene);
        mix_effects(&scene, frame / 60.0);
    }
    lariat_world_destroy(scene.world);
    return scene.hash;
}
