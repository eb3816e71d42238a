// Cuts a stroke into gentle pieces, gives them their width, shade and height, and projects them.
#include "stroke/pieces.h"

#define GENTLE_BEND 0.3       // of the chord; an arc of 30 degrees has 0.27
#define FLAT_PIXELS 0.02      // a control point this near the chord is on it
#define SPECK_PIXELS 0.125    // pieces shorter than this are merged
#define MAX_HALVINGS 32       // of one curve, which ends the search at a cusp
#define MIN_PROFILE_PIECES 48 // enough that a taper or a gradient shows no facets

typedef struct {
    Memory *memory;
    Pieces *out;
    double flat, max_length;
    const Fit *fit;
} Cutter;

// At the curve's parameter `t`, which is `share` of the way along it.
static Piece split(Piece *piece, double t, double share) {
    const PieceEnd *ends = piece->ends;
    Vec before = lerp(piece->curve.from, piece->curve.control, t);
    Vec after = lerp(piece->curve.control, piece->curve.to, t);
    PieceEnd joint = {
        mix(ends[0].along, ends[1].along, share),   mix(ends[0].material, ends[1].material, share),
        mix(ends[0].radius, ends[1].radius, share), mix(ends[0].shade, ends[1].shade, share),
        mix(ends[0].height, ends[1].height, share), mix(ends[0].depth, ends[1].depth, share)};
    Piece rest = {{lerp(before, after, t), after, piece->curve.to}, {joint, ends[1]}};
    *piece = (Piece){{piece->curve.from, before, rest.curve.from}, {ends[0], joint}};
    return rest;
}

Piece lr_split_piece(Piece *piece, double t) {
    return split(piece, t, t);
}

// Like the shader, this takes a gentle piece's length to run evenly along its chord:
// share = t + k t (t - 1), with k = bend . chord / |chord|².
static Piece split_along(Piece *piece, double along) {
    double share = (along - piece->ends[0].along) / (piece->ends[1].along - piece->ends[0].along);
    Vec chord = sub(piece->curve.to, piece->curve.from);
    double k = dot(chord, chord) > 0 ? dot(bezier_bend(&piece->curve), chord) / dot(chord, chord) : 0;
    k = clamp(k, -GENTLE_BEND, GENTLE_BEND);
    return split(piece, 2 * share / (1 - k + sqrt((1 - k) * (1 - k) + 4 * k * share)), share);
}

static void trim(Pieces *pieces, double from, double to) {
    uint32_t kept = 0;
    for (uint32_t i = 0; i < pieces->count && from < to; i++) {
        Piece piece = pieces->items[i];
        bool is_point = piece.ends[0].along == piece.ends[1].along;
        if (piece.ends[0].along >= to ||
            (is_point ? piece.ends[1].along < from : piece.ends[1].along <= from))
            continue;
        if (piece.ends[0].along < from) piece = split_along(&piece, from);
        if (piece.ends[1].along > to) (void)split_along(&piece, to);
        pieces->items[kept++] = piece;
    }
    pieces->count = kept;
}

// Straightens a curve that only seems to bend because its control point is off centre.
static bool make_gentle(LariatCurve *curve, double flat, bool must) {
    Vec chord = sub(curve->to, curve->from);
    Vec bend = bezier_bend(curve);
    if (dot(bend, bend) <= GENTLE_BEND * GENTLE_BEND * dot(chord, chord)) return true;
    if (!must && squared_segment_distance(curve->from, curve->to, curve->control) > flat * flat) return false;
    *curve = bezier_line(curve->from, curve->to);
    return true;
}

static bool is_small(const Cutter *cutter, const LariatCurve *curve) {
    Vec chord = sub(curve->to, curve->from);
    double squared = dot(chord, chord);
    if (squared > cutter->max_length * cutter->max_length) return false;
    const Fit *fit = cutter->fit;
    if (!fit) return true;
    double area = cross(chord, bezier_bend(curve)) / 4; // the chord times the bulge
    if (squared <= fit->length * fit->length && area * area <= fit->bulge * fit->bulge * squared) return true;
    return !boxes_overlap(box_with(box_of(curve->from, curve->to), curve->control), fit->visible);
}

static void cut(const Cutter *cutter, Piece piece) {
    Piece waiting[MAX_HALVINGS];
    int halvings_of[MAX_HALVINGS];
    int count = 0;
    int halvings = 0;
    for (;;) {
        bool is_last = halvings == MAX_HALVINGS;
        if (!make_gentle(&piece.curve, cutter->flat, is_last) ||
            !(is_last || is_small(cutter, &piece.curve))) {
            waiting[count] = lr_split_piece(&piece, 0.5);
            halvings_of[count++] = ++halvings;
            continue;
        }
        if (!array_push(cutter->memory, cutter->out, piece) || count == 0) return;
        piece = waiting[--count];
        halvings = halvings_of[count];
    }
}

static double sample(LariatNumbers profile, double share, double fallback) {
    if (profile.count < 2) return profile.count == 1 ? profile.items[0] : fallback;
    double place = share * (double)(profile.count - 1);
    size_t i = (size_t)min_of(place, (double)(profile.count - 2));
    return mix(profile.items[i], profile.items[i + 1], place - (double)i);
}

// Each value belongs to the middle of its link.
static double sample_links(LariatNumbers profile, double share, double fallback) {
    double links = (double)profile.count;
    return sample(profile, links > 1 ? clamp((share * links - 0.5) / (links - 1), 0, 1) : 0, fallback);
}

// A piece varies linearly, so it must be short enough to follow the profiles.
static double longest_piece(LariatStrand strand, const Shaping *shaping) {
    double values = max_of((double)shaping->taper.count,
                           max_of((double)shaping->shades.count, (double)shaping->heights.count));
    if (values <= 2 || strand.blend > 0) return INFINITY;
    return 1.5 * stroke_rough_length(strand.stroke) / max_of(values, MIN_PROFILE_PIECES);
}

// Measures the pieces of one curve, which begin at `first`. `material` is null, or its value at the two ends.
static void measure(Pieces *pieces, uint32_t first, const double *material) {
    double start = first > 0 ? pieces->items[first - 1].ends[1].along : 0;
    double length = start;
    for (uint32_t i = first; i < pieces->count; i++) {
        pieces->items[i].ends[0].along = length;
        length += bezier_rough_length(&pieces->items[i].curve);
        pieces->items[i].ends[1].along = length;
    }
    for (uint32_t i = 2 * first; i < 2 * pieces->count; i++) {
        PieceEnd *end = &pieces->items[i / 2].ends[i % 2];
        end->material = end->along;
        if (material)
            end->material =
                mix(material[0], material[1], length > start ? (end->along - start) / (length - start) : 0);
    }
}

static void apply_profiles(Pieces *pieces, const Shaping *shaping) {
    double length = pieces->count > 0 ? array_last(pieces).ends[1].along : 0;
    for (uint32_t i = 0; i < 2 * pieces->count; i++) {
        PieceEnd *end = &pieces->items[i / 2].ends[i % 2];
        double share = length > 0 ? end->along / length : 0;
        end->radius *= sample(shaping->taper, share, 1);
        end->shade = sample_links(shaping->shades, share, share);
        end->height = sample(shaping->heights, share, 0);
    }
}

static Vec project(const GroundView *view, Vec point, double height) {
    Vec turned = rotate(point, view->turn);
    return add((Vec){turned.x, turned.y * view->run - height * view->rise}, view->shift);
}

static void project_piece(const GroundView *view, Piece *piece) {
    PieceEnd *ends = piece->ends;
    const LariatCurve ground = piece->curve;
    piece->curve = (LariatCurve){project(view, ground.from, ends[0].height),
                                 project(view, ground.control, mix(ends[0].height, ends[1].height, 0.5)),
                                 project(view, ground.to, ends[1].height)};
    double zoom = norm(view->turn);
    for (int i = 0; i < 2; i++) {
        ends[i].depth = rotate(i == 0 ? ground.from : ground.to, view->turn).y / zoom;
        ends[i].radius *= zoom;
        ends[i].along *= zoom;
        ends[i].material *= zoom;
    }
}

static bool can_merge(const Piece *first, const Piece *second, double pixel) {
    Vec from = first->curve.from;
    Vec to = second->curve.to;
    double flat = FLAT_PIXELS * pixel / 2;
    return max_norm(sub(to, from)) < SPECK_PIXELS * pixel && pieces_join(first, second) &&
           squared_segment_distance(from, to, first->curve.to) < flat * flat;
}

// However many curves fall within one pixel, only a few pieces contend for it.
static void merge_specks(Pieces *pieces, double pixel) {
    uint32_t kept = pieces->count > 0;
    for (uint32_t i = 1; i < pieces->count; i++) {
        Piece *last = &pieces->items[kept - 1];
        const Piece *next = &pieces->items[i];
        if (can_merge(last, next, pixel)) {
            last->curve = bezier_line(last->curve.from, next->curve.to);
            last->ends[1] = next->ends[1];
        } else if (kept++ != i) {
            pieces->items[kept - 1] = *next;
        }
    }
    pieces->count = kept;
}

static void swap(Pieces *a, Pieces *b) {
    Pieces held = *a;
    *a = *b;
    *b = held;
}

void lr_cut_pieces(Memory *memory, LariatStrand strand, const Shaping *shaping, PieceLists *lists) {
    Pieces *pieces = &lists->pieces;
    Pieces *spare = &lists->spare;
    const GroundView *view = shaping->view;
    double flat = FLAT_PIXELS * shaping->pixel;
    const Fit *fit = strand.blend == 0 ? shaping->fit : NULL; // a blend depends on where the joints are
    bool is_coiled = shaping->coil_pitch > 0 && strand.blend == 0;
    Cutter cutter = {memory, pieces, view ? flat / norm(view->turn) : flat, longest_piece(strand, shaping),
                     is_coiled || view ? NULL : fit};
    pieces->count = 0;
    for (size_t i = 0; i < strand.stroke.count; i++) {
        Piece piece = {.curve = strand.stroke.items[i]};
        for (size_t end = 0; end < 2; end++)
            piece.ends[end].radius = strand.radius * (strand.widths ? strand.widths[2 * i + end] : 1);
        uint32_t first = pieces->count;
        cut(&cutter, piece);
        measure(pieces, first, shaping->material ? &shaping->material[2 * i] : NULL);
    }
    apply_profiles(pieces, shaping);

    if (is_coiled)
        lr_coil(memory, shaping->coil_pitch, view != NULL, lists);
    else if (view)
        swap(pieces, spare);
    if (shaping->is_trimmed) trim(is_coiled || view ? spare : pieces, shaping->from, shaping->to);
    if (is_coiled || view) {
        cutter = (Cutter){memory, pieces, flat, INFINITY, fit};
        pieces->count = 0;
        for (uint32_t i = 0; i < spare->count; i++) {
            if (view) project_piece(view, &spare->items[i]);
            cut(&cutter, spare->items[i]);
        }
    }
    if (strand.blend == 0) merge_specks(pieces, shaping->pixel);
}
