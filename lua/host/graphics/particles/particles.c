// Moves and draws particles. They lie in a buffer, bottom first; emitter.lua decides how each one starts.
#include "host/graphics/gl/buffer.h"
#include "host/graphics/gl/texture.h"
#include "host/graphics/sprite.h"
#include "host/graphics/transform.h"

#include <SDL.h>
#include <math.h>

enum { MAX_STOPS = 8 };

// All floats, in the order that emitter.lua writes them.
typedef struct {
    Point position, origin, velocity, acceleration;
    float radial, tangential, damping, lifetime, life;
    float size_from, size_span; // the part of the list of sizes that it runs through, as shares of the list
    float spin_from, spin_to, rotation;
} Particle;

// Values to pass through over a lifetime.
typedef struct {
    float stops[MAX_STOPS];
    int count;
} Ramp;

// (buffer, count, ...)
static Particle *check_particles(lua_State *L, int *count) {
    *count = check_int(L, 2);
    return (Particle *)buffer_edit(L, check_buffer(L, 1), 0, *count * sizeof(Particle));
}

static float age_of(const Particle *particle) {
    return clamp_unit(1 - particle->life / particle->lifetime);
}

static float blend(float from, float to, float share) {
    return from * (1 - share) + to * share;
}

static void move(Particle *p, float dt) {
    Point out = {p->position.x - p->origin.x, p->position.y - p->origin.y};
    float distance = sqrtf(out.x * out.x + out.y * out.y);
    if (distance > 0) out = (Point){out.x / distance, out.y / distance};
    float kept = 1 / (1 + p->damping * dt);
    p->velocity.x =
        (p->velocity.x + (out.x * p->radial - out.y * p->tangential + p->acceleration.x) * dt) * kept;
    p->velocity.y =
        (p->velocity.y + (out.y * p->radial + out.x * p->tangential + p->acceleration.y) * dt) * kept;
    p->position.x += p->velocity.x * dt;
    p->position.y += p->velocity.y * dt;
    p->rotation += blend(p->spin_from, p->spin_to, age_of(p)) * dt;
}

// (buffer, count, dt) -> how many are left
static int step_particles(lua_State *L) {
    int count = 0;
    Particle *particles = check_particles(L, &count);
    float dt = check_float(L, 3);
    int alive = 0;
    for (int i = 0; i < count; i++) {
        Particle particle = particles[i];
        particle.life -= dt;
        if (!(particle.life > 0)) continue;
        move(&particle, dt);
        particles[alive++] = particle;
    }
    lua_pushinteger(L, alive);
    return 1;
}

// Every `stride`th item, from `first` on, of the list at `index`.
static Ramp check_ramp(lua_State *L, int index, int first, int stride) {
    luaL_checktype(L, index, LUA_TTABLE);
    Ramp ramp = {.count = (int)SDL_min(lua_rawlen(L, index) / stride, MAX_STOPS)};
    for (int i = 0; i < ramp.count; i++) ramp.stops[i] = (float)check_item(L, index, first + i * stride);
    return ramp;
}

static float ramp_at(const Ramp *ramp, float share) {
    int last = SDL_max(ramp->count - 1, 0);
    float position = clamp_unit(share) * (float)last;
    int stop = (int)position;
    return blend(ramp->stops[stop], ramp->stops[SDL_min(stop + 1, last)], position - (float)stop);
}

// (buffer, count, texture, frames, sizes, flat list of r g b a, offset x, offset y, faces its way,
// placement...)
static int draw_particles(lua_State *L) {
    Renderer *renderer = get_renderer(L);
    Affine view = check_placement_in_view(L, 10);
    int count = 0;
    const Particle *particles = check_particles(L, &count);
    luaL_checktype(L, 4, LUA_TTABLE);
    int frame_count = (int)lua_rawlen(L, 4);
    Frame *frames = renderer_scratch(L, (frame_count + 1) * sizeof(Frame));
    for (int i = 0; i < frame_count; i++) {
        lua_rawgeti(L, 4, i + 1);
        frames[i] = read_frame(L, -1, 1);
        lua_pop(L, 1);
    }
    Ramp sizes = check_ramp(L, 5, 1, 1);
    Ramp channels[4];
    for (int i = 0; i < 4; i++) channels[i] = check_ramp(L, 6, i + 1, 4);
    Point offset = {check_float(L, 7), check_float(L, 8)};
    bool faces_its_way = lua_toboolean(L, 9);

    renderer_begin(renderer, GL_TRIANGLES, check_texture(L, 3)->id);
    for (const Particle *p = particles; frame_count > 0 && p < particles + count; p++) {
        float age = age_of(p);
        float size = ramp_at(&sizes, age > 0 ? p->size_from + age * p->size_span : 0);
        float angle = p->rotation + (faces_its_way ? atan2f(p->velocity.y, p->velocity.x) : 0);
        float rgba[4];
        for (int i = 0; i < 4; i++) rgba[i] = renderer->pen.rgba[i] * ramp_at(&channels[i], age);
        Affine matrix = affine_multiply(
            &view, make_placement(p->position, angle, (Point){size, size}, offset, (Point){0, 0}));
        int frame = SDL_min((int)(age * (float)frame_count), frame_count - 1);
        make_sprite(renderer_reserve(renderer, 4), &matrix, (Point){0, 0}, frames[frame],
                    color_from_floats(rgba));
    }
    return 0;
}

const luaL_Reg particle_functions[] = {
    {"stepParticles", step_particles}, {"drawParticles", draw_particles}, {0}};
