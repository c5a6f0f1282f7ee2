/*
 * Forms of one line that are also written on several: the 729 characters of pencil marks, as nine
 * lines or as 81, and a killer's 81, as nine.
 */
#pragma once

#include "read/syntax/syntax.h"

/* If one begins at the cursor, `after` is where it goes on. */
enum verdict find_folded_line(const struct cursor *cursor, struct cursor *after);
void parse_folded_line(struct parser *parser, const struct passage *passage);
