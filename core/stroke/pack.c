// Fits a quad to each piece and finds its rivals.
#include "stroke/pack.h"

#define MARGIN_PIXELS 1.25 // the fringe, and room for all the samples of a pixel in it
#define FLOAT_ERROR 4e-7   // of a coordinate, after the shader's arithmetic
#define TIE_BAND 0.002     // of the pieces' size: floats cannot tell which is nearer so close to a joint

// Bounds on the search for one piece's rivals. In a denser heap than this, some strands blend over others.
#define MAX_RUNS 128
#define MAX_VISITS 4096
#define MAX_TURN_PIECES 128

// The longest pieces, in pixels. Each pixel of a see-through piece measures all that crosses the piece, so
// those are kept short; the others only need to suit floats.
#define SEE_THROUGH_LENGTH 48
#define OPAQUE_LENGTH 1024
#define MIN_LENGTH_REACHES 6 // shorter pieces would mostly overlap each other
#define MAX_BULGE_PIXELS 2   // keeps a quad snug

#define TURN_REACHES 4 // rope that comes back within this much of its reach is turning, not crossing itself

// Without `volatile`, GCC 12's vectoriser drops some of these roundings, and joined pieces come apart.
static Vec to_float(Vec point) {
    volatile float x = (float)point.x;
    volatile float y = (float)point.y;
    return (Vec){x, y};
}

// How far past a piece's end, as a share of its reach, lie the points that are nearer to it than to its
// neighbour. Both tangents point away from the piece, as `axis` does.
static double overhang(Vec axis, Vec own, Vec next) {
    if (dot(axis, own) <= 0 || dot(axis, next) <= 0) return 1;
    double a = cross(axis, own);
    double b = cross(axis, next);
    return sqrt(max_of(a * a / dot(own, own), b * b / dot(next, next)));
}

static bool continues(const Piece *before, const Piece *after) {
    double radius = before->ends[0].radius;
    return pieces_join(before, after) && before->ends[1].radius == radius &&
           after->ends[0].radius == radius && after->ends[1].radius == radius;
}

// The box about piece i, in the frame of its chord, that holds every pixel it can own.
static Box fit_quad(const Pieces *pieces, uint32_t i, Vec axis, double reach, double margin) {
    const Piece *piece = &pieces->items[i];
    const LariatCurve *curve = &piece->curve;
    double length = dot(sub(curve->to, curve->from), axis);
    double back = reach;
    double front = reach;
    if (i > 0 && continues(piece - 1, piece)) {
        Vec next = sub(piece[-1].curve.control, curve->from);
        back = reach * overhang(neg(axis), sub(curve->from, curve->control), next);
        back += TIE_BAND * (reach + length + max_norm(next));
    }
    if (i + 1 < pieces->count && continues(piece, piece + 1)) {
        Vec next = sub(piece[1].curve.control, curve->to);
        front = reach * overhang(axis, sub(curve->to, curve->control), next);
        front += TIE_BAND * (reach + length + max_norm(next));
    }
    double bulge = cross(axis, sub(curve->control, curve->from)) / 2;
    Box box = {{-min_of(back, reach), min_of(bulge, 0) - reach},
               {length + min_of(front, reach), max_of(bulge, 0) + reach}};
    return box_grown(box, margin + FLOAT_ERROR * (max_norm(curve->from) + length));
}

static Texel texel(double x, double y, double z, double w) {
    return (Texel){(float)x, (float)y, (float)z, (float)w};
}

static double drawn_radius(LariatStrand strand, const Packing *packing) {
    return strand.radius * (packing->shaping.view ? norm(packing->shaping.view->turn) : 1);
}

static void pack_pieces(Pack *pack, LariatStrand strand, const Packing *packing) {
    Pieces *pieces = &pack->lists.pieces;
    double swell = 0; // a smooth minimum never falls further than its blend below the plain one
    for (uint32_t i = 0; i < pieces->count; i++) {
        Piece *piece = &pieces->items[i];
        LariatCurve *curve = &piece->curve;
        *curve = (LariatCurve){to_float(curve->from), to_float(curve->control), to_float(curve->to)};
        swell = max_of(swell, strand.blend * max_of(piece->ends[0].radius, piece->ends[1].radius));
    }
    for (uint32_t i = 0; i < pieces->count; i++) {
        const LariatCurve *curve = &pieces->items[i].curve;
        const PieceEnd *ends = pieces->items[i].ends;
        Vec axis = unit_or(sub(curve->to, curve->from), (Vec){1, 0});
        double reach = max_of(ends[0].radius, ends[1].radius) + swell + packing->halo;
        Box box = fit_quad(pieces, i, axis, reach, MARGIN_PIXELS * packing->coarse_pixel);
        pack->quads.items[i] = (Quad){add(curve->from, rotate(lerp(box.low, box.high, 0.5), axis)), axis,
                                      mul(sub(box.high, box.low), 0.5)};
        pack->pieces.items[pack->pieces.count + i] = (PackedPiece){
            .ends = texel(curve->from.x, curve->from.y, curve->to.x, curve->to.y),
            .body = texel(curve->control.x, curve->control.y, ends[0].radius, ends[1].radius),
            .surface = texel(ends[0].material, ends[1].material, ends[0].shade, ends[1].shade),
            .layer = texel(ends[0].depth, ends[1].depth, strand.blend, drawn_radius(strand, packing)),
            .quad = texel(box.low.x, box.high.x, box.low.y, box.high.y),
        };
        pack->least_depth = min_of(pack->least_depth, min_of(ends[0].depth, ends[1].depth));
        pack->most_depth = max_of(pack->most_depth, max_of(ends[0].depth, ends[1].depth));
    }
}

// Half the size of a quad along `axis` and across it.
static Vec extent(const Quad *quad, Vec axis) {
    double along = fabs(dot(quad->axis, axis));
    double across = fabs(cross(quad->axis, axis));
    return (Vec){quad->half_size.x * along + quad->half_size.y * across,
                 quad->half_size.x * across + quad->half_size.y * along};
}

static bool reaches(const Quad *quad, const Quad *other) {
    Vec gap = sub(other->centre, quad->centre);
    Vec room = add(quad->half_size, extent(other, quad->axis));
    return fabs(dot(gap, quad->axis)) <= room.x && fabs(cross(gap, quad->axis)) <= room.y;
}

static bool quads_overlap(const Quad *a, const Quad *b) {
    return reaches(a, b) && reaches(b, a);
}

// The last piece after `last` that a tight turn brings back onto piece i, or else `last`.
static uint32_t last_in_turn(const Pack *pack, uint32_t i, uint32_t last) {
    const Pieces *pieces = &pack->lists.pieces;
    const Quad *quads = pack->quads.items;
    double limit = pieces->items[i].ends[1].along + TURN_REACHES * quads[i].half_size.y;
    for (uint32_t j = last + 2;
         j < pieces->count && j < i + MAX_TURN_PIECES && pieces->items[j].ends[0].along < limit; j++)
        if (quads_overlap(&quads[i], &quads[j])) last = j;
    return last;
}

// A rival too many only costs time, so both ends of the window just move forward.
static void find_neighbours(Pack *pack, uint32_t count, bool takes_all) {
    const Quad *quads = pack->quads.items;
    uint32_t base = pack->pieces.count;
    PackedPiece *packed = &pack->pieces.items[base];
    uint32_t last = 0;
    uint32_t reached = 0;
    for (uint32_t i = 0; i < count; i++) {
        if (last < i) last = i;
        while (last + 1 < count && (takes_all || quads_overlap(&quads[i], &quads[last + 1]))) last++;
        last = last_in_turn(pack, i, last);
        while (reached <= last) packed[reached++].rivals.x = (float)(base + i);
        packed[i].rivals.y = (float)(base + last);
    }
}

// Pieces that follow each other lie close together, so a tree over their order is a good one. Node n has the
// children 2n and 2n + 1, and leaf i is node `leaves + i`.
static bool build_tree(Pack *pack, uint32_t count, uint32_t leaves) {
    if (!array_reserve(&pack->memory, &pack->tree, 2 * (size_t)leaves)) return false;
    Box *tree = pack->tree.items;
    for (uint32_t i = 0; i < count; i++) {
        const Quad *quad = &pack->quads.items[i];
        Vec half_size = extent(quad, (Vec){1, 0});
        tree[leaves + i] = (Box){sub(quad->centre, half_size), add(quad->centre, half_size)};
    }
    for (uint32_t i = count; i < leaves; i++)
        tree[leaves + i] = (Box){{INFINITY, INFINITY}, {-INFINITY, -INFINITY}};
    for (size_t n = leaves - 1; n > 0; n--) tree[n] = box_union(tree[2 * n], tree[2 * n + 1]);
    return true;
}

static bool add_to_runs(Pack *pack, Texel *rivals, float rival) {
    if (rivals->w > 0 && array_last(&pack->runs).y + 1 == rival) {
        array_last(&pack->runs).y = rival;
        return true;
    }
    rivals->w++;
    return array_push(&pack->memory, &pack->runs, (Texel){rival, rival, 0, 0});
}

static void find_crossings(Pack *pack, uint32_t i, uint32_t leaves) {
    const Box *tree = pack->tree.items;
    const Quad *quads = pack->quads.items;
    Texel *rivals = &pack->pieces.items[pack->pieces.count + i].rivals;
    rivals->z = (float)pack->runs.count;
    uint32_t node = 1;
    for (int visits = 0; visits < MAX_VISITS && rivals->w < MAX_RUNS; visits++) {
        if (boxes_overlap(tree[node], tree[leaves + i])) {
            if (node < leaves) {
                node *= 2;
                continue;
            }
            float rival = (float)(pack->pieces.count + node - leaves);
            bool is_neighbour = rival >= rivals->x && rival <= rivals->y;
            if (!is_neighbour && quads_overlap(&quads[i], &quads[node - leaves]) &&
                !add_to_runs(pack, rivals, rival))
                return;
        }
        while (node % 2 == 1) node /= 2;
        if (node++ == 0) return;
    }
}

static Fit choose_fit(LariatStrand strand, const Packing *packing) {
    double pixel = packing->coarse_pixel;
    double reach = drawn_radius(strand, packing) + packing->halo;
    double length = max_of((packing->is_see_through ? SEE_THROUGH_LENGTH : OPAQUE_LENGTH) * pixel,
                           MIN_LENGTH_REACHES * reach);
    return (Fit){box_grown(packing->visible, reach), length, max_of(MAX_BULGE_PIXELS * pixel, reach / 2)};
}

bool lr_pack_strand(Pack *pack, LariatStrand strand, const Packing *packing) {
    Memory *memory = &pack->memory;
    Fit fit = choose_fit(strand, packing);
    Shaping shaping = packing->shaping;
    shaping.fit = &fit;
    lr_cut_pieces(memory, strand, &shaping, &pack->lists);
    uint32_t count = pack->lists.pieces.count;
    if (count == 0 || !array_reserve(memory, &pack->quads, count) ||
        !array_reserve(memory, &pack->pieces, (size_t)pack->pieces.count + count))
        return memory->failure == LARIAT_OK;
    pack_pieces(pack, strand, packing);
    find_neighbours(pack, count, strand.blend > 0);
    uint32_t leaves = 1;
    while (leaves < count) leaves *= 2;
    if (packing->is_see_through && build_tree(pack, count, leaves))
        for (uint32_t i = 0; i < count && memory->failure == LARIAT_OK; i++) find_crossings(pack, i, leaves);
    pack->pieces.count += count;
    return memory->failure == LARIAT_OK;
}

void lr_pack_clear(Pack *pack) {
    pack->memory.failure = LARIAT_OK;
    pack->pieces.count = 0;
    pack->runs.count = 0;
    pack->least_depth = INFINITY;
    pack->most_depth = -INFINITY;
}

void lr_pack_free(Pack *pack) {
    array_free(&pack->memory, &pack->pieces);
    array_free(&pack->memory, &pack->runs);
    array_free(&pack->memory, &pack->lists.pieces);
    array_free(&pack->memory, &pack->lists.spare);
    array_free(&pack->memory, &pack->lists.nodes);
    array_free(&pack->memory, &pack->quads);
    array_free(&pack->memory, &pack->tree);
}
