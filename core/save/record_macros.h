// How records.c writes a record down:
//
//     static RECORD(bead, Bead,
//         (VALUE, point, PLACE)
//         (LIST, nodes, node)
//         (SCRATCH, nearby))
//
// The rows also make an initializer for the struct, by position, so a struct with a member that has no row
// does not compile. That needs the rows in the struct's order. After its arguments, a row may set more of its
// Member, such as `.flags`.
//
//     VALUE, member, range           a scalar, or a Vec, a Box or a Pose
//     ENUM, member, range            an enum, which compilers differ on the sign of
//     VALUES, member, range          a C array of those
//     VALUE_LIST, member, range      an Array of those
//     PART, member, record           a struct
//     PARTS, LIST, POINTER           a C array of them, an Array, or a pointer to one
//     SCRATCH, SCRATCHES, member     scratch, and a C array of it
//     OBJECT, name, record, type     what a slot of that type points to
//     ELSEWHERE, member              other rows, or a BlockClass, see to it
#pragma once

#include "save/record.h"

// clang-format off
#ifdef __GNUC__
#pragma GCC diagnostic error "-Wmissing-field-initializers"
#define EMPTY_ARRAY {}
#else
#define EMPTY_ARRAY {0}
#endif

// Calls `use` with the letter and the size of the scalars that an expression is made of.
#define BY_TYPE(value, use) _Generic((value),                                                                \
    ONE_OR_MORE(double, use(DOUBLE, double)), ONE_OR_MORE(Vec, use(DOUBLE, double)),                         \
    Box: use(DOUBLE, double), Pose: use(DOUBLE, double),                                                     \
    ONE_OR_MORE(float, use(FLOAT, float)), float (*)[2]: use(FLOAT, float),                                  \
    ONE_OR_MORE(bool, use(BOOL, bool)), ONE_OR_MORE(Ref, use(REF, Ref)), ONE_OR_MORE(int, use(SIGNED, int)), \
    char: use(UNSIGNED, char), uint8_t: use(UNSIGNED, uint8_t),                                              \
    ONE_OR_MORE(uint32_t, use(UNSIGNED, uint32_t)), ONE_OR_MORE(uint64_t, use(UNSIGNED, uint64_t)))
#define ONE_OR_MORE(Type, result) Type: result, Type *: result // NOLINT(bugprone-macro-parentheses)
#define LETTER(name, Type) SCALAR_##name
#define WIDTH(name, Type) sizeof(Type)

#define OWN(member) (((Self *)0)->member) // NOLINT(bugprone-macro-parentheses)
#define AT(how, member) .kind = MEMBER_##how, .name = #member, .offset = offsetof(Self, member), .size = sizeof OWN(member)
#define FLAW(member) .flaw = IMPOSSIBLE "a '" #member "' is NaN or out of its range"
#define SCALARS(member, value) .scalar = BY_TYPE(value, LETTER), .item_size = BY_TYPE(value, WIDTH), FLAW(member)

#define ROW_VALUE(member, ...) {AT(INLINE, member), SCALARS(member, OWN(member)), __VA_ARGS__},
#define ROW_ENUM(member, ...) \
    {AT(INLINE, member), .scalar = SCALAR_UNSIGNED, .item_size = sizeof OWN(member), FLAW(member), __VA_ARGS__},
#define ROW_VALUES ROW_VALUE
#define ROW_VALUE_LIST(member, ...) \
    {AT(LIST, member), SCALARS(member, *OWN(member).items), __VA_ARGS__}, // of single scalars, so not of Vecs
#define ROW_PART(member, ...) {AT(INLINE, member), .item_size = sizeof OWN(member), .record = __VA_ARGS__},
#define ROW_PARTS(member, ...) {AT(INLINE, member), .item_size = sizeof *OWN(member), .record = __VA_ARGS__},
#define ROW_LIST(member, ...) {AT(LIST, member), .item_size = sizeof *OWN(member).items, .record = __VA_ARGS__},
#define ROW_POINTER(member, ...) {.kind = MEMBER_POINTER, .name = #member, .offset = offsetof(Self, member), .record = __VA_ARGS__},
#define ROW_SCRATCH(member) {AT(SCRATCH, member)}, // NOLINT(bugprone-sizeof-expression)
#define ROW_SCRATCHES ROW_SCRATCH
#define ROW_OBJECT(key, of, slot_type) \
    {.kind = MEMBER_POINTER, .name = #key, .offset = offsetof(Slot, object), .record = (of), .type = (slot_type)},
#define ROW_ELSEWHERE(member)

#define FILL_VALUE(member, ...) self->member,
#define FILL_ENUM FILL_VALUE
#define FILL_VALUES(...) EMPTY_ARRAY,
#define FILL_VALUE_LIST FILL_VALUE
#define FILL_PART FILL_VALUE
#define FILL_PARTS FILL_VALUES
#define FILL_LIST FILL_VALUE
#define FILL_POINTER FILL_VALUE
#define FILL_SCRATCH(member) self->member,
#define FILL_SCRATCHES FILL_VALUES
#define FILL_OBJECT(...)
#define FILL_ELSEWHERE FILL_SCRATCH

// Copying and freeing pass by the plain numbers, which are most rows.
#define DEEP_VALUE(...)
#define DEEP_ENUM(...)
#define DEEP_VALUES(...)
#define DEEP_VALUE_LIST ROW_VALUE_LIST
#define DEEP_PART ROW_PART
#define DEEP_PARTS ROW_PARTS
#define DEEP_LIST ROW_LIST
#define DEEP_POINTER ROW_POINTER
#define DEEP_SCRATCH ROW_SCRATCH
#define DEEP_SCRATCHES ROW_SCRATCH
#define DEEP_OBJECT ROW_OBJECT
#define DEEP_ELSEWHERE(member)

// Two macros that take turns walk a sequence (a)(b)(c), and the name that is left over is pasted away.
#define ROWS_1(row, ...) ROW_##row(__VA_ARGS__) ROWS_2
#define ROWS_2(row, ...) ROW_##row(__VA_ARGS__) ROWS_1
#define FILLS_1(row, ...) FILL_##row(__VA_ARGS__) FILLS_2
#define FILLS_2(row, ...) FILL_##row(__VA_ARGS__) FILLS_1
#define DEEPS_1(row, ...) DEEP_##row(__VA_ARGS__) DEEPS_2
#define DEEPS_2(row, ...) DEEP_##row(__VA_ARGS__) DEEPS_1
#define DEEPS_1_END
#define DEEPS_2_END
#define ROWS_1_END
#define ROWS_2_END
#define FILLS_1_END
#define FILLS_2_END
#define TO_THE_END(...) PASTE_END(__VA_ARGS__)
#define PASTE_END(...) __VA_ARGS__##_END

#define RECORD(function, Type, rows) BLOCK_RECORD(function, Type, NULL, rows)
#define BLOCK_RECORD(function, Type, block_class, rows)                                                      \
    const Record *function(void) {                                                                           \
        typedef Type Self;                                                                                   \
        const Self *self = NULL;                                                                             \
        if (self) {                                                                                          \
            Self every_member_needs_a_row_in_order = {TO_THE_END(FILLS_1 rows)};                             \
            (void)every_member_needs_a_row_in_order;                                                         \
        }                                                                                                    \
        static const Member members[] = {TO_THE_END(ROWS_1 rows){.kind = MEMBER_END}};                       \
        static const Member deep[] = {TO_THE_END(DEEPS_1 rows){.kind = MEMBER_END}};                         \
        static const Record record = {sizeof(Self), members, deep, block_class};                             \
        return &record;                                                                                      \
    }

#define RANGE(low, high) .least = (low), .most = (high)
// clang-format on
