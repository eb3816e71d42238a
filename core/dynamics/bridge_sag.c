#include "dynamics/bridge_sag.h"

#include "world/body.h"

#define SETTLING_TIME 0.2 // seconds. Any quicker, and a bridge that takes back its shape would toss its load
#define SETTLED 1e-3      // of the spare length. The winch then stops, so that the load can sleep

// The mass that weighs on the path, or 0 if it wraps anything but bodies that can move.
static double mass_borne(const LariatWorld *world, const Path *path, double density) {
    double mass = density * (path_length(path) - path_end_leg(path, LARIAT_ANCHOR).length / 2 -
                             path_end_leg(path, LARIAT_HAND).length / 2);
    for (const Node *wrap = path->nodes.items + 1; wrap < &array_last(&path->nodes); wrap++) {
        const Body *body = ref_find(world, slot_ref(world, wrap->corner.obstacle), LARIAT_BODY);
        if (!body || !body_is_movable(body)) return 0;
        mass += body->mass * body->gravity_scale;
    }
    return mass;
}

// The share of the spare length that is in the legs' sag. The end legs lift the weight W with a tension T,
// and a leg of length c with a weight w across each unit of it is longer than its chord by D:
//
//     W = T (sin θ_first + sin θ_last),    D = w² c³ / 24 T²
//
// The sum of D and the path's own detour both go as the square of the depth, so their ratio holds at any
// depth.
static double share_in_sag(const LariatWorld *world, const Path *path, double density, double chord) {
    Vec down = unit_or(world->state.gravity, (Vec){0, 0});
    double lift = dot(
        add(path_end_leg(path, LARIAT_ANCHOR).direction, path_end_leg(path, LARIAT_HAND).direction), down);
    double mass = path_wrap_count(path) > 0 && lift > 0 ? mass_borne(world, path, density) : 0, sag = 0;
    if (mass <= 0) return 0;
    for (const Node *node = path->nodes.items; node < &array_last(&path->nodes); node++) {
        double bow = density * cross(node->direction, down) * node->leg * lift / mass; // w c / T
        sag += bow * bow * node->leg / 24;
    }
    return sag > 0 ? sag / (sag + max_of(path_length(path) - chord, 0)) : 0;
}

void lr_bridge_allow_for_sag(const LariatWorld *world, Rope *span, double material, double mass) {
    const Path *path = &span->solver.path;
    double chord = distance(path_end(path, LARIAT_ANCHOR), path_end(path, LARIAT_HAND));
    double longest = max_of(material, chord), spare = longest - chord; // a pin wins over the links
    double wanted = longest - spare * share_in_sag(world, path, mass / material, chord);
    double *limit = &span->solver.max_length;
    *limit = span->tension > 0 && spare > 0 ? clamp(*limit, chord, longest)
                                            : clamp(path_length(path), wanted, longest);
    if (fabs(wanted - *limit) > SETTLED * spare)
        span->settings.reel_speed = span->given.reel_speed = (wanted - *limit) / SETTLING_TIME;
}
