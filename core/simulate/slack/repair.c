// Bringing slack home after an obstacle has appeared in it. A lobe is acted on only while its loopK is not 0,
// so a rope that merely grazes the obstacle is left alone.
#include "geometry/cast.h"
#include "simulate/slack/slack.h"

#define PULL_RATE 14.0 // the share of its way home that a bead covers in a second
#define LEAST_PULL 4.0 // spacings that the way counts as, so that it does arrive

// Seconds after which the pull takes in more beads, and after which the slack is laid anew.
#define WHOLE_LOBES_AFTER 0.25
#define WHOLE_ROPE_AFTER 0.45
#define GIVE_UP_AFTER 0.8

typedef struct {
    bool *is_wound; // for each bead
    bool any;
} Winding;

static void mark_wound(void *context, const Lobe *lobe) {
    Winding *wound = context;
    if (lobe->defect == 0 || lobe->loop_k == 0) return;
    wound->any = true;
    for (uint32_t i = lobe->first_bead; i <= lobe->last_bead; i++) wound->is_wound[i] = true;
}

static bool find_wound_beads(Workspace *work, const Slack *slack, const Solver *solver, Winding *wound) {
    *wound = (Winding){workspace_bytes(work, slack->masses.count * sizeof(bool)), false};
    if (!wound->is_wound) return false;
    for (uint32_t i = 0; i < slack->masses.count; i++) wound->is_wound[i] = false;
    lr_slack_lobes(work, slack, solver, mark_wound, wound);
    return !work->memory.failure;
}

static void shift_bead(Workspace *work, Slack *slack, uint32_t index, Vec shift) {
    Planes planes = {0};
    lr_strand_move(work, &slack->strand, index, &shift, &planes);
    slack->masses.items[index].velocity = (Vec){0, 0};
}

// The three-way rule: a bead inside a solid leaves along the chord to its bookmark; a wound one that a solid
// hides from its bookmark or a neighbour is pulled toward the bookmark; any other stays. What remains after a
// while is pulled anyway.
static void draw_home(Workspace *work, Slack *slack, const Solver *solver, const Winding *wound, double dt) {
    Probe probe = workspace_probe(work, PLAIN_CACHE, solver->viewer, solver->tolerance);
    const Bead *beads = slack->strand.beads.items;
    double radius = slack->strand.radius;
    for (uint32_t i = 1; i + 1 < slack->masses.count && !work->memory.failure; i++) {
        Vec point = beads[i].point, bookmark = lr_slack_bookmark(slack, solver, i),
            home = sub(bookmark, point);
        bool is_pulled = slack->repair_time > (wound->is_wound[i] ? WHOLE_LOBES_AFTER : WHOLE_ROPE_AFTER);
        if (wound->is_wound[i] && !is_pulled) {
            is_pulled = !lr_rope_fits(&probe, point, bookmark, 0) ||
                        !lr_rope_fits(&probe, beads[i - 1].point, point, 0) ||
                        !lr_rope_fits(&probe, point, beads[i + 1].point, 0);
        }
        if (is_pulled) {
            double travel = PULL_RATE * dt * max_of(norm(home), LEAST_PULL * slack->spacing);
            shift_bead(work, slack, i, mul(home, min_of(travel / norm(home), 1)));
        }
        Hit rim;
        if (!probe_is_open(&probe, beads[i].point, radius / 2)) {
            if (!lr_cast(&probe, bookmark, beads[i].point, radius, &rim)) rim.point = bookmark;
            shift_bead(work, slack, i, sub(rim.point, beads[i].point));
        }
    }
}

// False if a link has no way, or the detours would double the slack's length. Without that limit, every link
// that crosses a maze could search the whole of it.
static bool route_links(Workspace *work, Slack *slack) {
    Strand *strand = &slack->strand;
    double spare = slack->deployed;
    for (uint32_t i = 0; i + 1 < strand->beads.count && spare >= 0; i++) {
        double length = strand_link(strand, i).length;
        if (!lr_strand_route_link(work, strand, i)) return false;
        spare -= strand_link(strand, i).length - length;
    }
    return spare >= 0;
}

// Lets the beads see the newcomers, if they are all outside them and on the taut path's side.
static void try_to_settle(Workspace *work, Slack *slack, const Solver *solver) {
    Strand *strand = &slack->strand;
    Probe probe = workspace_probe(work, PLAIN_CACHE, solver->viewer, solver->tolerance);
    for (uint32_t i = 0; i < strand->beads.count; i++) {
        if (!probe_is_open(&probe, strand->beads.items[i].point, strand->radius / 2)) return;
    }
    uint64_t unborn = strand->unborn;
    strand->unborn = 0;
    lr_strand_forget(strand);
    if (route_links(work, slack) && lr_strand_matches(work, strand, &solver->path)) return;
    strand->unborn = unborn;
    TreeSearch search;
    lr_slack_find_newcomers(work, slack, solver, &search);
    for (const Shape *shape; (shape = lr_slack_next_newcomer(work, slack, &search));)
        lr_strand_lose(work, strand, shape->obstacle);
    lr_strand_forget(strand);
}

static void settle_if_unwound(Workspace *work, Slack *slack, const Solver *solver) {
    Winding wound;
    if (find_wound_beads(work, slack, solver, &wound) && !wound.any) try_to_settle(work, slack, solver);
}

void lr_slack_adapt(Workspace *work, Slack *slack, const Solver *solver, const Shape *gone,
                    const Shape *fresh) {
    if (fresh && (!slack->strand.unborn || fresh->birth < slack->strand.unborn)) {
        slack->strand.unborn = fresh->birth; // an old shape is new to a rope that has stopped ignoring it
        slack->repair_time = 0;
    }
    if (gone) lr_strand_lose(work, &slack->strand, gone->obstacle);
    if (slack->strand.unborn) settle_if_unwound(work, slack, solver);
    // The path's detour may have changed sides on an older solid too, and no bead can follow it through that.
    if (slack->strand.unborn && !lr_strand_matches(work, &slack->strand, &solver->path))
        lr_slack_lock(&work->memory, slack);
    if (gone || slack->strand.unborn) slack_wake(slack);
}

void lr_slack_repair(Workspace *work, Slack *slack, const Solver *solver, double dt) {
    slack->repair_time += dt;
    Winding wound;
    if (!find_wound_beads(work, slack, solver, &wound)) return;
    draw_home(work, slack, solver, &wound, dt);
    settle_if_unwound(work, slack, solver);
    if (slack->strand.unborn && slack->repair_time > GIVE_UP_AFTER) lr_slack_lock(&work->memory, slack);
}
