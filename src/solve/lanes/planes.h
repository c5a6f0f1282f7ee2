/*
 * The nodes of all lanes, turned on their side. A kernel's source file defines VECTOR_BYTES before
 * it includes this, and TERNARY_LOGIC if one instruction can be any function of three planes.
 */
#pragma once

#include "base/macros.h"
#include "solve/lanes/lanes.h"

enum { LANES = 8 * VECTOR_BYTES };

/* One yes-or-no fact, for each lane. */
typedef uint64_t plane __attribute__((vector_size(VECTOR_BYTES), may_alias));

#define NO_LANES ((plane){0})
#define ALL_LANES (~NO_LANES)

/* A fact for each digit. */
typedef plane digits[9];

struct planes {
    digits triad[TRIADS]; /* [6 * box + triad]: the digit may be there */
    plane tail[10][8];    /* the bits of the node's bytes from `choice` on */
    digits loose[9];      /* [box]: the digit is not yet placed there */
    plane open[9][9];     /* [box][spot]: no digit has taken the cell */
};

struct mark_planes {
    digits cell[81]; /* [9 * box + spot] */
    plane tail[15][8];
};

/*
 * Compilers find few of these instructions by themselves. The expression's value for the three
 * columns of a truth table is the table. The instruction overwrites `a`, and can load `c`.
 */
#ifdef TERNARY_LOGIC
#define LOGIC(name, expression)                           \
    ALWAYS_INLINE plane name(plane x, plane y, plane z)   \
    {                                                     \
        enum { a = 0xf0, b = 0xcc, c = 0xaa };            \
        return TERNARY_LOGIC(x, y, z, (expression)&0xff); \
    }
#else
#define LOGIC(name, expression)                         \
    ALWAYS_INLINE plane name(plane a, plane b, plane c) \
    {                                                   \
        return expression;                              \
    }
#endif

LOGIC(any_of, a | b | c)
LOGIC(all_of, (a & b & c))
LOGIC(odd_of, a ^ b ^ c)
LOGIC(two_of, (a & b) | (c & (a | b)))
LOGIC(or_both, a | (b & c))
LOGIC(or_differ, a | (b ^ c))
LOGIC(xor_both, a ^ (b & c))
LOGIC(and_either, (a & (b | c)))
LOGIC(and_neither, a & ~(b | c))
LOGIC(and_not_both, a & ~(b & c))
LOGIC(and_or_not, (a | ~b) & c)
LOGIC(and_differ, (a & (b ^ c)))

ALWAYS_INLINE bool any_lane(plane lanes)
{
    uint64_t all = 0;
    UNROLLED (i, LANES / 64)
        all |= lanes[i];
    return all != 0;
}

/* The lanes of `x` in which the pencil marks, if there are any, have the digit in the spot. */
ALWAYS_INLINE plane marked(plane x, const digits *marks, int spot, int digit)
{
    if (marks)
        x &= marks[spot][digit];
    return x;
}

/* Whether the digit is a candidate of the spot, provided that the spot is open. */
ALWAYS_INLINE plane candidate(const digits box[6], const digits *marks, int spot, int digit)
{
    return marked(box[spot / 3][digit] & box[3 + spot % 3][digit], marks, spot, digit);
}

ALWAYS_INLINE const digits *marks_of_box(const struct mark_planes *marks, int box)
{
    if (!marks)
        return NULL;
    const digits *cells = &marks->cell[9 * box];
    if (!cells) /* so that the compiler drops the tests in marked() */
        __builtin_unreachable();
    return cells;
}
