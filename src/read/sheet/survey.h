/* Going over a sheet in reading order, until each mark is part of a grid, a note or an error. */
#pragma once

#include "read/sheet/finding.h"
#include "read/sheet/place.h"

/* It starts as zeros, but for the placer's box and the window's `has_edges`. */
struct survey {
    int64_t next_row;
    int64_t stray_rows[2]; /* of the last two lone numbers, from 1 */
    int stray_columns[2];
    uint64_t whole_9x9s; /* the grids in a row, up to the last, that were each a whole block */
    bool found_any;      /* in this block */
    bool overflowed;
    /* A grid whose first row is empty is found a row late, so records wait to be put in order. */
    size_t waiting;
    struct sheet_finding findings[2 * SHEET_COLUMNS];
    struct placer placer;
};

/* The row is the window's next, with all its cells. The sheet has `width` columns there. */
void survey_add_row(struct survey *survey, struct sheet_row *row, int width,
                    const struct part *part, struct records *out);
/* No grid reaches past the rows so far. */
void survey_end_block(struct survey *survey, const struct part *part, struct records *out);
