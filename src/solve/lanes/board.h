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
    plane taken[81];        /* some digit has no other place in this cell's box */
    union {
        plane rivals[81]; /* in a pass: the cell has a candidate outside the current three digits */
        plane open[81];   /* after the last: the cell has two candidates or more */
    };
    union {
        plane loose[9][9]; /* in a pass, by digit and box: it has two places or more there */
        plane tail[15][8]; /* while transposing: the node's bytes from `nines` on */
    };
};

/* Where a digit may be in a box, by triad: three cells in a line. */
struct triads {
    plane row[3], column[3];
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

ALWAYS_INLINE plane two_or_more(const plane x[3])
{
    return (x[0] & x[1]) | (x[2] & (x[0] | x[1]));
}
