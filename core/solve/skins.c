// A rope of no thickness keeps a skin from the solids, which must grow when the tolerance does.
#include "geometry/free_point.h"
#include "solve/outline.h"
#include "solve/solver.h"

// The end goes there under the tolerance that it was laid with.
static void lift_end(Workspace *work, Solver *solver, LariatEnd end) {
    Probe probe = workspace_probe(work, PLAIN_CACHE, solver->viewer, solver->tolerance),
          finer = workspace_probe(work, WALLS_CACHE, solver->viewer, solver->extent * RELATIVE_TOLERANCE);
    Vec point = path_end(&solver->path, end);
    if (!lr_probe_is_free(&probe, point, 0) &&
        lr_nearest_free(&probe, &finer, 0, END_SLOP * probe.tolerance, &point))
        lr_path_drag(&finer, &solver->path, end, &point, 1);
}

static bool has_thin_wrap(const Path *path, double skin) {
    for (uint32_t i = 1; i + 1 < path->nodes.count; i++) {
        if (fabs(path->nodes.items[i].reach) < skin) return true;
    }
    return false;
}

void lr_solver_renew_skins(Workspace *work, Solver *solver) {
    if (solver_is_pinched(solver)) return; // it waits until the path is among the real solids again
    lift_end(work, solver, LARIAT_ANCHOR);
    lift_end(work, solver, LARIAT_HAND);
    Probe probe = solver_probe(work, solver);
    if (has_thin_wrap(&solver->path, ROPE_SKIN * solver->tolerance))
        lr_path_tighten(work, &probe, &solver->path);
    solver->extent = solver->tolerance / RELATIVE_TOLERANCE;
}
