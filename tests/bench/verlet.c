// Each vector lane holds a quarter of the chain, so the red and the black passes use whole, aligned vectors,
// and only one link in sixteen crosses lanes. A link's error comes from its squared length, with no root and
// no division. Floats will not do: in so short a substep, gravity is below their rounding.
#include "verlet.h"

#include <stdlib.h>

enum { QUARTERS = 4, ROWS = VERLET_LINKS / QUARTERS };

typedef double Quad __attribute__((vector_size(8 * QUARTERS)));

#if defined(__x86_64__) && defined(__linux__)
#define WIDEST __attribute__((target_clones("avx2", "default")))
#else
#define WIDEST
#endif

// A bead, and how its link to the bead before shares a correction between the two.
typedef struct {
    Quad x, y, old_x, old_y, own_share, other_share;
} Row;

struct Verlet {
    Row rows[ROWS];
    double rest;
};

Verlet *verlet_create(double length, double bead_mass, double end_mass) {
    Verlet *chain = aligned_alloc(sizeof(Quad), sizeof *chain);
    if (!chain) abort();
    *chain = (Verlet){.rest = length / VERLET_LINKS};
    for (int bead = 1; bead <= VERLET_LINKS; bead++) {
        Row *row = &chain->rows[(bead - 1) % ROWS];
        int lane = (bead - 1) / ROWS;
        double own = 1 / (bead_mass + (bead == VERLET_LINKS ? end_mass : 0)),
               other = bead > 1 ? 1 / bead_mass : 0;
        double scale = 1 / (2 * chain->rest * chain->rest * (own + other));
        row->x[lane] = row->old_x[lane] = bead * chain->rest;
        row->own_share[lane] = own * scale;
        row->other_share[lane] = other * scale;
    }
    return chain;
}

void verlet_destroy(Verlet *chain) {
    free(chain);
}

__attribute__((always_inline)) static inline void relax(Quad *x, Quad *y, Row *row, double rest_squared) {
    Quad dx = row->x - *x, dy = row->y - *y, error = dx * dx + dy * dy - rest_squared;
    Quad own = error * row->own_share, other = error * row->other_share;
    row->x -= dx * own;
    row->y -= dy * own;
    *x += dx * other;
    *y += dy * other;
}

__attribute__((always_inline)) static inline void integrate(Row *row, double fall) {
    Quad x = row->x, y = row->y;
    row->x += x - row->old_x;
    row->y += y - row->old_y + fall;
    row->old_x = x;
    row->old_y = y;
}

WIDEST void verlet_step(Verlet *chain, double gravity, double dt, int substeps) {
    double fall = gravity * dt * dt / substeps / substeps, rest_squared = chain->rest * chain->rest;
    Row *rows = chain->rows, *last = &rows[ROWS - 1];
    for (int step = 0; step < substeps; step++) {
        for (Row *row = rows; row < last; row += 2) {
            integrate(row, fall);
            integrate(row + 1, fall);
            relax(&row->x, &row->y, row + 1, rest_squared);
        }
        Quad x = {0, last->x[0], last->x[1], last->x[2]}, y = {0, last->y[0], last->y[1], last->y[2]};
        relax(&x, &y, rows, rest_squared);
        last->x = (Quad){x[1], x[2], x[3], last->x[3]};
        last->y = (Quad){y[1], y[2], y[3], last->y[3]};
        for (Row *row = rows + 1; row < last; row += 2) relax(&row->x, &row->y, row + 1, rest_squared);
    }
}

LariatVec verlet_bead(const Verlet *chain, size_t bead) {
    if (bead == 0) return (LariatVec){0, 0};
    const Row *row = &chain->rows[(bead - 1) % ROWS];
    return (LariatVec){row->x[(bead - 1) / ROWS], row->y[(bead - 1) / ROWS]};
}
