#include "solve/laps.h"

#include <stdlib.h>

#include "base/heap.h"
#include "geometry/cast.h"
#include "geometry/circuit.h"
#include "solve/hubs.h"
#include "solve/outline.h"

// Laps that go in after a point of the way. Each is the same run of Mend.laps.
typedef struct {
    uint32_t after, first, end, count;
} Insertion;

typedef struct {
    Plan *plan;
    double reach;
    Survey survey;
    Points ring, loop, laps;
    Array(Insertion) insertions;
    Heap detours; // at the hub in hand
} Mend;

// The laps that the way loses about a point between a reunion and the next.
static int lost_after(const Workspace *work, const Reunion *reunion, Vec point) {
    const Vec *outline = work->outline.items, *way = work->detour.items;
    return ray_crossings(point, outline + reunion[0].outline, outline + reunion[1].outline) -
           ray_crossings(point, way + reunion[0].detour, way + reunion[1].detour);
}

// The index of the open point there that is nearest to this one. False if it has none.
static bool find_start(const Plan *plan, const Reunion *reunion, Vec point, uint32_t *start) {
    const Vec *way = plan->work->detour.items;
    double least = INFINITY;
    for (uint32_t i = reunion[0].detour; i < reunion[1].detour; i++) {
        if (distance(way[i], point) >= least || !probe_is_open(plan->probe, way[i], plan->path->radius))
            continue;
        least = distance(way[i], point);
        *start = i;
    }
    return least < INFINITY;
}

// Plans laps from a point of the way, round the ring and back. They are pulled tight once, since a ring
// goes into every hollow.
static bool add_laps(Mend *mend, uint32_t after, int laps) {
    Plan *plan = mend->plan;
    const Probe *probe = plan->probe;
    const Points *ring = &mend->ring;
    Vec start = plan->work->detour.items[after];
    Points *loop = &mend->loop;
    loop->count = 0;
    if (!array_push(probe->memory, loop, start) ||
        !lr_route(probe, start, ring->items[0], plan->path->radius, mend->reach, &plan->record, loop))
        return false;
    uint32_t lead = loop->count, first = mend->laps.count;
    if (!array_reserve(probe->memory, loop, 2 * lead + ring->count)) return false;
    for (uint32_t i = 1; i < ring->count; i++)
        loop->items[loop->count++] = ring->items[laps > 0 ? i : ring->count - 1 - i];
    for (uint32_t i = lead - 1; i-- > 0;) loop->items[loop->count++] = loop->items[i];

    Path taut = {.radius = plan->path->radius};
    lr_path_lay_along(probe, &taut, start, loop);
    if (!probe_failed(probe)) lr_path_outline(probe, &taut, 0, path_length(&taut), FOLLOW_STEP, &mend->laps);
    lr_path_free(probe->memory, &taut);
    return array_push(probe->memory, &mend->insertions,
                      (Insertion){after, first, mend->laps.count, abs(laps)});
}

static void find_detours_at(Mend *mend, Vec point) {
    const Plan *plan = mend->plan;
    mend->detours.count = 0;
    TreeSearch search;
    lr_tree_search(&search, &mend->survey.detour_tree, region_round(point, 0));
    for (const Reunion *reunion; (reunion = lr_tree_next(&search));) {
        uint32_t index = (uint32_t)(reunion - plan->reunions.items);
        heap_push(plan->probe->memory, &mend->detours, (HeapEntry){index, index});
    }
}

// Each lap goes back in where it was lost, unless an earlier detour gained one. False if no way round is
// found.
static bool restore_hub(Mend *mend, Hub *hub) {
    Plan *plan = mend->plan;
    find_detours_at(mend, hub->point);
    int side = hub->lost > 0 ? 1 : -1, left = abs(hub->lost), owed = 0;
    while (left > 0 && mend->detours.count > 0) {
        const Reunion *reunion = &plan->reunions.items[heap_pop(&mend->detours)];
        owed += side * lost_after(plan->work, reunion, hub->point);
        int laps = owed < left ? owed : left;
        if (laps <= 0) continue;
        uint32_t start = 0;
        if (plan_is_wasteful(plan) || !find_start(plan, reunion, hub->point, &start)) return false;
        bool has_way = lr_circuit(plan->probe, plan->work->detour.items[start], hub->point,
                                  plan->path->radius, mend->reach, &plan->record, &mend->ring);
        if (mend->ring.count == 0) return false;
        if (!hub->is_settled && !lr_survey_settle(&mend->survey, hub, &mend->ring)) return has_way;
        if (!has_way || !add_laps(mend, start, side * laps)) return false;
        left -= laps;
        owed -= laps;
    }
    return true;
}

static void append(Memory *memory, Points *points, const Points *source, uint32_t first, uint32_t end) {
    for (uint32_t i = first; i < end; i++) (void)array_push(memory, points, source->items[i]);
}

static void insert_laps(Mend *mend) {
    Memory *memory = mend->plan->probe->memory;
    Points *way = &mend->plan->work->detour, *longer = &mend->loop;
    Heap order = {0};
    for (uint32_t i = 0; i < mend->insertions.count; i++)
        heap_push(memory, &order, (HeapEntry){mend->insertions.items[i].after, i});
    uint32_t copied = longer->count = 0;
    while (order.count > 0) {
        Insertion next = mend->insertions.items[heap_pop(&order)];
        append(memory, longer, way, copied, next.after + 1);
        copied = next.after + 1;
        for (uint32_t lap = 0; lap < next.count; lap++)
            append(memory, longer, &mend->laps, next.first, next.end);
    }
    append(memory, longer, way, copied, way->count);
    (void)array_copy(memory, way, longer);
    array_free(memory, &order);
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
        if (!hub->is_settled && !restore_hub(&mend, hub) && hub->turns >= WHOLE_TURN) has_all = false;
    }
    if (mend.insertions.count > 0) insert_laps(&mend);
    array_free(memory, &losers);
    survey_free(memory, &mend.survey);
    array_free(memory, &mend.ring);
    array_free(memory, &mend.loop);
    array_free(memory, &mend.laps);
    array_free(memory, &mend.insertions);
    array_free(memory, &mend.detours);
    return has_all;
}
