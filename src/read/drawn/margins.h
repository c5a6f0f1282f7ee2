/* A sheet whose blanks are empty cells does not show where its margins end and its grids begin. */
#pragma once

#include "read/drawn/stack.h"

/* Finds the first grids, and returns how many rows that settles, margins included: none if the
 * rows are no sheet. `after_grid` says that a grid has just been taken from the same sheet. */
size_t place_grids(const struct held_row *rows, size_t count, bool after_grid, struct stack *found);
