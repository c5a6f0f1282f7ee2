/*
 * The nodes of all lanes, turned on their side. A kernel's source file defines VECTOR_BYTES before
 * it includes this.
 */
#pragma once

#include "base/macros.h"
#include "solve/lanes/kernel.h"

enum { LANES = 8 * VECTOR_BYTES };

/* One yes-or-no fact, for each lane. */
typedef uint64_t plane __attribute__((vector_size(VECTOR_BYTES), may_alias));

#define NO_LANES ((plane){0})
#define ALL_LANES (~NO_LANES)

/* With AVX2, the part that a pass touches just fits a 32 KiB first-level cache. */
struct board {
    plane candidate[81][9]; /* [cell][digit] */
    plane taken[81];        /* a digit has no other place in this cell's box */
    plane rivals[81];       /* while propagating: see propagate.h. After it: the cell is open */
    plane tail[15][8];      /* the node's bytes from `nines` on, while they are being turned */
};

ALWAYS_INLINE int box_corner(int box)
{
    return box / 3 * 27 + box % 3 * 3;
}

/* From a box's corner to its k-th cell. */
ALWAYS_INLINE int box_step(int k)
{
    return k / 3 * 9 + k % 3;
}

ALWAYS_INLINE bool any_lane(plane lanes)
{
    uint64_t all = 0;
    UNROLLED (i, LANES / 64)
        all |= lanes[i];
    return all != 0;
}

ALWAYS_INLINE plane two_or_more(plane a, plane b, plane c)
{
    return (a & b) | (c & (a | b));
}
