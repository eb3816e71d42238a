// One pass of the slack's step among the solids: the surfaces that hold its beads, the solve, and the beads'
// swept moves.
#include "simulate/slack/system.h"
#include "simulate/strand/glide.h"

static SlackLane start_resting(SlackLane own) {
    if (!own.at->is_resting) {
        Lane zero = lane_of(0);
        own.at->springs = (Block){zero, zero, zero};
        own.at->support = (Pair){zero, zero};
        FOR_EACH_LANE(lane) own.at->is_foot[lane] = false;
        own.at->is_resting = true;
    }
    return own;
}

// How far the bead has slid along its first surface, in the passes before.
static double slid(const SlackSystem *system, uint32_t bead) {
    Vec moved = sub(system->slack->strand.beads.items[bead].point, VEC(slack_bead_lane(system, bead), start));
    return cross(system->slack->masses.items[bead].contacts.normals[0], moved);
}

static inline void add_spring(SlackLane own, Vec direction, double stiffness, double force) {
    Vec scaled = mul(direction, stiffness);
    ITEM(own, springs.xx) += scaled.x * direction.x;
    ITEM(own, springs.xy) += scaled.x * direction.y;
    ITEM(own, springs.yy) += scaled.y * direction.y;
    ITEM(own, support.x) += force * direction.x;
    ITEM(own, support.y) += force * direction.y;
}

static void weigh(const Workspace *work, const SlackSystem *system, RestingBead *resting) {
    const Contacts *contacts = &system->slack->masses.items[resting->bead].contacts;
    if (!contacts->pressing) return;
    SlackLane own = start_resting(slack_bead_lane(system, resting->bead));
    for (int k = 0; k < contacts->pressing; k++)
        add_spring(own, contacts->normals[k], system->stiffness, -system->stiffness * contacts->rooms[k]);
    if (system->friction.coefficient == 0) return;
    Rubbing rubbing = resting->rubbing = contacts_rubbing(work, &system->friction, contacts, 1);
    add_spring(own, perp(contacts->normals[0]), rubbing.stiffness,
               rubbing.force - rubbing.stiffness * slid(system, resting->bead));
}

// An arch stands on two links that each have one bead on a floor. They give way, and it sinks flat.
static void find_feet(const SlackSystem *system) {
    for (uint32_t k = 0; k < system->resting_count; k++) {
        uint32_t bead = system->resting[k].bead;
        if (!is_on_floor(system, bead)) continue;
        for (uint32_t other = bead - 1; other <= bead + 1; other += 2) {
            if (is_on_floor(system, other)) continue;
            SlackLane link = start_resting(slack_link_lane(system, other < bead ? other : bead));
            link.at->is_foot[link.lane] = true;
        }
    }
}

// Lets go of the surfaces that pull, takes up those that the bead runs into, and notes the friction.
static inline void judge(const Workspace *work, const SlackSystem *system, RestingBead *resting) {
    Contacts *contacts = &system->slack->masses.items[resting->bead].contacts;
    Vec shift = system->moves[resting->bead].shift;
    double depth = -dot(contacts->normals[0], shift) - contacts->rooms[0];
    if (system->friction.coefficient > 0 && contacts->pressing && depth >= 0) {
        contacts->pressure = (float)(system->stiffness * depth / system->force_unit);
        double along = slid(system, resting->bead) + cross(contacts->normals[0], shift);
        resting->friction =
            (float)(lr_contacts_rub(work, &system->friction, contacts, resting->rubbing, along) /
                    system->force_unit);
    }
    if (contacts->count == 1 && contacts->pressing == (depth >= 0)) return;
    for (int k = contacts->pressing; k-- > 0;) {
        if (dot(contacts->normals[k], shift) + contacts->rooms[k] > 0) lr_contacts_release(contacts, k);
    }
    for (int k = contacts->pressing; k < contacts->count; k++) {
        if (dot(contacts->normals[k], shift) + contacts->rooms[k] < 0) lr_contacts_press(contacts, k);
    }
}

void lr_slack_keep_friction(const SlackSystem *system) {
    for (uint32_t k = 0; k < system->resting_count; k++) {
        Contacts *contacts = &system->slack->masses.items[system->resting[k].bead].contacts;
        contacts->friction = system->resting[k].friction;
        contacts->carry *= (float)(1 - system->friction.share);
    }
}

// A little at a time, so that the processor never waits for room to ask.
static inline void prefetch_bead(const Slack *slack, uint32_t index) {
    prefetch(&slack->strand.beads.items[index], sizeof(Bead));
    prefetch(&slack->masses.items[index], sizeof(Mass));
    if (index % BEADS_PER_CACHE == 1)
        array_prefetch(&slack->strand.caches.items[index / BEADS_PER_CACHE].nearby.edges);
}

static void move_beads(Workspace *work, const SlackSystem *system, const Slack *next) {
    Strand copy = system->slack->strand, *strand = &copy; // stays in registers, and shares the beads
    Mass *masses = system->slack->masses.items;
    BeadMove *moves = system->moves;
    const Glide glide = glide_of(work, &system->slack->strand);
    bool is_open_behind = strand_stays_open(strand, moves, 0);
    for (uint32_t i = 1, last = system->last; i < last; i++) {
        if (next && i < next->masses.count) prefetch_bead(next, i);
        bool is_open_ahead = strand_stays_open(strand, moves, i);
        if (is_open_behind && is_open_ahead && !masses[i].contacts.count) {
            strand_drift(strand, i, moves[i].shift, moves[i].travel);
        } else {
            moves[i].shift = glide_move(&glide, i, moves[i].shift, &masses[i].contacts);
        }
        is_open_behind = is_open_ahead;
    }
}

void lr_slack_run_pass(Workspace *work, SlackSystem *system, double reach, const Slack *next) {
    if (next) array_prefetch(&next->strand.caches);
    Mass *masses = system->slack->masses.items;
    RestingBead *resting = system->resting;
    for (uint32_t i = 1, last = system->last; i < last; i++) {
        if (!masses[i].contacts.count) continue;
        contacts_renew(work, &system->slack->strand, i, &masses[i].contacts);
        *resting = (RestingBead){.bead = i};
        weigh(work, system, resting++);
    }
    system->resting_count = (uint32_t)(resting - system->resting);
    if (system->heaviness > 0) find_feet(system);
    double longest = lr_slack_system_solve(system);
    for (uint32_t k = 0; k < system->resting_count; k++) judge(work, system, &system->resting[k]);
    for (uint32_t i = 1; i < system->last && longest > reach; i++) {
        system->moves[i].shift = mul(system->moves[i].shift, reach / longest);
        system->moves[i].travel *= reach / longest;
    }
    move_beads(work, system, next);
}
