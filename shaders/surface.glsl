// What a stroke's surface looks like. A place on it is `along` the material and `across` it from the centre line.

// From the nearest point on the centre line of a dash. Dashes have round ends, and shrink to dots.
vec2 gapToDash(float along, float across, float radius, float dash, float period) {
    float fromMiddle = mod(along - 0.5 * dash + 0.5 * period, period) - 0.5 * period;
    float straight = max(0.5 * dash - radius, 0.0);
    return vec2(fromMiddle - clamp(fromMiddle, -straight, straight), across);
}

// A laid rope, with a strand passing every `twist` of its length. `side` runs from -1 to 1 across it, and `light`
// is in the same frame. Returns the brightness, and how far the edge sinks between two strands, in radii.
vec2 laidRope(float along, float side, float radius, float twist, vec2 light, float pixel) {
    float slant = sign(twist) * 0.62;
    float round_ = mix(side, asin(side), 0.55); // strands steepen as they turn away at the edges
    float phase = along / abs(twist) + slant * round_;
    float inStrand = 2.0 * fract(phase) - 1.0;

    // Detail fades out before it is fine enough to shimmer.
    float grain = min(abs(twist), radius / 0.62) / pixel;
    float strands = smoothstep(1.5, 4.0, grain);
    float fibres = smoothstep(14.0, 40.0, grain);

    float crown = sqrt(max(1.0 - inStrand * inStrand, 0.0));
    float groove = mix(0.72, smoothstep(0.0, 0.95, crown * crown + 1.0 / grain), strands);
    vec2 slope = vec2(0.0, 0.85 * side) + 0.45 * strands * inStrand * crown * normalize(vec2(1.0, slant));
    vec3 normal = normalize(vec3(slope, sqrt(1.0 - 0.7 * side * side)));
    float lit = max(dot(normal, normalize(vec3(light, 1.5))), 0.0);
    float fibre = sin(6.2832 * (4.0 * phase - 2.2 * slant * round_) + 2.4 * floor(phase));
    float brightness = (0.52 + 0.62 * lit) * mix(0.5, 1.04, groove) * (1.0 + 0.055 * fibres * fibre);
    return vec2(brightness, 0.16 * strands * inStrand * inStrand);
}

// The strength of a glow, `share` of the way from the stroke's edge to the end of its reach.
float glowAt(float share) {
    float left = 1.0 - clamp(share, 0.0, 1.0);
    return left * left * mix(0.35, 1.0, left * left);
}

// Warm near the stroke and cold far from it, with a contour at each tenth of the way.
vec3 heatAt(float share, float sharePerPixel) {
    float t = clamp(share, 0.0, 1.0);
    vec3 warm = mix(vec3(1.0, 0.93, 0.55), vec3(0.93, 0.33, 0.22), smoothstep(0.0, 0.35, t));
    vec3 cold = mix(vec3(0.48, 0.13, 0.52), vec3(0.06, 0.08, 0.25), smoothstep(0.6, 1.0, t));
    float toContour = abs(fract(10.0 * t + 0.5) - 0.5) / (10.0 * sharePerPixel);
    return mix(warm, cold, smoothstep(0.25, 0.7, t)) * mix(0.72, 1.0, min(toContour, 1.0));
}
