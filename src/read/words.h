/* Telling puzzles, and what is left of them, from the other words of a line. */
#pragma once

#include "base/span.h"
#include "read/symbols.h"

#define ROUNDED_PUZZLE \
    "a spreadsheet has rounded the puzzle to a number; format that column as text"

/* The word that is a puzzle or was meant as one; its `data` is NULL if the text has none. */
struct span find_puzzle_word(struct span text);
/* The next word that could be that puzzle's answer, among those that follow it. */
struct span find_answer_word(struct span rest, struct span puzzle);
/* The first 81 words of a cell each that quotes, a colon or other words set off; or a NULL span. */
struct span find_spread_puzzle(struct span text);
/* As 5.3007E+80: what a spreadsheet makes of 81 digits. */
bool is_rounded_puzzle(struct span word);
/* True if the text holds what could be a row of a puzzle, or more. It is never passed over. */
bool holds_cells(struct span text);
/* True if it holds cells, or a puzzle in any notation. */
bool has_any_puzzle(struct span text);
/* The text itself, or else its first word, that is in some notation; or a NULL span. */
struct span find_notation(struct span line);
/* Digits that differ, among a few other characters that repeat: "53@@7@@@@", "5 & 3 & & & 7". */
bool resembles_row(struct span text);

/* True if the word is in the list, in any letter case. Commas part the list. */
bool is_listed(struct span word, const char *list);
