// How long a step may be. It must be short beside the turning of every taut leg, and beside every sway and
// bounce. Only relative velocities count, so a swing that travels takes the same steps as one at rest.
#include "dynamics/island/carriers.h"

#define MAX_LEG_TURN 0.05     // radians that a taut leg turns in a step
#define MAX_CATCH_TURN 0.005  // and in the step in which a solid body runs into it
#define MAX_SWAY_PHASE 0.4    // and that a body advances in its sway on a loaded leg
#define MAX_SPRING_PHASE 0.15 // or in its bounce on a bungee

// In seconds. A stiffer spring than the second allows is stepped implicitly.
#define SHORTEST_STEP (1 / 4000.0)
#define SHORTEST_SPRING_STEP 1e-3

// A large island has a longer shortest step, in proportion to its bodies, so that an impact cannot make a
// frame of a net many times slower. Its legs then turn further, which costs it some energy.
#define CRASH_COARSENESS 3 // more again for several bodies among contacts, which lose energy anyway

// A tension of more than this many times the load is that of ropes in a straight line, which no step
// resolves.
#define MAX_LEVERAGE 32

// Seconds by which a step outlasts the impact that it ends at.
#define BOUNCE_TIME 1e-5

// The leg that leaves a node, or what is left of it at the body's end if it catches a corner in the step.
static double next_lever(Island *island, const IslandRope *rope, uint32_t index, const IslandBody *body,
                         bool is_at_start, double travel) {
    const Node *node = &rope->path.nodes.items[index];
    Vec from = node_contact(is_at_start ? node : node + 1, node->direction),
        direction = mul(node->direction, is_at_start ? 1 : -1);
    // Corners further off leave a lever that is long enough.
    double lever = min_of(node->leg, travel / MAX_LEG_TURN);
    Region region = {from, add_scaled(from, direction, lever), travel + rope->path.radius};
    lr_find_rope_surfaces(island, rope, region, 0, 0);
    FOR_EACH_IN(CarriedEdge, surface, island->surfaces) {
        Vec offset = sub(surface->edge.from, from);
        double along = dot(offset, direction);
        if (surface->edge.has_corner && surface->carrier.body != body && along > 0 &&
            fabs(cross(offset, direction)) < region.reach + surface->edge.radius)
            lever = min_of(lever, along);
    }
    return max_of(lever, body->body->clearance / 4);
}

static double longest_for_turns(Island *island, const IslandRope *rope, double step) {
    for (uint32_t i = 0; i + 1 < rope->path.nodes.count; i++) {
        const IslandBody *bodies[2] = {node_body(island, rope, i), node_body(island, rope, i + 1)};
        if (!bodies[0] && !bodies[1]) continue;
        double speed = fabs(cross(sub(node_velocity(island, rope, i + 1), node_velocity(island, rope, i)),
                                  rope->path.nodes.items[i].direction));
        for (int end = 0; end < 2 && speed * LONGEST_STEP > rope->slop; end++) {
            if (bodies[end])
                step = min_of(step,
                              MAX_LEG_TURN *
                                  next_lever(island, rope, i, bodies[end], end == 0, speed * LONGEST_STEP) /
                                  speed);
        }
    }
    return step;
}

static bool stays_slack(const Island *island, const IslandRope *rope) {
    if (rope->rope->settings.min_length > 0 || rope->pull > 0) return false;
    if (rope->limit == INFINITY) return true;
    double speed = 0;
    for (uint32_t i = 1; i < rope->path.nodes.count; i++)
        speed += distance(node_velocity(island, rope, i), node_velocity(island, rope, i - 1));
    return -rope_excess(rope) > 2 * LONGEST_STEP * speed + rope->slop;
}

// A rope has no row for a solid body until it wraps it, so a step must end soon after they meet.
static double time_to_catch(const Island *island, const IslandRope *rope) {
    double time = INFINITY;
    FOR_EACH_NEIGHBOUR(island, rope->limit < INFINITY ? rope->first_solid : 0, solid) {
        const IslandBody *body = &island->bodies.items[solid->index];
        Vec offset = sub(lr_path_nearest(&rope->path, body->position).point, body->position),
            way = unit_or(offset, offset);
        double gap = norm(offset) - body->body->radius - rope->path.radius, speed = 0;
        if (gap <= rope->slop) continue;
        for (uint32_t i = 0; i < rope->path.nodes.count; i++)
            speed = max_of(speed, dot(sub(body->velocity, node_velocity(island, rope, i)), way));
        double depth = max_of(MAX_CATCH_TURN * path_length(&rope->path), -rope_excess(rope) / 2);
        if (speed > 0) time = min_of(time, (gap + depth) / speed);
    }
    return time;
}

// A mass m on a leg of length l and tension T sways at  sqrt(T / (m l)),  and on a spring at  sqrt(k / m).
static double longest_for_rope(Island *island, const IslandRope *rope, double weight, double energy) {
    double step = min_of(LONGEST_STEP, time_to_catch(island, rope)),
           inverse_mass = lr_rope_inverse_mass(island, rope);
    if (inverse_mass == 0 || stays_slack(island, rope)) return step;
    double lever = lr_rope_lever(island, rope),
           pull = min_of(rope->pull, MAX_LEVERAGE * (weight + energy / lever));
    if (pull > 0) step = min_of(step, MAX_SWAY_PHASE * sqrt(lever / (pull * inverse_mass)));
    if (rope->is_elastic) {
        const LariatRopeSettings *settings = &rope->rope->settings;
        double rate =
            max_of(sqrt(settings->stiffness * inverse_mass), settings->stretch_damping * inverse_mass);
        step = min_of(step, max_of(MAX_SPRING_PHASE / rate, SHORTEST_SPRING_STEP));
    }
    return longest_for_turns(island, rope, step);
}

// A bounce happens at the end of a step, so a step should end just after an impact.
static double time_to_bounce(Island *island, const IslandBody *body) {
    BodyContact contact;
    double share;
    if (!lr_first_contact(island, body, &contact, &share)) return INFINITY;
    Vec drift = sub(body->velocity, carrier_velocity(island, &contact.carrier, body->position));
    double speed = -dot(drift, contact.normal), pressure = contact_pressure(island, &contact),
           gap = max_of(contact.gap, 0);
    if (contact_restitution(island, &contact) * speed <= max_of(pressure * LONGEST_STEP, 1e-3 * norm(drift)))
        return INFINITY;
    return 2 * gap / (speed + sqrt(max_of(speed * speed + 2 * pressure * gap, 0))) + BOUNCE_TIME;
}

static double time_to_any_bounce(Island *island) {
    double time = INFINITY;
    FOR_EACH_BODY(island, body) {
        body->shift = mul(add_scaled(body->velocity, body->acceleration, island->step / 2), island->step);
        body->first_contact = 0;
    }
    FOR_EACH_BODY(island, body) {
        if (body->body->restitution > 0) time = min_of(time, time_to_bounce(island, body));
    }
    return time;
}

static double coarseness(const Island *island) {
    double bodies = island->bodies.count;
    return max_of(bodies / FINE_ISLAND, 1) * (island->has_contacts && bodies > 2 ? CRASH_COARSENESS : 1);
}

// No more steps are taken than there is work left for.
static double shortest_step(const Island *island, double last_work) {
    const RowSystem *system = &island->system;
    if (rows_are_rough(system)) return LONGEST_STEP;
    double affordable = island->left * last_work / (system->work_limit - system->work);
    return min_of(max_of(SHORTEST_STEP * coarseness(island), lr_island_is_landing(island) ? affordable : 0),
                  LONGEST_STEP);
}

double lr_island_next_step(Island *island, double last_work, int *timed_bounces) {
    double longest = island->step = island->driver_step = LONGEST_STEP, weight = 0, energy = 0;
    FOR_EACH_BODY(island, body) {
        if (!is_dynamic(body) || island->ropes.count == 0) continue;
        weight += body->body->mass * norm(body->acceleration);
        energy += body->body->mass * dot(body->velocity, body->velocity);
    }
    double shortest = shortest_step(island, last_work);
    FOR_EACH_ROPE(island, rope) {
        if (longest > shortest) longest = min_of(longest, longest_for_rope(island, rope, weight, energy));
    }
    // What is left is cut into equal steps. Rounding must not add one.
    double step = island->left / max_of(ceil(island->left / max_of(longest, shortest) - 1e-6), 1);
    island->step = island->driver_step = step;
    double bounce =
        *timed_bounces > 0 && island->bodies.count <= FINE_ISLAND ? time_to_any_bounce(island) : INFINITY;
    if (bounce > step - BOUNCE_TIME) return step;
    --*timed_bounces;
    return bounce;
}
