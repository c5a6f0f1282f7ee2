/*
 * Grouping rows into grids. Rows are held until it is clear where their grid ends, which may take
 * a look at those that follow, so that one missing or extra row spoils only its own grid.
 */
#pragma once

#include "read/drawn/row.h"

struct grids {
    struct shape box;
    size_t first, count; /* the rows that are held */
    unsigned gap;        /* before the next row */
    bool after_lines;    /* they follow a puzzle on one line, so a lone number is no title */
    unsigned last_size;  /* of the last grid since a heading, or 0 */
    struct held_row rows[2 * ROWS_AHEAD];
};

void grids_init(struct grids *grids, struct shape box);
/* Returns a new row, whose cells the caller must set. */
struct held_row *grids_add_row(struct grids *grids, uint64_t line, struct records *out);
void grids_add_gap(struct grids *grids, enum gap gap, struct records *out);
/* No grid goes on past this point, as at a heading. */
void grids_end(struct grids *grids, struct records *out);
