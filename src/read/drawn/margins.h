/*
 * A sheet whose blanks are empty cells does not show where its margins end and its grids begin.
 * The clues do: they must all fit, and shifted by a cell they are likely to clash in a box.
 */
#pragma once

#include "read/drawn/row.h"

/* Grids of one size under one another. */
struct placement {
    size_t count; /* 0 if the rows are all margin, or nothing is known */
    size_t top, left, size;
    size_t stride; /* from one grid's top to the next one's */
    size_t end;    /* how many rows this settles, margins included */
    bool unclear;  /* there is one grid, and it fits elsewhere too */
};

/* Where the first grids are. `after_grid` says that one has just been taken from the same sheet. */
struct placement place_grids(const struct held_row *rows, size_t count, bool after_grid);
