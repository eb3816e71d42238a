// A line is a ladder: a rung across each point, a quad between rungs, and for a smooth line a fringe one
// pixel wide that fades out. The proportions (0.3 px, the 0.05 parallel limit) are LÖVE's, so that pictures
// agree.
#include "host/graphics/polyline.h"

#include <math.h>

typedef struct {
    Point direction, normal; // a unit long, and half the line's width long
} Segment;

typedef struct {
    Point center, sides[2]; // the sides are relative to the centre
} Rung;

// A rung's ends, and the fringe's outer edge beside each.
typedef struct {
    Point inner[2], outer[2];
} Section;

typedef struct {
    Renderer *renderer;
    float half_width, fringe;
    Section last;
    bool has_last;
} Ladder;

static Point add_scaled(Point p, Point step, float scale) {
    return (Point){p.x + step.x * scale, p.y + step.y * scale};
}

static Point negated(Point p) {
    return (Point){-p.x, -p.y};
}

static bool same_point(Point a, Point b) {
    return a.x == b.x && a.y == b.y;
}

static Segment make_segment(const Ladder *ladder, Point from, Point to) {
    Point d = add_scaled(to, from, -1);
    float length = hypotf(d.x, d.y);
    Point unit = {d.x / length, d.y / length};
    return (Segment){unit, {-unit.y * ladder->half_width, unit.x * ladder->half_width}};
}

static Rung symmetric_rung(Point center, Point side) {
    return (Rung){center, {side, negated(side)}};
}

static void add_fringe(const Ladder *ladder, Point inner_a, Point outer_a, Point inner_b, Point outer_b) {
    Color solid = ladder->renderer->pen.color;
    Color clear = {solid.r, solid.g, solid.b, 0};
    renderer_add_quad(ladder->renderer, (Point[]){inner_a, outer_a, inner_b, outer_b},
                      (Color[]){solid, clear, solid, clear});
}

static void join_sections(const Ladder *ladder, const Section *a, const Section *b) {
    Color color = ladder->renderer->pen.color;
    renderer_add_quad(ladder->renderer, (Point[]){a->inner[0], a->inner[1], b->inner[0], b->inner[1]},
                      (Color[]){color, color, color, color});
    if (ladder->fringe == 0) return;
    add_fringe(ladder, a->inner[0], a->outer[0], b->inner[0], b->outer[0]);
    add_fringe(ladder, b->inner[1], b->outer[1], a->inner[1], a->outer[1]);
}

// `outward` is null but at an open end, where the fringe also goes round the tip.
static void add_rung(Ladder *ladder, Rung rung, const Point *outward) {
    Section section;
    for (int i = 0; i < 2; i++) {
        Point side = rung.sides[i];
        section.inner[i] = add_scaled(rung.center, side, 1);
        section.outer[i] = add_scaled(section.inner[i], side, ladder->fringe / hypotf(side.x, side.y));
        if (outward) section.outer[i] = add_scaled(section.outer[i], *outward, ladder->fringe);
    }
    if (ladder->has_last) join_sections(ladder, &ladder->last, &section);
    if (outward && ladder->fringe > 0) {
        int first = ladder->has_last ? 0 : 1;
        add_fringe(ladder, section.inner[first], section.outer[first], section.inner[1 - first],
                   section.outer[1 - first]);
    }
    ladder->last = section;
    ladder->has_last = true;
}

static void start_open(Ladder *ladder, Point point, Segment segment) {
    Point backward = negated(segment.direction);
    ladder->has_last = false;
    add_rung(ladder, symmetric_rung(point, segment.normal), &backward);
}

static void end_open(Ladder *ladder, Point point, Segment segment) {
    add_rung(ladder, symmetric_rung(point, segment.normal), &segment.direction);
}

static void add_corner(Ladder *ladder, Point point, Segment in, Segment out) {
    float sine = in.direction.x * out.direction.y - in.direction.y * out.direction.x;
    float cosine = in.direction.x * out.direction.x + in.direction.y * out.direction.y;
    if (fabsf(sine) < 0.05F) {
        add_rung(ladder, symmetric_rung(point, in.normal), NULL);
        // A line that doubles back has no miter: it would be endless.
        if (cosine < 0) add_rung(ladder, symmetric_rung(point, negated(in.normal)), NULL);
        return;
    }
    Point miter = add_scaled(in.normal, in.direction, ladder->half_width * (cosine - 1) / sine);
    if (ladder->renderer->pen.line_join == JOIN_MITER) {
        add_rung(ladder, symmetric_rung(point, miter), NULL);
    } else if (sine > 0) {
        add_rung(ladder, (Rung){point, {miter, negated(in.normal)}}, NULL);
        add_rung(ladder, (Rung){point, {miter, negated(out.normal)}}, NULL);
    } else {
        add_rung(ladder, (Rung){point, {in.normal, negated(miter)}}, NULL);
        add_rung(ladder, (Rung){point, {out.normal, negated(miter)}}, NULL);
    }
}

static int drop_repeats(Point *points, int count) {
    int kept = 0;
    for (int i = 0; i < count; i++)
        if (kept == 0 || !same_point(points[i], points[kept - 1])) points[kept++] = points[i];
    return kept;
}

void polyline_draw(Renderer *renderer, Point *points, int count) {
    count = drop_repeats(points, count);
    if (count < 2) return;
    const Pen *pen = &renderer->pen;
    float fringe = pen->is_smooth ? 1 / fmaxf((float)current_view(renderer)->pixel_scale, 1e-6F) : 0;
    Ladder ladder = {
        .renderer = renderer, .half_width = pen->line_width / 2 - 0.3F * fringe, .fringe = fringe};
    renderer_begin(renderer, GL_TRIANGLES, 0);

    int last = count - 1;
    bool is_joined = pen->line_join != JOIN_NONE;
    bool is_closed = is_joined && same_point(points[0], points[last]);
    Segment first = make_segment(&ladder, points[0], points[1]);
    if (is_closed)
        add_corner(&ladder, points[0], make_segment(&ladder, points[last - 1], points[last]), first);
    else
        start_open(&ladder, points[0], first);

    Segment in = first;
    for (int i = 1; i < last; i++) {
        Segment out = make_segment(&ladder, points[i], points[i + 1]);
        if (is_joined) {
            add_corner(&ladder, points[i], in, out);
        } else {
            end_open(&ladder, points[i], in);
            start_open(&ladder, points[i], out);
        }
        in = out;
    }
    if (is_closed)
        add_corner(&ladder, points[last], in, first);
    else
        end_open(&ladder, points[last], in);
}
