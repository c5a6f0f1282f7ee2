/* What is drawn over a grid's cells: thermometers, arrows, diagonals and discs. */
#pragma once

#include "vision/judge/digits.h"

enum lines { NO_LINES, A_FOLD_OR_A_LINE, DRAWN_LINES };

struct overlay {
    enum lines lines;
    unsigned spots; /* cells with a disc or a tint of their own */
};

struct overlay find_overlay(const struct seen_grid *grid, const struct guesses *guesses);
