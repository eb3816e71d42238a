// A scarf: each node reads the driver a little further in the past, so a movement runs down it as a wave.
#include "effects/effect.h"

#define FLUTTER_WAVES 1.1   // along the whole scarf
#define FULL_FLUTTER_SPAN 4 // amplitudes; a scarf that is bunched up shorter flutters less

LariatScarfDef lariat_scarf_defaults(void) {
    return (LariatScarfDef){.nodes = 12,
                            .lag = 0.025,
                            .hang = {0, 36},
                            .max_length = INFINITY,
                            .tip_width = 0.3,
                            .flutter = 3,
                            .flutter_rate = 1.5};
}

static bool is_valid(const LariatScarfDef *def) {
    return def->nodes >= 2 && def->nodes <= LARIAT_MAX_SCARF_NODES && is_in_range(def->lag, 0) &&
           is_valid_point(def->hang) && def->max_length >= 0 && is_in_range(def->tip_width, 0) &&
           is_in_range(def->flutter, 0) && is_in_range(def->flutter_rate, 0);
}

// The flutter is across the scarf as a whole: across each link, it would flip where the scarf folds.
static void flutter(Vec *nodes, const LariatScarfDef *def, double time) {
    Vec span = sub(nodes[def->nodes - 1], nodes[0]);
    double size = max_of(norm(span), FULL_FLUTTER_SPAN * def->flutter);
    double beat = def->flutter_rate * fmod(time, 1e9);
    for (size_t i = 1; i < def->nodes && size > 0; i++) {
        double share = (double)i / (double)(def->nodes - 1);
        double sway = def->flutter * share * lr_sin(2 * PI * (beat - FLUTTER_WAVES * share));
        nodes[i] = add_scaled(nodes[i], perp(span), sway / size);
    }
}

LariatStatus lariat_scarf(LariatDriver *driver, void *context, double time, const LariatScarfDef *def,
                          LariatStrandBuffer *out) {
    const LariatScarfDef defaults = lariat_scarf_defaults();
    if (!def) def = &defaults;
    if (!driver || !isfinite(time) || !is_valid(def)) return LARIAT_INVALID;
    double links = (double)(def->nodes - 1);
    Vec nodes[LARIAT_MAX_SCARF_NODES] = {{0}};
    for (size_t i = 0; i < def->nodes; i++) {
        Vec past = driver(context, time - (double)i * def->lag);
        if (!is_valid_point(past)) return LARIAT_INVALID;
        nodes[i] = add_scaled(past, def->hang, (double)i / links);
    }
    flutter(nodes, def, time);

    double length = 0;
    for (size_t i = 1; i < def->nodes; i++) length += distance(nodes[i - 1], nodes[i]);
    for (size_t i = 1; i < def->nodes && length > def->max_length; i++)
        nodes[i] = lerp(nodes[0], nodes[i], def->max_length / length);

    out->count = 0;
    for (size_t i = 1; i < def->nodes; i++)
        lr_emit(out, bezier_line(nodes[i - 1], nodes[i]), mix(1, def->tip_width, (double)(i - 1) / links),
                mix(1, def->tip_width, (double)i / links));
    return LARIAT_OK;
}
