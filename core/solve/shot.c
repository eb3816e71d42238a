#include "solve/shot.h"

#include "geometry/cast.h"
#include "geometry/free_point.h"
#include "geometry/route.h"

// In radii of the rope.
#define RAY_ROUNDING 1e-3 // by which a ray that is cast again may miss its hit
#define POCKET_DEPTH 2    // by which a rope backs out of a pocket whose mouth is too narrow for it

// A new rope has been moved off the surface that it was asked for, by its radius or more.
static bool is_at_a_hit(const Probe *probe, const Path *path, Vec asked, Vec target) {
    Hit hit;
    return distance(asked, path_end(path, LARIAT_ANCHOR)) > path->radius / 2 &&
           (!lr_cast_ray(probe, target, asked, &hit) ||
            distance(hit.point, asked) <= RAY_ROUNDING * path->radius);
}

static bool find_way(const Probe *probe, Vec origin, Vec from, Vec target, double radius, Points *waypoints) {
    Hit hit;
    return !lr_cast(probe, from, target, radius, &hit) ||
           lr_route_along(probe, origin, from, target, radius, waypoints);
}

Shot lr_solver_plan_shot(Workspace *work, Solver *solver, LariatEnd end, Vec target, bool may_move,
                         Points *waypoints) {
    solver_widen_tolerance(solver, work->solids, max_norm(target));
    Probe probe = workspace_probe(work, PLAIN_CACHE, solver->viewer, solver->tolerance);
    double radius = solver_end_radius(solver, end), slop = solver_slop(solver);
    bool is_new = solver_shown_length(solver) <= solver->hand_radius + slop;
    Vec from = path_end(&solver->path, end), origin = is_new ? solver->asked[end] : from;
    Region ray = {origin, target, radius + slop};
    waypoints->count = 0;
    bool is_on_ray = region_holds_disc(&ray, from, 0);
    if (is_on_ray && find_way(&probe, origin, from, target, radius, waypoints)) return (Shot){0};
    may_move &= radius == solver->hand_radius; // a larger hand has no room where its anchor would start
    if (!may_move || !is_new || !is_at_a_hit(&probe, &solver->path, origin, target)) {
        if (!is_on_ray) find_way(&probe, origin, from, target, radius, waypoints);
        return (Shot){0};
    }
    // First the nearest room on the ray. If that is behind a narrow mouth, then the front of the mouth.
    Vec seat = origin;
    if (!is_on_ray && lr_place_disc_on_line(&probe, radius, target, &seat)) {
        if (find_way(&probe, origin, seat, target, radius, waypoints))
            return (Shot){.starts_anew = true, .start = seat};
        from = seat;
    }
    double depth = distance(origin, from) + POCKET_DEPTH * radius;
    seat = lerp(origin, target, min_of(depth / distance(origin, target), 1));
    Hit hit;
    if (!lr_place_disc_on_line(&probe, radius, target, &seat)) return (Shot){.is_blocked = true};
    if (lr_cast(&probe, seat, origin, radius, &hit)) seat = hit.point;
    return (Shot){!find_way(&probe, origin, seat, target, radius, waypoints), true, seat};
}
