// Finding where slack has slipped round an obstacle that appeared in it.
//
// loopK is the slack's winding about the obstacle less the taut path's, and says that the rope has slipped.
// The lobes between the two lines' crossings say where: each has a defect of its own, and the defects sum to
// loopK.
#include "geometry/winding.h"
#include "simulate/slack/slack.h"
#include "solve/outline.h"

const Shape *lr_slack_next_newcomer(const Workspace *work, const Slack *slack, TreeSearch *search) {
    const Shape *shape;
    while ((shape = lr_tree_next(search)) &&
           (shape->birth < slack->strand.unborn || !workspace_sees(work, slack->strand.viewer, shape))) {
    }
    return shape;
}

void lr_slack_find_newcomers(const Workspace *work, const Slack *slack, const Solver *solver,
                             TreeSearch *search) {
    Box box = box_union(lr_strand_box(&slack->strand), lr_path_box(&solver->path));
    lr_tree_search(search, &work->solids->tree, region_of_box(box));
}

// A point of the solid to wind about, as central as comes cheap.
static Vec heart_of(const Shape *shape) {
    Box box = lr_shape_box(shape);
    Vec middle = lerp(box.low, box.high, 0.5);
    return shape->count <= 2 || lr_shape_encloses(shape, middle) ? middle : shape->points[0];
}

static double sweep_about(Vec heart, Vec from, Vec to) {
    return angle_between(sub(from, heart), sub(to, heart));
}

typedef struct {
    WindingTree tree;
    Numbers windings; // for each point, the angle up to it about the solid that is being visited
} TautOutline;

// The first crossing of the taut outline with a link after `share` of it, and the outline's winding up to
// there.
static bool next_crossing(const TautOutline *taut, Vec heart, Vec from, Vec to, double *share,
                          double *taut_winding) {
    const Points *line = taut->tree.line;
    double earliest = INFINITY;
    Box box = box_of(from, to);
    for (uint32_t i = lr_winding_next_near(&taut->tree, box, 0); i + 1 < line->count;
         i = lr_winding_next_near(&taut->tree, box, i + 1)) {
        Vec a = line->items[i], b = line->items[i + 1];
        if (!lr_segments_cross(from, to, a, b, 0)) continue;
        double at = cross(sub(a, from), sub(b, a)) / cross(sub(to, from), sub(b, a));
        if (at > *share && at < earliest) {
            earliest = at;
            *taut_winding = taut->windings.items[i] + sweep_about(heart, a, lerp(from, to, at));
        }
    }
    *share = earliest;
    return earliest < INFINITY;
}

static int whole_turns(double angle) {
    return (int)lround(angle / (2 * PI));
}

static void visit_lobes(const Slack *slack, TautOutline *taut, const Shape *shape, LobeVisitor *visit,
                        void *context) {
    const Bead *beads = slack->strand.beads.items;
    uint32_t last = slack->strand.beads.count - 1;
    Vec heart = heart_of(shape);
    double slack_winding = 0, winding = 0, taut_winding = 0;
    for (uint32_t i = 0; i < last; i++)
        slack_winding += sweep_about(heart, beads[i].point, beads[i + 1].point);
    const Points *line = taut->tree.line;
    double *windings = taut->windings.items;
    windings[0] = 0;
    for (uint32_t i = 1; i < line->count; i++)
        windings[i] = windings[i - 1] + sweep_about(heart, line->items[i - 1], line->items[i]);

    Lobe lobe = {.obstacle = shape->obstacle,
                 .loop_k = whole_turns(slack_winding - windings[line->count - 1])};
    int so_far = 0;
    for (uint32_t i = 0; i < last; i++) {
        Vec from = beads[i].point, to = beads[i + 1].point;
        for (double share = 0; next_crossing(taut, heart, from, to, &share, &taut_winding);) {
            lobe.last_bead = i;
            lobe.defect =
                whole_turns(winding + sweep_about(heart, from, lerp(from, to, share)) - taut_winding) -
                so_far;
            so_far += lobe.defect;
            visit(context, &lobe);
            lobe.first_bead = i;
        }
        winding += sweep_about(heart, from, to);
    }
    lobe.last_bead = last;
    lobe.defect = lobe.loop_k - so_far;
    visit(context, &lobe);
}

void lr_slack_lobes(Workspace *work, const Slack *slack, const Solver *solver, LobeVisitor *visit,
                    void *context) {
    if (!slack->strand.unborn) return;
    Probe probe = workspace_probe(work, PLAIN_CACHE, solver->viewer, solver->tolerance);
    Points *line = &work->points;
    line->count = 0;
    if (!array_push(&work->memory, line, path_end(&solver->path, LARIAT_ANCHOR))) return;
    lr_path_outline(&probe, &solver->path, 0, path_length(&solver->path), FOLLOW_STEP, line);
    TautOutline taut = {.tree = lr_winding_tree(&work->memory, line)};
    bool has_room = array_reserve(&work->memory, &taut.windings, line->count);
    TreeSearch search;
    lr_slack_find_newcomers(work, slack, solver, &search);
    for (const Shape *shape; has_room && (shape = lr_slack_next_newcomer(work, slack, &search));) {
        if (shape->kind != LARIAT_BOUNDARY) visit_lobes(slack, &taut, shape, visit, context);
    }
    winding_tree_free(&work->memory, &taut.tree);
    array_free(&work->memory, &taut.windings);
}
