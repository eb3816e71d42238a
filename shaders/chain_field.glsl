// Draws a chain field, in LOVE's dialect: a quad for each link. Neighbours share an edge, so nothing blends twice.

const int ROW = 1024, QUADS = 128; // texels in a row of `pose`, and quads in an instance

uniform highp sampler2D pose; // for each bead: x, y, its link's tension or -1, its share of the way along the chain
uniform vec4 shape;           // how many beads, half the width, the factor on it at the far end, a pixel's size
uniform vec3 paint;           // how many colours, the tension that gets the last or 0, whether to premultiply
uniform mat4 firstColors, lastColors; // a colour in each row

varying vec2 band; // how far from the centre line, and half the width there
varying vec4 tint;

#ifdef VERTEX
vec4 beadAt(int index) {
    bool exists = index >= 0 && index < int(shape.x);
    return exists ? texelFetch(pose, ivec2(index % ROW, index / ROW), 0) : vec4(0.0, 0.0, -1.0, 0.0);
}

vec2 unitOrZero(vec2 vector) {
    return vector / max(length(vector), 1e-12);
}

vec4 colorAt(float share) {
    vec4 away = clamp(share, 0.0, 1.0) * (paint.x - 1.0) - vec4(0.0, 1.0, 2.0, 3.0);
    return max(1.0 - abs(away), 0.0) * firstColors + max(1.0 - abs(away - 4.0), 0.0) * lastColors;
}

// The corner's x is 2 * its quad, plus 1 at the far end of the link; its y is the side.
vec4 position(mat4 clipFromLocal, vec4 corner) {
    int link = love_InstanceID * QUADS + int(corner.x) / 2, end = int(corner.x) % 2;
    vec4 before = beadAt(link + end - 1), bead = beadAt(link + end), after = beadAt(link + end + 1);
    vec2 along = vec2(0.0);
    if (before.z >= 0.0) along += unitOrZero(bead.xy - before.xy);
    if (bead.z >= 0.0) along += unitOrZero(after.xy - bead.xy);

    float tension = end == 0 ? bead.z : before.z, radius = shape.y * mix(1.0, shape.z, bead.w);
    band = vec2(corner.y * (radius + 0.5 * shape.w), radius);
    tint = colorAt(paint.y > 0.0 ? tension / paint.y : bead.w);
    vec2 at = bead.xy + unitOrZero(vec2(-along.y, along.x)) * band.x;
    return tension < 0.0 ? vec4(2.0, 2.0, 2.0, 1.0) : clipFromLocal * vec4(at, 0.0, 1.0);
}
#endif

#ifdef PIXEL
vec4 effect(vec4 color, Image image, vec2 imageCoord, vec2 pixelCoord) {
    vec2 pixels = abs(band) / max(length(vec2(dFdx(band.x), dFdy(band.x))), 1e-12);
    float covered = clamp(pixels.y - pixels.x + 0.5, 0.0, 1.0) - clamp(0.5 - pixels.y - pixels.x, 0.0, 1.0);
    return color * tint * vec4(vec3(paint.z > 0.0 ? tint.a * covered : 1.0), covered);
}
#endif
