/* What a grid has drawn in it beside its digits: its boxes, and the signs of a variant. */
#pragma once

#include "vision/judge/digits.h"

struct drawing {
    struct shape shape;
    const char *variant; /* what makes it another puzzle than its digits, as "cages"; or NULL */
    bool decorated;      /* it has dots, tints or outer clues that may be rules, or nothing */
    bool crossword;
};

struct drawing examine_drawing(const struct seen_grid *grid, const struct guesses *guesses);
