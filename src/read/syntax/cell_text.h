/* Text in a workbook's cell that is more than one value: a whole puzzle, or a line of a drawing. */
#pragma once

#include "read/drawn/split.h"
#include "read/input/cell_row.h"
#include "read/syntax/syntax.h"

/* It lasts as long as the reading. The column is from 0. */
const struct part *part_of_cell(struct cell_row row, size_t column, struct scanner *scanner);

/* The first cell, from that one on, that holds a puzzle; else the row's count. */
size_t next_whole_puzzle(struct cell_row row, size_t from, struct scanner *scanner);
/* Adds the one in the cell `at`, whose id starts at `id`, and all after it. */
void take_whole_puzzles(struct cell_row row, size_t id, size_t at, struct scanner *scanner);

/* Text that was pasted into a sheet has a line of a drawn grid in each cell of one column. */
enum line_kind split_pasted_line(struct span text, struct line_split *split);
