// One backward-Euler step of the slack, solved directly: the beads' shifts obey a block-tridiagonal system.
// Masses are 1 and the unit of time is the step, so a force is the shift that it would give a free bead.
#include "simulate/slack.h"

#define STIFFNESS 1e4 // of links and contacts, in a step of 1/60 s
#define SMOOTHING 0.3 // resists turning a link, which keeps zigzags out
#define MAX_SHIFT 2.0 // spacings in one pass: further, and the linear model means nothing

// A joint resists the part of its bend that is beyond a free amount, in radians or near enough. That amount
// widens as the rope settles: loops stay round while it is handled, and do not go on creeping open
// afterwards.
#define BEND_STIFFNESS 0.1
#define FREE_BEND 0.35
#define SETTLED_FREE_BEND 0.9
#define SETTLING_TIME 2.0

// No real rope is perfectly straight. Without this bend at each joint, a push along it would have no side to
// bow to.
#define CROOK 0.003

enum { MAX_PASSES = 4 }; // passes after the first run only while the rope is stretched

typedef struct {
    double xx, xy, yy;
} Symmetric;

typedef struct {
    Vec x, y; // rows
} Matrix;

typedef struct {
    Link link;      // to the next bead
    double rest;    // its length by the end of the step
    double across;  // its stiffness against turning
    Vec wish;       // what is left of the bead's free flight
    Vec moved;      // so far in this step
    double room[2]; // to each surface that the bead presses on
    Matrix follows; // the bead's shift is `shift + follows * (the next bead's)`
    Vec shift;
} Row;

typedef struct {
    Workspace *work;
    Slack *slack;
    Row *rows;
    uint32_t last; // the hand's bead
    double stiffness, smoothing, spacing;
    double force_unit; // from a stored tension to this step's units
} System;

static Vec apply(Matrix m, Vec v) {
    return (Vec){dot(m.x, v), dot(m.y, v)};
}

static Vec apply_transposed(Matrix m, Vec v) {
    return add(mul(m.x, v.x), mul(m.y, v.y));
}

// Adds a spring of one stiffness along a unit direction and another across it.
static void add_spring(Symmetric *s, Vec direction, double along, double across) {
    Vec scaled = mul(direction, along - across);
    s->xx += across + scaled.x * direction.x;
    s->xy += scaled.x * direction.y;
    s->yy += across + scaled.y * direction.y;
}

// How the next bead's shift pulls on this one.
static Matrix coupling(const System *system, const Row *row) {
    double across = row->link.is_straight ? row->across : 0;
    Vec scaled = mul(row->link.leaving, system->stiffness - across);
    Matrix m = {mul(row->link.arriving, scaled.x), mul(row->link.arriving, scaled.y)};
    m.x.x += across;
    m.y.y += across;
    return m;
}

// Follows each of a bead's contacts to the surface that now faces the same way, and drops those that it has
// left.
static void renew_contacts(const System *system, uint32_t index) {
    Strand *strand = &system->slack->strand;
    Mass *mass = &system->slack->masses.items[index];
    const Edges *edges = lr_strand_edges(system->work, strand, index, 0);
    int kept = 0;
    for (int k = 0; k < mass->contacts; k++) {
        double least = 0.25 * system->spacing;
        Vec normal = mass->normals[k];
        if (!strand_find_surface(strand, edges, index, &normal, &least)) continue;
        if (kept > 0 && dot(normal, mass->normals[0]) > 0.99) continue;
        mass->normals[kept] = normal;
        system->rows[index].room[kept++] = least;
    }
    mass->contacts = kept;
}

// Returns the total by which the links are too long.
static double measure_links(const System *system) {
    double stretch = 0;
    for (uint32_t i = 0; i < system->last; i++) {
        Row *row = &system->rows[i];
        row->link = strand_link(&system->slack->strand, i);
        stretch += row->link.length - row->rest;
    }
    return stretch;
}

static void eliminate(const System *system) {
    Row *rows = system->rows;
    const Mass *masses = system->slack->masses.items;
    double stiffness = system->stiffness;
    Symmetric block = {0};
    Vec force = {0, 0};
    for (uint32_t i = 0; i < system->last; i++) {
        Row *row = &rows[i];
        const Link *link = &row->link;
        double lever = max_of(min_of(link->first_leg, link->last_leg), 0.3 * system->spacing);
        double pull = stiffness * (link->length - row->rest);
        row->across = system->smoothing + fabs(masses[i].tension) * system->force_unit / lever;
        Symmetric next = {1, 0, 1};
        add_spring(&next, link->arriving, stiffness, row->across);
        Vec next_force = add_scaled(row[1].wish, link->arriving, -pull);
        if (i > 0) {
            add_spring(&block, link->leaving, stiffness, row->across);
            force = add_scaled(force, link->leaving, pull);
            if (masses[i].contacts) renew_contacts(system, i);
            for (int k = 0; k < masses[i].contacts; k++) {
                add_spring(&block, masses[i].normals[k], stiffness, 0);
                force = add_scaled(force, masses[i].normals[k], -stiffness * row->room[k]);
            }
            double scale = 1 / (block.xx * block.yy - block.xy * block.xy);
            Matrix adjugate = {{block.yy, -block.xy}, {-block.xy, block.xx}}, c = coupling(system, row);
            Matrix product = {apply_transposed(c, adjugate.x), apply_transposed(c, adjugate.y)};
            row->follows = (Matrix){mul(product.x, scale), mul(product.y, scale)};
            row->shift = mul(apply(adjugate, force), scale);
            next.xx -= (c.x.x * product.x.x + c.y.x * product.y.x) * scale;
            next.xy -= (c.x.x * product.x.y + c.y.x * product.y.y) * scale;
            next.yy -= (c.x.y * product.x.y + c.y.y * product.y.y) * scale;
            next_force = add(next_force, apply_transposed(c, row->shift));
        }
        block = next;
        force = next_force;
    }
}

// Also notes the links' tensions and lets go of surfaces that pull. Returns the longest shift.
static double substitute(const System *system) {
    Row *rows = system->rows;
    Mass *masses = system->slack->masses.items;
    double longest = 0, to_stored = system->stiffness / system->force_unit;
    rows[0].shift = rows[system->last].shift = (Vec){0, 0};
    for (uint32_t i = system->last; i-- > 0;) {
        Row *row = &rows[i];
        Mass *mass = &masses[i];
        if (i > 0) row->shift = add(row->shift, apply(row->follows, row[1].shift));
        double growth = dot(row->link.arriving, row[1].shift) - dot(row->link.leaving, row->shift);
        mass->tension = to_stored * (row->link.length - row->rest + growth);
        longest = max_of(longest, dot(row->shift, row->shift));
        for (int k = mass->contacts; k-- > 0;) {
            if (dot(mass->normals[k], row->shift) + row->room[k] <= 0) continue;
            mass->contacts--;
            mass->normals[k] = mass->normals[mass->contacts];
            row->room[k] = row->room[mass->contacts];
        }
    }
    return sqrt(longest);
}

static void move_among_solids(const System *system, uint32_t index) {
    Row *row = &system->rows[index];
    Mass *mass = &system->slack->masses.items[index];
    Planes planes;
    planes.count = 0;
    for (int k = 0; k < mass->contacts; k++) planes_add(&planes, mass->normals[k], -row->room[k]);
    lr_strand_move(system->work, &system->slack->strand, index, &row->shift, &planes);
    for (; mass->contacts < planes.count && mass->contacts < 2; mass->contacts++) {
        mass->normals[mass->contacts] = planes.normals[mass->contacts];
    }
}

static void move_beads(const System *system, double scale) {
    Strand *strand = &system->slack->strand;
    Row *rows = system->rows;
    double travel = 0;
    bool was_open = false;
    for (uint32_t i = 0; i < system->last; i++) {
        Row *row = &rows[i];
        row[1].shift = mul(row[1].shift, scale);
        double next_travel = norm(row[1].shift);
        // Judged before either bead moves, but for the clearance that this one has already spent.
        bool is_open = strand_is_open(strand, i, row->link.length, max_of(travel, next_travel));
        if (i > 0) {
            if (was_open && is_open) {
                strand_drift(strand, i, row->shift, travel);
            } else {
                move_among_solids(system, i);
            }
            row->moved = add(row->moved, row->shift);
            row->wish = sub(row->wish, row->shift);
        }
        was_open = is_open;
        travel = next_travel;
    }
}

// An end that has pulled away is caught up with over all the steps of the update.
static void ease_end_link(const System *system, uint32_t link, double share) {
    Row *row = &system->rows[link];
    if (row->link.length > row->rest) row->rest += (1 - share) * (row->link.length - row->rest);
}

static void resist_bending(const System *system) {
    Row *rows = system->rows;
    double stiffness = BEND_STIFFNESS * system->spacing * system->stiffness / STIFFNESS;
    double free_bend =
        FREE_BEND + (SETTLED_FREE_BEND - FREE_BEND) * min_of(system->slack->idle_time / SETTLING_TIME, 1);
    for (uint32_t i = 1; i < system->last; i++) {
        Vec in = rows[i - 1].link.arriving, out = rows[i].link.leaving, change = sub(out, in);
        if (dot(change, change) <= free_bend * free_bend) continue;
        double torque = stiffness * sign_of(cross(in, out)) * (norm(change) - free_bend);
        Vec behind = mul(perp(in), -torque), ahead = mul(perp(out), -torque);
        rows[i - 1].wish = add(rows[i - 1].wish, behind);
        rows[i + 1].wish = add(rows[i + 1].wish, ahead);
        rows[i].wish = sub(rows[i].wish, add(behind, ahead));
    }
}

// Downhill, if there is gravity.
static void bow_under_compression(const System *system, Vec gravity) {
    const Mass *masses = system->slack->masses.items;
    for (uint32_t i = 1; i < system->last; i++) {
        if (masses[i].tension >= 0) continue;
        Row *row = &system->rows[i];
        Vec aside = perp(row->link.leaving);
        double push = -CROOK * masses[i].tension * system->force_unit;
        row->wish = add_scaled(row->wish, aside, sign_of(dot(aside, gravity)) * push);
    }
}

void lr_slack_integrate(Workspace *work, Slack *slack, Vec gravity, double dt, double share,
                        double allowance) {
    Mass *masses = slack->masses.items;
    uint32_t last = slack->masses.count - 1;
    Row *rows = workspace_bytes(work, (last + 1) * sizeof *rows);
    if (!rows || last < 2) return;
    double frames = 60 * dt, keeps = exp(-slack->damping * dt);
    System system = {
        work,   slack, rows, last, STIFFNESS * frames * frames, SMOOTHING * frames, slack_spacing(slack),
        dt * dt};
    for (uint32_t i = 0; i <= last; i++) {
        rows[i].wish = mul(add_scaled(mul(masses[i].velocity, keeps), gravity, dt), dt);
        rows[i].moved = (Vec){0, 0};
        rows[i].rest = masses[i].rest;
    }
    measure_links(&system);
    ease_end_link(&system, 0, share);
    ease_end_link(&system, last - 1, share);
    resist_bending(&system);
    bow_under_compression(&system, gravity);
    for (int pass = 1; !work->memory.failure; pass++) {
        eliminate(&system);
        double longest = substitute(&system);
        move_beads(&system, min_of(MAX_SHIFT * system.spacing / longest, 1));
        if (pass == MAX_PASSES || measure_links(&system) <= allowance) break;
    }
    for (uint32_t i = 1; i < last; i++) masses[i].velocity = mul(rows[i].moved, 1 / dt);
}
