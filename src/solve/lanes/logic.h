/*
 * Logic on all lanes at once. A kernel's source file defines VECTOR_BYTES before it includes this,
 * and TERNARY_LOGIC if one instruction can be any function of three planes.
 */
#pragma once

#include "base/macros.h"
#include "solve/lanes/lane_set.h"

enum { LANES = 8 * VECTOR_BYTES };

/* One yes-or-no fact, for each lane. */
typedef uint64_t plane __attribute__((vector_size(VECTOR_BYTES), may_alias));

#define NO_LANES ((plane){0})
#define ALL_LANES (~NO_LANES)

#ifndef BUT_NOT
#define BUT_NOT(a, b) ((a) & ~(b))
#endif

/*
 * LOGIC(a, b, c, formula) is the formula's value with these planes for A, B and C. Compilers find
 * few ternary instructions by themselves; the table is the formula's value for a truth table's
 * columns. The instruction overwrites A, so that should be a plane that is not needed again.
 */
#ifdef TERNARY_LOGIC
#define LOGIC(a, b, c, formula)                    \
    ({                                             \
        plane a_ = (a), b_ = (b), c_ = (c);        \
        enum { A = 0xf0, B = 0xcc, C = 0xaa };     \
        TERNARY_LOGIC(a_, b_, c_, (formula)&0xff); \
    })
#else
#define LOGIC(a, b, c, formula)                \
    ({                                         \
        const plane A = (a), B = (b), C = (c); \
        formula;                               \
    })
#endif

ALWAYS_INLINE plane any_of(plane a, plane b, plane c)
{
    return LOGIC(a, b, c, A | B | C);
}

ALWAYS_INLINE plane all_of(plane a, plane b, plane c)
{
    return LOGIC(a, b, c, (A & B & C));
}

ALWAYS_INLINE plane two_of(plane a, plane b, plane c)
{
    return LOGIC(a, b, c, (A & B) | (C & (A | B)));
}

ALWAYS_INLINE plane or_both(plane a, plane b, plane c)
{
    return LOGIC(a, b, c, A | (B & C));
}

ALWAYS_INLINE plane xor_both(plane a, plane b, plane c)
{
    return LOGIC(a, b, c, A ^ (B & C));
}

ALWAYS_INLINE plane or_differing(plane a, plane b, plane c)
{
    return LOGIC(a, b, c, A | (B ^ C));
}

ALWAYS_INLINE plane and_neither(plane a, plane b, plane c)
{
    return LOGIC(a, b, c, BUT_NOT(A, B | C));
}

ALWAYS_INLINE plane and_not_both(plane a, plane b, plane c)
{
    return LOGIC(a, b, c, BUT_NOT(A, (B & C)));
}

/* `a`, but `b` in the given lanes. */
ALWAYS_INLINE plane replaced_in(plane a, plane lanes, plane b)
{
    return LOGIC(a, lanes, b, A ^ ((A ^ C) & B));
}

ALWAYS_INLINE void add_three(plane a, plane b, plane c, plane *sum, plane *carry)
{
    *sum = LOGIC(a, b, c, A ^ B ^ C);
#ifdef TERNARY_LOGIC /* from the sum and two terms, so that no term needs a copy */
    *carry = LOGIC(b, c, *sum, (A & B) | BUT_NOT(A ^ B, C));
#else
    *carry = (a & b) | ((a ^ b) & c);
#endif
}

/* A count of nine facts: `odd`, and two for each of `twos`. */
struct partial_sum {
    plane odd, twos[4];
};

ALWAYS_INLINE struct partial_sum add_nine(const plane x[9])
{
    struct partial_sum sum;
    plane ones[3];
    UNROLLED (i, 3)
        add_three(x[3 * i], x[3 * i + 1], x[3 * i + 2], &ones[i], &sum.twos[i]);
    add_three(ones[0], ones[1], ones[2], &sum.odd, &sum.twos[3]);
    return sum;
}

ALWAYS_INLINE bool any_lane(plane lanes)
{
    uint64_t all = 0;
    UNROLLED (i, LANES / 64)
        all |= lanes[i];
    return all != 0;
}
