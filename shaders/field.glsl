// The distance field of a stroke. core/stroke/distance.c is the same in doubles.

// The place on a piece that is nearest to a point.
struct Nearest {
    vec2 gap;     // from there to the point
    vec2 tangent; // of any length
    float share;  // of the way along the piece
    float radius;
    float field; // the distance to the piece's edge: negative inside
};

vec2 unitOr(vec2 direction, vec2 fallback) {
    float squared = dot(direction, direction);
    return squared > 1e-30 ? direction * inversesqrt(squared) : fallback;
}

// `ends` holds a quadratic Bezier's two ends, and `body` its control point and its radius at each end.
//
// The usual closed form divides by the curve's bend, so a straight curve vanishes. Pieces arrive cut to a gentle
// bend, and for those Newton's method converges at once from the nearest place on the chord.
Nearest nearestOnPiece(vec4 ends, vec4 body, vec2 point) {
    vec2 offset = point - ends.xy;
    vec2 chord = ends.zw - ends.xy;
    vec2 launch = 2.0 * (body.xy - ends.xy);
    vec2 bend = chord - launch;
    float squaredChord = max(dot(chord, chord), 1e-30);
    float t = clamp(dot(offset, chord) / squaredChord, 0.0, 1.0);
    for (int i = 0; i < 3; i++) {
        vec2 gap = offset - (launch + bend * t) * t;
        vec2 velocity = launch + 2.0 * bend * t;
        float curving = dot(velocity, velocity) - 2.0 * dot(gap, bend);
        t = clamp(t + dot(gap, velocity) / max(curving, 0.02 * squaredChord), 0.0, 1.0);
    }
    vec2 gap = offset - (launch + bend * t) * t;

    // Beyond the centre of the bend, an end is nearest.
    float endT = step(0.5 * squaredChord, dot(offset, chord));
    vec2 endGap = offset - chord * endT;
    if (dot(endGap, endGap) < dot(gap, gap)) {
        t = endT;
        gap = endGap;
    }
    float share = t + (t - 1.0) * t * dot(bend, chord) / squaredChord;
    float radius = mix(body.z, body.w, share);
    return Nearest(gap, launch + 2.0 * bend * t, share, radius, length(gap) - radius);
}

// Inigo Quilez's polynomial smooth minimum of two fields, each given as its gradient and then its value.
// Scaling the blend by how far the gradients differ keeps a bump off every joint.
vec3 smoothMin(vec3 a, vec3 b, float blend) {
    blend *= 0.5 * distance(a.xy, b.xy);
    float overlap = max(blend - abs(a.z - b.z), 0.0);
    float share = 0.5 * overlap / max(blend, 1e-30);
    vec2 gradient = a.z < b.z ? mix(a.xy, b.xy, share) : mix(b.xy, a.xy, share);
    return vec3(gradient, min(a.z, b.z) - 0.5 * overlap * share);
}

// The share of a pixel that a band covers, from the distance to the band's near edge. Counting its far edge too
// lets a band thinner than a pixel fade and not flicker.
float coverage(float field, float radius, float pixel) {
    return clamp(0.5 - field / pixel, 0.0, 1.0) - clamp(0.5 - (field + 2.0 * radius) / pixel, 0.0, 1.0);
}
