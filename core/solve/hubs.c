// The outline and the way have the same ends, so together they are a closed line. Its winding number about a
// point is the laps that the way has lost there.
#include "solve/hubs.h"

#include "geometry/cast.h"

static double turns_about(const Survey *survey, Vec point) {
    return fabs(lr_winding_turns(&survey->outline, point));
}

// The list lasts until the next call.
static const Edges *older_edges(const Plan *plan, Box box) {
    Probe older = workspace_probe(plan->work, WALLS_CACHE, plan->probe->viewer, plan->probe->tolerance);
    older.except = plan->newcomer;
    older.ghosts = plan->probe->ghosts;
    return probe_edges(&older, region_of_box(box), 0);
}

static void add_hub(Survey *survey, HashSet *met, Vec point, double least_turns) {
    Memory *memory = survey->plan->probe->memory;
    if (!lr_hash_set_add(memory, met, hash_point(0, point))) return;
    Hub hub = {.point = point, .turns = turns_about(survey, point)};
    if (hub.turns >= least_turns) (void)array_push(memory, &survey->hubs, hub);
}

// The wraps that a detour leaves out. The newcomer may stand in for a solid that has gone. In a maze only the
// laps count.
static void add_wraps(Survey *survey, HashSet *met, const Reunion *reunion) {
    const Plan *plan = survey->plan;
    const Probe *probe = plan->probe;
    const Node *before = NULL;
    for (uint32_t i = reunion[0].outline + 1; i < reunion[1].outline; i++) {
        const Node *node = plan_node(plan, i);
        if (node != before && node->reach != 0 &&
            !probe_is_open(probe, node->center, (ROPE_SLOP + 1) * probe->tolerance))
            add_hub(survey, met, node->center, plan->is_loose.count > 0 ? survey->wound_turns : 0);
        before = node;
    }
}

// Round the points at which the two lines differ, between a reunion and the next.
static Box box_between(const Workspace *work, const Reunion *reunion) {
    Box box = {{INFINITY, INFINITY}, {-INFINITY, -INFINITY}};
    for (uint32_t i = reunion[0].outline + 1; i < reunion[1].outline; i++)
        box = box_with(box, work->outline.items[i]);
    for (uint32_t i = reunion[0].detour + 1; i < reunion[1].detour; i++)
        box = box_with(box, work->detour.items[i]);
    return box;
}

static void add_corners(Survey *survey, HashSet *met, const Reunion *reunion) {
    Box box = box_between(survey->plan->work, reunion);
    if (box.low.x > box.high.x) return;
    const Edges *edges = older_edges(survey->plan, box);
    FOR_EACH_IN(const Edge, edge, *edges) add_hub(survey, met, edge->from, survey->wound_turns);
}

Survey lr_survey_hubs(const Plan *plan, double wound_turns) {
    Memory *memory = plan->probe->memory;
    Survey survey = {plan, wound_turns, .outline = lr_winding_tree(memory, &plan->work->outline)};
    HashSet met = {0};
    const Reunion *first = plan->reunions.items, *last = &array_last(&plan->reunions);
    for (const Reunion *reunion = first; plan->newcomer && reunion < last; reunion++)
        add_wraps(&survey, &met, reunion);
    for (const Reunion *reunion = first; reunion < last; reunion++) add_corners(&survey, &met, reunion);
    lr_hash_set_free(memory, &met);

    WindingTree way = lr_winding_tree(memory, &plan->work->detour);
    FOR_EACH_IN(Hub, hub, survey.hubs)
        hub->lost =
            lr_winding_crossings(&survey.outline, hub->point) - lr_winding_crossings(&way, hub->point);
    winding_tree_free(memory, &way);
    return survey;
}

// Such a solid may be far from every detour, and so have no hub.
static bool holds_more_turns(const Survey *survey, const WindingTree *ring, double turns) {
    const Edges *edges = older_edges(survey->plan, winding_tree_box(ring));
    FOR_EACH_IN(const Edge, edge, *edges) {
        if (lr_winding_crossings(ring, edge->from) != 0 && turns_about(survey, edge->from) > turns)
            return true;
    }
    return false;
}

bool lr_survey_settle(Survey *survey, const Hub *hub, const Points *ring) {
    Memory *memory = survey->plan->probe->memory;
    WindingTree tree = lr_winding_tree(memory, ring);
    int side = lr_winding_crossings(&tree, hub->point);
    bool decides = side == 0 || !holds_more_turns(survey, &tree, max_of(hub->turns, survey->wound_turns));
    FOR_EACH_IN(Hub, other, survey->hubs) {
        if (other->is_settled || lr_winding_crossings(&tree, other->point) != side) continue;
        other->is_settled = true;
        decides &= other->turns <= hub->turns;
    }
    winding_tree_free(memory, &tree);
    return decides;
}
