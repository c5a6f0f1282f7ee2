/* A grid as a player would have it at one moment, with the step that is about to be taken on it. */
#pragma once

#include <stddef.h>

#include "grid/puzzle.h"

/* What a cell has to do with the step. */
enum __attribute__((packed)) involvement { UNINVOLVED, IN_ITS_HOUSE, FORCES_IT };

struct diagram_cell {
    candidates marks;
    candidates removed; /* those of the marks that the step takes away */
    uint8_t value;      /* 0 while it is empty */
    uint8_t placed;     /* the value that the step gives it, or 0 */
    enum involvement involvement;
};

/* Whole grids, one after another. */
struct diagrams {
    const struct diagram_cell *cells;
    size_t count;
};
