/*
 * A kernel advances many 9x9 search nodes at once, one in each bit ("lane") of a vector. All
 * kernels are built from the one source, round.h, for different instruction sets.
 */
#pragma once

#include <stdbool.h>
#include <stdint.h>

enum { MAX_LANES = 256, LANE_WORDS = MAX_LANES / 64, NODE_BYTES = 96 };

/*
 * A search node, complete in itself:
 *
 *   byte  0            81            92       93          94      96
 *         | low[81]    | nines[11]   | choice | doublings | spare |
 *
 *   low[c]   bit d: digit d + 1 is a candidate of cell c, for the digits 1 to 8
 *   nines    bit c % 8 of byte c / 8: 9 is a candidate of cell c
 *   choice   row << 4 | column of the cell to branch on; a round sets it in stuck lanes
 *   doublings  each solution below this node stands for 2^doublings; a round leaves it alone
 */
struct node {
    _Alignas(32) uint8_t low[81];
    uint8_t nines[11];
    uint8_t choice;
    uint8_t doublings;
    uint8_t spare[2];
};
_Static_assert(sizeof(struct node) == NODE_BYTES, "a node is three AVX2 vectors");

/* Bit l % 64 of word l / 64 stands for lane l. */
struct lane_set {
    uint64_t word[LANE_WORDS];
};

/* A lane in none of these sets is still making progress, and needs another round. */
struct round_outcome {
    struct lane_set dead, solved, stuck;
    /*
     * Stuck, with two candidates in every open cell and two places for every digit missing from a
     * unit. Taking the other candidate in every cell then turns any solution into another.
     */
    struct lane_set mirrored;
    /*
     * Mirrored, with under eight open cells, and so with exactly two solutions. Only four patterns
     * are that small: two digits in four cells or in six, and three digits in six or in seven.
     */
    struct lane_set twins;
};

struct kernel {
    const char *name;
    unsigned lanes;
    /* Propagates each lane's node in place. In `passes`, F is a full one and q a quick one. */
    void (*round)(struct node *const nodes[], const char *passes, struct round_outcome *outcome);
    /* `cells` holds 81 values, 0 for a blank. Both may touch NODE_BYTES bytes of it. */
    void (*encode)(struct node *node, const uint8_t *cells);
    void (*decode)(const struct node *node, uint8_t *cells);
};

extern const struct kernel kernel_portable, kernel_avx2;

/* The kernel of that name, or the fastest for "auto"; NULL if this processor cannot run it. */
const struct kernel *kernel_find(const char *name);
