/*
 * A sheet whose blanks are empty cells does not show where its margins end and its grid begins.
 * The clues do: they must all fit, and shifted by a cell they are all but sure to clash in a box.
 */
#pragma once

#include "read/drawn/row.h"

struct grid_place {
    enum {
        PLACE_NO_SHEET, /* or nothing is known */
        PLACE_EMPTY,    /* the `size` rows are all margin */
        PLACE_FOUND,
        PLACE_UNCLEAR, /* it fits in several places; this is the last */
    } kind;
    size_t top, left, size;
};

/* Where the first grid is. `after_grid` says that one has just been taken from the same sheet. */
struct grid_place place_grid(const struct held_row *rows, size_t count, bool after_grid);
