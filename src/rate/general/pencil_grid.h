/* A grid of any size and geometry, with its pencil marks. Digits count from 0 here. */
#pragma once

#include "rate/general/geometry.h"

struct pencil_grid {
    const struct geometry *geometry;
    unsigned empty;
    uint8_t values[MAX_CELLS];  /* from 1, as in a puzzle; 0 for an empty cell */
    members placed[MAX_HOUSES]; /* the digits that each house has already */

    /* The same candidates, seen three ways. A filled cell has none. */
    members digits[MAX_CELLS];
    struct cell_bits cells[MAX_SIZE];     /* [digit] */
    members places[MAX_HOUSES][MAX_SIZE]; /* [house][digit] */
};

/* With the clues filled in, and every mark that they and the puzzle's own marks leave. */
void pencil_grid_init(struct pencil_grid *grid, const struct geometry *geometry);
void pencil_grid_remove(struct pencil_grid *grid, unsigned cell, unsigned digit);
void pencil_grid_place(struct pencil_grid *grid, unsigned cell, unsigned digit);

/* The cells that have the digit as a candidate, and see that cell. */
static inline struct cell_bits rivals_of(const struct pencil_grid *grid, unsigned cell,
                                         unsigned digit)
{
    return bits_in_both(&grid->cells[digit], &grid->geometry->around[cell].sees);
}

/* The same for those that see every one of these cells. */
struct cell_bits rivals_of_all(const struct pencil_grid *grid, const struct cell_bits *cells,
                               unsigned digit);
struct cell_bits cells_at_places(const struct house *house, members places);
