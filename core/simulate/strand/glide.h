// The move of a bead that has at most one edge near it, as in the open, on a disc or on a long floor. That is
// most moves, and this makes them at a third of the cost of lr_contacts_move.
//
// Which of the two runs depends on what a cache happens to hold, so both must give the same bits.
#pragma once

#include "simulate/strand/contacts.h"
#include "simulate/strand/move.h"

// What all the moves of a strand's beads share.
typedef struct {
    Workspace *work;
    Strand *strand;
    Reaches reaches;
} Glide;

static inline Glide glide_of(Workspace *work, Strand *strand) {
    return (Glide){work, strand, strand_reaches(strand)};
}

// False, with nothing changed, if the move is not that simple.
static inline bool try_glide(const Glide *glide, uint32_t index, Vec *shift, Contacts *contacts) {
    const Strand *strand = glide->strand;
    const Reaches *reaches = &glide->reaches;
    const Nearby *nearby = &strand->caches.items[index / BEADS_PER_CACHE].nearby;
    Bead *bead = &strand->beads.items[index];
    if (nearby->edges.count > 1 || contacts->count > nearby->edges.count ||
        !nearby_is_current(nearby, glide->work->solids) ||
        !region_holds_disc(&nearby->region, bead->point, strand->horizon))
        return false;

    Vec made = *shift;
    if (contacts->count) { // its plane keeps the bead clear of the whole edge
        double height = -contacts->rooms[0], rise = dot(contacts->normals[0], made);
        if (!bead->has_fresh_contacts || height > strand->radius) return false;
        if (rise < height) made = add_scaled(made, contacts->normals[0], height - rise);
    }
    Vec to = add(bead->point, made), bulge = {0, 0};
    double travel = taxicab(made), clearance = strand->horizon - travel;
    if (2 * travel + reaches->close > strand->horizon) return false;
    const Edge *edge = nearby->edges.items;
    Contact after = {.gap = INFINITY};
    if (nearby->edges.count) after = edge_contact(edge, to);
    double room = after.gap - reaches->standoff;
    if (!contacts->count && min_of(room, room - dot(after.normal, made)) < 0) return false;
    if (after.gap < clearance) {
        clearance = max_of(after.gap, 0);
        bulge = bulge_over(strand, edge, after, room);
    }
    if (!spans_all(strand, reaches, index, to, clearance)) return false;

    bead->point = to;
    bead->clearance = clearance;
    bead->bulge = bulge;
    bead->has_fresh_contacts = true;
    *shift = made;
    double range = contacts->pressing ? reaches->range : IDLE_SHARE * reaches->range;
    bool is_kept = contacts->count && room < range && dot(after.normal, contacts->normals[0]) >= SAME_FACING;
    if (is_kept) contacts_set(contacts, 0, &(Surface){after.normal, room, edge->id.obstacle});
    if (!is_kept) contacts->count = contacts->pressing = 0;
    if (!contacts->pressing) contacts_forget_friction(contacts);
    return true;
}

// As lr_contacts_move.
static inline Vec glide_move(const Glide *glide, uint32_t bead, Vec shift, Contacts *contacts) {
    return try_glide(glide, bead, &shift, contacts)
               ? shift
               : lr_contacts_move(glide->work, glide->strand, bead, shift, contacts);
}
