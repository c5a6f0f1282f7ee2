/* The 729 characters of pencil marks, as nine lines of 81 or as 81 lines of nine. */
#pragma once

#include "read/syntax/syntax.h"

/* If they begin at the cursor, `after` is where it goes on. */
enum beginning find_folded_marks(const struct cursor *cursor, struct cursor *after);
void parse_folded_marks(struct parser *parser, const struct passage *passage);
