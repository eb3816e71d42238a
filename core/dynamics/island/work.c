// How much work an island may do. That bounds the cost of a crash or a jam. It is counted in factorizations
// and not in time, so that every machine gets the same result.
//
// An update is exact up to a limit. It then makes do with Gauss-Seidel and long steps, and has some overtime
// for the projection that restores the lengths. A call outside an update only projects.
#include "dynamics/island/island.h"

// For each sixtieth of a second. A small island's factorizations are cheap, so unless it is landing it also
// gets the second number, divided by its size.
#define FRAME_WORK 32
#define SMALL_FRAME_WORK 6000

// A heap gets too little for the interior-point method. Its friction has many answers, and it comes to rest
// only under Gauss-Seidel, which starts from the last.
#define HEAP_WORK 16

#define OVERTIME 60 // what is left then waits for the next update

// As for a frame. A call that needs more is in a jam.
#define CALL_WORK 1000
#define SMALL_CALL_WORK 60000

static double size_of(const Island *island) {
    double size = island->bodies.count + island->neighbours.count;
    FOR_EACH_ROPE(island, rope) size += rope->path.nodes.count - 1;
    return size;
}

bool lr_island_is_landing(const Island *island) {
    return island->system.work_limit > 0 && island->has_contacts && island->bodies.count > FINE_ISLAND &&
           2 * island->ropes.count > island->bodies.count;
}

static double frame_work(const Island *island) {
    if (island->bodies.count > EXACT_HEAP + 2 * island->ropes.count) return HEAP_WORK;
    return FRAME_WORK + (lr_island_is_landing(island) ? 0 : SMALL_FRAME_WORK / size_of(island));
}

void lr_island_limit_work(Island *island) {
    island->system.work_limit = frame_work(island) * max_of(60 * island->dt, 1);
}

bool lr_island_is_spent(const Island *island) {
    const RowSystem *system = &island->system;
    return system->work > (system->work_limit > 0 ? system->work_limit + OVERTIME
                                                  : CALL_WORK + SMALL_CALL_WORK / size_of(island));
}

// Solid bodies cannot be let squeeze a line until then.
bool lr_island_defers_projection(const Island *island) {
    return rows_are_rough(&island->system) && island->left > 0 && island->neighbours.count == 0;
}
