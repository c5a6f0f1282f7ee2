/* The parallel step for whole puzzles that take a line each. */
#pragma once

#include "read/reading.h"

/* The passage is a run of lines of 81 digits and blanks, which all end alike. */
void parse_bare_lines(struct parser *parser, const struct passage *passage);
/* The passage is 81 digits and dots, with one character between each two. */
void parse_spread_line(struct parser *parser, const struct passage *passage);
/* A puzzle with perhaps an id before it, and an answer or a remark after. The passage's context
 * points to it if it is 81 digits and blanks, and is else NULL. */
void parse_line(struct parser *parser, const struct passage *passage);
/* The same for a line in which find_spread_puzzle() finds one. */
void parse_spread_puzzle(struct parser *parser, const struct passage *passage);

bool is_spread_line(struct span line);
