/*
 * A search node of a 9x9 puzzle, in one cache line.
 *
 * A triad is three cells in a line within a box. Triads 0 to 2 are a box's rows, and 3 to 5 its
 * columns. A node says only which triads each digit may be in. A digit with one row and one column
 * left in a box is placed, and has taken that cell. Any other cell's candidates are the digits that
 * both its triads allow.
 */
#pragma once

#include <endian.h>
#include <string.h>

#include "grid/puzzle.h"

enum { TRIADS = 54, OPTIONS_AT = 55 };
#define EVERY_TRIAD ((1ULL << TRIADS) - 1)

/*
 *   byte  0              54       55          56          64
 *         | low[54]      | choice | doublings | nines[8]  |
 *
 *   low[6b + t]  bit d: digit d + 1 may be in triad t of box b, for the digits 1 to 8
 *   choice       box << 4 | spot of the cell to branch on; a round sets it in stuck lanes
 *   doublings    each solution below this node stands for 2^doublings; a round leaves it alone
 *   nines        bit 6b + t, counted from the first byte's lowest: 9 may be in that triad
 *                bit 55 + d: digit d + 1 is an option for the cell to branch on
 *
 * A round begins by placing each node's lowest option, if it has any. So in a node that waits, the
 * lowest has been tried.
 *
 * A spot is a cell's place in its box, 0 to 8 in reading order.
 */
struct node {
    _Alignas(64) uint8_t low[TRIADS];
    uint8_t choice;
    uint8_t doublings;
    uint8_t nines[8];
};
_Static_assert(sizeof(struct node) == 64, "a node is one cache line");

/* Pencil marks, which triads cannot express. As in a node, but for each cell 9b + spot. */
struct marks {
    _Alignas(16) uint8_t low[81];
    uint8_t nines[15]; /* bit 9b + spot */
};

static inline unsigned cell_in_box(unsigned box, unsigned spot)
{
    return box / 3 * 27 + box % 3 * 3 + spot / 3 * 9 + spot % 3;
}

static inline uint64_t load_word(const void *bytes)
{
    uint64_t word;
    memcpy(&word, bytes, sizeof word);
    return le64toh(word);
}

static inline void store_word(void *bytes, uint64_t word)
{
    word = htole64(word);
    memcpy(bytes, &word, sizeof word);
}

/* These two take the word in a node's `nines`. */
static inline candidates options_in(uint64_t nines)
{
    return (candidates)(nines >> OPTIONS_AT);
}

static inline uint64_t without_lowest_option(uint64_t nines)
{
    return nines & (nines - (1ULL << OPTIONS_AT));
}

/* `cells` holds 81 values, with 0 for a blank. Kernels may have faster versions of these two. */
void node_of_clues(struct node *node, const uint8_t *cells);
void node_to_solution(const struct node *node, uint8_t *cells);

/* Takes the cells with one candidate for clues. Returns true if they say less than `allowed`, so
 * that the marks are needed too. */
bool split_candidates(const candidates allowed[81], uint8_t clues[81], struct marks *marks);
/* Cuts `allowed` down to a waiting node: its placed digits, and the untried ones of its chosen
 * cell. */
void node_narrow(const struct node *node, candidates allowed[81]);
