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

#define NEVER_INLINE static __attribute__((noinline))

#define FORGET_MEMORY() __asm__("" ::: "memory")
#define NO_LANES ((plane){0})
#define ALL_LANES (~NO_LANES)

/* A fact for each digit. */
typedef plane digit_planes[9];

struct planes {
    digit_planes *triad;   /* the sheet. [6 * box + triad]: the digit may be there */
    digit_planes loose[9]; /* [box]: the digit is not yet placed there */
    plane open[9][9];      /* [box][spot]: no digit has taken the cell */
};

#ifndef BUT_NOT
#define BUT_NOT(a, b) ((a) & ~(b))
#endif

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
LOGIC(and_neither, BUT_NOT(a, b | c))
LOGIC(and_not_both, BUT_NOT(a, b &c))
LOGIC(open_and_not_both, BUT_NOT(c, a &b))
LOGIC(open_and_not, BUT_NOT(b, a | c))
LOGIC(or_unless, a | BUT_NOT(c, b))
LOGIC(unless_or, BUT_NOT(a, b) | c)
LOGIC(keep_unless, BUT_NOT(a, BUT_NOT(c, b)))
LOGIC(third_if_second, a ^ ((a ^ c) & b))
LOGIC(carry_of_sum, (a & b) | ((a ^ b) & ~c))

/* The carry comes from the sum and two terms, so that no term needs a copy. */
ALWAYS_INLINE void add_three(plane a, plane b, plane c, plane *sum, plane *carry)
{
#ifdef TERNARY_LOGIC
    *sum = odd_of(a, b, c);
    *carry = carry_of_sum(b, c, *sum);
#else
    *sum = a ^ b ^ c;
    *carry = (a & b) | ((a ^ b) & c);
#endif
}

ALWAYS_INLINE bool any_lane(plane lanes)
{
    uint64_t all = 0;
    UNROLLED (i, LANES / 64)
        all |= lanes[i];
    return all != 0;
}

/* The lanes of `x` in which the pencil marks, if there are any, have the digit in the spot. */
ALWAYS_INLINE plane marked(plane x, const digit_planes *marks, int spot, int digit)
{
    if (marks)
        x &= marks[spot][digit];
    return x;
}

/* The k-th spot of a triad. */
ALWAYS_INLINE int spot_of(int triad, int k)
{
    return triad < 3 ? 3 * triad + k : triad - 3 + 3 * k;
}

struct box_view {
    digit_planes *triad;
    plane *loose, *open;
    const digit_planes *marks; /* by spot; NULL if no lane has any */
};

ALWAYS_INLINE struct box_view view_box(struct planes *planes, const digit_planes *marks, int box)
{
    const digit_planes *own = marks ? marks + 9 * box : NULL;
    if (marks && !own) /* so that the compiler drops the tests in marked() */
        __builtin_unreachable();
    return (struct box_view){planes->triad + 6 * box, planes->loose[box], planes->open[box], own};
}

/* An open cell has as many candidates as `odd` and twice the `twos` add up to. */
struct tally {
    plane odd, twos[4];
};

ALWAYS_INLINE struct tally tally_candidates(struct box_view box, const plane in_row[9], int row,
                                            int column)
{
    struct tally tally;
    plane ones[3];
    UNROLLED (i, 3) {
        plane x[3];
        UNROLLED (j, 3)
            x[j] = marked(in_row[3 * i + j] & box.triad[3 + column][3 * i + j], box.marks,
                          3 * row + column, 3 * i + j);
        add_three(x[0], x[1], x[2], &ones[i], &tally.twos[i]);
    }
    add_three(ones[0], ones[1], ones[2], &tally.odd, &tally.twos[3]);
    return tally;
}

/* A band with its row triads, or a stack with its column triads. */
struct chute {
    const digit_planes *in_box[3];
};

/* The bands are 0 to 2, and the stacks 3 to 5. */
ALWAYS_INLINE struct chute chute_of(const struct planes *planes, int chute)
{
    const digit_planes *first = planes->triad + (chute < 3 ? 18 * chute : 6 * (chute - 3) + 3);
    const int apart = chute < 3 ? 6 : 18;
    return (struct chute){{first, first + apart, first + 2 * apart}};
}
