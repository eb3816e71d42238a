// Points and 2D transforms, in floats because the GPU rounds to them anyway.
#pragma once

typedef struct {
    float x, y;
} Point;

// Takes (x, y) to (a x + c y + tx, b x + d y + ty).
typedef struct {
    float a, b, c, d, tx, ty;
} Affine;

#define AFFINE_IDENTITY ((Affine){1, 0, 0, 1, 0, 0})

static inline Point affine_apply(const Affine *m, Point p) {
    return (Point){m->a * p.x + m->c * p.y + m->tx, m->b * p.x + m->d * p.y + m->ty};
}

// `inner` acts first.
static inline Affine affine_multiply(const Affine *outer, Affine inner) {
    Point origin = affine_apply(outer, (Point){inner.tx, inner.ty});
    return (Affine){outer->a * inner.a + outer->c * inner.b,
                    outer->b * inner.a + outer->d * inner.b,
                    outer->a * inner.c + outer->c * inner.d,
                    outer->b * inner.c + outer->d * inner.d,
                    origin.x,
                    origin.y};
}
