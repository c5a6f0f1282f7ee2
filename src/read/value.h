/* A puzzle or an answer as one value: a word of a line, a table's field, or a string. */
#pragma once

#include "grid/records.h"

/* The text may be overwritten, and the record may point into it. */
void value_to_puzzle(struct span text, struct shape box, struct record *record,
                     struct records *records);
/* The same goes for this text. */
void value_to_answer(struct span text, struct record *record);

/* Makes a full grid the record's answer, unless it has one. */
void puzzle_to_answer(const struct puzzle *full, struct record *record, struct records *records);

/* True if `full` has no blank, while `puzzle` has, and it keeps most of the clues: a
 * wrong answer may change a few. */
bool answers(const struct puzzle *full, const struct puzzle *puzzle);
