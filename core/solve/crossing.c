// Whether taut paths cross. Two legs can cross in the open; a leg cannot cross an arc, which lies on a solid.
// That leaves paths that meet on a corner and run together for a while: they cross if they part on the other
// side.
#include "solve/solver.h"

#define SAME_ANGLE 1e-9 // rad; paths that leave a corner closer than this leave it together

// A path read from either end.
typedef struct {
    const Node *node;
    int step;
} Cursor;

static Vec onward(Cursor cursor) {
    return cursor.step > 0 ? cursor.node->direction : neg(cursor.node[-1].direction);
}

static double side_of(Cursor cursor) {
    return sign_of(cursor.node->reach) * cursor.step;
}

static bool share_corner(Cursor a, Cursor b) {
    return a.node->reach != 0 && b.node->reach != 0 && same_point(a.node->center, b.node->center) &&
           side_of(a) == side_of(b);
}

static Cursor advanced(Cursor cursor) {
    return (Cursor){cursor.node + cursor.step, cursor.step};
}

static Cursor turned_back(Cursor cursor) {
    return (Cursor){cursor.node, -cursor.step};
}

// Follows two paths that lie together on a corner, where `a` leaves `ahead` radians later than `b`. Yields
// the side of `b` on which `a` ends up when they part, or 0 if they never do.
static double parting_side(Cursor a, Cursor b, double ahead) {
    while (fabs(ahead) <= SAME_ANGLE) {
        bool a_turns_first =
            (a.step > 0 ? a.node->leg : a.node[-1].leg) < (b.step > 0 ? b.node->leg : b.node[-1].leg);
        a = advanced(a);
        b = advanced(b);
        if (!share_corner(a, b)) {
            Cursor first = a_turns_first ? a : b;
            if (first.node->reach == 0) return 0;
            return a_turns_first ? side_of(first) : -side_of(first);
        }
        ahead = fabs(a.node->span) - fabs(b.node->span);
    }
    return sign_of(ahead) * side_of(a);
}

static bool cross_on_corner(Cursor a, Cursor b) {
    double a_span = fabs(a.node->span), b_span = fabs(b.node->span);
    double ahead = side_of(a) * angle_between(onward(b), onward(a));
    for (int lap = -1; lap <= 1; lap++) {
        // The arcs, as angles back from where `b` leaves, must overlap.
        double leaves = ahead + 2 * PI * lap, arrives = leaves - a_span;
        if (leaves < -b_span || arrives > 0) continue;
        double after = parting_side(a, b, leaves);
        double before = parting_side(turned_back(a), turned_back(b), -b_span - arrives);
        if (after * before > 0) return true; // seen backward, the same sign is the other side
    }
    return false;
}

static bool legs_cross(const Node *a, const Node *b, double margin) {
    return lr_segments_cross(node_contact(a, a->direction), node_contact(a + 1, a->direction),
                             node_contact(b, b->direction), node_contact(b + 1, b->direction), margin);
}

// Laps lie on each other, so a path that stays on one obstacle crosses itself only where its legs do.
bool lr_paths_cross(const Path *path, const Path *other, double tolerance) {
    bool is_self = path == other;
    for (const Node *a = path->nodes.items; a < &array_last(&path->nodes); a++) {
        bool is_lap = is_self;
        for (const Node *b = is_self ? a + 1 : other->nodes.items; b < &array_last(&other->nodes); b++) {
            if (legs_cross(a, b, 2 * END_SKIN * tolerance)) return true;
            is_lap = is_lap && b->corner.obstacle == a->corner.obstacle;
            for (int step = -1; step <= 1; step += 2) {
                Cursor first = {a, 1}, second = {b, step};
                if (share_corner(first, second) && !is_lap && cross_on_corner(first, second)) return true;
            }
        }
    }
    return false;
}
