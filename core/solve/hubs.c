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

// The wraps that a detour leaves out. The newcomer may stand in for a solid that has gone. In a maze or a new
// level only the laps count.
static void add_wraps(Survey *survey, HashSet *met, const Reunion *reunion) {
    const Plan *plan = survey->plan;
    const Probe *probe = plan->probe;
    const Node *before = NULL;
    for (uint32_t i = reunion[0].outline + 1; i < reunion[1].outline; i++) {
        const Node *node = plan_node(plan, i);
        if (node != before && node->reach != 0 &&
            !probe_is_open(probe, node->center, (ROPE_SLOP + 1) * probe->tolerance))
            add_hub(survey, met, node->center,
                    plan->is_loose.count > 0 || plan->is_new_level ? survey->wound_turns : 0);
        before = node;
    }
}

// A solid that is reshaped may keep none of its corners. Its laps stay if the new shape meets the old one's
// outline, for which the line from each wrapped corner to the next stands.
static void add_overlaps(Survey *survey, HashSet *met, const Reunion *reunion) {
    const Plan *plan = survey->plan;
    const Shape *shape = plan->newcomer;
    if (shape->kind == LARIAT_TILES || reunion[1].detour == reunion[0].detour + 1) return;
    Probe alone = workspace_probe(plan->work, MOVER_CACHE, plan->probe->viewer, plan->probe->tolerance);
    alone.only = shape;
    for (const Node *node = plan_node(plan, reunion[0].outline); node < plan_node(plan, reunion[1].outline);
         node++) {
        Hit hit;
        if (is_carried(shape, node) && is_carried(shape, node + 1) &&
            lr_cast_ray(&alone, node[0].center, node[1].center, &hit))
            add_hub(survey, met, hit.point, survey->wound_turns);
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

static void plant_trees(Survey *survey) {
    const Plan *plan = survey->plan;
    Memory *memory = plan->probe->memory;
    FOR_EACH_IN(Hub, hub, survey->hubs)
        lr_tree_insert(memory, &survey->hub_tree, (Box){hub->point, hub->point}, hub);
    for (Reunion *reunion = plan->reunions.items; reunion < &array_last(&plan->reunions); reunion++) {
        Box box = box_between(plan->work, reunion);
        if (box.low.x <= box.high.x) lr_tree_insert(memory, &survey->detour_tree, box, reunion);
    }
}

Survey lr_survey_hubs(const Plan *plan, double wound_turns) {
    Memory *memory = plan->probe->memory;
    Survey survey = {plan, wound_turns, .outline = lr_winding_tree(memory, &plan->work->outline)};
    HashSet met = {0};
    const Reunion *first = plan->reunions.items, *last = &array_last(&plan->reunions);
    for (const Reunion *reunion = first; plan->newcomer && reunion < last; reunion++) {
        add_wraps(&survey, &met, reunion);
        add_overlaps(&survey, &met, reunion);
    }
    for (const Reunion *reunion = first; reunion < last; reunion++) add_corners(&survey, &met, reunion);
    lr_hash_set_free(memory, &met);

    WindingTree way = lr_winding_tree(memory, &plan->work->detour);
    bool has_losses = false;
    FOR_EACH_IN(Hub, hub, survey.hubs) {
        hub->lost =
            lr_winding_crossings(&survey.outline, hub->point) - lr_winding_crossings(&way, hub->point);
        has_losses |= hub->lost != 0;
    }
    winding_tree_free(memory, &way);
    if (has_losses) plant_trees(&survey);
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
    TreeSearch search;
    lr_tree_search(&search, &survey->hub_tree,
                   region_of_box(side != 0 ? winding_tree_box(&tree)
                                           : tree_box(&survey->hub_tree, survey->hub_tree.root)));
    for (Hub *other; (other = lr_tree_next(&search));) {
        if (other->is_settled || lr_winding_crossings(&tree, other->point) != side) continue;
        other->is_settled = true;
        decides &= other->turns <= hub->turns;
    }
    winding_tree_free(memory, &tree);
    return decides;
}
