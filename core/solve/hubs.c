// The outline and the way have the same ends, so together they are a closed line. Its winding number about a
// point is the laps that the way has lost there.
#include "solve/hubs.h"

#include "geometry/cast.h"
#include "geometry/winding.h"

typedef struct {
    const Plan *plan;
    double wound_turns;
    WindingTree outline, way;
    HashSet met;
    Hubs hubs;
} Survey;

static void add_hub(Survey *survey, Vec point, double least_turns) {
    Memory *memory = survey->plan->probe->memory;
    if (!lr_hash_set_add(memory, &survey->met, hash_point(0, point))) return;
    double turns = fabs(lr_winding_turns(&survey->outline, point));
    if (turns < least_turns) return;
    int lost = lr_winding_crossings(&survey->outline, point) - lr_winding_crossings(&survey->way, point);
    (void)array_push(memory, &survey->hubs, (Hub){point, turns, lost, false});
}

// The wraps that a detour leaves out. The newcomer may stand in for a solid that has gone. In a maze only the
// laps count.
static void add_wraps(Survey *survey, const Reunion *reunion) {
    const Plan *plan = survey->plan;
    const Probe *probe = plan->probe;
    for (uint32_t i = reunion[0].outline + 1; i < reunion[1].outline; i++) {
        const Node *node = plan_node(plan, i);
        if (node->reach != 0 && (i == reunion[0].outline + 1 || node != plan_node(plan, i - 1)) &&
            !probe_is_open(probe, node->center, (ROPE_SLOP + 1) * probe->tolerance))
            add_hub(survey, node->center, plan->is_loose.count > 0 ? survey->wound_turns : 0);
    }
}

static void add_corners(Survey *survey, const Probe *older, Box box) {
    const Edges *edges = probe_edges(older, region_of_box(box), 0);
    FOR_EACH_IN(const Edge, edge, *edges) add_hub(survey, edge->from, survey->wound_turns);
    nearby_forget(older->nearby);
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

Hubs lr_find_hubs(const Plan *plan, double wound_turns) {
    Workspace *work = plan->work;
    Memory *memory = &work->memory;
    Survey survey = {plan, wound_turns, lr_winding_tree(memory, &work->outline),
                     .way = lr_winding_tree(memory, &work->detour)};
    const Reunion *first = plan->reunions.items, *last = &array_last(&plan->reunions);
    for (const Reunion *reunion = first; plan->newcomer && reunion < last; reunion++)
        add_wraps(&survey, reunion);
    Probe older = workspace_probe(work, WALLS_CACHE, plan->probe->viewer, plan->probe->tolerance);
    older.except = plan->newcomer;
    older.ghosts = plan->probe->ghosts;
    for (const Reunion *reunion = first; reunion < last; reunion++) {
        Box box = box_between(work, reunion);
        if (box.low.x <= box.high.x) add_corners(&survey, &older, box);
    }
    winding_tree_free(memory, &survey.outline);
    winding_tree_free(memory, &survey.way);
    lr_hash_set_free(memory, &survey.met);
    return survey.hubs;
}
