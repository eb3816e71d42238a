// A* over two moves: head straight for the goal, and walk either way along a wall that stopped that. A walk
// heads for the goal again from each corner and each point where it comes nearest. So it leaves every island
// of solids at its nearest point, the next that it meets is nearer still, and a way is found if there is one.
// No wall is walked twice, so the cost follows the corners passed and not the world.
//
// As in Lazy Theta*, a stop is joined to the earliest stop in its line of sight. That cuts the corners of the
// walk, and makes its cost nearly that of the taut way.
#include "geometry/route.h"

#include "base/heap.h"
#include "geometry/pen.h"
#include "geometry/wall.h"

// A search that goes on grows greedy, so that a whole level is crossed by a way that is a little longer.
// After this many stops, distance toward the goal counts double.
#define GREEDY_AFTER 256.0
#define LEAST_CAST_SHARE 0x1p-12 // of the way to the goal, so that a clear way takes at most seven casts

enum {
    LOOK_BACK = 8,         // stops; see is_in_sight
    BACK_SHARE = 4,        // the search from the goal gets one stop for so many of the other
    BACK_DELAY = 32,       // and starts this many of its stops late, since most ways are found before that
    LANDINGS_PER_END = 16, // see may_land
};

// What an entry of Search.walked stands for, beside a stretch that was walked one way (0) or the other (1).
enum { LANDING_NAME = 2 };

typedef enum {
    STOP_LOOKOUT, // only heads for the goal
    STOP_LANDING, // where that met a wall, which is walked both ways
    STOP_CORNER,  // on a walk, where it turns round a solid
    STOP_HOLLOW,  // and where it meets another
    STOP_GOAL,
} StopKind;

typedef struct {
    Vec point;
    double cost;       // from the start, through `parent`
    uint32_t previous; // the stop that it was reached from
    uint32_t parent;   // that or an earlier one; until this stop is settled, only hoped to be in sight
    uint32_t depth;    // the stops that the search took to get here
    StopKind kind;
    Hit hit;     // of a landing
    Wall wall;   // of a walk, from here on
    Vec arrival; // and the normal of its wall until here
} Stop;

typedef struct {
    const Probe *probe;
    double radius;
    Vec goal;
    Array(Stop) stops;
    Heap open;
    HashSet walked;
    RouteRecord *record; // may be null
    bool has_arrived, is_walled_in;
    uint32_t arrival;
} Search;

static bool cast(const Search *search, Vec from, Vec to, Hit *hit) {
    nearby_trim(search->probe->nearby, distance(from, to), search->radius);
    return lr_cast(search->probe, from, to, search->radius, hit);
}

// Most casts are stopped early, so ever longer parts of the way are tried, from about `first` on.
static bool cast_far(const Search *search, Vec from, Vec to, double first, Hit *hit) {
    double length = distance(from, to);
    double part = max_of(first, LEAST_CAST_SHARE * length);
    while (part < length / 2) {
        if (cast(search, from, lerp(from, to, part / length), hit)) return true;
        part *= 4;
    }
    return cast(search, from, to, hit);
}

static void link_to(const Search *search, Stop *stop, uint32_t parent) {
    const Stop *before = &search->stops.items[parent];
    stop->parent = parent;
    stop->cost = before->cost + distance(before->point, stop->point);
}

static void enqueue(Search *search, uint32_t index) {
    const Stop *stop = &search->stops.items[index];
    double left = distance(stop->point, search->goal),
           gained = distance(search->stops.items[0].point, search->goal) - left;
    double greed = min_of(search->stops.count / GREEDY_AFTER, 1);
    heap_push(search->probe->memory, &search->open,
              (HeapEntry){stop->cost + left - greed * greed * gained, index});
}

static void add_stop(Search *search, uint32_t previous, Stop stop) {
    stop.previous = previous;
    stop.depth = search->stops.items[previous].depth + 1;
    link_to(search, &stop, search->stops.items[previous].parent);
    if (array_push(search->probe->memory, &search->stops, stop)) enqueue(search, search->stops.count - 1);
}

// A look costs as much as the stops that it passes. So every 2^k-th stop may look 2^k times as far back,
// which adds up to n log n along a row of n solids.
static bool is_in_sight(const Search *search, uint32_t index, const Stop *stop) {
    const Stop *earlier = &search->stops.items[index];
    uint64_t lowest_bit = stop->depth & -stop->depth;
    Hit hit;
    return stop->depth - earlier->depth <= LOOK_BACK * (1 + lowest_bit) &&
           !cast(search, earlier->point, stop->point, &hit);
}

static void settle(Search *search, uint32_t index) {
    Stop *stops = search->stops.items, *stop = &stops[index];
    if (stop->parent != stop->previous && !is_in_sight(search, stop->parent, stop)) {
        link_to(search, stop, stop->previous);
    } else {
        while (stop->parent != 0 && is_in_sight(search, stops[stop->parent].parent, stop))
            link_to(search, stop, stops[stop->parent].parent);
    }
    stop->previous = stop->parent;
}

static bool is_goal_on(const Search *search, const Edge *edge) {
    return edge_contact(edge, search->goal).gap <= search->radius + END_SLOP * search->probe->tolerance;
}

// The goal may be a rope's point, which lies a few skins nearer to a solid than a cast can come, and so far
// deeper in a narrow wedge. The step there must not cut through the skin of a corner, or it may pass that on
// either side.
static bool has_come_to_goal(const Search *search, const Hit *hit) {
    const Probe *probe = search->probe;
    Vec goal = search->goal;
    return is_goal_on(search, &hit->edge) &&
           lr_edge_gap(&hit->edge, hit->point, goal) >=
               edge_contact(&hit->edge, goal).gap - probe->tolerance &&
           lr_rope_fits(probe, hit->point, goal, search->radius);
}

// Each landing on a round end starts along a new tangent, so in a wedge they could go on for ever. The first
// has all the solids that touch there walked, and later ones only shorten the way.
static bool may_land(Search *search, const Hit *hit) {
    if (!hit->at_end) return true;
    uint64_t name = hash_point(hash_point(hash_point(LANDING_NAME, lr_wall_at(hit, 1).end), hit->edge.from),
                               hit->edge.to);
    for (uint64_t turn = 0; turn < LANDINGS_PER_END; turn++) {
        if (lr_hash_set_add(search->probe->memory, &search->walked, hash_with(name, turn))) return true;
    }
    return false;
}

static void head_for_goal(Search *search, uint32_t index, double stride) {
    Vec from = search->stops.items[index].point;
    Hit hit;
    if (!cast_far(search, from, search->goal, 4 * (stride + search->radius), &hit)) {
        add_stop(search, index, (Stop){.point = search->goal, .kind = STOP_GOAL});
    } else if (has_come_to_goal(search, &hit)) {
        add_stop(search, index, (Stop){.point = hit.point, .kind = STOP_GOAL});
    } else if (may_land(search, &hit)) {
        add_stop(search, index, (Stop){.point = hit.point, .kind = STOP_LANDING, .hit = hit});
    }
}

// False if this stretch of outline has been walked in this direction before.
static bool walk_stretch(Search *search, Vec from, Wall wall, Stop *next) {
    Stride stride = lr_wall_stride(search->probe, from, wall, search->radius, search->goal);
    *next = (Stop){.point = stride.point,
                   .kind = stride.is_stopped ? STOP_HOLLOW : STOP_CORNER,
                   .wall = stride.wall,
                   .arrival = wall.normal};
    if (search->record) {
        route_record_vertex(search->probe->memory, search->record, stride.vertex);
        search->is_walled_in |= lr_hash_set_has(&search->record->walled_in, stride.name);
    }
    return lr_hash_set_add(search->probe->memory, &search->walked, stride.name);
}

// Where a stretch passes nearest to the goal, on the goal's side of the wall.
static void add_lookout(Search *search, uint32_t previous, Vec from, Vec to, const Wall *wall) {
    double margin = END_SLOP * search->probe->tolerance;
    Vec heading = wall_heading(wall), offset = sub(search->goal, from);
    double along = dot(offset, heading), length = distance(from, to);
    if (dot(offset, wall->normal) < -margin || along < -margin || along > length + margin) return;
    add_stop(search, previous, (Stop){.point = add_scaled(from, heading, clamp(along, 0, length))});
}

static void walk_on(Search *search, uint32_t index, Wall wall) {
    Stop stop = search->stops.items[index], next;
    bool is_new = walk_stretch(search, stop.point, wall, &next);
    while (next.kind == STOP_HOLLOW && distance(stop.point, next.point) <= search->probe->tolerance) {
        if (!is_new) return;
        stop.kind = STOP_HOLLOW; // what seemed a corner is a seam
        wall = next.wall;
        is_new = walk_stretch(search, stop.point, wall, &next);
    }
    // A row of flush tiles is one leg, with no look back from each seam.
    bool is_straight = max_norm(sub(stop.arrival, wall.normal)) < RELATIVE_TOLERANCE;
    if (!is_straight) settle(search, index);
    uint32_t previous = is_straight ? stop.previous : index;
    if (is_new) {
        add_stop(search, previous, next);
        add_lookout(search, previous, stop.point, next.point, &wall);
    }
    // A goal in a cusp may lie beyond the hollow at which the walk turns back.
    Edge edge = {.from = wall.end, .to = wall.other_end, .radius = wall.radius};
    bool faces_goal = stop.kind == STOP_HOLLOW
                          ? is_goal_on(search, &edge)
                          : stop.kind == STOP_CORNER && dot(wall.normal, sub(search->goal, stop.point)) >= 0;
    if (!is_straight && faces_goal) head_for_goal(search, index, distance(stop.point, next.point));
}

// False once the search is over, with or without a way.
static bool expand(Search *search) {
    if (search->has_arrived || search->is_walled_in || search->open.count == 0 || probe_failed(search->probe))
        return false;
    uint32_t index = heap_pop(&search->open);
    Stop stop = search->stops.items[index];
    if (stop.kind == STOP_CORNER || stop.kind == STOP_HOLLOW) {
        walk_on(search, index, stop.wall);
    } else if (stop.kind == STOP_LANDING) {
        walk_on(search, index, lr_wall_at(&stop.hit, 1));
        walk_on(search, index, lr_wall_at(&stop.hit, -1));
    } else if (stop.kind == STOP_LOOKOUT) {
        settle(search, index);
        head_for_goal(search, index, distance(stop.point, search->stops.items[stop.previous].point));
    } else {
        settle(search, index);
        search->has_arrived = search->stops.items[index].cost <= stop.cost;
        search->arrival = index;
        if (!search->has_arrived) enqueue(search, index);
    }
    return true;
}

static Search start_search(const Probe *probe, Vec from, Vec to, double radius, RouteRecord *record) {
    Search search = {.probe = probe, .radius = radius, .goal = to, .record = record};
    if (array_push(probe->memory, &search.stops, (Stop){.point = from})) enqueue(&search, 0);
    return search;
}

static void end_search(Search *search) {
    if (search->record) search->record->stops += search->stops.count;
    array_free(search->probe->memory, &search->stops);
    array_free(search->probe->memory, &search->open);
    lr_hash_set_free(search->probe->memory, &search->walked);
}

static bool append_way(const Search *search, Points *waypoints) {
    const Stop *stops = search->stops.items;
    uint32_t count = waypoints->count;
    for (uint32_t i = search->arrival; i != 0; i = stops[i].parent) count++;
    if (!array_reserve(search->probe->memory, waypoints, count + 1)) return false;
    waypoints->count = count + !same_point(stops[search->arrival].point, search->goal);
    waypoints->items[count] = search->goal;
    for (uint32_t i = search->arrival; i != 0; i = stops[i].parent)
        waypoints->items[--count] = stops[i].point;
    return true;
}

static bool find_way(const Probe *probe, Vec from, Vec to, double radius, RouteRecord *record,
                     Points *waypoints) {
    Search search = start_search(probe, from, to, radius, record),
           back = start_search(probe, to, from, radius, record);
    // If the goal is walled in, the search from there runs out first, and saves a walk round the whole level.
    // Once some walls are known to be out of reach, it starts at once, as it may soon come to one.
    uint32_t delay = record && record->walled_in.count > 0 ? 0 : BACK_DELAY;
    while (expand(&search) && (search.stops.count < BACK_SHARE * (back.stops.count + delay) ||
                               expand(&back) || back.has_arrived)) {
    }
    if (record && !search.has_arrived && !back.has_arrived)
        lr_hash_set_add_all(probe->memory, &record->walled_in, &back.walked);
    bool found = search.has_arrived && append_way(&search, waypoints);
    end_search(&search);
    end_search(&back);
    return found;
}

// The search keeps to the rectangle round the ellipse of the ways that are `excess` longer than the line. Its
// width is sqrt(excess * (excess + 2 * apart)). There `apart` counts only up to half of `excess`, or a long
// line through several doors would have room to go round their walls.
bool lr_route(const Probe *probe, Vec from, Vec to, double radius, double excess, RouteRecord *record,
              Points *waypoints) {
    if (excess == INFINITY) return find_way(probe, from, to, radius, record, waypoints);
    double apart = distance(from, to);
    Vec half = {(apart + excess) / 2, sqrt(excess * (excess + 2 * min_of(apart, excess / 2))) / 2};
    Pen pen;
    pen_shut(&pen, probe, lerp(from, to, 0.5), unit_or(sub(to, from), (Vec){1, 0}), half, radius);
    bool found = find_way(&pen.probe, from, to, radius, record, waypoints);
    pen_open(&pen);
    return found;
}

// To pass a solid on its far side, the centre would have to leave the line by more than the radius.
bool lr_route_along(const Probe *probe, Vec start, Vec from, Vec to, double radius, Points *waypoints) {
    Vec axis = unit_or(sub(to, start), (Vec){1, 0}), offset = sub(from, start);
    Vec half = {distance(start, to) / 2 + max_of(-dot(axis, offset), 0) + radius,
                max_of(radius, fabs(cross(axis, offset)))};
    Pen pen;
    pen_shut(&pen, probe, lerp(start, to, 0.5), axis, half, radius);
    bool found = find_way(&pen.probe, from, to, radius, NULL, waypoints);
    pen_open(&pen);
    return found;
}
