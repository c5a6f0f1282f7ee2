/*
 * Most lines of a file of grids differ from the row before only in their digits, and so split as
 * it did. A pattern remembers one such line of a 9x9, and splits its like in a few instructions.
 */
#pragma once

#include "read/drawn/row.h"

enum { PATTERN_BYTES = 128 }; /* a character of a Unicode border takes three */

struct pattern {
    size_t length; /* 0 if it holds none */
    uint8_t text[PATTERN_BYTES];
    uint8_t is_cell[PATTERN_BYTES], is_fixed[PATTERN_BYTES]; /* all bits or none */
    uint8_t places[9], box_columns;
    char blank;
    enum row_style style;
};

/* `split` is what the line has given, or NULL for a border. It may learn nothing. */
void pattern_learn(struct pattern *pattern, struct span line, const struct line_split *split);
/* True if the text starts with a like line, and its end. PATTERN_BYTES must be there to read. */
bool pattern_matches(const struct pattern *pattern, struct span text);
/* The same for a line by itself, past whose end nothing may be read. */
bool pattern_matches_line(const struct pattern *pattern, struct span line);
/* Sets all but the line and the gap. */
void pattern_split(const struct pattern *pattern, const char *line, struct held_row *row);
