/* Between bars a space may be a blank, so there cells are found by where they stand. */
#pragma once

#include "read/drawn/split.h"

/* False if the line is not drawn that way. */
bool split_by_position(struct span line, struct line_split *split);
