/* Text in a workbook's cell that is more than one value: a whole puzzle, or a line of a drawing. */
#pragma once

#include "read/drawn/split.h"
#include "read/input/cell_row.h"
#include "read/syntax/syntax.h"

/* The first cell, from that one on, that holds a puzzle; else the row's count. */
size_t next_whole_puzzle(struct cell_row row, size_t from, struct scanner *scanner);
/* Adds them all. `with_ids` makes an id of the cells before each. */
void take_whole_puzzles(struct cell_row row, bool with_ids, struct scanner *scanner);

/* Text that was pasted into a sheet has a line of a drawn grid in each cell of one column. */
enum line_kind split_pasted_line(struct span text, struct line_split *split);
