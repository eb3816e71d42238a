// Projection mends positions alone, by Newton's method on the ropes' lengths. Each round is a step of unit
// time from rest, with the drivers held still, so that a body's velocity in it is its shift.
//
// Straight rows are cheap, and end exactly at the limits. But they know nothing of the length that a leg
// gains by turning, so they throw each kink of a long string from side to side. In a crash the rows therefore
// get bends. The problem is then convex, and one solve meets it whole, with a little to spare.
#include "dynamics/island/carriers.h"

#define MAX_ROUND_TURN 0.5 // radians that a leg turns in one round, beyond which its row means nothing

// Near a solid body, a round moves others by at most this share of their radius, or a pixel. The real ones
// follow one at a time, and would otherwise squeeze the ropes between them.
#define MAX_ROUND_SHIFT 0.5

// A round is poor if it leaves more than this share of the error.
#define POOR_ROUND 0.3

// A bent round has a row for each surface within this many times the worst error, so that it need not be
// solved again for those that it runs into.
#define SPECULATIVE_REACH 10

// A round is idle unless it mends this share of the error, or of a body's size if that is less.
#define LEAST_PROGRESS 1e-4

// A rope has a part in the error if it has this share of it.
#define CULPRIT_SHARE 1e-3

enum {
    MAX_IDLE_ROUNDS = 4,
    WEIGHTED_ROUNDS = 16, // after which all masses count alike
    MAX_SWEEPS = 6,       // in a round
};

double lr_rope_error(const IslandRope *rope) {
    double shortness = rope_least_length(rope) - path_length(&rope->path);
    double error = rope->is_elastic ? shortness : max_of(rope_excess(rope), shortness);
    return error > rope->slop / 2 ? error : 0;
}

static double new_error(const IslandRope *rope) {
    double error = lr_rope_error(rope) - rope->allowance;
    return error > rope->slop / 2 && !rope->is_excused ? error : 0;
}

static double worst_rope_error(const Island *island) {
    double worst = 0;
    FOR_EACH_ROPE(island, rope) worst = max_of(worst, new_error(rope));
    return worst;
}

void lr_island_allow_old_errors(Island *island) {
    FOR_EACH_ROPE(island, rope) {
        const Rope *real = rope->rope;
        rope->allowance =
            real->base.is_enlisted ? min_of(real->before.error, lr_rope_error(rope)) : lr_rope_error(rope);
    }
}

double lr_island_error(Island *island) {
    double total = island->neighbours.count > 0 ? lr_island_overlap(island) : 0;
    FOR_EACH_ROPE(island, rope) {
        double error = new_error(rope);
        if (error > 0 && lr_rope_can_yield(island, rope)) total += error;
    }
    return total;
}

static Vec solved_velocity(const Island *island, const IslandBody *body) {
    return body ? island->system.dofs.items[body->dof].velocity : (Vec){0, 0};
}

// How much of the shifts can be taken.
static double trusted_share(const Island *island, double travel) {
    double share = 1, least_stride = travel < INFINITY ? max_of(2 * travel / SHORT_PROJECTION, 1) : 1;
    FOR_EACH_ROPE(island, rope) {
        uint32_t row = rope->first_section < rope->end_section
                           ? island->sections.items[rope->first_section].row
                           : NO_ROW;
        if ((island->is_bent || rows_impulse(&island->system, row) == 0) &&
            rows_impulse(&island->system, rope->push_row) == 0)
            continue;
        double swing = 0;
        for (uint32_t i = 0; i + 1 < rope->path.nodes.count; i++) {
            Vec shift = sub(solved_velocity(island, node_body(island, rope, i + 1)),
                            solved_velocity(island, node_body(island, rope, i)));
            swing = max_of(swing, fabs(cross(rope->path.nodes.items[i].direction, shift)));
        }
        if (swing > 0) share = min_of(share, MAX_ROUND_TURN * lr_rope_lever(island, rope) / swing);
    }
    FOR_EACH_BODY(island, body) {
        double shift = norm(solved_velocity(island, body));
        bool is_walker = body->velocity.x != 0 || body->velocity.y != 0;
        if (island->neighbours.count > 0 && !is_walker && shift > 0)
            share = min_of(share, max_of(MAX_ROUND_SHIFT * body->body->clearance, least_stride) / shift);
        if (shift > 0)
            share = min_of(share, max_of(travel - distance(body->position, body->projected_from), 0) / shift);
    }
    return share;
}

void lr_island_slide_grips(Island *island, double time) {
    FOR_EACH_ROPE(island, rope) {
        if (!rope->slide_dof) continue;
        IslandRope *next = island_next_span(island, rope, LARIAT_HAND);
        double amount =
            clamp(island->system.dofs.items[rope->slide_dof].velocity.x * time, -rope->limit, next->limit);
        rope->limit += amount;
        next->limit -= amount;
        rope->slid += amount;
    }
}

double lr_island_take_round(Island *island, double travel) {
    double furthest = 0, share = 0;
    island->mass = 0;
    FOR_EACH_BODY(island, body) {
        body->shift = (Vec){0, 0};
        if (is_dynamic(body)) island->mass += body->mass;
    }
    lr_find_contacts(island, island->is_bent ? SPECULATIVE_REACH * worst_rope_error(island) : 0);
    for (int sweeps = MAX_SWEEPS, again = true; again; sweeps--) {
        lr_island_list_rows(island, PHASE_PROJECT);
        if (island->is_bent) {
            lr_rows_solve_bent(island_memory(island), &island->system, island->tolerance / 4);
        } else {
            lr_rows_solve(island_memory(island), &island->system, island->tolerance / 4);
        }
        if (has_failed(island->world)) return 0;
        share = trusted_share(island, travel);
        FOR_EACH_BODY(island, body) body->shift = mul(solved_velocity(island, body), share);
        again = lr_sweep_contacts(island, sweeps > 0);
    }
    FOR_EACH_BODY(island, body) furthest = max_of(furthest, max_norm(body->shift));
    FOR_EACH_ROPE(island, rope)
        furthest = max_of(furthest, share * fabs(island->system.dofs.items[rope->slide_dof].velocity.x));
    island->has_contacts |= island->contacts.count > 0;
    lr_island_slide_grips(island, share);
    lr_island_advance(island);
    lr_island_keyframe(island);
    return furthest;
}

// A light body between a heavy one and its anchor is thrown from side to side, round after round.
static void level_masses(Island *island) {
    FOR_EACH_BODY(island, body) body->mass = is_dynamic(body) ? 1 : INFINITY;
}

// However much work is spent, a projection gets its first rounds.
static bool must_stop(const Island *island, int round) {
    int first_rounds = rows_are_rough(&island->system) ? 1 : SHORT_PROJECTION;
    return lr_island_defers_projection(island) || (round >= first_rounds && lr_island_is_spent(island));
}

static double converge(Island *island, int rounds, double travel) {
    double error = lr_island_error(island), least = error;
    double size = max_of(island->bodies.items->body->clearance, 1e6 * island->tolerance);
    bool was_poor = false;
    for (int round = 0, idle = 0; error > 0 && idle < MAX_IDLE_ROUNDS && round < rounds; round++) {
        if (must_stop(island, round)) break;
        island->is_bent = (rows_are_rough(&island->system) || (was_poor && lr_island_is_landing(island))) &&
                          worst_rope_error(island) > 0;
        if (lr_island_take_round(island, travel) <= island->tolerance || has_failed(island->world)) break;
        error = lr_island_error(island);
        idle = error < least - LEAST_PROGRESS * min_of(least, size) ? 0 : idle + 1;
        if (idle > 0 || round == WEIGHTED_ROUNDS) level_masses(island);
        was_poor |= error > POOR_ROUND * least;
        least = min_of(least, error);
    }
    island->is_bent = false;
    return error;
}

// A tug of war that cannot be won must not leave the other ropes stretched.
static double converge_or_give_up(Island *island, double error, int rounds, double travel) {
    FOR_EACH_ROPE(island, rope) rope->is_culprit = new_error(rope) > CULPRIT_SHARE * error;
    if (converge(island, rounds, travel) == 0) return 0;
    FOR_EACH_ROPE(island, rope) rope->is_excused |= rope->is_culprit;
    converge(island, SHORT_PROJECTION, 2 * travel);
    FOR_EACH_ROPE(island, rope) rope->is_excused &= !rope->is_culprit;
    return lr_island_error(island);
}

double lr_island_project(Island *island, int rounds, double travel) {
    double error = lr_island_error(island), step = island->step, mass = island->mass;
    if (error == 0) return 0;
    island->step = 1;
    island->driver_step = island->momentum = 0;
    FOR_EACH_BODY(island, body) {
        body->kept_velocity = body->velocity;
        body->kept_mass = body->mass;
        body->velocity = (Vec){0, 0};
        body->projected_from = body->position;
    }
    error = converge_or_give_up(island, error, rounds, travel);
    FOR_EACH_BODY(island, body) {
        body->velocity = body->kept_velocity;
        body->mass = body->kept_mass;
    }
    island->step = step;
    island->mass = mass;
    return error;
}
