// A chain field's compute pass, one invocation for each chain. It follows core/simulate/field/step.c
// function for function, and chain_field.h explains the structs. lua/host/graphics/gl/compute.c runs it.

layout(local_size_x = 64) in;

const int STEP = 0, CUT = 1, POSE = 2;
const float FREE = 0.0, DRAGGED = 2.0;
const float NO_LINK = -1.0, FAR = 1e9, TINY = 1e-9, CALM = 2.0, SETTLED = 0.7;

struct Chain { uint first, links; float rest; };
struct Bead { float x, y, dx, dy, tension; };
struct Grip { vec2 target; float inverseMass, hold; };
struct Mover { vec2 at, move; float tension, give; vec2 lastMove, bob; bool hangs; };

layout(std430, binding = 0) restrict readonly buffer Chains { Chain chains[]; };
layout(std430, binding = 1) restrict buffer Beads { Bead beads[]; };
layout(std430, binding = 2) restrict readonly buffer Grips { Grip grips[]; };
layout(rgba32f, binding = 0) restrict writeonly uniform image2D pose;

layout(location = 0) uniform int job;
layout(location = 1) uniform uint chainCount;
layout(location = 2) uniform float numbers[90]; // a FieldStep, or a blade

#define FALL vec2(numbers[0], numbers[1])
#define KEPT numbers[2]
#define DRAG numbers[3]
#define TO_FORCE numbers[4]
#define SMOOTHING numbers[5]
#define CREEP numbers[6]
#define BREAK_TENSION numbers[7]
#define BREAK_STRETCH numbers[8]
#define COLLIDER_COUNT int(numbers[9])
const int FIRST_COLLIDER = 10, COLLIDER_SIZE = 5;

vec2 pairAt(int index) {
    return vec2(numbers[index], numbers[index + 1]);
}

vec2 placeOf(uint index) {
    return vec2(beads[index].x, beads[index].y);
}

Mover launch(uint index) {
    Bead bead = beads[index];
    Grip grip = grips[index];
    bool isPinned = grip.hold != FREE;
    vec2 at = vec2(bead.x, bead.y), lastMove = vec2(bead.dx, bead.dy);
    vec2 move = isPinned ? (grip.target - at) * (grip.hold == DRAGGED ? DRAG : 0.0) : lastMove * KEPT + FALL;
    return Mover(at, move, bead.tension, isPinned ? 0.0 : grip.inverseMass, lastMove, vec2(0.0), isPinned);
}

void calm(Chain chain, Mover a, inout Mover b) {
    precise vec2 change = b.lastMove - a.lastMove, link = (b.at - a.at) - 0.5 * change;
    b.bob = a.bob + link * (dot(link, change) / (dot(link, link) + TINY));
    b.hangs = true;
    b.move -= b.bob * (CALM / float(chain.links + 8u));
}

bool pull(Chain chain, inout Mover a, inout Mover b) {
    if (a.hangs && b.give > 0.0 && (a.give == 0.0 || a.give == b.give)) calm(chain, a, b);
    precise vec2 was = b.at - a.at, link = was + (b.move - a.move);
    float size = length(link), give = a.give + b.give;
    float perPixel = give > 0.0 && size > TINY ? (size - chain.rest) / (size * give) : 0.0;
    a.move += link * (perPixel * a.give);
    b.move -= link * (perPixel * b.give);

    float force = max(perPixel, 0.0) * size * TO_FORCE;
    a.tension += (force + TINY - a.tension) * SMOOTHING;
    bool isOverlong = length(was) > chain.rest * BREAK_STRETCH;
    return a.tension > BREAK_TENSION || (isOverlong && a.tension >= SETTLED * force);
}

void collide(int collider, inout Mover mover) {
    float radius = numbers[collider + 4];
    precise vec2 was = mover.at - pairAt(collider), offset = was + (mover.move - pairAt(collider + 2));
    float size = length(offset), depth = min(length(was) + CREEP * radius, radius) - size;
    if (depth > 0.0) mover.move += (size > TINY ? offset / size : vec2(1.0, 0.0)) * depth;
}

Bead land(Mover mover) {
    int count = mover.give > 0.0 ? COLLIDER_COUNT : 0;
    for (int i = 0; i < count; i++) collide(FIRST_COLLIDER + i * COLLIDER_SIZE, mover);
    vec2 move = clamp(mover.move, -FAR, FAR), at = clamp(mover.at + move, -FAR, FAR);
    return Bead(at.x, at.y, move.x, move.y, mover.tension);
}

void snap(Chain chain, uint link) {
    for (uint i = chain.first; i < chain.first + chain.links; i++)
        beads[i].tension = i == chain.first + link || beads[i].tension < 0.0 ? NO_LINK : 0.0;
}

void sweep(Chain chain) {
    Mover a = launch(chain.first);
    uint failed = chain.links;
    for (uint i = 0u; i < chain.links; i++) {
        Mover b = launch(chain.first + i + 1u);
        if (a.tension >= 0.0 && pull(chain, a, b)) failed = min(failed, i);
        beads[chain.first + i] = land(a);
        a = b;
    }
    beads[chain.first + chain.links] = land(a);
    if (failed < chain.links) snap(chain, failed);
}

bool straddles(vec2 from, vec2 to, vec2 a, vec2 b) {
    vec2 across = vec2(from.y - to.y, to.x - from.x);
    return (dot(across, a - from) > 0.0) != (dot(across, b - from) > 0.0);
}

void cut(Chain chain) {
    for (uint i = chain.first; i < chain.first + chain.links; i++) {
        vec2 a = placeOf(i), b = placeOf(i + 1u), from = pairAt(0), to = pairAt(2);
        if (straddles(from, to, a, b) && straddles(a, b, from, to)) beads[i].tension = NO_LINK;
    }
}

void writePose(Chain chain) {
    uint row = uint(imageSize(pose).x);
    for (uint i = 0u; i <= chain.links; i++) {
        uint index = chain.first + i;
        vec4 texel = vec4(placeOf(index), beads[index].tension, float(i) / float(chain.links));
        imageStore(pose, ivec2(index % row, index / row), texel);
    }
}

void main() {
    if (gl_GlobalInvocationID.x >= chainCount) return;
    Chain chain = chains[gl_GlobalInvocationID.x];
    if (job == STEP) sweep(chain);
    if (job == CUT) cut(chain);
    if (job == POSE) writePose(chain);
}
