/*
 * Where grids of one size stand under one another on a sheet. The clues tell: they must all fit,
 * and shifted by a cell they are likely to clash in a box.
 */
#pragma once

#include "read/drawn/sheet.h"

struct stack {
    size_t count; /* 0 if no grids of this size hold the clues */
    size_t size, left;
    size_t clashes; /* how many of the grids have one */
    struct grid_place {
        uint8_t top;
        bool unclear; /* it fits as well elsewhere */
    } grids[ROWS_AHEAD / MIN_SIZE];
};

/* A grid that runs past the held rows is left out. */
struct stack stack_grids(const struct sheet_rows *sheet, size_t size);
void stack_doubt(struct stack *stack);
