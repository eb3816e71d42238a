#include "solve/laps.h"

#include <stdlib.h>
#include <string.h>

#include "base/heap.h"
#include "geometry/cast.h"
#include "geometry/circuit.h"
#include "solve/hubs.h"
#include "solve/outline.h"

typedef struct {
    Plan *plan;
    double reach;
    Survey survey;
    Points ring, lap;
} Mend;

// The laps that the way loses about a point between a reunion and the next.
static int lost_after(const Workspace *work, const Reunion *reunion, Vec point) {
    const Vec *outline = work->outline.items, *way = work->detour.items;
    return ray_crossings(point, outline + reunion[0].outline, outline + reunion[1].outline) -
           ray_crossings(point, way + reunion[0].detour, way + reunion[1].detour);
}

// Its index there that is nearest to the point.
static uint32_t nearest_after(const Workspace *work, const Reunion *reunion, Vec point) {
    const Vec *way = work->detour.items;
    uint32_t nearest = reunion[0].detour;
    for (uint32_t i = nearest + 1; i < reunion[1].detour; i++) {
        if (distance(way[i], point) < distance(way[nearest], point)) nearest = i;
    }
    return nearest;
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

// Each lap goes back in where it was lost, unless an earlier detour gained one. False if it has no way round.
static bool restore_hub(Mend *mend, Hub *hub) {
    Plan *plan = mend->plan;
    const Probe *probe = plan->probe;
    int side = hub->lost > 0 ? 1 : -1, left = abs(hub->lost), owed = 0;
    for (const Reunion *reunion = plan->reunions.items; left > 0 && reunion < &array_last(&plan->reunions);
         reunion++) {
        owed += side * lost_after(plan->work, reunion, hub->point);
        int laps = owed < left ? owed : left;
        if (laps <= 0) continue;
        uint32_t start = nearest_after(plan->work, reunion, hub->point);
        Vec from = plan->work->detour.items[start];
        if (plan_is_wasteful(plan) || !probe_is_open(probe, from, plan->path->radius)) return false;
        bool has_way =
            lr_circuit(probe, from, hub->point, plan->path->radius, mend->reach, &plan->record, &mend->ring);
        if (mend->ring.count == 0) return false;
        if (!hub->is_settled && !lr_survey_settle(&mend->survey, hub, &mend->ring)) return has_way;
        if (!has_way || !lay_lap(mend, from, side > 0) || !insert_laps(plan, start, &mend->lap, laps))
            return false;
        left -= laps;
        owed -= laps;
    }
    return true;
}

bool lr_restore_laps(Plan *plan, double wound_turns, double reach) {
    Memory *memory = plan->probe->memory;
    Mend mend = {.plan = plan, .reach = reach, .survey = lr_survey_hubs(plan, wound_turns)};
    Heap losers = {0};
    for (uint32_t i = 0; i < mend.survey.hubs.count; i++) {
        const Hub *hub = &mend.survey.hubs.items[i];
        if (hub->lost != 0) heap_push(memory, &losers, (HeapEntry){-hub->turns, i});
    }
    bool has_all = true;
    while (losers.count > 0 && !plan_is_wasteful(plan) && !probe_failed(plan->probe)) {
        Hub *hub = &mend.survey.hubs.items[heap_pop(&losers)];
        if (!hub->is_settled && !restore_hub(&mend, hub) && hub->turns >= 1) has_all = false;
    }
    array_free(memory, &losers);
    survey_free(memory, &mend.survey);
    array_free(memory, &mend.ring);
    array_free(memory, &mend.lap);
    return has_all;
}
