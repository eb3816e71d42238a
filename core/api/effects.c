// The calls that make effects. They need no world.
#include "api/checks.h"
#include "effects/effect.h"

LariatUncoilDef lariat_uncoil_defaults(void) {
    return (LariatUncoilDef){.flight_time = 0.25, .settle_time = 0.35, .amplitude = 16, .wavelength = 44};
}

LariatLightningDef lariat_lightning_defaults(void) {
    return (LariatLightningDef){
        .seed = 1, .arcs = 3, .rate = 18, .length = INFINITY, .amplitude = 14, .wavelength = 110};
}

LariatScarfDef lariat_scarf_defaults(void) {
    return (LariatScarfDef){.nodes = 12,
                            .lag = 0.025,
                            .hang = {0, 36},
                            .max_length = INFINITY,
                            .tip_width = 0.3,
                            .flutter = 3,
                            .flutter_rate = 1.5};
}

static bool is_path(LariatStroke path) {
    for (size_t i = 0; i < path.count; i++) {
        const LariatCurve *curve = &path.items[i];
        if (!is_place(curve->from) || !is_place(curve->control) || !is_place(curve->to)) return false;
    }
    return true;
}

static bool is_wave(double amplitude, double wavelength) {
    return is_size(amplitude) && is_size(wavelength) && wavelength >= 1e-9;
}

LariatStatus lariat_uncoil(LariatStroke path, double time, const LariatUncoilDef *def,
                           LariatStrandBuffer *out) {
    const LariatUncoilDef defaults = lariat_uncoil_defaults();
    if (!def) def = &defaults;
    if (isnan(time) || !is_path(path) || !is_size(def->flight_time) || !is_size(def->settle_time) ||
        !is_wave(def->amplitude, def->wavelength))
        return LARIAT_INVALID;
    out->count = 0;
    if (path.count > 0) lr_uncoil(path, time, def, out);
    return LARIAT_OK;
}

LariatStatus lariat_lightning(LariatStroke path, double time, const LariatLightningDef *def,
                              LariatStrandBuffer *out) {
    const LariatLightningDef defaults = lariat_lightning_defaults();
    if (!def) def = &defaults;
    if (!isfinite(time) || !is_path(path) || def->arcs > LARIAT_MAX_ARCS || !is_size(def->rate) ||
        !is_limit(def->length) || !is_wave(def->amplitude, def->wavelength))
        return LARIAT_INVALID;
    out->count = 0;
    if (path.count > 0) lr_lightning(path, time, def, out);
    return LARIAT_OK;
}

static bool is_scarf(const LariatScarfDef *def) {
    return def->nodes >= 2 && def->nodes <= LARIAT_MAX_SCARF_NODES && is_size(def->lag) &&
           is_place(def->hang) && is_limit(def->max_length) && is_size(def->tip_width) &&
           is_size(def->flutter) && is_size(def->flutter_rate);
}

LariatStatus lariat_scarf(LariatDriver *driver, void *context, double time, const LariatScarfDef *def,
                          LariatStrandBuffer *out) {
    const LariatScarfDef defaults = lariat_scarf_defaults();
    if (!def) def = &defaults;
    if (!driver || !isfinite(time) || !is_scarf(def)) return LARIAT_INVALID;
    Vec nodes[LARIAT_MAX_SCARF_NODES] = {{0}};
    for (size_t i = 0; i < def->nodes; i++) {
        nodes[i] = driver(context, time - (double)i * def->lag);
        if (!is_place(nodes[i])) return LARIAT_INVALID;
    }
    out->count = 0;
    lr_scarf(nodes, time, def, out);
    return LARIAT_OK;
}
