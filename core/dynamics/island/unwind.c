// A winch that has wound in more than the bodies could follow gives that length back.
#include "dynamics/island/island.h"

// Gives the winches' ropes all the length that they need, up to the limit that they began the update with, or
// without limit, and then takes back the rest.
static double project_with_winches_free(Island *island, double travel, bool is_limited) {
    bool has_winch = false;
    FOR_EACH_ROPE(island, rope) {
        rope->kept_limit = rope->limit;
        if (rope->is_elastic || rope->rope->settings.reel_speed >= 0) continue;
        rope->limit = max_of(rope->limit, rope->start_limit);
        rope->is_excused = !is_limited && rope->allowance == 0 && !rope->was_too_long;
        has_winch = true;
    }
    if (!has_winch) return 0;
    double error = lr_island_project(island, SHORT_PROJECTION, travel);
    FOR_EACH_ROPE(island, rope) {
        if (!rope->is_elastic && rope->rope->settings.reel_speed < 0)
            rope->limit = clamp(path_length(&rope->path), min_of(rope->kept_limit, rope->limit),
                                rope->is_excused ? INFINITY : rope->limit);
        rope->is_excused = false;
    }
    return error;
}

// A winch can ask for the impossible. It can also pull ropes into one straight line, where Newton's method
// has nothing left to gain; the drum then slips by what is missing, unless a driver is to blame.
void lr_island_project_or_unwind(Island *island, double travel) {
    if (lr_island_project(island, SHORT_PROJECTION, travel) > 0 &&
        project_with_winches_free(island, travel, true) > 0)
        project_with_winches_free(island, travel, false);
}

void lr_island_unwind_real(Island *island) {
    FOR_EACH_ROPE(island, rope) {
        Solver *solver = &rope->rope->solver;
        if (rope->start_limit > solver->max_length && rope_is_too_long(island->world, rope->rope))
            solver->max_length = min_of(path_length(&solver->path), rope->start_limit);
    }
}
