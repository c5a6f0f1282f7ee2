/* From the rows of one grid to its record. */
#pragma once

#include "read/drawn/view.h"

/* Takes the view's first `rows` rows. `box` serves if the grid does not draw its own. */
void assemble_grid(const struct view *view, size_t rows, struct shape box, struct record *record,
                   struct records *out);
/* For a row that has turned out to be a whole puzzle. */
void assemble_line(const struct held_row *row, struct shape box, struct records *out);
