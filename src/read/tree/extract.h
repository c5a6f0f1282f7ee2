/* Finding the puzzles in a tree, with their ids and answers. */
#pragma once

#include "read/drawn/split.h"
#include "read/reading.h"
#include "read/tree/tree.h"

/* For passages that are one value. The first is known to stand for a puzzle, or to hold some; the
 * second stands by itself or in a list; the third is under a key that says nothing. */
void parse_puzzle_value(struct parser *parser, const struct passage *passage);
void parse_listed_value(struct parser *parser, const struct passage *passage);
void parse_other_value(struct parser *parser, const struct passage *passage);

/* True for a list of cells and for a string that is a row; it then splits them. */
bool node_to_cells(const struct tree_node *node, struct line_split *split);
