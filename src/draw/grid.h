/* The drawing of one grid, which every picture format shares. */
#pragma once

#include "draw/canvas.h"
#include "grid/diagram.h"

struct drawn_grid {
    const struct puzzle *puzzle;        /* one with no cells is drawn as an empty frame */
    const uint8_t *solution;            /* NULL for the clues alone */
    const struct diagram_cell *diagram; /* in place of the puzzle's own marks; may be NULL */
    bool shows_clashes;
    bool bare; /* without pencil marks, or any rule's mark but the regions */
};

/* How many cells wide it is, with the room for any clues outside. */
double grid_span(const struct drawn_grid *grid);
/* The least side of a cell in which all its type is large enough to print. */
double least_printable_cell(const struct drawn_grid *grid);
/* It fills a square, and the outer half of its border lies outside that. */
void draw_grid(struct canvas *canvas, const struct drawn_grid *grid, struct point corner,
               double side);
