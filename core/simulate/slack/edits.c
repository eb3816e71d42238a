// Telling the edits of the solids that a slack can ignore from those that it must answer.
//
// A new solid that touches neither the slack nor the taut path still matters if it lies between them. It does
// not if a line from it reaches an older solid, or the far distance, without crossing either: the two then
// pass it as they pass that solid.
#include "geometry/cast.h"
#include "simulate/slack/slack.h"

// How far one can go from a box's middle to the left, up, right and down without crossing a line.
typedef struct {
    Box box;
    Vec middle;
    Box view;
    bool is_touched; // the box itself, by a line
} Outlook;

// A line crosses the row through the middle at this x, or the column at this y.
static void block(double middle, double at, double *low, double *high) {
    if (at <= middle) *low = max_of(*low, at);
    if (at >= middle) *high = min_of(*high, at);
}

static void see_segment(Outlook *outlook, Vec from, Vec to) {
    Vec middle = outlook->middle, span = sub(to, from);
    Box *view = &outlook->view;
    outlook->is_touched |= region_meets_box(&(Region){from, to, 0}, outlook->box);
    if ((from.y > middle.y) != (to.y > middle.y))
        block(middle.x, from.x + span.x * (middle.y - from.y) / span.y, &view->low.x, &view->high.x);
    if ((from.x > middle.x) != (to.x > middle.x))
        block(middle.y, from.y + span.y * (middle.x - from.x) / span.x, &view->low.y, &view->high.y);
}

// A wrap's whole circle stands for its arc, so no view reaches a wrapped solid through the rope.
static void see_wrap(Outlook *outlook, Vec center, double radius) {
    Vec middle = outlook->middle, offset = sub(middle, center);
    Box *view = &outlook->view;
    Vec nearest = {clamp(center.x, outlook->box.low.x, outlook->box.high.x),
                   clamp(center.y, outlook->box.low.y, outlook->box.high.y)};
    outlook->is_touched |= distance(nearest, center) <= radius;
    if (fabs(offset.y) < radius) {
        double half_chord = sqrt(radius * radius - offset.y * offset.y);
        block(middle.x, center.x + sign_of(offset.x) * half_chord, &view->low.x, &view->high.x);
    }
    if (fabs(offset.x) < radius) {
        double half_chord = sqrt(radius * radius - offset.x * offset.x);
        block(middle.y, center.y + sign_of(offset.y) * half_chord, &view->low.y, &view->high.y);
    }
}

static void see_path(Outlook *outlook, const Path *path) {
    for (const Node *node = path->nodes.items; node < &array_last(&path->nodes); node++) {
        see_wrap(outlook, node->center, fabs(node->reach));
        see_segment(outlook, node_contact(node, node->direction), node_contact(node + 1, node->direction));
    }
}

bool lr_slack_is_beside(Workspace *work, const Slack *slack, const Solver *solver, const Shape *fresh,
                        Box box) {
    const Strand *strand = &slack->strand;
    Outlook outlook = {box_grown(box, strand_margin(strand)),
                       lerp(box.low, box.high, 0.5),
                       {{-INFINITY, -INFINITY}, {INFINITY, INFINITY}},
                       false};
    see_path(&outlook, &solver->path);
    for (uint32_t i = 0; i + 1 < strand->beads.count; i++) {
        if (strand_path(strand, i)) {
            see_path(&outlook, strand_path(strand, i));
        } else {
            see_segment(&outlook, strand->beads.items[i].point, strand->beads.items[i + 1].point);
        }
    }
    if (outlook.is_touched || fresh->kind == LARIAT_BOUNDARY) return false;
    Vec middle = outlook.middle;
    Box view = outlook.view;
    if (max_norm(sub(view.high, view.low)) == INFINITY) return true;
    const Vec ends[] = {
        {middle.x, view.high.y}, {view.low.x, middle.y}, {view.high.x, middle.y}, {middle.x, view.low.y}};
    Probe probe = workspace_probe(work, OTHERS_CACHE, strand->viewer, strand->tolerance);
    probe.unborn = fresh->birth;
    for (int i = 0; i < 4; i++) {
        if (!lr_rope_fits(&probe, middle, ends[i], 0)) return true;
    }
    return false;
}
