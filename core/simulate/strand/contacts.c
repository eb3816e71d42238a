// Following a bead's contacts from surface to surface as it moves.
#include "simulate/strand/contacts.h"

#define PARALLEL 0.999 // the cosine from which two surfaces count as one

// The nearest surface that faces much as `normal` does, or null.
static const Surface *follow(const Surfaces *close, Vec normal, double range) {
    const Surface *nearest = NULL;
    for (const Surface *surface = close->items; surface < close->items + close->count; surface++) {
        if (surface->room >= range || dot(surface->normal, normal) < SAME_FACING) continue;
        range = surface->room;
        nearest = surface;
    }
    return nearest;
}

// False if it is no new surface.
static bool add_surface(Contacts *contacts, const Surface *surface) {
    if (!surface || (contacts->count > 0 && fabs(dot(surface->normal, contacts->normals[0])) > PARALLEL))
        return false;
    contacts_set(contacts, contacts->count++, surface);
    return true;
}

Vec lr_contacts_move(Workspace *work, Strand *strand, uint32_t bead, Vec shift, Contacts *contacts) {
    Planes planes;
    planes.count = 0;
    int known = strand->beads.items[bead].has_fresh_contacts ? contacts->count : 0;
    for (int k = 0; k < known; k++) planes_add(&planes, contacts->normals[k], -contacts->rooms[k]);
    Surfaces close;
    lr_strand_move_among(work, strand, bead, &shift, &planes, &close);
    strand->beads.items[bead].has_fresh_contacts = true;

    // There is room for two: first those that pushed, with any that has just stopped the bead, then the rest.
    Vec old[2] = {contacts->normals[0], contacts->normals[1]};
    int count = contacts->count, pressing = contacts->pressing;
    double range = strand_contact_range(strand);
    contacts->count = 0;
    if (pressing == 0 || !add_surface(contacts, follow(&close, old[0], range)))
        contacts_forget_friction(contacts);
    for (int k = planes.count; k-- > known && contacts->count < 2;)
        add_surface(contacts, follow(&close, planes.normals[k], range));
    if (pressing == 2 && contacts->count < 2) add_surface(contacts, follow(&close, old[1], range));
    contacts->pressing = contacts->count;
    for (int k = pressing; k < count && k < 2 && contacts->count < 2; k++)
        add_surface(contacts, follow(&close, old[k], IDLE_SHARE * range));
    return shift;
}

static void swap_surfaces(Contacts *contacts) {
    Contacts old = *contacts;
    for (int k = 0; k < 2; k++) {
        contacts->normals[k] = old.normals[1 - k];
        contacts->rooms[k] = old.rooms[1 - k];
        contacts->obstacles[k] = old.obstacles[1 - k];
    }
}

void lr_contacts_press(Contacts *contacts, int surface) {
    if (surface != contacts->pressing++) swap_surfaces(contacts);
}

void lr_contacts_release(Contacts *contacts, int surface) {
    if (surface == 0) contacts_forget_friction(contacts);
    if (surface != --contacts->pressing) swap_surfaces(contacts);
}

void lr_contacts_carry(Contacts *contacts, const Motion *motion, Vec point) {
    if (contacts->pressing && contacts->obstacles[0] == motion->shape->obstacle)
        contacts->carry += (float)cross(contacts->normals[0], sub(lr_motion_carry(motion, point, 1), point));
}

// A bead that turns back sticks first: going straight to the opposite limit, it could swing between the two.
double lr_contacts_rub(const Workspace *work, const Friction *friction, Contacts *contacts, Rubbing rubbing,
                       double along) {
    double limit = friction_limit(work, friction, contacts), slip = along - friction->share * contacts->carry;
    if (rubbing.stiffness > 0) {
        double force = rubbing.force - rubbing.stiffness * along;
        if (fabs(force) <= limit) return force;
        contacts->motion = force > 0 ? SLIDES_BACK : SLIDES_FORWARD;
    } else if (contacts_sliding(contacts) * slip < 0) {
        contacts->motion = STICKS;
        return 0;
    } else if (fabs(slip) > friction->give) {
        contacts->motion = slip > 0 ? SLIDES_FORWARD : SLIDES_BACK;
    }
    return -contacts_sliding(contacts) * limit;
}
