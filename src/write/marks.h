/* Pencil marks as text, in the two forms that are also read. There is one entry for each cell. */
#pragma once

#include "base/text.h"
#include "grid/puzzle.h"

/* For each cell, every value in its place, or a dot. It ends with no newline. */
void write_marks_line(const struct puzzle *puzzle, const candidates *marks, struct text *out);
/* A group of values for each cell, in a frame. */
void write_marks_grid(const struct puzzle *puzzle, const candidates *marks, struct text *out);
