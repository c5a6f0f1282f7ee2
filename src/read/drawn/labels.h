/* Numbers or letters over a grid's columns and before its rows. */
#pragma once

#include "read/drawn/view.h"

/* Takes the first grid's labels off its rows. Returns how many rows at the top are only labels, or
 * SIZE_MAX if it has no labels. */
size_t drop_labels(const struct view *view);

/* The rest of a line that starts with a label such as "Row 3:", "C)" or "r3"; else a NULL span. */
struct span after_row_label(struct span line);
