// A scarf: each node reads the driver a little further in the past, so a movement runs down it as a wave.
#include "effects/effect.h"

#define FLUTTER_WAVES 1.1   // along the whole scarf
#define FULL_FLUTTER_SPAN 4 // amplitudes; a scarf that is bunched up shorter flutters less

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

void lr_scarf(Vec *nodes, double time, const LariatScarfDef *def, LariatStrandBuffer *out) {
    double links = (double)(def->nodes - 1);
    for (size_t i = 0; i < def->nodes; i++) nodes[i] = add_scaled(nodes[i], def->hang, (double)i / links);
    flutter(nodes, def, time);

    double length = 0;
    for (size_t i = 1; i < def->nodes; i++) length += distance(nodes[i - 1], nodes[i]);
    for (size_t i = 1; i < def->nodes && length > def->max_length; i++)
        nodes[i] = lerp(nodes[0], nodes[i], def->max_length / length);

    for (size_t i = 1; i < def->nodes; i++)
        lr_emit(out, bezier_line(nodes[i - 1], nodes[i]), mix(1, def->tip_width, (double)(i - 1) / links),
                mix(1, def->tip_width, (double)i / links));
}
