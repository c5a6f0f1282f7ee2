/* A whole puzzle on one line, perhaps with an id before it and an answer or a remark after. */
#pragma once

#include "read/symbols.h"

/* The word that is a puzzle or was meant as one; its `data` is NULL if the line has none. */
struct span line_find_puzzle(struct span line);
/* Sets the record's id and answer from what stands around the puzzle. They point into the line. */
void line_take_neighbours(struct span line, struct span puzzle, struct record *record);
/* As 5.3007E+80: what a spreadsheet makes of 81 digits. */
bool is_rounded_puzzle(struct span word);
#define ROUNDED_PUZZLE \
    "a spreadsheet has rounded the puzzle to a number; format that column as text"
bool is_line_separator(char c);
/* True if what stands before a puzzle can be nothing but its id, or nothing at all. */
bool line_is_plain_id(struct span before);

/* Reads the record's answer into `cells`. If it is malformed, says why in the message instead. */
bool answer_read(struct record *record, uint8_t *cells);
