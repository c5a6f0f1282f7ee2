/* From the symbols of a whole puzzle to its cells, or to the reason why they make none. */
#pragma once

#include "read/symbols.h"

#define SAMURAI "this is a samurai, five grids that overlap; only single grids are solved"

/* What the symbols alone do not say. */
struct drawing {
    struct shape box;          /* to use if it has the right size */
    const uint64_t *row_lines; /* for a grid: the line of each row */
};

/* Makes the record that puzzle, or an error that says why it is none. */
void symbols_to_puzzle(const struct symbols *symbols, const struct drawing *drawing,
                       struct record *record, struct records *records);
