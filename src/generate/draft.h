/* A puzzle in the making: a random full grid, from which clues are taken in a random order. */
#pragma once

#include "grid/record.h"

enum symmetry {
    SYMMETRY_NONE,
    SYMMETRY_ROTATE_180,
    SYMMETRY_ROTATE_90,
    SYMMETRY_MIRROR,
    SYMMETRY_FLIP,
    SYMMETRY_DIAGONAL
};

/* By enum symmetry, with a NULL after the last. */
extern const char *const symmetry_names[];

struct draft {
    uint8_t cells[81 + CELLS_SLACK], solution[81 + CELLS_SLACK];
    enum symmetry symmetry;
    unsigned next, count;
    uint8_t order[81]; /* one cell of each set that the symmetry ties together */
};

/* The same two numbers always give the same draft. */
void draft_init(struct draft *draft, uint64_t seed, uint64_t number, enum symmetry symmetry);
/* Takes out the next clue, with those tied to it. To be called `count` times at most. */
void draft_remove_next(struct draft *draft);
/* Puts back what was last taken out. */
void draft_undo(struct draft *draft);
