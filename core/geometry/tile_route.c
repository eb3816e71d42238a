// A* over runs of open cells. A run leads to those that it overlaps in the rows above and
// below, through a gate. A way's cost is that of a string pulled through its gates, so it does not favour
// rows and columns. The same funnel then gives the bends of the way that was found.
#include "geometry/tile_route.h"

#include "base/hash_set.h"
#include "base/heap.h"
#include "geometry/tile_space.h"

// A disc that is wider than a tile can slip between corners where its square footprint cannot. So a way that
// is this many times the straight line may have missed a far shorter one.
#define DOUBTFUL_DETOUR 1.5

enum {
    MOST_PARTS = 4,     // of a run, each of which is visited once
    SHORTEST_PART = 12, // cells
    BACK_SHARE = 4,     // the search from the other end gets one step for so many
    BACK_DELAY = 64,    // and starts this many of its steps late, since most ways are found before that
    // A wide empty stretch costs lr_route nothing. So this search may scan this many cells, and so many more
    // for each corner that it passes.
    FREE_CELLS = 1 << 15,
    CELLS_PER_CORNER = 1 << 12,
};

// A string that last bent at `apex`, and goes on between two corners, up or down the rows.
typedef struct {
    Vec apex, left, right;
    double length; // up to the apex
} Funnel;

// Into a row, by a gate from column `low` to `high`.
typedef struct {
    int32_t row, low, high;
    uint32_t previous;
    Funnel funnel;
} Step;

typedef struct {
    Memory *memory;
    const TileSpace *space;
    Vec cell_size;
    Cell goal;
    Array(Step) steps;
    Heap open;
    HashSet visited;
    int64_t allowance; // cells
    bool has_arrived;
    uint32_t arrival;
} Search;

static Funnel funnel_at(Vec apex, double length) {
    return (Funnel){apex, {apex.x - 1, apex.y}, {apex.x + 1, apex.y}, length};
}

static bool is_left_of(Vec apex, Vec a, Vec b) {
    return (a.x - apex.x) * fabs(b.y - apex.y) < (b.x - apex.x) * fabs(a.y - apex.y);
}

// The corner that hides all of a gate from the apex, or null.
static const Vec *corner_before(const Funnel *funnel, Vec left, Vec right) {
    if (is_left_of(funnel->apex, right, funnel->left)) return &funnel->left;
    return is_left_of(funnel->apex, funnel->right, left) ? &funnel->right : NULL;
}

static void narrow(Funnel *funnel, Vec left, Vec right) {
    if (!is_left_of(funnel->apex, left, funnel->left)) funnel->left = left;
    if (!is_left_of(funnel->apex, funnel->right, right)) funnel->right = right;
}

// Forgets the gates since the corner, so the length is only an estimate.
static void bend_toward(Funnel *funnel, Vec left, Vec right) {
    const Vec *corner = corner_before(funnel, left, right);
    if (corner) *funnel = funnel_at(*corner, funnel->length + distance(funnel->apex, *corner));
}

static double length_to(Funnel funnel, Vec point) {
    bend_toward(&funnel, point, point);
    return funnel.length + distance(funnel.apex, point);
}

static Vec scaled(const Search *search, double column, double row) {
    return (Vec){column * search->cell_size.x, row * search->cell_size.y};
}

static int32_t within_gate(const Step *step, int32_t column) {
    return min_int(max_int(column, step->low), step->high);
}

static void add_step(Search *search, Step step) {
    const Step *before = &search->steps.items[step.previous];
    double line = 0.5 * (before->row + step.row);
    Vec left = scaled(search, step.low - 0.5, line), right = scaled(search, step.high + 0.5, line);
    step.funnel = before->funnel;
    if (step.previous > 0 && search->steps.items[before->previous].row == step.row) {
        // It turns back, round what lies between the two gates.
        bool goes_right = step.low > before->high;
        Vec out = scaled(search, goes_right ? before->high + 0.5 : before->low - 0.5, line),
            in = goes_right ? left : right;
        step.funnel = funnel_at(in, length_to(step.funnel, out) + distance(out, in));
    } else {
        bend_toward(&step.funnel, left, right);
        narrow(&step.funnel, left, right);
    }
    // A goal behind the gate is as far as its mirror image.
    Vec goal = scaled(search, search->goal.x, line + (step.row - before->row) * fabs(search->goal.y - line));
    if (array_push(search->memory, &search->steps, step))
        heap_push(search->memory, &search->open,
                  (HeapEntry){length_to(step.funnel, goal), search->steps.count - 1});
}

static void add_steps_into(Search *search, uint32_t index, int32_t row, int32_t low, int32_t high) {
    const TileSpace *space = search->space;
    if (row < space->range.low.y || row > space->range.high.y) return;
    for (int32_t x = low, end; (x = lr_tile_space_find(space, (Cell){x, row}, high, false)) <= high;
         x = end) {
        end = lr_tile_space_find(space, (Cell){x, row}, high, true);
        if (x > low || end <= high) search->allowance += CELLS_PER_CORNER;
        add_step(search, (Step){.row = row, .low = x, .high = end - 1, .previous = index});
    }
}

// The best way into one part of a long run may be a poor one to the rest.
static bool is_first_visit(Search *search, const Step *step, int32_t low, int32_t high) {
    int32_t entry = within_gate(step, (int32_t)(step->funnel.apex.x / search->cell_size.x));
    int32_t part = max_int(SHORTEST_PART, (high - low) / MOST_PARTS + 1);
    uint64_t name = (uint64_t)(uint32_t)step->row << 32 | (uint32_t)(entry - (entry - low) % part);
    return lr_hash_set_add(search->memory, &search->visited, hash_with(0, name));
}

// False once the search is over, with or without a way.
static bool expand(Search *search) {
    if (search->has_arrived || search->open.count == 0 || search->allowance < 0 || search->memory->failure)
        return false;
    const TileSpace *space = search->space;
    uint32_t index = heap_pop(&search->open);
    Step step = search->steps.items[index];
    int32_t low = lr_tile_space_run_start(space, (Cell){step.low, step.row});
    int32_t high = lr_tile_space_find(space, (Cell){step.high + 1, step.row}, space->range.high.x, true) - 1;
    if (!is_first_visit(search, &step, low, high)) return true;
    search->has_arrived = range_holds((CellRange){{low, step.row}, {high, step.row}}, search->goal);
    search->arrival = index;
    search->allowance -= high - low + BLOCK_SIDE;
    if (index == 0) {
        add_steps_into(search, index, step.row - 1, low, high);
        add_steps_into(search, index, step.row + 1, low, high);
    } else {
        int32_t behind = search->steps.items[step.previous].row;
        add_steps_into(search, index, 2 * step.row - behind, low, high);
        add_steps_into(search, index, behind, low, step.low - 2);
        add_steps_into(search, index, behind, step.high + 2, high);
    }
    return true;
}

static Search start_search(Memory *memory, const TileSpace *space, Cell from, Cell to) {
    Search search = {memory, space, space->maps.items[0]->tile_size, to, .allowance = FREE_CELLS};
    Step first = {from.y, from.x, from.x, 0, funnel_at(scaled(&search, from.x, from.y), 0)};
    if (array_push(memory, &search.steps, first)) heap_push(memory, &search.open, (HeapEntry){0, 0});
    return search;
}

static void end_search(Search *search) {
    array_free(search->memory, &search->steps);
    array_free(search->memory, &search->open);
    lr_hash_set_free(search->memory, &search->visited);
}

// Where a string next bends on its way back through the gates from a cell in this step's, keeping to the
// centres of cells.
static Cell next_bend(const Step *steps, const Step *step, Cell cell) {
    Funnel funnel = funnel_at((Vec){cell.x, cell.y}, 0);
    for (;; step = &steps[step->previous]) {
        const Step *next = &steps[step->previous];
        Vec left = {within_gate(step, next->low), next->row},
            right = {within_gate(step, next->high), next->row};
        const Vec *corner = corner_before(&funnel, left, right);
        if (!corner && (next == steps || next->low > step->high || next->high < step->low)) corner = &left;
        if (corner) return (Cell){(int32_t)corner->x, (int32_t)corner->y};
        narrow(&funnel, left, right);
    }
}

// From the goal back to the start.
static void append_bends(const Search *search, Points *waypoints) {
    const Step *steps = search->steps.items, *step = &steps[search->arrival];
    for (Cell cell = search->goal;
         array_push(search->memory, waypoints, lr_tile_space_center(search->space, cell));) {
        if (within_gate(step, cell.x) != cell.x) {
            cell.x = within_gate(step, cell.x);
        } else if (step == steps) {
            return;
        } else {
            cell = next_bend(steps, step, cell);
            while (step->row != cell.y) step = &steps[step->previous];
        }
    }
}

static bool is_doubtful(const Search *search) {
    const Step *steps = search->steps.items;
    Vec goal = scaled(search, search->goal.x, search->goal.y);
    return !tile_space_is_exact(search->space) && length_to(steps[search->arrival].funnel, goal) >
                                                      DOUBTFUL_DETOUR * distance(steps[0].funnel.apex, goal);
}

static TileRoute find_way(Memory *memory, const TileSpace *space, Cell from, Cell to, Points *waypoints) {
    Search search = start_search(memory, space, to, from), back = start_search(memory, space, from, to);
    // An end that is walled in runs out first, and saves a search of the whole level.
    while (expand(&search) && (search.steps.count < BACK_SHARE * (back.steps.count + BACK_DELAY) ||
                               expand(&back) || back.has_arrived)) {
    }
    TileRoute route = search.allowance < 0 || back.allowance < 0 ? TILE_ROUTE_UNKNOWN : TILE_ROUTE_NONE;
    if (search.has_arrived && is_doubtful(&search)) {
        route = TILE_ROUTE_UNKNOWN;
    } else if (search.has_arrived) {
        append_bends(&search, waypoints);
        route = TILE_ROUTE_FOUND;
    }
    end_search(&search);
    end_search(&back);
    return route;
}

TileRoute lr_tile_route(const Probe *probe, Vec from, Vec to, double radius, Points *waypoints) {
    TileSpace space;
    Cell first, last;
    bool is_exact = true;
    TileRoute route = TILE_ROUTE_UNKNOWN;
    if (lr_tile_space_open(&space, probe, (Region){from, to, radius}) &&
        lr_tile_space_locate(&space, from, &first, &is_exact) &&
        lr_tile_space_locate(&space, to, &last, &is_exact))
        route = find_way(probe->memory, &space, first, last, waypoints);
    tile_space_close(probe->memory, &space);
    return route == TILE_ROUTE_NONE && !is_exact ? TILE_ROUTE_UNKNOWN : route;
}
