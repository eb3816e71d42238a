// Lays laps side by side. A lap is rope that runs beside earlier rope after turning once round, so this needs
// no wraps: it serves any shape, slack or taut, and moves smoothly as the stroke does.
#include "stroke/pieces.h"

#define MAX_STEP_TURN 0.15 // radians in a piece or a corner, so that a lap can curve as it climbs
#define SMOOTH_TURN 0.02   // radians; a joint that turns less is no corner
#define STEP_OVER (PI / 2) // the turn within which a lap climbs over the rope's way in
#define MAX_SLOPE 0.12     // of the way on and off a coil
#define BENT_TURN 0.2      // radians; rope that has turned this much no longer counts as straight
#define MAX_LOOK_BACK 1024 // pieces, which bounds the search for the lap before

static double turn_toward(const PieceLists *lists, Vec direction) {
    double heading = array_last(&lists->nodes).heading;
    return max_norm(direction) > 0 ? angle_between(from_angle(heading), direction) : 0;
}

static int steps_of(double turn) {
    return (int)ceil(fabs(turn) / MAX_STEP_TURN);
}

static bool append(Memory *memory, PieceLists *lists, Piece piece, double turn) {
    CoilNode node = {piece.curve.to, array_last(&lists->nodes).heading + turn, piece.ends[1].along, 0, 0};
    return array_push(memory, &lists->spare, piece) && array_push(memory, &lists->nodes, node);
}

// Appends a piece in small turns, after pieces of no length for the corner before it.
static bool trace(Memory *memory, PieceLists *lists, Piece piece) {
    const LariatCurve *curve = &piece.curve;
    double turn = turn_toward(lists, sub(curve->control, curve->from));
    Piece corner = {bezier_line(curve->from, curve->from), {piece.ends[0], piece.ends[0]}};
    for (int left = fabs(turn) < SMOOTH_TURN ? 0 : steps_of(turn); left > 0; left--)
        if (!append(memory, lists, corner, turn / steps_of(turn))) return false;
    for (int left = steps_of(turn_toward(lists, sub(curve->to, curve->control))); left > 1; left--) {
        Piece rest = lr_split_piece(&piece, 1.0 / left);
        if (!append(memory, lists, piece, turn_toward(lists, sub(curve->to, curve->control)))) return false;
        piece = rest;
    }
    return append(memory, lists, piece, turn_toward(lists, sub(curve->to, curve->control)));
}

// How far node i must move to clear the lap before it.
static double lift_needed(const CoilNode *nodes, const Piece *pieces, uint32_t i, double pitch, bool upward) {
    const CoilNode *node = &nodes[i];
    double most = 0;
    for (uint32_t j = i; j-- > 0 && i - j < MAX_LOOK_BACK;) {
        double turned = node->heading - nodes[j].heading;
        if (fabs(node->heading - nodes[j + 1].heading) > 2 * PI + STEP_OVER) break;
        if (fabs(turned) < 2 * PI - STEP_OVER) continue;
        double side = sign_of(turned);
        double t = lr_bezier_nearest(&pieces[j].curve, node->point);
        double askew = fabs(node->heading - mix(nodes[j].heading, nodes[j + 1].heading, t) - side * 2 * PI);
        Vec gap = sub(node->point, bezier_point(&pieces[j].curve, t));
        Vec ahead = from_angle(node->heading);
        double outside = side * cross(gap, ahead);
        double under = max_of(side * mix(nodes[j].lift, nodes[j + 1].lift, t), 0);
        double beside = ease(2 + 2 * outside / (under + 2 * pitch)) * ease(1 - fabs(dot(gap, ahead)) / pitch);
        double needed = (under + pitch - (upward ? fabs(outside) : max_of(outside, 0))) * beside;
        needed *= ease(1.25 - 1.25 * askew / STEP_OVER);
        if (needed > fabs(most)) most = side * needed;
    }
    return most;
}

// Lets each lift die away toward node `last`, evenly over all the straight rope ahead, so a taut leg stays
// straight.
static void spread(CoilNode *nodes, ptrdiff_t first, ptrdiff_t last) {
    ptrdiff_t step = first < last ? 1 : -1;
    nodes[last].straight = 0;
    for (ptrdiff_t i = last; i != first; i -= step) {
        double turn = fabs(nodes[i].heading - nodes[i - step].heading);
        nodes[i - step].straight =
            fabs(nodes[i].along - nodes[i - step].along) + nodes[i].straight * lr_exp(-turn / BENT_TURN);
    }
    for (ptrdiff_t i = first; i != last; i += step) {
        double lift = fabs(nodes[i].lift);
        if (lift == 0) continue;
        double ramp = max_of(nodes[i].straight, lift / MAX_SLOPE);
        lift *= 1 - fabs(nodes[i + step].along - nodes[i].along) / ramp;
        if (lift > fabs(nodes[i + step].lift)) nodes[i + step].lift = sign_of(nodes[i].lift) * lift;
    }
}

static void find_lifts(CoilNode *nodes, const Piece *pieces, uint32_t count, double pitch, bool upward) {
    double least = 0;
    double most = 0;
    for (uint32_t i = 0; i <= count; i++) {
        double heading = nodes[i].heading - nodes[0].heading;
        least = min_of(least, heading);
        most = max_of(most, heading);
        if (max_of(heading - least, most - heading) > 2 * PI - STEP_OVER)
            nodes[i].lift = lift_needed(nodes, pieces, i, pitch, upward);
    }
    spread(nodes, 0, count);
    spread(nodes, count, 0);
    for (uint32_t i = 0; i <= count; i++) { // the ends stay where they are
        double room = min_of(nodes[i].along - nodes[0].along, nodes[count].along - nodes[i].along) / 2;
        nodes[i].lift = clamp(nodes[i].lift, -room, room);
    }
}

static Vec moved_out(Vec point, double heading, double lift) {
    return add_scaled(point, perp(from_angle(heading)), -lift);
}

static void lift_piece(Piece *piece, const CoilNode *from, const CoilNode *to, bool upward) {
    if (from->lift == 0 && to->lift == 0) return;
    if (upward) {
        piece->ends[0].height += fabs(from->lift);
        piece->ends[1].height += fabs(to->lift);
        return;
    }
    double half_turn = (to->heading - from->heading) / 2;
    piece->curve = (LariatCurve){moved_out(from->point, from->heading, from->lift),
                                 moved_out(piece->curve.control, from->heading + half_turn,
                                           mix(from->lift, to->lift, 0.5) / lr_cos(half_turn)),
                                 moved_out(to->point, to->heading, to->lift)};
}

void lr_coil(Memory *memory, double pitch, bool upward, PieceLists *lists) {
    const Piece *pieces = lists->pieces.items;
    lists->spare.count = 0;
    for (uint32_t i = 0; i < lists->pieces.count;) {
        uint32_t start = lists->spare.count;
        Vec launch = sub(pieces[i].curve.control, pieces[i].curve.from);
        CoilNode first = {pieces[i].curve.from, angle_of(launch), pieces[i].ends[0].along, 0, 0};
        lists->nodes.count = 0;
        if (!array_push(memory, &lists->nodes, first)) return;
        do {
            if (!trace(memory, lists, pieces[i++])) return;
        } while (i < lists->pieces.count && pieces_join(&pieces[i - 1], &pieces[i]));

        Piece *run = &lists->spare.items[start];
        CoilNode *nodes = lists->nodes.items;
        uint32_t count = lists->spare.count - start;
        find_lifts(nodes, run, count, pitch, upward);
        for (uint32_t j = 0; j < count; j++) lift_piece(&run[j], &nodes[j], &nodes[j + 1], upward);
    }
}
