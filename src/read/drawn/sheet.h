/* Rows of a sheet whose blanks are empty cells, and what their clues say of the grid's size. */
#pragma once

#include "read/drawn/row.h"

/* Rows of equal width with nothing between them, and the part of them that has clues. */
struct sheet_rows {
    const struct held_row *rows;
    size_t height, width;
    size_t top, bottom, left, right; /* `bottom` and `right` are past the last, and 0 if empty */
    symbol highest;
    bool goes_on; /* it is so tall that it may have more rows than are held */
};

/* The sheet that the rows start with. */
struct sheet_rows sheet_measure(const struct held_row *rows, size_t count);
/* The sheet's own width, unless that cannot be a grid's, or the clues are those of a smaller one.
 * 0 if no size fits. */
size_t sheet_grid_size(const struct sheet_rows *sheet);
/* The least of the common sizes that is no smaller; 0 if there is none. */
size_t usual_size(size_t least);
/* True if the clues span such a grid's columns and values, and are not one wider grid's rows. */
bool sheet_spans(const struct sheet_rows *sheet, size_t size);
/* True if two clues clash in the grid that has that corner. */
bool sheet_clashes(const struct sheet_rows *sheet, size_t top, size_t left, size_t size);
