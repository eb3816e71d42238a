#include "dynamics/rows/sparse.h"

#define UNRANKED UINT32_MAX

void lr_sparse_free(Memory *memory, Sparse *matrix) {
    array_free(memory, &matrix->vertices);
    array_free(memory, &matrix->arcs);
    array_free(memory, &matrix->columns);
    array_free(memory, &matrix->entries);
}

bool lr_sparse_begin(Memory *memory, Sparse *matrix, uint32_t end) {
    matrix->vertices.count = matrix->columns.count = matrix->entries.count = 0;
    if (!array_reserve(memory, &matrix->vertices, end) || !array_reserve(memory, &matrix->columns, end) ||
        !array_reserve(memory, &matrix->arcs, 1u))
        return false;
    for (uint32_t i = 0; i < end; i++) matrix->vertices.items[i] = (SparseVertex){.rank = UNRANKED};
    matrix->vertices.count = end;
    matrix->arcs.count = 1; // arc 0 ends a list
    return true;
}

static void add_arc(Sparse *matrix, uint32_t from, uint32_t to) {
    SparseVertex *vertex = &matrix->vertices.items[from];
    matrix->arcs.items[matrix->arcs.count] = (SparseArc){to, vertex->first_arc};
    vertex->first_arc = matrix->arcs.count++;
    vertex->degree++;
}

static void join(Memory *memory, Sparse *matrix, uint32_t a, uint32_t b) {
    if (!array_reserve(memory, &matrix->arcs, matrix->arcs.count + 2u)) return;
    add_arc(matrix, a, b);
    add_arc(matrix, b, a);
}

void lr_sparse_couple(Memory *memory, Sparse *matrix, uint32_t a, uint32_t b) {
    const SparseVertex *vertices = matrix->vertices.items;
    // The shorter list is searched, so that a hub's never is.
    uint32_t from = vertices[a].degree < vertices[b].degree ? a : b, to = a + b - from;
    uint32_t arc = vertices[from].first_arc;
    while (arc && matrix->arcs.items[arc].to != to) arc = matrix->arcs.items[arc].next;
    if (!arc && a != b) join(memory, matrix, a, b);
}

static void list_by_degree(SparseVertex *vertices, uint32_t index) {
    SparseVertex *vertex = &vertices[index];
    uint32_t *first = &vertices[vertex->degree].first_of_degree;
    vertex->previous = 0;
    vertex->next = *first;
    vertices[*first].previous = index;
    *first = index;
}

static void unlist(SparseVertex *vertices, uint32_t index) {
    const SparseVertex *vertex = &vertices[index];
    *(vertex->previous ? &vertices[vertex->previous].next : &vertices[vertex->degree].first_of_degree) =
        vertex->next;
    vertices[vertex->next].previous = vertex->previous;
}

// Also drops its arcs to eliminated unknowns.
static void mark_neighbours(Sparse *matrix, uint32_t index) {
    SparseVertex *vertices = matrix->vertices.items;
    for (uint32_t *link = &vertices[index].first_arc; *link;) {
        SparseArc *arc = &matrix->arcs.items[*link];
        vertices[arc->to].mark = index;
        if (vertices[arc->to].rank == UNRANKED) {
            link = &arc->next;
        } else {
            *link = arc->next;
        }
    }
}

// Eliminating an unknown couples all its neighbours to each other. Its entries name them, not yet their
// ranks.
static void eliminate(Memory *memory, Sparse *matrix, uint32_t index) {
    SparseVertex *vertices = matrix->vertices.items;
    uint32_t first = matrix->entries.count, count = vertices[index].degree;
    if (count > 0 && !array_reserve(memory, &matrix->entries, first + count)) return;
    unlist(vertices, index);
    vertices[index].rank = matrix->columns.count;
    matrix->columns.items[matrix->columns.count++] =
        (SparseColumn){.unknown = index, .first = first, .end = first + count};
    SparseEntry *entries = matrix->entries.items;
    for (uint32_t arc = vertices[index].first_arc; arc; arc = matrix->arcs.items[arc].next) {
        uint32_t to = matrix->arcs.items[arc].to;
        if (vertices[to].rank != UNRANKED) continue;
        unlist(vertices, to);
        vertices[to].degree--;
        // The neighbour of highest degree is kept last, where its arcs need not be searched.
        uint32_t at = matrix->entries.count++;
        if (at > first && vertices[entries[at - 1].rank].degree > vertices[to].degree) {
            entries[at].rank = entries[at - 1].rank;
            at--;
        }
        entries[at].rank = to;
    }
    for (uint32_t i = first; i + 1 < first + count; i++) {
        mark_neighbours(matrix, entries[i].rank);
        for (uint32_t k = i + 1; k < first + count; k++) {
            if (vertices[entries[k].rank].mark != entries[i].rank)
                join(memory, matrix, entries[i].rank, entries[k].rank);
        }
    }
    for (uint32_t i = first; i < first + count; i++) list_by_degree(vertices, entries[i].rank);
}

static void sort_column(Sparse *matrix, const SparseColumn *column) {
    SparseEntry *entries = matrix->entries.items;
    for (uint32_t i = column->first; i < column->end; i++) {
        uint32_t rank = matrix->vertices.items[entries[i].rank].rank, at = i;
        for (; at > column->first && entries[at - 1].rank > rank; at--)
            entries[at].rank = entries[at - 1].rank;
        entries[at].rank = rank;
    }
}

bool lr_sparse_order(Memory *memory, Sparse *matrix) {
    SparseVertex *vertices = matrix->vertices.items;
    uint32_t end = matrix->vertices.count;
    for (uint32_t i = 1; i < end; i++) list_by_degree(vertices, i);
    for (uint32_t left = end - 1, degree = 0; left > 0 && !memory->failure; left--) {
        while (!vertices[degree].first_of_degree) degree++;
        eliminate(memory, matrix, vertices[degree].first_of_degree);
        if (degree > 0) degree--; // no neighbour has fallen further than that
    }
    if (memory->failure) matrix->vertices.count = matrix->columns.count = 0;
    for (uint32_t i = 0; i < matrix->columns.count; i++) sort_column(matrix, &matrix->columns.items[i]);
    return !memory->failure;
}

Mat2 *lr_sparse_block(const Sparse *matrix, uint32_t row, uint32_t column) {
    uint32_t i = matrix->vertices.items[row].rank, k = matrix->vertices.items[column].rank;
    SparseColumn *owner = &matrix->columns.items[i < k ? i : k];
    if (i == k) return &owner->diagonal;
    for (uint32_t at = owner->first, later = i < k ? k : i; at < owner->end; at++) {
        SparseEntry *entry = &matrix->entries.items[at];
        if (entry->rank == later) return i < k ? &entry->upper : &entry->lower;
    }
    return NULL;
}

void lr_sparse_clear(Sparse *matrix) {
    for (uint32_t i = 0; i < matrix->entries.count; i++)
        matrix->entries.items[i].lower = matrix->entries.items[i].upper = (Mat2){{0, 0}, {0, 0}};
}

static inline Vec apply(const Mat2 *a, Vec v) {
    return (Vec){dot(a->x, v), dot(a->y, v)};
}

static inline Mat2 product(const Mat2 *a, const Mat2 *b) {
    return (Mat2){add_scaled(mul(b->x, a->x.x), b->y, a->x.y), add_scaled(mul(b->x, a->y.x), b->y, a->y.y)};
}

static inline void subtract_product(Mat2 *from, const Mat2 *a, const Mat2 *b) {
    Mat2 c = product(a, b);
    *from = (Mat2){sub(from->x, c.x), sub(from->y, c.y)};
}

// Rounding, or friction that jams, can leave a pivot at nothing. It then counts as the bare mass.
static double reciprocal(double pivot, double mass) {
    return 1 / (fabs(pivot) > 1e-3 * mass ? pivot : mass);
}

// A stiff row makes a block nearly singular, and its explicit inverse would lose the mass to rounding. So it
// is factored too, in place:  [a b; c d]  becomes  [1/a  b/a;  c/a  1/(d - b c/a)].
static void factor_block(Mat2 *a, double mass) {
    double first = reciprocal(a->x.x, mass), lower = a->y.x * first;
    *a = (Mat2){{first, a->x.y * first}, {lower, reciprocal(a->y.y - lower * a->x.y, mass)}};
}

// A⁻¹ v
static inline Vec divide_column(const Mat2 *factors, Vec v) {
    double y = (v.y - factors->y.x * v.x) * factors->y.y;
    return (Vec){v.x * factors->x.x - factors->x.y * y, y};
}

// vᵀ A⁻¹
static inline Vec divide_row(const Mat2 *factors, Vec v) {
    double y = (v.y - factors->x.y * v.x) * factors->y.y;
    return (Vec){v.x * factors->x.x - factors->y.x * y, y};
}

// For each pivot k:  L[i][k] = A[i][k] A[k][k]⁻¹,  and  A[i][j] -= L[i][k] A[k][j]  for i, j after k.
void lr_sparse_factor(Sparse *matrix) {
    SparseEntry *entries = matrix->entries.items;
    for (uint32_t k = 0; k < matrix->columns.count; k++) {
        SparseColumn *pivot = &matrix->columns.items[k];
        factor_block(&pivot->diagonal, pivot->least_pivot);
        for (uint32_t i = pivot->first; i < pivot->end; i++)
            entries[i].lower = (Mat2){divide_row(&pivot->diagonal, entries[i].lower.x),
                                      divide_row(&pivot->diagonal, entries[i].lower.y)};
        for (uint32_t j = pivot->first; j < pivot->end; j++) {
            SparseColumn *column = &matrix->columns.items[entries[j].rank];
            const Mat2 lower = entries[j].lower, upper = entries[j].upper;
            subtract_product(&column->diagonal, &lower, &upper);
            for (uint32_t i = j + 1, at = column->first; i < pivot->end; i++) {
                while (entries[at].rank != entries[i].rank) at++;
                subtract_product(&entries[at].lower, &entries[i].lower, &upper);
                subtract_product(&entries[at].upper, &lower, &entries[i].upper);
            }
        }
    }
}

void lr_sparse_solve(const Sparse *matrix, Vec *values) {
    const SparseColumn *columns = matrix->columns.items;
    const SparseEntry *entries = matrix->entries.items;
    for (uint32_t k = 0; k < matrix->columns.count; k++) {
        Vec known = values[columns[k].unknown];
        for (uint32_t i = columns[k].first; i < columns[k].end; i++) {
            Vec *value = &values[columns[entries[i].rank].unknown];
            *value = sub(*value, apply(&entries[i].lower, known));
        }
    }
    for (uint32_t k = matrix->columns.count; k-- > 0;) {
        Vec value = values[columns[k].unknown];
        for (uint32_t i = columns[k].first; i < columns[k].end; i++)
            value = sub(value, apply(&entries[i].upper, values[columns[entries[i].rank].unknown]));
        values[columns[k].unknown] = divide_column(&columns[k].diagonal, value);
    }
}
