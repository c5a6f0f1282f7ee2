/* The drawing of one grid, which every picture format shares. */
#pragma once

#include "draw/canvas.h"
#include "grid/puzzle.h"

struct drawn_grid {
    const struct puzzle *puzzle; /* one with no cells is drawn as an empty frame */
    const uint8_t *solution;     /* NULL for the clues alone */
    bool shows_clashes;
    bool bare; /* without pencil marks, or any rule's mark but the regions */
};

/* How many cells wide it is, with the room for any clues outside. */
double grid_span(const struct drawn_grid *grid);
/* It fills a square, and the outer half of its border lies outside that. */
void draw_grid(struct canvas *canvas, const struct drawn_grid *grid, struct point corner,
               double side);
