/*
 * The Explainer finds every chain, and prefers by rating, then size, then kind, then the order of
 * finding. A rank holds all four, so that the searches may go in any order and on any thread. Lower
 * is better. The lowest bits are left for an index, while a list is sorted.
 *
 *     63      53 52      36 35  33 32        10 9       0
 *     | rating  |   size   | kind |  sequence  |  index  |
 */
#pragma once

#include <stdint.h>
#include <stdlib.h>

#include "base/macros.h"

typedef uint64_t rank;

#define NO_RANK UINT64_MAX

enum chain_kind {
    DOUBLE_CHAIN, /* a candidate leads to the same fact whether it is on or off */
    X_CHAIN,
    Y_CHAIN,
    MIXED_CHAIN,
    CELL_CHAIN,
    UNIT_CHAIN,
    CONTRADICTION,
};

enum { MAX_RANKED_SIZE = (1 << 17) - 1, RANK_INDEX = (1 << 10) - 1 };

static inline rank rank_of(unsigned rating, unsigned size, enum chain_kind kind, unsigned sequence)
{
    return (rank)rating << 53 | (rank)MIN(size, MAX_RANKED_SIZE) << 36 | (rank)kind << 33 |
           (rank)sequence << 10;
}

static inline unsigned size_in(rank ranked)
{
    return ranked >> 36 & MAX_RANKED_SIZE;
}

static inline enum chain_kind kind_in(rank ranked)
{
    return ranked >> 33 & 7;
}

/* A tenth for each of 4, 6, 8, 12, 16, 24... that the size less 2 exceeds. */
static inline unsigned length_tenths(unsigned size)
{
    unsigned tenths = 0;
    while (size > 2 + ((tenths % 2 ? 6U : 4U) << tenths / 2))
        tenths++;
    return tenths;
}

/* Shell's sort: the lists are short, and are sorted too often to call a comparison. */
static inline void sort_ranks(rank *ranks, unsigned count)
{
    for (unsigned gap = 40; gap; gap /= 3)
        for (unsigned i = gap; i < count; i++) {
            const rank moved = ranks[i];
            unsigned k = i;
            for (; k >= gap && ranks[k - gap] > moved; k -= gap)
                ranks[k] = ranks[k - gap];
            ranks[k] = moved;
        }
}
