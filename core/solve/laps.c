// The outline and the plan have the same ends, so together they are a closed line. Its winding number about a
// point of a solid is the laps that the plan has lost there.
#include "solve/laps.h"

#include <stdlib.h>
#include <string.h>

#include "base/heap.h"
#include "geometry/cast.h"
#include "geometry/circuit.h"
#include "geometry/winding.h"
#include "solve/outline.h"

// A corner that the path is wound about.
typedef struct {
    Vec point;
    double turns; // of the outline, without their sign
    int lost;     // laps, clockwise
    bool is_settled;
} Hub;

typedef struct {
    Plan *plan;
    double reach;
    Array(Hub) hubs;
    Points ring, lap;
} Mend;

// False if some of them are no longer in any solid, and so are left out.
static bool add_hubs(Mend *mend, const Path *path) {
    const Probe *probe = mend->plan->probe;
    Memory *memory = probe->memory;
    WindingTree old = lr_winding_tree(memory, &mend->plan->work->bends),
                fresh = lr_winding_tree(memory, &mend->plan->work->detour);
    HashSet met = {0};
    bool has_all = true;
    for (const Node *node = path->nodes.items + 1; node < &array_last(&path->nodes); node++) {
        Vec point = node->center;
        if (!lr_hash_set_add(memory, &met, hash_point(0, point))) continue;
        double turns = fabs(lr_winding_turns(&old, point));
        if (turns <= WOUND_TURNS) continue;
        if (probe_is_open(probe, point, (ROPE_SLOP + 1) * probe->tolerance)) {
            has_all = false;
        } else {
            int lost = lr_winding_crossings(&old, point) - lr_winding_crossings(&fresh, point);
            (void)array_push(memory, &mend->hubs, (Hub){point, turns, lost, false});
        }
    }
    lr_hash_set_free(memory, &met);
    winding_tree_free(memory, &old);
    winding_tree_free(memory, &fresh);
    return has_all;
}

// Where corners have gone, the laps belong to what the path falls onto.
static void find_hubs(Mend *mend) {
    const Plan *plan = mend->plan;
    const Probe *probe = plan->probe;
    if (add_hubs(mend, plan->path)) return;
    Probe older = workspace_probe(plan->work, WALLS_CACHE, probe->viewer, probe->tolerance);
    older.except = plan->newcomer;
    older.ghosts = probe->ghosts;
    Path fallen = {.radius = plan->path->radius};
    lr_path_lay_along(&older, &fallen, plan->work->bends.items[0], &plan->work->bends);
    if (!probe_failed(probe)) add_hubs(mend, &fallen);
    lr_path_free(probe->memory, &fallen);
}

// Goes on from a reunion to the first at which the plan lags the way that the hub has lost laps. Returns by
// how many. `lag` is that of the two lines up to the reunion, which are not yet closed.
static int find_lag(const Plan *plan, const Hub *hub, const Reunion **reunion, int *lag) {
    const Vec *old = plan->work->bends.items, *fresh = plan->work->detour.items;
    while (*reunion < &array_last(&plan->reunions)) {
        Reunion from = **reunion, to = *++*reunion;
        *lag += ray_crossings(hub->point, old + from.outline, old + to.outline) -
                ray_crossings(hub->point, fresh + from.detour, fresh + to.detour);
        int laps = *lag + ray_crossing(hub->point, old[to.outline], fresh[to.detour]);
        if (laps != 0 && (laps > 0) == (hub->lost > 0)) return abs(laps) < abs(hub->lost) ? laps : hub->lost;
    }
    return 0;
}

// The point of the plan, between a reunion and the one before, that is nearest to the hub.
static uint32_t find_start(const Plan *plan, const Hub *hub, const Reunion *reunion) {
    const Vec *points = plan->work->detour.items;
    uint32_t nearest = reunion[-1].detour;
    for (uint32_t i = nearest + 1; i <= reunion->detour; i++) {
        if (distance(points[i], hub->point) < distance(points[nearest], hub->point)) nearest = i;
    }
    return nearest;
}

// Settles every hub that is behind the same wall as this one. False if one of them has more turns, and so has
// been passed over for having lost nothing.
static bool settle_behind_ring(Mend *mend, const Hub *hub) {
    Memory *memory = mend->plan->probe->memory;
    WindingTree ring = lr_winding_tree(memory, &mend->ring);
    int side = lr_winding_crossings(&ring, hub->point);
    bool decides = true;
    FOR_EACH_IN(Hub, other, mend->hubs) {
        if (other->is_settled || lr_winding_crossings(&ring, other->point) != side) continue;
        other->is_settled = true;
        decides &= other->turns <= hub->turns;
    }
    winding_tree_free(memory, &ring);
    return decides;
}

// Leaves the outline of a taut lap from `start`, round the ring and back, in mend->lap.
static bool lay_lap(Mend *mend, Vec start, bool is_clockwise) {
    Plan *plan = mend->plan;
    const Probe *probe = plan->probe;
    const Points *ring = &mend->ring;
    Points *lap = &mend->lap;
    lap->count = 0;
    if (!array_push(probe->memory, lap, start) ||
        !lr_route(probe, start, ring->items[0], plan->path->radius, mend->reach, &plan->record, lap))
        return false;
    uint32_t lead = lap->count;
    if (!array_reserve(probe->memory, lap, 2 * lead + ring->count)) return false;
    for (uint32_t i = 1; i < ring->count; i++)
        lap->items[lap->count++] = ring->items[is_clockwise ? i : ring->count - 1 - i];
    for (uint32_t i = lead - 1; i-- > 0;) lap->items[lap->count++] = lap->items[i];

    Path taut = {.radius = plan->path->radius};
    lr_path_lay_along(probe, &taut, start, lap);
    lap->count = 0;
    if (!probe_failed(probe)) lr_path_outline(probe, &taut, 0, path_length(&taut), FOLLOW_STEP, lap);
    lr_path_free(probe->memory, &taut);
    return !probe_failed(probe);
}

static bool insert_laps(Plan *plan, uint32_t after, const Points *lap, uint32_t laps) {
    Points *detour = &plan->work->detour;
    size_t added = (size_t)laps * lap->count;
    if (!array_reserve(plan->probe->memory, detour, detour->count + added)) return false;
    Vec *gap = detour->items + after + 1;
    memmove(gap + added, gap, (detour->count - after - 1) * sizeof *gap);
    for (size_t i = 0; i < added; i++) gap[i] = lap->items[i % lap->count];
    detour->count += added;
    FOR_EACH_IN(Reunion, reunion, plan->reunions) reunion->detour += reunion->detour > after ? added : 0;
    return true;
}

// Each lap goes back in where it was lost. False if the hub has no way round it.
static bool restore_hub(Mend *mend, Hub *hub) {
    Plan *plan = mend->plan;
    const Reunion *reunion = plan->reunions.items;
    for (int lag = 0, laps; hub->lost != 0 && (laps = find_lag(plan, hub, &reunion, &lag)) != 0;) {
        uint32_t start = find_start(plan, hub, reunion);
        Vec from = plan->work->detour.items[start];
        bool has_way = lr_circuit(plan->probe, from, hub->point, plan->path->radius, mend->reach,
                                  &plan->record, &mend->ring);
        if (mend->ring.count == 0) return true;
        bool decides = hub->is_settled || settle_behind_ring(mend, hub);
        if (!has_way || !decides) return has_way;
        if (plan_is_wasteful(plan) || !lay_lap(mend, from, laps > 0) ||
            !insert_laps(plan, start, &mend->lap, abs(laps)))
            return false;
        hub->lost -= laps;
        if (start < reunion->detour)
            lag -= laps; // or the laps are in the next stretch, which is yet to be counted
    }
    return true;
}

bool lr_restore_laps(Plan *plan, double reach) {
    Memory *memory = plan->probe->memory;
    Mend mend = {.plan = plan, .reach = reach};
    find_hubs(&mend);
    Heap losers = {0};
    for (uint32_t i = 0; i < mend.hubs.count; i++) {
        const Hub *hub = &mend.hubs.items[i];
        if (hub->lost != 0) heap_push(memory, &losers, (HeapEntry){-hub->turns, i});
    }
    bool has_all = true;
    while (losers.count > 0 && !probe_failed(plan->probe)) {
        Hub *hub = &mend.hubs.items[heap_pop(&losers)];
        if (plan_is_wasteful(plan))
            has_all = false;
        else if (!hub->is_settled && !restore_hub(&mend, hub) && hub->turns >= 1)
            has_all = false;
    }
    array_free(memory, &losers);
    array_free(memory, &mend.hubs);
    array_free(memory, &mend.ring);
    array_free(memory, &mend.lap);
    return has_all;
}
