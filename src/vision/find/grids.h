/* The grids in a picture: pixels to squares, squares to lattices, and a lattice to a grid. */
#pragma once

#include "read/picture/finding.h"
#include "vision/image.h"

enum extent {
    EXTENT_EXACT,    /* every row and column is there, and no more */
    EXTENT_EMBEDDED, /* the lines go on beyond it, as in a spreadsheet or a samurai */
    EXTENT_PARTIAL,  /* some rows or columns are missing */
    EXTENT_CUT_OFF,  /* they are beyond the picture's border */
};

struct seen_grid {
    const struct image *image; /* of the size that suits its cells */
    unsigned size;             /* 4, 6 or 9 */
    enum extent extent;
    struct cell cells[FINDING_CELLS];
};

/* Fills in at most `room`, in no order, and returns how many. They point into the pyramid. */
size_t find_grids(const struct pyramid *pyramid, struct seen_grid *grids, size_t room);
/* Sees it as if the picture were turned a quarter to the left. */
void grid_turn(struct seen_grid *grid);
/* The whole grid, as if it were one cell. */
struct cell grid_outline(const struct seen_grid *grid);

/* Which cell a turn brings to this place. */
static inline unsigned cell_before_turn(unsigned size, unsigned cell)
{
    return cell % size * size + size - 1 - cell / size;
}
