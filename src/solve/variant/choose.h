/*
 * Where to branch: a form of Refalo's impact-based search. Each value of each cell has a cost,
 * which is low if trying it has lately led to a conflict or removed much. A cell must take one of
 * its values, and a value one of its places in a house; the cheapest such set of trials is made
 * next.
 */
#pragma once

#include "solve/variant/board.h"

/* First the cell is tried with the value, and then without it. */
struct choice {
    uint8_t cell;
    values value; /* one bit; 0 if there is nothing to choose */
};

struct chooser {
    octet cost[MAX_VARIANT_CELLS][VALUE_OCTETS];
};

void chooser_init(struct chooser *chooser, const struct model *model);
struct choice choose(const struct chooser *chooser, const struct board *board);

/* The candidates of all cells. */
unsigned count_candidates(const struct board *board);
/*
 * Moves a cost `share` of the way to what one trial has shown, which left `after` of `before`
 * candidates; none, if it met a conflict.
 */
void chooser_learn(struct chooser *chooser, const struct model *model, struct choice choice,
                   unsigned before, unsigned after, float share);
