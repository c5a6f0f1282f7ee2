/* Grids drawn in a sheet's cells: where they stood in the input, or else under one another. */
#pragma once

#include "write/format.h"
#include "write/xlsx/file.h"

/*
 * Grids may stand side by side, but a sheet is written a row at a time. So they wait here until no
 * later one can start above them. All zero is an empty sheet.
 */
struct grid_sheet {
    struct text waiting; /* an array of struct placed_grid, which is private */
    uint32_t rows_written;
    uint32_t rows, columns; /* that all its grids take up */
    struct shape named;     /* the unusual boxes that a note names, or all zero */
    uint32_t usual_sizes;   /* a bit for each size of which it has a grid with the usual boxes */
};

/* False if the grid needs another sheet. Else sets the row and the column of `place`. */
bool grid_sheet_add(struct grid_sheet *sheet, const struct report *report,
                    const struct record *record, struct xlsx_file *file, struct part *place);
/* Writes what is waiting, and leaves the sheet as new. False if memory has run out at any time. */
bool grid_sheet_end(struct grid_sheet *sheet, struct xlsx_file *file);
