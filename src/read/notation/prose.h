/* Grids in the midst of prose, tags or code fences, as in a prompt or in a model's reply. */
#pragma once

#include "read/symbols.h"

/* Finds the last whole grid of that size. Returns how many different ones the text has, up to 2. */
unsigned prose_last_grid(struct span text, unsigned size, struct symbols *grid);
/* Finds the last grid of the puzzle's size that has no blank. */
bool prose_last_full_grid(struct span text, const struct puzzle *puzzle, struct symbols *grid);
