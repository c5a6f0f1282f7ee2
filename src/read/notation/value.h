/* A puzzle as one value: a word of a line, a table's field, a string, or a list of cells or rows.
 */
#pragma once

#include "read/drawn/split.h"
#include "read/tree/tree.h"

/* Adds one record, the puzzle or an error, which does not point into the value. Its form is that of
 * a line or of a grid. */
struct record *read_value(const struct tree_node *value, struct shape box, struct records *records);
struct record *read_string(struct span text, uint64_t line, struct shape box,
                           struct records *records);

/* What a value is when no name says so. */
struct probe {
    enum holding {
        HOLDS_NOTHING,
        HOLDS_FULL_GRID,
        HOLDS_DAMAGED_PUZZLE,
        HOLDS_PUZZLE,
    } holding;
    struct puzzle puzzle; /* `cells` is NULL unless it could be read */
};

/* It adds no record, but takes memory from the list. */
struct probe probe_value(const struct tree_node *value, struct records *records);

/* True for a short list of cells, and for a string that is a row of a grid; it then splits them. */
bool split_row(const struct tree_node *value, struct line_split *split, struct records *records);

/* True if both were read, and `later` has most of the puzzle's clues: an answer may change a few.
 */
bool keeps_clues(const struct puzzle *later, const struct puzzle *puzzle);

/* Our results state unusual boxes as "box 3x2". The size is 0 unless the text has that. */
struct shape find_box_note(struct span text);
/* The same, for a text that has nothing else. */
struct shape shape_of_box_note(struct span text);

/* A string or a word as it is, and a list or an object as JSON. `data` is NULL for null. */
struct span text_of_value(const struct tree_node *value, struct records *records);
