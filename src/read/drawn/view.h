/* The first rows that are held, without those that have turned out to be borders. */
#pragma once

#include <limits.h>

#include "read/drawn/grids.h"

enum { END_GAP = INT_MAX };

struct view {
    size_t count, size; /* the size is that of the first grid, most likely */
    blanks used;        /* by that grid */
    struct held_row *row[ROWS_AHEAD];
    unsigned gap[ROWS_AHEAD];
};

void view_look(struct view *view, struct grids *grids);

static inline unsigned gap_before(const struct view *view, size_t row)
{
    return row < view->count ? view->gap[row] : row == view->count ? END_GAP : 0;
}

static inline size_t distance(size_t a, size_t b)
{
    return a > b ? a - b : b - a;
}

/* The rows in a band, if equal gaps part the first grid's rows evenly; else 0. */
size_t view_band(const struct view *view);
/* How many rows belong to the first record. */
size_t view_record_rows(const struct view *view);
