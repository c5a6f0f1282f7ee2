/* What one line of a drawing is, whatever labels and brackets its row has. */
#pragma once

#include "read/drawn/split.h"

/* The line must have been folded to ASCII. A comment is a LINE_OF_TEXT. `as_written` is set if its
 * cells stand in the line as they do in the split, so that a pattern may be learnt from it. */
enum line_kind split_drawn_line(struct span line, struct line_split *split, bool *as_written);
