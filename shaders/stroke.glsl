// The stroke pass, in LOVE's dialect, after field.glsl and surface.glsl: one instanced quad for each piece.
// core/stroke/pack.h describes the texels.
//
// lua/lariat/gpu.lua defines each of these as true or false, so that a style pays only for what it uses:
// IS_HEAT, IS_GLOW, IS_SLICED, HAS_TWIST, HAS_DASH, HAS_TEXTURE, HAS_GRADIENT, HAS_BLEND.

const int ROW = 1024; // texels in a row of `pack`
const int ENDS = 0, BODY = 1, SURFACE = 2, LAYER = 3, QUAD = 4, RIVALS = 5, PIECE_TEXELS = 6;

uniform highp sampler2D pack;
uniform vec4 sections; // where the runs and the gradient begin, the gradient's colours, whether to premultiply
uniform vec3 pass;     // how far it reaches past the radius, and the least and most depth to draw
uniform vec4 pattern;  // twist (huge for one that suits the width), dash, the dashes' period, offset
uniform vec2 repeats;  // the length of one repeat of the texture, as a distance plus so many widths
uniform vec4 trim;     // the outline's or the glow's colour; a negative alpha takes it from the stroke

flat varying int self;
flat varying vec4 localPerPixel; // a matrix
flat varying vec2 originPixel;

vec4 texelAt(int index) {
    return texelFetch(pack, ivec2(index & (ROW - 1), index >> 10), 0);
}

vec4 fieldOf(int piece, int field) {
    return texelAt(piece * PIECE_TEXELS + field);
}

#ifdef VERTEX
vec4 position(mat4 clipFromLocal, vec4 corner) {
    self = love_InstanceID;
    vec2 halfScreen = 0.5 * love_ScreenSize.xy * vec2(1.0, love_ScreenSize.z); // z and w flip the window's y
    mat2 inverted = inverse(mat2(clipFromLocal[0].xy * halfScreen, clipFromLocal[1].xy * halfScreen));
    localPerPixel = vec4(inverted[0], inverted[1]);
    originPixel = (clipFromLocal[3].xy + 1.0) * halfScreen + vec2(0.0, love_ScreenSize.w);

    vec4 ends = fieldOf(self, ENDS), quad = fieldOf(self, QUAD);
    vec2 depths = fieldOf(self, LAYER).xy;
    if (IS_SLICED && (max(depths.x, depths.y) < pass.y || min(depths.x, depths.y) >= pass.z)) quad = vec4(0.0);
    vec2 axis = unitOr(ends.zw - ends.xy, vec2(1.0, 0.0));
    vec2 inQuad = mix(quad.xz, quad.yw, corner.xy);
    return clipFromLocal * vec4(ends.xy + axis * inQuad.x + vec2(-axis.y, axis.x) * inQuad.y, 0.0, 1.0);
}
#endif

#ifdef PIXEL
Nearest nearestOn(int piece, vec2 point) {
    return nearestOnPiece(fieldOf(piece, ENDS), fieldOf(piece, BODY), point);
}

bool isInSlice(int piece, float share) {
    vec2 depths = fieldOf(piece, LAYER).xy;
    float depth = depths.x + (depths.y - depths.x) * share;
    return depth >= pass.y && depth < pass.z;
}

// Whether this piece is nearer than all its rivals. They all ask the same, and must agree to the last bit, so one
// call measures every piece, itself first.
bool ownsPixel(vec2 point, ivec4 rivals, out Nearest own) {
    int run = -3, piece = self, last = self;
    while (true) {
        Nearest nearest = nearestOn(piece, point);
        if (piece == self) {
            own = nearest;
        } else if (nearest.field < own.field || (nearest.field == own.field && piece < self)) {
            // A strand that crosses in another slice may be hidden there.
            if (run < 0 || !IS_SLICED || isInSlice(piece, nearest.share)) return false;
        }
        if (piece != last) {
            piece += piece < last ? 1 : -1;
            continue;
        }
        run++;
        if (run == -2 && rivals.x == self) run++;
        if (run == -1 && rivals.y == self) run++;
        if (run >= rivals.w) return !IS_SLICED || isInSlice(self, own.share);
        ivec2 span = run == -2 ? ivec2(self - 1, rivals.x) : ivec2(self + 1, rivals.y);
        if (run >= 0) span = ivec2(texelAt(int(sections.x) + rivals.z + run).xy);
        piece = span.x;
        last = span.y;
    }
    return false;
}

vec3 blendedField(vec2 point, ivec2 pieces, float blend) {
    vec3 field = vec3(0.0, 0.0, 1e30);
    for (int piece = pieces.x; piece <= pieces.y; piece++) {
        Nearest nearest = nearestOn(piece, point);
        field = smoothMin(field, vec3(unitOr(nearest.gap, vec2(0.0)), nearest.field), blend * nearest.radius);
    }
    return field;
}

vec4 linear(vec4 color) {
#ifdef LOVE_GAMMA_CORRECT
    return gammaCorrectColor(color);
#else
    return color;
#endif
}

vec4 gradientAt(float shade) {
    if (!HAS_GRADIENT) return vec4(1.0);
    float place = clamp(shade, 0.0, 1.0) * (sections.z - 1.0);
    int before = int(sections.y) + int(place);
    int after = min(before + 1, int(sections.y) + int(sections.z) - 1);
    return linear(mix(texelAt(before), texelAt(after), fract(place)));
}

vec4 premultiplied(vec4 color) {
    return vec4(color.rgb * color.a, color.a);
}

// The image's x runs along the stroke and its y across. `size` is one repeat's. The slopes that pick a mipmap are
// worked out, because the pixels next to this one may belong to other pieces.
vec4 textureAt(Image image, vec2 place, vec2 size, mat2 frame) {
    size = max(size, 1e-20);
    vec2 uv = vec2(fract(place.x / size.x), 0.5 + place.y / size.y);
    vec4 color = textureGrad(image, uv, localPerPixel.xy * frame / size, localPerPixel.zw * frame / size);
    if (sections.w > 0.0 && color.a > 0.0) color.rgb /= color.a;
    return color;
}

// The stroke's colour at a point, premultiplied. `tint` is the current colour, which is not.
vec4 paint(vec2 point, Nearest own, ivec2 neighbours, vec4 tint, Image image) {
    vec4 surface = fieldOf(self, SURFACE);
    vec2 tangent = unitOr(own.tangent, vec2(1.0, 0.0));
    vec2 normal = vec2(-tangent.y, tangent.x);
    float along = mix(surface.x, surface.y, own.share) - pattern.w;
    float beyond = dot(own.gap, tangent), across = dot(own.gap, normal);

    vec3 field = vec3(own.gap, own.field);
    vec4 layer = fieldOf(self, LAYER);
    if (HAS_BLEND && layer.z > 0.0) field = blendedField(point, neighbours, layer.z);
    if (HAS_DASH) {
        vec2 gap = gapToDash(along, length(own.gap), own.radius, pattern.y, pattern.z);
        vec2 outward = unitOr(own.gap, normal);
        field = vec3(tangent * gap.x + outward * gap.y, field.z + length(gap) - gap.y);
    }
    float pixel = length(unitOr(field.xy, normal) * mat2(localPerPixel));

    vec4 color = tint * gradientAt(mix(surface.z, surface.w, own.share));
    vec4 trimColor = linear(trim) * vec4(1.0, 1.0, 1.0, tint.a);
    if (IS_GLOW) return premultiplied(trim.a < 0.0 ? color : trimColor) * glowAt(field.z / pass.x);
    if (IS_HEAT) {
        vec4 heat = linear(vec4(heatAt(field.z / pass.x, pixel / pass.x), tint.a));
        return premultiplied(heat) * coverage(field.z - pass.x, own.radius + pass.x, pixel);
    }
    if (trim.a < 0.0) trimColor = vec4(0.22 * color.rgb, color.a);
    if (HAS_TEXTURE) {
        vec2 size = vec2(repeats.x + repeats.y * 2.0 * layer.w, 2.0 * own.radius);
        color *= textureAt(image, vec2(along + beyond, across), size, mat2(tangent, normal));
    }
    if (HAS_TWIST && own.radius > 0.0) {
        float twist = pattern.x > 1e30 ? 1.8 * layer.w : pattern.x;
        float side = clamp(across / own.radius, -1.0, 1.0);
        vec2 light = vec2(-0.5, -0.85) * mat2(tangent, normal);
        vec2 lay = laidRope(along + beyond, side, own.radius, twist, light, pixel);
        color.rgb *= lay.x;
        field.z += lay.y * own.radius * side * side;
    }
    float inner = coverage(field.z, own.radius, pixel);
    float outer = coverage(field.z - pass.x, own.radius + pass.x, pixel);
    return premultiplied(color) * inner + premultiplied(trimColor) * (outer - inner);
}

vec4 effect(vec4 tint, Image image, vec2 uv, vec2 screen) {
    // An interpolated position would differ from quad to quad in its last bits. With a bare gl_FragCoord, Mesa
    // can miss a switch from a canvas to the window.
    vec2 point = mat2(localPerPixel) * (screen - originPixel);
    ivec4 rivals = ivec4(fieldOf(self, RIVALS));
    Nearest own;
    if (!ownsPixel(point, rivals, own)) discard;
    bool wantsPremultiplied = sections.w > 0.0;
    if (wantsPremultiplied && tint.a > 0.0) tint.rgb /= tint.a;
    vec4 color = paint(point, own, rivals.xy, tint, image);
    if (color.a <= 0.0) discard;
    return wantsPremultiplied ? color : vec4(color.rgb / color.a, color.a);
}
#endif
