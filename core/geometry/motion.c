// Seen from the mover, a disc that stays put travels backward, so the ordinary cast finds what would hit it.
// Each hit becomes a half-plane that the disc must end the step in, and the disc takes the shortest way into
// all of them.
#include "geometry/motion.h"

#include "geometry/cast.h"
#include "geometry/planes.h"

enum {
    CONTACT_STEPS = 16, // at most, in which a disc follows a contact through one piece
    MAX_RETREATS = 24,  // halvings of a step, after which a disc that has no way out is crushed
    MAX_TRIES = 400, // steps in one piece, good and bad: all that CONTACT_STEPS times MAX_RETREATS can need
};
#define CONTACT_TURN 0.25    // rad that a disc may go round a curved solid in one step
#define APPROACH 0.9         // of the way to a contact, in the step that must still be clear of it
#define STRIDE_ROUNDING 1.01 // so that a step that was cut to a stride is not cut again

// A wedge may shoot a disc out this many times faster than it closes; a narrower one crushes it.
#define MAX_WEDGE_GAIN 20

Motion lr_motion(const Shape *shape, Pose end) {
    Vec heading = from_angle(end.angle), start = from_angle(shape->pose.angle);
    Motion motion = {shape,
                     end,
                     heading,
                     rotate(heading, (Vec){start.x, -start.y}),
                     1,
                     0,
                     lr_shape_box(shape),
                     lr_shape_reach(shape),
                     false};
    if (end.angle == shape->pose.angle) motion.turn = (Vec){1, 0};
    for (uint32_t i = 0; i < shape->count; i++) {
        Vec point = shape_point_at(shape, i, end.position, heading);
        motion.travel = max_of(motion.travel, distance(point, shape->points[i]));
        motion.box = box_union(motion.box, box_grown((Box){point, point}, shape->radius));
    }
    return motion;
}

static Vec turn_at(const Motion *motion, double time) {
    return mul(lerp((Vec){motion->scale, 0}, motion->turn, time), 1 / motion->scale);
}

static Vec pivot_at(const Motion *motion, double time) {
    return lerp(motion->shape->pose.position, motion->end.position, time);
}

Ghost lr_motion_ghost(const Motion *motion, double time) {
    const Shape *shape = motion->shape;
    Vec turn = turn_at(motion, time);
    Pose pose = {pivot_at(motion, time), shape->pose.angle + angle_of(turn)};
    return (Ghost){shape->obstacle,  shape->birth, pose, motion->scale * norm(turn),
                   shape->points[0], motion->reach};
}

Vec lr_motion_carry(const Motion *motion, Vec point, double time) {
    return add(pivot_at(motion, time),
               rotate(sub(point, motion->shape->pose.position), turn_at(motion, time)));
}

Vec lr_motion_undo(const Motion *motion, Vec point, double time) {
    Vec turn = turn_at(motion, time), back = mul((Vec){turn.x, -turn.y}, 1 / dot(turn, turn));
    return add(motion->shape->pose.position, rotate(sub(point, pivot_at(motion, time)), back));
}

void lr_track_straight(Memory *memory, Track *track, Vec from, Vec to) {
    track->count = 0;
    (void)(array_push(memory, track, (Key){0, from}) && array_push(memory, track, (Key){1, to}));
}

Vec lr_track_at(const Track *track, double time) {
    const Key *key = track->items;
    while (key[1].time < time) key++;
    if (time == key[1].time) return key[1].point;
    return lerp(key->point, key[1].point, (time - key->time) / (key[1].time - key->time));
}

typedef struct {
    const Motion *motion;
    const Probe *mover, *others;
    double radius;
} Push;

typedef enum { CLEAR, TOO_LONG, CRUSHED } Outcome;

// Looks for a straight shift that keeps the disc clear from `from` until `until`.
static Outcome find_shift(const Push *push, Key from, double *until, Vec *shift) {
    const Motion *motion = push->motion;
    Vec start = lr_motion_undo(motion, from.point, from.time);
    double travel = distance(start, lr_motion_undo(motion, from.point, *until)), step = *until - from.time;
    Planes planes = {0};
    for (*shift = (Vec){0, 0};;) {
        Vec to = add(from.point, *shift), end = lr_motion_undo(motion, to, *until);
        Hit hit;
        if (lr_cast(push->mover, start, end, push->radius, &hit)) {
            // Go up to the contact first, then follow it in steps that are short beside its curve.
            double stride =
                max_of(CONTACT_TURN * (hit.edge.radius + push->radius) / travel * step, 1.0 / CONTACT_STEPS);
            if (planes.count == 0 && step > STRIDE_ROUNDING * stride) {
                *until = from.time + max_of(APPROACH * step * hit.travel / travel, stride);
                return TOO_LONG;
            }
            // On a turning face the disc's straight way dips; lift one that is too thin to afford that.
            double lift = max_of(fabs(motion->turn.y) * step * distance(start, end) - push->radius / 2, 0);
            Vec surface =
                lr_motion_carry(motion, add_scaled(hit.point, hit.normal, hit.depth + lift), *until);
            Vec normal = unit_or(rotate(hit.normal, turn_at(motion, *until)), hit.normal);
            if (!planes_add(&planes, normal, dot(sub(surface, from.point), normal))) return CRUSHED;
        } else if (lr_cast(push->others, from.point, to, push->radius, &hit)) {
            double height = dot(sub(hit.point, from.point), hit.normal) +
                            min_of(hit.depth, END_SKIN * push->others->tolerance);
            if (!planes_add(&planes, hit.normal, height)) return CRUSHED;
        } else {
            return CLEAR;
        }
        double tolerance = push->mover->tolerance;
        if (!lr_planes_nearest(&planes, (Vec){0, 0}, tolerance / 2, shift)) return CRUSHED;
        if (norm(*shift) > MAX_WEDGE_GAIN * travel + push->radius + END_SLOP * tolerance) return CRUSHED;
    }
}

bool lr_motion_push(const Motion *motion, const Probe *mover, const Probe *others, Vec point, double radius,
                    Track *track) {
    Push push = {motion, mover, others, radius};
    Key key = {0, point};
    double until = 1;
    int retreats = 0;
    track->count = 0;
    if (!array_push(mover->memory, track, key)) return false;
    for (int tries = 0; key.time < 1 && tries < MAX_TRIES; tries++) {
        Vec shift;
        Outcome outcome = find_shift(&push, key, &until, &shift);
        if (outcome == CRUSHED) {
            if (++retreats > MAX_RETREATS) break;
            until = (key.time + until) / 2;
            if (until <= key.time) break;
        } else if (outcome == CLEAR) {
            key = (Key){until, add(key.point, shift)};
            if (!array_push(mover->memory, track, key)) return false;
            until = 1;
        }
    }
    if (key.time < 1) (void)array_push(mover->memory, track, (Key){1, key.point});
    return key.time == 1;
}
